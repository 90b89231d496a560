"""A pack's rows as one zip file, which either kind of database can read back."""

import base64
import dataclasses
import json
import os
import zipfile
import zlib
from collections.abc import Collection, Iterator
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa

from citedesk import __version__
from citedesk.admin.carrying import carry_over
from citedesk.auth.keys import credentials, is_locked, locked_packs
from citedesk.errors import InputError, explained
from citedesk.storage.database import leave_no_copy, migrate, now, scratch_database
from citedesk.storage.workspace import Workspace

BACKUP_FORMAT = 1
_MANIFEST = "manifest.json"
_BATCH = 200
_KEYS = (credentials.name, locked_packs.name)


class Restored(NamedTuple):
    rows: int
    made: str  # the backup's date
    kept_keys: bool  # the desk had its own. If not, it may know nothing of what happened after that date


def write_backup(workspace: Workspace, path: Path) -> int:
    """One consistent snapshot, also of a desk that is running. Returns the number of rows."""
    if path.exists():
        raise InputError(f"{path} exists already. Give another name, or remove it first.")
    partial, count = path.with_name(f"{path.name}.partial"), 0
    try:
        with (
            open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file,
            workspace.database.connect() as connection,
        ):
            is_sqlite = connection.dialect.name == "sqlite"
            connection.exec_driver_sql("BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                for table in _tables(connection):
                    query = table.select().where(table.c.pack == workspace.pack.id).order_by(*table.primary_key)
                    with archive.open(f"{table.name}.jsonl", "w", force_zip64=True) as lines:
                        for row in connection.execute(query.execution_options(yield_per=_BATCH)).mappings():
                            lines.write(json.dumps(dict(row), default=_encode).encode() + b"\n")
                            count += 1
                facts = {"format": BACKUP_FORMAT, "citedesk": __version__, "pack": workspace.pack.id}
                archive.writestr(_MANIFEST, json.dumps(facts | {"schema": _schema(connection), "made": str(now())}))
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another place.") from error
    finally:
        partial.unlink(missing_ok=True)
    return count


def restore_backup(workspace: Workspace, path: Path, *, replace: bool) -> Restored:
    """Make this pack's rows those of the backup, all or nothing, but for its keys and what has been undone since.

    They pass through a database of the backup's own schema, so the migrations carry a backup forward as they do a home.
    """
    pack = workspace.pack.id
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            with workspace.database.connect() as connection:
                _check_manifest(manifest, path, pack, connection, replace)
            with scratch_database(workspace.folder, manifest["schema"]) as scratch:
                with scratch.begin() as staged:
                    for table in _tables(staged):
                        _insert(staged, table, _rows(archive, table, pack))
                migrate(scratch)
                with workspace.database.begin() as connection:
                    has_keys = _clear(workspace, connection, replace)
                    # Other connections still read what was there, while its writers wait.
                    carry_over(workspace, dataclasses.replace(workspace, database=scratch))
                    with scratch.connect() as staged:
                        rows = _copy(staged, connection, _KEYS if has_keys else ())
        leave_no_copy(workspace.database)
        return Restored(rows, manifest["made"][:10], has_keys)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, sa.exc.IntegrityError) as error:
        raise InputError(f"{path} is damaged, or is not a citedesk backup. Nothing was changed.") from error
    except OSError as error:
        raise explained(error) or InputError(f"{path} cannot be read: {error.strerror}. Check its path.") from error


def _clear(workspace: Workspace, connection: sa.Connection, replace: bool) -> bool:
    """All but the keys. Returns whether the pack has ever had one."""
    pack, has_keys = workspace.pack.id, is_locked(workspace)
    tables = [table for table in reversed(_tables(connection)) if table.name not in _KEYS]
    removed = sum(connection.execute(table.delete().where(table.c.pack == pack)).rowcount for table in tables)
    if (removed or has_keys) and not replace:
        raise InputError(f"The pack {pack} has stored data here already. Add --replace to overwrite it.")
    return has_keys


def _copy(staged: sa.Connection, connection: sa.Connection, left_out: Collection[str]) -> int:
    tables, count = {table.name: table for table in _tables(connection)}, 0
    for source in (table for table in _tables(staged) if table.name not in left_out):
        # Row numbers are shared with other packs, so the database gives out new ones, in the same order.
        columns = [column for column in source.c if column is not source.autoincrement_column]
        rows = staged.execute(sa.select(*columns).order_by(*source.primary_key)).mappings()
        count += _insert(connection, tables[source.name], map(dict, rows))
    return count


def _insert(connection: sa.Connection, table: sa.Table, rows: Iterator[dict[str, Any]]) -> int:
    count = 0
    while batch := list(islice(rows, _BATCH)):
        connection.execute(table.insert(), batch)
        count += len(batch)
    return count


def _check_manifest(manifest: dict[str, Any], path: Path, pack: str, connection: sa.Connection, replace: bool) -> None:
    if manifest["format"] > BACKUP_FORMAT or manifest["schema"] > _schema(connection):
        raise InputError(f"{path} was made by citedesk {manifest['citedesk']}. Upgrade citedesk to restore it.")
    if manifest["pack"] != pack and not replace:
        raise InputError(
            f"{path} is a backup of the pack {manifest['pack']}, not of {pack}. Choose that pack with --pack; "
            "or, if this is the same pack in a new place, add --replace."
        )


def _schema(connection: sa.Connection) -> str:
    return str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())


def _tables(connection: sa.Connection) -> list[sa.Table]:
    """Read from the database, so that no part's table can be forgotten."""
    found = sa.MetaData()

    @sa.event.listens_for(found, "column_reflect")
    def keep_nulls(_inspector: object, _table: object, column: dict[str, Any]) -> None:
        if isinstance(column["type"], sa.JSON):
            column["type"] = sa.JSON(none_as_null=column["nullable"])

    found.reflect(connection)
    return [table for table in found.sorted_tables if "pack" in table.c]


def _rows(archive: zipfile.ZipFile, table: sa.Table, pack: str) -> Iterator[dict[str, Any]]:
    with archive.open(f"{table.name}.jsonl") as lines:
        for line in lines:
            row = json.loads(line) | {"pack": pack}
            yield {name: _decode(table.c[name], value) for name, value in row.items()}


def _encode(value: object) -> str:
    return value.isoformat() if isinstance(value, date) else base64.b64encode(value).decode()  # type: ignore[arg-type]


def _decode(column: sa.Column[Any], value: Any) -> Any:
    if value is None or isinstance(column.type, sa.JSON):
        return value
    parse = {bytes: base64.b64decode, datetime: datetime.fromisoformat, date: date.fromisoformat}
    return parse[kind](value) if (kind := column.type.python_type) in parse else value  # type: ignore[operator]
