"""The sheets of an XLSX workbook, with each cell written as the text that a CSV file would hold."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from citedesk.errors import InputError, TooLargeError
from citedesk.tables.grid import Grid, build_grid, check_extent
from citedesk.tables.names import find_name
from citedesk.tables.numbers import looks_grouped

MAX_UNPACKED_BYTES = 500_000_000
_FORMAT_SAMPLE_ROWS = 100
_TELLING_FORMAT = re.compile(rb'<xf [^>]*numFmtId="(9|10)"|formatCode="([^"]*%|[^"#.]*00)')
_UNCALCULATED = re.compile(rb"</f>(<v ?/>|<v></v>)?</c>")
_SHOWN_OTHERWISE = re.compile(r'[^"]*%|("[^"]*"|\\.|[-0])*00')

Formats = dict[tuple[int, int], str]  # by line and column


def read_workbook(name: str, data: bytes, sheet: str | int | None) -> list[Grid]:
    """The sheet asked for, or else every visible one."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            notes = _inspect(name, archive)
            styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = _chosen_sheets(name, book, sheet)
        formats = _cell_formats(data, titles) if _TELLING_FORMAT.search(styles) else {}
        return [replace(_read_sheet(name, book, title, formats.get(title, {})), notes=notes) for title in titles]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise InputError(f"{name} is damaged or is not an XLSX workbook. Open it and save it again as XLSX.") from error


def _inspect(name: str, archive: zipfile.ZipFile) -> tuple[str, ...]:
    """Checks the limits first: calamine sets memory aside for the whole rectangle around a sheet's cells."""
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise TooLargeError(
            f"{name} unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB, the limit. Save the table's sheet as CSV."
        )
    uncalculated = False
    for entry in archive.namelist():
        if "worksheets/" not in entry or not entry.endswith(".xml"):
            continue
        rows = columns = 0
        with archive.open(entry) as stream:
            tail = b""
            while block := stream.read(4_000_000):
                block = tail + block
                if filled := re.findall(rb' r="([A-Z]{1,3})(\d{1,9})"[^>/]*>', block):
                    rows = max(rows, int(filled[-1][1]))
                    columns = max(columns, *map(_column_number, {letters for letters, _ in filled}))
                    check_extent(name, rows * columns, columns)
                uncalculated |= any(_lacks_result(block, found) for found in _UNCALCULATED.finditer(block))
                tail = block[-200:]
    if uncalculated:
        return (f"{name} has formulas with no saved result, read as empty. Open it in a spreadsheet and save it.",)
    return ()


def _lacks_result(block: bytes, formula_end: re.Match[bytes]) -> bool:
    """A formula that gave empty text has a result all the same."""
    start = block.rfind(b"<c ", 0, formula_end.start())
    return b't="str"' not in block[start : formula_end.start()]


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _chosen_sheets(name: str, book: CalamineWorkbook, wanted: str | int | None) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    titles = [sheet.name for sheet in sheets]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if found := find_name(str(wanted), titles):
        return [found]
    if isinstance(wanted, int) and 1 <= wanted <= len(titles):
        return [titles[wanted - 1]]
    raise InputError(f"{name} has no sheet {wanted!r}; it has {', '.join(titles)}. Name one of those as the sheet.")


def _cell_formats(data: bytes, titles: list[str]) -> dict[str, Formats]:
    """The formats of the numbers in the first rows. calamine, which is ten times faster, does not give formats."""
    import openpyxl

    formats: dict[str, Formats] = {title: {} for title in titles}
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for title in titles:
                book[title].reset_dimensions()
                for row in book[title].iter_rows(max_row=_FORMAT_SAMPLE_ROWS):
                    numbers = (cell for cell in row if type(cell.value) in (int, float))
                    formats[title].update({(cell.row, cell.column - 1): cell.number_format for cell in numbers})
    except (KeyError, IndexError, TypeError, ValueError, OSError, SyntaxError) as error:
        raise CalamineError(str(error)) from error
    return formats


def _read_sheet(name: str, book: CalamineWorkbook, title: str, formats: Formats) -> Grid:
    sheet = book.get_sheet_by_name(title)
    values = sheet.to_python(skip_empty_area=False)
    spans = {}
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        if top >= len(values) or left >= len(values[top]):
            continue
        spans[top + 1, left] = right
        # A label merged down several rows belongs to each; an amount would be counted several times.
        if left == right and isinstance(values[top][left], str):
            for row in values[top + 1 : bottom + 1]:
                row[left] = values[top][left]
    return replace(build_grid(name, _numbered_rows(values, formats)), sheet=title, spans=spans)


def _numbered_rows(values: list[list[Any]], formats: Formats) -> Iterator[tuple[int, list[str]]]:
    """Below the rows whose formats are known, a column goes on as it ended."""
    current: dict[int, str] = {}
    for line, row in enumerate(values, 1):
        if line <= _FORMAT_SAMPLE_ROWS:
            current |= {column: code for column in range(len(row)) if (code := formats.get((line, column)))}
            current = {column: code for column, code in current.items() if _SHOWN_OTHERWISE.fullmatch(code)}
        cells = [value if type(value) is str else _as_text(value) for value in row]
        for column, code in current.items():
            if type(row[column]) in (int, float):
                cells[column] = _as_shown(row[column], code)
        yield line, cells


def _as_text(value: object) -> str:
    if isinstance(value, float):
        text = f"{value:.15g}"  # a spreadsheet's own precision, which hides 0.1 + 0.2
        if value.is_integer() and abs(value) < 1e18:
            return str(int(value))
        # A stored 1.234 is not open to doubt, so it must not look like 1234 with a thousands point.
        return text + "0" if text[-4:-3] == "." and looks_grouped(text) else text
    if isinstance(value, datetime):
        return value.isoformat(" ")
    return str(value)


def _as_shown(value: float, code: str) -> str:
    """0.11 shown as 11%, and 42 shown as 00042 or EMP-0042, are read as they are shown."""
    if code.endswith("%"):
        return _as_text(float(Decimal(repr(value)) * 100)) + "%"
    if value < 0 or not float(value).is_integer():
        return _as_text(value)
    parts = re.findall(r'"[^"]*"|\\.|.', code)
    digits = list(str(int(value)).zfill(parts.count("0")))
    surplus = len(digits) - parts.count("0")
    digits[: surplus + 1] = ["".join(digits[: surplus + 1])]
    return "".join(digits.pop(0) if part == "0" else part.strip('"').removeprefix("\\") for part in parts)
