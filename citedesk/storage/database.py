"""The database: SQLite in the home, or PostgreSQL. Opening it brings its schema up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import sqlalchemy as sa
from filelock import FileLock
from sqlalchemy.dialects import postgresql, sqlite

from citedesk.errors import InputError, UnavailableError
from citedesk.settings import Settings

DATABASE_FILE = "citedesk.db"
_MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x63697465

metadata = sa.MetaData()


class UtcDateTime(sa.TypeDecorator[datetime]):
    """Aware datetimes on both databases; SQLite would drop the zone."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


def now() -> datetime:
    return datetime.now(UTC)


def upsert(connection: sa.Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that offers on_conflict_do_update and on_conflict_do_nothing."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)


def put(connection: sa.Connection, table: sa.Table, /, **values: object) -> None:
    """Insert a row, or change the one that has its key."""
    insert = upsert(connection, table).values(values)
    connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=values))


def leave_no_copy(engine: sa.Engine) -> None:
    """Deleted rows stay readable in SQLite's write-ahead log until that is emptied."""
    if engine.dialect.name == "sqlite":
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def open_database(settings: Settings) -> sa.Engine:
    engine = _postgres(settings.database_url) if settings.database_url else _sqlite(settings.state_folder)
    try:
        migrate(engine)
    except sa.exc.DatabaseError as error:
        raise UnavailableError(
            f"The database {engine.url.render_as_string()} cannot be opened: {str(error.orig).strip()}. "
            "Check that it is running and has disk space, or restore a backup."
        ) from error
    return engine


@contextmanager
def scratch_database(folder: Path, revision: str) -> Iterator[sa.Engine]:
    """An empty database with the schema of an earlier release, which is gone afterwards."""
    with TemporaryDirectory(dir=folder) as scratch:
        engine = _sqlite(Path(scratch))
        try:
            migrate(engine, revision)
            yield engine
        finally:
            engine.dispose()


def _postgres(url: str) -> sa.Engine:
    scheme, _, rest = url.partition("://")
    if scheme.partition("+")[0] not in ("postgres", "postgresql"):
        raise InputError("CITEDESK_DATABASE_URL must look like postgresql://user:password@host/database.")
    return sa.create_engine(
        f"postgresql+psycopg://{rest}", pool_pre_ping=True, hide_parameters=True, connect_args={"connect_timeout": 3}
    )


def _sqlite(folder: Path) -> sa.Engine:
    url = sa.URL.create("sqlite", database=str(folder / DATABASE_FILE))
    engine = sa.create_engine(url, hide_parameters=True, connect_args={"timeout": 30}, max_overflow=-1)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        # FULL: an acknowledged write survives a power cut. secure_delete: what is forgotten leaves the file.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def migrate(engine: sa.Engine, revision: str = "head") -> None:
    if engine.dialect.name == "postgresql":
        _upgrade(engine, revision, f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    else:
        # Two first starts would race to switch on WAL, and sqlite3 opens no transaction for DDL by itself.
        with FileLock(f"{engine.url.database}.lock"):
            _upgrade(engine, revision, "BEGIN IMMEDIATE")


def _upgrade(engine: sa.Engine, revision: str, begin: str) -> None:
    if _is_up_to_date(engine):  # Alembic takes a fifth of a second to find that out
        return
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql(begin)
            config.attributes["connection"] = connection
            command.upgrade(config, revision)
    except CommandError as error:
        raise InputError(f"The database was written by a newer citedesk ({error}). Upgrade citedesk.") from error


def _is_up_to_date(engine: sa.Engine) -> bool:
    """A revision's file is named after it."""
    latest = max(path.name.partition("_")[0] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
    with engine.connect() as connection:
        is_new = not sa.inspect(connection).has_table("alembic_version")
        return not is_new and connection.scalar(sa.text("SELECT version_num FROM alembic_version")) == latest
