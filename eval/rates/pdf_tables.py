"""How many rows of real PDFs' tables are read. Run: python eval/rates/pdf_tables.py NAME.pdf... [--markdown FOLDER]

The files are those of the ICDAR 2013 table competition, each with its NAME-str.xml beside it. Debian's source package
camelot-py has them. With --markdown, another program's FOLDER/NAME.pdf.md is scored in place of our reading.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import lxml.etree

from citedesk.documents.readers import read_document
from citedesk.errors import InputError

MOST_HEADER_ROWS = 4
_PLACE = ("start-row", "start-col", "end-col")


class Labelled(NamedTuple):
    row: int
    first: int
    last: int
    text: str


def bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def true_rows(labels: Path) -> Iterator[list[tuple[str, str]]]:
    """Each value with its column's name. The labels mark no header, so it is taken to end above the first figure."""
    for region in lxml.etree.parse(labels).iter("region"):
        cells = sorted(
            Labelled._make([*(int(cell.get(name, cell.get("start-col"))) for name in _PLACE), text])
            for cell in region.iter("cell")
            if bare(text := cell.findtext("content", ""))
        )
        top = cells[0].row
        figures = (cell.row for cell in cells if re.fullmatch(r"(?!19\d\d|20\d\d)\W*\d[\d\W]*", cell.text))
        start = min((row for row in figures if top < row <= top + MOST_HEADER_ROWS), default=top + 1)
        yield from named_rows(cells, start)


def named_rows(cells: list[Labelled], start: int) -> Iterator[list[tuple[str, str]]]:
    names = {column: cell.text for cell in cells if cell.row < start for column in range(cell.first, cell.last + 1)}
    for number in sorted({cell.row for cell in cells if cell.row >= start}):
        if len(row := [cell for cell in cells if cell.row == number]) > 1:
            yield [(bare(names.get(cell.first, "")), bare(cell.text)) for cell in row]


def holds(line: str, row: list[tuple[str, str]], with_names: bool) -> bool:
    """Whether each value is a cell of the line, in order. A long one may have a colon of its own."""
    parts = iter(line.split("; ") if "; " in line else line.split(": ", 1))
    return all(
        any(
            bare(part).endswith(value)
            and (len(value) > 12 or value in (bare(part), bare(part.rpartition(": ")[2])))
            and (not with_names or name in bare(part).removesuffix(value))
            for part in parts
        )
        for name, value in row
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--markdown", type=Path)
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for file in options.files:
        source, lines = options.markdown / f"{file.name}.md" if options.markdown else file, []
        with suppress(InputError):  # it holds no text
            lines = [
                block.text for block in read_document(source.name, source.read_bytes()).blocks if block.kind == "row"
            ]
        for row in true_rows(file.with_name(f"{file.stem}-str.xml")):
            counts["rows"] += 1
            counts["whole"] += any(holds(line, row, with_names=False) for line in lines)
            counts["with their column names"] += any(holds(line, row, with_names=True) for line in lines)
    print(*(f"{name}: {count}" for name, count in counts.items()), sep=", ")


if __name__ == "__main__":
    main()
