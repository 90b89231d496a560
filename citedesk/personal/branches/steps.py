"""A sentence such as "20 days, rising to 23 after three years", as branches: its amounts pair off with its steps."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from citedesk.personal.branches.conditions import FOR, Stated, together
from citedesk.personal.branches.facts import SERVICE, YEARS
from citedesk.personal.branches.reply import spell_amount
from citedesk.personal.branches.walk import Branch, When, highest_first, start_of
from citedesk.text.quantities import Quantity, quantities
from citedesk.text.words import terms

Series = Sequence[Quantity]  # a sentence's amounts in one unit

_CLAUSE_END = re.compile(r"[,;] ")


def from_sentence(sentence: str, stated: Sequence[Stated], unit: str = "") -> list[Branch]:
    """Empty where it gives no amount, or where it is not clear who gets which."""
    own, series = [one for one in stated if one.role == FOR], _series(amounts_in(sentence, stated, unit))
    steps = _by_fact(own)
    varying = [fact for fact, ones in steps.items() if _differ(ones)]
    if len(varying) > 1:
        return _by_clause(sentence, own, series)
    fact = next(iter(varying), YEARS)
    levels = [one.conditions for one in steps[fact]]
    pairs = _by_service(steps[fact], series) if fact == YEARS and levels else _paired(levels, series)
    is_a_range = fact == YEARS and len({level[0].test for level in levels}) == 2  # with two ends and one amount
    if not pairs and (is_a_range or not varying):
        pairs, fact = [((), one) for one in series if len(one) == 1], ""
    shared = together([one for one in own if one not in steps.get(fact, ())])
    branches = [_branch((*shared, *when), side, sentence) for when, side in pairs]
    return highest_first(branches) or _by_clause(sentence, own, series)


def _by_clause(sentence: str, stated: Sequence[Stated], series: Sequence[Series]) -> list[Branch]:
    """Each clause has one amount and says whom it is for. One for people whom the records do not know is left out."""
    ends = [0, *(found.end() for found in _CLAUSE_END.finditer(sentence)), len(sentence)]
    amounts = series[0] if len(series) == 1 else []
    spans = (range(start, end) for start, end in pairwise(ends))
    clauses = [span for span in spans if any(one.start in span for one in amounts)]
    if len(clauses) != len(amounts) or not all(any(one.start in span for span in clauses) for one in stated):
        return []
    whens = (together([one for one in stated if one.end and one.start in span]) for span in clauses)
    pairs = zip(whens, amounts, strict=True)
    return [_branch(when, [one], sentence) for when, one in pairs if when]


def amounts_in(sentence: str, stated: Sequence[Stated], unit: str = "") -> list[Quantity]:
    """Its figures that are no part of a condition. `unit` is that of the sentence before it."""
    free = [one for one in quantities(sentence) if not any(other.start <= one.start < other.end for other in stated)]
    # As in "2 days (15 hours)".
    restated = [other for one, other in pairwise(free) if sentence[one.end : other.start] == " ("]
    free = [one for one in free if one not in restated or one.kind == "money"]
    return [one for one in _with_units(free, unit) if one.unit and one.kind != "clock" and not one.is_ordinal]


def _with_units(amounts: Sequence[Quantity], unit: str) -> Iterator[Quantity]:
    """A bare number has the unit of the amount before it: "21 days for grade C, and for grade D it is 35"."""
    for amount in amounts:
        # One that opens the sentence numbers its clause.
        is_bare = amount.start and not (amount.unit or terms(amount.counted) or amount.is_ordinal)
        yield replace(amount, unit=unit, written=spell_amount(amount.value, unit)) if is_bare and unit else amount
        unit = amount.unit or unit


def _differ(stated: Sequence[Stated]) -> bool:
    return len({one.conditions for one in stated}) > 1


def _by_fact(stated: Sequence[Stated]) -> dict[str, list[Stated]]:
    found = defaultdict(list)
    for one in stated:
        found[YEARS if one.conditions[0].fact in SERVICE else one.conditions[0].fact].append(one)
    return found


def _series(amounts: Sequence[Quantity]) -> list[Series]:
    return [[one for one in amounts if one.unit == unit] for unit in dict.fromkeys(one.unit for one in amounts)]


def _by_service(steps: Sequence[Stated], series: Sequence[Series]) -> list[tuple[When, Series]]:
    """Newcomers have an amount if one stands before the first step, or the rule opens with "less than"."""
    from_then = (one.conditions[0].model_copy(update={"test": ">="}) for one in steps)
    starts: list[When] = [(one,) for one in dict.fromkeys(from_then)]
    if any(start_of(one) >= start_of(other) for one, other in pairwise(starts)):
        return []
    rising = [own for own in series if all(one.value < other.value for one, other in pairwise(own))]
    opens_below = steps[0].conditions[0].test == "<"
    with_newcomers = [own for own in rising if opens_below or own[0].start < steps[0].start]
    return _paired([(), *starts], with_newcomers) or ([] if opens_below else _paired(starts, rising))


def _paired(levels: Sequence[When], series: Sequence[Series]) -> list[tuple[When, Series]]:
    """Amounts in two currencies pair off side by side. Failing that, each level may have a unit of its own."""
    apart_from_the_week = ([one for one in own if one.per != "week"] for own in series)  # "26 days, for 5 days a week"
    fitting = [own for own in series if len(own) == len(levels) > 1]
    fitting = fitting or [own for own in apart_from_the_week if len(own) == len(levels) > 1]
    if not fitting:
        amounts = sorted((one for own in series for one in own), key=lambda one: one.start)
        alike = ([one for one in amounts if one.kind in kinds] for kinds in (["money"], ["time", "months"]))
        fitting = [own for own in alike if len(own) == len(levels) > 1]
    if len(fitting) != 1 and {own[0].kind for own in fitting} != {"money"}:
        return []
    return list(zip(levels, zip(*fitting, strict=True), strict=True))


def _branch(when: When, side: Series, sentence: str) -> Branch:
    return Branch(when=when, answer=" or ".join(one.written for one in side), unit=side[0].unit, quotes=(sentence,))
