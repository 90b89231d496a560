"""What a note may and may not establish. eval/rates/notes.py measures the bundled model on many more."""

import base64
import io
from datetime import date

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citedesk.errors import InputError, TooLargeError
from citedesk.packs.pack import load_pack
from citedesk.rules.case_files import parse_case
from citedesk.rules.catalogue import find_policy
from citedesk.rules.notes import reading
from citedesk.rules.review import review_case

TODAY = date(2026, 6, 1)
GLP1 = find_policy(load_pack("prior_auth"), None)
STATUSES = {"+": "met", "-": "not_met", "?": "missing", "!": "conflict"}


def review(case):
    return review_case(GLP1, parse_case(case, GLP1, TODAY))


def assert_read(case, expected):
    """`expected` is such as "2+ 7?": PA-E002 is met, and PA-E007 is missing."""
    found = {each.id[-1]: each.status for each in review(case).criteria}
    assert {each[0]: found[each[0]] for each in expected.split()} == {e[0]: STATUSES[e[1]] for e in expected.split()}


class Scripted:
    """Sure of the option that `says` has for a prompt, or else of the first: that the thing is so."""

    def __init__(self):
        self.says = {"header": "other", "age": "no"}

    def choose(self, prompt, text, options):
        return [float(option == self.says.get(prompt.name, options[0])) for option in options]


@pytest.fixture
def model(monkeypatch):
    scripted = Scripted()
    monkeypatch.setattr(reading, "language_model", lambda personal: scripted)
    return scripted


@pytest.mark.slow
@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Mr Abara is a 63-year-old man whose BMI has fallen from 33 to 28.", "1+ 2- 3+ 9+"),
        ("PROBLEMS:\n1. Gout.\n2. High cholesterol, on a statin.\nFAMILY HISTORY: Her uncle had MTC.", "4+ 7? 8+"),
        ("Denies any personal or family history of\nMTC or MEN2. Urine hCG negative.", "7- 8- 9+"),
        ("REFERRAL FORM\nPersonal history of MTC or MEN 2: no\nHypertension: no\nHLD: no\nOSA: no", "4- 7-"),
        ("Pregnant? ☐ Yes ☒ No\n[ ] Hypertension", "4? 9+"),
        ("She is 3 months into a 12-month lifestyle programme.", "5-"),
        ("Her last HbA1c was 44 mmol/mol on 3 April 2026.", "6+"),
        ("She is at risk of hypertension. Target BMI 26.", "2? 4?"),
        ("No family history of MTC or MEN 2. An aunt had some kind of thyroid cancer.", "8!"),
        ("Starting BMI 33.4, current BMI 25.9.", "2- 3-"),
        ("Problems: asthma; hypertension, pulmonary. Her father is 67.", "1? 4?"),
        ("Her stepmother had MTC. Her 70-year-old husband has MEN 2.", "1? 7? 8?"),
        ("Date of visit: 4 March 2023\nBMI 35.", "2?"),
        ("Height 160 cm, weight 84 kg.", "2+"),
    ],
)
def test_prose_is_read(note, expected):
    assert_read(note, expected)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("note", "difference"),
    [
        ("Patient: Ines Varga\nBMI 33.", "the names"),
        ("MRN: 550012\nBMI 33.", "the identifiers"),
        ("DOB: 1971-08-19\nBMI 33.", "the birth dates or ages"),
        ("A 61-year-old teacher, BMI 33.", "the birth dates or ages"),
        ("Sex: Male\nBMI 33.", "one is female and one male"),
    ],
)
def test_somebody_else_s_note_stops_the_case(note, difference):
    patient = {"name": "Rosa Quist", "id": "550013", "born": "1984-02-11", "sex": "female"}
    with pytest.raises(InputError, match=f"the form and the note are about different people: {difference}"):
        review({"patient": patient, "note": note})
    own = "Patient: Quist, Rosa\nMRN: 550013\nSeen by Dr Ines Varga.\nA 42-year-old woman, BMI 33."
    assert review({"patient": patient, "note": own}).patient.endswith("born 1984-02-11, no. 550013")


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("HbA1c 5.8%, drawn 2025-03-01.", "6?"),
        ("HbA1c 5.8% last year.", "6?"),
        ("HbA1c 5.8% in December 2025.", "6?"),  # part of that month is too long ago
        ("HbA1c 5.8% on 12/03/2025.\n\nSeen 12/30/2025.", "6+"),  # the second date shows that the month comes first
        ("Most recent HbA1c: 5.9%\nDate of HbA1c: 10 May 2024", "6?"),
        ("BMI 29-31. BMI about 30. BMI 350.", "2?"),
        ("HbAlc: 5.5%", "6+"),
        ("Lifestyle programme for 1 year and 2 months.", "5+"),
        ("Portal hypertension. Ocular hypertension.\n[ ] OSA", "4?"),
        ("Transgender man, 28.", "9?"),
    ],
)
def test_code_checks_numbers_dates_and_words_whatever_the_model_says(model, note, expected):
    assert_read(note, expected)


@pytest.mark.parametrize(
    ("standing", "expected"),
    [
        ("has", "4+ 7+ 8?"),
        ("had", "4? 7+ 8?"),
        ("may have", "4? 7? 8?"),
        ("lacks", "4- 7- 8?"),
        ("lacks now", "4- 7? 8?"),
        ("relative has", "4? 7? 8+"),
        ("family lacks", "4? 7? 8-"),
        ("both lack", "4- 7- 8-"),
        ("nothing", "4? 7? 8?"),
    ],
)
def test_what_each_standing_settles(model, standing, expected):
    model.says["presence"] = standing
    assert_read("HTN, HLD, OSA, MTC, MEN 2.", expected)


@pytest.mark.parametrize(("second_opinion", "expected"), [([1, 0], "2+"), ([0.8, 0.2], "2?")])
def test_an_unsure_reading_counts_only_if_it_is_seconded(model, second_opinion, expected):
    chances, sure = {"measure": [0.6, 0.2, 0.2], "claim": second_opinion}, model.choose
    model.choose = lambda prompt, text, options: chances.get(prompt.name) or sure(prompt, text, options)
    assert_read("BMI 33.", expected)


def test_a_doubtful_reading_is_a_suggestion_until_it_is_confirmed(model):
    case = {"note": "She feels well. Her BMI is roughly 31, she says."}
    [suggestion] = review(case).suggestions
    assert suggestion.quote == "Her BMI is roughly 31, she says."
    assert_read(case, "2?")
    assert_read(case | {"confirmed": [suggestion.reading.model_dump()]}, "2+")


def test_a_value_in_an_undated_note_settles_nothing_until_the_signer_vouches_for_it(model):
    found = review({"note": "HbA1c 7.4%"})
    assert found.decision == "incomplete" and "Not met if the value is current" in found.draft
    assert review({"note": "HbA1c 7.4%", "confirmed": [found.suggestions[0].reading]}).decision == "not_met"
    model.says["header"] = "written"
    assert review("Seen 2026-05-20\n\nHbA1c 7.4%").decision == "not_met"


def test_a_word_file_adds_to_the_form(model):
    document, saved = docx.Document(), io.BytesIO()
    document.add_heading("Problems")
    document.add_paragraph("MEN 2A", style="List Bullet")
    document.save(saved)
    files = [{"name": "note.docx", "base64": base64.b64encode(saved.getvalue()).decode()}]
    assert_read({"facts": {"age": 30, "history": []}, "files": files}, "1+ 7!")


PIECES = "44F|BMI|31.2|no|MTC|mother|,|.|:|\n|(|«|or|-|was|2019|2026-02-30|kg|yes|?|pregnant|2|/|none|[x]|lifestyle|ago"


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=3), min_size=1, max_size=25))
def test_any_note_is_read_and_each_fact_quotes_it(model, pieces):
    model.says = {}
    note = " ".join([*pieces, "end"])
    letters = "".join(filter(str.isalnum, note))
    for statement in parse_case(note, GLP1, TODAY).statements:
        assert "".join(filter(str.isalnum, statement.words)) in letters


@pytest.mark.parametrize(
    ("note", "limit"),
    [("BMI 31. " * 3000, "20,000 characters"), (" ".join(f"BMI 3{n / 100}." for n in range(160)), "150 readings")],
    ids=["long", "dense"],
)
def test_a_note_past_a_limit_is_refused(model, note, limit):
    with pytest.raises(TooLargeError, match=limit):
        review(note)
