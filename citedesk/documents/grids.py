"""The one table model. Every reader hands over cells, and gets rows that carry their group and column names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from citedesk.documents.model import Block
from citedesk.documents.prose import could_be_heading, ends_sentence
from citedesk.documents.signs import cell_sign

TOTAL = r"(?:(?:sub|grand)[ -]?)?totals?"  # the label of a row that adds up others

_MAX_NAME_LENGTH = 80
_MAX_HEADER_ROWS = 3
_MAX_GROUP_DEPTH = 2
_AMOUNT = re.compile(r"(?!(?:FY ?)?(?:19|20)\d\d(?:\b(?!-\d\d-)))(?:[^\w\s]|Rs\.? ?|INR |USD )?\d")
_YEAR = re.compile(r"(?:19|20)\d\d\b")


@dataclass(frozen=True, eq=False)
class Cell:
    """A merged cell is one object that stands in every place it covers."""

    text: str
    stressed: bool = False  # bold or shaded
    inner: tuple[str, ...] = ()  # where it holds a table, its lines


Row = Sequence[Cell]


def cell_of(blocks: Sequence[Block], stressed: bool = False) -> Cell:
    """A cell's paragraphs and list items on one line."""
    text = " ".join(
        block.text if block.kind != "item" or ends_sentence(block.text) or block is blocks[-1] else f"{block.text},"
        for block in blocks
    )
    has_table = any(block.kind == "row" for block in blocks)
    return Cell(text, stressed and bool(text), tuple(block.text for block in blocks if has_table))


def table_blocks(rows: Sequence[Row], header_rows: int | None = None) -> list[Block]:
    return [block for blocks in blocks_by_row(rows, header_rows) for block in blocks]


def blocks_by_row(rows: Sequence[Row], header_rows: int | None = None) -> list[list[Block]]:
    """The blocks of each row in turn; a header, a group's name or an empty row has none.

    `header_rows` is how many rows the file marks as the header. There may be more: people mark only the first.
    """
    filled = [index for index, row in enumerate(rows) if _texts(row)]
    top = next((index for index in filled if not _is_banner(rows[index])), len(rows))
    table = [rows[index] for index in filled if index >= top]
    marked = sum(top <= index < (header_rows or 0) for index in filled)
    header = _spread(table[: _count_header_rows(table, marked)])
    above = [_texts(rows[index])[0] for index in filled if index < top]
    titles = [text for text in above if table and _could_name_group(text)]
    body = _Body(header, table[len(header) :], titles)
    found = [*([Block("paragraph", text)] for text in above), *body.blocks()]
    by_index = dict(zip(filled, found, strict=True))
    return [[block.inside(*body.titles) for block in by_index.get(index, [])] for index in range(len(rows))]


def is_amount(text: str) -> bool:
    """Or a date, but not a year."""
    return _AMOUNT.match(text) is not None


def could_be_header(row: Row) -> bool:
    return not any(
        len(text) > _MAX_NAME_LENGTH or text.endswith(":") or _AMOUNT.match(text) for text in _texts(row)
    ) and not any(cell.inner for cell in row)


class _Body:
    """The rows under the header, read from the top, since a group's name holds until the next."""

    def __init__(self, header: Sequence[Row], rows: Sequence[Row], titles: list[str]) -> None:
        self._header, self._rows, self._names = header, rows, _column_names(header)
        self._stresses_labels = all(row[0].stressed for row in rows if row[0].text)
        self._opens_group = [self._names_group(index) for index in range(len(rows))]
        # Where later rows name groups, the line over the header names the first.
        is_first_group = any(self._opens_group) and not self._opens_group[0]
        self._groups = titles[-1:] if is_first_group else []
        self.titles = titles[: len(titles) - is_first_group][-2:]
        labels = [row[0].text for row in rows if row[0].text and not _is_lone(row)]
        self._says_labels_once = bool(header) and not any(map(_AMOUNT.match, labels))

    def blocks(self) -> list[list[Block]]:
        """Of the header's rows too, which are text if no row came to use them."""
        found = self._row_blocks()
        is_used = any(block.kind == "row" for blocks in found for block in blocks)
        return [*([] if is_used else [Block("paragraph", "; ".join(_texts(row)))] for row in self._header), *found]

    def _row_blocks(self) -> list[list[Block]]:
        found: list[list[Block]] = []
        above: Row = ()
        opened = 0  # how many names of groups stand directly above, the outer first
        outer: list[str] = []
        for index, row in enumerate(self._rows):
            texts = _texts(row)
            found.append([])
            if self._opens_group[index]:
                outer = self._groups[-opened:] if opened else outer
                self._groups, above, opened = [*outer, texts[0].rstrip(":")], (), opened + 1
                continue
            opened = 0
            if any(texts == _texts(names) for names in self._header):
                continue
            if self._is_new_header(index):
                self._names, above = _column_names([row]), ()
            elif _is_banner(row):
                found[-1].append(Block("paragraph", texts[0]))
            else:
                above = self._with_label(row, above)
                group = f"Group: {', '.join(self._groups)}; " if self._groups else ""
                found[-1] += (Block("row", group + line) for line in _lines(above, self._names))
        return found

    def _names_group(self, index: int) -> bool:
        row, following = self._rows[index], self._rows[index + 1 : index + 1 + _MAX_GROUP_DEPTH]
        if not _is_lone(row) or all(map(_is_lone, following)) or not _could_name_group(text := _texts(row)[0]):
            return False
        if _is_banner(row) or (row[0].stressed and not self._stresses_labels):
            return True
        # Otherwise it may be an entry whose other cells are blank, as in a form.
        stands_out = text.endswith(":") or (text.isupper() and not following[0][0].text.isupper())
        return bool(self._header) and (_is_lone(self._rows[0]) or stands_out)

    def _is_new_header(self, index: int) -> bool:
        """Such as "Visitors, Day, Night", further down a table that opened with "Residents, Day, Night"."""
        row, following = self._rows[index], self._rows[index + 1 : index + 2]
        if not self._header or not following or len(_texts(row)) < 2 or not could_be_header(row):
            return False
        if _texts(row[1:]) == _texts(self._header[-1][1:]):
            return True
        is_stressed = [_is_stressed(other) for other in (row, self._header[0], *following)]
        stands_on_amounts = any(map(_AMOUNT.match, _texts(following[0][1:])))
        return is_stressed == [True, True, False] and stands_on_amounts and index > 0

    def _with_label(self, row: Row, above: Row) -> Row:
        """A label that is written only in the first row of its group belongs to the others too."""
        blank = next(index for index, cell in enumerate(row) if cell.text)
        labels = above[:blank]
        if not self._says_labels_once or len(labels) < blank or re.match(rf"(?i){TOTAL}\b", row[blank].text):
            return row
        return [*(Cell("") if _AMOUNT.match(cell.text) else cell for cell in labels), *row[blank:]]


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in dict.fromkeys(row) if cell.text]


def _is_banner(row: Row) -> bool:
    """One cell across the whole table: a title, a group's name or a note."""
    return len(set(row)) == 1


def _is_lone(row: Row) -> bool:
    return len(_texts(row)) == 1 and bool(row[0].text) and not row[0].inner


def _could_name_group(text: str) -> bool:
    return text[0].isalnum() and (could_be_heading(text[0].upper() + text[1:]) or len(text) <= 12)


def _count_header_rows(rows: Sequence[Row], marked: int) -> int:
    """With nothing under it, a header is the content."""
    if len(rows) < 2:
        return 0
    count = next((index for index in range(1, marked) if _is_lone(rows[index])), marked if marked < len(rows) else 0)
    count = count or int(_is_header(rows[0], rows[1:]) or _completes(rows[0], rows[1]) or _has_corner(rows))
    while 0 < count < min(_MAX_HEADER_ROWS, len(rows) - 1) and _goes_on(rows[count - 1], rows[count], rows[count + 1]):
        count += 1
    return count if count < len(rows) else 0


def _has_corner(rows: Sequence[Row]) -> bool:
    """Names may be dates or amounts, beside a corner that is empty, or reaches down past names over several columns."""
    corner, *names = rows[0]
    if len(names) < 2 or not all(cell.text for cell in names) or len(rows) < 3:
        return False
    if corner is rows[1][0]:
        return 1 < len(set(names)) < len(names)
    return not corner.text and all(row[0].text for row in rows[1:])


def _goes_on(upper: Row, lower: Row, body: Row) -> bool:
    """Whether the lower row holds the names of the columns that a name in the upper spans."""
    if _is_lone(lower):
        return False
    spans = any(cell.text and upper.count(cell) > 1 for cell in upper)
    if spans and (lower[0] is upper[0] or not lower[0].text):
        return True
    names_groups = len(upper) - len(_texts(upper)) > 1 and len(_texts(lower)) == len(lower)  # with nothing merged
    if names_groups and could_be_header(lower) and not could_be_header(body):
        return True
    return _names_columns(upper, lower, body, spans)


def _names_columns(upper: Row, lower: Row, body: Row, spans: bool) -> bool:
    stands_out = _is_stressed(lower) and not _is_stressed(body)
    # Under a merged name, a row of words is data unless something sets it apart from the next.
    differs = stands_out or not could_be_header(body) or not upper[0].text or not all(cell.text for cell in lower)
    return could_be_header(lower) and (
        (spans and differs) or _completes(upper, lower) or (stands_out and not lower[0].text)
    )


def _is_stressed(row: Row) -> bool:
    return all(cell.stressed for cell in row if cell.text)


def _completes(upper: Row, lower: Row) -> bool:
    """Two header rows whose cells are not merged: each column has a name in one of them, and some in only one."""
    pairs = [(over.text, under.text) for over, under in zip(upper, lower, strict=False)]
    has_gaps = len(pairs) > 2 and not all(over for over, _ in pairs[1:]) and not all(pairs[0])
    return has_gaps and all(map(any, pairs[1:])) and could_be_header(upper) and could_be_header(lower)


def _spread(header: Sequence[Row]) -> Sequence[Row]:
    """An upper name reaches over the blanks to its right."""
    rows = [list(row) for row in header]
    for upper in rows[:-1]:
        # A period that stands alone in the far corner is that of every column.
        if len(upper) > 2 and not _texts(upper[1:-1]) and _YEAR.search(upper[-1].text):
            upper[1:] = [upper[-1]] * (len(upper) - 1)
    for upper, lower in pairwise(rows):
        for index in range(1, min(len(upper), len(lower))):
            is_under_name = lower[index - 1].text and lower[index - 1] is not upper[index - 1] and index > 1
            if not upper[index].text and lower[index].text and is_under_name:
                upper[index] = upper[index - 1]
    return rows


def _is_header(first: Row, body: Sequence[Row]) -> bool:
    if _is_stressed(first) and len(_texts(first)) >= min(2, len(first) - 1):
        return len(_texts(first)) > 1 or not first[0].text
    stresses_labels = first[0].stressed and (len(first) < 3 or body[0][0].stressed)
    if stresses_labels or not all(cell.text for cell in first[1:]):
        return False
    if not could_be_header(first):
        return _stands_over_amounts(first, body)
    if len(first) > 2:
        return True
    # Two plain columns are as often labels and values, which a wrong header would garble.
    values = [row[-1].text for row in body if not _is_lone(row)]
    if re.search(r"\d", first[-1].text):  # "Rate 2027" over figures, or a series such as "Week 1", "Week 2"
        return all(map(is_amount, values)) or len({text.rstrip("0123456789") for text in _texts(first)}) == 1
    return all(re.search(r"\d", text) for text in values)


def _stands_over_amounts(first: Row, body: Sequence[Row]) -> bool:
    """A name may be an amount, such as "5 years or more", if it is wordier than the amounts under it."""
    _, *columns = zip(first, *body, strict=False)
    are_names = all(
        is_amount(cell.text) and (could_be_header([top]) or len(top.text.split()) > len(cell.text.split()) + 1)
        for top, *rest in columns
        for cell in rest
    )
    return len(body) > 1 and len(columns) > 1 and are_names and could_be_header(first[:2])


def _column_names(header: Sequence[Row]) -> list[str]:
    width = max(map(len, header), default=0)
    columns = ([row[index] for row in header if index < len(row)] for index in range(width))
    return [" ".join(dict.fromkeys(_texts(column))).rstrip(":") for column in columns]


def _lines(row: Row, names: Sequence[str]) -> list[str]:
    """One line, or one for each row of the tables inside its cells."""
    names_of: dict[Cell, list[str]] = {}
    for index, cell in enumerate(row):
        if cell.text:
            names_of.setdefault(cell, []).extend(filter(None, names[index : index + 1]))
    named = {cell: " / ".join(dict.fromkeys(own)) for cell, own in names_of.items()}
    plain = [_named(name, cell_sign(cell.text)) for cell, name in named.items() if not cell.inner]
    nested = [
        f"{name}, {line}" if name and ": " in line else _named(name, line)
        for cell, name in named.items()
        for line in cell.inner
    ]
    if nested:
        return ["; ".join([*plain, line]) for line in nested]
    if not names and len(plain) == 2:
        return [f"{plain[0].rstrip(':')}: {plain[1]}"]
    return ["; ".join(plain) if names else "; ".join(plain).replace(":; ", ": ")]


def _named(name: str, text: str) -> str:
    return f"{name}: {text}" if name else text
