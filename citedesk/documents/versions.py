"""Points out files that look like two versions of one document."""

import heapq
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import combinations
from pathlib import PurePosixPath

_PHRASE_WORDS = 4
_SKETCH_SIZE = 128
_MAX_SHARERS = 20  # a phrase in more files than this is boilerplate
_MIN_PHRASES = 5
_SAME_NAME_OVERLAP = 0.25
_ANY_NAME_OVERLAP = 0.8
_VERSION_WORDS = frozenset(
    {"v", "ver", "version", "rev", "revised", "final", "draft", "copy", "of", "old", "new", "updated", "latest", "fy"}
)


def likely_versions(texts: Mapping[str, str]) -> list[tuple[str, str]]:
    """Pairs of sources, each pair and the list in order.

    Sister policies written on one template share much of their wording too, so a moderate overlap counts only
    between files whose names or first lines agree, dates and words such as "final" aside.
    """
    sketches = {source: _sketch(text) for source, text in sorted(texts.items())}
    names = {source: _bare_name(PurePosixPath(source).stem) for source in texts}
    titles = {source: _bare_name(text.lstrip()[:200].partition("\n")[0]) for source, text in texts.items()}
    sharers: defaultdict[int, list[str]] = defaultdict(list)
    for source, sketch in sketches.items():
        for phrase in sketch:
            sharers[phrase].append(source)
    shared = Counter(
        pair for sources in sharers.values() if len(sources) <= _MAX_SHARERS for pair in combinations(sources, 2)
    )
    pairs = []
    for (first, second), count in shared.items():
        if count < max(_MIN_PHRASES, min(len(sketches[first]), len(sketches[second])) / 8):
            continue
        same_name = any(label[first] and label[first] == label[second] for label in (names, titles))
        if _overlap(sketches[first], sketches[second]) >= (_SAME_NAME_OVERLAP if same_name else _ANY_NAME_OVERLAP):
            pairs.append((first, second))
    return sorted(pairs)


def _sketch(text: str) -> frozenset[int]:
    """The smallest hashes of the text's phrases: a fair sample of them, chosen alike in every file."""
    words = re.findall(r"\w+", text.casefold())
    phrases = zip(*(words[start:] for start in range(_PHRASE_WORDS)), strict=False)
    hashes = {zlib.crc32(" ".join(phrase).encode()) for phrase in phrases}
    return frozenset(heapq.nsmallest(_SKETCH_SIZE, hashes))


def _overlap(first: frozenset[int], second: frozenset[int]) -> float:
    """An estimate of the share of phrases that the two have in common."""
    sample = sorted(first | second)[:_SKETCH_SIZE]
    return len((first & second).intersection(sample)) / len(sample)


def _bare_name(name: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall(r"[^\W\d_]+", name.casefold()) if word not in _VERSION_WORDS)
