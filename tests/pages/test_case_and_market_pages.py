import json

import pytest
from browsing import ask, assert_usable, file_of, open_view, press, submit
from playwright.sync_api import expect

from citedesk import clock

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", autouse=True)
def a_dated_criterion(desk):
    with desk.workspace.pack.path("policies/trade.yaml").open("a") as policy:
        policy.write("    - {id: T3, text: Credit score of 600 or more, fact: credit_score, at_least: 600}\n")
        policy.write("facts: {credit_score: {max_age_days: 30}}\n")


def test_a_case_is_settled_saved_reopened_signed_and_printed(visit):
    page = visit("/console#cases", "staff", "sam")
    verdict, criteria = page.locator(".checklist .badge"), page.locator(".checklist li")
    page.get_by_label("Patient's name").fill("Rosa Quist")
    page.get_by_label("Patient's number").fill("71")
    page.get_by_label("Drug or service").fill("A stall")
    page.get_by_text("Use a file, or another date").click()
    page.get_by_label("Case file").set_input_files(file_of("a.json", '{"facts": {"age": 30, "dues": ["overdraft"]}}'))
    press(page, "Check the case")
    page.get_by_role("button", name="Confirm").click()
    expect(criteria.nth(1)).to_contain_text("confirmed by the signer")
    assert_usable(page)

    page.get_by_label("Age (years)").fill("16")
    open_view(page, "Gaps")
    page.go_back()
    press(page, "Check the case")
    expect(criteria.first).to_contain_text("Conflict")
    press(page, "Confirm age: 30 years")
    expect(criteria.first).to_contain_text('in place of "age: 16"')
    page.reload()
    expect(criteria.nth(1)).to_contain_text("Does not apply")
    press(page, "Save")
    expect(page.get_by_role("group", name="Saved cases")).to_contain_text("Incomplete")

    page = visit("/console#cases", "staff", "nia")
    verdict, criteria = page.locator(".checklist .badge"), page.locator(".checklist li")
    page.get_by_role("link", name="Rosa Quist").click()
    expect(verdict).to_have_text("Incomplete")
    page.get_by_label("Credit score").first.fill("good")
    press(page, "Check the case")
    expect(page.get_by_role("alert")).to_contain_text('credit score is "good"')
    page.get_by_label("Credit score").first.fill("640")
    page.get_by_label("Date of credit score").fill(str(clock.today()))
    press(page, "Check the case")
    expect(verdict).to_have_text("Criteria met")
    press(page, "Sign")
    submit(page, "Sign")
    expect(page.locator(".sheet")).to_contain_text("Signed bynia")
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    assert all(part in printed for part in ("Rosa Quist", "A stall", "T3", "640")) and "Saved cases" not in printed


def test_a_note_is_kept_a_value_overruled_and_another_patient_refused(visit):
    page = visit("/console#cases", "staff", "sam", phone=True)
    page.get_by_label("Note").fill("Half a note")
    page.reload()
    expect(page.get_by_label("Note")).to_have_value("Half a note")
    press(page, "Clear")
    expect(page.get_by_label("Note")).to_have_value("")
    page.get_by_label("Debt").check()
    press(page, "Check the case")
    press(page, "Overrule a value")
    page.get_by_role("dialog").get_by_label("Fact").select_option("Dues")
    page.get_by_role("dialog").get_by_label("None of these").check()
    submit(page, "Overrule")
    expect(page.locator(".checklist li").nth(1)).to_contain_text('set by the signer, in place of "dues: debt"')
    assert_usable(page)

    page.get_by_label("Patient's name").fill("Rosa Quist")
    page.get_by_text("Use a file, or another date").click()
    page.get_by_label("Case file").set_input_files(file_of("b.json", json.dumps({"patient": {"name": "Ines Varga"}})))
    press(page, "Check the case")
    expect(page.get_by_role("alert")).to_contain_text("are about different people")


def test_one_set_of_weights_holds_everywhere_and_is_saved_and_compared(visit):
    page = visit("/console#market", "staff", "ada")
    ranking = page.get_by_role("group", name="Ranking")
    first = ranking.get_by_role("row").nth(1)
    expect(first).to_contain_text("Kites")
    for chart in ("Size against growth", "Sensitivity", "Forecast: Kites"):
        expect(page.get_by_role("img", name=chart).locator("circle").first).to_be_visible()

    for pillar in ("Attractiveness", "Outlook"):
        page.get_by_role("slider", name=pillar).fill("0")
    expect(first).to_contain_text("Yoyos")
    expect(page.get_by_role("img", name="Sensitivity")).to_contain_text("Yoyos: rank 1")
    expect(ranking).to_contain_text("Rank, Pack's weights")
    assert_usable(page)
    press(first, "Yoyos")
    expect(page.get_by_role("heading", name="Score: 87.5")).to_be_visible()
    page.keyboard.press("Escape")
    press(page, "Save mine as")
    page.get_by_label("Name").fill("Open field")
    submit(page, "Save")
    expect(page.get_by_label("Compare with")).to_have_value("Open field")
    press(page, "Reset")
    expect(first).to_contain_text("Kites")
    expect(ranking).to_contain_text("Rank, Open field")
    press(page, "Use its weights")
    expect(first).to_contain_text("Yoyos")

    page.goto("/")
    reply = ask(page, "What are the top 2 products?")
    expect(reply.get_by_role("row").nth(1)).to_contain_text("Yoyos")
    expect(reply).to_contain_text("under your own weights")
    expect(reply).not_to_contain_text("1. Yoyos")


def test_the_ranking_is_searched_filtered_and_sorted_and_a_space_has_a_link(visit):
    page = visit("/console#market", "staff", "sam")
    names = page.get_by_role("group", name="Ranking").get_by_role("button", disabled=False).filter(visible=True)
    page.get_by_label("Kind").select_option("Toys")
    page.get_by_label("Sort by").select_option("Size")
    page.get_by_label("Lowest first").check()
    expect(names).to_have_text(["Yoyos", "Kites"])
    page.get_by_label("Kind").select_option("All")
    page.get_by_label("Search").fill("drum")
    expect(names).to_have_text(["Drums + Sticks", "Drums"])
    press(page, "Drums")
    link = page.get_by_role("link", name="Own link").get_attribute("href")
    drawer = visit(f"/console{link}", "staff", "ada").get_by_role("dialog", name="Drums")
    expect(drawer).to_contain_text("With its combinations160")
