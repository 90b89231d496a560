"""Bytes to text, whichever way the file was saved."""

import codecs


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with line ends made \\n."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
