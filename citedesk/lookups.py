"""What the router and the Lookup agent need from a source of evidence other than documents."""

from dataclasses import dataclass, field
from typing import Protocol

from citedesk.schemas import LOCAL_ADMIN, Caller, Evidence, Notes


@dataclass(frozen=True)
class Question:
    text: str  # already masked and screened
    caller: Caller = LOCAL_ADMIN
    notes: Notes = field(default_factory=dict)  # this tool's latest Evidence.notes in the session
    continues: bool = False  # this tool also served the session's previous turn


@dataclass(frozen=True)
class Claim:
    """A tool's offer to take a question, or a part of one."""

    text: str  # the part that it takes
    rest: str = ""  # a further question in the same message, left to the other tools and the documents


class Lookup(Protocol):
    name: str
    description: str

    def claim(self, question: Question) -> Claim | None:
        """Cheap, and shy: documents are the default. It reveals nothing and changes nothing."""

    def answer(self, question: Question) -> Evidence:
        """Checks what the caller may see before it touches any data. Called from many threads at once."""
