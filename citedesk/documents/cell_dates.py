"""Dates and times as people write them: 2026-04-03, 03/04/2026, 3.4.26, 3 Apr 2026, April 3, 2026 2:30 PM."""

import re
from datetime import date, datetime, time
from typing import Literal, NamedTuple

DateOrder = Literal["dmy", "mdy"]

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:size]: n for n, name in enumerate(_MONTHS.split(), 1) for size in (3, 4, len(name))}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_CLOCK = (
    r"(?:(?:T|,? +| at )(?P<hour>\d\d?):(?P<rest>\d\d(?::\d\d(?:\.\d+)?)?) ?(?P<half>[ap]m)?"
    r" ?(?P<zone>Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)?)?"
)
_FORMS = [
    re.compile(_WEEKDAY + form + _CLOCK, re.I | re.A)
    for form in (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<first>\d\d?)(?P<mark>[-/])(?P<second>\d\d?)(?P=mark)" + _YEAR,
        r"(?P<first>\d\d(?=\.\d\d\.)|\d\d?(?=\.\d\d?\.\d{4}))\.(?P<second>\d\d?)\." + _YEAR,
        r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ](?P<month>[a-z]{3,9})[.,]?[-/ ]" + _YEAR,
        r"(?P<month>[a-z]{3,9})\.?[- ](?P<day>\d\d?)(?:st|nd|rd|th)?,?[- ]" + _YEAR,
    )
]
_YEARS_AHEAD = 15  # a two-digit year further ahead than this is in the last century


class Moment(NamedTuple):
    """A cell's value if the day comes first, and if the month does; None where that cannot be."""

    day_first: datetime | None
    month_first: datetime | None

    @property
    def ambiguous(self) -> bool:
        return None not in self and self.day_first != self.month_first

    @property
    def proves(self) -> DateOrder | None:
        if self.month_first is None:
            return "dmy"
        return "mdy" if self.day_first is None else None

    def value(self, order: DateOrder | None) -> datetime | None:
        return self.month_first if (self.proves or order) == "mdy" else self.day_first


def parse_moment(text: str) -> Moment | None:
    found = next((match for form in _FORMS if (match := form.fullmatch(text))), None)
    if not found:
        return None
    parts = found.groupdict()
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if 2000 + year <= date.today().year + _YEARS_AHEAD else 1900
    try:
        clock = _clock(found)
    except ValueError:
        return None
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        moment = Moment(_moment(year, second, first, clock), _moment(year, first, second, clock))
    else:
        month = int(parts["month"]) if parts["month"].isdigit() else _MONTH_NUMBERS.get(parts["month"].lower(), 0)
        value = _moment(year, month, int(parts["day"]), clock)
        moment = Moment(value, value)
    return moment if any(moment) else None


def _clock(found: re.Match[str]) -> time:
    if not found["hour"]:
        return time()
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"].lower() == "pm" else 0)
    zone = found["zone"] or ""
    return time.fromisoformat(f"{hour:02}:{found['rest']}{'Z' if zone.isalpha() else zone}")


def _moment(year: int, month: int, day: int, clock: time) -> datetime | None:
    try:
        return datetime.combine(date(year, month, day), clock)
    except ValueError:
        return None
