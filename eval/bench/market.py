"""Times the market analysis on the bundled pack and on ten times its rows. Run: python eval/bench/market.py"""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from analytics_tool import MarketLookup
from citedesk.lookups import Question
from citedesk.market.analysis import analyse
from citedesk.market.loading import load_rows
from citedesk.market.store import current_analysis, market_config, signal_files
from citedesk.packs.pack import Pack
from citedesk.samples.market import write_sample
from citedesk.storage.workspace import open_workspace

Clock = Callable[[], float]


def measure(clock: Clock = time.perf_counter) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        workspace = open_workspace("market", scratch)
        pack = workspace.pack
        loading, analysing = _load_and_analyse(pack, pack.path(market_config(pack).file), clock)
        tenfold = _load_and_analyse(pack, write_sample(Path(scratch), copies=10), clock)
        levels = current_analysis(workspace).levels.values()
        reweighting = _median(
            lambda: [level.card.sensitivity(level.weights) for level in levels if level.scored], clock
        )
        tool = MarketLookup(workspace)

        def call(question: Question) -> None:
            """After the first of these, the model's reading is remembered, so the median times the tool alone."""
            tool.answer(tool.read("market", question), question)

        slowest_call = max(_median(partial(call, Question(text)), clock, 21) for text in pack.config.examples)
        workspace.database.dispose()
    return {
        "market_load_s": loading,
        "market_analysis_s": analysing,
        "market_500_reweightings_s": reweighting,
        "market_tool_call_ms": 1000 * slowest_call,
        "market_tenfold_cost": sum(tenfold) / (loading + analysing),
    }


def _load_and_analyse(pack: Pack, path: Path, clock: Clock) -> tuple[float, float]:
    config, signals = market_config(pack), signal_files(pack)
    rows = load_rows(path.name, path.read_bytes(), config)
    return (
        _median(lambda: load_rows(path.name, path.read_bytes(), config), clock),
        _median(lambda: analyse(path.name, rows, config, signals), clock),
    )


def _median(work: Callable[[], object], clock: Clock, runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = clock()
        work()
        times.append(clock() - start)
    return statistics.median(times)


if __name__ == "__main__":
    for name, figure in measure().items():
        print(f"{name}: {figure:.3f}")
