"""Bytes to text, whichever way the file was saved."""

import codecs
import re

_MARKS = (  # UTF-32 first: its little-endian mark starts with that of UTF-16
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNDECODED = re.compile("[\udc80-\udcff]+")


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with line ends made \\n."""
    if wide := wide_encoding(data):
        text = data.decode(wide, errors="replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = _decode_mixed(data)
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def wide_encoding(data: bytes) -> str | None:
    """The UTF-16 or UTF-32 codec that the data needs, told by its mark or by where its zero bytes fall."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:4096]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) / 20, 4 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_mixed(data: bytes) -> str:
    """Windows-1252, unless it is mostly UTF-8 with a few stray bytes pasted in."""
    valid = data.decode("utf-8", errors="ignore")
    stray_bytes = len(data) - len(valid.encode())
    if stray_bytes > len(valid) - len(valid.encode("ascii", errors="ignore")):
        return data.decode("cp1252", errors="replace")
    return _UNDECODED.sub(_as_windows_1252, data.decode("utf-8", errors="surrogateescape"))


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", errors="surrogateescape").decode("cp1252", errors="replace")
