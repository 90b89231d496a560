"""The bounded queue of questions."""

from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, Lock, sleep, to_thread

from citedesk.errors import UnavailableError

Result = TypeVar("Result")

_CROWD = 3
_PACE_SECONDS = 0.01  # about what a question costs before it waits for a model


class WaitingRoom:
    def __init__(self, seats: int) -> None:
        self._seats, self._threads, self._door = seats, CapacityLimiter(seats), Lock()
        self.taken = 0

    async def run(self, work: Callable[[], Result]) -> Result:
        if self.taken >= self._seats:
            raise UnavailableError(f"{self._seats} questions are already waiting. Try again in a few seconds.")
        self.taken += 1
        try:
            if self.taken > _CROWD:
                # A burst that began all at once would leave the event loop queueing for the GIL behind every thread.
                async with self._door:
                    await sleep(_PACE_SECONDS)
            return await to_thread.run_sync(work, limiter=self._threads)
        finally:
            self.taken -= 1
