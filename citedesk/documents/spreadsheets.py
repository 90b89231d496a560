"""A spreadsheet as a document: each row as it is shown, under its sheet's name and with its column names."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from citedesk.documents.cell_values import value_text
from citedesk.documents.delimited import read_delimited
from citedesk.documents.drawn_text import is_shown, paragraphs
from citedesk.documents.grids import Cell, Row
from citedesk.documents.limits import MAX_SHEET_ROWS, MAX_TABLE_COLUMNS, MAX_UNPACKED_BYTES
from citedesk.documents.model import Block, Document
from citedesk.documents.office import parse_xml, reporting_damage
from citedesk.documents.prose import COLOUR_CODES, listed, tidy
from citedesk.documents.sheet_dates import write_dates_in_words
from citedesk.documents.sheet_tables import Rows, filled, table_blocks_of, tables_in
from citedesk.documents.signs import in_font
from citedesk.documents.workbook import Look, Sheet, WorkbookReader
from citedesk.errors import TooLargeError

_PERSONAL = re.compile(r"\S+@\S+\.\w+|[A-Za-z]{1,5}-?\d{3,}")  # an e-mail address or an id
_LIST_LENGTH = 3


def read_xlsx(data: bytes) -> Document:
    hidden: list[str] = []

    def visible(titles: dict[str, bool]) -> list[str]:
        hidden.extend(title for title, is_visible in titles.items() if not is_visible)
        return [title for title in titles if title not in hidden]

    sheets = WorkbookReader(_cell, Cell(""), check_extent, MAX_UNPACKED_BYTES).sheets(data, visible)
    with reporting_damage("an XLSX workbook"):
        boxes = {sheet.title: [block for xml in sheet.drawings for block in _text_boxes(xml)] for sheet in sheets}
    return sheets_document(sheets, hidden, boxes)


def _text_boxes(drawing: bytes) -> list[Block]:
    """A fallback is for older programs: "This shape represents a slicer"."""
    shapes = parse_xml(drawing).xpath("//*[local-name()='sp'][not(ancestor::*[local-name()='Fallback'])]")
    return [block for shape in shapes if is_shown(shape) for block in paragraphs(shape)]


def read_csv(data: bytes) -> Document:
    sheet: Sheet[Cell] = Sheet("")
    for number, (_, texts) in enumerate(read_delimited(data)[1], 1):
        if last := max((index for index, text in enumerate(texts, 1) if text.strip()), default=0):
            check_extent(number, last)
            sheet.rows[number] = [Cell(tidy(COLOUR_CODES.sub("", text))) for text in texts[:last]]
    return sheets_document([sheet], [], {})


def check_extent(rows: int, columns: int) -> None:
    if rows > MAX_SHEET_ROWS or columns > MAX_TABLE_COLUMNS:
        raise TooLargeError(
            f"is over the limit of {MAX_SHEET_ROWS:,} rows or {MAX_TABLE_COLUMNS} columns for a document. "
            "Add it as a table of records, or split it."
        )


def sheets_document(sheets: Sequence[Sheet[Cell]], hidden: Sequence[str], boxes: Mapping[str, list[Block]]) -> Document:
    """`boxes` is the text that floats over each sheet, by its title."""
    check_extent(sum(len(sheet.rows) for sheet in sheets), 0)
    blocks: list[Block] = []
    lists_records = False
    warnings = [f"{listed('Hidden sheet', hidden)}: left out. Unhide what should be read."] if hidden else []
    for sheet in sheets:
        notes = write_dates_in_words(list(sheet.rows.values())) + _notes(sheet)
        tables = list(tables_in(_visible_rows(sheet)))
        found = [*(block for table in tables for block in table_blocks_of(table)), *boxes.get(sheet.title, ())]
        blocks += (block.inside(tidy(sheet.title)) for block in found)
        lists_records |= _looks_personal(sheet.rows) or any(map(_looks_personal, tables))
        warnings += (f"Sheet {sheet.title}: {note}" if sheet.title else note for note in notes)
    return Document(blocks, warnings=warnings, lists_records=lists_records)


def _notes(sheet: Sheet[Cell]) -> list[str]:
    notes = []
    if any(number in sheet.rows for number in sheet.hidden_rows) or sheet.hidden_columns:
        notes.append("Hidden rows or columns were left out. Unhide what should be read.")
    if sheet.uncalculated:
        notes.append(f"{listed('Cell', sheet.uncalculated)}: a formula has no saved result. Open and save the file.")
    return notes


def _cell(value: Any, look: Look) -> Cell:
    if isinstance(value, str | bool):
        text = in_font(value, look.font) if isinstance(value, str) else str(value).upper()
    else:
        text = value_text(value, look.number_format)
    return Cell("" if look.struck else tidy(text), look.bold)


def _visible_rows(sheet: Sheet[Cell]) -> Rows:
    width = max(map(len, sheet.rows.values()), default=0)
    rows = {number: [Cell(cell.text, cell.stressed) for cell in row] for number, row in sheet.rows.items()}
    for row in rows.values():
        row += (Cell("") for _ in range(width - len(row)))
    for top, left, bottom, right in sheet.merges:
        if top in rows and left < width:
            for number in rows.keys() & range(top, min(bottom, MAX_SHEET_ROWS) + 1):
                rows[number][left : right + 1] = [rows[top][left]] * (min(right + 1, width) - left)
    shown = [index for index in range(width) if index not in sheet.hidden_columns]
    return {number: [row[index] for index in shown] for number, row in rows.items() if number not in sheet.hidden_rows}


def _looks_personal(table: Mapping[int, Row]) -> bool:
    rows = [row for row in table.values() if filled(row) > 2]
    enough = max(_LIST_LENGTH, (len(rows) - 1) * 0.8)
    columns = zip(*rows, strict=False)
    return any(len({cell.text for cell in column if _PERSONAL.fullmatch(cell.text)}) >= enough for column in columns)
