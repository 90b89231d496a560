"""The similarity threshold, measured on a pack's own probes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from citedesk.errors import PackError
from citedesk.library.corpus import Vector
from citedesk.models import embedder
from citedesk.packs.documents import Probes
from citedesk.search.visible import VisibleDocuments


@dataclass(frozen=True)
class Measurement:
    """Each probe's cosine to its nearest passage."""

    in_scope: Mapping[str, float]
    out_of_scope: Mapping[str, float]

    def threshold(self) -> float:
        lowest = min(self.in_scope, key=self.in_scope.__getitem__)
        highest = max(self.out_of_scope, key=self.out_of_scope.__getitem__)
        if self.in_scope[lowest] <= self.out_of_scope[highest]:
            raise PackError(
                f"No threshold divides the probes: {lowest!r} is in scope at {self.in_scope[lowest]:.3f}, and "
                f"{highest!r} is out of scope at {self.out_of_scope[highest]:.3f}. "
                "Correct them under documents.probes in pack.yaml."
            )
        return (self.in_scope[lowest] + self.out_of_scope[highest]) / 2


def measure(visible: VisibleDocuments, probes: Probes) -> Measurement | None:
    """None without probes of both kinds. One whose documents are not on the visible does not count."""
    in_scope = tuple(probe.question for probe in probes.in_scope if visible.documents.keys() & probe.sources)
    if not in_scope or not probes.out_of_scope or not all(one.has_vectors for one in visible.documents.values()):
        return None
    return Measurement(_nearest(visible, in_scope), _nearest(visible, tuple(probes.out_of_scope)))


def _nearest(visible: VisibleDocuments, questions: tuple[str, ...]) -> dict[str, float]:
    return {
        question: max((cosine for _, cosine in visible.nearest(vector, 1)), default=0.0)
        for question, vector in zip(questions, _embedded(questions), strict=True)
    }


@lru_cache(maxsize=8)
def _embedded(questions: tuple[str, ...]) -> list[Vector]:
    return list(embedder.embed(questions))
