"""The one entry to the readers: a file's name and bytes in, a Document out."""

import shutil
from dataclasses import replace
from pathlib import PurePosixPath

from citedesk.documents.encoding import decode_text
from citedesk.documents.limits import MAX_FILE_BYTES, MEGABYTE
from citedesk.documents.markdown import read_markdown
from citedesk.documents.model import Document
from citedesk.documents.plain_text import read_plain_text
from citedesk.errors import CitedeskError, InputError, TooLargeError

__all__ = ["MAX_FILE_BYTES", "READER_VERSION", "SUPPORTED_SUFFIXES", "read_document"]

SUPPORTED_SUFFIXES = frozenset({".md", ".markdown", ".txt"})
# Raise the number when a reader's output changes. Installing Tesseract has the scans read again.
READER_VERSION = "1+ocr" if shutil.which("tesseract") else "1"


def read_document(name: str, data: bytes) -> Document:
    suffix = PurePosixPath(name).suffix.lower()
    if suffix not in SUPPORTED_SUFFIXES:
        raise InputError(f"{name} is not a kind of file that can be read. Save it as PDF, DOCX, HTML or text.")
    if len(data) > MAX_FILE_BYTES:
        raise TooLargeError(f"{name} is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB. Split it.")
    try:
        document = (read_plain_text if suffix == ".txt" else read_markdown)(decode_text(data))
    except CitedeskError as error:
        raise type(error)(f"{name} {error}") from error
    first = document.blocks[0] if document.blocks else None
    return replace(document, title=document.title or (first.text if first and first.kind == "heading" else ""))
