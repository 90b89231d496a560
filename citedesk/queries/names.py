"""The names of tables and columns as words, and the ways in which people shorten them."""

import re
from collections.abc import Sequence

from citedesk.text.words import stem


def shortens(short: str, word: str) -> bool:
    """As "stu", "dept" and "crs" do: the word's beginning, or its first letter and some consonants in order."""
    if not 2 < len(short) < len(word) - 1 or short[0] != word[0] or not short.isalpha():
        return False
    if word.startswith(short):
        return True
    letters = iter(word)
    return (
        len(short) <= 4
        and len(word) < 3 * len(short)
        and not re.search("[aeiou]", short[2:])
        and all(letter in letters for letter in short)
    )


def spelt_out(parts: Sequence[str]) -> list[str]:
    """With the halves of a person's name as they are usually called."""
    text = re.sub(r"\b(?:l|sur|family) ?name(?=s?\b)", "last name", " ".join(parts))
    return re.sub(r"\b(?:f|fore|given) ?name(?=s?\b)", "first name", text).split()


def stands_for(part: str, nouns: Sequence[str]) -> bool:
    """Whether a word of a column's name is one of these nouns, in full or shortened."""
    return any(stem(part) == stem(noun) or shortens(part, noun) for noun in nouns)
