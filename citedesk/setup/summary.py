"""What `citedesk init` tells its user: what it found, what it guessed, and what to run next."""

import shlex
from collections import Counter, defaultdict
from pathlib import Path

from citedesk.scoping.proposals import Proposal
from citedesk.scoping.scopes import in_words
from citedesk.setup.guesses import RecordsGuess
from citedesk.setup.material import Material
from citedesk.setup.new_pack import NewPack
from citedesk.setup.record_tables import TableChoice

_MOST_LISTED = 15


def summarise(pack: NewPack, typed_folder: Path, table: TableChoice | None, link: bool) -> str:
    how = "linked" if link else "copied"
    lines = [f"Made the pack {pack.folder}"]
    if pack.material.files:
        lines += ["", *_documents(pack.material, how)]
    for source in pack.sources:
        config = source.config
        lines += ["", f"Source: {config.name} ({config.type}), synced every {config.every_minutes:g} minutes"]
        who = "staff, as it needs credentials" if config.needs_credentials else "everyone who may ask"
        lines.append(f"  it is for {who}; to change that, set its audience")
        lines += [f"  it cannot be read yet: {source.problem}"] if source.problem else []
    question = "YOUR QUESTION"
    for at, (name, guess) in enumerate(pack.records.guesses.items()):
        called = f" ({name})" if len(pack.records.guesses) > 1 else ""
        lines += ["", *_records(guess, table if table and not at else TableChoice([]), how, called)]
        if not at:
            question = f"Show {guess.config.names[0]} {guess.first_id}"
    lines += [f"  left out {reason}" for reason in pack.records.left_out]
    lines += [f"  note: {warning}" for warning in pack.warnings]
    lines += _scopes(pack.proposal)
    # A bare name such as hr would be taken for the bundled pack.
    place = shlex.quote(str(typed_folder) if len(typed_folder.parts) > 1 else f"./{typed_folder}")
    return "\n".join(
        [
            *lines,
            "",
            f"Look over {typed_folder / 'pack.yaml'}, where each of these can be changed. Then:",
            f"  citedesk check --pack {place}",
            f"  citedesk ask {shlex.quote(question)} --pack {place}",
            f"  citedesk serve --pack {place}",
        ]
    )


def _scopes(proposal: Proposal) -> list[str]:
    lines = []
    for source, scope in proposal.scopes.items():
        lines += [f"  {source} applies to {in_words(scope.applies_to)}"] if scope.applies_to else []
        lines += [f"  {source}, {name}, applies to {in_words(listed)}" for name, listed in scope.sections.items()]
    if proposal.differ_by:
        lines.append(f"  of tables and lists by {' or '.join(proposal.differ_by)}, each person gets their own part")
    for fact, columns in proposal.facts.model_dump(exclude_defaults=True, exclude={"balances"}).items():
        lines.append(f"  {fact.replace('_', ' ')}: {', '.join(columns) if isinstance(columns, list) else columns}")
    return ["", "Who gets which rule (guessed and switched on; check it):", *lines] if lines else []


def _documents(material: Material, how: str) -> list[str]:
    kinds = Counter(file.suffix.lower() for file in material.files.values())
    counted = ", ".join(f"{count} {suffix}" for suffix, count in kinds.most_common())
    lines = [f"Documents: {len(material.files)} {how} ({counted})"]
    lines += [f"  left out {reason}" for reason in material.left_out[:_MOST_LISTED]]
    if len(material.left_out) > _MOST_LISTED:
        lines.append(f"  and {len(material.left_out) - _MOST_LISTED} more left out")
    return lines


def _records(guess: RecordsGuess, choice: TableChoice, how: str, called: str) -> list[str]:
    table, config = guess.table, guess.config
    owner = config.owner or (None if called else config.id)
    lines = [f"Records: {table.name}{called} {how}, {len(table.lines):,} rows and {len(table.header)} columns"]
    if config.id:
        guessed = "" if choice.id_column else " (guessed)"
        lines.append(f"  id column: {config.id}{guessed}, with ids such as {guess.first_id}")
    if owner and config.audience == "owner":
        guessed = "" if choice.owner_column else " (guessed)"
        lines.append(f"  owner column: {owner}{guessed}; a user sees only the rows whose {owner} is their own")
    else:
        lines.append("  for staff only, as no column says whose a row is; to open it, set owner or audience")
    lines += [f"  {column} points at {target} (guessed)" for column, target in config.links.items()]
    if config.manager:
        lines.append(f"  manager column: {config.manager} (guessed); a manager sees the ids and names of their reports")
    if guess.possible_owners:
        lines.append(f"  if rows belong to {' or '.join(guess.possible_owners)}, set records.owner to that")
    lines += [
        f"  a row is called: {', '.join(config.names)} (guessed)",
        f"  switched on: {', '.join(config.fields or ['only the id'])}",
    ]
    by_reason = defaultdict(list)
    for column, reason in guess.switched_off.items():
        by_reason[reason].append(column)
    lines += [f"  switched off: {', '.join(columns)} ({reason})" for reason, columns in by_reason.items()]
    if config.staff_fields:
        lines.append(f"  for staff only: {', '.join(config.staff_fields)} (a link that looks sensitive)")
    if config.private_fields:
        lines.append(
            f"  for each person and admins only: {', '.join(config.private_fields)} (looks like pay). "
            "To let staff read it, take it out of private_fields"
        )
    return lines + [f"  to switch it on: {doubt}" for doubt in table.doubts.values()]
