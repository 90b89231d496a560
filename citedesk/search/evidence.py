"""What the document search found."""

from pydantic import Field

from citedesk.schemas import Citation, Evidence


class DocumentEvidence(Evidence):
    kind: str = "documents"
    personal: bool = Field(default=False, exclude=True)
    passages: list[Citation] = Field(default=[], description="The best few passages, whole, also when none answers.")
    remarks: list[str] = Field(default=[], description="The lines of `text` that are the desk's own words.")
    conflict: bool = Field(default=False, description="The quotes give different figures for the same thing.")
    unanswered: list[str] = Field(default=[], description="The parts of the question that found no answer.")
