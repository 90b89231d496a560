"""Plain labels for a table's columns, which a model proposes once and the owner can correct."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import dropwhile
from typing import Annotated, Any

from pydantic import Field, StringConstraints, create_model

from citedesk.models.language import load_prompt
from citedesk.models.serving import language_model
from citedesk.setup.guesses import RecordsGuess
from citedesk.tables.names import name_words
from citedesk.text.measures import KINDS
from citedesk.text.words import COMMON_WORDS

Words = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z -]{0,39}$")]

_AT_ONCE = 16  # columns
_MOST_COLUMNS, _SAMPLE_CHARS = 128, 16
_LONGEST_SHORTHAND = 5
_LETTERS_APART = re.compile(r"\b([A-Za-z])/(?=[A-Za-z]\b)")  # B/F


def with_labels(key: str, guess: RecordsGuess, headings: Iterable[str]) -> RecordsGuess:
    """Each header with its shorthand spelt out, word for word. No two columns get the same label."""
    config = guess.config
    shown = [column for column in guess.table.header if column == config.id or column in (config.fields or [])]
    labels: dict[str, str] = {}
    named = _by_initials(headings)
    for start in range(0, min(len(shown), _MOST_COLUMNS), _AT_ONCE):
        samples = {column: _sample(guess, column) for column in shown[start : start + _AT_ONCE]}
        meanings = spelt_out(key, samples)
        meanings |= {word: named[word] for column in samples if (word := "".join(_words(column)[:1])) in named}
        labels |= {column: _label(column, meanings) for column in samples}
    words = {
        column: [label]
        for column, label in labels.items()
        if list(labels.values()).count(label) == 1 and label != " ".join(name_words(column))
    }
    return replace(guess, config=config.model_copy(update={"words": words}))


def _by_initials(headings: Iterable[str]) -> dict[str, str]:
    """A header may open with the initials of a section: AL for "Annual leave and holidays"."""
    titles = (re.findall(r"[a-z]+", heading.lower()) for heading in sorted(headings))
    starts = Counter(tuple(title[:length]) for title in titles for length in (2, 3, 4) if len(title) >= length)
    phrases = (start for start, _ in reversed(starts.most_common()) if COMMON_WORDS.isdisjoint(start))
    named = {"".join(word[0] for word in phrase): " ".join(phrase) for phrase in phrases}
    return {initials: title for initials, title in named.items() if initials not in {*COMMON_WORDS, "id"}}


def rows_are_people(table: str, header: list[str]) -> bool:
    text = f"{table.rpartition('.')[0]}: {', '.join(header[:_AT_ONCE])}"
    prompt = load_prompt(__package__, "rows")
    return language_model(personal=False).choose(prompt, text, ["person", "something else"])[0] > 0.5


def spelt_out(table: str, samples: dict[str, str], prompt: str = "labels") -> dict[str, str]:
    """What each short word of these headers stands for, where that is more than itself."""
    words = dict.fromkeys(word for column in samples for word in _words(column))
    short = [
        word for word in words if word.isascii() and word.isalpha() and len(word) <= _LONGEST_SHORTHAND and word != "id"
    ]
    if not short:
        return {}
    fields: dict[str, Any] = {f"word{at}": (Words, Field(alias=word)) for at, word in enumerate(short)}
    text = f"Table {table}: " + "; ".join(f"{column} = {cell}" for column, cell in samples.items())
    found = language_model(personal=True).fill(create_model("Words", **fields), load_prompt(__package__, prompt), text)
    said = found.model_dump(by_alias=True) if found else {}
    meanings = {word: list(dropwhile(lambda part: part[0] != word[0], said[word].lower().split())) for word in said}  # noqa: B023
    return {word: " ".join(parts) for word, parts in meanings.items() if word not in parts and _shortens(word, parts)}


def _shortens(word: str, meaning: list[str]) -> bool:
    """Its letters stand in the meaning in their order, so "paid" is not short for "payment status"."""
    letters = iter("".join(meaning))
    return all(letter in letters for letter in word)


def _label(header: str, meanings: dict[str, str]) -> str:
    """A model often spells out a word with its neighbour, which is then said once."""
    words = list(dict.fromkeys(part for word in _words(header) for part in meanings.get(word, word).split()))
    is_a_rate = "/" in header and len(words) > 1 and KINDS.get(words[-1]) in ("time", "months")
    return " ".join([*words[:-1], *["per"] * is_a_rate, *words[-1:]])


def _words(header: str) -> list[str]:
    return list(name_words(_LETTERS_APART.sub(r"\1", header)))


def _sample(guess: RecordsGuess, column: str) -> str:
    values = guess.table.data[column].drop_null()
    return str(values[len(values) // 2].as_py()).removesuffix(" 00:00:00")[:_SAMPLE_CHARS] if len(values) else ""
