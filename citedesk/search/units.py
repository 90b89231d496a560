"""A passage's sentences, each knowing the line that it stands on and the lead-ins above it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from citedesk.search.sentences import split_sentences

_ITEM = re.compile(r"( *)- ")


@dataclass(frozen=True)
class Unit:
    text: str
    line: int
    depth: int  # 0 for prose and table rows, from 1 for list items
    lead_ins: tuple[int, ...]  # the places of the units that introduce this item, outermost first


def split_units(text: str) -> list[Unit]:
    units: list[Unit] = []
    above: dict[int, int] = {}  # by depth, the place of the latest unit
    for number, line in enumerate(text.split("\n")):
        item = _ITEM.match(line)
        depth = len(item[1]) // 2 + 1 if item else 0
        above = {level: place for level, place in above.items() if level < depth}
        lead_ins = tuple(place for level, place in above.items() if level or not units[place].text.endswith("."))
        sentences = split_sentences(line[item.end() :] if item else line)
        units += [Unit(sentence, number, depth, lead_ins) for sentence in sentences]
        if sentences:
            above[depth] = len(units) - 1
    return units


def with_lead_ins(units: Sequence[Unit], places: Iterable[int]) -> list[int]:
    return sorted({needed for place in places for needed in (*units[place].lead_ins, place)})


def join_units(units: Sequence[Unit], places: Iterable[int]) -> str:
    """These units as the source lays them out: prose runs on, and each item has a line."""
    text, line = "", None
    for unit in (units[place] for place in places):
        marker = "  " * (unit.depth - 1) + "- " if unit.depth else ""
        text += f" {unit.text}" if unit.line == line else f"\n{marker}{unit.text}"
        line = unit.line
    return text.lstrip("\n")
