"""The keyless route. None of it may need a model."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest

from autogen_review import review
from citedesk.errors import UnavailableError
from citedesk.review import support
from citedesk.review.verbatim import stands_on_its_citations
from citedesk.schemas import FALLBACK_ANSWER, Citation, Evidence
from citedesk.search.evidence import DocumentEvidence

RULE = Citation(source="leave.md", locator="Leave", quote="Staff may not carry over leave unless a director agrees.")
ROW = Citation(source="orders.csv", locator="row 2", quote="A1, Shipped")
RECORD = Evidence(kind="record", outcome="answered", text="Order A1 has the status Shipped.", citations=[ROW])


def documents(text=RULE.quote):
    return DocumentEvidence(outcome="answered", text=text, citations=[RULE], passages=[RULE])


@pytest.fixture(autouse=True)
def model_calls(monkeypatch):
    calls = []

    def unavailable(*arguments):
        calls.append(arguments)
        raise UnavailableError("The model is not on this machine.")

    monkeypatch.setattr(support, "embed", unavailable)
    monkeypatch.setattr(support, "entails", unavailable)
    return calls


def test_the_tools_own_texts_pass_with_their_citations(model_calls):
    draft = f"{RECORD.text}\n\n{RULE.quote}"
    verdict = review(draft, [RECORD, documents()])
    assert (verdict.approved, verdict.final_answer, verdict.citations) == (True, draft, [ROW, RULE])
    assert not model_calls


@pytest.mark.parametrize(
    "text",
    [
        f"{RULE.quote} Directors always agree.",
        f'{RULE.quote} "Directors always agree."',
        "Staff may carry over leave unless a director agrees.",
        "Staff may not carry over leave",
        f"It is untrue that {RULE.quote}",
        RULE.locator,
    ],
)
def test_a_document_answer_that_its_quotes_do_not_hold_is_cut_back_to_them(text):
    assert not stands_on_its_citations(documents(text))
    verdict = review(text, [documents(text)])
    assert (verdict.approved, verdict.final_answer, verdict.citations) == (False, RULE.quote, [RULE])


def test_the_searchs_remarks_pass_and_no_rewording_drops_them(model_calls):
    remark = "I found no answer to this part: is there a gym?"
    found = documents(f"Leave (leave.md):\n{RULE.quote}\n\n{remark}")
    found.remarks, found.unanswered = [remark], ["is there a gym?"]
    assert review(found.text, [found]).approved
    assert review(RULE.quote, [found]).final_answer == found.text
    assert not model_calls


def test_wording_that_cannot_be_checked_gives_way_to_the_keyless_answer():
    verdict = review("Leave lapses unless a director agrees.", [documents()])
    assert verdict.final_answer == RULE.quote
    assert "not on this machine" in verdict.reason


@pytest.mark.parametrize("outcome", ["unknown", "needs_input", "refused"])
def test_a_lookup_that_gave_no_answer_keeps_its_words(outcome):
    found = Evidence(kind="record", outcome=outcome, text="Which order do you mean?")
    assert review(found.text, [found]).approved
    verdict = review("Your order has shipped.", [found])
    assert (verdict.final_answer, verdict.citations) == (found.text, [])


def test_a_model_may_decline_documents_but_not_a_record():
    declined = review("The documents do not say when leave lapses.", [documents()])
    assert (declined.final_answer, declined.citations) == (FALLBACK_ANSWER, [])
    assert review(FALLBACK_ANSWER, [RECORD]).final_answer == RECORD.text


@pytest.mark.parametrize("draft", ["", "Yes.", "Leave lapses. " * 13, "x" * 5000])
def test_an_empty_or_endless_draft_falls_back_unread(draft, model_calls):
    assert review(draft, [documents()]).final_answer == RULE.quote
    assert review(draft, []).final_answer == FALLBACK_ANSWER
    assert not model_calls


def test_concurrent_reviews_keep_to_their_own_evidence():
    records = [RECORD.model_copy(update={"text": f"Order A{number} has shipped."}) for number in range(24)]
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda record: review(record.text, [record]).final_answer, records)
    assert list(answers) == [record.text for record in records]


def test_it_works_inside_an_event_loop_and_logs_no_record(caplog):
    async def inside():
        return review(RECORD.text, [RECORD])

    with caplog.at_level(logging.DEBUG):
        assert asyncio.run(inside()).approved
    assert "Shipped" not in caplog.text
