import pytest
from hypothesis import given
from hypothesis import strategies as st

from citedesk.search.followups import Query, resolve_follow_up
from citedesk.search.parts import MOST_PARTS, split_question

EARLIER = Query(text="What is the notice period?")


@pytest.mark.parametrize(
    "text",
    [
        "And for contractors?",
        "ok thanks, what about interns",
        "what if I'm on probation?",
        "Can I buy it out?",
        "Does that apply to interns?",
        "I'm new, does it apply to me?",
        "during probation?",
        "Are there any exceptions?",
        "How long?",
        "Is it the same for managers?",
    ],
)
def test_a_follow_up_carries_the_topic(text):
    assert resolve_follow_up(text, EARLIER) == Query(text=text, topic=EARLIER.text)
    assert resolve_follow_up(text, None) == Query(text=text)


@pytest.mark.parametrize(
    "text",
    [
        "How much is the referral bonus?",
        "And how much is the referral bonus?",
        "Can I see the same doctor again?",
        "Is it possible to work from home?",
        "How long does it take to verify my background?",
        "If my laptop breaks, who repairs it?",
        "Parental leave: is it paid?",
        "Is there a rule that bans second jobs?",
        "New question: what about parking?",
        "Who runs IT support?",
        "referral bonus",
        "What is the capital of France?",
    ],
)
def test_a_new_topic_leaves_the_old_one_behind(text):
    assert resolve_follow_up(text, EARLIER) == Query(text=text)


def test_a_second_fragment_replaces_the_first_but_a_pronoun_keeps_it():
    contractors = resolve_follow_up("And for contractors?", EARLIER)
    assert resolve_follow_up("And for interns?", contractors).topic == EARLIER.text
    assert resolve_follow_up("Can they buy it out?", contractors).topic == contractors.whole


def test_a_long_conversation_does_not_grow_the_topic():
    query = EARLIER
    for _ in range(100):
        query = resolve_follow_up("Can they buy it out?", query)
    assert query.topic.startswith(EARLIER.text) and len(query.topic) <= 300


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("How long is probation and what is the bonus?", [("How long is probation?", ""), ("what is the bonus?", "")]),
        ("Is lunch paid? Also, where do I park?", [("Is lunch paid?", ""), ("where do I park?", "")]),
        (
            "What is the bonus, and when is it paid?",
            [("What is the bonus?", ""), ("when is it paid?", "What is the bonus?")],
        ),
    ],
)
def test_two_questions_are_two_parts(text, parts):
    assert [(part.text, part.topic) for part in split_question(Query(text=text))] == parts


@pytest.mark.parametrize(
    "text",
    [
        "When and where do I vote?",
        "Are dental and vision covered?",
        "I moved last week and what I need is the tax form",
        "Can you help me? Where do I park?",
        "Where do I park? Thanks!",
        "Where do I park? Any ideas?",
    ],
)
def test_one_question_stays_whole(text):
    assert split_question(Query(text=text)) == [Query(text=text)]


@given(st.lists(st.sampled_from(["what is pay", "and", "?", ",", "can I go", "it", "also", "."]), max_size=30))
def test_parts_are_few_and_lose_no_subject(pieces):
    parts = split_question(Query(text=" ".join(pieces)))
    assert 1 <= len(parts) <= MOST_PARTS
    assert sum(part.text.count("pay") for part in parts) == pieces.count("what is pay")
