"""What a table's own columns suggest for the records section of a new pack."""

import re
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import PurePath

import pyarrow as pa
import pyarrow.compute as pc

from citedesk.errors import InputError
from citedesk.packs.records import TableConfig
from citedesk.queries.names import stands_for
from citedesk.queries.schema import comparable_names
from citedesk.records.ids import UUID
from citedesk.records.subtotals import without_subtotals
from citedesk.setup.vocabulary import (
    names_one_of,
    sensitive_by_name,
    sensitive_by_values,
    vocabulary,
    without_id_ending,
)
from citedesk.tables.names import find_name, name_key, name_words
from citedesk.tables.options import TableOptions
from citedesk.tables.reader import Table, survey_table
from citedesk.tables.text import all_match
from citedesk.text.writing import singular

_NEARLY_UNIQUE = 0.8
_ABOUT_THE_ROW = 6  # the rank of an id that is named after its table
_SAMPLE_VALUES = 100
_MOST_SHAPES = 3
_SHORT_NUMBER_DIGITS = 8  # longer ones could be phone numbers, which are masked unless the id pattern claims them


@dataclass(frozen=True)
class RecordsGuess:
    config: TableConfig
    table: Table
    first_id: str
    switched_off: dict[str, str]  # by column, why
    possible_owners: list[str]  # when there were several, and none was chosen
    id_repeats: bool


def guess_records(
    file: str,
    data: bytes,
    sheet: str | None,
    id_column: str | None,
    owner_column: str | None,
    called: str | None = None,
) -> RecordsGuess:
    """`called` is its name as one of several tables, where it needs no id."""
    name = PurePath(file).name
    given = [column for column in (id_column, owner_column) if column]
    table = survey_table(name, data, TableOptions(sheet=sheet), expect=given, text_columns=given)
    id_column = table.column(id_column) if id_column else _guess_id(table, called)
    owners = [table.column(owner_column)] if owner_column else _possible_owners(table, id_column)
    owner = owners[0] if len(owners) == 1 and owners[0] != id_column else None
    ids = _ids(name, data, table.sheet, id_column) if id_column else []
    switched_off = _switched_off(table, id_column, owner)
    fields = [column for column in table.header if column != id_column and column not in switched_off]
    names = _row_names(id_column or "", name, table.header)
    if called and (by_name := _row_names("", called, [])) != ["record"]:
        # Its id may be another table's, so its own name says what a row is.
        names = by_name
    config = TableConfig(
        file=file,
        sheet=table.sheet if sheet or table.other_sheets else None,
        id=id_column,
        owner=owner,
        id_pattern=_id_pattern(ids) if len(ids) else None,
        names=names,
        fields=fields,
        manager=next(filter(lambda column: _holds_managers(table, column, id_column), fields), None),
    )
    table = without_subtotals(table, id_column)
    first_id, repeats = (ids[0].as_py(), pc.count_distinct(ids).as_py() < len(ids)) if len(ids) else ("", False)
    return RecordsGuess(config, table, first_id, switched_off, owners if len(owners) > 1 else [], repeats)


def _ids(name: str, data: bytes, sheet: str | None, column: str) -> pa.ChunkedArray:
    table = survey_table(name, data, TableOptions(sheet=sheet), text_columns=[column], only=[column])
    ids = without_subtotals(table, column).data[column].drop_null()
    if not len(ids):
        raise InputError(f"{name}: {column} is empty in every row. Name another column with --id-column.")
    return ids


def _holds_managers(table: Table, column: str, id_column: str | None) -> bool:
    """It is named so, and its values are those of another column: ids, or names."""
    if not id_column or not names_one_of(column, vocabulary().managers) or not _could_hold_ids(table, column):
        return False
    managers = comparable_names(pc.unique(table.data[column].drop_null()).cast(pa.string()))
    names = [table.data[name].cast(pa.string()) for name in table.header if name != column and "name" in name_key(name)]
    halves = [pc.binary_join_element_wise(one, other, " ") for one, other in permutations(names[:4], 2)]
    others = [table.data[id_column].cast(pa.string()), *names, *halves]
    return any(2 * (pc.sum(pc.is_in(managers, comparable_names(one))).as_py() or 0) > len(managers) for one in others)


def _is_number(table: Table, column: str) -> bool:
    kind = table.data[column].type
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind))


def _guess_id(table: Table, called: str | None) -> str | None:
    """A column that is plainly the id wins even with a few repeats, so that they are reported and not hidden."""
    shares = {column: pc.count_distinct(table.data[column]).as_py() / len(table.lines) for column in table.header}
    named = replace(table, name=called) if called else table
    ranks = {
        column: rank
        for column, share in shares.items()
        if share >= _NEARLY_UNIQUE and (rank := _id_rank(named, column, unique=share == 1))
    }
    first = table.header[0]
    if called:  # the ids of other tables stand in it too, and may be unique by chance
        if first in ranks and max(ranks.values()) < _ABOUT_THE_ROW and without_id_ending(first) is not None:
            return first
        ranks = {column: rank for column, rank in ranks.items() if rank >= _ABOUT_THE_ROW or column == first}
    if ranks or called:
        return max(ranks, key=ranks.__getitem__, default=None)
    return _first_if_unique(table, [column for column, share in shares.items() if share == 1])


def _first_if_unique(table: Table, all_different: list[str]) -> str:
    first, unique = table.header[0], [column for column in all_different if _could_hold_ids(table, column)]
    if first in unique and first not in table.doubts and not sensitive_by_name(first):
        return first  # rows that go by a name or a title
    found = f"these differ in every row: {', '.join(unique)}" if unique else "none differs in every row"
    raise InputError(
        f"{table.name} has no column that looks like an id; {found}. Name one with --id-column, or add one. "
        "A table of sales needs none: map it in the market section of a pack.yaml."
    )


def _could_hold_ids(table: Table, column: str) -> bool:
    kind = table.data[column].type
    return bool(pa.types.is_string(kind) or pa.types.is_integer(kind))


def _id_rank(table: Table, column: str, unique: bool) -> int:
    """0 for a column that is no id. Of equal ranks the leftmost wins."""
    values = table.data[column]
    if not _could_hold_ids(table, column):
        return 0
    if name_key(column) in vocabulary().counters:
        return int(unique)
    subject = without_id_ending(column)
    is_private = bool(sensitive_by_name(column))
    if subject is not None:
        file_words = {singular(word) for word in name_words(PurePath(table.name).stem)}
        is_about_row = not subject or singular(subject[-1]) in file_words
        if is_about_row:
            return _ABOUT_THE_ROW + unique
        return 2 * unique if is_private else 5 if unique else 3
    is_code = pa.types.is_string(values.type) and all_match(values, r"\S*\d\S*") and column not in table.flaws
    if not unique or is_private or column in table.doubts:
        return 0
    if is_code:
        return 4
    return 2 if column == table.header[0] and (pa.types.is_integer(values.type) or all_match(values, r"\S+")) else 0


def _possible_owners(table: Table, id_column: str | None) -> list[str]:
    """Columns that hold a person's id, unless each row is itself a person."""
    subjects = vocabulary().subjects

    def names_a_person(column: str) -> bool:
        words = without_id_ending(column) or name_words(column)
        return len(words) == 1 and words[0] in subjects

    def holds_ids(column: str) -> bool:
        return without_id_ending(column) is not None or all_match(table.data[column].cast(pa.string()), r"\S*\d\S*")

    if id_column and names_a_person(id_column):
        return []
    return [column for column in table.header if column != id_column and names_a_person(column) and holds_ids(column)]


def _switched_off(table: Table, *keys: str | None) -> dict[str, str]:
    return {
        column: why for column in table.header if column not in keys and (why := _reason_to_switch_off(table, column))
    }


def _reason_to_switch_off(table: Table, column: str) -> str | None:
    if column in table.hidden_columns:
        return "hidden in the workbook; to use it, list it under unhide too"
    values = table.data[column].drop_null()
    # A sick leave balance says what someone may take, not how they are.
    is_entitlement = _is_number(table, column) and any(
        stands_for(word, vocabulary().entitlements) for word in name_words(column)
    )
    reason = sensitive_by_name(column)
    if is_entitlement and reason in ("health", "family life"):
        reason = None
    if not reason and pa.types.is_string(values.type) and column not in table.doubts:
        step = max(1, len(values) // _SAMPLE_VALUES)
        reason = sensitive_by_values(values.take(pa.array(range(0, len(values), step), pa.int64())).to_pylist())
    if reason:
        return f"looks sensitive: {reason}"
    if find_name(f"{column} (2)", table.header):
        return "another column has the same name; rename one"
    return "can be read in two ways" if column in table.doubts else None


def _id_pattern(ids: pa.ChunkedArray) -> str | None:
    """None where the ids have no common shape; they are then recognised by being in the table."""
    if all_match(ids, f"(?i){UUID}"):
        return UUID
    if all_match(ids, r"\d+"):
        shortest, longest = pc.min_max(pc.utf8_length(ids)).as_py().values()
        if longest <= _SHORT_NUMBER_DIGITS:
            return rf"\d{{1,{_SHORT_NUMBER_DIGITS}}}"
        starts = pc.unique(pc.utf8_slice_codeunits(ids, 0, 2)).to_pylist()
        start = starts[0] if len(starts) == 1 else ""
        counts = dict.fromkeys(str(length - len(start)) for length in (shortest, longest))
        return rf"{start}\d{{{','.join(counts)}}}"
    shapes = pc.unique(pc.replace_substring_regex(pc.utf8_upper(ids), r"\d+", "0"))
    if not 0 < len(shapes) <= _MOST_SHAPES or not all_match(shapes, r".*0.*"):
        return None
    # After a single letter, any digits at all would make ids of Q3 and W2.
    fewest = min(3, pc.min(pc.count_substring_regex(ids, r"\d")).as_py())
    patterns = []
    for shape in shapes.to_pylist():
        is_brief = sum(map(str.isalpha, shape)) < 3 and shape.count("0") == 1
        number = rf"\d{{{fewest},}}" if is_brief else r"\d+"
        patterns.append(re.escape(shape).replace(r"\-", "-").replace(r"\ ", " ").replace("0", number))
    return "|".join(patterns)


def _row_names(id_column: str, file_name: str, header: list[str]) -> list[str]:
    """OrderNumber in shop_sales_2026_final.csv gives order, sale and shop sale."""
    noise = {*vocabulary().file_noise, *vocabulary().id_endings}
    names = []
    for words in (without_id_ending(id_column) or [], name_words(PurePath(file_name).stem)):
        if kept := [word for word in words if word.isalpha() and len(word) > 2 and word not in noise]:
            names += [singular(kept[-1]), " ".join([*kept[:-1], singular(kept[-1])])]
    # CustID beside Customer_Name is the id of a customer.
    named = [words[0] for words in map(name_words, header) if words[1:] == ["name"]]
    spelt_out = [word for word in (*named, *names) if names and len(names[0]) <= 4 and stands_for(names[0], [word])]
    return list(dict.fromkeys([*sorted(spelt_out, key=len)[-1:], *names])) or ["record"]
