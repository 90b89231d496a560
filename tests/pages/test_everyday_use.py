"""Threads, reports, and what the pages do when a key, a line or a mind is changed midway."""

import json

import pytest
from browsing import RETURNS, ask, assert_usable, open_view, press, submit
from playwright.sync_api import expect

from citedesk.auth.keys import revoke

pytestmark = pytest.mark.slow


def sign_in_again(page, key):
    expect(page.get_by_text("Your sign-in has ended")).to_be_visible()
    assert_usable(page)
    page.get_by_label("Access key").fill(key)
    press(page, "Sign in")


def test_a_ticket_is_a_conversation_and_its_approved_copy_follows_an_edit(visit):
    ana = visit("/", "user", "ana", phone=True)
    reply = ask(ana, "Who sharpens skates? Call me on 98765 43210")
    press(reply, "Ask a person")
    expect(reply).to_contain_text("Waiting for a person")

    sam = visit("/console#tickets", "staff", "sam")
    card = sam.get_by_role("listitem").filter(has_text="sharpens skates")
    expect(card.get_by_role("link", name="98765 43210")).to_have_attribute("href", "tel:9876543210")
    press(card, "Reply")
    sam.get_by_label("Your reply").fill("The rink does.")
    sam.get_by_label("Also approve it").check()
    sam.get_by_label("Question", exact=True).fill("Who sharpens skates?")
    sam.keyboard.press("Escape")
    press(card, "Reply")
    expect(sam.get_by_label("Your reply")).to_have_value("The rink does.")
    expect(sam.get_by_label("Question", exact=True)).to_have_value("Who sharpens skates?")
    assert_usable(sam)
    submit(sam, "Send reply")
    press(card, "Edit")
    expect(sam.get_by_label("Also change its approved copy")).to_be_checked()
    sam.get_by_label("Your reply").fill("The cobbler does.")
    submit(sam, "Save")
    expect(sam.get_by_text("gives this answer from now on")).to_be_visible()

    ana.reload()
    ana.get_by_role("button", name="My questions 1").click()
    drawer = ana.get_by_role("dialog", name="Your questions to staff")
    expect(drawer.get_by_role("list", name="Messages")).to_contain_text("New")
    press(drawer, "Write back")
    ana.get_by_label("Your message").fill("Which cobbler?")
    press(ana.get_by_role("dialog", name="Write to staff"), "Send")
    expect(drawer).to_contain_text("Which cobbler?")
    assert_usable(ana)
    ana.keyboard.press("Escape")
    expect(ana.get_by_role("button", name="with a new reply")).to_have_count(0)
    expect(ask(ana, "Who sharpens skates?")).to_contain_text("The cobbler does.")

    open_view(sam, "Tickets")
    expect(card.get_by_role("listitem")).to_contain_text(["The cobbler does.", "Which cobbler?"])
    press(card, "Assign")
    sam.get_by_label("To", exact=True).select_option("owner")
    sam.get_by_label("Urgent").check()
    submit(sam, "Save")
    expect(card).to_contain_text("assigned to owner")
    assert_usable(sam)

    open_view(sam, "Approved answers")
    press(sam, "New answer")
    sam.get_by_label("Question", exact=True).fill("Who sharpens skates?")
    sam.get_by_label("Answer", exact=True).fill("Nobody.")
    press(sam, "Approve")
    expect(sam.get_by_role("alert")).to_contain_text("The cobbler does.")
    sam.get_by_label("Replace that answer").check()
    submit(sam, "Approve")
    expect(sam.get_by_text("2 earlier versions")).to_be_visible()


def test_a_confidential_message_shows_to_the_named_staff_alone(visit):
    ben = visit("/", "user", "ben")
    press(ben, "My questions")
    press(ben, "Write to staff")
    ben.get_by_label("Your message").fill("A clerk was rude.")
    ben.get_by_label("Confidential").check()
    press(ben.get_by_role("dialog", name="Write to staff"), "Send")
    expect(ben.get_by_role("dialog")).to_have_count(1)
    for name, tickets in (("hana", 1), ("sam", 0)):
        page = visit("/console", "staff", name)
        open_view(page, "Tickets")
        expect(page.get_by_role("heading", name="A clerk was rude.")).to_have_count(tickets)


def test_a_table_quote_is_a_table_and_its_row_is_marked_in_the_source(visit, desk):
    table = (
        "| Kite | Hire per day | Deposit |\n|---|---|---|\n| Delta | 4 euros | 20 euros |\n| Box | 7 euros | 35 euros |"
    )
    table += "\n\n## Line for sale\n\n| Line | Metres |\n|---|---|\n| Nylon | 50 |"
    desk.post("/add-document", "admin", "owner", source_name="hire.md", content=f"# Kite hire\n\n{table}")
    page = visit("/", "user", "ana", phone=True)
    reply = ask(page, "What is the deposit to hire a Box kite?")
    expect(reply.get_by_role("row", name="Box").get_by_role("cell")).to_have_text(["Box", "7 euros", "35 euros"])
    expect(reply).not_to_contain_text("|")
    reply.get_by_role("button", name="hire.md").click()
    source = page.get_by_role("dialog")
    expect(source.get_by_role("row", name="Box").locator("mark")).to_have_count(3)
    assert source.locator("mark").all_inner_texts() == reply.locator("td").all_inner_texts()
    expect(source.get_by_role("row", name="Nylon").get_by_role("cell")).to_have_text(["Nylon", "50"])
    expect(source.get_by_role("columnheader")).to_have_text(["Kite", "Hire per day", "Deposit", "Line", "Metres"])
    expect(source).not_to_contain_text("has changed")
    assert_usable(page)
    page.go_back()
    expect(source).to_have_count(0)

    desk.post("/add-document", "admin", "owner", source_name="hire.md", content=table.replace("35", "40"))
    reply.get_by_role("button", name="hire.md").click()
    expect(source).to_contain_text("has changed")
    press(source, "Close")
    page.wait_for_timeout(100)
    assert page.evaluate("history.state") is None


def test_what_was_typed_outlasts_the_sign_in_for_the_same_person_only(visit, desk):
    page = visit("/console#answers", "staff", "tom")
    press(page, "New answer")
    page.get_by_label("Question", exact=True).fill("Do you mend tents?")
    page.get_by_label("Answer", exact=True).fill("Only small ones.")
    revoke(desk.workspace, "tom")
    press(page, "Approve")
    sign_in_again(page, desk.key("staff", "tom"))
    submit(page, "Approve")
    expect(page.get_by_role("main")).to_contain_text("Only small ones.")

    page.goto("/")
    page.get_by_role("textbox").fill("hello")
    revoke(desk.workspace, "tom")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Access key")).to_be_visible()
    page.goto(f"/auth/invitation#{desk.key('staff', 'tom')}")
    expect(page.get_by_role("textbox", name="Your question")).to_have_value("hello")
    press(page, "Send")
    expect(page.get_by_role("article")).to_have_count(1)

    page.get_by_role("textbox").fill("half a thought")
    revoke(desk.workspace, "tom")
    press(page, "My questions")
    sign_in_again(page, desk.key("user", "ana"))
    expect(page.get_by_role("textbox", name="Your question")).to_have_value("")
    expect(page.get_by_role("article")).to_have_count(0)


def test_the_chat_copies_an_answer_keeps_a_long_message_and_lists_earlier_conversations(visit):
    page = visit("/", "user", "una", phone=True)
    page.context.grant_permissions(["clipboard-read"])
    press(ask(page, "Within how many days may goods be returned?"), "Copy the answer")
    assert "30 days of delivery.\n(returns.md" in page.evaluate("navigator.clipboard.readText()")

    box = page.get_by_role("textbox", name="Your question")
    box.fill(long := "kite " * 3000 + "end")
    box.press("Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(box).to_have_value(long)

    other = visit("/", "user", "una", phone=True)
    press(other, "Earlier")
    other.get_by_role("dialog").get_by_text("Within how many days").first.click()
    expect(other.get_by_role("dialog")).to_contain_text("30 days")
    assert_usable(other)
    press(other, "Ask again")
    expect(other.get_by_role("article")).to_have_count(1)


def test_tickets_are_found_and_answered_together_and_a_reply_to_a_closed_one_shows(visit, desk):
    for query in ("Do you sell zithers?", "Do you tune zithers?"):
        desk.post("/tickets", "user", "vic", session_id="s", query=query)
    sam = visit("/console#tickets", "staff", "sam")
    sam.get_by_label("Words or a name").fill("zither")
    press(sam, "Find")
    sam.get_by_label("Select all 2").check()
    assert_usable(sam)
    press(sam, "Close 2")
    expect(sam.get_by_role("button", name="Reopen")).to_have_count(2)

    vic = visit("/", "user", "vic", before=lambda page: page.clock.install())
    vic.wait_for_load_state("networkidle")
    sam.get_by_label("Select: Do you tune zithers?").check()
    press(sam, "Reply to 1")
    sam.get_by_label("Your reply").fill("On Mondays.")
    submit(sam, "Send reply")
    vic.clock.fast_forward(21_000)
    expect(vic.get_by_text("Staff have replied")).to_be_visible()

    ticket = vic.request.get("/tickets?q=tune").json()[0]["id"]
    desk.post(f"/tickets/{ticket}/messages", "user", "vic", text="What does a tuning cost?")
    sam.goto(f"/console#tickets/{ticket}")
    expect(sam.get_by_text("What does a tuning cost?")).to_be_visible()
    press(sam, "Reply")
    expect(sam.get_by_label("Question", exact=True)).to_have_value("What does a tuning cost?")


def test_a_slow_answer_is_cancelled_and_offline_nothing_is_lost_or_pretended(visit):
    line = {"is_stuck": True}

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda frame: line["is_stuck"] or server.send(frame))

    page = visit("/", "user", "ana", before=lambda page: page.route_web_socket("**/ws/chat?*", relay))
    expect(page.get_by_role("list", name="Example questions").get_by_role("button")).to_have_count(1)
    press(page, "Within how many days may goods be returned?")
    assert_usable(page)
    press(page, "Cancel")
    line["is_stuck"] = False
    expect(page.get_by_role("textbox")).to_have_value("Within how many days may goods be returned?")
    page.keyboard.press("Enter")
    expect(page.get_by_role("article")).to_contain_text(RETURNS)

    page.get_by_role("textbox").fill("And after that")
    page.context.set_offline(True)
    press(page, "Sign out")
    expect(page.get_by_role("alert")).to_contain_text("you are still signed in")
    page.context.set_offline(False)
    page.reload()
    expect(page.get_by_role("textbox")).to_have_value("And after that")


def test_the_page_shows_the_queue_and_a_first_finding_and_then_only_the_answer(visit):
    line = {}

    def relay(socket):
        line.update(page=socket, server=socket.connect_to_server())
        socket.on_message(lambda frame: line.update(question=frame))

    page = visit("/", "user", "ana", before=lambda page: page.route_web_socket("**/ws/chat?*", relay))
    press(page, "Within how many days may goods be returned?")
    expect(page.get_by_text("Looking it up")).to_be_visible()
    line["page"].send(json.dumps({"reading": {"source": "", "locator": "", "queued": True}}))
    expect(page.get_by_text("Other questions are ahead of yours")).to_be_visible()
    line["page"].send(json.dumps({"reading": {"source": "a.md", "locator": "Pay", "quote": "<b>Soon.</b>"}}))
    expect(page.get_by_text("Found this in a.md, Pay")).to_be_visible()
    expect(page.get_by_text("<b>Soon.</b>")).to_be_visible()
    line["server"].send(line["question"])
    expect(page.get_by_role("article")).to_contain_text(RETURNS)
    expect(page.get_by_text("Soon.")).to_have_count(0)


def test_a_dead_invitation_and_a_failed_provider_sign_in_say_what_to_do(visit, desk):
    page = visit("/auth/invitation#cdk_gone", phone=True)
    expect(page.get_by_role("alert")).to_contain_text("Ask whoever invited you")
    assert_usable(page)
    assert page.goto("/auth/oidc/callback?error=access_denied").status == 404
    expect(page.get_by_role("alert")).to_contain_text("Sign in with a key")
    assert_usable(page)
    page.get_by_role("link", name="Back to sign in").click()
    expect(page.get_by_label("Access key")).to_be_visible()


def test_marks_show_in_the_report_and_gaps_and_traces_are_worked_through(visit, desk):
    for query in ("When does the shop open?", "Do you teach the tuba?"):
        desk.post("/ask", "user", "ben", session_id=query, query=query)
    page = visit("/console#sample", "admin", "owner")
    press(page.get_by_role("listitem").filter(has_text="When does the shop open?"), "Right")
    expect(page.get_by_text("21% to 100%, from 1 mark")).to_be_visible()
    press(page, "Calibrate on the marks")
    press(page, "Calibrate")
    expect(page.get_by_role("alert")).to_contain_text("at least")
    press(page, "Cancel")
    assert_usable(page)

    open_view(page, "Activity")
    expect(page.get_by_role("row", name="hours.md")).to_contain_text("1 of 1")
    assert_usable(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export workbook").click()
    assert download.value.suggested_filename.endswith(".xlsx")
    page.get_by_label("From").fill("2020-01-01")
    page.get_by_label("To", exact=True).fill("2020-01-31")
    press(page, "Show")
    expect(page.get_by_role("row", name="hours.md")).to_have_count(0)

    open_view(page, "Gaps")
    press(page.get_by_role("row", name="tuba"), "Dismiss")
    expect(page.get_by_role("row", name="tuba")).to_have_count(0)
    page.get_by_label("Show").select_option("dismissed")
    expect(page.get_by_role("row", name="tuba")).to_be_visible()

    assert_usable(page)

    open_view(page, "Traces")
    page.get_by_label("One person").fill("ben")
    page.get_by_label("Words or a trace id").fill("TUBA")
    press(page, "Find")
    expect(page.get_by_role("row")).to_have_count(2)
    assert_usable(page)
