"""Tells a PDF's headings, list items and paragraphs apart, and names the cells of its tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from citedesk.documents.grids import Cell, blocks_by_row
from citedesk.documents.model import Block
from citedesk.documents.pdf.geometry import CellLines, starts_afresh
from citedesk.documents.pdf.hyphens import LineJoiner
from citedesk.documents.pdf.paragraphs import Paragraph, Piece, PlacedTable, line_marker
from citedesk.documents.prose import could_be_heading, ends_sentence, section_depth, tidy
from citedesk.text.sentences import sentence_starts

_SIZE_RANKS = 3


def to_blocks(pieces: Sequence[Piece], joiner: LineJoiner, body_size: float) -> list[Block]:
    paragraphs = [piece for piece in pieces if isinstance(piece, Paragraph)]
    large = sorted({round(piece.size) for piece in paragraphs if piece.size > body_size * 1.12}, reverse=True)
    blocks: list[Block] = []
    indents: list[float] = []
    for piece in pieces:
        if isinstance(piece, PlacedTable):
            blocks += _table(piece, joiner)
            continue
        texts = [line.text for line in piece.lines]
        text, marker = joiner.join(texts), line_marker(piece.lines[0])
        if not (marker and marker.is_bullet) and (level := _heading_level(piece, text, large, body_size)):
            blocks.append(Block("heading", text.rstrip(":"), level, piece.pages[0]))
            indents = []
        elif marker:
            indents = [*(indent for indent in indents if indent < piece.indent - piece.size * 0.6), piece.indent]
            blocks.append(Block("item", joiner.join([marker.text, *texts[1:]]), len(indents), piece.pages[0]))
        else:
            blocks += _by_page(piece, text, joiner)
            indents = indents if piece.size < body_size * 0.94 else []
    return [block for block in blocks if any(map(str.isalnum, block.text))]


def _heading_level(paragraph: Paragraph, text: str, large: list[int], body_size: float) -> int:
    if not could_be_heading(text):
        return 0
    if paragraph.size > body_size * 1.12:
        return min(large.index(round(paragraph.size)) + 1, _SIZE_RANKS)
    if re.search(r": \S", text) and not re.match(r"\w+ [\dIVXA-Z]+:", text):
        return 0  # "Limit: 30 days"
    in_capitals = text.isupper() and len(paragraph.lines) == 1 and sum(map(str.isalpha, text)) > len(text) * 0.6
    stands_out = paragraph.underlined or all(line.bold for line in paragraph.lines) or in_capitals
    if not stands_out or paragraph.size < body_size * 0.85:
        return 0
    return min(_SIZE_RANKS + (section_depth(text) or (1 if in_capitals else 2)), 6)


def _by_page(paragraph: Paragraph, text: str, joiner: LineJoiner) -> Iterator[Block]:
    """Splits at the first sentence that starts on a new page, so that each sentence is cited by its own page."""
    start = lines_so_far = 0
    for page, group in groupby(paragraph.pages):
        lines_so_far += len(list(group))
        page_end = len(joiner.join(line.text for line in paragraph.lines[:lines_so_far]))
        end = next((place for place in sentence_starts(text) if place > page_end), len(text))
        if end > start:
            yield Block("paragraph", text[start:end].strip(), page=page)
        start = end


def _table(table: PlacedTable, joiner: LineJoiner) -> list[Block]:
    rows: list[list[CellLines]] = []
    pages: list[int] = []
    for page, part in table.parts:
        for index, row in enumerate(part.rows):
            if rows and index == 0 and _is_rest_of_row(row):
                for cell, rest in {id(cell): (cell, rest) for cell, rest in zip(rows[-1], row, strict=True)}.values():
                    cell += rest
            else:
                rows.append(row)
                pages.append(page)
    cells = {id(lines): _cell(lines, joiner) for row in rows for lines in row}
    grid = [[cells[id(lines)] for lines in row] for row in rows]
    # A part that opens with a bold row of its own is another table with as many columns.
    starts = [0] + [
        index
        for index in range(1, len(grid))
        if pages[index] != pages[index - 1] and _is_new_header(grid[index], grid[:3])
    ]
    by_row = [
        blocks
        for start, end in zip(starts, [*starts[1:], None], strict=True)
        for blocks in blocks_by_row(grid[start:end])
    ]
    return [replace(block, page=page) for blocks, page in zip(by_row, pages, strict=True) for block in blocks]


def _is_new_header(row: list[Cell], header: list[list[Cell]]) -> bool:
    texts = [cell.text for cell in row]
    is_repeat = any(texts == [cell.text for cell in other] for other in header)
    return not is_repeat and len(set(row)) > 1 and all(cell.stressed for cell in row)


def _is_rest_of_row(row: list[CellLines]) -> bool:
    """Whether a page's first row is only the end of one that the page break cut."""
    filled = [cell for cell in row if cell]
    return len(filled) < len(row) and (len(filled) == 1 or not any(starts_afresh(cell[0]) for cell in filled))


def _cell(lines: CellLines, joiner: LineJoiner) -> Cell:
    texts: list[str] = []
    for line in lines:
        marker = line_marker(line)
        if marker and marker.is_bullet and texts and not ends_sentence(texts[-1]):
            texts[-1] = texts[-1].rstrip(",") + ","
        texts.append(marker.text if marker and marker.is_bullet else line.text)
    return Cell(tidy(joiner.join(texts)), stressed=bool(lines) and all(line.bold for line in lines))
