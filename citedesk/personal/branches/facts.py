"""What is known of the person who asks, worked out by code from their rows, their words and today's date."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from citedesk.packs.people import FactColumns
from citedesk.queries.schema import Value
from citedesk.scoping.setting import as_text
from citedesk.scoping.traits import Trait
from citedesk.text.quantities import Quantity

YEARS, MONTHS, DAYS = SERVICE = ("service_years", "service_months", "service_days")  # each counts completed ones
PROBATION, HOURS, WORKDAYS, FULL_WEEK = "on_probation", "weekly_hours", "weekly_days", "full_time_hours"
FTE, HOURLY_PAY = "fte", "hourly_pay"
PATTERN = Trait("working pattern", ["full-time", "part-time"])

_LABELS = {HOURS: "your hours a week", WORKDAYS: "your days a week", FULL_WEEK: "a full week's hours", FTE: "your FTE"}
_LONGEST_YEARS = 150
_SURELY_PART_TIME = Decimal("0.85")  # of a full week; a little less than one may be another site's full week


@dataclass(frozen=True)
class Amount:
    value: Decimal
    unit: str = ""
    label: str = ""


@dataclass(frozen=True)
class Facts:
    today: date
    started: date | None = None
    on_probation: bool | None = None
    probation_ends: date | None = None
    groups: Mapping[str, str] = field(default_factory=dict)  # by column
    amounts: Mapping[str, Amount] = field(default_factory=dict)  # by name
    said: frozenset[str] = frozenset()  # the facts that the asker gave, which no record bears out
    is_earlier: bool = False  # `today` is a day gone by, on which the rule counts service

    def __getitem__(self, name: str) -> Decimal | bool | str | None:
        """None where it is not known."""
        if name in SERVICE:
            if not (served := self.service) or not self.started:
                return Decimal(0) if self.started else None
            counts = served.years, served.years * 12 + served.months, (self.today - self.started).days
            return Decimal(counts[SERVICE.index(name)])
        if name == PROBATION:
            return self.on_probation
        return self.amounts[name].value if name in self.amounts else self.groups.get(name)

    @property
    def service(self) -> relativedelta | None:
        return relativedelta(self.today, min(self.started, self.today)) if self.started else None

    def told(self, name: str, value: str, is_own: bool = False) -> "Facts":
        """With what the asker has said in place of the record's word."""
        facts = self if is_own else replace(self, said=self.said | {name})
        if name in SERVICE:
            return replace(facts, started=self.today - span_of(name, Decimal(value)), said=self.said | {*SERVICE})
        if name == PROBATION:
            return replace(facts, on_probation=value == "yes", probation_ends=None)
        if name in (HOURS, WORKDAYS, FTE):
            return replace(facts, amounts={**self.amounts, name: Amount(Decimal(value), label=_LABELS[name])})
        return replace(facts, groups={**self.groups, name: value})


def span_of(name: str, number: Decimal) -> relativedelta:
    """No longer than a life, so that a date can be counted from it."""
    if name == DAYS:
        return relativedelta(days=min(int(abs(number)), 365 * _LONGEST_YEARS))
    return relativedelta(months=min(int(abs(number) * (12 if name == YEARS else 1)), 12 * _LONGEST_YEARS))


def measured_by(length: Quantity) -> tuple[str, Decimal] | None:
    """The fact that a length of time can be set against, with the length in that fact's unit."""
    if length.counted == FTE:
        return FTE, length.value
    if length.unit == "hour" or (length.unit == "day" and length.per == "week"):
        return (HOURS if length.unit == "hour" else WORKDAYS), length.value
    if length.unit == "year" and length.value > _LONGEST_YEARS:  # as in a column of calendar years
        return None
    if length.unit == "year" and length.value % 1 == 0:
        return YEARS, length.value
    steps = {"year": (MONTHS, 12), "month": (MONTHS, 1), "week": (DAYS, 7), "day": (DAYS, 1)}.get(length.unit)
    return steps and (steps[0], length.value * steps[1])


def from_record(
    columns: FactColumns, profile: Mapping[str, Value], amounts: Mapping[str, Amount], today: date
) -> Facts:
    """`profile` is the asker's row, by column."""
    probation = profile.get(columns.probation or "")
    ends = _day(probation)
    groups = {column: as_text(profile[column]) for column in columns.every_group if column in profile}
    week = {
        name: Amount(Decimal(str(value)), label=_LABELS[name])
        for name, value in (
            (HOURS, profile.get(columns.weekly_hours or "")),
            (WORKDAYS, profile.get(columns.weekly_days or "")),
            (FULL_WEEK, columns.full_time_hours),
            (FTE, profile.get(columns.fte or "")),
        )
        if isinstance(value, int | float)
    }
    if share := _share_of_a_week(week):
        groups |= {} if _SURELY_PART_TIME < share < 1 else {PATTERN.column: PATTERN.values[share < 1]}
    if columns.on_probation:
        on_probation = None if probation is None else as_text(probation) in columns.on_probation
    else:
        on_probation = today <= ends if ends else None
    return Facts(today, _day(profile.get(columns.started or "")), on_probation, ends, groups, {**amounts, **week})


def _share_of_a_week(week: Mapping[str, Amount]) -> Decimal | None:
    if FTE in week:
        return week[FTE].value
    return week[HOURS].value / week[FULL_WEEK].value if HOURS in week and FULL_WEEK in week else None


def _day(value: Value) -> date | None:
    try:
        return date.fromisoformat(str(value)[:10])
    except ValueError:
        return None
