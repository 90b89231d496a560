"""Both providers' SDKs, against a loopback server."""

import json
from contextlib import ExitStack

import pytest
from model_server import model_server

from citedesk.crew.composing import Composition, believed, quoted_passages, within_budget
from citedesk.crew.replies import Part
from citedesk.safety.spending import spent_today
from citedesk.schemas import FALLBACK_ANSWER, Citation
from citedesk.search.evidence import DocumentEvidence
from crew_agents import Desk, ask

pytestmark = pytest.mark.slow

QUESTION = "How many days of annual leave do staff get?"
SOURCE = "Full-time staff get 25 days of annual leave each year."
REWORDED = "Each year, full-time staff receive 25 days of annual leave."
ANNEX, GATE = "Cars for the Annex use the north gate.", "The north gate is locked at nine."
FILES = {
    "docs/annex.md": f"# Annex\n\n{ANNEX}",
    "docs/gates.md": f"# Gates\n\n{GATE}",
    "docs/leave.md": f"# Annual leave\n\n{SOURCE}",
    "docs/parking.md": "# Parking\n\nThe car park closes at nine.",
    "orders.csv": "order,buyer,status\nORD-1,Zubin Quill,Shipped\nORD-2,Yara Moss,Held\n",
}


@pytest.fixture
def script():
    with model_server() as script:
        yield script


both_providers = pytest.mark.parametrize("provider", ["openai", "anthropic"])


@pytest.fixture
def provider():
    return "openai"


@pytest.fixture
def open_desk(provider, script, monkeypatch, make_pack, make_workspace):
    monkeypatch.setenv("CITEDESK_LLM", f"{provider}/some-model")
    monkeypatch.setenv("CITEDESK_LLM_BASE_URL", script.url)
    with ExitStack() as stack:

        def start(governance="{}"):
            folder = make_pack(FILES | {"pack.yaml": f"records: {{file: orders.csv}}\ngovernance: {governance}"})
            return stack.enter_context(Desk(make_workspace(folder)))

        yield start


@both_providers
def test_the_model_words_the_answer_and_the_review_cites_it(open_desk, script):
    script.answer, desk = REWORDED, open_desk()
    reply = ask(f"I am on 9876543210. {QUESTION}", desk=desk)
    assert (reply.final_answer, reply.degraded, reply.citations[0].quote) == (REWORDED, False, SOURCE)
    assert [SOURCE in json.dumps(request) for request in script.requests] == [True]
    assert "9876543210" not in json.dumps([script.requests, script.sorted])
    assert not any("temperature" in request for request in script.requests)
    assert spent_today(desk.workspace) == pytest.approx(desk.workspace.pack.config.governance.budget.cost(600, 40))


def test_a_false_claim_never_gets_through(open_desk, script):
    desk = open_desk()
    for script.answer in (REWORDED.replace("25", "35"), f"{REWORDED} Unused days are paid out in cash."):
        desk.cache.clear()
        answer = ask(QUESTION, desk=desk).final_answer
        assert "25 days" in answer
        assert "35" not in answer and "cash" not in answer


def test_a_true_sentence_that_answers_something_else_is_not_an_answer(open_desk, script):
    script.answer, desk = "The car park closes at nine.", open_desk()
    assert ask("What is the capital of France?", "one", desk=desk).outcome == "unknown"
    assert SOURCE in ask(QUESTION, "two", desk=desk).final_answer


def test_an_answer_may_join_passages_and_is_sure_only_if_its_quotes_are_there(open_desk, script):
    desk, question = open_desk(), "When can I no longer drive into the Annex?"
    answer, quotes = "The Annex uses the north gate, which is locked at nine.", [ANNEX, GATE]
    script.answer = json.dumps({"quotes": quotes, "answer": answer, "short": "at nine"})
    reply = ask(question, desk=desk)
    assert (reply.final_answer, {citation.quote for citation in reply.citations}) == (answer, set(quotes))
    shown = [Citation(source="a.md", locator="", quote=quote) for quote in quotes]
    assert quoted_passages(["the NORTH gate is locked"], shown) == shown[1:]
    assert quoted_passages([ANNEX, GATE.replace("nine", "ten")], shown) == quoted_passages([""], shown) == []
    keyless = DocumentEvidence(outcome="unknown", text=FALLBACK_ANSWER)
    said = (Part(keyless, GATE, shown[1:]), Composition(GATE, short="at nine"), "When is the north gate locked?")
    assert (believed(*said, True).certainty, believed(*said, True).short_answer) == ("sure", "at nine")
    assert believed(*said, False).certainty == "likely"


def test_the_model_may_search_again_but_not_for_ever(open_desk, script):
    desk, script.answer = open_desk(), '{"search": "annual leave entitlement"}'
    script.answers = [script.answer, json.dumps({"answer": REWORDED})]
    assert ask(QUESTION, "one", desk=desk).final_answer == REWORDED
    desk.cache.clear()
    script.requests.clear()
    assert ask(QUESTION, "two", desk=desk).outcome == "unknown"
    assert ['may_search\\": true}' in json.dumps(request) for request in script.requests] == [True, True, False]


def test_it_is_shown_as_many_passages_as_the_budget_allows():
    one, other = ([Citation(source=name, locator="", quote=f"{n} " * 200) for n in range(9)] for name in "ab")
    assert within_budget([one, other], 40_000) == [passage for pair in zip(one, other, strict=True) for passage in pair]
    assert [len(within_budget([one], tokens)) for tokens in (4500, 0)] == [5, 3]


def test_the_model_makes_a_follow_up_whole_and_a_repeat_asks_it_nothing(open_desk, script):
    desk, whole = open_desk(), "How many days of annual leave do interns get?"
    ask(f"What is the buyer of ORD-1? {QUESTION}", desk=desk)
    ask(QUESTION, desk=desk)
    script.requests.clear()
    script.answers = [json.dumps({"question": whole})]
    assert ask("I meant interns", desk=desk).resolved_query == whole
    assert QUESTION in json.dumps(script.requests[-1]) and "Zubin" not in json.dumps([script.requests, script.sorted])
    calls = len(script.callers)
    assert (ask(whole, "other", desk=desk).cached, len(script.callers)) == (True, calls)


@pytest.mark.parametrize("reply", ['{"answer": "Staff get', '{"answer": 7}', '{"text": "Forty days."}'])
def test_broken_json_is_never_an_answer(reply):
    assert Composition.of(reply).answer is None


def test_the_model_may_decline(open_desk):
    reply = ask(QUESTION, desk=open_desk())
    assert (reply.final_answer, reply.outcome, reply.degraded) == (FALLBACK_ANSWER, "unknown", False)


@both_providers
def test_every_fault_degrades_to_the_keyless_answer(open_desk, script, monkeypatch):
    monkeypatch.setenv("CITEDESK_LLM_TIMEOUT", "2")
    desk = open_desk()
    faults = {429: "429", 401: "API_KEY", 500: "500", "refusal": "refused", "cut": "cut off", "slow": "took over"}
    for script.fault, cause in (faults | {"garbage": "malformed", "empty": "malformed"}).items():
        script.requests.clear()
        reply = ask(QUESTION, desk=desk)
        assert (reply.outcome, reply.degraded, reply.cached, len(script.requests)) == ("answered", True, False, 1)
        assert SOURCE in reply.final_answer
        assert cause in reply.warnings[0]


@both_providers
def test_a_missing_key_degrades_before_any_request(open_desk, monkeypatch):
    monkeypatch.setenv("CITEDESK_LLM_BASE_URL", "")
    reply = ask(QUESTION, desk=open_desk())
    assert reply.degraded and SOURCE in reply.final_answer
    assert "API_KEY is not set" in reply.warnings[0]


def test_a_model_that_searches_for_something_else_cannot_change_the_question(open_desk, script):
    script.answers, script.answer = ['{"search": "When does the car park close?"}'], "Unicorns are provided."
    assert SOURCE in ask(QUESTION, desk=open_desk()).final_answer


def test_record_fields_stay_here_by_default(open_desk, script):
    script.answer = REWORDED
    reply = ask(f"What is the buyer of ORD-1? {QUESTION}", desk=open_desk())
    assert "Zubin Quill" in reply.final_answer and REWORDED in reply.final_answer
    assert "Zubin" not in json.dumps([script.requests, script.sorted])


def test_record_fields_go_to_the_model_when_the_pack_opts_in(open_desk, script):
    script.answer = "The buyer of ORD-1 is Yara Moss."
    reply = ask("What is the buyer of ORD-1?", desk=open_desk("{share_records_with_model: true}"))
    assert "Zubin Quill" in json.dumps(script.requests)
    assert "Zubin Quill" in reply.final_answer and "Yara" not in reply.final_answer


def test_a_spent_budget_stops_the_calls(open_desk, script):
    reply = ask(QUESTION, desk=open_desk("{budget: {daily_cost_usd: 0.000001}}"))
    assert (reply.degraded, script.requests) == (True, [])
    assert "budget" in reply.warnings[0]
