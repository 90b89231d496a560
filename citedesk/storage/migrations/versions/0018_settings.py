"""Settings made in the console, and the exports that sources have brought for tables."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "setting_changes",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("revision", sa.Integer, primary_key=True),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("actor", sa.String, nullable=False),
        sa.Column("differences", sa.JSON, nullable=False),
        sa.Column("overlay", sa.JSON, nullable=False),
    )
    op.create_table(
        "fetched_exports",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("part", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("fetched_at", sa.DateTime, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
