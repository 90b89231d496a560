"""Values, ranges, names and narrowing, with no model."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citedesk import web
from citedesk.documents.readers import read_document
from citedesk.errors import InputError, PackError
from citedesk.library.chunking import chunk_document
from citedesk.library.corpus import Corpus, IndexedDocument
from citedesk.packs.documents import Chunking
from citedesk.packs.pack import load_pack
from citedesk.packs.records import RecordsConfig
from citedesk.records.table import RecordTable
from citedesk.scoping.naming import read_naming
from citedesk.scoping.narrowing import Standpoint, narrow
from citedesk.scoping.proposals import propose
from citedesk.scoping.scopes import Scope, Scopes
from citedesk.scoping.setting import trait_of
from citedesk.scoping.traits import Trait
from citedesk.setup.checking import check_pack
from citedesk.setup.new_pack import create_pack
from citedesk.setup.record_tables import TableChoice
from citedesk.setup.summary import summarise

LAND = Trait("Work country", ["US", "Germany", "Canada"], implied={"Munich": "Germany"})
BAND = Trait("Band", [f"B{rank}" for rank in range(1, 7)])
LEVEL = Trait("Level", ["Associate", "Manager", "Director"])
TEAM = Trait("Team", ["IT", "HR", "Sales"])
TRAITS = {trait.column: trait for trait in (LAND, BAND, LEVEL)}


def passages(name, text):
    return chunk_document(name, read_document(name, text.encode()), Chunking())


def read_as(values, text, scope=None):
    own = passages("a.md", text)
    corpus = Corpus(1, {"a.md": IndexedDocument("a.md", "", own, list(map(str, range(len(own)))))}, None)
    narrowed = narrow(corpus, Scopes({"a.md": scope} if scope else {}), TRAITS, Standpoint(tuple(values.items())))
    return "\n".join(one.text for document in narrowed.corpus.documents.values() for one in document.passages)


@pytest.mark.parametrize(
    ("cell", "ranks"),
    [
        ("B1-B2", "12"),
        ("B2 – B4", "234"),
        ("B2-4", "234"),
        ("Bands 3 to 5", "345"),
        ("B5 and above", "56"),
        ("B4+", "456"),
        ("up to B2", "12"),
        ("below B3", "12"),
        ("B1, B3 and B6", "136"),
        ("B1/B2", "12"),
        ("2-3", "23"),
        ("B9", ""),
    ],
)
def test_a_cell_covers_a_range(cell, ranks):
    assert BAND.covered(cell, bare=True) == {f"B{rank}" for rank in ranks}


@given(st.integers(1, 6), st.integers(1, 6), st.sampled_from(["B{}-B{}", "B{}–{}", "b{} to b{}", "Band {} - {}"]))
def test_any_range_covers_just_its_ranks(low, high, form):
    low, high = sorted((low, high))
    assert BAND.covered(form.format(low, high)) == {f"B{rank}" for rank in range(low, high + 1)}


def test_what_follows_another_bands_sentence_stays_unless_it_leans_on_it():
    kept = ["B3 and B4 get two keys.", "Night staff get one key, or none at B1."]
    text = f"{kept[0]} B1 and B2 get one key. They sign for it. {kept[1]}"
    assert read_as({"Band": "B3"}, text) == " ".join(kept)


def test_a_sentence_for_everyone_stays_though_it_goes_on_to_another_country():
    text = "In Canada we shut at 4. In Germany we shut at 5.\n\nRing 555 0100 for help, or from Germany use the app."
    assert read_as({"Work country": "Canada"}, text).split("\n")[1:] == [text.split("\n")[-1]]


def test_another_countrys_caption_takes_its_table_with_it_and_nothing_more():
    table = "| Item | Fee |\n|-|-|\n| Hat | 4 |"
    text = f"In Canada hats are free.\n\nFees in Germany\n\n{table}\n\n- Book a week ahead."
    assert read_as({"Work country": "Canada"}, text) == "In Canada hats are free.\n- Book a week ahead."


def test_letters_and_bare_numbers_are_ranks_only_beside_their_column():
    letters, numbers = Trait("Grade", list("ABCD")), Trait("Job level", ["1", "2", "3", "4"])
    assert letters.covered("Grades B-D") == set("BCD") and letters.covered("A to B", bare=True) == set("AB")
    assert numbers.covered("level 3 and above") == {"3", "4"}
    assert numbers.covered("1% at level 2, 4% above it") == {"2"}
    assert letters.covered("Is A taxi paid?") is None and numbers.covered("for 3 nights") is None
    assert Trait("Band", ["Band A", "Band B", "Band C"]).covered("Band A-B") == {"Band A", "Band B"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "values", "rest"),
    [
        ("sick pay in the us?", ["US"], "sick pay?"),
        ("Sick pay for United States employees", ["US"], "Sick pay"),
        ("I'm based in Munich, is sick pay full?", ["Germany"], "is sick pay full?"),
        ("what do German staff get", ["Germany"], "what do get"),
        ("sick pay in Canada vs USA", ["Canada", "US"], "sick pay"),
        ("do they pay us for overtime", [], "do they pay us for overtime"),
        ("CAN I GET SICK PAY", [], "can i get sick pay"),
        ("do I lose leave if I fly to Canada", [], "do I lose leave if I fly to Canada"),
    ],
)
def test_a_question_names_a_country(question, values, rest):
    naming = read_naming(question, [LAND])
    assert (naming.values.get("Work country", []), naming.rest) == (values, rest)


@pytest.mark.slow
def test_ones_manager_is_not_a_level():
    assert read_naming("must my manager approve a hotel", [LEVEL]).values == {}
    assert read_naming("hotel cap for managers", [LEVEL]).values == {"Level": ["Manager"]}


def test_a_table_is_cut_to_ones_row_and_column():
    table = (
        "| Band | Cap (US) | Cap (DE) | Class |\n|-|-|-|-|\n| 1-3 | $90 | €80 | Coach |\n| 4+ | $200 | €170 | First |"
    )
    assert read_as({"Band": "B5", "Work country": "Germany"}, table) == "Band: 4+; Cap (DE): €170; Class: First"


def test_rows_stay_where_ones_own_cannot_be_told():
    table = "| Level | Cap |\n|-|-|\n| Associate | 90 |\n| Manager and above | 200 |"
    assert read_as({"Level": "Director"}, table).count("Cap") == 2
    assert read_as({"Level": "Associate"}, table) == "Level: Associate; Cap: 90"


def test_alternatives_go_with_what_leans_on_them_and_a_lone_mention_stays():
    text = (
        "In Germany you get 30 days. They lapse in March. In Canada you get 15 days.\n\n- US:\n  - 10 days\n- Ask first"
    )
    assert read_as({"Work country": "Canada"}, text) == "In Canada you get 15 days.\n- Ask first"
    assert "Germany" in read_as({"Work country": "Canada"}, "Head office is in Germany.")


def test_the_console_and_pack_stand_before_front_matter_and_a_section_before_its_document():
    text = "---\napplies_to: {work_country: [USA]}\n---\n# Pay\n\nWeekly.\n\n## North\n\nMonthly."
    assert read_as({"Work country": "US"}, text) == "Weekly.\nMonthly."
    assert read_as({"Work country": "Canada"}, text) == ""
    assert read_as({"Work country": "Canada"}, text, Scope(applies_to={})) == "Weekly.\nMonthly."
    assert (
        read_as({"Work country": "Canada"}, text, Scope(sections={"north": {"Work country": "Canada"}})) == "Monthly."
    )


def test_a_bad_applies_to_or_time_zone_is_explained(make_pack):
    with pytest.raises(InputError, match="applies_to that cannot be read"):
        passages("a.md", "---\napplies_to: {Country: {a: b}}\n---\nText.")
    with pytest.raises(PackError, match="quotation marks"):
        load_pack(make_pack({"pack.yaml": "documents: {files: {a.md: {applies_to: {Country: NO}}}}"}))
    with pytest.raises(PackError, match="no time zone 'Mars/Base'"):
        load_pack(make_pack({"pack.yaml": "time_zone: Mars/Base"}))


def test_names_are_proposed_from_but_not_a_department_or_a_journey():
    bonus = "The bonus is paid in March and is {} percent of base salary."
    texts = {
        "leave-us.md": "Ten days.",
        "Deutschland/Urlaub.md": "Thirty days.",
        "handbook.md": "# Handbook\n\n## Pensions in Canada\n\nFive percent.\n\n## Travel to Germany\n\nBy train.",
        "gmbh.md": "This handbook applies to all who are employed in Germany. Canada has its own.",
        "IT policy.md": "Lock your screen when you walk away.",
        "HR policy.md": "Complaints go to an ombudsman.",
        "Bonus Sales.md": bonus.format(20),
        "Bonus IT.md": bonus.format(5),
    }
    scopes = propose({name: passages(name, text) for name, text in texts.items()}, [LAND, TEAM]).scopes
    assert {name: scope.applies_to or scope.sections for name, scope in scopes.items()} == {
        "leave-us.md": {"Work country": ["US"]},
        "Deutschland/Urlaub.md": {"Work country": ["Germany"]},
        "handbook.md": {"Pensions in Canada": {"Work country": ["Canada"]}},
        "gmbh.md": {"Work country": ["Germany"]},
        "Bonus Sales.md": {"Team": ["Sales"]},
        "Bonus IT.md": {"Team": ["IT"]},
    }


def test_init_switches_its_proposal_on_and_prints_it(make_pack, tmp_path):
    people = "staff id,nation,tier\nS01,Norway,T1\nS02,Peru,T2\nS03,Peru,T1\n"
    rates = "| Tier | Cap |\n|-|-|\n| T1 | 5 |\n| T2 | 9 |"
    given = make_pack({"staff.csv": people, "docs/Leave: Norway.md": "Five weeks.", "docs/rates.md": rates})
    choice = TableChoice([given / "staff.csv"])
    made = create_pack(tmp_path / "new", [given / "docs"], choice)
    config = load_pack(made.folder).config
    assert config.documents.files["Leave: Norway.md"].applies_to == {"nation": ["Norway"]}
    assert config.people.differ_by == ["tier"]
    assert "Leave: Norway.md applies to nation: Norway" in summarise(made, made.folder, choice, False)


def test_a_table_with_managers_is_of_people_whatever_it_is_called(make_pack, tmp_path):
    crew = "roll no,nation,manager no\nR101,Norway,\nR102,Peru,R101\nR103,Peru,R101\n"
    given = make_pack({"roster.csv": crew, "tallies.csv": "roll no,days\nR101,3\nR102,4\nR103,5\n"})
    records = load_pack(create_pack(tmp_path / "new", [], TableChoice([given])).folder).config.records
    assert (records.audience, records.manager, records.links) == ("owner", "manager no", {})


def test_check_warns_of_a_value_that_nobody_has_and_of_a_document_that_seems_to_need_one(make_pack):
    files = {
        "pack.yaml": "records: {}\ndocuments:\n files: {a.md: {applies_to: {nation: Norwey}, sections: {Z: {b: X}}}}",
        "records.csv": "id,nation\nS1,Norway\nS2,Peru\n",
        "docs/a.md": "Five weeks.",
        "docs/leave-peru.md": "Thirty days.",
    }
    said = " ".join(finding.message for finding in check_pack(load_pack(make_pack(files))))
    for warning in ("nation is 'Norwey'", "no heading or sheet 'Z'", "field 'b'", "leave-peru.md seems to be"):
        assert warning in said


def test_each_language_file_has_just_the_words_that_the_pages_use():
    static = Path(web.__file__).parent / "static"
    used = {text for file in static.rglob("*.js") for text in re.findall(r'\bt\(\s*"([^"]+)"', file.read_text("utf-8"))}
    files = {file.stem: json.loads(file.read_text("utf-8"))["words"] for file in (static / "languages").iterdir()}
    assert {name: set(words) for name, words in files.items()} == {"en": used, "hi": used}


def test_a_column_is_spoken_of_by_its_label():
    config = RecordsConfig(words={"Grd": ["grade"]})
    table = RecordTable("staff.csv", b"Id,Grd\nE1,G1\nE2,G2\n", config)
    assert trait_of("Grd", [table], {}).noun == "grade"
