"""Tells subtotal rows from real ones. A name only raises the suspicion; the arithmetic decides.

"Overall" beside two companies whose sales add up to it is a subtotal. A company called Total, or a product called
Colgate Total, is not the sum of its neighbours and stays.
"""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from citedesk.documents.grids import TOTAL

Floats = NDArray[np.float64]
Cells = Mapping[str, Sequence[str | None]]
Key = tuple[tuple[str, str], ...]  # the cells, as (column, text), that a subtotal shares with the rows that it sums
Strength = Literal["certain", "likely", "possible"]

_WORD = f"{TOTAL}|overall|sum"
_CERTAIN = re.compile(r"(?:sub|grand)[ -]?totals?")
_LIKELY = re.compile(rf"(?:{_WORD})(?: \(.*\))?|total market|market total")
_ALL = re.compile(r"all(?: (?!other)\w+){0,2}")
_AFFIXED = re.compile(rf"(?:{_WORD})\b[ :–(-]+(?:(?:for|of) )?(.+?)\)?|(.+?)[ :–(-]+(?:{_WORD})\)?")
_ROUNDING = 0.005
_STALE = 0.9  # a typed-in total may have fallen a little behind its rows


@dataclass(frozen=True)
class _Mark:
    strength: Strength
    group: str | None = None  # Tea, of "Tea Total"


@dataclass(frozen=True)
class _Suspect:
    row: int
    marked: tuple[tuple[str, str], ...]  # (column, text); the text is empty where a blank raised the suspicion
    strength: Strength
    key: Key


@dataclass
class Subtotals:
    left_out: dict[int, str] = field(default_factory=dict)  # row -> the words that marked it
    alone: dict[int, list[str]] = field(default_factory=dict)  # a group's only row -> its marked columns
    doubted: dict[int, str] = field(default_factory=dict)  # kept in spite of the name
    unequal: list[int] = field(default_factory=list)  # left out, though not the sum of the rows kept


def find_subtotals(
    cells: Cells, values: Floats, mapped: Sequence[str], always: Collection[str] = (), never: Collection[str] = ()
) -> Subtotals:
    """`cells` holds every text column, since a subtotal may be marked in one that is not mapped."""
    values = np.nan_to_num(values)
    suspects = list(_suspects(cells, mapped, {_plain(name) for name in always}, {_plain(name) for name in never}))
    is_detail = np.ones(len(values), dtype=bool)
    is_detail[[suspect.row for suspect in suspects]] = False
    is_possible = np.zeros(len(values), dtype=bool)
    rounds: dict[tuple[int, bool], dict[object, list[_Suspect]]] = defaultdict(lambda: defaultdict(list))
    for suspect in suspects:
        # Rows with the same bare word stand or fall together; any other row must prove itself.
        is_possible[suspect.row] = on_its_own = suspect.strength == "possible"
        rounds[len(suspect.key), on_its_own][suspect.row if on_its_own else suspect.marked].append(suspect)
    found = Subtotals()
    for depth, on_its_own in sorted(rounds, reverse=True):  # inner groups first: what they keep counts further out
        sums = _Sums(cells, values, is_detail if on_its_own else is_detail | is_possible)
        for members in rounds[depth, on_its_own].values():
            _judge(members, sums, mapped, found)
            for member in members:
                is_detail[member.row], is_possible[member.row] = member.row not in found.left_out, False
    return found


class _Sums:
    """What the detail rows that share some cells add up to."""

    def __init__(self, cells: Cells, values: Floats, is_detail: NDArray[np.bool_]) -> None:
        self.cells, self.values = cells, values
        self._rows: list[int] = np.flatnonzero(is_detail).tolist()
        self._groups: dict[tuple[str, ...], dict[tuple[str | None, ...], list[int]]] = {}
        self._sums: dict[Key, Floats | None] = {}

    def under(self, key: Key) -> Floats | None:
        columns = tuple(column for column, _ in key)
        if columns not in self._groups:
            self._groups[columns] = defaultdict(list)
            for row in self._rows:
                self._groups[columns][tuple(self.cells[column][row] for column in columns)].append(row)
        if key not in self._sums:
            rows = self._groups[columns].get(tuple(text for _, text in key))
            self._sums[key] = self.values[rows].sum(axis=0) if rows else None
        return self._sums[key]


@dataclass(frozen=True)
class _Fit:
    """Suspects by how they compare with their detail rows. One that has none is in no list."""

    compared: set[int]
    equal: set[int]
    covering: set[int]


def _judge(members: list[_Suspect], sums: _Sums, mapped: Sequence[str], found: Subtotals) -> None:
    first = members[0]
    words = ", ".join(dict.fromkeys(text for _, text in first.marked if text)) or "no name"
    fit = _best_fit(members, sums, mapped)
    if first.strength == "possible":
        is_bare = not first.key and len(sums.cells) > 1 and words != "no name"
        if fit.equal or (is_bare and fit.covering):
            found.left_out[first.row] = words
        return
    mostly_sum = len(fit.equal) >= 0.5 * len(fit.compared) or len(fit.covering) >= 0.8 * len(fit.compared)
    if first.strength == "certain" or mostly_sum:
        _leave_out(members, words, fit, sums, found)
    else:
        found.doubted |= {member.row: words for member in members}


def _leave_out(members: list[_Suspect], words: str, fit: _Fit, sums: _Sums, found: Subtotals) -> None:
    """But for those that have no rows to sum."""
    for member in members:
        if member.row in fit.compared:
            found.left_out[member.row] = words
            if member.row not in fit.equal and sums.values[member.row].any():
                found.unequal.append(member.row)
        elif fit.compared or members[0].strength == "certain" or _plain(words) != "total":
            found.alone[member.row] = [column for column, _ in member.marked]
        else:
            found.doubted[member.row] = words


def _best_fit(members: list[_Suspect], sums: _Sums, mapped: Sequence[str]) -> _Fit:
    """A column such as a row id or a remark differs between a subtotal and its rows, and must not part them."""
    columns = list(sums.cells)
    unmapped = [column for column in columns if column not in mapped]
    after_mark = columns[columns.index(members[0].marked[0][0]) + 1 :]
    best = _fit(members, sums, ())
    for ignored in (*([column] for column in unmapped), [c for c in unmapped if c in after_mark], unmapped):
        if 2 * len(best.equal) > len(members):
            break
        other = _fit(members, sums, ignored)
        if len(other.equal) > len(best.equal) or (not best.compared and other.covering):
            best = other
    return best


def _fit(members: list[_Suspect], sums: _Sums, ignored: Collection[str]) -> _Fit:
    by_key = defaultdict(list)
    for member in members:
        by_key[tuple(cell for cell in member.key if cell[0] not in ignored)].append(member.row)
    fit = _Fit(set(), set(), set())
    for key, rows in by_key.items():
        parts = sums.under(key)
        if parts is None:
            continue
        fit.compared.update(rows)
        pairs = list(zip(sums.values[rows].sum(axis=0).tolist(), parts.tolist(), strict=True))
        if parts.any() and all(math.isclose(total, part, rel_tol=_ROUNDING) for total, part in pairs):
            fit.equal.update(rows)
        if all(abs(total) >= _STALE * abs(part) for total, part in pairs):
            fit.covering.update(rows)
    return fit


def _suspects(cells: Cells, mapped: Sequence[str], always: set[str], never: set[str]) -> Iterator[_Suspect]:
    marks = {column: _marks_in(texts, always, never) for column, texts in cells.items()}
    rows = {row for column, found in marks.items() if found for row, text in enumerate(cells[column]) if text in found}
    rows.update(row for row, text in enumerate(cells[mapped[-1]]) if text is None)
    for row in sorted(rows):
        filled = [(column, text) for column, texts in cells.items() if (text := texts[row]) is not None]
        here = {column: marks[column][text] for column, text in filled if text in marks[column]}
        yield _suspect(row, filled, here, mapped[-1])


def _suspect(row: int, filled: list[tuple[str, str]], marks: dict[str, _Mark], last_mapped: str) -> _Suspect:
    strengths = {mark.strength for mark in marks.values()}
    strength: Strength = "certain" if "certain" in strengths else "likely" if "likely" in strengths else "possible"
    # In the Overall row of a product called Total Care, the product's name is only a name.
    marks = {column: mark for column, mark in marks.items() if strength == "possible" or mark.strength != "possible"}
    marked = tuple((column, text) for column, text in filled if column in marks) or ((last_mapped, ""),)
    shared = ((column, marks[column].group if column in marks else text) for column, text in filled)
    return _Suspect(row, marked, strength, tuple((column, text) for column, text in shared if text))


def _marks_in(texts: Sequence[str | None], always: set[str], never: set[str]) -> dict[str, _Mark]:
    plain = {text: _plain(text) for text in set(texts) if text}
    names = {simple: text for text, simple in plain.items()}
    marks = {}
    for text, simple in plain.items():
        if simple in never:
            continue
        if simple in always or _CERTAIN.fullmatch(simple):
            marks[text] = _Mark("certain")
        elif _LIKELY.fullmatch(simple):
            marks[text] = _Mark("likely")
        elif _ALL.fullmatch(simple):
            marks[text] = _Mark("possible")
        elif ("total" in simple or "overall" in simple or "sum" in simple) and (affixed := _AFFIXED.fullmatch(simple)):
            marks[text] = _Mark("possible", names.get(affixed[1] or affixed[2]))
    return marks


def _plain(text: str) -> str:
    text = text.casefold().strip(" *:.-_[]<>")
    return text[1:-1] if text.startswith("(") and text.endswith(")") else text
