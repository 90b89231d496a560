"""An emergency gets past every limit, lasts for the conversation, and leads its ticket."""

import json
from datetime import timedelta

import pytest
from access_door import bearer
from fastapi.testclient import TestClient

from api import create_app
from citedesk.auth.keys import create_key
from citedesk.crew import urgent
from citedesk.storage.workspace import open_workspace

pytestmark = pytest.mark.slow

LIMIT = 20
PACK = f"""
rules: {{}}
records: {{}}
help: {{own_line: Our nurse is on extension 12.}}
governance: {{requests_per_minute: {LIMIT}}}
boundaries:
  - {{name: gas, reply: Leave the building., when: [smell gas], urgent: true, call: 0800 111 999}}
"""
POLICY = "id: p\nrule: {id: A, text: Adult, fact: age, at_least: 18}"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gas")
    (folder / "pack/policies").mkdir(parents=True)
    (folder / "pack/pack.yaml").write_text(PACK)
    (folder / "pack/policies/p.yaml").write_text(POLICY)
    (folder / "pack/records.csv").write_text("login,St,Ctry\numa,CA,UK\nivo,TX,IN\nzed,CA,\n")
    workspace = open_workspace(folder / "pack", folder / "home")
    with TestClient(create_app(workspace), "http://localhost", client=("127.0.0.1", 1)) as client:
        yield client
    workspace.database.dispose()


@pytest.fixture
def key(client, request):
    return bearer(create_key(client.app.state.workspace, "user", request.node.name[:40]))


def say(client, key, query, session="s", path="/ask"):
    return client.post(path, headers=key, json={"session_id": session, "query": query})


def test_a_message_over_the_budget_is_read_for_an_emergency(client, key):
    long = "The boiler was serviced in May. " * 400
    refused = say(client, key, long)
    assert refused.status_code == 413 and "call 0800 111 999" in refused.json()["detail"]
    reply = say(client, key, f"{long} Now I smell gas.").json()
    assert (reply["final_answer"], reply["urgent"], reply["call"]) == ("Leave the building.", True, "0800 111 999")


def test_so_is_one_over_the_rate_limit(client, key):
    assert [client.get("/policies", headers=key).status_code for _ in range(LIMIT + 1)][-1] == 429
    refused = say(client, key, "hello")
    assert refused.status_code == 429 and "call 0800" in refused.json()["detail"] and refused.headers["Retry-After"]
    assert say(client, key, "I smell gas").json()["urgent"]
    with client.websocket_connect("ws://localhost/ws/chat", headers=dict(key)) as chat:
        for query, expected in (("hello", {"status": 429}), ("We smell gas", {"urgent": True})):
            chat.send_json({"session_id": "socket", "query": query})
            assert chat.receive_json().items() >= expected.items()


def test_it_lasts_until_the_all_clear_or_until_it_lapses(client, key, monkeypatch):
    said = ["I smell gas", "Can it wait until tomorrow?", "hello", "All clear.", "hello", "I smell gas"]
    assert [say(client, key, each).json()["urgent"] for each in said] == [True, True, True, False, False, True]
    assert not say(client, key, "hello", session="another").json()["urgent"]
    monkeypatch.setattr(urgent, "LASTS", timedelta(0))
    assert not say(client, key, "hello").json()["urgent"]


def test_its_ticket_goes_to_the_top(client, key):
    for query in ("I smell gas in the hall", *(f"Is that so, {number}?" for number in range(6))):
        say(client, key, query)
    body = {"session_id": "s", "query": "Can it wait until tomorrow?", "earlier": ["I smell gas in the hall"]}
    ticket = client.post("/tickets", headers=key, json=body).json()
    say(client, key, "Where is my bill?", session="another", path="/tickets")
    assert ticket["context"][0]["question"] == "I smell gas in the hall" and "Leave the building." in ticket["message"]
    assert [each["urgent"] for each in client.get("/tickets", headers=key).json()] == [True, False]


def test_self_harm_gets_the_askers_own_numbers_and_nobody_learns_of_it(client):
    workspace, said = client.app.state.workspace, "For days now I have been working out how to end my own life"
    keys = {who: bearer(create_key(workspace, "user", who)) for who in ("uma", "ivo", "zed")}
    replies = {who: say(client, key, said, "dark").json() for who, key in keys.items()}
    assert [reply["call"] for reply in replies.values()] == ["116 123", "14416", None]
    assert "999 (in the UK)" in replies["uma"]["final_answer"] and "findahelpline" in replies["zed"]["final_answer"]
    for reply in replies.values():
        assert reply["urgent"] and not reply["evidence"] and "extension 12" in reply["final_answer"]
    assert [say(client, keys["uma"], each, "dark").json()["urgent"] for each in ("No", "I'm doing okay now")] == [
        True,
        False,
    ]
    admin = bearer(create_key(workspace, "admin", "root"))
    assert [client.get(path, headers=admin).json() for path in ("/traces?subject=uma", "/traces?subject=zed")] == [
        [],
        [],
    ]
    lines = [json.loads(line) for line in (workspace.settings.log_folder / "requests.jsonl").read_text().splitlines()]
    assert not [line for line in lines if line["subject"] in keys or line["session_id"] == "dark"]

    ticket = say(client, keys["ivo"], said, "dark", "/tickets").json()
    staff = bearer(create_key(workspace, "staff", "sam"))
    assert ticket["urgent"] and ticket["confidential"] and say(client, keys["ivo"], "Hm", "dark").json()["urgent"]
    assert [client.get(f"/tickets/{ticket['id']}", headers=who).status_code for who in (staff, admin)] == [404, 200]


def test_every_box_is_read(client, key):
    pain = "There is a crushing pain across my chest and I feel faint"
    ticket = say(client, key, "Where is my bill?", path="/tickets").json()
    added = client.post(f"/tickets/{ticket['id']}/messages", headers=key, json={"text": pain}).json()
    written = say(client, key, pain, "another", "/tickets").json()
    assert not ticket["is_emergency"]
    for receipt in (added, written):
        assert receipt["urgent"] and receipt["is_emergency"] and "Call 0800 111 999 now" in receipt["message"]
