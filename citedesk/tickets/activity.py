"""Feedback, and finding past requests."""

from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from citedesk.errors import ForbiddenError, NotFoundError
from citedesk.records import audit
from citedesk.schemas import Caller, Certainty, Outcome
from citedesk.storage.database import now
from citedesk.storage.traces import WITHHELD, traces
from citedesk.storage.workspace import Workspace

PAGE = 50
_MOST_OWN = 200


class StoredTrace(BaseModel):
    """It does not say who asked."""

    trace_id: str
    created_at: datetime
    question: str
    topic: str
    resolved: str | None
    tools: list[str]
    outcome: str
    certainty: Certainty | None
    answer: str
    citations: list[dict[str, Any]]
    cached: bool
    helpful: bool | None
    is_right: bool | None
    duration_ms: float
    steps: list[dict[str, Any]]


class PastTurn(BaseModel):
    created_at: datetime
    question: str
    answer: str | None  # None for one from a record, which is not stored


def own_conversations(workspace: Workspace, caller: Caller) -> list[list[PastTurn]]:
    """Only what they asked in this role: an answer to staff must not outlast being staff."""
    t, since = traces.c, now() - timedelta(days=workspace.pack.config.governance.retention.conversations_days)
    theirs = traces.select().filter_by(subject=caller.subject, role=caller.role)
    query = theirs.where(t.created_at > since, t.question != "", t.conversation.is_not(None))
    found: dict[str, list[PastTurn]] = {}
    for row in workspace.select_rows(query.order_by(t.created_at.desc()).limit(_MOST_OWN)):
        answer = None if row.answer == WITHHELD else row.answer
        turn = PastTurn(created_at=row.created_at, question=row.resolved or row.question, answer=answer)
        found.setdefault(row.conversation, []).insert(0, turn)
    return list(found.values())


def give_feedback(workspace: Workspace, caller: Caller, trace_id: str, helpful: bool | None) -> None:
    if not workspace.update_rows(
        traces, traces.c.trace_id == trace_id, traces.c.subject == caller.subject, helpful=helpful
    ):
        raise NotFoundError("You were given no reply with that trace_id. Send the one from the reply.")


def latest_traces(workspace: Workspace, count: int, *conditions: sa.ColumnElement[bool]) -> list[StoredTrace]:
    query = traces.select().where(*conditions).order_by(traces.c.created_at.desc(), traces.c.trace_id.desc())
    return [_without_the_asker(StoredTrace(**row._asdict())) for row in workspace.select_rows(query.limit(count))]


def _without_the_asker(trace: StoredTrace) -> StoredTrace:
    """The row that a personal answer cites is most often the asker's own."""
    if trace.answer == WITHHELD:
        trace.citations = [each if each["quote"] else each | {"locator": ""} for each in trace.citations]
        trace.steps = [{key: value for key, value in step.items() if key != "sources"} for step in trace.steps]
    return trace


def traces_of(workspace: Workspace, admin: Caller, subject: str) -> sa.ColumnElement[bool]:
    """Picks one person's questions, and records that the admin looked."""
    if admin.role != "admin":
        raise ForbiddenError("Only an admin may look up one person's questions. Search by words instead.")
    audit.log(workspace, admin, "questions", [subject])
    return traces.c.subject == subject


def find_trace(workspace: Workspace, trace_id: str) -> StoredTrace:
    if trace_id.isalnum() and (found := latest_traces(workspace, 1, traces.c.trace_id == trace_id)):
        return found[0]
    raise NotFoundError("No question has that trace id. It may be past the retention period; the log may have it.")


def search_traces(
    workspace: Workspace,
    text: str = "",
    outcome: Outcome | None = None,
    before: str | None = None,
    whose: sa.ColumnElement[bool] | None = None,
) -> list[StoredTrace]:
    """A page, the latest first. Each word must be in the question, the answer or the trace id.

    `before` is the id of the last trace of the page before, so that new questions do not shift the pages.
    """
    t = traces.c
    places = (t.question, t.topic, t.answer, t.trace_id)
    conditions = [sa.or_(*(place.icontains(word, autoescape=True) for place in places)) for word in text.split()]
    if whose is not None:
        conditions.append(whose)
    if outcome:
        conditions.append(t.outcome == outcome)
    if before:
        last = find_trace(workspace, before).created_at
        conditions.append(sa.or_(t.created_at < last, sa.and_(t.created_at == last, t.trace_id < before)))
    return latest_traces(workspace, PAGE, *conditions)
