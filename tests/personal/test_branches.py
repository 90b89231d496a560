"""The walk, the sums and the checks on a model's branches. No model runs here."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citedesk import clock
from citedesk.packs.people import FactColumns
from citedesk.personal.branches.facts import PATTERN, Amount, Facts, from_record
from citedesk.personal.branches.given import checked
from citedesk.personal.branches.reply import Teller
from citedesk.personal.branches.walk import Branch, Condition, walk
from citedesk.personal.branches.working import Working, figures_in
from citedesk.scoping.traits import Trait

TODAY = date(2031, 5, 30)
TRAITS = {"terms": Trait("terms", ["Staff", "ZH"], {"ZH": ["zero-hours"]})}
RULE = "Staff with 5 years' service may take 3 months off. Zero-hours workers cannot. We pay 42p a mile."


def when(fact, test, value):
    return Condition.model_validate({"fact": fact, "test": test, "value": value})


SABBATICAL = [
    Branch(when=[when("terms", "is", ["ZH"])], answer="no"),
    Branch(when=[when("service_years", ">=", 5)], answer="yes"),
    Branch(answer="no"),
]


def told(branches, facts):
    return Teller(facts, TRAITS).opening(walk(branches, facts), RULE)[1]


def test_a_no_says_what_is_missing_and_when_it_will_be_there():
    facts = Facts(TODAY, date(2027, 12, 2), groups={"terms": "Staff"})
    assert told(SABBATICAL, facts) == (
        "No, not yet. It needs 5 years of service, and you have 3 years 5 months. You qualify on 2 December 2032."
    )


def test_no_day_is_promised_to_someone_who_is_left_out():
    facts = Facts(TODAY, date(2027, 12, 2), groups={"terms": "ZH"})
    assert told(SABBATICAL, facts) == "No. Your terms is zero-hours."


@pytest.mark.parametrize(("started", "answer"), [(date(2026, 5, 30), "yes"), (date(2026, 5, 31), "no")])
def test_a_year_is_complete_on_its_anniversary(started, answer):
    assert walk(SABBATICAL, Facts(TODAY, started, groups={"terms": "Staff"})).branch.answer == answer


def test_a_missing_fact_is_asked_for_only_where_it_decides():
    assert walk(SABBATICAL, Facts(TODAY, date(2020, 1, 1))).missing == "terms"
    assert walk(SABBATICAL, Facts(TODAY, date(2030, 1, 1))).branch.answer == "no"


conditions = st.one_of(
    st.builds(when, st.just("service_years"), st.sampled_from(["<", ">="]), st.integers(0, 9)),
    st.builds(when, st.just("terms"), st.sampled_from(["is", "is not"]), st.sampled_from([["Staff"], ["ZH"]])),
    st.builds(when, st.just("on_probation"), st.just("is"), st.booleans()),
)
rules = st.lists(st.builds(Branch, when=st.lists(conditions, max_size=3), answer=st.sampled_from("abc")), max_size=5)
people = st.builds(
    Facts,
    today=st.just(TODAY),
    started=st.integers(0, 4000).map(lambda days: TODAY - timedelta(days)),
    on_probation=st.booleans(),
    groups=st.sampled_from([{"terms": "Staff"}, {"terms": "ZH"}]),
)


def answer_for(branches, facts):
    return (branch := walk(branches, facts).branch) and branch.answer


@given(rules, people, people)
def test_two_people_get_different_answers_only_where_a_condition_tells_them_apart(branches, one, other):
    stated = [condition for branch in branches for condition in branch.when]
    if answer_for(branches, one) != answer_for(branches, other):
        assert any(condition.holds(one) != condition.holds(other) for condition in stated)


@given(rules, people)
def test_an_answer_given_without_a_fact_holds_whatever_that_fact_is(branches, person):
    for partly in (Facts(TODAY, None, person.on_probation, groups=person.groups), Facts(TODAY, person.started)):
        assert answer_for(branches, partly) in (None, answer_for(branches, person))


def test_facts_come_from_the_columns_that_the_pack_names():
    columns = FactColumns(started="in", probation="trial", weekly_hours="hrs", full_time_hours=40)
    facts = from_record(columns, {"in": "2031-01-15", "trial": "2031-05-30", "hrs": 24}, {}, TODAY)
    assert (facts["service_months"], facts["on_probation"], facts[PATTERN.column]) == (4, True, "part-time")
    assert from_record(columns, {"hrs": 37.5}, {}, TODAY)[PATTERN.column] is None
    assert from_record(FactColumns(fte="share"), {"share": 0.6}, {}, TODAY)[PATTERN.column] == "part-time"
    by_status = FactColumns(probation="state", on_probation=["Trial"])
    assert [from_record(by_status, {"state": one}, {}, TODAY).on_probation for one in ("Trial", "Firm")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("min(service_years * 45, 300)", 300),
        ("round_up(22 * 3 / 5, 0.5)", 13.5),
        ("20 + nearest(7 / 2, 1)", 24),
        ("1 / 0", None),
    ],
)
def test_sums(text, result):
    assert Working(text).result(Facts(TODAY, date(2020, 1, 1))) == result


@pytest.mark.parametrize("text", ["__import__('os')", "2 ** 99", "a.b", "[1]", "min(1)", "True + 1", "1 +", "'a' * 3"])
def test_nothing_but_arithmetic_is_taken(text):
    with pytest.raises(ValueError, match="not arithmetic"):
        Working(text)


def test_the_working_is_shown_in_the_rules_own_figures():
    facts = Facts(TODAY, amounts={"own_miles": Amount(Decimal(100), "mile", "your distance")})
    assert (
        told([Branch(working="own_miles * 0.42", unit="£")], facts) == "£42. That is 100 mile (your distance) × £0.42."
    )
    assert Decimal("0.42") in figures_in(RULE)


def believed(*branches, question="Can I take 4 months?"):
    return checked([Branch(**{"quotes": [RULE], **branch}) for branch in branches], question, RULE, TRAITS, [])


def test_a_models_groups_are_named_as_the_records_name_them():
    [branch] = believed({"when": [when("terms", "is", ["Zero hours"])], "answer": "no"})
    assert branch.when[0].value == ("ZH",)
    assert believed({"when": [when("4", "<=", 3)], "answer": "yes"}, {"answer": "3 months"})


@pytest.mark.parametrize(
    "branch",
    [
        {"when": [when("service_years", ">=", 6)], "answer": "yes"},
        {"when": [when("9", "<=", 3)], "answer": "yes"},
        {"when": [when("shoe_size", ">=", 5)], "answer": "yes"},
        {"when": [when("terms", "is", ["astronauts"])], "answer": "yes"},
        {"answer": "6 months"},
        {"working": "4 * 0.45"},
        {"working": "salary * 3"},
        {"answer": "yes", "quotes": ["Anyone may take 3 months off."]},
        {"answer": "yes", "quotes": []},
    ],
)
def test_a_branch_with_anything_of_its_own_spoils_the_whole_reading(branch):
    assert believed({"answer": "no", "quotes": []}, branch) == []


def test_today_is_that_of_the_askers_country(monkeypatch):
    monkeypatch.delenv("CITEDESK_TODAY", raising=False)
    days = []
    for code in ("AS", "WS"):  # the two Samoas are a whole day apart
        with clock.in_country(code):
            days.append(clock.today())
    assert days[1] - days[0] == timedelta(days=1)
