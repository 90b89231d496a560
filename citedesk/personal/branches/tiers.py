"""A table or list that gives different amounts to different people, as branches."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, product
from statistics import mode

from citedesk.personal.branches.conditions import (
    DURING_PROBATION,
    Vocabulary,
    side_of,
    starting_at,
    stated_in,
    together,
)
from citedesk.personal.branches.facts import PROBATION, SERVICE, measured_by
from citedesk.personal.branches.rule import Block, Cells
from citedesk.personal.branches.walk import MOST_ANSWER_CHARS, Branch, Condition, When, highest_first
from citedesk.scoping.narrowing import is_a_key
from citedesk.text.measures import KINDS, unit_name
from citedesk.text.quantities import Quantity, quantities
from citedesk.text.words import topics, words


def from_entries(block: Block, vocabulary: Vocabulary, question: str = "", found: str = "") -> list[Branch]:
    """A row, a column or both for each range of service or group of people. Empty where they go by something else.

    `found` is the search's short answer.
    """
    rows = _of_one_width(block.rows)
    if not rows:
        return []
    cells = list(rows.values())
    keys = _keys(cells, list(rows)[-1], vocabulary)
    by_row: dict[When, dict[str, Cells]] = defaultdict(dict)
    for number, (entry, row) in enumerate(rows.items()):
        by_row[tuple(one for levels in keys.values() for one in levels[number])][entry] = row
    across = _across(cells[0], keys, vocabulary)
    columns = across or {(): [place for place in range(len(cells[0])) if place not in keys]}
    branches = []
    for (when, own), (level, places) in product(by_row.items(), columns.items()) if keys or across else ():
        given = [cell for row in own.values() for cell in _given(row, places, bool(across), has_a_label=0 not in keys)]
        given = _asked_for(given, question, found)
        unit = _unit_in(" ".join((given[0][0], cells[0][places[0]][0], block.caption, *block.prose[-1:])))
        branches.append(Branch(when=(*when, *level), answer=_in_words(given, unit), unit=unit, quotes=tuple(own)))
    return highest_first(branches)


def _of_one_width(rows: dict[str, Cells]) -> dict[str, Cells]:
    """A list may have an odd item, which is left out."""
    width = mode(map(len, rows.values())) if rows else 0
    kept = {entry: row for entry, row in rows.items() if len(row) == width}
    return kept if width > 1 and len(kept) > 2 * (len(rows) - len(kept)) else {}


def _given(row: Cells, places: Sequence[int], is_across: bool, has_a_label: bool) -> Cells:
    """Where a column's name only says whom it is for, a row's first cell says what it gives."""
    if is_across and len(places) == 1:
        return [(row[0][1] * has_a_label, row[places[0]][1])]
    return [row[place] for place in places]


def _asked_for(cells: Cells, question: str, found: str) -> Cells:
    """Those whose names have most of the question's words, and of those the ones that measure what was found."""
    shared = [len(topics(name) & topics(question)) for name, _ in cells]
    named = [cell for cell, count in zip(cells, shared, strict=True) if count == max(shared)]
    kinds = {one.kind for one in quantities(found)}
    return [cell for cell in named if kinds & {one.kind for one in quantities(cell[1])}] or named


def _keys(rows: Sequence[Cells], last_entry: str, vocabulary: Vocabulary) -> dict[int, list[When]]:
    """By the place of a column that says whom each row is for, the rows' conditions."""
    columns = dict(enumerate(list(column) for column in zip(*(row[:-1] for row in rows), strict=True)))
    found = {place: levels for place, own in columns.items() if (levels := _by_group(own, vocabulary))}
    others = ((place, _by_service(own, last_entry, vocabulary)) for place, own in columns.items() if place not in found)
    return found | dict(islice(((place, levels) for place, levels in others if levels), 1))


def _across(row: Cells, keys: dict[int, list[When]], vocabulary: Vocabulary) -> dict[When, list[int]]:
    """By their conditions, the places of the columns whose names are groups or ranges of service."""
    names = {place: name for place, (name, _) in enumerate(row) if place and place not in keys}
    levels = [together(vocabulary.groups_in(name)) for name in names.values()]
    if not any(levels):
        levels = _by_service([("", name) for name in names.values()], f"Service: {row[-1][0]}", vocabulary)
    found: dict[When, list[int]] = {}
    for place, level in zip(names, levels, strict=False):
        found.setdefault(level, []).append(place)
    for_all = found.pop((), []) if any(levels) and all(one.fact not in SERVICE for one in sum(levels, ())) else []
    everyone_else: dict[When, list[int]] = {(): for_all} if for_all else {}
    return {level: sorted(places + for_all) for level, places in found.items()} | everyone_else if any(found) else {}


def _by_group(column: Cells, vocabulary: Vocabulary) -> list[When]:
    """A row of a group that nobody is in holds for nobody. Places where nobody works are a journey's end."""
    if all(any(one.kind in ("money", "share") for one in quantities(cell)) for _, cell in column):
        return []
    for trait in vocabulary.traits:
        # A last row that names nothing but the column is for the rest: "All other sites".
        named = column[:-1] if topics(column[-1][1]) <= topics(f"{column[-1][0]} {trait.noun} all everyone") else column
        named = column if trait.covered(column[-1][1], bare=True) else named
        known = sum(is_a_key(trait, name, cell) for name, cell in named)
        if known and (known == len(named) if trait.is_place else 2 * known > len(named)):
            covered = (tuple(sorted(trait.covered(cell, bare=True) or ())) for _, cell in named)
            found: list[When] = [(Condition(fact=trait.column, test="is", value=values),) for values in covered]
            return found + [()] * (len(column) - len(named))
    levels = [together(vocabulary.groups_in(cell)) for _, cell in column]
    return levels if all(levels) else []


def _by_service(column: Cells, last_entry: str, vocabulary: Vocabulary) -> list[When]:
    """A row holds from its first figure on. One such as "up to 5 years" starts where the row before it ended."""
    ranges = _ranges(column)
    if len(column) < 2 or not ranges[-1] or not all(measured_by(one) for found in ranges for one in found):
        return []
    at, first = last_entry.find(column[-1][1]), ranges[-1][0]
    if at < 0 or side_of(last_entry, replace(first, start=at + first.start, end=at + first.end)) == "other":
        return []
    is_falling = ranges[0] and ranges[0][0].bound == "least" and first.bound == "most"  # the longest service first
    return _rising(column[::-1], ranges[::-1], vocabulary)[::-1] if is_falling else _rising(column, ranges, vocabulary)


def _rising(column: Cells, ranges: Sequence[Sequence[Quantity]], vocabulary: Vocabulary) -> list[When]:
    levels: list[When] = []
    ended: Quantity | None = None
    for (_, cell), found, following in zip(column, ranges, [*ranges[1:], []], strict=True):
        if found:
            is_an_end = found[0].bound == "most" or (following and found[0].equals(following[0]))
            levels.append(starting_at(ended if is_an_end else found[0]))
            ended = found[-1]
        elif any(one.conditions[0].fact == PROBATION for one in stated_in(f"{cell}: one week", vocabulary, True)):
            levels.append((DURING_PROBATION,))
    return levels if len(levels) == len(column) and len(set(levels)) > 1 else []


def _ranges(column: Cells) -> list[list[Quantity]]:
    """A bare number has the unit of the column's name, or else of another cell."""
    named = (unit for word in words(column[0][0] if column else "") if KINDS.get(unit := unit_name(word)) == "months")
    stated = (one.unit for _, cell in column for one in reversed(quantities(cell)) if one.unit)
    unit = next(named, "") or next(stated, "")
    return [[replace(one, unit=one.unit or unit) for one in quantities(cell, implied=True)] for _, cell in column]


def _unit_in(text: str) -> str:
    """The first unit of time that it names, for a cell that is a bare number."""
    return next((unit for word in words(text) if KINDS.get(unit := unit_name(word)) == "time" and word[1:]), "")


def _in_words(cells: Cells, unit: str) -> str:
    """One cell needs no name if it has a unit."""
    name, value = cells[0]
    if len(cells) > 1 or (name and not any(one.unit for one in quantities(value))):
        return "; ".join(f"{name}: {value}".removeprefix(": ") for name, value in cells)[:MOST_ANSWER_CHARS]
    is_bare = value.replace(".", "").isdigit() and unit
    return f"{value} {unit}{'s' * (value != '1')}" if is_bare else value[:MOST_ANSWER_CHARS]
