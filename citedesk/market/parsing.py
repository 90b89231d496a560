"""From terms to a request. Every term is used or asked back; none is dropped."""

from collections.abc import Sequence
from typing import cast

from citedesk.market.analysis import Analysis
from citedesk.market.forecast import future_periods
from citedesk.market.formatting import FIGURES, unit_scale
from citedesk.market.names import Name, singular
from citedesk.market.requests import MAX_LISTED, AskBackError, Bound, Choice, Listing, Memory, Place, Request
from citedesk.market.scanning import Term
from citedesk.market.spaces import WHOLE_MARKET
from citedesk.market.vocabulary import OTHER_DIMENSIONS, Kind

_WHOLE: Place = (WHOLE_MARKET, WHOLE_MARKET)
_MOST_OPTIONS = 8
_NOT_FOR_ORDER = ("split", "history", "rank")
_PLAYER_ORDERS = {"value": "value", "company_share": "value", "growth": "growth", "gain": "gain"}
_KEEP_FIGURES = {"growing": "growth", "shrinking": "growth", "new": "growth", "gaining": "company_share_change"}
_KEEP_FIGURES |= {"losing": "company_share_change", "present": "company_share", "absent": "company_share"}


def head_noun(words: Sequence[str], terms: Sequence[Term]) -> Term | None:
    """The one unknown word of "which widgets are growing?", which names what the table lists."""
    unknown = [at for at, term in enumerate(terms) if term.tag == "unknown"]
    if len(unknown) != 1 or not unknown[0]:
        return None
    term, before = terms[unknown[0]], terms[unknown[0] - 1]
    word = words[term.start]
    leads = words[before.start] in ("which", "what") or before.tag in ("number", "order", "most", "least", "keep")
    return term if leads and singular(word) != word and singular(word) not in OTHER_DIMENSIONS else None


class Parser:
    def __init__(self, words: Sequence[str], terms: Sequence[Term], analysis: Analysis, memory: Memory) -> None:
        self._words, self._analysis, self._memory = words, analysis, memory
        self._terms = [term for term in terms if term.tag not in ("filler", "topic")]
        self._request = Request()
        self._orders: list[tuple[str, bool]] = []  # (figure, lowest first)
        self._earlier_period = False
        if len(analysis.config.levels) == 1 and (noun := head_noun(words, terms)):
            noun.tag = "noun"
            self._request.readings.append(f'Taking "{self._text(noun)}" to mean {analysis.default_level}.')

    def parse(self) -> Request:
        self._refuse_unknown()
        request = self._request
        request.kinds = [cast(Kind, kind) for kind in self._values("kind")]
        self._read_names()
        self._read_time()
        self._read_numbers()
        self._read_figures()
        if self._has("accuracy") or {"forecast", "sensitivity"} <= set(request.kinds):
            # How reliable a forecast is, its backtest says; the re-weightings are about the ranking.
            is_forecast = "forecast" in request.kinds or "forecast" in self._previous.kinds
            self._add_kind("forecast" if is_forecast else "sensitivity")
            if is_forecast and not any("sensitiv" in word or "weight" in word for word in self._words):
                self._drop_kind("sensitivity")
        tones = {
            *self._values("tone"),
            *({"headwind": "negative", "tailwind": "positive"}.get(singular(w)) for w in self._words),
        } - {None}
        request.tone = tones.pop() if len(tones) == 1 else None
        if self._has("tone") and "signals" not in request.kinds:
            raise self._not_understood(self._tagged("tone"))
        if "competitors" in request.kinds and not (self._has("level", "noun") and not request.spaces):
            self._settle_players()
        elif self._wants_list():
            self._settle_list()
        else:
            self._settle_spaces()
        return request

    @property
    def _previous(self) -> Request:
        return self._memory.request or Request()

    def _read_names(self) -> None:
        request, excluding = self._request, False
        for term in list(self._terms):
            excluding = term.tag == "except" or (excluding and term.tag == "name")
            if term.tag != "name":
                continue
            name = self._choose(term)
            if term.is_misspelt:
                request.readings.append(f'Taking "{self._text(term)}" to mean {name.label}.')
            if name.space:
                places = request.listing.excluded if excluding else request.spaces
                if (name.space.level, name.label) not in places:
                    places.append((name.space.level, name.label))
            elif excluding:
                raise self._not_understood([*self._tagged("except"), term])
            elif name.own:
                term.tag = "own"
            else:
                request.players.append(name.label)
        if self._has("except") and not request.listing.excluded:
            raise self._not_understood(self._tagged("except"))

    def _choose(self, term: Term) -> Name:
        names = term.names
        for beside in self._tagged("level"):
            fitting = [name for name in names if name.space and name.space.level == beside.value]
            is_plural = self._words[beside.end - 1].endswith("s")
            if fitting and not is_plural and (beside.start == term.end or beside.end == term.start):
                names = fitting
                self._terms.remove(beside)
                break
        if not any(name.space for name in names) and any(name.own for name in names):
            return next(name for name in names if name.own)
        is_one = all(name.space and names[0].space and name.space.lines == names[0].space.lines for name in names)
        if (len(names) == 1 or is_one) and term.is_sure:
            return names[-1]
        names = sorted(names, key=lambda name: (len(name.tokens), -(name.space.value if name.space else 0)))
        labels = [name.label for name in names]
        options = [
            f"{name.label} ({name.space.level})" if name.space and labels.count(name.label) > 1 else name.label
            for name in names[:_MOST_OPTIONS]
        ]
        more = f" (or one of {len(names) - len(options)} more)" if len(names) > len(options) else ""
        raise self._offer(f'By "{self._text(term)}", do you mean {_either(options)}{more}?', term, options)

    def _read_time(self) -> None:
        periods, horizon = self._analysis.periods, self._analysis.config.horizon
        named = self._values("period")
        if any(period not in periods for period in named):
            self._add_kind("forecast")
        self._earlier_period = any(period in periods[:-1] for period in named)
        for at, term in enumerate(self._terms):
            before = [other.tag for other in self._terms[max(at - 2, 0) : at]]
            if term.tag == "number" and term.value == "plain" and 1900 <= term.number <= 2200 and "bound" not in before:
                raise AskBackError(
                    f"The table runs from {periods[0]} to {periods[-1]}, and the forecast to "
                    f"{future_periods(self._analysis.config)[-1]}. Which of those periods do you mean?"
                )
            if term.tag != "year":
                continue
            span = self._terms[at - 1] if before[-1:] == ["number"] else None
            is_ahead = "next" in before or ("last" not in before and "forecast" in self._request.kinds)
            if span:
                span.tag = "span"
            if is_ahead and span and span.number > horizon:
                raise AskBackError(f"The forecast reaches {horizon} periods ahead, no further. Ask within that.")
            if is_ahead and "rank" not in self._request.kinds:
                self._add_kind("forecast")
            elif span and not is_ahead:
                self._earlier_period = True
        for at, term in enumerate(self._terms[:-1]):
            if term.tag == "bound" and self._terms[at + 1].tag in ("next", "last", "span", "period"):
                term.tag = "span"  # over the next three years

    def _read_numbers(self) -> None:
        listing = self._request.listing
        for at, term in enumerate(self._terms):
            if term.tag != "number":
                continue
            if at and self._terms[at - 1].tag == "bound":
                listing.bounds.append(self._bound(at))
            elif term.value == "plain" and float(term.number).is_integer() and term.number > 0 and not listing.count:
                if term.number > MAX_LISTED:
                    raise AskBackError(f"I list at most {MAX_LISTED}. Ask for fewer, or use citedesk market for all.")
                listing.count = int(term.number)
            else:
                raise self._not_understood([term])
        if self._has("bound"):
            raise self._not_understood(self._tagged("bound"))
        if self._has("all", "count_of") and not listing.count and self._has("level", "noun"):
            listing.count = MAX_LISTED

    def _bound(self, at: int) -> Bound:
        side, number = self._terms[at - 1 : at + 1]
        figure = "value" if number.value == "scaled" else ""
        for term in (*self._terms[max(at - 2, 0) : at - 1], *self._terms[at + 1 : at + 2]):
            named = {"keep growing": "growth", "kind competitors": "players"}.get(f"{term.tag} {term.value}")
            if named or (term.tag == "figure" and term.value in FIGURES):
                figure, term.tag = named or term.value, "limit"
                if named == "players":
                    self._drop_kind("competitors")
                break
        format = FIGURES[figure][1] if figure else "text"
        is_ratio = format in ("share", "change", "points")
        if not figure or is_ratio != (number.value == "percent"):
            raise AskBackError(
                f'What should be "{self._text(side)} {self._text(number)}"? Say, for example, growth above 10% or size '
                "above 5 million."
            )
        limit = number.number / (unit_scale(self._analysis.unit) if number.value == "scaled" else 1)
        is_inclusive, is_above = self._words[side.start] == "at", side.value == "above"
        side.tag = "limit"
        return Bound(figure=figure, side="above" if is_above else "below", limit=limit, inclusive=is_inclusive)

    def _read_figures(self) -> None:
        request = self._request
        is_low = "low" in self._values("order")
        if len(self._values("order")) > 1 and len(self._tagged("figure", "most", "least")) < 2:
            raise AskBackError("Do you want the highest or the lowest? Ask for one at a time.")
        for at, term in enumerate(self._terms):
            near = {other.tag for other in self._terms[max(at - 1, 0) : at + 2]}
            if term.tag in ("most", "least"):
                self._orders.append((term.value, (term.tag == "least") != is_low))
            elif term.tag == "figure" and near & {"by", "order"} and term.value not in _NOT_FOR_ORDER:
                self._orders.append((term.value, is_low))
            if term.tag in ("figure", "most", "least") and term.value not in request.figures:
                request.figures.append(term.value)
        request.listing.keep = self._values("keep")
        request.listing.lowest_first = is_low

    def _wants_list(self) -> bool:
        request = self._request
        own_levels = {level for level, _ in request.spaces}
        if request.spaces:
            has_other_level = any(level not in own_levels for level in self._values("level"))
            is_parent = all(self._level_under([place]) for place in request.spaces)
            says_which = any(
                self._words[t.end - 1].endswith("s") for t in self._tagged("noun", "kind") if t.value in ("", "rank")
            )
            wants_parts = says_which or request.listing.count or "white_space" in request.kinds or self._has("order")
            return has_other_level or bool(
                is_parent
                and wants_parts
                and "compare" not in request.kinds
                and (len(request.spaces) == 1 or says_which)
            )
        if self._has("ordinal") and not self._has("level", "noun") and self._memory.shown and not request.is_list:
            return False
        if self._has("one", "them") and self._memory.shown and not self._has("level", "noun", "by"):
            return False
        if request.kinds in (["sensitivity"], ["signals"]) and not self._has("level", "noun", "order", "number"):
            return request.kinds == ["sensitivity"] and not self._memory.shown
        if self._has("market") and not request.is_list and not self._has("level", "noun", "order", "most", "least"):
            return any(self._words[term.end - 1] == "markets" for term in self._tagged("market"))
        listing = request.listing
        narrows = self._orders or listing.keep or listing.bounds or listing.count or listing.excluded
        return bool(request.is_list or narrows or self._has("level", "noun", "order"))

    def _settle_list(self) -> None:
        request, listing = self._request, self._request.listing
        levels = self._values("level")
        if len(levels) > 1:
            raise AskBackError(f"Scores compare spaces of one level. Do you want {_either(levels)}?")
        self._refuse_earlier_period()
        if "competitors" in request.kinds:
            raise AskBackError("Whose competitors do you want? Name a space, or ask which spaces are the most crowded.")
        if (
            "forecast" in request.kinds
            and "rank" not in request.kinds
            and (self._orders or "growth" in request.figures or not listing.count)
        ):
            self._orders = [
                (figure.replace("growth", "forecast_growth") if figure == "growth" else figure, low)
                for figure, low in self._orders
            ] or [("forecast_growth", listing.lowest_first)]
        orders = dict(self._orders)
        if len(orders) > 1:
            orders.pop("score", None)
        if len(orders) > 1:
            raise AskBackError(f"Should I order them by {_either([FIGURES[figure][0] for figure in orders])}?")
        shown = [figure for figure in request.figures if figure not in _NOT_FOR_ORDER]
        if orders:
            listing.sort, listing.lowest_first = orders.popitem()
        elif shown:
            listing.sort = shown[0]
        listing.level, listing.within, request.spaces = (levels or [None])[0], request.spaces, []  # type: ignore[list-item]
        if (
            self._words[0] in ("and", "now", "by", "only", "just")
            or self._words[1:2] == ["about"]
            or self._has("them")
            or not (request.kinds or self._has("level", "noun"))
        ):
            self._continue_list()
        listing.level = listing.level or self._level_under(listing.within) or self._analysis.default_level
        spaces = self._analysis.levels[listing.level].spaces
        for level, label in listing.within:
            if not any(space.within.get(level) == label for space in spaces):
                raise AskBackError(
                    f"No {listing.level} lies within {label}. Ask about {label} itself, or another level."
                )
        if ordinals := self._values("ordinal"):
            listing.count = listing.count or (None if "rank" in request.kinds else int(max(ordinals)))
        if (
            self._has("own")
            and listing.sort in ("value", "growth")
            and "rank" not in request.kinds
            and "our" in self._words
        ):
            listing.keep.append("present")
            request.figures.append("company_share")
        if "white_space" in request.kinds:
            self._drop_kind("rank")
        else:
            request.kinds = ["rank", *(kind for kind in request.kinds if kind != "rank")]
        self._drop_kind("compare")

    def _continue_list(self) -> None:
        previous, listing = self._previous, self._request.listing
        if previous.is_list:
            given = listing.model_dump(exclude_defaults=True, exclude={"lowest_first"})
            if listing.sort or self._has("order"):
                given["lowest_first"] = listing.lowest_first
            for name in Listing.model_fields.keys() - given.keys():
                setattr(listing, name, getattr(previous.listing, name))
            self._request.kinds = self._request.kinds or list(previous.kinds)

    def _settle_players(self) -> None:
        request, listing = self._request, self._request.listing
        self._refuse_earlier_period()
        if listing.bounds or listing.excluded or {"present", "absent"} & set(listing.keep):
            raise AskBackError("I can list a space's players by size, growth or gain, but not narrow them like that.")
        if request.spaces and any(
            level not in {level for level, _ in request.spaces} for level in self._values("level")
        ):
            raise self._not_understood(self._tagged("level"))
        for figure, lowest_first in self._orders:
            if figure in _PLAYER_ORDERS:
                listing.sort, listing.lowest_first = _PLAYER_ORDERS[figure], lowest_first
        request.figures = [figure for figure in request.figures if figure not in _PLAYER_ORDERS]
        request.spaces = self._subjects() or [_WHOLE]
        self._drop_kind("rank")
        self._drop_kind("compare")

    def _settle_spaces(self) -> None:
        request, listing = self._request, self._request.listing
        if listing.excluded or listing.bounds or (listing.count and request.spaces):
            raise self._not_understood(self._tagged("except", "limit", "number"))
        request.figures += [_KEEP_FIGURES[keep] for keep in listing.keep] + ["history"] * self._earlier_period
        if self._has("own") and "white_space" in request.kinds:
            request.figures.append("company_share")
        if request.is_list:  # should we prioritise X?
            request.kinds = list(dict.fromkeys("explain" if k in ("rank", "white_space") else k for k in request.kinds))
        is_bare = not request.kinds and not request.figures
        if is_bare and self._previous.is_list and request.spaces and self._level_under(request.spaces):
            self._settle_list()
            return
        request.spaces = self._subjects()
        if is_bare and not self._previous.is_list and self._words[0] in ("and", "what", "how", "now"):
            request.kinds = [kind for kind in self._previous.kinds if kind != "compare"]
            request.figures = list(self._previous.figures)
        if request.players or (is_bare and self._has("own")):
            self._add_kind("competitors")
            request.figures = [figure for figure in request.figures if figure not in (*_PLAYER_ORDERS, "rank")]
            request.kinds = [kind for kind in request.kinds if kind not in ("compare", "explain")]
            if len(request.kinds) > 1 or request.figures:
                raise AskBackError(
                    "For a player I have its size, share, rank and growth in a space. Which do you want?"
                )
        if "compare" in request.kinds and len(request.spaces) < 2:
            waiting = Choice(before=" ".join(self._words) + " vs") if request.spaces else None
            raise AskBackError("Which spaces should I compare? Name two or more.", waiting)
        if not request.spaces:
            if request.kinds == ["explain"] and not self._has("market", "own"):
                raise AskBackError("Which space do you mean?", Choice(before="explain"))
            request.spaces = [] if request.kinds == ["signals"] else [_WHOLE]
        if not request.kinds and not request.figures:
            request.kinds = ["compare" if len(request.spaces) > 1 else "explain"]
        if self._has("order") and len(request.spaces) > 1 and not request.figures:
            request.kinds = ["compare" if kind == "explain" else kind for kind in request.kinds]

    def _subjects(self) -> list[Place]:
        """The spaces named, and those of the last answer that the question points back at."""
        named, levels = self._request.spaces, self._analysis.levels
        shown = [
            (level, label) for level, label in self._memory.shown if level in levels and label in levels[level].by_label
        ]
        if ordinals := [int(ordinal) for ordinal in self._values("ordinal")]:
            if max(ordinals) <= len(shown):
                return [*(shown[ordinal - 1] for ordinal in ordinals), *named]
            if not named:
                raise AskBackError("Which space do you mean?")
        if named:
            needs_other = "compare" in self._request.kinds and len(named) == 1
            if needs_other and self._has("market"):
                return [*named, _WHOLE]
            return [*(place for place in shown[:1] if needs_other and place not in named), *named]
        if self._has("market"):
            return [_WHOLE]
        if self._has("one") and not shown:
            raise AskBackError("Which space do you mean?", Choice(before=" ".join(self._words) + " for"))
        is_fresh = self._has("all") or (
            self._has("own")
            and self._words[0] != "and"
            and not self._has("one", "them")
            and "sensitivity" not in self._request.kinds
        )
        return (
            []
            if is_fresh
            else shown[: self._request.listing.count if "competitors" not in self._request.kinds else None]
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
        if self._earlier_period:
            raise AskBackError(
                f"Lists are for {self._analysis.periods[-1]}, with growth on the period before and CAGR since "
                f"{self._analysis.periods[0]}. Ask for one of those, or for one space's history."
            )

    def _refuse_unknown(self) -> None:
        unknown = self._tagged("unknown")
        if len(unknown) == 1 and (near := self._analysis.names.nearest(self._text(unknown[0]))):
            options = list(dict.fromkeys(name.label for name in near))
            raise self._offer(
                f'The table has no "{self._text(unknown[0])}". Do you mean {_either(options)}?', unknown[0], options
            )
        if unknown:
            raise self._not_understood(unknown)

    def _not_understood(self, terms: Sequence[Term]) -> AskBackError:
        return AskBackError(
            f'I did not understand "{" ".join(map(self._text, terms[:8]))}". The table has size, growth and shares by '
            f"{', '.join(self._analysis.config.levels)}. Could you ask again without that part, or in other words?"
        )

    def _offer(self, message: str, term: Term, options: list[str]) -> AskBackError:
        before, after = " ".join(self._words[: term.start]), " ".join(self._words[term.end :])
        return AskBackError(message, Choice(before=before, after=after, options=options))

    def _add_kind(self, kind: Kind) -> None:
        if kind not in self._request.kinds:
            self._request.kinds.append(kind)

    def _drop_kind(self, kind: Kind) -> None:
        self._request.kinds = [other for other in self._request.kinds if other != kind]

    def _tagged(self, *tags: str) -> list[Term]:
        return [term for term in self._terms if term.tag in tags]

    def _has(self, *tags: str) -> bool:
        return bool(self._tagged(*tags))

    def _values(self, tag: str) -> list[str]:
        return list(dict.fromkeys(term.value for term in self._tagged(tag)))

    def _text(self, term: Term) -> str:
        return " ".join(self._words[term.start : term.end])


def _either(options: Sequence[str]) -> str:
    return " or ".join(filter(None, ["; ".join(options[:-1]), options[-1]]))
