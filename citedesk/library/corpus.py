"""The documents at one moment. A question works on one corpus, so it never sees half of a change."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from threading import RLock
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from citedesk.library.passages import Passage

Vector = NDArray[np.float32]
Derived = TypeVar("Derived")


@dataclass(frozen=True, eq=False)
class IndexedDocument:
    """The same object in one corpus after another until the document changes."""

    source: str
    title: str
    passages: Sequence[Passage]  # passages[n].position == n
    ids: Sequence[str]  # each passage's id in the vector index
    effective: date | None = None
    supersedes: Sequence[str] = ()
    staff_only: bool = False
    group: str | None = None  # callers in this group read it, though it is for staff
    version: int = 1  # its number in the document's history
    has_vectors: bool = True  # until it has, only the keyword search finds it
    notes_open: bool = False  # its speaker notes then count as any other passage

    @property
    def without_notes(self) -> "IndexedDocument":
        """As users get it."""
        return self._slides_alone or self

    @cached_property
    def _slides_alone(self) -> "IndexedDocument | None":
        kept = [passage for passage in self.passages if not passage.is_note]
        if len(kept) == len(self.passages):
            return None
        renumbered = [replace(passage, position=place) for place, passage in enumerate(kept)]
        return replace(self, passages=renumbered, ids=[self.ids[passage.position] for passage in kept])


@dataclass(eq=False)
class Corpus:
    version: int
    documents: Mapping[str, IndexedDocument]
    search_ids: Callable[[Vector, int], list[tuple[str, float]]]
    stored_fine_vectors: Callable[[Sequence[str]], Mapping[str, str]] = lambda ids: {}  # by id
    _derived: dict[object, Any] = field(default_factory=dict)
    _lock: RLock = field(default_factory=RLock)

    def nearest(
        self, vector: Vector, count: int, allowed: Callable[[str], bool] = lambda source: True
    ) -> list[tuple[Passage, float]]:
        """The nearest passages of the allowed documents, with their cosines, best first."""
        by_id = self.derived(_passages_by_id)
        # Asking for more and filtering here is ten times quicker than a filter in Chroma.
        wanted = count
        while by_id:
            hits = self.search_ids(vector, wanted)
            found = [(by_id[key], cosine) for key, cosine in hits if key in by_id and allowed(by_id[key].source)]
            if len(found) >= count or len(hits) < wanted or wanted >= _MOST_NEIGHBOURS:
                return found[:count]
            wanted = min(wanted * 4, _MOST_NEIGHBOURS)
        return []

    def with_stored_fine_vectors(self, places: Sequence[tuple[str, int]]) -> list[Passage]:
        """Passages by source and position. Their fine vectors would double a corpus in memory, so are read here."""
        held = {self.documents[source].ids[at]: self.documents[source].passages[at] for source, at in places}
        stored = self.stored_fine_vectors(list(held))
        return [replace(passage, fine_vector=stored.get(key, passage.fine_vector)) for key, passage in held.items()]

    def derived(self, build: Callable[["Corpus"], Derived]) -> Derived:
        """build(self), computed once for this corpus."""
        with self._lock:
            if build not in self._derived:
                self._derived[build] = build(self)
            return self._derived[build]  # type: ignore[no-any-return]

    def without_notes(self) -> "Corpus":
        return self.derived(_without_notes) or self


def _without_notes(corpus: Corpus) -> Corpus | None:
    """None for the same, which would otherwise hold itself and stay in memory."""
    documents = {source: document.without_notes for source, document in corpus.documents.items()}
    if documents == corpus.documents:
        return None
    return Corpus(corpus.version, documents, corpus.search_ids, corpus.stored_fine_vectors)


_MOST_NEIGHBOURS = 10_000


def _passages_by_id(corpus: Corpus) -> dict[str, Passage]:
    return {
        key: passage
        for document in corpus.documents.values()
        for key, passage in zip(document.ids, document.passages, strict=True)
    }
