"""Task 5: precision and recall of each way of chunking, by document. Run: python task5.py [--pack clinic]"""

from collections.abc import Set
from statistics import mean
from typing import NamedTuple

from citedesk.commands.demos import claim, document_questions, run_demo
from citedesk.library.scratch import scratch_corpus
from citedesk.models.embedder import embed
from citedesk.packs.documents import STRATEGIES
from citedesk.storage.workspace import Workspace
from rag_core import TOP_K


class Score(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def score(retrieved: Set[str], relevant: Set[str]) -> Score:
    """Several chunks of one document count as that document, once."""
    found = len(retrieved & relevant)
    return Score(found / (len(retrieved) or 1), found / len(relevant))


def demo(workspace: Workspace) -> None:
    config, vectors = workspace.pack.config.documents, embed(document_questions(workspace))
    averages = {}
    for strategy in STRATEGIES:
        corpus = scratch_corpus(workspace.pack, config.chunking.as_strategy(strategy))
        print(f"\n{strategy}, top {TOP_K} chunks\nprecision  recall")
        scores = []
        for probe, vector in zip(config.probes.in_scope, vectors, strict=True):
            scores.append(score({passage.source for passage, _ in corpus.nearest(vector, TOP_K)}, set(probe.sources)))
            print(f"{scores[-1].precision:9.2f}{scores[-1].recall:8.2f}  {probe.question}")
        average = averages[strategy] = Score(*map(mean, zip(*scores, strict=True)))
        print(f"{average.precision:9.2f}{average.recall:8.2f}  average (F1 {average.f1:.3f})")

    served = config.chunking.strategy
    best = max(averages, key=lambda strategy: (averages[strategy].f1, strategy == served))
    print(f"\nRecommended: {best}, with the highest F1. The pack serves {served}.")
    claim(averages[served].recall >= 0.8, f"{served} chunks find at least 80% of the probes' documents")


if __name__ == "__main__":
    run_demo(demo)
