"""citedesk models"""

from pathlib import Path
from typing import Annotated

import typer

from citedesk.commands.display import say

models = typer.Typer(no_args_is_help=True, help="The bundled models.")


@models.command()
def fetch(
    to: Annotated[Path | None, typer.Option(metavar="DIR", help="A folder for a machine with no network.")] = None,
) -> None:
    """Download every model, verify it and prepare it for use. Damaged files are replaced."""
    from citedesk.settings import load_settings

    load_settings()  # .env may name HF_HOME, which the hub's library reads when it is imported
    from citedesk.models.fetching_all import stock

    home = to and to.expanduser().resolve()
    for file in stock(home):
        say(f"{file.name} of {file.model} was damaged, and has been replaced.")
    say(
        f"The models are in {home}. Copy that folder, and set HF_HOME to the copy." if home else "The models are ready."
    )
