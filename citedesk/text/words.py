"""Words and stems, the same for documents and questions."""

import re
import unicodedata
from functools import lru_cache
from threading import Lock

import Stemmer

_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")
_CAPITALS = re.compile(r"(?<=[^.?!:\s] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_COMMON = """
a about am an and any anybody anyone anything are as at be been being but by can could d did do does doing don dont for
from get gets getting got had has have having he hello her here hers hi him his how i if im in into is it its ive just
ll m many may me might much my of on or our ours please re s shall she should so some somebody someone something t tell
than thanks that the their them then there these they this those to us ve was we were what whats when where which while
who whom whose why will with would you your yours
"""
COMMON_WORDS = frozenset(_COMMON.split())
# Search keeps "not", "unless" and "before". Where two statements are compared, such words have checks of their own.
_FUNCTION_WORDS = """
a about also am an and any are aren as at be because been before being both but by can cannot could d did didn do does
doesn don during each either else every for from had has hasn have haven he her here him his how i if in into is isn it
its just ll m may me might must my neither never no none nor not of on once only or other our out over own per please re
s shall she should so some such t than that the their them then there these they this those through to too under unless
until up us ve was wasn we were what when where whether which while who whom why will with within without won would you
your
"""
_NO_TOPIC = frozenset(_FUNCTION_WORDS.split())
_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": " - ", "‑": "-", "−": "-"})

_stemmer = Stemmer.Stemmer("english")
_stemming = Lock()


def plain(text: str) -> str:
    """Lower case, with one kind of space, dash and quotation mark."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).casefold().split())


def words(text: str) -> list[str]:
    return _WORD.findall(re.sub(r"(?<=\d),(?=\d)", "", unicodedata.normalize("NFKC", text).lower()))


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(word))


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order."""
    return [stem(word) for word in words(text) if word not in COMMON_WORDS]


def topics(text: str) -> set[str]:
    """The stems of the words that name its subject matter. Numbers are left out."""
    return {stem(word) for word in words(text) if not word[0].isdigit() and word not in _NO_TOPIC}


def holds_words(text: str, quote: str) -> bool:
    """Whether the quote's words stand in the text, in a row."""
    wanted = " ".join(words(quote))
    return bool(wanted) and f" {wanted} " in f" {' '.join(words(text))} "


def share(part: set[str], whole: set[str]) -> float:
    """How much of `part` is in `whole`."""
    return len(part & whole) / len(part) if part else 0.0


def capitalised(text: str) -> list[re.Match[str]]:
    """Words with a capital inside a sentence, which are meant as names unless every word has one."""
    return [] if text.istitle() else list(_CAPITALS.finditer(text))
