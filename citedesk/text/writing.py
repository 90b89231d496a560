"""How the desk writes plurals, lists and days."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache


def plural(noun: str) -> str:
    if re.search(r"[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("ss", "us", "x", "ch", "sh")) else noun if noun.endswith("s") else f"{noun}s"


@lru_cache(maxsize=50_000)
def singular(noun: str) -> str:
    return re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<=..[^su])s$", "", re.sub(r"(?<=..)ies$", "y", noun))


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {joiner} {last}" if first else last


def first_few(items: Sequence[object], most: int) -> str:
    return ", ".join(map(str, items[:most])) + (", ..." if len(items) > most else "")


def spoken_day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
