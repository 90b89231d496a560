"""Finds phone, Aadhaar, card and US social security numbers among the runs of digits in a text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import phonenumbers
from stdnum import luhn
from stdnum.in_ import aadhaar
from stdnum.us import ssn

MASKS = {"phone": "XXXXXXXXXX", "aadhaar": "[AADHAAR]", "card": "[CARD]", "ssn": "[SSN]"}

# A number that is called one of these is masked even with a wrong check digit: a typo leaves it nearly whole.
_LENGTHS = {"phone": range(7, 16), "aadhaar": (12, 16), "card": range(13, 20), "ssn": (9,)}
_LABEL = re.compile(
    r"""\b(?:(?P<phone>(?:tele|cell)?phone|mobile|mob|cell|tel|whatsapp|landline|contact|(?:call|reach|text)\ (?:me|us))
           |(?P<aadhaar>aa?dhaa?r(?:\ card)?|uid)|(?P<ssn>ssn|social\ security))
        (?:\W{1,3}(?:number|num|no|is|was|on|at|to|as)){0,4}\W{0,4}$""",
    re.IGNORECASE | re.VERBOSE,
)
_CARD_NEARBY = re.compile(r"\bcard\b[^\d+]{0,35}$", re.IGNORECASE)  # few other numbers are as long
_RUN = re.compile(r"[0-9]++(?:[ .()-]{1,3}+[0-9]++)*+")
_GROUP = re.compile(r"[0-9]+")
_MONEY_BEFORE = re.compile(r"(?:[₹$€£¥]|\b(?:rs|inr|usd|eur|gbp)\.?) ?$", re.IGNORECASE)
_MONEY_AFTER = re.compile(r" ?(?:/-|(?:rupees|dollars|euros|pounds|inr|usd|eur|gbp)\b)", re.IGNORECASE)
_FRACTION = re.compile(r"[0-9]{1,3}\.[0-9]{6,}|[0-9]{4,}\.[0-9]{1,2}")
_CARD_GROUPS = {(4, 4, 4, 4), (4, 4, 4, 4, 3), (4, 4, 4, 3), (4, 6, 5), (4, 6, 4), (8, 8)}
_MOST_DIGITS = 19
_MOST_GROUPS = 6


class Found(NamedTuple):
    start: int
    end: int
    mask: str


def label_before(text: str, place: int) -> str:
    """What the words just before this place call the number, or nothing."""
    match = _LABEL.search(text, max(0, place - 45), place)
    if match:
        return match.lastgroup or ""
    return "card" if _CARD_NEARBY.search(text, max(0, place - 45), place) else ""


def personal_numbers(text: str) -> Iterator[Found]:
    for run in _RUN.finditer(text):
        if len(run[0]) >= 7 and not _FRACTION.fullmatch(run[0]):
            yield from _in_run(text, list(_GROUP.finditer(text, *run.span())))


def _in_run(text: str, groups: Sequence[re.Match[str]]) -> Iterator[Found]:
    """One run may hold several numbers, or a number and its neighbours: "room 12 98765 43210 2 times"."""
    label = label_before(text, groups[0].start())
    first = 0
    while first < len(groups):
        found, count = _longest(text, groups, first, label if first == 0 else "")
        if found:
            yield found
        first += count


def _number_in(groups: Sequence[str], has_plus: bool, label: str, in_all: int) -> tuple[list[str], str]:
    """The longest run from the first group that is a number of some kind, and that kind."""
    windows = [list(groups[:count]) for count in range(len(groups), 0, -1)]
    windows = [parts for parts in windows if 7 <= sum(map(len, parts)) <= _MOST_DIGITS]
    for parts in windows:
        if kind := _kind(parts, has_plus, whole=len(parts) == in_all):
            return parts, kind
    return next((parts for parts in windows if (label or has_plus) and _could_be(label, parts)), []), label or "phone"


def _longest(text: str, groups: Sequence[re.Match[str]], first: int, label: str) -> tuple[Found | None, int]:
    start = groups[first].start()
    before = text[max(0, start - 6) : start]
    if _MONEY_BEFORE.search(before):
        return None, 1
    plus = re.search(r"\(?\+[ (]?$", before)
    ahead = groups[first : first + (_MOST_DIGITS if first == 0 else _MOST_GROUPS)]
    parts, kind = _number_in([group[0] for group in ahead], bool(plus), label, len(groups))
    if not parts:
        return None, 1
    end = ahead[len(parts) - 1].end()
    if _MONEY_AFTER.match(text, end):
        return None, 1
    if plus:
        start -= len(plus[0])
    elif before.endswith("(") and ")" in text[start:end]:
        start -= 1
    return Found(start, end, MASKS[kind]), len(parts)


def _kind(parts: Sequence[str], plus: bool, whole: bool) -> str:
    digits, shape = "".join(parts), tuple(map(len, parts))
    if plus:
        return "phone" if _is_phone(f"+{digits}") else ""
    if shape == (3, 2, 4) and ssn.is_valid(digits):
        return "ssn"
    # A number may be spaced any way when it stands alone; picked out of a longer run, it must look like one.
    if (min(shape[1:], default=3) < 3 and not whole) or _ordinary_figures(parts):
        return ""
    unbroken = len(parts) == 1 or set(shape) == {1}
    if len(digits) >= 13 and (unbroken or shape in _CARD_GROUPS) and digits[0] in "234568" and luhn.is_valid(digits):
        return "card"
    if (unbroken or shape == (4, 4, 4)) and len(digits) == 12 and aadhaar.is_valid(digits):
        return "aadhaar"
    return "phone" if _is_national_phone(digits, shape) else ""


def _could_be(label: str, parts: Sequence[str]) -> bool:
    """Has the length of what it is called; without a label, of a phone number after a plus."""
    length = sum(map(len, parts))
    return length in _LENGTHS[label] if label else 10 <= length <= 15 and not _ordinary_figures(parts)


def _ordinary_figures(parts: Sequence[str]) -> bool:
    """A list of years, or round amounts as in "60000-90000"."""
    years = all(len(part) == 4 and "1900" <= part <= "2099" for part in parts)
    rising = list(parts) == sorted(parts, key=int)
    return len(parts) > 1 and (years or (rising and all(part.endswith("0") for part in parts)))


def _is_national_phone(digits: str, shape: tuple[int, ...]) -> bool:
    """A number without a plus: an Indian mobile, a North American one, or one dialled with 0 or 00."""
    if re.fullmatch(r"(?:0|0?91)?[6-9][0-9]{9}", digits):
        return True
    if digits.startswith("00"):
        return len(digits) >= 11 and _is_phone(f"+{digits[2:]}")
    if digits.startswith("0"):
        return len(digits) in (10, 11) and any(_is_phone(f"+{code}{digits[1:]}") for code in (91, 44, 61, 33))
    if shape in ((3, 3, 4), (1, 3, 3, 4)):
        return len(digits) == 10 or digits[0] == "1"
    return shape in ((10,), (11,)) and _is_phone(f"+1{digits.removeprefix('1')}")


def _is_phone(number: str) -> bool:
    try:
        return len(number) <= 17 and phonenumbers.is_valid_number(phonenumbers.parse(number))
    except phonenumbers.NumberParseException:
        return False
