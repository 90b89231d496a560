"""Works out the vectors that stored passages lack, the fine ones last. That is most of the cost of indexing."""

from collections.abc import Callable
from threading import Lock

from citedesk import clock
from citedesk.library import fine_vectors
from citedesk.library.rows import DocumentRows
from citedesk.models import embedder, runtime

_COARSE_BATCH = 64
_BATCH = 8  # a question that comes meanwhile waits for one batch at most


class Refiner:
    def __init__(self, rows: DocumentRows, index_format: str) -> None:
        self._rows, self._index_format = rows, index_format
        self._one_at_a_time = Lock()
        self._done_at: int | None = None  # the library's version when nothing was left

    def lacking(self) -> dict[str, list[int]]:
        """The positions that are left, by edition."""
        live = (version for history in self._rows.histories().values() for version in history.live(clock.today()))
        return self._rows.lacking_fine_vectors({v.edition for v in live if v.index_format == self._index_format})

    def is_done(self) -> bool:
        version = self._rows.version()
        if self._done_at != version and not self.lacking():
            self._done_at = version
        return self._done_at == version

    def run(self, stop: Callable[[], bool] = lambda: False) -> None:
        """Fine vectors go to small documents first, starting afresh when the library changes."""
        with self._one_at_a_time:
            while not stop() and not self.is_done():
                if coarse := self.lacking().keys() & self._rows.lacking_vectors():
                    for edition in sorted(coarse):
                        self._embed(edition, stop)
                else:
                    self._refine(stop, self._rows.version())
                runtime.return_freed_memory()

    def _embed(self, edition: str, stop: Callable[[], bool]) -> None:
        stored = zip(
            self._rows.passages(edition), self._rows.vectors(edition), strict=False
        )  # it may be erased meanwhile
        passages = [passage for passage, vector in stored if not vector.size]
        for start in range(0, len(passages), _COARSE_BATCH):
            if stop():
                return
            batch = passages[start : start + _COARSE_BATCH]
            vectors = embedder.embed([passage.search_text for passage in batch])
            by_position = {passage.position: vector for passage, vector in zip(batch, vectors, strict=True)}
            self._rows.store_vectors(edition, by_position, is_last=batch[-1] is passages[-1])

    def _refine(self, stop: Callable[[], bool], version: int) -> None:
        for edition, positions in sorted(self.lacking().items(), key=lambda item: len(item[1])):
            lacking = set(positions)
            passages = [passage for passage in self._rows.passages(edition) if passage.position in lacking]
            passages.sort(key=lambda passage: len(passage.search_text))  # so that the cores finish together
            for start in range(0, len(passages), _BATCH):
                batch = passages[start : start + _BATCH]
                vectors = fine_vectors.work_out([passage.search_text for passage in batch])
                self._rows.store_fine_vectors(edition, {p.position: v for p, v in zip(batch, vectors, strict=True)})
                if stop() or self._rows.version() != version:
                    return
