import asyncio
import csv
import io
import json
import os
import sys
import time
from datetime import timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from servers import ROOT
from typer.testing import CliRunner

import cli
from api import create_app
from citedesk.admin.retention import forget
from citedesk.auth.keys import create_key
from citedesk.schemas import LOCAL_ADMIN
from citedesk.storage.database import now
from citedesk.tickets import notices, opening, tickets, webhook

pytestmark = pytest.mark.slow

LEAVE = "How many days of annual leave do staff get?"
DOGS = {"question": "Can I bring my dog to the office?", "answer": "Dogs are welcome on Fridays."}
FILES = {
    "pack.yaml": "documents: {staff_folders: [private]}",
    "leave.md": "# Annual leave\n\nStaff get 25 days of annual leave.\n\n## Sickness\n\nReport sickness by ten.",
    "private/pay.md": "# Pay bands\n\nBand one pays 100.",
}


@pytest.fixture
def desk(make_pack, make_workspace):
    workspace = make_workspace(make_pack(FILES))
    roles = {"ana": "user", "ben": "user", "sam": "staff", "root": "admin"}
    tokens = {name: create_key(workspace, role, name) for name, role in roles.items()}
    with TestClient(create_app(workspace), "http://localhost") as client:

        def call(who, route, **body):
            method, path = route.split()
            return client.request(method, path, json=body or None, headers={"Authorization": f"Bearer {tokens[who]}"})

        def ask(who, query, session=None):
            return call(who, "POST /ask", session_id=session or str(time.time_ns()), query=query).json()

        yield SimpleNamespace(call=call, ask=ask, workspace=workspace, tokens=tokens, pack=str(workspace.pack.folder))


def test_a_ticket_is_masked_has_context_and_is_seen_by_its_asker_and_staff_alone(desk):
    desk.ask("ana", "hello", "s")
    request = {"session_id": "s", "query": "=Who waters the ferns? Call 9876543210", "earlier": ["hello"]}
    ticket = desk.call("ana", "POST /tickets", **request).json()
    assert (ticket["question"][-10:], ticket["state"]) == ("XXXXXXXXXX", "open")
    assert [turn["question"] for turn in ticket["context"]] == ["hello"]
    assert desk.call("ana", "POST /tickets", **request).json()["id"] == ticket["id"]
    assert desk.call("ben", "GET /tickets").json() == []
    assert desk.call("ben", f"GET /tickets/{ticket['id']}").status_code == 404
    assert desk.call("ben", "POST /tickets", **request).json()["context"] == []

    desk.call("sam", f"POST /tickets/{ticket['id']}/reply", reply="Facilities do.")
    assert [(t["state"], t["reply"]) for t in desk.call("ana", "GET /tickets").json()] == [
        ("answered", "Facilities do.")
    ]
    exported = list(csv.DictReader(io.StringIO(desk.call("sam", "GET /tickets?format=csv").text)))
    assert [row["question"][:2] for row in exported] == ["'="] * 2
    forget(desk.workspace, "ana")
    assert [t["subject"] for t in desk.call("sam", "GET /tickets").json()] == ["ben"]


def test_a_gap_becomes_an_approved_answer_which_can_be_edited_and_withdrawn(desk):
    paraphrase = "Is it OK to take my dog to work?"
    for question in (DOGS["question"], DOGS["question"], paraphrase, "Who painted the Mona Lisa?"):
        assert desk.ask("ana", question)["outcome"] == "unknown"
    assert [gap["count"] for gap in desk.call("sam", "GET /gaps").json()] == [3, 1]
    assert f"3  {DOGS['question']}" in CliRunner().invoke(cli.app, ["gaps", "--pack", desk.pack]).stdout

    route = f"/answers/{desk.call('sam', 'POST /answers', **DOGS).json()['id']}"
    assert [gap["question"] for gap in desk.call("sam", "GET /gaps").json()] == ["Who painted the Mona Lisa?"]
    reply = desk.ask("ana", paraphrase)
    assert reply["final_answer"] == DOGS["answer"]
    assert reply["citations"][0]["locator"].startswith("Approved by sam on 20")
    assert desk.ask("ana", "Can I bring my cat to the office?")["outcome"] == "unknown"

    desk.call("sam", f"PATCH {route}", answer="Dogs must stay at home.", audience="staff")
    assert [(o["asker"], o["change"]) for o in desk.call("sam", "GET /outdated").json()] == [(1, "changed")]
    assert desk.ask("sam", paraphrase)["final_answer"] == "Dogs must stay at home."
    assert "stay at home" not in json.dumps(desk.ask("ana", paraphrase))
    desk.call("sam", f"DELETE {route}")
    assert desk.ask("sam", paraphrase)["outcome"] == "unknown"


def test_an_approved_answer_is_flagged_by_documents_on_its_subject_and_replayed_by_eval(desk):
    answer_id = desk.call("sam", "POST /answers", **DOGS).json()["id"]

    def changed():
        return desk.call("sam", "GET /answers").json()[0]["changed_documents"]

    desk.call("root", "POST /add-document", source_name="tax.md", content="Tax forms are issued in June.")
    assert changed() == []
    desk.call("root", "POST /add-document", source_name="pets.md", content="No dogs may enter the office.")
    assert changed() == ["pets.md"]
    desk.call("sam", f"PATCH /answers/{answer_id}", audience="everyone")
    assert changed() == []
    desk.call("root", "DELETE /documents/pets.md")
    assert changed() == ["pets.md"]

    result = CliRunner().invoke(cli.app, ["eval", "--pack", desk.pack, "--json"], catch_exceptions=False)
    assert json.loads(result.stdout)["right"]["count"] == 1
    assert desk.call("sam", "GET /evaluation").json() == json.loads(result.stdout)
    assert desk.call("sam", "GET /report").json()["total"]["questions"] == 0


def test_staff_see_who_got_words_that_changed_and_only_those(desk):
    def outdated_after(route, **body):
        desk.call("root", route, **body)
        return [(o["source"], o["change"]) for o in desk.call("sam", "GET /outdated").json()]

    assert "ten" not in desk.ask("ana", LEAVE)["final_answer"]
    edits = [FILES["leave.md"].replace(*change) for change in (("ten", "nine"), ("25", "125"))]
    assert outdated_after("POST /add-document", source_name="leave.md", content=edits[0]) == []
    assert outdated_after("POST /add-document", source_name="leave.md", content=edits[1]) == [("leave.md", "changed")]
    assert outdated_after("DELETE /documents/leave.md") == [("leave.md", "removed")]


def test_feedback_traces_and_sources_keep_to_what_the_caller_may_see(desk):
    trace_id = desk.ask("ana", LEAVE)["trace_id"]
    assert desk.call("ben", "POST /feedback", trace_id=trace_id, helpful=False).status_code == 404
    desk.call("ana", "POST /feedback", trace_id=trace_id, helpful=False)
    assert [(gap["question"], gap["thumbs_down"]) for gap in desk.call("sam", "GET /gaps").json()] == [(LEAVE, 1)]
    today = desk.call("sam", "GET /report").json()["days"][-1]
    assert (today["questions"], today["answered"], today["thumbs_down"]) == (1, 1, 1)
    steps = desk.call("sam", f"GET /traces/{trace_id}").json()["steps"]
    assert [step["name"] for step in steps] == ["guards", "understand", "crew", "rag_search", "review", "apply"]
    assert "Band one" in desk.call("sam", "GET /sources/private/pay.md").text
    assert desk.call("ana", "GET /sources/private/pay.md").text == desk.call("ana", "GET /sources/none.md").text


def test_an_mcp_client_gets_a_cited_answer_as_the_token_s_holder(desk):
    async def talk():
        arguments = [str(ROOT / "cli.py"), "mcp", "--pack", desk.pack]
        env = os.environ | {"CITEDESK_TOKEN": desk.tokens["ana"]}
        server = StdioServerParameters(command=sys.executable, args=arguments, env=env)
        async with stdio_client(server, sys.__stderr__) as streams, ClientSession(*streams) as session:
            await session.initialize()
            return [await session.call_tool("ask", {"query": q}) for q in (LEAVE, "What does band one pay?", " ")]

    leave, pay, empty = asyncio.run(talk())
    assert leave.structuredContent["citations"][0]["source"] == "leave.md"
    assert "Band one" not in pay.content[0].text
    assert empty.isError and "empty" in empty.content[0].text
    assert "has keys" in str(CliRunner().invoke(cli.app, ["mcp", "--pack", desk.pack]).exception)


@pytest.mark.parametrize(("statuses", "state"), [([500, 500, 200], "sent"), ([404] * 3, "failed")])
def test_the_webhook_is_retried_and_a_failure_shows(statuses, state, make_workspace, monkeypatch):
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"])
            self.send_response(statuses[len(received) - 1])
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("CITEDESK_WEBHOOK_URL", f"http://127.0.0.1:{server.server_port}/secret")
        monkeypatch.setattr(notices, "RETRY_SECONDS", (0, 0))
        workspace = make_workspace()
        opening.open_ticket(workspace, LOCAL_ADMIN, "s", "<!channel> ring 9876543210")
        for _ in range(5):
            webhook.announce_due(workspace)
        server.shutdown()
    (ticket,) = tickets.list_tickets(workspace, LOCAL_ADMIN)
    assert (ticket.announcement, len(received)) == (state, 3)
    assert ("HTTP 404" in (ticket.announcement_error or "")) == (state == "failed")
    assert received[0].endswith("&lt;!channel&gt; ring XXXXXXXXXX")


@pytest.mark.parametrize("header", ["120", "as a date", "soon"])
def test_the_webhook_waits_as_long_as_it_is_told_to(header, make_workspace, monkeypatch):
    received, later = [], now() + timedelta(seconds=121)

    class Busy(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(429 if len(received) == 1 else 200)
            self.send_header("Retry-After", format_datetime(later, usegmt=True) if header == "as a date" else header)
            self.end_headers()

    def posts_after(seconds):
        monkeypatch.setattr(notices, "now", lambda: now() + timedelta(seconds=seconds))
        webhook.announce_due(workspace)
        return len(received)

    with HTTPServer(("127.0.0.1", 0), Busy) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("CITEDESK_WEBHOOK_URL", f"http://127.0.0.1:{server.server_port}")
        workspace = make_workspace()
        for question in ("One?", "Two?"):
            opening.open_ticket(workspace, LOCAL_ADMIN, "s", question)
        counts = [posts_after(seconds) for seconds in (0, 60, 125)]
        server.shutdown()
    assert counts == ([2, 3, 3] if header == "soon" else [1, 1, 3])
