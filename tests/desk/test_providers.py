"""What servers and models differ in, through both SDKs against a loopback server."""

import json

import pytest
from model_server import model_server

from citedesk.models import serving
from citedesk.models.chat import REASONING_TOKENS, ModelError, json_in
from citedesk.models.language import Prompt
from citedesk.models.providers import OLLAMA_URL, chat_model
from citedesk.models.serving import language_model, real_model
from citedesk.safety.metering import metered
from citedesk.safety.spending import spent_today
from citedesk.settings import load_settings

pytestmark = pytest.mark.slow

MESSAGES = [{"role": "system", "content": "Search."}, {"role": "user", "content": "Where do I park?"}]


@pytest.fixture
def script(monkeypatch):
    with model_server() as script:
        monkeypatch.setenv("CITEDESK_LLM", "openai/some-model")
        monkeypatch.setenv("CITEDESK_LLM_BASE_URL", script.url)
        yield script


@pytest.fixture(params=["openai", "anthropic", "ollama"])
def model(request, script, monkeypatch):
    monkeypatch.setenv("CITEDESK_LLM", f"{request.param}/some-model")
    return chat_model(load_settings())


def test_a_server_that_wants_the_other_name_for_the_limit_gets_it(script):
    script.fault, script.answer, model = "rejects_max_tokens", "Yes.", chat_model(load_settings())
    assert [model.ask("a", "b"), model.ask("a", "b")] == ["Yes.", "Yes."]
    assert ["max_completion_tokens" in request for request in script.requests] == [False, True, True]


def test_a_model_that_thinks_past_the_limit_gets_room_and_both_tries_are_counted(model, script):
    script.fault, script.answer = "thinks_long", "Yes."
    assert model.complete(MESSAGES).usage == (600, 40)
    assert model.ask("a", "b") == "Yes."
    assert [str(REASONING_TOKENS) in json.dumps(request) for request in script.requests] == [False, True, True]


def test_a_limit_that_is_reported_as_an_error_gets_room_too(script):
    script.fault, script.answer = "limit_as_400", "Yes."
    assert chat_model(load_settings()).ask("a", "b") == "Yes."
    assert [request["max_tokens"] == REASONING_TOKENS for request in script.requests] == [False, True]


def test_ollama_gets_a_context_that_holds_the_prompt_and_may_not_cut_it(script, monkeypatch):
    monkeypatch.setenv("CITEDESK_LLM", "ollama/qwen3:8b")
    model = chat_model(load_settings())
    for words in (10, 10_000, 10):
        model.ask("a", "word " * words)
    assert [request["options"]["num_ctx"] for request in script.requests] == [8192, 32768, 32768]
    script.fault = "small_context"
    with pytest.raises(ModelError, match="too long for the model's context"):
        model.ask("a", "b")


@pytest.mark.parametrize(
    "reply", ["<think>No?\nYes.</think>\nAt nine.", "No? Yes.</think>At nine.", "At nine.<think>No"]
)
def test_thoughts_are_never_part_of_the_text(script, reply):
    script.answer = reply
    assert chat_model(load_settings()).ask("a", "b") == "At nine."


@pytest.mark.parametrize(("wait", "tries"), [("0", 2), ("Mon, 01 Jan 2024 00:00:00 GMT", 2), ("60", 1), ("soon", 1)])
def test_it_retries_once_where_the_server_asks_for_a_short_wait(model, script, wait, tries):
    script.fault, script.retry_after = 429, wait
    with pytest.raises(ModelError, match="429"):
        model.ask("a", "b")
    assert len(script.requests) == tries


def test_ollama_needs_no_address_and_never_gets_another_provider_s_key(script, monkeypatch):
    monkeypatch.setenv("CITEDESK_LLM", "ollama/qwen3:8b")
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-ollama")
    assert chat_model(load_settings()).ask("a", "b") == script.answer
    assert (script.requests[0]["model"], script.callers) == ("qwen3:8b", [("/api/chat", "Bearer none")])
    monkeypatch.setenv("CITEDESK_LLM_BASE_URL", "")
    assert chat_model(load_settings())._client_options()["base_url"] == OLLAMA_URL


@pytest.mark.parametrize(("text", "found"), [('a {b} {"c": {"d": 1}} e', {"c": {"d": 1}}), ("[1]", None), ("{", None)])
def test_json_is_found_in_a_chatty_reply(text, found):
    assert json_in(text) == found


OPEN = Prompt("open", "Is it open?", ())


@pytest.fixture
def use(script, make_pack, make_workspace, monkeypatch):
    monkeypatch.setattr(serving, "_chosen", lambda prompt, text, options: "the bundled choice")
    with metered(make_workspace(make_pack({"a.md": "A."}))) as use:
        yield use


def test_the_real_model_reads_and_is_paid_for(use, script):
    reader = language_model(personal=False)
    script.answer = "No."
    assert reader.choose(OPEN, "It is shut.", ["yes", "no", "it does not say"]) == [0, 1, 0]
    assert spent_today(use.meter.workspace) > 0


def test_a_reply_that_does_not_check_out_goes_to_the_bundled_reader(use, script):
    for script.answer in ("yes and no", '{"option": 1}', "9"):
        assert language_model(personal=False).choose(OPEN, script.answer, ["yes", "no"]) == "the bundled choice"


def test_what_is_personal_stays_here_and_a_failed_model_is_left_alone(use, script):
    assert (real_model(personal=True), real_model(personal=False)) == (None, use)
    script.fault = 500
    choices = [language_model(personal=False).choose(OPEN, "It is shut.", ["yes", "no"]) for _ in range(2)]
    assert choices == ["the bundled choice"] * 2
    assert len(script.requests) == 1 and "500" in use.failure
