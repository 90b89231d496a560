"""GET /records tells which tables are in use; the other routes replace one."""

from datetime import datetime
from pathlib import PureWindowsPath
from typing import Annotated

from fastapi import APIRouter, File, Form, Query, UploadFile
from pydantic import BaseModel, ConfigDict, Field, JsonValue

from citedesk.records.exports import Origin
from citedesk.records.store import RecordStore, record_store
from citedesk.records.versions import EarlierVersion
from citedesk.tables.reader import check_table_size
from citedesk.web.dependencies import AdminDep, StaffDep, WorkspaceDep

router = APIRouter(tags=["records"])

_EXAMPLE: dict[str, JsonValue] = {
    "name": "orders.csv",
    "origin": "pack",
    "rows": 50,
    "updated_at": "2026-03-02T09:30:00Z",
    "id": "order",
    "owner": "buyer",
    "fields": ["order", "status"],
}


class TableState(BaseModel):
    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE]})

    table: str = Field(default="", description="Its name in pack.yaml.")
    name: str
    origin: Origin
    rows: int
    updated_at: datetime
    id: str | None
    owner: str | None
    links: dict[str, str] = {}
    fields: list[str]
    staff_fields: list[str] = []
    warnings: list[str] = []
    problem: str | None = Field(default=None, description="Why the pack's newer file is not in use.")
    held: str | None = Field(default=None, description="While that file only waits: what POST /records/accept takes.")
    earlier: list[EarlierVersion] = Field(default=[], description="The versions to go back to, the latest first.")
    tables: list[str] = Field(default=[], description="Every table of the pack, the main one first.")


class Held(BaseModel):
    held: str = Field(description="From GET /records.")


class Version(BaseModel):
    version: int = Field(ge=1, lt=2**31, description="One of `earlier`, from GET /records.")


Which = Annotated[str | None, Query(description="A table's name in pack.yaml. By default the main one.")]


@router.get("/records")
def table_state(_caller: StaffDep, workspace: WorkspaceDep, table: Which = None) -> TableState:
    """The record table in use, and how fresh it is."""
    return _state(record_store(workspace), table)


@router.post("/records")
def upload_table(
    _caller: AdminDep,
    workspace: WorkspaceDep,
    file: Annotated[UploadFile, File(description="CSV, TSV or XLSX.")],
    table: Which = None,
    confirm: Annotated[
        bool, Form(description="Go on though it looks wrong beside the table in use, which is else a 409.")
    ] = False,
) -> TableState:
    """Checks a table and then uses it. One that fails gets 422 and changes nothing."""
    store = record_store(workspace)
    name = "".join(filter(str.isprintable, PureWindowsPath(file.filename or "").name))[-200:] or "upload"
    check_table_size(name, file.size or 0)
    store.table(table).upload(name, file.file.read(), confirm=confirm)
    return _state(store, table)


@router.post("/records/accept")
def accept_held_file(body: Held, _caller: AdminDep, workspace: WorkspaceDep, table: Which = None) -> TableState:
    """Uses the pack's file although it looks wrong beside the table in use."""
    record_store(workspace).table(table).accept(body.held)
    return _state(record_store(workspace), table)


@router.post("/records/restore")
def go_back(body: Version, _caller: AdminDep, workspace: WorkspaceDep, table: Which = None) -> TableState:
    """Puts an earlier version back in use, until the pack's file changes."""
    record_store(workspace).table(table).go_back(body.version)
    return _state(record_store(workspace), table)


def _state(store: RecordStore, key: str | None) -> TableState:
    edition = store.table(key).current()
    table = edition.table
    return TableState(
        table=table.key,
        tables=list(store.tables),
        links=table.config.links,
        name=table.name,
        origin=edition.origin,
        rows=len(table),
        updated_at=edition.updated_at,
        id=table.id,
        owner=table.owner,
        fields=list(table.columns),
        staff_fields=[column.name for column in table.columns.values() if column.staff_only],
        warnings=[*table.notes, *edition.warnings],
        problem=store.table(key).problem,
        held=store.table(key).held,
        earlier=store.table(key).earlier(),
    )
