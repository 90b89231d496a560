"""The asker's own rows, worded as a person would tell them."""

from collections.abc import Collection, Sequence
from datetime import date

from citedesk.queries.query import Query
from citedesk.queries.schema import Column
from citedesk.queries.wording import spell
from citedesk.records.companions import unit_columns
from citedesk.records.evidence import Cell, RecordCard
from citedesk.records.table import RecordTable
from citedesk.text.measures import KINDS, unit_name
from citedesk.text.writing import plural, spoken_day

Row = tuple[RecordCard, int]  # with its place in the table


def told(table: RecordTable, query: Query, rows: Sequence[Row], total: int, seen: Collection[str]) -> str:
    """`seen` names the columns that the asker may see."""
    units = {name: unit for name, unit in unit_columns(table).items() if f"{table.key}.{unit}" in seen}
    is_the_asker = total == 1 and not query.where and bool(query.select) and len(query.select) <= 3
    lines = []
    for card, place in rows:
        cells = [cell for cell in card.cells if is_the_asker or not _goes_without_saying(table, cell, units.values())]
        values = [
            _spoken(
                cell, table.columns.get(cell.name), table.value(place, units[cell.name]) if cell.name in units else ""
            )
            for cell in cells
        ]
        if is_the_asker:
            return " ".join(map(_sentence, cells, values))
        facts = "; ".join(f"{cell.label}: {value}" for cell, value in zip(cells, values, strict=True))
        lines.append(f"{card.id} ({facts})" if table.id and facts else facts or card.id)
    if total == 1:
        return f"Your {table.nouns[0]}: {lines[0]}."
    more = [f"These are the first {len(rows)} of {total}."] * (len(rows) < total)
    return "\n".join([f"Your {plural(table.nouns[0])}:", *(f"- {line}" for line in lines), *more])


def _goes_without_saying(table: RecordTable, cell: Cell, units: Collection[str]) -> bool:
    return cell.value is None or cell.name == table.owner or cell.name in units


def _sentence(cell: Cell, value: str) -> str:
    if cell.value is None:
        return f"Your record has no {cell.label}."
    label, _, unit = cell.label.rpartition(" ")
    if label and cell.name.lower().endswith(f"({unit})") and unit_name(unit) in KINDS and value[-1].isdigit():
        return f"Your {label} is {value} {cell.name[-len(unit) - 1 : -1]}."  # as of "Leave left (days)"
    return f"{cell.label.capitalize()}: {value}." if isinstance(cell.value, bool) else f"Your {cell.label} is {value}."


def _spoken(cell: Cell, column: Column | None, unit: object) -> str:
    if column and column.kind == "date" and isinstance(cell.value, str):
        time = cell.value[11:16]
        return spoken_day(date.fromisoformat(cell.value[:10])) + f" at {time}" * (time not in ("", "00:00"))
    return spell(cell.value, str(unit or (column.unit if column else "")))
