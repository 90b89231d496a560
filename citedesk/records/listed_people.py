"""The record table as the list of a pack's people: how to reach them, and who has left it."""

import re
from dataclasses import dataclass

from citedesk.auth import visitors
from citedesk.errors import ForbiddenError, PackError
from citedesk.records import roster
from citedesk.records.store import record_store
from citedesk.records.versions import was_dropped
from citedesk.schemas import Caller
from citedesk.storage.traces import EVALUATION_SUBJECT
from citedesk.storage.workspace import Workspace


@dataclass(frozen=True)
class Contact:
    name: str = ""
    email: str = ""


def require_listed(workspace: Workspace, caller: Caller) -> None:
    """Raises ForbiddenError for a leaver of any role, and under `only_listed` for a stranger too."""
    is_nobody = caller.local or caller.subject == EVALUATION_SUBJECT or caller.credential == visitors.CREDENTIAL
    if workspace.pack.config.records is None or is_nobody:
        return
    if has_left(workspace, caller.subject) or _is_a_stranger(workspace, caller):
        raise ForbiddenError("You are not on this desk's list of people. If you should be, ask an admin to add you.")


def has_left(workspace: Workspace, subject: str) -> bool:
    """A roster's rows say so, or it had them and no roster has them now."""
    config, verdicts = workspace.pack.config, []
    for store in record_store(workspace).tables.values():
        try:
            table = store.current().table
        except PackError:
            continue  # an admin must get in to mend it
        if rows := roster.rows_of(table, subject, config.chat_apps.email_column):
            verdicts.append(all(roster.has_left(table, row, config.people.left_when) for row in rows))
    return any(verdicts) if verdicts else was_dropped(workspace, roster.mark(subject))


def _is_a_stranger(workspace: Workspace, caller: Caller) -> bool:
    """Staff need no row, unless their subject is an id of the table's. An admin never does."""
    config = workspace.pack.config
    if not (config.people.only_listed and config.records) or caller.role == "admin":
        return False
    has_an_id = config.records.id_pattern and re.fullmatch(config.records.id_pattern, caller.subject, re.IGNORECASE)
    records = record_store(workspace).current()
    return bool(has_an_id or not caller.is_staff) and not records.rows_of(records.main.key, caller.subject)


def contacts(workspace: Workspace) -> dict[str, Contact]:
    """By subject. For admins alone: the address is read even where its column is switched off for answers."""
    found: dict[str, Contact] = {}
    records = record_store(workspace).current()
    for key, table in records.tables.items():
        if not (table.owner and records.is_owned(key)) or records.link_from(f"{key}.{table.owner}"):
            continue
        owners = [str(owner or "") for owner in table.data[table.owner].to_pylist()]
        # Where someone owns several rows, a row's name is that of an order or a course.
        names = table.names().to_pylist() if table.naming and len(set(owners)) == len(owners) else [""] * len(owners)
        addresses: dict[str, set[str]] = {owner: set() for owner in owners}
        own = roster.own_addresses(table, workspace.pack.config.chat_apps.email_column).to_pylist()
        for owner, address in zip(owners, own, strict=True):
            addresses[owner] |= {owner if "@" in owner else address} - {None}
        for owner, name in zip(owners, names, strict=True):
            found.setdefault(owner, Contact(name or "", min(addresses[owner]) if len(addresses[owner]) == 1 else ""))
    return found
