"""Reads a CSV, TSV or XLSX file, as people save it, into typed columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc

from citedesk.documents.delimited import read_delimited
from citedesk.errors import CitedeskError, InputError, PackError, TooLargeError
from citedesk.tables.body import find_body
from citedesk.tables.columns import Column, ColumnReader
from citedesk.tables.grid import MAX_TABLE_BYTES, Grid, Integers, build_grid
from citedesk.tables.header import Header, find_header
from citedesk.tables.names import describe_missing, find_name, name_key
from citedesk.tables.numbers import parse_number
from citedesk.tables.options import TableOptions
from citedesk.tables.workbook import read_workbook

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm")
_NO_OPTIONS = TableOptions()


@dataclass(frozen=True)
class Table:
    name: str
    data: pa.Table  # string, int64, float64, bool, date32 or timestamp columns; a missing value is null
    lines: list[int]  # each row's line in the file, or its row in the sheet
    notes: list[str]  # what was left out or read in a special way, for the owner
    header: list[str]  # every column of the file, also those that were not asked for
    sheet: str | None = None
    hidden_columns: list[str] = field(default_factory=list)  # in the workbook
    other_sheets: list[str] = field(default_factory=list)  # those that hold a table too
    units: dict[str, str] = field(default_factory=dict)  # the currency sign or % that a column's cells bore
    flaws: dict[str, str] = field(default_factory=dict)  # why a column of mostly numbers or dates is text
    doubts: dict[str, str] = field(default_factory=dict)  # why a column is ambiguous; only from survey_table
    may_be_dates: dict[str, str] = field(default_factory=dict)  # numbers that may count days, and how to settle it
    title: str = ""  # the rows above the header

    def column(self, name: str) -> str:
        """The real name of a column, whatever case, spaces or underscores it is asked for in."""
        found = find_name(name, self.data.column_names)
        if found is None:
            raise InputError(describe_missing(self.name, [name], self.header))
        return found

    def numbers(self, name: str) -> pa.ChunkedArray:
        """A column as float64, or an error that names the cell in the way."""
        column = self.column(name)
        values = self.data[column]
        if pa.types.is_integer(values.type) or pa.types.is_floating(values.type) or values.null_count == len(values):
            return values.cast(pa.float64())
        cells = values.to_pylist()
        at = next((at for at, cell in enumerate(cells) if cell is not None and not parse_number(str(cell))), 0)
        raise InputError(
            self.flaws.get(column)
            or f"{self.name}, line {self.lines[at]}: {str(cells[at])[:60]!r} in {column} is not a number. "
            "Correct the column, or name another in the settings."
        )


def read_table(
    name: str,
    data: bytes,
    options: TableOptions = _NO_OPTIONS,
    *,
    expect: Sequence[str] = (),
    text_columns: Sequence[str] = (),
    only: Sequence[str] | None = None,
) -> Table:
    """`expect` and `only` name columns that must be there, which also finds the sheet and the header.

    With `only`, no column beyond those named in any of the three is read, so none can be in the way.
    `text_columns` hold ids: they stay text, with their leading zeros.
    """
    table = survey_table(name, data, options, expect=expect, text_columns=text_columns, only=only)
    if table.doubts:
        raise InputError("\n".join(list(table.doubts.values())[:5]))
    return table


def survey_table(
    name: str,
    data: bytes,
    options: TableOptions = _NO_OPTIONS,
    *,
    expect: Sequence[str] = (),
    text_columns: Sequence[str] = (),
    only: Sequence[str] | None = None,
) -> Table:
    """As read_table, but an ambiguous column is kept as text and listed in `doubts`."""
    required = list(dict.fromkeys([*expect, *(only or ())]))
    grid, header, other_sheets = _locate(name, _read_grids(name, data, options), required, options)
    rows, notes = find_body(grid, header)
    positions = _name_columns(grid, header, rows)
    names = list(positions)
    _check_layout(grid, header, rows, names, required)
    as_text = {find_name(wanted, names) for wanted in text_columns}
    used = set(names) if only is None else {find_name(wanted, names) for wanted in required} | as_text
    reader = ColumnReader(grid, rows, options)
    columns: dict[str, Column] = {
        column: reader.identifiers(column, position) if column in as_text else reader.typed(column, position)
        for column, position in positions.items()
        if column in used
    }
    notes = [
        *_sheet_note(grid, other_sheets),
        *notes,
        *grid.notes,
        *filter(None, (c.note or c.flaw for c in columns.values())),
    ]
    return Table(
        name=name,
        data=pa.table({title: column.values for title, column in columns.items()}),
        lines=grid.lines[rows].tolist(),
        notes=notes,
        header=names,
        sheet=grid.sheet,
        hidden_columns=[column for column, position in positions.items() if position in grid.hidden_columns],
        title=" ".join(cell for index in range(header.first) for cell in grid.row(index) if cell),
        other_sheets=other_sheets,
        units=_said_of(columns, "unit"),
        flaws=_said_of(columns, "flaw"),
        doubts=_said_of(columns, "doubt"),
        may_be_dates={title: column.note for title, column in columns.items() if column.may_be_dates},
    )


def read_table_file(file: Path, section: str = "records") -> bytes:
    """`section` is that of pack.yaml which names the file."""
    try:
        check_table_size(file.name, file.stat().st_size)
        return file.read_bytes()
    except OSError as error:
        fix = f"Put the table's file back, or correct {section}.file in pack.yaml."
        raise PackError(f"{file} cannot be read: {error.strerror}. {fix}") from error


def check_table_size(name: str, size: int) -> None:
    if size > MAX_TABLE_BYTES:
        raise TooLargeError(
            f"{name} is over the limit of {MAX_TABLE_BYTES // 10**6} MB. Leave out the columns or rows not needed."
        )


def _read_grids(name: str, data: bytes, options: TableOptions) -> list[Grid]:
    check_table_size(name, len(data))
    suffix = PurePath(name).suffix.lower()
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{name} has a password or is in the old XLS format. Save it as XLSX with no password.")
    if suffix and suffix not in TABLE_SUFFIXES:
        raise InputError(f"{name} is not a CSV, TSV or XLSX file. Save the table as one of those.")
    try:
        if data.startswith(b"PK\x03\x04"):
            return read_workbook(name, data, options.sheet)
        separator, rows = read_delimited(data)
        return [replace(build_grid(name, rows), separator=separator)]
    except CitedeskError as error:
        raise type(error)(f"{name} {error}") from error


def _locate(
    name: str, grids: list[Grid], wanted: Sequence[str], options: TableOptions
) -> tuple[Grid, Header, list[str]]:
    """The sheet with most of the wanted columns, or else the largest; its header; and the other sheets."""
    if not any(map(len, grids)):
        raise InputError(f"{name} is empty. Save it again with a header row and its rows.")
    if options.header_row:
        grids = [grid for grid in grids if options.header_row in grid.lines] or grids[:1]
    found = [(grid, header) for grid in grids if (header := find_header(grid, wanted, options.header_row))]
    found = [(grid, header) for grid, header in found if any(header.names)]
    if not found:
        raise InputError(
            f"{name} has no row of column names. Add one above the data, or set header_row in the settings."
        )
    tables = [(grid, header) for grid, header in found if len(grid) > header.last + 1] or found
    tables.sort(key=lambda pair: (pair[1].matches, len(pair[0]) * sum(map(bool, pair[1].names))), reverse=True)
    fitting = [
        repr(grid.sheet) for grid, header in tables if wanted and header.matches == len(set(map(name_key, wanted)))
    ]
    if len(fitting) > 1:
        raise InputError(
            f"{name} has these columns on the sheets {', '.join(fitting)}. "
            "Choose one with sheet in the settings, or --sheet for init."
        )
    others = [str(grid.sheet) for grid, header in tables[1:] if sum(map(bool, header.names)) > 1]
    return *tables[0], others


def _name_columns(grid: Grid, header: Header, rows: Integers) -> dict[str, int]:
    """A repeated name is numbered, and a column with values but no name is called by its position."""
    positions: dict[str, int] = {}
    taken: set[str] = set()
    for position, name in enumerate(header.names):
        if not name and not pc.any(pc.match_substring_regex(grid.column(position, rows), r"\S")).as_py():
            continue
        base = unique = name or f"Column {position + 1}"
        count = 1
        while name_key(unique) in taken:
            count += 1
            unique = f"{base} ({count})"
        taken.add(name_key(unique))
        positions[unique] = position
    return positions


def _said_of(columns: dict[str, Column], what: Literal["unit", "flaw", "doubt"]) -> dict[str, str]:
    return {title: said for title, column in columns.items() if (said := getattr(column, what))}


def _sheet_note(grid: Grid, others: list[str]) -> list[str]:
    return [f"Read the sheet {grid.sheet!r}, not {', '.join(map(repr, others))}."] if others else []


def _check_layout(grid: Grid, header: Header, rows: Integers, names: list[str], required: Sequence[str]) -> None:
    if missing := [wanted for wanted in required if not find_name(wanted, names)]:
        raise InputError(describe_missing(grid.label, missing, names))
    counts = Counter(map(name_key, header.names))
    for name in required:
        if counts[name_key(name)] > 1:
            place = grid.place(grid.lines[header.last])
            raise InputError(f"{place}: {counts[name_key(name)]} columns are called {name!r}. Rename all but one.")
    if not len(rows):
        raise InputError(f"{grid.label} has a header and no rows. Save it again with its rows.")
