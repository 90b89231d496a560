"""Calibrations of the gate."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "calibrations",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("fingerprint", sa.String, nullable=False),
        sa.Column("gate", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
