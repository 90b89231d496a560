"""Tickets, approved answers and feedback."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("traces", sa.Column("helpful", sa.Boolean))
    op.create_table(
        "tickets",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("context", sa.JSON, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("reply", sa.Text),
        sa.Column("replied_by", sa.String),
        sa.Column("replied_at", sa.DateTime),
        sa.Column("announcement", sa.String, nullable=False),
        sa.Column("announcement_error", sa.Text),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("next_attempt_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "approved_answers",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("audience", sa.String, nullable=False),
        sa.Column("approved_by", sa.String, nullable=False),
        sa.Column("approved_at", sa.DateTime, nullable=False),
        sa.Column("related", sa.JSON, nullable=False),
        sa.Column("edition", sa.Integer, nullable=False),
    )
