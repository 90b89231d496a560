"""Which documents an approved answer rests on. While one of them is for staff only, so is the answer."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

import sqlalchemy as sa

from citedesk import clock
from citedesk.library import events
from citedesk.library.audiences import Audiences
from citedesk.library.corpus import Corpus, IndexedDocument
from citedesk.library.folder import in_staff_folder
from citedesk.library.passages import NOTES_SUFFIX, Passage
from citedesk.library.rows import DocumentRows
from citedesk.library.since_cited import QuoteTracker
from citedesk.library.wording import Wording
from citedesk.models import embedder
from citedesk.search.visible import in_force
from citedesk.storage.workspace import Workspace
from citedesk.text.sentences import split_sentences
from citedesk.text.words import terms

Grounds = dict[str, int]  # each document's version

_ON_SUBJECT = 0.4  # cosines
_SAYS_THE_SAME = 0.6
_AS_NEAR = 0.03
_TAKEN = 1 / 3  # of the words that the answer adds to its question
_NEIGHBOURS = 10


class AnswerSources:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._rows, self._audiences = workspace, DocumentRows(workspace), Audiences(workspace)
        self._worked_out: dict[tuple[str, datetime], Grounds] = {}
        self._tracker = lru_cache(1)(lambda corpus, day: QuoteTracker(self._rows, corpus, in_force(corpus, day)))

    def grounds(self, corpus: Corpus, question: str, answer: str) -> Grounds:
        """By wording, by the words and figures that it takes, and by meaning. Public text comes first in each."""
        documents = corpus.documents
        secret = {source for source, one in documents.items() if one.staff_only} | {s + NOTES_SUFFIX for s in documents}
        sources: set[str] = set()
        near = [passage for one in documents.values() for passage in _unsearchable_on(question, one)]
        sentences = [sentence for line in answer.splitlines() if line.strip() for sentence in split_sentences(line)]
        for vector in embedder.embed([f"{question} {sentence}" for sentence in sentences]):
            hits = [(_named(p), cosine) for p, cosine in corpus.nearest(vector, _NEIGHBOURS) if cosine >= _ON_SUBJECT]
            near += [passage for passage, _ in hits]
            best = [p.source for p, cosine in hits if cosine >= max(hits[0][1] - _AS_NEAR, _SAYS_THE_SAME)]
            sources.update(sorted(best, key=secret.__contains__)[:1])
        sources |= _suppliers(question, answer, near, secret)
        found = {source: documents[source.removesuffix(NOTES_SUFFIX)].version for source in sources}
        copied = self._audiences.given_away_by(Wording.of([answer]), self._rows.for_staff())
        return found | {one.source: one.number for one in copied}

    def undermined(self, corpus: Corpus, sources: Iterable[str], answer: str, approved_at: datetime) -> list[str]:
        """Those whose section that the answer rests on has changed or gone since it was approved."""
        tracker = self._tracker(corpus, clock.today())
        shifts = {
            source: tracker.shift(source.removesuffix(NOTES_SUFFIX), "", answer, approved_at) for source in sources
        }
        return sorted(source for source, shift in shifts.items() if shift and shift.reason != "added to")

    def earlier_grounds(self, question: str, answer: str, related: Iterable[str], approved_at: datetime) -> Grounds:
        """For an answer of the first release, which noted only the documents on its subject. It needs no model."""
        if (answer, approved_at) in self._worked_out:
            return self._worked_out[answer, approved_at]
        histories = [history for source in related if (history := self._rows.history(source)).versions]
        versions = [history.as_of(approved_at) or history.versions[0] for history in histories]
        near = [passage for version in versions for passage in self._rows.passages(version.edition)]
        secret = {version.source for version in versions if self._audiences.staff_only(version)}
        # A document that went before the upgrade has no text to clear the answer by.
        sources = _suppliers(question, answer, near, secret) | (secret - {passage.source for passage in near})
        grounds = {version.source: version.number for version in versions if version.source in sources}
        return self._worked_out.setdefault((answer, approved_at), grounds)

    def secrets(self, grounds: Sequence[Mapping[str, int]]) -> list[list[str]]:
        """For each answer, those of its grounds that users may not read."""
        for_staff = {(one.source, one.number) for one in self._rows.for_staff()} if any(grounds) else set()
        config = self._workspace.pack.config.documents

        def is_secret(name: str, number: int) -> bool:
            source = name.removesuffix(NOTES_SUFFIX)
            deck = self._rows.history(source).numbered(number) if source != name else None
            return (
                (source, number) in for_staff or in_staff_folder(config, source) or bool(deck and not deck.notes_open)
            )

        return [sorted(name for name, number in each.items() if is_secret(name, number)) for each in grounds]

    def still_secret(self, grounds: Grounds) -> Grounds:
        return {source: grounds[source] for source in self.secrets([grounds])[0]}

    def release(self, connection: sa.Connection, grounds: Grounds, question: str, actor: str) -> Grounds:
        """Someone has said that the answer gives nothing away. That goes into each secret document's history."""
        secret = self.still_secret(grounds)
        for name, number in secret.items():
            source = name.removesuffix(NOTES_SUFFIX)
            events.record(connection, self._workspace.pack.id, source, number, actor, "answer opened", question)
        return {source: number for source, number in grounds.items() if source not in secret}


def _named(passage: Passage) -> Passage:
    return replace(passage, source=passage.source + NOTES_SUFFIX) if passage.is_note else passage


def _unsearchable_on(question: str, document: IndexedDocument) -> list[Passage]:
    """A staff document that has no vectors yet is searched by the question's words."""
    passages = document.passages if document.staff_only and not document.has_vectors else ()
    return [passage for passage in passages if set(terms(question)) & set(terms(passage.search_text))]


def _suppliers(question: str, answer: str, near: Sequence[Passage], secret: Collection[str]) -> set[str]:
    """The documents that give it a figure or a fair part of its words; staff's only where no public one does."""
    added = set(terms(answer)) - set(terms(question))
    held: dict[str, set[str]] = {}
    for passage in near:
        held.setdefault(passage.source, set()).update(added.intersection(terms(passage.search_text)))
    public = set().union(*(found for source, found in held.items() if source not in secret))
    taken = {source: found - public if source in secret else found for source, found in held.items()}
    return {
        source
        for source, found in taken.items()
        if found and (len(found) >= _TAKEN * len(added) or any(term[0].isdigit() for term in found))
    }
