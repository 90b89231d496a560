"""The pack.yaml keys that settle what a table's file leaves open."""

from typing import Literal

from pydantic import Field

from citedesk.documents.cell_dates import DateOrder
from citedesk.schemas import Strict

DecimalMark = Literal[".", ","]


class TableOptions(Strict):
    sheet: str | int | None = None  # a name, or a position counted from 1
    header_row: int | None = Field(default=None, ge=1)  # of two header rows, either
    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None
    date_columns: list[str] | None = None  # those whose numbers count days as a spreadsheet does
