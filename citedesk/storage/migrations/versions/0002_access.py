"""Keys, sign-ins, request counts and spending."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "credentials",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("token_hash", sa.String, primary_key=True),
        sa.Column("id", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("role", sa.String, nullable=False),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("expires", sa.DateTime),
    )
    op.create_table("locked_packs", sa.Column("pack", sa.String, primary_key=True))
    op.create_table(
        "request_counts",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("caller", sa.String, primary_key=True),
        sa.Column("until", sa.Double, nullable=False),
        sa.Column("granted", sa.Integer, nullable=False),
    )
    op.create_table(
        "spending",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("usd", sa.Double, nullable=False),
    )
