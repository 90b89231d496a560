"""Runs a query in DuckDB.

The SQL is assembled from fixed fragments. Tables and columns enter it by position and values as parameters, so no
text from a user, a model or a table is ever part of it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from citedesk.queries.checking import check, joined_tables, kind_of, path_to
from citedesk.queries.query import Condition, Query, Term, table_in
from citedesk.queries.schema import LIST_SEPARATOR, Kind, Schema, Value, plain_value

if TYPE_CHECKING:
    import duckdb

_FUNCTIONS = {"count": "count({})", "count_distinct": "count(DISTINCT {})", "sum": "fsum({})", "avg": "favg({})"}
_FUNCTIONS |= {"median": "median({})", "min": "min({})", "max": "max({})"}
_TEXT_TESTS = {"contains": "contains", "starts": "starts_with", "ends": "ends_with"}


@dataclass(frozen=True)
class Result:
    rows: list[list[Value]]  # one value for each of Query.shown
    positions: list[int]  # each row's place in the query's table; empty for groups and distinct values
    total: int  # rows or groups, with those beyond `most`
    matched: int  # rows of the query's table that met the conditions
    without_value: int = 0  # of those, left out of a figure for an empty cell


def run(schema: Schema, query: Query, most: int, only: Mapping[str, Sequence[int]] | None = None) -> Result:
    """A table named in `only` has just those rows, wherever the query looks at it."""
    check(schema, query)
    compiler = _Compiler(schema, query)
    sql = compiler.statement(most)
    with _engine().cursor() as cursor:
        for key, columns in compiler.read.items():
            table, rows = schema.tables[key], (only or {}).get(key)
            places = np.arange(len(table)) if rows is None else np.array(rows, np.int64)
            data = {
                f"c{at}": table.data[name] if rows is None else table.data[name].take(places)
                for at, name in enumerate(columns)
            }
            cursor.register(compiler.alias(key), pa.table({"r": places, **data}))
        found = cursor.execute(sql, compiler.parameters).fetchall()
    position, total, matched, empty = (
        zip(*(row[-4:] for row in found), strict=True) if found else ((), (0,), (0,), (0,))
    )
    rows_shown = [[plain_value(cell) for cell in row[:-4]] for row in found]
    return Result(rows_shown, [one for one in position if one is not None], total[0], matched[0], empty[0])


class _Compiler:
    def __init__(self, schema: Schema, query: Query) -> None:
        self._schema, self._query = schema, query
        self.read: dict[str, list[str]] = {}  # by table, the columns that are handed to DuckDB
        self.parameters: list[Any] = []
        by_item = [
            t.column for t in query.shown if t.function == "count_distinct" or (query.distinct and not t.function)
        ]
        self._by_item = [name for name in dict.fromkeys(query.group_by + by_item) if self._lists(name)]

    def alias(self, table: str) -> str:
        self.read.setdefault(table, [])
        return f"t{list(self._schema.tables).index(table)}"

    def statement(self, most: int) -> str:
        query, shown = self._query, self._query.shown
        row, source = f"{self.alias(query.table)}.r", self._source()
        measured = [self._cell(t.column) for t in shown if t.function in ("sum", "avg", "median", "min", "max")]
        empty = f"count(DISTINCT {row}) FILTER ({measured[0]} IS NULL)" if measured else "0"
        order = [f"v{shown.index(one.by)} {'DESC' if one.descending else 'ASC'} NULLS LAST" for one in query.order_by]
        figures = [f"v{at} DESC NULLS LAST" for at, term in enumerate(shown) if term.function][:1]
        whole_order = ", ".join([*order, *figures, "r", *(f"v{at}" for at in range(len(shown)))])
        found = f"SELECT * FROM ({self._rows(row, source)}) {self._cut(order, whole_order)}"
        return (
            f"SELECT found.*, count(*) OVER (), scope.* FROM ({found}) AS found, "
            f"(SELECT count(DISTINCT {row}), {empty} FROM {source}) AS scope ORDER BY {whole_order} LIMIT {most:d}"
        )

    def _source(self) -> str:
        query = self._query
        source = self._from(query.table, joined_tables(query.where + query.having, query.shown), outer=True)
        for at, name in enumerate(self._by_item):
            items = f"regexp_split_to_array(coalesce({self._cell(name)}, ''), '{LIST_SEPARATOR}')"
            source += f" CROSS JOIN unnest({items}) AS items{at}(item)"
        return f"{source} WHERE {self._all(query.where)}"

    def _rows(self, row: str, source: str) -> str:
        query = self._query
        terms = [f"{self._term(term)} AS v{at}" for at, term in enumerate(query.shown)]
        if not (query.is_grouped or query.distinct):
            return f"SELECT {'DISTINCT ' * (' JOIN ' in source)}{', '.join([*terms, f'{row} AS r'])} FROM {source}"
        keys = ", ".join(f"v{at}" for at, term in enumerate(query.shown) if not term.function)
        grouped = f"SELECT {', '.join([*terms, 'NULL AS r'])} FROM {source} GROUP BY {keys or '()'}"
        return f"{grouped} HAVING {self._all(query.having)}"

    def _cut(self, order: list[str], whole_order: str) -> str:
        query = self._query
        if not (query.limit or query.offset):
            return ""
        keeps_ties = order and not query.offset
        rank = (
            f"rank() OVER (ORDER BY {', '.join(order)})"
            if keeps_ties
            else f"row_number() OVER (ORDER BY {whole_order})"
        )
        # An empty cell is neither the highest nor the lowest.
        filled = f"WHERE v{query.shown.index(query.order_by[0].by)} IS NOT NULL" if order else ""
        return f"{filled} QUALIFY {rank} BETWEEN {query.offset + 1:d} AND {query.offset + (query.limit or 10**9):d}"

    def _from(self, root: str, tables: list[str], outer: bool = False) -> str:
        sql, joined = self.alias(root), {root}
        for table in tables:
            at = root
            for link in path_to(self._schema, self._query.model_copy(update={"table": root}), table):
                fans_out, at = self._schema.fans_out(at, [link]), link.other(at)
                if at not in joined:
                    joined.add(at)
                    # A group with no rows counts 0, but a list has no line for a row that is not there.
                    kind = "JOIN" if outer and fans_out and not self._query.is_grouped else "LEFT JOIN"
                    ends = self._cell(link.name), self._cell(f"{link.target}.{link.target_column}")
                    sql += f" {kind} {self.alias(at)} ON {ends[0]} = {ends[1]}"
        return sql

    def _cell(self, name: str) -> str:
        table, _, column = name.partition(".")
        alias = self.alias(table)
        if column not in self.read[table]:
            self.read[table].append(column)
        return f"{alias}.c{self.read[table].index(column)}"

    def _term(self, term: Term, outer: bool = True) -> str:
        if term.column in self._schema.tables:
            cell, function = f"{self.alias(term.column)}.r", "count(DISTINCT {})"
        else:
            cell, function = self._cell(term.column), _FUNCTIONS.get(term.function or "", "{}")
            cell += f"::DOUBLE * {self._cell(term.times)}" if term.times else ""
            if outer and term.column in self._by_item:
                cell = f"nullif(items{self._by_item.index(term.column)}.item, '')"
        if term.function == "share":
            whole = function.format(cell) if term.column in self._schema.tables else f"count({cell})"
            return f"100 * {whole} FILTER ({self._all(term.of)}) / nullif({whole}, 0)"
        return function.format(cell) + (f" FILTER ({self._all(term.of)})" if term.of else "")

    def _all(self, conditions: list[Condition]) -> str:
        return " AND ".join(map(self._condition, conditions)) or "true"

    def _condition(self, condition: Condition) -> str:
        if condition.test == "any":
            sql = " OR ".join(map(self._condition, condition.of))
        elif condition.test == "all":
            sql = self._all(condition.of)
        elif condition.test == "exists":
            root, other = self.alias(self._query.table), self.alias(condition.column)
            source = self._from(self._query.table, [condition.column, *joined_tables(condition.of, [])])
            sql = (
                f"{root}.r IN (SELECT {root}.r FROM {source} WHERE {other}.r IS NOT NULL AND {self._all(condition.of)})"
            )
        else:
            sql = self._test(condition)
        return f"{'NOT ' * condition.negated}({sql})"

    def _test(self, condition: Condition) -> str:
        test, kind = condition.test, kind_of(self._schema, condition.term)
        cell = self._term(condition.term, outer=bool(condition.function))
        if test == "empty":
            return f"{cell} IS NULL"
        if (against := condition.against) and not against.function:
            return f"{cell} {test} {self._cell(against.column)}"
        if against:
            source = self._from(table_in(against.column), joined_tables([], [against]))
            inner = _Compiler(self._schema, self._query.model_copy(update={"table": table_in(against.column)}))
            inner.read, inner.parameters = self.read, self.parameters
            return f"{cell} {test} (SELECT {inner._term(against, outer=False)} FROM {source})"
        cell, slots = self._comparable(cell, kind, condition)
        if test in _TEXT_TESTS:
            return " OR ".join(f"{_TEXT_TESTS[test]}({cell}, {slot})" for slot in slots)
        if test == "=" and self._lists(condition.column) and not condition.function:
            return f"list_has_any(regexp_split_to_array({cell}, '{LIST_SEPARATOR}'), [{', '.join(slots)}])"
        if test == "=":
            return f"{cell} IN ({', '.join(slots)})"
        return f"{cell} BETWEEN {slots[0]} AND {slots[1]}" if test == "between" else f"{cell} {test} {slots[0]}"

    def _comparable(self, cell: str, kind: Kind, condition: Condition) -> tuple[str, list[str]]:
        """The cell and the condition's values, as one type."""
        values = condition.values
        if kind == "date":
            return f"CAST({cell} AS DATE)", [f"CAST({self._slot(value)} AS DATE)" for value in values]
        if kind != "text":
            return cell, [self._slot(float(one or 0) if kind == "number" else one) for one in values]
        if condition.test not in ("=", *_TEXT_TESTS) and not any(isinstance(one, str) for one in values):
            return f"TRY_CAST({cell} AS DOUBLE)", [self._slot(float(one or 0)) for one in values]
        return f"lower(coalesce({cell}, ''))", [f"lower({self._slot(str(value))})" for value in values]

    def _slot(self, value: Value) -> str:
        self.parameters.append(value)
        return f"${len(self.parameters)}"

    def _lists(self, name: str) -> bool:
        return name in self._schema.columns and self._schema.column(name).several


@cache
def _engine() -> "duckdb.DuckDBPyConnection":
    import duckdb

    settings: dict[str, Any] = {
        "enable_external_access": False,
        "autoinstall_known_extensions": False,
        "temp_directory": "",
    }
    return duckdb.connect(config={**settings, "memory_limit": "2GB"})
