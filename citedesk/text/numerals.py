"""Numbers in running text, in digits or words: 1,50,000, 1.5 lakh, two crore fifty lakh, 2½, twenty-first."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from text_to_num import alpha2digit

from citedesk.text.measures import KINDS, SPELLINGS

_SCALES = {
    "dozen": 12,
    "hundred": 100,
    **dict.fromkeys(["thousand", "k"], 10**3),
    **dict.fromkeys(["lakh", "lac", "lpa", "l"], 10**5),
    **dict.fromkeys(["million", "mn", "m"], 10**6),
    **dict.fromkeys(["crore", "cr"], 10**7),
    **dict.fromkeys(["billion", "bn", "b"], 10**9),
    "trillion": 10**12,
}
_FRACTIONS = {"½": "0.5", "1/2": "0.5", "half": "0.5", "¼": "0.25", "1/4": "0.25", "¾": "0.75", "3/4": "0.75"}
_CODES = "|".join(code for code, unit in SPELLINGS.items() if KINDS[unit] == "money" and re.fullmatch("[a-z]{3}", code))
CURRENCY_MARK = rf"(?:\b(?:us|ca|au|nz|hk|[acrs]))?\$|[₹€£¥₱₦₩]|\b(?:rs\.?|{_CODES})"

_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
_TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)t"
_FIRSTS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_SMALL = rf"(?:{_TENS}y(?:[ -](?:{_ONES})\b)?|{_TEENS}|{_ONES}|zero)\b"
_ORDINAL = rf"(?:{_TENS}y[ -](?:{_FIRSTS})|{_TENS}ieth|twelfth|(?:{_TEENS})th|{_FIRSTS})\b"
_LARGE = "dozen|hundred|thousand|lakh|lac|million|crore|billion|trillion"
_GROUP = re.compile(
    r"(?P<clock>\d\d?:[0-5]\d)(?!\d)"
    r"|(?:(?P<whole>\d{1,6}) ?)?(?P<fraction>[½¼¾]|(?<![\d/])(?:1/2|[13]/4)(?= [a-z]))"
    r"|(?P<digits>\d+(?:,\d{2,3}(?!\d))*(?:\.\d+)?|\.\d+)(?P<suffix>(?:st|nd|rd|th)\b)?"
    rf"|(?P<ordinal>{_ORDINAL})|(?P<words>{_SMALL}(?: point(?: (?:{_ONES}|zero)\b)+)?)"
    rf"|(?P<half>half(?: an?)?)(?=[ -](?:{_LARGE}|hour|day|week|month|year)\b)|a(?= (?:{_LARGE})\b)"
)
_START = re.compile(rf"(?:(?P<mark>{CURRENCY_MARK}) ?|(?<![\w.]))(?P<minus>(?<![^\s(])-)?(?={_GROUP.pattern})")
_SCALE = re.compile(rf"[ -]?({_LARGE}|k|cr|mn|bn|lpa)s?\b")
_MONEY_SCALE = re.compile(rf"[ -]?({'|'.join(_SCALES)})s?\b")  # without a currency, 5m and 5L are metres and litres
_JOINT = re.compile(r" and |,? |-")
AND_A_HALF = re.compile(r"[ -]and[ -](?:a|one)[ -]half\b")
_TYPOGRAPHY = str.maketrans("’‘–‑−\u00a0\u202f\u2009\n\t\rµİ", "''---      μi")


class Numeral(NamedTuple):
    value: Decimal  # a time of day is as the clock shows it: 9:30 is 9.30
    start: int
    end: int
    scale: int = 1  # of its first part: 100,000 for "5 lakh"
    is_ordinal: bool = False
    mark: str = ""  # the currency before it, which `start` includes


def folded(text: str) -> str:
    """Lower case with plain punctuation, each character in its old place."""
    return text.translate(_TYPOGRAPHY).lower()


def numerals(text: str) -> Iterator[Numeral]:
    """Those of a folded text, from left to right."""
    at = 0
    while found := _START.search(text, at):
        is_range = text.endswith("between ", 0, found.start())
        number = _whole_number(text, found.end(), _MONEY_SCALE if found["mark"] else _SCALE, is_range)
        value = -number.value if found["minus"] else number.value
        yield number._replace(value=value, start=found.start(), mark=found["mark"] or "")
        at = number.end


def with_digits(text: str) -> str:
    """Folded, with each number in plain digits: "five lakh" is 500000."""
    text, pieces, at = folded(text), [], 0
    for number in numerals(text):
        if ":" not in text[number.start : number.end]:
            pieces += [text[at : number.start], number.mark, f"{number.value.normalize():f}", "th" * number.is_ordinal]
            at = number.end
    return "".join(pieces) + text[at:]


def _whole_number(text: str, start: int, scales: re.Pattern[str], is_range: bool) -> Numeral:
    """A sum of parts, each smaller than the last: "two crore" "fifty lakh" "and six"."""
    first = _part(text, start, scales, is_range)
    assert first
    total, last = first.value, first
    while last.scale > 1 and (joint := _JOINT.match(text, last.end)):
        part = _part(text, joint.end(), scales, is_range)
        if not part or part.is_ordinal or part.value >= last.scale:
            break
        is_in_words = text[start].isalpha() and text[part.start].isalpha()
        if joint[0] == " and " and (is_range or not is_in_words or part.scale > 1):
            break
        if not is_in_words and (part.scale == 1 or joint[0] != " "):
            break
        total, last = total + part.value, part
    return first._replace(value=total, end=last.end)


def _part(text: str, start: int, scales: re.Pattern[str], is_range: bool) -> Numeral | None:
    group = _GROUP.match(text, start)
    if not group:
        return None
    value, end, scale = _value(group), group.end(), 1
    if group["suffix"] or group["ordinal"] or group["clock"]:
        return Numeral(value, start, end, is_ordinal=not group["clock"])
    if half := AND_A_HALF.match(text, end):
        value, end = value + Decimal("0.5"), half.end()
    while (word := scales.match(text, end)) and _SCALES[word[1]] > scale:
        scale, end = _SCALES[word[1]], word.end()
        value *= scale
        if scale == 100 and (rest := _after_hundred(text, end, is_range)):
            value, end, scale = value + _value(rest), rest.end(), 1
    return Numeral(value, start, end, scale)


def _after_hundred(text: str, at: int, is_range: bool) -> re.Match[str] | None:
    """The "six" of "two hundred and six thousand", but not the "two" of "one hundred and two hundred"."""
    joint = _JOINT.match(text, at)
    rest = _GROUP.match(text, joint.end()) if joint and joint[0] != ", " else None
    if not (joint and rest and rest["words"]) or text.startswith(" hundred", rest.end()):
        return None
    return None if is_range and joint[0] == " and " and " and " not in text[rest.end() : rest.end() + 20] else rest


def _value(group: re.Match[str]) -> Decimal:
    if group["fraction"] or group["half"]:
        return int(group["whole"] or 0) + Decimal(_FRACTIONS[group["fraction"] or "half"])
    if spelt := group["words"] or group["ordinal"]:
        return Decimal(alpha2digit(spelt.replace("-", " "), "en", threshold=0).rstrip("stndrh"))
    return Decimal((group["digits"] or group["clock"] or "1").replace(",", "").replace(":", "."))
