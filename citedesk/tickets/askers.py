"""Who is behind a subject, by their own row in the pack's tables."""

from contextlib import suppress
from typing import NamedTuple

import pyarrow.compute as pc

from citedesk.errors import CitedeskError
from citedesk.records import roster
from citedesk.records.own import own_profile
from citedesk.records.store import record_store
from citedesk.records.table import RecordTable
from citedesk.safety.masking import contact_details
from citedesk.schemas import Caller
from citedesk.storage.workspace import Workspace
from citedesk.tables.names import find_name

_ANY_STAFF = Caller(subject="", role="staff")


class Asker(NamedTuple):
    name: str | None = None
    contacts: tuple[str, ...] = ()  # each with its column's heading, since it may be a manager's or a relative's


def asker_of(workspace: Workspace, caller: Caller) -> Asker:
    """Only from fields that both they and any member of staff may see."""
    if workspace.pack.config.records is None:
        return Asker()
    try:
        tables = list(record_store(workspace).current().tables.values())
    except CitedeskError:
        return Asker()  # a broken table must not cost anyone their ticket
    shared = [name for table in tables for name in table.visible(table.columns, _ANY_STAFF)]
    naming = workspace.pack.config.tickets.name_columns or next(
        (list(t.naming) for t in tables if _lists_people(t)), []
    )
    profile = {name: str(value) for name, value in own_profile(workspace, caller, shared).items()}
    parts = [profile[found] for column in naming if (found := find_name(column, list(profile)))]
    reach = (f"{name}: {value}" for name, value in profile.items() if contact_details(value, workspace.pack) == [value])
    return Asker(" ".join(parts) or None, tuple(reach))


def name_of(workspace: Workspace, subject: str) -> str:
    """As their own row has it, if anyone may see that; or else the subject itself."""
    with suppress(CitedeskError):
        for table in record_store(workspace).current().tables.values():
            naming = table.visible(table.naming, Caller(subject="", role="user"))
            if naming and (rows := roster.rows_of(table, subject, None)):
                return " ".join(str(part) for column in naming if (part := table.value(rows[0], column))) or subject
    return subject


def _lists_people(table: RecordTable) -> bool:
    """Where someone may own several rows, a row's name is that of an order or a course."""
    if not (table.naming and table.owner):
        return False
    return bool(pc.count_distinct(table.data[table.owner]).as_py() == len(table.data[table.owner].drop_null()))
