"""A table or list that gives different amounts to different people, as branches."""

from collections.abc import Sequence
from dataclasses import replace

from citedesk.personal.branches.conditions import DURING_PROBATION, Vocabulary, side_of, stated_in
from citedesk.personal.branches.facts import PROBATION, measured_by
from citedesk.personal.branches.rule import Block, Cells, entry_cells
from citedesk.personal.branches.walk import MOST_ANSWER_CHARS, Branch, Condition, When, highest_first
from citedesk.scoping.narrowing import is_a_key
from citedesk.scoping.traits import Trait
from citedesk.text.measures import KINDS, unit_name
from citedesk.text.quantities import Quantity, quantities
from citedesk.text.words import words


def from_entries(block: Block, vocabulary: Vocabulary) -> list[Branch]:
    """A row or a column for each range of service or group of people. Empty where they go by something else."""
    rows = [entry_cells(entry) for entry in block.entries]
    if not rows or not all(rows) or len({len(row) for row in rows}) > 1:
        return []
    keys = _keys(rows, block.entries[-1], vocabulary)
    by_row = [tuple(one for levels in keys.values() for one in levels[number]) for number in range(len(rows))]
    rest = [[cell for place, cell in enumerate(row) if place not in keys] for row in rows]
    if across := _across(rows, by_row, block, vocabulary):
        return highest_first(across)
    branches = [
        Branch(when=when, answer=_in_words(cells, vocabulary.traits), quotes=(entry,))
        for when, cells, entry in zip(by_row, rest, block.entries, strict=True)
    ]
    return highest_first(branches) if keys else []


def _keys(rows: Sequence[Cells], last_entry: str, vocabulary: Vocabulary) -> dict[int, list[When]]:
    """By the place of a column that says whom each row is for, the rows' conditions."""
    columns = dict(enumerate(list(column) for column in zip(*(row[:-1] for row in rows), strict=True)))
    found = {at: _by_group(own, vocabulary) or _by_service(own, last_entry, vocabulary) for at, own in columns.items()}
    return {place: levels for place, levels in found.items() if levels}


def _across(rows: Sequence[Cells], by_row: Sequence[When], block: Block, vocabulary: Vocabulary) -> list[Branch]:
    """Where the ranges of service are the columns' names. Rows that name no group are all given."""
    names = [name for name, _ in rows[0][1:]]
    levels = _by_service([("", name) for name in names], f"Service: {names[-1]}", vocabulary)
    branches = []
    for place, level in enumerate(levels, 1):
        for when in dict.fromkeys(by_row):
            own = [number for number, conditions in enumerate(by_row) if conditions == when]
            answer = _in_words([("" if when else rows[at][0][1], rows[at][place][1]) for at in own], vocabulary.traits)
            branches.append(Branch(when=(*when, *level), answer=answer, quotes=tuple(block.entries[at] for at in own)))
    return branches


def _by_group(column: Cells, vocabulary: Vocabulary) -> list[When]:
    for trait in vocabulary.traits:
        if not trait.is_place and 2 * sum(is_a_key(trait, name, cell) for name, cell in column) > len(column):
            covered = (trait.covered(cell, bare=True) or () for _, cell in column)
            return [(Condition(fact=trait.column, test="is", value=tuple(sorted(values))),) for values in covered]
    return []


def _by_service(column: Cells, last_entry: str, vocabulary: Vocabulary) -> list[When]:
    """A row holds from its first figure on. One such as "up to 5 years" starts where the row before it ended."""
    ranges = _ranges(column)
    if len(column) < 2 or not ranges[-1] or not all(measured_by(one) for found in ranges for one in found):
        return []
    at, first = last_entry.index(column[-1][1]), ranges[-1][0]
    if side_of(last_entry, replace(first, start=at + first.start, end=at + first.end)) == "other":
        return []
    levels: list[When] = []
    ended: Quantity | None = None
    for (_, cell), found in zip(column, ranges, strict=True):
        if found:
            levels.append(_from(ended if found[0].bound == "most" else found[0]))
            ended = found[-1]
        elif any(one.conditions[0].fact == PROBATION for one in stated_in(f"{cell}: one week", vocabulary)):
            levels.append((DURING_PROBATION,))
    return levels if len(set(levels)) == len(column) else []


def _ranges(column: Cells) -> list[list[Quantity]]:
    """A bare number has the unit of the column's name, or else of another cell."""
    named = (unit for word in words(column[0][0]) if KINDS.get(unit := unit_name(word)) == "months")
    stated = (one.unit for _, cell in column for one in reversed(quantities(cell)) if one.unit)
    unit = next(named, "") or next(stated, "")
    return [[replace(one, unit=one.unit or unit) for one in quantities(cell, implied=True)] for _, cell in column]


def _from(start: Quantity | None) -> When:
    measured = measured_by(start) if start else None
    return (Condition(fact=measured[0], test=">=", value=measured[1]),) if measured else ()


def _in_words(cells: Cells, traits: Sequence[Trait]) -> str:
    """One cell needs no name if it has a unit, or if the name only says whose column it is."""
    name, value = cells[0]
    needs_no_name = not name or any(one.unit for one in quantities(value)) or any(t.is_all_of(name) for t in traits)
    if len(cells) == 1 and needs_no_name:
        return value[:MOST_ANSWER_CHARS]
    return "; ".join(f"{name}: {value}" for name, value in cells)[:MOST_ANSWER_CHARS]
