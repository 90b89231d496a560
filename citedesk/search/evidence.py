"""What the document search found."""

from pydantic import Field

from citedesk.schemas import Citation, Evidence


class DocumentEvidence(Evidence):
    kind: str = "documents"
    personal: bool = Field(default=False, exclude=True)
    passages: list[Citation] = Field(default=[], description="The best few passages, whole, also when none answers.")
