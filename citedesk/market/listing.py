"""Picks and orders the spaces of a ranking, and says in words how."""

import operator
from collections.abc import Callable, Iterator

from citedesk.market.analysis import Level
from citedesk.market.formatting import FIGURES, write
from citedesk.market.requests import Limit, Request
from citedesk.market.spaces import Space
from citedesk.market.tables import figure
from citedesk.market.trends import TRENDS

Filter = tuple[str, Callable[[Space], bool]]  # in words, and as a test

_TESTS = {
    ">": ("above", operator.gt),
    ">=": ("at least", operator.ge),
    "<": ("below", operator.lt),
    "<=": ("at most", operator.le),
}


def needed_figures(request: Request, level: Level) -> list[str]:
    """The figure that a list is ranked by, and then those that its conditions rest on."""
    is_white = request.trend == "white_space"
    sort = request.sort or ("value" if not level.scored or (request.counting and not is_white) else "score")
    of_trend = [TRENDS[request.trend].figure] if request.trend else []
    return [sort, *(limit.figure for limit in request.limits), *of_trend, *["company_share"] * is_white]


def choose(level: Level, request: Request, sort: str, unit: str) -> tuple[list[Space], list[str]]:
    """The spaces that fit, in order, and the conditions that were applied."""
    spaces, filters = level.spaces, list(_filters(request, unit))
    said = [words for words, _ in filters]
    if FIGURES[sort][1] != "amount":  # the growth of a tiny space is noise
        spaces = [space for space in spaces if space.value >= level.min_size and space.value > 0]
        if len(spaces) < len(level.spaces):
            said.insert(0, f"size at least {write(level.min_size, 'amount', unit)}")
    fitting = [one for one in spaces if _number(one, sort) is not None and all(holds(one) for _, holds in filters)]
    return sorted(fitting, key=lambda space: _number(space, sort) or 0, reverse=not request.lowest_first), said


def _filters(request: Request, unit: str) -> Iterator[Filter]:
    for places, is_wanted in ((request.within, True), (request.without, False)):
        for level in dict.fromkeys(level for level, _ in places):
            yield _by_place(level, [label for own, label in places if own == level], is_wanted)
    if request.trend:
        yield TRENDS[request.trend].said, TRENDS[request.trend].holds
    yield from (_by_limit(limit, unit) for limit in request.limits)


def _by_place(level: str, labels: list[str], is_wanted: bool) -> Filter:
    said = f"{'within' if is_wanted else 'without'} {' or '.join(labels)}"
    return said, lambda space: ((space.within | {space.level: space.label}).get(level) in labels) == is_wanted


def _by_limit(limit: Limit, unit: str) -> Filter:
    (title, format), (side, compare) = FIGURES[limit.figure], _TESTS[limit.test]
    said = f"{title} {side} {write(limit.value, format, unit)}"
    return said, lambda space: (number := _number(space, limit.figure)) is not None and compare(number, limit.value)


def _number(space: Space, key: str) -> float | None:
    return None if isinstance(value := figure(space, key), str) else value
