"""What a Word paragraph's formatting means: its styles, with what they inherit, and its automatic number."""

import re
from collections import defaultdict
from collections.abc import Iterator

from citedesk.documents.html_blocks import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def value(element: Element | None, path: str) -> str | None:
    """The w:val of the element at a path such as "pPr/pStyle": "" if it has none, None if it is absent."""
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else str(found.get(f"{W}val", ""))


def number(written: str | None, default: int = 0) -> int:
    return int(written) if written and written.isdecimal() else default


def is_on(written: str | None) -> bool:
    return written not in (None, "0", "false", "off", "none")


class Styles:
    def __init__(self, root: Element) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for style in root.iter(f"{W}style")}
        self._default = next(
            (key for key, style in self._by_id.items() if value(style, "name") in ("Normal", "normal")), None
        )
        self._default_size = number(value(root, "docDefaults/rPrDefault/rPr/sz"), 22)

    def names(self, paragraph: Element) -> list[str]:
        return [(value(style, "name") or "").lower() for style in self._chain(value(paragraph, "pPr/pStyle"))]

    def of_paragraph(self, paragraph: Element, path: str) -> str | None:
        holders = (paragraph, *self._chain(value(paragraph, "pPr/pStyle") or self._default))
        return next((found for holder in holders if (found := value(holder, path)) is not None), None)

    def of_run(self, run: Element, paragraph: Element, name: str) -> str | None:
        for holder in (run, *self._chain(value(run, "rPr/rStyle"))):
            if (found := value(holder, f"rPr/{name}")) is not None:
                return found
        return self.of_paragraph(paragraph, f"rPr/{name}")

    def size(self, run: Element, paragraph: Element) -> int:
        return number(self.of_run(run, paragraph, "sz"), self._default_size)

    def _chain(self, style_id: str | None) -> Iterator[Element]:
        seen = set()
        while style_id in self._by_id and style_id not in seen:
            seen.add(style_id)
            yield self._by_id[style_id]
            style_id = value(self._by_id[style_id], "basedOn")


class Numbering:
    """Counts through the lists as Word does, since the numbers are not stored in the text."""

    def __init__(self, root: Element | None) -> None:
        self._levels: dict[str | None, dict[int, Element]] = {}
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)
        if root is not None:
            schemes = {
                scheme.get(f"{W}abstractNumId"): {number(lvl.get(f"{W}ilvl")): lvl for lvl in scheme.iter(f"{W}lvl")}
                for scheme in root.iter(f"{W}abstractNum")
            }
            for use in root.iter(f"{W}num"):
                self._levels[use.get(f"{W}numId")] = schemes.get(value(use, "abstractNumId"), {})

    def next_label(self, list_id: str, depth: int) -> str:
        """The next label, such as "4.2" or "(b)"; "" for a bullet."""
        levels, counts = self._levels.get(list_id, {}), self._counts[list_id]
        counts[depth] = counts.get(depth, number(value(levels.get(depth), "start"), 1) - 1) + 1
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]
        if value(levels.get(depth), "numFmt") in ("bullet", "none", None):
            return ""

        def spell(slot: re.Match[str]) -> str:
            level = levels.get(int(slot[1]) - 1)
            count = counts.get(int(slot[1]) - 1, number(value(level, "start"), 1))
            return _spell(count, value(level, "numFmt") or "")

        return re.sub(r"%(\d)", spell, value(levels.get(depth), "lvlText") or "")


def _spell(count: int, style: str) -> str:
    if style.endswith("Letter") and 0 < count <= 26:
        text = chr(ord("a") + count - 1)
    elif style.endswith("Roman") and count < 400:
        text = ""
        for amount, letters in _ROMAN:
            times, count = divmod(count, amount)
            text += letters * times
    else:
        return str(count)
    return text.upper() if style.startswith("upper") else text
