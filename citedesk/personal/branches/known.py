"""The facts that a pack holds about people: their names, which are the same for all, and one asker's values."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache, partial

import pyarrow.compute as pc

from citedesk import clock
from citedesk.packs.people import PeopleConfig
from citedesk.personal.branches.conditions import Vocabulary
from citedesk.personal.branches.definitions import Definitions
from citedesk.personal.branches.facts import (
    FTE,
    FULL_WEEK,
    HOURLY_PAY,
    HOURS,
    PATTERN,
    PROBATION,
    SERVICE,
    WORKDAYS,
    Amount,
    Facts,
    from_record,
    measured_by,
)
from citedesk.queries.schema import Column, Value
from citedesk.records.companions import unit_columns
from citedesk.records.table import RecordTable
from citedesk.scoping.setting import trait_of
from citedesk.scoping.traits import Trait
from citedesk.search.visible import VisibleDocuments
from citedesk.tables.names import name_words
from citedesk.text.measures import KINDS, unit_name
from citedesk.text.quantities import quantities
from citedesk.text.words import stem, words

_HOURS_TO_A_SALARY = 200  # in a column that mixes them, an hourly rate is this many times less than the top salary
_TOP_RATE = 500  # a column that stays under this holds only hourly rates
_KEPT = 8
MOST_SCANNED = 2000  # passages


class KnownFacts:
    def __init__(self, config: PeopleConfig, traits: Mapping[str, Trait], tables: Sequence[RecordTable]) -> None:
        self._config, self._tables = config.facts, tables
        own = {column: trait_of(column, tables, config.also_called) for column in self._config.every_group}
        names_hours = any(trait.mentions("part-time") for trait in own.values())
        pattern = (
            {PATTERN.column: PATTERN} if (self._config.weekly_hours or self._config.fte) and not names_hours else {}
        )
        self.traits = own | dict(traits) | pattern
        proper = frozenset(filter(None, [self._config.department]))
        self.vocabulary = Vocabulary(list(self.traits.values()), proper, self._counts)
        self._definitions = lru_cache(_KEPT)(partial(Definitions, self.vocabulary))

    @property
    def are_set_up(self) -> bool:
        return bool(self._config.columns)

    @property
    def columns(self) -> list[str]:
        """Those that `of` needs."""
        units = [unit for _, _, unit in self._amounts.values() if unit]
        return [*self._config.columns, *units]

    @property
    def pay(self) -> list[str]:
        names = [name for name, (_, column, _) in self._amounts.items() if column.name == self._config.pay]
        return [*names, *[HOURLY_PAY] * bool(self._top_hourly_rate)]

    def described(self) -> dict[str, str]:
        """What a configured model is told: each fact's name and kind."""
        groups = {column: f"words for their {trait.noun}" for column, trait in self.traits.items()}
        numbers = dict.fromkeys((*SERVICE, *self.numbers), "number")
        return numbers | {PROBATION: "true or false"} | groups if self.are_set_up else {}

    def of(self, profile: Mapping[str, Value]) -> Facts:
        amounts = {}
        for name, (_, column, unit) in self._amounts.items():
            if isinstance(value := profile.get(column.name), int | float):
                is_hourly = column.name == self._config.pay and value <= self._top_hourly_rate
                amount = Amount(Decimal(str(value)), _unit(column, profile.get(unit)), f"your {column.label}")
                amounts[HOURLY_PAY if is_hourly else name] = amount
        return from_record(self._config, profile, amounts, clock.today())

    def contracts_in(self, question: str) -> dict[str, str]:
        """By column, the one kind of contract that a question names."""
        named = {column: self.traits[column].covered(question) or () for column in self._config.contract}
        return {column: min(values) for column, values in named.items() if len(values) == 1}

    def read_reply(self, name: str, message: str) -> str | None:
        """The value that a reply gives for the fact that was asked for."""
        if name == PROBATION:
            return next((word for word in words(message)[:1] if word in ("yes", "no")), None)
        if trait := self.traits.get(name):
            values = trait.covered(message, bare=True) or ()
            return min(values) if len(values) == 1 else None
        lengths = quantities(message, implied=True)
        if name not in SERVICE:
            return str(lengths[0].value) if len(lengths) == 1 else None
        months = [one.to("month") for one in lengths if measured_by(one)]
        return str(round(sum(filter(None, months)))) if months else None

    def definitions(self, visible: VisibleDocuments, source: str) -> Definitions:
        """In a large library, only those of the rule's own document."""
        is_large = sum(len(document.passages) for document in visible.documents.values()) > MOST_SCANNED
        return self._definitions(visible, source * is_large)

    def vocabulary_for(self, visible: VisibleDocuments, source: str, rule: str) -> Vocabulary:
        return self.definitions(visible, source).for_rule(rule) if self.are_set_up else self.vocabulary

    @property
    def numbers(self) -> list[str]:
        """The names of the facts that are amounts."""
        return list(dict.fromkeys([HOURS, WORKDAYS, FULL_WEEK, FTE, *self.pay, *self._amounts]))

    @property
    def _counts(self) -> dict[str, str]:
        """By what it counts, such as "point", each balance that is no time or money."""
        unitless = {name: column for name, (_, column, unit) in self._amounts.items() if not _unit(column, unit)}
        counted = {name: stem(name_words(column.label)[-1]) for name, column in unitless.items() if column.label}
        return {word: name for name, word in counted.items() if [*counted.values()].count(word) == 1}

    @cached_property
    def _amounts(self) -> dict[str, tuple[RecordTable, Column, str]]:
        """By the name that a sum uses: the table, the column, and the column that holds its unit."""
        found = {}
        for name in filter(None, [self._config.pay, *self._config.balances]):
            if table := next((table for table in self._tables if name in table.columns), None):
                column = table.columns[name]
                found["_".join(["own", *name_words(column.label)])] = table, column, unit_columns(table).get(name, "")
        return found

    @cached_property
    def _top_hourly_rate(self) -> float:
        """Nought where the column of pay holds no hourly rates."""
        for table, column, _ in self._amounts.values():
            if column.name == self._config.pay:
                least, most = pc.min_max(table.data[column.name]).as_py().values()
                top = most if most and most <= _TOP_RATE else (most or 0) / _HOURS_TO_A_SALARY
                return float(top) if least and least <= top else 0
        return 0


def _unit(column: Column, beside: Value) -> str:
    named = map(unit_name, [str(beside or ""), column.unit, *reversed(column.parts)])
    return next((unit for unit in named if unit in KINDS), "")
