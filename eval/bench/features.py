"""The parts that run on the sample packs, as they are and made large: each feature, and the console's lists."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path

from playwright.sync_api import Page

from citedesk.auth.keys import create_key, create_keys
from citedesk.packs.pack import BUNDLED_PACKS
from citedesk.storage.workspace import open_workspace
from eval.bench import market as market_work
from eval.bench import rules
from eval.bench.faces import ask_through_each, browsing, by_face, open_view, typical_ms
from eval.bench.material import add_history, hr_pack, market_pack
from eval.bench.server import Server, ms_of, serving
from eval.bench.setting import Bench
from eval.bench.table import amount

_SAMPLE_ROWS, _SAMPLE_PEOPLE = 50, 4
_DOCUMENTS = (
    "How much is the referral bonus?",
    "Can I reschedule my interview?",
    "Is the exit interview confidential?",
)
_LOOKUPS = ("What is the status of APP007?", "What is the status of APP023?", "What is the status of APP041?")
_OWN_RECORD = ("Which office do I work in?", "When did I start?", "What is my grade?")
_PERSONAL = ("How much notice do I have to give?", "How much study leave do I get?", "Can I take a sabbatical?")
_TABLE = (
    "How many applications were rejected?",
    "What is the average expected salary of applications by status?",
    "Which category has the most applications?",
)
_MARKET = ("Explain the score of Rosuvastatin", "What is the forecast for statins?", "Where is our white space?")
_LISTS = {
    "Tickets": "/tickets",
    "Gaps": "/gaps",
    "Approved answers": "/answers",
    "Outdated answers": "/outdated",
    "Documents": "/documents",
    "Activity": "/report",
    "Weekly sample": "/sample",
    "Traces": "/traces",
    "People": "/people",
}
_TICKETS = 100
_LONG_NOTES = Path(__file__).parents[1] / "rates" / "sets" / "notes" / "held_out_long.jsonl"
_TOOL_TARGETS = {
    "walk_1000_criteria_ms": 20,
    "market_load_s": 2,
    "market_analysis_s": 1,
    "market_500_reweightings_s": 0.2,
    "market_tool_call_ms": 20,
    "market_tenfold_cost": 12,
}


def records(bench: Bench) -> None:
    for rows, people in ((_SAMPLE_ROWS, _SAMPLE_PEOPLE), (bench.sizes.rows, bench.sizes.people)):
        pack, home = hr_pack(bench.scratch / f"hr-{rows}", rows, people), bench.scratch / f"hr-{rows}-home"
        workspace = open_workspace(pack, home)
        with serving(pack, home) as server:
            staff = replace(server, token=create_key(workspace, "staff", "bench"))
            employee = replace(server, token=create_key(workspace, "user", "EMP001"))
            ask_through_each(bench, staff, f"a lookup in {rows:,} rows", _LOOKUPS, 6)
            ask_through_each(bench, employee, f"own record, {people:,} people", _OWN_RECORD, 40)
            ask_through_each(bench, employee, f"a personal answer, {people:,} people", _PERSONAL)
            ask_through_each(bench, staff, f"a table query, {rows:,} rows", _TABLE, 120)
            bench.table.row(f"memory with {rows:,} rows", amount(staff.megabytes(), "MB"))


def console(bench: Bench) -> None:
    people, traces = bench.sizes.people, bench.sizes.traces
    pack, home = hr_pack(bench.scratch / "firm", _SAMPLE_ROWS, people), bench.scratch / "firm-home"
    workspace, plain_ms = open_workspace(pack, home), bench.plain.question_ms
    with serving(pack, home) as server:
        server.token = create_key(workspace, "admin", "bench")
        for question in (*_DOCUMENTS, *_LOOKUPS):
            server.ask(question)
        for number in range(min(_TICKETS, people)):
            server.request("POST", "/tickets", {"session_id": str(number), "query": f"Who has locker {number}?"})
        create_keys(workspace, "user", [f"EMP{number + 1:03}" for number in range(people)], None, "invitation")
        add_history(workspace, traces, people)
        bench.table.row("the console's lists, of", f"{people:,} people and {traces:,} traces")
        fetches = {name: partial(server.request, "GET", path) for name, path in _LISTS.items()}
        firsts = {name: ms_of(fetch) for name, fetch in fetches.items()}
        later = {name: typical_ms(fetch) for name, fetch in fetches.items()}
        with browsing(server, "/console#traces") as page:
            for name, ms in later.items():
                others = by_face(first_time=firsts[name], in_a_browser=ms_of(partial(open_view, page, name)))
                bench.table.row(name, f"{amount(ms)} ({ms / plain_ms:.2f} x); {others}", "10 x", ms <= 10 * plain_ms)
        bench.table.row("`citedesk gaps`", amount(ms_of(lambda: server.command("gaps"))))


def policy(bench: Bench) -> None:
    """A note is new to HTTP and to the command, which has no server behind it. The console's is a repeat."""
    pack = BUNDLED_PACKS / "prior_auth"
    notes = {"a short note": (pack / "cases" / "synthetic_note.txt").read_text()}
    notes["a long note"] = json.loads(_LONG_NOTES.read_text(encoding="utf-8").splitlines()[0])["case"]
    with serving(pack, bench.scratch / "policy-home") as server:
        for name, note in list(notes.items())[: bench.sizes.of_a_feature]:
            (file := bench.scratch / "note.txt").write_text(note, encoding="utf-8")
            new = ms_of(partial(server.request, "POST", "/review", {"case": note}))
            by_command = ms_of(partial(server.command, "review", "--case", file))
            with browsing(server, "/console#cases") as page:
                again = ms_of(partial(_review_on_page, page, note))
            measured = by_face(HTTP=new, command_line=by_command, again_in_the_console=again)
            bench.table.row(f"a policy case, {name} of {len(note):,} characters", measured)


def _review_on_page(page: Page, note: str) -> None:
    page.get_by_label("Note").fill(note)
    with page.expect_response("**/review"):
        page.get_by_role("button", name="Check the case").click()


def market(bench: Bench) -> None:
    for copies in (1, bench.sizes.market_copies):
        pack = market_pack(bench.scratch / f"market-{copies}", copies)
        rows = len(next(pack.glob("*.csv")).read_text().splitlines()) - 1
        with serving(pack, bench.scratch / f"market-{copies}-home") as server:
            _ranking(bench, server, rows)
            ask_through_each(bench, server, f"a market question, {rows:,} rows", _MARKET)


def _ranking(bench: Bench, server: Server, rows: int) -> None:
    by_http = typical_ms(lambda: server.request("GET", "/market"))
    with browsing(server, "/console") as page:
        in_console = ms_of(lambda: open_view(page, "Market"))
    measured = by_face(HTTP=by_http, command_line=ms_of(lambda: server.command("market")), console=in_console)
    bench.table.row(f"the market's ranking, {rows:,} rows", measured)


def tools(bench: Bench) -> None:
    """With no server."""
    for name, value in (rules.measure() | market_work.measure()).items():
        if most := _TOOL_TARGETS.get(name):
            bench.table.row(name, f"{value:.3g}", f"{most:g}", value <= most)
        else:
            bench.table.row(name, f"{value:.3g}")
