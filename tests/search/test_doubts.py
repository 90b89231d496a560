"""When the second reader is asked and what its word does, with both readers scripted."""

from types import SimpleNamespace

import pytest

from citedesk.library.passages import Passage
from citedesk.progress import listening
from citedesk.search import answers, doubts
from citedesk.search.excerpts import Excerpt
from citedesk.search.followups import Query
from citedesk.search.gate import Gate, shipped
from citedesk.search.judging import Findings, Judged
from citedesk.search.quoting import Quote
from citedesk.text.outline import split_units

TEXT = "A scaffold permit takes ten days.\nThe fee is $40."
ASKED = "How long does it take?"
FITTED = shipped().model_copy(update={"first": Gate(weights={"odds": 1}, bias=0, threshold=0)})
NONE, FIRST, OTHER = [0.998, 0.001, 0.001], [0.001, 0.998, 0.001], [0.001, 0.001, 0.998]


@pytest.fixture
def ask(second_reader, monkeypatch):
    def ask(odds, pointed=None, question=ASKED):
        """`odds` are the first reader's log odds. With no `pointed`, to ask the second reader is an error."""

        def examine(_visible, query, fitted, _least):
            passage = Passage("a.md", 0, "Scaffold permit", TEXT, "Scaffold permit")
            excerpt = Excerpt([passage], split_units(TEXT), {0: 0.9, 1: 0.1})
            best = Judged([Quote(excerpt, 0).sized()], {"odds": odds})
            return Findings(query, [], [excerpt], best, fitted)

        def choose(_prompt, text, _options):
            assert pointed and text.endswith(f"Question: {question}")
            return pointed

        monkeypatch.setattr(doubts, "examine", examine)
        monkeypatch.setattr(doubts, "BUNDLED", SimpleNamespace(choose=choose))
        return answers.compose([doubts.consider(None, Query(text=question), FITTED, 0)], FITTED.gate)

    return ask


def test_a_clear_answer_and_a_hopeless_one_need_no_second_reader(ask):
    assert ask(5).certainty == ask(5, question="How long does a scaffold permit take?").certainty == "sure"
    assert ask(-6).outcome == "unknown"


def test_agreement_makes_an_answer_surer_and_silence_less_so(ask):
    assert [ask(1.8, pointed).certainty for pointed in (FIRST, NONE)] == ["sure", "likely"]
    assert [ask(-1, pointed).certainty for pointed in (FIRST, NONE)] == ["likely", None]
    assert ask(2.1, NONE).certainty == "likely"


def test_where_the_readers_point_apart_both_sentences_are_shown_and_it_is_not_sure(ask):
    found = ask(2, OTHER)
    assert found.certainty == "likely" and "ten days" in found.text and "$40" in found.text


def test_a_question_that_may_mean_another_kind_is_checked_however_clear_it_seems(ask):
    assert ask(9, NONE, "How long does a parking permit take?").outcome == "unknown"
    assert ask(9, question="How long does a 3 weeks permit take?").certainty == "sure"


def test_whoever_waits_gets_the_first_finding_unless_it_is_faint(ask):
    heard = []
    with listening(heard.append):
        ask(1, FIRST)
        ask(-1.5, FIRST)
    assert heard == [{"source": "a.md", "locator": "Scaffold permit", "quote": "A scaffold permit takes ten days."}]
