"""Branches, and the walk over them in three values: a condition holds, fails, or is not known."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from math import inf
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from citedesk.personal.branches.facts import PROBATION, Facts, span_of

YES, NO = VERDICTS = ("yes", "no")
MOST_ANSWER_CHARS = 200
Comparison = Literal["<", "<=", ">", ">="]

_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Condition(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    fact: str  # its name, or a figure from the question
    test: Literal["is", "is not"] | Comparison
    value: bool | Decimal | tuple[str, ...]
    sides: tuple[str, str] | None = None  # where `fact` is a figure: it and its limit, as they are written

    @property
    def figure(self) -> Decimal | None:
        try:
            return figure if (figure := Decimal(self.fact)).is_finite() else None
        except InvalidOperation:
            return None

    def holds(self, facts: Facts) -> bool | None:
        known = facts[self.fact] if self.figure is None else self.figure
        if self.test in _COMPARISONS:
            if isinstance(known, Decimal) and isinstance(self.value, Decimal):
                return bool(_COMPARISONS[self.test](known, self.value))
            return None
        if known is None:
            return None
        return (known in self.value if isinstance(self.value, tuple) else known == self.value) == (self.test == "is")


When = tuple[Condition, ...]


class Branch(BaseModel):
    model_config = ConfigDict(frozen=True)

    when: When = Field(default=(), max_length=40)
    answer: str = Field(default="", max_length=MOST_ANSWER_CHARS)  # "yes", "no", or the rule's own words
    working: str = Field(default="", max_length=200)  # arithmetic on figures and facts, in place of an answer
    unit: str = Field(default="", max_length=30)  # of the working's result
    quotes: tuple[str, ...] = ()

    def holds(self, facts: Facts) -> bool | None:
        found = [condition.holds(facts) for condition in self.when]
        return False if False in found else None if None in found else True


@dataclass(frozen=True)
class Walked:
    branch: Branch | None = None  # None where no branch holds, or where a missing fact decides
    grounds: tuple[Condition, ...] = ()  # the conditions that decided, whether they hold or fail
    missing: str = ""


def walk(branches: Sequence[Branch], facts: Facts) -> Walked:
    """The first branch that holds. One before it that may hold, and would answer otherwise, leaves it open."""
    taken = next((branch for branch in branches if branch.holds(facts)), None)
    before = branches[: branches.index(taken)] if taken else branches
    rivals = [
        branch for branch in before if not taken or (branch.answer, branch.working) != (taken.answer, taken.working)
    ]
    undecided = (branch for branch in rivals if branch.holds(facts) is None)
    if missing := [one.fact for branch in undecided for one in branch.when if one.holds(facts) is None]:
        return Walked(missing=min(missing, key=lambda fact: fact == PROBATION))  # which long service settles too
    if not taken or taken.when:
        return Walked(taken, taken.when if taken else ())
    failures = [tuple(one for one in branch.when if one.holds(facts) is False) for branch in rivals]
    return Walked(taken, min(failures, key=_how_far_off, default=()))


def _how_far_off(failed: When) -> tuple[int, int]:
    """The branch that is meant for the asker's own group comes nearest."""
    return sum(isinstance(one.value, tuple) for one in failed), len(failed)


def highest_first(scale: Sequence[Branch]) -> list[Branch]:
    """So that each step need only say where it starts."""
    return sorted(scale, key=lambda branch: (-start_of(branch.when), min(_days(branch.when, "<"), default=inf)))


def start_of(when: When) -> float:
    """In days of service, roughly. A step for those on probation stands above all."""
    if any(one.fact == PROBATION and one.value for one in when):
        return inf
    return max(_days(when, ">="), default=-1)


def _days(when: When, test: str) -> list[int]:
    spans = [span_of(one.fact, one.value) for one in when if one.test == test and isinstance(one.value, Decimal)]
    return [span.years * 365 + span.months * 30 + span.days for span in spans]
