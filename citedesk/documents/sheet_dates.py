"""Dates that a sheet holds as text, or as counts of days whose format was lost."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from citedesk.documents.cell_dates import parse_moment
from citedesk.documents.cell_values import NO_DATE, moment_text
from citedesk.documents.grids import Cell

_DAY_COUNT = re.compile(r"[2-6]\d{4}(?:\.\d+)?")  # from 1954 to 2091
_DATE_NAME = re.compile(r"(?<!to[ _-])(?<![a-z])dates?(?![a-z])", re.IGNORECASE)  # not "Pay to date"


def write_dates_in_words(rows: Sequence[list[Cell]]) -> list[str]:
    """Changes the rows, and returns a warning if a date has two readings."""
    days = _days(dict.fromkeys(cell.text for row in rows for cell in row if cell.text[:1].isdigit()))
    names: dict[int, str] = {}  # for each column, the last words above
    for row in rows:
        for index, cell in enumerate(row):
            if cell.text[:1].isdigit():
                row[index] = replace(cell, text=_in_words(cell.text, days.get(cell.text), names.get(index, "")))
            elif _DATE_NAME.search(cell.text) or not _is_under_date(cell, names.get(index, ""), row):
                names[index] = cell.text
    doubtful = [text for text, day in days.items() if day is None]
    return [f"{text} could be day first or month first. Write such dates as 2026-04-03." for text in doubtful[:1]]


def _days(texts: Iterable[str]) -> dict[str, datetime | None]:
    """None for one with two readings. One date that proves the order of day and month settles it for all."""
    moments = {text: moment for text in texts if not NO_DATE.fullmatch(text) and (moment := parse_moment(text))}
    proofs = {moment.proves for moment in moments.values() if moment.proves}
    order = proofs.pop() if len(proofs) == 1 else None
    return {text: moment.value(order) if order or not moment.ambiguous else None for text, moment in moments.items()}


def _is_under_date(cell: Cell, name: str, row: Iterable[Cell]) -> bool:
    """A blank or a word among dates, as opposed to the name of a column in a later table."""
    return not cell.text or (bool(_DATE_NAME.search(name)) and any(each.text[:1].isdigit() for each in row))


def _in_words(text: str, day: datetime | None, column: str) -> str:
    if NO_DATE.fullmatch(text):
        return ""
    if _DAY_COUNT.fullmatch(text) and _DATE_NAME.search(column):
        return moment_text(datetime(1899, 12, 30) + timedelta(seconds=round(float(text) * 86400)))
    return moment_text(day) if day and not day.tzinfo else text
