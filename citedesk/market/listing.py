"""Runs a ranking's query, and says in words what it did."""

from citedesk.market.analysis import Analysis, Level
from citedesk.market.columns import SPACES, TRENDS, schema_of, spaces_of
from citedesk.market.formatting import FIGURES, write
from citedesk.market.requests import LISTED, MAX_LISTED, Request, key_of
from citedesk.market.spaces import Space
from citedesk.queries.query import Condition, Order, Query, Term
from citedesk.queries.sql import run
from citedesk.queries.wording import Wording

_SIDES = {">": "above", ">=": "at least", "<": "below", "<=": "at most", "=": "of"}


def needed_figures(request: Request, level: Level) -> list[str]:
    """The figure that a list is ranked by, and then those that its conditions rest on."""
    is_white = "white_space" in request.trends
    sort = request.sort or ("value" if not level.scored or (request.counting and not is_white) else "score")
    tested = [key for key in map(key_of, request.query.names) if key in FIGURES]
    return [sort, *tested, *(TRENDS[key].figure for key in request.trends), *["company_share"] * is_white]


def choose(
    analysis: Analysis, level: Level, query: Query, sort: str, lowest_first: bool
) -> tuple[list[Space], int, list[str]]:
    """The spaces to show, how many fit, and the conditions that were applied."""
    schema, spaces, where = schema_of(analysis), spaces_of(analysis), query.where
    rows = [row for row, space in enumerate(spaces) if space.level == level.name]
    said = [_in_words(analysis, one) for one in where if key_of(one.column) != "level"]
    if FIGURES[sort][1] != "amount":  # the growth of a tiny space is noise
        large = [row for row in rows if spaces[row].value >= level.min_size and spaces[row].value > 0]
        said = [f"size at least {write(level.min_size, 'amount', analysis.unit)}"] * (len(large) < len(rows)) + said
        rows = large
    by = Term(column=f"{SPACES}.{sort}")
    where = [*where, Condition(test="empty", column=by.column, negated=True)]
    ranked = Query(table=SPACES, where=where, order_by=[Order(by=by, descending=not lowest_first), *query.order_by[1:]])
    found = run(schema, ranked, query.offset + min(query.limit or LISTED, MAX_LISTED), {SPACES: rows})
    return [spaces[row] for row in found.positions[query.offset :]], found.total, said


def _in_words(analysis: Analysis, condition: Condition) -> str:
    key, values = key_of(condition.column), condition.values
    if key in TRENDS and condition.test == "=" and not condition.negated:
        return f"{'' if values == [True] else 'not '}{TRENDS[key].said}"
    if key.startswith("within ") and condition.test == "=":
        return f"{'without' if condition.negated else 'within'} {' or '.join(map(str, values))}"
    if key == "rank" and condition.test == "<=" and values and not condition.negated:
        return f"among the top {values[0]} by score"
    if key in FIGURES and condition.test in _SIDES and len(values) == 1:
        title, format = FIGURES[key]
        return f"{title} {'not ' * condition.negated}{_SIDES[condition.test]} {write(values[0], format, analysis.unit)}"
    return Wording(schema_of(analysis), Query(table=SPACES)).conditions([condition])
