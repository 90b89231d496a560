"""Reads a DOCX file as it would print, with tracked changes accepted."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

import lxml.etree
from docx.opc.exceptions import OpcError
from docx.opc.package import OpcPackage

from citedesk.documents.grids import Cell, table_blocks
from citedesk.documents.html_blocks import (
    BOLD_HEADING_LEVEL,
    LINE_BREAK,
    Element,
    cell_text,
    is_bold_heading,
    split_lines,
)
from citedesk.documents.limits import MAX_TABLE_COLUMNS, MAX_UNPACKED_BYTES, MEGABYTE
from citedesk.documents.model import Block, Document
from citedesk.documents.prose import could_be_heading, list_marker, section_depth, tidy
from citedesk.documents.word_styles import Numbering, Styles, W, is_on, number, value
from citedesk.errors import InputError, TooLargeError

_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_LEFT_OUT = {f"{W}del", f"{W}moveFrom", _FALLBACK}
_CHARACTERS = {f"{W}tab": " ", f"{W}br": LINE_BREAK, f"{W}cr": LINE_BREAK, f"{W}noBreakHyphen": "-"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, OpcError, lxml.etree.LxmlError, LookupError, ValueError, EOFError, OSError)


def read_word(data: bytes) -> Document:
    if data.startswith(_OLD_OFFICE_MARK):
        raise InputError("is encrypted, or in Word's old .doc format. Save it as DOCX without a password.")
    try:
        parts = _open_parts(data)
        body = parts["document"].find(f"{W}body")
    except (*_DAMAGE, RuntimeError) as error:
        raise InputError("is damaged or is not a DOCX file. Open it in Word and save it again.") from error
    if body is None:
        raise InputError("is not an ordinary Word document. Open it in Word and save it as DOCX.")
    return Document(_Reader(parts, body).blocks(body))


def _open_parts(data: bytes) -> dict[str, Element]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise TooLargeError(f"unpacks to over {MAX_UNPACKED_BYTES // MEGABYTE} MB, the limit. Split it.")
    main = OpcPackage.open(io.BytesIO(data)).main_document_part
    parser = lxml.etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    parts = {"document": lxml.etree.fromstring(main.blob, parser)}
    for relation in main.rels.values():
        name = relation.reltype.rpartition("/")[2]
        if name in ("styles", "numbering", "footnotes", "endnotes") and not relation.is_external:
            parts[name] = lxml.etree.fromstring(relation.target_part.blob, parser)
    return parts


def _find(parent: Element, *names: str) -> Iterator[Element]:
    """The nearest such elements, through content controls, links and insertions but not into deletions."""
    tags = {W + name for name in names}
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _find(child, *names)


def _run_text(run: Element) -> str:
    return "".join(child.text or "" if child.tag == f"{W}t" else _CHARACTERS.get(child.tag, "") for child in run)


class _Reader:
    def __init__(self, parts: dict[str, Element], body: Element) -> None:
        self._styles = Styles(parts.get("styles", lxml.etree.Element("styles")))
        self._numbering = Numbering(parts.get("numbering"))
        self._notes = {
            (f"{note.tag}Reference", note.get(f"{W}id")): note
            for name in ("footnotes", "endnotes")
            for note in parts.get(name, ())
        }
        sizes: Counter[int] = Counter()
        for paragraph in body.iter(f"{W}p"):
            if (run := paragraph.find(f"{W}r")) is not None:
                sizes[self._styles.size(run, paragraph)] += sum(len(t.text or "") for t in paragraph.iter(f"{W}t"))
        self._body_size = max(sizes, key=sizes.__getitem__, default=0)
        self._larger_sizes = sorted((size for size in sizes if size > self._body_size * 1.1), reverse=True)

    def blocks(self, parent: Element) -> list[Block]:
        blocks: list[Block] = []
        for element in _find(parent, "p", "tbl"):
            if element.tag == f"{W}tbl":
                blocks += self._table(element)
                continue
            blocks += self._paragraph(element)
            for attached in _find(element, "txbxContent", "footnoteReference", "endnoteReference"):
                blocks += self.blocks(self._notes.pop((attached.tag, attached.get(f"{W}id")), attached))
        return blocks

    def _runs(self, paragraph: Element) -> list[Element]:
        return [
            run
            for run in _find(paragraph, "r")
            if not any(is_on(self._styles.of_run(run, paragraph, name)) for name in ("vanish", "strike", "dstrike"))
            and not (value(run, "rPr/vertAlign") == "superscript" and _run_text(run).strip().isdigit())
            and value(run, "rPr/rStyle") != "PlaceholderText"
        ]

    def _all_have(self, runs: list[Element], paragraph: Element, name: str) -> bool:
        return all(is_on(self._styles.of_run(run, paragraph, name)) for run in runs if _run_text(run).strip(" :"))

    def _paragraph(self, paragraph: Element) -> list[Block]:
        runs, names = self._runs(paragraph), self._styles.names(paragraph)
        lines = split_lines("".join(map(_run_text, runs)))
        if not lines or any(name.startswith("toc ") for name in names):
            return []
        list_id = self._styles.of_paragraph(paragraph, "pPr/numPr/numId") or "0"
        depth = number(self._styles.of_paragraph(paragraph, "pPr/numPr/ilvl"))
        label = self._numbering.next_label(list_id, depth) if list_id != "0" else ""
        text = tidy(f"{label} {' '.join(lines)}")
        marker = list_marker(text)
        if level := self._styled_level(paragraph, names):
            # Authors put whole clauses in a heading style to get them numbered.
            is_heading = could_be_heading(text) or len(text.split()) <= 6
            return [Block("heading", text, level) if is_heading else Block("paragraph", text)]
        is_bullet = (list_id != "0" and not label) or (marker is not None and marker.is_bullet)
        if not is_bullet and len(lines) == 1 and (level := self._apparent_level(text, runs, paragraph)):
            return [Block("heading", text.rstrip(":"), level)]
        if list_id != "0":
            styled = re.fullmatch(r"list \w+ (\d)", names[0]) if names else None
            return [Block("item", marker.text if marker else text, int(styled[1]) if styled else depth + 1)]
        return [
            Block("item", tidy(typed.text), 1) if (typed := list_marker(line)) else Block("paragraph", line)
            for line in lines
        ]

    def _styled_level(self, paragraph: Element, names: list[str]) -> int:
        for name in names:
            if found := re.fullmatch(r"heading (\d)|title", name):
                return min(int(found[1] or 1), BOLD_HEADING_LEVEL)
        outline = number(self._styles.of_paragraph(paragraph, "pPr/outlineLvl"), 9)
        return min(outline + 1, BOLD_HEADING_LEVEL) if outline < 9 else 0

    def _apparent_level(self, text: str, runs: list[Element], paragraph: Element) -> int:
        """The rank of a heading made by hand, with large, bold or underlined type."""
        if not could_be_heading(text):
            return 0
        size = min((self._styles.size(run, paragraph) for run in runs if _run_text(run).strip()), default=0)
        if size in self._larger_sizes:
            return min(self._larger_sizes.index(size) + 1, 3)
        if is_bold_heading(text) and (self._all_have(runs, paragraph, "b") or self._all_have(runs, paragraph, "u")):
            return min(3 + section_depth(text), BOLD_HEADING_LEVEL) if section_depth(text) else BOLD_HEADING_LEVEL
        return 0

    def _table(self, table: Element) -> list[Block]:
        rows = [row for row in _find(table, "tr") if value(row, "trPr/del") is None]
        if table.find(f".//{W}tbl") is not None or all(len(list(_find(row, "tc"))) < 2 for row in rows):
            return [block for row in rows for block in self.blocks(row)]  # it only arranges the page
        grid: list[list[Cell]] = []
        for row in rows:
            cells = [Cell("")] * min(number(value(row, "trPr/gridBefore")), MAX_TABLE_COLUMNS)
            for element in _find(row, "tc"):
                goes_on = value(element, "tcPr/vMerge") in ("", "continue") and grid and len(grid[-1]) > len(cells)
                cell = grid[-1][len(cells)] if goes_on else self._cell(element)
                cells += [cell] * min(number(value(element, "tcPr/gridSpan"), 1), MAX_TABLE_COLUMNS)
            grid.append(cells)
        marked = len(list(takewhile(lambda row: is_on(value(row, "trPr/tblHeader")), rows)))
        return table_blocks(grid, marked if 0 < marked < len(rows) else None)

    def _cell(self, element: Element) -> Cell:
        text = cell_text(self.blocks(element))
        shading = element.find(f"{W}tcPr/{W}shd")
        shaded = shading is not None and shading.get(f"{W}fill", "auto").lower() not in ("auto", "ffffff")
        bold = all(self._all_have(self._runs(paragraph), paragraph, "b") for paragraph in _find(element, "p"))
        return Cell(text, stressed=bool(text) and (shaded or bold))
