"""A schema as a model is told of it: SQL's own table definitions, under the columns' plain labels."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache

import sqlglot
from sqlglot import exp

from citedesk.queries.names import shortens
from citedesk.queries.schema import Column, Schema, Table
from citedesk.text.writing import singular

_MOST_VALUES, _LONGEST_VALUE = 8, 30
_KEY_ENDING = r"_(?:id|number|num|no|code)$"
_TYPES = {"text": "TEXT", "number": "REAL", "flag": "BOOLEAN", "date": "DATE"}


class SqlNames:
    """What each table and column is called in SQL. A key that only serves a link has a name too."""

    def __init__(self, schema: Schema, hidden: Mapping[str, Sequence[str]] = {}) -> None:
        """`hidden` has the headers that are switched off. Not told of those, a model would take another column."""
        self.schema = schema
        self.tables = {_identifier(key, "table"): key for key in schema.tables}
        self.spelt = {key: identifier for identifier, key in self.tables.items()}
        self._columns: dict[str, dict[str, str]] = {key: {} for key in schema.tables}
        for name, (table, column) in schema.columns.items():
            self._add(table.key, name, self._of_label(name, column), _identifier(column.name, column.kind))
        for link in schema.links:
            for key, header in ((link.table, link.column), (link.target, link.target_column)):
                if f"{key}.{header}" not in self.spelt:
                    stem = _identifier(header if key == link.table else schema.tables[key].nouns[0], "key")
                    self._add(key, f"{key}.{header}", f"{re.sub(_KEY_ENDING, '', stem)}_id")
        self.switched_off = {f"{key}.{header}" for key in hidden for header in hidden[key]} - self.spelt.keys()
        for name in sorted(self.switched_off):
            self._add(name.partition(".")[0], name, _identifier(name.partition(".")[2], "text"))
        for name, (table, column) in schema.columns.items():
            for other in (column.name, *column.words):
                self._columns[table.key].setdefault(_identifier(other, column.kind), name)

        self._borrowed = {key: dict(self._names_at_links(key)) for key in schema.tables}

    def borrowed(self, table: str, identifier: str) -> tuple[str, str] | None:
        """A linked row's name, and the link. The table is shown to hold it, so that few questions need a join."""
        return self._borrowed[table].get(identifier.lower())

    def borrowed_through(self, link: str) -> list[str]:
        return [name for name, (_, own) in self._borrowed[link.partition(".")[0]].items() if own == link]

    def column(self, table: str, identifier: str) -> str | None:
        """A model often adds the table's name to a column's, drops a key's "_id", or spells a word out."""
        own, identifier = self._columns[table], identifier.lower()
        shorter = identifier.removeprefix(f"{singular(self.spelt[table])}_")
        alike = {name for spelt, name in own.items() if _is_spelt_out(identifier, spelt)}
        return (
            own.get(identifier)
            or own.get(shorter)
            or own.get(f"{identifier}_id")
            or (alike.pop() if len(alike) == 1 else None)
        )

    def of_table(self, table: str) -> list[str]:
        return list(dict.fromkeys(self._columns[table].values()))

    def qualified(self, name: str) -> str:
        return f"{self.spelt[name.partition('.')[0]]}.{self.spelt[name]}"

    def _of_label(self, name: str, column: Column) -> str:
        identifier = _identifier(column.label, column.kind)
        return (
            f"{identifier}_id" if self.schema.link_from(name) and not re.search(_KEY_ENDING, identifier) else identifier
        )

    def _names_at_links(self, table: str) -> Iterator[tuple[str, tuple[str, str]]]:
        for link in (link for link in self.schema.links if link.table == table):
            owner = [] if self.schema.is_one_to_one(link) else re.sub(_KEY_ENDING, "", self.spelt[link.name]).split("_")
            for name in self.schema.naming_of(link.target):
                identifier = "_".join(dict.fromkeys([*owner, *self.spelt[name].split("_")]))
                if identifier not in self._columns[table]:
                    yield identifier, (name, link.name)

    def _add(self, table: str, name: str, *wishes: str) -> None:
        taken = self._columns[table]
        self.spelt[name] = next(one for one in (*wishes, f"{wishes[0]}_{len(taken)}") if one not in taken)
        taken[self.spelt[name]] = name


def briefing(names: SqlNames, values: Mapping[str, Sequence[str]], only: Collection[str] | None = None) -> str:
    """Cells are named only as far as they stand in `values`. With `only`, other columns than keys are left out."""
    schema, tables = names.schema, []
    ends = {end for link in schema.links for end in (link.name, f"{link.target}.{link.target_column}")}
    for key, table in schema.tables.items():
        wanted = [
            name for name in names.of_table(key) if only is None or name in {*only, *ends} or schema.is_identity(name)
        ]
        lines = [_definition(names, table, name, values.get(name, ())) for name in wanted]
        tables.append(f"CREATE TABLE {names.spelt[key]} (\n" + "\n".join(lines) + "\n);")
    return "\n".join(tables)


def quoted(value: object) -> str:
    return "'" + " ".join(str(value).split()).replace("'", "''") + "'"


def _definition(names: SqlNames, table: Table, name: str, values: Sequence[str]) -> str:
    header, link = name.partition(".")[2], names.schema.link_from(name)
    column = table.columns.get(header)
    line = f"{names.spelt[name]} {_TYPES[column.kind if column else 'text']}" + " PRIMARY KEY" * (header == table.id)
    if link:
        line += f" REFERENCES {names.spelt[link.target]}({names.spelt[f'{link.target}.{link.target_column}']}),"
        return "\n".join([line, *(f"{borrowed} TEXT," for borrowed in names.borrowed_through(name))])
    remarks = _remarks(column, values) if column else ""
    return f"{line}, -- {remarks}" if remarks else f"{line},"


def _remarks(column: Column, values: Sequence[str]) -> str:
    shown = [quoted(value) for value in values if len(value) <= _LONGEST_VALUE]
    shown = shown if len(shown) <= _MOST_VALUES else [*shown[:3], "..."]
    return "; ".join(filter(None, [", ".join(column.words[1:]), column.unit, ", ".join(shown)]))


def _is_spelt_out(full: str, short: str) -> bool:
    words = full.split("_"), short.split("_")
    return len(words[0]) == len(words[1]) and all(b == a or shortens(b, a) for a, b in zip(*words, strict=True))


@lru_cache(maxsize=4096)
def _identifier(label: str, ending: str) -> str:
    """One that needs no quotation marks: "From" becomes from_date."""
    identifier = re.sub(r"\W+", "_", label.lower()).strip("_")[:60] or ending
    identifier = f"n{identifier}" if identifier[0].isdigit() else identifier
    try:
        parsed = sqlglot.parse_one(f"SELECT {identifier} FROM t WHERE {identifier} = 1 ORDER BY {identifier}")
    except sqlglot.errors.SqlglotError:
        return f"{identifier}_{ending}"
    return identifier if len(list(parsed.find_all(exp.Column))) == 3 else f"{identifier}_{ending}"
