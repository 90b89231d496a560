"""What happened to each question, for staff to look into. A trace never holds a record's fields or a confidence."""

import hashlib
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from citedesk.schemas import MAY_HELP, CrewResponse, Evidence
from citedesk.storage.database import UtcDateTime, metadata, now
from citedesk.storage.workspace import Workspace
from citedesk.text.words import plain

EVALUATION_SUBJECT = "citedesk eval"  # its questions are left out of the gaps and the charts
WITHHELD = "(an answer about a person, which is not stored)"
ERASED = "(from a document that was erased)"

traces = sa.Table(
    "traces",
    metadata,
    sa.Column("trace_id", sa.String, primary_key=True),
    sa.Column("pack", sa.String, nullable=False),
    sa.Column("subject", sa.String, nullable=False),
    sa.Column("created_at", UtcDateTime, nullable=False, index=True),
    sa.Column("question", sa.Text, nullable=False),  # masked; empty when the message was blocked
    sa.Column("topic", sa.Text, nullable=False),  # the earlier question that a follow-up continues
    sa.Column("tools", sa.JSON, nullable=False),
    sa.Column("outcome", sa.String, nullable=False),
    sa.Column("answer", sa.Text, nullable=False),
    sa.Column("citations", sa.JSON, nullable=False),
    sa.Column("cached", sa.Boolean, nullable=False),
    sa.Column("duration_ms", sa.Float, nullable=False),
    sa.Column("steps", sa.JSON, nullable=False),  # [{"name", "ms", ...what the step decided}]
    sa.Column("helpful", sa.Boolean),
    sa.Column("role", sa.String),  # the asker's
    sa.Column("resolved", sa.Text),  # the whole question, where `question` was a follow-up
    sa.Column("certainty", sa.String),
    sa.Column("is_right", sa.Boolean),  # staff's mark on an answer in the weekly sample
    sa.Column("dismissed", sa.Boolean, nullable=False, default=False),  # from the gaps
    sa.Column("conversation", sa.String),  # a digest of its session id
    sa.Column("marks", sa.JSON(none_as_null=True)),  # of the answer that the asker holds; never shown
    sa.Column("correction", sa.String),  # the ticket that last corrected it; empty if that is not known
)
whole_question = sa.func.coalesce(traces.c.resolved, sa.func.trim(traces.c.topic + " " + traces.c.question))
_insert = traces.insert()


@dataclass
class Trace:
    """One request on its way through the desk. The log line and the stored trace are both made from it."""

    endpoint: str
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    started: float = field(default_factory=time.perf_counter)
    subject: str | None = None
    role: str | None = None
    session_id: str | None = None
    question: str | None = None
    topic: str = ""
    blocked_by: str | None = None
    tools: list[str] = field(default_factory=list)
    steps: list[dict[str, Any]] = field(default_factory=list)
    response: CrewResponse | None = None
    is_rehearsal: bool = False  # nobody asked, so it is not stored

    @property
    def duration_ms(self) -> float:
        return _ms_since(self.started)

    @contextmanager
    def step(self, name: str) -> Iterator[dict[str, Any]]:
        """Times a stage, which notes what it decided in the dict that it is given."""
        details: dict[str, Any] = {"name": name}
        self.steps.append(details)
        start = time.perf_counter()
        try:
            yield details
        finally:
            details["ms"] = _ms_since(start)


def storable_answer(response: CrewResponse) -> str:
    return WITHHELD if any(evidence.personal for evidence in response.evidence) else response.final_answer


def marks_of(answer: str, quotes: Iterable[str]) -> list[str]:
    """Two answers that share a mark are the same: they have the same words, or rest on the same ones."""
    return [_digest(plain(answer.removeprefix(MAY_HELP))), _digest(repr(sorted(map(plain, quotes))))]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _kind(evidence: Evidence | None) -> str:
    """What was worked out from a document goes out of date with it."""
    return evidence.kind if evidence and evidence.kind != "worked_out" else "documents"


def save(workspace: Workspace, trace: Trace, response: CrewResponse) -> None:
    if response.confidential or trace.is_rehearsal:
        return
    # A real model's answer cites passages that its evidence, which is then documents, does not list.
    found_by = {citation: evidence for evidence in response.evidence for citation in evidence.citations}
    citations = [
        citation.model_dump()
        | {"kind": _kind(found_by.get(citation))}
        | ({"quote": ""} if _kind(found_by.get(citation)) != "documents" and found_by[citation].personal else {})
        for citation in response.citations
    ]
    values = {
        "trace_id": trace.id,
        "pack": workspace.pack.id,
        "subject": trace.subject,
        "created_at": now(),
        "question": trace.question or "",
        "topic": trace.topic,
        "role": trace.role,
        "resolved": response.resolved_query,
        "certainty": response.certainty,
        "tools": trace.tools,
        "outcome": response.outcome,
        "answer": storable_answer(response),
        "citations": citations,
        "cached": response.cached,
        "duration_ms": trace.duration_ms,
        "steps": trace.steps,
        "conversation": _digest(trace.session_id or ""),
        "marks": marks_of(response.final_answer, (citation.quote for citation in response.citations)),
    }
    with workspace.database.begin() as connection:
        connection.execute(_insert, values)


def forget(workspace: Workspace, subject: str) -> int:
    return workspace.delete_rows(traces, traces.c.subject == subject)


def expire(workspace: Workspace, before: datetime) -> int:
    return workspace.delete_rows(traces, traces.c.created_at < before)


def _ms_since(start: float) -> float:
    return round(1000 * (time.perf_counter() - start), 2)
