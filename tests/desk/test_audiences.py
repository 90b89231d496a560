"""Staff-only text stays so through all that an admin or the folder's owner does, short of opening it."""

import io
import shutil
import tempfile
from contextlib import closing, suppress
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from pptx import Presentation

from citedesk.admin.backups import restore_backup, write_backup
from citedesk.admin.retention import forget
from citedesk.auth.keys import create_key, revoke
from citedesk.errors import ConflictError, InputError, NotFoundError
from citedesk.library.events import events_of
from citedesk.library.store import Library
from citedesk.lookups import Question
from citedesk.models.embedder import embed
from citedesk.rules.catalogue import policies_for
from citedesk.schemas import LOCAL_ADMIN, Caller
from citedesk.search.visible import visible_to
from citedesk.storage import conversations
from citedesk.storage.database import metadata
from citedesk.storage.workspace import open_workspace
from citedesk.tickets.approved import ApprovedAnswers
from rules_tool import policy_lookup

pytestmark = pytest.mark.slow

USER = Caller(subject="ana", role="user")
SECRETS = {
    "teapot": "# The safe\n\nThe key to the safe is kept in the blue teapot.\n\nThe night porter counts the float.",
    "riggers": "# Bonus\n\nSenior riggers get a winter bonus of 700 pounds.\n\nIt is paid with the wage of March.",
}
PUBLIC = "# Returns\n\nGoods may be returned within 30 days of delivery."
POLICY = """
id: safe_access
title: Safe access
rule: {all: [{id: S1, text: Aged 31 or over, fact: age, at_least: 31, source: safe.md}]}
"""
FILES = {
    "pack.yaml": "id: yard\ndocuments: {staff_folders: [staff]}\nrules: {folder: policies}",
    "policies/safe.yaml": POLICY,
    "docs/staff/safe.md": SECRETS["teapot"],
    "docs/shop/returns.md": PUBLIC,
}


def shown_to_users(library, day=None):
    documents = visible_to(library.corpus(), False, day or date.today()).documents
    return {source: " ".join(passage.text for passage in one.passages) for source, one in documents.items()}


def state_of(library, source):
    return next(state for state in library.documents() if state.source == source)


@pytest.fixture
def docs(make_pack):
    return make_pack(FILES) / "docs"


@pytest.fixture
def start(docs, make_workspace):
    return lambda: closing(Library(make_workspace(docs.parent)))


@pytest.fixture
def library(start):
    with start() as library:
        library.sync(refine=False)
        yield library


def test_a_renamed_staff_folder_is_withheld_with_what_is_then_put_in_it(docs, library):
    (docs / "staff").rename(docs / "managers")
    (docs / "managers/bonus.md").write_text(SECRETS["riggers"])
    (docs / "shop/hours.md").write_text("The shop opens at nine.")
    problems = " ".join(library.sync(refine=False).problems)
    assert sorted(shown_to_users(library)) == ["shop/hours.md", "shop/returns.md"]
    assert "The staff folder staff is missing" in problems and "managers/safe.md is withheld" in problems


def test_a_staff_folder_that_was_never_seen_withholds_each_folder_until_its_name_is_put_right(docs, start):
    (docs / "staff").rename(docs / "managers")
    (docs / "hours.md").write_text("The shop opens at nine.")
    with start() as library:
        library.sync(refine=False)
        assert list(shown_to_users(library)) == ["hours.md"]
    (docs.parent / "pack.yaml").write_text(FILES["pack.yaml"].replace("[staff]", "[managers]"))
    with start() as library:
        assert library.sync(refine=False).problems == []
        assert sorted(shown_to_users(library)) == ["hours.md", "shop/returns.md"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("notes.html", "<h2>Notes</h2><p>The key to the <b>safe</b> is kept in the blue teapot.</p>"),
        ("safe.md", "From May the night porter carries the only key."),
        (
            "guide.md",
            "\n\n".join(
                [*(f"Berth {n} is {n + 7} metres long and faces north." for n in range(40)), SECRETS["teapot"]]
            ),
        ),
    ],
)
def test_an_upload_with_a_staff_document_s_words_or_name_is_withheld_until_it_is_opened(
    library, make_workspace, docs, name, text
):
    state = library.put(name, text.encode(), actor="root")
    assert (state.audience, state.withheld, "staff/safe.md" in state.problems[0]) == ("staff", True, True)
    assert not library.relabel(name, {"audience": "everyone"}, actor="root").problems
    assert library.put(name, f"{text}\n\nAsk at the desk.".encode()).audience == "everyone"
    events = [(event.action, event.actor) for event in events_of(make_workspace(docs.parent), name)]
    assert events == [("added", ""), ("opened", "root"), ("withheld", ""), ("added", "root")]


def test_what_is_public_stays_so_beside_a_staff_edition_that_repeats_it(docs, start):
    (docs / "staff/returns-in-full.md").write_text(f"{PUBLIC}\n\nManagers may stretch that to 45 days for regulars.")
    (docs / "terms.md").write_text(PUBLIC.replace("Returns", "Terms"))
    with start() as library:
        library.sync(refine=False)
        (docs / "terms.md").unlink()
        (docs / "shop/returns.md").rename(docs / "shop/refunds.md")
        library.sync(refine=False)
        (docs / "shop/refunds.md").write_text(f"{PUBLIC} Keep the receipt.")
        library.folder.retire_outdated()
        library.sync(refine=False)
        assert list(shown_to_users(library)) == ["shop/refunds.md"]


def test_a_draft_that_differs_from_the_public_text_in_one_figure_is_still_secret(library):
    draft = PUBLIC.replace("30", "14")
    library.put("draft.md", draft.encode(), audience="staff")
    library.relabel("shop/returns.md", {"audience": "everyone"})
    assert library.put("next.txt", f"{draft} ".encode()).withheld


def test_an_upload_into_a_folder_named_like_the_staff_folder_is_withheld(library):
    assert library.put("export/Staff/rota.md", b"Ana works nights.").withheld


def test_marking_a_document_withholds_its_copies(library):
    library.put("copy.txt", PUBLIC.removeprefix("# Returns").encode())
    library.relabel("shop/returns.md", {"audience": "staff"})
    assert shown_to_users(library) == {}


def test_a_cleaned_version_can_be_opened_and_the_one_before_it_stays_secret(library):
    library.put("bonus.md", SECRETS["riggers"].encode(), audience="staff")
    assert library.put("bonus.md", b"Ask about bonuses at the office.", audience="everyone").audience == "everyone"
    assert library.restore("bonus.md", 1).audience == "staff"


def test_a_form_that_was_opened_before_a_change_gets_a_conflict(library):
    opened_earlier = state_of(library, "shop/returns.md").revision
    library.relabel("shop/returns.md", {"audience": "staff"}, revision=opened_earlier)
    with pytest.raises(ConflictError, match="changed since you opened it"):
        library.relabel("shop/returns.md", {"audience": "everyone"}, revision=opened_earlier)
    assert shown_to_users(library) == {}


def test_a_policy_from_a_staff_document_is_absent_to_users_also_before_that_is_read(docs, make_workspace):
    workspace = make_workspace(docs.parent)
    lookup, text = policy_lookup(workspace), "Do I meet the safe access policy?"
    assert lookup.read("case", Question(text, LOCAL_ADMIN)) and not lookup.read("case", Question(text, USER))
    (docs / "staff/safe.md").rename(docs / "safe.md")
    assert list(policies_for(workspace, USER)) == ["safe_access"]


NAMES = st.sampled_from(["a.md", "b.txt", "shop/c.md", "staff/d.md"])
EDITS = st.sampled_from(["", "\n\nAsk at the desk."])
PICK = st.integers(0, 5)


class Desk(RuleBasedStateMachine):
    """No rule opens a secret, so whatever the order, users never see one and never lose the public document.

    What is erased, withdrawn, revoked or forgotten is nowhere in the database, whichever backup is restored.
    """

    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp())
        for name, text in FILES.items():
            (self.root / "pack" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / "pack" / name).write_text(text)
        self.docs, self.forms = self.root / "pack/docs", []
        self.workspace = open_workspace(self.root / "pack", self.root / "home")
        self.library = Library(self.workspace)
        self.library.sync(refine=False)
        self.forms.append(self.library.put("bonus.md", SECRETS["riggers"].encode()))
        self.backups, self.undone, self.notices = [], set(), 0
        self.approved = ApprovedAnswers(self.workspace, lambda: self.library.corpus())
        self.publish_and_quote_a_notice()
        self.back_up()
        self.library.relabel("bonus.md", {"audience": "staff"})

    def teardown(self):
        self.library.close()
        self.workspace.database.dispose()
        shutil.rmtree(self.root)

    def files(self):
        return sorted(path for path in self.docs.rglob("*.*") if path.name != "returns.md")

    def document(self, pick):
        sources = [state.source for state in self.library.documents()]
        sources = [one for one in (*sources, *self.library.deleted()) if not one.startswith(("shop/returns", "notice"))]
        return sources[pick % len(sources)] if sources else "none.md"

    @rule(name=st.sampled_from(["staff", "managers", "old/staff"]))
    def rename_the_staff_folder(self, name):
        folder = next(self.docs / old for old in ("staff", "managers", "old/staff") if (self.docs / old).is_dir())
        if not (self.docs / name).exists():
            (self.docs / name).parent.mkdir(exist_ok=True)
            folder.rename(self.docs / name)

    @precondition(lambda self: self.files())
    @rule(pick=PICK, name=NAMES, edit=EDITS, keep=st.booleans())
    def move_or_copy_a_file(self, pick, name, edit, keep):
        old = self.files()[pick % len(self.files())]
        text = old.read_text()
        if not keep:
            old.unlink()
        (self.docs / name).parent.mkdir(exist_ok=True)
        (self.docs / name).write_text(text + edit)

    @rule(
        secret=st.sampled_from(sorted(SECRETS)),
        name=NAMES,
        edit=EDITS,
        days=st.sampled_from([0, 9]),
        wait=st.booleans(),
    )
    def upload(self, secret, name, edit, days, wait):
        effective = date.today() + timedelta(days) if days else None
        self.library.put(name, (SECRETS[secret] + edit).encode(), effective=effective, wait=wait)

    @rule(pick=PICK)
    def replace_with_harmless_text(self, pick):
        self.library.put(self.document(pick), b"Ask at the office.")

    @rule(pick=PICK)
    def delete(self, pick):
        with suppress(NotFoundError):
            self.library.delete(self.document(pick))

    @rule(pick=PICK, number=st.integers(1, 3), action=st.sampled_from(["restore", "cancel"]))
    def go_to_a_version(self, pick, number, action):
        with suppress(NotFoundError, InputError):
            getattr(self.library, action)(self.document(pick), number)

    @rule(pick=PICK, days=st.sampled_from([-1, 9]))
    def set_a_date(self, pick, days):
        with suppress(NotFoundError):
            self.library.relabel(self.document(pick), {"effective": date.today() + timedelta(days)})

    @rule()
    def open_the_forms(self):
        self.forms += [state for state in self.library.documents() if state.state == "ready"]

    @rule(pick=st.integers(0, 20))
    def save_a_form_as_it_was_opened(self, pick):
        form = self.forms[pick % len(self.forms)]
        with suppress(ConflictError):
            self.library.relabel(form.source, {"audience": form.audience}, revision=form.revision)

    @rule(restart=st.booleans())
    def read(self, restart):
        if restart:
            self.library.close()
            self.library = Library(self.workspace)
            self.library.folder.retire_outdated()
            self.users_see_no_secret()
        self.library.sync(refine=False)
        self.library.read_uploads()

    @rule()
    def publish_and_quote_a_notice(self):
        self.notices += 1
        name, text = f"notice{self.notices}.md", f"Crane number X{self.notices}Y is serviced by crew X{self.notices}Y."
        self.library.put(name, text.encode())
        self.approved.approve(
            f"Who services crane {self.notices}?", text, "everyone", LOCAL_ADMIN, self.library.corpus()
        )
        conversations.append(self.workspace, "s", f"asker-{self.notices}-", conversations.Turn("Who?", text, {}))
        create_key(self.workspace, "user", f"holder-{self.notices}-")

    @rule(pick=PICK, what=st.sampled_from(["erase", "forget", "revoke"]))
    def undo(self, pick, what):
        number = pick % self.notices + 1
        word = {"erase": f"X{number}Y", "forget": f"asker-{number}-", "revoke": f"holder-{number}-"}[what]
        with suppress(NotFoundError):
            if what == "erase":
                self.library.delete(f"notice{number}.md", erase=True)
            else:
                (forget if what == "forget" else revoke)(self.workspace, word)
            self.undone.add(word)

    @rule(secret=st.sampled_from(sorted(SECRETS)))
    def approve_a_secret(self, secret):
        self.approved.approve("What else?", SECRETS[secret], "everyone", LOCAL_ADMIN, self.library.corpus())

    @precondition(lambda self: self.approved.all())
    @rule(pick=PICK, change=st.sampled_from([None, {}, {"question": "What else?"}, {"audience": "staff"}]))
    def change_or_withdraw_an_answer(self, pick, change):
        answers = self.approved.all()
        old = answers[pick % len(answers)]
        if change is None:
            self.approved.withdraw(old.id)
            self.undone.add(old.id)
        else:
            with suppress(ConflictError):
                self.approved.edit(old.id, change, LOCAL_ADMIN, self.library.corpus())
                with pytest.raises(ConflictError):
                    self.approved.withdraw(old.id, old.revision)

    def back_up(self):
        self.backups.append(self.root / f"{len(self.backups)}.zip")
        write_backup(self.workspace, self.backups[-1])

    @rule(pick=PICK)
    def restore(self, pick):
        restore_backup(self.workspace, self.backups[pick % len(self.backups)], replace=True)
        self.back_up()

    @invariant()
    def what_is_undone_stays_so(self):
        with self.workspace.database.connect() as connection:
            tables = (table for table in metadata.sorted_tables if table.name != "document_events")
            stored = repr([list(map(tuple, connection.execute(table.select()))) for table in tables])
        assert not [word for word in self.undone if word in stored]
        answers = self.approved.all()
        assert len({(answer.question, answer.meant_for) for answer in answers}) == len(answers)
        public = " ".join(answer.answer for answer in answers if answer.audience == "everyone")
        assert not [secret for secret in SECRETS if secret in public]

    @invariant()
    def users_see_no_secret(self):
        shown = shown_to_users(self.library)
        assert "30 days" in shown["shop/returns.md"]
        to_come = shown_to_users(self.library, date.max)
        assert not [secret for secret in SECRETS if secret in " ".join([*shown.values(), *to_come.values()])]
        assert policies_for(self.workspace, USER) == {}


TestDesk = pytest.mark.slow(Desk.TestCase)
TestDesk.settings = settings(max_examples=6, stateful_step_count=25)


def test_a_sheet_of_people_among_the_documents_waits_for_an_admin(make_pack, make_workspace):
    sheets = {
        "ids.csv": "Id,Name,Pay\n" + "".join(f"E10{n},Person {n},{900 + n}\n" for n in range(4)),
        "numbers.csv": "Clock number,Before,After\n417,31000,32500\n422,28000,28400\n450,45000,47000\n",
        "names.csv": "Who,Review\nEdda Sample,Good\nRavi Example,Poor\nTess Mock,Good\n",
        "fees.csv": "Room,Seats,Fee\nOak,4,10\nElm,8,15\nAsh,12,20\n",
    }
    with closing(Library(make_workspace(make_pack(sheets)))) as library:
        library.sync(refine=False)
        assert set(shown_to_users(library)) == {"fees.csv"}
        assert "list of records" in state_of(library, "names.csv").problems[0]
        library.relabel("names.csv", {"audience": "everyone"})
        assert set(shown_to_users(library)) == {"fees.csv", "names.csv"}


def test_a_sheet_that_an_earlier_reader_let_through_is_withheld_when_it_is_read_again(docs, start, monkeypatch):
    (docs / "pay.csv").write_text("Clock number,Pay\n417,31000\n422,28000\n")
    with monkeypatch.context() as earlier:
        earlier.setattr("citedesk.library.preparing.lists_people", lambda blocks: False)
        earlier.setattr("citedesk.documents.readers.READER_VERSION", "0")
        with start() as library:
            library.sync(refine=False)
            assert "pay.csv" in shown_to_users(library)
    with start() as library:
        library.sync(refine=False)
        assert "pay.csv" not in shown_to_users(library)


def test_a_secret_in_other_words_and_under_another_name_is_withheld(library):
    library.put("bonus.md", SECRETS["riggers"].encode(), audience="staff")
    retelling = b"Each March, experienced rigging staff receive an extra 700 pounds for the cold season."
    assert "in other words" in library.put("extra.md", retelling).problems[0]
    assert not library.put("kit.md", b"Riggers must wear a harness and gloves in the winter.").withheld


@pytest.mark.parametrize("audience", ["staff", None])
def test_an_annotated_copy_for_staff_leaves_the_original_public(library, audience):
    original = "\n\n".join(f"Berth {n} is {n + 7} metres long and faces north." for n in range(20))
    library.put("berths.md", original.encode())
    library.put("annotated.md", f"{original}\n\nNever offer berth 4.".encode(), audience=audience)
    library.relabel("annotated.md", {"audience": "staff"})
    assert sorted(shown_to_users(library)) == ["berths.md", "shop/returns.md"]


def test_speaker_notes_are_for_staff_until_they_are_opened(library, docs, make_workspace):
    def deck(notes):
        slides, saved = Presentation(), io.BytesIO()
        for title in ("Open day", "Parking"):
            slide = slides.slides.add_slide(slides.slide_layouts[1])
            slide.shapes.title.text, slide.placeholders[1].text = title, f"{title} starts at ten."
            slide.notes_slide.notes_text_frame.text = notes
        slides.save(saved)
        return saved.getvalue()

    def found(is_staff):
        visible = visible_to(library.corpus(), is_staff, date.today())
        near = [passage for passage, _ in visible.nearest(embed(["pontoon"])[0], 9)]
        assert near == visible.with_stored_fine_vectors([(passage.source, passage.position) for passage in near])
        return " ".join(passage.text for passage in (*near, *visible.keywords.passages))

    assert library.put("day.pptx", deck("The pontoon leaks.")).notes == "staff"
    assert "pontoon" in found(is_staff=True) and "pontoon" not in found(False) and "Parking starts" in found(False)
    approved = ApprovedAnswers(make_workspace(docs.parent))
    answer = approved.approve("Is the pontoon sound?", "The pontoon leaks.", "everyone", LOCAL_ADMIN, library.corpus())
    assert answer.withheld_for == ["day.pptx (speaker notes)"]
    assert library.relabel("day.pptx", {"notes": "everyone"}).notes == "everyone" and "pontoon" in found(False)
    library.put("day.pptx", deck("The pontoon has sunk."))
    assert "pontoon" not in found(False)
