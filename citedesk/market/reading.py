"""Reads the names, periods, numbers and figures of a question. Every term is used or asked back."""

from collections.abc import Sequence
from typing import cast

from citedesk.market.analysis import Analysis
from citedesk.market.forecast import future_periods
from citedesk.market.formatting import FIGURES, unit_scale
from citedesk.market.names import Name, singular
from citedesk.market.requests import MAX_LISTED, AskBackError, Bound, Choice, Memory, Request
from citedesk.market.scanning import Term
from citedesk.market.vocabulary import OTHER_DIMENSIONS, Kind, known_words

_MOST_OPTIONS = 8
_COMPARATIVES = {"bigger": "value", "larger": "value", "smaller": "value", "faster": "growth"}
_OWN_FIGURES = {"value": "company_value", "growth": "company_growth", "rank": "company_rank"}
_OWN_FIGURES |= {"growing": "we_grow", "shrinking": "we_shrink"}
_SPACE_ONLY = {"history", "cagr", "gain", "split", "volume_growth", "price_growth", "forecast_growth"}
NOT_FOR_ORDER = ("split", "history", "rank")


def head_noun(words: Sequence[str], terms: Sequence[Term]) -> Term | None:
    """The one unknown word of "which widgets are growing?", which names what the table lists."""
    unknown = [at for at, term in enumerate(terms) if term.tag == "unknown"]
    if len(unknown) != 1 or not unknown[0]:
        return None
    term, before = terms[unknown[0]], terms[unknown[0] - 1]
    word = words[term.start]
    leads = words[before.start] in ("which", "what") or before.tag in ("number", "order", "most", "least", "keep")
    return term if leads and singular(word) != word and singular(word) not in OTHER_DIMENSIONS else None


class Reading:
    def __init__(self, words: Sequence[str], terms: Sequence[Term], analysis: Analysis, memory: Memory) -> None:
        self.words, self._analysis, self._memory = words, analysis, memory
        self._terms = [term for term in terms if term.tag not in ("filler", "topic")]
        self.request = Request()
        self.orders: list[tuple[str, bool]] = []  # (figure, lowest first)
        self.earlier_period = False
        if len(analysis.config.levels) == 1 and (noun := head_noun(words, terms)):
            noun.tag = "noun"
            self.request.readings.append(f'Taking "{self._text(noun)}" to mean {analysis.default_level}.')

    def read(self) -> None:
        self._refuse_unknown()
        request = self.request
        request.kinds = [cast(Kind, kind) for kind in self.values("kind")]
        self._read_names()
        self._read_time()
        self._read_own()
        self._read_numbers()
        self._read_figures()
        if self.has("accuracy") or {"forecast", "sensitivity"} <= set(request.kinds):
            # How reliable a forecast is, its backtest says; the re-weightings are about the ranking.
            is_forecast = "forecast" in request.kinds or "forecast" in self.previous.kinds
            self.add_kind("forecast" if is_forecast else "sensitivity")
            if is_forecast and not any("sensitiv" in word or "weight" in word for word in self.words):
                self.drop_kind("sensitivity")
        tones = {
            *self.values("tone"),
            *({"headwind": "negative", "tailwind": "positive"}.get(singular(w)) for w in self.words),
        } - {None}
        request.tone = tones.pop() if len(tones) == 1 else None
        if self.has("tone") and "signals" not in request.kinds:
            raise self.not_understood(self.tagged("tone"))

    @property
    def previous(self) -> Request:
        return self._memory.request or Request()

    def _read_names(self) -> None:
        request, company, excluding = self.request, self._analysis.config.company, False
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
                raise self.not_understood([*self.tagged("except"), term])
            elif name.own:
                term.tag = "own"
                request.readings.append(f'Taking "{self._text(term)}" to mean us: {", ".join(company)}.')
            else:
                request.players += [other.label for other in term.names if other.tokens == name.tokens]
        if self.has("except") and not request.listing.excluded:
            raise self.not_understood(self.tagged("except"))

    def _choose(self, term: Term) -> Name:
        names = term.names
        for beside in self.tagged("level"):
            fitting = [name for name in names if name.space and name.space.level == beside.value]
            is_plural = self.words[beside.end - 1].endswith("s")
            if fitting and not is_plural and (beside.start == term.end or beside.end == term.start):
                names = fitting
                self._terms.remove(beside)
                break
        if not any(name.space for name in names) and any(name.own for name in names):
            return next(name for name in names if name.own)
        is_one = all(name.space and names[0].space and name.space.lines == names[0].space.lines for name in names)
        is_one = is_one or all(not name.space and name.tokens == names[0].tokens for name in names)
        if (len(names) == 1 or is_one) and term.is_sure:
            return names[-1]
        names = sorted(names, key=lambda name: (len(name.tokens), -(name.space.value if name.space else 0)))
        labels = [name.label for name in names]
        options = [
            f"{name.label} ({name.space.level})" if name.space and labels.count(name.label) > 1 else name.label
            for name in names[:_MOST_OPTIONS]
        ]
        for name, option in zip(names, options, strict=False):
            if option in self._memory.picked:
                return name
        more = f" (or one of {len(names) - len(options)} more)" if len(names) > len(options) else ""
        raise self._offer(f'By "{self._text(term)}", do you mean {either(options)}{more}?', term, options)

    def _read_time(self) -> None:
        periods, horizon = self._analysis.periods, self._analysis.config.horizon
        named = self.values("period")
        if any(period not in periods for period in named):
            self.add_kind("forecast")
        self.earlier_period = any(period in periods[:-1] for period in named)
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
            is_ahead = "next" in before or ("last" not in before and "forecast" in self.request.kinds)
            if span:
                span.tag = "span"
            if is_ahead and span and span.number > horizon:
                raise AskBackError(f"The forecast reaches {horizon} periods ahead, no further. Ask within that.")
            if is_ahead and "rank" not in self.request.kinds:
                self.add_kind("forecast")
            elif span and not is_ahead:
                self.earlier_period = True
        for at, term in enumerate(self._terms[:-1]):
            if term.tag == "bound" and self._terms[at + 1].tag in ("next", "last", "span", "period"):
                term.tag = "span"  # over the next three years

    def _read_own(self) -> None:
        """Our sales are not the space's. The we of "should we", and the our of "our market", own nothing."""
        owners = [
            term
            for term in self.tagged("own")
            if self._text(term) != "us"
            and not {"should", "could", "can", "for"} & {*self.words[max(term.start - 1, 0) : term.start]}
            and self.words[term.end : term.end + 1] not in (["market"], ["should"], ["competitors"])
        ]
        if not owners or self.request.players or {"rank", "white_space", "competitors"} & set(self.request.kinds):
            return
        if {"absent", "present"} & set(self.values("keep")):
            return
        for term in self.tagged("figure", "most", "least", "keep"):
            term.value = _OWN_FIGURES.get(term.value, term.value)
        if self.earlier_period or "forecast" in self.request.kinds or _SPACE_ONLY & set(self.values("figure")):
            self.request.readings.append("History, forecasts, CAGR, gain, price and volume are the space's, not ours.")

    def _read_numbers(self) -> None:
        listing = self.request.listing
        for at, term in enumerate(self._terms):
            if term.tag != "number":
                continue
            if at and self._terms[at - 1].tag == "bound":
                listing.bounds.append(self._bound(at))
            elif term.value == "plain" and float(term.number).is_integer() and term.number > 0 and not listing.count:
                if term.number > MAX_LISTED:
                    raise AskBackError(f"I list at most {MAX_LISTED}. Ask for fewer, or use citedesk market for all.")
                listing.count = int(term.number)
                if list(self.words[max(term.start - 3, 0) : term.start]) in (
                    ["of", "the", "top"],
                    ["among", "the", "top"],
                ):
                    listing.among = listing.count
            else:
                raise self.not_understood([term])
        for term in self.tagged("bound"):
            if compared := _COMPARATIVES.get(self.words[term.start]):  # is A bigger than B?
                term.tag, term.value = "figure", compared
        if self.has("bound"):
            raise self.not_understood(self.tagged("bound"))
        listing.counting = self.has("count_of")
        if self.has("all") and not listing.count and self.has("level", "noun"):
            listing.count = MAX_LISTED

    def _bound(self, at: int) -> Bound:
        side, number = self._terms[at - 1 : at + 1]
        figure = "value" if number.value == "scaled" else ""
        for term in (*self._terms[max(at - 2, 0) : at - 1], *self._terms[at + 1 : at + 2]):
            named = {"keep growing": "growth", "kind competitors": "players"}.get(f"{term.tag} {term.value}")
            if named or (term.tag == "figure" and term.value in FIGURES):
                figure, term.tag = named or term.value, "limit"
                if named == "players":
                    self.drop_kind("competitors")
                break
        format = FIGURES[figure][1] if figure else "text"
        is_ratio = format in ("share", "change", "points")
        if not figure or is_ratio != (number.value == "percent"):
            raise AskBackError(
                f'What should be "{self._text(side)} {self._text(number)}"? Say, for example, growth above 10% or size '
                "above 5 million."
            )
        limit = number.number / (unit_scale(self._analysis.unit) if number.value == "scaled" else 1)
        is_inclusive, is_above = self.words[side.start] == "at", side.value == "above"
        side.tag = "limit"
        return Bound(figure=figure, side="above" if is_above else "below", limit=limit, inclusive=is_inclusive)

    def _read_figures(self) -> None:
        request = self.request
        is_low = "low" in self.values("order")
        if len(self.values("order")) > 1 and len(self.tagged("figure", "most", "least")) < 2:
            raise AskBackError("Do you want the highest or the lowest? Ask for one at a time.")
        for at, term in enumerate(self._terms):
            near = {other.tag for other in self._terms[max(at - 1, 0) : at + 2]}
            if term.tag in ("most", "least"):
                self.orders.append((term.value, (term.tag == "least") != is_low))
            elif term.tag == "figure" and near & {"by", "order"} and term.value not in NOT_FOR_ORDER:
                self.orders.append((term.value, is_low))
            if term.tag in ("figure", "most", "least") and term.value not in request.figures:
                request.figures.append(term.value)
        request.listing.keep = self.values("keep")
        request.listing.lowest_first = is_low

    def _refuse_unknown(self) -> None:
        unknown = self.tagged("unknown")
        is_word = len(unknown) != 1 or singular(self._text(unknown[0])) in known_words()
        if not is_word and (near := self._analysis.names.nearest(self._text(unknown[0]))):
            options = list(dict.fromkeys(name.label for name in near))
            raise self._offer(
                f'The table has no "{self._text(unknown[0])}". Do you mean {either(options)}?', unknown[0], options
            )
        if unknown:
            raise self.not_understood(unknown)

    def not_understood(self, terms: Sequence[Term]) -> AskBackError:
        return AskBackError(
            f'I did not understand "{" ".join(map(self._text, terms[:8]))}". The table has size, growth and shares by '
            f"{', '.join(self._analysis.config.levels)}. Could you ask again without that part, or in other words?"
        )

    def _offer(self, message: str, term: Term, options: list[str]) -> AskBackError:
        before, after = " ".join(self.words[: term.start]), " ".join(self.words[term.end :])
        return AskBackError(message, Choice(before=before, after=after, options=options))

    def add_kind(self, kind: Kind) -> None:
        if kind not in self.request.kinds:
            self.request.kinds.append(kind)

    def drop_kind(self, kind: Kind) -> None:
        self.request.kinds = [other for other in self.request.kinds if other != kind]

    def tagged(self, *tags: str) -> list[Term]:
        return [term for term in self._terms if term.tag in tags]

    def has(self, *tags: str) -> bool:
        return bool(self.tagged(*tags))

    def values(self, tag: str) -> list[str]:
        return list(dict.fromkeys(term.value for term in self.tagged(tag)))

    def _text(self, term: Term) -> str:
        return " ".join(self.words[term.start : term.end])


def either(options: Sequence[str]) -> str:
    return " or ".join(filter(None, ["; ".join(options[:-1]), options[-1]]))
