"""The benchmark, on a real server. Run on a quiet machine: make bench [SET=folder]

A set is a folder with docs/ (Markdown or text) and cases.jsonl; by default the hr pack and its probes stand in.
Prints a Markdown table, and exits non-zero if a target is missed.
"""

import argparse
import json
import os
import random
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

from websockets.sync.client import connect

from citedesk.evaluation.cases import Case, load_cases
from citedesk.packs.pack import load_pack
from citedesk.storage.workspace import open_workspace
from eval.bench import market, rules
from eval.bench.material import add_copies, add_filler, hr_pack_with_rows
from eval.bench.server import Server, serving, watching_health

PARTS = ("questions", "callers", "peer", "records", "scale", "indexing", "tools")
_TABLE_QUESTIONS = (
    "How many applications were rejected?",
    "What is the average expected salary of applications by status?",
    "Which category has the most applications?",
    "How many applicants expect more than the average salary?",
    "Show the three applications with the highest expected salary",
)
_MOST_MEGABYTES = 4500
_TOOL_TARGETS = {
    "walk_1000_criteria_ms": 20,
    "market_load_s": 2,
    "market_analysis_s": 1,
    "market_500_reweightings_s": 0.2,
    "market_tool_call_ms": 20,
    "market_tenfold_cost": 12,
}


class Bench:
    def __init__(self, documents: Path, cases: list[Case], scratch: Path, peer_python: str | None) -> None:
        self._documents, self._cases, self._scratch, self._peer_python = documents, cases, scratch, peer_python
        self._questions = questions = [case.question for case in cases]
        self._replies: list[tuple[float, dict[str, Any]]] = []
        self.missed = False
        print("| work | measured | target | met |\n| --- | --- | --- | --- |")
        with serving(documents, scratch, "eval.bench.plain_method:app") as server:
            self._plain_ms = median(server.ask(question)[0] for question in questions)
            self._plain_start = server.start_seconds
        self._row("the plain method: a question, p50", f"{self._plain_ms:.1f} ms")
        self._row("the plain method: start", f"{self._plain_start:.1f} s")

    def questions(self) -> None:
        home = self._scratch / "questions"
        with serving(self._documents, home) as server:
            self._ratio("first start, with indexing", server.start_seconds, self._plain_start, 1.5, "s")
        with serving(self._documents, home) as server:
            self._ratio("restart, nothing changed", server.start_seconds, self._plain_start, 1.5, "s")
            self._replies = [server.ask(question) for question in self._questions]
            times = sorted(ms for ms, reply in self._replies if reply["evidence"] and not reply["cached"])
            sure = [ms for ms, reply in self._replies if reply["certainty"] == "sure" and not reply["cached"]]
            self._ratio("a sure answer, p50", median(sure or times), self._plain_ms, 25)
            self._ratio("a new question, p95", times[int(0.95 * len(times))], self._plain_ms, 160)
            self._ratio("the first question after a start", self._replies[0][0], self._plain_ms, 60)
            counts = server.metric("citedesk_stage_seconds_count")
            for stage, seconds in server.metric("citedesk_stage_seconds_sum").items():
                self._row(f"its stage `{stage}`, mean", f"{1000 * seconds / counts[stage]:.1f} ms")
            cached = median(self._times(server, self._questions, cached=True))
            self._ratio("a cached answer, p50", cached, self._plain_ms, 1)
            self._memory(server)

    def callers(self) -> None:
        """Each way of asking has a server of its own, so that nothing comes from a cache."""
        home, questions = self._scratch / "questions", self._questions[:32]
        with serving(self._documents, home) as server:
            start = time.perf_counter()
            signs = [server.first_sign(question) for question in questions]
            alone = len(questions) / (time.perf_counter() - start)
            self._ratio("first sign of an answer, p50", median(filter(None, signs)), self._plain_ms, 5)
        with serving(self._documents, home) as server, ThreadPoolExecutor(len(questions)) as pool:
            start = time.perf_counter()
            list(pool.map(server.ask, questions))
            together = len(questions) / (time.perf_counter() - start)
            measured = f"{together:.1f} ({together / alone:.2f} x)"
            self._row("answers a second to 32 callers, to one", measured, "at least 1.5 x", together >= 1.5 * alone)
            self._under_load(server)

    def peer(self) -> None:
        if not self._peer_python or not any(case.accept for case in self._cases):
            return self._row("Haystack", "not run: it needs --peer and a set with answers")
        if not self._replies:
            with serving(self._documents, self._scratch / "questions") as server:
                self._replies = [server.ask(question) for question in self._questions]
        with serving(self._documents, self._scratch, "eval.bench.haystack_peer:app", self._peer_python) as server:
            theirs = [server.ask(question) for question in self._questions]
        for name, replies in (("citedesk", self._replies), ("Haystack", theirs)):
            self._row(f"{name}: right, declined, trusted; p50", _accuracy(self._cases, replies))
        return None

    def records(self) -> None:
        for rows in (50, 500_000):
            pack = hr_pack_with_rows(self._scratch / f"rows-{rows}", rows)
            with serving(pack, self._scratch / f"home-{rows}") as server:
                ids = [f"APP{number + 1:03}" for number in random.Random(1).sample(range(rows), 50)]
                results = [server.ask(f"What is the status of {record}?") for record in ids]
                assert [reply["record_id"] for _, reply in results] == ids
                self._ratio(f"a lookup in {rows:,} rows, p50", median(ms for ms, _ in results), self._plain_ms, 6)
                results = [server.ask(question) for question in _TABLE_QUESTIONS]
                self._ratio(
                    "a question in free words on them, p50", median(ms for ms, _ in results), self._plain_ms, 120
                )

    def scale(self) -> None:
        home, questions = self._scratch / "scale", self._questions[:20]
        with serving(self._documents, home) as server:
            small = median(self._times(server, questions, cached=False))
        add_filler(open_workspace(self._documents, home), self._documents, 100_000)
        with serving(self._documents, home) as server:
            large = median(self._times(server, questions, cached=False))
            self._ratio("a new question with 100,000 more passages, p50, to without", large, small, 1.5)
            self._limit("memory with them", server.megabytes(), _MOST_MEGABYTES, "MB")

    def indexing(self) -> None:
        folder, seconds, peaks = self._scratch / "growing", [], []
        folder.mkdir()
        (folder / "first.md").write_text("The desk needs one document to start.")
        with serving(folder, self._scratch / "indexing") as server:
            for copies in (1, 10):
                add_copies(self._documents, folder, copies)
                while not server.is_indexing():
                    time.sleep(0.005)
                start, peak = time.perf_counter(), 0.0
                while server.is_indexing():
                    peak = max(peak, server.megabytes())
                    time.sleep(0.1)
                seconds.append(time.perf_counter() - start)
                peaks.append(peak)
        self._ratio("indexing ten times the documents, to once", seconds[1], seconds[0], 11, "s")
        self._ratio("peak memory meanwhile, to that of once", peaks[1], peaks[0], 1.1, "MB")

    def tools(self) -> None:
        for name, value in (rules.measure() | market.measure()).items():
            if most := _TOOL_TARGETS.get(name):
                self._row(name, f"{value:.3g}", f"{most:g}", value <= most)
            else:
                self._row(name, f"{value:.3g}")

    def _memory(self, server: Server) -> None:
        """One request in fifty is a new question."""
        readings = []
        for number in range(2000):
            question = self._questions[number % len(self._questions)]
            server.ask(question if number % 50 else f"{question} (ticket {number})")
            if number in (199, 1999):
                readings.append(server.megabytes())
        self._limit("memory after 2,000 requests", readings[1], _MOST_MEGABYTES, "MB")
        self._ratio("the same, to memory after 200", readings[1], readings[0], 1.05, "MB")

    def _under_load(self, server: Server) -> None:
        def caller(number: int) -> None:
            query = f"{self._questions[number % len(self._questions)]} (caller {number})"
            with connect(f"ws://127.0.0.1:{server.port}/ws/chat", proxy=None) as chat:
                chat.send(json.dumps({"session_id": str(number), "query": query}))
                assert json.loads(chat.recv())["query"] == query
            assert server.ask(f"Also: {query}")[1]["query"] == f"Also: {query}"

        def change_documents() -> None:
            while not all(future.done() for future in callers):
                server.request("POST", "/add-document", {"source_name": "kites.md", "content": "Kites fly on Fridays."})
                server.request("DELETE", "/documents/kites.md")
                time.sleep(1)

        with watching_health(server) as slowest, ThreadPoolExecutor(33) as pool:
            callers = [pool.submit(caller, number) for number in range(32)]
            changes = pool.submit(change_documents)
        for future in (*callers, changes):
            future.result()
        self._limit("slowest `/health` with 32 callers and changing documents", slowest.value, 200, "ms")

    def _times(self, server: Server, questions: list[str], *, cached: bool) -> list[float]:
        results = [server.ask(question) for question in questions]
        return [ms for ms, reply in results if reply["cached"] == cached and reply["evidence"]]

    def _ratio(self, work: str, value: float, base: float, most: float, unit: str = "ms") -> None:
        self._row(work, f"{value:.1f} {unit} ({value / base:.2f} x)", f"{most:g} x", value <= most * base)

    def _limit(self, work: str, value: float, most: float, unit: str) -> None:
        self._row(work, f"{value:.0f} {unit}", f"{most:g} {unit}", value <= most)

    def _row(self, work: str, measured: str, target: str = "", is_met: bool | None = None) -> None:
        self.missed |= is_met is False
        print(f"| {work} | {measured} | {target} | {({True: 'yes', False: 'no', None: ''})[is_met]} |", flush=True)


def _accuracy(cases: list[Case], replies: list[tuple[float, dict[str, Any]]]) -> str:
    answers = [reply["final_answer"] if reply["outcome"] == "answered" else None for _, reply in replies]
    pairs = list(zip(cases, answers, strict=True))
    right = sum(bool(answer and case.accept and all(case.parts_held(answer))) for case, answer in pairs)
    declined = sum(not case.answerable and answer is None for case, answer in pairs)
    answerable, answered = sum(case.answerable for case in cases), len(answers) - answers.count(None)
    shares = (right / answerable, declined / max(len(cases) - answerable, 1), right / max(answered, 1))
    return f"{', '.join(f'{share:.2f}' for share in shares)}; {median(ms for ms, _ in replies):.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", type=Path)
    parser.add_argument("--peer", metavar="PYTHON", help="an interpreter that has eval/bench/peer-requirements.txt")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    arguments = parser.parse_args()
    os.environ.update(CITEDESK_DATABASE_URL="", CITEDESK_CHROMA_URL="")  # the filler must not reach a real store
    if arguments.set:
        source = arguments.set / "docs"
        cases = [case for case in load_cases(arguments.set / "cases.jsonl") if not case.history]
    else:
        pack = load_pack("hr")
        source, probes = pack.documents_folder, pack.config.documents.probes.in_scope
        cases = [Case(id=probe.question, question=probe.question) for probe in probes]
    with tempfile.TemporaryDirectory() as scratch:
        documents = Path(scratch, "documents")
        shutil.copytree(source, documents, copy_function=shutil.copyfile)
        documents.chmod(0o700)
        bench = Bench(documents, cases, Path(scratch), arguments.peer)
        for part in arguments.only:
            getattr(bench, part)()
    sys.exit(bench.missed)


if __name__ == "__main__":
    main()
