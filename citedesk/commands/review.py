"""citedesk review: a case, or a folder of cases, checked against a policy."""

import json
from contextlib import AbstractContextManager, nullcontext
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from citedesk.commands.options import JsonOption, PackOption
from citedesk.errors import CitedeskError, InputError

if TYPE_CHECKING:
    from citedesk.rules.policy import Policy


def review(
    policy: Annotated[
        str | None, typer.Option(help="A policy file, or a policy's id in the pack. Default: the pack's only one.")
    ] = None,
    case: Annotated[
        Path | None, typer.Option(help="JSON facts, a FHIR bundle, a note (text, PDF, Word or a scan), or a folder.")
    ] = None,
    as_of: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], help="The day to judge ages and recency on. Default: today."),
    ] = None,
    graph: Annotated[bool, typer.Option("--graph", help="Print the policy as a Mermaid graph instead.")] = False,
    pack: PackOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check a case against a policy, and print a draft for a person to sign."""
    from citedesk.rules.case_files import load_case
    from citedesk.rules.graph import mermaid
    from citedesk.rules.review import review_case

    chosen, day = _policy(policy, pack), as_of.date() if as_of else None
    if graph:
        print(mermaid(chosen))
    elif case is None:
        raise InputError("There is no case to review. Give --case FILE or --case FOLDER, or --graph for the policy.")
    elif case.is_dir():
        _review_folder(case, chosen, day, as_json, pack)
    else:
        with _configured_model(pack):
            result = review_case(chosen, load_case(case, chosen, day))
        print(result.model_dump_json(indent=2) if as_json else result.draft)


def _configured_model(pack: str | None) -> AbstractContextManager[object]:
    """Within the pack's rules. With none, the bundled one is loaded if a note needs it."""
    from citedesk.settings import load_settings

    if load_settings(pack).llm == "mock":
        return nullcontext()
    from citedesk.safety.metering import metered
    from citedesk.storage.workspace import open_workspace

    return metered(open_workspace(pack))


def _policy(name: str | None, pack: str | None) -> "Policy":
    from citedesk.rules.policy_files import load_policy

    if name and (Path(name).suffix.lower() in (".yaml", ".yml", ".json") or Path(name).is_file()):
        return load_policy(Path(name))
    from citedesk.packs.pack import load_pack
    from citedesk.rules.catalogue import find_policy
    from citedesk.settings import load_settings

    return find_policy(load_pack(load_settings(pack).pack), name)


def _review_folder(folder: Path, policy: "Policy", as_of: date | None, as_json: bool, pack: str | None) -> None:
    from citedesk.rules.case_files import CASE_SUFFIXES, load_case
    from citedesk.rules.review import review_case

    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() in CASE_SUFFIXES and path.name[0] != ".")
    if not paths:
        raise InputError(f"{folder} holds no case. Add files that end in {', '.join(CASE_SUFFIXES)}.")
    results, rows, errors = [], [("case", "decision", "because of")], []
    for path in paths:
        name = path.relative_to(folder).as_posix()
        try:
            with _configured_model(pack):
                result = review_case(policy, load_case(path, policy, as_of))
        except CitedeskError as error:  # one bad file does not hold up the others
            errors.append(str(error))
            results.append({"case": name, "error": str(error)})
            rows.append((name, "error", ""))
            continue
        results.append({"case": name, **result.model_dump(mode="json")})
        rows.append((name, result.decision, ", ".join(each.id for each in result.criteria if each.decisive)))
    width = max(len(row[0]) for row in rows)
    table = "\n".join(f"{name:<{width}}  {decision:<10}  {because}".rstrip() for name, decision, because in rows)
    print(json.dumps(results, indent=2) if as_json else table)
    if errors:
        raise InputError("\n".join(errors))
