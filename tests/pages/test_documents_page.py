import io
import zipfile

import pytest
from browsing import ORDERS, ask, assert_usable, file_of, open_view, press, submit
from playwright.sync_api import expect
from pptx import Presentation

pytestmark = pytest.mark.slow
SAFE = "The key to the safe is kept in the blue teapot."


def test_a_changed_document_shows_who_was_told_what_and_can_be_rolled_back(visit, desk):
    admin = visit("/console#documents", "admin", "owner")
    row = admin.get_by_role("row", name="delivery.md")
    press(admin, "Add documents")
    admin.get_by_label("Files").set_input_files(file_of("delivery.md", "# Delivery\n\nDelivery costs 5 euros."))
    submit(admin, "Upload")
    expect(row).to_contain_text("Ready")
    ana = visit("/", "user", "ana")
    reply = ask(ana, "How much does delivery cost?")
    expect(reply).to_contain_text("5 euros")
    desk.post("/answers", "staff", "sam", question="What does delivery cost abroad?", answer="Twice as much.")

    for name, text, shown in (
        ("new.pdf", "not a PDF", "PDF"),
        ("new.md", "# Delivery\n\nDelivery costs 8 euros.", "Ready"),
    ):
        press(admin, "Replace: delivery.md")
        admin.get_by_label("New file").set_input_files(file_of(name, text))
        submit(admin, "Replace")
        expect(row).to_contain_text(shown)
        expect(row).not_to_contain_text("PDF" if shown == "Ready" else "Being read")
    expect(row).to_contain_text("Ready")
    reply.get_by_role("button", name="delivery.md").click()
    expect(ana.get_by_role("dialog")).to_contain_text("has changed since it was quoted")

    open_view(admin, "Outdated answers")
    card = admin.get_by_role("listitem").filter(has_text="How much does delivery cost?")
    expect(card.get_by_role("blockquote")).to_contain_text(["5 euros", "8 euros"])
    assert_usable(admin)
    press(card, "Tell 1 person")
    submit(admin, "Send")
    expect(card).to_contain_text("All told")
    (ticket,) = ana.request.get("/tickets").json()
    assert "8 euros" in ticket["reply"]

    open_view(admin, "Approved answers")
    expect(admin.get_by_text("Needs review")).to_be_visible()
    press(admin, "Still right")
    expect(admin.get_by_text("Needs review")).to_have_count(0)
    press(admin, "Edit")
    admin.get_by_label("Answer", exact=True).fill("Three times as much.")
    submit(admin, "Approve")
    expect(admin.get_by_role("main")).to_contain_text("Three times as much.")
    press(admin, "Withdraw")
    submit(admin, "Withdraw")
    expect(admin.get_by_text("No approved answers")).to_be_visible()

    open_view(admin, "Documents")
    press(admin, "History: delivery.md")
    history = admin.get_by_role("dialog")
    history.get_by_text("Changes from version 1").click()
    expect(history.get_by_role("deletion")).to_contain_text("5")
    expect(history.get_by_role("insertion")).to_contain_text("8")
    assert_usable(admin)
    press(history, "Roll back to this: version 1")
    newest = history.get_by_role("listitem").filter(has_text="Version 4")
    expect(newest).to_contain_text("In force")
    newest.get_by_text("As the desk read it").click()
    expect(newest).to_contain_text("Delivery costs 5 euros.")


def test_the_console_opens_a_staff_document_only_when_told_to(visit, desk):
    desk.post("/add-document", "admin", "owner", source_name="safe.md", content=SAFE)
    admin, stale = (visit("/console#documents", "admin", "owner", phone=phone) for phone in (False, True))
    ana = visit("/health", "user", "ana")
    for page in (stale, admin):
        press(page, "Settings: safe.md")
    admin.get_by_label("Who may read it").select_option("staff")
    submit(admin, "Save")
    press(stale, "Save")
    expect(stale.get_by_role("alert")).to_contain_text("changed since you opened it")

    press(admin, "Delete: safe.md")
    submit(admin, "Delete")
    expect(admin.get_by_text("1 deleted document")).to_be_visible()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("notes/keys.txt", SAFE)
    press(admin, "Add documents")
    files = [file_of("safe.md", SAFE), file_of("more.zip", "") | {"buffer": packed.getvalue()}]
    admin.get_by_label("Files").set_input_files(files)
    submit(admin, "Upload")
    expect(admin.get_by_role("row", name="Settings: notes/keys.txt")).to_contain_text("Withheld")
    assert [ana.request.get(f"/sources/{name}").status for name in ("safe.md", "notes/keys.txt")] == [404, 404]
    assert_usable(admin)
    press(stale, "Cancel")
    assert_usable(stale)

    press(admin, "Settings: notes/keys.txt")
    admin.get_by_label("Who may read it").select_option("everyone")
    expect(admin.get_by_role("dialog")).to_contain_text("recorded under your name")
    submit(admin, "Save")
    assert [ana.request.get(f"/sources/{name}").status for name in ("safe.md", "notes/keys.txt")] == [404, 200]

    slides = Presentation()
    slide = slides.slides.add_slide(slides.slide_layouts[1])
    slide.placeholders[1].text, slide.notes_slide.notes_text_frame.text = "Gates open at ten.", "The pontoon leaks."
    slides.save(deck := io.BytesIO())
    press(admin, "Add documents")
    admin.get_by_label("Files").set_input_files(file_of("day.pptx", "") | {"buffer": deck.getvalue()})
    submit(admin, "Upload")
    expect(admin.get_by_role("row", name="Settings: day.pptx")).to_contain_text("Ready")
    assert "pontoon" not in ana.request.get("/sources/day.pptx").text()
    press(admin, "Settings: day.pptx")
    admin.get_by_label("Who may read its speaker notes").select_option("everyone")
    submit(admin, "Save")
    assert "pontoon" in ana.request.get("/sources/day.pptx").text()


def test_documents_are_labelled_and_deleted_and_the_table_replaced(visit, desk):
    desk.post("/add-document", "admin", "owner", source_name="sale/50% #1.md", content="The sale starts in June.")
    page = visit("/console#documents", "admin", "owner")
    row = page.get_by_role("row", name="sale/50% #1.md")
    row.get_by_role("button", name="Settings").click()
    page.get_by_label("Effective from").fill("2999-06-01")
    page.get_by_label("Who may read it").select_option("staff")
    press(page, "Save")
    page.get_by_label("Yes, stop answering from it").check()
    submit(page, "Save")
    expect(row.get_by_role("cell")).to_contain_text(["Scheduled", "1 Jun 2999", "Staff only"])

    row.get_by_role("button", name="Replace").click()
    expect(page.get_by_label("Effective from")).to_have_value("2999-06-01")
    press(page, "Cancel")

    press(page, "Add documents")
    page.get_by_label("Files").set_input_files([file_of("cards.md", "Gift cards last a year."), file_of("a.exe", "x")])
    press(page, "Upload")
    expect(page.get_by_role("alert")).to_contain_text("a.exe")
    press(page, "Cancel")
    expect(page.get_by_role("row", name="cards.md")).to_contain_text("Ready")

    row.get_by_role("button", name="Delete").click()
    submit(page, "Delete")
    expect(row).to_have_count(0)

    press(page, "Replace the table")
    page.get_by_label("New table").set_input_files(file_of("today.csv", ORDERS + "ORD004,ana,Packed,12\n"))
    submit(page, "Replace")
    expect(page.get_by_role("definition")).to_contain_text(["today.csv", "4"])

    (desk.workspace.pack.folder / "records.csv").write_text(ORDERS.replace("ORD00", "ORD90"))
    page.reload()
    expect(page.get_by_text("looks wrong beside the table in use")).to_be_visible()
    press(page, "Use the new file all the same")
    page.get_by_text("2 earlier versions").click()
    press(page, "Go back to version 2")
    expect(page.get_by_role("definition")).to_contain_text(["today.csv", "4"])
