"""From an empty folder to an invited employee's own answer, all in the browser."""

import re

import pytest
from browsing import ask, assert_usable, file_of, open_view, press, submit
from playwright.sync_api import expect

from api import create_app
from citedesk.setup import examples
from citedesk.storage.workspace import open_workspace
from citedesk.web.local_server import local_server

pytestmark = pytest.mark.slow

LEAVE = "How many days of annual leave do I get?"
EMPLOYEES = """Employee ID,Name,Country,Manager ID,Salary,Work Email
E101,Ana Sample,UK,,51000,ana@example.org
E102,Ben Sample,India,E101,42000,
E103,Cy Sample,India,E101,39000,cy@example.org
E104,Di Sample,UK,E101,40500,di@example.org
"""
DOCUMENTS = {
    "leave-uk.md": "# Annual leave in the UK\n\nEmployees get 28 days of annual leave a year.",
    "leave-india.md": "# Annual leave in India\n\nEmployees get 21 days of annual leave a year.",
    "managers-guide.md": "# Spot awards\n\nThe budget for spot awards is 730 pounds a year.",
}
JARGON = re.compile(r"pack\.yaml|\bpassages?\b|rag_search|citedesk [a-z]+|\bpack\b")


@pytest.fixture(scope="module")
def desk(tmp_path_factory, desk_at):
    workspace = open_workspace(tmp_path_factory.mktemp("empty"), tmp_path_factory.mktemp("home"))
    with local_server(create_app(workspace)) as address:
        yield desk_at(f"http://{address}", workspace)
    workspace.database.dispose()


def look(page, title):
    """As the owner sees it, on a wide screen and on a phone."""
    expect(page.locator("main:not([aria-busy]) h1")).to_have_text(title)
    assert not JARGON.findall(page.locator("body").inner_text())
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert_usable(page)


def test_an_owner_sets_the_desk_up_and_an_invited_employee_gets_their_own_answer(visit, monkeypatch):
    monkeypatch.setattr(examples, "question_for", lambda passage: LEAVE if "India" in passage.heading else "Why?")
    owner = visit("/")
    look(owner, "Add your files")
    owner.get_by_label("Name of the desk").fill("People desk")
    owner.get_by_label("Policies and other").set_input_files([file_of(*one) for one in DOCUMENTS.items()])
    owner.get_by_label("Exports about").set_input_files(file_of("employees.csv", EMPLOYEES))
    press(owner, "Next")

    look(owner, "Check the guesses")
    expect(owner.get_by_label("Who sees Salary")).to_have_value("private")
    owner.get_by_label("Who sees Country").select_option("team")
    press(owner, "Applies to Country: India: leave-india.md")
    expect(owner.get_by_label("India (2 people)")).to_be_checked()
    look(owner, "Check the guesses")
    submit(owner, "Cancel")
    press(owner, "Settings: managers-guide.md")
    owner.get_by_label("Who may read it").select_option("group")
    owner.get_by_label("Only those who manage someone").check()
    submit(owner, "Save")
    expect(owner.get_by_role("row", name="managers-guide.md")).to_contain_text("Managers")
    press(owner, "Save and go on")

    look(owner, "Try it")
    owner.get_by_label("Ask as").select_option("E104")
    press(owner, LEAVE)
    expect(owner.get_by_role("main")).to_contain_text("28 days")
    look(owner, "Try it")
    owner.get_by_role("link", name="Next").click()

    look(owner, "Become the admin")
    owner.get_by_label("Your name").fill("ana sample")
    press(owner, "Make me the admin")
    press(owner, "Yes, I am Ana Sample (E101)")
    press(owner, "I have kept it")

    look(owner, "Invite people")
    roles = {one["subject"]: one["role"] for one in owner.request.get("/people").json()["people"]}
    assert roles == {"E101": "admin", "E102": None, "E103": None, "E104": None}
    press(owner, "Invite: Ben Sample")
    owner.get_by_label("How").select_option("card")
    with owner.expect_response("**/people/invitations") as reply:
        press(owner.get_by_role("dialog"), "Invite")
    expect(owner.get_by_role("img", name="Sign-in code of Ben Sample")).to_be_visible()
    look(owner, "Invite people")
    press(owner, "Close")

    ben = visit(reply.value.json()[0]["link"], phone=True)
    expect(ben.get_by_role("heading", name="People desk")).to_be_visible()
    expect(ben.get_by_role("button", name=LEAVE)).to_be_visible()
    expect(ask(ben, LEAVE)).to_contain_text(re.compile("India.*21 days.*leave-india.md", re.DOTALL))
    assert ben.request.get("/sources/managers-guide.md").status == 404
    assert_usable(ben)

    open_view(owner, "Settings")
    for section in owner.locator(".settings > * > details > summary").all():
        section.click()
    owner.locator("section", has_text="Help in a crisis").get_by_label("Country").fill("India")
    press(owner.locator("section", has_text="Help in a crisis"), "Save")
    expect(owner.get_by_text("Saved.")).to_be_visible()
    look(owner, "Settings")
    values = owner.request.get("/settings").json()["values"]
    assert (values["help"]["country"], values["records"]["team_fields"]) == ("India", ["Country"])
    for view in owner.get_by_role("navigation").get_by_role("link").all()[:-1]:
        open_view(owner, view.inner_text())
        assert not JARGON.findall(owner.locator("body").inner_text())
