"""Answers that staff approved: stored, kept under review, and served for their question and its paraphrases."""

import hashlib
import json
import secrets
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from threading import Lock
from typing import Any, Literal

import numpy as np
import sqlalchemy as sa
from pydantic import BaseModel, Field

from citedesk import clock
from citedesk.errors import ConflictError, NotFoundError
from citedesk.library.corpus import Corpus, Vector
from citedesk.library.events import FORGOTTEN
from citedesk.library.passages import NOTES_SUFFIX
from citedesk.library.rows import DocumentRows
from citedesk.models.embedder import embed
from citedesk.packs.people import AppliesTo
from citedesk.safety.masking import mask
from citedesk.schemas import Caller, Citation, Evidence
from citedesk.search.visible import in_force
from citedesk.storage import undone
from citedesk.storage.database import UtcDateTime, metadata, now, put
from citedesk.storage.traces import traces
from citedesk.storage.workspace import Workspace
from citedesk.text.words import words
from citedesk.tickets.answer_sources import AnswerSources, Grounds
from citedesk.tickets.askers import name_of
from citedesk.tickets.paraphrases import NEAR, asks_the_same

SOURCE_PREFIX = "approved/"
_ON_SUBJECT = 0.4  # the cosine from which a passage counts as being about an answer's subject
_CANDIDATES = 3
MOST_EARLIER = 50
Audience = Literal["everyone", "staff"]

approved_answers = sa.Table(
    "approved_answers",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("question", sa.Text, nullable=False),
    sa.Column("answer", sa.Text, nullable=False),
    sa.Column("audience", sa.String, nullable=False),
    sa.Column("approved_by", sa.String, nullable=False),
    sa.Column("approved_at", UtcDateTime, nullable=False),
    sa.Column("related", sa.JSON, nullable=False),  # the digest of each document on its subject, when it was approved
    sa.Column("edition", sa.Integer, nullable=False),  # random at each write, so their sum changes with any of them
    sa.Column("earlier", sa.JSON, nullable=False),  # what it replaced, the latest first
    sa.Column("rests_on", sa.JSON),  # answer_sources.Grounds; null on an answer of the first release
    sa.Column("applies_to", sa.JSON, nullable=False, server_default="{}"),
)


class EarlierAnswer(BaseModel):
    question: str
    answer: str
    audience: Audience
    approved_by: str
    approved_at: datetime


class ApprovedAnswer(EarlierAnswer):
    id: str
    applies_to: AppliesTo = Field(default={}, description="By a column of the records. Empty for everyone.")
    earlier: list[EarlierAnswer] = []
    related: dict[str, str] = Field(default={}, exclude=True)
    rests_on: Grounds | None = Field(default=None, exclude=True)
    withheld_for: list[str] = Field(default=[], description="Meant for everyone, it rests on these staff documents.")
    needs_review: bool = False
    changed_documents: list[str] = []
    paused_for: list[str] = Field(default=[], description="It is not served, as what it rests on in these has changed.")
    revision: str = Field(default="", description="Send it with a change, to get 409 if another came first.")

    @property
    def meant_for(self) -> Audience:
        return "everyone" if self.withheld_for else self.audience

    @property
    def source(self) -> str:
        return SOURCE_PREFIX + self.id


class ApprovedEvidence(Evidence):
    kind: str = "approved"
    personal: bool = Field(default=False, exclude=True)
    question: str
    applies_to: AppliesTo = {}


class ApprovedAnswers:
    """`documents` is needed to serve answers: without it none is known to be out of date."""

    def __init__(self, workspace: Workspace, documents: Callable[[], Corpus] | None = None) -> None:
        self._workspace, self._documents, self._turn = workspace, documents, DocumentRows(workspace).turn
        self._in_pack = approved_answers.c.pack == workspace.pack.id
        self._version = sa.select(sa.func.sum(approved_answers.c.edition)).where(self._in_pack)
        self._vectors: dict[str, Vector] = {}
        self._embedding = Lock()
        self._sources = AnswerSources(workspace)

    def version(self) -> int:
        with self._workspace.database.connect() as connection:
            return connection.scalar(self._version) or 0

    def all(self) -> list[ApprovedAnswer]:
        rows = self._workspace.select_rows(approved_answers.select().order_by(approved_answers.c.approved_at.desc()))
        answers = [ApprovedAnswer(**row._asdict(), revision=str(row.edition)) for row in rows]
        for old in (answer for answer in answers if answer.rests_on is None):
            old.rests_on = self._sources.earlier_grounds(old.question, old.answer, old.related, old.approved_at)
        grounds = [answer.rests_on or {} for answer in answers]
        for answer, secrets_used in zip(answers, self._sources.secrets(grounds), strict=True):
            if secrets_used and answer.audience == "everyone":
                answer.audience, answer.withheld_for = "staff", secrets_used
        return answers

    def get(self, answer_id: str, revision: str | None = None) -> ApprovedAnswer:
        found = next((answer for answer in self.all() if answer.id == answer_id), None)
        if not found:
            raise NotFoundError("There is no such approved answer. It may have been withdrawn.")
        if revision not in (None, found.revision):
            raise ConflictError(f"{found.approved_by} has changed this answer meanwhile. Look at it and try again.")
        return found

    def scopes(self) -> list[AppliesTo]:
        return [answer.applies_to for answer in self.all()]

    def existing(self, question: str, audience: Audience, applies_to: AppliesTo | None = None) -> ApprovedAnswer | None:
        """The answer that approving this question would replace."""
        same = (words(mask(question, self._workspace.pack)), audience, applies_to or {})
        return next((old for old in self.all() if (words(old.question), old.meant_for, old.applies_to) == same), None)

    def find(
        self, question: str, caller: Caller, follows: str = "", fits: Callable[[AppliesTo], bool] | None = None
    ) -> ApprovedEvidence | None:
        """`fits` says whether an answer for such people will do. One for some people comes before one for all."""
        answers = [answer for answer in self.all() if caller.is_staff or answer.audience == "everyone"]
        answers = [answer for answer in answers if not fits or fits(answer.applies_to)]
        answers.sort(key=lambda answer: not answer.applies_to)
        if not answers:
            return None
        cosines = self._embedded([answer.question for answer in answers]) @ embed([question])[0]
        # Stable, so that of two answers to one question the later one serves.
        for place in np.argsort(-cosines, kind="stable")[:_CANDIDATES]:
            answer = answers[place]
            if cosines[place] >= NEAR and asks_the_same(answer.question, question, follows):
                if self._documents and self._paused_for(answer, self._documents()):
                    return None
                locator = f"Approved by {name_of(self._workspace, answer.approved_by)} on {answer.approved_at:%Y-%m-%d}"
                citation = Citation(source=answer.source, locator=locator, quote=answer.answer)
                return ApprovedEvidence(
                    outcome="answered",
                    text=answer.answer,
                    citations=[citation],
                    question=answer.question,
                    applies_to=answer.applies_to,
                    confidence=min(round(float(cosines[place]), 3), 1),
                )
        return None

    def approve(
        self,
        question: str,
        answer: str,
        audience: Audience,
        staff: Caller,
        corpus: Corpus,
        release: bool = False,
        applies_to: AppliesTo | None = None,
        replace: bool = True,
    ) -> ApprovedAnswer:
        """For a question and audience that have an answer, it follows that one, which is kept."""
        wanted = {"question": question, "answer": answer, "audience": audience, "applies_to": applies_to or {}}
        embed([question])  # the model is loaded while no other writer waits
        with self._turn() as connection:
            old = self.existing(question, audience, applies_to)
            if old and old.answer != answer and not replace:
                raise ConflictError(f"{old.approved_by} has approved another answer to this question: “{old.answer}”")
            answer_id = self._save(connection, old, wanted, staff, corpus, release)
        return self.get(answer_id)

    def edit(
        self,
        answer_id: str,
        changes: Mapping[str, Any],
        staff: Caller,
        corpus: Corpus,
        release: bool = False,
        revision: str | None = None,
    ) -> ApprovedAnswer:
        """Approves it anew. What `changes` does not name stays as it is at that moment."""
        with self._turn() as connection:
            old = self.get(answer_id, revision)
            was = {
                "question": old.question,
                "answer": old.answer,
                "audience": old.meant_for,
                "applies_to": old.applies_to,
            }
            wanted: dict[str, Any] = {**was, **changes}
            other = self.existing(wanted["question"], wanted["audience"], wanted["applies_to"])
            if other and other.id != old.id:
                raise ConflictError(f"That question has another answer: “{other.answer}” Withdraw one of the two.")
            self._save(connection, old, wanted, staff, corpus, release)
        return self.get(answer_id)

    def withdraw(self, answer_id: str, revision: str | None = None) -> None:
        with self._turn() as connection:
            this = approved_answers.c.id == self.get(answer_id, revision).id
            connection.execute(approved_answers.delete().where(self._in_pack, this))
            undone.note(connection, self._workspace.pack.id, "answer", answer_id)

    def under_review(self, corpus: Corpus) -> list[ApprovedAnswer]:
        """Every answer, marked where a document on its subject came, changed or went since it was approved."""
        answers = self.all()
        for answer, vector in zip(answers, self._embedded([answer.question for answer in answers]), strict=True):
            sources = {*answer.related, *_related(corpus, vector)}
            answer.changed_documents = sorted(s for s in sources if _digest(corpus, s) != answer.related.get(s))
            answer.paused_for = self._paused_for(answer, corpus)
            answer.needs_review = bool(answer.changed_documents or answer.paused_for)
        return answers

    def _save(
        self,
        connection: sa.Connection,
        old: ApprovedAnswer | None,
        wanted: Mapping[str, Any],
        staff: Caller,
        corpus: Corpus,
        release: bool,
    ) -> str:
        question = mask(wanted["question"], self._workspace.pack)
        answer, audience = wanted["answer"], wanted["audience"]
        earlier, grounds = old.earlier if old else [], self._sources.grounds(corpus, question, answer)
        if old and (old.question, old.answer, old.meant_for) == (question, answer, audience):
            secret = self._sources.still_secret(grounds)  # what was released stays so
            grounds = {**(old.rests_on or {}), **{name: grounds[name] for name in grounds.keys() - secret.keys()}}
        elif old:
            earlier = [EarlierAnswer(**old.model_dump()), *earlier][:MOST_EARLIER]
        grounds |= self._sources.still_secret(old.rests_on or {}) if old else {}
        if release and audience == "everyone":
            grounds = self._sources.release(connection, grounds, question, staff.subject)
        answer_id = old.id if old else secrets.token_hex(6)
        values = {
            **wanted,
            "question": question,
            "earlier": [version.model_dump(mode="json") for version in earlier],
            "approved_by": staff.subject,
            "approved_at": now(),
            "related": _related(corpus, embed([question])[0], grounds),
            "rests_on": grounds,
            "edition": _new_edition(),
        }
        put(connection, approved_answers, pack=self._workspace.pack.id, id=answer_id, **values)
        return answer_id

    def _paused_for(self, answer: ApprovedAnswer, corpus: Corpus) -> list[str]:
        """A ground that was out of force when the answer was last approved is not among the related documents."""
        grounds = [name for name in answer.rests_on or () if name.removesuffix(NOTES_SUFFIX) in answer.related]
        return self._sources.undermined(corpus, grounds, answer.answer, answer.approved_at) if grounds else []

    def _embedded(self, questions: list[str]) -> Vector:
        with self._embedding:
            new = [question for question in questions if question not in self._vectors]
            self._vectors.update(zip(new, embed(new), strict=True))
            return np.array([self._vectors[question] for question in questions])


def forget(workspace: Workspace, subject: str) -> int:
    """The answers are the organisation's, and stay; the approver's name goes."""
    theirs = (approved_answers.c.pack == workspace.pack.id, approved_answers.c.approved_by == subject)
    histories = sa.select(approved_answers.c.id, approved_answers.c.earlier).where(theirs[0])
    names = {subject, name_of(workspace, subject)}
    with workspace.database.begin() as connection:
        for name in names:
            _take_name_off_traces(connection, workspace.pack.id, name)
        for answer_id, earlier in connection.execute(histories).all():
            nameless = [old | {"approved_by": FORGOTTEN} if old["approved_by"] == subject else old for old in earlier]
            if nameless != earlier:
                this = approved_answers.update().where(theirs[0], approved_answers.c.id == answer_id)
                connection.execute(this.values(earlier=nameless))
        update = approved_answers.update().where(*theirs).values(approved_by=FORGOTTEN, edition=_new_edition())
        return connection.execute(update).rowcount


def _take_name_off_traces(connection: sa.Connection, pack: str, subject: str) -> None:
    """A trace holds the locator of each approved answer that it cited, and that names the approver."""
    t = traces.c
    named, nameless = (json.dumps(f"Approved by {name} on ")[1:-1] for name in (subject, FORGOTTEN))
    citing = sa.cast(t.citations, sa.Text).contains(named, autoescape=True)
    for row in connection.execute(sa.select(t.trace_id, t.citations, t.steps).where(t.pack == pack, citing)).all():
        citations, steps = json.loads(json.dumps([row.citations, row.steps]).replace(named, nameless))
        connection.execute(traces.update().where(t.trace_id == row.trace_id).values(citations=citations, steps=steps))


def _new_edition() -> int:
    return secrets.randbelow(2**31 - 1) + 1


def _related(corpus: Corpus, vector: Vector, grounds: Iterable[str] = ()) -> dict[str, str | None]:
    near = {passage.source for passage, cosine in corpus.nearest(vector, 10) if cosine >= _ON_SUBJECT}
    near |= {name.removesuffix(NOTES_SUFFIX) for name in grounds}
    return {one.source: _digest(corpus, one.source) for one in in_force(corpus, clock.today()) if one.source in near}


def _digest(corpus: Corpus, source: str) -> str | None:
    if source not in corpus.documents:
        return None
    return hashlib.sha256("\n".join(p.text for p in corpus.documents[source].passages).encode()).hexdigest()[:16]
