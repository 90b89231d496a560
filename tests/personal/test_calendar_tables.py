"""Which tables are calendars, and where a section ends."""

from datetime import date
from types import SimpleNamespace

import pytest

from citedesk.calendars.answers import from_calendar
from citedesk.calendars.tables import calendars_in
from citedesk.library.corpus import IndexedDocument
from citedesk.library.passages import Passage
from citedesk.personal.branches.rule import section_at
from citedesk.schemas import Citation
from citedesk.search.calendar_requests import CalendarRequest


def labels(*rows):
    document = IndexedDocument("a.md", "Days", [Passage("a.md", 0, "Days", "\n".join(rows), "Days 2031")], ["0"])
    return [entry.label for calendar in calendars_in(document, date(2031, 1, 1)) for entry in calendar.entries]


def test_a_date_in_a_columns_name_makes_no_calendar():
    assert not labels(*(f"Service on 1 April: {years} years or more; Leave: {years}0 days" for years in (1, 2, 3)))


def test_a_day_is_not_lost_for_another_in_its_note():
    notes = {"Kiln Day": "Bring lunch", "Clay Day": "Also shut on 9 May", "Glaze Day": "Bring gloves"}
    rows = (f"Day: {name}; Date: {day} May 2031; Note: {notes[name]}" for day, name in enumerate(notes, 1))
    assert labels(*rows) == list(notes)


def test_a_day_that_differs_from_the_others_says_so():
    days = [("Kiln Day", "Closed"), ("Clay Day", "Open"), ("Glaze Day", "Closed"), ("Wheel Day", "Closed")]
    rows = (f"Day: {name}; Date: {day} May 2031; Leeds: {state}" for day, (name, state) in enumerate(days, 1))
    assert labels(*rows) == ["Kiln Day", "Clay Day (Leeds: Open)", "Glaze Day", "Wheel Day"]


@pytest.mark.slow
def test_the_next_pay_day_is_neither_a_holiday_nor_the_day_that_timesheets_are_due():
    tables = {
        "Holidays": [f"Day: {name} Day; Date: {day} May 2031" for day, name in enumerate(("Kiln", "Clay", "Wheel"), 6)],
        "Payroll": [f"Timesheets due: {day} May 2031; Pay day: {day + 3} May 2031" for day in (1, 11, 21)],
    }
    passages = [Passage("a.md", at, name, "\n".join(rows), name) for at, (name, rows) in enumerate(tables.items())]
    visible = SimpleNamespace(documents={"a.md": IndexedDocument("a.md", "", passages, ["0", "1"])})
    found = from_calendar(CalendarRequest(of="payday", wants="next"), "Next payday?", visible, date(2031, 5, 5))
    assert found.text == "Pay day: the next is Wednesday 14 May 2031."


def test_a_section_runs_on_over_the_end_of_a_page():
    parts = [(1, "Boots", "Boots are free."), (2, "Boots", "Casuals pay half."), (2, "Hats", "Hats cost $4.")]
    passages = [
        Passage("a.pdf", place, f"page {page}, {heading}", text, f"Kit > {heading}")
        for place, (page, heading, text) in enumerate(parts)
    ]
    visible = SimpleNamespace(documents={"a.pdf": IndexedDocument("a.pdf", "Kit", passages, ["0", "1", "2"])})
    section = section_at(visible, Citation(source="a.pdf", locator="page 1, Boots", quote="Boots are free."))
    assert [unit.text for unit in section.units] == ["Boots are free.", "Casuals pay half."]
