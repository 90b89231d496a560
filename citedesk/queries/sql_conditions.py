"""The tests and figures of a model's SQL, as the typed query's conditions and terms."""

import re
from dataclasses import dataclass, field
from datetime import date

from sqlglot import exp

from citedesk.queries.briefing import SqlNames
from citedesk.queries.checking import QueryError
from citedesk.queries.query import Condition, Function, Term, Test, Whose, table_in
from citedesk.queries.schema import Value
from citedesk.queries.sql_tables import Tables
from citedesk.queries.sql_values import Node, bare, constant, flattened, function_name, is_constant, unsupported
from citedesk.text.dates import dates

_TESTS: dict[type[Node], Test] = {exp.EQ: "=", exp.NEQ: "=", exp.GT: ">", exp.GTE: ">=", exp.LT: "<", exp.LTE: "<="}
_MIRRORED: dict[Test, Test] = {"=": "=", ">": "<", ">=": "<=", "<": ">", "<=": ">="}
_FUNCTIONS: dict[str, Function] = {name: name for name in ("count", "sum", "avg", "median", "min", "max")}
_ROWS = "*"  # in a term, until it is known which table's rows are counted
_NO_SUBQUERY = "That subquery is not supported. Use JOIN, GROUP BY, ORDER BY and LIMIT in one SELECT."


@dataclass
class Statement:
    """What all the SELECTs of one statement share."""

    names: SqlNames
    today: date
    joins: list[str] = field(default_factory=list)
    whose: Whose = "anyone"
    teams: list[str] = field(default_factory=list)  # the table whose rows report to the asker


class Select:
    def __init__(self, statement: Statement, node: Node, outer: "Select | None" = None) -> None:
        if not isinstance(node := bare(node), exp.Select) or node.args.get("with_"):
            raise QueryError("Write one plain SELECT.")
        node = flattened(node)
        self.node, self._statement, self._schema = node, statement, statement.names.schema
        self.tables: Tables = Tables(statement.names, node, statement.joins, outer.tables if outer else None)
        self._aliased = {one.alias.lower(): one.this for one in node.expressions if one.alias}

    def where(self) -> list[Condition]:
        clause = self.node.args.get("where")
        return [one for test in (*self.tables.tests, *([clause.this] if clause else [])) for one in self.all_of(test)]

    def all_of(self, node: Node) -> list[Condition]:
        """A join, and whose rows are meant, are noted in the statement and are no conditions."""
        node = bare(node)
        if isinstance(node, exp.And):
            return self.all_of(node.left) + self.all_of(node.right)
        if isinstance(node, exp.EQ) and isinstance(node.right, exp.Placeholder) and node.right.name == "me":
            self._note_whose(self.tables.column(node.left))
            return []
        if isinstance(node, exp.EQ) and all(isinstance(bare(side), exp.Column) for side in (node.left, node.right)):
            if (links := self.tables.joins(node.left, node.right)) is None:
                return [self._condition(node)]
            self._statement.joins += links
            return []
        condition = self._condition(node)
        return condition.of if condition.test == "all" and not condition.negated else [condition]

    def term(self, node: Node) -> Term:
        node = bare(node)
        if isinstance(node, exp.Column) and not node.table and node.name.lower() in self._aliased:
            node = bare(self._aliased[node.name.lower()])
        if isinstance(node, exp.Filter):
            return self.term(node.this).model_copy(update={"of": self.all_of(node.expression.this)})
        if function_name(node) == "share" and node.expressions:
            return Term(column=_ROWS, function="share", of=[self._condition(node.expressions[0])])
        if (function := _FUNCTIONS.get(function_name(node))) and len(node.expressions) == 1:
            return self._figure(function, bare(node.expressions[0]))
        if isinstance(node, exp.Mul):
            raise QueryError("Columns can be multiplied only inside SUM or AVG.")
        return Term(column=self.tables.column(node))

    def _tested(self, node: Node) -> Term:
        if (term := self.term(node)).times:
            raise unsupported(node)
        return term

    def among(self, column: str, inner: "Select") -> Condition:
        """That `column` is one of those that `inner` selects."""
        if any(inner.node.args.get(clause) for clause in ("group", "having", "limit")):
            raise QueryError(_NO_SUBQUERY)
        selected, table = inner.tables.column(inner.node.expressions[0]), self._schema.tables[table_in(column)]
        if column == f"{table.key}.{table.manager}" and self._schema.is_identity(selected):
            inner.tables.stand_for_managers()
            return Condition(test="all", of=inner.where())
        is_row = [self._schema.is_identity(one) or one not in self._schema.columns for one in (column, selected)]
        if self.tables.target(column) != self.tables.target(selected) or not any(is_row):
            raise QueryError(_NO_SUBQUERY)
        self._statement.joins += self.tables.links_between(column, selected)
        return inner.as_condition(table.key)

    def as_condition(self, about: str) -> Condition:
        others, where = [key for key in self.tables.keys if key != about], self.where()
        return Condition(test="exists", column=others[-1], of=where) if others else Condition(test="all", of=where)

    def _figure(self, function: Function, node: Node) -> Term:
        if isinstance(node, exp.Distinct) and function == "count":
            return self._count_of_different(self.tables.column(node.expressions[0]))
        if isinstance(node, exp.Case) and len(node.args["ifs"]) == 1 and not node.this:
            branch, otherwise = node.args["ifs"][0], node.args.get("default")
            if otherwise and not isinstance(otherwise, exp.Null) and (function != "sum" or otherwise.name != "0"):
                raise unsupported(node)
            is_count = branch.args["true"].name == "1" and function == "sum"
            figure = self._figure("count" if is_count else function, bare(branch.args["true"]))
            return figure.model_copy(update={"of": [self._condition(branch.this)]})
        if function == "count" and (node.is_star or node.is_number):
            return Term(column=_ROWS, function="count")
        if isinstance(node, exp.Mul):
            return self._product(function, node)
        column = self.tables.column(node)
        if function == "count" and self._is_key(column):
            is_joined = len(self.tables.keys) > 1 and table_in(column) not in self.tables.optional
            return Term(column=_ROWS if is_joined else table_in(column), function="count")
        return Term(column=column, function=function)

    def _product(self, function: Function, node: exp.Mul) -> Term:
        """Its column is that of the finer table, whose rows are the ones added up."""
        pair = self.tables.column(node.left), self.tables.column(node.right)
        finest = self.tables.finest([table_in(name) for name in pair], self._statement.joins)
        column, times = sorted(pair, key=lambda name: table_in(name) != finest)
        return Term(column=column, function=function, times=times)

    def _count_of_different(self, column: str) -> Term:
        link = self._schema.link_from(column)
        if link and column not in self._schema.columns:
            return Term(column=link.target, function="count")
        is_row = self._is_key(column) and not link
        return (
            Term(column=table_in(column), function="count")
            if is_row
            else Term(column=column, function="count_distinct")
        )

    def _is_key(self, column: str) -> bool:
        table = self._schema.tables[table_in(column)]
        return column == f"{table.key}.{table.id}" or column not in self._schema.columns

    def _note_whose(self, column: str) -> None:
        table = self._schema.tables[table_in(column)]
        is_team = column.partition(".")[2] in (table.manager, table.manager_name)
        self._statement.whose = "my_reports" if is_team else "mine"
        self._statement.teams += [table.key] * is_team

    def _condition(self, node: Node) -> Condition:
        node = bare(node)
        if isinstance(node, exp.Not | exp.Or) and node.find(exp.Placeholder):
            raise QueryError(":me cannot stand under NOT or OR.")
        if isinstance(node, exp.Not):
            return negation(self._condition(node.this))
        if isinstance(node, exp.Connector):
            test: Test = "all" if isinstance(node, exp.And) else "any"
            return Condition(test=test, of=[self._condition(one) for one in node.flatten()])
        if isinstance(node, exp.Exists):
            return Select(self._statement, node.this, self).as_condition(self.tables.keys[0])
        if isinstance(node, exp.Column):
            return Condition(test="=", column=self.tables.column(node), values=[True])
        condition = self._comparison(node)
        return negation(condition) if isinstance(node, exp.NEQ) or node.args.get("negate") else condition

    def _comparison(self, node: Node) -> Condition:
        if isinstance(node, exp.In):
            if query := node.args.get("query"):
                return self.among(self.tables.column(node.this), Select(self._statement, query, self))
            return self._against_values("=", node.this, node.expressions)
        if isinstance(node, exp.Between):
            return self._between(node.this, node.args["low"], node.args["high"])
        if isinstance(node, exp.Is) and isinstance(node.expression, exp.Null):
            return self._emptiness(self.tables.column(node.this))
        if isinstance(node, exp.Like | exp.ILike):
            return self._like(node.this, str(constant(node.expression, self._statement.today)))
        if type(node) not in _TESTS and not isinstance(node, exp.Is):
            raise unsupported(node)
        return self._compared(_TESTS.get(type(node), "="), node.this, node.expression)

    def _compared(self, test: Test, left: Node, right: Node) -> Condition:
        if is_constant(left):
            test, left, right = _MIRRORED[test], right, left
        if is_constant(right):
            return self._against_values(test, left, [right])
        term = self._tested(left)
        if not isinstance(bare(right), exp.Select):
            return Condition(test=test, column=term.column, function=term.function, against=self.term(right))
        inner = Select(self._statement, right, self)
        against = inner._tested(inner.node.expressions[0])
        is_key = self._is_key(against.column) if against.column != _ROWS else False
        if not against.function and (is_key or self._schema.link_from(against.column)):
            return self.among(term.column, inner)
        return Condition(test=test, column=term.column, function=term.function, against=inner._one_value(against))

    def _one_value(self, term: Term) -> Term:
        """Of a subquery: a figure over its rows, or a cell of the row that it names."""
        where = self.where()
        is_correlated = any(self.tables.is_outer(column) for column in self.node.find_all(exp.Column))
        names_a_row = any(one.test == "=" and self._schema.is_identity(one.column) for one in where)
        is_plain = not (is_correlated or self.node.args.get("group") or self.node.find(exp.Placeholder))
        if not is_plain or term.column == _ROWS or not (term.function or names_a_row):
            raise QueryError(_NO_SUBQUERY)
        if not term.function and any(one.column == term.column for one in where):
            raise QueryError("That subquery only gives back its own condition. Leave it out.")
        return Term(column=term.column, function=term.function or "max", of=where)

    def _between(self, subject: Node, low: Node, high: Node) -> Condition:
        if is_constant(low) and is_constant(high):
            return self._against_values("between", subject, [low, high])
        return Condition(test="all", of=[self._compared(">=", subject, low), self._compared("<=", subject, high)])

    def _emptiness(self, column: str) -> Condition:
        if table_in(column) in self.tables.optional and (self._is_key(column) or self._schema.link_from(column)):
            return Condition(test="exists", column=table_in(column), negated=True)
        return Condition(test="empty", column=column)

    def _like(self, subject: Node, pattern: str) -> Condition:
        column, text = self.tables.column(subject), pattern.strip("%")
        if "%" in text:
            raise QueryError("LIKE takes % only at the start and the end.")
        if self._kind(column) == "date":
            return self._on_dates("=", column, [text.rstrip("-")])
        tests: list[Test] = ["=", "ends", "starts", "contains"]
        return Condition(test=tests[pattern.startswith("%") + 2 * pattern.endswith("%")], column=column, values=[text])

    def _against_values(self, test: Test, subject: Node, nodes: list[Node]) -> Condition:
        values, subject = [constant(one, self._statement.today) for one in nodes], bare(subject)
        is_a_period = function_name(subject) == "strftime" and subject.expressions[0].name.startswith("%Y")
        term = self._tested(subject.expressions[-1] if is_a_period or function_name(subject) == "year" else subject)
        if not term.function and self._kind(term.column) == "date":
            return self._on_dates(test, term.column, values)
        return Condition(test=test, column=term.column, function=term.function, values=values)

    def _on_dates(self, test: Test, column: str, values: list[Value]) -> Condition:
        """A year or a month stands for all its days."""
        periods = [dates(str(value)[:10], self._statement.today) for value in values]
        if not all(len(found) == 1 and re.match(r"\d{4}", found[0].written) for found in periods):
            raise QueryError(f"{self._statement.names.spelt[column]} is a date. Write dates as 'YYYY-MM-DD'.")
        first, last = periods[0][0].first, periods[-1][0].last
        if test == "=" and len(periods) > 1:
            return Condition(test="any", of=[self._on_dates(test, column, [value]) for value in values])
        ends = [first, last] if test in ("=", "between") else [first if test in (">=", "<") else last]
        if ends[0] > ends[-1]:
            raise QueryError("BETWEEN needs the earlier date first.")
        test = "between" if test == "=" else test
        return Condition(test=test, column=column, values=[day.isoformat() for day in ends])

    def _kind(self, column: str) -> str:
        return self._schema.column(column).kind if column in self._schema.columns else ""


def negation(condition: Condition) -> Condition:
    return condition.model_copy(update={"negated": not condition.negated})


def counting(table: str, term: Term) -> Term:
    """With COUNT(*) made a count of this table's rows."""
    return term.model_copy(update={"column": table}) if term.column == _ROWS else term
