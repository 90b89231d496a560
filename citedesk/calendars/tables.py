"""The calendars in a document: sections whose rows or list items each name a day."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from weakref import WeakKeyDictionary

from dateutil.parser import parserinfo

from citedesk.library.corpus import IndexedDocument
from citedesk.library.passages import Passage
from citedesk.text.dates import Period, dates
from citedesk.text.outline import cells_of

_MAY_HOLD_A_DATE = re.compile(r"\d[-/.]\d|\d\w{0,2} (?:of )?[A-Z][a-z]{2}|[A-Z][a-z]{2,8}\.? \d")
_NOT_THEIRS = re.compile(r"no|n|false|n/a|\W*|\[not ticked\]", re.IGNORECASE)
_FEWEST_DAYS, _LONGEST_NAME = 3, 80


@dataclass(frozen=True)
class Entry:
    day: date
    name: str
    passage: Passage
    line: str
    remark: str = ""  # where its row differs from nearly all others, as in "Leeds: working day"

    @property
    def label(self) -> str:
        return f"{self.name} ({self.remark})" if self.remark else self.name


@dataclass(frozen=True)
class Calendar:
    titles: tuple[str, ...]  # its headings, and what its column of names is called
    entries: Sequence[Entry]
    recurs: bool = False  # each entry is the same event, such as a pay day


_found: WeakKeyDictionary[IndexedDocument, tuple[int, list[Calendar]]] = WeakKeyDictionary()


def a_year_on(day: date) -> date:
    return date(day.year + 1, day.month, 1) + timedelta(days=day.day - 1)


def calendars_in(document: IndexedDocument, today: date) -> list[Calendar]:
    if _found.get(document, (0, []))[0] != today.year:
        sections = groupby(document.passages, lambda passage: passage.heading)
        _found[document] = today.year, [one for _, passages in sections for one in _calendar(list(passages), today)]
    return _found[document][1]


def _calendar(passages: Sequence[Passage], today: date) -> Iterator[Calendar]:
    """A section in which three or more rows or list items each name one day."""
    with_dates = [passage for passage in passages if _MAY_HOLD_A_DATE.search(passage.as_written)]
    lines = {line: passage for passage in with_dates for line in passage.whole_text.split("\n")}
    dated = [line for line in lines if _MAY_HOLD_A_DATE.search(line)]
    if len(dated) < _FEWEST_DAYS:
        return
    heading = passages[0].heading
    years = set(re.findall(r"\b20\d\d\b(?![-/ ]\d\d\b)", f"{heading} {passages[0].source}"))
    year = int(min(years)) if len(years) == 1 else None
    entries = _entries({line: lines[line] for line in dated}, year, today)
    if len(entries) >= _FEWEST_DAYS and len({entry.name for entry in entries}) > 1:
        columns = [name for name, cell in cells_of(entries[0].line) if cell and cell in entries[0].name]
        yield Calendar((*heading.split(" > ")[-2:], *columns), entries)
    elif not entries:
        yield from _by_column({line: lines[line] for line in dated}, date(year or today.year, 1, 1))


def _entries(lines: Mapping[str, Passage], year: int | None, today: date) -> list[Entry]:
    counts, odd = Counter(cell for line in lines for _, cell in cells_of(line)), _odd_cells(list(lines))
    return [
        Entry(*read, passage, line, "; ".join(": ".join(cell) for cell in cells_of(line) if cell in odd))
        for line, passage in lines.items()
        for read in _read(line, year, today, counts)
    ]


def _by_column(lines: Mapping[str, Passage], start: date) -> Iterator[Calendar]:
    """Where a row has several days, or nothing but its day, the column's name says what happens on it."""
    columns: dict[str, list[Entry]] = defaultdict(list)
    for line, passage in lines.items():
        for name, cell in cells_of(line):
            whole = (one for one in dates(cell, start) if one.written == cell and one.first == one.last)
            columns[name] += [Entry(one.first, name, passage, line) for one in whole if not one.is_ambiguous]
    return (Calendar((name,), own, recurs=True) for name, own in columns.items() if len(own) >= _FEWEST_DAYS)


def _odd_cells(lines: Sequence[str]) -> set[tuple[str, str]]:
    """Of a column with two values, the one that few rows have."""
    columns: dict[str, Counter[str]] = defaultdict(Counter)
    for name, cell in (cell for line in lines for cell in cells_of(line)):
        columns[name][cell] += 1
    pairs = {name: counts.most_common() for name, counts in columns.items() if len(counts) == 2}
    few = {(name, second[0]) for name, (first, second) in pairs.items() if 2 * second[1] < first[1]}
    return {(name, cell) for name, cell in few if _without_a_weekday(cell)}


def _read(line: str, year: int | None, today: date, counts: Counter[str]) -> Iterator[tuple[date, str]]:
    """A day without a year is in the heading's, or else comes round every year.

    `counts` has the table's cells. One that many rows share is a place or a kind, not the day's name.
    """
    cells = cells_of(line)
    others = [cell for _, cell in cells] or [line.lstrip(" -")]  # a date in a column's name is no row's own
    if not (period := _the_day(others, date(year or today.year, 1, 1))):
        return
    if any(_NOT_THEIRS.fullmatch(cell) for cell in others) or (
        not cells and line.endswith(".") and line[0] not in " -"
    ):
        return
    others.sort(key=lambda cell: counts[cell] >= _FEWEST_DAYS)
    names = (_without_a_weekday(cell.replace(period.written, "")) for cell in others)
    name = next((name for name in names if re.search(r"[^\W\d_]{3}", name)), "")
    if 0 < len(name) <= _LONGEST_NAME:
        yield period.first, name
        if period.year_is_assumed and not year:
            yield a_year_on(period.first), name


def _the_day(cells: Sequence[str], start: date) -> Period | None:
    found = [one for one in dates("; ".join(cells), start) if one.first == one.last]
    found = [one for one in found if one.written in cells] or found  # a note may name another day
    is_plain = len(found) == 1 and not found[0].is_ambiguous and re.search(r"\d", found[0].written)
    return found[0] if is_plain else None


def _without_a_weekday(text: str) -> str:
    pieces = [piece.strip() for piece in re.split(r"[:,–—]| - |\(\s*\)", text)]
    return ", ".join(one for one in pieces if one and parserinfo().weekday(one.strip("()")) is None).strip(" -.")
