"""Whether a text is in English, which is all that the readers and the screens know."""

import re
import unicodedata
from collections.abc import Callable

from citedesk.models import embedder
from citedesk.text.words import COMMON_WORDS, stem

UNREADABLE = "I can only read English. Please ask again in English, or ask a person."


def is_readable(text: str) -> bool:
    """The bundled models know only the Latin script, and a word that they cannot read may be the one that matters."""
    scripts = [unicodedata.name(char, "?").split()[0] for char in unicodedata.normalize("NFKD", text) if char.isalpha()]
    return [script for script in scripts if script not in ("LATIN", "MODIFIER")] in ([], ["GREEK"])  # as in µg


def is_foreign(text: str, is_familiar: Callable[[str], bool] = lambda word: False) -> bool:
    """Another script, or many strange words and next to no English grammar. Familiar jargon is not strange."""
    if not text.isascii() and not is_readable(text):
        return True
    found = re.findall(r"[^\W\d_]{2,}", text)
    grammar = sum(word.lower() in COMMON_WORDS for word in found)
    if len(found) < 3 or 4 * grammar > len(found) or grammar > 1 + len(found) // 10:
        return False
    known = embedder.known_words()
    strange = [
        word
        for word in (word.lower() for word in found if not word.isupper())
        if not (word in known or word.removesuffix("s") in known or stem(word) in known or is_familiar(word))
    ]
    return len(strange) >= 2 and 4 * len(strange) > len(found)
