"""A table with a row for each person: what they sign in as, and whether it says that they have left."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import date, datetime

import pyarrow as pa
import pyarrow.compute as pc

from citedesk import clock
from citedesk.records.meanings import kind_of
from citedesk.records.table import RecordTable, yes_or_no
from citedesk.tables.names import find_name, name_words

_OF_AN_ADDRESS = {"e", "mail", "email", "address", "id", "work", "company", "office", "official", "business", "primary"}
_SURE = 0.9  # a cosine. Nobody loses access on a loose likeness


def is_roster(table: RecordTable) -> bool:
    """Its rows are their owners, and not things that they own."""
    if not table.owner or find_name(table.owner, list(table.config.links)):
        return False
    if table.owner == table.id:
        return True
    owners = table.data[table.owner]
    return bool(table.naming and "@" in str(owners[0]) and len(pc.unique(owners)) == len(owners))


def own_addresses(table: RecordTable, named: str | None) -> pa.ChunkedArray:
    """Each row's, or null. Never by a loose guess: "Manager e-mail" would open the record to the manager."""
    own = _OF_AN_ADDRESS | {word for noun in table.nouns for word in name_words(noun)}
    usual = [one for one in table.header if {"email", "mail"} & set(name_words(one)) and set(name_words(one)) <= own]
    column = (named and find_name(named, table.header)) or (usual[0] if len(usual) == 1 else None)
    cells = (table.cells(column) if column else pa.chunked_array([pa.nulls(len(table))])).cast(pa.string())
    return pc.if_else(pc.match_substring(cells, "@"), cells, None)


def rows_of(table: RecordTable, subject: str, email_column: str | None) -> list[int]:
    """In a roster, those of the person with this id or address."""
    if not is_roster(table):
        return []
    if (rows := table.rows_of(subject)) or "@" not in subject:
        return rows
    is_theirs = pc.equal(pc.utf8_lower(own_addresses(table, email_column)), subject.lower())
    return list(pc.indices_nonzero(is_theirs).to_pylist())


def dropped(old: RecordTable, new: RecordTable, email_column: str | None) -> set[str]:
    """The marks of the ids and addresses that a roster's new version lacks."""
    if not (is_roster(old) and new.owner):
        return set()
    had, has = (
        pa.chunked_array([*table.data[table.owner].chunks, *own_addresses(table, email_column).chunks]).drop_null()
        for table in (old, new)
    )
    return set(map(mark, had.filter(pc.invert(pc.is_in(had, has))).to_pylist()))


def mark(subject: str) -> str:
    """What is kept of someone who has left. It outlasts `citedesk forget`, so it is not their name."""
    return hashlib.sha256((subject.lower() if "@" in subject else subject).encode()).hexdigest()[:20]


def has_left(table: RecordTable, row: int, left_when: Mapping[str, Sequence[str]] | None) -> bool:
    """By the pack's own rule, or else by what the row's status and last day mean."""
    if left_when is not None:
        listed = {find_name(column, table.header): values for column, values in left_when.items()}
        return any(is_among(table.cells(column)[row], values) for column, values in listed.items() if column)
    verdicts, last_days = [], []
    for column in table.header:
        kind = kind_of("headers", column, _SURE)
        value = (
            table.cells(column)[row].as_py() if kind in ("status", "has_left", "is_current", "leaving_date") else None
        )
        if isinstance(value, date):
            last_days += [value.date() if isinstance(value, datetime) else value] * (
                kind in ("has_left", "leaving_date")
            )
        elif kind == "status" and isinstance(value, str):
            verdicts.append(kind_of("statuses", value, _SURE) == "left")
        elif kind in ("has_left", "is_current") and (flag := yes_or_no(value)) is not None:
            verdicts.append(flag == (kind == "has_left"))
    if any(day >= clock.today() for day in last_days):
        return False
    return any(verdicts) if verdicts else bool(last_days)  # someone who was taken on again may keep an old last day


def is_among(cell: pa.Scalar, values: Sequence[str]) -> bool:
    is_same_flag = yes_or_no(cell.as_py()) is not None and yes_or_no(cell.as_py()) in map(yes_or_no, values)
    return is_same_flag or str(cell.as_py()).casefold() in map(str.casefold, values)
