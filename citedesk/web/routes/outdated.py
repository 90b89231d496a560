"""Answers that no longer stand: listing them, asking again, and telling those who got them."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from citedesk.tickets import outdated
from citedesk.tickets.outdated import Outdated, Today
from citedesk.tickets.texts import LongText
from citedesk.web.dependencies import PATIENCE_SECONDS, AskingAgainDep, StaffDep, WorkspaceDep
from citedesk.web.exports import Format, listing
from citedesk.web.routes.documents import LibraryDep

router = APIRouter(tags=["tickets and answers"])
_COLUMNS = ("source", "change", "quote", "asker", "question", "answered_at", "trace_id", "reason", "told")


class Correction(BaseModel):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"trace_ids": ["4f2a"], "message": "It is 30 days now."}]}
    )

    trace_ids: list[Annotated[str, Field(pattern=r"^\w{1,64}$")]] = Field(min_length=1, max_length=2000)
    message: LongText


@router.get("/outdated", response_model=list[Outdated])
def list_outdated(
    workspace: WorkspaceDep, library: LibraryDep, again: AskingAgainDep, _: StaffDep, form: Format = "json"
) -> Any:
    """Answers that their askers would no longer get, as the source has changed or gone. They are not named."""
    answer_now = again.within(PATIENCE_SECONDS) if form == "json" else again.within()
    return listing(outdated.outdated_answers(workspace, library.corpus(), answer_now), form, "outdated", _COLUMNS)


@router.get("/outdated/{trace_id}/answer")
def ask_again(trace_id: str, workspace: WorkspaceDep, again: AskingAgainDep, _: StaffDep) -> Today:
    """What the desk would tell that asker today."""
    return outdated.answer_today(workspace, trace_id, again.within())


@router.post("/outdated/tell")
def tell(
    body: Correction, workspace: WorkspaceDep, library: LibraryDep, again: AskingAgainDep, staff: StaffDep
) -> dict[str, list[str]]:
    """Each person gets the message once, as a ticket that they see as new and can answer."""
    return {"told": outdated.tell(workspace, library.corpus(), again.within(), staff, body.trace_ids, body.message)}
