"""Tickets, feedback, gaps and approved answers."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from citedesk.errors import CitedeskError
from citedesk.packs.people import AppliesTo
from citedesk.schemas import AskRequest, Caller
from citedesk.storage.conversations import MAX_TURNS
from citedesk.storage.traces import EVALUATION_SUBJECT
from citedesk.tickets import activity, opening, threads, tickets
from citedesk.tickets.approved import ApprovedAnswer, ApprovedAnswers, Audience
from citedesk.tickets.gaps import MOST_QUESTIONS, Gap, dismiss, find_gaps
from citedesk.tickets.texts import LongText, ShortText
from citedesk.tickets.tickets import Receipt, Ticket
from citedesk.web.dependencies import PATIENCE_SECONDS, AskingAgainDep, CallerDep, StaffDep, WorkspaceDep
from citedesk.web.exports import Format, listing
from citedesk.web.routes.documents import LibraryDep
from citedesk.web.routes.scopes import check_values

router = APIRouter(tags=["tickets and answers"])
_RELEASE = "Give it to users although it rests on a staff-only document. This is recorded."


async def _approved(request: Request) -> ApprovedAnswers:
    return request.app.state.approved  # type: ignore[no-any-return]


Words = Annotated[str, Query(max_length=200, pattern=r"^[^\x00]*$", description="Each must be in it.")]
ApprovedDep = Annotated[ApprovedAnswers, Depends(_approved)]


def _example(**fields: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [fields]})


class TicketRequest(AskRequest):
    model_config = _example(session_id="demo", query="Is there parking at the office?")
    query: LongText
    earlier: list[LongText] = Field(
        default=[], max_length=MAX_TURNS, description="Earlier questions of the session that you agree to send too."
    )
    contact: ShortText | None = Field(default=None, description="How to reach you. Staff see it unmasked.")
    confidential: bool = Field(
        default=False, description="Only the staff whom the pack names, or else admins, read it."
    )


class Reply(BaseModel):
    model_config = _example(reply="Yes, on level 2.")
    reply: LongText
    answer_id: str | None = Field(default=None, pattern=r"^\w{1,64}$", description="Its copy from POST /answers.")


class WrittenBack(BaseModel):
    model_config = _example(text="Thanks. Is that so for visitors too?")
    text: LongText


class Change(BaseModel):
    model_config = _example(state="closed")
    state: Literal["open", "closed"] = "open"
    assignee: ShortText | None = Field(default=None, description="Null gives it back to the queue.")
    urgent: bool = False


class Changes(Change):
    ids: list[Annotated[str, Field(pattern=r"^\w{1,64}$")]] = Field(min_length=1, max_length=tickets.MOST_LISTED)
    reply: LongText | None = Field(default=None, description="Sent to each, before the other changes.")


class Seen(BaseModel):
    until: AwareDatetime | None = Field(default=None, description="The time of the last message read; by default now.")


class Feedback(BaseModel):
    trace_id: str = Field(pattern=r"^\w{1,64}$", description="From the reply to /ask.")
    helpful: bool | None = Field(description="Null takes the vote back.")


class Dismissal(BaseModel):
    trace_ids: list[Annotated[str, Field(pattern=r"^\w{1,64}$")]] = Field(max_length=MOST_QUESTIONS)
    dismissed: bool = Field(default=True, description="False brings it back.")


class Approval(BaseModel):
    model_config = _example(question="Is there parking at the office?", answer="Yes, staff park for free on level 2.")
    question: ShortText
    answer: LongText
    audience: Audience = "everyone"
    applies_to: AppliesTo = Field(default={}, description="Only for people with these values in their record.")
    replace: bool = Field(default=True, description="If false, a question that has another answer gets a 409.")
    release: bool = Field(default=False, description=_RELEASE)


class Approved(ApprovedAnswer):
    warning: str | None = Field(description="Set if the desk, asked the question just now, did not give this answer.")


class Edit(BaseModel):
    model_config = _example(answer="Yes, staff park for free on level 3.")
    question: ShortText | None = None
    answer: LongText | None = None
    audience: Audience | None = None
    applies_to: AppliesTo | None = None
    revision: str | None = Field(default=None, description="From GET /answers. If it has changed since, you get 409.")
    release: bool = Field(default=False, description=_RELEASE)


@router.post("/tickets")
def open_ticket(body: TicketRequest, workspace: WorkspaceDep, caller: CallerDep) -> Receipt:
    """Hand a question to a person."""
    options = body.model_dump(include={"earlier", "contact", "confidential"})
    return opening.open_ticket(workspace, caller, body.session_id, body.query, **options)


@router.get("/tickets", response_model=list[Ticket])
def list_tickets(
    workspace: WorkspaceDep, caller: CallerDep, mine: bool = False, q: Words = "", form: Format = "json"
) -> Any:
    """Your own tickets; for staff, everyone's."""
    columns: tuple[str, ...] = (
        "id",
        "state",
        "created_at",
        "subject",
        "question",
        "reply",
        "replied_by",
        "announcement",
    )
    columns += ("name", "contact", "assignee", "urgent", "confidential")
    return listing(tickets.list_tickets(workspace, caller, mine=mine, wanted=q), form, "tickets", columns)


@router.patch("/tickets")
def change_tickets(body: Changes, workspace: WorkspaceDep, staff: StaffDep) -> dict[str, dict[str, str]]:
    """Several at once. One that cannot be changed is listed under `failed`, with the reason, and stops no other."""
    changes, failed = body.model_dump(exclude_unset=True, exclude={"ids", "reply"}), {}
    for ticket_id in dict.fromkeys(body.ids):
        try:
            if body.reply:
                threads.reply_to(workspace, staff, ticket_id, body.reply)
            threads.change(workspace, staff, ticket_id, changes)
        except CitedeskError as error:
            failed[ticket_id] = str(error)
    return {"failed": failed}


@router.get("/tickets/{ticket_id}")
def get_ticket(ticket_id: str, workspace: WorkspaceDep, caller: CallerDep) -> Ticket:
    return tickets.get_ticket(workspace, caller, ticket_id)


@router.post("/tickets/{ticket_id}/reply")
def reply_to_ticket(ticket_id: str, body: Reply, workspace: WorkspaceDep, staff: StaffDep) -> Ticket:
    """Adds to the thread, for the asker alone. To serve everyone who asks the same, also POST /answers."""
    return threads.reply_to(workspace, staff, ticket_id, body.reply, body.answer_id)


@router.post("/tickets/{ticket_id}/messages")
def write_back(ticket_id: str, body: WrittenBack, workspace: WorkspaceDep, caller: CallerDep) -> Receipt:
    """The asker's further message, which opens the ticket again."""
    return threads.write_back(workspace, caller, ticket_id, body.text)


@router.patch("/tickets/{ticket_id}/messages/{message_id}")
def edit_reply(ticket_id: str, message_id: str, body: Reply, workspace: WorkspaceDep, staff: StaffDep) -> Ticket:
    """Its approved copy, if it has an `answer_id`, is edited apart: PATCH /answers/{id}."""
    return threads.edit_reply(workspace, staff, ticket_id, message_id, body.reply, body.answer_id)


@router.patch("/tickets/{ticket_id}")
def change_ticket(ticket_id: str, body: Change, workspace: WorkspaceDep, caller: CallerDep) -> Ticket:
    """Only the fields that are sent change. The asker may set the state."""
    return threads.change(workspace, caller, ticket_id, body.model_dump(exclude_unset=True))


@router.post("/tickets/{ticket_id}/seen")
def mark_seen(ticket_id: str, body: Seen, workspace: WorkspaceDep, caller: CallerDep) -> Ticket:
    """The asker has read the replies, which are then no longer new."""
    return threads.mark_seen(workspace, caller, ticket_id, body.until)


@router.get("/assignees")
def list_assignees(workspace: WorkspaceDep, staff: StaffDep, confidential: bool = False) -> list[str]:
    """Those to whom a ticket can be assigned."""
    return threads.assignees(workspace, staff, confidential)


@router.post("/feedback")
def give_feedback(body: Feedback, workspace: WorkspaceDep, caller: CallerDep) -> Feedback:
    activity.give_feedback(workspace, caller, body.trace_id, body.helpful)
    return body


@router.get("/gaps", response_model=list[Gap])
def list_gaps(
    workspace: WorkspaceDep, again: AskingAgainDep, _: StaffDep, dismissed: bool = False, form: Format = "json"
) -> Any:
    """Unanswered and thumbed-down questions, grouped by meaning, the most asked first."""
    found = find_gaps(workspace, again.within(PATIENCE_SECONDS), dismissed=dismissed)
    return listing(found, form, "gaps", ("question", "count", "thumbs_down", "last_asked"))


@router.post("/gaps/dismiss")
def dismiss_gap(body: Dismissal, workspace: WorkspaceDep, _: StaffDep) -> dict[str, int]:
    """The gap shows again only if it is asked again."""
    return {"changed": dismiss(workspace, body.trace_ids, body.dismissed)}


@router.post("/answers")
def approve_answer(
    body: Approval,
    request: Request,
    workspace: WorkspaceDep,
    approved: ApprovedDep,
    library: LibraryDep,
    staff: StaffDep,
) -> Approved:
    """From now on it answers this question and its paraphrases. An answer that it replaces is kept in `earlier`."""
    check_values(workspace, [body.applies_to], approved.scopes())
    options = body.model_dump(include={"release", "applies_to", "replace"})
    saved = approved.approve(body.question, body.answer, body.audience, staff, library.corpus(), **options)
    return _tried(request, saved)


def _tried(request: Request, answer: ApprovedAnswer) -> Approved:
    """Asks the question as its audience would, so that staff are not told it serves when something comes before it."""
    if answer.withheld_for:
        why = f"It is saved for staff only, as it rests on {', '.join(answer.withheld_for)}, which users may not read."
        return Approved(**answer.model_dump(), warning=f"{why} If it gives nothing away, release it to everyone.")
    asker = Caller(subject=EVALUATION_SUBJECT, role="staff" if answer.audience == "staff" else "user")
    # It has no record, so it may be asked which applies.
    said = [answer.question, *(values[0] for values in answer.applies_to.values())]
    try:
        reply = request.app.state.desk.rehearse(asker, *said)
    except CitedeskError as error:
        return Approved(**answer.model_dump(), warning=f"It is saved, but could not be tried. {error}")
    is_given = any(citation.source == answer.source for citation in reply.citations)
    warning = f"It is saved, but the desk does not give it. Asked that question, it says: “{reply.final_answer}”"
    return Approved(**answer.model_dump(), warning=None if is_given else warning)


@router.get("/answers", response_model=list[ApprovedAnswer])
def list_answers(approved: ApprovedDep, library: LibraryDep, _: StaffDep, form: Format = "json") -> Any:
    columns = ("id", "question", "answer", "audience", "approved_by", "approved_at", "needs_review")
    return listing(approved.under_review(library.corpus()), form, "answers", columns)


@router.patch("/answers/{answer_id}")
def edit_answer(
    answer_id: str,
    body: Edit,
    request: Request,
    workspace: WorkspaceDep,
    approved: ApprovedDep,
    library: LibraryDep,
    staff: StaffDep,
) -> Approved:
    """Approves it anew, as you. An empty body confirms an answer that is flagged for review."""
    check_values(workspace, [body.applies_to or {}], approved.scopes())
    changes = body.model_dump(exclude={"release", "revision"}, exclude_none=True)
    return _tried(request, approved.edit(answer_id, changes, staff, library.corpus(), body.release, body.revision))


@router.delete("/answers/{answer_id}")
def withdraw_answer(answer_id: str, approved: ApprovedDep, _: StaffDep, revision: str | None = None) -> dict[str, str]:
    approved.withdraw(answer_id, revision)
    return {"id": answer_id, "state": "withdrawn"}
