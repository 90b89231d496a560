"""Keeps the last good version of each record table in the database, and the version in use in memory.

An upload is laid over the pack's file until that file changes. A file that fails its checks changes nothing,
and one that looks wrong beside the version in use waits until it is confirmed.
"""

import hashlib
import logging
import threading
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from weakref import WeakKeyDictionary

import sqlalchemy as sa

from citedesk.errors import CitedeskError, ConflictError, NotFoundError, PackError
from citedesk.packs.pack import Pack
from citedesk.packs.records import RecordsConfig
from citedesk.records import roster
from citedesk.records.check import flagged_cells, new_table
from citedesk.records.doubts import doubts
from citedesk.records.exports import Exports, Origin
from citedesk.records.joined import Records
from citedesk.records.table import RecordTable
from citedesk.records.versions import KEPT_VERSIONS, EarlierVersion, earlier_tables, note_leavers
from citedesk.storage.database import UtcDateTime, metadata, now, upsert
from citedesk.storage.exports import fetched_exports
from citedesk.storage.workspace import Workspace

logger = logging.getLogger(__name__)

record_tables = sa.Table(
    "record_tables",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("part", sa.String, primary_key=True),  # the table's name in pack.yaml; empty for the main one
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("origin", sa.String, nullable=False),
    sa.Column("file_digest", sa.String, nullable=False),  # the pack's file as it was when this version came in
    sa.Column("updated_at", UtcDateTime, nullable=False),
    sa.Column("warnings", sa.JSON, nullable=False),
    sa.Column("content", sa.LargeBinary, nullable=False),  # last, so that SQLite reads the others without it
)


@dataclass(frozen=True)
class Edition:
    version: int
    table: RecordTable
    origin: Origin
    updated_at: datetime
    warnings: list[str]


class TableStore:
    def __init__(self, database: sa.Engine, pack: Pack, config: RecordsConfig, key: str) -> None:
        self._database, self._pack_id, self._config, self._key = database, pack.id, config, key
        self._exports, self._email_column = Exports(database, pack, config, key), pack.config.chat_apps.email_column
        self._part = config.part_of(key)
        self._ours = (record_tables.c.pack == pack.id) & (record_tables.c.part == self._part)
        self._lock = threading.Lock()
        self._edition: Edition | None = None
        self._seen: object = None
        self._unusable_version: int | None = None
        self._file_problem: str | None = None
        self._stored_problem: str | None = None
        self.held: str | None = None  # the digest of the pack's file, while that waits to be confirmed

    @property
    def problem(self) -> str | None:
        """Why the newest table is not the one in use."""
        return self._stored_problem or self._file_problem

    def current(self) -> Edition:
        """Costs one stat and one small query, unless the file or another replica has a new version."""
        edition = self._edition
        # While another thread checks a changed file, the version in use goes on answering.
        settled = self._seen == self._exports.stamp() or self._lock.locked()
        if edition and settled and self._stored("version") == edition.version:
            return edition
        with self._lock:
            if (stamp := self._exports.stamp()) != self._seen or self.held:
                self._take_in_file()
                self._seen = stamp
            self._follow_database()
            if self._edition is None:
                raise PackError(self._file_problem or self._stored_problem or f"Upload the table {self._key} again.")
            return self._edition

    def upload(self, name: str, content: bytes, *, confirm: bool = False) -> None:
        table = new_table(name, content, self._config, self._key)
        with self._lock:
            stamp = self._exports.stamp()
            self._take_in_file()
            if not confirm and (why := self._doubts(table)):
                raise ConflictError(f"{why} If that is meant, confirm it. Nothing has changed.")
            try:
                digest = _digest(export.content) if (export := self._exports.latest()) else ""
            except CitedeskError:
                digest = self._stored("file_digest") or ""
            self._save(table, content, "upload", digest, now())
            self._seen, self._file_problem, self.held = stamp, None, None

    def accept(self, held: str) -> None:
        """Uses the pack's file, if it is still the one that was held."""
        with self._lock:
            if not (export := self._exports.latest()) or _digest(export.content) != held:
                raise ConflictError("The file has changed since it was held. Look at it again.")
            self._take_in_file(confirmed=held)

    def content(self) -> bytes:
        """The file of the version in use."""
        self.current()
        return bytes(self._stored("content"))

    def earlier(self) -> list[EarlierVersion]:
        """The latest first."""
        columns = [earlier_tables.c[name] for name in EarlierVersion.model_fields]
        query = sa.select(*columns).filter_by(pack=self._pack_id, part=self._part)
        with self._database.connect() as connection:
            rows = connection.execute(query.order_by(earlier_tables.c.version.desc()))
            return [EarlierVersion(**row) for row in rows.mappings()]

    def go_back(self, version: int) -> None:
        """It becomes the newest version, and stays until the pack's file changes, as an upload does."""
        query = earlier_tables.select().filter_by(pack=self._pack_id, part=self._part, version=version)
        with self._database.connect() as connection:
            row = connection.execute(query).first()
        if row is None:
            raise NotFoundError(f"Version {version} is not kept. Choose one of the earlier versions that are listed.")
        self.upload(row.name, row.content, confirm=True)

    def _take_in_file(self, confirmed: str | None = None) -> None:
        held = None
        try:
            export = self._exports.latest()
            if export and (digest := _digest(export.content)) != self._stored("file_digest"):
                table = new_table(export.name, export.content, self._config, self._key)
                if digest != confirmed and (why := self._doubts(table)):
                    held = digest
                    raise ConflictError(f"{why} If that is meant, an admin can accept it in the console.")
                self._save(table, export.content, export.origin, digest, export.changed_at)
        except CitedeskError as error:
            self._file_problem = str(error)
            if self._stored("version"):
                logger.warning("%s The last good table stays in use.", error)
        else:
            self._file_problem = None
        self.held = held

    def _doubts(self, new: RecordTable) -> str:
        self._follow_database()
        found = list(doubts(self._edition.table, new)) if self._edition and new.config.hold_doubtful else []
        return f"{new.name} looks wrong beside the table in use: {'; '.join(found[:5])}." if found else ""

    def _follow_database(self) -> None:
        if self._stored("version") in (None, self._unusable_version, self._edition and self._edition.version):
            return
        with self._database.connect() as connection:
            row = connection.execute(record_tables.select().where(self._ours)).one()
        try:
            table = RecordTable(row.name, row.content, self._config, self._key)
        except CitedeskError as error:  # pack.yaml has changed since the table was stored
            self._unusable_version, self._stored_problem, self._edition = row.version, str(error), None
        else:
            self._edition = Edition(row.version, table, row.origin, row.updated_at, row.warnings)
            self._stored_problem = None

    def _save(self, table: RecordTable, content: bytes, origin: Origin, digest: str, updated_at: datetime) -> None:
        warnings = flagged_cells(table)
        values = {"name": table.name, "origin": origin, "file_digest": digest, "updated_at": updated_at}
        self._follow_database()
        gone = roster.dropped(self._edition.table, table, self._email_column) if self._edition else set()
        with self._database.begin() as connection:
            self._keep_the_version_in_use(connection, None if origin == "upload" else digest)
            insert = upsert(connection, record_tables).values(
                pack=self._pack_id, part=self._part, version=1, content=content, warnings=warnings, **values
            )
            version = connection.scalar(
                insert.on_conflict_do_update(
                    index_elements=["pack", "part"],
                    set_={key: insert.excluded[key] for key in (*values, "content", "warnings")}
                    | {"version": record_tables.c.version + 1},
                    # A replica that is slow to read the same file must not undo an upload made meanwhile.
                    where=None if origin == "upload" else record_tables.c.file_digest != digest,
                ).returning(record_tables.c.version)
            )
            note_leavers(connection, self._pack_id, gone if version else ())
        if version:
            self._edition = Edition(version, table, origin, updated_at, warnings)
            self._stored_problem = None
            for warning in warnings:
                logger.warning("%s", warning)

    def _keep_the_version_in_use(self, connection: sa.Connection, unless_digest: str | None) -> None:
        stored = record_tables.c
        which = self._ours if unless_digest is None else self._ours & (stored.file_digest != unless_digest)
        # A write first: it holds the row, so that of two saves at once the second keeps the first.
        hold = record_tables.update().where(which).values(version=stored.version).returning(stored.version)
        if version := connection.scalar(hold):
            kept = ["pack", "part", "version", "name", "updated_at", "content"]
            copy = sa.select(*(stored[name] for name in kept), sa.literal(now(), UtcDateTime)).where(self._ours)
            connection.execute(earlier_tables.insert().from_select([*kept, "replaced_at"], copy))
            too_old = earlier_tables.delete().where(earlier_tables.c.version <= version - KEPT_VERSIONS)
            connection.execute(too_old.filter_by(pack=self._pack_id, part=self._part))

    def _stored(self, column: str) -> Any:
        with self._database.connect() as connection:
            return connection.scalar(sa.select(record_tables.c[column]).where(self._ours))


class RecordStore:
    def __init__(self, database: sa.Engine, pack: Pack, config: RecordsConfig) -> None:
        self.tables = {key: TableStore(database, pack, config, key) for key in config.every_table}
        self._joined: Records | None = None

    def table(self, key: str | None = None) -> TableStore:
        """By default the main one."""
        if key and key not in self.tables:
            raise NotFoundError(f"There is no table {key[:64]!r}. The pack's tables are {', '.join(self.tables)}.")
        return self.tables[key or next(iter(self.tables))]

    def current(self) -> Records:
        editions = {key: store.current() for key, store in self.tables.items()}
        tables, joined = {key: edition.table for key, edition in editions.items()}, self._joined
        if joined is None or joined.tables != tables:
            joined = self._joined = Records(tables, {key: edition.updated_at for key, edition in editions.items()})
        return joined


_stores: WeakKeyDictionary[Workspace, RecordStore] = WeakKeyDictionary()
_stores_lock = threading.Lock()


def record_store(workspace: Workspace) -> RecordStore:
    """One store for each open workspace, so that its tool and its routes share one copy of the tables."""
    pack, config = workspace.pack, workspace.pack.config.records
    if config is None:
        raise NotFoundError(f"{pack.title} has no record table. An admin can add one in the console's settings.")
    with _stores_lock:
        if workspace not in _stores:
            _stores[workspace] = RecordStore(workspace.database, pack, config)
        return _stores[workspace]


def drop_tables(workspace: Workspace, parts: Collection[str]) -> None:
    """With every version that is kept of them."""
    for table in (record_tables, earlier_tables, fetched_exports):
        workspace.delete_rows(table, table.c.part.in_(parts))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
