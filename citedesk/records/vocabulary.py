"""What a table's rows, columns and values are called, for recognising them in a question."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import pyarrow.compute as pc

from citedesk.records.grammar import (
    AGE_WORDS,
    INITIALS,
    LIGHT_ENDINGS,
    LINKS,
    NEAR_SYNONYMS,
    PHRASES,
    VALUE_SYNONYMS,
    Role,
)
from citedesk.records.table import Column, RecordTable
from citedesk.records.words import keys, name_parts, plural, stem, words_of

MAX_KNOWN_VALUES = 20_000  # in one column; beyond it a value is found only after its column's name
MAX_PHRASE_WORDS = 12
_MAX_PARTS = 6


@dataclass(frozen=True)
class Meaning:
    role: Role
    sense: str = ""
    columns: tuple[str, ...] = ()
    values: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by column
    loose: bool = False  # a part of a column's name, a near synonym, or a value with another ending


class Vocabulary:
    def __init__(self, table: RecordTable) -> None:
        self.grammar = {
            tuple(phrase.split()): Meaning(role, sense) for role, sense, text in PHRASES for phrase in text.split(",")
        }
        self._nouns = {key for noun in table.nouns for key in keys(words_of(noun))}
        self.parts = {name: list(column.parts) for name, column in table.columns.items()}
        # A table with a column "ticket type" is a table of tickets, whatever else its rows are called.
        self._nouns |= {plural(parts[0]) for parts in self.parts.values() if parts[1:] in (["type"], ["class"])}
        self.age = next((name for name, parts in self.parts.items() if parts in (["age"], ["age", "years"])), None)
        id_parts = table.columns[table.id].parts
        self._clipped_nouns = tuple(part for part in id_parts[:-1] if len(part) <= 4 and part in table.nouns)
        self._starts = {noun[:3] for noun in table.nouns}
        self._hidden = {keys(name_parts(name))[0] for name in table.hidden}
        self._columns: dict[str, list[str]] = defaultdict(list)
        self._loose_columns: dict[str, list[str]] = defaultdict(list)
        self._values: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self._stemmed_values: dict[str, dict[str, list[str]]] = defaultdict(dict)
        # Columns whose values name a kind of row, not a person. Only these are recognised for a user, or the way
        # that a question is routed would tell them who is in the table.
        self.categories: set[str] = set()
        # In words, with room for a "the" or "their" inside a column's name.
        self.longest = max(5, *(len(name_parts(name)) + 2 for name in (*table.columns, *table.hidden, *table.nouns)))
        self._partial_values: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for column in table.columns.values():
            self._add_column(column)
            if column.kind == "text" and column.name != table.id:
                self._add_values(table, column)

    def is_noun(self, words: Sequence[str]) -> bool:
        if not self._nouns.isdisjoint(keys(words)):
            return True
        # CustID and StuNo leave only the start of the word that people say.
        spelt_out = len(words) == 1 and re.fullmatch(r"[a-z]{5,}(?:ee|er|(?<!m)ent)s?", words[0])
        return bool(spelt_out and words[0].startswith(self._clipped_nouns) and not self.column(words))

    def is_hidden(self, words: Sequence[str]) -> bool:
        """The name of a column that is switched off must not pass for a part of one that is on."""
        return keys(words)[0] in self._hidden

    def column(self, words: Sequence[str], loose: bool = False) -> Meaning | None:
        index = self._loose_columns if loose else self._columns
        if loose and LINKS.intersection((words[0], words[-1])):
            return None
        content = [word for word in words if word not in LINKS] if loose else words
        glued = [stem("".join(content))] if len(words[-1]) > 3 else []  # a short last word could pass for an ending
        found = next((index[key] for key in (*keys(content), *glued) if key in index), None)
        return Meaning(Role.COLUMN, columns=tuple(dict.fromkeys(found)), loose=loose) if found else None

    def value(self, words: Sequence[str], for_staff: bool) -> Meaning | None:
        for index, key in zip((self._values, self._stemmed_values), keys(words), strict=True):
            found = {
                column: tuple(dict.fromkeys(values))
                for column, values in index.get(key, {}).items()
                if for_staff or column in self.categories
            }
            if found:
                return Meaning(Role.VALUE, columns=tuple(found), values=found, loose=index is not self._values)
        return None

    def values_with(self, word: str) -> list[tuple[str, str]]:
        """The columns and values of categories that hold a word among others, to offer when asking back."""
        return self._partial_values.get(stem(word), [])

    def _add_column(self, column: Column) -> None:
        parts = self.parts[column.name]
        names = [parts, words_of(column.name), *map(words_of, column.words)]
        names += [words_of(phrase) for phrase in AGE_WORDS if column.name == self.age]
        if parts[1:] == ["status"] and parts[0][:3] in self._starts:  # an order's "order status" is its status
            names.append(["status"])
        for name in filter(None, names):
            self.longest = max(self.longest, len(name))
            for key in {*keys(name), stem("".join(name))}:
                self._columns[key].append(column.name)
        for short in _short_forms(parts):
            self._loose_columns[keys(short)[1]].append(column.name)

    def _add_values(self, table: RecordTable, column: Column) -> None:
        distinct = pc.unique(table.data[column.name]).drop_null()
        if len(distinct) > MAX_KNOWN_VALUES:
            return
        if column.name != table.owner and not column.staff_only and len(distinct) <= min(50, len(table) / 3):
            self.categories.add(column.name)
        initials = set(distinct[:3].to_pylist()) == set(INITIALS)
        for value in distinct.to_pylist():
            if len(value) > 20 * MAX_PHRASE_WORDS:
                continue
            words = words_of(value)
            short = ["".join(word[0] for word in words)] if len(words) > 1 else []
            for word in set(map(stem, words + short)) if column.name in self.categories else ():
                self._partial_values[word].append((column.name, value))
            for form in [*_value_forms(value), *(_value_forms(INITIALS[value]) if initials else ())]:
                self.longest = max(self.longest, len(form))
                for index, key in zip((self._values, self._stemmed_values), keys(form), strict=True):
                    index[key].setdefault(column.name, []).append(value)


def _short_forms(parts: list[str]) -> Iterator[tuple[str, ...]]:
    """Selections of a name's words that keep its head: PercentPriceRise is a rise, and never a price."""
    if parts[:2] == ["date", "of"]:
        parts = [*parts[2:], "date"]
    content = [part for part in parts if part not in LINKS]
    if not content or len(content) > _MAX_PARTS:
        return
    link = next((at for at, part in enumerate(parts) if at and part in LINKS), len(parts))
    front = [part for part in parts[:link] if not part.isdigit()]
    heads = set(front[-1:])
    while len(front) > 1 and front[-1] in LIGHT_ENDINGS:
        front.pop()
        heads.add(front[-1])
    for size in range(1, len(content) + 1):
        for chosen in combinations(content, size):
            for head in heads.intersection(chosen):
                synonyms = next((group for group in NEAR_SYNONYMS if stem(head) in map(stem, group)), ())
                for word in (head, *synonyms):
                    yield tuple(word if part == head else part for part in chosen)


def _value_forms(value: str) -> Iterator[list[str]]:
    words = words_of(value)
    if words:
        yield words
    if "(" in value and (without_remark := words_of(re.sub(r"\(.*?\)", " ", value))):
        yield without_remark
    if re.fullmatch(r"[^,]+, [^,]+", value):  # "Rao, Asha" is said "Asha Rao"
        yield words_of(" ".join(reversed(value.split(", "))))
    if len(words) == 3 and words[1] == "and":
        yield [words[0][0], "and", words[2][0]]
    if synonym := VALUE_SYNONYMS.get(value.lower()):
        yield [synonym]
