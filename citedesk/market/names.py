"""Finds the spaces and players that some words name, whatever their order and despite typos."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from citedesk.market.spaces import Player, Space
from citedesk.text.phrases import visible
from citedesk.text.writing import singular

JOINERS = {"and", "with", "plus", "the"}
_LONG_WORD = 7  # a shorter one that is nearly a name is too often another word
_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+")


def tokens_of(text: str) -> tuple[str, ...]:
    """Lower case and singular, without accents or possessives."""
    plain = re.sub(r"['’]s\b|['’]", "", visible(text))
    return tuple(singular(word) for word in _TOKEN.findall(plain) if word not in JOINERS)


@dataclass(frozen=True, eq=False)
class Name:
    label: str
    tokens: tuple[str, ...]
    space: Space | None = None  # None for a player
    own: bool = False


class NameIndex:
    def __init__(self, spaces: Sequence[Space], players: Sequence[Player]) -> None:
        self._names = [Name(space.label, tokens_of(space.label), space) for space in spaces]
        self._names += [Name(player.name, tokens_of(player.name), own=player.own) for player in players]
        holders = defaultdict(set)
        for at, name in enumerate(self._names):
            for token in name.tokens:
                holders[token].add(at)
        self._holders = dict(holders)
        self._words = sorted(token for token in holders if token.isalpha())

    def knows(self, token: str) -> bool:
        return token in self._holders

    def spellings(self, token: str) -> list[str]:
        """The words of names that a mistyped word may stand for. Codes and short words must be exact."""
        if len(token) < 5 or not token.isalpha():
            return []
        near = process.extract(token, self._words, scorer=OSA.distance, score_cutoff=1 + (len(token) >= 9), limit=5)
        # Two edits that bring in several new letters, or a new beginning, make another name.
        return [
            word
            for word, distance, _ in near
            if distance == near[0][1] and (distance < 2 or (word[0] == token[0] and len(set(word) ^ set(token)) <= 2))
        ]

    def holding(self, words: Sequence[Sequence[str]]) -> list[Name]:
        """The names that hold every word, in one of its spellings."""
        found = [set().union(*(self._holders.get(spelling, ()) for spelling in word)) for word in words]
        return [self._names[at] for at in sorted(set.intersection(*found))]

    def named_in(self, text: str) -> list[Name]:
        """Those that stand in it whole, a slip aside, and not inside a longer one."""
        said = f" {' '.join(map(self.mended, tokens_of(text)))} "
        places = set().union(*(self._holders.get(token, ()) for token in said.split()))
        found = [name for name in (self._names[at] for at in sorted(places)) if f" {' '.join(name.tokens)} " in said]
        return [name for name in found if not any(set(name.tokens) < set(other.tokens) for other in found)]

    def mended(self, token: str) -> str:
        near = [] if self.knows(token) or len(token) < _LONG_WORD else self.spellings(token)
        return near[0] if len(near) == 1 else token

    def nearest(self, token: str) -> list[Name]:
        if len(token) < 5:
            return []
        near = process.extract(token, self._words, scorer=OSA.normalized_similarity, score_cutoff=0.7, limit=3)
        begun = [word for word in self._words if word.startswith(token)]
        return sorted(self.holding([[*begun, *(word for word, _, _ in near)]]), key=lambda name: len(name.tokens))[:3]
