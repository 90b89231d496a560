"""The records section of pack.yaml."""

import re
from pathlib import PurePath
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from citedesk.schemas import Strict
from citedesk.tables.options import TableOptions

SCORE_FIELD = "escalation_score"
RECOMMENDED_FIELD = "escalation_recommended"
MAX_TABLES = 30
UPLOADED = "(uploaded)/"  # what `file` starts with for a table that was added in the console

TableName = Annotated[str, Field(pattern=r"^\w{1,64}$")]


class Term(Strict):
    """Adds weight x clip((value - low) / (high - low), 0, 1) to the score. Yes counts as 1 and no as 0."""

    field: str
    weight: float = Field(default=1, allow_inf_nan=False)
    low: float = Field(default=0, allow_inf_nan=False)
    high: float = Field(default=1, allow_inf_nan=False)

    @model_validator(mode="after")
    def _spans_a_range(self) -> Self:
        if self.high <= self.low:
            raise ValueError("high must be above low")
        return self


class Escalation(Strict):
    terms: list[Term] = Field(min_length=1)
    percentile: float = Field(default=80, ge=0, le=100)


class TableConfig(TableOptions):
    file: str = "records.csv"
    id: str | None = None  # by default the main table's first column; the others need none
    owner: str | None = None  # by default the main table's id column. If it is a link, the linked row's owner
    audience: Literal["owner", "staff", "everyone"] = "owner"
    links: dict[str, str] = {}  # column: the table, or table.column, that its values point at
    manager: str | None = None  # holds the id or name of another row, whose owner may see this row's id and name
    id_pattern: str | None = None  # by default the shapes of the table's own ids
    names: list[str] = []  # what people call one row; by default taken from the id column and the file name
    fields: list[str] | None = None  # the allow-list; by default every column
    unhide: list[str] = []  # fields that are used although the workbook hides them
    staff_fields: list[str] = []
    private_fields: list[str] = []  # for the row's owner and admins, and not for other staff
    team_fields: list[str] = []  # that a manager sees of their own team, besides the id and name
    summary: list[str] | None = None  # what a lookup gives when no field is asked for; by default all fields
    words: dict[str, list[str]] = {}  # what people call a column; answers use the first
    escalation: Escalation | None = None
    hold_doubtful: bool = True  # off for a table whose rows are all new each time
    refresh_from: str | None = Field(default=None, pattern=r"^[^/]+/.+")  # a source's name, then a pattern of paths

    @field_validator("id_pattern")
    @classmethod
    def _compiles(cls, pattern: str | None) -> str | None:
        try:
            if pattern is not None and re.fullmatch(f"(?:{pattern})", ""):
                raise ValueError("the pattern matches empty text. Make it match one whole id")
        except re.error as error:
            raise ValueError(f"not a regular expression ({error}). Write one such as 'ID-\\d+'") from error
        return pattern


class RecordsConfig(TableConfig):
    """The main table, and the others under `tables`."""

    tool: str = Field(default="check_record", pattern=r"^[a-z][a-z0-9_]{0,63}$")
    name: TableName | None = None  # what links call the main table; by default its file's name
    tables: dict[TableName, TableConfig] = Field(default={}, max_length=MAX_TABLES - 1)

    @property
    def main_name(self) -> str:
        return self.name or table_name(PurePath(self.file).stem)

    @property
    def every_table(self) -> dict[str, TableConfig]:
        return {self.main_name: self, **self.tables}

    @property
    def any_id_pattern(self) -> str | None:
        patterns = dict.fromkeys(table.id_pattern for table in self.every_table.values() if table.id_pattern)
        return "|".join(f"(?:{pattern})" for pattern in patterns) if len(patterns) > 1 else next(iter(patterns), None)

    def part_of(self, key: str) -> str:
        """The name that a table is stored under."""
        return "" if key == self.main_name else key

    def linked_columns(self, name: str) -> list[str]:
        """The columns of a table that links start or end at."""
        ends = [target.partition(".") for table in self.every_table.values() for target in table.links.values()]
        return [*self.every_table[name].links, *(column for table, _, column in ends if table == name and column)]

    @model_validator(mode="after")
    def _links_lead_somewhere(self) -> Self:
        if self.main_name in self.tables:
            raise ValueError(f"{self.main_name} is the main table's name too. Rename one of them")
        tables = self.every_table
        for name, table in tables.items():
            if table is not self and "file" not in table.model_fields_set:
                raise ValueError(f"the table {name} has no file. Add its file")
            for column, (target, _, key) in ((c, end.partition(".")) for c, end in table.links.items()):
                if target not in tables:
                    raise ValueError(f"{name} links {column} to {target}, which is none of {', '.join(tables)}")
                if target == name:
                    raise ValueError(f"{name} links {column} to itself. For a line manager, set manager instead")
                if not (key or tables[target].id or tables[target] is self):
                    raise ValueError(f"{name} links {column} to {target}, which has no id. Write {target}.COLUMN")
        return self


def table_name(stem: str) -> str:
    return re.sub(r"\W+", "_", stem.casefold()).strip("_")[:60] or "records"
