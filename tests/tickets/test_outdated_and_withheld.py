"""Answers that no longer stand, and approved answers that rest on what users may not read."""

from contextlib import closing
from datetime import date, timedelta

import pytest

from citedesk.library.events import events_of
from citedesk.library.store import Library
from citedesk.schemas import Caller, Citation, CrewResponse, Evidence
from citedesk.storage import traces
from citedesk.tickets import tickets
from citedesk.tickets.approved import ApprovedAnswers
from citedesk.tickets.outdated import outdated_answers, tell

pytestmark = pytest.mark.slow
ANA, SAM = Caller(subject="ana", role="user"), Caller(subject="sam", role="staff")
RULE = "Employees can claim $40 a month for a gym."
HANDBOOK = f"""# Benefits 2025

## 1 Gym

{RULE}

## 2 Contractors

Contractors send an invoice.

## 3 Mileage

| Vehicle | Rate |
| --- | --- |
| Car | 45p |
| Bicycle | 20p |
"""
TABLE = "| Vehicle | Rate |\n| --- | --- |\n| Car | 45p |"
SAFE = "# The safe\n\nThe key to the safe is kept in the blue teapot. The float is 250 pounds."


@pytest.fixture
def workspace(make_pack, make_workspace):
    files = {"pack.yaml": "documents: {staff_folders: [staff]}", "benefits.md": HANDBOOK, "staff/safe.md": SAFE}
    return make_workspace(make_pack(files))


@pytest.fixture
def library(workspace):
    with closing(Library(workspace)) as library:
        library.sync(refine=False)
        yield library


def give(workspace, quote, source="benefits.md", locator="Benefits 2025 > 1 Gym", kind="documents"):
    cited = [Citation(source=source, locator=locator, quote=quote)]
    evidence = Evidence(kind=kind, outcome="answered", text=quote, citations=cited, personal=False)
    reply = CrewResponse(final_answer=quote, query="q", outcome="answered", citations=cited, evidence=[evidence])
    traces.save(workspace, traces.Trace("/ask", subject="ana", question="What can I claim?"), reply)


def saying(text):
    cited = [Citation(source="any.md", locator="", quote=text)]
    return lambda row: CrewResponse(final_answer=text, query="q", outcome="answered", citations=cited)


def reasons(workspace, library):
    return [found.reason for found in outdated_answers(workspace, library.corpus(), saying("Something else."))]


def edited(old, new):
    return "benefits.md", HANDBOOK.replace(old, new)


CHANGES = {
    "narrowed": (*edited("Employees can", "Only directors among our employees can"), ["changed"]),
    "reversed": (*edited(RULE, f"It is no longer the case that {RULE}"), ["changed"]),
    "in another currency": (*edited("$40", "€40"), ["changed"]),
    "given an exception": (*edited(RULE, f"{RULE} This does not hold during probation."), ["changed"]),
    "moved": (
        "benefits.md",
        HANDBOOK.replace(RULE, "Ask first.").replace("Contractors send an invoice.", RULE),
        ["moved"],
    ),
    "superseded": ("new.md", "---\nsupersedes: benefits.md\n---\nThere is a staff canteen.", ["superseded"]),
    "an exception in another section": (
        *edited("an invoice.", "an invoice.\n\n## Notes\n\nInterns cannot claim for a gym."),
        ["added to"],
    ),
    "an exception in another document": ("memo.md", "From May, employees cannot claim for a gym.", ["added to"]),
    "another section changed": (*edited("an invoice", "two invoices"), []),
    "renumbered for a new year": ("benefits.md", HANDBOOK.replace("2025", "2026").replace("1 Gym", "4 Gym"), []),
    "an unrelated document": ("tax.md", "Tax forms are issued in June.", []),
}


def test_each_kind_of_change_is_found_and_no_other(workspace, library):
    found = {}
    for kind, (name, text, _) in CHANGES.items():
        workspace.delete_rows(traces.traces)
        give(workspace, RULE)
        library.put(name, text.encode())
        found[kind] = reasons(workspace, library)
        library.restore(name, 1) if name == "benefits.md" else library.delete(name)
        assert reasons(workspace, library) == [], kind
    assert found == {kind: expected for kind, (*_, expected) in CHANGES.items()}


def test_a_table_quote_a_schedule_and_a_new_file_name_outdate_nothing(workspace, library):
    give(workspace, TABLE, locator="Benefits 2025 > 3 Mileage")
    library.put("benefits.md", HANDBOOK.replace("$40", "$50").encode())
    library.put("benefits.md", HANDBOOK.replace("45p", "50p").encode(), effective=date.today() + timedelta(9))
    assert reasons(workspace, library) == []
    library.delete("benefits.md")
    assert reasons(workspace, library) == ["removed"]
    library.put("perks.md", HANDBOOK.encode())
    assert reasons(workspace, library) == []


def test_in_a_long_section_only_a_change_that_bears_on_the_quote_counts(workspace, library):
    filler = [f"Locker {number} is on floor {number + 1}." for number in range(15)]
    library.put("long.txt", "\n\n".join([RULE, *filler]).encode())
    give(workspace, RULE, "long.txt")
    library.put("long.txt", "\n\n".join([RULE, *filler, "The lift is being mended."]).encode())
    assert reasons(workspace, library) == []
    library.put("long.txt", "\n\n".join([RULE, *filler, "Trainees can claim nothing for a gym."]).encode())
    assert reasons(workspace, library) == ["changed"]


def test_an_approved_answer_that_grew_is_outdated_and_each_person_is_told_once_for_each_change(workspace, library):
    approved, corpus = ApprovedAnswers(workspace), library.corpus()
    answer = approved.approve("Can I bring my dog?", "Dogs are welcome.", "everyone", SAM, corpus)
    for _ in range(2):
        give(workspace, answer.answer, answer.source, kind="approved")
    for news in ("Dogs are welcome. Only on Fridays.", "Dogs are welcome. Only on Mondays."):
        approved.approve(answer.question, news, "everyone", SAM, corpus)
        ids = [found.trace_id for found in outdated_answers(workspace, corpus, saying(news)) if not found.told]
        assert [tell(workspace, corpus, saying(news), SAM, ids, news) for _ in range(2)] == [ids[:1], []]
        assert news in [ticket.reply for ticket in tickets.list_tickets(workspace, ANA)]


def test_an_answer_that_rests_on_a_staff_document_is_withheld_until_it_is_released(workspace, library):
    approved = ApprovedAnswers(workspace)

    def approve(question, answer, **more):
        return approved.approve(question, answer, "everyone", SAM, library.corpus(), **more)

    for question, answer in (
        ("What else is there to know?", "The key to the safe is kept in the blue teapot."),
        (
            "How big is the float in the safe?",
            "Count on 250, give or take a coin or two left over from the day before.",
        ),
        ("Where is the key to the safe?", "Look inside the navy kettle."),
    ):
        secret = approve(question, answer)
        assert (secret.audience, secret.withheld_for) == ("staff", ["staff/safe.md"])
    assert approve("Can I bring my dog?", "Dogs are welcome.").audience == "everyone"
    library.delete("staff/safe.md")
    assert approve(question, f"{answer} Thanks.").withheld_for
    assert approved.find(question, ANA) is None

    assert approve(question, answer, release=True).audience == approve(question, answer).audience == "everyone"
    assert (events_of(workspace, "staff/safe.md")[0].action, len(approved.all())) == ("answer opened", 4)


def test_an_answer_follows_its_document_when_that_is_marked_later(workspace, library):
    approved = ApprovedAnswers(workspace)
    answer = approved.approve("Is my gym paid for?", "Up to $40 each month.", "everyone", SAM, library.corpus())
    for audience in ("staff", "everyone"):
        library.relabel("benefits.md", {"audience": audience})
        assert approved.get(answer.id).audience == audience
