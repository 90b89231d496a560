"""From what was asked to a request. Its names, years and figures are checked against the table."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

from citedesk.market.analysis import Analysis
from citedesk.market.forecast import future_periods
from citedesk.market.formatting import FIGURES, unit_scale
from citedesk.market.names import Name, tokens_of
from citedesk.market.requests import MAX_LISTED, AskBackError, Asked, Kind, Limit, Place, Request
from citedesk.market.spaces import WHOLE_MARKET
from citedesk.text.writing import listed

_OURS = {"value": "company_value", "growth": "company_growth", "score": "company_value"}
_OF_PLAYERS = ("growth", "gain", "company_share_change")
_SINCE_THE_PERIOD_BEFORE = (*_OF_PLAYERS, "company_growth", "volume_growth", "price_growth")
_MOST_OPTIONS = 6


@dataclass(frozen=True)
class Reading:
    asked: Asked
    analysis: Analysis

    def request(self) -> Request:
        asked, places = self.asked, self._places(self.asked.names)
        players = [name.label for name in self._named.values() if not name.space and not name.own]
        players += self.analysis.config.company if players and self._is_ours else []
        readings = [
            f'Taking "{typed}" to mean {name.label}.'
            for typed, name in self._named.items()
            if set(self._tokens(typed)) != set(name.tokens)
        ]
        request = Request(players=players, level=asked.level, readings=readings)
        # "Which is larger, tea or coffee?" lists nothing within them.
        names_its_rows = places and all(level == (asked.level or self.analysis.default_level) for level, _ in places)
        asks_where = asked.task == "competitors" and players and not places
        if (asked.task in ("rank", "count") and not names_its_rows) or asks_where:
            changes = {"kinds": ["rank"], "counting": asked.task == "count", "within": places}
            return request.model_copy(
                update=changes | {"without": self._places(asked.without)} | self._list(bool(players))
            )
        request.spaces = places or [(WHOLE_MARKET, WHOLE_MARKET)]
        if asked.task == "competitors" or players:
            return request.model_copy(update={"kinds": ["competitors"]} | self._list(of_players=True))
        return request.model_copy(update=self._about(len(request.spaces)))

    def _about(self, spaces: int) -> dict[str, object]:
        task = self.asked.task
        if task in ("explain", "sensitivity", "signals") or (task == "forecast" and not self._periods):
            return {"kinds": [cast(Kind, task)]}
        figures = [] if self._figures == ["score"] and spaces > 1 else self._figures
        return {"kinds": ["compare"] * (spaces > 1), "figures": figures}

    @cached_property
    def _periods(self) -> list[str]:
        known = [*self.analysis.periods, *future_periods(self.analysis.config)]
        named = [next((period for period in known if str(year) in period), "") for year in self.asked.years]
        if not all(named):
            reach = f"from {known[0]} to {self.analysis.periods[-1]}, with a forecast to {known[-1]}"
            raise AskBackError(f"The table runs {reach}. Please ask within those.")
        return [] if named == self.analysis.periods[-1:] else named

    @cached_property
    def _figures(self) -> list[str]:
        key, periods = self.asked.figure, self.analysis.periods
        key = _OURS.get(key, key) if self._is_ours else key
        if not self._periods or key in ("history", "cagr"):
            return [key]
        if key in ("value", "score") or (key == "forecast_growth" and self.asked.task != "rank"):
            return [f"in {period}" for period in self._periods]
        if key in ("growth", "forecast_growth") and self._periods[-1] not in periods:
            return ["forecast_growth"]
        if key in _SINCE_THE_PERIOD_BEFORE and set(self._periods) == set(periods[-2:]):
            return [key]
        if key == "company_value" and set(self._periods) <= set(periods[-2:]):
            return [key if period == periods[-1] else "company_previous" for period in self._periods]
        raise AskBackError(f"I have {FIGURES[key][0]} only for {periods[-1]}. For other periods I can give the size.")

    def _list(self, of_players: bool) -> dict[str, object]:
        asked, sort = self.asked, self._figures[-1]
        if asked.count is not None and not 1 <= asked.count <= MAX_LISTED:
            raise AskBackError(f"A list holds at most {MAX_LISTED} spaces. How many should I show?")
        sort = "value" if sort == "history" or (of_players and sort not in _OF_PLAYERS) else sort
        return {
            "sort": None if sort == "score" and asked.first == "highest" else sort,
            "lowest_first": (asked.first == "lowest") != (sort == "company_rank"),  # the best rank is the lowest number
            "trend": asked.only,
            "limits": list(map(self._limit, asked.limits)),
            "count": asked.count,
            "skip": asked.skip,
        }

    def _limit(self, limit: Limit) -> Limit:
        """In the table's unit: 15% is 0.15, and "2 billion" is 2000 where it counts millions."""
        kind = FIGURES[limit.figure][1]
        scale = unit_scale(self.analysis.unit) if kind == "amount" and limit.has_scale else 1
        value = limit.value / (100 if kind in ("share", "change", "points") else scale if limit.value >= scale else 1)
        return limit.model_copy(update={"value": value})

    @cached_property
    def _named(self) -> dict[str, Name]:
        return {typed: self._name(typed) for typed in (*self.asked.names, *self.asked.without) if self._tokens(typed)}

    @property
    def _is_ours(self) -> bool:
        return any(name.own for name in self._named.values())

    def _places(self, typed: list[str]) -> list[Place]:
        names = [self._named[one] for one in typed if one in self._named]
        return list(dict.fromkeys((name.space.level, name.label) for name in names if name.space))

    def _tokens(self, typed: str) -> list[str]:
        """Without "market" and the levels' own names, as in "the drinks segment"."""
        generic = tokens_of(" ".join([*self.analysis.config.groupings, WHOLE_MARKET, "market"]).replace("_", " "))
        return [token for token in tokens_of(typed) if token not in generic or self.analysis.names.knows(token)]

    def _name(self, typed: str) -> Name:
        index, tokens = self.analysis.names, self._tokens(typed)
        holding = index.holding([[token] if index.knows(token) else index.spellings(token) for token in tokens])
        names = [name for name in holding if len(name.tokens) == len(tokens)] or holding
        if len({name.tokens for name in names}) == 1:
            usual = self.asked.level or self.analysis.default_level
            return min(names, key=lambda name: (not name.space, not name.space or name.space.level != usual))
        near = names or [name for token in tokens for name in index.nearest(token)]
        if not (options := list(dict.fromkeys(name.label for name in near))[:_MOST_OPTIONS]):
            raise AskBackError(f'The table has no "{typed[:60]}".')
        raise AskBackError(f'For "{typed[:60]}", do you mean {listed(options, "or")}?', typed, options)
