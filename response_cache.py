"""Task 16: a bounded cache of document answers. Run: python response_cache.py [--pack clinic]"""

import unicodedata
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from copy import deepcopy
from threading import Lock
from typing import Generic, Protocol, TypeVar

from citedesk.schemas import Caller
from citedesk.search.followups import Query

MAX_ENTRIES = 1024


class Cacheable(Protocol):
    @property
    def degraded(self) -> bool: ...


Answer = TypeVar("Answer", bound=Cacheable)


def normalise(question: str) -> str:
    """Case, spaces and end punctuation only: any word, sign or digit can change the answer."""
    return " ".join(unicodedata.normalize("NFC", question).lower().split()).rstrip("?!.… ")


class ResponseCache(Generic[Answer]):
    def __init__(self, max_entries: int = MAX_ENTRIES) -> None:
        self._max_entries = max_entries
        self._entries: OrderedDict[Hashable, Future[Answer]] = OrderedDict()
        self._version: Hashable = None
        self._lock = Lock()

    def __len__(self) -> int:
        return len(self._entries)

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()

    def get_or_compute(
        self,
        query: Query,
        caller: Caller,
        version: Hashable,
        compute: Callable[[], Answer],
        difference: Hashable = None,
    ) -> tuple[Answer, bool]:
        """The answer, and whether it was a hit. Callers who ask the same thing at once wait for one computation.

        `version` stands for everything that could be answered; a new one empties the cache.
        `difference` stands for all about the asker that could change the answer, such as their country.
        """
        key = (version, caller.is_staff, caller.groups, difference, normalise(query.text))
        with self._lock:
            if version != self._version:
                self._version = version
                self._entries.clear()
            hit = key in self._entries
            entry = self._entries.setdefault(key, Future())
            self._entries.move_to_end(key)
            if len(self._entries) > self._max_entries:
                self._entries.popitem(last=False)
        if not hit:
            try:
                entry.set_result(compute())
            except BaseException as error:
                entry.set_exception(error)
            # A failure, or the stand-in for a model that failed, gets another try next time.
            if entry.exception() or entry.result().degraded:
                with self._lock:
                    self._entries.pop(key, None)
        return deepcopy(entry.result()), hit


if __name__ == "__main__":
    import runpy

    runpy.run_module("task16", run_name="__main__", alter_sys=True)
