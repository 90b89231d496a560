"""Routes that feed the chat page and the console. They are internal, and change with the pages."""

from datetime import date

from fastapi import APIRouter, Request
from pydantic import BaseModel

from citedesk import clock
from citedesk.auth.origins import public_url
from citedesk.errors import NotFoundError
from citedesk.evaluation.latest import latest_evaluation
from citedesk.evaluation.report import Report
from citedesk.library.readers import open_to
from citedesk.packs.pack import BUNDLED_PACKS
from citedesk.records.groups import with_groups
from citedesk.settings import setting
from citedesk.text.outline import as_tables
from citedesk.tickets.activity import PastTurn, own_conversations
from citedesk.tickets.askers import name_of
from citedesk.tickets.notices import staff_channels
from citedesk.web.dependencies import CallerDep, StaffDep, WorkspaceDep
from citedesk.web.examples import Examples
from citedesk.web.routes.documents import LibraryDep
from citedesk.web.routes.sources import SourcesDep

router = APIRouter(tags=["pages (internal)"])


class About(BaseModel):
    title: str
    description: str
    has: list[str]  # of records, rules, market, webhook, confidential, mail, sample and nothing
    address: str | None  # at which people reach it, if that is set
    your_name: str


class Section(BaseModel):
    locator: str
    text: str


class Source(BaseModel):
    source: str
    title: str
    url: str | None  # of the original, if it is synced
    sections: list[Section]
    rows: dict[str, list[str]]  # for each line that is a table's row, its column names and its values, as quoted


@router.get("/desk")
def about(workspace: WorkspaceDep, library: LibraryDep, caller: CallerDep) -> About:
    pack, config = workspace.pack, workspace.pack.config
    parts = {name: getattr(config, name) for name in ("records", "rules", "market")}
    parts |= {"webhook": staff_channels(workspace), "confidential": config.tickets.confidential_staff}
    parts |= {"mail": setting("CITEDESK_SMTP_URL"), "sample": pack.folder.parent == BUNDLED_PACKS.resolve()}
    parts["nothing"] = not (config.records or config.rules or config.market or library.corpus().documents)
    has = [name for name, part in parts.items() if part]
    return About(
        title=pack.title,
        description=config.description,
        has=has,
        address=public_url(),
        your_name=name_of(workspace, caller.subject),
    )


@router.get("/examples")
def examples(request: Request, caller: CallerDep) -> list[str]:
    """The pack's example questions that this caller would get an answer to."""
    found: Examples = request.app.state.examples
    return found.shown_to(caller)


@router.get("/sources/{source:path}")
def read_source(
    source: str, workspace: WorkspaceDep, library: LibraryDep, synced: SourcesDep, caller: CallerDep
) -> Source:
    """A document's text. One that the caller may not see is reported as one that does not exist."""
    document = open_to(with_groups(workspace, caller), library.corpus()).documents.get(source)
    is_hidden = document and (document.staff_only or (document.effective or date.min) > clock.today())
    if not document or (is_hidden and not caller.is_staff):
        raise NotFoundError("There is no such document. It may have been removed since it was cited.")
    document = document if caller.is_staff else document.without_notes
    sections = [Section(locator=passage.locator, text=passage.as_written) for passage in document.passages]
    lines = {line for section in sections for line in section.text.split("\n")}
    rows = {line: drawn.split("\n") for line in lines if (drawn := as_tables(line)) != line}
    url = synced.originals([source]).get(source)
    return Source(source=source, title=document.title or source, url=url, sections=sections, rows=rows)


@router.get("/conversations")
def conversations(workspace: WorkspaceDep, caller: CallerDep) -> list[list[PastTurn]]:
    """The caller's own, the latest first."""
    return own_conversations(workspace, caller)


@router.get("/evaluation")
def evaluation(workspace: WorkspaceDep, _: StaffDep) -> Report | None:
    return latest_evaluation(workspace)
