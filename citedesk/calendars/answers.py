"""Answers a calendar request from the calendars in the documents: "is Monday a holiday?", "next holiday?"."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from itertools import groupby

from citedesk.calendars.tables import Calendar, Entry, a_year_on, calendars_in
from citedesk.library.chunking import locator_of
from citedesk.models import embedder
from citedesk.schemas import Citation
from citedesk.search.calendar_requests import CalendarRequest
from citedesk.search.visible import VisibleDocuments
from citedesk.search.worked_out import WorkedOut
from citedesk.text.dates import Period, dates
from citedesk.text.outline import as_tables
from citedesk.text.words import topics

_MOST_LISTED, _MOST_OTHER_WORDS = 30, 3
_SAME_SUBJECT = 0.5  # the cosine between the kind of day that was asked about and one of a calendar's titles


def from_calendar(request: CalendarRequest, question: str, visible: VisibleDocuments, today: date) -> WorkedOut | None:
    """None where no calendar is about that, which leaves it to the readers."""
    calendars = [calendar for document in visible.documents.values() for calendar in calendars_in(document, today)]
    periods = _periods(request, question, today)
    if not calendars or len(periods) > 1:
        return None
    period = periods[0] if periods else None
    name = topics(visible.speller.mend(request.of)) if request.wants in ("date", "is it off", "what is on") else set()
    is_one_day = period and period.first == period.last
    found = _named(name, calendars, period, today)
    if not found and is_one_day and request.wants == "what is on" and (moved := _named(name, calendars, None, today)):
        return _as_likely(moved)  # another day is given in its place
    found = found or _of_a_kind(request, _about(request.of, calendars), period, today)
    return _as_likely(found) if found and _asks_more(question, name, found) else found


def _asks_more(question: str, name: set[str], found: WorkedOut) -> bool:
    """Than a calendar can tell, such as what is given in a day's place."""
    return found.outcome == "answered" and len(topics(question) - name) > _MOST_OTHER_WORDS


def _of_a_kind(
    request: CalendarRequest, fitting: list[Calendar], period: Period | None, today: date
) -> WorkedOut | None:
    entries = sorted({_line(e): e for calendar in fitting for e in calendar.entries}.values(), key=lambda e: e.day)
    if fitting and fitting[0].recurs:
        return _recurring(entries, period and _coming(period, today), today)
    if not entries or request.wants == "date":
        return None
    if period and period.first == period.last:
        return _on_a_day(period, entries, request.wants == "is it off", today)
    return _in_a_period(request, period and _coming(period, today), entries, today)


def _periods(request: CalendarRequest, question: str, today: date) -> list[Period]:
    """A date that is written out comes before the model's word for it."""
    found = dates(question, today)
    is_written = any(one.first == one.last and any(map(str.isdigit, one.written)) for one in found)
    if request.wants in ("is it off", "what is on") and not is_written and (day := request.day(today)):
        return [Period(day, day, 0, 0, "")]
    return found


def _about(kind: str, calendars: Sequence[Calendar]) -> list[Calendar]:
    """Of recurring events, only the nearest in meaning: a pay day is no holiday, nor the day timesheets are due."""
    fitting = [calendar for calendar in calendars if _likeness(kind, calendar.titles) >= _SAME_SUBJECT]
    best = max(fitting, key=lambda calendar: _likeness(kind, calendar.titles), default=None)
    return [best] if best and best.recurs else [calendar for calendar in fitting if not calendar.recurs]


def _recurring(entries: Sequence[Entry], period: Period | None, today: date) -> WorkedOut | None:
    if period:
        within = [entry for entry in entries if period.first <= entry.day <= period.last]
        return _listed("In the calendar", within) if within else None
    coming = [entry for entry in entries if entry.day >= today][:1]
    return _answer(f"{coming[0].name}: the next is {_spoken(coming[0].day)}.", coming) if coming else None


@lru_cache(maxsize=1024)
def _likeness(kind: str, titles: tuple[str, ...]) -> float:
    asked, *held = embedder.embed([kind, *titles])
    return max(float(asked @ one) for one in held)


def _named(name: set[str], calendars: Sequence[Calendar], period: Period | None, today: date) -> WorkedOut | None:
    """ "When is Diwali?". Of several names that hold the words, the one with the fewest others."""
    scored = [
        (len(topics(entry.name) - name), entry)
        for calendar in calendars
        if not calendar.recurs
        for own in [name - topics(" ".join(calendar.titles))]
        for entry in calendar.entries
        if own and own <= topics(entry.name) and (not period or period.first <= entry.day <= period.last)
    ]
    if not scored:
        return None
    fewest = min(others for others, _ in scored)
    return _when(sorted((entry for others, entry in scored if others == fewest), key=lambda e: e.day), period, today)


def _when(entries: Sequence[Entry], period: Period | None, today: date) -> WorkedOut:
    coming = [entry for entry in entries if entry.day >= today]
    first = coming[0] if coming else entries[-1]
    days = [entry for entry in coming if entry.day - first.day < timedelta(days=7)] or [first]  # it may last several
    when = " and ".join(dict.fromkeys(_spoken(entry.day) for entry in days))
    later = "" if coming or period else " The calendar has no later date for it."
    return _answer(f"{first.label} {'is' if coming else 'was'} on {when}.{later}", days)


def _on_a_day(period: Period, entries: Sequence[Entry], asks_if_off: bool, today: date) -> WorkedOut:
    day = _coming(period, today).first
    if period.is_ambiguous:
        return WorkedOut(
            outcome="needs_input", text=f"{period.written} can be read in two ways. Please name the month."
        )
    if on_it := [entry for entry in entries if entry.day == day]:
        names = " and ".join(dict.fromkeys(entry.label for entry in on_it))
        is_off = asks_if_off and not all(entry.remark for entry in on_it)
        return _answer(f"{'Yes. ' * is_off}{_spoken(day)} is {names}.", on_it)
    is_covered = entries[0].day <= day <= entries[-1].day or day.year == entries[0].day.year == entries[-1].day.year
    if not is_covered:
        return _beyond(entries)
    if not asks_if_off:  # a rule may have something to say of that day
        return _as_likely(_answer(f"{_spoken(day)} is not in the calendar.", _around(day, entries)))
    opening = "No. " * (day.weekday() < 5)
    return _answer(f"{opening}{_spoken(day)} is not a holiday in the calendar.", _around(day, entries))


def _in_a_period(
    request: CalendarRequest, period: Period | None, entries: list[Entry], today: date
) -> WorkedOut | None:
    coming = [entry for entry in entries if entry.day > today]
    if request.wants in ("next", "those left") and not period:
        if not coming:
            return _beyond(entries)
        if request.wants == "those left":
            return _listed("Still to come", coming)
        shown = list(dict.fromkeys([coming[0], *[entry for entry in coming if not entry.remark][:1]]))
        days = ", and then ".join(f"{entry.label}, on {_spoken(entry.day)}" for entry in shown)
        return _answer(f"The next is {days}.", shown)
    if not period:
        return _listed("In the calendar", entries) if request.wants == "list" else None
    is_left = request.wants == "those left"
    if within := [entry for entry in (coming if is_left else entries) if period.first <= entry.day <= period.last]:
        return _listed(f"{len(within)} {'still to come ' * is_left}in the calendar for {_span(period)}", within)
    if not entries[0].day <= period.first <= entries[-1].day:
        return _beyond(entries)
    return _answer(
        f"The calendar lists {'no more' if is_left else 'none'} for {_span(period)}.", _around(period.first, entries)
    )


def _coming(period: Period, today: date) -> Period:
    """Asked in December, "26 Jan" is next year's."""
    if not period.year_is_assumed or period.last >= today:
        return period
    return replace(period, first=a_year_on(period.first), last=a_year_on(period.last))


def _line(entry: Entry) -> str:
    return f"{_spoken(entry.day)}: {entry.label}"


def _around(day: date, entries: Sequence[Entry]) -> list[Entry]:
    """The two that show the gap."""
    return [entry for entry in entries if entry.day < day][-1:] + [entry for entry in entries if entry.day > day][:1]


def _beyond(entries: Sequence[Entry]) -> WorkedOut:
    reach = f"{_spoken(entries[0].day)} to {_spoken(entries[-1].day)}"
    return WorkedOut(outcome="unknown", text=f"I don't know: the calendar only runs from {reach}.")


def _listed(lead: str, entries: Sequence[Entry]) -> WorkedOut:
    shown = entries[:_MOST_LISTED]
    more = [f"And {len(entries) - len(shown)} more."] if len(entries) > len(shown) else []
    return _answer("\n".join([f"{lead}:", *(f"- {_line(entry)}" for entry in shown), *more]), shown)


def _answer(text: str, entries: Sequence[Entry]) -> WorkedOut:
    citations = []
    for passage, own in groupby(entries, lambda entry: entry.passage):
        quote = "\n".join(entry.line for entry in own)
        citations.append(Citation(source=passage.source, locator=locator_of(passage, quote), quote=as_tables(quote)))
    return WorkedOut(outcome="answered", text=text, citations=citations)


def _as_likely(found: WorkedOut) -> WorkedOut:
    return found.model_copy(update={"certainty": "likely"})


def _spoken(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def _span(period: Period) -> str:
    if (period.last - period.first).days >= 364:
        return str(period.first.year)
    is_a_month = period.first.day == 1 and period.first.month == period.last.month and period.last.day >= 28
    return f"{period.first:%B %Y}" if is_a_month else f"{_spoken(period.first)} to {_spoken(period.last)}"
