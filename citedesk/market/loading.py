"""From the owner's file to clean rows: mapped columns only, one spelling for each name, and no subtotals."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from rapidfuzz import fuzz, process, utils

from citedesk.errors import PackError
from citedesk.market.subtotals import Subtotals, find_subtotals
from citedesk.packs.market import MarketConfig
from citedesk.tables.reader import Table, survey_table
from citedesk.text.writing import first_few

_FOOTNOTE_MARKS = "*†‡ "


@dataclass(frozen=True)
class Rows:
    """The columns are line, player, own, and by position group0..., value0..., volume0... and constant0...

    Fixed names keep the owner's headers out of SQL.
    """

    data: pa.Table
    notes: list[str]
    unit: str


def load_rows(name: str, data: bytes, config: MarketConfig) -> Rows:
    labels = [*config.groupings, *([config.player] if config.player else [])]
    table, numbers = _read_table(name, data, config, labels)
    mapped = [table.column(label) for label in labels]
    cells = _text_cells(table, mapped, config.aliases)
    values = np.column_stack([numbers[f"value{at}"].to_numpy() for at in range(len(config.periods))])
    if empty := [c for c, blank in zip(config.periods.values(), np.isnan(values).all(axis=0), strict=True) if blank]:
        raise PackError(f"{name} has no numbers in {', '.join(empty)}. Fill it in, or take it out of market.periods.")
    subtotals = find_subtotals(cells, values, mapped, config.subtotals, config.not_subtotals)
    for row, columns in subtotals.alone.items():
        for column in columns:
            cells[column][row] = None
    kept = [row for row in range(len(values)) if row not in subtotals.left_out]
    players: list[str | None] = cells[mapped[-1]] if config.player else [None] * len(values)
    player_names = {player for row in kept if (player := players[row])}
    own = _own_names(config, player_names, name)
    names = {f"group{at}": pa.array(cells[mapped[at]], pa.string()) for at in range(len(config.groupings))}
    who = {"player": pa.array(players, pa.string()), "own": [player in own for player in players]}
    notes = [*table.notes, *_subtotal_notes(subtotals, table.lines), *_lookalike_notes(player_names)]
    notes += _row_notes(config, [players[row] for row in kept], int((values[kept] < 0).any(axis=1).sum()))
    unit = config.unit or table.units.get(table.column(list(config.periods.values())[-1]), "")
    return Rows(pa.table({"line": table.lines, **names, **who, **numbers}).take(kept), notes, unit)


def _read_table(name: str, data: bytes, config: MarketConfig, labels: list[str]) -> tuple[Table, dict[str, pa.Array]]:
    """With its columns of numbers, under the names that Rows has for them."""
    if not config.levels or not config.periods:
        raise PackError(
            "The market section of pack.yaml needs levels and periods, for example levels: [Category] and "
            "periods: {2024: Sales 2024, 2025: Sales 2025}."
        )
    measures = {"value": config.periods, "volume": config.volume, "constant": config.constant_price}
    needed = [*labels, *(column for columns in measures.values() for column in columns.values())]
    table = survey_table(name, data, config, expect=needed, text_columns=labels)
    if doubts := [table.doubts[real] for real in map(table.column, needed) if real in table.doubts]:
        raise PackError("\n".join(doubts[:5]))
    return table, {
        f"{measure}{at}": table.numbers(columns[period]) if period in columns else pa.nulls(len(table.lines), "float64")
        for measure, columns in measures.items()
        for at, period in enumerate(config.periods)
    }


def _row_notes(config: MarketConfig, players: list[str | None], negative: int) -> list[str]:
    notes = []
    if config.player and (unnamed := players.count(None)):
        notes.append(f"Rows that name no {config.player} ({unnamed:,}) count towards size, but not as a player.")
    return notes + [f"Rows with a negative value ({negative:,}) are netted off."] * bool(negative)


def _text_cells(table: Table, mapped: Sequence[str], aliases: Mapping[str, str]) -> dict[str, list[str | None]]:
    renamed = {old.casefold(): new for old, new in aliases.items()}
    cells = {}
    for column in table.data.column_names:
        if column in mapped or (pa.types.is_string(table.data[column].type) and column not in table.flaws):
            texts = table.data[column].to_pylist()
            usual: dict[str, str] = {}
            spelling: dict[str | None, str | None] = {}
            for text, _ in Counter(filter(None, texts)).most_common():
                tidy = " ".join(text.split())
                tidy = renamed.get(tidy.casefold(), tidy)
                spelling[text] = usual.setdefault(tidy.casefold(), tidy) or None
            if column in mapped or len(usual) > 1 or None in texts:  # one text in every row tells no rows apart
                cells[column] = [spelling.get(text) for text in texts]
    return cells


def _own_names(config: MarketConfig, players: set[str], file: str) -> set[str]:
    own, problems = set(), []
    renamed = {old.casefold(): new for old, new in config.aliases.items()}
    for wanted in config.company:
        key = _unmarked(renamed.get(wanted.casefold(), wanted))
        matches = {player for player in players if _unmarked(player) == key}
        if not matches:
            near = process.extract(
                wanted, sorted(players), scorer=fuzz.WRatio, processor=utils.default_process, limit=5
            )
            problems.append(
                f"No {config.player} in {file} is called {wanted!r}. The nearest are "
                f"{', '.join(repr(match[0]) for match in near)}. Correct market.company in pack.yaml."
            )
        own |= matches
    if problems:
        raise PackError("\n".join(problems))
    return own


def _unmarked(name: str) -> str:
    return " ".join(name.casefold().split()).rstrip(_FOOTNOTE_MARKS)


def _subtotal_notes(found: Subtotals, lines: Sequence[int]) -> list[str]:
    def where(rows: Iterable[int]) -> str:
        numbers = [str(lines[row]) for row in sorted(rows)]
        return f"line{'s' * (len(numbers) > 1)} {first_few(numbers, 5)}"

    def marked(rows: Mapping[int, str]) -> str:
        words = [word for word, _ in Counter(rows.values()).most_common()]
        return f"{first_few(words, 3)}; {where(rows)}"

    notes = []
    if count := len(found.left_out):
        notes.append(
            f"Left out {count:,} subtotal row{'s' * (count > 1)} ({marked(found.left_out)}). "
            "List a real name under market.not_subtotals to keep it."
        )
    if found.unequal:
        notes.append(f"The subtotals on {where(found.unequal)} differ from the sum of their rows. The rows were used.")
    if found.alone:
        notes.append(f"Kept the subtotals on {where(found.alone)}, because their groups have no other rows.")
    if found.doubted:
        notes.append(
            f"Kept rows that are named like subtotals but do not sum other rows ({marked(found.doubted)}). "
            "List the name under market.subtotals to leave them out."
        )
    return notes


def _lookalike_notes(players: set[str]) -> list[str]:
    marked = sorted(name for name in players if (bare := name.rstrip(_FOOTNOTE_MARKS)) != name and bare in players)
    if not marked:
        return []
    return [
        f"These players differ from another only by a footnote mark, and are counted apart: {', '.join(marked[:10])}. "
        "Join them under market.aliases."
    ]
