"""What people asked and did not get: unanswered and thumbed-down questions, grouped by meaning."""

from collections import defaultdict
from datetime import UTC, datetime
from threading import Lock
from typing import Any

import numpy as np
import sqlalchemy as sa
from pydantic import BaseModel, Field

from citedesk.library.corpus import Vector
from citedesk.models.embedder import DIMENSIONS, embed
from citedesk.storage.traces import EVALUATION_SUBJECT, marks_of, traces, whole_question
from citedesk.storage.workspace import Workspace
from citedesk.tickets.approved import ApprovedAnswers
from citedesk.tickets.asking_again import AnswerNow
from citedesk.tickets.paraphrases import NEAR

MOST_QUESTIONS = 2000
_SAME_GAP = 0.72
_NEVER = datetime.min.replace(tzinfo=UTC)

_kept: dict[int, Vector] = {}
_embedding = Lock()


class Gap(BaseModel):
    question: str  # the commonest wording
    count: int
    thumbs_down: int
    last_asked: datetime
    wordings: list[str]
    trace_id: str  # of the latest time
    trace_ids: list[str] = Field(description="Of every time. POST /gaps/dismiss takes them.")
    staff_get_an_answer: bool = Field(description="Staff have been given an answer that these askers cannot get.")


def find_gaps(workspace: Workspace, answer_now: AnswerNow, *, dismissed: bool = False) -> list[Gap]:
    """The most asked first. Each asking drops out once that asker can get an answer."""
    asked, answered, for_staff = _unanswered(workspace, dismissed)
    questions = sorted(asked, key=lambda question: -len(asked[question]))
    vectors = _vectors(questions)
    likeness = vectors @ vectors.T
    approved = ApprovedAnswers(workspace).all()
    closeness = vectors @ embed([answer.question for answer in approved]).T
    is_leader = np.zeros(len(questions), bool)  # of a group, as its commonest wording
    groups: dict[int, list[str]] = defaultdict(list)
    for place, question in enumerate(questions):
        near = [approved[at].approved_at for at in np.flatnonzero(closeness[place] >= NEAR)]
        news = max([*near, answered.get(question, _NEVER)])
        asked[question] = [row for row in asked[question] if row.created_at >= news or not _is_met(row, answer_now)]
        if not asked[question]:
            continue
        cosines = likeness[place] * is_leader
        is_leader[place] = cosines.max() < _SAME_GAP
        groups[place if is_leader[place] else int(cosines.argmax())].append(question)
    gaps = []
    for wordings in groups.values():
        rows = [row for wording in wordings for row in asked[wording]]
        latest = max(rows, key=lambda row: row.created_at)
        gaps.append(
            Gap(
                question=wordings[0],
                count=len(rows),
                thumbs_down=sum(row.helpful is False for row in rows),
                last_asked=latest.created_at,
                wordings=wordings[:10],
                trace_id=latest.trace_id,
                trace_ids=[row.trace_id for row in rows],
                staff_get_an_answer=not for_staff.isdisjoint(wordings) and not all(map(_by_staff, rows)),
            )
        )
    return sorted(gaps, key=lambda gap: (gap.count, gap.last_asked), reverse=True)


def dismiss(workspace: Workspace, trace_ids: list[str], dismissed: bool = True) -> int:
    """Sets these askings aside. The question shows again if it is asked again, counted from then."""
    return workspace.update_rows(traces, traces.c.trace_id.in_(trace_ids), dismissed=dismissed)


def _vectors(questions: list[str]) -> Vector:
    """Each is worked out once, as a list's worth takes seconds. They are kept by hash, so that no question is."""
    with _embedding:
        new = [question for question in questions if hash(question) not in _kept]
        _kept.update(zip(map(hash, new), embed(new), strict=True))
        vectors = np.reshape([_kept[hash(question)] for question in questions], (-1, DIMENSIONS))
        if len(_kept) > 4 * MOST_QUESTIONS:
            _kept.clear()
    return vectors


def _by_staff(row: Any) -> bool:
    return row.role in ("staff", "admin")


def _is_met(row: sa.Row[Any], answer_now: AnswerNow) -> bool:
    """Where they were answered, but badly, it takes another answer."""
    if not (reply := answer_now(row)) or reply.outcome != "answered":
        return False
    held = row.marks or marks_of(row.answer, ())
    return set(held).isdisjoint(marks_of(reply.final_answer, (citation.quote for citation in reply.citations)))


def _unanswered(workspace: Workspace, dismissed: bool) -> tuple[dict[str, list[Any]], dict[str, datetime], set[str]]:
    """Each wording's failures, the latest first; when it was last answered; and those that only staff were."""
    t, whole = traces.c, whole_question.label("question")
    real = (t.pack == workspace.pack.id, t.subject != EVALUATION_SUBJECT, t.question != "")
    failed = sa.or_(t.outcome == "unknown", t.helpful.is_(False), t.is_right.is_(False))
    recent = sa.select(whole, *t["trace_id", "created_at", "subject", "role", "tools", "helpful", "outcome"])
    recent = recent.add_columns(t.answer, t.marks).where(*real, failed, t.dismissed == dismissed)
    answers = sa.select(whole, t.role, t.created_at).where(*real, t.outcome == "answered", ~failed.is_(True)).subquery()
    last = sa.func.max(answers.c.created_at)
    latest = sa.select(answers.c.question, answers.c.role, last).group_by(answers.c.question, answers.c.role)
    asked = defaultdict(list)
    with workspace.database.connect() as connection:
        solved = connection.execute(latest.order_by(last)).all()
        for row in connection.execute(recent.order_by(t.created_at.desc()).limit(MOST_QUESTIONS)):
            # An id that is in no table is not a gap in the documents.
            if row.helpful is False or row.outcome == "answered" or "rag_search" in row.tools:
                asked[row.question].append(row)
    for_staff = {row.question for row in solved if _by_staff(row)}
    for_all = {row.question for row in solved if row.role == "user"}
    return asked, {question: at for question, _, at in solved}, for_staff - for_all
