"""One's own record: how it is worded, and the bundled model's choice between a field and the rule."""

import pytest
from record_desk import Chat, cells, user

from task6_tool import record_lookup

MINE = "SELECT {} FROM {} WHERE badge = :me"
FILES = {
    "pack.yaml": """records:
  file: porters.csv
  manager: Team lead
  words: {Hol Av: [holiday available]}
  tables:
    swaps: {file: swaps.csv, id: Ref, owner: Badge, links: {Badge: porters}}
""",
    "porters.csv": "Badge,Full name,Team lead,Commenced,Hol Av,Hol Unit,Ends,Run\n"
    'P1,Ida Moen,"Aas, Tom",2019-06-03,12.5,days,,2026-03-08\n'
    "P2,Tom Aas,,2011-02-14,20,hours,2030-01-01,2026-03-08\n"
    + "".join(f'P{n},Kim No{n},"Aas, Tom",2020-01-0{n},1,days,,2026-03-08\n' for n in range(3, 6)),
    "swaps.csv": "Ref,Badge,Day,State\n"
    "SW-1,P1,2026-04-02,Agreed\nSW-2,P1,2026-05-07,Waiting\nSW-3,P2,2026-05-08,Agreed\n",
}


@pytest.fixture
def porters(make_pack, make_workspace):
    return make_workspace(make_pack(FILES))


@pytest.mark.parametrize(
    ("who", "field", "said"),
    [
        ("P1", "holiday_available", "Your holiday available is 12.5 days."),
        ("P2", "holiday_available", "Your holiday available is 20 hours."),
        ("P1", "commenced", "Your commenced is 3 June 2019."),
        ("P1", "ends", "Your record has no ends."),
    ],
)
def test_a_field_comes_with_its_label_its_row_s_unit_and_the_export_s_own_date(porters, who, field, said):
    assert (
        Chat(porters, user(who)).ask("mine", MINE.format(field, "porters")).text
        == f"{said} That is as of 8 March 2026."
    )


def test_all_one_s_rows_are_shown_where_none_fits(porters):
    evidence = Chat(porters, user("P1")).ask("in 2027", "SELECT state FROM swaps WHERE badge_id = :me AND day > '2027'")
    assert (list(cells(evidence)), evidence.certainty) == (["SW-1", "SW-2"], "likely")
    assert evidence.text.startswith("None fits that. Your swaps:\n- SW-1 (day: 2 April 2026; state: Agreed)")


def test_a_manager_given_as_last_comma_first_has_their_team(porters):
    team = Chat(porters, user("P2")).ask("my team", "SELECT full_name FROM porters WHERE team_lead = :me")
    assert team.totals[0].matched == 4
    named = Chat(porters).ask("under Tom Aas", "SELECT COUNT(*) FROM porters WHERE team_lead = 'Tom Aas'")
    assert named.totals[0].value == 4


@pytest.mark.slow
def test_a_field_is_told_from_a_rule_and_from_another_person_s(porters):
    ida = Chat(porters, user("P1"))
    assert cells(ida.alone("hols left?")) == {"P1": {"Hol Av": 12.5}}
    for question in (
        "my team lead is bullying me what should i do",
        "i am adopting a child how many days off",
        "parking permit",
    ):
        assert ida.alone(question) is None, question


@pytest.mark.slow
def test_a_question_about_a_named_colleague_is_not_taken_for_one_s_own(porters):
    reader, ida = record_lookup(porters).reader(), user("P1")
    assert reader.names_another("How much holiday has Wilma Strand got left?", ida)
    assert not reader.names_another("Have I any holiday left for July?", ida)
