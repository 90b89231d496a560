"""citedesk market: the ranking of a pack's market table. It loads no model."""

from pathlib import Path
from typing import Annotated

import typer

from citedesk.commands.options import JsonOption, PackOption
from citedesk.errors import InputError


def market(
    pack: PackOption = None,
    level: Annotated[str | None, typer.Option(help="Only this level.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many spaces of each level to print.")] = 10,
    scenario: Annotated[str | None, typer.Option(help="Use the weights that are saved under this name.")] = None,
    xlsx: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the analysis to a workbook.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Rank the spaces of a market table."""
    from citedesk.market import scenarios
    from citedesk.market.export import workbook_bytes
    from citedesk.market.printing import print_ranking
    from citedesk.market.report import build_report, chosen_levels
    from citedesk.market.store import current_analysis
    from citedesk.storage.workspace import open_workspace

    workspace = open_workspace(pack)
    analysis = current_analysis(workspace)
    if scenario:
        analysis = scenarios.weighted(analysis, scenarios.find(workspace, scenario))
    levels = chosen_levels(analysis, level)
    if xlsx:
        if xlsx.exists() and any(path.exists() and xlsx.samefile(path) for path in workspace.pack.lookup_paths):
            raise InputError(f"{xlsx} is the pack's own table. Give --xlsx another name.")
        if xlsx.suffix.lower() != ".xlsx":
            raise InputError(f"{xlsx} would not open as a workbook. Give --xlsx a name that ends in .xlsx.")
        try:
            xlsx.write_bytes(workbook_bytes(analysis, levels))
        except OSError as error:
            raise InputError(f"{xlsx} cannot be written: {error.strerror}. Close it, or give another path.") from error
        typer.echo(f"Wrote {xlsx}", err=True)
    if as_json:
        typer.echo(build_report(analysis, level).model_dump_json(indent=2))
    else:
        print_ranking(analysis, levels, top)
