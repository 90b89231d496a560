"""Whether known figures bear out the numbers in a text, allowing for how they are rounded."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from citedesk.text.numerals import folded, numerals

COARSEST_ROUNDING = 0.05  # 1.4 billion may not become 1 billion

_MULTIPLES = {"half": 0.5, "halved": 0.5, "doubled": 2, "twice": 2, "tripled": 3}
_PERCENT = re.compile(r" ?(?:%|per ?cent\b|percentage points?\b|pp\b)")
_IN_A_CODE = re.compile(r"[a-z]-?$")
_FALL = re.compile(
    r"\b(?:f[ae]ll|declin|drop|shr[aiu]nk|down\b|los[st]|losing|decreas|contract|lower|minus|negative|cut)"
)
_RISE_BEFORE = re.compile(r"\b(?:gr[eo]w[sn]?|growing|rose|rises?|up|gained|increased?) (?:by |about |at )*$")
_FALL_BEFORE = re.compile(r"\b(?:fell|falls?|declined?|dropped|shrank|down|lost|decreased?) (?:by |about |at )*$")


@dataclass(frozen=True)
class Fact:
    value: float
    is_ratio: bool


@dataclass(frozen=True)
class WrittenNumber:
    fact: Fact
    slack: float  # half of the last digit written
    signs: tuple[int, ...]  # those that the wording allows
    may_be_points: bool  # "3 points" is 0.03 of a share, or 3 of a score


def written_numbers(text: str) -> Iterator[WrittenNumber]:
    """A code such as C10A1 holds no number."""
    text = folded(text)
    for word in re.finditer(rf"\b(?:{'|'.join(_MULTIPLES)})\b", text):
        yield WrittenNumber(Fact(_MULTIPLES[word[0]], is_ratio=False), 0.05, (1,), may_be_points=False)
    for number in numerals(text):
        before, written, after = text[: number.start], text[number.start : number.end], text[number.end :]
        is_percent = bool(_PERCENT.match(after))
        if _IN_A_CODE.search(before) or re.match(r"[a-z]+\d", after):
            continue
        unit = 0.01 if is_percent else 1
        signs: tuple[int, ...] = (1, -1) if _FALL.search(text) and not _RISE_BEFORE.search(before) else (1,)
        if before.endswith("+"):
            signs = (1,)
        elif number.value < 0 or _FALL_BEFORE.search(before) or re.search(r"(?<!\S)-$", before):
            signs = (-1,)
        fact = Fact(abs(float(number.value)) * unit * signs[0], is_percent)
        yield WrittenNumber(fact, _last_digit(written) * number.scale * unit / 2, signs, after.startswith(" point"))


def _last_digit(written: str) -> float:
    """What it is worth: 0.1 in 28.4, and 100 in 13,900."""
    if decimals := re.search(r"\.(\d+)", written):
        return 10.0 ** -len(decimals[1])
    digits = re.sub(r"\D", "", written)
    return 10.0 ** (len(digits) - len(digits.rstrip("0"))) if "," in written else 1


def supports(facts: Iterable[Fact], number: WrittenNumber) -> bool:
    size = abs(number.fact.value)
    for fact in facts:
        if number.fact.is_ratio and not fact.is_ratio:
            continue
        # A ratio may also be written as it is, 0.284, or in points.
        known = fact.value * 100 if fact.is_ratio and number.may_be_points else fact.value
        is_fine = number.slack <= (0.00051 if number.fact.is_ratio else 0.051) and (
            number.fact.is_ratio or not fact.is_ratio
        )
        slack = number.slack if is_fine else min(number.slack, COARSEST_ROUNDING * abs(known))
        if any(abs(sign * size - known) <= slack * (1 + 1e-9) for sign in number.signs):
            return True
    return False
