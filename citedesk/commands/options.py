"""Options that several commands share."""

from typing import Annotated

import typer

PackOption = Annotated[
    str | None, typer.Option("--pack", help="A bundled pack's name or a folder. Default: CITEDESK_PACK, or hr.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
TokenOption = Annotated[str | None, typer.Option("--token", help="Act as the holder of this key, not as admin.")]
