"""Saved cases, and named sets of market weights."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.create_table(
        "cases",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("policy", sa.String, nullable=False),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("patient", sa.String, nullable=False),
        sa.Column("request", sa.String, nullable=False),
        sa.Column("decision", sa.String, nullable=False),
        sa.Column("case", sa.JSON, nullable=False),
        sa.Column("as_of", sa.Date),
        sa.Column("checked_on", sa.Date, nullable=False),
        sa.Column("review", sa.JSON, nullable=False),
        sa.Column("updated_at", sa.DateTime, nullable=False),
        sa.Column("author", sa.String),
    )
    op.create_table(
        "scenarios",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("subject", sa.String, primary_key=True),
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("weights", sa.JSON, nullable=False),
    )
