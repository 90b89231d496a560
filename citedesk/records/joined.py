"""A pack's record tables together: how they link, and whose each row is."""

from collections.abc import Mapping
from datetime import datetime

import pyarrow as pa
import pyarrow.compute as pc

from citedesk.errors import PackError
from citedesk.queries.schema import Link, Schema, comparable_names
from citedesk.records.table import RecordTable
from citedesk.schemas import Caller


class Records(Schema):
    tables: dict[str, RecordTable]  # type: ignore[assignment]

    def __init__(self, tables: dict[str, RecordTable], updated_at: Mapping[str, datetime] | None = None) -> None:
        links = []
        for table in tables.values():
            for column, end in table.config.links.items():
                name, _, key = end.partition(".")
                target = tables[name]
                links.append(
                    Link(table.key, table.real_names[column], name, target.real_names.get(key) or target.id or "")
                )
        super().__init__(tables, links)  # type: ignore[arg-type]
        self.updated_at = updated_at or {}
        for table in tables.values():
            self._owner_path(table)

    @property
    def main(self) -> RecordTable:
        return next(iter(self.tables.values()))

    def is_public(self, key: str) -> bool:
        return self.tables[key].config.audience == "everyone"

    def is_owned(self, key: str) -> bool:
        """Whether its rows reach an owner."""
        return all(table.owner and table.config.audience != "staff" for table in self._owner_path(self.tables[key]))

    def rows_of(self, key: str, subject: str) -> list[int]:
        if not self.is_owned(key):
            return []
        table = self.tables[key]
        if link := self.link_from(f"{key}.{table.owner}"):
            target = self.tables[link.target]
            values = (target.value(row, link.target_column) for row in self.rows_of(link.target, subject))
            return sorted(row for value in values if value for row in table.rows_of(str(value)))
        return table.rows_of(subject)

    def find(self, key: str, typed_id: str, caller: Caller, whose: str = "anyone") -> int | None:
        """The row of an id, if the caller may see it."""
        if caller.is_staff or self.is_public(key):
            return self.tables[key].ids.row(typed_id)
        rows = self.team_rows(key, caller.subject) if whose == "my_reports" else self.rows_of(key, caller.subject)
        return self.tables[key].ids.row(typed_id, set(rows))

    def reports_of(self, key: str, subject: str) -> list[int]:
        """The rows whose manager is this subject. A name that two rows bear points at neither."""
        table, own = self.tables[key], self.rows_of(key, subject)
        if not table.manager or not own:
            return []
        marks = [table.id_at(row).lower() for row in own]
        if table.naming:
            names = comparable_names(table.names())
            marks += [names[row].as_py() for row in own if pc.sum(pc.equal(names, names[row])).as_py() == 1]
        is_report = pc.is_in(comparable_names(table.data[table.manager]), pa.array(marks, pa.string()))
        return [row for row in pc.indices_nonzero(is_report).to_pylist() if row not in own]

    def is_open_to_managers(self, key: str) -> bool:
        """It says who manages whom, or it has team fields and its rows belong to those of such a table."""
        table, link = self.tables[key], self.link_from(f"{key}.{self.tables[key].owner}")
        is_linked = link and table.config.team_fields and self.is_owned(key) and self.is_open_to_managers(link.target)
        return bool(table.manager or is_linked)

    def team_rows(self, key: str, subject: str) -> list[int]:
        table, link = self.tables[key], self.link_from(f"{key}.{self.tables[key].owner}")
        if table.manager or not (link and self.is_open_to_managers(key)):
            return self.reports_of(key, subject)
        values = (
            self.tables[link.target].value(row, link.target_column) for row in self.team_rows(link.target, subject)
        )
        return sorted(row for value in values if value for row in table.rows_of(str(value)))

    def owners(self) -> list[str]:
        ends = dict.fromkeys(self._owner_path(table)[-1] for key, table in self.tables.items() if self.is_owned(key))
        return list(
            dict.fromkeys(one for table in ends for one in pc.unique(table.data[table.owner]).to_pylist() if one)
        )

    def loose_links(self) -> list[str]:
        """Warnings about values that point at no row."""
        warnings = []
        for link in self.links:
            table, target = self.tables[link.table], self.tables[link.target]
            values = table.data[link.column]
            is_loose = pc.and_(values.is_valid(), pc.invert(pc.is_in(values, target.data[link.target_column])))
            if rows := pc.indices_nonzero(is_loose).to_pylist():
                warnings.append(
                    f"{table.name}, line {table.lines[rows[0]]}: {link.column} points at no row of {target.name} "
                    f"({len(rows):,} in all). Such rows are joined to nothing."
                )
        return warnings

    def _owner_path(self, table: RecordTable) -> list[RecordTable]:
        path = [table]
        while link := self.link_from(f"{path[-1].key}.{path[-1].owner}"):
            if self.tables[link.target] in path:
                raise PackError(
                    f"The owner of {table.key} leads back to {link.target} through links. Change one owner."
                )
            path.append(self.tables[link.target])
        return path
