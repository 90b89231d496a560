"""The whole analysis of one version of the table and its signals. It is built once and then only read."""

import re
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from citedesk.errors import NotFoundError, PackError
from citedesk.market.forecast import Accuracy, add_forecasts
from citedesk.market.loading import Rows
from citedesk.market.metrics import measure
from citedesk.market.names import NameIndex
from citedesk.market.scoring import Scorecard, ranks_of
from citedesk.market.signals import Signal, attach_signals, read_signals
from citedesk.market.spaces import WHOLE_MARKET, Contribution, Space
from citedesk.packs.market import MarketConfig, Pillar
from citedesk.tables.names import find_name

_SMALLEST_SHARE = 0.001
_ATTRACTIVE = 50


@dataclass(frozen=True)
class Level:
    name: str
    spaces: list[Space]  # by rank, then those too small to score by size
    by_label: dict[str, Space]
    card: Scorecard
    weights: dict[Pillar, float]  # as applied, without the pillars that lack inputs
    min_size: float
    accuracy: Accuracy | None

    @property
    def scored(self) -> list[Space]:
        return self.spaces[: len(self.card.spaces)]

    def breakdown(self, space: Space) -> list[Contribution]:
        return [] if space.score is None else self.card.breakdown(space, self.weights)

    def space(self, label: str) -> Space:
        found = find_name(label, list(self.by_label))
        if found is None:
            raise NotFoundError(f"There is no {self.name} called {label[:100]!r}. The ranking lists every label.")
        return self.by_label[found]


@dataclass(frozen=True, eq=False)
class Analysis:
    config: MarketConfig
    source: str
    unit: str
    levels: dict[str, Level]  # the segments and the whole market too
    signals: dict[str, Signal]
    names: NameIndex
    notes: list[str]  # how the table was read
    left_out: list[str]  # what could not be computed, and what it needs
    warnings: list[str]  # about the signals
    is_reweighted: bool = False  # its weights are not the pack's

    @property
    def whole(self) -> Space:
        return self.levels[WHOLE_MARKET].spaces[0]

    @property
    def periods(self) -> list[str]:
        return list(self.config.periods)

    @property
    def default_level(self) -> str:
        return self.config.default_level or max(self.config.levels, key=lambda name: len(self.levels[name].spaces))

    def signals_touching(self, space: Space) -> list[Signal]:
        """Its own, and those that reach only some of the spaces within it."""
        if space is self.whole:
            return list(self.signals.values())
        ids = set(space.signals)
        for level in self.levels.values():
            ids.update(*(inner.signals for inner in level.spaces if inner.within.get(space.level) == space.label))
        return [self.signals[signal_id] for signal_id in sorted(ids)]

    def combinations(self, space: Space) -> list[Space]:
        """Spaces named as it plus others, such as "Tea + Milk" for Tea, largest first. No row is counted twice."""
        counted, found = set(space.lines), []
        others = (other for level in self.config.levels for other in self.levels[level].spaces)
        for other in sorted(others, key=lambda other: -other.value):
            parts = [part.strip() for part in re.split("[+/]", other.label.casefold())]
            if len(parts) > 1 and space.label.casefold() in parts and counted.isdisjoint(other.lines):
                counted.update(other.lines)
                found.append(other)
        return found

    def level(self, name: str | None) -> Level:
        found = find_name(name or self.default_level, self.config.levels)
        if found is None:
            raise NotFoundError(f"There is no level {name!r}. The levels are {', '.join(self.config.levels)}.")
        return self.levels[found]


def analyse(source: str, rows: Rows, config: MarketConfig, signal_files: Mapping[str, bytes]) -> Analysis:
    measured = measure(rows, config)
    if empty := [level for level in config.groupings if not measured[level]]:
        raise PackError(f"{source} has no names in {', '.join(empty)}. Fill the column in, or map another.")
    signals, warnings = read_signals(signal_files)
    everything = [space for spaces in measured.values() for space in spaces]
    warnings += attach_signals(everything, signals, config.signals)
    whole = measured[WHOLE_MARKET][0]
    levels = {name: _build_level(name, spaces, whole.value, config) for name, spaces in measured.items()}
    names = NameIndex([space for space in everything if space is not whole], whole.sellers)
    return Analysis(
        config, source, rows.unit, levels, signals, names, rows.notes, _left_out(everything, config), warnings
    )


def rescore(level: Level, weights: Mapping[Pillar, float]) -> Level:
    """A copy of the level under these pillar weights."""
    card = level.card
    spaces = [*_ranked(card, [space.model_copy() for space in card.spaces], weights), *level.spaces[len(card.spaces) :]]
    return replace(
        level, spaces=spaces, by_label={space.label: space for space in spaces}, weights=card.usable(weights)
    )


def _build_level(name: str, spaces: Sequence[Space], market_size: float, config: MarketConfig) -> Level:
    min_size = config.min_size
    if min_size is None:
        # The median keeps a level of very many small spaces from going unscored.
        min_size = max(0, min(_SMALLEST_SHARE * market_size, statistics.median(space.value for space in spaces)))
    large = [space.value > 0 and space.value >= min_size for space in spaces]
    accuracy = add_forecasts(spaces, large, config)
    count = sum(large) if name in config.levels else 0
    card = Scorecard(spaces[:count], config)
    if not card.metrics:
        card, count = Scorecard([], config), 0
    pillars = {pillar: card.pillar(pillar)[0].tolist() for pillar in card.metrics}
    for at, space in enumerate(card.spaces):
        space.pillars = {pillar: scores[at] for pillar, scores in pillars.items()}
        is_weak = space.company_share is not None and (
            space.company_share < config.weak_share or not space.company_share
        )
        space.white_space = is_weak and appeal(space) >= _ATTRACTIVE
    ordered = [*_ranked(card, card.spaces, config.weights), *spaces[count:]]
    by_label = {space.label: space for space in ordered}
    return Level(name, ordered, by_label, card, card.usable(config.weights), min_size, accuracy)


def appeal(space: Space) -> float:
    """How good a space is whoever sells in it: the mean of its attractiveness and its outlook."""
    scores = [score for pillar, score in space.pillars.items() if pillar in ("attractiveness", "outlook")]
    return sum(scores) / len(scores) if scores else 0


def _ranked(card: Scorecard, spaces: Sequence[Space], weights: Mapping[Pillar, float]) -> list[Space]:
    if not spaces:
        return []
    scores = card.score(weights)
    results = zip(scores[0].tolist(), ranks_of(scores)[0].tolist(), card.sensitivity(weights), strict=True)
    for space, (score, rank, sensitivity) in zip(spaces, results, strict=True):
        space.score, space.rank, space.sensitivity = score, rank, sensitivity
    return sorted(spaces, key=lambda space: space.rank or 0)


def _left_out(spaces: Sequence[Space], config: MarketConfig) -> list[str]:
    periods = len(config.periods)
    has_split = any(space.volume_growth is not None for space in spaces)
    has_neighbours = any(space.neighbour_share is not None for space in spaces)
    lacking = {
        "growth and forecasts (they need two periods)": periods < 2,
        "momentum and the forecast's error (they need three periods)": periods == 2,
        "price and volume growth (set volume or constant_price for the last two periods)": not has_split,
        "competition (set player)": not config.player,
        "right to win and white space (set company)": not config.company,
        "presence in neighbouring spaces (set segments)": bool(config.company) and not has_neighbours,
    }
    return [what for what, is_lacking in lacking.items() if is_lacking]
