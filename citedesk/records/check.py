"""Checks a pack's record tables without storing them."""

import re

import pyarrow.compute as pc

from citedesk.errors import InputError, PackError
from citedesk.packs.pack import Pack
from citedesk.packs.records import RecordsConfig
from citedesk.records.joined import Records
from citedesk.records.table import RecordTable, check_unique
from citedesk.safety.injection import instructions_in
from citedesk.safety.masking import mask
from citedesk.tables.names import find_name
from citedesk.tables.reader import read_table_file

MAX_FLAGGED_CELLS = 20
_COULD_INSTRUCT = r"\pL\S*\s+\S+\s+\S|\pL{20}|[<\[#].*\pL|\pL{4}:"  # three words, or words run together, or markup


def check(pack: Pack) -> list[str]:
    """Warnings about the tables; a PackError if one cannot be used."""
    config = pack.config.records
    if config is None:
        return []
    tables = {}
    try:
        for key, section in config.every_table.items():
            file = pack.path(section.file)
            tables[key] = new_table(file.name, read_table_file(file), config, key)
    except InputError as error:
        raise PackError(str(error)) from error
    columns = [column for table in tables.values() for column in table.header]
    for column in pack.config.people.left_when or {}:
        if not find_name(column, columns):
            raise PackError(f"No table has a column {column!r}. Correct people.left_when in pack.yaml.")
    warnings = [warning for table in tables.values() for warning in _warnings(pack, table)]
    return warnings + Records(tables).loose_links()


def new_table(name: str, content: bytes, config: RecordsConfig, key: str) -> RecordTable:
    """With the checks that only a version which is not yet stored must pass."""
    table = RecordTable(name, content, config, key)
    table.check_case_of_ids()
    targets = [end.partition(".") for other in config.every_table.values() for end in other.links.values()]
    for column in (table.real_names[column] for target, _, column in targets if target == key and column):
        check_unique(name, column, table.data[column], table.lines.tolist(), may_be_empty=True)
    return table


def _warnings(pack: Pack, table: RecordTable) -> list[str]:
    warnings = [*table.notes, *flagged_cells(table)]
    if not table.id:
        return warnings
    if table.config.id_pattern:
        pattern = re.compile(table.config.id_pattern, re.IGNORECASE)
        if odd := next((one for one in table.data[table.id].to_pylist() if not pattern.fullmatch(one)), None):
            warnings.append(f"{table.name}: the id {odd!r} does not match records.id_pattern. Widen the pattern.")
    sample = table.data[table.id][:100].to_pylist()
    if masked := next((one for one in sample if mask(one, pack) != one), None):
        warnings.append(
            f"{table.name}: an id such as {masked!r} is masked as a personal number, so it cannot be asked about. "
            r"Set records.id_pattern to a pattern of fixed length, such as '\d{10}'."
        )
    return warnings


def flagged_cells(table: RecordTable) -> list[str]:
    """The places of cells that read as orders to a model. Their words are left out, as this reaches logs."""
    flagged = []
    for column in table.columns.values():
        if column.kind != "text":
            continue
        cells = table.data[column.name]
        distinct = pc.unique(cells)
        prose = distinct.filter(pc.match_substring_regex(distinct, _COULD_INSTRUCT)).to_pylist()
        for cell in filter(instructions_in, prose):
            line = table.lines[pc.index(cells, cell).as_py()]
            flagged.append(
                f"{table.name}, line {line}: {column.name} reads as an instruction to a model. "
                "It is treated as data; check who wrote it."
            )
            if len(flagged) == MAX_FLAGGED_CELLS:
                return flagged
    return flagged
