"""Answers requests from the analysis: the plain text, the same figures as tables, and what they rest on."""

from collections.abc import Sequence

from citedesk.market import sentences
from citedesk.market.analysis import Analysis, Level
from citedesk.market.evidence import MarketEvidence
from citedesk.market.formatting import FIGURES, write
from citedesk.market.listing import choose, needed_figures
from citedesk.market.names import tokens_of
from citedesk.market.players import describe_players, holding
from citedesk.market.requests import LISTED, MAX_LISTED, AskBackError, Request
from citedesk.market.scoring import RUNS, SWING
from citedesk.market.signals import Signal
from citedesk.market.spaces import WHOLE_MARKET, Space
from citedesk.market.tables import ResultTable, figure, plain_table, spaces_table
from citedesk.schemas import Citation
from citedesk.text.writing import first_few

_COMPARED = ("rank", "score", "value", "growth", "cagr", "forecast_growth", "players", "hhi", "company_share")
_QUOTE_CHARS = 400


class Answer:
    """Collects the answers to the parts of one message."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._lines: list[str] = []
        self._in_tables: list[str] = []
        self._tables: list[ResultTable] = []
        self._cited: dict[tuple[str, str], Space] = {}
        self._signals: dict[str, Signal] = {}

    def add(self, request: Request) -> list[Space]:
        """Returns the spaces that a follow-up would mean."""
        self._lines += request.readings
        spaces = [self._analysis.levels[level].by_label[label] for level, label in request.spaces]
        if "rank" in request.kinds:
            spaces = self._list(request)
            if not spaces:
                return []
        elif "compare" in request.kinds:
            self._compare(spaces, request.figures)
        elif request.figures:
            self._figures(spaces, request.figures)
        for kind in request.kinds:
            if kind == "sensitivity":
                self._sensitivity(spaces)
            elif kind == "signals":
                self._list_signals(spaces)
            elif kind == "forecast":
                self._forecast(spaces)
            elif kind == "explain":
                self._explain(spaces)
            elif kind == "competitors":
                for space in spaces:
                    self._competitors(space, request)
        return spaces

    def evidence(self, is_likely: bool = False) -> MarketEvidence:
        citations = [self._citation(space) for space in self._cited.values()] + [
            Citation(source=signal.file, locator=signal.id, quote=signal.summary[:_QUOTE_CHARS])
            for signal in self._signals.values()
        ]
        if self._analysis.is_reweighted and any(space.score is not None for space in self._cited.values()):
            self._lines.append(f"Scores are under your own weights: {sentences.weights(self._analysis.level(None))}.")
        return MarketEvidence(
            outcome="answered" if citations else "unknown",
            text="\n".join(self._lines),
            citations=citations,
            certainty=("likely" if is_likely else "sure") if citations else None,
            tables=[table for table in self._tables if table.rows],
            in_tables=self._in_tables,
            signals=list(self._signals.values()),
            unit=self._analysis.unit,
            left_out=self._analysis.left_out,
        )

    def _list(self, request: Request) -> list[Space]:
        analysis = self._analysis
        level = analysis.levels[request.level or analysis.default_level]
        if request.players:
            return self._strongholds(request, level)
        needed = needed_figures(request, level)
        if lacking := [key for key in needed if all(figure(space, key) is None for space in level.spaces)]:
            self._say_lacking(lacking, f"any {level.name}")
            return []
        count = request.count or (2 * LISTED if len(level.spaces) <= 2 * LISTED else LISTED)  # a short level, whole
        fitting, conditions = choose(level, request, needed[0], analysis.unit)
        spaces = fitting[request.skip :][:count]
        applied = f" ({'; '.join(conditions)})" if conditions else ""
        if not spaces:
            self._lines.append(f"No {'further ' * bool(request.skip)}{level.name} fits{applied}.")
            self._cite([analysis.whole])
            return []
        heading = _heading(request, len(spaces), f"{len(fitting):,} at level {level.name}", needed[0], analysis)
        self._lines += [f"There are {len(fitting):,}."] * request.counting + [f"{heading}{applied}:"]
        self._rank(
            request, spaces, heading, [needed[0], "value", "growth", *needed, *sentences.expand(request.figures)]
        )
        if needed[0] == "score" and analysis.left_out:
            self._lines.append(f"Left out for lack of inputs: {'; '.join(analysis.left_out)}.")
        return spaces

    def _rank(self, request: Request, spaces: Sequence[Space], heading: str, keys: list[str]) -> None:
        unit, has_history = self._analysis.unit, "history" in request.figures
        for place, space in enumerate(spaces, request.skip + 1):
            past = f"; {sentences.history(space, unit)}" if has_history else ""
            self._lines.append(f"{place}. {space.label}: {sentences.facts(space, keys, unit)}{past}")
        self._in_tables += self._lines[-len(spaces) :]
        periods = [f"in {period}" for period in self._analysis.periods] * has_history
        self._tables.append(spaces_table(heading, spaces, ["rank", "label", "score", *keys, *periods]))
        self._cite(spaces)

    def _strongholds(self, request: Request, level: Level) -> list[Space]:
        spaces, unit = level.spaces, self._analysis.unit
        is_narrowed = (
            request.within or request.without or request.trend or request.limits or request.skip or request.lowest_first
        )
        is_one = len(set(map(tokens_of, request.players))) == 1
        if is_narrowed or not is_one or request.sort not in (None, "value") or request.kinds != ["rank"]:
            raise AskBackError("For another player I can list its largest spaces, or its place in one. Which is it?")
        held = [(space, *holding(space, request.players)) for space in spaces]
        held = sorted((row for row in held if row[1]), key=lambda row: -row[1])[: request.count or LISTED]
        rows, found = [(space.label, value, share) for space, value, share in held], [row[0] for row in held]
        heading = f"Where {request.players[0]} sold most in {self._analysis.periods[-1]}, at level {level.name}"
        self._lines.append(f"{heading}:" if rows else f"{request.players[0]} sells in no {level.name}.")
        self._lines += [f"- {name}: {write(v, 'amount', unit)}, share {write(s, 'share')}" for name, v, s in rows]
        self._tables.append(plain_table(heading, {"label": "text", "value": "amount", "share": "share"}, rows))
        self._cite(found or [self._analysis.whole])
        return found

    def _figures(self, spaces: Sequence[Space], asked: Sequence[str]) -> None:
        analysis, keys = self._analysis, sentences.expand(asked)
        for space in spaces:
            if found := sentences.facts(space, keys, analysis.unit):
                is_dated = all(key.startswith("in ") or key == "company_previous" for key in keys)
                self._lines.append(
                    f"{sentences.title(space)}{f' in {analysis.periods[-1]}' * (not is_dated)}: {found}."
                )
            if "value" in asked and (combinations := analysis.combinations(space)):
                self._lines.append(sentences.with_combinations(space, combinations, analysis.unit))
            if "history" in asked:
                self._lines.append(f"{sentences.title(space)} by period: {sentences.history(space, analysis.unit)}.")
            if found or "history" in asked:
                self._cite([space])
            self._say_what_it_lacks(space, asked)
        if ahead := [key[3:] for key in keys if key.startswith("in ") and key[3:] not in analysis.periods]:
            self._lines.append(f"{', '.join(ahead)} is a forecast.")
        if "cagr" in asked:
            self._lines.append(f"CAGR runs from {analysis.periods[0]} to {analysis.periods[-1]}.")
        self._tables.append(spaces_table("Figures", spaces, ["label", *keys]))

    def _say_what_it_lacks(self, space: Space, asked: Sequence[str]) -> None:
        analysis = self._analysis
        wanted = [key for key in asked if key != "history"]
        lacking = [key for key in dict.fromkeys(wanted) if figure(space, key) is None]
        if {"score", "rank"} & set(lacking):
            self._lines.append(
                f"{sentences.title(space)}: {sentences.unscored(space, analysis.levels[space.level], analysis)}"
            )
            self._cite([space])
        elif lacking and set(lacking) <= {"company_rank", "company_growth"} and space.company_share == 0:
            self._lines.append(f"We do not sell in {space.label}.")
            self._cite([space])
        elif lacking:
            self._say_lacking(lacking, space.label)

    def _compare(self, spaces: Sequence[Space], asked: Sequence[str]) -> None:
        if asked:
            self._figures(spaces, asked)
            return
        for space in spaces:
            self._lines.append(f"{sentences.title(space)}: {sentences.facts(space, _COMPARED, self._analysis.unit)}.")
        if len({space.level for space in spaces}) > 1:
            self._lines.append("Scores and ranks of different levels cannot be compared.")
        elif all(space.rank for space in spaces):
            self._lines.append(f"{min(spaces, key=lambda space: space.rank or 0).label} ranks highest of these.")
        self._tables.append(spaces_table("Comparison", spaces, ["label", *_COMPARED]))
        self._cite(spaces)

    def _explain(self, spaces: Sequence[Space]) -> None:
        for space in spaces:
            level = self._analysis.levels[space.level]
            self._lines += sentences.explanation(space, level, self._analysis)
            self._tables.append(
                plain_table(
                    f"Score of {space.label}",
                    {"pillar": "text", "metric": "text", "percentile": "score", "weight": "share", "points": "score"},
                    [
                        (FIGURES[c.pillar][0], FIGURES[c.metric or "signal_tilt"][0], c.percentile, c.weight, c.points)
                        for c in level.breakdown(space)
                    ],
                )
            )
            if space.score is not None:
                self._signals |= {signal_id: self._analysis.signals[signal_id] for signal_id in space.signals}
        keys = ["label", *_COMPARED, "gain", "volume_growth", "price_growth", "leader_share"]
        self._tables.append(spaces_table("Figures", spaces, keys))
        self._cite(spaces)

    def _competitors(self, space: Space, request: Request) -> None:
        if not space.sellers:
            self._say_lacking(["players"], space.label)
            return
        lines, table = describe_players(space, request, self._analysis)
        self._lines += lines
        self._tables.append(table)
        self._cite([space])

    def _forecast(self, spaces: Sequence[Space]) -> None:
        self._lines += [sentences.forecast(space, self._analysis) for space in spaces]
        forecast = [space for space in spaces if space.forecast]
        levels = dict.fromkeys(space.level for space in forecast)
        self._lines += [sentences.accuracy(self._analysis.levels[level]) for level in levels]
        self._tables.append(
            plain_table(
                "Forecast",
                {"label": "text", "period": "text", "value": "amount", "low": "amount", "high": "amount"},
                [(s.label, point.period, point.value, point.low, point.high) for s in spaces for point in s.forecast],
            )
        )
        self._cite(forecast)

    def _sensitivity(self, spaces: Sequence[Space]) -> None:
        analysis = self._analysis
        if spaces[0].level == WHOLE_MARKET:
            spaces = analysis.level(None).spaces[:LISTED]
        self._lines.append(f"Rank by score over {RUNS} re-weightings, with each weight moved by up to {SWING:.0%}:")
        self._lines += [sentences.stability(space, analysis.levels[space.level], analysis) for space in spaces]
        self._tables.append(
            spaces_table("Sensitivity", spaces, ["rank", "label", "best_rank", "worst_rank", "top_five_share"])
        )
        self._cite(spaces)

    def _list_signals(self, spaces: Sequence[Space]) -> None:
        known = self._analysis.signals
        for space in spaces or [self._analysis.whole]:
            signals = self._analysis.signals_touching(space)[:MAX_LISTED]
            if not signals:
                self._lines.append(f"No signal on file applies to {space.label}.")
                continue
            self._lines += [f"The signals for {space.label}:", *map(sentences.signal_line, signals)]
            if space.score is not None and space.signals:
                self._lines.append(sentences.tilt(space))
                signals += [known[signal_id] for signal_id in space.signals]
            self._signals |= {signal.id: signal for signal in signals}

    def _say_lacking(self, keys: Sequence[str], subject: str) -> None:
        left_out = f" Left out of this analysis: {'; '.join(self._analysis.left_out)}." * bool(self._analysis.left_out)
        self._lines.append(
            f"The table cannot give {' or '.join(FIGURES[key][0] for key in keys)} for {subject}.{left_out}"
        )

    def _cite(self, spaces: Sequence[Space]) -> None:
        self._cited |= {(space.level, space.label): space for space in spaces}

    def _citation(self, space: Space) -> Citation:
        lines = first_few(space.lines, 3)
        column = list(self._analysis.config.periods.values())[-1]
        if space.level == WHOLE_MARKET:
            return Citation(source=self._analysis.source, locator=f"all {len(space.lines):,} rows", quote=column)
        locator = f"{space.level} = {space.label}: {column} summed over row {lines} ({len(space.lines):,} in all)"
        return Citation(source=self._analysis.source, locator=locator, quote=space.label)


def _heading(request: Request, shown: int, among: str, sort: str, analysis: Analysis) -> str:
    places = f"{'Lowest' if request.lowest_first else 'Top'} {shown}"
    if skipped := request.skip:
        places = f"Places {skipped + 1} to {skipped + shown}{' from the lowest' * request.lowest_first}"
    when = f", in {analysis.periods[-1]}" if sort in FIGURES else "" if sort[3:] in analysis.periods else " (forecast)"
    return f"{places} of {among}, by {FIGURES[sort][0]}{when}"
