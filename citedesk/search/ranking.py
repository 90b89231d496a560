"""From a question to its likeliest passages: dense and keyword search, then ordered with a finer vector."""

from collections import defaultdict
from dataclasses import dataclass

from citedesk.library import fine_vectors
from citedesk.library.passages import Passage
from citedesk.models import embedder
from citedesk.progress import now_reading
from citedesk.search.followups import Query
from citedesk.search.gate import Fitted, Signals, weighted
from citedesk.search.visible import VisibleDocuments
from citedesk.text.words import terms

_DEPTH = 40  # of each search
_CANDIDATES = 24
_FUSION = 10  # reciprocal rank fusion's constant; small, as the lists are short


@dataclass(frozen=True)
class Hit:
    passage: Passage
    signals: Signals
    score: float  # the signals, weighted


def find_passages(visible: VisibleDocuments, query: Query, fitted: Fitted) -> list[Hit]:
    """Best first."""
    hits = [Hit(one, signals, weighted(fitted.passages, signals)) for one, signals in candidates(visible, query)]
    hits.sort(key=lambda hit: -hit.score)
    for hit in hits[:1]:
        now_reading(hit.passage.source, hit.passage.locator)
    return hits[:_CANDIDATES]


def candidates(visible: VisibleDocuments, query: Query) -> list[tuple[Passage, Signals]]:
    wanted = terms(query.text)
    vector = embedder.embed([query.text])[0]
    dense = visible.nearest(vector, _DEPTH)
    by_keyword = visible.keywords.best(wanted, _DEPTH)
    fused: dict[tuple[str, int], float] = defaultdict(float)
    for results in (dense, by_keyword):
        for rank, (passage, _) in enumerate(results):
            fused[_key(passage)] += 1 / (_FUSION + rank)
    passages = visible.with_stored_fine_vectors(sorted(fused, key=lambda key: (-fused[key], key)))
    # A fine vector that is not stored yet is dear, so only the best of those passages get one.
    passages = [one for rank, one in enumerate(passages) if one.fine_vector or rank < _CANDIDATES]
    keys = list(map(_key, passages))
    if not passages:
        return []
    cosines, keyword_scores = ({_key(passage): score for passage, score in listed} for listed in (dense, by_keyword))
    # A passage that one search did not return scored no more than its last.
    lowest_cosine = min(cosines.values(), default=0.0)
    if late := [passage for passage in passages if not visible.documents[passage.source].has_vectors]:
        late_cosines = embedder.embed([passage.search_text for passage in late]) @ vector
        cosines |= dict(zip(map(_key, late), map(float, late_cosines), strict=True))
    possible = sum(map(visible.keywords.rarity, set(wanted))) or 1.0
    found: list[tuple[Passage, Signals]] = []
    for key, passage, meaning in zip(keys, passages, fine_vectors.closeness(query.text, passages), strict=True):
        signals = {
            "cosine": cosines.get(key, lowest_cosine),
            "keywords": keyword_scores.get(key, 0.0) / possible,
            "meaning": float(meaning),
        }
        found.append((passage, signals))
    return found


def _key(passage: Passage) -> tuple[str, int]:
    return passage.source, passage.position
