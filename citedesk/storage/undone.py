"""What was removed for good, so that a restore can remove it again. Only a hash of each name is kept."""

import hashlib
import secrets
from typing import Literal

import sqlalchemy as sa

from citedesk.storage.database import metadata

Kind = Literal["person", "answer", "case"]

undone = sa.Table(
    "undone",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("id", sa.String, primary_key=True),  # new each time, as someone may return and be forgotten again
    sa.Column("mark", sa.String, nullable=False),
)


def mark_of(kind: Kind, name: str) -> str:
    return hashlib.sha256(f"{kind} {name.lower() if '@' in name else name}".encode()).hexdigest()


def note(connection: sa.Connection, pack: str, kind: Kind, name: str) -> None:
    connection.execute(undone.insert().values(pack=pack, id=secrets.token_hex(8), mark=mark_of(kind, name)))
