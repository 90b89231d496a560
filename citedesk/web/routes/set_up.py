"""What the guided set-up needs beyond the console's other routes: the desk's guesses, and trying it as someone."""

from functools import partial
from pathlib import PureWindowsPath
from typing import Annotated

from fastapi import APIRouter, File, Form, Request, UploadFile

from citedesk.admin.invitations import still_here
from citedesk.admin.settings import store_settings, with_config
from citedesk.errors import InputError
from citedesk.library.folder import source_name
from citedesk.packs.overlay import laid_over
from citedesk.packs.records import UPLOADED
from citedesk.records import audit
from citedesk.records.own import owners
from citedesk.records.store import drop_tables, record_store
from citedesk.schemas import Caller, CrewResponse
from citedesk.scoping.proposals import candidate_traits, propose
from citedesk.scoping.scopes import load_scopes, store_scope
from citedesk.scoping.setting import peoples_tables
from citedesk.setup.added_tables import guess_people, guess_settings
from citedesk.setup.examples import find_examples
from citedesk.storage.traces import EVALUATION_SUBJECT
from citedesk.tickets.texts import LongText
from citedesk.web.dependencies import AdminDep, EditingDep, WorkspaceDep
from citedesk.web.routes.documents import LibraryDep
from citedesk.web.routes.people import Someone

router = APIRouter(tags=["settings"])


class Trial(Someone):
    query: LongText


@router.post("/tables")
def add_tables(
    editing: EditingDep,
    library: LibraryDep,
    file: Annotated[list[UploadFile], File(description="CSV, TSV or XLSX. Those that belong together, at once.")],
    id_column: Annotated[str | None, Form(description="Of the first table. By default it is guessed.")] = None,
) -> dict[str, list[str]]:
    """Their columns, links and owners are guessed as by citedesk init. Check them in GET /settings."""
    files = {source_name(PureWindowsPath(one.filename or "").name): one.file.read() for one in file}
    if len(files) < len(file):
        raise InputError("Two of these files have the same name. Rename one.")
    workspace = editing.follow()
    changed = with_config(workspace, laid_over(workspace.pack.config, guess_settings(workspace, files, id_column)))
    old, new = workspace.pack.config.records, changed.pack.config.records
    assert new
    added = [key for key in new.every_table if not (old and key in old.every_table)]
    drop_tables(workspace, [new.part_of(key) for key in added])
    for key in added:
        name = new.every_table[key].file.removeprefix(UPLOADED)
        record_store(changed).table(key).upload(name, files[name])
    record_store(changed).current()
    store_settings(workspace, changed.pack.config, editing.actor)
    editing.change({"people": guess_people(editing.follow(), library.corpus())})
    return {"tables": added}


@router.post("/set-up/applies-to")
def guess_scopes(workspace: WorkspaceDep, library: LibraryDep, editing: EditingDep) -> dict[str, list[str]]:
    """Switches on the desk's guess of whom each document applies to, where nothing is set."""
    known = load_scopes(workspace).by_source
    unset = {source: one.passages for source, one in library.corpus().documents.items() if source not in known}
    proposal = propose(unset, candidate_traits(peoples_tables(workspace)))
    for source, scope in proposal.scopes.items():
        store_scope(workspace, source, scope)
    differ_by = list(dict.fromkeys([*workspace.pack.config.people.differ_by, *proposal.differ_by]))
    editing.change({"people": guess_people(workspace, library.corpus()) | {"differ_by": differ_by}})
    return {"documents": list(proposal.scopes)}


@router.post("/set-up/examples")
def write_examples(request: Request, workspace: WorkspaceDep, library: LibraryDep, editing: EditingDep) -> list[str]:
    """Adds questions that the desk answers to the examples. The model takes some seconds over each."""
    subject = still_here(workspace, None)[0][0] if owners(workspace) else EVALUATION_SUBJECT
    ask = partial(request.app.state.desk.rehearse, Caller(subject=subject, role="user"))
    found = find_examples(library.corpus(), ask)
    examples = list(dict.fromkeys([*editing.follow().pack.config.examples, *found]))
    return editing.change({"examples": examples}).pack.config.examples


@router.post("/set-up/ask-as")
def ask_as(body: Trial, request: Request, workspace: WorkspaceDep, admin: AdminDep) -> CrewResponse:
    """The answer that this person would get as a user. It is recorded as the admin's read of their record."""
    audit.log(workspace, admin, "read", [body.subject])
    reply: CrewResponse = request.app.state.desk.rehearse(Caller(subject=body.subject, role="user"), body.query)
    return reply
