"""An event is stored before it is acknowledged, and answered once from there, by whichever replica takes it."""

import logging
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Event as Flag
from typing import Any

from sqlalchemy import Row

from citedesk.channels.cards import Card
from citedesk.channels.chat_app import AppError, ChatApp, Event
from citedesk.channels.responding import Ask, Responder, Result
from citedesk.safety.help_lines import with_the_way_to_help
from citedesk.safety.masking import mask
from citedesk.schemas import storable
from citedesk.storage import chat_events
from citedesk.storage.database import now
from citedesk.storage.traces import Trace
from citedesk.storage.workspace import Workspace

RETRY_SECONDS: tuple[float, ...] = (1, 2, 5, 10, 30, 60, 120, 300, 600, 900, 1800)
WORKERS = 8
_FAILED = "Something went wrong, and I have no answer. Please ask again."

log = logging.getLogger("citedesk")


class _StoppingError(Exception):
    pass


def accept(workspace: Workspace, app: str, key: str, event: Event) -> None:
    """`key` is the same however often, and by whichever way, the app sends this event."""
    text = storable(event.text)
    text = mask(text, workspace.pack, keep_contacts=event.action == "write_back")
    chat_events.add(workspace, app, key, event.model_copy(update={"text": text}).model_dump())


class Inbox:
    def __init__(
        self, workspace: Workspace, apps: Mapping[str, ChatApp], ask: Ask, write_log: Callable[[Trace, int], None]
    ) -> None:
        self._workspace, self._apps, self._write_log = workspace, apps, write_log
        self._responders = {name: Responder(workspace, app, ask, self._patiently) for name, app in apps.items()}
        self._pool, self._stopping = ThreadPoolExecutor(WORKERS), Flag()
        self._working: dict[str, Future[None]] = {}
        self._held_at = self._quiet_until = 0.0

    def hand_out(self) -> None:
        workspace = self._workspace
        self._working = {event_id: work for event_id, work in self._working.items() if not work.done()}
        if self._working and time.monotonic() - self._held_at > chat_events.LEASE.total_seconds() / 3:
            chat_events.hold(workspace, list(self._working))
            self._held_at = time.monotonic()
        # Only each person's earliest, so that theirs are answered in order whichever replica has one.
        earliest: dict[str, Row[Any]] = {}
        for row in chat_events.unanswered(workspace, list(self._apps)):
            earliest.setdefault(row.event["place"]["user"], row)
        for row in earliest.values():
            is_free = row.due_at <= now() and row.id not in self._working
            if is_free and len(self._working) < WORKERS and chat_events.take(workspace, row.id):
                self._working[row.id] = self._pool.submit(self._handle, row.id, row.app, Event(**row.event))

    def close(self) -> None:
        self._stopping.set()
        self._pool.shutdown()

    def _handle(self, event_id: str, app: str, event: Event) -> None:
        trace, status = Trace(app), 500
        try:
            status = self._responders[app].respond(event, trace)
        except _StoppingError:
            chat_events.hold(self._workspace, [event_id], timedelta())  # for another replica, or the next start
            return
        except AppError as error:
            log.error("A message was not answered. %s", error)
            status = 502
        except Exception:
            log.exception("A message was not answered.")
            with suppress(AppError):
                self._apps[app].post(event.place, Card(with_the_way_to_help(_FAILED, self._workspace.pack)))
        chat_events.finish(self._workspace, event_id)
        self._write_log(trace, status)

    def _patiently(self, call: Callable[[], Result]) -> Result:
        pause = 0.0
        for next_pause in (*RETRY_SECONDS, None):
            # The wait that an app asks for holds for everyone's messages.
            if (wait := max(pause, self._quiet_until - time.monotonic())) and self._stopping.wait(wait):
                break
            try:
                return call()
            except AppError as error:
                if not error.may_pass or next_pause is None:
                    raise
                log.warning("%s The desk will try again.", error)
                pause = next_pause
                self._quiet_until = max(self._quiet_until, time.monotonic() + min(error.retry_after, 3600))
        raise _StoppingError
