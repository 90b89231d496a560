"""Each change of the settings. The latest row holds all that is laid over pack.yaml."""

from typing import Any

import sqlalchemy as sa

from citedesk.storage.database import UtcDateTime, metadata

setting_changes = sa.Table(
    "setting_changes",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("revision", sa.Integer, primary_key=True),  # from 1, so of two changes at once one fails
    sa.Column("at", UtcDateTime, nullable=False),
    sa.Column("actor", sa.String, nullable=False),
    sa.Column("differences", sa.JSON, nullable=False),
    sa.Column("overlay", sa.JSON, nullable=False),
)


def latest_overlay(database: sa.Engine, pack: str) -> tuple[int, dict[str, Any]]:
    """With its revision, which is 0 before the first change."""
    column = setting_changes.c
    query = sa.select(column.revision, column.overlay).filter_by(pack=pack).order_by(column.revision.desc()).limit(1)
    with database.connect() as connection:
        row = connection.execute(query).first()
    return (row.revision, row.overlay) if row else (0, {})
