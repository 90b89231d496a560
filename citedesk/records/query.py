"""A typed query over the whole table, and its run in DuckDB.

The SQL is assembled from fixed fragments. Columns enter it by position and values as parameters, so no
text from a user, a model or the table is ever part of it.
"""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pyarrow as pa

from citedesk.records.table import RecordTable, Value
from citedesk.schemas import Strict

if TYPE_CHECKING:
    import duckdb

MAX_LISTED = 20

Test = Literal["in", "=", ">", ">=", "<", "<=", "between", "empty"]
Operation = Literal["count", "distinct", "share", "rate", "sum", "avg", "median", "min", "max", "list"]

_FUNCTIONS = {"count": "count(*)", "share": "count(*)", "distinct": "count(DISTINCT {})", "sum": "fsum({})"}
_FUNCTIONS |= {"rate": "100 * avg(CAST({} AS INTEGER))"}
_FUNCTIONS |= {"avg": "favg({})", "median": "median({})", "min": "min({})", "max": "max({})"}


class Condition(Strict):
    column: str
    test: Test
    values: list[Value] = []
    negated: bool = False


class TableQuery(Strict):
    operation: Operation
    column: str | None = None  # what is measured, or what a list is ordered by
    conditions: list[Condition] = []  # all of them hold
    group_by: str | None = None
    ascending: bool = False
    limit: int | None = None
    fields: list[str] = []  # what a list shows
    own: bool = False  # over the caller's own rows only

    @property
    def columns(self) -> list[str]:
        named = [*self.fields, self.column, self.group_by, *(condition.column for condition in self.conditions)]
        return list(dict.fromkeys(filter(None, named)))


def aggregate(table: RecordTable, query: TableQuery, rows: list[int] | None) -> list[tuple[Any, Any, int, int]]:
    """For each group: its name, its figure, its rows, and how many of those have a value."""
    measured = _reference(table, query, query.column) if query.column else "*"
    group = _reference(table, query, query.group_by) if query.group_by else "NULL"
    order = f"GROUP BY 1 ORDER BY 2 {'ASC' if query.ascending else 'DESC'} NULLS LAST, 1" if query.group_by else ""
    select = f"{group}, {_FUNCTIONS[query.operation].format(measured)}, count(*), count({measured})"
    return _run(table, query, rows, select, order)


def matching_rows(table: RecordTable, query: TableQuery, rows: list[int] | None) -> tuple[list[int], int]:
    """The first rows of a list, and how many there are in all. Rows that tie for the last place are kept."""
    if not query.column:
        found = _run(table, query, rows, "position, count(*) OVER ()", f"ORDER BY position LIMIT {MAX_LISTED}")
        return [row for row, _ in found], found[0][1] if found else 0
    ranked = f"c{query.columns.index(query.column)}"
    order = f"ORDER BY {ranked} {'ASC' if query.ascending else 'DESC'}"
    top = f"AND {ranked} IS NOT NULL QUALIFY rank() OVER ({order}) <= {int(query.limit or 1)} {order}, position"
    found = _run(table, query, rows, "position", top)
    return [row for (row,) in found[:MAX_LISTED]], len(found)


def _run(table: RecordTable, query: TableQuery, rows: list[int] | None, select: str, tail: str) -> list[Any]:
    data = pa.table(
        {"position": np.arange(len(table))} | {f"c{at}": table.data[name] for at, name in enumerate(query.columns)}
    )
    tests = [_test(table, query, condition) for condition in query.conditions]
    where = " AND ".join(["true", *(sql for sql, _ in tests)])
    with _engine().cursor() as cursor:
        cursor.register("records", data if rows is None else data.take(pa.array(rows, pa.int64())))
        parameters = [value for _, values in tests for value in values]
        return cursor.execute(f"SELECT {select} FROM records WHERE {where} {tail}", parameters).fetchall()


def _test(table: RecordTable, query: TableQuery, condition: Condition) -> tuple[str, Sequence[Value]]:
    column, values = _reference(table, query, condition.column), condition.values
    kind = table.columns[condition.column].kind
    slot = {"date": "CAST(? AS DATE)", "text": "lower(?)"}.get(kind, "?")
    if condition.test == "empty":
        sql = f"{column} IS NULL"
    elif condition.test == "in":
        slots = ", ".join([slot] * len(values))
        sql = f"lower(coalesce({column}, '')) IN ({slots})" if kind == "text" else f"{column} IN ({slots})"
    elif condition.test == "between":
        sql = f"{column} BETWEEN {slot} AND {slot}"
    else:
        sql = f"{column} {condition.test} {slot}"
    return f"{'NOT ' * condition.negated}({sql})", values


def _reference(table: RecordTable, query: TableQuery, name: str) -> str:
    column = f"c{query.columns.index(name)}"
    return f"CAST({column} AS DATE)" if table.columns[name].kind == "date" else column


@cache
def _engine() -> "duckdb.DuckDBPyConnection":
    import duckdb

    return duckdb.connect(
        config={"enable_external_access": False, "autoinstall_known_extensions": False, "temp_directory": ""}
    )
