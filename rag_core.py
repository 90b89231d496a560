"""Tasks 3 and 4: chunks, search and grounded answers. Run: python rag_core.py [--pack clinic]"""

from collections.abc import Hashable
from datetime import date
from typing import Protocol

from citedesk.library.corpus import Corpus
from citedesk.schemas import FALLBACK_ANSWER, Caller, Citation
from citedesk.search.evidence import DocumentEvidence
from citedesk.search.followups import Query
from citedesk.search.models import embed
from citedesk.workspace import Workspace

TOP_K = 3


class HasCorpus(Protocol):
    def corpus(self) -> Corpus: ...


class Retriever:
    def __init__(self, workspace: Workspace, library: HasCorpus) -> None:
        self._workspace = workspace
        self._library = library

    def warm_up(self) -> None:
        embed(["ready"])

    def version(self) -> Hashable:
        return self._library.corpus().version, date.today()

    def search(self, query: Query, caller: Caller) -> DocumentEvidence:
        corpus = self._library.corpus()
        vector = embed([f"{query.topic} {query.text}"])[0]
        hits = corpus.nearest(vector, TOP_K, lambda source: caller.is_staff or not corpus.documents[source].staff_only)
        passages = [Citation(source=hit.source, locator=hit.locator, quote=hit.whole_text) for hit, _ in hits]
        if not hits or hits[0][1] < 0.35:
            return DocumentEvidence(outcome="unknown", text=FALLBACK_ANSWER, passages=passages)
        return DocumentEvidence(
            outcome="answered",
            text=passages[0].quote,
            citations=passages[:1],
            passages=passages,
            confidence=min(hits[0][1], 1),
        )
