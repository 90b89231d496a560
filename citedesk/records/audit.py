"""The log of who read which record. A read that cannot be logged does not happen."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from typing import Literal

import sqlalchemy as sa

from citedesk.schemas import Caller
from citedesk.storage.database import UtcDateTime, metadata, now
from citedesk.storage.workspace import Workspace

Action = Literal["read", "total", "not_found", "questions"]  # the last: an admin listed what this person asked

record_reads = sa.Table(
    "record_reads",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("pack", sa.String, nullable=False),
    sa.Column("at", UtcDateTime, nullable=False),
    sa.Column("subject", sa.String, nullable=False),
    sa.Column("role", sa.String, nullable=False),
    sa.Column("action", sa.String, nullable=False),
    sa.Column("record_id", sa.String),
    sa.Column("fields", sa.JSON, nullable=False),
    sa.Index("record_reads_by_time", "pack", "at"),
)
_unlogged = ContextVar("unlogged", default=False)


@contextmanager
def unlogged() -> Iterator[None]:
    """Only for a trial whose fields nobody is shown, or whose viewer is logged apart."""
    token = _unlogged.set(True)
    try:
        yield
    finally:
        _unlogged.reset(token)


def log(
    workspace: Workspace, caller: Caller, action: Action, record_ids: Sequence[str | None], fields: Sequence[str] = ()
) -> None:
    """One line for each id. It holds the names of the fields, never their values."""
    if not record_ids or _unlogged.get():
        return
    line = {"pack": workspace.pack.id, "at": now(), "subject": caller.subject, "role": caller.role, "action": action}
    with workspace.database.begin() as connection:
        connection.execute(
            record_reads.insert(), [{**line, "record_id": one, "fields": list(fields)} for one in record_ids]
        )


def forget(workspace: Workspace, subject: str) -> int:
    """Removes what this subject read. Who read the subject's own record stays, until it expires."""
    return workspace.delete_rows(record_reads, record_reads.c.subject == subject)


def expire(workspace: Workspace, before: datetime) -> int:
    return workspace.delete_rows(record_reads, record_reads.c.at < before)
