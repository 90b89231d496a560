"""Who changed which document, or who may read it, and when."""

from datetime import datetime
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel

from citedesk.library.schema import document_events
from citedesk.storage.database import now
from citedesk.storage.workspace import Workspace

MOST_LISTED = 500
FORGOTTEN = "a former member of staff"
Action = Literal[
    "added",
    "restored",
    "dated",
    "cancelled",
    "deleted",
    "gone",
    "erased",
    "dropped",
    "withheld",
    "opened",
    "answer opened",
    "notes opened",
    "notes withheld",
]


class Event(BaseModel):
    source: str
    version: int | None
    at: datetime
    actor: str  # empty for the desk itself
    action: Action
    detail: str


def record(
    connection: sa.Connection, pack: str, source: str, version: int | None, actor: str, action: Action, detail: str
) -> None:
    event = Event(source=source, version=version, at=now(), actor=actor, action=action, detail=detail)
    connection.execute(document_events.insert().values(pack=pack, **event.model_dump()))


def events_of(workspace: Workspace, source: str) -> list[Event]:
    """The latest first."""
    query = document_events.select().filter_by(source=source).order_by(document_events.c.id.desc())
    return [Event(**row._asdict()) for row in workspace.select_rows(query.limit(MOST_LISTED))]


def forget(workspace: Workspace, subject: str) -> int:
    """What was done stays on record; the name goes."""
    return workspace.update_rows(document_events, document_events.c.actor == subject, actor=FORGOTTEN)
