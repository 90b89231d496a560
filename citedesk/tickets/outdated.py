"""Who holds an answer that they would no longer get, as its source has changed or gone, and telling them."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field

from citedesk import clock
from citedesk.errors import NotFoundError
from citedesk.library.corpus import Corpus
from citedesk.library.differences import Piece, marked
from citedesk.library.rows import DocumentRows
from citedesk.library.since_cited import QuoteTracker, Reason, Shift
from citedesk.schemas import Caller, Citation, CrewResponse, Outcome
from citedesk.search.visible import in_force
from citedesk.storage.traces import EVALUATION_SUBJECT, WITHHELD, marks_of, storable_answer, traces, whole_question
from citedesk.storage.workspace import Workspace
from citedesk.text.words import plain
from citedesk.tickets.approved import ApprovedAnswer, ApprovedAnswers
from citedesk.tickets.asking_again import AnswerNow
from citedesk.tickets.opening import write_to
from citedesk.tickets.tickets import select_tickets, tickets

MOST_ANSWERS = 50_000


class Today(BaseModel):
    """What the asker would be told now. An answer from their own record is left out."""

    final_answer: str
    outcome: Outcome
    citations: list[Citation]
    is_personal: bool

    @classmethod
    def of(cls, reply: CrewResponse) -> "Today":
        text = storable_answer(reply)
        citations = [] if text == WITHHELD else reply.citations
        return cls(final_answer=text, outcome=reply.outcome, citations=citations, is_personal=text == WITHHELD)


class Outdated(BaseModel):
    source: str
    change: Literal["changed", "removed"]
    quote: str
    asker: int = Field(description="Tells apart the people who got these words, without naming them.")
    question: str
    answered_at: datetime
    trace_id: str
    reason: Reason
    answer: str = Field(description="As it was given, or the correction that has gone out of date too.")
    now: Today | None = Field(description="Null while it is still to be asked again. Fetch the list once more.")
    now_in: str = Field(description="The document that has the change, if any.")
    heading: str
    difference: list[Piece]
    staff_only: bool
    told: bool = Field(description="Staff have written to them about this change.")


def outdated_answers(workspace: Workspace, corpus: Corpus, answer_now: AnswerNow) -> list[Outdated]:
    """The latest first."""
    return [found for _, found in _outdated(workspace, corpus, answer_now, sa.true())]


def answer_today(workspace: Workspace, trace_id: str, answer_now: AnswerNow) -> Today:
    rows = _answers(workspace, traces.c.trace_id == trace_id) if trace_id.isalnum() else []
    if not (reply := rows and answer_now(rows[0])):
        raise NotFoundError("There is no such answer. GET /outdated lists them.")
    return Today.of(reply)


def tell(
    workspace: Workspace, corpus: Corpus, answer_now: AnswerNow, staff: Caller, trace_ids: Collection[str], message: str
) -> list[str]:
    """Writes once to each person who holds one of these answers and has not been told. Returns a trace id for each."""
    told, threads = list[str](), dict[str, str]()
    for row, found in list(_outdated(workspace, corpus, answer_now, traces.c.trace_id.in_(trace_ids))):
        if found.told or not (reply := answer_now(row)):
            continue
        if row.subject not in threads:
            threads[row.subject] = write_to(workspace, staff, row.subject, found.question, message).id
            told.append(row.trace_id)
        this = traces.c.trace_id == row.trace_id
        workspace.update_rows(traces, this, correction=threads[row.subject], marks=_marks(reply))
    return told


def _outdated(
    workspace: Workspace, corpus: Corpus, answer_now: AnswerNow, which: sa.ColumnElement[bool]
) -> Iterator[tuple[sa.Row[Any], Outdated]]:
    approved = {answer.source: answer for answer in ApprovedAnswers(workspace).all()}
    tracker = QuoteTracker(DocumentRows(workspace), corpus, in_force(corpus, clock.today()))
    for_staff = _closed_to_users(corpus, approved)
    askers: dict[str, dict[str, int]] = defaultdict(dict)
    suspects = _answers(workspace, which & _may_be_outdated(workspace, which, tracker, approved))
    for row in (row for row in suspects if row.citations):  # an erased one has none
        citation, shift = _first_shift(row.citations, row.created_at, tracker, approved)
        if not shift and row.correction is None:
            continue
        reply = answer_now(row)
        is_held = bool(reply and _holds(row, reply, shift))
        if reply and (reply.outcome == "refused" or (is_held and not (shift and row.correction is not None))):
            continue
        shift = shift or Shift("changed", citation["source"] if citation["source"] in corpus.documents else "")
        quote = citation["quote"]
        yield (
            row,
            Outdated(
                source=citation["source"],
                change="removed" if shift.reason == "removed" else "changed",
                quote=quote,
                asker=askers[quote].setdefault(row.subject, len(askers[quote]) + 1),
                question=row.question,
                answered_at=row.created_at,
                trace_id=row.trace_id,
                reason=shift.reason,
                answer=row.answer if is_held else _last_told(workspace, row),
                now=reply and Today.of(reply),
                now_in=shift.now_in,
                heading=shift.heading,
                difference=shift.pieces,
                staff_only=_needs_rights(reply, row, for_staff),
                told=is_held,
            ),
        )


def _may_be_outdated(
    workspace: Workspace, which: sa.ColumnElement[bool], tracker: QuoteTracker, approved: Mapping[str, ApprovedAnswer]
) -> sa.ColumnElement[bool]:
    """Most answers share their citations with many others, and stand if the earliest of those does."""
    t, cited = traces.c, sa.cast(traces.c.citations, sa.Text)
    query = sa.select(cited, sa.func.min(t.created_at), sa.func.max(t.created_at)).where(t.outcome == "answered", which)
    sources = set()
    for text, first, last in workspace.select_rows(query.group_by(cited)):
        if citations := json.loads(text):
            is_alike = all(tracker.had_one_text(one["source"], first, last) for one in citations)
            if not is_alike or _first_shift(citations, first, tracker, approved)[1]:
                sources.add(citations[0]["source"])
    return sa.or_(t.correction.is_not(None), t.citations[0, "source"].as_string().in_(sources))


def _closed_to_users(corpus: Corpus, approved: Mapping[str, ApprovedAnswer]) -> set[str]:
    documents = {source for source, one in corpus.documents.items() if one.staff_only or one.without_notes is not one}
    return documents | {source for source, answer in approved.items() if answer.audience == "staff"}


def _first_shift(
    citations: list[dict[str, Any]], moment: datetime, tracker: QuoteTracker, approved: Mapping[str, ApprovedAnswer]
) -> tuple[dict[str, Any], Shift | None]:
    for citation in citations:
        source, quote, shift = citation["source"], citation["quote"], None
        if citation["kind"] == "documents":
            shift = tracker.shift(source, citation["locator"], quote, moment)
        elif citation["kind"] == "approved" and source not in approved:
            shift = Shift("removed")
        elif citation["kind"] == "approved" and plain(approved[source].answer) != plain(quote):
            shift = Shift("changed", pieces=marked([quote], [approved[source].answer]))
        if shift:
            return citation, shift
    return citations[0], None


def _holds(row: sa.Row[Any], reply: CrewResponse, shift: Shift | None) -> bool:
    """Whether what they were last told is what they would be told now. Earlier releases kept no marks."""
    if not row.marks and row.correction is not None:
        return shift is not None
    held = row.marks or marks_of(row.answer, (citation["quote"] for citation in row.citations))
    return not set(held).isdisjoint(_marks(reply))


def _marks(reply: CrewResponse) -> list[str]:
    return marks_of(reply.final_answer, (citation.quote for citation in reply.citations))


def _last_told(workspace: Workspace, row: sa.Row[Any]) -> str:
    threads = select_tickets(workspace, tickets.c.id == row.correction) if row.correction else []
    return threads[0].messages[0].text if threads else str(row.answer)


def _needs_rights(reply: CrewResponse | None, row: sa.Row[Any], for_staff: Collection[str]) -> bool:
    """Whether the answer may hold what a user cannot read. Its asker may have been staff only then."""
    return row.role != "user" and any(one.source in for_staff for one in (reply.citations if reply else ()))


def _answers(workspace: Workspace, which: sa.ColumnElement[bool]) -> list[sa.Row[Any]]:
    t = traces.c
    columns = t["trace_id", "created_at", "subject", "role", "answer", "citations", "marks", "correction"]
    query = sa.select(*columns, whole_question.label("question")).order_by(t.created_at.desc()).limit(MOST_ANSWERS)
    return list(workspace.select_rows(query.where(t.outcome == "answered", t.subject != EVALUATION_SUBJECT, which)))
