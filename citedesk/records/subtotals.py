"""Leaves out the rows of a record table that only add up other rows, so that nothing is counted twice."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from citedesk.documents.grids import TOTAL
from citedesk.tables.reader import Table
from citedesk.text.writing import first_few

_WORD = f"{TOTAL}|overall"
_LABEL = rf"(?i)^(?:(?:{_WORD})(?:[ :(].*)?|.+ (?:{_WORD}):?)$"


def without_subtotals(table: Table, id_column: str | None) -> Table:
    """A label such as "North Total" only raises the suspicion, since a customer may be called Total.

    The row must also lack an id like the others', be named after the row above, or equal the sum of the rows that it
    closes. Under any other label, it must equal that sum and lack an id or half of the others' words.
    """
    texts = [cells for cells in table.data.columns if pa.types.is_string(cells.type)]
    if not texts:
        return table
    labelled = np.any([_matches(cells, _LABEL) for cells in texts], 0)
    is_bare, dropped = _lack_words(table), np.zeros(len(labelled), bool)
    if id_column:
        ids = table.data[id_column].cast(pa.string())
        is_code = _matches(ids, r"\d")
        is_odd = ~_matches(ids, ".") | (~is_code & (is_code.mean() >= 0.5))
        dropped = labelled & ~_matches(ids, ".")
        if is_code[~labelled].all():
            dropped |= _matches(ids, _LABEL) & ~is_code
        is_bare = is_odd | (is_bare & ~is_code)
    elif labelled.any():
        dropped = labelled & (is_bare | np.any([_close_the_row_above(cells) for cells in texts], 0))
    _mark_sums(table, labelled | is_bare, dropped)
    if not dropped.any() or dropped.all():
        return table
    lines = np.array(table.lines)
    note = f"Left out {'row' if table.sheet else 'line'} {first_few(lines[dropped].tolist(), 10)}: subtotals."
    return replace(table, data=table.data.filter(~dropped), lines=lines[~dropped].tolist(), notes=[*table.notes, note])


def _lack_words(table: Table) -> NDArray[np.bool_]:
    """The rows that are blank in half of the columns of words and dates that most rows fill."""
    filled = [
        np.asarray(cells.is_valid())
        for cells in table.data.columns
        if not (pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type))
        and 2 * cells.null_count <= len(cells)
    ]
    return np.asarray(np.mean(filled, 0) <= 0.5) if filled else np.zeros(len(table.lines), bool)


def _close_the_row_above(cells: pa.ChunkedArray) -> NDArray[np.bool_]:
    """As "North Total" does under "North"."""
    bare = pc.replace_substring_regex(cells, rf"(?i)^(?:{_WORD})[ :]+| (?:{_WORD}):?$", "")
    closes = pc.and_(pc.equal(bare[1:], cells[:-1]), pc.not_equal(bare[1:], cells[1:]))
    return np.append(False, np.asarray(pc.fill_null(closes, False), dtype=bool))


def _mark_sums(table: Table, suspected: NDArray[np.bool_], dropped: NDArray[np.bool_]) -> None:
    """Marks the suspected rows whose every figure sums the rows since the last subtotal, or all the rows above."""
    figures = [
        cells.cast(pa.float64(), safe=False).to_numpy()
        for cells in table.data.columns
        if pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type)
    ]
    if not figures or not suspected.any():
        return
    values = np.column_stack(figures)
    running = np.vstack([np.zeros(len(figures)), np.nancumsum(values, axis=0)])
    start, left_out = 0, np.zeros(len(figures))
    for row in np.flatnonzero(suspected).tolist():
        filled = np.nan_to_num(values[row]) != 0
        sums = [running[row] - running[start]] * int(row - start > 1) + [running[row] - left_out] * int(row > 1)
        # A small whole number equals a sum by chance too often.
        is_telling = np.abs(values[row][filled]).sum() > 20
        if dropped[row] or (is_telling and any(np.abs(values[row] - one)[filled].max() < 0.01 for one in sums)):
            dropped[row], start = True, row + 1
            left_out += np.nan_to_num(values[row])


def _matches(cells: pa.ChunkedArray, pattern: str) -> NDArray[np.bool_]:
    return np.asarray(pc.fill_null(pc.match_substring_regex(cells, pattern), False), dtype=bool)
