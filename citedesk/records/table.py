"""One checked version of a pack's record table, in memory. It never changes once it is built."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from citedesk.errors import InputError
from citedesk.packs.records import RECOMMENDED_FIELD, SCORE_FIELD, Escalation, RecordsConfig, TableConfig
from citedesk.queries import schema
from citedesk.queries.cells import SortedIndex
from citedesk.queries.names import spelt_out, stands_for
from citedesk.queries.schema import Column, Kind
from citedesk.records.ids import Ids
from citedesk.records.subtotals import without_subtotals
from citedesk.schemas import Caller
from citedesk.tables.names import find_name, name_key, name_words
from citedesk.tables.reader import Table, read_table, survey_table
from citedesk.text.writing import singular

_COMPUTED = {
    SCORE_FIELD: ["escalation score"],
    RECOMMENDED_FIELD: ["escalation recommended", "escalation", "escalating"],
}
_YES, _NO = ("yes", "y", "true"), ("no", "n", "false")
_HALVES = ("first", "last")
_WHOLE_NAME = ("full", "display", "legal", "preferred")
_ENDINGS = {"code", "name", "description", "type", "class", "date", "number", "level", "status", "amount"}
_MOST_LISTED_VALUES = 200
_NOT_A_NAME = ("id", "number", "no", "code", "key", "ref", "record", "data", "table", "list", "export", "master", "all")


class RecordTable(schema.Table):
    def __init__(self, name: str, content: bytes, records: RecordsConfig, key: str | None = None) -> None:
        """Raises InputError, naming the line or column, for a table that must not be used."""
        key = key or records.main_name
        self.config = config = records.every_table[key]
        is_main, linked = config is records, records.linked_columns(key)
        table = _read(name, content, config, linked, is_main)
        id_column = table.column(config.id) if config.id else table.header[0] if is_main else None
        table = without_subtotals(table, id_column)
        if id_column:
            check_unique(table.name, id_column, table.data[id_column], table.lines, may_be_empty=False)
        self.name, self.notes, self.lines = name, table.notes, np.array(table.lines)
        self.owner = table.column(config.owner) if config.owner else id_column if is_main else None
        manager = table.column(config.manager) if config.manager else None
        self.real_names = {column: table.column(column) for column in linked}

        keys = {c: table.data[c] for c in (id_column, self.owner, manager, *self.real_names.values()) if c}
        arrays = _fields(table, config, id_column, keys)
        self.header, self._sheet = table.header, table.sheet
        self.notes = [*self.notes, *_notes_on_hidden(table, config, arrays)]
        self.title = table.title
        self.hidden = [column for column in table.header if column not in arrays]
        self._content = content if self.hidden else b""
        columns = _describe(table, arrays, config, id_column)
        self.team_fields = _names(table, config.team_fields, config)
        self.summary = _summary(table, config, arrays, id_column)
        nouns = _guess_nouns(id_column if is_main else None, config.file if is_main else key)
        nouns = config.names or list(dict.fromkeys([*_named_things(columns, arrays), *nouns]))
        super().__init__(key, nouns, columns, pa.table(arrays | keys), id_column, _naming(columns, nouns))
        self.ids = Ids(table.data[id_column] if id_column else pa.chunked_array([], pa.string()), config.id_pattern)
        self.manager, self.manager_name = manager, self._add_manager_names(manager)
        self._by_owner = SortedIndex(_as_subjects(self.data[self.owner])) if self.owner else None

    def _add_manager_names(self, manager: str | None) -> str | None:
        """Where the manager column holds ids, since "who" is answered by name."""
        if not (manager and self.id and self.naming and manager in self.columns):
            return None
        places = pc.index_in(pc.utf8_lower(self.data[manager]), pc.utf8_lower(self.data[self.id]))
        if places.null_count == len(places) or (name := f"{manager} name") in self.data.column_names:
            return None
        ids, names = self.columns[manager], [self.columns[part] for part in self.naming]
        parts = (*(part for part in ids.parts if part not in _NOT_A_NAME), "name")
        rights: dict[str, Any] = {
            "staff_only": any(c.staff_only for c in (ids, *names)),
            "private": any(c.private for c in (ids, *names)),
        }
        self.columns[name] = replace(
            ids, name=name, label=" ".join(parts), parts=parts, words=(), computed=True, **rights
        )
        self.data = self.data.append_column(name, self.names().take(places))
        return name

    def cells(self, column: str) -> pa.ChunkedArray:
        """Of any column of the file, also one that is switched off. Nobody may be shown them."""
        return (self.data if column in self.data.column_names else self._every_column)[column]

    @cached_property
    def _every_column(self) -> pa.Table:
        options = self.config.model_copy(update={"sheet": self._sheet})
        keys = [column for column in (self.id, self.owner) if column]
        named = [column for column in self.columns if self.config.fields and column in self.header]
        table = survey_table(self.name, self._content, options, expect=[*keys, *named])
        return table.data.filter(np.isin(table.lines, self.lines))

    def rows_of(self, subject: str) -> list[int]:
        """Those whose owner column holds this value."""
        return self._by_owner.rows(subject.lower() if "@" in subject else subject) if self._by_owner else []

    def visible(self, columns: Iterable[str], caller: Caller, *, own: bool = False) -> list[str]:
        """Those that the caller may see, of their own rows or of any that they may read."""
        sees_private = caller.role == "admin" or own
        return [
            name
            for name in columns
            if (caller.is_staff or not self.columns[name].staff_only)
            and (sees_private or not self.columns[name].private)
        ]

    def id_at(self, row: int) -> str:
        return str(self.value(row, self.id)) if self.id else f"row {self.lines[row]}"

    def check_case_of_ids(self) -> None:
        """Asked of a new version only, so that a table stored earlier still opens."""
        if self.id:
            ids = self.data[self.id]
            if twins := _first_repeat(pc.utf8_lower(ids)):
                first, second = (self.lines[row] for row in twins)
                raise InputError(
                    f"{self.name}, lines {first} and {second}: the ids {ids[twins[0]].as_py()!r} and "
                    f"{ids[twins[1]].as_py()!r} differ only by case, which a question cannot show. Change one of them."
                )


def check_unique(file: str, column: str, values: pa.ChunkedArray, lines: Sequence[int], may_be_empty: bool) -> None:
    if values.null_count and not may_be_empty:
        line = lines[pc.index(values.is_null(), True).as_py()]
        raise InputError(f"{file}, line {line}: {column} is empty. Give the row an id, or remove the row.")
    if twins := _first_repeat(values):
        raise InputError(
            f"{file}, lines {lines[twins[0]]} and {lines[twins[1]]}: the id {values[twins[0]].as_py()!r} in {column} "
            "is repeated. Give each row its own id, or name a column that has one in the table's settings."
        )


def _first_repeat(values: pa.ChunkedArray) -> list[int]:
    counts = pc.value_counts(values.drop_null())
    repeated = counts.field("values").filter(pc.greater(counts.field("counts"), 1))
    return list(pc.indices_nonzero(pc.equal(values, repeated[0]))[:2].to_pylist()) if len(repeated) else []


def _read(name: str, content: bytes, config: TableConfig, linked: Sequence[str], is_main: bool) -> Table:
    keys = [column for column in (config.id, config.owner, config.manager, *linked) if column]
    needed = [*keys, *(term.field for term in config.escalation.terms)] if config.escalation else keys
    only = None if config.fields is None else [column for column in config.fields if not _computed(column, config)]
    if is_main and not config.id:
        first = read_table(name, content, config, expect=needed, only=only).header[0]
        keys, needed = [first, *keys], [first, *needed]
    return read_table(name, content, config, expect=needed, text_columns=keys, only=only)


def _fields(
    table: Table, config: TableConfig, id_column: str | None, keys: Collection[str]
) -> dict[str, pa.ChunkedArray]:
    allowed = table.data.column_names if config.fields is None else _names(table, config.fields, config)
    concealed = set(table.hidden_columns) - {id_column, *_names(table, config.unhide, config)}
    names = [c for c in (id_column, *allowed) if c and not _computed(c, config) and c not in concealed]
    arrays = {column: table.data[column] if column in keys else _simplified(table.data[column]) for column in names}
    return arrays | (_escalation(table, config.escalation) if config.escalation else {})


def _notes_on_hidden(table: Table, config: TableConfig, fields: Collection[str]) -> list[str]:
    return [
        f"{column} is hidden in the workbook, so it is not used. To use it, list it under unhide in the settings."
        for column in table.hidden_columns
        if column not in fields and (config.fields is None or find_name(column, config.fields))
    ]


def _summary(table: Table, config: TableConfig, fields: Collection[str], id_column: str | None) -> list[str]:
    named = list(fields) if config.summary is None else _names(table, config.summary, config)
    return [column for column in named if column in fields and column != id_column]


def _describe(
    table: Table, arrays: dict[str, pa.ChunkedArray], config: TableConfig, id_column: str | None
) -> dict[str, Column]:
    staff_only = set(_names(table, config.staff_fields, config)) - {id_column}
    private = set(_names(table, config.private_fields, config)) - {id_column}
    words = dict(zip(_names(table, config.words, config), config.words.values(), strict=True))
    known = {part for column in arrays for part in name_words(column) if len(part) > 3} | _ENDINGS
    columns = {}
    for name, values in arrays.items():
        computed = bool(config.escalation) and name in _COMPUTED
        said = (*words.get(name, ()), *(_COMPUTED[name] if computed else ()))
        parts = _parts(name, known)
        zone = None if computed else getattr(table.data[name].type, "tz", None)
        columns[name] = Column(
            name=name,
            label=said[0] if said else " ".join(parts) or name,
            parts=parts,
            kind=_kind(values),
            words=said,
            staff_only=name in staff_only,
            private=name in private,
            computed=computed,
            unit=zone or table.units.get(name, ""),
            may_be_dates=name in table.may_be_dates,
            several=name != id_column and _lists_values(values),
        )
    return columns


def _parts(name: str, known: set[str]) -> tuple[str, ...]:
    """Capitals hide where a word ends: REASONCODE is reason code, when its second half is a word that is known."""
    parts = []
    for part in name_words(re.sub(r"(?<=[a-z]{3})(?<!Pro)of(?=[A-Z])", "Of", name)):
        cuts = [
            cut for cut in range(4, len(part) - 3) if name.isupper() and part[cut:] in known and part[cut - 1] != "i"
        ]
        parts += [part[: cuts[0]], part[cuts[0] :]] if cuts else [part]
    return tuple(spelt_out(parts))


def _as_subjects(owners: pa.ChunkedArray) -> pa.ChunkedArray:
    """An e-mail address is the same in any case. Other subjects must match exactly."""
    return pc.if_else(pc.match_substring(owners, "@"), pc.utf8_lower(owners), owners)


def _lists_values(values: pa.ChunkedArray) -> bool:
    """ "gift, fragile" is a list and "Rao, Asha" is not: a list's items also stand alone, or in either place."""
    if not pa.types.is_string(values.type) or not pc.any(pc.match_substring_regex(values[:5000], "[,;|]")).as_py():
        return False
    cells = pc.split_pattern_regex(pc.unique(pc.utf8_lower(values).drop_null()), schema.LIST_SEPARATOR)
    if pc.count_distinct(pc.list_flatten(cells)).as_py() > _MOST_LISTED_VALUES:
        return False
    items = cells.to_pylist()
    later = {item for cell in items for item in cell[1:]}
    return 3 * len(later & {cell[0] for cell in items}) >= len(later) > 0


def _before_name(column: Column) -> list[str] | None:
    """The words before "name": EMP_LAST_NAME gives emp, last."""
    *first, last = column.parts or ("",)
    return [*first, *filter(None, [last[:-4]])] if column.kind == "text" and last.endswith("name") else None


def _naming(columns: dict[str, Column], nouns: Sequence[str]) -> tuple[str, ...]:
    kinds = {
        name: " ".join(word for word in before if not stands_for(word, nouns))
        for name, column in columns.items()
        if (before := _before_name(column)) is not None
    }
    whole = [name for name, kind in kinds.items() if kind in ("", *_WHOLE_NAME)]
    halves = [name for half in _HALVES for name, kind in kinds.items() if kind == half]
    titles = [name for name, column in columns.items() if column.parts == ("title",) and column.kind == "text"]
    return tuple(whole[:1] or halves or titles)


def _named_things(columns: dict[str, Column], arrays: dict[str, pa.ChunkedArray]) -> list[str]:
    """With a different "member name" in nearly every row, a row is a member."""
    return [
        before[0]
        for name, column in columns.items()
        if len(before := _before_name(column) or []) == 1
        and before[0] not in (*_HALVES, *_WHOLE_NAME, "middle", "user")
        and pc.count_distinct(arrays[name]).as_py() > max(0.9 * len(arrays[name]), 5)
    ]


def _computed(column: str, config: TableConfig) -> str | None:
    return next((name for name in _COMPUTED if config.escalation and name_key(name) == name_key(column)), None)


def _names(table: Table, wanted: Iterable[str], config: TableConfig) -> list[str]:
    """The real names of columns. A misspelt one is an error, since it could leave a staff field open."""
    in_file = {name_key(column): column for column in table.header}
    return [_computed(column, config) or in_file.get(name_key(column)) or table.column(column) for column in wanted]


def _simplified(values: pa.ChunkedArray) -> pa.ChunkedArray:
    """Yes and No become true and false; times become those of the clock that the table states them in."""
    if pa.types.is_timestamp(values.type) and values.type.tz:
        return pc.local_timestamp(values)
    if pa.types.is_string(values.type) and values.null_count < len(values):
        lowered = pc.utf8_lower(values)
        if pc.all(pc.is_in(lowered.drop_null(), pa.array(_YES + _NO))).as_py():
            return pc.if_else(values.is_valid(), pc.is_in(lowered, pa.array(_YES)), None)
    return values


def yes_or_no(value: object) -> bool | None:
    text = str(value).lower()
    return True if text in (*_YES, "1") else False if text in (*_NO, "0") else None


def _kind(values: pa.ChunkedArray) -> Kind:
    if pa.types.is_boolean(values.type):
        return "flag"
    if pa.types.is_temporal(values.type):
        return "date"
    return "number" if pa.types.is_integer(values.type) or pa.types.is_floating(values.type) else "text"


def _escalation(table: Table, escalation: Escalation) -> dict[str, pa.Array]:
    """A row with an empty input has no score, and does not move the percentile."""
    scores = np.zeros(len(table.lines))
    for term in escalation.terms:
        values = _simplified(table.data[table.column(term.field)])
        _refuse_stray_among_flags(table, table.column(term.field), values)
        numbers = values.cast(pa.float64()) if pa.types.is_boolean(values.type) else table.numbers(term.field)
        scores += term.weight * np.clip((numbers.to_numpy() - term.low) / (term.high - term.low), 0, 1)
    scores = scores.round(10)  # equal scores stay equal, whichever terms they were summed from
    empty = np.isnan(scores)
    threshold = np.inf if empty.all() else np.nanpercentile(scores, escalation.percentile)
    return {
        SCORE_FIELD: pa.array(scores.round(4), mask=empty),
        RECOMMENDED_FIELD: pa.array(scores >= threshold, mask=empty),
    }


def _refuse_stray_among_flags(table: Table, column: str, values: pa.ChunkedArray) -> None:
    """One "maybe" makes a yes/no column text. That cell is to blame, not the first "yes"."""
    if pa.types.is_string(values.type):
        is_flag = pc.is_in(pc.utf8_lower(values), pa.array(_YES + _NO))
        if pc.any(is_flag).as_py() and 2 * pc.sum(is_flag).as_py() >= len(values) - values.null_count:
            row = pc.index(pc.and_(values.is_valid(), pc.invert(is_flag)), True).as_py()
            raise InputError(
                f"{table.name}, line {table.lines[row]}: {values[row].as_py()[:60]!r} in {column} is neither yes "
                "nor no. Correct or empty the cell."
            )


def _guess_nouns(id_column: str | None, file: str) -> list[str]:
    """OrderNumber gives order; shop_orders_2024.csv gives shop order and order."""
    nouns = []
    for name in (id_column or "", PurePath(file).stem):
        parts = [singular(part) for part in name_words(name) if part.isalpha() and len(part) > 2]
        if parts := [part for part in parts if part not in _NOT_A_NAME]:
            nouns += [parts[-1], " ".join(parts)]
    return list(dict.fromkeys(nouns)) or ["record"]
