"""Work that a server repeats by itself."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from citedesk.errors import explained
from citedesk.library.store import Library
from citedesk.library.syncing import Progress

WATCH_SECONDS = 2
log = logging.getLogger("citedesk")


@contextmanager
def repeating(job: Callable[[], object], seconds: float) -> Iterator[None]:
    """Run a job now, and again after each pause. A failure is logged once, and does not end the repeats."""
    stop = Event()

    def loop() -> None:
        last_failure = ""
        while True:
            try:
                job()
                last_failure = ""
            except Exception as error:
                known = explained(error)
                if (failure := str(known or repr(error))) != last_failure:
                    log.error("%s", failure, exc_info=not known)
                last_failure = failure
            if stop.wait(seconds):
                return

    thread = Thread(target=loop, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(10)


class FolderWatcher:
    """Polls, because shared drives send no change events."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._reported: set[str] = set()
        self._last_progress = 0.0
        self.first_sync_done = Event()

    @property
    def indexing(self) -> bool:
        return not self.first_sync_done.is_set() or self._library.folder.progress is not None

    @contextmanager
    def running(self) -> Iterator[None]:
        self._library.folder.retire_outdated()
        with repeating(self._sync, WATCH_SECONDS):
            try:
                yield
            finally:
                self._library.folder.stop.set()

    def _sync(self) -> None:
        if not self._library.folder.has_changed() and self.first_sync_done.is_set():
            return
        report = self._library.sync(self._show)
        if report.indexed or report.removed:
            log.info("Documents: %d indexed, %d removed.", len(report.indexed), len(report.removed))
        for problem in report.problems:
            if problem not in self._reported:
                log.warning("%s", problem)
        self._reported = set(report.problems)
        self.first_sync_done.set()

    def _show(self, progress: Progress) -> None:
        if time.monotonic() - self._last_progress > 2:
            self._last_progress = time.monotonic()
            log.info("Indexing: %s.", progress)
