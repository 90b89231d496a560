"""Reads the words in a picture with the Tesseract program."""

import io
import os
import re
import shutil
import subprocess
from statistics import fmean, median

import lxml.html
from PIL.Image import Image

from citedesk.documents.html_blocks import Element
from citedesk.documents.pdf.geometry import Word, usual_size
from citedesk.errors import InputError

INSTALL_HINT = "Install Tesseract (`sudo apt install tesseract-ocr`, or `brew install tesseract`) and restart."
_TIMEOUT_SECONDS = 300
_SURE = 60  # Tesseract's confidence, of 100
_LEGIBLE = 35
_BULLET_LOOKALIKES = {"e", "¢", "«", "©", "®", "°", "*", "@", "=", "+", "e¢", "¢@"}


def is_available() -> bool:
    return shutil.which("tesseract") is not None


def looks_like_print(image: Image) -> bool:
    """Some ink on mostly paper, which a photograph or a blank page is not."""
    shades, pixels = image.histogram(), max(image.width * image.height, 1)
    return sum(shades[200:]) / pixels > 0.7 and sum(shades[:160]) / pixels > 0.0002


def read_scan(image: Image, scale: float) -> tuple[list[Word], Image]:
    """The words of a whole page, and the page turned upright. `scale` is pixels to the point."""
    words, confidence = read_picture(image, scale)
    if confidence < _SURE and (turn := re.search(rb"Rotate: (90|180|270)", _tesseract(image, scale, "--psm", "0"))):
        turned = image.rotate(-int(turn[1]), expand=True)
        turned_words, turned_confidence = read_picture(turned, scale)
        if turned_confidence > confidence:
            return turned_words, turned
    return words, image


def read_picture(image: Image, scale: float) -> tuple[list[Word], float]:
    """The words, and Tesseract's mean confidence in them."""
    output = _tesseract(image, scale, "hocr")
    if not output:
        raise InputError(f"has a scanned page that Tesseract failed on. {INSTALL_HINT}")
    root = lxml.html.fromstring(output)
    lines = [_line(line, scale) for line in root.xpath("//*[span[@class='ocrx_word']]")]
    words = [word for line, confidence in lines if confidence >= _LEGIBLE for word in line]
    _even_out_sizes(words)
    return words, fmean([confidence for line, confidence in lines for _ in line] or [0])


def _tesseract(image: Image, scale: float, *arguments: str) -> bytes:
    picture = io.BytesIO()
    image.save(picture, "PPM")
    command = ["tesseract", "stdin", "stdout", "--dpi", str(round(scale * 72)), *arguments]
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}  # its threads only slow each other down
    try:
        done = subprocess.run(
            command, input=picture.getvalue(), capture_output=True, timeout=_TIMEOUT_SECONDS, env=environment
        )
    except subprocess.TimeoutExpired as error:
        raise InputError("has a scanned page that took Tesseract too long. Scan it again more cleanly.") from error
    return done.stdout if done.returncode == 0 else b""


def _numbers(element: Element, name: str) -> list[float]:
    found = re.search(rf"\b{name} ([-\d. ]+)", element.get("title", ""))
    return [float(number) for number in found[1].split()] if found else []


def _line(line: Element, scale: float) -> tuple[list[Word], float]:
    if not _numbers(line, "baseline") and _numbers(line, "textangle"):
        return [Word("", 0, 0, 0, 1)] * len(line), 0  # sideways
    left, top, right, bottom = _numbers(line, "bbox")
    slope, offset = _numbers(line, "baseline") or (0, 0)
    baseline = (bottom + offset + slope * (right - left) / 2) / scale
    size = max((_numbers(line, "x_size") or [bottom - top])[0] / scale * 1.08, 1)
    words, confidences = [], []
    for element in line:
        start, _, end, _ = _numbers(element, "bbox")
        text = element.text_content().strip()
        if text == "|" and words:
            continue  # a table's border
        if not words and len(line) > 1 and text in _BULLET_LOOKALIKES:
            text = "•"
        words.append(Word(text, start / scale, end / scale, baseline, size))
        confidences += _numbers(element, "x_wconf")
    return words, median(confidences or [0])


def _even_out_sizes(words: list[Word]) -> None:
    """Sizes measured from pixels waver from line to line, which would look like changes of font."""
    if not words:
        return
    usual = round(median(word.size for word in words), 1)
    small = [word for word in words if word.size < usual * 0.86]
    small_size = round(usual_size(small), 1)
    for word in words:
        if word.size < usual * 0.86:
            word.size = small_size
        elif word.size < usual * 1.25:
            word.size = usual
