"""Three ways to cut a document into passages. None of them crosses a heading or a page."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from pathlib import PurePosixPath

from citedesk.documents.model import Block, Document
from citedesk.library.passages import Passage
from citedesk.packs.documents import Chunking
from citedesk.text.sentences import split_sentences

CHUNKER_VERSION = "2"

_LONGEST_HEADING = 150
_ROWS = re.compile(r"\brows (\d+)-(\d+)$")


@dataclass
class _Section:
    headings: list[str]
    page: int | None
    blocks: list[Block] = field(default_factory=list)


def chunk_document(source: str, document: Document, chunking: Chunking) -> list[Passage]:
    title = (document.title or _title_from_name(source))[:_LONGEST_HEADING]
    passages: list[Passage] = []
    applies_to = tuple((column, tuple(values)) for column, values in document.applies_to.items())
    for section in _sections(document.blocks):
        path = [title, *(heading for heading in section.headings if heading.casefold() != title.casefold())]
        locator = " > ".join(section.headings)
        if section.page is not None:
            locator = f"{document.page_name} {section.page}" + (f", {locator}" if locator else "")
        if section.blocks[0].row is None:
            parts = [(locator or title, *part) for part in _cut(section.blocks, chunking)]
        else:
            parts = [(f"{locator}, {rows}".removeprefix(", "), text, "") for rows, text in _by_rows(section, chunking)]
        heading, is_note = " > ".join(path), any(block.is_note for block in section.blocks)
        for place, text, context in parts:
            passages.append(Passage(source, len(passages), place, text, heading, context, "", applies_to, is_note))
    return passages


def locator_of(passage: Passage, quoted: str) -> str:
    """In a passage of a sheet's rows, only those that are quoted."""
    found = _ROWS.search(passage.locator)
    lines = passage.text.split("\n")
    if not found or len(lines) != int(found[2]) - int(found[1]) + 1:
        return passage.locator
    rows = [number for number, line in enumerate(lines, int(found[1])) if line in quoted.split("\n")]
    return passage.locator[: found.start()] + _rows(rows[0], rows[-1]) if rows else passage.locator


def fixed_spans(length: int, size: int, overlap: int) -> list[tuple[int, int]]:
    """Windows that cover a text; the last is never wholly inside the one before it."""
    starts = range(0, max(length - overlap, 1), size - overlap) if length else []
    return [(start, min(start + size, length)) for start in starts]


def _title_from_name(source: str) -> str:
    stem = PurePosixPath(source).stem
    return re.sub(r"^\d+\s+", "", re.sub(r"[-_\s]+", " ", stem)).strip().capitalize() or source


def _sections(blocks: Sequence[Block]) -> Iterator[_Section]:
    above: list[Block] = []
    section = _Section([], None)
    for block in blocks:
        if not block.text.strip():
            continue
        above = [heading for heading in above if block.under[: len(heading.under)] == heading.under]
        if block.kind == "heading":
            above = [*(other for other in above if other.level < block.level or other.under != block.under), block]
        path = _path(above, block.under)
        if block.kind == "heading" or (path, block.page) != (section.headings, section.page):
            if section.blocks:
                yield section
            section = _Section(path, block.page)
        if block.kind != "heading":
            section.blocks.append(block)
    if section.blocks:
        yield section


def _path(headings: Sequence[Block], labels: Sequence[str]) -> list[str]:
    """Each label stands before the headings that are inside its part."""
    path: list[str] = []
    for depth in range(len(labels) + 1):
        path += [*(heading.text for heading in headings if len(heading.under) == depth), *labels[depth : depth + 1]]
    return [" ".join(part.split())[:_LONGEST_HEADING] for part, _ in groupby(path)]


def _by_rows(section: _Section, chunking: Chunking) -> Iterator[tuple[str, str]]:
    """Rows that follow each other in a sheet, a line for each, whatever the strategy."""
    runs: list[list[Block]] = []
    for block in section.blocks:
        run = runs[-1] if runs else []
        length = sum(len(other.text) + 1 for other in run) + len(block.text)
        if run and (run[-1].row or 0) + 1 == block.row and length <= chunking.characters:
            run.append(block)
        else:
            runs.append([block])
    for run in runs:
        yield from ((_rows(run[0].row, run[-1].row), text) for text in _by_structure(run, chunking.characters))


def _rows(first: int | None, last: int | None) -> str:
    return f"row {first}" if first == last else f"rows {first}-{last}"


def _cut(blocks: Sequence[Block], chunking: Chunking) -> list[tuple[str, str]]:
    """Each chunk's text, and the whole sentences around it where it is a fragment."""
    if chunking.strategy == "heading":
        return [(text, "") for text in _by_structure(blocks, chunking.characters)]
    # Each sentence ends with what divides it from the next, so that joining them keeps the lines.
    sentences = [
        (_marker(block) if place == 0 else "") + sentence + (" " if place < len(found) - 1 else "\n")
        for block in blocks
        for found in [split_sentences(block.text)]
        for place, sentence in enumerate(found)
    ]
    if chunking.strategy == "sentence":
        step = chunking.sentences
        return [("".join(sentences[start : start + step]).rstrip(), "") for start in range(0, len(sentences), step)]
    return list(_by_characters(sentences, chunking))


def _by_characters(sentences: Sequence[str], chunking: Chunking) -> Iterator[tuple[str, str]]:
    text = "".join(sentences).rstrip()
    edges = list(accumulate(map(len, sentences), initial=0))
    for start, end in fixed_spans(len(text), chunking.characters, chunking.overlap):
        first, last = bisect_right(edges, start) - 1, bisect_left(edges, end)
        yield text[start:end], text[edges[first] : edges[last]].rstrip()


def _by_structure(blocks: Sequence[Block], size: int) -> Iterator[str]:
    """Whole blocks up to the size. A list that runs over starts again under its lead-in."""
    lines: list[str] = []
    lead_ins: dict[int, str] = {}  # by depth: what introduces the items that are deeper
    for number, block in enumerate(blocks):
        depth = _depth(block)
        lead_ins = {level: line for level, line in lead_ins.items() if level < depth}
        following = blocks[number + 1] if number + 1 < len(blocks) else None
        introduces = following is not None and block.kind != "row" and _depth(following) > depth
        pieces = _balanced(split_sentences(block.text), size)
        for piece in pieces:
            line = _marker(block) + piece
            room = len(following.text) if following and introduces and piece is pieces[-1] else 0
            is_new = lines and lines != list(lead_ins.values())
            if is_new and sum(len(held) + 1 for held in lines) + len(line) + min(room, size // 3) > size:
                yield "\n".join(lines)
                lines = [lead_in for lead_in in lead_ins.values() if len(lead_in) <= size // 2]
            lines.append(line)
        if introduces:
            lead_ins[depth] = _marker(block) + split_sentences(block.text)[-1]
    if lines:
        yield "\n".join(lines)


def _balanced(sentences: Sequence[str], size: int) -> list[str]:
    """A long paragraph in pieces of about equal length, so that none is a stray last sentence."""
    total = sum(len(sentence) + 1 for sentence in sentences) - 1
    target = total / math.ceil(total / size)
    pieces = [sentences[0]]
    for sentence in sentences[1:]:
        if len(pieces[-1]) + 1 + len(sentence) > size or len(pieces[-1]) >= target:
            pieces.append(sentence)
        else:
            pieces[-1] += " " + sentence
    return pieces


def _depth(block: Block) -> int:
    return max(block.level, 1) if block.kind == "item" else 0


def _marker(block: Block) -> str:
    return "  " * max(block.level - 1, 0) + "- " if block.kind == "item" else ""
