"""Numbers as people write them: 1,234.5, 1.234,5, ₹12,34,567, (45), 12%."""

import re
import unicodedata
from typing import NamedTuple

from citedesk.tables.options import DecimalMark

_CURRENCY = r"(?:US|CA|AU|NZ|HK|[ACSR])?\$|[€£¥₹₩₽₺₦₱₪฿]|Rs\.?|INR|USD|EUR|GBP|CHF|JPY|CAD|AUD|AED|SGD"
_WRITTEN = re.compile(
    rf"(?P<sign>[-+(]?) ?(?P<before>{_CURRENCY})? ?(?P<inner>[-(]?)(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?)"
    rf"(?P<exponent>e[-+]?[0-9]{{1,3}})?(?:/-|[.,]-)? ?(?P<after>{_CURRENCY}|%)?(?P<close>[-)]?)",
    re.I,
)
_ACCOUNTING_ZERO = re.compile(rf"^(?!-$)({_CURRENCY})? ?- ?({_CURRENCY})?$")  # as in "$  -"
_WHOLE = r"0|[1-9]\d*|[1-9]\d{0,2}(?:([GROUP' ])\d{3})(?:\1\d{3})*|[1-9]\d?(?:[GROUP]\d\d)+[GROUP]\d{3}"
_WITH_POINT = re.compile(rf"(?:{_WHOLE.replace('GROUP', ',')})?(?:\.\d+)?")
_WITH_COMMA = re.compile(rf"(?:{_WHOLE.replace('GROUP', '.')})?(?:,\d+)?")
_SAME_CURRENCY = {"RS": "₹", "RS.": "₹", "INR": "₹", "USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "JPY": "¥"}
_PUNCTUATION = str.maketrans("−–’", "--'")
_WITHOUT_GROUPS = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
MOST_EXACT_DIGITS = 15


class Number(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma; None where that cannot be."""

    with_point: float | None
    with_comma: float | None
    unit: str

    @property
    def ambiguous(self) -> bool:
        return None not in (self.with_point, self.with_comma) and self.with_point != self.with_comma

    @property
    def proves(self) -> DecimalMark | None:
        if self.with_comma is None:
            return "."
        return "," if self.with_point is None else None

    def value(self, mark: DecimalMark | None) -> float | None:
        return self.with_comma if (self.proves or mark) == "," else self.with_point


def looks_grouped(text: str) -> bool:
    return bool(re.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}", text))


def _is_a_code(sign: str, digits: str, exponent: str) -> bool:
    is_a_phone_number = sign == "+" and len(digits) > 9
    is_an_identifier = digits.isdigit() and (len(digits) > MOST_EXACT_DIGITS or exponent[1:].isdigit())
    return sign not in ("", "+", "-", "()") or is_a_phone_number or is_an_identifier


def parse_number(text: str) -> Number | None:
    """None also for what only looks like a number: 00042, +919876543210, 1E5, a 16-digit account."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    found = _WRITTEN.fullmatch(text) or _WRITTEN.fullmatch(_ACCOUNTING_ZERO.sub(r"\g<1>0\2", " ".join(text.split())))
    if not found:
        return None
    sign, digits, exponent = found["sign"] + found["inner"] + found["close"], found["digits"], found["exponent"] or ""
    if _is_a_code(sign, digits, exponent):
        return None
    factor = -1 if sign in ("-", "()") else 1
    point, comma = (
        factor * float(digits.translate(_WITHOUT_GROUPS[mark]) + exponent) if form.fullmatch(digits) else None
        for mark, form in ((".", _WITH_POINT), (",", _WITH_COMMA))
    )
    if exponent and looks_grouped(digits):
        point, comma = (point, None) if "." in digits else (None, comma)
    if (point is None and comma is None) or abs(point or comma or 0) == float("inf"):
        return None
    unit = (found["before"] or found["after"] or "").upper()
    return Number(point, comma, _SAME_CURRENCY.get(unit, unit))
