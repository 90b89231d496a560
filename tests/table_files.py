"""Tables as bytes, for the tests of the reader and of init."""

import csv
import io

import openpyxl


def csv_bytes(rows, separator=",", encoding="utf-8", newline="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=newline).writerows(rows)
    return text.getvalue().encode(encoding)


def xlsx_bytes(sheets, merges=(), formats=None, hidden=()):
    """`sheets` is rows by title; `merges` and `formats` (by column letter) apply to the last."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    for cells in merges:
        sheet.merge_cells(cells)
    for letter, code in (formats or {}).items():
        for cell in sheet[letter][1:]:
            cell.number_format = code
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
