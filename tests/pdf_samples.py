"""Builds small PDFs of known layouts for the readers' tests."""

import io

import pypdfium2
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=11, leading=13.5, spaceAfter=7)
CELL = ParagraphStyle("cell", BODY, spaceAfter=0)
TITLE = ParagraphStyle("title", fontName="Helvetica-Bold", fontSize=18, leading=22, spaceAfter=12)
HEADING = ParagraphStyle("heading", BODY, fontName="Times-Bold", spaceBefore=8, keepWithNext=True)


def rule(number):
    return (
        f"Members of team {number} may borrow the survey equipment for up to {number + 2} days when the keeper of "
        f"the store agrees in writing beforehand. Anything that comes back late or broken is reported to the "
        f"Workshop Manager, who decides within {number + 5} days whether the team pays for it."
    )


def flowed(story, columns=1, size=A4, decorate=None, **options):
    """Flows paragraphs and tables over pages that have a running header and footer."""

    def furniture(canvas, document):
        canvas.setFont("Helvetica", 9)
        canvas.drawString(60, size[1] - 36, "Sample Works staff manual")
        canvas.drawRightString(size[0] - 60, 30, f"Internal use only, sheet {document.page}")
        if decorate:
            decorate(canvas, document.page)

    width = (size[0] - 120) / columns
    frames = [Frame(60 + width * index, 90, width, size[1] - 160) for index in range(columns)]
    out = io.BytesIO()
    document = BaseDocTemplate(out, pagesize=size, **options)
    document.addPageTemplates(PageTemplate(frames=frames, onPage=furniture))
    document.build([Paragraph(part, BODY) if isinstance(part, str) else part for part in story])
    return out.getvalue()


def typed(*pages):
    """Each page is a list of lines, set one under another."""
    out = io.BytesIO()
    canvas = Canvas(out, pagesize=A4)
    for lines in pages:
        canvas.setFont("Times-Roman", 11)
        for index, line in enumerate(lines):
            canvas.drawString(60, 600 - 13 * index, line)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def scanned(data, turn=0):
    """The same pages as pictures, with no text layer."""
    document = pypdfium2.PdfDocument(data)
    images = [
        page.render(scale=200 / 72, grayscale=True).to_pil().rotate(turn, expand=True, fillcolor=255)
        for page in document
    ]
    document.close()
    out = io.BytesIO()
    images[0].save(out, "PDF", resolution=200, save_all=True, append_images=images[1:])
    return out.getvalue()


def joined(*files):
    whole, out = pypdfium2.PdfDocument.new(), io.BytesIO()
    for data in files:
        whole.import_pages(pypdfium2.PdfDocument(data))
    whole.save(out)
    return out.getvalue()
