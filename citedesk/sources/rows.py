"""The reads and writes of the sources' two tables."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from citedesk.packs.sources import SourceConfig
from citedesk.sources.schema import source_copies, source_syncs
from citedesk.storage.database import now, upsert
from citedesk.storage.workspace import Workspace

HOLD = timedelta(minutes=5)  # renewed while a sync runs, so a replica that dies holds a source no longer than this


@dataclass(frozen=True)
class Copy:
    """A document of the library that came from a source."""

    document: str
    name: str  # of the source
    key: str
    url: str | None = None
    restricted: bool = False
    for_staff: bool = False  # the sync has marked it so
    stamp: str = ""
    digest: str = ""
    version: int | None = None  # the one in the library that has the source's text
    problem: str = ""  # why none has
    memo: Mapping[str, Any] = field(default_factory=dict)
    open_to_all: bool = False
    places: Sequence[str] = field(default_factory=list)


class SourceRows:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._database, self._pack = workspace, workspace.database, workspace.pack.id

    def copies(self, name: str) -> dict[str, Copy]:
        query = sa.select(*(source_copies.c[column] for column in Copy.__dataclass_fields__))
        return {row.document: Copy(*row) for row in self._workspace.select_rows(query.filter_by(name=name))}

    def counts(self) -> dict[str, int]:
        columns = source_copies.c
        query = sa.select(columns.name, sa.func.count(columns.version)).group_by(columns.name)
        return dict(self._workspace.select_rows(query))

    def urls(self, documents: Collection[str]) -> dict[tuple[str, int], str]:
        """By document and version."""
        columns = source_copies.c
        query = sa.select(columns.document, columns.version, columns.url).where(columns.document.in_(documents))
        return {(document, version): url for document, version, url in self._workspace.select_rows(query) if url}

    def save(self, copy: Copy) -> None:
        self._workspace.put_row(source_copies, **vars(copy))

    def forget(self, copy: Copy) -> None:
        self._workspace.delete_rows(source_copies, source_copies.c.document == copy.document)

    def forget_source(self, name: str) -> None:
        self._workspace.delete_rows(source_syncs, source_syncs.c.name == name)

    def syncs(self) -> dict[str, sa.Row[Any]]:
        return {row.name: row for row in self._workspace.select_rows(source_syncs.select())}

    def hold(self, config: SourceConfig, *, if_due: bool) -> bool:
        """Whether this process got the source to itself."""
        columns, moment, settings = source_syncs.c, now(), settings_digest(config)
        is_free = columns.held_until.is_(None) | (columns.held_until < moment)
        is_due = (columns.due_at <= moment) | (columns.settings != settings) if if_due else sa.true()
        with self._database.begin() as connection:
            first = upsert(connection, source_syncs).values(
                pack=self._pack, name=config.name, settings=settings, due_at=moment, error="", notes=[]
            )
            connection.execute(first.on_conflict_do_nothing())
            taking = source_syncs.update().filter_by(pack=self._pack, name=config.name).where(is_free, is_due)
            values = {"held_until": moment + HOLD, "settings": settings, "due_at": moment}
            return connection.execute(taking.values(**values)).rowcount == 1

    def update(self, name: str, **values: object) -> None:
        self._workspace.update_rows(source_syncs, source_syncs.c.name == name, **values)


def settings_digest(config: SourceConfig) -> str:
    return hashlib.sha256(config.model_dump_json().encode()).hexdigest()[:16]
