"""The settings, their history and their export, and the backup."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field
from starlette.background import BackgroundTask

from citedesk import clock
from citedesk.admin.backups import write_backup
from citedesk.admin.settings import Change, as_pack_file, past_changes
from citedesk.errors import ForbiddenError
from citedesk.storage.workspace import Workspace
from citedesk.tickets.tickets import may_read_confidential
from citedesk.web.dependencies import AdminDep, EditingDep, WorkspaceDep
from citedesk.web.setting_forms import Control, TableForm, pack_form, table_forms

router = APIRouter(tags=["settings"])


class Settings(BaseModel):
    revision: int
    values: dict[str, Any] = Field(description="As in pack.yaml, with the defaults filled in.")
    changes: list[Change] = Field(description="The latest first.")


class Patch(BaseModel):
    values: dict[str, Any] = Field(description="A JSON merge patch: only these keys change, and null is the default.")
    revision: int | None = Field(default=None, description="From GET /settings. If another came first, you get 409.")


class Forms(BaseModel):
    pack: list[Control]
    tables: list[TableForm]


@router.get("/settings")
def read_settings(editing: EditingDep) -> Settings:
    return _settings(editing.follow())


@router.patch("/settings")
def change_settings(body: Patch, request: Request, editing: EditingDep) -> Settings:
    """In force here when it returns, and on every other replica within seconds."""
    workspace = editing.change(body.values, body.revision)
    for source in workspace.pack.config.documents.sources if "refresh_from" in repr(body.values) else ():
        request.app.state.desk.sources.make_due(source.name)
    return _settings(workspace)


@router.get("/settings/forms", tags=["pages (internal)"])
def forms(editing: EditingDep) -> Forms:
    tables = table_forms(editing.follow())
    return Forms(pack=pack_form(tables), tables=tables)


@router.get("/settings/export", response_class=Response)
def export_settings(editing: EditingDep) -> Response:
    """As a pack.yaml."""
    headers = {"Content-Disposition": 'attachment; filename="pack.yaml"'}
    return Response(as_pack_file(editing.follow()), media_type="application/yaml", headers=headers)


@router.get("/backup", response_class=FileResponse)
def download_backup(workspace: WorkspaceDep, admin: AdminDep) -> FileResponse:
    """As citedesk backup. It holds every ticket, so it is only for an admin who may read the confidential ones."""
    if not (admin.local or may_read_confidential(workspace, admin)):
        raise ForbiddenError("A backup holds the confidential tickets too. Ask an admin who is named to read them.")
    scratch = TemporaryDirectory(dir=workspace.folder)
    file = Path(scratch.name, f"{workspace.pack.id}-{clock.today()}.zip")
    write_backup(workspace, file)
    headers = {"Cache-Control": "no-store"}
    return FileResponse(file, filename=file.name, headers=headers, background=BackgroundTask(scratch.cleanup))


def _settings(workspace: Workspace) -> Settings:
    values = workspace.pack.config.model_dump(mode="json", exclude={"boundaries"})
    return Settings(revision=workspace.revision, values=values, changes=past_changes(workspace))
