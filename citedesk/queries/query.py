"""The one typed query. A model's SQL is parsed into it, and it is all that ever runs."""

from collections.abc import Callable, Iterator
from typing import Literal

from pydantic import Field

from citedesk.queries.schema import Value
from citedesk.schemas import Strict

Function = Literal["count", "count_distinct", "sum", "avg", "median", "min", "max", "share"]
Test = Literal["=", ">", ">=", "<", "<=", "between", "empty", "contains", "starts", "ends", "any", "all", "exists"]
Whose = Literal["anyone", "mine", "my_reports"]

_MOST = 40


class Term(Strict):
    """A column, or a figure over it."""

    column: str = Field(description="table.column; or just the table, to count its rows or take a share of them.")
    function: Function | None = None
    times: str = Field(default="", description="For sum and avg: a column by which each cell is first multiplied.")
    of: list["Condition"] = Field(
        default=[], max_length=_MOST, description="The figure covers only these rows. For share, they are the part."
    )


class Condition(Strict):
    test: Test = Field(
        description="= holds for any of the values. any and all combine the conditions in `of`. "
        "exists asks for a linked row of the table in `column` that meets all of `of`."
    )
    column: str = ""
    function: Function | None = Field(default=None, description="Only under having.")
    values: list[Value] = Field(default=[], max_length=200, description="Dates are written YYYY-MM-DD.")
    against: Term | None = Field(
        default=None, description="In place of values: a figure over the whole table, or another column."
    )
    of: list["Condition"] = Field(default=[], max_length=_MOST)
    negated: bool = False

    @property
    def term(self) -> Term:
        return Term(column=self.column, function=self.function)


class Order(Strict):
    by: Term
    descending: bool = False


class Query(Strict):
    table: str = Field(description="The table whose rows are listed, counted or summed.")
    select: list[Term] = Field(default=[], max_length=100, description="Empty gives the rows' usual fields.")
    where: list[Condition] = Field(default=[], max_length=_MOST, description="All of them hold.")
    group_by: list[str] = Field(default=[], max_length=6, description="These columns are shown too.")
    having: list[Condition] = Field(default=[], max_length=_MOST)
    order_by: list[Order] = Field(default=[], max_length=6)
    distinct: bool = False
    limit: int | None = Field(default=None, ge=1, le=10**6, description="Rows that tie for the last place are kept.")
    offset: int = Field(default=0, ge=0, le=10**6)
    joins: list[str] = Field(default=[], max_length=_MOST, description="The links to use, where several could serve.")
    whose: Whose = Field(default="anyone", description="mine is the asker's own rows.")
    by_name: bool = Field(default=False, description="A name in `where` stands for one row, so ask if several bear it.")

    @property
    def shown(self) -> list[Term]:
        """The columns of the result: the groups, what was selected, and what it was ordered or sifted by."""
        sifted = [one.term for one in walk(self.having) if one.function]
        terms = [*(Term(column=name) for name in self.group_by), *self.select]
        terms += [order.by for order in self.order_by] + sifted
        return [term for place, term in enumerate(terms) if term not in terms[:place]]

    @property
    def is_grouped(self) -> bool:
        return bool(self.group_by) or any(term.function for term in self.shown)

    @property
    def conditions(self) -> list[Condition]:
        """Every one, wherever it stands."""
        return list(walk([*self.where, *self.having, *(one for term in self.shown for one in term.of)]))

    @property
    def names(self) -> list[str]:
        """Every table and column that it reads."""
        terms = [*self.shown, *(term for one in self.conditions for term in (one.term, one.against) if term)]
        named = [self.table, *(name for term in terms for name in (term.column, term.times))]
        return list(dict.fromkeys(filter(None, named)))


def walk(conditions: list[Condition]) -> Iterator[Condition]:
    for condition in conditions:
        yield condition
        yield from walk(condition.of + (condition.against.of if condition.against else []))


def mapped(query: Query, change: Callable[[Condition], Condition]) -> Query:
    """With each condition changed, wherever it stands."""

    def in_term(term: Term) -> Term:
        return term.model_copy(update={"of": in_all(term.of)})

    def in_all(conditions: list[Condition]) -> list[Condition]:
        return [
            change(one.model_copy(update={"of": in_all(one.of), "against": one.against and in_term(one.against)}))
            for one in conditions
        ]

    return query.model_copy(
        update={
            "select": [in_term(term) for term in query.select],
            "where": in_all(query.where),
            "having": in_all(query.having),
            "order_by": [order.model_copy(update={"by": in_term(order.by)}) for order in query.order_by],
        }
    )


def table_in(name: str) -> str:
    return name.partition(".")[0]
