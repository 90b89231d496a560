"""Which columns an answer about rows shows: as a card for a row that was named, or else as a list."""

from dataclasses import dataclass
from functools import cached_property

from citedesk.queries.query import Query, table_in
from citedesk.queries.schema import Schema
from citedesk.records.joined import Records
from citedesk.records.rights import named_rows


@dataclass
class Layout:
    records: Records
    seen: Schema  # what is open to the caller
    query: Query

    @cached_property
    def is_card(self) -> bool:
        query, table = self.query, self.records.tables[self.query.table]
        naming_tables = (table.key, *map(table_in, self.records.naming_of(table.key)))
        named = (one for one in named_rows(self.records, query) if table_in(one.column) in naming_tables)
        return query.whose == "mine" or (bool(table.id) and any(one in query.where for one in named))

    @property
    def asked(self) -> list[str]:
        table = self.records.tables[self.query.table]
        return [term.column for term in self.query.select if term.column != f"{table.key}.{table.id}"]

    @property
    def withheld(self) -> list[str]:
        """A card leaves these out and says so. A list is refused as a whole, when it is run."""
        return [name for name in self.asked if name not in self.seen.columns] if self.is_card else []

    @cached_property
    def naming(self) -> list[str]:
        key, seen = self.query.table, self.seen
        names = self.records.naming_of(key) if key in seen.tables else []
        return [name for name in names if name in seen.columns and seen.paths([key], table_in(name))]

    @cached_property
    def columns(self) -> list[str]:
        shown, ordered = self._shown(), [order.by.column for order in self.query.order_by]
        first = [*shown, *ordered] if self.query.select else [*ordered, *shown]
        return list(dict.fromkeys(first if self.is_card else [*first, *self.naming]))

    def _shown(self) -> list[str]:
        query = self.query
        if not query.select:
            return self._summary() if self.is_card else self._tested() + ([] if self.naming else self._summary()[:3])
        asked = [name for name in self.asked if name not in self.withheld]
        # Beside the rest of the row, the asker sees that it is the right one.
        return [*self._summary(), *asked] if query.whose == "mine" and query.where else asked

    def _tested(self) -> list[str]:
        """The columns of the conditions, but for those whose one value was typed."""
        varying = (one for one in self.query.where if not (one.test == "=" and len(one.values) == 1))
        return [one.column for one in varying if one.column in self.seen.columns]

    def _summary(self) -> list[str]:
        table, seen = self.records.tables[self.query.table], self.seen
        summary = [name for name in (f"{table.key}.{one}" for one in table.summary) if name in seen.columns]
        own = f"{table.key}.{table.owner}" if self.query.whose == "mine" else ""  # the asker knows their name
        linked = [link for link in seen.links if link.name in {*summary} - {own}]
        return [*summary, *(name for link in linked for name in seen.naming_of(link.target))]
