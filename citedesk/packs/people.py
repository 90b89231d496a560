"""The people section of pack.yaml, and `applies_to` wherever it stands."""

from typing import Annotated

from pydantic import BeforeValidator, Field, StringConstraints

from citedesk.schemas import Strict

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100, pattern=r"^[^\x00-\x1f]+$")
]


def _listed(value: object) -> object:
    values = value if isinstance(value, list | tuple) else [value]
    if any(isinstance(one, bool) for one in values):
        raise ValueError("YAML reads yes, no, on and off as true or false. Put the value in quotation marks")
    return [str(one) if isinstance(one, int) else one for one in values]


Values = Annotated[list[Name], Field(min_length=1, max_length=250), BeforeValidator(_listed)]
AppliesTo = Annotated[dict[Name, Values], Field(max_length=10)]  # it applies where every column has one of its values


class FactColumns(Strict):
    """Which columns of a person's own rows hold the facts that rules go by."""

    started: Name | None = Field(default=None, description="The day on which their service began.")
    probation: Name | None = Field(default=None, description="The last day of probation, or a status.")
    on_probation: list[Name] = Field(default=[], description="Where that is a status, its values for probation.")
    contract: list[Name] = Field(default=[], description="The kind of contract, and full-time or part-time.")
    department: Name | None = Field(default=None, description="Their department.")
    groups: list[Name] = Field(default=[], description="Others that rules name, such as a grade, a site or a shift.")
    weekly_hours: Name | None = Field(default=None, description="Contracted hours a week.")
    weekly_days: Name | None = Field(default=None, description="Working days a week.")
    full_time_hours: float | None = Field(default=None, gt=0, le=80, description="The hours of a full week.")
    fte: Name | None = Field(default=None, description="Their share of a full week, such as 0.8.")
    pay: Name | None = Field(default=None, description="Their salary or hourly rate.")
    balances: list[Name] = Field(default=[], description="Other amounts of theirs, such as the leave that is left.")

    @property
    def every_group(self) -> list[str]:
        return [*self.contract, *filter(None, [self.department]), *self.groups]

    @property
    def columns(self) -> list[str]:
        named = self.started, self.probation, self.weekly_hours, self.weekly_days, self.fte, self.pay
        return [*self.every_group, *filter(None, named), *self.balances]


class PeopleConfig(Strict):
    facts: FactColumns = FactColumns()
    differ_by: list[Name] = []  # columns by which tables and lists in documents differ, besides those of applies_to
    also_called: dict[Name, Values] = {}  # other names for a column's value
    own_place: Name = "where you work"
    only_listed: bool = False  # a user who never owned a row is not let in either
    left_when: dict[Name, Values] | None = None  # a column's values that mean someone has left; by default, by meaning
