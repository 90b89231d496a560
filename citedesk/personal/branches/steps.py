"""Sentences such as "20 days, rising to 23 after three years", as branches: the amounts pair off with the steps."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from citedesk.personal.branches.conditions import FOR, Vocabulary, stated_in
from citedesk.personal.branches.facts import SERVICE, YEARS
from citedesk.personal.branches.reply import spell_amount
from citedesk.personal.branches.walk import Branch, Condition, When, highest_first, start_of
from citedesk.text.quantities import Quantity, quantities
from citedesk.text.words import terms

Place = tuple[int, int]  # a sentence, and a character of it


@dataclass(frozen=True)
class _Amount:
    quantity: Quantity
    sentence: str
    place: Place


def from_sentences(sentences: Sequence[str], vocabulary: Vocabulary) -> list[Branch]:
    steps: dict[str, list[tuple[Condition, Place]]] = defaultdict(list)  # by fact
    amounts: dict[str, list[_Amount]] = defaultdict(list)  # by unit
    for number, sentence in enumerate(sentences):
        stated = [one for one in stated_in(sentence, vocabulary) if one.role == FOR and one.end]
        for amount in _with_units(quantities(sentence)) if stated or not steps else []:
            if amount.unit and not any(one.start <= amount.start < one.end for one in stated):
                amounts[amount.unit].append(_Amount(amount, sentence, (number, amount.start)))
        for one in stated:
            condition = one.conditions[0]
            steps[YEARS if condition.fact in SERVICE else condition.fact].append((condition, (number, one.start)))
    found = (
        _by_service(own, list(amounts.values()))
        if fact == YEARS
        else _paired([(one,) for one, _ in own], amounts.values())
        for fact, own in steps.items()
    )
    return highest_first(next(filter(None, found), []))


def _with_units(amounts: Sequence[Quantity]) -> Iterator[Quantity]:
    """A bare number has the unit of the amount before it: "21 days for grade C, and for grade D it is 35"."""
    unit = ""
    for amount in amounts:
        is_bare = not (amount.unit or terms(amount.counted) or amount.is_ordinal)
        yield replace(amount, unit=unit, written=spell_amount(amount.value, unit)) if is_bare and unit else amount
        unit = amount.unit or unit


def _by_service(steps: Sequence[tuple[Condition, Place]], amounts: Sequence[Sequence[_Amount]]) -> list[Branch]:
    """Newcomers have an amount if one stands before the first step, or the rule opens with "less than"."""
    starts: list[When] = [(one,) for one in dict.fromkeys(one.model_copy(update={"test": ">="}) for one, _ in steps)]
    if any(start_of(one) >= start_of(other) for one, other in pairwise(starts)):
        return []
    rising = [own for own in amounts if all(one.quantity.value < other.quantity.value for one, other in pairwise(own))]
    first, place = steps[0]
    with_newcomers = [own for own in rising if first.test == "<" or own[0].place < place]
    return _paired([(), *starts], with_newcomers) or _paired(starts, rising)


def _paired(levels: Sequence[When], amounts: Iterable[Sequence[_Amount]]) -> list[Branch]:
    """Amounts in two currencies pair off side by side."""
    series = [own for own in amounts if len(own) == len(levels) > 1]
    if len(series) != 1 and {own[0].quantity.kind for own in series} != {"money"}:
        return []
    return [
        Branch(when=when, answer=" or ".join(one.quantity.written for one in side), quotes=(side[0].sentence,))
        for when, side in zip(levels, zip(*series, strict=True), strict=True)
    ]
