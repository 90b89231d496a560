"""The plain wording of one space's figures."""

from collections.abc import Sequence

from citedesk.market.analysis import Analysis, Level
from citedesk.market.forecast import RANGE_SHARE
from citedesk.market.formatting import FIGURES, write
from citedesk.market.signals import Signal
from citedesk.market.spaces import WHOLE_MARKET, Space
from citedesk.market.tables import figure, written

_GROUPS: dict[str, tuple[str, ...]] = dict.fromkeys(
    ("volume_growth", "price_growth"), ("growth", "volume_growth", "price_growth")
)
_GROUPS |= {"rank": ("rank", "score")}
_GROUPS |= {"company_share": ("company_share", "company_rank", "company_share_change")}
_GROUPS |= {"hhi": ("hhi", "players", "top3_share"), "score": ("score", "rank")}


def title(space: Space) -> str:
    return "The whole market" if space.level == WHOLE_MARKET else f"{space.label} ({space.level})"


def expand(figures: Sequence[str]) -> list[str]:
    """The figures asked for, with those that are needed to read them."""
    return list(dict.fromkeys(key for name in figures for key in _GROUPS.get(name, (name,)) if key != "history"))


def facts(space: Space, keys: Sequence[str], unit: str) -> str:
    known = [key for key in dict.fromkeys(keys) if figure(space, key) is not None]
    return ", ".join(f"{FIGURES[key][0]} {written(space, key, unit)}" for key in known)


def history(space: Space, unit: str) -> str:
    return "; ".join(f"{period}: {write(value, 'amount', unit)}" for period, value in space.history.items())


def with_combinations(space: Space, combinations: Sequence[Space], unit: str) -> str:
    total = write(space.value + sum(each.value for each in combinations), "amount", unit)
    return f"With the {len(combinations)} combination{'s' * (len(combinations) > 1)} that it is part of, it is {total}."


def weights(level: Level) -> str:
    return ", ".join(f"{FIGURES[pillar][0]} {weight:.0%}" for pillar, weight in level.weights.items())


def unscored(space: Space, level: Level, analysis: Analysis) -> str:
    if space.level not in analysis.config.levels:
        return "Only the spaces of a level are scored."
    return f"It has no score, since it is under the minimum size of {write(level.min_size, 'amount', analysis.unit)}."


def explanation(space: Space, level: Level, analysis: Analysis) -> list[str]:
    unit, periods = analysis.unit, analysis.periods
    growth = facts(space, ("value", "growth", "volume_growth", "price_growth", "gain"), unit)
    since = f"; CAGR since {periods[0]} {written(space, 'cagr')}" if space.cagr is not None else ""
    lines = [f"{title(space)} in {periods[-1]}: {growth}{since}."]
    if space.score is not None:
        parts = "; ".join(
            f"{FIGURES[pillar][0]} {score:.1f} at weight {level.weights[pillar]:.0%}"
            for pillar, score in space.pillars.items()
        )
        lines.append(f"It ranks {space.rank} of {len(level.scored)} with a score of {space.score:.1f}: {parts}.")
        known = [
            (line.percentile or 0, line.metric)
            for line in level.breakdown(space)
            if line.metric and line.value is not None
        ]
        if len(known) > 1:
            (low, weakest), (high, strongest) = min(known), max(known)
            lines.append(
                f"It stands best on {FIGURES[strongest][0]} (percentile {high:.0f}) and worst on "
                f"{FIGURES[weakest][0]} (percentile {low:.0f})."
            )
    elif space.level != WHOLE_MARKET:
        lines.append(unscored(space, level, analysis))
    if space.leader:
        lines.append(
            f"{space.leader} leads with {written(space, 'leader_share')}; {facts(space, ('players', 'hhi'), unit)}."
        )
    if space.company_share is not None:
        own = facts(space, ("company_share", "company_rank", "company_share_change", "neighbour_share"), unit)
        lines.append(f"{own[0].upper()}{own[1:]}.{' It is white space.' * space.white_space}")
    if space.signals and space.score is not None:
        lines.append(tilt(space))
    return lines


def tilt(space: Space) -> str:
    cited = " ".join(f"[{signal_id}]" for signal_id in space.signals)
    return f"Signals tilt its outlook by {space.signal_tilt:+.1f} points {cited}."


def forecast(space: Space, analysis: Analysis) -> str:
    unit = analysis.unit
    if not space.forecast:
        return f"{title(space)} has no forecast: that needs two periods, and sales in the last."
    points = ", ".join(
        f"{write(point.value, 'amount', unit)} in {point.period} "
        f"(range {write(point.low, 'amount', unit)} to {write(point.high, 'amount', unit)})"
        for point in space.forecast
    )
    text = f"{title(space)}, from {written(space, 'value', unit)} in {analysis.periods[-1]}, is forecast at {points}."
    if space.new:
        return f"{text} It is new, so this is only its last value carried forward."
    if not space.backtest:
        return f"{text} There are too few periods to test this forecast."
    return (
        f"{text} With {analysis.periods[-1]} held back, the method missed by {space.backtest.error:.1%}, "
        f"and a no-change forecast by {space.backtest.no_change_error:.1%}."
    )


def accuracy(level: Level) -> str:
    if not level.accuracy or level.name == WHOLE_MARKET:
        return "Signals do not move forecasts."
    return (
        f"Over {level.accuracy.spaces} spaces of this level the method missed by {level.accuracy.error:.1%}, and no "
        f"change by {level.accuracy.no_change_error:.1%}. "
        f"A range covers at least {RANGE_SHARE:.0%} of those misses."
    )


def stability(space: Space, level: Level, analysis: Analysis) -> str:
    if not space.sensitivity:
        return f"- {title(space)}: {unscored(space, level, analysis)}"
    spread = space.sensitivity
    return (
        f"- {space.label}: rank {space.rank}, between {spread.best_rank} and {spread.worst_rank}; "
        f"in the top five in {spread.top_five_share:.1%} of runs"
    )


def signal_line(signal: Signal) -> str:
    return (
        f"- [{signal.id}] {signal.title}: {signal.direction} for {', '.join(signal.applies_to)}; magnitude "
        f"{signal.magnitude:g}, confidence {signal.confidence:g} ({signal.source}, {signal.published})"
    )
