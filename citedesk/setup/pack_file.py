"""The text of a new pack.yaml, with a comment on each key that its owner may want to change."""

import json
import re
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path

import yaml

from citedesk.packs.pack import PACK_FORMAT
from citedesk.scoping.proposals import Proposal
from citedesk.setup.guesses import RecordsGuess
from citedesk.setup.sources import NewSource


def pack_text(
    folder_name: str,
    linked_documents: Path | None,
    records: Mapping[str, RecordsGuess],
    proposal: Proposal,
    sources: Sequence[NewSource] = (),
) -> str:
    slug = re.sub(r"[^a-z0-9]+", "-", folder_name.lower())[:40].strip("-") or "pack"
    title = re.sub(r"[-_]+", " ", folder_name).strip()
    lines = [
        "# Every key has a default. After a change, run: citedesk check --pack THIS_FOLDER",
        f"version: {PACK_FORMAT}",
        "# Keys, conversations and uploads belong to this id. Keep it if the pack moves; change it in a copy.",
        f"id: {slug}-{secrets.token_hex(4)}",
        f"title: {_scalar(title[:1].upper() + title[1:] or slug)}",
        "# Questions that the chat page offers to everyone.",
        "examples: []",
        "# For today's date. By default this machine's.",
        "# time_zone: Europe/London",
        "",
        "# For a person in crisis: the country of anyone whose record names none, and your own help line.",
        "# help: {country: India, own_line: Our counsellors answer day and night on 1800 000 000.}",
        "",
        "documents:",
        f"  folder: {_scalar(str(linked_documents))}" if linked_documents else "  # They are read from docs/.",
        "  # Everyone who may ask can read every document, except in these subfolders, which are for staff.",
        "  staff_folders: []",
    ]
    lines += _source_lines(sources)
    lines += _scope_lines(proposal)
    lines += [*_people_lines(proposal), *_records_lines(records)] if records else []
    lines += [
        "",
        "# How much harm a wrong or leaked answer could do: LOW, MEDIUM or HIGH. Until you say, HIGH is assumed.",
        "# governance:",
        "#   risk: {level: HIGH, reason: Say why here.}",
    ]
    return "\n".join(lines) + "\n"


def _source_lines(sources: Sequence[NewSource]) -> list[str]:
    lines = ["  # Other systems to keep a copy of. Their secrets go in the environment, never here.", "  sources:"]
    for config in (source.config for source in sources):
        lines += [
            f"    - url: {_scalar(config.url)}",
            f"      name: {_scalar(config.name)}",
            f"      type: {config.type}",
            f"      every_minutes: {config.every_minutes:g}",
            "      # If it needs credentials, it is for staff unless it says that the whole organisation reads it.",
            "      # audience: everyone",
            "      # Pages with restrictions of their own: leave_out, staff or everyone.",
            f"      restricted: {config.restricted}",
        ]
    return lines if sources else []


def _scope_lines(proposal: Proposal) -> list[str]:
    lines = ["  # Whom each applies to, by a column of the records. Guessed from names: check them.", "  files:"]
    for source, scope in proposal.scopes.items():
        lines += [f"    {_scalar(source)}:"]
        lines += [f"      applies_to: {_flow(scope.applies_to)}"] if scope.applies_to else []
        lines += ["      sections:"] if scope.sections else []
        lines += [f"        {_scalar(name)}: {_flow(listed)}" for name, listed in scope.sections.items()]
    return lines if proposal.scopes else []


def _people_lines(proposal: Proposal) -> list[str]:
    facts = yaml.safe_dump(
        {"facts": proposal.facts.model_dump(exclude_defaults=True)},
        sort_keys=False,
        default_flow_style=None,
        allow_unicode=True,
    )
    return [
        "",
        "people:",
        "  # Where a table or list in a document differs by one of these columns, each person gets their own part.",
        f"  differ_by: [{', '.join(map(_scalar, proposal.differ_by))}]",
        "  # The columns by which a rule is applied to the person who asks. A model proposed them: check them.",
        *(f"  {line}" for line in facts.splitlines()),
        "  # What the documents call a value of these columns.",
        f"  also_called: {_flow(proposal.also_called)}",
        "  # Whoever leaves the table is let in no more. Set this to keep out users who were never in it, too.",
        "  only_listed: false",
    ]


def _flow(listed: Mapping[str, Sequence[str]]) -> str:
    pairs = (f"{_scalar(column)}: [{', '.join(map(_scalar, values))}]" for column, values in listed.items())
    return "{" + ", ".join(pairs) + "}"


def _records_lines(guesses: Mapping[str, RecordsGuess]) -> list[str]:
    (name, main), *others = guesses.items()
    lines = [*([f"name: {_scalar(name)}"] if others else []), *_table_lines(main, bool(others))]
    if others:
        lines += ["", "# The further tables. Each takes the keys above, and needs no id.", "tables:"]
    for name, guess in others:
        # Comments on the keys are not repeated, apart from those that switch a column off.
        own = [line for line in _table_lines(guess, True) if line and not line.startswith("#")]
        lines += [f"  {_scalar(name)}:", *(f"    {line}" for line in own)]
    return ["", "records:", *(f"  {line}".rstrip() for line in lines)]


def _table_lines(guess: RecordsGuess, is_one_of_several: bool) -> list[str]:
    config = guess.config
    owner = config.owner or (None if is_one_of_several else config.id)
    lines = [
        f"file: {_scalar(config.file)}",
        *([f"sheet: {_scalar(str(config.sheet))}"] if config.sheet else []),
        "# Needed only where the file leaves it open, as with 03/04/2026 or 1.234.",
        "# date_order: dmy",
        '# decimal: ","',
        "",
        "# The column that names a row, and a regular expression for an id in a question.",
        *([f"id: {_scalar(config.id)}"] if config.id else []),
        f"id_pattern: {_scalar(config.id_pattern)}" if config.id_pattern else r"# id_pattern: 'ID-\d+'",
        "# A user sees only the rows whose owner is the subject of their key. Staff see every row.",
        *([f"owner: {_scalar(owner)}"] if owner else []),
    ]
    if is_one_of_several:
        links = ", ".join(f"{_scalar(column)}: {_scalar(target)}" for column, target in config.links.items())
        lines += [
            "# Where the owner column is a link, a row belongs to the owner of the row that it points at.",
            "# Who reads the rows besides staff: their owner, nobody (staff), or everyone.",
            f"audience: {config.audience if owner else 'staff'}",
            "# Columns that point at another table's id. These are guessed from names and values: check them.",
            f"links: {{{links}}}",
        ]
    if config.manager:
        lines += ["# Whoever this column names may see the row's id and name.", f"manager: {_scalar(config.manager)}"]
    lines += [
        "# What people call one row. Add the words that yours use.",
        f"names: [{', '.join(map(_scalar, config.names))}]",
        "",
        "# Only these columns are ever shown, counted or filtered by. Remove the first # to switch one on.",
        "fields:" if config.fields else "fields: []  # take out the [] when you switch one on",
    ]
    for column in guess.table.header:
        if column in guess.switched_off:
            lines.append(f"  # - {_scalar(column)}  # {guess.switched_off[column]}")
        elif column != config.id:
            lines.append(f"  - {_scalar(column)}")
    example = _scalar(next(iter(config.fields or []), str(config.id)))
    return [
        *lines,
        "# Those of the fields that staff see and a row's owner does not.",
        f"staff_fields: [{', '.join(map(_scalar, config.staff_fields))}]",
        "# Those that a row's owner and admins see, and other staff do not. Pay starts here.",
        f"private_fields: [{', '.join(map(_scalar, config.private_fields))}]",
        "# What each column means, in plain words. Questions are read by these, and answers use the first.",
        "# A model proposed them from the headers: check them, and add any other word that your people use.",
        "words:" if config.words else "# words:",
        *(f"  {_scalar(column)}: [{', '.join(map(_scalar, words))}]" for column, words in config.words.items()),
        *([] if config.words else [f"#   {example}: [its name in answers, another word for it]"]),
    ]


def _scalar(text: str) -> str:
    """Text as YAML that reads back as that text, also where it is no, 2024 or "a: b"."""
    if re.fullmatch(r"[^\W\d_][\w ./-]*", text) and yaml.safe_load(text) == text:
        return text
    return "'" + text.replace("'", "''") + "'" if text.isprintable() else json.dumps(text)
