"""Turns a model's SQL into the typed query. The SQL itself is never run, and what the query cannot say is an error."""

from datetime import date

from pydantic import ValidationError
from sqlglot import exp

from citedesk.queries.briefing import SqlNames
from citedesk.queries.checking import QueryError
from citedesk.queries.query import Condition, Order, Query, Term, mapped, table_in
from citedesk.queries.schema import Schema
from citedesk.queries.sql_conditions import Select, Statement, counting, negation
from citedesk.queries.sql_values import Node, bare, constant, parse

_SUMS = ("sum", "avg", "median")


def from_sql(sql: str, names: SqlNames, today: date) -> Query:
    statement = Statement(names, today)
    try:
        query = _query(statement, parse(sql))
    except (ValidationError, IndexError, RecursionError) as error:
        raise QueryError("That query is too large, or lacks a part.") from error
    team = [Condition(test="exists", column=key) for key in statement.teams if key != query.table]
    joins = statement.joins + _links_among(names.schema, {table_in(name) for name in query.names})
    changes = {"joins": list(dict.fromkeys(joins)), "whose": statement.whose, "where": query.where + team}
    return query.model_copy(update=changes)


def _links_among(schema: Schema, tables: set[str]) -> list[str]:
    """Two tables that the query reads are joined by their link, where they have just one and it closes no circle."""
    links = [link for link in schema.links if {link.table, link.target} <= tables]
    return [link.name for link in links] if len(links) < len(tables) else []


def _query(statement: Statement, node: Node) -> Query:
    node = bare(node)
    if not isinstance(node, exp.SetOperation):
        return _selected(statement, Select(statement, node))
    query, other = _query(statement, node.this), Select(statement, node.expression)
    if query.is_grouped or isinstance(node, exp.Union) or not query.select:
        raise QueryError("Write one SELECT, with OR or GROUP BY.")
    table = statement.names.schema.tables[query.table]
    if not any(statement.names.schema.is_identity(term.column) for term in query.select):
        raise QueryError("EXCEPT and INTERSECT need a name or an id in the SELECT.")
    condition = other.as_condition(table.key)
    where = [*query.where, negation(condition) if isinstance(node, exp.Except) else condition]
    return query.model_copy(update={"where": where})


def _selected(statement: Statement, select: Select) -> Query:
    node, schema, where = select.node, statement.names.schema, select.where()
    terms = [select.term(part) for one in node.expressions for part in _parts(one)]
    having = node.args.get("having")
    query = Query(
        table=select.tables.keys[0],
        select=terms,
        where=where,
        group_by=[_at(select, terms, one).column for one in _clause(node, "group")],
        having=select.all_of(having.this) if having else [],
        order_by=[
            Order(by=_at(select, terms, one.this), descending=bool(one.args.get("desc")))
            for one in _clause(node, "order")
        ],
        distinct=bool(node.args.get("distinct")),
        limit=_count(statement, node, "limit"),
        offset=_count(statement, node, "offset") or 0,
    )
    query = _with_the_extreme_row(_with_a_ranking(query))
    query = (
        _grouped(schema, select, query, statement) if query.is_grouped else _listed(schema, select, query, statement)
    )
    # A join also asks that there is such a row.
    needed = [key for key in select.tables.keys if key not in select.tables.optional]
    unread = [key for key in needed if key not in map(table_in, query.names) and _fans_out(schema, query.table, key)]
    passed = {key for name in query.names for key in _on_the_way(schema, query.table, table_in(name), statement.joins)}
    present = [Condition(test="exists", column=key) for key in unread if key not in passed]
    return query.model_copy(update={"where": query.where + present})


def _parts(node: Node) -> list[Node]:
    """None for *, and each column of first || ' ' || last."""
    node = bare(node)
    if isinstance(node, exp.DPipe):
        return [part for side in (node.left, node.right) if not side.is_string for part in _parts(side)]
    return [] if node.is_star else [node]


def _clause(node: exp.Select, name: str) -> list[Node]:
    return list(clause.expressions) if (clause := node.args.get(name)) else []


def _at(select: Select, terms: list[Term], node: Node) -> Term:
    return terms[int(node.name) - 1] if node.is_int else select.term(node)


def _count(statement: Statement, node: exp.Select, name: str) -> int | None:
    value = constant(clause.expression, statement.today) if (clause := node.args.get(name)) else None
    return value if isinstance(value, int) else None


def _with_a_ranking(query: Query) -> Query:
    """For the five dearest, a model may write "price = (SELECT MAX(price) ...) LIMIT 5"."""
    extreme = next((one for one in query.where if _is_the_extreme(one)), None)
    if not (extreme and extreme.against) or (query.limit or 1) == 1 or query.is_grouped:
        return query
    order = Order(by=Term(column=extreme.column), descending=extreme.against.function == "max")
    return query.model_copy(update={"where": [one for one in query.where if one != extreme], "order_by": [order]})


def _is_the_extreme(condition: Condition) -> bool:
    extremes = [Term(column=condition.column, function="min"), Term(column=condition.column, function="max")]
    return condition.test == "=" and not condition.negated and condition.against in extremes


def _with_the_extreme_row(query: Query) -> Query:
    """In SQLite, "SELECT name, MAX(pay)" gives the row with the highest pay."""
    figures = [term for term in query.select if term.function]
    if query.group_by or len(figures) != 1 or len(query.select) == 1 or figures[0].function not in ("min", "max"):
        return query
    order = Order(by=Term(column=figures[0].column), descending=figures[0].function == "max")
    terms = [Term(column=term.column) for term in query.select]
    return query.model_copy(update={"select": terms, "order_by": [order], "limit": 1})


def _listed(schema: Schema, select: Select, query: Query, statement: Statement) -> Query:
    terms = [Term(column=name) for term in query.select for name in _shown_as(schema, term.column)]
    tables = [table_in(term.column) for term in terms] or select.tables.keys[:1]
    table = select.tables.finest(list(dict.fromkeys(tables)), statement.joins)
    names_rows = any(schema.is_identity(term.column) and table_in(term.column) == table for term in terms)
    is_distinct = query.distinct and bool(terms) and not names_rows
    return query.model_copy(update={"table": table, "select": terms, "distinct": is_distinct})


def _grouped(schema: Schema, select: Select, query: Query, statement: Statement) -> Query:
    plain = [term.column for term in query.shown if not term.function]
    _check_beside_figures(query, plain)
    groups = list(dict.fromkeys(shown for name in plain for shown in _shown_as(schema, name)))
    named = [table_in(name) for name in query.names if table_in(name) in schema.tables]
    # "How many advisers?" may mean the cells or their different values, so both are given.
    cells = [term for term in query.select if term.function == "count" and term.column in schema.columns]
    different = [
        term.model_copy(update={"function": "count_distinct"}) for term in cells if not schema.is_identity(term.column)
    ]
    finest = select.tables.finest(list(dict.fromkeys([*select.tables.keys, *named])), statement.joins)

    def counted(condition: Condition) -> Condition:
        return condition.model_copy(update={"column": counting(finest, condition.term).column})

    query = mapped(query, counted).model_copy(
        update={
            "table": select.tables.keys[0] if select.tables.optional else finest,
            "select": [counting(finest, term) for term in (*query.select, *different) if term.function],
            "order_by": [order.model_copy(update={"by": counting(finest, order.by)}) for order in query.order_by],
            "group_by": groups,
            "distinct": False,
        }
    )
    return _each_row_once(select, query, statement)


def _check_beside_figures(query: Query, plain: list[str]) -> None:
    if plain and not query.group_by:
        raise QueryError("Columns beside an aggregate need a GROUP BY.")
    if any(term.function in ("min", "max", *_SUMS) and term.column in plain for term in query.shown):
        raise QueryError("A column stands both alone and inside an aggregate. Use it only inside SUM, AVG, MIN or MAX.")


def _each_row_once(select: Select, query: Query, statement: Statement) -> Query:
    """The mean age of those with an open order counts each of them once, though SQL's join would not."""
    summed = [table_in(term.column) for term in query.shown if term.function in _SUMS]
    shown = [table_in(term.column) for term in query.shown]
    narrowing = [one for one in query.where if table_in(one.column) == query.table]
    if not summed or query.table in shown or not narrowing:
        return query
    where = [one for one in query.where if one not in narrowing]
    where.append(Condition(test="exists", column=query.table, of=narrowing))
    return query.model_copy(update={"table": select.tables.finest(summed, statement.joins), "where": where})


def _shown_as(schema: Schema, name: str) -> list[str]:
    """A key tells a reader little, so its row's name stands beside it, or in its place where it is switched off."""
    table, link = schema.tables[table_in(name)], schema.link_from(name)
    if link and not schema.is_one_to_one(link):
        naming = schema.naming_of(link.target)
    else:
        naming = schema.naming_of(table.key) if name not in schema.columns or name == f"{table.key}.{table.id}" else []
    return [name, *naming] if name in schema.columns or not naming else naming


def _fans_out(schema: Schema, start: str, end: str) -> bool:
    return any(link.target != end for path in schema.paths([start], end)[:1] for link in path[-1:])


def _on_the_way(schema: Schema, start: str, end: str, joins: list[str]) -> set[str]:
    return {
        key for path in schema.best_paths(start, end, joins)[:1] for link in path for key in (link.table, link.target)
    }
