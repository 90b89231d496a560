"""A model's own wording, checked with the real entailment model."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autogen_review import review
from citedesk.packs.pack import load_pack
from citedesk.review.conditions import lost_condition
from citedesk.review.statements import Source, join_statements, split_statements
from citedesk.schemas import FALLBACK_ANSWER, Citation, Evidence
from citedesk.search.evidence import DocumentEvidence
from eval.rates.review import FAITHFUL, REGRESSION, REGRESSION_PACK, trials

pytestmark = pytest.mark.slow

BORROW = "Members may borrow up to 8 books."
RENEW = "Members may renew a loan if nobody has reserved the book."
FINE = "The fine for a late book is $2 a week."
EXCEPTION = "However, children pay no fines."
ROOMS = "Study rooms must be booked 3 working days ahead."
PASSAGES = [
    Citation(source="loans.md", locator="Loans", quote=f"{BORROW} {RENEW}\n{FINE} {EXCEPTION}"),
    Citation(source="rooms.md", locator="Rooms", quote=f"{ROOMS} A day pass costs $5. It expires at midnight."),
    Citation(source="loans.md", locator="Stock", quote="These items cannot be borrowed:\n- Maps\n- Newspapers"),
]
UNKNOWN = DocumentEvidence(outcome="unknown", text=FALLBACK_ANSWER, passages=PASSAGES)


def cited(verdict):
    return [citation.quote for citation in verdict.citations]


def test_a_rewording_is_approved_and_cites_only_its_source_sentence():
    verdict = review("Members can take out a maximum of eight books.", [UNKNOWN])
    assert verdict.approved
    assert verdict.citations == [Citation(source="loans.md", locator="Loans", quote=BORROW)]


@pytest.mark.parametrize(
    "draft",
    [
        "Members may borrow up to 9 books.",
        "Members may borrow up to 3 books.",
        "Members may borrow at least 8 books.",
        "Members may not borrow up to 8 books.",
        "The fine for a late book is $2 a day.",
        "Study rooms must be booked 3 days ahead.",
        "Study rooms must be booked 1 week ahead.",
        "Study rooms can be booked 3 working days ahead.",
        "Study rooms must be booked 3 working days ahead at rooms@library.example.",
        "Maps can be borrowed.",
        "Study rooms must not be booked 3 working days ahead.",
        'The policy says "lost books are replaced free of charge".',
    ],
)
def test_with_nothing_supported_the_desk_does_not_know(draft):
    verdict = review(draft, [UNKNOWN])
    assert (verdict.approved, verdict.final_answer, verdict.citations) == (False, FALLBACK_ANSWER, [])


def test_with_nothing_supported_an_answered_search_stands_in():
    quote = Citation(source="loans.md", locator="Loans", quote=BORROW)
    answered = DocumentEvidence(outcome="answered", text=BORROW, citations=[quote], passages=PASSAGES)
    verdict = review("Members may borrow up to 80 books.", [answered])
    assert (verdict.final_answer, verdict.citations) == (BORROW, [quote])


def test_only_the_unsupported_sentence_goes():
    verdict = review(f"{BORROW} Coffee is served in the reading room. [1]", [UNKNOWN])
    assert (verdict.approved, verdict.final_answer, cited(verdict)) == (False, BORROW, [BORROW])


@pytest.mark.parametrize(
    ("draft", "answer"),
    [
        ("Members may renew a loan.", RENEW),
        ("Members may renew a loan. But only on Mondays, if nobody has reserved the book.", RENEW),
        ("Members may borrow 8 books.", BORROW),
        (FINE, f"{FINE} {EXCEPTION}"),
        (f"{BORROW} This only holds in summer.", FALLBACK_ANSWER),
    ],
)
def test_a_claim_never_goes_out_without_its_condition(draft, answer):
    assert review(draft, [UNKNOWN]).final_answer == answer


@pytest.mark.parametrize(
    ("source", "draft", "lost"),
    [
        ("Full-time staff get 20 days.", "You get 20 days.", "full-time staff"),
        ("Full-time staff get 20 days.", "Staff get 20 days.", "full-time staff"),
        ("Non-exempt workers earn overtime.", "Exempt workers earn overtime.", "non-exempt workers"),
        ("For junior members, loans are free.", "Your loans are free.", "junior members"),
        ("People on night shifts get a meal.", "You get a meal.", "people on night shifts"),
        ("Full-time staff get 20 days.", "If you work full time, you get 20 days.", None),
        ("Members get 20 days.", "You get 20 days.", None),
        ("All ACME employees get 20 days.", "You get 20 days.", None),
        ("New members and members who move get a card.", "New members get a card.", None),
        ("You get a refund if it is late or if it is broken.", "Broken goods earn a refund.", None),
    ],
)
def test_a_claim_is_not_widened_to_more_people(source, draft, lost):
    assert lost_condition(draft, Source(text=source, evidence=0, citations=()), draft) == lost


def test_a_quoted_sentence_is_held_to_what_it_refers_to():
    assert review("A day pass costs $5. It expires at midnight.", [UNKNOWN]).approved
    assert review(f"{BORROW} It expires at midnight.", [UNKNOWN]).final_answer == BORROW


def test_a_not_is_held_to_its_own_clause():
    passage = Citation(
        source="a.md", locator="", quote="The fee does not cover ink or paper, which can be bought here."
    )
    evidence = [UNKNOWN.model_copy(update={"passages": [passage]})]
    assert review("Ink and paper can be bought here.", evidence).approved
    assert review("Ink and paper cannot be bought here.", evidence).final_answer == FALLBACK_ANSWER


def test_a_unit_is_held_to_its_source_without_a_figure_too():
    passage = Citation(source="a.md", locator="", quote="Books can be returned outside opening hours.")
    verdict = review(
        "Books can be returned outside opening days.", [UNKNOWN.model_copy(update={"passages": [passage]})]
    )
    assert 'the source says "opening hours"' in verdict.reason


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("Books are held for three consecutive scheduled work days.", "Books are held for three work days in a row."),
        ("The clerk stamps the card (you do not stamp the card).", "The clerk stamps the card."),
        ("You can book a room (if needed) at the desk.", "You can book a room at the desk."),
    ],
)
def test_an_aside_or_a_long_unit_does_not_cost_a_faithful_rewording(source, draft):
    passage = Citation(source="a.md", locator="", quote=source)
    assert review(draft, [UNKNOWN.model_copy(update={"passages": [passage]})]).approved


def test_a_list_item_is_cited_with_its_lead_in():
    assert cited(review("Maps cannot be borrowed.", [UNKNOWN])) == ["These items cannot be borrowed:\n- Maps"]


@pytest.mark.parametrize(
    ("question", "opening", "stays"),
    [
        ("Can members borrow books?", "Yes.", True),
        ("Can members borrow books?", "No.", False),
        ("Can members borrow 20 books?", "Yes.", False),
        ("I am only a visitor. Can I borrow books?", "Yes.", False),
        ("", "Yes.", False),
    ],
)
def test_a_leading_yes_or_no_stays_only_if_it_follows(question, opening, stays):
    draft = f"{opening} {BORROW}"
    assert review(draft, [UNKNOWN], question=question).final_answer == (draft if stays else BORROW)


def test_a_records_rewording_is_held_to_its_fields():
    row = Citation(source="orders.csv", locator="row 2", quote="ORD17, Shipped, 450")
    text = "Order ORD17: the status is Shipped and the total is $450."
    record = Evidence(kind="record", outcome="answered", text=text, citations=[row])
    faithful = review("Order ORD17 has been shipped.", [record])
    assert (faithful.approved, faithful.citations) == (True, [row])
    for wrong in ("Order ORD71 has been shipped.", "Order ORD17 was cancelled.", "The total of order ORD17 is $540."):
        assert review(wrong, [record]).final_answer == text


@given(st.text(alphabet="ab Z1.,:-$%\n", max_size=60))
def test_splitting_loses_no_letter(text):
    assert set(join_statements(split_statements(text))) & set("abZ") == set(text) & set("abZ")


def test_rates_on_a_sample_of_the_regression_rewordings():
    """eval/rates/review.py runs them all."""
    rewordings = [json.loads(line) for line in REGRESSION.read_text(encoding="utf-8").splitlines()][::7]
    done = list(trials(load_pack(REGRESSION_PACK), rewordings))
    missed = [trial.is_miss for trial in done if trial.kind != FAITHFUL]
    rejected = [trial.is_miss for trial in done if trial.kind == FAITHFUL]
    assert sum(missed) / len(missed) <= 0.05
    assert sum(rejected) <= 1
