"""Words and numbers of a question, and keys under which different spellings of a phrase meet."""

import re
import unicodedata
from collections.abc import Iterable, Set
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_MULTIPLIERS = {"k": 10**3, "thousand": 10**3, "lakh": 10**5, "lac": 10**5, "lpa": 10**5, "l": 10**5}
_MULTIPLIERS |= {"million": 10**6, "crore": 10**7, "cr": 10**7}
_SPELT_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELT = {word: value for value, word in enumerate(_SPELT_NUMBERS.split())}
_TOKEN = re.compile(
    rf"""(?P<whole>{UUID} | \d{{4}}-\d\d-\d\d(?!\d) | \d+(?:[/.]\d+){{2,}})
    | (?P<number>(?:(?<![\w.])-)? (?:\d{{1,3}}(?:,\d{{2,3}})*,\d{{3}}(?!\d) | \d{{1,18}} | (?<![\w.])(?=\.\d))
      (?:\.\d{{1,18}})?)
      (?:\s?(?P<multiplier>{"|".join(_MULTIPLIERS)})s?)? (?![^\W_])
    | (?P<negation>n['’]t\b) | ['’](?:s|re|ve|d|m|ll)\b
    | [^\W_]+?(?=n['’]t\b) | [^\W_]+ | [<>!]=|<>|[<>=≥≤≠%&+\#$₹€£]""",
    re.IGNORECASE | re.VERBOSE,
)
_SAME_WORD = {
    **{"&": "and", "’s": "'s", "people": "person", "men": "man", "women": "woman", "yr": "year"},
    **{"yrs": "years", "num": "number", "nbr": "number", "curr": "current", "dept": "department", "qty": "quantity"},
    **{"amt": "amount", "avg": "average", "tot": "total", "pct": "percent", "desc": "description"},
}
_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")


@dataclass(frozen=True)
class Token:
    word: str  # lower case, abbreviations spelt out
    typed: str
    start: int
    end: int
    number: int | float | None = None


def tokenize(text: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        word = "not" if match["negation"] else _plain(match[0])
        number: int | float | None = _SPELT.get(word)
        if match["number"]:
            exact = Decimal(match["number"].replace(",", "")) * _MULTIPLIERS.get((match["multiplier"] or "").lower(), 1)
            number = int(exact) if exact == int(exact) else float(exact)
        tokens.append(Token(word, match[0], match.start(), match.end(), number))
    return tokens


def words_of(phrase: str) -> list[str]:
    return [token.word for token in tokenize(phrase)]


def name_parts(name: str) -> list[str]:
    """A column's or file's name as words: YearsAtSite and years_at_site both give years, at, site."""
    return [_plain(part) for part in _NAME_WORD.findall(re.sub(r"(?<=[a-z]{3})(?<!Pro)of(?=[A-Z])", "Of", name))]


@lru_cache(maxsize=10_000)
def stem(word: str) -> str:
    """Makes cancelled, canceled and cancellations meet. It leaves -ing, which tells a state from a deed."""
    if not word.isalpha():
        return word
    word = re.sub(r"(?<=...)ie[sd]$", "y", word)
    for ending in (r"(?<=..[^su])s", r"(?<=...)(?:ed|e|ion)", r"(?<=....)at"):
        word = re.sub(f"{ending}$", "", word)
    return re.sub(r"(?<=..)(.)\1$", r"\1", word)


def keys(words: Iterable[str]) -> tuple[str, str]:
    """A phrase's key as it is spelt, spaces aside, and its key whatever the endings."""
    words = list(words)
    return "".join(words), "".join(map(stem, words))


def unglued(parts: list[str], known: Set[str]) -> list[str]:
    """REASONCODE is reason code, when its second half is a word that is known."""
    if len(parts) == 1:
        word = parts[0]
        for cut in range(4, len(word) - 3):
            if word[cut:] in known:
                return [word[:cut], word[cut:]]
    return parts


def plural(noun: str) -> str:
    if re.search(r"[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def singular(noun: str) -> str:
    return re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<=..[^su])s$", "", re.sub(r"(?<=..)ies$", "y", noun))


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {joiner} {last}" if first else last


def _plain(typed: str) -> str:
    word = typed.casefold()
    if not word.isascii() and word[0].isalnum():
        word = "".join(char for char in unicodedata.normalize("NFKD", word) if not "\u0300" <= char <= "\u036f")
    return _SAME_WORD.get(word, word)
