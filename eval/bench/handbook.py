"""The parts that run on a handbook: starting, questions, many callers, the peer, indexing and scale."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from websockets.sync.client import connect

from citedesk.evaluation.cases import Case
from citedesk.storage.workspace import open_workspace
from eval.bench.faces import ask_again, typical_ms
from eval.bench.material import add_filler, copy_pages
from eval.bench.server import Server, Timed, run_command, serving, starting, wait_until, watching_health
from eval.bench.setting import PLAIN_METHOD, Bench
from eval.bench.table import amount

_MOST_MEGABYTES = 4500
_ASKED_AT_SCALE = 12


def start(bench: Bench) -> None:
    plain, table = bench.plain, bench.table
    shutil.rmtree(bench.home, ignore_errors=True)
    with starting(bench.documents, bench.home) as server:
        table.ratio("first start, until all is indexed", server.start_seconds, plain.start_seconds, 1.5, "s")
        table.row("first start, until it answers", amount(server.open_seconds, "s"))
    with starting(bench.documents, bench.home) as server:
        table.ratio("restart", server.start_seconds, plain.start_seconds, 0.5, "s")
        first = server.ask(bench.questions[0])
        table.ratio("the first question after it", first.ms, plain.question_ms, 60)
        server.wait_until_idle()
        through_it = typical_ms(lambda: server.command("ask", bench.questions[0]))
        table.limit("`citedesk ask` through a running desk, of a cached answer", through_it, 1000)
    table.limit("`citedesk --help`", typical_ms(lambda: run_command("--help")), 500)


def questions(bench: Bench) -> None:
    plain_ms, table = bench.plain.question_ms, bench.table
    with serving(bench.documents, bench.home) as server:
        bench.replies = [server.ask(question) for question in bench.questions]
        times = sorted(one.ms for one in bench.replies)
        sure = [one.ms for one in bench.replies if one.reply["certainty"] == "sure"]
        table.ratio(f"a sure answer, p50 of {len(sure)}", median(sure or times), plain_ms, 25)
        table.row(f"a new question, p50 of {len(times)}", amount(median(times)))
        table.ratio("a new question, p95", times[int(0.95 * len(times))], plain_ms, 160)
        counts, sums = (server.metric(f"citedesk_stage_seconds_{what}") for what in ("count", "sum"))
        table.row("its stages, mean", ", ".join(f"{name} {amount(1000 * sums[name] / counts[name])}" for name in sums))
        again = [server.ask(question) for question in bench.questions]
        table.ratio("a cached answer, p50", median(one.ms for one in again if one.reply["cached"]), plain_ms, 1)
        ask_again(bench, server, "documents, the handbook", bench.questions[0])
        signs = [server.first_sign(f"Please tell me: {question}") for question in bench.questions[:5]]
        table.ratio("first sign of an answer on the page, p50", median(filter(None, signs)), plain_ms, 5)
        _memory(bench, server)


def _memory(bench: Bench, server: Server) -> None:
    """One request in two hundred is a new question."""
    before = server.megabytes()
    for number in range(bench.sizes.requests):
        question = bench.questions[number % len(bench.questions)]
        server.ask(question if number % 200 else f"{question} (ticket {number})")
    after = server.megabytes()
    bench.table.limit("memory", after, _MOST_MEGABYTES, "MB")
    bench.table.ratio(f"the same, to that before the last {bench.sizes.requests:,} requests", after, before, 1.05, "MB")


def callers(bench: Bench) -> None:
    """Half of them by HTTP and half by WebSocket, while a document comes and goes."""
    count, alone = bench.sizes.callers, bench.replies_one_by_one()

    def caller(number: int) -> None:
        query = bench.questions[number % len(bench.questions)]
        if number % 2:
            server.ask(query)
            return
        with connect(f"ws://127.0.0.1:{server.port}/ws/chat", proxy=None, ping_interval=None) as chat:
            chat.send(json.dumps({"session_id": str(number), "query": query}))
            if "final_answer" not in (reply := json.loads(chat.recv())):
                raise RuntimeError(f"A caller got {reply}.")

    with serving(bench.documents, bench.home) as server:
        with watching_health(server) as slowest, ThreadPoolExecutor(count) as pool:
            began, calls = time.perf_counter(), [pool.submit(caller, number) for number in range(count)]
            while not all(call.done() for call in calls):
                server.request("POST", "/add-document", {"source_name": "kites.md", "content": "Kites fly on Fridays."})
                server.request("DELETE", "/documents/kites.md")
                time.sleep(1)
            seconds = time.perf_counter() - began
        for call in calls:
            call.result()
    bench.table.limit(f"slowest `/health` under {count} callers", slowest.value, 200)
    gain = sum(one.ms for one in alone[:count]) / 1000 / seconds
    measured = f"{min(count, len(alone)) / seconds:.2f} ({gain:.2f} x)"
    bench.table.row("answers a second to them, against one caller", measured, "at least 1.5 x", gain >= 1.5)


def peer(bench: Bench) -> None:
    if not bench.peer_python:
        raise RuntimeError("Haystack needs --peer. make bench installs it and passes that.")
    ours = bench.replies_one_by_one()
    with starting(bench.documents, bench.scratch, "eval.bench.haystack_peer:app", bench.peer_python) as server:
        theirs = [server.ask(question) for question in bench.questions]
    bench.table.row("Haystack: its start", amount(server.start_seconds, "s"))
    for name, replies in (("citedesk", ours), ("Haystack", theirs)):
        measured = f"{amount(median(one.ms for one in replies))}; {_accuracy(bench.cases, replies)}"
        bench.table.row(f"{name}: a question, p50 of {len(replies)}", measured)


def _accuracy(cases: list[Case], replies: list[Timed]) -> str:
    if not any(case.accept for case in cases):
        return "the set has no answers to score"
    answers = [reply["final_answer"] if reply["outcome"] == "answered" else None for _, reply in replies]
    pairs = list(zip(cases, answers, strict=True))
    right = sum(bool(answer and case.accept and all(case.parts_held(answer))) for case, answer in pairs)
    declined = sum(not case.answerable and answer is None for case, answer in pairs)
    answerable, wrong = sum(case.answerable for case in cases), len(answers) - answers.count(None) - right
    return f"right {right} of {answerable}, declined {declined} of {len(cases) - answerable}, wrong {wrong}"


def indexing(bench: Bench) -> None:
    """The pages arrive all at once in the folder of a running desk."""
    pages, tenth, folder = (bench.scratch / name for name in ("pages", "tenth", "growing"))
    copy_pages(bench.documents, pages, bench.sizes.pages)
    copy_pages(bench.documents, tenth, bench.sizes.pages // 10)
    with starting(tenth, bench.scratch, PLAIN_METHOD) as server:  # its time goes by the length, and all takes minutes
        plain_seconds = server.health()["indexing_seconds"] * _length(pages) / _length(tenth)
    work = f"indexing {bench.sizes.pages} pages"
    bench.table.row(f"{work}: the plain method, scaled up from a tenth of them", amount(plain_seconds, "s"))
    folder.mkdir()
    (folder / "first.md").write_text("The desk needs one document to start.")
    with serving(folder, bench.scratch / "indexing") as server:
        pages.rename(folder / "pages")
        began = time.perf_counter()
        wait_until(lambda: server.health()["indexing"])
        wait_until(lambda: not server.health()["progress"])
        bench.table.limit(f"{work}: searchable", time.perf_counter() - began, 10, "s")
        wait_until(lambda: not server.health()["indexing"])
        bench.table.ratio(f"{work}: complete", time.perf_counter() - began, plain_seconds, 3, "s")


def _length(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.iterdir())


def scale(bench: Bench) -> None:
    asked, home = bench.questions[:_ASKED_AT_SCALE], bench.scratch / "scale"
    small = median(one.ms for one in bench.replies_one_by_one()[:_ASKED_AT_SCALE])
    shutil.copytree(bench.home, home)
    add_filler(open_workspace(bench.documents, home), bench.documents, bench.sizes.passages)
    work = f"{bench.sizes.passages:,} more passages"
    with serving(bench.documents, home) as server:
        bench.table.row(f"a start that indexes the vectors of {work}", amount(server.start_seconds, "s"))
        replies = [server.ask(question) for question in asked]
        bench.table.row(f"the first question with {work}", amount(replies[0].ms))
        large = median(one.ms for one in replies)
        bench.table.ratio(f"a question with {work}, p50, against the handbook alone", large, small, 1.3)
        bench.table.limit(f"memory with {work}", server.megabytes(), _MOST_MEGABYTES, "MB")
        ask_again(bench, server, f"documents, {work}", asked[0])
