"""Documents, passages, conversations and traces."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "library_versions",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("version", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "documents",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("source", sa.String, primary_key=True),
        sa.Column("edition", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("folder_digest", sa.String),
        sa.Column("upload", sa.LargeBinary),
        sa.Column("upload_suffix", sa.String),
        sa.Column("index_format", sa.String, nullable=False),
        sa.Column("fingerprint", sa.String, nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("effective", sa.Date),
        sa.Column("supersedes", sa.JSON, nullable=False),
        sa.Column("problems", sa.JSON, nullable=False),
        sa.Column("updated_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "passages",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("edition", sa.String, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("vector", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "document_labels",
        sa.Column("pack", sa.String, primary_key=True),
        sa.Column("source", sa.String, primary_key=True),
        sa.Column("effective", sa.Date),
        sa.Column("staff_only", sa.Boolean, nullable=False),
    )
    op.create_table(
        "turns",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("pack", sa.String, nullable=False),
        sa.Column("session", sa.String, nullable=False, index=True),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("focus", sa.JSON, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "traces",
        sa.Column("trace_id", sa.String, primary_key=True),
        sa.Column("pack", sa.String, nullable=False),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False, index=True),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("tools", sa.JSON, nullable=False),
        sa.Column("outcome", sa.String, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("citations", sa.JSON, nullable=False),
        sa.Column("cached", sa.Boolean, nullable=False),
        sa.Column("duration_ms", sa.Float, nullable=False),
        sa.Column("steps", sa.JSON, nullable=False),
    )
