"""The latest export that a source has brought for each table. The table's own checks decide whether it is used."""

import sqlalchemy as sa

from citedesk.storage.database import UtcDateTime, metadata

fetched_exports = sa.Table(
    "fetched_exports",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("part", sa.String, primary_key=True),  # as in record_tables
    sa.Column("name", sa.String, nullable=False),
    sa.Column("fetched_at", UtcDateTime, nullable=False),
    sa.Column("content", sa.LargeBinary, nullable=False),
)
