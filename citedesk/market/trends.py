"""The ways in which a list of spaces can be narrowed with a word: growing, new, where we sell."""

from collections.abc import Callable
from typing import NamedTuple

from citedesk.market.spaces import Space


class Trend(NamedTuple):
    asked: str  # its name in a model's form
    said: str  # how an answer says it
    figure: str  # the one that it rests on
    holds: Callable[[Space], bool]


TRENDS = {
    "growing": Trend("growing", "growing", "growth", lambda s: (s.growth or 0) > 0),
    "shrinking": Trend("shrinking", "shrinking", "growth", lambda s: (s.growth or 0) < 0),
    "we_grow": Trend("our sales grew", "where our sales grew", "company_growth", lambda s: (s.company_growth or 0) > 0),
    "we_shrink": Trend(
        "our sales fell", "where our sales fell", "company_growth", lambda s: (s.company_growth or 0) < 0
    ),
    "will_grow": Trend(
        "forecast to grow", "forecast to grow", "forecast_growth", lambda s: (s.forecast_growth or 0) > 0
    ),
    "will_shrink": Trend(
        "forecast to decline", "forecast to decline", "forecast_growth", lambda s: (s.forecast_growth or 0) < 0
    ),
    "new": Trend("new", "new", "value", lambda s: s.new),
    "gaining": Trend(
        "we gain share", "where we gained share", "company_share_change", lambda s: (s.company_share_change or 0) > 0
    ),
    "losing": Trend(
        "we lose share", "where we lost share", "company_share_change", lambda s: (s.company_share_change or 0) < 0
    ),
    "present": Trend("we sell there", "where we sell", "company_share", lambda s: bool(s.company_share)),
    "absent": Trend("we are absent", "where we are absent", "company_share", lambda s: s.company_share == 0),
    "white_space": Trend(
        "white space", "white space: attractive, and our share is weak", "score", lambda s: s.white_space
    ),
}
FALLING = ("shrinking", "we_shrink", "will_shrink", "losing")
