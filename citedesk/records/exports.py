"""Where a table's new versions come from: the export that its source last brought, or else the pack's file."""

from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from citedesk.packs.pack import Pack
from citedesk.packs.records import UPLOADED, RecordsConfig
from citedesk.storage.database import now
from citedesk.storage.exports import fetched_exports
from citedesk.tables.reader import read_table_file

Origin = Literal["pack", "upload", "source"]


class Export(NamedTuple):
    name: str
    content: bytes
    changed_at: datetime
    origin: Origin


class Exports:
    def __init__(self, database: sa.Engine, pack: Pack, config: RecordsConfig, key: str) -> None:
        table = config.every_table[key]
        self._database, self._file, self._is_fetched = database, pack.path(table.file), bool(table.refresh_from)
        self._ours = {"pack": pack.id, "part": config.part_of(key)}
        self._has_no_file = table.file.startswith(UPLOADED)

    def stamp(self) -> object:
        """Changes when the export does, and is cheap."""
        if fetched := self._fetched(fetched_exports.c.fetched_at):
            return fetched.fetched_at
        try:
            stat = self._file.stat()
        except OSError:
            return 0
        return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino

    def latest(self) -> Export | None:
        """None for a table that was added in the console, and has only uploads."""
        if fetched := self._fetched(*fetched_exports.c):
            return Export(fetched.name, fetched.content, fetched.fetched_at, "source")
        if self._has_no_file:
            return None
        content = read_table_file(self._file)
        return Export(
            self._file.name, content, min(datetime.fromtimestamp(self._file.stat().st_mtime, UTC), now()), "pack"
        )

    def _fetched(self, *columns: sa.ColumnElement[Any]) -> sa.Row[Any] | None:
        if not self._is_fetched:
            return None
        with self._database.connect() as connection:
            return connection.execute(sa.select(*columns).filter_by(**self._ours)).first()
