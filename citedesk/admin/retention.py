"""Everything that is stored about a person, how long it is kept, and how it is removed."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from citedesk.admin import settings
from citedesk.auth import keys, rates
from citedesk.library import events
from citedesk.market import scenarios
from citedesk.packs.safety import Retention
from citedesk.records import audit, versions
from citedesk.rules import saved
from citedesk.safety import logs
from citedesk.storage import chat_events, conversations, traces, undone
from citedesk.storage.database import leave_no_copy, now
from citedesk.storage.workspace import Workspace
from citedesk.tickets import approved, tickets


class Store(NamedTuple):
    name: str
    forget: Callable[[Workspace, str], int] = lambda workspace, subject: 0
    expire: Callable[[Workspace, datetime], int] = lambda workspace, before: 0
    days: Callable[[Retention], int] = lambda kept: 0


# Whatever stores a subject or a question gets a line here. Keys go first, so that nothing new arrives meanwhile.
STORES = [
    Store("keys and sign-ins", keys.forget, keys.expire),
    Store("request counters", rates.forget, rates.expire),
    Store("conversation turns", conversations.forget, conversations.expire, lambda kept: kept.conversations_days),
    Store("traces", traces.forget, traces.expire, lambda kept: kept.logs_days),
    Store("tickets", tickets.forget, tickets.expire, lambda kept: kept.logs_days),
    Store("names on approved answers", approved.forget),
    Store("names in documents' histories", events.forget),
    Store("names on changes of settings", settings.forget),
    Store("chat apps' events", expire=chat_events.expire, days=lambda kept: chat_events.KEPT_DAYS),
    Store("record reads", audit.forget, audit.expire, lambda kept: kept.record_reads_days),
    Store("earlier versions of tables", expire=versions.expire, days=lambda kept: kept.logs_days),
    Store("saved cases", saved.forget, saved.expire, lambda kept: kept.cases_days),
    Store("market weights", scenarios.forget),
    Store("log lines", logs.forget, logs.expire, lambda kept: kept.logs_days),
]


def forget(workspace: Workspace, subject: str) -> dict[str, int]:
    """Removes what is stored under a subject, and counts it by store."""
    subject = keys.checked_subject(subject)
    with workspace.database.begin() as connection:
        undone.note(connection, workspace.pack.id, "person", subject)
    return _leave_no_copy(workspace, {store.name: store.forget(workspace, subject) for store in STORES})


def apply_retention(workspace: Workspace) -> dict[str, int]:
    """Removes what is past its period, and counts it by store."""
    kept = workspace.pack.config.governance.retention
    removed = {store.name: store.expire(workspace, now() - timedelta(days=store.days(kept))) for store in STORES}
    return _leave_no_copy(workspace, removed)


def _leave_no_copy(workspace: Workspace, removed: dict[str, int]) -> dict[str, int]:
    if any(removed.values()):
        leave_no_copy(workspace.database)
    return removed
