"""Keeps this process's corpus and the vector index in step with the database, whoever changed it."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from threading import RLock
from typing import Any

import numpy as np

from citedesk import clock
from citedesk.errors import UnavailableError
from citedesk.library.audiences import Audiences
from citedesk.library.corpus import Corpus, IndexedDocument, Vector
from citedesk.library.history import Version
from citedesk.library.preparing import index_format
from citedesk.library.readers import group_of
from citedesk.library.rows import DocumentRows, passage_id
from citedesk.library.vectors import BATCH, open_index
from citedesk.packs.documents import FileFacts
from citedesk.storage.workspace import Workspace


class Mirror:
    def __init__(self, workspace: Workspace, rows: DocumentRows) -> None:
        self._rows, self._index_format, self._lock = rows, index_format(), RLock()
        self.follow(workspace)
        name = f"{workspace.pack.id}.{self._config.chunking.strategy}_chunks.{self._index_format}"
        self._index = open_index(workspace.folder, name, workspace.settings.chroma_url)
        self._indexed: set[str] | None = None  # None until the index has been asked what it holds
        self._by_edition: dict[str, IndexedDocument] = {}
        self._corpus = Corpus(-1, {}, self._search)

    def follow(self, workspace: Workspace) -> None:
        """The next corpus is by these settings."""
        with self._lock:
            self._config, self._audiences, self._day = workspace.pack.config.documents, Audiences(workspace), date.min

    def corpus(self) -> Corpus:
        if self._is_behind(self._rows.version()):
            with self._lock:
                # Others may write meanwhile; an answer must not come from half of their change.
                while self._is_behind(version := self._rows.version()) and not self._catch_up(version):
                    pass
        return self._corpus

    def close(self) -> None:
        with self._lock:
            self._index.close()

    def _is_behind(self, version: int) -> bool:
        return (self._day, self._corpus.version) != (clock.today(), version)

    def _catch_up(self, version: int) -> bool:
        # The index is listed before the database is read, so an id that is not wanted is one that was deleted.
        was_open = self._indexed is not None
        indexed = self._index.open() if self._indexed is None else self._indexed
        # The one in force; or, where none is yet, the first to come, which its date keeps out of answers.
        today = clock.today()
        served = [one for history in self._rows.histories().values() for one in history.live(today)[:1]]
        lacking = self._rows.lacking_vectors()
        current = {
            one.edition: self._document(one, one.edition not in lacking)
            for one in served
            if one.state == "ready" and one.index_format == self._index_format and one.hold != "unseen"
        }
        self._by_edition = current
        if not all(document.passages for document in current.values()) and self._rows.version() != version:
            return False
        self._indexed = None
        try:
            self._indexed = self._fill(indexed, {key: one for key, one in current.items() if one.has_vectors})
        except UnavailableError:
            if was_open:  # a server may have come back empty, so open it afresh once
                return False
            raise
        by_source = {document.source: document for document in current.values()}
        self._corpus, self._day = Corpus(version, by_source, self._search, self._rows.fine_vectors), today
        return True

    def _document(self, version: Version, has_vectors: bool) -> IndexedDocument:
        known = self._by_edition.get(version.edition)
        if known is None or known.notes_open != version.notes_open:
            passages = self._rows.passages(version.edition)
            if version.notes_open:
                passages = [replace(passage, is_note=False) for passage in passages]
            ids = [passage_id(version.edition, passage.position) for passage in passages]
            known = IndexedDocument(version.source, version.title, passages, ids, version=version.number)
            known = replace(known, notes_open=version.notes_open)
        if known.has_vectors != has_vectors:
            known = replace(known, has_vectors=has_vectors)
        supersedes = (*version.supersedes, *self._config.files.get(version.source, FileFacts()).supersedes)
        facts: dict[str, Any] = {"effective": version.effective, "supersedes": supersedes}
        facts |= {"staff_only": self._audiences.staff_only(version), "group": group_of(self._config, version)}
        return known if all(getattr(known, name) == fact for name, fact in facts.items()) else replace(known, **facts)

    def _fill(self, indexed: set[str], documents: Mapping[str, IndexedDocument]) -> set[str]:
        ids: list[str] = []
        vectors: list[Vector] = []
        for edition, document in documents.items():
            if not indexed.issuperset(document.ids) and (stored := self._rows.vectors(edition)):
                ids.extend(document.ids)
                vectors.extend(stored)
            if len(ids) >= BATCH:
                self._index.add(ids, np.array(vectors))
                ids, vectors = [], []
        self._index.add(ids, np.array(vectors))
        wanted = {key for document in documents.values() for key in document.ids}
        self._index.remove(list(indexed - wanted))
        return wanted

    def _search(self, vector: Vector, count: int) -> list[tuple[str, float]]:
        try:
            if self._indexed is not None:
                return self._index.search(vector, count)
        except UnavailableError:
            self._indexed = None  # a server may have come back empty
        with self._lock:
            while self._indexed is None:
                self._catch_up(self._rows.version())
            return self._index.search(vector, count)
