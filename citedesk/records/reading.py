"""From a message to a request of the record tables."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

import pyarrow.compute as pc

from citedesk.models import scorers
from citedesk.models.language import Prompt, load_prompt
from citedesk.models.serving import BUNDLED, language_model
from citedesk.queries.cells import words_in
from citedesk.queries.checking import NotSetUpError
from citedesk.queries.drafting import draft_query
from citedesk.queries.query import Condition, Query, Term, table_in
from citedesk.queries.schema import Value
from citedesk.queries.wording import spell
from citedesk.records.companions import day_column, unit_columns
from citedesk.records.requests import RecordRequest
from citedesk.records.scope import Scopes
from citedesk.schemas import Caller
from citedesk.tables.names import name_words
from citedesk.text.quantities import quantities
from citedesk.text.words import capitalised, topics
from citedesk.text.writing import plural

NO_FIELD, ALL_FIELDS = "none", "everything"

_FAIR, _SURE = 0.25, 0.8  # chances of a field
_MAY_FIT, _FITS = 0.1, 0.5
_MOST_CHECKED = 3
_SHOWN_WHOLE = 3  # so few rows need no narrowing
_WHOSE = ("another's", "their own")
_OWN = ("one fact", "entries")
_AROUND_AN_ID = frozenset({"show", "what", "s", "is", "was", "are", "the", "of", "for", "and"})


class RecordReader(Scopes):
    def by_id(self, text: str) -> RecordRequest | None:
        """Ids of one table, alone or with the very names of its columns."""
        ids = self.ids_in(text)
        keys = {next(iter(one.cells)) for one in ids}
        if len(keys) != 1:
            return None
        key = keys.pop()
        table, rest = self.records.table_of(key), text
        for one in ids:
            rest = rest.replace(one.typed, " ")
        names: dict[str, list[str]] = {
            " ".join(words_in(word)): [f"{table.key}.{name}"] * (name != table.id)
            for name, column in table.columns.items()
            for word in (name, column.label, *column.words)
        } | {noun: [] for noun in table.nouns}
        rest, found = f" {' '.join(words_in(rest))} ", dict[int, list[str]]()
        for name in sorted(names, key=len, reverse=True):
            if f" {name} " in rest:
                found[rest.index(f" {name} ")] = names[name]
                rest = rest.replace(f" {name} ", " " * (len(name) + 2))
        if not set(rest.split()) <= _AROUND_AN_ID:
            return None
        where = [Condition(test="=", column=key, values=[one.typed for one in ids][:200])]
        select = [Term(column=name) for name in dict.fromkeys(name for at in sorted(found) for name in found[at])]
        return RecordRequest(queries=[Query(table=table.key, select=select, where=where)])

    def free(self, text: str, caller: Caller, only: str | None = None) -> RecordRequest:
        """With `only`, the model is told of that table alone."""
        try:
            draft = draft_query(
                language_model(personal=False), self.message(text, caller, only), self.categories(caller)
            )
        except NotSetUpError as error:
            return RecordRequest(not_set_up=str(error))
        if caller.local and [query.whose for query in draft.readings] == ["mine"]:  # the local admin has no rows
            return RecordRequest(offered=[draft.readings[0].model_copy(update={"whose": "anyone"})])
        if draft.unused or draft.is_partial or len(draft.readings) > 1:
            return RecordRequest(offered=draft.readings, unused=draft.unused)
        return RecordRequest(queries=draft.readings, is_free=True, is_doubtful=draft.is_doubtful)

    def names_another(self, text: str, caller: Caller) -> bool:
        """No row is looked at, or the reply would tell whose name is in the table."""
        labels = topics(" ".join(self.own_options(caller)))
        if not any(labels.isdisjoint(topics(name[0])) for name in capitalised(text)):
            return False
        return BUNDLED.choose(load_prompt(__package__, "whose"), text, _WHOSE)[0] >= _SURE

    def own(self, text: str, caller: Caller) -> RecordRequest | None:
        """A closed choice among the asker's fields. None where it is none of them."""
        model, options = language_model(personal=False), self.own_options(caller)
        text = _spelt_out(text, options)
        lists = {label: name for label, name in options.items() if name in self.records.tables}
        wants_a_list = len(lists) == len(options) or (
            lists and BUNDLED.choose(load_prompt(__package__, "own"), text, _OWN)[1] > 0.5
        )
        if wants_a_list and len(lists) == 1:
            return self._of_own_rows(text, caller, *lists.values())
        labels = [*lists] if wants_a_list else [*options, *self._switched_off(options), ALL_FIELDS, NO_FIELD]
        chances = dict(zip(labels, model.choose(self._own_prompt(options), text, labels), strict=True))
        best = max(labels, key=chances.__getitem__)
        if best == ALL_FIELDS or options.get(best) == f"{self.records.main.key}.{self.records.main.id}":
            return RecordRequest(queries=[Query(table=self._own_tables(caller)[0], whose="mine")])
        if best in lists:
            return self._of_own_rows(text, caller, lists[best])
        fields = {label: chance for label, chance in chances.items() if label in options.keys() - lists.keys()}
        is_trusted = model is not BUNDLED and fields.get(best) == 1  # a configured model's word needs no check
        request = _mine([options[best]]) if is_trusted else self._of_own_fields(text, caller, fields, options)
        leaves_a_figure = any(one.kind == "time" for one in quantities(text))  # "if I book 5 days, what is left?"
        return request.model_copy(update={"is_doubtful": True}) if request and leaves_a_figure else request

    def _of_own_fields(
        self, text: str, caller: Caller, chances: dict[str, float], options: dict[str, str]
    ) -> RecordRequest | None:
        """The model's likeliest fields are each checked, as it takes leave that was used for leave that is left."""
        likely = sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_CHECKED]
        fits = {label: _fit(text, label) for label in likely if chances[label] >= _FAIR}
        if sum(chances.values()) >= _FAIR and max(fits.values(), default=0) < _FITS:
            fits |= {label: fit for label in likely if (fit := _fit(text, label)) >= _SURE}
        fair = [label for label, fit in fits.items() if fit >= _FITS]
        plain = (options[label] for label in fair if min(chances[label], fits[label]) >= _SURE)
        is_clear = any(self._value(caller, name) is not None for name in plain)
        fair = fair or [one for one in fits if chances[one] >= _FITS and self._may_fit(text, caller, options[one])]
        return _mine([options[label] for label in fair], is_doubtful=not is_clear) if fair else None

    def _may_fit(self, text: str, caller: Caller, name: str) -> bool:
        """A second look, with the value: a field's name alone may say little."""
        value = self._value(caller, name)
        exchange = f"Question: {text}\nReply: Your {self.records.column(name).label} is {spell(value)}."
        chances = scorers.choose("Does the reply give what was asked for?", exchange, ["yes", "no"])
        return value is not None and chances[0] >= _MAY_FIT

    def _value(self, caller: Caller, name: str) -> Value:
        row = self.records.rows_of(table_in(name), caller.subject)[0]
        return self.records.tables[table_in(name)].value(row, self.records.column(name).name)

    def own_options(self, caller: Caller) -> dict[str, str]:
        """By label, a field where everybody has one row, and otherwise the table."""
        options: dict[str, str] = {}
        for key in self._own_tables(caller):
            table = self.records.tables[key]
            if key not in self._one_row_each:
                options[plural(max(table.nouns[:2], key=len))] = key
                continue
            beside = {*unit_columns(table).values(), day_column(table), table.manager_name and table.manager}
            for name in table.visible(table.columns, caller, own=True):
                label = table.columns[name].label
                if name not in beside and (name != table.owner or table is self.records.main):
                    options[f"{table.nouns[0]} {label}" if label in options else label] = f"{key}.{name}"
        return options

    def _own_prompt(self, options: dict[str, str]) -> Prompt:
        held = {
            key: ", ".join(column.label for column in table.columns.values())[:200]
            for key, table in self.records.tables.items()
        }
        lines = [
            f"- {label} (each with {held[name]})" if name in held else f"- {label}" for label, name in options.items()
        ]
        lines += [f"- {label}" for label in self._switched_off(options)]
        return load_prompt(__package__, "field").within("\n".join(["Fields:", *lines]))

    def _switched_off(self, options: dict[str, str]) -> list[str]:
        """Not offered these, a model would take the nearest field that is on."""
        tables = [self.records.tables[key] for key in dict.fromkeys(map(table_in, options.values()))]
        labels = (
            " ".join(name_words(header))
            for table in tables
            if table.key in self._one_row_each
            for header in table.hidden
        )
        return [label for label in dict.fromkeys(labels) if label and label not in options]

    def _own_tables(self, caller: Caller) -> list[str]:
        records = self.records
        held = [] if caller.local else [key for key in records.tables if records.rows_of(key, caller.subject)]
        lists = [key for key in records.tables if records.is_owned(key) and key not in self._one_row_each]
        return list(dict.fromkeys([*(key for key in held if key not in lists), *lists])) if held else []

    def _of_own_rows(self, text: str, caller: Caller, key: str) -> RecordRequest:
        """Where the model cannot narrow them, all of the asker's rows are shown."""
        everything = RecordRequest(queries=[Query(table=key, whose="mine")])
        if len(self.records.rows_of(key, caller.subject)) <= _SHOWN_WHOLE:
            return everything
        request = self.free(text, caller, key)
        if not request.queries:
            return everything
        return request.model_copy(update={"queries": [request.queries[0].model_copy(update={"whose": "mine"})]})

    @cached_property
    def _one_row_each(self) -> set[str]:
        return {
            key
            for key, table in self.records.tables.items()
            if table.owner and pc.count_distinct(table.data[table.owner]).as_py() == len(table)
        }


def _mine(names: Sequence[str], is_doubtful: bool = False) -> RecordRequest:
    queries = [
        Query(table=key, select=[Term(column=name) for name in names if table_in(name) == key], whose="mine")
        for key in dict.fromkeys(map(table_in, names))
    ]
    return RecordRequest(queries=queries, is_doubtful=is_doubtful)


def _fit(question: str, label: str) -> float:
    exchange = f"Question: {question} Reply: Your {label} is X."
    return BUNDLED.choose(load_prompt(__package__, "fits"), exchange, ["yes", "no"])[0]


def _spelt_out(text: str, labels: Iterable[str]) -> str:
    """With "CL" as "casual leave", where a label begins so."""
    starts = [words[:length] for words in map(str.split, labels) for length in (2, 3) if len(words) >= length]
    meanings = {"".join(word[0] for word in words).upper(): " ".join(words) for words in reversed(starts)}
    return text if text.isupper() else re.sub(r"\b[A-Z]{2,3}\b", lambda typed: meanings.get(typed[0], typed[0]), text)
