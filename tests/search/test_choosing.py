"""The parts of the search that need no model."""

from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citedesk.admin.calibration import Graded, sure_level
from citedesk.errors import PackError
from citedesk.library.corpus import Corpus, IndexedDocument
from citedesk.library.passages import Passage
from citedesk.schemas import MAX_ANSWER_CHARS
from citedesk.search.conflicts import figures
from citedesk.search.excerpts import Excerpt
from citedesk.search.gate import NEVER, Gate
from citedesk.search.gate_training import fit_gate, fit_pointer, fit_ranker, fit_readout, lowest_threshold
from citedesk.search.keywords import KeywordIndex
from citedesk.search.probes import Measurement
from citedesk.search.quoting import Quote, best_quotes
from citedesk.search.reading import Opinion
from citedesk.search.short_answers import short_answer
from citedesk.search.spelling import Speller
from citedesk.search.visible import in_force
from citedesk.text.outline import as_tables, split_units
from citedesk.text.words import terms

TODAY = date(2025, 6, 1)


def document(source, *texts, **facts):
    passages = [Passage(source=source, position=n, locator="", text=text) for n, text in enumerate(texts or ["x"])]
    return IndexedDocument(source, source, passages, [], **facts)


def quote(text, sentence, size=200):
    units = split_units(text)
    anchor = next(place for place, unit in enumerate(units) if sentence in unit.text)
    return Quote(Excerpt([], units, shares={anchor: 1.0}), anchor).sized(size).text


def test_a_rare_word_outweighs_a_common_one():
    index = KeywordIndex([document("a", "leave leave policy", "leave for juries"), document("b", "leave forms", "the")])
    found = index.best(terms("leave for a jury"), 2)
    assert [passage.text for passage, _ in found] == ["leave for juries", "leave leave policy"]
    assert index.best(terms("parking"), 5) == []


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("keep reciepts for insorance", "keep receipts for insurance"),
        ("helth", "health"),
        ("wealth pager", "wealth pager"),  # a changed consonant
        ("heath", "heath"),  # a word in its own right
        ("Helth", "Helth"),  # perhaps a name
    ],
)
def test_typos_are_mended_and_other_words_are_not(typed, mended):
    index = KeywordIndex([document("a", "Keep paper receipts for health insurance.")])
    assert Speller(index, {"heath"}).mend(typed) == mended


@pytest.mark.parametrize(
    ("documents", "sources"),
    [
        ([document("old.md"), document("new.md", supersedes=["old.md"], effective=TODAY)], ["new.md"]),
        ([document("old.md"), document("new.md", supersedes=["old.md"], effective=date(2025, 6, 2))], ["old.md"]),
        ([document("1.md"), document("2.md", supersedes=["1"]), document("3.md", supersedes=["2.MD"])], ["3.md"]),
        ([document("a/x.md"), document("b/x.md"), document("a/y.md", supersedes=["x.md"])], ["a/y.md", "b/x.md"]),
        ([document("a.md", supersedes=["b.md"]), document("b.md", supersedes=["a.md"])], ["a.md", "b.md"]),
        ([document("a.md", supersedes=["a.md", "gone.md", ""])], ["a.md"]),
    ],
)
def test_the_documents_in_force(documents, sources):
    corpus = Corpus(0, {one.source: one for one in documents}, lambda vector, count: [])
    assert [one.source for one in in_force(corpus, TODAY)] == sources


def test_a_quote_keeps_its_exception_its_antecedent_and_its_lead_in():
    assert quote("Ask first. Taxis are paid. However, not at home. Tips are not.", "Taxis") == (
        "Taxis are paid. However, not at home."
    )
    assert quote("Ask first. The bonus is small. It is paid in May.", "May") == "The bonus is small. It is paid in May."
    assert quote("Ask first. We do not pay for:\n- fines\n- drinks", "drinks", 0) == "We do not pay for:\n- drinks"


def test_a_list_that_fits_is_quoted_whole_and_a_lead_in_is_never_left_hanging():
    rates = "Leave accrues:\n- New: 4 hours\n- Later: 6 hours\n- Last: 8 hours"
    assert quote(f"{rates}\nPay is monthly.", "Later", 300) == rates
    assert quote("Taxis are paid. Bring these:\n- " + "receipts " * 20, "Taxis", 60) == "Taxis are paid."


def excerpt(text, *shares):
    return Excerpt([Passage("a.md", 0, "Pay", text)], split_units(text), dict(enumerate(shares)))


def test_a_list_that_does_not_fit_is_known_to_be_cut():
    items = excerpt("Bring these:\n" + "\n".join(f"- form number {number}" for number in range(9)))
    assert not Quote(items, 0).sized(500).cuts_a_list
    assert Quote(items, 0).sized(50).text == "Bring these:\n- form number 0\n- form number 1"
    assert Quote(items, 0).sized(50).cuts_a_list and Quote(items, 4).sized(50).cuts_a_list


@pytest.mark.parametrize(
    ("here", "there", "texts"),
    [
        ((0.997, 0.001, 0.001), 0.001, ["Pay is monthly."]),
        ((0.96, 0.039, 0), 0.001, ["Pay is monthly."]),
        ((0.6, 0.399, 0), 0.001, ["Pay is monthly. Slips are online."]),
        ((0.6, 0, 0.399), 0.001, ["Pay is monthly. Slips are online. Tax is withheld."]),
        ((0.3, 0, 0), 0.7, ["Bonuses are yearly.", "Pay is monthly."]),
    ],
)
def test_an_answer_grows_only_where_the_reader_is_torn(here, there, texts):
    excerpts = [
        excerpt("Pay is monthly. Slips are online. Tax is withheld.", *here),
        excerpt("Bonuses are yearly.", there),
    ]
    assert [one.text for one in best_quotes(excerpts, price=0.001)] == texts


def test_a_sentence_that_two_pages_share_is_quoted_once():
    assert len(best_quotes([excerpt("Pay is monthly.", 0.5), excerpt("Pay is monthly.", 0.5)], price=0.001)) == 1


@pytest.mark.parametrize(
    ("judge", "finder", "lead"),
    [
        ({"15 days": 0.9}, "15 days", "15 days"),
        ({"15": 0.9}, "get 15", "15 days"),
        ({"get 15.": 0.9}, "get 15", "get 15 days"),  # as the last cell of a row is read
        ({"15 days": 0.9}, "Staff", None),
        ({"Staff": 0.9}, "Staff", None),
        ({"15 days": 0.1}, "15 days", None),
        ({"30 days": 0.9}, "30 days", None),
    ],
)
def test_a_short_answer_needs_both_readers_and_is_a_whole_amount_of_the_sentence(judge, finder, lead):
    said = Quote(excerpt("Staff get 15 days. Managers get 30 days."), 0).sized()
    assert (
        short_answer(Opinion(silence=-9, phrases=judge, spans={finder: 0.9}), said, "How much leave is there?") == lead
    )


@given(st.lists(st.sampled_from(["It is so. ", "However, no. ", "Take:\n- ", "\n  - ", "\n", "Word " * 70 + "end. "])))
def test_a_quote_holds_its_anchor_and_never_outgrows_an_answer(pieces):
    units = split_units("".join(pieces))
    for anchor, unit in enumerate(units):
        text = Quote(Excerpt([], units, shares=dict.fromkeys(range(len(units)), 0.1)), anchor).sized(500).text
        assert unit.text in text and len(text) <= MAX_ANSWER_CHARS


def test_a_row_is_quoted_whole_under_its_column_names_and_prose_is_left_alone():
    rows = "Grade: A; Rule: Ask first. Then go; or stay.\nGrade: B; Rule: Go at 9:30"
    assert as_tables(quote(rows, "Then go")) == "Grade | Rule\nA | Ask first. Then go; or stay."
    assert as_tables(rows).splitlines()[2] == "B | Go at 9:30"
    prose = "Note: be early; in short: by nine.\n- Pay: Yes; Leave: No"
    assert as_tables(prose) == prose


def test_figures_are_read_however_they_are_written():
    assert figures("twelve (12) weeks") == figures("84 calendar days") == {"time": {84}}
    assert figures("Rs. 25,000 or twenty-five percent") == {"money": {25000}, "%": {25}}
    assert figures("Rs 5 lakh") == figures("Rs 500,000") != figures("Rs 5 crore")
    assert figures("one of the forms, as in 1.2.3") == {}


def test_the_threshold_is_the_midpoint_and_an_overlap_is_an_error():
    assert Measurement({"a": 0.6, "b": 0.5}, {"c": 0.1, "d": 0.2}).threshold() == pytest.approx(0.35)
    with pytest.raises(PackError, match=r"'b' is in scope at 0\.500.*'d' is out of scope at 0\.550"):
        Measurement({"a": 0.6, "b": 0.5}, {"c": 0.1, "d": 0.55}).threshold()


def test_fitting_finds_the_signal_that_matters():
    random = np.random.default_rng(0)
    rows = [{"good": good, "noise": noise} for good, noise in random.normal(size=(3000, 2))]
    labelled = [(row, random.random() < 1 / (1 + np.exp(-2 * row["good"] - 1))) for row in rows]
    gate = fit_gate(labelled, Gate(weights={"good": 0, "noise": 0}, bias=0, threshold=0.5), pull=0.5)
    assert [*gate.weights.values(), gate.bias] == pytest.approx([2, 0, 1], abs=0.25)
    weights = fit_ranker([labelled[start : start + 5] for start in range(0, 1000, 5)], ["good", "noise"])
    assert weights["good"] > 5 * abs(weights["noise"])


def test_a_pointer_finds_the_direction_that_marks_an_answer():
    states = np.random.default_rng(0).normal(size=(200, 12, 3))
    weights = fit_pointer([(tokens, np.arange(12) == tokens[:, 1].argmax()) for tokens in states], pull=1)
    assert weights[1] > 5 * max(abs(weights[0]), abs(weights[2]))


def test_a_gate_has_two_levels_and_one_stored_with_a_single_level_still_opens():
    gate = Gate.model_validate_json('{"weights": {"verdict": 1}, "bias": 0, "threshold": 0.2}')
    assert [gate.certainty(level) for level in (0.1, 0.2, 1)] == [None, "likely", "likely"]
    assert gate.model_copy(update={"sure": 0.8}).certainty(0.8) == "sure"


def test_the_sure_level_is_fitted_where_there_are_questions_enough():
    right, wrong = Graded(0.9, True, True), Graded(0.7, False, True)
    assert sure_level([right] * 30 + [wrong] * 5, 0.05, otherwise=0.6) == pytest.approx(0.8)
    assert sure_level([right] * 5 + [wrong], 0.05, otherwise=0.85) == 0.85
    assert sure_level([right] * 5 + [wrong], 0.05, otherwise=0.6) == NEVER


def test_an_answer_that_can_never_be_sure_neither_earns_nor_spoils_the_sure_level():
    assert sure_level([Graded(0.9, True, False)] * 30 + [Graded(0.7, False, True)], 0.05, otherwise=0.6) == NEVER
    assert sure_level([Graded(0.9, True, True), Graded(0.99, False, False)], 0.05, otherwise=0.6) == 0.6


def test_a_readout_finds_the_direction_that_matters_and_heeds_only_trusted_labels():
    random = np.random.default_rng(0)
    states = random.normal([5, 0], [2, 1], size=(6000, 2))
    right = random.random(6000) < 1 / (1 + np.exp(4 - states[:, 0]))
    right[3000:] = states[3000:, 1] > 0
    readout = fit_readout(states, right, trust=np.repeat([1.0, 0.0], 3000), pull=0.5)
    assert [readout.log_odds([4, 0]), *readout.weights] == pytest.approx([0, 1, 0], abs=0.2)


@given(st.lists(st.tuples(st.floats(0.01, 1), st.booleans()), max_size=60), st.floats(0.05, 0.9))
def test_a_chosen_threshold_keeps_within_the_error_rate(answers, error_rate):
    threshold = lowest_threshold(answers, error_rate)
    if threshold is not None:
        given_out = [right for confidence, right in answers if confidence >= threshold]
        assert given_out.count(False) < error_rate * len(given_out)


def test_the_threshold_gives_up_no_more_answers_than_it_must():
    answers = [(0.9, True)] * 9 + [(0.5, False), (0.3, True)]
    assert lowest_threshold(answers, 0.1) == pytest.approx(0.7)
    assert lowest_threshold(answers, 0.2) == 0.3
    assert lowest_threshold(answers, 0.05) is None
