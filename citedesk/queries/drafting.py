"""A model writes SQL for a message. Code parses and checks it, and sends an error back once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import BaseModel, Field

from citedesk.models import embedder
from citedesk.models.language import LanguageModel, Prompt, load_prompt
from citedesk.queries.briefing import SqlNames, briefing
from citedesk.queries.checking import QueryError, SeveralWaysError, check
from citedesk.queries.from_sql import from_sql
from citedesk.queries.grounding import Message
from citedesk.queries.query import Condition, Query, table_in
from citedesk.queries.schema import Schema
from citedesk.queries.wording import Wording

_MOST_BRIEFING_CHARS, _NEAREST_COLUMNS = 5000, 30
_MOST_READINGS, _ASKED_FOR, _COMPLETE = 4, 0.3, 0.4


class Sql(BaseModel):
    # The pattern only steers the writing. What is written is judged by the parser, whose error says more.
    sql: Annotated[str, Field(json_schema_extra={"pattern": "^SELECT "})] | None


@dataclass(frozen=True)
class Draft:
    readings: list[Query] = field(default_factory=list)  # none where the tables cannot say; of several, the asker picks
    unused: list[str] = field(default_factory=list)  # names and figures of the message that it leaves out
    is_partial: bool = False  # the message asks for fewer rows, though no word of it may be unused: "that order"
    is_doubtful: bool = False  # it took a second try, or has a condition that only the model finds in the message


def sql_prompt(names: SqlNames, values: Mapping[str, Sequence[str]], question: str = "") -> Prompt:
    """Of very wide tables, the model is told the columns nearest to the question."""
    setting = briefing(names, values)
    if len(setting) > _MOST_BRIEFING_CHARS and len(setting := briefing(names, {})) > _MOST_BRIEFING_CHARS:
        columns = list(names.schema.columns)
        nearness = embedder.embed([names.schema.column(name).label for name in columns]) @ embedder.embed([question])[0]
        setting = briefing(names, {}, [columns[at] for at in nearness.argsort()[-_NEAREST_COLUMNS:]])
    return load_prompt(__package__, "sql").within(setting)


def draft_query(model: LanguageModel, message: Message, values: Mapping[str, Sequence[str]]) -> Draft:
    """`values` has the usual values of columns, which only a model that may see records is told."""
    prompt = sql_prompt(message.names, values if model.sees_records else {}, message.text)
    hints = message.hints(with_cells=model.sees_records)
    text, best = f"Question: {message.text}" + f"\nKnown: {hints}" * bool(hints), Draft()
    for was_mended in (False, True):
        written = model.fill(Sql, prompt, text)
        if not (written and written.sql):
            break
        try:
            readings = checked(written.sql, message)
        except QueryError as error:
            text += f"\nWrong: {written.sql}\nError: {error}"
            continue
        readings = [_as_asked(model, message, query) for query in readings]
        best = Draft(
            readings,
            message.unused(readings[0]),
            is_doubtful=was_mended or any(message.is_untyped(one, readings[0]) for one in readings[0].where),
        )
        if not best.unused:
            if _leaves_out(model, message, readings[0]):
                return replace(best, unused=message.spare_words, is_partial=True)
            break
        text += f"\nWrong: {written.sql}\nError: It leaves out {' and '.join(best.unused)}."
    return best


def checked(sql: str, message: Message) -> list[Query]:
    """More than one where the tables can be joined in several ways."""
    schema, written = message.names.schema, from_sql(sql, message.names, message.today)
    query = message.grounded(written)
    where = [part for one in query.where for part in (one.of if one.test == "all" and not one.negated else [one])]
    is_one_name = all(len(one.values) <= 1 for one in written.where)
    query = query.model_copy(update={"where": where, "by_name": is_one_name and _names_a_row(schema, query, where)})
    try:
        check(schema, query)
    except SeveralWaysError as error:
        readings = [query.model_copy(update={"joins": [*query.joins, *way]}) for way in error.ways[:_MOST_READINGS]]
        for reading in readings:
            check(schema, reading)
        return readings
    return [query]


def _as_asked(model: LanguageModel, message: Message, query: Query) -> Query:
    """Without a condition that the model thought up. "Women" may well be sex = 'F', so the model is asked."""
    wording, prompt = Wording(message.names.schema, query), load_prompt(__package__, "condition")

    def is_asked_for(condition: Condition) -> bool:
        asked = f"Question: {message.text}\nCondition: {wording.conditions([condition])}"
        return model.choose(prompt, asked, ["yes", "no"])[0] > _ASKED_FOR

    where = [
        one for one in query.where if not message.is_untyped(one, query) or (message.spare_words and is_asked_for(one))
    ]
    return query.model_copy(update={"where": where})


def _leaves_out(model: LanguageModel, message: Message, query: Query) -> bool:
    """A model drops a condition that no column holds, and "how many own a dog?" would count everybody."""
    lists_every_row = not (query.where or query.order_by or query.is_grouped) and query.whose == "anyone"
    if not (message.spare_words or lists_every_row):
        return False
    text = f"Question: {message.text} Reading: {Wording(message.names.schema, query).reading()}"
    return model.choose(load_prompt(__package__, "covers"), text, ["complete", "leaves out"])[0] < _COMPLETE


def _names_a_row(schema: Schema, query: Query, where: list[Condition]) -> bool:
    """By its whole name, and not to count those that bear it."""
    named = {one.column for one in where if one.test == "=" and not one.negated and schema.is_naming(one.column)}
    tables = {table_in(name) for name in named}
    is_counted = query.is_grouped and query.table in tables
    return len(tables) == 1 and named == set(schema.naming_of(tables.pop())) and not is_counted
