from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citedesk.models import serving
from citedesk.search.followups import MOST_CHARS, Query, resolve_follow_up
from citedesk.search.parts import MOST_PARTS, split_question
from citedesk.text.words import terms

EARLIER = Query(text="What is the notice period?")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("conversation", "held", "dropped"),
    [
        ("What is the fee for adults? > Is it the same for children?", "fee children", ""),
        ("How do I claim travel expenses? > who approves?", "approves travel", "claim"),
        (
            "How much is the referral bonus? > When is it paid? > Can contractors get it?",
            "contractors referral",
            "much",
        ),
    ],
)
def test_a_follow_up_becomes_a_whole_question(conversation, held, dropped):
    query = None
    for text in conversation.split(" > "):
        query = resolve_follow_up(text, query)
    assert query.follows and set(terms(held)) <= set(terms(query.text)) - set(terms(dropped))
    assert resolve_follow_up(text, None) == Query(text=text)


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "And how much is the referral bonus?",
        "Can I see the same doctor again?",
        "Is it possible to work from home?",
        "If my laptop breaks, who repairs it?",
        "Parental leave: is it paid?",
        "Who runs IT support?",
        "referral bonus",
    ],
)
def test_a_new_topic_leaves_the_old_one_behind(text):
    assert "notice" not in resolve_follow_up(text, EARLIER).text


@pytest.fixture
def rewriting(monkeypatch):
    def write(question):
        monkeypatch.setattr(serving, "_chosen", lambda *_: [1.0, 0.0])
        monkeypatch.setattr(serving, "_filled", lambda form, *_: form(question=question))

    return write


@pytest.mark.parametrize(
    "written",
    [
        "What is the notice period after 5 years?",
        "What is the notice period?",
        "Do pilots get free meals, hotels and taxis after 2 years?",
    ],
)
def test_a_rewording_that_changes_a_figure_or_the_subject_is_not_used(rewriting, written):
    rewriting(written)
    assert resolve_follow_up("after 2 years?", EARLIER).text == "What is the notice period: after 2 years?"


def test_a_long_conversation_does_not_grow_the_question(rewriting):
    rewriting("")
    query = EARLIER
    for number in range(100):
        query = resolve_follow_up(f"and with {number} guests, if new?", query)
    assert len(query.text) <= 2 * MOST_CHARS


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("How long is probation and what is the bonus?", ["How long is probation?", "what is the bonus?"]),
        ("Is lunch paid? Also, where do I park?", ["Is lunch paid?", "where do I park?"]),
        ("What is the bonus, and when is it paid?", ["What is the bonus?", "when is it paid?"]),
    ],
)
def test_two_questions_are_two_parts(text, parts):
    assert split_question(text) == parts


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "Where and how do I enrol?",
        "Are boots and gloves supplied?",
        "Could you help me out? Where is the lift?",
        "Where is the post room? Any ideas?",
        "My van was towed and it has my tools in it. Who pays?",
    ],
)
def test_one_question_stays_whole(text):
    assert split_question(text) == [text]


@given(st.lists(st.sampled_from(["what is pay", "and", "?", ",", "can I go", "it", "also", "."]), max_size=30))
def test_parts_are_few_and_lose_no_subject(pieces):
    with patch.object(serving, "_chosen", lambda *_: [0.0, 1.0]):
        parts = split_question(" ".join(pieces))
    assert 1 <= len(parts) <= MOST_PARTS
    assert sum(part.count("pay") for part in parts) >= pieces.count("what is pay")
