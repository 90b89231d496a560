import re
import shutil

import pytest
import typer
import yaml
from hypothesis import given
from hypothesis import strategies as st
from table_files import csv_bytes, xlsx_bytes
from typer.testing import CliRunner

from citedesk.commands.init import init
from citedesk.errors import CitedeskError
from citedesk.library.folder import document_files
from citedesk.packs.pack import load_pack
from citedesk.scoping.proposals import Proposal
from citedesk.setup import material
from citedesk.setup.guesses import guess_records
from citedesk.setup.pack_file import pack_text
from citedesk.setup.vocabulary import sensitive_by_name

MEMBERS = "Age,Gender,Plan,Member No,Notes\n41,F,Gold,1024,a@example.org\n41,M,Basic,1025,b@example.org\n"


@pytest.fixture
def run(tmp_path, monkeypatch, make_pack):
    make_pack(
        {"fees.md": "Fees are due monthly.", "a/rules.txt": "No dogs.", "logo.svg": b"x", "~$fees.docx": b"x"}, "drive"
    )
    (tmp_path / "members.csv").write_text(MEMBERS)
    monkeypatch.chdir(tmp_path)
    app = typer.Typer()
    app.command()(init)
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False).output


def guess(rows, name="t.csv", id_column=None):
    return guess_records(name, csv_bytes(rows), None, id_column, None)


def test_documents_and_a_table_become_a_pack(run, tmp_path):
    said = run("gym --docs drive --records members.csv")
    shutil.rmtree(tmp_path / "drive")
    pack = load_pack("gym")
    assert sorted(document_files(pack)) == ["a/rules.txt", "fees.md"]
    assert sorted(path.name for path in pack.folder.iterdir()) == ["docs", "members.csv", "pack.yaml"]
    records = pack.config.records
    assert (records.id, records.names, records.fields) == ("Member No", ["member"], ["Age", "Plan"])
    for words in ("2 copied", "left out logo.svg", "Member No (guessed)", "off: Gender", "citedesk check --pack ./gym"):
        assert words in said


def test_a_column_is_switched_on_by_removing_its_comment_mark(run, tmp_path):
    run("gym --records members.csv")
    file = tmp_path / "gym/pack.yaml"
    file.write_text(file.read_text().replace("# - Gender", "- Gender"))
    assert load_pack("gym").config.records.fields == ["Age", "Gender", "Plan"]


def test_the_id_is_the_packs_own_and_survives_a_move(run, tmp_path):
    run("one/gym --docs drive")
    run("two/gym --docs drive")
    before = load_pack("one/gym").id
    (tmp_path / "one/gym").rename(tmp_path / "moved")
    assert load_pack("moved").id == before != load_pack("two/gym").id


@pytest.mark.parametrize("link", ["", "--link"])
def test_several_paths_keep_apart(run, make_pack, link):
    make_pack({"drive/fees.md": "Other fees.", "hours.md": "Open late."}, "east")
    run(f"gym --docs drive east/drive east/hours.md drive/a {link}")
    sources = [source for source in document_files(load_pack("gym")) if not source.endswith(".svg")]
    assert len(sources) == 4
    assert {"east-drive/fees.md", "hours.md"} < set(sources)


def test_link_leaves_the_material_where_it_is(run, tmp_path):
    run("gym --docs drive --records members.csv --link")
    pack = load_pack("gym")
    assert [path.name for path in pack.folder.iterdir()] == ["pack.yaml"]
    assert (pack.documents_folder, pack.lookup_paths) == (tmp_path / "drive", [tmp_path / "members.csv"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("new/gym", "nothing to make a pack from"),
        ("new/gym drive", "Put --docs before"),
        ("new/gym --docs nowhere", "no file or folder"),
        ("new/gym --docs drive/logo.svg", "a table goes after --records"),
        ("new/gym --docs drive --id-column x", "--records FILE"),
        ("new/gym --records nowhere.csv", "There is no file"),
        ("new/gym --records members.csv --owner-column Who", "no column 'Who'; it has Age"),
        ("new/gym --docs drive --records members.csv --id-column age", "lines 2 and 3: the id '41'"),
        ("drive --records members.csv", "not an empty folder"),
    ],
)
def test_a_refusal_leaves_nothing_behind(run, tmp_path, line, message):
    before = set(tmp_path.rglob("*"))
    with pytest.raises(CitedeskError, match=message):
        run(line)
    assert set(tmp_path.rglob("*")) == before


def test_a_full_disk_leaves_nothing_behind(run, tmp_path, monkeypatch):
    def fail(source, target):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(material.shutil, "copyfile", fail)
    with pytest.raises(CitedeskError, match=r"No space left on device\. No pack was made"):
        run("gym --docs drive")
    assert not (tmp_path / "gym").exists()


def test_a_pack_is_never_overwritten(run, tmp_path):
    (tmp_path / "gym").mkdir()
    run("gym --docs drive")
    before = (tmp_path / "gym/pack.yaml").read_text()
    with pytest.raises(CitedeskError, match="is a pack already"):
        run("gym --records members.csv")
    assert (tmp_path / "gym/pack.yaml").read_text() == before


def test_an_ambiguous_column_is_switched_off_with_its_fix(run, tmp_path):
    (tmp_path / "t.csv").write_text("id,due\nA1,03/04/2026\n")
    assert re.search(r"line 2: '03/04/2026' in due .* Set date_order", run("gym --records t.csv"))
    assert load_pack("gym").config.records.fields == []


def test_a_repeated_column_name_does_not_stop_it(run, tmp_path):
    (tmp_path / "t.csv").write_text("id,note,plan,Note\nA1,x,Gold,y\n")
    assert "off: note (another column has the same name" in run("gym --records t.csv")


def test_the_sheet_is_written_down_when_there_is_a_choice(run, tmp_path):
    rows = [["id", "plan"], ["A1", "Gold"], ["A2", "Basic"]]
    (tmp_path / "t.xlsx").write_bytes(xlsx_bytes({"2025": rows[:2], "2026": rows}))
    run("now --records t.xlsx")
    run("then --records t.xlsx --sheet 2025")
    assert [load_pack(name).config.records.sheet for name in ("now", "then")] == ["2026", "2025"]


@pytest.mark.parametrize(
    ("header", "expected", "owner"),
    [
        (["S.No", "Phone Number", "Customer ID", "Order No"], "Order No", "Customer ID"),
        (["S.No", "Amount", "Size", "TICKETID"], "TICKETID", None),
        (["Amount", "Employee ID", "Badge No", "User ID"], "Employee ID", None),
        (["client_id", "employee_id", "Size", "Id"], "Id", None),
        (["#", "Amount", "Size", "Paid"], "#", None),
    ],
)
def test_the_id_and_owner_columns_are_guessed(header, expected, owner):
    config = guess([header, [1, 11, 21, 31], [2, 12, 22, 32]], "orders.csv").config
    assert (config.id, config.owner) == (expected, owner)


def test_an_id_column_with_a_repeat_is_not_passed_over_for_another():
    rows = [["id", "badge"], *([min(n, 8), f"B{n}"] for n in range(10))]
    assert guess(rows).config.id == "id"


def test_a_table_without_ids_asks_for_the_column():
    with pytest.raises(CitedeskError, match=r"these differ in every row: name\. Name one with --id-column"):
        guess([["pay", "name"], [1.5, "Ann Li"], [2.5, "Bo Wu"]])


def test_rows_that_go_by_a_title_need_no_other_id():
    assert guess([["Course title", "Fee"], ["First aid", 40], ["Safe lifting", 40]]).config.id == "Course title"


@pytest.mark.parametrize(
    ("ids", "matched", "unmatched"),
    [
        (["JOB-0001", "JOB-0002"], "job-77", "77"),
        (["W204", "W205"], "W999", "W2"),
        (["INV/24/1", "CN.5"], "INV/25/88", "CNX5"),
        (["7", "0042"], "1024", "9876543210"),
        (["2026000001", "2026000002"], "2027000009", "9876543210"),
    ],
)
def test_the_id_pattern_fits_the_ids_and_their_like(ids, matched, unmatched):
    pattern = re.compile(guess([["id"], *zip(ids)]).config.id_pattern, re.IGNORECASE)
    assert all(map(pattern.fullmatch, [*ids, matched]))
    assert not pattern.fullmatch(unmatched)


def test_sensitive_names():
    sensitive = ["RaceDesc", "SEX", "PerfScoreID", "EmpSatisfaction", "PRIMARYDIAGNOSIS", "Date of Birth", "E-mail"]
    harmless = ["Trace", "Operating Cost", "Company", "Essex Office", "MonthlyIncome", "Grace Period", "Shipping"]
    assert [name for name in sensitive + harmless if sensitive_by_name(name)] == sensitive


@given(st.lists(st.text(alphabet="no:#'\"[]{},&*-é1 \\", max_size=6), max_size=4), st.text(min_size=1, max_size=70))
def test_any_names_come_back_from_the_yaml(endings, folder):
    header = ["id", "No", "2024", *(f"c{n}{ending}" for n, ending in enumerate(endings))]
    guessed = guess([header, ["A1", *[5] * (len(header) - 1)]], id_column="id")
    written = yaml.safe_load(pack_text(folder, None, {"t": guessed}, Proposal()))
    assert written["records"]["fields"] == [" ".join(name.split()) for name in header[1:]]
    assert re.fullmatch(r"[a-z0-9][a-z0-9-]{1,58}[a-z0-9]", written["id"])
