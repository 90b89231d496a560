"""Picks the rows under a header that are records, and says which it left out."""

import re

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from citedesk.documents.grids import TOTAL
from citedesk.errors import InputError
from citedesk.tables.grid import Grid, Integers
from citedesk.tables.header import Header, is_value
from citedesk.tables.text import NO_VALUE
from citedesk.text.writing import first_few

_MOST_FOOTER_ROWS = 100
_FOOTNOTE = re.compile(r"[*†‡©]|#\s|```|((foot)?notes?|sources?)(:|\s|$)|\(?\d+ (rows?|records?)\b|end of\b", re.I)
_TOTAL = re.compile(rf"{TOTAL}( \(.*\))?:?|sum:?|average:?", re.I)
_COUNT = re.compile(r"[\d,]+ [a-z]+")


def find_body(grid: Grid, header: Header) -> tuple[Integers, list[str]]:
    rows = np.arange(header.last + 1, len(grid))
    left_out = {"a repeated header": _repeated_headers(grid, header, rows)}
    rows = np.setdiff1d(rows, left_out["a repeated header"], assume_unique=True)
    if len(rows) > 1 and _is_units(grid.row(rows[0], grid.width), grid.row(rows[1], grid.width)):
        left_out["units"], rows = rows[:1], rows[1:]
    if len(rows) > 1 and _is_total(grid.row(rows[0])):
        left_out["totals"], rows = rows[:1], rows[1:]
    end = _footer_start(grid, header, rows)
    left_out["totals or notes below the table"], rows = rows[end:], rows[:end]
    headings = _headings(grid, header, rows)
    left_out["a heading or note inside the table"] = headings
    rows = np.setdiff1d(rows, headings, assume_unique=True)
    if grid.separator:
        _check_widths(grid, header, rows)
    word = "row" if grid.sheet else "line"
    notes = [
        f"Left out {word} {first_few(grid.lines[found].tolist(), 10)}: {reason}."
        for reason, found in left_out.items()
        if len(found)
    ]
    return rows, notes


def _repeated_headers(grid: Grid, header: Header, rows: Integers) -> Integers:
    repeats = []
    for index in {header.first, header.last}:
        cells = grid.row(index, grid.width)
        position = next((position for position, cell in enumerate(cells) if cell), 0)
        alike = pc.match_substring(grid.column(position, rows), cells[position]).to_numpy(zero_copy_only=False)
        candidates = rows[alike]
        for position, cell in enumerate(cells):
            same = pc.equal(pc.utf8_trim(grid.column(position, candidates), " \ufeff"), cell)
            candidates = candidates[same.to_numpy(zero_copy_only=False)]
        repeats.append(candidates)
    return np.unique(np.concatenate(repeats))


def _is_units(row: list[str], below: list[str]) -> bool:
    """Short labels that stand only over numbers or dates."""
    pairs = [(cell, under) for cell, under in zip(row, below, strict=True) if cell]
    return any(is_value(under) for _, under in pairs) and all(
        len(cell) <= 20 and not re.search(r"[1-9]", cell) and (is_value(under) or under in NO_VALUE)
        for cell, under in pairs
    )


def _is_total(row: list[str]) -> bool:
    label, *rest = [cell for cell in row if cell] or [""]
    return bool(_TOTAL.fullmatch(label)) and all(
        is_value(cell) or cell in NO_VALUE or _COUNT.fullmatch(cell) for cell in rest
    )


def _footer_start(grid: Grid, header: Header, rows: Integers) -> int:
    named = sum(map(bool, header.names))
    end = len(rows)
    is_wordy = _opens_with_prose(grid, rows)
    for at in range(len(rows) - 1, max(0, len(rows) - _MOST_FOOTER_ROWS), -1):
        cells = [cell for cell in grid.row(rows[at]) if cell] or [""]
        first, is_alone = cells[0], len(cells) == 1
        is_sparse = len(cells) <= min(2, named / 2)
        is_prose = is_alone and _is_prose(first)
        is_apart = is_alone and grid.lines[rows[at]] > grid.lines[rows[at - 1]] + 1
        is_note = _FOOTNOTE.match(first) or (not is_wordy and (is_prose or (is_apart and not re.search(r"\d", first))))
        if _is_total(cells) or first == "```" or (is_sparse and is_note):
            end = at
        elif not is_sparse or (is_alone and " " not in first):
            break
    return end


def _is_prose(cell: str) -> bool:
    return " " in cell and (len(cell.split()) > 3 or (":" in cell and not is_value(cell)))


def _opens_with_prose(grid: Grid, rows: Integers) -> bool:
    """Where records begin with a sentence, a lone sentence is a record whose other cells are blank."""
    sample = [[cell for cell in grid.row(row) if cell] for row in rows[:_MOST_FOOTER_ROWS]]
    records = [cells for cells in sample if len(cells) > 1] or [cells for cells in sample if cells]
    return 3 * sum(_is_prose(cells[0]) for cells in records) >= len(records)


def _headings(grid: Grid, header: Header, rows: Integers) -> Integers:
    """Rows that are one cell across the table: merged in a sheet, or a # comment in a CSV file."""
    named = sum(map(bool, header.names))
    if named < 2:
        return rows[:0]
    if grid.sheet:
        lines = [line for (line, first), last in grid.spans.items() if last - first + 1 >= named]
        return rows[np.isin(grid.lines[rows], lines)]
    comments = pc.starts_with(grid.column(0, rows), "#").to_numpy(zero_copy_only=False)
    found: Integers = rows[comments & (grid.widths[rows] == 1)]
    return found


def _check_widths(grid: Grid, header: Header, rows: Integers) -> None:
    """A row with a cell too many or too few would put its values under the wrong names."""
    if not len(rows):
        return
    named = max(position for position, name in enumerate(header.names) if name) + 1
    header_width = int(grid.widths[header.first : header.last + 1].max())
    widths = grid.widths[rows]
    beyond = np.zeros(len(rows), dtype=bool)
    for position in range(header_width, int(widths.max())):
        beyond |= _has_text(grid, position, rows)
    usual = int(np.bincount(widths).argmax())
    long = beyond | (widths > max(usual, header_width))
    short = widths < named
    # Some programs leave off the empty cells at the end of a row; then they do it in every row.
    if short.sum() > 1 and _has_text(grid, named - 1, rows[~short]).all():
        short[:] = False
    if (long | short).any():
        at = int((long | short).argmax())
        fix = f"Put a value that holds {grid.separator!r} in quotation marks" if long[at] else "Complete or delete it"
        raise InputError(
            f"{grid.place(grid.lines[rows[at]])}: the row has {widths[at]} cells and the header has {named}. {fix}."
        )


def _has_text(grid: Grid, position: int, rows: Integers) -> NDArray[np.bool_]:
    trimmed = pc.utf8_trim_whitespace(grid.column(position, rows))
    return np.asarray(pc.not_equal(trimmed, ""), dtype=bool)
