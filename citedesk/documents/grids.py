"""Turns a table's cells into rows that each carry their column names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from citedesk.documents.model import Block

_MAX_NAME_LENGTH = 80
_MAX_HEADER_ROWS = 3
_AMOUNT = re.compile(r"(?!(?:FY ?)?(?:19|20)\d\d\b)(?:[^\w\s]|Rs\.? ?|INR |USD )?\d")


@dataclass(frozen=True, eq=False)
class Cell:
    """A merged cell is one object that stands in every place it covers."""

    text: str
    stressed: bool = False  # bold or shaded


Row = Sequence[Cell]


def table_blocks(rows: Sequence[Row], header_rows: int | None = None) -> list[Block]:
    """`header_rows` is how many rows the file marks as the header; None if it does not say."""
    return [block for blocks in blocks_by_row(rows, header_rows) for block in blocks]


def blocks_by_row(rows: Sequence[Row], header_rows: int | None = None) -> list[list[Block]]:
    """The blocks of each row in turn; a header row or an empty one has none."""
    top = next((index for index, row in enumerate(rows) if _texts(row) and not _is_banner(row)), len(rows))
    end = top + _guess_header_rows(rows[top:]) if header_rows is None or header_rows < top else header_rows
    if not any(_texts(row) for row in rows[end:]):
        end = top  # with nothing under it, the header is the content
    header = rows[top:end]
    names = _column_names(header)
    header_texts = [_texts(row) for row in header]
    blocks: list[list[Block]] = []
    for row in rows:
        texts = _texts(row)
        if not texts or texts in header_texts:
            blocks.append([])
        elif _is_banner(row):
            blocks.append([Block("paragraph", texts[0])])
        else:
            blocks.append([Block("row", _named(row, names) if names else _unnamed(texts))])
    return blocks


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in dict.fromkeys(row) if cell.text]


def _is_banner(row: Row) -> bool:
    """One cell across the whole table: a title, a group's name or a note."""
    return len(set(row)) == 1


def _guess_header_rows(rows: Sequence[Row]) -> int:
    if len(rows) < 2 or not _is_header(rows[0], rows[1:]):
        return 0
    count = 1
    # A name that spans columns has their own names under it.
    while count < min(_MAX_HEADER_ROWS, len(rows) - 1) and _has_spanning_name(rows[count - 1]):
        if _is_banner(rows[count]) or any(_AMOUNT.match(text) for text in _texts(rows[count])):
            break
        count += 1
    return count


def _has_spanning_name(row: Row) -> bool:
    return any(cell.text and row.count(cell) > 1 for cell in row)


def _is_header(first: Row, body: Sequence[Row]) -> bool:
    if all(cell.stressed for cell in first if cell.text) and len(_texts(first)) >= min(2, len(first) - 1):
        return len(_texts(first)) > 1 or not first[0].text
    if first[0].stressed or not all(cell.text for cell in first[1:]):
        return False
    if any(len(text) > _MAX_NAME_LENGTH or text.endswith(":") or _AMOUNT.match(text) for text in _texts(first)):
        return False
    if len(first) > 2:
        return True
    # Two plain columns are as often labels and values, which a wrong header would garble.
    return all(re.search(r"\d", row[-1].text) for row in body if _texts(row)) and not re.search(r"\d", first[-1].text)


def _column_names(header: Sequence[Row]) -> list[str]:
    width = max(map(len, header), default=0)
    columns = ([row[index] for row in header if index < len(row)] for index in range(width))
    return [" ".join(_texts(column)).rstrip(":") for column in columns]


def _named(row: Row, names: Sequence[str]) -> str:
    names_of: dict[Cell, list[str]] = {}
    for index, cell in enumerate(row):
        if cell.text:
            names_of.setdefault(cell, []).extend(filter(None, names[index : index + 1]))
    return "; ".join(
        f"{' / '.join(dict.fromkeys(own))}: {cell.text}" if own else cell.text for cell, own in names_of.items()
    )


def _unnamed(texts: Sequence[str]) -> str:
    if len(texts) == 2:
        return f"{texts[0].rstrip(':')}: {texts[1]}"
    return "; ".join(texts).replace(":; ", ": ")
