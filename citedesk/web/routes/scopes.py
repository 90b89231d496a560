"""The routes that show and set whom each document applies to."""

from collections.abc import Iterable, Sequence

from fastapi import APIRouter
from pydantic import BaseModel, Field

from citedesk.errors import InputError, NotFoundError
from citedesk.queries.schema import Table
from citedesk.records.table import RecordTable
from citedesk.scoping.proposals import candidate_traits, propose
from citedesk.scoping.scopes import Listed, Scope, load_scopes, store_scope, stored_scopes
from citedesk.scoping.setting import as_text, peoples_tables, trait_of
from citedesk.storage.workspace import Workspace
from citedesk.tables.names import name_key
from citedesk.text.fuzzy import closest
from citedesk.web.dependencies import AdminDep, StaffDep, WorkspaceDep
from citedesk.web.routes.documents import LibraryDep

router = APIRouter(tags=["documents"])


class ScopeState(BaseModel):
    scope: Scope
    set_here: bool = Field(description="It was set by PUT, and stands before pack.yaml and the file.")
    headings: list[str] = Field(description="Its sections and sheets.")
    suggested: Scope | None = Field(description="Where nothing is set, what its name or headings suggest.")


class ScopeListing(BaseModel):
    columns: dict[str, list[str]] = Field(description="The columns that put people in groups, with their values.")
    people: dict[str, dict[str, int]] = Field(description="How many have each of those values.")
    documents: dict[str, ScopeState]


@router.get("/applies-to")
def list_scopes(workspace: WorkspaceDep, library: LibraryDep, _: StaffDep) -> ScopeListing:
    documents = {source: document.passages for source, document in library.corpus().documents.items()}
    scopes, stored = load_scopes(workspace).by_source, stored_scopes(workspace)
    tables = peoples_tables(workspace)
    traits = candidate_traits(tables)
    suggested = propose({source: own for source, own in documents.items() if source not in scopes}, traits).scopes
    states = {}
    for source, passages in documents.items():
        scope = scopes.get(source, Scope())
        if scope.applies_to is None:
            stated = {column: list(values) for passage in passages[:1] for column, values in passage.applies_to}
            scope = Scope(applies_to=stated, sections=scope.sections)
        headings = dict.fromkeys(name for passage in passages for name in passage.heading.split(" > ")[1:])
        states[source] = ScopeState(
            scope=scope, set_here=source in stored, headings=list(headings), suggested=suggested.get(source)
        )
    columns = {trait.column: sorted(trait.values) for trait in traits}
    return ScopeListing(columns=columns, people={name: _people_by(name, tables) for name in columns}, documents=states)


def _people_by(column: str, tables: Sequence[Table]) -> dict[str, int]:
    table = next(table for table in tables if column in table.columns)
    owner = table.owner if isinstance(table, RecordTable) and table.owner != column else None
    rows = table.data.filter(table.data[column].is_valid()).group_by(column)
    counted = rows.aggregate([(owner, "count_distinct") if owner else (column, "count")])
    counts = next(counted[name] for name in counted.column_names if name != column)
    return dict(sorted(zip(map(as_text, counted[column].to_pylist()), counts.to_pylist(), strict=True)))


def check_values(workspace: Workspace, wanted: Iterable[Listed], in_use: Iterable[Listed]) -> None:
    """A misspelt value would hide a rule from everyone. One that is in use may stay, though nobody has it now."""
    tables = peoples_tables(workspace)
    known = {(column, value) for listed in in_use for column, values in listed.items() for value in values}
    for column, value in ((column, v) for listed in wanted for column, values in listed.items() for v in values):
        trait = trait_of(column, tables, workspace.pack.config.people.also_called)
        if trait.values and (column, value) not in known and not any(trait.includes([value], v) for v in trait.values):
            close = closest(value, list(trait.values))
            fix = f"Did you mean {close}?" if close else "Choose one of the table's values."
            raise InputError(f"Nobody's {column} is {value!r}. {fix}")


@router.put("/applies-to/{source_name:path}")
def set_scope(source_name: str, scope: Scope, workspace: WorkspaceDep, library: LibraryDep, _: AdminDep) -> Scope:
    """It holds for later versions too. This is relevance, not secrecy: anyone may ask for another's rule."""
    if not (document := library.corpus().documents.get(source_name)):
        raise NotFoundError(
            f"There is no document {source_name[:200]!r} that has been read. GET /documents lists them."
        )
    headings = {name_key(name) for passage in document.passages for name in passage.heading.split(" > ")}
    if missing := [name for name in scope.sections if name_key(name) not in headings]:
        raise InputError(f"{source_name} has no heading or sheet {missing[0][:200]!r}. GET /applies-to lists them.")
    old = load_scopes(workspace).by_source.get(source_name, Scope())
    in_use: list[Listed] = [
        old.applies_to or {},
        *old.sections.values(),
        *(dict(one.applies_to) for one in document.passages[:1]),
    ]
    check_values(workspace, [scope.applies_to or {}, *scope.sections.values()], in_use)
    store_scope(workspace, source_name, scope)
    return scope


@router.delete("/applies-to/{source_name:path}")
def unset_scope(source_name: str, workspace: WorkspaceDep, _: AdminDep) -> dict[str, str]:
    """Leave it to pack.yaml and the file again."""
    store_scope(workspace, source_name, None)
    return {"source": source_name, "state": "unset"}
