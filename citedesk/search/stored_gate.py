"""A pack's own gate, kept in the database with a fingerprint of all that it was fitted under."""

import hashlib
import logging
from functools import cache

import sqlalchemy as sa

from citedesk.library import chunking
from citedesk.models import embedder, judges, scorers
from citedesk.packs.documents import Chunking
from citedesk.search.gate import Gate, shipped
from citedesk.storage.database import UtcDateTime, metadata, now, upsert
from citedesk.storage.workspace import Workspace

calibrations = sa.Table(
    "calibrations",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("fingerprint", sa.String, nullable=False),
    sa.Column("gate", sa.Text, nullable=False),
    sa.Column("created_at", UtcDateTime, nullable=False),
)


def stored_gate(workspace: Workspace) -> Gate | None:
    """None where there is no calibration, or a stale one."""
    query = sa.select(calibrations.c.fingerprint, calibrations.c.gate).where(calibrations.c.pack == workspace.pack.id)
    with workspace.database.connect() as connection:
        row = connection.execute(query).first()
    if row is None:
        return None
    if row.fingerprint != _fingerprint(workspace.pack.config.documents.chunking):
        _warn_once(workspace.pack.id, row.gate)
        return None
    return Gate.model_validate_json(row.gate)


def store_gate(workspace: Workspace, gate: Gate) -> None:
    fingerprint = _fingerprint(workspace.pack.config.documents.chunking)
    values = {"fingerprint": fingerprint, "gate": gate.model_dump_json(), "created_at": now()}
    with workspace.database.begin() as connection:
        insert = upsert(connection, calibrations).values(pack=workspace.pack.id, **values)
        connection.execute(insert.on_conflict_do_update(index_elements=["pack"], set_=values))


def drop_gate(workspace: Workspace) -> bool:
    with workspace.database.begin() as connection:
        return connection.execute(calibrations.delete().where(calibrations.c.pack == workspace.pack.id)).rowcount > 0


@cache
def _fingerprint(settings: Chunking) -> str:
    names = (embedder.EMBEDDER, scorers.FINE_EMBEDDER, judges.DEPTH, chunking.CHUNKER_VERSION)
    return hashlib.sha256(repr((names, settings.model_dump_json(), shipped().model_dump_json())).encode()).hexdigest()


@cache
def _warn_once(pack: str, _gate: str) -> None:
    logging.getLogger("citedesk").warning(
        "The calibration of %s was made with other models or chunking, so it is refused and the shipped gate decides. "
        "Run citedesk calibrate again, or citedesk calibrate --reset.",
        pack,
    )
