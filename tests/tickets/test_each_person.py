"""Gaps and outdated answers are true of each asker, whose rules may differ."""

import pytest

from citedesk.crew.visitors import SIGN_IN
from citedesk.storage.database import metadata

pytestmark = pytest.mark.slow

HOTEL, BUS = "What is the hotel limit per night?", "Is there a staff shuttle bus?"


def put(firm, name, team, text):
    content = f"---\napplies_to: {{team: {team}}}\n---\n{text}"
    assert firm.call("root", "POST /add-document", source_name=name, content=content).status_code == 200


def test_only_those_whose_own_answer_differs_are_listed_and_a_roll_back_lists_those_who_were_told(firm):
    def listed():
        return [(one["answer"], one["now"]["final_answer"], one["told"]) for one in outdated()]

    def outdated():
        return firm.call("sam", "GET /outdated").json()

    def stored():
        with firm.workspace.database.connect() as connection:
            tables = (metadata.tables[name] for name in ("traces", "turns", "record_reads"))
            return [len(connection.execute(table.select()).all()) for table in tables]

    rule = "# Hotels\n\nThe hotel limit is {} pounds per night."
    put(firm, "sales.md", "Sales", rule.format(120))
    put(firm, "stores.md", "Stores", rule.format(80))
    assert [firm.ask(who, HOTEL)["outcome"] for who in ("ana", "ben")] == ["answered"] * 2
    put(firm, "sales.md", "Sales", rule.format(150))
    before = stored()

    [(then, now, is_told)] = listed()
    assert ("120" in then, "150" in now, is_told, stored()) == (True, True, False, before)

    firm.call("sam", "POST /outdated/tell", trace_ids=[outdated()[0]["trace_id"]], message="It is 150 now.")
    assert listed() == [(then, now, True)]
    assert [len(firm.call(who, "GET /tickets").json()) for who in ("ana", "ben")] == [1, 0]

    firm.call("root", "POST /documents/sales.md/restore", version=1)
    assert listed() == [("It is 150 now.", then, False)]


def test_a_gap_keeps_those_who_still_get_no_answer(firm):
    assert [firm.ask(who, BUS)["outcome"] for who in ("ana", "ben")] == ["unknown"] * 2
    firm.call("sam", "POST /answers", question=BUS, answer="It leaves at six.", applies_to={"team": ["Sales"]})
    assert firm.ask("ana", BUS)["outcome"] == "answered"
    assert [gap["count"] for gap in firm.call("sam", "GET /gaps").json()] == [1]


def test_a_date_that_would_take_the_only_version_out_of_force_can_be_refused(firm):
    refusal = firm.call("root", "PATCH /documents/leave.md", effective="2999-01-01", keep_answering=True)
    assert (refusal.status_code, "answer nobody until 2999-01-01" in refusal.text) == (422, True)
    assert firm.call("ana", "GET /sources/leave.md").status_code == 200


def test_a_visitor_who_asks_about_their_record_is_told_to_sign_in(firm):
    assert firm.ask("visitor", "Who is my manager?")["final_answer"] == SIGN_IN
    assert SIGN_IN not in str(firm.ask("visitor", "How many days of annual leave do staff get?"))
