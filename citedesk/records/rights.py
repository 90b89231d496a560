"""What a caller may see. Every query is run here, over a schema and rows that hold nothing else."""

from dataclasses import replace

from citedesk.errors import ForbiddenError
from citedesk.queries.checking import QueryError, check, path_to
from citedesk.queries.query import Condition, Query, table_in
from citedesk.queries.schema import Link, Schema, Table
from citedesk.queries.sql import Result, run
from citedesk.records.joined import Records
from citedesk.schemas import Caller

NEEDS_STAFF = "Totals and lists over the table are for staff. You can ask about your own records."


def run_for(records: Records, caller: Caller, query: Query, most: int) -> Result:
    """Raises ForbiddenError for what this caller may not ask, whether or not any row would match."""
    check(records, query)
    seen = seen_by(records, caller, query)
    touched = _tables_reached(records, seen, query)
    compares = any(one.against and one.against.function for one in query.conditions)
    is_over_all = compares or (query.whose == "anyone" and not named_rows(records, query))
    if is_over_all and not (caller.is_staff or all(map(records.is_public, touched))):
        raise ForbiddenError(NEEDS_STAFF)
    if compares and query.whose != "anyone":
        raise QueryError("A comparison with a figure needs whose to be anyone.")
    only = _rows(records, caller, query, touched)
    usable = [name for name in query.joins if seen.link_from(name)]
    return run(
        seen, query.model_copy(update={"joins": usable}), most, only if compares else _by_id(records, query, only)
    )


def about_the_team(records: Records, caller: Caller, query: Query) -> Query:
    """A manager who names one of their team asks as their manager."""
    if caller.is_staff or query.whose != "anyone" or not records.is_open_to_managers(query.table):
        return query
    for one in named_rows(records, query):
        key = table_in(one.column)
        if records.tables[key].manager:
            found = run_for(records, caller, Query(table=key, where=[one], whose="my_reports"), 1)
            return query.model_copy(update={"whose": "my_reports"}) if found.total else query
    return query


def _tables_reached(records: Records, seen: Schema, query: Query) -> set[str]:
    """Raises ForbiddenError for a column, table or link that is not among those seen."""
    links = [link for name in query.names for link in path_to(records, query, table_in(name))]
    touched = {query.table, *(key for link in links for key in (link.table, link.target))}
    if withheld := [name for name in query.names if name in records.columns and name not in seen.columns]:
        raise ForbiddenError(refusal(records, withheld))
    if not touched <= seen.tables.keys() or not set(links) <= set(seen.links):
        raise ForbiddenError("That needs a table that only staff can see.")
    return touched


def _by_id(records: Records, query: Query, only: dict[str, list[int]]) -> dict[str, list[int]]:
    """Spares DuckDB a look at every row."""
    table = records.tables[query.table]
    for condition in named_rows(records, query):
        if condition.column == f"{table.key}.{table.id}":
            among = set(only[table.key]) if table.key in only else None
            rows = (table.ids.row(str(one), among) for one in condition.values)
            only = only | {table.key: sorted({row for row in rows if row is not None})}
    return only


def named_rows(records: Records, query: Query) -> list[Condition]:
    """The conditions that pick rows by their id or name."""
    every = [inner for one in query.where for inner in (one.of if one.test == "exists" and not one.negated else [one])]
    return [
        one for one in every if one.test == "=" and not (one.negated or one.against) and records.is_identity(one.column)
    ]


def seen_by(records: Records, caller: Caller, query: Query | None = None) -> Schema:
    """The tables, columns and links that are open to the caller, in this query or in one about their own rows."""
    whose = query.whose if query else "mine"
    tables = {}
    for key, table in records.tables.items():
        if not (caller.is_staff or records.is_public(key) or records.is_owned(key)):
            continue
        is_own = records.is_owned(key) and (whose == "mine" if caller.is_staff else not records.is_public(key))
        names = table.visible(table.columns, caller, own=is_own)
        if whose == "my_reports" and not caller.is_staff:
            names = _team_columns(records, key, caller)
        columns = {name: table.columns[name] for name in names}
        tables[key] = Table(
            key, table.nouns, columns, table.data, table.id, tuple(n for n in table.naming if n in names)
        )
    seen = Schema(tables, [])
    return replace(seen, links=[link for link in records.links if _may_follow(records, seen, caller, link, whose)])


def _team_columns(records: Records, key: str, caller: Caller) -> list[str]:
    """Never a private field or a staff one, also where it is listed."""
    table = records.tables[key]
    given = (table.id, *(table.naming if table.manager else [table.owner]), *table.team_fields)
    return table.visible([name for name in table.columns if name in given], caller) * records.is_open_to_managers(key)


def refusal(records: Records, names: list[str]) -> str:
    who = "its owner and admins" if all(records.column(name).private for name in names) else "staff"
    return f"Only {who} can see this: {', '.join(records.column(name).label for name in names)}."


def _may_follow(records: Records, seen: Schema, caller: Caller, link: Link, whose: str) -> bool:
    """A join shows what its columns hold, so it needs the right to see them."""
    if link.table not in seen.tables or link.target not in seen.tables:
        return False
    if whose == "my_reports" and not caller.is_staff:
        table = records.tables[link.table]
        return link.column == table.owner and not table.manager and records.is_open_to_managers(link.table)
    if link.column == records.tables[link.table].owner and not records.is_public(link.table):
        return True
    ends = (link.name, f"{link.target}.{link.target_column}")
    return all(end in seen.columns or (caller.is_staff and end not in records.columns) for end in ends)


def _team(records: Records, caller: Caller, query: Query) -> dict[str, list[int]]:
    """The asker's reports: rows of the query's table, or of one that each of its rows must be linked to."""
    if not caller.is_staff and records.is_open_to_managers(query.table):
        return {key: records.team_rows(key, caller.subject) for key in records.tables}
    linked = [one.column for one in query.where if one.test == "exists" and not one.negated]
    if not (team := next((key for key in (query.table, *linked) if records.tables[key].manager), None)):
        raise QueryError(f"{query.table} has no manager column, so whose cannot be my_reports.")
    return {team: [] if caller.local else records.reports_of(team, caller.subject)}


def _rows(records: Records, caller: Caller, query: Query, touched: set[str]) -> dict[str, list[int]]:
    def own(key: str) -> list[int]:
        return [] if caller.local else records.rows_of(key, caller.subject)

    only = {} if caller.is_staff else {key: own(key) for key in records.tables if not records.is_public(key)}
    if query.whose == "my_reports":
        return only | _team(records, caller, query)
    if query.whose == "mine":
        owned = [key for key in touched if records.is_owned(key)]
        if not owned:
            raise QueryError("None of these tables says whose a row is, so whose cannot be mine.")
        only |= {
            key: own(key)
            for key in records.tables
            if records.is_owned(key) and (key in owned or not records.is_public(key))
        }
        if query.table not in owned:  # such as the product of my order: only the rows that my own point at
            reach = Query(table=query.table, where=[Condition(test="exists", column=owned[0])], joins=query.joins)
            only[query.table] = run(
                seen_by(records, caller, query), reach, len(records.tables[query.table]), only
            ).positions
    return only
