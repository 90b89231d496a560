"""Whoever waits for an answer: telling them how it is going, and whether they have left."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Semaphore

Listener = Callable[[dict[str, str | bool]], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_has_left: ContextVar[Callable[[], bool]] = ContextVar("has_left", default=lambda: False)


@contextmanager
def listening(listener: Listener | None, has_left: Callable[[], bool] = lambda: False) -> Iterator[None]:
    tokens = _listener.set(listener), _has_left.set(has_left)
    try:
        yield
    finally:
        _listener.reset(tokens[0])
        _has_left.reset(tokens[1])


def is_cancelled() -> bool:
    return _has_left.get()()


def now_reading(source: str, locator: str, **more: str | bool) -> None:
    """Only ever with a source that the caller may see."""
    if listener := _listener.get():
        listener({"source": source, "locator": locator, **more})


@contextmanager
def in_turn(slots: Semaphore) -> Iterator[None]:
    """Holds one of the slots. Whoever must wait for it is told so."""
    if not slots.acquire(blocking=False):
        now_reading("", "", queued=True)
        slots.acquire()
    try:
        yield
    finally:
        slots.release()
