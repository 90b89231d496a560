"""Each week's random sample of answers, which staff mark right or wrong."""

from datetime import UTC, date, datetime, time, timedelta

import sqlalchemy as sa
from pydantic import BaseModel

from citedesk.errors import InputError
from citedesk.evaluation.cases import Case
from citedesk.storage.database import now
from citedesk.storage.traces import ERASED, EVALUATION_SUBJECT, WITHHELD, traces
from citedesk.storage.workspace import Workspace
from citedesk.tickets.activity import StoredTrace, find_trace, latest_traces

SAMPLE_SIZE = 20
MOST_CASES = 300  # each is asked again while the console waits


class Sample(BaseModel):
    week: date  # its Monday
    answers: list[StoredTrace]


def weekly_sample(workspace: Workspace, day: date | None = None) -> Sample:
    """Of the week that holds the day. Trace ids are random, so the lowest are a fair sample that needs no storing.

    While the week runs a later answer may take another's place. One that is marked already stays.
    """
    day, t = day or now().date(), traces.c
    monday = day - timedelta(days=day.weekday())
    sunday = date.fromordinal(min(monday.toordinal() + 6, date.max.toordinal()))
    in_week = t.created_at.between(datetime.combine(monday, time.min, UTC), datetime.combine(sunday, time.max, UTC))
    readable = (t.outcome == "answered", t.answer.not_in((WITHHELD, ERASED)), t.subject != EVALUATION_SUBJECT)
    lowest = sa.select(t.trace_id).where(t.pack == workspace.pack.id, in_week, *readable).order_by(t.trace_id)
    chosen = sa.or_(t.trace_id.in_(lowest.limit(SAMPLE_SIZE).correlate(None)), t.is_right.is_not(None))
    return Sample(week=monday, answers=latest_traces(workspace, MOST_CASES, in_week, chosen))


def mark(workspace: Workspace, trace_id: str, is_right: bool | None) -> StoredTrace:
    """Only a sampled answer: marks on answers that someone picked would bend the measured rate."""
    trace = find_trace(workspace, trace_id)
    if trace_id not in (answer.trace_id for answer in weekly_sample(workspace, trace.created_at.date()).answers):
        raise InputError("That answer is not in its week's sample, or no longer. Load the sample again.")
    workspace.update_rows(traces, traces.c.trace_id == trace_id, is_right=is_right)
    return trace.model_copy(update={"is_right": is_right})


def marked_cases(workspace: Workspace) -> list[Case]:
    """The marks on answers from documents, to calibrate on: one case a question, by its latest mark."""
    cases: dict[str, Case] = {}
    for trace in latest_traces(workspace, 10 * MOST_CASES, traces.c.is_right.is_not(None)):
        if {citation["kind"] for citation in trace.citations} == {"documents"}:
            question = trace.resolved or f"{trace.topic} {trace.question}".strip()
            accept = [[citation["quote"] for citation in trace.citations]] if trace.is_right else []
            case = Case(id=trace.trace_id, question=question, answerable=bool(trace.is_right), accept=accept)
            cases.setdefault(question.casefold(), case)
    return list(cases.values())[:MOST_CASES]
