"""Which days a note's dates can mean."""

import re
from dataclasses import dataclass, replace
from datetime import date

from dateutil.relativedelta import relativedelta

from citedesk.text.dates import Period, dates

Days = tuple[date, date]  # the first and the last that it can be


@dataclass(frozen=True)
class Calendar:
    today: date  # the note's own, from which "last year" is counted
    orders: tuple[bool, ...] = (True, False)  # whether the day may come first, and whether the month may
    written: Days | None = None

    def periods(self, text: str) -> list[Period]:
        """Each covers all that it can mean. A note reports what has been, so a reading in the past wins."""
        readings: dict[int, list[Period]] = {}
        for day_first in self.orders:
            for period in dates(text, self.today, day_first=day_first):
                readings.setdefault(period.start, []).append(self._in_the_past(period))
        found = []
        for each in readings.values():
            past = [period for period in each if period.first <= self.today] or each
            first, last = min(period.first for period in past), max(period.last for period in past)
            found.append(replace(past[0], first=first, last=max(first, min(last, self.today))))
        return found

    def _in_the_past(self, period: Period) -> Period:
        if period.year_is_assumed and period.first > self.today:
            year = relativedelta(years=1)
            return replace(period, first=period.first - year, last=period.last - year)
        return period


def calendar_of(note: str, today: date) -> Calendar:
    """A date such as 12/30/2025 shows the order of all the others."""
    written = re.findall(r"(?<![\d/.-])(\d\d?)[/.-](\d\d?)[/.-]\d\d", note)
    orders = {int(one) > 12 for one, other in written if max(int(one), int(other)) > 12}
    return Calendar(today, tuple(orders or (True, False)))
