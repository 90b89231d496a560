"""The quantities in a text, with their units, limits and places, however they are spelt."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from citedesk.text.measures import KINDS, SPELLINGS, convert, unit_name
from citedesk.text.negation import is_negative
from citedesk.text.numerals import AND_A_HALF, Numeral, folded, numerals

Comparison = Literal["<", "<=", ">", ">=", ""]

_TIME = r"minute|hour|day|week|fortnight|month|year"
_NO_ADJECTIVE = r"an?|per|each|every|of|in|on|at|for|the|to|and|or|last|next|this|these|those|past|[a-z]*[^su ]s"
_RATIO = r"(?:[mμunpk]?(?:g|mol|l)|mcg|meq|m?i?u)(?:/(?:[dm]?l|k?g|m?mol|min|(?:1\.73 ?)?m\^?[2²]))+"
_UNIT = re.compile(
    rf"\)?\+?(?: or (?:more|fewer|less))?"
    rf"(?:[ -]?(?P<unit>{_RATIO}|{'|'.join(map(re.escape, sorted(SPELLINGS, key=len, reverse=True)))})"
    rf"|[ -](?P<adjectives>(?:(?!(?:{_NO_ADJECTIVE}) )[a-z]+[ -]){{1,2}}?(?:work)?|work)(?P<time>(?:{_TIME})s?))"
    r"(?:(?<=%)|(?![a-z²³]|(?<=m)\d))"
)
_DAY_KIND = re.compile(r"\b(?:(?P<working>working|business|work)|(?P<calendar>calendar))\b")
_NEXT_WORD = re.compile(r"\)?[ -](?:(?:paid|unpaid|full|consecutive) )*([a-z]+)")
_PERIOD = re.compile(
    r"(?:\b(?:per|each|every) |(?<!for )(?<!in )(?<!after )(?<!to )\ban? |/)(?:calendar |fiscal )?"
    r"(hour|hr|day|diem|week|wk|month|year|yr|annum)\b|\b(hourly|daily|weekly|monthly|yearly|annually)\b"
)
_PERIOD_NAMES = {"daily": "day", "annually": "year", "annum": "year", "diem": "day"}
_FACTORS = {"twice": "2", "both": "2", "double": "2", "time and a half": "1.5", "half": "0.5"}
_IMPLIED = re.compile(
    rf"\b(?:(?:an?|each|every|per|the)(?= (?:full |whole |calendar |working |business )?(?:{_TIME})\b)"
    rf"|once|a single|{'|'.join(_FACTORS)})\b"
)
_BEFORE: dict[Comparison, str] = {
    "<=": r"up ?to|at most|maximum|max|within|capped at|(?:no|not) (?:more|later) than|≤|<=",
    ">=": r"at least|minimum|(?:no|not) (?:less|fewer|earlier) than|≥|>=",
    "<": r"(?:less|fewer|lower|younger) than|under|below|<",
    ">": r"(?:more|greater|higher|older) than|over|above|>",
}
_LIMIT_BEFORE = re.compile(rf"(?:\b|(?=[<>≤≥]))(?:{'|'.join(f'({words})' for words in _BEFORE.values())})(?: of)? ?$")
_LIMIT_AFTER = re.compile(
    r" (?:(or (?:less|fewer|lower|under|below|younger)|at most)|or (?:more|higher|older|above))\b"
)
_LOOK_BACK = 200


@dataclass(frozen=True)
class Quantity:
    value: Decimal  # with its scale: 500000 for "5 lakh"
    unit: str  # a name from `measures`, such as "day", "%", "₹" or "mg/dl"; empty for a bare number
    start: int
    end: int
    written: str  # text[start:end]
    comparison: Comparison = ""  # "<=" for "up to 5" and "5 or fewer"
    day_kind: str = ""  # "working", "calendar", or not said
    per: str = ""  # "month" for "2 days a month"
    counted: str = ""  # the word after a bare number: "children" for "2 children"
    is_ordinal: bool = False
    is_implied: bool = False

    @property
    def kind(self) -> str:
        """Such as "money", "time" (up to weeks), "months" (and years), "share" or "mass"; empty without a unit."""
        return KINDS.get(self.unit, self.unit)

    @property
    def bound(self) -> Literal["most", "least", ""]:
        return "most" if "<" in self.comparison else "least" if self.comparison else ""

    def to(self, unit: str) -> float | None:
        """None where it has no unit, or measures something else."""
        return convert(float(self.value), self.unit, unit) if self.unit else None

    def equals(self, other: "Quantity") -> bool:
        """The same amount. A unit that only one of them names is no difference; 30 days are not a month."""
        if self.unit == other.unit or not (self.unit and other.unit):
            return self.value == other.value
        return self.kind == other.kind and (
            self.to(other.unit) == float(other.value) or other.to(self.unit) == float(self.value)
        )


def quantities(text: str, *, implied: bool = False) -> list[Quantity]:
    """In the text's order. `implied` adds what may be no count at all: "a year", "twice", "first", a bare "one"."""
    lower = folded(text)
    found: list[Quantity] = []
    previous: Numeral | None = None
    for number in numerals(lower):
        if found and number.start < found[-1].end:  # as in "30 second" and "kg/m2"
            continue
        quantity = _quantity(text, lower, number)
        if previous:
            found[-1:] = _joined(text, lower, found[-1], quantity, previous.scale, number.scale)
        else:
            found.append(quantity)
        previous = number
    if not implied:
        return [quantity for quantity in found if not quantity.is_implied]
    taken = {place for quantity in found for place in range(quantity.start, quantity.end)}
    for word in _IMPLIED.finditer(lower):
        if word.start() not in taken:
            number = Numeral(Decimal(_FACTORS.get(word[0], 1)), *word.span())
            found.append(replace(_quantity(text, lower, number), is_implied=True))
    return sorted(found, key=lambda quantity: quantity.start)


def periods(text: str) -> set[str]:
    """What its rates are counted by: "month" for "a month", "per month" or "monthly"."""
    return {_period(found) for found in _PERIOD.finditer(folded(text))}


def _period(found: re.Match[str]) -> str:
    return _PERIOD_NAMES.get(found[1] or found[2]) or unit_name(found[1] or found[2].removesuffix("ly"))


def _unit_after(lower: str, number: Numeral) -> re.Match[str] | None:
    found = _UNIT.match(lower, number.end)
    if not found or not found["adjectives"]:
        return found
    is_counted = _day_kind(found) or number.is_ordinal or number.value <= 1 or found["time"].endswith("s")
    return found if is_counted else None  # not "the 2024 tax year"


def _day_kind(unit: re.Match[str]) -> str:
    found = _DAY_KIND.search(unit["adjectives"] or "")
    return (found and found.lastgroup) or ""


def _quantity(text: str, lower: str, number: Numeral) -> Quantity:
    value, start, end = number.value, number.start, number.end
    unit, is_yearly = unit_name(number.mark), lower.endswith("lpa", start, end)
    after = None if unit or is_yearly else _unit_after(lower, number)
    if after:
        unit, end = unit_name(after["unit"] or after["time"]), after.end()
        if half := AND_A_HALF.match(lower, end):
            value, end = value + Decimal("0.5"), half.end()
    rate = _PERIOD.match(lower, end + lower.startswith(" ", end))
    counted = None if unit else _NEXT_WORD.match(lower, end)
    spelt = lower[start : number.end]
    return Quantity(
        value=value,
        unit="₹" if is_yearly else unit,
        start=start,
        end=end,
        written=text[start:end],
        comparison=_comparison(lower, start, end),
        day_kind=_day_kind(after) if after else "",
        per="year" if is_yearly else _period(rate) if rate else "",
        counted=counted[1] if counted else "",
        is_ordinal=number.is_ordinal,
        is_implied=spelt in ("first", "second") or (spelt in ("one", "zero", "third") and not unit),
    )


def _comparison(lower: str, start: int, end: int) -> Comparison:
    before = re.split(r"[.;] ", lower[max(0, start - _LOOK_BACK) : start])[-1]
    if (limit := _LIMIT_BEFORE.search(before, max(0, len(before) - 30))) and limit.lastindex:
        # "Cannot take more than" is "can take up to", but a "not" may also belong to something else.
        return "" if "than" in limit[0] and is_negative(before) else list(_BEFORE)[limit.lastindex - 1]
    if limit := _LIMIT_AFTER.match(lower, end) or _LIMIT_AFTER.search(lower, start, end):
        return "<=" if limit[1] else ">="
    return ">=" if "+" in lower[start : end + 1] and not lower[end + 1 : end + 2].isdigit() else ""


def _joined(text: str, lower: str, one: Quantity, other: Quantity, scale: int, other_scale: int) -> list[Quantity]:
    """Two neighbours: "twelve (12) weeks" is one quantity, and both ends of "Rs 5 to 10 lakh" are lakhs of rupees."""
    between = lower[one.end : other.start].strip()
    if between == "(" and one.value == other.value and not one.unit:
        written = text[one.start : other.end]
        return [replace(other, start=one.start, written=written, comparison=one.comparison or other.comparison)]
    is_range = between in ("-", "to", "or") or (between == "and" and lower.endswith("between ", 0, one.start))
    if not is_range or other.kind == "clock" or one.is_implied or (one.unit and one.kind != "money"):
        return [one, other]
    if scale == 1 and one.value * other_scale < other.value:
        one = replace(one, value=one.value * other_scale)
    if one.value >= other.value:
        return [one, other]
    if not one.unit:
        return [replace(one, unit=other.unit, day_kind=other.day_kind, per=other.per, counted=other.counted), other]
    is_bare = not other.unit and (between in ("-", "and") or other_scale > 1)  # not "$5 to 20 people"
    return [one, replace(other, unit=one.unit, counted="") if is_bare else other]
