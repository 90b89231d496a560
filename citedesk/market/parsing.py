"""Settles what a question wants (a list, players, or some spaces), with the last answer in mind."""

from collections.abc import Sequence

from citedesk.market.analysis import Analysis
from citedesk.market.formatting import FIGURES
from citedesk.market.listing import KEEPS
from citedesk.market.reading import NOT_FOR_ORDER, Reading, either
from citedesk.market.requests import AskBackError, Choice, Listing, Memory, Place, Request
from citedesk.market.scanning import Term
from citedesk.market.spaces import WHOLE_MARKET

_WHOLE: Place = (WHOLE_MARKET, WHOLE_MARKET)
_PLAYER_ORDERS = {"value": "value", "company_share": "value", "growth": "growth", "gain": "gain"}


class Parser:
    def __init__(self, words: Sequence[str], terms: Sequence[Term], analysis: Analysis, memory: Memory) -> None:
        self._analysis, self._memory = analysis, memory
        self._said = Reading(words, terms, analysis, memory)

    def parse(self) -> Request:
        self._said.read()
        request = self._said.request
        if "competitors" in request.kinds and not (self._said.has("level", "noun") and not request.spaces):
            self._settle_players()
        elif self._wants_list():
            self._settle_list()
        else:
            self._settle_spaces()
        return request

    def _wants_list(self) -> bool:
        request = self._said.request
        own_levels = {level for level, _ in request.spaces}
        if request.spaces:
            has_other_level = any(level not in own_levels for level in self._said.values("level"))
            is_parent = all(self._level_under([place]) for place in request.spaces)
            says_which = any(
                self._said.words[t.end - 1].endswith("s")
                for t in self._said.tagged("noun", "kind")
                if t.value in ("", "rank")
            )
            says_which = says_which or any(self._said.words[: t.start] == ["which"] for t in self._said.tagged("name"))
            wants_parts = (
                says_which or request.listing.count or "white_space" in request.kinds or self._said.has("order")
            )
            return has_other_level or bool(
                is_parent
                and wants_parts
                and "compare" not in request.kinds
                and (len(request.spaces) == 1 or says_which)
            )
        if (
            self._said.has("ordinal")
            and not self._said.has("level", "noun")
            and self._memory.shown
            and not request.is_list
        ):
            return False
        if self._said.has("one", "them") and self._memory.shown and not self._said.has("level", "noun", "by"):
            return False
        is_among_shown = len(self._memory.shown) > 1 and not self._said.previous.is_list and not request.is_list
        if is_among_shown and self._said.words[0] == "which" and not self._said.has("level", "noun", "market"):
            return False  # which is growing faster?
        if request.kinds in (["sensitivity"], ["signals"]) and not self._said.has("level", "noun", "order", "number"):
            return request.kinds == ["sensitivity"] and not self._memory.shown
        if (
            self._said.has("market")
            and not request.is_list
            and not self._said.has("level", "noun", "order", "most", "least")
        ):
            return any(self._said.words[term.end - 1] == "markets" for term in self._said.tagged("market"))
        listing = request.listing
        narrows = self._said.orders or listing.keep or listing.bounds or listing.count or listing.excluded
        return bool(request.is_list or narrows or self._said.has("level", "noun", "order"))

    def _settle_list(self) -> None:
        request, listing = self._said.request, self._said.request.listing
        levels = self._said.values("level")
        if len(levels) > 1:
            raise AskBackError(f"Scores compare spaces of one level. Do you want {either(levels)}?")
        self._refuse_earlier_period()
        if "competitors" in request.kinds:
            raise AskBackError("Whose competitors do you want? Name a space, or ask which spaces are the most crowded.")
        if (
            "forecast" in request.kinds
            and "rank" not in request.kinds
            and (self._said.orders or "growth" in request.figures or not listing.count)
        ):
            self._said.orders = [
                (figure.replace("growth", "forecast_growth") if figure == "growth" else figure, low)
                for figure, low in self._said.orders
            ] or [("forecast_growth", listing.lowest_first)]
        orders = dict(self._said.orders)
        if len(orders) > 1:
            orders.pop("score", None)
        if len(orders) > 1:
            raise AskBackError(f"Should I order them by {either([FIGURES[figure][0] for figure in orders])}?")
        shown = [figure for figure in request.figures if figure not in NOT_FOR_ORDER]
        if orders:
            listing.sort, listing.lowest_first = orders.popitem()
        elif shown:
            listing.sort = shown[0]
        listing.level = levels[0] if levels else None
        listing.within, request.spaces = request.spaces, []
        if (
            self._said.words[0] in ("and", "now", "by", "only", "just")
            or self._said.words[1:2] == ["about"]
            or self._said.has("them")
            or not (request.kinds or self._said.has("level", "noun"))
        ):
            self._continue_list()
        listing.level = listing.level or self._level_under(listing.within) or self._analysis.default_level
        spaces = self._analysis.levels[listing.level].spaces
        for level, label in listing.within:
            if not any(space.within.get(level) == label for space in spaces):
                raise AskBackError(
                    f"No {listing.level} lies within {label}. Ask about {label} itself, or another level."
                )
        if ordinals := self._said.values("ordinal"):
            listing.count = listing.count or (None if "rank" in request.kinds else int(max(ordinals)))
        if "white_space" in request.kinds:
            self._said.drop_kind("rank")
        else:
            request.kinds = ["rank", *(kind for kind in request.kinds if kind != "rank")]
        self._said.drop_kind("compare")

    def _continue_list(self) -> None:
        previous, listing = self._said.previous, self._said.request.listing
        if previous.is_list:
            given = listing.model_dump(exclude_defaults=True, exclude={"lowest_first"})
            if listing.sort or self._said.has("order"):
                given["lowest_first"] = listing.lowest_first
            for name in Listing.model_fields.keys() - given.keys():
                setattr(listing, name, getattr(previous.listing, name))
            self._said.request.kinds = self._said.request.kinds or list(previous.kinds)

    def _settle_players(self) -> None:
        request, listing = self._said.request, self._said.request.listing
        self._refuse_earlier_period()
        if listing.bounds or listing.excluded or {"present", "absent"} & set(listing.keep):
            raise AskBackError("I can list a space's players by size, growth or gain, but not narrow them like that.")
        if request.spaces and any(
            level not in {level for level, _ in request.spaces} for level in self._said.values("level")
        ):
            raise self._said.not_understood(self._said.tagged("level"))
        for figure, lowest_first in self._said.orders:
            if figure in _PLAYER_ORDERS:
                listing.sort, listing.lowest_first = _PLAYER_ORDERS[figure], lowest_first
        request.figures = [figure for figure in request.figures if figure not in _PLAYER_ORDERS]
        request.spaces = self._subjects() or [_WHOLE]
        self._said.drop_kind("rank")
        self._said.drop_kind("compare")

    def _settle_spaces(self) -> None:
        request, listing = self._said.request, self._said.request.listing
        if listing.excluded or listing.bounds or (listing.count and request.spaces):
            raise self._said.not_understood(self._said.tagged("except", "limit", "number"))
        request.figures += ["growth" if keep == "new" else KEEPS[keep][1] for keep in listing.keep] + [
            "history"
        ] * self._said.earlier_period
        if self._said.has("own") and "white_space" in request.kinds:
            request.figures.append("company_share")
        if request.is_list and any(self._said.words[t.end - 1].endswith("s") for t in self._said.tagged("level")):
            raise AskBackError("Do you want a ranking, or the spaces that you named? Ask for one at a time.")
        if request.is_list:  # should we prioritise X?
            request.kinds = list(dict.fromkeys("explain" if k in ("rank", "white_space") else k for k in request.kinds))
        is_bare = not request.kinds and not request.figures
        if is_bare and self._said.previous.is_list and request.spaces and self._level_under(request.spaces):
            self._settle_list()
            return
        request.spaces = self._subjects()
        if is_bare and not self._said.previous.is_list and self._said.words[0] in ("and", "what", "how", "now"):
            request.kinds = [kind for kind in self._said.previous.kinds if kind != "compare"]
            request.figures = list(self._said.previous.figures)
        if request.players or (is_bare and self._said.has("own")):
            self._said.add_kind("competitors")
            request.figures = [figure for figure in request.figures if figure not in (*_PLAYER_ORDERS, "rank")]
            request.kinds = [kind for kind in request.kinds if kind not in ("compare", "explain")]
            if len(request.kinds) > 1 or request.figures:
                raise AskBackError(
                    "For a player I have its size, share, rank and growth in a space. Which do you want?"
                )
        if "compare" in request.kinds and len(request.spaces) < 2:
            waiting = Choice(before=" ".join(self._said.words) + " vs") if request.spaces else None
            raise AskBackError("Which spaces should I compare? Name two or more.", waiting)
        if not request.spaces:
            if request.kinds == ["explain"] and not self._said.has("market", "own"):
                raise AskBackError("Which space do you mean?", Choice(before="explain"))
            request.spaces = [] if request.kinds == ["signals"] else [_WHOLE]
        if not request.kinds and not request.figures:
            request.kinds = ["compare" if len(request.spaces) > 1 else "explain"]
        if self._said.has("order") and len(request.spaces) > 1 and not request.figures:
            request.kinds = ["compare" if kind == "explain" else kind for kind in request.kinds]

    def _subjects(self) -> list[Place]:
        """The spaces named, and those of the last answer that the question points back at."""
        named, levels = self._said.request.spaces, self._analysis.levels
        shown = [
            (level, label) for level, label in self._memory.shown if level in levels and label in levels[level].by_label
        ]
        if ordinals := [int(ordinal) for ordinal in self._said.values("ordinal")]:
            if max(ordinals) <= len(shown):
                return [*(shown[ordinal - 1] for ordinal in ordinals), *named]
            if not named:
                raise AskBackError("Which space do you mean?")
        if named:
            needs_other = "compare" in self._said.request.kinds and len(named) == 1
            if needs_other and self._said.has("market"):
                return [*named, _WHOLE]
            return [*(place for place in shown[:1] if needs_other and place not in named), *named]
        if self._said.has("market"):
            return [_WHOLE]
        if self._said.has("one") and not shown:
            raise AskBackError("Which space do you mean?", Choice(before=" ".join(self._said.words) + " for"))
        is_fresh = self._said.has("all") or (
            self._said.has("own")
            and self._said.words[0] != "and"
            and not self._said.has("one", "them")
            and "sensitivity" not in self._said.request.kinds
        )
        return (
            []
            if is_fresh
            else shown[: self._said.request.listing.count if "competitors" not in self._said.request.kinds else None]
        )

    def _level_under(self, places: Sequence[Place]) -> str | None:
        analysis = self._analysis
        for level in dict.fromkeys([analysis.default_level, *reversed(analysis.config.levels)]):
            if any(
                space.within.get(wider) == label for wider, label in places for space in analysis.levels[level].spaces
            ):
                return level
        return None

    def _refuse_earlier_period(self) -> None:
        if self._said.earlier_period:
            raise AskBackError(
                f"Lists are for {self._analysis.periods[-1]}, with growth on the period before and CAGR since "
                f"{self._analysis.periods[0]}. Ask for one of those, or for one space's history."
            )
