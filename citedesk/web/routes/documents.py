"""The routes that list, add, label and delete documents, and go through their versions."""

from datetime import date
from functools import partial
from pathlib import PurePosixPath
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Request, Response, UploadFile
from pydantic import BaseModel, ConfigDict, Field

from citedesk.documents import archives
from citedesk.errors import InputError, TooLargeError
from citedesk.library import preparing
from citedesk.library.differences import SectionChange
from citedesk.library.events import Event, events_of
from citedesk.library.folder import in_staff_folder
from citedesk.library.folder import source_name as checked_name
from citedesk.library.history import Audience
from citedesk.library.states import DocumentState, VersionState
from citedesk.library.store import Library
from citedesk.library.syncing import Progress
from citedesk.packs.documents import Chunking, Readers
from citedesk.packs.overlay import patch_between
from citedesk.records.groups import check_readers
from citedesk.web.dependencies import AdminDep, EditingDep, StaffDep, WorkspaceDep

router = APIRouter(tags=["documents"])
_TEXT_SUFFIXES = (".md", ".txt", ".html", ".htm")
_REVISION = "From GET /documents. If the document has changed since, the reply is 409."


async def _library(request: Request) -> Library:
    return request.app.state.library  # type: ignore[no-any-return]


LibraryDep = Annotated[Library, Depends(_library)]


class TextDocument(BaseModel):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"source_name": "parking.md", "content": "# Parking\n\nStaff park for free on level 2."}]
        }
    )

    content: str
    source_name: str


class Labels(BaseModel):
    model_config = ConfigDict(json_schema_extra={"examples": [{"effective": "2027-01-01", "audience": "staff"}]})

    effective: date | None = None
    audience: Audience | None = None
    readers: Readers | None = Field(default=None, description="Closes it to all but staff and these people.")
    notes: Audience | None = Field(default=None, description="Who gets a deck's speaker notes.")
    keep_answering: bool = Field(default=False, description="Refuse a date that leaves no version in force today.")
    revision: str | None = Field(default=None, description=_REVISION)


class ChosenVersion(BaseModel):
    model_config = ConfigDict(json_schema_extra={"examples": [{"version": 1}]})

    version: int
    revision: str | None = Field(default=None, description=_REVISION)


class Listing(BaseModel):
    documents: list[DocumentState]
    progress: Progress | None
    deleted: list[str] = Field(description="Those whose versions are kept, and can be restored.")
    warnings: list[str]


class Archive(BaseModel):
    documents: list[DocumentState]
    left_out: list[str]


class DocumentHistory(BaseModel):
    versions: list[VersionState]
    events: list[Event]
    revision: str


@router.post("/add-document")
def add_document(document: TextDocument, library: LibraryDep, admin: AdminDep) -> DocumentState:
    """Add text, or replace the document of that name. It is read as Markdown unless the name says .txt or .html."""
    suffix = PurePosixPath(document.source_name.strip()).suffix.lower()
    data, suffix = document.content.encode(errors="replace"), suffix if suffix in _TEXT_SUFFIXES else ".md"
    return library.put(document.source_name, data, suffix=suffix, actor=admin.subject)


@router.post(
    "/documents", responses={202: {"model": DocumentState | Archive, "description": "Stored, and still to be read."}}
)
def upload_document(
    library: LibraryDep,
    workspace: WorkspaceDep,
    admin: AdminDep,
    response: Response,
    file: UploadFile,
    source_name: Annotated[str | None, Form(description="By default, the file's name.")] = None,
    effective: Annotated[date | None, Form()] = None,
    audience: Annotated[Audience | None, Form()] = None,
    revision: Annotated[str | None, Form(description=_REVISION)] = None,
    wait: Annotated[bool, Form(description="False replies before it is read; follow it in GET /documents.")] = True,
) -> DocumentState | Archive:
    """Add a file, or a new version of the document of that name. If the file cannot be read, nothing changes.

    A ZIP file's documents are added under their paths in it, below the folder `source_name` if that is given.
    They are all read first, and if one cannot be, none is added.
    """
    response.status_code = 200 if wait else 202
    name, data = file.filename or "", file.file.read()
    put = partial(library.put, effective=effective, audience=audience, actor=admin.subject, wait=wait)
    if not archives.is_archive(name) or revision:
        return put(source_name or name, data, suffix=PurePosixPath(name).suffix.lower() or None, revision=revision)
    unpacked = archives.unpack(name, data)
    config, folder = workspace.pack.config.documents, f"{source_name.rstrip('/')}/" if source_name else ""
    faults = {path: _fault(folder + path, content, config.chunking) for path, content in unpacked.files.items()}
    # A photograph with no text in it is not a missing part.
    if fatal := [fault for path, fault in faults.items() if fault and not archives.is_picture(path)]:
        more = f" {len(fatal) - 5} more cannot be read." * (len(fatal) > 5)
        raise InputError(f"Nothing of {name} was added. {' '.join(fatal[:5])}{more}")
    archive = Archive(documents=[], left_out=[*unpacked.left_out, *filter(None, faults.values())])
    for path in (path for path, fault in faults.items() if not fault):
        # Zipping a folder puts its name in front, which must not open the staff folder inside it.
        tails = (path.split("/", depth)[-1] for depth in range(path.count("/") + 1))
        label = "staff" if any(in_staff_folder(config, tail) for tail in tails) else audience
        archive.documents.append(put(folder + path, unpacked.files[path], audience=label))
    return archive


def _fault(name: str, data: bytes, settings: Chunking) -> str:
    try:
        preparing.prepare(checked_name(name), data, settings)
    except (InputError, TooLargeError) as error:
        return str(error)
    return ""


@router.get("/documents")
def list_documents(library: LibraryDep, _: StaffDep) -> Listing:
    progress = library.folder.progress
    return Listing(
        documents=library.documents(), progress=progress, deleted=library.deleted(), warnings=library.warnings()
    )


@router.get("/documents/{source_name:path}/versions")
def list_versions(source_name: str, library: LibraryDep, workspace: WorkspaceDep, _: StaffDep) -> DocumentHistory:
    """Its versions and what was done to them, the latest first."""
    versions, revision = library.versions(source_name)
    return DocumentHistory(versions=versions, events=events_of(workspace, source_name), revision=revision)


@router.get("/documents/{source_name:path}/difference")
def compare_versions(source_name: str, old: int, new: int, library: LibraryDep, _: StaffDep) -> list[SectionChange]:
    return library.difference(source_name, old, new)


@router.get("/documents/{source_name:path}/text")
def read_version(source_name: str, version: int, library: LibraryDep, _: StaffDep) -> list[dict[str, str]]:
    """A version as the desk read it: each passage's `locator` and `text`."""
    return [{"locator": one.locator, "text": one.as_written} for one in library.passages(source_name, version)]


@router.post("/documents/{source_name:path}/restore")
def restore_version(source_name: str, chosen: ChosenVersion, library: LibraryDep, admin: AdminDep) -> DocumentState:
    """Roll back: that version's text becomes a new version."""
    return library.restore(source_name, chosen.version, actor=admin.subject, revision=chosen.revision)


@router.post("/documents/{source_name:path}/cancel")
def cancel_version(source_name: str, chosen: ChosenVersion, library: LibraryDep, admin: AdminDep) -> dict[str, str]:
    """Call off a version that is scheduled, or an upload that is unread or unreadable."""
    library.cancel(source_name, chosen.version, actor=admin.subject, revision=chosen.revision)
    return {"source": source_name, "state": "cancelled"}


@router.patch("/documents/{source_name:path}")
def label_document(source_name: str, labels: Labels, library: LibraryDep, editing: EditingDep) -> DocumentState:
    """Set when its latest version takes effect (null leaves that to the file) or who may see it."""
    changes = labels.model_dump(exclude_unset=True)
    has_readers = source_name in editing.follow().pack.config.documents.readers
    if not (labels.readers or (labels.audience and has_readers)):
        return library.relabel(source_name, changes, actor=editing.actor, revision=labels.revision)
    check_readers(editing.follow(), [labels.readers] if labels.readers else [])
    # Marked, so that its copies are closed too, and it stays closed if its readers go.
    library.relabel(source_name, changes | {"audience": "staff"}, actor=editing.actor, revision=labels.revision)
    old = editing.follow().pack.config.documents.readers.get(source_name)
    readers = patch_between(old and old.model_dump(), labels.readers and labels.readers.model_dump())
    editing.change({"documents": {"readers": {source_name: readers}}})
    return library.relabel(source_name, {} if labels.readers else {"audience": labels.audience}, actor=editing.actor)


@router.delete("/documents/{source_name:path}")
def delete_document(
    source_name: str,
    library: LibraryDep,
    admin: AdminDep,
    erase: Annotated[bool, Query(description="Also remove the text of all its versions, for good.")] = False,
) -> dict[str, str]:
    """A file in the pack's folder stays there, and is left out until it changes."""
    library.delete(source_name, erase=erase, actor=admin.subject)
    return {"source": source_name, "state": "deleted"}
