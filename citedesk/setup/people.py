"""Whom a pack's documents seem to apply to, and what looks wrong in what pack.yaml says of that."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from citedesk.documents.readers import MAX_FILE_BYTES, PICTURE_SUFFIXES, read_document
from citedesk.errors import CitedeskError
from citedesk.library.chunking import chunk_document
from citedesk.library.passages import Passage
from citedesk.packs.documents import Chunking, FileFacts
from citedesk.packs.pack import Pack
from citedesk.queries.schema import Table
from citedesk.records.check import new_table
from citedesk.scoping.proposals import Proposal, candidate_traits, propose
from citedesk.scoping.scopes import Listed, in_words
from citedesk.scoping.setting import trait_of
from citedesk.setup.facts import propose_facts
from citedesk.tables.names import find_name, name_key
from citedesk.tables.reader import read_table_file


def passages_of(files: Mapping[str, Path]) -> dict[str, list[Passage]]:
    return {source: _passages(source, path) for source, path in files.items()}


def propose_scopes(pack: Pack, documents: Mapping[str, list[Passage]]) -> Proposal:
    tables = _peoples_tables(pack)
    traits = candidate_traits(tables)
    proposal = propose(documents, traits)
    if traits and documents:
        text = "\n".join(passage.text for passages in documents.values() for passage in passages)
        proposal.facts, proposal.also_called = propose_facts(tables, text)
    return proposal


def check_scopes(pack: Pack, documents: Mapping[str, list[Passage]]) -> Iterator[str]:
    """Warnings. A misspelt value hides a rule from everyone, and a missing one shows it to the wrong people."""
    try:
        tables = _peoples_tables(pack)
    except CitedeskError:
        return  # the records' own check reports it
    yield from _missing_facts(pack, tables)
    files = pack.config.documents.files
    for source, passages in documents.items():
        facts = files.get(source, FileFacts())
        headings = {name_key(name) for passage in passages for name in passage.heading.split(" > ")}
        for name in (name for name in facts.sections if name_key(name) not in headings):
            yield f"{source} has no heading or sheet {name!r}. Correct it under sections in pack.yaml."
        scopes: list[Listed] = [dict(passage.applies_to) for passage in passages[:1]]
        scopes += [facts.applies_to or {}, *facts.sections.values()]
        for listed in scopes if tables else []:
            yield from (f"{source}: {fault}" for fault in _faults(pack, listed, tables))
    unset = {
        s: own
        for s, own in documents.items()
        if s not in files or not (files[s].applies_to is not None or files[s].sections)
    }
    for source, scope in propose(unset, candidate_traits(tables)).scopes.items():
        whom = in_words(scope.applies_to or next(iter(scope.sections.values())))
        yield f"{source} seems to be, or have a part, for {whom}. Set its applies_to; {{}} means everyone."


def _missing_facts(pack: Pack, tables: list[Table]) -> Iterator[str]:
    for column in pack.config.people.facts.columns:
        if not any(column in table.columns for table in tables):
            yield f"people.facts names {column!r}, but no table has that field. Write it as the table does."


def _faults(pack: Pack, listed: Listed, tables: list[Table]) -> Iterator[str]:
    for column, values in listed.items():
        if not any(find_name(column, list(table.columns)) for table in tables):
            yield f"no table has a field {column!r}, so everyone is asked for theirs. Correct applies_to, or add it."
            continue
        trait = trait_of(column, tables, pack.config.people.also_called)
        for value in (value for value in values if not any(trait.includes([value], own) for own in trait.values)):
            yield f"nobody's {column} is {value!r}. Write it in applies_to as the table does."


def _peoples_tables(pack: Pack) -> list[Table]:
    """And the main one, whoever may read it: it is better to ask which rule applies than to mix them."""
    if not (config := pack.config.records):
        return []
    sections = {
        key: section for key, section in config.every_table.items() if section.audience == "owner" or section is config
    }
    files = {key: pack.path(section.file) for key, section in sections.items()}
    return [new_table(file.name, read_table_file(file), config, key) for key, file in files.items()]


def _passages(source: str, path: Path) -> list[Passage]:
    """A file that cannot be read is reported by `citedesk check`. A picture is too slow to read for this."""
    if path.suffix.lower() not in PICTURE_SUFFIXES:
        with suppress(CitedeskError, OSError), path.open("rb") as file:
            document = read_document(source, file.read(MAX_FILE_BYTES + 1))
            return chunk_document(source, document, Chunking())
    return []
