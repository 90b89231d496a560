"""Tasks 3 and 4: chunks, search and grounded answers. Run: python rag_core.py [--pack clinic]

A question goes through citedesk/search in this order: parts, spelling, ranking, reading, judging, quoting, answers.
"""

from collections.abc import Hashable, Sequence
from typing import Any

from citedesk import clock
from citedesk.documents.model import Block, Document
from citedesk.evaluation.cases import Case
from citedesk.library.chunking import chunk_document
from citedesk.library.corpus import Corpus
from citedesk.library.readers import open_to
from citedesk.library.store import Library
from citedesk.models import scorers
from citedesk.packs.documents import FIXED_SIZE, Chunking
from citedesk.schemas import Caller, Citation
from citedesk.search.answers import TOP_K, compose, whole_passages
from citedesk.search.evidence import DocumentEvidence
from citedesk.search.finder import Finder
from citedesk.search.followups import Query
from citedesk.search.gate import shipped
from citedesk.search.stored_gate import stored_gate
from citedesk.search.visible import visible_to
from citedesk.storage.workspace import Workspace

__all__ = ["TOP_K", "Retriever", "fixed_chunks", "sentence_chunks"]


def fixed_chunks(text: str, size: int = FIXED_SIZE, overlap: int = 50) -> list[str]:
    return _chunks(text, Chunking(strategy="fixed", size=size, overlap=overlap))


def sentence_chunks(text: str, sentences: int = 2) -> list[str]:
    return _chunks(text, Chunking(strategy="sentence", sentences=sentences))


def _chunks(text: str, chunking: Chunking) -> list[str]:
    return [passage.text for passage in chunk_document("text", Document([Block("paragraph", text)]), chunking)]


class Retriever:
    """Answers from a library's documents, or declines. Safe to call from many threads."""

    def __init__(self, workspace: Workspace, library: Library) -> None:
        self._workspace = workspace
        self._library = library
        self._finder = Finder(workspace.pack.config.documents.probes)

    def warm_up(self) -> None:
        """Load the models now, so that the first question does not wait for them."""
        stored_gate(self._workspace)  # a stale one is reported at the start
        scorers.load_all()

    def index_words(self) -> None:
        """Now, and not in the next question: it takes seconds for 100,000 passages."""
        corpus = self._library.corpus()
        if (visible := visible_to(corpus, False, clock.today())).documents:
            _ = visible.speller

    def version(self) -> Hashable:
        """Changes with anything that could change an answer."""
        gate = stored_gate(self._workspace)
        return self._library.corpus().version, gate and gate.model_dump_json(), clock.today()

    def search(self, query: Query, caller: Caller, corpus: Corpus | None = None) -> DocumentEvidence:
        """`corpus` is the part of the library that applies to the caller. By default it is the whole."""
        corpus = open_to(caller, corpus or self._library.corpus())
        findings = self._finder.find(corpus, query, caller.is_staff, shipped())
        return compose(findings, stored_gate(self._workspace) or shipped().gate)

    def passages(self, question: str, caller: Caller, corpus: Corpus | None = None) -> list[Citation]:
        """Every candidate, whole and best first, for a real model to read."""
        corpus = open_to(caller, corpus or self._library.corpus())
        return whole_passages(self._finder.rank(corpus, question, caller.is_staff, shipped()))

    def calibrate(self, cases: Sequence[dict[str, Any]], error_rate: float, **rates: float) -> dict[str, Any]:
        """For the command line, when a server holds the index: JSON in and out."""
        from citedesk.admin.calibration import calibrate_gate

        questions = [Case.model_validate(case) for case in cases]
        return calibrate_gate(self._workspace, self._library.corpus(), questions, error_rate, **rates).model_dump()


if __name__ == "__main__":
    import runpy

    for task in ("task3", "task4"):
        runpy.run_module(task, run_name="__main__", alter_sys=True)
