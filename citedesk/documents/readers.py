"""The one entry to the readers: a file's name and bytes in, a Document out."""

import re
import shutil
from dataclasses import replace
from pathlib import PurePosixPath

from citedesk.documents.embedded import Embedded
from citedesk.documents.encoding import decode_text
from citedesk.documents.isolation import isolated
from citedesk.documents.limits import MAX_CHARACTERS, MAX_FILE_BYTES, MAX_TEXT_FILE_BYTES, MEGABYTE
from citedesk.documents.model import Document
from citedesk.documents.office import BINARY_MARK, ZIP_MARK, libreoffice, modernised, open_archive, reporting_damage
from citedesk.documents.prose import COLOUR_CODES, nest_numbered
from citedesk.documents.signs import with_boxes_in_words
from citedesk.errors import InputError, TooLargeError

__all__ = ["FORMATS", "MAX_FILE_BYTES", "PICTURE_SUFFIXES", "READER_VERSION", "SUPPORTED_SUFFIXES", "read_document"]

FORMATS = "PDF, Word, PowerPoint, Excel, OpenDocument, RTF, CSV, HTML, Markdown, text, e-mail or a picture"
PICTURE_SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".gif", ".webp"})
_TEXT_SUFFIXES = frozenset({".md", ".markdown", ".txt", ".csv", ".tsv"})
_OLD_SUFFIXES = frozenset({".doc", ".xls", ".ppt"})
SUPPORTED_SUFFIXES = frozenset(
    {".pdf", ".docx", ".docm", ".pptx", ".xlsx", ".xlsm", ".odt", ".ods", ".odp", ".rtf", ".html", ".htm"}
    | {".eml", ".mht", ".mhtml", *_TEXT_SUFFIXES, *_OLD_SUFFIXES, *PICTURE_SUFFIXES}
)
# Raise the number when a reader's output changes. Installing Tesseract or LibreOffice has the files read again.
READER_VERSION = "5" + "+ocr" * bool(shutil.which("tesseract")) + "+office" * bool(libreoffice())


def read_document(name: str, data: bytes) -> Document:
    """Raises InputError or TooLargeError, naming the file. Safe to call from several threads."""
    try:
        return isolated(read_in_process, name, data)
    except (InputError, TooLargeError) as error:
        raise type(error)(f"{name} {error}") from error


def read_in_process(name: str, data: bytes) -> Document:
    embedded = Embedded(_read)
    document = _read(name, data, embedded)
    if sum(len(block.text) + sum(map(len, block.under)) for block in document.blocks) > MAX_CHARACTERS:
        raise TooLargeError(f"gives over {MAX_CHARACTERS // 10**6} million characters of text, the limit. Split it.")
    blocks, warnings = nest_numbered(with_boxes_in_words(document.blocks)), document.warnings + embedded.warnings
    if not blocks:
        raise InputError(" ".join(["has no text in it. Remove it, or save it again with its text.", *warnings]))
    title = document.title or (blocks[0].text if blocks[0].kind == "heading" else "")
    return replace(document, blocks=blocks, title=title, warnings=warnings)


def _read(name: str, data: bytes, embedded: Embedded) -> Document:
    suffix = PurePosixPath(name).suffix.lower()
    if suffix not in SUPPORTED_SUFFIXES:
        fix = "Unpack it, or upload it in the console" if suffix == ".zip" else f"Save it as {FORMATS}"
        raise InputError(f"is not a kind of file that can be read. {fix}.")
    limit = MAX_TEXT_FILE_BYTES if suffix in _TEXT_SUFFIXES else MAX_FILE_BYTES
    if len(data) > limit:
        raise TooLargeError(f"is over the limit of {limit // MEGABYTE} MB. Split it into smaller files.")
    if not data:
        return Document([])
    if suffix in _OLD_SUFFIXES and not data.startswith(BINARY_MARK):
        suffix = _real_suffix(suffix, data)
    if suffix == ".odp":
        with reporting_damage("an ODP file"):
            open_archive(data)
    if suffix in _OLD_SUFFIXES or suffix == ".odp":
        suffix, data = modernised(suffix, data)
    return _read_format(suffix, data, embedded)


def _real_suffix(suffix: str, data: bytes) -> str:
    """Wikis and web applications export other formats under the old names, which Office opens all the same."""
    if data.startswith(ZIP_MARK):
        return suffix + "x"
    start = decode_text(data[:4000]).lstrip().lower()
    if start.startswith("{\\rtf"):
        return ".rtf"
    if "mime-version:" in start:
        return ".mht"
    if re.search("<html|<table", start) and 'progid="excel.sheet' not in start:
        return ".html"
    if suffix == ".xls" and "\t" in start.partition("\n")[0]:
        return ".tsv"
    raise InputError(f"is damaged or is not a {suffix[1:].upper()} file. Open it and save it as {suffix[1:].upper()}X.")


def _read_format(suffix: str, data: bytes, embedded: Embedded) -> Document:
    # Each reader is imported when its first file arrives, so that listing a folder loads none of their libraries.
    match suffix:
        case ".pdf":
            from citedesk.documents.pdf.reader import read_pdf

            return read_pdf(data)
        case ".docx" | ".docm":
            from citedesk.documents.word import read_word

            return read_word(data, embedded)
        case ".pptx":
            from citedesk.documents.slides import read_slides

            return read_slides(data, embedded)
        case ".xlsx" | ".xlsm" | ".csv" | ".tsv":
            from citedesk.documents.spreadsheets import read_csv, read_xlsx

            return read_csv(data) if suffix in _TEXT_SUFFIXES else read_xlsx(data)
        case ".odt" | ".ods":
            from citedesk.documents.open_document import read_open_document

            return read_open_document(data, embedded)
        case ".rtf":
            from citedesk.documents.rich_text import read_rich_text

            return read_rich_text(data, embedded)
        case ".eml" | ".mht" | ".mhtml":
            from citedesk.documents.mail import read_mail

            return read_mail(data, embedded)
        case _ if suffix in PICTURE_SUFFIXES:
            from citedesk.documents.pictures import read_picture

            return read_picture(data)
    return _read_text(suffix, _as_text(data))


def _read_text(suffix: str, text: str) -> Document:
    from citedesk.documents.markdown import read_markdown
    from citedesk.documents.plain_text import read_plain_text
    from citedesk.documents.web_page import read_web_page

    if suffix == ".txt":
        return read_plain_text(text)
    return read_markdown(text) if suffix in _TEXT_SUFFIXES else read_web_page(text)


def _as_text(data: bytes) -> str:
    text = COLOUR_CODES.sub("", decode_text(data))
    sample = text[:4096].rstrip("\x00\x1a")
    unreadable = sum(character < "\t" or "\x0e" <= character < " " or character == "\ufffd" for character in sample)
    if unreadable > max(2, len(sample) / 50) or text.startswith(("%PDF-", "PK\x03\x04", "{\\rtf")):
        raise InputError("is not text, despite its name. Give it its real extension, or save it as UTF-8 text.")
    return text.replace("\x00", "")
