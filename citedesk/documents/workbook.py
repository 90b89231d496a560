"""The sheets of an XLSX workbook, for documents and for tables alike.

The parts are read as they are stored. openpyxl refuses a workbook for any oddity in its styles, and its public modes
either drop merged cells or hold an object for every cell.
"""

import posixpath
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

import lxml.etree
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601
from openpyxl.utils.escape import unescape

from citedesk.documents.office import RELATION, Element, open_xml_package, parse_xml, reporting_damage

Written = TypeVar("Written")

_S = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_ON = ("1", "true")


class Look(NamedTuple):
    number_format: str = "General"
    font: str | None = None
    bold: bool = False
    struck: bool = False


class Merge(NamedTuple):
    """Rows count from 1 and columns from 0; both ends are included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Sheet(Generic[Written]):
    title: str
    rows: dict[int, list[Written]] = field(default_factory=dict)  # by number; empty ones are left out
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)  # not those that a filter hides for the moment
    hidden_columns: set[int] = field(default_factory=set)
    uncalculated: list[str] = field(default_factory=list)  # the cells whose formulas have no saved result
    drawings: list[bytes] = field(default_factory=list)  # the XML of what floats over it


@dataclass(frozen=True)
class WorkbookReader(Generic[Written]):
    write: Callable[[Any, Look], Written]  # a cell, from its stored value
    blank: Written
    check_extent: Callable[[int, int], None]  # given the last row's number and the width so far
    max_unpacked_bytes: int

    def sheets(self, data: bytes, choose: Callable[[dict[str, bool]], Sequence[str]]) -> list[Sheet[Written]]:
        """`choose` picks from the titles, given whether each sheet is visible."""
        with reporting_damage("an XLSX workbook"):
            book = _Book(zipfile.ZipFile(open_xml_package(data, self.max_unpacked_bytes)))
            return [self._sheet(book, title) for title in choose(book.is_visible)]

    def _sheet(self, book: "_Book", title: str) -> Sheet[Written]:
        sheet: Sheet[Written] = Sheet(title)
        number, width, is_filtered = 0, 0, False
        for element in book.stream(book.paths[title], "row", "col", "mergeCell", "autoFilter"):
            # A folded outline opens with one click, so its rows are not hidden.
            is_hidden = element.get("hidden") in _ON and element.get("outlineLevel", "0") == "0"
            if element.tag == f"{_S}row":
                number = int(float(element.get("r", number + 1)))
                sheet.hidden_rows.update([number] * is_hidden)
                if cells := dict(self._cells(book, element, sheet)):
                    self.check_extent(number, width := max(width, max(cells)))
                    sheet.rows[number] = [cells.get(column, self.blank) for column in range(1, max(cells) + 1)]
            elif element.tag == f"{_S}mergeCell":
                left, top, right, bottom = range_boundaries(element.get("ref"))
                sheet.merges.append(Merge(top, left - 1, bottom, right - 1))
            elif is_hidden:
                sheet.hidden_columns.update(range(int(element.get("min")) - 1, min(int(element.get("max")), 2**14)))
            is_filtered |= element.tag == f"{_S}autoFilter"
        sheet.hidden_rows = set() if is_filtered else sheet.hidden_rows
        sheet.hidden_columns &= set(range(width))
        sheet.drawings = [book.archive.read(path) for path in book.related(book.paths[title], "drawing").values()]
        return sheet

    def _cells(self, book: "_Book", row: Element, sheet: Sheet[Written]) -> Iterator[tuple[int, Written]]:
        column = 0
        for cell in row.iterchildren(f"{_S}c"):
            place = cell.get("r")
            column = column_index_from_string(place.rstrip("0123456789")) if place else column + 1
            look = book.looks.get(cell.get("s", "0")) or Look()
            if (value := book.value(cell, look)) is not None:
                yield column, self.write(value, look)
            elif cell.get("t") != "str" and cell.find(f"{_S}f") is not None:  # empty text is a result too
                sheet.uncalculated.append(place or "")


class _Book:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive, self._names = archive, set(archive.namelist())
        (path,) = self.related("", "officeDocument").values()
        root, parts = parse_xml(archive.read(path)), self.related(path, "worksheet")
        if root.tag != f"{_S}workbook":
            raise ValueError(root.tag)
        sheets = [sheet for sheet in root.iter(f"{_S}sheet") if sheet.get(f"{RELATION}id") in parts]
        self.paths = {sheet.get("name"): parts[sheet.get(f"{RELATION}id")] for sheet in sheets}
        self.is_visible = {sheet.get("name"): sheet.get("state", "visible") == "visible" for sheet in sheets}
        self._from_1904 = any(each.get("date1904") in _ON for each in root.iter(f"{_S}workbookPr"))
        self._strings = [
            _string(item) for part in self.related(path, "sharedStrings").values() for item in self.stream(part, "si")
        ]
        styles = [parse_xml(archive.read(part)) for part in self.related(path, "styles").values()]
        self.looks = _looks(styles[0]) if styles else {}

    def related(self, path: str, kind: str) -> dict[str, str]:
        """The paths of the parts of that kind that a part points to, by id."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = parse_xml(self.archive.read(listing)) if listing in self._names else []
        targets = {
            link.get("Id"): posixpath.normpath(posixpath.join(folder, link.get("Target"))).lstrip("/")
            for link in links
            if link.get("Type", "").endswith(f"/{kind}")
        }
        return {key: target for key, target in targets.items() if target in self._names}

    def stream(self, path: str, *names: str) -> Iterator[Element]:
        with self.archive.open(path) as part:
            for _, element in lxml.etree.iterparse(part, tag=[_S + name for name in names], resolve_entities=False):
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]

    def value(self, cell: Element, look: Look) -> object:
        kind = cell.get("t", "n")
        stored = next(cell.iterchildren(f"{_S}is" if kind == "inlineStr" else f"{_S}v"), None)
        if stored is None or kind == "inlineStr":
            return None if stored is None else _string(stored)
        if not (text := stored.text):
            return None
        if kind == "n":
            return typed_number(text, look.number_format, self._from_1904)
        if kind == "s":
            return self._strings[int(text)]
        return text in _ON if kind == "b" else from_ISO8601(text) if kind == "d" else unescape(text)


def typed_number(text: str, number_format: str, from_1904: bool) -> Any:
    """The number, or the date, time or length of time that its format makes of it."""
    number = int(text) if text.lstrip("-").isdecimal() else float(text)
    is_moment, is_length = _measures_time(number_format)
    if not is_moment:
        return number
    if number == 0 and "y" in number_format.lower():  # what a formula makes of an empty date
        return ""
    with suppress(OverflowError, ValueError):
        return from_excel(number, MAC_EPOCH if from_1904 else WINDOWS_EPOCH, is_length)
    return "#VALUE!"


@lru_cache(maxsize=256)
def _measures_time(number_format: str) -> tuple[bool, bool]:
    return is_date_format(number_format), is_timedelta_format(number_format)


def _string(item: Element) -> str:
    """Without the words that are struck out, and with _x000D_ and its like as the characters that they stand for."""
    runs = [item, *(run for run in item.iterchildren(f"{_S}r") if not _has(run.find(f"{_S}rPr"), "strike"))]
    text = "".join(part.text or "" for run in runs for part in run.iterchildren(f"{_S}t"))
    return str(unescape(text)).encode("utf-16", "surrogatepass").decode("utf-16", "replace") if "_x" in text else text


def _has(font: Element | None, name: str) -> bool:
    return font is not None and any(mark.get("val", "1") in _ON for mark in font.iterchildren(_S + name))


def _looks(styles: Element) -> dict[str, Look]:
    formats = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    formats |= {each.get("numFmtId"): each.get("formatCode") for each in styles.iterfind(f"{_S}numFmts/*")}
    fonts = {str(index): font for index, font in enumerate(styles.iterfind(f"{_S}fonts/*"))}
    looks = {}
    for index, style in enumerate(styles.iterfind(f"{_S}cellXfs/*")):
        font = fonts.get(style.get("fontId", "0"))
        name = None if font is None else next((each.get("val") for each in font.iterchildren(f"{_S}name")), None)
        number_format = formats.get(style.get("numFmtId")) or "General"
        looks[str(index)] = Look(number_format, name, _has(font, "b"), _has(font, "strike"))
    return looks
