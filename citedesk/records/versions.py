"""What a record table leaves behind when it is replaced: its earlier versions, and the people who are gone from it."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa
from pydantic import BaseModel

from citedesk.storage.database import UtcDateTime, metadata, upsert
from citedesk.storage.workspace import Workspace

KEPT_VERSIONS = 10

earlier_tables = sa.Table(
    "earlier_tables",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("part", sa.String, primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("updated_at", UtcDateTime, nullable=False),
    sa.Column("replaced_at", UtcDateTime, nullable=False),
    sa.Column("content", sa.LargeBinary, nullable=False),
)
# Whoever was ever dropped from a roster. Someone who is on one again has not left, so no row need go.
leavers = sa.Table(
    "leavers",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("mark", sa.String, primary_key=True),
)


class EarlierVersion(BaseModel):
    version: int
    name: str
    updated_at: datetime
    replaced_at: datetime


def note_leavers(connection: sa.Connection, pack: str, marks: Collection[str]) -> None:
    if marks:
        rows = [{"pack": pack, "mark": mark} for mark in marks]
        connection.execute(upsert(connection, leavers).on_conflict_do_nothing(), rows)


def was_dropped(workspace: Workspace, mark: str) -> bool:
    return bool(workspace.select_rows(leavers.select().filter_by(mark=mark)))


def expire(workspace: Workspace, before: datetime) -> int:
    return workspace.delete_rows(earlier_tables, earlier_tables.c.replaced_at < before)
