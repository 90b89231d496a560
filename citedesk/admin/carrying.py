"""What has been undone since a backup was made is undone in it too, before it takes the desk's place."""

from typing import Any

import sqlalchemy as sa

from citedesk import clock
from citedesk.admin.retention import STORES
from citedesk.library.audiences import Audiences, handed_down, relabel
from citedesk.library.events import Action
from citedesk.library.filing import Filing
from citedesk.library.history import History
from citedesk.library.rows import DocumentRows
from citedesk.library.schema import document_events, document_holds, document_versions, passages
from citedesk.records.store import record_tables
from citedesk.records.versions import earlier_tables, leavers
from citedesk.rules.saved import cases
from citedesk.sources.schema import source_syncs
from citedesk.storage.database import UtcDateTime, metadata, now, upsert
from citedesk.storage.exports import fetched_exports
from citedesk.storage.setting_changes import setting_changes
from citedesk.storage.undone import Kind, mark_of, undone
from citedesk.storage.workspace import Workspace
from citedesk.tickets.approved import approved_answers
from citedesk.tickets.tickets import tickets

_EVENT = (document_events.c.source, document_events.c.at, document_events.c.action)
_DELETABLE: dict[Kind, sa.Table] = {"answer": approved_answers, "case": cases}
_NAMING_A_PERSON = ("subject", "author", "assignee", "actor", "approved_by")


def carry_over(live: Workspace, backup: Workspace) -> None:
    if DocumentRows(live).histories():
        _carry_documents(live, backup)
    _carry_closings(live, backup)
    _carry_tables(live, backup)
    if live.revision:  # as they say who reads what, and fit the tables that stay in use
        backup.delete_rows(setting_changes)
        _copy(live, backup, setting_changes, sa.true())
    _carry_removals(live, backup)


def _carry_documents(live: Workspace, backup: Workspace) -> None:
    known, done = set(_select(backup, *_EVENT)), dict[str, set[Action]]()
    for source, _, action in set(_select(live, *_EVENT)) - known:
        done.setdefault(source, set()).add(action)
    rows = DocumentRows(backup)
    for source, history in DocumentRows(live).histories().items():
        actions, kept = done.get(source, set()), handed_down(history)
        if rows.history(source).versions:
            _close_document(backup, source, history, actions)
        elif actions & {"deleted", "erased", "dropped"} or (kept and kept.staff_only):
            # Its file may be in the folder, and would be read as new and open.
            _copy(live, backup, passages, passages.c.edition.in_([version.edition for version in history.versions]))
            _copy(live, backup, document_versions, document_versions.c.source == source)
            _copy(live, backup, document_events, document_events.c.source == source)
    with rows.change() as change:  # also with no holds, as the library must get a new version
        for source, hold in _select(live, document_holds.c.source, document_holds.c.hold):
            if hold != "released":
                change.hold(source, hold)


def _close_document(backup: Workspace, source: str, today: History, actions: set[Action]) -> None:
    rows = DocumentRows(backup)
    filing, then = Filing(backup, rows, Audiences(backup)), rows.history(source)
    kept = handed_down(today)
    if kept and kept.staff_only:
        with rows.change() as change:
            for version in (one for one in then.versions if not one.staff_only):
                relabel(change, version, kept.label, kept.label_from)
    if "notes withheld" in actions:
        with rows.change() as change:
            for version in then.versions:
                change.update(version, notes_open=False)
    is_erased = bool(actions & {"erased", "dropped"})
    if is_erased or ("deleted" in actions and not today.live(clock.today())):
        endings = [version for version in today.versions if version.is_ending]
        with rows.change() as change:
            then = rows.history(source)
            filing.end(change, source, then, "upload", endings[-1].folder_digest if endings else None)
            if is_erased:
                filing.erase(change, source, then, keep_quotes="erased" not in actions)


def _carry_closings(live: Workspace, backup: Workspace) -> None:
    for column, closed in ((approved_answers.c.audience, "staff"), (tickets.c.confidential, True)):
        table = column.table
        for key, value in _select(live, table.c.id, column):
            if value == closed:
                backup.update_rows(table, table.c.id == key, **{column.name: closed})
    for name, memory in _select(live, source_syncs.c.name, source_syncs.c.memory):
        backup.update_rows(source_syncs, source_syncs.c.name == name, memory=memory)
    backup.update_rows(source_syncs, due_at=now())


def _carry_tables(live: Workspace, backup: Workspace) -> None:
    """A newer table stays in use, as it says who has left. The backup's becomes an earlier version."""
    stored, kept = record_tables.c, ["pack", "part", "version", "name", "updated_at", "content"]
    for part, version in _select(live, stored.part, stored.version):
        older = (stored.part == part) & (stored.version < version)
        copy = sa.select(*(stored[name] for name in kept), sa.literal(now(), UtcDateTime)).where(older)
        with backup.database.begin() as connection:
            connection.execute(earlier_tables.insert().from_select([*kept, "replaced_at"], copy))
        backup.delete_rows(record_tables, older)
    backup.delete_rows(fetched_exports)  # an older one would take the table's place
    for table in (record_tables, earlier_tables, leavers, fetched_exports):
        _copy(live, backup, table, sa.true())


def _carry_removals(live: Workspace, backup: Workspace) -> None:
    since = dict(set(_select(live, undone.c.id, undone.c.mark)) - set(_select(backup, undone.c.id, undone.c.mark)))
    marks = set(since.values())
    for kind, deletable in _DELETABLE.items():
        for (key,) in _select(backup, deletable.c.id):
            if mark_of(kind, key) in marks:
                backup.delete_rows(deletable, deletable.c.id == key)
    columns = [table.c[name] for table in metadata.sorted_tables for name in _NAMING_A_PERSON if name in table.c]
    for subject in {subject for column in columns for (subject,) in _select(backup, column) if subject}:
        for store in STORES if mark_of("person", subject) in marks else ():
            store.forget(backup, subject)
    _copy(live, backup, undone, undone.c.id.in_(since))


def _select(workspace: Workspace, *columns: sa.Column[Any]) -> list[tuple[Any, ...]]:
    return [tuple(row) for row in workspace.select_rows(sa.select(*columns))]


def _copy(live: Workspace, backup: Workspace, table: sa.Table, which: sa.ColumnElement[bool]) -> None:
    columns = [column for column in table.c if column is not table.autoincrement_column]
    query = sa.select(*columns).where(table.c.pack == live.pack.id, which).order_by(*table.primary_key)
    with live.database.connect() as source, backup.database.begin() as target:
        for row in source.execute(query).mappings():
            target.execute(upsert(target, table).values(dict(row)).on_conflict_do_nothing())
