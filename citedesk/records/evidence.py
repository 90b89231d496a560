"""What the record tool found, typed so that a page can draw a card or a small table."""

from datetime import datetime

from citedesk.records.query import TableQuery
from citedesk.records.table import Value
from citedesk.schemas import Evidence, Strict


class Cell(Strict):
    name: str
    label: str
    value: Value


class RecordCard(Strict):
    id: str
    line: int
    cells: list[Cell]


class Total(Strict):
    query: TableQuery
    filter: str  # in words; empty for the whole table
    matched: int
    value: Value = None  # the figure, where there is just one
    header: list[str] = []  # of a list, or of a figure for each group
    rows: list[list[Value]] = []


class RecordEvidence(Evidence):
    kind: str = "records"
    records: list[RecordCard] = []
    totals: list[Total] = []
    not_found: list[str] = []
    updated_at: datetime | None = None
