import csv

import pytest
from browsing import assert_usable, open_view, press
from playwright.sync_api import expect

from citedesk.commands.evaluate import run_evaluation
from citedesk.schemas import CrewResponse

pytestmark = pytest.mark.slow


def test_each_role_gets_what_it_may_use(visit):
    expect(visit("/console", "user", "ana").get_by_role("heading")).to_have_text("The console is for staff")
    staff = visit("/console#documents", "staff", "sam")
    expect(staff.get_by_role("row", name="hours.md")).to_contain_text("Ready")
    expect(staff.get_by_role("button", name="Delete")).to_have_count(0)


def test_a_failed_announcement_shows_and_an_export_keeps_text_as_text(visit, desk):
    desk.post("/tickets", "user", "ana", session_id="s", query="=1+1 is this a formula?")
    page = visit("/console#tickets", "staff", "sam")
    while not page.get_by_role("listitem").filter(has_text="Not announced").count():
        assert page.evaluate("performance.now()") < 30_000
        page.wait_for_timeout(200)
        open_view(page, "Tickets")
    expect(page.get_by_role("listitem")).to_contain_text("HTTP 500")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    [ticket] = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert ticket["question"] == "'=1+1 is this a formula?"
    assert_usable(page)


def test_a_question_shows_in_the_gaps_the_charts_and_its_trace(visit, desk):
    reply = desk.post("/ask", "user", "ben", session_id="s", query="Do you teach juggling?")
    page = visit("/console", "staff", "sam", phone=True)
    open_view(page, "Gaps")
    press(page.get_by_role("row", name="juggling"), "Write an answer")
    expect(page.get_by_label("Question", exact=True)).to_have_value("Do you teach juggling?")
    assert_usable(page)
    page.keyboard.press("Escape")

    open_view(page, "Activity")
    expect(page.get_by_role("figure").get_by_role("heading")).to_have_text(
        ["Volume", "Certainty", "Feedback", "Latency"]
    )
    expect(page.get_by_role("img", name="Volume")).to_contain_text("No answer: 1")
    assert_usable(page)

    open_view(page, "Traces")
    page.get_by_label("trace id").fill(reply["trace_id"])
    press(page, "Find")
    expect(page.get_by_role("listitem")).to_contain_text(["Guards", "Documents"])
    expect(page.get_by_role("heading", name="Do you teach juggling?")).to_be_visible()


def test_the_latest_evaluation_shows_its_misses(visit, desk, tmp_path):
    page = visit("/console#evaluation", "staff", "sam")
    expect(page.get_by_text("No evaluation yet")).to_be_visible()
    (tmp_path / "cases.csv").write_text(
        "question,answer\nWhat is the status of ORD002?,Shipped\nWhere is ORD404?,Lost\n"
    )

    def answer(query, session_id):
        return CrewResponse(**desk.post("/ask", "staff", "sam", session_id=session_id, query=query))

    run_evaluation(desk.workspace, answer, tmp_path / "cases.csv", as_json=True)
    open_view(page, "Evaluation")
    expect(page.get_by_role("definition").first).to_contain_text("1 of 2")
    expect(page.get_by_role("row", name="ORD404")).to_contain_text("Unanswered")


def test_a_case_form_gives_a_draft_and_takes_no_blank_for_a_no(visit):
    page = visit("/console#cases", "staff", "sam")
    verdict = page.locator(".checklist .badge")
    page.get_by_label("Age").fill("30")
    press(page, "Check the case")
    expect(verdict).to_have_text("Incomplete")

    page.get_by_label("Debt").check()
    expect(verdict).to_have_count(0)
    press(page, "Check the case")
    expect(page.get_by_role("listitem").filter(has_text="Owes a debt")).to_contain_text("counts against")
    expect(verdict).to_have_text("Criteria not met")

    page.get_by_label("None of these").check()
    press(page, "Check the case")
    expect(verdict).to_have_text("Criteria met")
    expect(page.locator(".draft")).to_contain_text("Draft for a person to sign")
    assert_usable(page)
