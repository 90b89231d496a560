"""citedesk init"""

from pathlib import Path
from typing import Annotated

import typer

from citedesk.errors import InputError


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder for the pack.")],
    more_docs: Annotated[list[Path] | None, typer.Argument(metavar="PATH", hidden=True)] = None,
    docs: Annotated[
        list[Path] | None, typer.Option("--docs", metavar="PATH...", help="Documents, or folders of them.")
    ] = None,
    records: Annotated[Path | None, typer.Option(metavar="FILE", help="A CSV, TSV or XLSX table.")] = None,
    id_column: Annotated[str | None, typer.Option(help="The column that names a row. Default: guessed.")] = None,
    owner_column: Annotated[
        str | None, typer.Option(help="The column that says whose a row is. Default: guessed.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="The workbook's sheet. Default: the largest.")] = None,
    link: Annotated[bool, typer.Option("--link", help="Leave the material where it is, and copy nothing.")] = False,
) -> None:
    """Make a pack from your documents, your table, or both."""
    from citedesk.setup.new_pack import TableChoice, create_pack
    from citedesk.setup.summary import summarise

    # An option takes one value, so the further paths of `--docs a b c` arrive as arguments.
    if more_docs and not docs:
        raise InputError(
            f"It is not clear what {more_docs[0]} is. Put --docs before documents, --records before a table."
        )
    if not records and (id_column or owner_column or sheet):
        raise InputError("--id-column, --owner-column and --sheet describe a table. Give it with --records FILE.")
    table = TableChoice(records, sheet, id_column, owner_column) if records else None
    pack = create_pack(folder, [*(docs or []), *(more_docs or [])], table, link)
    typer.echo(summarise(pack, folder, table, link))
