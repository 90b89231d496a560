"""citedesk settings."""

from typing import Annotated

import typer

from citedesk.commands.options import PackOption


def settings(
    reset: Annotated[bool, typer.Option("--reset", help="Drop the console's settings, and go by pack.yaml.")] = False,
    pack: PackOption = None,
) -> None:
    """Print the settings in force, those made in the console included, as a pack.yaml."""
    from citedesk.admin.settings import as_pack_file, drop_settings
    from citedesk.storage.workspace import open_by_file

    workspace = open_by_file(pack)
    if reset:
        drop_settings(workspace)
    typer.echo(as_pack_file(workspace.latest()), nl=False)
