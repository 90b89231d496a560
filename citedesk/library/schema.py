"""The library's tables."""

import sqlalchemy as sa

from citedesk.storage.database import UtcDateTime, metadata

# Set by every change, in the same transaction, so one read tells any process whether it is up to date.
# It is random, not a count, so that after a restore no version can stand for two different states.
library_versions = sa.Table(
    "library_versions",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("version", sa.BigInteger, nullable=False),
)

documents = sa.Table(
    "documents",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("source", sa.String, primary_key=True),
    sa.Column("edition", sa.String, nullable=False),  # random at each write, so a vector's id is never used twice
    sa.Column("state", sa.String, nullable=False),  # ready, failed or deleted
    sa.Column("folder_digest", sa.String),  # an upload or deletion holds until the folder's file differs from this
    sa.Column("upload", sa.LargeBinary),
    sa.Column("upload_suffix", sa.String),  # the format that the upload is read as
    sa.Column("index_format", sa.String, nullable=False),
    sa.Column("fingerprint", sa.String, nullable=False),
    sa.Column("title", sa.String, nullable=False),
    sa.Column("effective", sa.Date),
    sa.Column("supersedes", sa.JSON, nullable=False),
    sa.Column("problems", sa.JSON, nullable=False),
    sa.Column("updated_at", UtcDateTime, nullable=False),
)

passages = sa.Table(
    "passages",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("edition", sa.String, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("body", sa.Text, nullable=False),
    sa.Column("vector", sa.LargeBinary, nullable=False),
)

# Apart from documents, so that a file that is replaced, or goes and comes back, stays for staff only.
document_labels = sa.Table(
    "document_labels",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("source", sa.String, primary_key=True),
    sa.Column("effective", sa.Date),
    sa.Column("staff_only", sa.Boolean, nullable=False),
)
