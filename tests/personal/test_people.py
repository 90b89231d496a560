"""Invitations, and what happens to those who leave the table."""

import csv
from datetime import UTC, datetime

import pytest
from mail_server import mail_server
from typer.testing import CliRunner

from citedesk import clock
from citedesk.commands.keys import keys
from citedesk.errors import ConflictError, ForbiddenError, InputError
from citedesk.packs.pack import load_pack
from citedesk.records.listed_people import require_listed
from citedesk.records.store import record_store
from citedesk.schemas import Caller
from citedesk.setup.checking import check_pack
from citedesk.setup.new_pack import create_pack
from citedesk.setup.record_tables import TableChoice

HEADER = "crew id,name,manager email,work email\n"
CREW = HEADER + "C01,Ana Sample,boss@example.org,ana@example.org\nC02,Ben Sample,boss@example.org,\n"
PACK = "people: {only_listed: true}\nrecords: {id: crew id, id_pattern: 'C\\d+', fields: [name]}"


def test_invitations_name_each_person_and_go_to_their_own_address(make_pack, monkeypatch):
    invite = [
        "invite",
        "--pack",
        str(make_pack({"pack.yaml": PACK, "records.csv": CREW})),
        "--url",
        "https://d.example",
    ]
    with mail_server(monkeypatch) as server:
        result = CliRunner().invoke(keys, [*invite, "--send"])
    ana, ben = csv.DictReader(result.stdout.splitlines())
    assert (ana["name"], ana["email"], ana["sent"]) == ("Ana Sample", "ana@example.org", "yes")
    assert (ben["email"], ben["sent"][:3], result.exit_code) == ("", "no:", 1)
    (message,) = server.received
    assert message["To"] == "ana@example.org" and ana["link"] in message.get_content()


def is_let_in(workspace, subject, role="user"):
    try:
        require_listed(workspace, Caller(subject=subject, role=role))
    except ForbiddenError:
        return False
    return True


def test_whoever_leaves_the_table_is_let_in_no_more_with_no_setting(make_pack, make_workspace):
    folder = make_pack({"pack.yaml": "records: {fields: [name]}", "records.csv": CREW})
    workspace = make_workspace(folder)
    assert is_let_in(workspace, "C01")
    (folder / "records.csv").write_text(HEADER + "C02,Ben Sample,boss@example.org,\n")
    assert not any(is_let_in(workspace, who, role) for who in ("C01", "Ana@example.org") for role in ("staff", "admin"))
    assert all(is_let_in(workspace, who) for who in ("C02", "C99", "boss@example.org"))
    record_store(workspace).table().go_back(1)
    assert is_let_in(workspace, "C01")


def test_only_listed_keeps_out_strangers_too(make_pack, make_workspace):
    workspace = make_workspace(make_pack({"pack.yaml": PACK, "records.csv": CREW}))
    callers = [("C01", "user"), ("helpdesk", "staff"), ("C99", "admin"), ("C99", "staff"), ("guest", "user")]
    assert [is_let_in(workspace, *caller) for caller in callers] == [True, True, True, False, False]


@pytest.mark.parametrize(
    ("header", "stays", "left", "people"),
    [
        ("Emp Status", "Parental leave", "Terminated for cause", "{}"),
        ("Still active", "Y", "N", "{}"),
        ("Status,Date of exit", "Resigned,2999-01-31", "Resigned,2020-01-31", "{}"),
        ("Date of exit", "", "2020-01-31", "{}"),
        ("Code", "1", "9", "{left_when: {code: [9]}}"),
    ],
)
def test_a_row_that_says_they_left_gives_no_access_and_no_invitation(
    make_pack, make_workspace, header, stays, left, people
):
    rows = f"id,name,{header}\nC01,Ana Sample,{stays}\nC02,Ben Sample,{left}\n"
    folder = make_pack({"pack.yaml": f"people: {people}\nrecords: {{fields: [name]}}", "records.csv": rows})
    workspace = make_workspace(folder)
    assert [is_let_in(workspace, who, "staff") for who in ("C01", "C02")] == [True, False]
    invited = CliRunner().invoke(keys, ["invite", "--pack", str(folder)]).stdout
    assert [row["subject"] for row in csv.DictReader(invited.splitlines())] == ["C01"]


def test_only_an_upload_that_removes_many_must_be_confirmed(make_pack, make_workspace):
    def crew(count):
        return HEADER + "".join(f"C{number:02},Name {number},,\n" for number in range(count))

    store = record_store(make_workspace(make_pack({"pack.yaml": PACK, "records.csv": crew(40)}))).table()
    with pytest.raises(ConflictError, match="leaves out 6 of the 40"):
        store.upload("new.csv", crew(34).encode())
    store.upload("new.csv", crew(35).encode())
    assert len(store.current().table) == 35


def test_today_is_the_packs_own_unless_it_is_fixed(make_pack, make_workspace, monkeypatch):
    make_workspace(make_pack({"pack.yaml": "time_zone: Pacific/Auckland"}))
    assert clock.date_of(datetime(2030, 5, 1, 13, tzinfo=UTC)).day == 2
    monkeypatch.setenv("CITEDESK_TODAY", "2031-02-03")
    assert clock.today().isoformat() == "2031-02-03"
    monkeypatch.setenv("CITEDESK_TODAY", "3 Feb")
    with pytest.raises(InputError, match="CITEDESK_TODAY"):
        make_workspace(make_pack({"pack.yaml": ""}))


def test_check_finds_a_misspelt_status_column_and_a_country_with_no_numbers(make_pack):
    config = "people: {left_when: {Stauts: [T]}}\nhelp: {country: Atlantis}\nrecords: {}"
    found = str(check_pack(load_pack(make_pack({"pack.yaml": config, "records.csv": CREW}))))
    assert "Correct people.left_when" in found and "no crisis numbers " in found


@pytest.mark.slow
def test_init_proposes_which_column_holds_which_fact(tmp_path, labelling):
    rows = [
        f"W{n},{'FT' if n % 3 else 'OC'},201{n}-03-0{n},{38 if n % 3 else 10},19{60 + n}-01-0{n}" for n in range(1, 10)
    ]
    (tmp_path / "staff.csv").write_text("\n".join(["Staff No,Employment Type,Commenced,Weekly Hours,Born", *rows]))
    (tmp_path / "terms.md").write_text("# Terms\n\nAn on-call worker (OC) has no fixed hours.")
    create_pack(tmp_path / "desk", [tmp_path / "terms.md"], TableChoice([tmp_path / "staff.csv"]))
    people = load_pack(tmp_path / "desk").config.people
    assert (people.facts.started, people.facts.contract) == ("Commenced", ["Employment Type"])
    assert (people.facts.weekly_hours, people.facts.full_time_hours, people.facts.pay) == ("Weekly Hours", 38, None)
    assert people.also_called == {"FT": ["full-time"], "OC": ["on-call"]}


@pytest.mark.slow
def test_people_get_their_own_rows_of_exports_in_shorthand(tmp_path, labelling):
    (tmp_path / "in").mkdir()
    people = [f"{500 + n},Sample {n},T{n % 2},2020-01-0{n}" for n in range(1, 7)]
    (tmp_path / "in/HC_0131.csv").write_text("\n".join(["WKR_NO,WKR_NM,JOB_CD,HIRE_DT", *people]))
    (tmp_path / "in/ACCR.csv").write_text("\n".join(["WKR_NO,SICK_BAL", *(f"{500 + n},{n % 3}" for n in range(1, 7))]))
    create_pack(tmp_path / "desk", [], TableChoice([tmp_path / "in"]))
    records = load_pack(tmp_path / "desk").config.records
    assert (records.audience, records.tables["accr"].fields) == ("owner", ["SICK_BAL"])
