"""What all readers know about plain text: stray characters, list markers and the look of a heading."""

import re
import unicodedata
from typing import NamedTuple

# Control characters, soft hyphens, zero-width spaces, direction marks, lone surrogates and icon-font glyphs.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\uf8ff\ufffc\ufffe\uffff]"
)
_LIGATURES = re.compile("[\ufb00-\ufb06]")
_BULLET = re.compile(r"(?:[•◦▪▫■□●○‣⁃∙·➢➤►▶✓✔❖◆☐☑☒\ue000-\uf8ff]\s*|[-*+–—]\s+)(?=\S)")
_COUNTER = re.compile(r"(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]\s+(?=\S)")
_CLAUSE = re.compile(r"(?:\((?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})\)|\d{1,2}(?:\.\d{1,2})+\.?(?=\s+[A-Z])|[A-Z][.)])\s+(?=\S)")
_SECTION_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)[.)]?\s+(?=[^\W\d])")
_SENTENCE_END = re.compile(r"[.!?:;।。][\"'”’)\]]*$")
_DANGLING = re.compile(
    r"(?:[,&(/-]|\b(?:a|an|the|and|or|of|to|in|on|for|by|with|from|at|as|is|are|be|than|that|your|their|its|any|"
    r"must|shall|not|both|under|within|per))$"
)
_ASKS = re.compile(r"(?:Who|What|Where|How) [\w ]+ (?:to|for|on|with|are|is)$")  # "Who this applies to"
_LABEL = re.compile(r"[A-Z][\w /'-]{0,30}: \S")
MAX_HEADING_LENGTH = 120


class Marker(NamedTuple):
    """The start of a list item."""

    style: str  # equal for the items of one list, so that a change of style shows nesting
    is_bullet: bool
    text: str  # the item without its marker


def tidy(text: str) -> str:
    """One line, in composed Unicode, without ligatures or invisible characters."""
    text = _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", text).split())


def list_marker(line: str) -> Marker | None:
    """Bullets and plain counters are dropped. Labels that a text cites, such as "(b)" and "4.2", stay."""
    if found := _BULLET.match(line):
        return Marker(line[0], True, line[found.end() :])
    if found := _COUNTER.match(line):
        return Marker(_counter_style(found[0]), False, line[found.end() :])
    if found := _CLAUSE.match(line):
        return Marker(_counter_style(found[0]), False, line)
    return None


def _counter_style(label: str) -> str:
    return re.sub(r"[A-Z]", "A", re.sub(r"[a-z]+", "a", re.sub(r"\d+", "1", label.strip())))


def section_depth(heading: str) -> int:
    """2 for "4.1 Notice", 1 for "4. Leaving", and 0 for a heading without a number."""
    found = _SECTION_NUMBER.match(heading)
    return found[1].count(".") + 1 if found else 0


def has_label(line: str) -> bool:
    """Whether the line starts like "Owner: Stores"."""
    return bool(_LABEL.match(line))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


def is_unfinished(text: str) -> bool:
    """Whether the text stops at a comma or at a word that no sentence ends with."""
    return bool(_DANGLING.search(text[-12:]))


def could_be_heading(text: str) -> bool:
    """Short, with words in it, and not a statement. A question can be a heading."""
    return (
        len(text) <= MAX_HEADING_LENGTH
        and not text.endswith((".", ",", ";", "!", ".”", '."', ".)"))
        and not text[:1].islower()
        and (not is_unfinished(text) or _ASKS.match(text) is not None)
        and sum(character.isalpha() for character in text) >= 2
    )
