"""How much of a PDF's structure the reader recovers. Run: python eval/rates/pdf_reading.py FOLDER [SEED]

Makes reports with known headings, paragraphs and tables, prints each with Chromium and with LibreOffice into FOLDER
(unless it is there already), and compares the reading with that of the report's HTML.
"""

import random
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

import docx
import lxml.html
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt
from playwright.sync_api import sync_playwright

from citedesk.documents.model import Document
from citedesk.documents.readers import read_document
from citedesk.library.chunking import chunk_document
from citedesk.packs.pack import PackConfig

KINDS = ("plain", "figures", "two-headers", "sections", "spans", "centred-spans", "wrapped", "gaps", "long")
LINES = {
    "grid": "td, th { border: 1px solid }",
    "across": "td, th { border-bottom: 1px solid }",
    "header": "table, thead { border-top: 1px solid; border-bottom: 1px solid }",
    "none": "",
}
NAMES = ["Roads", "Bridges", "Parks", "Libraries", "Schools", "Clinics", "Housing", "Drainage", "Ferries", "Museums"]
WORDS = "council report budget service public review annual local contract district office grant notice staff"


def sentence(chance: random.Random, least: int, most: int) -> str:
    return " ".join(chance.choices(WORDS.split(), k=chance.randint(least, most))).capitalize()


def table(kind: str, chance: random.Random) -> str:
    def figures(count: int) -> str:
        return "".join(f"<td align=right>{chance.randint(5, 10 ** chance.randint(2, 6)):,}" for _ in range(count))

    def words(least: int, most: int) -> str:
        return f"<td>{sentence(chance, least, most)}"

    names = chance.sample(NAMES, 6)
    head = "<th>Service<th>Owner<th align=right>Budget<th align=right>Spent"
    rows = [f"<td>{name}{words(1, 2)}{figures(2)}" for name in names]
    if kind == "figures":
        head = "<th>Service" + "".join(f"<th align=right>Net total {year}" for year in range(2019, 2025))
        rows = [f"<td>{name}{figures(6)}" for name in names]
    elif kind == "two-headers":
        head = "<th rowspan=2>Service<th colspan=2 align=center>Capital<th colspan=2 align=center>Running costs<tr>"
        head += "<th align=right>Budget<th align=right>Spent" * 2
        rows = [f"<td>{name}{figures(4)}" for name in names]
    elif kind == "sections":
        rows = ["<th colspan=4>North", *rows[:3], "<th colspan=4>Southern and coastal districts", *rows[3:]]
    elif kind.endswith("spans"):
        head, place = f"<th>Region{head}", "middle" if kind == "centred-spans" else "top"
        sizes = chance.choice([(2, 3, 1), (3, 1, 2), (4, 2)])
        for index, (size, region) in enumerate(zip(sizes, ("North", "South", "East"), strict=False)):
            rows[sum(sizes[:index])] = f"<td rowspan={size} valign={place}>{region}" + rows[sum(sizes[:index])]
    elif kind == "wrapped":
        head = "<th>Service<th>Duty<th>Who checks it"
        rows = [f"<td>{name}{words(6, 22)}.{words(3, 14)}" for name in names]
    elif kind == "gaps":
        rows = [
            f"<td>{name}{words(1, 2)}" + chance.choice([f"<td>{figures(1)}", figures(1) + "<td>"]) for name in names
        ]
    elif kind == "long":
        rows = [f"<td>{chance.choice(NAMES)} {number}{words(1, 3)}{figures(2)}" for number in range(1, 61)]
    return f"<table><thead><tr>{head}</thead>{''.join(f'<tr>{row}' for row in rows)}</table>"


def report(kind: str, lines: str, chance: random.Random) -> str:
    def text() -> str:
        return "<p>" + " ".join(f"{sentence(chance, 8, 18)}." for _ in range(3)) + "</p>"

    sizes = chance.choice([(11, 11, 11), (14, 12, 11), (13, 13, 11), (16, 14, 12)])
    outline = [(2, "1"), (3, "1.1"), (4, "1.1.1"), (3, "1.2"), (2, "2"), (3, "2.1")]
    parts = [
        f"<h{level} data-size={sizes[level - 2]}>{n} {sentence(chance, 2, 4)}</h{level}>{text()}"
        for level, n in outline
    ]
    parts.insert(chance.randint(1, 3), table(kind, chance) + text())
    style = (
        f"body {{ font: 11pt {chance.choice(['serif', 'sans-serif'])} }} h1 {{ font-size: 20pt }} "
        + "".join(f"h{level} {{ font-size: {size}pt }} " for level, size in enumerate(sizes, 2))
        + f"table {{ border-collapse: collapse; width: {chance.choice(['100%', 'auto'])}; font-size: 10pt }} "
        + f"td, th {{ padding: {chance.choice([1, 3])}pt 5pt }} th:not([align]) {{ text-align: left }} "
        + f"td:not([valign]) {{ vertical-align: {chance.choice(['top', 'middle'])} }} {LINES[lines]}"
    )
    return f"<style>{style}</style><h1 data-size=20>Annual report</h1>{''.join(parts)}"


def as_word(page: str, lines: str, path: Path) -> None:
    document = docx.Document()
    for element in lxml.html.document_fromstring(page).body:
        if element.tag != "table":
            run = document.add_paragraph().add_run(element.text)
            run.bold, run.font.size = element.tag != "p", Pt(int(element.get("data-size", 11)))
            continue
        rows = list(element.iter("tr"))
        grid = document.add_table(len(rows), sum(int(cell.get("colspan", 1)) for cell in rows[0]))
        sides = {"grid": "top left bottom right insideH insideV", "across": "bottom insideH", "header": "top bottom"}
        borders = "".join(f'<w:{side} w:val="single" w:sz="4"/>' for side in sides.get(lines, "").split())
        grid._tbl.tblPr.append(parse_xml(f"<w:tblBorders {nsdecls('w')}>{borders}</w:tblBorders>"))
        taken: set[tuple[int, int]] = set()
        for down, row in enumerate(rows):
            for source in row:
                across = next(column for column in range(99) if (down, column) not in taken)
                last = down + int(source.get("rowspan", 1)) - 1, across + int(source.get("colspan", 1)) - 1
                taken.update(product(range(down, last[0] + 1), range(across, last[1] + 1)))
                cell = grid.cell(down, across).merge(grid.cell(*last))
                cell.vertical_alignment = 1 if source.get("valign") == "middle" else 0
                cell.paragraphs[0].alignment = {"center": 1, "right": 2}.get(source.get("align"), 0)
                run = cell.paragraphs[0].add_run(source.text)
                run.bold, run.font.size = source.tag == "th", Pt(10)
        document.add_paragraph()
    document.save(str(path))


def make(folder: Path, seed: int) -> None:
    (folder / "libreoffice").mkdir(parents=True)
    chance = random.Random(seed)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        tab = browser.new_page()
        for kind, lines in product(KINDS, LINES):
            page, name = report(kind, lines, chance), f"{kind}_{lines}"
            (folder / f"{name}.html").write_text(page)
            tab.set_content(page)
            tab.pdf(
                path=folder / "chromium" / f"{name}.pdf",
                margin={"top": "1in", "bottom": "1in", "left": "1in", "right": "1in"},
            )
            as_word(page, lines, folder / f"{name}.docx")
    files = map(str, folder.glob("*.docx"))
    subprocess.run(
        ["soffice", "--headless", "--convert-to", "pdf", "--outdir", folder / "libreoffice", *files], check=True
    )


def facts(document: Document) -> Iterator[tuple[str, str]]:
    """A row counts only with all its values, each under its column's name; a sentence only under its headings."""
    for block in document.blocks:
        if block.kind == "row":
            yield "rows", " ".join(re.findall(r"\w+", block.text))
    for passage in chunk_document("report", document, PackConfig().documents.chunking):
        for found in re.findall(r"(?:^|(?<=\. ))[A-Z][a-z ]+\.", passage.text, re.MULTILINE):
            yield "sentences", found
            yield "under headings", f"{passage.heading}: {found}"


def score(folder: Path, read: Callable[[Path], Document]) -> None:
    right: defaultdict[str, Counter[str]] = defaultdict(Counter)
    total: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for file in sorted(folder.glob("*/*.pdf")):
        source = folder / f"{file.stem}.html"
        found = set(facts(read(file)))
        for fact in facts(read_document(source.name, source.read_bytes())):
            for part in ("all", file.parent.name, *file.stem.split("_")):
                total[part][fact[0]] += 1
                right[part][fact[0]] += fact in found
    for part, counts in total.items():
        print(
            f"{part:14}", *(f"{name} {right[part][name]}/{count}" for name, count in sorted(counts.items())), sep="  "
        )


if __name__ == "__main__":
    if not (place := Path(sys.argv[1])).exists():
        make(place, int(sys.argv[2]) if sys.argv[2:] else 1)
    score(place, lambda file: read_document(file.name, file.read_bytes()))
