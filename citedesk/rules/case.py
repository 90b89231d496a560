"""A case: what has been stated about each fact, and what could not be used."""

from dataclasses import dataclass, field
from datetime import date

from pydantic import Field

from citedesk.rules.bundles import Chart
from citedesk.rules.identity import Identity, check_one_person
from citedesk.rules.policy import Fact, Scalar
from citedesk.schemas import Strict


class Statement(Strict):
    fact: str
    value: Scalar
    holds: bool = Field(default=True, description="False when the value is ruled out, as in 'no late payments'.")
    words: str = Field(description="The sentence of the note, or the place in the case, that it came from.")
    origin: str = Field(default="case", description="case, note, bundle, chat, record or confirmed.")
    dated: date | None = None
    one_of: list[Scalar] = Field(default=[], description="One of these holds, and the case does not say which.")


class Reading(Strict):
    """What some words may mean. It counts once the signer has confirmed it."""

    fact: str
    values: list[Scalar] = Field(min_length=1, max_length=1000)
    holds: bool = True

    def statements(self, words: str, origin: str) -> list[Statement]:
        return [Statement(fact=self.fact, value=v, holds=self.holds, words=words, origin=origin) for v in self.values]


class Unused(Strict):
    """Something said about a fact that is not clear enough, or recent enough, to count."""

    fact: str
    words: str
    reason: str
    reading: Reading | None = Field(default=None, description="What it may mean.")
    contests: bool = Field(default=False, description="A criterion that it could turn is a conflict.")


@dataclass
class Case:
    as_of: date
    statements: list[Statement] = field(default_factory=list)
    unused: list[Unused] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)  # requests and facts that no rule covers
    identities: list[Identity] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    lapsed: list[int] = field(default_factory=list)  # the places of the signer's rulings that no longer hold

    def mentions(self, fact: str) -> bool:
        return any(each.fact == fact for each in self.statements) or any(each.fact == fact for each in self.unused)

    def add(self, other: "Case") -> None:
        self.identities += other.identities
        check_one_person(self.identities)
        self.charts += other.charts
        self.statements += other.statements
        self.unused += other.unused
        self.outside += other.outside

    def doubt(
        self, fact: Fact, words: str, reason: str, *values: Scalar, holds: bool = True, contests: bool = False
    ) -> None:
        """`values` are what the words may mean, which the signer is offered."""
        reading = Reading(fact=fact.name, values=list(values), holds=holds) if values else None
        self.unused.append(Unused(fact=fact.name, words=words, reason=reason, reading=reading, contests=contests))


def rule_out(fact: Fact, words: str, origin: str, but: list[Scalar] | None = None) -> list[Statement]:
    """A complete list also says that whatever it leaves out is absent."""
    absent = [term for term in fact.terms if term not in (but or [])]
    return [Statement(fact=fact.name, value=term, holds=False, words=words, origin=origin) for term in absent]


def why_not_current(fact: Fact, first: date, last: date, today: date) -> str | None:
    """About a value that dates from some day between `first` and `last`."""
    if first > today:
        return f"it is dated after {today}"
    limit = fact.options.max_age_days
    if limit is None or (today - first).days <= limit:
        return None
    return f"it {'is' if (today - last).days > limit else 'may be'} more than {limit} days old"
