import pytest
from browsing import ask, assert_usable, press
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_an_emergency_is_shown_as_one(visit):
    page = visit("/", "user", "ana", phone=True)
    page.get_by_role("textbox").fill("I smell gas in the shop")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Call 0800 111 999")).to_have_attribute("href", "tel:0800111999")
    expect(page.locator(".outcome")).to_have_text("Emergency: get help now")
    assert_usable(page)
    press(page, "Nobody is in danger now")
    expect(page.locator(".outcome").last).to_have_text("Over to you")

    press(page, "My questions")
    press(page, "Write to staff")
    page.get_by_label("Your message").fill("I smell gas again")
    page.get_by_role("dialog").last.get_by_role("button", name="Send").click()
    expect(page.get_by_role("dialog", name="Emergency").get_by_role("link", name="Call 0800 111 999")).to_be_visible()


def test_a_ticket_carries_only_the_earlier_messages_that_are_ticked(visit):
    page = visit("/", "user", "ben")
    expect(page.get_by_text("Staff can read questions, but not who asked")).to_be_visible()
    *_, reply = [ask(page, question) for question in ("hello", "thanks", "I want to talk to a human")]
    reply.get_by_text("Also send earlier messages").click()
    reply.get_by_label("thanks").check()
    assert_usable(page)
    press(reply, "Ask a person")
    expect(reply).to_contain_text("Waiting for a person")
    [ticket] = page.request.get("/tickets").json()
    assert [turn["question"] for turn in ticket["context"]] == ["thanks", "I want to talk to a human"]
