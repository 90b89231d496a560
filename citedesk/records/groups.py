"""Which closed documents someone may read, as a manager or by a value in their own row."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from citedesk.errors import CitedeskError, InputError
from citedesk.packs.documents import Readers
from citedesk.records.joined import Records
from citedesk.records.roster import is_among
from citedesk.records.store import record_store
from citedesk.records.table import RecordTable
from citedesk.schemas import Caller
from citedesk.storage.workspace import Workspace
from citedesk.tables.names import find_name


def with_groups(workspace: Workspace, caller: Caller) -> Caller:
    """By the table of this moment. While that cannot be read, nobody is in any group."""
    groups: tuple[str, ...] = ()
    if (readers := workspace.pack.config.documents.readers) and not (caller.is_staff or caller.documents_only):
        with suppress(CitedeskError):
            records = record_store(workspace).current()
            groups = tuple(path for path, who in readers.items() if _belongs(records, caller.subject, who))
    return caller.model_copy(update={"groups": groups})


def check_readers(workspace: Workspace, readers: Iterable[Readers]) -> None:
    """A slip would keep a document from those that it is for."""
    for who in (who for who in readers if who.managers or who.where):
        records = record_store(workspace).current()
        if who.managers and not any(table.manager for table in records.tables.values()):
            raise InputError("No table says who manages whom. Choose the manager column in the table's settings first.")
        for column, values in who.where.items():
            if not (found := _holder(records, column)):
                raise InputError(f"No table of people has a column {column!r}. Choose one that it has.")
            cells = found[0].cells(found[1]).unique()
            if unknown := [value for value in values if not any(is_among(cell, [value]) for cell in cells)]:
                raise InputError(f"Nobody's {column} is {unknown[0]!r}. Choose one of the table's values.")


def _belongs(records: Records, subject: str, who: Readers) -> bool:
    if who.managers and not any(records.reports_of(key, subject) for key in records.tables):
        return False
    return _has_values(records, subject, who.where) and bool(who.managers or who.where)


def _has_values(records: Records, subject: str, wanted: Mapping[str, Sequence[str]]) -> bool:
    for column, values in wanted.items():
        if not (found := _holder(records, column)):
            return False
        table, name = found
        rows = records.rows_of(table.key, subject)
        if not (rows and all(is_among(table.cells(name)[row], values) for row in rows)):
            return False
    return True


def _holder(records: Records, column: str) -> tuple[RecordTable, str] | None:
    owned = (table for key, table in records.tables.items() if records.is_owned(key))
    return next(((table, name) for table in owned if (name := find_name(column, table.header))), None)
