"""A query in plain words, so that whoever asked can see how they were read."""

from citedesk.queries.checking import kind_of, path_to
from citedesk.queries.names import stands_for
from citedesk.queries.query import Condition, Query, Term, table_in
from citedesk.queries.schema import Schema, Value
from citedesk.text.writing import listed, plural

_FUNCTIONS = {"sum": "total", "avg": "average", "median": "median", "min": "lowest", "max": "highest"}
_FUNCTIONS |= {"count": "number of rows with a", "count_distinct": "number of different values of"}
_TESTS = {"=": "", ">": "above ", ">=": "at least ", "<": "below ", "<=": "at most "}
_DATE_TESTS = {"=": "", ">": "after ", ">=": "on or after ", "<": "before ", "<=": "on or before "}
_TEXT_TESTS = {"contains": "containing", "starts": "starting with", "ends": "ending with"}
_MOST_VALUES = 6


def spell(value: Value, unit: str = "") -> str:
    if value is None:
        return "not recorded"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return " ".join([*value.split(), unit]).rstrip()
    digits = str(int(value)) if value == int(value) else repr(value)
    return f"{digits}%" if unit == "%" else f"{digits} {unit}" if unit.isalpha() else f"{unit}{digits}"


class Wording:
    def __init__(self, schema: Schema, query: Query) -> None:
        self._schema, self._query = schema, query

    def reading(self) -> str:
        query, groups = self._query, listed(self._groups() or [""])
        if query.whose == "mine" and query.select and not (query.where or query.is_grouped):
            return (
                f"{self._selected()} of {self.rows()}{self._order()}"
                if query.order_by
                else f"{self._selected()} in your own record"
            )
        if query.select:
            said = self._selected_of_rows() + f", for each {groups}" * bool(groups)
        elif groups:
            said = f"{'the' if query.limit == 1 else 'each'} {groups}" + f" (among {self.rows()})" * bool(query.where)
        else:
            said = self.rows()
        if query.having:
            said += f" where {self.conditions(query.having)}"
        return said + self._order() + self._ways()

    def _selected(self) -> str:
        return f"the {'different values of ' * self._query.distinct}{listed(map(self.label, self._query.select))}"

    def _selected_of_rows(self) -> str:
        query, tables = self._query, self._schema.tables
        if query.select == [Term(column=query.table, function="count")]:
            return f"the number of {self.rows()}"
        counts_rows = all(term.column in tables for term in query.select if term.function != "share")
        if counts_rows and not query.where and query.whose == "anyone":  # "the number of orders" needs no "of orders"
            return self._selected()
        return f"{self._selected()} {'among' if query.select[-1].column in tables else 'of'} {self.rows()}"

    def _order(self) -> str:
        query, said = self._query, ""
        for order in query.order_by:
            ends = ("earliest", "latest") if kind_of(self._schema, order.by) == "date" else ("lowest", "highest")
            if query.limit == 1 and not query.offset:
                said += f", with the {ends[order.descending]} {self.label(order.by)}"
            else:
                said += f", by {self.label(order.by)}, {ends[order.descending]} first"
        if query.offset or (query.limit and (query.limit > 1 or not query.order_by)):
            last = (
                f" to {query.offset + (query.limit or 0)}" if (query.limit or 0) > 1 else "" if query.limit else " on"
            )
            said += f", place {query.offset + 1}{last}"
        return said

    def _groups(self) -> list[str]:
        """Groups by a table's name and id are its rows."""
        schema, names = self._schema, self._query.group_by
        by_id = [table_in(name) for name in names if schema.column(name).name == schema.table_of(name).id]
        others = [name for name in names if not (schema.is_identity(name) and by_id)]
        return [*(schema.tables[key].nouns[0] for key in by_id), *(self.label(Term(column=name)) for name in others)]

    def rows(self) -> str:
        """Such as "orders of yours where state is Open"."""
        query, noun = self._query, self._schema.tables[self._query.table].nouns[0]
        said = plural(noun) + {"mine": " of yours", "my_reports": " of your team", "anyone": ""}[query.whose]
        return f"{said} where {self.conditions(query.where)}" if query.where else said

    def label(self, term: Term) -> str:
        narrowed = f" where {self.conditions(term.of)}" if term.of else ""
        table = self._schema.tables[table_in(term.column)]
        if term.column in self._schema.tables:
            return f"{'share' if term.function == 'share' else 'number'} of {plural(table.nouns[0])}{narrowed}"
        column = self._schema.column(term.column)
        is_plain = table.key == self._query.table or any(
            stands_for(part, table.nouns) for part in column.label.lower().split()
        )
        label = column.label if is_plain else f"{table.nouns[0]} {column.label}"
        label += f" times {self._schema.column(term.times).label}" if term.times else ""
        function = _FUNCTIONS.get(term.function or "", term.function)
        if column.kind == "date":
            function = {"min": "earliest", "max": "latest"}.get(term.function or "", function)
        return f"{function} {label.removeprefix(f'{function} ')}{narrowed}" if function else label

    def unit(self, term: Term) -> str:
        if term.function in ("count", "count_distinct", "share"):
            return "%" if term.function == "share" else ""
        return self._schema.column(term.column).unit or (self._schema.column(term.times).unit if term.times else "")

    def conditions(self, conditions: list[Condition], joiner: str = "and") -> str:
        return f" {joiner} ".join(map(self._condition, conditions))

    def _condition(self, condition: Condition) -> str:
        test, negation = condition.test, "not " * condition.negated
        if test in ("any", "all"):
            return f"{negation}({self.conditions(condition.of, 'or' if test == 'any' else 'and')})"
        if test == "exists":
            narrowed = f" whose {self.conditions(condition.of)}" if condition.of else ""
            noun = self._schema.tables[condition.column].nouns[0]
            return f"there is {'no' if condition.negated else 'some'} {noun}{narrowed}"
        values = [spell(value, self.unit(condition.term)) for value in condition.values]
        if len(values) > _MOST_VALUES:
            values[_MOST_VALUES - 1 :] = [f"{len(values) - _MOST_VALUES + 1} more"]
        if against := condition.against:
            values = [f"the {self.label(against)}{' of all' if against.function and not against.of else ''}"]
        if test == "empty":
            said = "empty"
        elif test == "between":
            said = values[0] if values[0] == values[1] else f"from {values[0]} to {values[1]}"
        elif test in _TEXT_TESTS:
            said = f"text {_TEXT_TESTS[test]} {listed(values, 'or')}"
        else:
            said = (_DATE_TESTS if kind_of(self._schema, condition.term) == "date" else _TESTS)[test] + listed(
                values, "or"
            )
        return f"{self.label(condition.term)} is {negation}{said}"

    def _ways(self) -> str:
        """The links, where others would have led to the same table."""
        schema, query, ways = self._schema, self._query, []
        for table in dict.fromkeys(map(table_in, query.names)):
            path, others = path_to(schema, query, table), schema.paths([query.table], table)
            if any(other != path and len(other) <= len(path) for other in others):
                ways += [f"{link.table}'s {link.column}" for link in path]
        return f" (through {listed(dict.fromkeys(ways))})" if ways else ""
