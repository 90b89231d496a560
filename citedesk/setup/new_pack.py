"""Makes a pack from documents and tables. It appears whole and checked, or not at all."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from citedesk.errors import InputError
from citedesk.packs.pack import PACK_FILE, load_pack
from citedesk.records.check import check as check_records
from citedesk.scoping.proposals import Proposal
from citedesk.setup.labels import with_labels
from citedesk.setup.material import Material, copy_file, gather, place_documents
from citedesk.setup.pack_file import pack_text
from citedesk.setup.people import passages_of, propose_scopes
from citedesk.setup.record_tables import NewTables, TableChoice, guess_tables, table_files
from citedesk.setup.sources import NewSource, new_sources


@dataclass(frozen=True)
class NewPack:
    folder: Path
    material: Material
    records: NewTables
    warnings: list[str]
    proposal: Proposal
    sources: list[NewSource]


def create_pack(
    folder: Path, documents: Sequence[Path], table: TableChoice | None, link: bool = False, urls: Sequence[str] = ()
) -> NewPack:
    if not (documents or table or urls):
        raise InputError("There is nothing to make a pack from. Give --docs PATH, --records FILE, or both.")
    try:
        return _create(folder.expanduser().resolve(), documents, table, link, urls)
    except OSError as error:
        raise InputError(
            f"{error.filename or folder}: {error.strerror}. No pack was made. Check the path, its permissions "
            "and the free space, and try again."
        ) from error


def _create(
    folder: Path, documents: Sequence[Path], table: TableChoice | None, link: bool, urls: Sequence[str]
) -> NewPack:
    _require_vacant(folder)
    material = gather(documents, skip=table_files(table.paths) if table else [])
    if documents and not material.files:
        raise InputError(
            f"There is no document that can be read in {', '.join(map(str, documents))}. "
            "Correct the path after --docs; a table goes after --records."
        )
    records = guess_tables(table, link) if table else NewTables()
    sources = new_sources(urls, material.files)
    passages = passages_of(material.files) if table else {}
    headings = {name for own in passages.values() for passage in own for name in passage.heading.split(" > ")}
    records.guesses = {key: with_labels(key, guess, headings) for key, guess in records.guesses.items()}
    with _staged(folder) as stage:
        text = partial(pack_text, folder.name, material.only_folder if link else None, records.guesses, sources=sources)
        (stage / PACK_FILE).write_text(text(Proposal()), encoding="utf-8")
        for name, file in [] if link else records.files.items():
            copy_file(file, stage / name)
        warnings = check_records(load_pack(stage))
        proposal = propose_scopes(load_pack(stage), passages)
        (stage / PACK_FILE).write_text(text(proposal), encoding="utf-8")
        place_documents(material, stage / "docs", link)
    return NewPack(folder, material, records, warnings, proposal, sources)


def _require_vacant(folder: Path) -> None:
    if (folder / PACK_FILE).exists():
        raise InputError(
            f"{folder} is a pack already, and was left as it is. Edit its pack.yaml, or name a new folder."
        )
    if folder.exists() and (not folder.is_dir() or any(not entry.name.startswith(".") for entry in folder.iterdir())):
        raise InputError(f"{folder} is not an empty folder, and was left as it is. Name a new folder for the pack.")


@contextmanager
def _staged(folder: Path) -> Iterator[Path]:
    """A hidden folder to build in. Its contents move into place at the end, pack.yaml last."""
    made = [place for place in (folder, *folder.parents) if not place.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    stage = Path(tempfile.mkdtemp(prefix=".init-", dir=folder))
    try:
        yield stage
        _require_vacant(folder)
        for entry in sorted(stage.iterdir(), key=lambda entry: entry.name == PACK_FILE):
            entry.rename(folder / entry.name)
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        with suppress(OSError):  # they stay once they hold the pack
            for place in made:
                place.rmdir()
