"""A real model says what a message asks, and writes its SQL. It is a loopback server here."""

import json

import pytest
from model_server import model_server

from citedesk.schemas import Caller
from crew_agents import Desk, ask

pytestmark = pytest.mark.slow

FILES = {
    "pack.yaml": "records: {file: orders.csv, owner: buyer, staff_fields: [margin]}",
    "orders.csv": "order,buyer,status,margin\nORD-1,quill,Shipped,71\nORD-2,moss,Held,82\nORD-3,moss,Held,93\n",
}
GOOD = "SELECT COUNT(*) FROM orders WHERE status = 'held'"


@pytest.fixture
def asking(monkeypatch, make_pack, make_workspace):
    with model_server() as script:
        monkeypatch.setenv("CITEDESK_LLM", "openai/some-model")
        monkeypatch.setenv("CITEDESK_LLM_BASE_URL", script.url)
        with Desk(make_workspace(make_pack(FILES))) as desk:

            def put(question, *sql, **who):
                script.requests.clear()
                script.understood = {"kind": ["table"], "sql": [json.dumps({"sql": one}) for one in sql]}
                return ask(question, question[:30], desk=desk, **who), json.dumps(script.requests)

            put.script = script
            yield put


def test_the_model_writes_the_query_and_sees_no_row(asking):
    reply, sent = asking("How many orders of moss are held up?", f"{GOOD} AND buyer = 'moss'")
    assert (reply.outcome, reply.certainty, "There are 2 orders" in reply.final_answer) == ("answered", "sure", True)
    assert "CREATE TABLE orders" in sent
    assert not any(cell in sent for cell in ("quill", "Shipped", "Held", "ORD-2", "buyer = "))
    assert asking("status of ORD-1")[1] == "[]"

    reply, sent = asking("Count the held orders", "SELECT COUNT(*) FROM orders WHERE state = 'held'", GOOD)
    assert "There is no column state" in sent and "There are 2 orders" in reply.final_answer


def test_the_model_has_only_the_caller_s_rights(asking):
    quill = Caller(subject="quill", role="user")
    assert asking("How many orders are held?", GOOD, caller=quill)[0].outcome == "refused"
    reply, _ = asking("What do you make on me?", "SELECT margin FROM orders WHERE buyer = :me", caller=quill)
    assert reply.outcome == "refused" and "71" not in reply.final_answer


def test_a_message_takes_at_most_three_calls_however_often_the_model_errs(asking, no_query):
    wrong = ["SELECT COUNT(*) FROM orders WHERE state = 'held'"] * 6
    asking("How many orders are held? And how many orders are shipped?", *wrong)
    assert len(asking.script.requests) + len(asking.script.sorted) == 3
