"""What an admin does in the console: settings, tables, people and who reads what."""

import io
import socket
import zipfile

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import cli
from citedesk.admin.backups import restore_backup, write_backup
from citedesk.admin.people import subject_for
from citedesk.admin.settings import change_settings, with_config
from citedesk.errors import PackError
from citedesk.library.readers import open_to
from citedesk.packs.overlay import laid_over
from citedesk.packs.pack import PackConfig
from citedesk.records.groups import with_groups
from citedesk.schemas import Caller
from citedesk.storage.workspace import open_workspace

pytestmark = pytest.mark.slow

AWARDS, GRATUITY = "What is the budget for spot awards?", "When is gratuity paid?"


def readers_of(firm, source):
    return [who for who in ("E1", "E2", "E4", "sam") if firm.call(who, f"GET /sources/{source}").status_code == 200]


def test_a_change_is_in_force_at_once_on_every_replica_and_is_recorded_and_exported(firm):
    with firm.replica() as other:
        revision = firm.call("root", "GET /settings").json()["revision"]
        [change, *_] = firm.set(title="People desk", time_zone="Asia/Kolkata").json()["changes"]
        other.client.app.state.follow_settings()  # as it does each second
        assert [desk.call("E2", "GET /desk").json()["title"] for desk in (firm, other)] == ["People desk"] * 2
    assert (change["actor"], change["differences"][0]) == (
        "root",
        {"path": ["title"], "was": None, "now": "People desk"},
    )
    assert firm.call("root", "PATCH /settings", values={"title": "Late"}, revision=revision).status_code == 409
    assert "25 days" in firm.ask("E2", "How many days of annual leave do staff get?")["final_answer"]

    exported = PackConfig.model_validate(yaml.safe_load(firm.call("root", "GET /settings/export").text))
    assert exported == firm.client.app.state.workspace.pack.config
    assert firm.set(title=None, time_zone=None).json()["values"]["title"] is None
    assert "setting_changes.jsonl" in zipfile.ZipFile(io.BytesIO(firm.call("root", "GET /backup").content)).namelist()


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"time_zone": "Mars"}, "no time zone"),
        ({"governance": {"requests_per_minute": 2}}, "console itself"),
        ({"documents": {"folder": "elsewhere"}}, "cannot be set here"),
        ({"records": {"tables": {"more": {"file": "other.csv"}}}}, "cannot be set here"),
        ({"records": None}, "only whoever runs the server"),
        ({"records": {"private_fields": ["slary"]}}, "slary"),
        ({"documents": {"sources": ["file:///elsewhere"]}}, "must start with"),
        ({"documents": {"sources": [{"url": "http://127.0.0.1", "secrets": {"token": "HOME"}}]}}, "CITEDESK_SOURCE_"),
        ({"documents": {"sources": [{"url": "sftp://127.0.0.1/a", "options": {"proxy": "x"}}]}}, "not proxy"),
        ({"documents": {"readers": {"leave.md": {"where": {"country": ["Indai"]}}}}}, "Nobody's country is 'Indai'"),
    ],
)
def test_what_is_wrong_or_reaches_into_the_server_is_refused_and_changes_nothing(firm, values, cause):
    before, refusal = firm.call("root", "GET /settings").json(), firm.set(**values)
    assert (refusal.status_code, cause in refusal.json()["detail"]) == (422, True), refusal.text
    assert firm.call("root", "GET /settings").json() == before


def test_a_source_whose_name_leads_to_the_servers_own_link_is_refused(firm, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: [(0, 0, 0, "", ("fe80::1", 0))])
    assert "own link" in firm.set(documents={"sources": ["http://127.0.0.1:9"]}).json()["detail"]


def test_settings_outlast_a_restore_and_follow_later_edits_of_the_file(make_pack, make_workspace, tmp_path):
    files = {"pack.yaml": "id: a\ntitle: Old\nrecords: {file: t.csv}", "t.csv": "id,pay\n1,2\n"}
    workspace = make_workspace(folder := make_pack(files))
    write_backup(workspace, tmp_path / "backup.zip")
    change_settings(workspace, {"people": {"only_listed": True}}, "root")
    restore_backup(workspace.latest(), tmp_path / "backup.zip", replace=True)
    (folder / "pack.yaml").write_text(files["pack.yaml"].replace("Old", "New"))
    config = make_workspace(folder).pack.config
    assert (config.title, config.people.only_listed) == ("New", True)

    (folder / "pack.yaml").write_text("id: a")
    with pytest.raises(PackError, match="citedesk settings --reset"):
        open_workspace(folder)
    assert CliRunner().invoke(cli.app, ["settings", "--reset", "--pack", str(folder)]).stdout == "id: a\n"


def test_a_table_is_added_with_its_links_guessed_and_can_be_removed(firm):
    days = "request,id,days\nR1,E2,4\nR2,E2,1\nR3,E3,9\n".replace(",id,", ",employee_id,")
    assert firm.call("root", "POST /tables", {"file": ("leave.csv", days)}).json() == {"tables": ["leave"]}
    state = firm.call("sam", "GET /records?table=leave").json()
    assert (state["rows"], state["links"], state["problem"]) == (3, {"employee_id": "people"}, None)
    assert [firm.ask(who, "R1")["outcome"] for who in ("E2", "E4")] == ["answered", "unknown"]

    assert firm.set(records={"tables": {"leave": None}}).status_code == 200
    assert firm.call("sam", "GET /records?table=leave").status_code == 404


def test_a_column_that_is_made_private_is_closed_to_staff_at_once(firm):
    assert "42000" in str(firm.ask("sam", "E2")["evidence"])
    firm.set(records={"private_fields": ["salary"]})
    assert "42000" not in str(firm.ask("sam", "E2"))
    [form] = firm.call("root", "GET /settings/forms").json()["tables"]
    assert [column["readers"] for column in form["columns"]][-2:] == ["nobody", "private"]


def test_managers_and_groups_read_their_documents_and_nobody_else_does(firm):
    assert readers_of(firm, "managers/awards.md") == ["E1", "sam"]
    assert ["730 pounds" in str(firm.ask(who, AWARDS)) for who in ("E1", "E2")] == [True, False]
    assert firm.call("E1", "GET /traces").status_code == 403

    firm.call("root", "PATCH /documents/gratuity.md", readers={"where": {"country": ["India"]}})
    assert readers_of(firm, "gratuity.md") == ["E2", "sam"]
    assert ["5 years" in str(firm.ask(who, GRATUITY)) for who in ("E2", "E4")] == [True, False]
    firm.call("root", "PATCH /documents/gratuity.md", readers={"managers": True})
    assert readers_of(firm, "gratuity.md") == ["E1", "sam"]
    for audience, readers in (("staff", ["sam"]), ("everyone", ["E1", "E2", "E4", "sam"])):
        firm.call("root", "PATCH /documents/gratuity.md", audience=audience)
        assert readers_of(firm, "gratuity.md") == readers

    firm.call("root", "POST /add-document", source_name="managers/cuts.md", content="Two posts will go in May.")
    firm.call("root", "PATCH /documents/managers/cuts.md", audience="staff")
    assert readers_of(firm, "managers/cuts.md") == ["sam"]


@settings(max_examples=40)
@given(st.booleans(), st.lists(st.sampled_from(["UK", "India"]), unique=True), st.sampled_from(["E1", "E2", "E4", "X"]))
def test_a_closed_document_is_open_to_exactly_those_of_whom_all_its_conditions_hold(firm, managers, countries, who):
    state, readers = firm.client.app.state, {"managers": managers, "where": {"country": countries or None}}
    config = laid_over(state.workspace.pack.config, {"documents": {"readers": {"managers": readers}}})
    caller = with_groups(with_config(state.workspace, config), Caller(subject=who, role="user", groups=("managers",)))
    country = {"E1": "UK", "E2": "India", "E4": "UK"}.get(who)
    expected = (managers or bool(countries)) and (who == "E1" or not managers) and country in (countries or [country])
    assert open_to(caller, state.library.corpus()).documents["managers/awards.md"].staff_only is not expected


def test_applies_to_offers_the_tables_values_with_their_numbers_and_takes_no_other(firm):
    assert firm.call("sam", "GET /applies-to").json()["people"]["country"] == {"India": 2, "UK": 2}
    for route, body in (("PUT /applies-to/leave.md", {}), ("POST /answers", {"question": "Why?", "answer": "So."})):
        refusal = firm.call("root", route, applies_to={"country": ["Indai"]}, **body).json()
        assert refusal["detail"].startswith("Nobody's country is 'Indai'.")


def test_a_card_signs_one_browser_in_for_months_and_is_good_for_nothing_else(firm):
    [card] = firm.call("root", "POST /people/invitations", subjects=None, way="card", only_without_email=True).json()
    token = card["link"].partition("#")[2]
    assert (card["name"], card["qr_code"].startswith("data:image/svg+xml")) == ("Cy Sample", True)
    assert firm.call(token, "GET /auth/me").status_code == 401
    assert "Max-Age=15552000" in firm.call(token, "POST /auth/sign-in").headers["set-cookie"]
    assert firm.call(token, "POST /auth/sign-in").status_code == 401
    assert firm.client.get("/desk").json()["your_name"] == "Cy Sample"

    firm.call("root", "PUT /people/role", subject="E3", role="staff")
    assert firm.client.get("/people/names").json()["E3"] == "Cy Sample"
    [person] = firm.call("root", "GET /people?q=cy").json()["people"]
    assert (person["role"], [key["kind"] for key in person["keys"]]) == ("staff", ["phone"])
    firm.call("root", "POST /people/revoke", subject="E3")
    assert firm.client.get("/desk").status_code == 401


def test_an_admin_cannot_shut_themselves_out_and_can_forget_another(firm):
    for route in ("PUT /people/role", "POST /people/revoke", "POST /people/forget"):
        assert firm.call("root", route, subject="root", role="user").status_code == 422
    own = firm.call("root", "POST /people/keys", subject="E1", role="admin").json()["key"]
    assert (
        "you have left" in firm.call(own, "PATCH /settings", values={"people": {"left_when": {"country": ["UK"]}}}).text
    )
    key = firm.call("root", "POST /people/keys", subject="bot", role="user").json()["key"]
    firm.ask(key, "hello")
    assert [turn["question"] for [turn] in firm.call(key, "GET /conversations").json()] == ["hello"]
    assert firm.call("root", "POST /people/forget", subject="bot").json()["traces"] == 1


def test_a_verified_address_finds_the_row_of_a_table_that_goes_by_number(firm):
    workspace = firm.client.app.state.workspace
    cases = [("abc", "Ben@example.org"), ("abc", ""), ("abc", "other@example.org"), ("E1", "ben@example.org")]
    assert [subject_for(workspace, *case) for case in cases] == ["E2", "abc", "abc", "E1"]


def test_tickets_are_searched_and_handled_several_at_once(firm):
    asked = {"E1": "Is there a bike shed?", "E2": "Where do I park my bike?", "E4": "Is there a choir?"}
    for who, query in asked.items():
        firm.call(who, "POST /tickets", session_id="s", query=query)
    bikes = [ticket["id"] for ticket in firm.call("sam", "GET /tickets?q=BIKE").json()]
    done = firm.call("sam", "PATCH /tickets", ids=[*bikes, "none"], reply="By the gate.", state="closed").json()
    assert list(done["failed"]) == ["none"]
    assert [ticket["state"] for ticket in firm.call("sam", "GET /tickets?q=gate").json()] == ["closed"] * 2
    assert [ticket["state"] for ticket in firm.call("sam", "GET /tickets?q=di+sample").json()] == ["open"]
