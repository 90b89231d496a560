"""Walks an HTML tree and collects its headings, paragraphs, list items and table rows."""

import re
from dataclasses import replace
from typing import Any

import lxml.etree
import lxml.html

from citedesk.documents.grids import Cell, table_blocks
from citedesk.documents.limits import MAX_TABLE_COLUMNS
from citedesk.documents.model import Block
from citedesk.documents.prose import could_be_heading, ends_sentence, is_unfinished, list_marker, tidy
from citedesk.errors import InputError

Element = Any  # lxml ships no types

BOLD_HEADING_LEVEL = 6  # a bold line on its own ranks under every real heading
_HEADINGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}
_BLOCK_TAGS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend", "li", "main", "ol", "p", "pre"),
    *("section", "summary", "table", "td", "th", "tr", "ul", *_HEADINGS),
}
# Struck-out text is among these: it is the rule that no longer holds.
_SILENT_TAGS = {
    *("audio", "canvas", "del", "head", "iframe", "nav", "noscript", "object", "s", "script", "select", "strike"),
    *("style", "svg", "template", "textarea", "title", "video"),
}
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.IGNORECASE)
_LINK_MARK = re.compile(r"\[?[\d:]{1,5}\]?|[#¶§↩↑^🔗]\ufe0e?")
LINE_BREAK = "\x1e"


def parse_html(text: str) -> Element:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = lxml.etree.fromstring(text.replace("\x00", "").encode(errors="replace") or b" ", parser)
    if any(error.level == lxml.etree.ErrorLevels.FATAL for error in parser.error_log):
        raise InputError("has HTML too broken to read to its end. Open it in a browser and save it again.")
    return lxml.html.Element("html") if root is None else root


def html_blocks(root: Element) -> list[Block]:
    walker = _Walker()
    walker.walk(root)
    return walker.blocks


class _Walker:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._pieces: list[str] = []
        self._all_bold = True

    def walk(self, root: Element) -> None:
        # A loop, not recursion: unclosed tags nest an old page hundreds of levels deep.
        events = lxml.etree.iterwalk(root, events=("start", "end"))
        depth = bold = 0
        for event, element in events:
            tag, opening = element.tag, event == "start"
            if tag in _BLOCK_TAGS and not _is_silent(element):
                self._flush(depth)
            step = 1 if opening else -1
            depth += step * (tag == "li")
            bold += step * (tag in ("b", "strong", "dt", "summary"))
            if not opening:
                self._add(element.tail if element is not root else "", bold)
            elif _is_silent(element) or self._read_whole(element, depth):
                events.skip_subtree()
            else:
                self._add(_opening_text(element), bold)
        self._flush(depth)

    def _read_whole(self, element: Element, depth: int) -> bool:
        """Reads an element that is not a run of prose, and says whether it was one."""
        if element.tag in _HEADINGS:
            if text := _inline_text(element):
                self.blocks.append(Block("heading", text, _HEADINGS[element.tag]))
        elif element.tag == "pre":
            self._add(element.text_content().replace("\n", LINE_BREAK), bold=0)
            self._flush(depth)
        elif element.tag == "table" and not _is_layout(element):
            self.blocks += _table(element)
        else:
            return False
        return True

    def _add(self, text: str | None, bold: int) -> None:
        if text:
            self._pieces.append(text)
            self._all_bold &= bold > 0 or not text.strip(" \t\n\xa0:" + LINE_BREAK)

    def _flush(self, depth: int) -> None:
        lines, all_bold = split_lines("".join(self._pieces)), self._all_bold
        self._pieces, self._all_bold = [], True
        for line in lines:
            marker = list_marker(line)
            if depth:
                self.blocks.append(Block("item", line, depth))
            elif all_bold and len(lines) == 1 and is_bold_heading(line):
                self.blocks.append(Block("heading", line.rstrip(":"), BOLD_HEADING_LEVEL))
            elif marker and marker.is_bullet:
                self.blocks.append(Block("item", tidy(marker.text), 1))
            else:
                self.blocks.append(Block("paragraph", line))


def is_bold_heading(text: str) -> bool:
    """A bold "Limit: 30 days" is a statement, and so is a long bold line unless it asks something."""
    return could_be_heading(text) and ": " not in text and (len(text.split()) <= 8 or text.endswith("?"))


def split_lines(text: str) -> list[str]:
    """Splits at <br>, except where it only wraps a sentence."""
    lines: list[list[str]] = []
    for line in filter(None, map(tidy, text.split(LINE_BREAK))):
        if lines and not list_marker(line) and _runs_on(lines[-1][-1], line):
            lines[-1].append(line)
        else:
            lines.append([line])
    return [" ".join(parts) for parts in lines]


def _runs_on(before: str, line: str) -> bool:
    return is_unfinished(before) or (not ends_sentence(before) and (line[0].islower() or len(before) > 60))


def _opening_text(element: Element) -> str:
    text: str = element.text or ""
    if element.tag == "br":
        return LINE_BREAK
    return f"^{text}" if element.tag == "sup" and text.isdigit() else text  # 10<sup>2</sup> is not 102


def _is_silent(element: Element) -> bool:
    if element.tag in _SILENT_TAGS or (_HIDDEN_STYLE.search(element.get("style", "")) and not _is_folded(element)):
        return True
    if element.get("hidden") is not None and not _is_folded(element):
        return True
    if element.tag == "sup" and element.find(".//a") is not None:
        return True
    if element.tag == "a" and element.get("href", "").startswith("#"):
        mark = element.text_content().strip()
        is_note = not mark.isdigit() or re.search("fn|note|ref", element.get("href")) is not None
        return is_note and bool(_LINK_MARK.fullmatch(mark))
    return False


def _is_folded(element: Element) -> bool:
    """Hidden only until the reader opens it, as the answers of an FAQ are."""
    names = " ".join(element.get(name, "") for name in ("class", "id", "role", "hidden"))
    return bool(re.search("accordion|collaps|panel|answer|faq|until-found", names, re.IGNORECASE))


def _inline_text(element: Element) -> str:
    pieces = []
    events = lxml.etree.iterwalk(element, events=("start", "end"))
    for event, inner in events:
        gap = " " if inner.tag in _BLOCK_TAGS else ""
        if event == "end":
            pieces.append(gap + (inner.tail or "" if inner is not element else ""))
        elif _is_silent(inner):
            events.skip_subtree()
        else:
            pieces.append(gap + _opening_text(inner))
    return tidy("".join(pieces))


def _is_layout(table: Element) -> bool:
    """A table that only arranges the page is read cell by cell."""
    if table.get("role") == "presentation" or table.xpath(".//td//table | .//td//h1 | .//td//h2 | .//td//h3"):
        return True
    return all(len(row.xpath("td|th")) < 2 for row in table.iter("tr"))


def _table(table: Element) -> list[Block]:
    rows = [row for row in table.iter("tr") if not _is_silent(row)]
    placed: list[dict[int, Cell]] = [{} for _ in rows]
    for index, row in enumerate(rows):
        column = 0
        for element in row.xpath("td|th"):
            cell = _cell(element)
            while column in placed[index]:
                column += 1
            end = max(column + 1, min(column + _span(element, "colspan"), MAX_TABLE_COLUMNS))
            for covered in placed[index : index + _span(element, "rowspan")]:
                covered.update(dict.fromkeys(range(column, end), cell))
    width = max((max(row, default=0) + 1 for row in placed), default=0)
    grid = [[row.get(column) or Cell("") for column in range(width)] for row in placed]
    marked = next(
        (index for index, row in enumerate(rows) if row.getparent().tag != "thead" and row.find("td") is not None), 0
    )
    captions = [block for caption in table.findall("caption") for block in html_blocks(caption)]
    return [replace(block, kind="paragraph", level=0) for block in captions] + table_blocks(grid, marked or None)


def _span(element: Element, name: str) -> int:
    written = element.get(name, "").strip()
    return max(1, int(written)) if written.isdecimal() and len(written) < 9 else 1


def _cell(element: Element) -> Cell:
    text = cell_text(html_blocks(element))
    bold = tidy(" ".join(inner.text_content() for inner in element.iter("b", "strong")))
    return Cell(text, stressed=element.tag == "th" or (bool(text) and bold == text))


def cell_text(blocks: list[Block]) -> str:
    """A cell's paragraphs and list items on one line."""
    parts = [
        block.text if block.kind != "item" or ends_sentence(block.text) or block is blocks[-1] else f"{block.text},"
        for block in blocks
    ]
    return " ".join(parts)
