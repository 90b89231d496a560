"""The tables that go into a new pack: which files and sheets they are, how they join, and whose their rows are."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from citedesk.documents.archives import is_litter
from citedesk.errors import InputError
from citedesk.packs.records import MAX_TABLES, table_name
from citedesk.queries.names import stands_for
from citedesk.setup import labels
from citedesk.setup.guesses import RecordsGuess, guess_records
from citedesk.setup.joins import names_rows_of, propose_links
from citedesk.setup.privacy import made_private
from citedesk.setup.vocabulary import vocabulary
from citedesk.tables.names import find_name, name_key
from citedesk.tables.options import TableOptions
from citedesk.tables.reader import TABLE_SUFFIXES, Table, check_table_size, survey_table


@dataclass(frozen=True)
class TableChoice:
    paths: Sequence[Path]
    sheet: str | None = None
    id_column: str | None = None  # these two describe the main table
    owner_column: str | None = None


@dataclass
class NewTables:
    guesses: dict[str, RecordsGuess] = field(default_factory=dict)  # by name, the main table first
    files: dict[str, Path] = field(default_factory=dict)  # by their names in pack.yaml
    left_out: list[str] = field(default_factory=list)


def table_files(paths: Sequence[Path]) -> list[Path]:
    files = []
    for path in (path.expanduser().absolute() for path in paths):
        if path.is_dir():
            inside = [file for file in sorted(path.rglob("*")) if _is_a_table(file, path)]
            if not inside:
                raise InputError(f"There is no CSV, TSV or XLSX file in {path}. Correct the path after --records.")
            files += inside
        elif path.is_file():
            files.append(path)
        else:
            raise InputError(f"There is no file {path}. Give CSV, TSV or XLSX files, or a folder, after --records.")
    return list(dict.fromkeys(files))


def guess_tables(choice: TableChoice, link: bool) -> NewTables:
    new = NewTables()
    found = _read_all(choice, link, new)
    given = [column for column in (choice.id_column, choice.owner_column) if column]
    fitting = [key for key, (*_, table) in found.items() if all(find_name(name, table.header) for name in given)]
    chosen = (fitting or list(found))[0] if given or len(found) == 1 else None
    for key, (file, data, table) in found.items():
        sheet = table.sheet if choice.sheet or len(found) > 1 else None
        columns = (choice.id_column, choice.owner_column) if key == chosen else (None, None)
        new.guesses[key] = guess_records(file, data, sheet, *columns, called=key if len(found) > 1 else None)
    if len(found) > 1:
        new.guesses = _joined(new.guesses, chosen)
    lists_people = any(map(_lists_people, new.guesses.values())) or any(map(_is_of_people, [*new.guesses.values()][:1]))
    new.guesses = {key: made_private(guess, lists_people) for key, guess in new.guesses.items()}
    return new


def _read_all(choice: TableChoice, link: bool, new: NewTables) -> dict[str, tuple[str, bytes, Table]]:
    """By name, each table's file, that file's content, and the table. It notes the files in `new`."""
    files = table_files(choice.paths)
    if choice.sheet and len(files) > 1:
        raise InputError("--sheet chooses from one workbook. Give that file alone, or leave --sheet out.")
    found: dict[str, tuple[str, bytes, Table]] = {}
    for path in files:
        check_table_size(path.name, path.stat().st_size)
        file, data = str(path) if link else path.name.lstrip("~"), path.read_bytes()
        if file in new.files:
            raise InputError(f"{new.files[file]} and {path} would get the same name in the pack. Rename one.")
        new.files[file] = path
        sheets = _sheets(path.name, data, choice, new.left_out)
        for table in sheets:
            key = table_name(str(table.sheet) if len(sheets) > 1 else path.stem)
            found[table_name(f"{path.name} {key}") if key in found else key] = (file, data, table)
    if len(found) > MAX_TABLES:
        raise InputError(f"These are {len(found)} tables, and a pack holds at most {MAX_TABLES}. Give fewer.")
    return found


def _is_a_table(file: Path, folder: Path) -> bool:
    is_hidden = any(map(is_litter, file.relative_to(folder).parts))
    return file.is_file() and not is_hidden and file.suffix.lower() in set(TABLE_SUFFIXES) - {".txt"}


def _sheets(name: str, data: bytes, choice: TableChoice, left_out: list[str]) -> list[Table]:
    """The largest first. Sheets with the same columns are other editions of one table, so the largest stands."""
    tables = [survey_table(name, data, TableOptions(sheet=choice.sheet))]
    for sheet in [] if choice.sheet else tables[0].other_sheets:
        try:
            table = survey_table(name, data, TableOptions(sheet=sheet))
        except InputError as error:
            left_out.append(f"sheet {sheet}: {error}")
            continue
        if twin := next((t for t in tables if set(map(name_key, t.header)) == set(map(name_key, table.header))), None):
            left_out.append(f"sheet {sheet}: it has the columns of {twin.sheet}; for it, start again with --sheet")
        else:
            tables.append(table)
    return tables


def _main_table(guesses: dict[str, RecordsGuess], named: str | None, people: list[str]) -> str:
    """The one that was named, or else the largest, of people if any is."""
    with_ids = [key for key, guess in guesses.items() if guess.config.id]
    if not with_ids or (named and named not in with_ids):
        raise InputError("The main table has no column that looks like an id. Name one with --id-column, or add one.")
    return named or max(
        people or with_ids, key=lambda key: len(guesses[key].table.lines) * len(guesses[key].table.header)
    )


def _owners(
    guesses: dict[str, RecordsGuess], links: dict[str, dict[str, str]], main: str, people: list[str]
) -> dict[str, str | None]:
    """For each table whose rows belong to someone, the column that says so."""
    owners = {main: guesses[main].config.owner or guesses[main].config.id}
    for _ in guesses:  # ownership spreads one link at a time
        for key in [key for key in guesses if key not in owners]:
            to_owners = {column: target for column, target in links[key].items() if target in owners}
            to_owned = [column for column, target in to_owners.items() if names_rows_of(column, guesses[target])]
            to_main = [column for column in to_owned if to_owners[column] == main]
            own_id = [column for column in to_owners if column == guesses[key].config.id]
            # A person's row never belongs to someone whom it points at, such as their adviser.
            if len(fitting := own_id or ([] if key in people else to_main or to_owned)) == 1:
                owners[key] = fitting[0]
    return owners


def _may_repeat_its_id(guess: RecordsGuess, guesses: dict[str, RecordsGuess], links: dict[str, str]) -> bool:
    """Its id points at another table, and a second request of the same person may just not have come up yet."""
    return guess.config.id in links and (guess.id_repeats or not _is_one_to_one(guess, guesses, links))


def _joined(guesses: dict[str, RecordsGuess], main: str | None) -> dict[str, RecordsGuess]:
    people = [key for key, guess in guesses.items() if guess.config.id and _lists_people(guess)]
    main = _main_table(guesses, main, people)
    guesses = {main: guesses[main]} | guesses
    links = propose_links(guesses)
    owners = _owners(guesses, links, main, people)
    joined = {}
    for key, guess in guesses.items():
        config = guess.config
        owner = owners.get(key) or (None if key in people else config.owner)
        if owner in links[key] and links[key][owner] not in owners:
            owner = None
        is_personal = owner and (key != main or config.owner or _is_of_people(guess))
        changes: dict[str, object] = {
            "links": links[key],
            "owner": owner,
            "audience": "owner" if is_personal else "staff",
        }
        if key != main and _may_repeat_its_id(guess, guesses, links[key]):
            changes |= {"id": None, "id_pattern": None, "fields": [config.id, *(config.fields or [])]}
        joined[key] = _with_links(replace(guess, config=config.model_copy(update=changes), possible_owners=[]))
    return joined


def _lists_people(guess: RecordsGuess) -> bool:
    """By what a row is called, or else by what only people have: a manager among the rows, or an address each."""
    texts = (values for values in guess.table.data.columns if pa.types.is_string(values.type) and not values.null_count)
    has_addresses = any(
        len(values.unique()) == len(values) > 1 and pc.all(pc.match_substring(values, "@")).as_py() for values in texts
    )
    return guess.config.names[0] in vocabulary().subjects or bool(guess.config.manager) or has_addresses


def _is_of_people(guess: RecordsGuess) -> bool:
    """A model reads the headers that say nothing plain, as an export's shorthand often does."""
    return _lists_people(guess) or labels.rows_are_people(guess.table.name, guess.table.header)


def _with_links(guess: RecordsGuess) -> RecordsGuess:
    """A link to a hidden key is hidden too. One with a sensitive name shows through its join, so it is for staff."""
    config = guess.config
    hidden = {column: "holds a key that is switched off" for column, end in config.links.items() if "." in end}
    for_staff = [column for column in config.links if column in guess.switched_off and column not in hidden]
    switched_off = {column: why for column, why in guess.switched_off.items() if column not in for_staff} | hidden
    fields = [column for column in guess.table.header if column != config.id and column not in switched_off]
    config = config.model_copy(update={"fields": fields, "staff_fields": for_staff})
    return replace(guess, config=config, switched_off=switched_off)


def _is_one_to_one(guess: RecordsGuess, guesses: dict[str, RecordsGuess], links: dict[str, str]) -> bool:
    target = guesses[links[guess.config.id or ""].partition(".")[0]]
    is_same_key = name_key(guess.config.id or "") == name_key(target.config.id or "")
    return is_same_key or any(stands_for(name, target.config.names) for name in guess.config.names)
