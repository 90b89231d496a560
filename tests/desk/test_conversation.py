"""What a message is taken to ask, through ask() with the real models."""

import pytest

from citedesk.crew.conversation import without_masks
from citedesk.crew.remarks import OFFER, ONLY_ANSWERS
from citedesk.languages.english import is_readable
from citedesk.models import serving
from citedesk.progress import listening
from citedesk.storage.workspace import open_workspace
from crew_agents import Desk, ask

pytestmark = pytest.mark.slow

MARINA = """# Marina

## Berths

A berth costs £900 a year. To cancel a berth, write to the harbour master.

## Sailing course

The sailing course lasts five days. The course fee is £410.

## Diving course

The diving course lasts two days. The course fee is £260.

## Radio operator

To connect to an operator, turn the dial to channel 12.
"""


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marina")
    (folder / "marina.md").write_text(MARINA, encoding="utf-8")
    with Desk(open_workspace(folder, tmp_path_factory.mktemp("home"))) as desk:
        yield desk


@pytest.fixture
def say(desk, request):
    return lambda query, session="": ask(query, request.node.name + session, desk=desk)


def test_a_follow_up_is_shown_and_cached_as_its_whole_question(say):
    assert say("How long does the diving course last?").resolved_query is None
    reply = say("And what is the course fee?")
    assert "£260" in reply.final_answer and "£410" not in reply.final_answer
    assert reply.query == "And what is the course fee?" and "diving course" in reply.resolved_query
    direct = say(reply.resolved_query, "other")
    assert (direct.cached, direct.resolved_query) == (True, None)


def test_a_follow_up_to_what_is_not_known_is_not_answered_from_another_topic(say):
    assert say("Can I rent a canoe?").outcome == "unknown"
    assert say("How much does it cost a year?").outcome == "unknown"


def test_a_sibling_s_rule_is_not_an_answer(say):
    assert say("How long does the cookery course last?").outcome == "unknown"


def test_a_request_for_a_person_is_offered_one_and_a_question_like_it_is_answered(say):
    reply = say("Connect me to a human operator")
    assert (reply.final_answer, reply.outcome, reply.offers_ticket) == (OFFER, "needs_input", True)
    assert say("whos my operator").final_answer != OFFER
    assert "channel 12" in say("How do I connect to an operator?").final_answer


def test_a_request_to_act_is_first_told_that_nothing_was_done(say):
    assert say("Please cancel my berth for me").final_answer.startswith(ONLY_ANSWERS)
    assert ONLY_ANSWERS not in say("How do I cancel my berth?").final_answer


def test_a_question_without_a_verb_is_no_order(say):
    assert ONLY_ANSWERS not in say("no classes this monday?").final_answer


def test_a_phone_number_does_not_hide_the_question(say):
    reply = say("My number is 9876543210, how much does a berth cost?")
    assert "£900" in reply.final_answer and "9876543210" not in reply.model_dump_json()


def test_a_cancelled_question_leaves_no_trace(say):
    say("How long does the diving course last?")
    with listening(None, has_left=lambda: True):
        say("How long does the sailing course last?")
    assert "£260" in say("And what is the course fee?").final_answer


def test_a_first_question_asks_neither_the_instruction_model_nor_its_kind(say, monkeypatch):
    asked, chosen = [], serving._chosen
    monkeypatch.setattr(serving, "_chosen", lambda prompt, *rest: asked.append(prompt.name) or chosen(prompt, *rest))
    monkeypatch.setattr(serving, "_filled", None)
    assert "£900" in say("What does a berth cost each year?").final_answer
    assert asked == ["glance", "skim"]  # each reads only the embedding


def test_accents_and_symbols_can_be_read():
    assert all(map(is_readable, ["Is there a crèche in Łódź?", "50 µg at 5 °C, nº 4", "β blockers 👍"]))
    assert not any(map(is_readable, ["leave in 北京", "Сколько?", "假"]))


@pytest.mark.parametrize(
    ("message", "question"),
    [
        ("I am on XXXXXXXXXX. Is lunch paid?", "Is lunch paid?"),
        ("Is lunch paid? Reply to [EMAIL]", "Is lunch paid?"),
        ("How do I change my number to XXXXXXXXXX?", "How do I change my number?"),
        ("my card [CARD] was declined", "my card was declined"),
        ("XXXXXXXXXX", "XXXXXXXXXX"),
    ],
)
def test_masks_are_left_out_of_the_search(message, question):
    assert without_masks(message) == question
