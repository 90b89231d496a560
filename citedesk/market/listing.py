"""Chooses and orders the spaces of a ranking, and says in words what it did."""

import operator
from collections.abc import Callable

from citedesk.market.analysis import Analysis
from citedesk.market.formatting import FIGURES, write
from citedesk.market.requests import Bound, Listing
from citedesk.market.spaces import Space
from citedesk.market.tables import figure

# name -> (its words, the figure that it rests on, whether the lowest come first, the test)
KEEPS: dict[str, tuple[str, str, bool, Callable[[Space], bool]]] = {
    "growing": ("growing", "growth", False, lambda space: (space.growth or 0) > 0),
    "shrinking": ("shrinking", "growth", True, lambda space: (space.growth or 0) < 0),
    "we_grow": ("where our sales grew", "company_growth", False, lambda space: (space.company_growth or 0) > 0),
    "we_shrink": ("where our sales fell", "company_growth", True, lambda space: (space.company_growth or 0) < 0),
    "new": ("new", "value", False, lambda space: space.new),
    "gaining": ("where we gained share", "company_share_change", False, lambda s: (s.company_share_change or 0) > 0),
    "losing": ("where we lost share", "company_share_change", True, lambda s: (s.company_share_change or 0) < 0),
    "present": ("where we sell", "company_share", False, lambda space: bool(space.company_share)),
    "absent": ("where we are absent", "company_share", False, lambda space: space.company_share == 0),
}


def order_of(listing: Listing, by_score: bool) -> tuple[str, bool]:
    """The figure to order by, and whether the lowest come first."""
    trend = next((KEEPS[keep] for keep in listing.keep if keep not in ("present", "absent")), None)
    if trend and (listing.sort == trend[1] or not (listing.sort or by_score)):
        return trend[1], trend[2] != listing.lowest_first  # "shrinking fastest" starts from the lowest growth
    return listing.sort or "score", listing.lowest_first


def choose(analysis: Analysis, listing: Listing, sort: str, lowest_first: bool) -> tuple[list[Space], list[str]]:
    """Every space that fits, in order, and the conditions that were applied."""
    level = analysis.levels[listing.level or analysis.default_level]
    spaces, conditions = level.spaces, []
    if sort not in ("value", "gain", "company_value"):  # the growth of a tiny space is noise
        spaces = [space for space in spaces if space.value >= level.min_size and space.value > 0]
        if len(spaces) < len(level.spaces):
            conditions.append(f"size at least {write(level.min_size, 'amount', analysis.unit)}")
    if listing.within:
        spaces = [space for space in spaces if any(space.within.get(lv) == label for lv, label in listing.within)]
        conditions.append(f"within {' or '.join(label for _, label in listing.within)}")
    for name, label in listing.excluded:
        spaces = [space for space in spaces if label != (space.label if name == level.name else space.within.get(name))]
        conditions.append(f"without {label}")
    if listing.among:
        spaces = [space for space in spaces if space.rank][: listing.among]
        conditions.append(f"among the top {listing.among} by score")
    for keep in listing.keep:
        words, _, _, test = KEEPS[keep]
        spaces = list(filter(test, spaces))
        conditions.append(words)
    for bound in listing.bounds:
        spaces = [space for space in spaces if _meets(space, bound)]
        title, format = FIGURES[bound.figure]
        side = {"above": "at least", "below": "at most"}[bound.side] if bound.inclusive else bound.side
        conditions.append(f"{title} {side} {write(bound.limit, format, analysis.unit)}")
    keyed = [(key, space) for space in spaces if isinstance(key := figure(space, sort), int | float)]
    keyed.sort(key=lambda pair: pair[0], reverse=not lowest_first)
    return [space for _, space in keyed], conditions


def _meets(space: Space, bound: Bound) -> bool:
    found = figure(space, bound.figure)
    if not isinstance(found, int | float):
        return False
    beyond = operator.gt if bound.side == "above" else operator.lt
    return bool(beyond(found, bound.limit)) or (bound.inclusive and found == bound.limit)
