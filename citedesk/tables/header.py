"""Finds the row, or the two rows, that name a table's columns, below whatever titles stand above them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from citedesk.documents.cell_dates import parse_moment
from citedesk.errors import InputError
from citedesk.tables.grid import Grid
from citedesk.tables.names import name_key
from citedesk.tables.numbers import parse_number
from citedesk.tables.text import NO_VALUE

_ROWS_SEARCHED = 50
Row = list[str]


@dataclass(frozen=True)
class Header:
    names: list[str]  # one for each column of the grid; "" where it has none
    first: int  # the indices of its rows in the grid, equal unless it has two
    last: int
    matches: int  # how many of the wanted names it has


def is_value(cell: str) -> bool:
    return any(map(str.isdigit, cell)) and bool(parse_number(cell) or parse_moment(cell))


def find_header(grid: Grid, wanted: Sequence[str], line: int | None) -> Header | None:
    """None when the grid is empty or its first rows are already data."""
    start = 0
    if line is not None:
        if line not in grid.lines:
            raise InputError(
                f"{grid.place(line)} is empty, so it is not the header. Correct header_row in the settings."
            )
        start = int(grid.lines.searchsorted(line))
    if not len(grid):
        return None
    search = _Search(grid, max(0, start - 1), {name_key(name) for name in wanted})
    likeliest = start if line is not None else search.likeliest_row()
    best = None if likeliest is None else search.header_at(likeliest)
    if line is None and (best.matches if best else 0) < len(search.wanted):
        for index in search.rows:
            header = search.header_at(index)
            if header.matches > (best.matches if best else 0):
                best = header
    return best


class _Search:
    def __init__(self, grid: Grid, start: int, wanted: set[str]) -> None:
        self.grid, self.wanted = grid, wanted
        width = grid.width
        self.rows = {index: grid.row(index, width) for index in range(start, min(len(grid), start + _ROWS_SEARCHED))}

    def likeliest_row(self) -> int | None:
        """The first full row of labels above the data."""
        rows = {index: row for index, row in self.rows.items() if not _is_remark(row)}
        if not rows:
            return None
        widest = max(map(_filled, rows.values()))
        labelled: dict[int, int] = {}
        for index, row in rows.items():
            if _is_labels(row):
                labelled[index] = _filled(row)
            elif _filled(row) > widest / 2:
                if max(labelled.values(), default=0) >= widest / 2:
                    break
                if _is_labels(row, dates=True) and not self._dates_below(index):
                    return index
        most = max(labelled.values(), default=0)
        if most < widest / 2 or (most == 1 and widest > 1):
            return None
        full = [index for index, count in labelled.items() if count >= most * 0.75]
        # A narrower row that stands apart from the table holds export details.
        return next(index for index in full if labelled[index] == most or self._touches_next(index))

    def header_at(self, index: int) -> Header:
        single = [_label(cell) for cell in self.rows[index]]
        best = Header(single, index, index, self._matches(single))
        for upper in (index, index - 1):
            if upper not in self.rows or upper + 1 not in self.rows or not self._may_be_pair(upper):
                continue
            names = self._joined(upper)
            matches = self._matches(names)
            if matches > best.matches or (matches == best.matches and self._needs_both(upper, index)):
                return Header(names, upper, upper + 1, matches)
        return best

    def _matches(self, names: Row) -> int:
        return len(self.wanted & {name_key(name) for name in names})

    def _touches_next(self, index: int) -> bool:
        return index + 1 not in self.rows or bool(self.grid.lines[index + 1] == self.grid.lines[index] + 1)

    def _dates_below(self, index: int) -> bool:
        """Whether the row's dates go on below it, which makes it data."""
        below = self.rows.get(index + 1, [])
        return any(
            parse_moment(cell) and parse_moment(under) for cell, under in zip(self.rows[index], below, strict=False)
        )

    def _may_be_pair(self, upper: int) -> bool:
        top, bottom = self.rows[upper], self.rows[upper + 1]
        is_title = _filled(top) == 1 and _first_filled(top) <= _first_filled(bottom)
        if is_title or _is_remark(top) or not self._touches_next(upper):
            return False
        return _is_labels(top, dates=True) and _is_labels(bottom, dates=True)

    def _needs_both(self, upper: int, index: int) -> bool:
        top, bottom = self.rows[upper], self.rows[upper + 1]
        if upper < index:
            return _is_incomplete(bottom, top) or any(map(is_value, bottom))
        if not _is_incomplete(top, bottom, start=_first_filled(top)):
            return False
        # The row below is a second header row, not the first record, if it stands on values or under merged cells.
        body = self.rows.get(upper + 2, [])
        on_values = any(
            cell and is_value(under) and not (is_value(cell) and _is_period(under))
            for cell, under in zip(bottom, body, strict=False)
        )
        line = self.grid.lines[upper]
        merged = any(at == line and last > first for (at, first), last in self.grid.spans.items())
        return merged or (on_values and not any(cell in NO_VALUE for cell in bottom if cell))

    def _joined(self, upper: int) -> Row:
        """Both rows' names, joined. A lower name that is clear by itself is kept where no other is asked for."""
        lower = [_label(cell) for cell in self.rows[upper + 1]]
        counts = Counter(name_key(name) for name in lower if name)
        unclear = any(count > 1 for count in counts.values()) or any(map(is_value, lower))
        names = []
        for group, name in zip(self._groups(upper), lower, strict=True):
            joined = name if group == name else f"{group} {name}".strip()
            alone = counts[name_key(name)] == 1 and (name_key(name) in self.wanted or not unclear)
            names.append(name if alone and name_key(joined) not in self.wanted else joined)
        return names

    def _groups(self, upper: int) -> Row:
        """The upper row, with each label carried across the columns that it spans."""
        line = int(self.grid.lines[upper])
        has_spans = any(at == line and last > first for (at, first), last in self.grid.spans.items())
        groups, current, reach = [], "", -1
        for position, (cell, under) in enumerate(zip(self.rows[upper], self.rows[upper + 1], strict=True)):
            if cell := _label(cell):
                unmerged_reach = position if has_spans or not under or under == cell else self.grid.width
                current, reach = cell, self.grid.spans.get((line, position), unmerged_reach)
            groups.append(current if cell or (under and position <= reach) else "")
        return groups


def _label(cell: str) -> str:
    return "" if re.fullmatch(r"Unnamed: \d+(_level_\d)?", cell) else " ".join(cell.split())


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _first_filled(row: Row) -> int:
    return next((position for position, cell in enumerate(row) if cell), 0)


def _is_remark(row: Row) -> bool:
    """ "# Exported: ..." or "Report:, Headcount". A column may itself be called "#" or "# of days"."""
    first = row[_first_filled(row)]
    cells = [cell for cell in row if cell]
    is_comment = first.startswith(("#", "```")) and (len(cells) == 1 or ":" in first)
    return is_comment or (first.endswith(":") and not all(cell.endswith(":") for cell in cells[:2]))


def _is_period(cell: str) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d", cell))


def _is_labels(row: Row, dates: bool = False) -> bool:
    """Years may head columns, and where `dates` is set, dates too."""
    return all(not is_value(cell) or _is_period(cell) or (dates and parse_moment(cell)) for cell in row)


def _is_incomplete(row: Row, other: Row, start: int = 0) -> bool:
    """Whether the row repeats a name, or has none where the other row has one."""
    keys = [name_key(cell) for cell in row if _label(cell)]
    gaps = any(beside and not _label(cell) for cell, beside in zip(row[start:], other[start:], strict=True))
    return gaps or len(set(keys)) < len(keys)
