"""The types that travel along the route: who asks, what a tool found, and the reply."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue, SerializeAsAny, field_validator, model_validator

FALLBACK_ANSWER = "I don't know based on the available knowledge base."
MAY_HELP = "This may help:"  # what a likely answer from documents starts with
MAX_ANSWER_CHARS = 600

Outcome = Literal["answered", "unknown", "needs_input", "refused"]
Certainty = Literal["sure", "likely"]
Decision = Literal["met", "not_met", "incomplete"]
Role = Literal["user", "staff", "admin"]
Notes = dict[str, JsonValue]


def storable(text: str) -> str:
    """JSON can carry NULs and lone surrogates, which no database, log file or terminal accepts."""
    return text.encode(errors="replace").decode().replace("\x00", " ")


class Strict(BaseModel):
    """Rejects unknown keys, so that a misspelt setting is an error and not a silent default."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Caller(Strict):
    subject: str
    role: Role
    local: bool = False  # the person at this machine, who holds no credential
    credential: str = ""  # the id of the key or sign-in in use; sessions belong to it
    documents_only: bool = False  # a visitor, or someone in a chat app whom no record matches
    groups: tuple[str, ...] = ()  # the keys of documents.readers that they meet; ask() works them out

    @property
    def is_staff(self) -> bool:
        return self.role != "user"


LOCAL_ADMIN = Caller(subject="local", role="admin", local=True)


class Citation(Strict):
    source: str = Field(min_length=1, description="The path under the documents folder, or the table or policy file.")
    locator: str = Field(description="A heading, page, row or rule id.")
    quote: str = Field(min_length=1, description="The source's own words.")
    url: str | None = Field(
        default=None, exclude_if=lambda url: url is None, description="The original, where the document is synced."
    )


class Evidence(BaseModel):
    """What one tool found. Each tool subclasses this with typed fields, all of which reach the caller."""

    model_config = ConfigDict(extra="allow")

    kind: str
    outcome: Outcome
    text: str = Field(description="The plain rendering, which is the keyless answer.")
    citations: list[Citation] = []
    record_id: str | None = None
    confidence: float | None = Field(default=None, ge=0, le=1)
    certainty: Certainty | None = Field(default=None, description="Of an answer: sure, unless its tool says likely.")
    short_answer: str | None = Field(default=None, description="The few words of `text` that answer, if there are any.")
    notes: Notes = Field(default={}, exclude=True)  # handed back to the same tool on the session's next turn
    personal: bool = Field(default=True, exclude=True)  # kept from a real model unless the pack opts in

    @model_validator(mode="after")
    def _exact_answers_are_sure(self) -> Self:
        self.certainty = (self.certainty or "sure") if self.outcome == "answered" else None
        return self


class AskRequest(BaseModel):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"session_id": "demo", "query": "How long is the notice period?"}]}
    )

    session_id: str = Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]+$")
    query: str

    @field_validator("query")
    @classmethod
    def _not_blank(cls, query: str) -> str:
        query = storable(query).strip()
        if not query:
            raise ValueError("the question is empty. Type a question")
        return query


class CrewResponse(BaseModel):
    final_answer: str = Field(min_length=1)
    query: str = Field(description="The question, with personal numbers masked.")
    resolved_query: str | None = Field(default=None, description="The whole question, where `query` was a follow-up.")
    record_id: str | None = None
    outcome: Outcome
    certainty: Certainty | None = Field(default=None, description="Of an answer. A likely one is only a suggestion.")
    short_answer: str | None = Field(default=None, description="The few words that answer, where the desk is sure.")
    applies_to: str | None = Field(default=None, description="The words of the answer that say whose rule it is.")
    decision: Decision | None = Field(default=None, description="Of the case that is being checked, so far.")
    citations: list[Citation] = []
    confidence: float | None = Field(default=None, ge=0, le=1)
    offers_ticket: bool = Field(default=False, description="Show the way to a person, whatever the outcome.")
    urgent: bool = Field(default=False, description="It is the instruction for an emergency. Show it as one.")
    call: str | None = Field(default=None, description="The number to dial, in an emergency.")
    confidential: bool = Field(default=False, description="The message has no trace, and the log does not say whose.")
    cached: bool = False
    degraded: bool = Field(default=False, description="A configured model failed and the keyless answer stood in.")
    warnings: list[str] = []
    evidence: list[SerializeAsAny[Evidence]] = Field(default=[], description="What each tool found.")
    trace_id: str = ""

    @model_validator(mode="after")
    def _citations_fit_the_outcome(self) -> Self:
        if self.outcome == "answered" and not self.citations:
            raise ValueError("an answer needs a citation")
        if self.outcome in ("refused", "unknown") and self.citations:
            raise ValueError(f"a reply that is {self.outcome} has no citations")
        if self.outcome == "answered" and self.final_answer == FALLBACK_ANSWER:
            raise ValueError("the fallback is not an answer")
        return self
