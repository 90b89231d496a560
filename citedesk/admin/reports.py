"""How the desk did in a period: in all, and by day, topic and audience."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa
from pydantic import BaseModel, Field

from citedesk.errors import InputError
from citedesk.evaluation.report import Share, share_of
from citedesk.storage.database import now
from citedesk.storage.traces import EVALUATION_SUBJECT, traces
from citedesk.storage.workspace import Workspace
from citedesk.tickets.tickets import messages, tickets

MOST_DAYS = 366
_AUDIENCES = {"user": "Users", "staff": "Staff", "admin": "Staff", None: "Not recorded"}


class Figures(BaseModel):
    name: str = Field(description="The day, topic or audience.")
    questions: int
    answered: int = Field(
        description="Given an answer, right or not. Those from before certainty was kept are neither."
    )
    sure: int
    likely: int
    unknown: int
    thumbs_up: int
    thumbs_down: int
    right: Share | None = Field(description="Of the answers that staff marked, with its 95% interval.")
    p50_ms: float | None
    p95_ms: float | None


class TicketFigures(BaseModel):
    opened: int
    waiting: int = Field(description="Of those, the ones that are open now.")
    p50_hours_to_reply: float | None
    p95_hours_to_reply: float | None


class ActivityReport(BaseModel):
    first: date
    last: date
    total: Figures
    right_when_sure: Share | None
    right_when_likely: Share | None
    tickets: TicketFigures
    days: list[Figures]
    topics: list[Figures]
    audiences: list[Figures]


class _Asked(NamedTuple):
    """Questions that are alike in all but the time that they took."""

    day: str
    topic: str
    audience: str
    outcome: str
    certainty: str | None
    helpful: bool | None
    is_right: bool | None
    durations_ms: list[float]


def activity_report(workspace: Workspace, first: date | None = None, last: date | None = None) -> ActivityReport:
    """For UTC days, both included; by default the last 30."""
    last = last or now().date()
    first = first or date.fromordinal(max(last.toordinal() - 29, 1))
    length = (last - first).days + 1
    if not 1 <= length <= MOST_DAYS:
        raise InputError(f"The period from {first} to {last} cannot be reported. Choose one of 1 to {MOST_DAYS} days.")
    period = datetime.combine(first, time.min, UTC), datetime.combine(last, time.max, UTC)
    with workspace.database.connect() as connection:
        asked = _asked(connection, workspace.pack.id, period)
        handed_over = _ticket_figures(connection, workspace.pack.id, period)
    by_day = _grouped(asked, lambda one: one.day)
    days = [str(first + timedelta(days=offset)) for offset in range(length)]
    return ActivityReport(
        first=first,
        last=last,
        total=_figures("All", asked),
        right_when_sure=_right(one for one in asked if one.certainty == "sure"),
        right_when_likely=_right(one for one in asked if one.certainty == "likely"),
        tickets=handed_over,
        days=[_figures(day, by_day[day]) for day in days],
        topics=_ranked(_grouped(asked, lambda one: one.topic)),
        audiences=_ranked(_grouped(asked, lambda one: one.audience)),
    )


def _asked(connection: sa.Connection, pack: str, period: tuple[datetime, datetime]) -> list[_Asked]:
    """The database groups them: to read a month's traces one by one takes most of a second."""
    t = traces.c
    query = sa.select(
        sa.func.date(t.created_at).label("day"),
        *t["role", "outcome", "certainty", "helpful", "is_right", "duration_ms"],
        t.citations[0, "kind"].as_string().label("kind"),
        t.citations[0, "source"].as_string().label("source"),
        sa.case((t.outcome == "unknown", sa.cast(t.steps, sa.Text))).label("steps"),
    )
    rows = query.where(t.pack == pack, t.subject != EVALUATION_SUBJECT, t.created_at.between(*period)).subquery()
    alike = [column for column in rows.c if column.name != "duration_ms"]
    durations = sa.func.aggregate_strings(sa.cast(rows.c.duration_ms, sa.Text), " ").label("durations")
    return [
        _Asked(str(row.day), _topic(row), _AUDIENCES[row.role], *row[2:6], list(map(float, row.durations.split())))
        for row in connection.execute(sa.select(*alike, durations).group_by(*alike))
    ]


def _topic(row: sa.Row[*tuple[Any, ...]]) -> str:
    """The source that answered, or else the one that came nearest."""
    if row.source is not None:
        return "Approved answers" if row.kind == "approved" else str(row.source)
    if row.outcome != "unknown":
        return "Refused" if row.outcome == "refused" else "Greetings and questions back"
    nearest = [source for step in json.loads(row.steps) for source in step.get("sources", [])]
    return nearest[0].partition(": ")[0] if nearest else "Nothing near"


def _grouped(asked: list[_Asked], key: Callable[[_Asked], str]) -> dict[str, list[_Asked]]:
    groups = defaultdict(list)
    for one in asked:
        groups[key(one)].append(one)
    return groups


def _ranked(groups: dict[str, list[_Asked]]) -> list[Figures]:
    return sorted((_figures(name, groups[name]) for name in groups), key=lambda one: (-one.questions, one.name))


def _figures(name: str, asked: list[_Asked]) -> Figures:
    counts = Counter[str | bool | None]()
    for one in asked:
        for value in (one.outcome, one.certainty, one.helpful):
            counts[value] += len(one.durations_ms)
    durations = [duration for one in asked for duration in one.durations_ms]
    p50, p95 = _median_and_tail(durations)
    return Figures(
        name=name,
        questions=len(durations),
        answered=counts["answered"],
        sure=counts["sure"],
        likely=counts["likely"],
        unknown=counts["unknown"],
        thumbs_up=counts[True],
        thumbs_down=counts[False],
        right=_right(asked),
        p50_ms=p50,
        p95_ms=p95,
    )


def _right(asked: Iterable[_Asked]) -> Share | None:
    return share_of([one.is_right for one in asked if one.is_right is not None for _ in one.durations_ms])


def _ticket_figures(connection: sa.Connection, pack: str, period: tuple[datetime, datetime]) -> TicketFigures:
    """A ticket that staff began, which has no conversation to answer, is not counted."""
    t, m = tickets.c, messages.c
    replied = sa.select(sa.func.min(m.created_at)).where(m.pack == t.pack, m.ticket_id == t.id, m.from_staff)
    query = sa.select(t.state, t.created_at, replied.scalar_subquery().label("replied_at"))
    rows = connection.execute(query.where(t.pack == pack, t.created_at.between(*period))).all()
    rows = [row for row in rows if not row.replied_at or row.replied_at > row.created_at]
    hours = [(row.replied_at - row.created_at) / timedelta(hours=1) for row in rows if row.replied_at]
    p50, p95 = _median_and_tail(hours)
    waiting = sum(row.state == "open" for row in rows)
    return TicketFigures(opened=len(rows), waiting=waiting, p50_hours_to_reply=p50, p95_hours_to_reply=p95)


def _median_and_tail(values: Sequence[float]) -> list[float] | list[None]:
    return [round(float(value), 3) for value in np.percentile(values, [50, 95])] if values else [None, None]
