"""Checks a query against the schema. Each error says what to change, since a model may get it back."""

import math
from contextlib import suppress
from datetime import date

from citedesk.errors import InputError
from citedesk.queries.query import Condition, Query, Term, table_in
from citedesk.queries.schema import Kind, Path, Schema, Value
from citedesk.text.fuzzy import closest

MAX_CONDITIONS = 60
_ARITY = {"between": 2, "empty": 0, ">": 1, ">=": 1, "<": 1, "<=": 1}


class QueryError(InputError):
    pass


class NotSetUpError(Exception):
    """Only the desk's owner can mend this, so a model gets no second try."""


class SeveralWaysError(QueryError):
    def __init__(self, start: str, end: str, ways: list[list[str]]) -> None:
        super().__init__(f"{start} reaches {end} in several ways. Join by {' or '.join(map(str, ways[:2]))}.")
        self.ways = ways


def check(schema: Schema, query: Query) -> None:
    if len(query.conditions) > MAX_CONDITIONS:
        raise QueryError(f"A query holds at most {MAX_CONDITIONS} conditions. Ask for less.")
    for name in query.names:
        if name not in schema.tables and name not in schema.columns:
            near = closest(name, [*schema.tables, *schema.columns], 0.5)
            raise QueryError(f"There is no table or column {name[:80]!r}.{f' Do you mean {near!r}?' * bool(near)}")
    if query.table not in schema.tables:
        raise QueryError(f"table must be one of {', '.join(schema.tables)}.")
    if odd := [name for name in query.joins if not schema.link_from(name)]:
        raise QueryError(f"{odd[0][:80]!r} is no link. The links are: {', '.join(one.name for one in schema.links)}.")
    for term in query.shown:
        _check_term(schema, term)
        if query.is_grouped and not term.function and term.column not in query.group_by:
            raise QueryError(f"{term.column} stands beside a figure. Put it in group_by, or give it a function.")
    for condition in query.where:
        _check_condition(schema, condition, in_having=False)
    for condition in query.having:
        _check_condition(schema, condition, in_having=True)
    for name in query.names:
        path_to(schema, query, table_in(name))
    _check_nothing_counts_twice(schema, query)


def path_to(schema: Schema, query: Query, table: str) -> Path:
    paths = schema.best_paths(query.table, table, query.joins)
    if not paths:
        raise QueryError(f"No link leads from {query.table} to {table}.")
    if len(paths) > 1:
        raise SeveralWaysError(query.table, table, [[link.name for link in path] for path in paths])
    return paths[0]


def joined_tables(conditions: list[Condition], terms: list[Term]) -> list[str]:
    """Those that must stand in the FROM beside these. What an `exists` looks at does not."""
    names = [name for term in terms for name in (term.column, term.times)]
    for one in [*conditions, *(one for term in terms for one in term.of)]:
        if one.test != "exists":
            names += [one.column, *joined_tables(one.of, [])]
            names += [one.against.column] if one.against and not one.against.function else []
    return list(dict.fromkeys(table_in(name) for name in names if name))


def kind_of(schema: Schema, term: Term) -> Kind:
    return schema.column(term.column).kind if term.function in (None, "min", "max") else "number"


def _check_term(schema: Schema, term: Term) -> None:
    if term.column in schema.tables:
        if term.function not in ("count", "share"):
            raise QueryError(f"{term.column} is a table. Name one of its columns, as {term.column}.COLUMN.")
    elif term.function in ("sum", "avg", "median") and schema.column(term.column).kind != "number":
        raise QueryError(f"{term.column} holds no numbers, so it has no {term.function}.")
    if term.times and not _can_multiply(schema, term):
        raise QueryError("Only two columns of numbers can be multiplied, and only inside SUM or AVG.")
    if (term.function == "share" and not term.of) or (term.of and not term.function):
        raise QueryError("A share needs conditions under `of`, and `of` needs a function.")
    for condition in term.of:
        _check_condition(schema, condition, in_having=False)


def _can_multiply(schema: Schema, term: Term) -> bool:
    return (
        term.function in ("sum", "avg") and term.times in schema.columns and schema.column(term.times).kind == "number"
    )


def _check_condition(schema: Schema, condition: Condition, in_having: bool) -> None:
    test, values = condition.test, condition.values
    if test in ("any", "all", "exists"):
        return _check_combination(schema, condition, in_having)
    if not condition.column or condition.of:
        raise QueryError(f"The test {test} needs a column, and takes no `of`.")
    if bool(condition.function) != in_having:
        raise QueryError("A condition on a figure belongs under having, and one on a column under where.")
    _check_term(schema, condition.term)
    kind = kind_of(schema, condition.term)
    if against := condition.against:
        _check_term(schema, against)
        is_comparison = test == "=" or _ARITY.get(test) == 1
        if values or (in_having and not against.function) or not is_comparison or kind_of(schema, against) != kind:
            raise QueryError(
                "against takes a figure or column of the same kind, with =, <, <=, > or >=, and no values."
            )
    elif len(values) != _ARITY.get(test, max(len(values), 1)):
        raise QueryError(f"The test {test} on {condition.column} needs {_ARITY.get(test, 'one or more')} values.")
    return _check_values(condition, kind)


def _check_combination(schema: Schema, condition: Condition, in_having: bool) -> None:
    test = condition.test
    if condition.values or condition.against or condition.function:
        raise QueryError(f"{test} takes conditions under `of`, and no values or function.")
    if test == "exists" and (in_having or condition.column not in schema.tables):
        raise QueryError("exists belongs under where, and names a table in column.")
    if test != "exists" and (condition.column or not condition.of):
        raise QueryError(f"{test} needs conditions under `of`, and no column.")
    for inner in condition.of:
        _check_condition(schema, inner, in_having)


def _check_values(condition: Condition, kind: Kind) -> None:
    if condition.test in ("contains", "starts", "ends") and kind != "text":
        raise QueryError(f"{condition.column} holds no text, so {condition.test} does not apply.")
    for value in condition.values:
        if not _fits(value, kind):
            wanted = {"date": "a date as YYYY-MM-DD", "flag": "true or false", "number": "a number", "text": "text"}
            raise QueryError(f"{condition.column} needs {wanted[kind]}, not {str(value)[:40]!r}.")


def _fits(value: Value, kind: Kind) -> bool:
    if kind == "date":
        with suppress(ValueError):
            return isinstance(value, str) and date.fromisoformat(value).isoformat() == value
        return False
    if kind == "flag":
        return isinstance(value, bool)
    if isinstance(value, str):
        return kind == "text" and value.encode(errors="ignore").decode() == value
    return value is not None and abs(value) < 1e30 and math.isfinite(value)


def _check_nothing_counts_twice(schema: Schema, query: Query) -> None:
    joined = joined_tables(query.where + query.having, query.shown)
    links = [link for table in joined for link in path_to(schema, query, table)]
    for term in (term for term in query.shown if term.function in ("sum", "avg", "median")):
        summed = table_in(term.column)
        grain = summed if schema.fans_out(query.table, path_to(schema, query, summed)) else query.table
        for table in set(joined) - set(map(table_in, query.group_by)):
            if any(schema.fans_out(grain, path) for path in schema.paths([grain], table, links)[:1]):
                raise QueryError(f"Joining {table} would count {term.column} more than once. Use exists for it.")
