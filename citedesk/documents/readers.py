"""The one entry to the readers: a file's name and bytes in, a Document out."""

import re
import shutil
from dataclasses import replace
from pathlib import PurePosixPath

from citedesk.documents.encoding import decode_text
from citedesk.documents.limits import MAX_FILE_BYTES, MAX_TEXT_FILE_BYTES, MEGABYTE
from citedesk.documents.model import Document
from citedesk.errors import CitedeskError, InputError, TooLargeError

__all__ = ["MAX_FILE_BYTES", "READER_VERSION", "SUPPORTED_SUFFIXES", "read_document"]

_TEXT_SUFFIXES = frozenset({".md", ".markdown", ".txt"})
SUPPORTED_SUFFIXES = _TEXT_SUFFIXES | {".pdf", ".docx", ".html", ".htm"}
_COLOUR_CODES = re.compile(r"\x1b\[[\d;]*m")
# Raise the number when a reader's output changes. Installing Tesseract has the scans read again.
READER_VERSION = "1+ocr" if shutil.which("tesseract") else "1"


def read_document(name: str, data: bytes) -> Document:
    """Raises InputError or TooLargeError, naming the file. Safe to call from several threads."""
    try:
        document = _read(PurePosixPath(name).suffix.lower(), data)
    except CitedeskError as error:
        raise type(error)(f"{name} {error}") from error
    if not document.blocks:
        raise InputError(f"{name} has no text in it. Remove it, or save it again with its text.")
    first = document.blocks[0]
    return replace(document, title=document.title or (first.text if first.kind == "heading" else ""))


def _read(suffix: str, data: bytes) -> Document:
    if suffix not in SUPPORTED_SUFFIXES:
        raise InputError("is not a kind of file that can be read. Save it as PDF, DOCX, HTML, Markdown or text.")
    limit = MAX_TEXT_FILE_BYTES if suffix in _TEXT_SUFFIXES else MAX_FILE_BYTES
    if len(data) > limit:
        raise TooLargeError(f"is over the limit of {limit // MEGABYTE} MB. Split it into smaller files.")
    if not data:
        return Document([])
    # Each reader is imported when its first file arrives, so that listing a folder loads none of their libraries.
    if suffix == ".pdf":
        from citedesk.documents.pdf.reader import read_pdf

        return read_pdf(data)
    if suffix == ".docx":
        from citedesk.documents.word import read_word

        return read_word(data)
    return _read_text(suffix, _as_text(data))


def _read_text(suffix: str, text: str) -> Document:
    from citedesk.documents.markdown import read_markdown
    from citedesk.documents.plain_text import read_plain_text
    from citedesk.documents.web_page import read_web_page

    if suffix == ".txt":
        return read_plain_text(text)
    return read_markdown(text) if suffix in _TEXT_SUFFIXES else read_web_page(text)


def _as_text(data: bytes) -> str:
    text = _COLOUR_CODES.sub("", decode_text(data))
    sample = text[:4096].rstrip("\x00\x1a")
    unreadable = sum(character < "\t" or "\x0e" <= character < " " or character == "\ufffd" for character in sample)
    if unreadable > max(2, len(sample) / 50) or text.startswith(("%PDF-", "PK\x03\x04", "{\\rtf")):
        raise InputError("is not text, despite its name. Give it its real extension, or save it as UTF-8 text.")
    return text.replace("\x00", "")
