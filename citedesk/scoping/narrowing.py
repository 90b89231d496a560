"""The documents as they read for one kind of person: without the sections, rows, columns and lines meant for others."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from citedesk.library.corpus import Corpus, IndexedDocument
from citedesk.library.passages import Passage
from citedesk.schemas import Citation
from citedesk.scoping.scopes import Listed, Scopes
from citedesk.scoping.traits import Trait
from citedesk.tables.names import find_name
from citedesk.text.outline import cells_of, join_units, split_units
from citedesk.text.sentences import leans_back

_FOR_ALL = re.compile(r"(?:all|any|every\w*|both)\b(?! other)|\W*$", re.IGNORECASE)
_FURTHER_CLAUSE = re.compile(r", (?:and|or|but) |; ")
_ROWS_ONLY = 99  # a depth that no item has
_ROW_NUMBERS = re.compile(r",? ?\brows? [\d-]+$")

Lines = list[str | None]  # None where a line has been left out


@dataclass(frozen=True)
class Standpoint:
    """By column, the value whose rules are wanted. Of a column that is missing, everyone's rules stay."""

    values: tuple[tuple[str, str], ...] = ()
    named: frozenset[str] = frozenset()  # columns whose value is another's, whom the question names
    whole_tables: frozenset[str] = frozenset()  # columns whose rows all stay


@dataclass
class Narrowed:
    corpus: Corpus
    _reasons: dict[tuple[str, str], dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    _doubts: dict[tuple[str, str], set[str]] = field(default_factory=lambda: defaultdict(set))

    def reasons(self, citation: Citation) -> dict[str, str]:
        """The values for which this place was chosen or cut down."""
        return self._reasons.get(place_of(citation), {})

    def doubts(self, citation: Citation) -> set[str]:
        """The columns on which it depends whether this place applies, and whose value is not known."""
        return self._doubts.get(place_of(citation), set())


def narrow(corpus: Corpus, scopes: Scopes, traits: Mapping[str, Trait], standpoint: Standpoint) -> Narrowed:
    documents: dict[str, IndexedDocument] = {}
    narrowed = Narrowed(Corpus(corpus.version, documents, corpus.search_ids, corpus.stored_fine_vectors))
    for source, document in corpus.documents.items():
        kept: list[Passage] = []
        for _, passages in groupby(document.passages, lambda passage: passage.heading):
            section = list(passages)
            shown, reasons, doubts = _section(section, scopes.of(section[0]), traits, standpoint)
            kept += shown
            for passage in shown if reasons or doubts else ():
                narrowed._reasons[place_of(passage)] |= reasons
                narrowed._doubts[place_of(passage)] |= doubts
        if kept == list(document.passages):
            documents[source] = document
        elif kept:
            renumbered = [replace(passage, position=place) for place, passage in enumerate(kept)]
            ids = [document.ids[passage.position] for passage in kept]
            documents[source] = replace(document, passages=renumbered, ids=ids)
    return narrowed


def verdicts(listed: Listed, traits: Mapping[str, Trait], standpoint: Standpoint) -> dict[str, bool | None]:
    """For each column of an `applies_to`, whether it takes this person in; None where their value is not known."""
    values, found = dict(standpoint.values), dict[str, bool | None]()
    for name, allowed in listed.items():
        column = find_name(name, list(traits)) or name
        found[column] = traits[column].includes(allowed, values[column]) if column in values else None
    return found


def is_a_key(trait: Trait, name: str, cell: str) -> bool:
    """Whether a cell says whom its row is for."""
    return trait.is_all_of(cell) or (trait.is_called(name) and trait.covered(cell, bare=True) is not None)


def _section(
    passages: list[Passage], listed: Listed, traits: Mapping[str, Trait], standpoint: Standpoint
) -> tuple[list[Passage], dict[str, str], set[str]]:
    values, fits = dict(standpoint.values), verdicts(listed, traits, standpoint)
    reasons = {column: values[column] for column, verdict in fits.items() if verdict}
    for column in (column for column, verdict in fits.items() if verdict is False):
        # One country's travel policy may well say what holds in another, which the question names.
        wanted = column in standpoint.named
        passages = [one for one in passages if wanted and _speaks_of(one, traits[column], values[column])]
    by_passage = [passage.as_written.split("\n") for passage in passages]
    lines: Lines = [line for own in by_passage for line in own]
    for column, value in values.items():
        is_cut_by = passages and value and column not in standpoint.whole_tables and column not in fits
        if is_cut_by and (cut := _own_part(lines, traits[column], value)) != lines:
            lines, reasons[column] = cut, value
    shown = list(_with_lines(passages, by_passage, lines))
    return shown, reasons, {column for column, verdict in fits.items() if verdict is None}


def _own_part(lines: Lines, trait: Trait, value: str) -> Lines:
    return _own_sentences(_own_columns(_own_rows(lines, trait, value), trait, value), trait, value)


def _with_lines(passages: Sequence[Passage], by_passage: Sequence[Sequence[str]], lines: Lines) -> Iterator[Passage]:
    """Each passage with what is left of its lines."""
    rest = iter(lines)
    for passage, own in zip(passages, by_passage, strict=True):
        text = "\n".join(line for line in [next(rest) for _ in own] if line is not None)
        if text.strip():
            yield passage if text == passage.as_written else replace(passage, text=text, context="")


def _speaks_of(passage: Passage, trait: Trait, value: str) -> bool:
    return any(value in mention.values for mention in trait.mentions(passage.text, implied=True))


def _own_rows(lines: Lines, trait: Trait, value: str) -> Lines:
    rows = [dict(cells_of(line or "")) for line in lines]
    names = dict.fromkeys(name for row in rows for name, cell in row.items() if is_a_key(trait, name, cell))
    if not names:
        return lines
    key = next((name for name in names if trait.is_called(name)), next(iter(names)))
    covered = [trait.covered(row.get(key, ""), bare=True) for row in rows]
    has_own = any(value in values for values in covered if values)
    if not (has_own or trait.is_place):
        return lines  # "Manager and above" may take in a director

    def stays(row: dict[str, str], values: frozenset[str] | None) -> bool:
        if values is not None:
            return value in values
        return key not in row or bool(_FOR_ALL.match(row[key])) or not (has_own and not trait.is_place)

    return [line if stays(row, values) else None for line, row, values in zip(lines, rows, covered, strict=True)]


def _own_columns(lines: Lines, trait: Trait, value: str) -> Lines:
    rows = [cells_of(line or "") for line in lines]
    named = {name: values for row in rows for name, _ in row if (values := trait.covered(name)) is not None}
    has_own = any(value in values for values in named.values())
    if len(set(named.values())) < 2 or not (has_own or trait.is_place):
        return lines
    cut: Lines = []
    for line, row in zip(lines, rows, strict=True):
        kept = [(name, cell) for name, cell in row if value in named.get(name, [value])]
        if len(kept) == len(row):
            cut.append(line)
        else:
            says_something = any(name in named for name, _ in kept) or (len(kept) > 1 and not _is_dated(kept))
            cut.append("; ".join(f"{name}: {cell}" for name, cell in kept) if says_something else None)
    return cut


def _is_dated(cells: Sequence[tuple[str, str]]) -> bool:
    """A calendar's row that is blank for one's own place is somebody else's day."""
    return any(re.fullmatch(r"\d\d? \w+ \d{4}", cell) for _, cell in cells)


def _own_sentences(lines: Lines, trait: Trait, value: str) -> Lines:
    if not _has_alternatives(lines, trait):
        return lines
    cut: Lines = []
    dropped_at: int | None = None  # the depth of a line that was left out, with the items or rows under it
    for line in lines:
        units = split_units(line or "")
        if not units or (dropped_at is not None and (units[0].depth > dropped_at or cells_of(units[0].text))):
            cut.append(None if units else line)
            dropped_at = _ROWS_ONLY if cells_of(line or "") else dropped_at  # a caption reaches only over its table
            continue
        kept = list(_own_places([unit.text for unit in units], trait, value))
        leads_in = len(units) - 1 not in kept and (units[0].depth or not units[-1].text.endswith("."))
        dropped_at = units[0].depth if leads_in else None
        cut.append(line if len(kept) == len(units) else join_units(units, kept) or None)
    return cut


def _has_alternatives(lines: Lines, trait: Trait) -> bool:
    """Two or more sentences, each for other people."""
    sentences = (text for line in lines if line for text in _sentences(line, trait))
    return len({values for text in sentences if (values := _meant_for(text, trait))}) > 1


def _own_places(paragraph: Sequence[str], trait: Trait, value: str) -> Iterator[int]:
    """A paragraph stays with the place or the label that it has turned to, but not with a rank."""
    is_own = True
    for place, text in enumerate(paragraph):
        if (values := _meant_for(text, trait)) is not None:
            is_own = value in values
        elif trait.is_ranked and not leans_back(text):
            is_own = True
        if is_own:
            yield place


def _meant_for(text: str, trait: Trait) -> frozenset[str] | None:
    """None where it is for everyone, even if a further clause makes an exception for some."""
    if cells_of(text):
        return None
    if trait.is_place or trait.is_ranked:
        return trait.covered(text) if trait.mentions(_FURTHER_CLAUSE.split(text)[0]) else None
    label, colon, _ = text.partition(": ")
    return trait.covered(label) if colon and trait.is_all_of(label) else None


def _sentences(line: str, trait: Trait) -> list[str]:
    return [unit.text for unit in split_units(line)] if trait.mentions(line) else []


def place_of(where: Citation | Passage) -> tuple[str, str]:
    return where.source, _ROW_NUMBERS.sub("", where.locator)
