"""Spreadsheets, slides, RTF, OpenDocument, e-mail, pictures and ZIP files."""

import io
import shutil
import subprocess
import zipfile
from contextlib import suppress
from datetime import date, timedelta
from email.message import EmailMessage

import docx
import openpyxl
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches
from table_files import csv_bytes, xlsx_bytes

from citedesk.documents import archives, office
from citedesk.documents.drawn_text import A
from citedesk.documents.limits import MAX_SHEET_ROWS
from citedesk.documents.readers import read_document, read_in_process
from citedesk.errors import CitedeskError, InputError, TooLargeError
from citedesk.library.chunking import chunk_document, locator_of
from citedesk.packs.documents import Chunking


def saved(thing, *arguments, **options):
    file = io.BytesIO()
    thing.save(file, *arguments, **options)
    return file.getvalue()


def texts(name, data):
    return [block.text for block in read_document(name, data).blocks]


def passages(name, data):
    return chunk_document(name, read_document(name, data), Chunking(strategy="heading"))


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


DAYS = [["Date", "Holiday"], [date(2027, 3, 4), "Founders' Day"], [date(2027, 5, 17), "Spring Day"]]
DAYS_READ = ["Date: 4 March 2027; Holiday: Founders' Day", "Date: 17 May 2027; Holiday: Spring Day"]


def test_a_row_is_cited_by_its_sheet_and_number_and_hidden_sheets_are_named():
    data = xlsx_bytes({"Norway": DAYS, "Pay": [["Jo", 5]], "Peru": [[], *DAYS[:2]]}, hidden=["Pay"])
    norway, peru = passages("days.xlsx", data)
    assert (norway.locator, norway.heading, norway.text) == ("Norway, rows 2-3", "Days > Norway", "\n".join(DAYS_READ))
    assert (locator_of(norway, DAYS_READ[1]), peru.locator) == ("Norway, row 3", "Peru, row 3")
    assert read_document("days.xlsx", data).warnings[0].startswith("Hidden sheet Pay: left out")


@given(
    st.sampled_from([[], [["Days off"]], [["Days off"], [], ["Exported:", "by Jo"], []]]),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%Y/%m/%d", "%d %b %Y"]),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8-sig", "utf-16", "cp1252"]),
    st.integers(0, 2),
    st.booleans(),
)
def test_a_sheet_reads_the_same_however_it_was_saved(above, form, separator, encoding, margin, has_gap):
    rows = [*above, DAYS[0], DAYS[1], *[[]] * has_gap, DAYS[2]]
    rows = [[*[""] * margin, *(cell.strftime(form) if type(cell) is date else cell for cell in row)] for row in rows]
    assert texts("a.csv", csv_bytes(rows, separator, encoding))[-2:] == DAYS_READ


def test_a_count_of_days_in_a_column_of_dates_is_a_date():
    assert texts("a.csv", b"Start date,Pay to date\nnone,1\n46470.5,46470\n\nPay,Year\n46470,2027\n")[1:] == [
        "Start date: 24 March 2027 12:00; Pay to date: 46470",
        "Pay: 46470; Year: 2027",
    ]


@pytest.mark.parametrize("none", ["0000-00-00", "9999-12-31", "12/31/9999", date(9999, 12, 31), 0])
def test_what_stands_for_no_date_is_left_empty(none):
    data = xlsx_bytes({"S": [["Rule", "Ends", "Site"], ["Hats", none, "Yard"]]}, formats={"B": "dd/mm/yyyy"})
    assert texts("a.xlsx", data) == ["Rule: Hats; Site: Yard"]


@pytest.mark.parametrize(
    ("sheet", "last"),
    [
        ("Van,Rate,,Tool,Fee\nSmall,£38,,Saw,£4\n,,,Drill,£6", "Tool: Drill; Fee: £6"),
        ("Vans,,,Tools,\nVan,Rate,,Tool,Fee\nSmall,£38,,Saw,£4", "Tool: Saw; Fee: £4"),
        ("Years,Days,,Years,Weeks\n1,20,,2,4", "Years: 2; Weeks: 4"),
        ("Van,Rate,,Hires,Days\nSmall,£38,,4,9", "Van: Small; Rate: £38; Hires: 4; Days: 9"),
        ("Perk,A,,B,C\nGym,No,,Yes,Yes\nCar,No,,Yes,No", "Perk: Car; A: No; B: Yes; C: No"),
        (
            "Site,,FY2027\n,Rent,Heat\nYard,1,2\n\nSite,,FY2026\n,Rent,Heat\nYard,3,4",
            "Site: Yard; FY2026 Rent: 3; FY2026 Heat: 4",
        ),
        ("Site,Keeper\nYard,Jo\n\nTool,Fee\nSaw,£4", "Tool: Saw; Fee: £4"),
        ("Van,Rate\nSmall,£38\n\nSite,Keeper\nYard,Jo", "Site: Yard; Keeper: Jo"),
        ("Van,Site,Rate\nSmall,Yard,£38\n\nLong,Dock,\nTall,Yard,£50", "Van: Tall; Site: Yard; Rate: £50"),
    ],
)
def test_each_table_on_a_sheet_has_its_own_names_and_a_gap_alone_makes_none(sheet, last):
    assert texts("a.csv", sheet.encode())[-1] == last


def rewritten(data, *changes, added=()):
    source = zipfile.ZipFile(io.BytesIO(data))
    parts = {name: source.read(name) for name in source.namelist()}
    for old, new in changes:
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts | dict(added))


def test_a_workbook_with_odd_styles_escapes_struck_words_and_a_text_box():
    struck = b"<r><rPr><strike/></rPr><t>Old Road </t></r><r><t>Quay_x000D_Leith, A_x005F_x0031_</t></r>"
    links = (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="r" '
        f'Type="{office.RELATION[1:-1]}/drawing" Target="../drawings/d.xml"/></Relationships>'
    )
    box = f"<wsDr><sp><txBody><p xmlns='{A[1:-1]}'><r><t>Shut in May.</t></r></p></txBody></sp></wsDr>"
    data = rewritten(
        xlsx_bytes({"S": [["Site", "Address"], ["Dock", "HERE"]]}),
        (b"<t>HERE</t>", struck),
        (b"</fills>", b"<fill/></fills>"),
        added={"xl/worksheets/_rels/sheet1.xml.rels": links, "xl/drawings/d.xml": box},
    )
    assert texts("a.xlsx", data) == ["Site: Dock; Address: Quay Leith, A_x0031_", "Shut in May."]


def test_a_date_with_two_readings_is_left_as_written_and_reported():
    document = read_document("a.csv", b"Date,Holiday\n03/04/2027,Spring Day\n")
    assert document.blocks[0].text == "Date: 03/04/2027; Holiday: Spring Day"
    assert "03/04/2027 could be day first or month first" in document.warnings[0]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.072, "0.0%_)", "7.2%"),
        (7, "0\\%", "7%"),
        (1234.5, "[$£-809]#,##0.00", "£1,234.50"),
        (timedelta(hours=37.5), "[h]:mm", "37:30"),
        (date(2027, 3, 4), "mm/dd/yy", "4 March 2027"),
        (date(2027, 3, 4), "dddd", "Thursday"),
    ],
)
def test_a_cell_reads_as_its_format_shows_it(value, code, shown):
    data = xlsx_bytes({"S": [["Item", "Value"], ["Loan", value]]}, formats={"B": code})
    assert texts("a.xlsx", data) == [f"Item: Loan; Value: {shown}"]


def test_tables_under_each_other_keep_their_own_names_and_hidden_rows_stay_out():
    book = openpyxl.Workbook()
    for row in [["Hotels"], ["Grade", "Limit"], ["A", 90], ["Old", 10], [], ["Meals"], ["Meal", "Cap"], ["Lunch", 12]]:
        book.active.append(row)
    book.active.row_dimensions[4].hidden = True
    rows = [(b.under[-1], b.text) for b in read_document("a.xlsx", saved(book)).blocks if b.kind == "row"]
    assert rows == [("Hotels", "Grade: A; Limit: 90"), ("Meals", "Meal: Lunch; Cap: 12")]


def test_a_text_box_on_an_open_document_sheet():
    box = "<shapes><frame><text-box><p>Shut in May.</p></text-box></frame></shapes>"
    sheet = f"<table name='S'>{box}<table-row><table-cell><p>Opening times</p></table-cell></table-row></table>"
    data = zipped({"content.xml": f"<d xmlns='o'><body><spreadsheet>{sheet}</spreadsheet></body></d>"})
    assert texts("a.ods", data) == ["Opening times", "Shut in May."]


def test_a_list_of_records_is_pointed_out_and_a_long_one_refused():
    def staff(count):
        return csv_bytes([["Id", "Team", "Pay"], *([f"E{n:04}", "Stores", 900] for n in range(count))])

    assert read_document("a.csv", staff(4)).lists_records
    with pytest.raises(TooLargeError, match="table of records"):
        read_document("a.csv", staff(MAX_SHEET_ROWS))


def deck():
    slides = pptx.Presentation()
    first, second, hidden, last = (slides.slides.add_slide(slides.slide_layouts[layout]) for layout in (1, 4, 1, 5))
    first.shapes.title.text, first.placeholders[1].text = "Kit", "Collect a badge"
    first.notes_slide.notes_text_frame.text = "Badges take two days."
    for shape, text in zip(second.placeholders, ["Loans", "Staff", "Ten days", "Guests", "One day"], strict=True):
        shape.text = text
    hidden.shapes.title.text = "Draft"
    hidden.element.set("show", "0")
    table = last.shapes.add_table(2, 2, 0, Inches(2), Inches(4), Inches(1)).table
    for cell, text in zip(table.iter_cells(), ["Item", "Store", "Tripod", "North"], strict=True):
        cell.text = text
    figures = CategoryChartData(number_format="0%")
    figures.categories = ["Spring"]
    figures.add_series("Returned", [0.8])
    last.shapes.add_chart(XL_CHART_TYPE.PIE, 0, Inches(4), Inches(4), Inches(2), figures)
    return saved(slides)


def test_slides_with_notes_columns_tables_and_charts():
    assert [(passage.locator, passage.text) for passage in passages("kit.pptx", deck())] == [
        ("slide 1, Kit", "- Collect a badge"),
        ("slide 1, Kit > Notes", "Badges take two days."),
        ("slide 2, Loans > Staff", "Staff\n- Ten days"),
        ("slide 2, Loans > Guests", "Guests\n- One day"),
        ("slide 4", "Item: Tripod; Store: North\nCategory: Spring; Returned: 80%"),
    ]


def test_a_chart_shows_its_dates_and_both_levels_of_its_categories():
    slides, dated, grouped = pptx.Presentation(), CategoryChartData(), CategoryChartData()
    dated.categories = [date(2027, 3, 4)]
    for site in ("Dock", "Yard"):
        group = grouped.add_category(site)
        group.add_sub_category("Saws"), group.add_sub_category("Vans")
    for figures, hires in [(dated, [9]), (grouped, [1, 2, None, 4])]:
        figures.add_series("Hires", hires)
        shapes = slides.slides.add_slide(slides.slide_layouts[6]).shapes
        shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, 0, 0, Inches(4), Inches(2), figures)
    found = texts("a.pptx", saved(slides))
    assert (found[0], found[-1]) == ("Category: 4 March 2027; Hires: 9", "Category: Yard, Vans; Hires: 4")


def test_a_numbered_list_on_a_slide_counts_as_it_shows():
    slides = pptx.Presentation()
    body = slides.slides.add_slide(slides.slide_layouts[1]).placeholders[1].text_frame
    steps, letters = {"type": "arabicPeriod", "startAt": "3"}, {"type": "alphaLcParenR"}
    for text, level, scheme in [("Mix", 0, steps), ("Flour", 1, letters), ("", 0, steps), ("Bake", 0, steps)]:
        line = body.add_paragraph()
        line.text, line.level = text, level
        line._pPr.append(line._pPr.makeelement(f"{A}buAutoNum", scheme))
    assert texts("a.pptx", saved(slides)) == ["3. Mix", "a) Flour", "4. Bake"]


@pytest.mark.parametrize("start", [rb"\mac", rb"\ansi\ansicpg10000", rb"\ansi{\fonttbl{\f0\fcharset77 Geneva;}}\f0"])
def test_rtf_from_a_mac(start):
    assert texts("a.rtf", rb"{\rtf1" + start + rb" Cr\'8fme in 3\'d05 days.}") == ["Crème in 3–5 days."]


RTF = rb"""{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}{\f2\fcharset238 Arial CE;}}
{\stylesheet{\s1 heading 1;}}{\header Internal}\pard\s1 Water\par\pard
{\f2\'a3ukasz} allows 10{\super 9} cells and 50 {\f1 m}g for \'a35 or \u8364?6{\v  secret}{\deleted  once}.\par
\trowd\trhdr\cellx1000\cellx2000\pard\intbl Site\cell Lead\cell\row
\trowd\cellx1000\cellx2000\pard\intbl North\cell Low\cell\row\pard Done.}"""


def test_rtf_as_word_writes_it():
    assert texts("a.rtf", RTF) == texts("a.doc", RTF) == [
        "Water",
        "Łukasz allows 10^9 cells and 50 µg for £5 or €6.",
        "Site: North; Lead: Low",
        "Done.",
    ]  # fmt: skip


def word_file():
    document = docx.Document()
    document.add_heading("Pool", 1)
    line = document.add_paragraph("At most 10")
    line.add_run("9").font.superscript = True
    line.add_run(" cells and 50 ")
    line._p.append(parse_xml(f'<w:r {nsdecls("w")}><w:sym w:font="Symbol" w:char="F06D"/></w:r>'))
    line.add_run("old ").font.strike = line.add_run("secret ").font.hidden = True
    line.add_run("g.")
    document.add_paragraph("☐ Lockers")
    document.add_paragraph("A badge", "List Bullet")
    table = document.add_table(4, 3)
    for row, cells in zip(table.rows, ["Ticket,Price,", ",Day,Night", "Guests,,", "Swim,£5,£6"], strict=True):
        for cell, text in zip(row.cells, cells.split(","), strict=True):
            cell.text = text
    for first, last in [((0, 0), (1, 0)), ((0, 1), (0, 2)), ((2, 0), (2, 2))]:
        table.cell(*first).merge(table.cell(*last))
    return saved(document)


def test_a_word_tables_style_can_mark_its_header():
    document = docx.Document()
    for style in ("Light List", "Table Grid"):
        table = document.add_table(2, 2, style)
        for cell, text in zip(table._cells, ["Site", "Keeper", "Yard", "Jo"], strict=True):
            cell.text = text
    assert texts("a.docx", saved(document)) == ["Site: Yard; Keeper: Jo", "Site: Keeper", "Yard: Jo"]


def workbook_file():
    return xlsx_bytes({"Norway": DAYS, "Rates": [["Loan", "Rate"], ["Oven", 0.072]]}, formats={"B": "0.0%"})


@pytest.mark.slow
@pytest.mark.skipif(not office.libreoffice(), reason="LibreOffice is not installed")
@pytest.mark.parametrize(
    ("name", "make", "suffix"),
    [
        ("a.docx", word_file, "odt"),
        ("a.docx", word_file, "rtf"),
        ("a.xlsx", workbook_file, "ods"),
        ("a.xlsx", workbook_file, "xls"),
    ],
)
def test_a_file_saved_in_another_format_reads_the_same(name, make, suffix, tmp_path, tmp_path_factory):
    (tmp_path / name).write_bytes(make())
    profile = f"-env:UserInstallation={(tmp_path_factory.getbasetemp() / 'office').as_uri()}"
    subprocess.run(
        [office.libreoffice(), profile, "--headless", "--convert-to", suffix, name], cwd=tmp_path, check=True
    )
    assert read_document(f"a.{suffix}", (tmp_path / f"a.{suffix}").read_bytes()) == read_document(name, make())


def test_without_libreoffice_an_old_file_is_told_how_to_be_saved(monkeypatch):
    monkeypatch.setattr(office, "libreoffice", lambda: None)
    with pytest.raises(InputError, match=r"needs LibreOffice to be read\. Save it as PPTX"):
        read_in_process("a.ppt", office.BINARY_MARK)


@pytest.mark.parametrize(("name", "make"), [("a.docx", word_file), ("a.xlsx", workbook_file), ("a.pptx", deck)])
def test_strict_open_xml_reads_the_same(name, make):
    source = zipfile.ZipFile(io.BytesIO(make()))
    parts = {part: source.read(part) for part in source.namelist()}
    for kind in (b"officeDocument", b"wordprocessingml", b"spreadsheetml", b"presentationml", b"drawingml"):
        old, new = b"http://schemas.openxmlformats.org/%s/2006/" % kind, b"http://purl.oclc.org/ooxml/%s/" % kind
        parts = {part: data.replace(old, new) for part, data in parts.items()}
    assert read_document(name, zipped(parts)) == read_document(name, make())


def test_an_e_mail_is_read_once_with_its_attachments():
    message = EmailMessage()
    message["Subject"], message["From"] = "Café closed", "jo@example.org"
    message.set_content("The café is shut on Friday.", charset="latin-1")
    message.add_alternative("<p>The café is shut on <b>Friday</b>.</p>", subtype="html")
    for name, data in [("days.xlsx", xlsx_bytes({"Norway": DAYS[:2]})), ("song.mp3", b"x")]:
        message.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
    document = read_document("a.eml", message.as_bytes())
    assert document.title == "Café closed"
    assert [(block.under, block.text) for block in document.blocks] == [
        ((), "The café is shut on Friday."),
        (("days.xlsx", "Norway"), DAYS_READ[0]),
    ]
    assert document.warnings[0].startswith("The attachment song.mp3 is not a kind of file")


NOTICE = "Visitors must sign the book at the front desk before nine."


def notice(mode="RGB", paper="white"):
    image = Image.new(mode, (900, 200), paper)
    ImageDraw.Draw(image).text((30, 80), NOTICE, "black", ImageFont.load_default(28))
    return image


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_a_picture_is_read_alone_turned_or_inside_a_document():
    turned = Image.Exif()
    turned[0x0112] = 6
    assert texts("a.jpg", saved(notice().rotate(90, expand=True), "JPEG", exif=turned)) == [NOTICE]
    document = docx.Document()
    document.add_picture(io.BytesIO(saved(notice("RGBA", (0, 0, 0, 0)), "PNG")))
    assert texts("a.docx", saved(document)) == [NOTICE]


def test_without_ocr_a_picture_of_text_is_reported_with_its_place(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    document = docx.Document()
    document.add_heading("Visitors")
    document.add_picture(io.BytesIO(saved(notice(), "PNG")))
    assert read_in_process("a.docx", saved(document)).warnings[0].startswith("A picture under “Visitors” may hold text")


def test_a_zip_file_gives_its_documents_and_names_the_rest(monkeypatch):
    data = zipped({"hr\\a.md": "A", "__MACOSX/._a.md": "x", "b.exe": "B", "in.zip": "x"})
    unpacked = archives.unpack("a.zip", data)
    assert unpacked.files == {"hr/a.md": b"A"}
    assert [reason.split()[0] for reason in unpacked.left_out] == ["b.exe", "in.zip"]
    with pytest.raises(InputError, match=r"a\.zip holds \.\./b\.md, whose path leads outside"):
        archives.unpack("a.zip", zipped({"a.md": "A", "../b.md": "B"}))
    monkeypatch.setattr(archives, "MAX_ARCHIVE_FILES", 2)
    with pytest.raises(TooLargeError, match=r"a\.zip holds 3 files"):
        archives.unpack("a.zip", data)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_in_a_zip_file_that_does_not_say_its_encoding(encoding):
    name = "Señor Müller.md".encode(encoding)
    data = zipped({"x" * len(name): "A"}).replace(b"x" * len(name), name)
    assert list(archives.unpack("a.zip", data).files) == ["Señor Müller.md"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.xlsx", office.BINARY_MARK, "encrypted"),
        ("a.odt", zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "encrypted"),
        ("a.eml", b"Content-Type: application/pkcs7-mime\n\nx", "encrypted"),
        ("a.pptx", zipped({"a": "b"}), "damaged"),
        ("a.png", b"words", "damaged"),
        ("a.xls", b"words", "damaged"),
        ("a.rtf", RTF[:200], "cut short"),
    ],
)
def test_a_broken_file_gets_its_cause(name, data, cause):
    with pytest.raises(InputError, match=f"{name} .*{cause}"):
        read_document(name, data)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(6, len(RTF) - 1), st.sampled_from(b"{}\\-0 u'")), min_size=1, max_size=6))
def test_corrupt_rtf_gives_text_or_a_clear_error(changes):
    data = bytearray(RTF)
    for place, byte in changes:
        data[place] = byte
    with suppress(CitedeskError):
        assert all(texts("a.rtf", bytes(data)))
