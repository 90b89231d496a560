"""The gate on a model's rewording of a draft. When in doubt it rejects, and the plain draft is used."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from citedesk.rules.draft import MISSING
from citedesk.text.negation import negations

# Words that carry a line's meaning, by the meaning. A rewording keeps as many of each as the plain line has.
_MEANINGS = {
    "not met": r"\b(?:not (?:been |yet )?(?:met|meet|satisfied|fulfilled)|unmet)\b",
    "met": r"\b(?:met|meets?|satisfied|satisfies|fulfilled)\b",
    "missing": r"\bmissing\b",
    "conflict": r"\bconflict(?:s|ing)?\b",
    "incomplete": r"\bincomplete\b",
    "outside": r"\boutside\b",
    "against": r"\bagainst\b",
    "draft": r"\bdraft\b",
    "sign": r"\bsign(?:ed|ature)?\b",
    "yes": r"\byes\b",
    "or": r"\bor\b",
}
_NUMBER = r"(?<![\w.])-?\d+(?:[.,]\d+)*"
_LIMITS = {
    ">=": rf"at least ({_NUMBER})|({_NUMBER})((?: ?[^\s(]+)??) or (?:more|over|above|older|higher|greater)",
    "<=": rf"at most ({_NUMBER})|({_NUMBER})((?: ?[^\s(]+)??) or (?:less|under|below|younger|lower|fewer)",
    ">": rf"(?:above|over|more than) ({_NUMBER})",
    "<": rf"(?:below|under|less than) ({_NUMBER})",
    "=": rf"({_NUMBER})",
}
# All that a rewording may add to a line's own words.
_CONNECTIVES = frozenset(
    re.findall(
        r"\w+",
        """a an the this that these it its they their there is are was be been being has have does do of for in on at
        to by with as and so since because which s criterion criteria requirement rule policy case value stated given
        recorded reported shows shown says reads here still information""",
    )
)


@dataclass(frozen=True)
class _Line:
    ending: frozenset[str]
    meanings: Counter[str]
    numbers: Counter[tuple[str, str]]
    words: frozenset[str]


def rejection(reworded: str, plain_draft: str, rule_ids: Collection[str]) -> str | None:
    """Why a rewording may not stand in for the plain draft, or None if it may."""
    if reworded.strip() == plain_draft:
        return None
    endings = {*rule_ids, MISSING}
    unmatched = [_parse(line, endings) for line in plain_draft.splitlines()]
    for number, text in enumerate(filter(str.strip, reworded.splitlines()), 1):
        line = _parse(text, endings)
        if not line.ending:
            return f"line {number} does not end in {MISSING} or the id of a rule that the walk returned"
        differences = [(_difference(line, plain), plain) for plain in unmatched if plain.ending == line.ending]
        match = next((plain for difference, plain in differences if difference is None), None)
        if match is None:
            return f"line {number} {differences[-1][0] if differences else 'is not a line of the draft'}"
        unmatched.remove(match)
    return f"it drops the line that ends in {' '.join(sorted(unmatched[0].ending))}" if unmatched else None


def _difference(line: _Line, plain: _Line) -> str | None:
    if line.meanings != plain.meanings:
        return "changes a status"
    if line.numbers != plain.numbers:
        return "changes a number"
    if added := line.words - plain.words:
        return f"adds {', '.join(sorted(added))}"
    if dropped := plain.words - line.words:
        return f"leaves out {', '.join(sorted(dropped))}"
    return None


def _parse(text: str, endings: set[str]) -> _Line:
    parts = re.sub(r"^\s*[-*•] ", "", text).split()
    ending = set()
    # The plain draft's dash marks where the ending starts, which matters when ids are numbers.
    while parts and (found := {parts[-1].rstrip(","), parts[-1].strip("[](),.*")} & endings):
        ending |= found
        parts.pop()
    body = " ".join(parts).casefold().replace("’", "'")
    numbers: Counter[tuple[str, str]] = Counter()
    for limit, pattern in _LIMITS.items():
        for found_number in list(re.finditer(pattern, body))[::-1]:
            value, *unit = [group for group in found_number.groups() if group is not None]
            numbers[limit, value] += 1
            body = f"{body[: found_number.start()]} {''.join(unit)} {body[found_number.end() :]}"
    meanings: Counter[str] = Counter()
    for meaning, pattern in _MEANINGS.items():
        body, meanings[meaning] = re.subn(pattern, " ", body)
    meanings["negation"] = negations(body)
    words = frozenset(re.findall(r"[^\W_]+|[^\w\s.,:;()\[\]\"'“”*=/–—-]", body)) - _CONNECTIVES
    return _Line(frozenset(ending), meanings, numbers, words)
