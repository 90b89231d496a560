"""A pack's traits and scopes at one moment, and its documents as each kind of person has them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from citedesk.errors import CitedeskError
from citedesk.library.corpus import Corpus
from citedesk.packs.people import PeopleConfig
from citedesk.queries.schema import Table
from citedesk.records.store import record_store
from citedesk.records.table import RecordTable
from citedesk.scoping.narrowing import narrow
from citedesk.scoping.scopes import Listed, Scopes
from citedesk.scoping.traits import Trait, names_a_place
from citedesk.storage.workspace import Workspace
from citedesk.tables.names import find_name

MOST_VALUES = 250
_KEPT_STANDPOINTS = 12  # each has a keyword index of its own, of 17 MB or more


class Setting:
    def __init__(
        self,
        config: PeopleConfig,
        corpus: Corpus,
        scopes: Scopes,
        more: Iterable[Listed],
        tables: Sequence[RecordTable],
    ) -> None:
        """`more` is what approved answers apply to."""
        self.corpus, self.tables = corpus, tables
        self.options: dict[str, list[str]] = defaultdict(list)  # by column, as `applies_to` writes them
        for listed in (*scopes.in_use(corpus), *more, dict.fromkeys(config.differ_by, ())):
            for name, values in listed.items():
                known = self.options[find_name(name, list(self.options)) or name]
                known += [value for value in values if value not in known]
        self.traits = {
            column: trait_of(column, tables, config.also_called, listed) for column, listed in self.options.items()
        }
        self.narrowed = lru_cache(_KEPT_STANDPOINTS)(partial(narrow, corpus, scopes, self.traits))


def peoples_tables(workspace: Workspace) -> list[RecordTable]:
    """Those whose rows their owners may read."""
    with suppress(CitedeskError):  # there may be none, and a broken one must not silence the documents
        records = record_store(workspace).current()
        return [table for key, table in records.tables.items() if records.is_owned(key)]
    return []


def trait_of(
    column: str, tables: Sequence[Table], also_called: Mapping[str, Sequence[str]], listed: Sequence[str] = ()
) -> Trait:
    """Its values are the records', and those of `listed` that nobody has."""
    held, implied, label = list[str](), dict[str, str](), ""
    for table in tables:
        if name := find_name(column, list(table.columns)):
            held, implied, label = values_of(table, name), _places_within(table, name), table.columns[name].label
            break
    known = Trait(column, held, also_called)
    others = [value for value in listed if not any(known.includes([value], own) for own in held)]
    return Trait(column, [*held, *others], also_called, implied if known.is_place else None, label)


def values_of(table: Table, column: str) -> list[str]:
    return [as_text(value) for value in table.data[column].drop_null().unique()[: MOST_VALUES + 1].to_pylist()]


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return f"{value:g}" if isinstance(value, float) else str(value).strip()


def _places_within(table: Table, column: str) -> dict[str, str]:
    """The cities, offices and so on whose people are all in one country."""
    within: dict[str, set[str]] = defaultdict(set)
    for other in (name for name in table.columns if name != column and names_a_place(name)):
        if len(values_of(table, column)) < len(values_of(table, other)) + 1 <= MOST_VALUES:
            for pair in (
                table.data.select([other, column]).drop_null().group_by([other, column]).aggregate([]).to_pylist()
            ):
                within[as_text(pair[other])].add(as_text(pair[column]))
    return {place: min(values) for place, values in within.items() if len(values) == 1 and place != "Remote"}
