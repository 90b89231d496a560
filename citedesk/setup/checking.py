"""Everything that can be found wrong with a pack without loading a model."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import yaml

from citedesk.crew.urgent import check as check_help
from citedesk.documents.encoding import decode_text
from citedesk.documents.model import Document
from citedesk.documents.readers import MAX_FILE_BYTES, PICTURE_SUFFIXES, SUPPORTED_SUFFIXES, read_document
from citedesk.documents.versions import likely_versions
from citedesk.errors import CitedeskError, InputError
from citedesk.library.chunking import chunk_document
from citedesk.library.folder import document_files, in_staff_folder
from citedesk.market.check import check as check_market
from citedesk.packs.pack import PACK_FILE, Pack
from citedesk.packs.yaml_files import Place, line_of
from citedesk.records.check import check as check_records
from citedesk.rules.check import check as check_rules
from citedesk.safety.injection import instructions_in
from citedesk.safety.learning import check as check_examples
from citedesk.safety.tools import check as check_tools
from citedesk.setup.people import check_scopes
from citedesk.sources.connectors import check as check_source

Progress = Callable[[list[str]], Iterable[str]]


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "warning", "error"]
    message: str


def check_pack(pack: Pack, progress: Progress = iter) -> list[Finding]:
    """One fault does not hide the others."""
    findings = [*_check_documents(pack, progress), *_check_sources(pack)]
    checks = {"records": check_records, "rules": check_rules, "market": check_market, "governance": check_tools}
    checks |= {"boundaries": check_examples} if pack.config.boundaries else {}
    checks |= {"help": check_help} if pack.config.help.country else {}
    for section, check in checks.items():
        if getattr(pack.config, section) is None:
            continue
        try:
            findings += [Finding("warning", warning) for warning in check(pack)]
            findings.append(Finding("ok", f"The {section} section can be used."))
        except CitedeskError as error:
            findings.append(Finding("error", _located(pack, section, str(error))))
    return findings


def _check_documents(pack: Pack, progress: Progress) -> Iterator[Finding]:
    try:
        files = document_files(pack)
    except CitedeskError as error:
        yield Finding("error", _located(pack, "documents", str(error)))
        return
    yield from _check_names(pack, files)
    for link in pack.documents_folder.rglob("*"):
        if link.is_symlink() and not link.exists():
            yield Finding("error", f"{link} links to {link.readlink()}, which is missing. Connect its drive.")
    texts, passages = {}, {}
    for source in progress(list(files)):
        try:
            document, warnings = _read(source, files[source])
        except CitedeskError as error:
            # A picture beside the documents is passed over; a document that cannot be read is a loss.
            is_loss = files[source].suffix.lower() in SUPPORTED_SUFFIXES - PICTURE_SUFFIXES
            yield Finding("error" if is_loss else "warning", str(error))
        else:
            texts[source] = "\n".join(block.text for block in document.blocks)
            passages[source] = chunk_document(source, document, pack.config.documents.chunking)
            yield from (Finding("warning", warning) for warning in warnings)
    yield from (Finding("warning", warning) for warning in check_scopes(pack, passages))
    for first, second in likely_versions(texts):
        if not _is_settled(pack, first, second):
            yield Finding(
                "warning",
                f"{first} and {second} look like versions of one document. Take the older out, "
                "or name it under documents.files.NEWER.supersedes in pack.yaml.",
            )
    if texts:
        yield Finding("ok", f"Read {len(texts)} of {len(files)} files in {pack.documents_folder}.")
    elif not (pack.lookup_paths or pack.config.documents.sources):
        yield Finding("error", f"{pack.documents_folder} holds no document that can be read. Put some in it.")


def _check_sources(pack: Pack) -> Iterator[Finding]:
    for index, source in enumerate(pack.config.documents.sources):
        try:
            check_source(source)
            yield Finding("ok", f"The source {source.name} can be read.")
        except CitedeskError as error:
            yield Finding("error", f"{_place(pack, ('documents', 'sources', index))}: source {source.name}: {error}")


def _read(source: str, path: Path) -> tuple[Document, list[str]]:
    try:
        with path.open("rb") as file:
            document = read_document(source, file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}. Check its permissions.") from error
    warnings = [warning if source in warning else f"{source}: {warning}" for warning in document.warnings]
    if document.lists_records:
        warnings.append(f"{source} looks like a list of records, so it is withheld from users until an admin opens it.")
    if not any(block.kind != "heading" for block in document.blocks):
        warnings.append(f"{source} holds no text to answer from. Add some, or take the file out.")
    for sentence in dict.fromkeys(found for block in document.blocks for found in instructions_in(block.text)):
        warnings.append(f"{source}: {sentence!r} reads like an instruction to the desk. It is treated as data.")
    return document, warnings


def _is_settled(pack: Pack, first: str, second: str) -> bool:
    facts = pack.config.documents.files
    return any(
        newer in facts and older in facts[newer].supersedes for newer, older in ((first, second), (second, first))
    )


def _check_names(pack: Pack, files: Mapping[str, Path]) -> Iterator[Finding]:
    """Warnings only, as a name may be that of an upload; but a misspelt staff folder leaves the real one open."""
    config = pack.config.documents
    for index, folder in enumerate(config.staff_folders):
        alone = config.model_copy(update={"staff_folders": [folder]})
        if not any(in_staff_folder(alone, source) for source in files):
            level: Literal["warning", "error"] = "warning" if (pack.documents_folder / folder).is_dir() else "error"
            place = _place(pack, ("documents", "staff_folders", index))
            yield Finding(level, f"{place}: no document is in the staff folder {folder}. Correct its name, or make it.")
    named: list[tuple[Place, str]] = [(("files", source), source) for source in config.files]
    for source, facts in config.files.items():
        named += [(("files", source, "supersedes"), older) for older in facts.supersedes]
    for index, probe in enumerate(config.probes.in_scope):
        named += [(("probes", "in_scope", index), source) for source in probe.sources]
    for keys, source in named:
        if source not in files and not any(source.startswith(f"{one.name}/") for one in config.sources):
            place = _place(pack, ("documents", *keys))
            yield Finding(
                "warning", f"{place}: there is no document {source}. Give its path under the documents folder."
            )


def _located(pack: Pack, section: str, message: str) -> str:
    """A fault that names no line of its own gets that of the setting it speaks of."""
    if re.search(r", (lines?|row) \d", message) or not (pack.folder / PACK_FILE).is_file():
        return message
    quoted = re.search(r"'([^']+)'", message)
    key = re.search(rf"\b{section}\.(\w+)", message)
    root = _outline(pack)
    for keys, value in _scalars(root, ()):
        if quoted and keys[0] == section and value == quoted[1]:
            return f"{_place(pack, keys)}: {message}"
    return f"{_place(pack, (section, key[1]) if key else (section,))}: {message}"


def _place(pack: Pack, keys: Place) -> str:
    return f"{pack.folder / PACK_FILE}, line {line_of(_outline(pack), keys)}"


def _outline(pack: Pack) -> yaml.Node | None:
    root: yaml.Node | None = yaml.compose(decode_text((pack.folder / PACK_FILE).read_bytes()))
    return root


def _scalars(node: yaml.Node | None, keys: Place) -> Iterator[tuple[Place, str]]:
    """Each key and value of the file, with the keys that lead to it."""
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield (*keys, key.value), key.value
            yield from _scalars(value, (*keys, key.value))
    elif isinstance(node, yaml.SequenceNode):
        for index, item in enumerate(node.value):
            yield from _scalars(item, (*keys, index))
    elif node is not None and keys:
        yield keys, node.value
