"""Record tables and the log of who read them."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "record_tables",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("origin", sa.String, nullable=False),
        sa.Column("file_digest", sa.String, nullable=False),
        sa.Column("updated_at", sa.DateTime, nullable=False),
        sa.Column("warnings", sa.JSON, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "record_reads",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("pack", sa.String, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("role", sa.String, nullable=False),
        sa.Column("action", sa.String, nullable=False),
        sa.Column("record_id", sa.String),
        sa.Column("fields", sa.JSON, nullable=False),
    )
    op.create_index("record_reads_by_time", "record_reads", ["pack", "at"])
