"""Guesses whom documents apply to, from the records' values in their names, titles, sheets and headings."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import PurePosixPath

from citedesk.library.passages import Passage
from citedesk.packs.people import FactColumns
from citedesk.queries.schema import Table
from citedesk.scoping.narrowing import is_a_key
from citedesk.scoping.scopes import Scope
from citedesk.scoping.setting import MOST_VALUES, values_of
from citedesk.scoping.traits import Trait
from citedesk.text.outline import cells_of
from citedesk.text.words import topics

_ALIKE = 0.35  # the share of their words that two editions of one rule have in common
_ITS_SCOPE = re.compile(r"\bThis (?:\w+ ){1,3}?(?:applies (?:only )?to|covers|is for) ((?:(?!\. ).)*? (?:in|at) [^.]+)")
_A_JOURNEY = re.compile(r"\b(?:to|from|visiting|outside(?: of)?|except|excluding|non)[ -](?:the )?$", re.IGNORECASE)


@dataclass
class Proposal:
    scopes: dict[str, Scope] = field(default_factory=dict)
    differ_by: list[str] = field(default_factory=list)
    facts: FactColumns = field(default_factory=FactColumns)
    also_called: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class _Named:
    source: str
    section: str | None
    values: frozenset[str]
    words: frozenset[str]  # of its text


def candidate_traits(tables: Sequence[Table]) -> list[Trait]:
    """The columns that put people in groups, the coarsest first."""
    found: dict[str, Trait] = {}
    for table in tables:
        for name, column in table.columns.items():
            if name not in (table.id, *table.naming, *found) and not (
                column.staff_only or column.private or column.computed
            ):
                values = values_of(table, name)
                trait = Trait(name, values) if 2 <= len(values) <= MOST_VALUES else None
                if trait and (trait.is_place or len(values) < len(table)) and _are_labels(trait):
                    found[name] = trait
    return sorted(found.values(), key=lambda trait: len(trait.values))


def propose(documents: Mapping[str, Sequence[Passage]], traits: Sequence[Trait]) -> Proposal:
    proposal = Proposal()
    whole: dict[str, dict[str, list[str]]] = defaultdict(dict)
    sections: dict[str, dict[str, dict[str, list[str]]]] = defaultdict(lambda: defaultdict(dict))
    placed: set[tuple[str, str | None]] = set()
    for trait in traits:
        named = [one for source, passages in documents.items() for one in _named(source, passages, trait)]
        # "IT policy" is not only for IT. Two documents that say much the same for two departments are.
        for one in named if trait.is_place or trait.is_ranked else _with_a_twin(named):
            if not (trait.is_place and (one.source, one.section) in placed):
                listed = whole[one.source] if one.section is None else sections[one.source][one.section]
                listed[trait.column] = [value for value in trait.values if value in one.values]
                placed |= {(one.source, one.section)} if trait.is_place else set()
        if any(_differs_by(passage, trait) for passages in documents.values() for passage in passages):
            proposal.differ_by.append(trait.column)
    for source in documents:
        if source in whole or source in sections:
            proposal.scopes[source] = Scope(applies_to=whole.get(source), sections=sections.get(source, {}))
    return proposal


def _are_labels(trait: Trait) -> bool:
    if all(re.fullmatch(r"[\d.:\s-]+", value) for value in trait.values):
        return trait.is_ranked and bool(re.search(r"grade|level|band|tier|rank", trait.noun))
    return all(0 < len(value) <= 40 for value in trait.values) and set(trait.values) != {"Yes", "No"}


def _named(source: str, passages: Sequence[Passage], trait: Trait) -> list[_Named]:
    if not passages or passages[0].applies_to:
        return []
    path, title = PurePosixPath(source), passages[0].heading.partition(" > ")[0]
    by_heading: dict[str, list[str]] = defaultdict(list)
    for passage in passages:
        for heading in passage.heading.split(" > ")[1:]:
            by_heading[heading].append(passage.text)
    found = [
        _Named(source, heading, values, frozenset(topics(" ".join(texts))))
        for heading, texts in by_heading.items()
        if (values := _values_in(heading, trait))
    ]
    names = (path.stem, title, *path.parts[-2::-1])
    values = next(filter(None, (_values_in(name, trait) for name in names)), frozenset())
    if not values and trait.is_place and (scope := _ITS_SCOPE.search(" ".join(one.text for one in passages[:2]))):
        values = _values_in(scope[1], trait)
    if values and (len(values) == 1 or not found):
        return [_Named(source, None, values, frozenset(topics(" ".join(passage.text for passage in passages))))]
    return found


def _values_in(name: str, trait: Trait) -> frozenset[str]:
    """Empty also where it names them all."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name)
    name = re.sub(r"(?<![^\W_])[A-Za-z]{2,3}(?=[\W\d]*$)", lambda code: code[0].upper(), name)  # as in leave-us.md
    found = (mention for mention in trait.mentions(name) if not _A_JOURNEY.search(name[: mention.start]))
    values = frozenset[str]().union(*(mention.values for mention in found))
    return values if len(values) < len(trait.values) else frozenset()


def _with_a_twin(named: Sequence[_Named]) -> list[_Named]:
    twins = (
        pair
        for pair in combinations(named, 2)
        if pair[0].values.isdisjoint(pair[1].values)
        and len(pair[0].words & pair[1].words) >= _ALIKE * max(1, len(pair[0].words | pair[1].words))
    )
    return list(dict.fromkeys(one for pair in twins for one in pair))


def _differs_by(passage: Passage, trait: Trait) -> bool:
    """Whether it has rows, columns or list items for two or more of the values."""
    lines = passage.text.split("\n")
    cells = [cell for line in lines for cell in cells_of(line)]
    is_telling = trait.is_place or trait.is_ranked
    keys = {cell for name, cell in cells if is_a_key(trait, name, cell) and (is_telling or _is_by(trait, name))}
    columns = {trait.covered(name) for name, _ in cells if is_telling or trait.is_all_of(name)} - {None}
    items = {trait.covered(line) for line in lines if is_telling and not cells_of(line)} - {None}
    return max(len(keys), len(columns), len(items)) > 1


def _is_by(trait: Trait, name: str) -> bool:
    """A table of departments is a directory, as a rule. One of levels or contracts is a scale."""
    return bool(re.search(r"grade|level|band|tier|rank|senior|contract|employment", f"{trait.noun} {name.lower()}"))
