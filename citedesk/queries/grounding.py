"""Holds a query to its message: each value was typed or is one of the column's, and nothing typed is left unused."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from citedesk.queries.briefing import SqlNames, quoted
from citedesk.queries.cells import Cells, words_in
from citedesk.queries.checking import NotSetUpError, QueryError, path_to
from citedesk.queries.query import Condition, Query, mapped, table_in
from citedesk.queries.schema import Value
from citedesk.text.dates import Period, dates
from citedesk.text.fuzzy import closest
from citedesk.text.negation import is_negative
from citedesk.text.quantities import quantities
from citedesk.text.tokens import tokens
from citedesk.text.words import COMMON_WORDS, capitalised, stem, terms, topics, words

Found = dict[str, list[str]]  # by column, the cells that some words name

_LONGEST_NAME, _MOST_HINTS, _ALIKE_LETTERS = 6, 8, 4
_FLAGS = {"yes": True, "y": True, "true": True, "1": True, "no": False, "n": False, "false": False, "0": False}


@dataclass(frozen=True)
class Mention:
    """Words of the message that are a whole cell."""

    typed: str
    cells: Found


@dataclass(frozen=True)
class Message:
    text: str
    names: SqlNames
    cells: Sequence[Cells]  # those that the asker may know of
    today: date
    day_first: bool = True
    ids: Sequence[Mention] = ()  # found by their shape, so they tell nothing of the table

    @cached_property
    def periods(self) -> list[Period]:
        return dates(self.text, self.today, day_first=self.day_first)

    @cached_property
    def mentions(self) -> list[Mention]:
        """The longest first come, and keep their words from the shorter."""
        found, parts, start = [], [token for token in tokens(self.text) if token.word[0].isalnum()], 0
        while start < len(parts):
            for end in range(min(start + _LONGEST_NAME, len(parts)), start, -1):
                typed = self.text[parts[start].start : parts[end - 1].end]
                if not set(words_in(typed)) <= COMMON_WORDS and (cells := self._named(typed)):
                    found.append(Mention(typed, cells))
                    start = end - 1
                    break
            start += 1
        return found

    @cached_property
    def tables(self) -> dict[str, str]:
        """Of several, those that the message names, each with its word."""
        said = {stem(word): word for word in words_in(self.text)}
        tables = self.names.schema.tables
        nouns = {key: [stem(word) for word in words_in(table.nouns[0])] for key, table in tables.items()}
        return {
            key: said[noun[-1]] for key, noun in nouns.items() if len(tables) > 1 and noun and said.keys() >= {*noun}
        }

    def hints(self, with_cells: bool) -> str:
        """What code knows exactly, for the model to copy."""
        cells = [
            f"{self.names.qualified(name)} = {quoted(values[0])}"
            for mention in (*self.ids, *(self.mentions if with_cells else []))
            for name, values in list(mention.cells.items())[:2]
        ]
        periods = [
            f"{period.written} is '{period.first}'" + f" to '{period.last}'" * (period.last > period.first)
            for period in self.periods
            if not period.written.isdigit()
        ]
        tables = [f"tables {', '.join(self.names.spelt[key] for key in self.tables)}"] * bool(self.tables)
        return "; ".join([*tables, *list(dict.fromkeys(cells))[:_MOST_HINTS], *periods])

    def grounded(self, query: Query) -> Query:
        """With each value as its column has it. Raises QueryError for one that came from nowhere."""
        self._check_days(query)
        self._check_numbers(query)
        grounded = mapped(query, self._grounded)
        # A name in a key's place was moved to the table that the key points at, so that link is meant.
        moved = [name for name in query.names if name not in grounded.names and self.names.schema.link_from(name)]
        return grounded.model_copy(update={"joins": [*query.joins, *moved]})

    def is_untyped(self, condition: Condition, query: Query) -> bool:
        """Whether it tests for one of a column's values, or for a flag, that no word of the message resembles.

        A word serves once: in "the amount paid" it names a column, and no status.
        """
        schema, kind = self.names.schema, self._kind(condition)
        summed = [
            term.column for term in query.shown if term.function in ("sum", "avg") and term.column != condition.column
        ]
        spent = Counter(word for name in summed for word in words_in(schema.column(name).label))
        typed = {word[:_ALIKE_LETTERS] for word in Counter(words_in(self.text)) - spent}
        if kind == "number" and condition.test == "=" and not condition.function and condition.values in ([0], [1]):
            kind = "number" if quantities(self.text) else "flag"
        meant = [self.names.schema.column(condition.column).label] if kind == "flag" else condition.values
        values = [word[:_ALIKE_LETTERS] for value in meant for word in words_in(str(value))]
        return kind in ("text", "flag") and bool(values) and typed.isdisjoint(values)

    @cached_property
    def spare_words(self) -> list[str]:
        """Those that name no table, column, cell or period, and so may ask for a condition in other words."""
        schema = self.names.schema
        known = [
            *(noun for table in schema.tables.values() for noun in table.nouns),
            *(schema.column(name).label for name in schema.columns),
            *(one.typed for one in (*self.mentions, *self.ids)),
            *(period.written for period in self.periods),
        ]
        spare = topics(self.text) & set(terms(self.text)) - topics(" ".join(known))
        return [word for word in words(self.text) if stem(word) in spare]

    def unused(self, query: Query) -> list[str]:
        """The names, dates and figures of the message that the query leaves out."""
        values = [value for one in query.conditions for value in one.values]
        used = {stem(word) for text in (*values, *self.names.spelt.values()) for word in words_in(str(text))}
        has_dates = any(self._kind(one) == "date" for one in query.conditions)
        periods = [] if has_dates else [one.written for one in self.periods]
        left = [
            *self._names(),
            *periods,
            *self._figures_but({*_numbers(values), query.limit, query.offset, query.offset + 1}),
        ]
        ids = [one.typed for one in self.ids if not {*words_in(one.typed)} <= {*words_in(" ".join(map(str, values)))}]
        return [
            *ids,
            *(typed for typed in left if used.isdisjoint(map(stem, words_in(typed)))),
            *self._unread_tables(query),
            *self._unread_columns(query),
            *self._unread_denials(query),
        ]

    def _names(self) -> list[str]:
        """A common word may happen to be a cell too. One with a capital inside the sentence is meant as a name."""
        whole = [
            one.typed
            for one in self.mentions
            if " " in one.typed and any(map(self.names.schema.is_identity, one.cells))
        ]
        capitals = [found[0] for found in capitalised(self.text) if not self._is_in_a_period(found.start())]
        return list(dict.fromkeys([*whole, *capitals]))

    def _figures_but(self, used: set[float | None]) -> list[str]:
        in_ids = {word for one in self.ids for word in words_in(one.typed)}
        return [
            one.written
            for one in quantities(self.text)
            if one.value > 1
            and float(one.value) not in used
            and not self._is_in_a_period(one.start)
            and one.written not in in_ids
        ]

    def _unread_tables(self, query: Query) -> list[str]:
        schema = self.names.schema
        ways = [link for name in query.names for link in path_to(schema, query, table_in(name))]
        read = {query.table, *(key for link in ways for key in (link.table, link.target))}
        whole = {one.column for one in query.conditions if one.test == "exists"} if query.select else read
        pointing = {*query.names, *(link.name for link in schema.links if link.table in whole)}
        read |= {link.target for link in schema.links if link.name in pointing or schema.is_one_to_one(link)}
        labels = {stem(word) for name in query.names for word in self.names.spelt[name].split("_")}
        return [word for key, word in self.tables.items() if key not in read and stem(word) not in labels]

    def _unread_columns(self, query: Query) -> list[str]:
        """Words that open the label of just one or two columns, and of none that the query reads.

        A column of names or descriptions does not count, as its word mostly stands for the rows themselves.
        """
        schema = self.names.schema
        labels = {name: [stem(word) for word in words_in(schema.column(name).label)] for name in schema.columns}
        values = [str(value) for one in query.conditions for value in one.values]
        read = [
            *values,
            *(noun for table in schema.tables.values() for noun in table.nouns),
            *(one.typed for one in self.mentions),
        ]
        used = topics(" ".join(read)).union(*(labels.get(name, ()) for name in query.names))
        openings = Counter(label[0] for name, label in labels.items() if label and self._is_a_property(name))
        elsewhere = {word for label in labels.values() for word in label[1:]}
        is_checked = query.select and query.whose == "anyone"  # "my team" is said by `whose`
        named = {word for word, count in openings.items() if count <= 2} & topics(self.text) - used - elsewhere
        return [word for word in words(self.text) if stem(word) in named] if is_checked else []

    def _unread_denials(self, query: Query) -> list[str]:
        """A "not" just before a value that the query asks for."""
        if any(one.negated for one in query.conditions):
            return []
        wanted = {" ".join(words_in(str(value))) for one in query.conditions if one.test == "=" for value in one.values}
        typed = [one.typed for one in self.mentions if " ".join(words_in(one.typed)) in wanted]
        pairs = (f"{before} {value}" for value in typed for before in self.text.partition(value)[0].split()[-1:])
        return [pair for pair in pairs if is_negative(pair.split()[0])]

    def _is_a_property(self, name: str) -> bool:
        schema = self.names.schema
        rows = len(schema.table_of(name))
        is_a_category = any(0 < 2 * len(cells.categories.get(name, ())) <= rows for cells in self.cells)
        return not schema.is_identity(name) and (schema.column(name).kind != "text" or is_a_category)

    def _named(self, typed: str) -> Found:
        words, found = words_in(typed), defaultdict[str, list[str]](list)
        for cells in self.cells:
            for name, values in cells.whole(words).items():
                if name in self.names.schema.columns and not typed.isdigit():
                    found[name] += values
        return found

    def _holding(self, typed: str) -> Found:
        found, words = defaultdict[str, list[str]](list), words_in(typed)
        for cells in self.cells if words else []:
            for name, values in cells.holding(words).items():
                found[name] += values if name in self.names.schema.columns else []
        return {name: values for name, values in found.items() if values}

    def _is_in_a_period(self, place: int) -> bool:
        return any(period.start <= place < period.end for period in self.periods)

    def _kind(self, condition: Condition) -> str:
        schema = self.names.schema
        if condition.function in ("count", "count_distinct", "share"):
            return "number"
        return schema.column(condition.column).kind if condition.column in schema.columns else ""

    def _check_days(self, query: Query) -> None:
        columns = self.names.schema.columns
        for one in (one for one in query.conditions if one.column in columns):
            column = columns[one.column][1]
            if column.may_be_dates and (self.periods or any(1900 < year < 2100 for year in _numbers(one.values))):
                raise NotSetUpError(
                    f"{column.name} holds plain numbers, which I cannot compare with a date. "
                    "If they are a spreadsheet's dates, list the column under date_columns in pack.yaml."
                )

    def _check_numbers(self, query: Query) -> None:
        typed = {float(one.value) for one in quantities(self.text, implied=True)} | {0, 1}
        typed |= {float(word) for word in words_in(self.text) if word.isdecimal()}
        for one in query.conditions:
            if self._kind(one) == "number" and (made_up := {abs(number) for number in _numbers(one.values)} - typed):
                raise QueryError(f"{made_up.pop():g} is not in the question. Use only its own figures.")

    def _grounded(self, condition: Condition) -> Condition:
        kind, values = self._kind(condition), condition.values
        if kind == "flag":
            values = [_FLAGS.get(str(value).lower(), value) for value in values]
        elif kind == "number":
            values = [next(_numbers([value]), value) for value in values]
        elif kind == "text" and condition.test == "=" and values and not condition.function:
            return self._with_real_cells(condition)
        return condition.model_copy(update={"values": values})

    def _with_real_cells(self, condition: Condition) -> Condition:
        schema, column = self.names.schema, condition.column
        found = [self._cells_for(column, str(value)) for value in condition.values]
        elsewhere = [name for name in found[0] if all(name in cells for cells in found)]
        if elsewhere and column not in elsewhere:
            column = self._nearest(column, elsewhere)
        elif len(found) == 1 and not found[0] and (halves := self._in_halves(condition)):
            return halves
        values: list[Value] = []
        for value, cells in zip(condition.values, found, strict=True):
            if not (column in cells or set(words_in(str(value))) <= set(words_in(self.text))):
                raise QueryError(f"{quoted(value)} is not in the question, nor a value of {self.names.spelt[column]}.")
            values += cells.get(column) or [str(value)]
        is_id = column == f"{table_in(column)}.{schema.table_of(column).id}"
        kept = list(map(str, condition.values)) if is_id and column == condition.column else values
        return condition.model_copy(update={"column": column, "values": list(dict.fromkeys(kept))})

    def _cells_for(self, column: str, value: str) -> Found:
        """A whole cell before part of one, and either before a slip of the keyboard. Its own column comes first."""
        whole = self._named(value)
        if column in whole or not any(map(str.isalpha, value)):
            return {column: whole.get(column, [value])}
        part = self._holding(value)
        is_id = column == f"{table_in(column)}.{self.names.schema.table_of(column).id}"
        if column in part and not is_id and (not whole or len(part[column]) == 1):
            return {column: part[column]}
        known = [one for cells in self.cells for one in cells.categories.get(column, [])]
        near = closest(value, known, 0.8)
        return {column: [near]} if near and not whole else whole or part

    def _nearest(self, column: str, others: list[str]) -> str:
        """Where a value really is: the name of the row that the column points at, or else the one other column."""
        schema, link = self.names.schema, self.names.schema.link_from(column)
        own = schema.table_of(column)
        if column == f"{own.key}.{own.manager}":
            return f"{own.key}.{own.manager_name or own.manager}"
        for table in (link.target if link else "", table_in(column)):
            if len(fitting := [name for name in others if table_in(name) == table]) == 1:
                return fitting[0]
            if naming := [name for name in fitting if schema.is_naming(name)]:
                return naming[0]
        if len(others) > 1:
            raise QueryError(f"That value is in {' and in '.join(map(self.names.qualified, others))}. Use one of them.")
        return others[0]

    def _in_halves(self, condition: Condition) -> Condition | None:
        """A whole name, where the table has a column for each half."""
        naming = self.names.schema.naming_of(table_in(condition.column))
        first, _, last = str(condition.values[0]).partition(" ")
        if len(naming) != 2 or not (naming[0] in self._named(first) and naming[1] in self._named(last)):
            return None
        halves = [
            Condition(test="=", column=one, values=[half]) for one, half in zip(naming, (first, last), strict=True)
        ]
        return Condition(test="all", of=halves, negated=condition.negated)


def _numbers(values: Sequence[Value]) -> Iterator[float]:
    for value in values:
        if isinstance(value, int | float):
            yield value
        elif found := quantities(str(value)):
            yield from [float(found[0].value)] * (found[0].written == value)
