"""Proposes which columns hold the facts that rules go by. Code narrows each down by its values, and a model picks."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, Literal

import pyarrow.compute as pc
from pydantic import create_model

from citedesk import clock
from citedesk.models.language import load_prompt
from citedesk.models.serving import language_model
from citedesk.packs.people import FactColumns
from citedesk.queries.schema import Column, Table
from citedesk.scoping.setting import values_of
from citedesk.setup.labels import spelt_out
from citedesk.tables.names import name_words

_MOST_KINDS, _MOST_DEPARTMENTS, _MOST_COLUMNS, _SAMPLES = 12, 60, 60, 4
_LONGEST_WEEK = 80

Test = Callable[[Table, Column], bool]


def propose_facts(tables: Sequence[Table]) -> FactColumns:
    """The first is the main table. Another with the same id holds people's balances."""
    main, others = tables[0], [table for table in tables[1:] if table.id and table.id == tables[0].id]
    picked = _picked(main, _options(main))
    if "started" not in picked and "contract" not in picked:  # it is no table of staff
        return FactColumns()
    contract = [picked.pop(fact) for fact in ("contract", "full_or_part_time") if fact in picked]
    statuses = {name: values for name in main.columns if (values := _probation_values(main, name))}
    probation = picked.pop("probation", None) or next(iter(statuses), None)
    return FactColumns(
        **picked,
        probation=probation,
        on_probation=statuses.get(probation or "", []),
        contract=contract,
        full_time_hours=_full_week(main, picked["weekly_hours"]) if "weekly_hours" in picked else None,
        balances=[one.name for table in others for one in table.columns.values() if one.kind == "number"],
    )


def names_for_codes(table: Table, columns: Sequence[str], documents: str) -> dict[str, list[str]]:
    """What a contract's code, such as ZH, stands for. The documents may spell it out."""
    codes = [value for column in columns for value in values_of(table, column) if value.isupper() and value.isalpha()]
    samples = {code: _words_before(code, documents) for code in codes}
    meanings = spelt_out("kinds of employment contract", samples, "contracts")
    return {code: [_without_its_noun(code, meanings[code.lower()])] for code in codes if code.lower() in meanings}


def _options(table: Table) -> dict[str, list[Column]]:
    shown = [one for one in table.columns.values() if not one.staff_only and one.name not in (table.id, *table.naming)]
    options = {fact: [one for one in shown[:_MOST_COLUMNS] if fits(table, one)] for fact, fits in _TESTS.items()}
    return {fact: columns for fact, columns in options.items() if columns}


def _full_week(table: Table, column: str) -> float:
    """The commonest week, or a longer one that is about as common."""
    counts = Counter(filter(None, table.data[column].to_pylist()))
    (first, most), *second = counts.most_common(2)
    return float(max([first, *(hours for hours, count in second if 2 * count > most)]))


def _without_its_noun(code: str, meaning: str) -> str:
    """ZH is "zero-hours", whether a colleague, a worker or a contract follows."""
    rest = meaning.rpartition(" ")[0]
    initials = "".join(word[0] for word in name_words(rest))
    stands_for_the_rest = rest.startswith(code.lower()) or (len(initials) > 1 and code.lower().startswith(initials))
    return rest if stands_for_the_rest else meaning


def _words_before(code: str, text: str) -> str:
    found = re.search(rf"(?:\S+ ){{1,3}}\({code}\)", text)
    return found[0] if found else ""


def _picked(table: Table, options: dict[str, list[Column]]) -> dict[str, str]:
    """No column serves two facts."""
    if "started" not in options and "contract" not in options:
        return {}
    columns = {one.label: one for fitting in options.values() for one in fitting}
    fields: dict[str, Any] = {
        fact: (Literal[*(one.label for one in fitting), "none"], ...) for fact, fitting in options.items()
    }
    text = "\n".join(f"{label}: {_samples(table, one)}" for label, one in columns.items())
    found = language_model(personal=True).fill(create_model("Facts", **fields), load_prompt(__package__, "facts"), text)
    picked: dict[str, str] = {}
    for fact, label in found.model_dump().items() if found else ():
        if label != "none" and columns[label].name not in picked.values():
            picked[fact] = columns[label].name
    return picked


def _samples(table: Table, column: Column) -> str:
    if column.kind != "text":
        return column.kind
    return ", ".join(value[:20] for value in values_of(table, column.name)[:_SAMPLES])


def _probation_values(table: Table, name: str) -> list[str]:
    is_a_status = _has_few(_MOST_KINDS)(table, table.columns[name])
    return [
        value for value in values_of(table, name) if value.lower().startswith(("probation", "on probation"))
    ] * is_a_status


def _has_few(most: int) -> Test:
    return lambda table, column: column.kind != "date" and 1 < len(values_of(table, column.name)) <= most


def _is_text_of_few(most: int) -> Test:
    return lambda table, column: column.kind == "text" and _has_few(most)(table, column)


def _tops_out(least: float, most: float) -> Test:
    return lambda table, column: (
        column.kind == "number" and least <= (pc.max(table.data[column.name]).as_py() or 0) <= most
    )


def _is_a_start(table: Table, column: Column) -> bool:
    """Nearly everyone has one, and it lies behind them."""
    days = [date.fromisoformat(str(day)[:10]) for day in values_of(table, column.name)] if column.kind == "date" else []
    is_filled = table.data[column.name].null_count <= len(table) // 5
    return is_filled and 2 * sum(day <= clock.today() for day in days) > len(days)


_TESTS: dict[str, Test] = {
    "started": _is_a_start,
    "probation": lambda table, column: column.kind == "date",
    "contract": _is_text_of_few(_MOST_KINDS),
    "full_or_part_time": _is_text_of_few(_MOST_KINDS),
    "grade": _has_few(2 * _MOST_KINDS),
    "department": _is_text_of_few(_MOST_DEPARTMENTS),
    "country": _is_text_of_few(_MOST_DEPARTMENTS),
    "weekly_hours": _tops_out(8, _LONGEST_WEEK),
    "weekly_days": _tops_out(2, 7),
    "fte": _tops_out(0.5, 1.5),
    "pay": _tops_out(8, float("inf")),
}
