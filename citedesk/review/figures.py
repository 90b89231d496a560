"""The figures in a sentence, with their units and bounds, however they are spelt."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from text_to_num import alpha2digit

from citedesk.review.words import is_negative, plain

Bound = Literal["most", "least", ""]

_SCALES = {"k": 10**3, "thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7, "billion": 10**9}
_UNITS = {
    "minute": r"minutes?|mins?",
    "hour": r"hours?|hrs?",
    "day": r"days?",
    "week": r"weeks?",
    "month": r"months?",
    "year": r"years?|yrs?",
    "percent": r"%|percent|per cent",
    "am": r"a\.?m",
    "pm": r"p\.?m",
    "₹": r"₹|rs\.?|inr|rupees?",
    "$": r"\$|usd|dollars?",
    "€": r"€|eur|euros?",
    "£": r"£|gbp",
    "mile": r"miles?",
    "km": r"km|kilomet(?:er|re)s?",
    "kg": r"kg|kilograms?",
    "mg": r"mg|milligrams?",
    "ml": r"ml|millilit(?:er|re)s?",
}
_SMALLER_UNIT = {"year": (12, "month"), "week": (7, "day")}
_DAY_KINDS = {"working": "working", "business": "working", "work": "working", "calendar": "calendar"}
_FIGURE = re.compile(
    r"(?:(?P<currency>[₹$€£]|\b(?:rs\.?|inr|usd|eur|gbp)) ?|(?<![\w.]))"
    r"(?P<minus>(?<![^\s(])-)?(?P<number>\d+(?:,\d{2,3})*(?:\.\d+)?)(?::00)?(?:st|nd|rd|th)?"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})s?\b)?\)?\+?"
    r"(?:[ -]?(?:(?P<kind>working|business|work|calendar) ?|"
    r"(?!(?:a|an|per|each|every|of|in|the|to|and|or) )[a-z]+ ){0,2}?"
    rf"(?P<unit>{'|'.join(_UNITS.values())})(?![a-z]))?"
)
_AT_MOST = r"up to|at most|maximum|max|within|(?:no|not) (?:more|later) than|less than|fewer than|under|capped at"
_AT_LEAST = r"at least|minimum|(?:no|not) (?:less|fewer|earlier) than|more than|over"
_BOUND_BEFORE = re.compile(rf"\b(?:(?P<most>{_AT_MOST})|(?P<least>{_AT_LEAST}))(?: of)? $")
_BOUND_AFTER = re.compile(r" (?:(?P<most>or (?:less|fewer|lower)|at most)|(?P<least>or (?:more|higher|older|above)))\b")
_IMPLIED = {
    r"\bhalf an hour\b": "30 minutes",
    r"\bhalf a year\b": "6 months",
    r"\b(?:an?|each|every|per|the) (?=(?:full |whole |calendar )?(?:hour|day|week|month|year)\b)": "1 ",
    r"\b(?:once|a single)\b": "1",
    r"\b(?:twice|both)\b": "2",
}
_PERIOD = re.compile(
    r"(?:\b(?:per|each|every) |(?<!for )(?<!in )(?<!after )(?<!to )\ban? |/)(?:calendar |fiscal )?"
    r"(hour|day|week|month|year)\b|\b(hourly|daily|weekly|monthly|yearly|annually)\b"
)
_PERIOD_NAMES = {"daily": "day", "annually": "year"}


@dataclass(frozen=True)
class Figure:
    value: Decimal
    unit: str
    day_kind: str  # working, calendar or not said
    bound: Bound
    written: str

    def equals(self, other: "Figure") -> bool:
        """The same amount. A unit that only one of them names is no difference."""
        if not (self.unit and other.unit):
            return self.value == other.value
        return self._in_smaller_unit() == other._in_smaller_unit()

    def _in_smaller_unit(self) -> tuple[Decimal, str]:
        factor, unit = _SMALLER_UNIT.get(self.unit, (1, self.unit))
        return self.value * factor, unit


def with_digits(text: str) -> str:
    """plain(text), with numbers that are written as words in digits. "No one" and "first" stay words."""
    text = re.sub(rf"(?<=\d) ({'|'.join(_SCALES)})\b", r"\1", plain(text))
    counted = rf"\bone(?=[ -](?:\w+ )?(?:{'|'.join(_UNITS.values())})\b)"
    text = alpha2digit(text, "en", threshold=3)
    return re.sub(r"\btwo\b", "2", re.sub(counted, "1", text))


def figures(text: str) -> list[Figure]:
    text = with_digits(text)
    return [_figure(match) for match in _FIGURE.finditer(text)]


def figures_implied(text: str) -> list[Figure]:
    """With those that a source gives without a numeral, such as "a year" and "twice"."""
    spelt = plain(text)
    for pattern, digits in _IMPLIED.items():
        spelt = re.sub(pattern, digits, spelt)
    spelt = alpha2digit(with_digits(spelt), "en", threshold=0)
    return figures(text) + figures(spelt)


def periods(text: str) -> set[str]:
    """What its rates are counted by: "month" for "a month", "per month" or "monthly"."""
    return {unit or _PERIOD_NAMES.get(adverb, adverb[:-2]) for unit, adverb in _PERIOD.findall(plain(text))}


def _figure(match: re.Match[str]) -> Figure:
    value = Decimal(match["number"].replace(",", "")) * _SCALES.get(match["scale"], 1)
    spelt = match["currency"] or match["unit"] or ""
    return Figure(
        value=-value if match["minus"] else value,
        unit=next((unit for unit, pattern in _UNITS.items() if re.fullmatch(pattern, spelt)), ""),
        day_kind=_DAY_KINDS.get(match["kind"], ""),
        bound=_bound(match),
        written=match[0].strip(" )"),
    )


def _bound(match: re.Match[str]) -> Bound:
    before = re.split(r"[.;] ", match.string[: match.start()])[-1]
    bound = _BOUND_BEFORE.search(before[-30:]) or _BOUND_AFTER.match(match.string, match.end())
    # "Cannot take more than" is "can take up to", but a "not" may also belong to something else.
    if not bound or ("than" in bound[0] and is_negative(before)):
        return ""
    return "most" if bound["most"] else "least"
