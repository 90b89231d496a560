"""The numbers in a sentence that could be a fact's, each in the policy's unit. No model is run here."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from citedesk.rules.conversions import UnitError, in_policy_unit
from citedesk.rules.mentions import Mention
from citedesk.rules.notes.calendars import Calendar
from citedesk.rules.policy import Fact
from citedesk.text.measures import KINDS, unit_name
from citedesk.text.quantities import Quantity, quantities

ROUGH = "it is a rough figure, and near the limit"
_LEEWAY = 0.15  # how far off an "about" may be
_ROUNDING = 0.02  # 26 weeks are a little short of 6 months, and are meant as such
_ABOUT = re.compile(r"(?i)(?:\b(?:about|around|approx\w*\.?|roughly|nearly|almost|some|close to|just under) |~ ?)$")


@dataclass(frozen=True)
class Figure:
    value: float
    start: int
    end: int
    problem: str = ""


def is_a_duration(fact: Fact) -> bool:
    return not fact.is_age and KINDS.get(unit_name(fact.unit or "")) in ("time", "months")


def figures(fact: Fact, text: str, mentions: list[Mention], calendar: Calendar) -> list[Figure]:
    """Without those that are part of a name, a date or a fraction, or that follow another fact's name."""
    lasts = is_a_duration(fact)
    taken = [(each.start, each.end) for each in mentions] + [
        part.span() for part in re.finditer(r"\d+/\d+|[A-Z]-\d+", text)
    ]
    taken += [(each.start, each.end) for each in calendar.periods(text) if not (lasts and is_a_length(each.written))]
    found = []
    for amount in _added_up(quantities(text, implied=lasts), text):
        named = [
            each.fact
            for each in mentions
            if re.fullmatch(r"[ :=]*(?:is |was |of )?", text[each.end : amount.start])
            and each.end <= amount.start
            and each.fact.kind == "number"
        ]
        is_free = not any(start < amount.end and amount.start < end for start, end in taken)
        if is_free and not (amount.is_ordinal or amount.per) and (fact in named or not named or amount.unit):
            found += _in_the_unit_of(fact, text, amount, is_named=fact in named)
    return found


def inexactness(fact: Fact, value: float, text: str, amount: Quantity) -> str:
    """Why the number is no exact value, unless every value that it allows has the same result."""
    before, after = text[: amount.start], text[amount.end :]
    if re.search(r"(?:\d,|\s-)$", before) or re.match(r",\d|s\b", after):
        return "the number can be read in two ways"
    if (re.search(r"\d ?[-–] ?$|\d (?:to|or) $", before) and "from" not in before) or re.match(
        r" ?(?:[-–]|or) ?\d", after
    ):
        return "it is a range"
    if amount.comparison and not _is_settled_by_a_bound(fact, value, ">" in amount.comparison):
        return "it is only a bound"
    is_converted = is_a_duration(fact) and value != float(amount.value) and value not in fact.terms
    leeway = _LEEWAY if _ABOUT.search(before) else _ROUNDING if is_converted else -1
    return ROUGH if any(abs(value - limit) <= leeway * abs(limit) for limit in map(float, fact.terms)) else ""


def is_a_length(written: str) -> bool:
    """ "8 months ago" and "the past 8 months" are dates too."""
    return any(each.kind in ("time", "months") for each in quantities(written, implied=True))


def _is_settled_by_a_bound(fact: Fact, value: float, is_a_floor: bool) -> bool:
    """A bound that is the limit itself is more often the rule, quoted. "Over 6 months" is the exception."""
    if value in fact.terms and not (is_a_floor and is_a_duration(fact) and fact.criteria[0].test == "at_least"):
        return False
    return bool(fact.terms) and all(
        limit <= value if is_a_floor else limit >= value for limit in map(float, fact.terms)
    )


def _in_the_unit_of(fact: Fact, text: str, amount: Quantity, is_named: bool) -> list[Figure]:
    if fact.is_age and amount.written.endswith(" M"):  # a man, and no metres
        amount = replace(amount, unit="", end=amount.end - 2)
    if amount.counted in ("pounds", "in") and KINDS[unit_name(amount.counted)] == KINDS.get(unit_name(fact.unit or "")):
        amount = replace(amount, unit=unit_name(amount.counted))  # "pounds" and "in" are units only where one is due
    if fact.is_age and amount.unit not in ("", "year") and not re.match(r"s?[ -]old", text[amount.end :]):
        return []
    is_understood = (
        bool(fact.unit) and is_a_duration(fact) and unit_name(fact.unit or "") in text[: amount.start].lower()
    )
    try:
        value = in_policy_unit(fact, float(amount.value), amount.unit or None, unit_is_understood=is_understood)
    except UnitError as error:
        return [Figure(float(amount.value), amount.start, amount.end, str(error))] * is_named
    return [Figure(value, amount.start, amount.end, inexactness(fact, value, text, amount))]


def _added_up(amounts: list[Quantity], text: str) -> list[Quantity]:
    """ "1 year and 2 months" is one length, and so is "5 ft 4 inches"."""
    joined: list[Quantity] = []
    for amount in amounts:
        is_next = joined and amount.unit and text[joined[-1].end : amount.start] in (" ", " and ")
        whole = joined[-1].to(amount.unit) if is_next else None
        if whole and whole > joined[-1].value:
            start = joined.pop().start
            joined.append(replace(amount, value=amount.value + Decimal(str(whole)), start=start))
        else:
            joined.append(amount)
    return joined
