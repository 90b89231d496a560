"""Proposes which columns hold the facts that rules go by. Code narrows each down by its values, and a model picks."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

import pyarrow.compute as pc

from citedesk import clock
from citedesk.models.language import likeliest, load_prompt
from citedesk.models.serving import BUNDLED
from citedesk.packs.people import FactColumns
from citedesk.personal.branches.facts import PATTERN
from citedesk.queries.schema import Column, Table
from citedesk.scoping.setting import trait_of, values_of
from citedesk.setup.value_names import Names, as_documents_spell, contract_names

_MOST_KINDS, _MOST_GROUPS, _MOST_COLUMNS, _SAMPLES = 12, 60, 60, 4
_LONGEST_WEEK = 80
_SINGLE = ("started", "probation", "department", "weekly hours", "weekly days", "fte", "pay")

Test = Callable[[Table, Column], bool]


def propose_facts(tables: Sequence[Table], documents: str) -> tuple[FactColumns, Names]:
    """With what the documents call their values. The first table is the main one, and others hold balances."""
    main = tables[0]
    shown = [one for one in main.columns.values() if not one.staff_only and one.name not in (main.id, *main.naming)]
    few = [one.name for one in shown if _has_few(_MOST_GROUPS)(main, one)]
    names = as_documents_spell(_values(main, few), documents)
    held = _held(main, shown[:_MOST_COLUMNS], names)
    if not (held["started"] or held["contract"]):  # it is no table of staff
        return FactColumns(), {}
    contract = held["contract"][:1] + [one for one in held["contract"][1:] if _is_a_working_pattern(main, one)]
    names |= contract_names(_values(main, contract), names, documents)
    facts = FactColumns(
        **_single_facts(main, held),
        contract=contract,
        groups=[one for one in (*held["group"], *held["department"][1:]) if _is_a_group(main, one, names, documents)],
        balances=[*held["balance"], *_balances(main, tables[1:])],
    )
    return facts, {value: names[value] for value in _values(main, facts.every_group) if value in names}


def _single_facts(table: Table, held: dict[str, list[str]]) -> dict[str, Any]:
    found: dict[str, Any] = {fact.replace(" ", "_"): held[fact][0] for fact in _SINGLE if held[fact]}
    statuses = ((name, _probation_values(table, name)) for name in table.columns if "probation" not in found)
    if status := next((pair for pair in statuses if pair[1]), None):
        found["probation"], found["on_probation"] = status
    if "weekly_hours" in found:
        found["full_time_hours"] = _full_week(table, found["weekly_hours"])
    return found


def _balances(main: Table, others: Sequence[Table]) -> list[str]:
    alike = (table for table in others if table.id and table.id == main.id)
    return [column.name for table in alike for column in table.columns.values() if column.kind == "number"]


def _values(table: Table, columns: Sequence[str]) -> list[str]:
    return [value for column in columns for value in values_of(table, column)]


def _held(table: Table, columns: Sequence[Column], names: Names) -> dict[str, list[str]]:
    """By fact, the columns that hold it, the likeliest first."""
    found = []
    for column in columns:
        if options := [fact for fact, fits in _TESTS.items() if fits(table, column)]:
            samples = (names.get(value, [value])[0][:20] for value in values_of(table, column.name)[:_SAMPLES])
            text = f"{column.label}: {', '.join(sample.removesuffix(' 00:00:00') for sample in samples)}"
            fact, chance = likeliest(BUNDLED, load_prompt(__package__, "column"), text, [*options, "job", "other"])
            found.append((-chance, fact, column.name))
    return {wanted: [name for _, fact, name in sorted(found) if fact == wanted] for wanted in _TESTS}


def _is_a_working_pattern(table: Table, column: str) -> bool:
    return any(value in ("FT", "PT") or PATTERN.mentions(value) for value in values_of(table, column))


def _is_a_group(table: Table, column: str, names: Names, documents: str) -> bool:
    """Rules go by it only if the documents name some of its values. They may be yet to come."""
    return not documents or any(mention.values for mention in trait_of(column, [table], names).mentions(documents))


def _full_week(table: Table, column: str) -> float:
    """The commonest week, or a longer one that is about as common."""
    counts = Counter(filter(None, table.data[column].to_pylist()))
    (first, most), *second = counts.most_common(2)
    return float(max([first, *(hours for hours, count in second if 2 * count > most)]))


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
    "department": _is_text_of_few(_MOST_GROUPS),
    "group": _has_few(_MOST_GROUPS),
    "balance": lambda table, column: column.kind == "number",
    "weekly hours": _tops_out(8, _LONGEST_WEEK),
    "weekly days": _tops_out(2, 7),
    "fte": _tops_out(0.5, 1.5),
    "pay": _tops_out(8, float("inf")),
}
