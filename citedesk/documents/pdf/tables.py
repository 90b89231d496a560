"""Finds a table's cells, from its ruled lines or from the way its text lines up."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from citedesk.documents.pdf.geometry import (
    Box,
    Page,
    Span,
    Word,
    gap_between,
    lines_of,
    spans_of,
    starts_afresh,
    strips_of,
)
from citedesk.documents.prose import list_marker

_TOUCH = 3.0
_MAX_LONE_ROW_LINES = 8
_MAX_CELLS = 20_000

CellLines = list[Span]  # a merged cell is one list that stands in every place it covers


@dataclass
class Table:
    rows: list[list[CellLines]]
    box: Box


def take_ruled_tables(page: Page) -> list[Table]:
    """Takes the tables' words off the page."""
    tables = []
    for rules in _touching_groups(page.rules):
        box = _bounds(rules)
        words = [word for word in page.words if box.holds(*word.centre)]
        if words and (rows := _ruled_rows(rules, box, words)):
            tables.append(Table(rows, box))
            page.words = [word for word in page.words if not box.holds(*word.centre)]
    return tables


def _bounds(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def _is_upright(rule: Box) -> bool:
    return rule.bottom - rule.top > rule.right - rule.left


def _touching_groups(rules: Sequence[Box]) -> list[list[Box]]:
    """Groups of lines that form a frame, smallest first so that a page's border does not swallow a table."""
    if not any(map(_is_upright, rules)):
        return []
    groups: list[list[Box]] = []
    for rule in sorted(set(rules), key=lambda rule: rule.top):
        touching = [group for group in groups if any(_touch(rule, other) for other in reversed(group))]
        groups = [group for group in groups if not any(group is other for other in touching)]
        groups.append([*(other for group in touching for other in group), rule])
    frames = [group for group in groups if len(group) > 2 and len(set(map(_is_upright, group))) == 2]
    return sorted(frames, key=lambda group: _bounds(group).area)


def _touch(a: Box, b: Box) -> bool:
    return (
        a.top <= b.bottom + _TOUCH
        and b.top <= a.bottom + _TOUCH
        and a.left <= b.right + _TOUCH
        and b.left <= a.right + _TOUCH
    )


def _edges(positions: list[float]) -> list[float]:
    edges: list[float] = []
    for position in sorted(positions):
        if not edges or position - edges[-1] > 2 * _TOUCH:
            edges.append(position)
    return edges


def _ruled_rows(rules: list[Box], box: Box, words: list[Word]) -> list[list[CellLines]]:
    upright = [rule for rule in rules if _is_upright(rule)]
    level = [rule for rule in rules if not _is_upright(rule)]
    xs = _edges([box.left, box.right, *(rule.left for rule in upright)])
    ys = _edges([box.top, box.bottom, *(rule.top for rule in level)])
    if len(xs) < 3 or len(ys) < 2 or len(xs) * len(ys) > _MAX_CELLS:
        return []
    walls = [[rule for rule in upright if 0 <= rule.left - x <= 2 * _TOUCH] for x in xs]
    floors = [[rule for rule in level if 0 <= rule.top - y <= 2 * _TOUCH] for y in ys]
    owners: list[list[tuple[int, int]]] = []  # for each place, the top left place of the cell that covers it
    for row, (top, bottom) in enumerate(pairwise(ys)):
        owners.append([])
        for column, (left, right) in enumerate(pairwise(xs)):
            if column and not any(rule.top < (top + bottom) / 2 < rule.bottom for rule in walls[column]):
                owners[row].append(owners[row][-1])
            elif row and not any(rule.left < (left + right) / 2 < rule.right for rule in floors[row]):
                owners[row].append(owners[row - 1][column])
            else:
                owners[row].append((row, column))
    placed: defaultdict[tuple[int, int], list[Word]] = defaultdict(list)
    for word in words:
        x, y = word.centre
        placed[owners[bisect(ys[1:-1], y)][bisect(xs[1:-1], x)]].append(word)
    if len({column for _, column in placed}) < 2:
        return []
    cells = {owner: lines_of(spans_of(placed[owner])) for row in owners for owner in row}
    rows = [[cells[owner] for owner in row] for row in owners]
    if len(rows) > 3:
        return rows
    if len(rows) == 1 and max(map(len, rows[0])) > _MAX_LONE_ROW_LINES:
        return []  # a frame around columns of prose
    # With lines only under the header, one band holds all the other rows.
    return [part for index, row in enumerate(rows) for part in (_split_band(row) if index or len(rows) < 3 else [row])]


def _split_band(row: list[CellLines]) -> list[list[CellLines]]:
    rows = _text_rows(row) if len(set(map(id, row))) == len(row) and any(row) else []
    filled = sum(map(bool, row))
    return rows if len(rows) > 1 and all(sum(map(bool, part)) >= max(2, filled - 1) for part in rows) else [row]


def aligned_table(columns: Sequence[Sequence[Span]]) -> Table | None:
    """The table that these columns of text make, or None if they are to be read one after the other."""
    lines = [lines_of(column) for column in columns]
    if any(sum(_is_bulleted(line) for line in column) > len(column) / 3 for column in lines[1:]):
        return None
    rows = _text_rows(lines)
    whole = sum(sum(map(bool, row)) >= 2 and all(starts_afresh(cell[0]) for cell in row[:1] if cell) for row in rows)
    openings = max(sum(map(starts_afresh, lines[0])), len(rows))
    if all(median(len(line.words) for line in column) >= 4 for column in lines):
        # In columns of prose, sentences start side by side only by chance.
        all_fresh = all(starts_afresh(cell[0]) for row in rows for cell in row if cell)
        is_table = whole >= max(3, 0.75 * openings) and all_fresh and max(map(len, rows[0])) <= 2
    elif len(rows) == 1:  # perhaps the last of a table, alone on its page
        is_table = len(lines) > 2 and all(starts_afresh(column[0]) for column in lines)
    else:
        is_table = whole >= 2 and whole >= 0.45 * openings
    boxes = [Box(line.left, line.top, line.right, line.bottom) for column in lines for line in column]
    return Table(rows, _bounds(boxes)) if is_table else None


def _is_bulleted(line: Span) -> bool:
    marker = list_marker(line.text)
    return marker is not None and marker.is_bullet


def _text_rows(columns: Sequence[CellLines]) -> list[list[CellLines]]:
    """Rows are parted by extra space where there is any; otherwise one starts where two cells start together."""
    column_of = {id(line): index for index, column in enumerate(columns) for line in column}
    strips = strips_of(line for column in columns for line in column)
    gaps = [gap_between(upper, lower) for upper, lower in pairwise(strips)]
    wide = min(gaps, default=0) + 0.25
    is_padded = sum(gap > wide for gap in gaps) > max(1, len(gaps) / 4)
    rows: list[list[CellLines]] = []
    for strip, gap in zip(strips, [0.0, *gaps], strict=True):
        present = {column_of[id(line)] for line in strip}
        fresh = {column_of[id(line)] for line in strip if starts_afresh(line)}
        starts_together = 0 in fresh and (len(fresh) > 1 or len(present) == len(columns) > 2)
        # Where cells stand on the row's floor, the tallest begins before the others.
        is_begun = bool(rows) and not rows[-1][0] and sum(map(bool, rows[-1])) == 1 and fresh != present
        if not rows or gap > wide or (starts_together and not is_padded and not is_begun):
            rows.append([[] for _ in columns])
        for line in strip:
            rows[-1][column_of[id(line)]].append(line)
    return rows
