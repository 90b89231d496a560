"""What Slack and Teams have sent. A row holds the event until it is answered, and then only that it was."""

import hashlib
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from citedesk.storage.database import UtcDateTime, metadata, now, upsert
from citedesk.storage.workspace import Workspace

KEPT_DAYS = 2  # Slack may send an event again for a day
LEASE = timedelta(seconds=60)

chat_events = sa.Table(
    "chat_events",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("app", sa.String, nullable=False),
    sa.Column("event", sa.JSON(none_as_null=True)),
    sa.Column("created_at", UtcDateTime, nullable=False),
    sa.Column("due_at", UtcDateTime, index=True),  # none once it is answered
)


def add(workspace: Workspace, app: str, key: str, event: dict[str, Any]) -> None:
    """An event whose key is known is dropped."""
    named = {"pack": workspace.pack.id, "id": hashlib.sha256(f"{app} {key}".encode()).hexdigest(), "app": app}
    with workspace.database.begin() as connection:
        insert = upsert(connection, chat_events).values(**named, event=event, created_at=now(), due_at=now())
        connection.execute(insert.on_conflict_do_nothing())


def unanswered(workspace: Workspace, apps: Collection[str]) -> list[sa.Row[Any]]:
    c = chat_events.c
    query = chat_events.select().where(c.app.in_(apps), c.due_at.is_not(None))
    return list(workspace.select_rows(query.order_by(c.created_at)))


def take(workspace: Workspace, event_id: str) -> bool:
    """One replica wins it. If that one dies, the lease runs out and another takes it."""
    c = chat_events.c
    return workspace.update_rows(chat_events, c.id == event_id, c.due_at <= now(), due_at=now() + LEASE) > 0


def hold(workspace: Workspace, ids: Collection[str], lease: timedelta = LEASE) -> None:
    workspace.update_rows(
        chat_events, chat_events.c.id.in_(ids), chat_events.c.due_at.is_not(None), due_at=now() + lease
    )


def finish(workspace: Workspace, event_id: str) -> None:
    workspace.update_rows(chat_events, chat_events.c.id == event_id, event=None, due_at=None)


def expire(workspace: Workspace, before: datetime) -> int:
    return workspace.delete_rows(chat_events, chat_events.c.created_at < before)
