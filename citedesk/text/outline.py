"""A passage's sentences, each knowing the line that it stands on and the lead-ins above it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from citedesk.schemas import MAX_ANSWER_CHARS
from citedesk.text.sentences import split_sentences

_ITEM = re.compile(r"^( *)- ((?:\d{1,2}|[a-z]|[ivx]{2,4})[.)] )?", re.MULTILINE)
_COLUMN = re.compile(r"(?:^(?![ -])|; )([^:;]{1,80}): ")


@dataclass(frozen=True)
class Unit:
    text: str
    line: int
    depth: int  # 0 for prose and table rows, from 1 for list items
    lead_ins: tuple[int, ...]  # the places of the units that introduce this item, outermost first
    counter: str = ""  # such as "4. ", which is shown before an item's first sentence but is no part of what it says


def split_units(text: str) -> list[Unit]:
    units: list[Unit] = []
    above: dict[int, int] = {}  # by depth, the place of the latest unit
    for number, line in enumerate(text.split("\n")):
        item = _ITEM.match(line)
        depth = len(item[1]) // 2 + 1 if item else 0
        above = {level: place for level, place in above.items() if level < depth}
        lead_ins = tuple(place for level, place in above.items() if level or _leads_in(units[place].text))
        is_row = len(line) <= MAX_ANSWER_CHARS and cells_of(line)  # half a row would not say what it is about
        sentences = [line] if is_row else split_sentences(line[item.end() :] if item else line)
        counter = (item[2] or "") if item else ""
        units += [Unit(one, number, depth, lead_ins, counter * (not place)) for place, one in enumerate(sentences)]
        if sentences:
            above[depth] = len(units) - 1
    return units


def _leads_in(text: str) -> bool:
    return not (text.endswith(".") or cells_of(text))


def without_counters(text: str) -> str:
    return _ITEM.sub(r"\1- ", text)


def with_lead_ins(units: Sequence[Unit], places: Iterable[int]) -> list[int]:
    return sorted({needed for place in places for needed in (*units[place].lead_ins, place)})


def join_units(units: Sequence[Unit], places: Iterable[int]) -> str:
    """These units as the source lays them out: prose runs on, and each item has a line."""
    text, line = "", None
    for unit in (units[place] for place in places):
        marker = "  " * (unit.depth - 1) + "- " if unit.depth else ""
        text += f" {unit.text}" if unit.line == line else f"\n{marker}{unit.counter}{unit.text}"
        line = unit.line
    return text.lstrip("\n")


def as_tables(text: str) -> str:
    """Rows are searched as "Grade: A; Days: 30", but quoted as the source has them, under one line of column names."""
    lines, above = [], None
    for line in text.split("\n"):
        cells = cells_of(line)
        names = [name for name, _ in cells]
        if cells and names != above:
            lines.append(" | ".join(names))
        lines.append(" | ".join(value for _, value in cells) or line)
        above = names
    tables = "\n".join(lines)
    return tables if len(tables) <= MAX_ANSWER_CHARS else text


def cells_of(line: str) -> list[tuple[str, str]]:
    """Each column's name and value; nothing where the line is not a table row."""
    before, *parts = _COLUMN.split(line)
    names, values = parts[::2], parts[1::2]
    # Prose goes on in lower case after a semicolon: "Note: be early; in short: by nine."
    is_row = not before and len(names) > 1 and len({name[0].islower() for name in names}) == 1
    return list(zip(names, values, strict=True)) if is_row else []
