"""citedesk calibrate: refit the gate on an owner's labelled questions."""

from pathlib import Path
from typing import Annotated

import typer

from citedesk.commands.options import PackOption


def calibrate(
    cases: Annotated[Path | None, typer.Option(help="Labelled questions, CSV or JSONL, as for citedesk eval.")] = None,
    error_rate: Annotated[float, typer.Option(help="The share of answers that may be wrong.")] = 0.1,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the gate that citedesk ships with.")] = False,
    pack: PackOption = None,
) -> None:
    """Refit when the desk answers, on your own labelled questions."""
    raise NotImplementedError
