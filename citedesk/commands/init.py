"""citedesk init"""

from pathlib import Path
from typing import Annotated

import typer

from citedesk.errors import InputError


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder for the pack.")],
    more_docs: Annotated[list[str] | None, typer.Argument(metavar="PATH", hidden=True)] = None,
    docs: Annotated[
        list[str] | None,
        typer.Option("--docs", metavar="PATH...", help="Documents, folders, or addresses to sync from."),
    ] = None,
    records: Annotated[
        list[Path] | None, typer.Option(metavar="PATH...", help="CSV, TSV or XLSX tables, or a folder of them.")
    ] = None,
    id_column: Annotated[str | None, typer.Option(help="The column that names a row. Default: guessed.")] = None,
    owner_column: Annotated[
        str | None, typer.Option(help="The column that says whose a row is. Default: guessed.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="One sheet of the workbook. Default: all.")] = None,
    link: Annotated[bool, typer.Option("--link", help="Leave the material where it is, and copy nothing.")] = False,
) -> None:
    """Make a pack from your documents, your tables, or both."""
    from citedesk.setup.new_pack import create_pack
    from citedesk.setup.record_tables import TableChoice
    from citedesk.setup.summary import summarise

    urls, paths, records = _sorted_out(docs or [], more_docs or [], records or [])
    if not records and (id_column or owner_column or sheet):
        raise InputError("--id-column, --owner-column and --sheet describe a table. Give it with --records FILE.")
    table = TableChoice(records, sheet, id_column, owner_column) if records else None
    pack = create_pack(folder, paths, table, link, urls)
    typer.echo(summarise(pack, folder, table, link))


def _sorted_out(docs: list[str], further: list[str], records: list[Path]) -> tuple[list[str], list[Path], list[Path]]:
    """Addresses, documents and tables. An option takes one value, so the rest of `--docs a b c` are arguments."""
    from citedesk.packs.sources import is_url
    from citedesk.tables.reader import TABLE_SUFFIXES

    urls = [given for given in (*docs, *further) if is_url(given)]
    paths, more = ([Path(given) for given in listed if given not in urls] for listed in (docs, further))
    tables = [path for path in more if records and (not docs or path.suffix.lower() in set(TABLE_SUFFIXES) - {".txt"})]
    more = [path for path in more if path not in tables]
    if more and not docs:
        raise InputError(f"It is not clear what {more[0]} is. Put --docs before documents, --records before a table.")
    return urls, [*paths, *more], [*records, *tables]
