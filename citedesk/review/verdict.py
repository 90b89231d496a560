"""What the reviewer tells the editor, and what the editor decides."""

from pydantic import BaseModel, Field

from citedesk.review.statements import Source, Statement
from citedesk.schemas import Citation


class Finding(BaseModel):
    """One statement of a model's wording, checked."""

    statement: Statement
    sources: list[Source] = Field(description="What supports it or, if it has a fault, what it comes nearest to.")
    fault: str | None = None


class Findings(BaseModel):
    """Evidence is named by its place in the list that was reviewed."""

    settled: dict[int, str] = Field(default={}, description="Text that passed the exact check or the tool's gate.")
    statements: list[Finding] = []
    declined: bool = Field(default=False, description="The draft says that the documents do not answer.")
    faults: list[str] = Field(default=[], description="Faults that are not those of one statement.")


class Verdict(BaseModel):
    approved: bool = Field(description="The draft stands unchanged.")
    final_answer: str = Field(min_length=1)
    reason: str
    citations: list[Citation] = Field(default=[], description="What supports the final answer.")
