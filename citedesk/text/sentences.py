"""Splitting prose into sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise

from citedesk.schemas import MAX_ANSWER_CHARS
from citedesk.text.words import COMMON_WORDS

_BOUNDARY = re.compile(r"""[.!?।。]["'”’)\]]{0,3}\s+(?=["'“‘(\[]?[^\sa-z,;:.)])""")
_ABBREVIATION = re.compile(
    r"(?:^|[\s(\[])(?:(?:[A-Za-z]\.){2,}|[A-Z]\.|"
    r"(?i:mr|mrs|ms|dr|prof|st|vs|rs|approx|dept|fig|sec|art|inc|ltd|pvt|co|jr|sr|gen|col|lt|mt|ft|ext|cf|viz|"
    r"jan|feb|aug|sept?|oct|nov|dec|pub|ph\.d)\.)$"
)
_BEFORE_A_NUMBER = re.compile(r"\b(?i:nos?|pp?|vol|ca?|ch|para)\.$")
_NUMBERING = re.compile(r"\(?\w{1,2}(\.\d{1,2})*[.)]")
_CAPITALISED = re.compile(r"[A-Z][a-z]+\b")
_OPENERS = COMMON_WORDS - {"may", "will", "don"} | {"however"}  # the first three are names too
_LEANS_BACK = re.compile(
    r"(?:It|Its|They|Their|He|She|His|Her|Th(?:is|at|ese|ose)|Such|Then|Thus|Therefore|However|But|Otherwise|Instead|"
    r"Rather|If (?:so|not)|In (?:that|this) case|After that|For example|Outside of this)\b"
)
_LOOK_BACK = 12
_LONGEST = MAX_ANSWER_CHARS - 2  # room for a list item's dash


def split_sentences(text: str) -> list[str]:
    """The sentences of one paragraph. One too long for an answer is divided at its clauses."""
    text = " ".join(text.split())
    sentences = (text[start:end].strip() for start, end in pairwise([0, *sentence_starts(text), len(text)]))
    return [piece for sentence in sentences for piece in _fitted(sentence) if piece]


def sentence_starts(text: str) -> Iterator[int]:
    """Where each sentence after the first begins."""
    start = 0
    for boundary in _BOUNDARY.finditer(text):
        if _ends_sentence(text, start, boundary):
            start = boundary.end()
            yield start


def leans_back(sentence: str) -> bool:
    """Whether it needs the sentence before it to be understood."""
    return bool(_LEANS_BACK.match(sentence))


def _ends_sentence(text: str, start: int, boundary: re.Match[str]) -> bool:
    stop = boundary.start() + 1
    if _NUMBERING.fullmatch(text, start, stop) and text[start:stop] != "No.":
        return False
    if text[boundary.start()] == "?" and text[start : boundary.start()].strip()[-1:] in ",;:":
        return False  # it queries what follows: "cough, ? TB"
    before = text[max(0, stop - _LOOK_BACK) : stop]
    if _BEFORE_A_NUMBER.search(before) and text[boundary.end()].isdigit():
        return False
    # An abbreviation does end a sentence when no name follows: "... by 5 p.m. The office ..."
    opener = _CAPITALISED.match(text, boundary.end())
    return not _ABBREVIATION.search(before) or bool(opener and opener[0].lower() in _OPENERS)


def _fitted(sentence: str) -> list[str]:
    pieces, start = [], 0
    while len(sentence) - start > _LONGEST:
        limit = start + _LONGEST
        cuts = (sentence.rfind(mark, start + _LONGEST // 4, limit) for mark in ("; ", ", ", " "))
        cut = next((place + 1 for place in cuts if place > 0), limit)
        pieces.append(sentence[start:cut].strip())
        start = cut
    return [*pieces, sentence[start:].strip()]
