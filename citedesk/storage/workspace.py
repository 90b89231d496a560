"""One pack with its settings and database. Opening it loads no model and no index."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Engine, Row, Select, Table

from citedesk import clock
from citedesk.errors import InputError, PackError
from citedesk.packs.overlay import laid_over
from citedesk.packs.pack import Pack, PackConfig, load_pack
from citedesk.settings import Settings, load_settings
from citedesk.storage.database import open_database, put
from citedesk.storage.setting_changes import latest_overlay


@dataclass(frozen=True, eq=False)
class Workspace:
    settings: Settings
    pack: Pack  # with the console's settings laid over its pack.yaml
    database: Engine
    file_config: PackConfig  # pack.yaml alone
    revision: int = 0  # of the console's settings

    @property
    def folder(self) -> Path:
        """This pack's files in the home. All of them can be rebuilt from the database and the pack."""
        return self.settings.state_folder / "packs" / self.pack.id

    def latest(self) -> "Workspace":
        """Itself, unless the settings have been changed since it was opened."""
        revision, overlay = latest_overlay(self.database, self.pack.id)
        if revision == self.revision:
            return self
        try:
            config = laid_over(self.file_config, overlay)
        except InputError as error:  # to go on without them could open what they close
            raise PackError(
                f"The console's settings no longer fit pack.yaml. {error} Undo the change in the file, or drop them "
                "with: citedesk settings --reset"
            ) from None
        clock.use_zone(config.time_zone)
        return replace(self, pack=replace(self.pack, config=config), revision=revision)

    def select_rows(self, query: Select[*tuple[Any, ...]]) -> Sequence[Row[*tuple[Any, ...]]]:
        """Those of this pack."""
        with self.database.connect() as connection:
            return connection.execute(query.filter_by(pack=self.pack.id)).all()

    def insert_row(self, table: Table, /, **values: object) -> None:
        with self.database.begin() as connection:
            connection.execute(table.insert(), {"pack": self.pack.id, **values})

    def put_row(self, table: Table, /, **values: object) -> None:
        """Insert a row, or change the one that has its key."""
        with self.database.begin() as connection:
            put(connection, table, pack=self.pack.id, **values)

    def update_rows(self, table: Table, /, *conditions: ColumnElement[bool], **values: object) -> int:
        """Change this pack's matching rows, and say how many there were."""
        update = table.update().where(table.c.pack == self.pack.id, *conditions).values(values)
        with self.database.begin() as connection:
            return connection.execute(update).rowcount

    def delete_rows(self, table: Table, *conditions: ColumnElement[bool]) -> int:
        """Delete this pack's matching rows, and say how many there were."""
        with self.database.begin() as connection:
            return connection.execute(table.delete().where(table.c.pack == self.pack.id, *conditions)).rowcount


def open_workspace(pack: str | Path | None = None, home: str | Path | None = None) -> Workspace:
    return open_by_file(pack, home).latest()


def open_by_file(pack: str | Path | None = None, home: str | Path | None = None) -> Workspace:
    """Without the console's settings."""
    settings = load_settings(pack, home)
    loaded = load_pack(settings.pack)
    clock.use_zone(loaded.config.time_zone)
    clock.today()  # a wrong CITEDESK_TODAY is reported at the start
    try:
        settings.state_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        workspace = Workspace(settings, loaded, open_database(settings), loaded.config)
        workspace.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"{settings.home} cannot be written to: {error.strerror}. Set CITEDESK_HOME to a folder that can."
        ) from error
    return workspace
