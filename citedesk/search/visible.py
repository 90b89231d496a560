"""The documents that may answer one caller today, with their keyword index."""

import posixpath
import weakref
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from pathlib import PurePosixPath
from threading import Lock

from citedesk.library.corpus import Corpus, IndexedDocument, Vector
from citedesk.library.passages import Passage
from citedesk.models import embedder
from citedesk.search.keywords import KeywordIndex
from citedesk.search.spelling import Speller


class VisibleDocuments:
    """Word counts and spellings come from these documents alone, so hidden ones cannot shape an answer."""

    def __init__(self, corpus: Corpus, documents: dict[str, IndexedDocument]) -> None:
        self._corpus = weakref.proxy(corpus)  # it holds this, and a cycle would keep old indexes in memory
        self.documents = documents

    @cached_property
    def keywords(self) -> KeywordIndex:
        return KeywordIndex(list(self.documents.values()))

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.keywords, embedder.known_words())

    def nearest(self, vector: Vector, count: int) -> list[tuple[Passage, float]]:
        return list(self._corpus.nearest(vector, count, self.documents.__contains__))

    def with_stored_fine_vectors(self, places: Sequence[tuple[str, int]]) -> list[Passage]:
        return list(self._corpus.with_stored_fine_vectors(places))


class _ByReader:
    def __init__(self, _corpus: Corpus) -> None:
        self.by_reader: dict[tuple[bool, date], VisibleDocuments] = {}
        self.lock = Lock()


def visible_to(corpus: Corpus, is_staff: bool, today: date) -> VisibleDocuments:
    """Good for as long as the caller holds the corpus."""
    known = corpus.derived(_ByReader)
    with known.lock:
        if (is_staff, today) not in known.by_reader:
            corpus = corpus if is_staff else corpus.without_notes()
            documents = {one.source: one for one in in_force(corpus, today) if is_staff or not one.staff_only}
            same = (visible for visible in known.by_reader.values() if visible.documents == documents)
            visible = next(same, None) or VisibleDocuments(corpus, documents)
            known.by_reader = {key: kept for key, kept in known.by_reader.items() if key[1] == today}
            known.by_reader[is_staff, today] = visible
        return known.by_reader[is_staff, today]


def in_force(corpus: Corpus, today: date) -> list[IndexedDocument]:
    """Those that have taken effect, less those that one of them supersedes."""
    begun = [one for one in corpus.documents.values() if one.passages and (one.effective or today) <= today]
    claims = {(one.source, old) for one in begun if one.supersedes for old in _superseded_by(one, corpus)}
    # Where two claim to supersede each other, both stay, and an answer shows where they differ.
    gone = {old for new, old in claims if (old, new) not in claims}
    return sorted((one for one in begun if one.source not in gone), key=lambda one: one.source)


def _superseded_by(document: IndexedDocument, corpus: Corpus) -> Iterator[str]:
    """A name is a path beside the document or from the top, or else a file's name, with or without its suffix."""
    others = [PurePosixPath(source) for source in corpus.documents if source != document.source]
    for name in document.supersedes:
        wanted = PurePosixPath(name.strip().replace("\\", "/").casefold())
        beside = posixpath.normpath(PurePosixPath(document.source.casefold()).parent / wanted)
        for place, whole in ((beside, True), (str(wanted), True), (str(wanted), False)):
            named = [path for path in others if place in _names(path if whole else PurePosixPath(path.name))]
            if named:
                yield from map(str, named)
                break


def _names(path: PurePosixPath) -> tuple[str, str]:
    return str(path).casefold(), str(path.with_suffix("")).casefold()
