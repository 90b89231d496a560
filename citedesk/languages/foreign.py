"""Search across languages with no key. An embedder finds the sentence; no reader checks it, so it is never sure."""

import re
from collections.abc import Sequence
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from citedesk.errors import UnavailableError
from citedesk.languages.english import UNREADABLE, is_foreign
from citedesk.library.chunking import locator_of
from citedesk.library.corpus import IndexedDocument, Vector
from citedesk.library.passages import Passage
from citedesk.models import scorers
from citedesk.schemas import FALLBACK_ANSWER, MAY_HELP, Citation, Evidence
from citedesk.search.quoting import QUOTE_CHARS
from citedesk.search.visible import VisibleDocuments
from citedesk.search.worked_out import WorkedOut
from citedesk.text.outline import as_tables, cells_of, split_units
from citedesk.text.words import COMMON_WORDS, stem, words

MOST_SENTENCES = 5000
NOT_SURE = "I am not sure that I have understood. These passages are the nearest. In English I can be more exact."

_OF_THE_HEADING = 0.3  # its share of a sentence's vector
_NEAR, _NEAR_ENOUGH, _AHEAD = 0.35, 0.45, 0.08  # cosines: to be shown, to answer, and its lead over other sections
_MOST_SHOWN = 3
_SAMPLED = 5

Sentence = tuple[Passage, str]

_are_foreign: WeakKeyDictionary[IndexedDocument, bool] = WeakKeyDictionary()


def is_a_foreign_question(question: str, visible: VisibleDocuments) -> bool:
    if not (visible.documents and is_foreign(question)):
        return is_foreign(question)
    has_jargon = not foreign_documents(visible)  # or else their words are those of another language
    return is_foreign(visible.speller.mend(question), lambda word: has_jargon and _is_in(word, visible))


def shares_a_word(question: str, visible: VisibleDocuments) -> bool:
    """As Hinglish does, and the readers can go by it. A word that is all over the documents tells nothing."""
    shared = (word for word in words(question) if len(word) > 3 and word not in COMMON_WORDS and _is_in(word, visible))
    return any(visible.keywords.frequency(stem(word)) <= max(3, len(visible.keywords.passages) / 5) for word in shared)


def foreign_documents(visible: VisibleDocuments) -> list[IndexedDocument]:
    for document in visible.documents.values():
        if document not in _are_foreign:
            lines = (line for one in document.passages[:_SAMPLED] for line in one.text.split("\n"))
            prose = [line for line in lines if len(line) > 30 and not cells_of(line)]
            _are_foreign[document] = 2 * sum(map(is_foreign, prose)) > len(prose)
    return [document for document in visible.documents.values() if _are_foreign[document]]


def across_languages(question: str, documents: Sequence[IndexedDocument]) -> Evidence:
    sentences = _sentences(documents)
    if not sentences:
        return WorkedOut(outcome="unknown", text=FALLBACK_ANSWER)
    try:
        if len(sentences) > MOST_SENTENCES:
            return WorkedOut(outcome="needs_input", text=UNREADABLE)
        scores = _vectors(sentences) @ scorers.multilingual_embed([question])[0]
    except UnavailableError:  # the model is not here, and cannot be fetched
        return WorkedOut(outcome="needs_input", text=UNREADABLE)
    best: dict[tuple[str, str], int] = {}  # of each section
    for place in map(int, np.argsort(-scores, kind="stable")):
        if len(best) == _MOST_SHOWN:
            break
        best.setdefault((sentences[place][0].source, sentences[place][0].heading), place)
    first, *others = best.values()
    if scores[first] < _NEAR:
        return WorkedOut(outcome="unknown", text=FALLBACK_ANSWER)
    if scores[first] >= _NEAR_ENOUGH and all(scores[first] - scores[other] >= _AHEAD for other in others):
        citation = _cited(*sentences[first])
        text = f"{MAY_HELP}\n\n{citation.quote}"
        return WorkedOut(outcome="answered", text=text, citations=[citation], certainty="likely")
    citations = [_cited(*sentences[place]) for place in best.values() if scores[place] >= _NEAR]
    quotes = (f"{citation.locator}:\n{citation.quote}" for citation in citations)
    return WorkedOut(outcome="needs_input", text="\n\n".join([NOT_SURE, *quotes]), citations=citations)


def warm_up(documents: Sequence[IndexedDocument]) -> None:
    if 0 < len(sentences := _sentences(documents)) <= MOST_SENTENCES:
        _vectors(sentences)


def _sentences(documents: Sequence[IndexedDocument]) -> list[Sentence]:
    """Without a calendar's rows, which this model finds near to any question about days or places."""
    return [
        (passage, unit.text)
        for document in documents
        for passage in document.passages
        for unit in split_units(passage.whole_text)
        if not any(re.fullmatch(r"\d\d? \w+ \d{4}", cell) for _, cell in cells_of(unit.text))
    ]


def _vectors(sentences: Sequence[Sentence]) -> Vector:
    headed = ((passage.heading.rpartition(" > ")[2], text) for passage, text in sentences)
    return np.array(
        [
            (1 - _OF_THE_HEADING) * _vector(f"{heading}: {text}")
            + _OF_THE_HEADING * _vector(heading.lstrip("0123456789. "))
            for heading, text in headed
        ]
    )


@lru_cache(maxsize=4 * MOST_SENTENCES)
def _vector(text: str) -> Vector:
    return np.asarray(scorers.multilingual_embed([text])[0])


def _cited(passage: Passage, sentence: str) -> Citation:
    """As much around it as is short. The embedder finds the subject, but often takes a sentence for its neighbour."""
    whole = passage.whole_text.strip()
    line = next((line for line in whole.split("\n") if sentence in line), sentence)
    quote = next((text for text in (whole, line) if len(text) <= QUOTE_CHARS), sentence)
    return Citation(source=passage.source, locator=locator_of(passage, quote), quote=as_tables(quote))


def _is_in(word: str, visible: VisibleDocuments) -> bool:
    return bool(visible.documents) and visible.keywords.frequency(stem(word)) > 0
