import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citedesk.errors import InputError
from citedesk.evaluation.cases import load_cases
from citedesk.evaluation.matching import holds_phrase

CLEAN = 'question,expected\n"How long, in days?",30 days|a month; in writing\nIs there a café?,\nHow many?,007\n'


@pytest.fixture
def load(tmp_path):
    def write_and_load(content, name="cases.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_cases(tmp_path / name)

    return write_and_load


def test_alternatives_parts_and_blanks(load):
    notice, cafe, count = load(CLEAN)
    assert notice.is_right("Give thirty days' notice in writing.")
    assert not notice.is_right("Give 30 days' notice.")
    assert not notice.is_right("Give 130 days' notice in writing.")
    assert not cafe.answerable
    assert count.accept == [["007"]]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("question,expected", "Our test questions\n\nQuestion ,Expected Answer") + ",\n\n",
        'question;expected\nHow long, in days?;"30 days|a month; in writing"\nIs there a café?;N/A\nHow many?;007\n',
    ],
)
def test_a_file_as_people_save_it_reads_the_same(load, saved):
    assert load(saved) == load(CLEAN)


def test_json_lines_and_a_json_array_read_the_same(load):
    rows = [
        {
            "id": "a",
            "history": ["Hello"],
            "question": "When?",
            "docs": ["x.md"],
            "accept": [["May", "June"]],
            "tags": [],
        },
        {"id": "b", "question": "Where?", "docs": ["x.md"], "accept": []},
    ]
    when, where = cases = load("\n\n".join(map(json.dumps, rows)), "cases.jsonl")
    assert (when.history, when.sources, when.accept) == (["Hello"], ["x.md"], [["May", "June"]])
    assert not where.answerable
    assert load(json.dumps(rows, indent=2), "cases.json") == cases


def test_an_expected_sentence_may_be_worded_otherwise_but_not_changed(load):
    (case,) = load('question,answer\nHow long?,"Yes, the notice period for staff is 60 days."\n')
    assert case.is_right("Staff who resign have a notice period of sixty days.")
    assert not case.is_right("The notice period for staff is 60 weeks.")
    assert not case.is_right("Refunds take 60 days.")


def test_a_case_with_only_a_source_goes_by_citations(load):
    (case,) = load("question,source\nHow long?,Notice\n")
    assert case.is_right("anything", ["policies/notice.pdf"])
    assert not case.is_right("anything", ["leave.pdf"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.csv", "topic,expected\nx,y\n", "no column called question"),
        ("c.csv", "question,notes\nWhen?,soon\n", "line 2: nothing says what is right"),
        ("c.csv", "question,expected\nWhen?,May\nMay I?,Yes\n", "line 3: 'Yes' cannot be looked for"),
        ("c.jsonl", '{"question": "When?", "expected": "May"}\n{"question": \n', "line 2: not valid JSON"),
        ("c.jsonl", '{"expected": "May"}', "line 1: the question is missing"),
        ("c.jsonl", '"When?"', "line 1: write it as"),
        ("c.jsonl", "\n", "no questions"),
    ],
)
def test_a_faulty_file_names_the_place_and_the_fix(load, name, content, message):
    with pytest.raises(InputError, match=message):
        load(content, name)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        load_cases(tmp_path / "none.csv")


@given(st.integers(0, 10**7), st.integers(0, 10**7))
def test_a_number_matches_only_itself(given_number, expected):
    assert holds_phrase(f"It costs {given_number:,} in all.", str(given_number))
    assert holds_phrase(f"It costs {given_number:,} in all.", str(expected)) == (given_number == expected)
