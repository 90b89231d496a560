"""A case: what has been stated about each fact, and what could not be used."""

from dataclasses import dataclass, field
from datetime import date

from pydantic import Field

from citedesk.rules.policy import Fact, Scalar
from citedesk.schemas import Strict


class Statement(Strict):
    fact: str
    value: Scalar
    holds: bool = Field(default=True, description="False when the value is ruled out, as in 'no late payments'.")
    words: str = Field(description="The words of the note, or the place in the case, that it came from.")
    origin: str = Field(default="case", description="case, note, bundle, chat or record.")
    dated: date | None = None


class Unused(Strict):
    """Something said about a fact that is not clear enough, or recent enough, to count."""

    fact: str
    words: str
    reason: str
    contests: bool = Field(default=False, exclude=True)  # it also puts what was said earlier in doubt


@dataclass
class Case:
    as_of: date
    statements: list[Statement] = field(default_factory=list)
    unused: list[Unused] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)  # requests and facts that no rule covers

    def mentions(self, fact: str) -> bool:
        return any(each.fact == fact for each in self.statements) or any(each.fact == fact for each in self.unused)

    def add(self, other: "Case") -> None:
        self.statements += other.statements
        self.unused += other.unused
        self.outside += other.outside


def rule_out(fact: Fact, words: str, origin: str, but: list[Scalar] | None = None) -> list[Statement]:
    """A complete list also says that whatever it leaves out is absent."""
    absent = [term for term in fact.terms if term not in (but or [])]
    return [Statement(fact=fact.name, value=term, holds=False, words=words, origin=origin) for term in absent]
