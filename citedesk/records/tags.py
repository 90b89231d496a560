"""Gives every word of a question a role, so that no word can be passed over unnoticed."""

import calendar
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date

from citedesk.records.grammar import ID_WORDS, INDEFINITE, UNITS, WHOLE_RECORD, WORKERS, Role
from citedesk.records.table import RecordTable
from citedesk.records.vocabulary import MAX_PHRASE_WORDS, Meaning, Vocabulary
from citedesk.records.words import Token, singular, tokenize, words_of
from citedesk.schemas import Caller

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {key: at for at, name in enumerate(_MONTH_NAMES.split(), 1) for key in (name, name[:3])}
_BEFORE_A_NAME = ("is", "was", "has", "does", "did")
_BEFORE_A_VALUE = ("in", "from", "at")


@dataclass(frozen=True)
class Tag:
    meaning: Meaning
    text: str  # as typed
    words: str  # lower case
    before: str  # the word in front
    start: int
    end: int
    number: int | float | None = None
    period: tuple[date, date] | None = None  # both days included

    @property
    def role(self) -> Role:
        return self.meaning.role

    @property
    def is_plural(self) -> bool:
        return singular(self.words) != self.words

    def as_role(self, role: Role) -> "Tag":
        return replace(self, meaning=Meaning(role))


def letters(tags: Sequence[Tag]) -> str:
    return "".join(tag.role for tag in tags)


@dataclass(frozen=True)
class Tagger:
    table: RecordTable
    vocabulary: Vocabulary
    caller: Caller
    _tagged: dict[str, list[Tag]] = field(default_factory=dict)

    def tag(self, text: str) -> list[Tag]:
        if text not in self._tagged:
            self._tagged[text] = self._tag(text)
        return self._tagged[text]

    def _tag(self, text: str) -> list[Tag]:
        tokens, codes = tokenize(text), self.table.ids.spans(text)
        tags: list[Tag] = []
        at = 0
        while at < len(tokens):
            ahead = tokens[at : at + MAX_PHRASE_WORDS]
            period = None
            if size := self._code_size(text, tokens, at, codes):
                meaning = self._code_meaning(text[ahead[0].start : tokens[at + size - 1].end], tags)
            elif dated := _period([token.word for token in ahead]):
                meaning, (size, period) = Meaning(Role.PERIOD), dated
            else:
                # A phrase stops short of an id, or "order A-1" could be read as some longer name.
                ahead = ahead[: next((n for n, token in enumerate(ahead) if n and token.start in codes), None)]
                size, meaning = self._longest_phrase(ahead, tags[-1] if tags else None)
            start, end = ahead[0].start, tokens[at + size - 1].end
            words = " ".join(token.word for token in tokens[at : at + size])
            number = ahead[0].number if meaning.role is Role.NUMBER else None
            tags.append(
                Tag(meaning, text[start:end], words, tokens[at - 1].word if at else "", start, end, number, period)
            )
            at += size
        return self._with_named_ids(text, tags)

    def _code_size(self, text: str, tokens: list[Token], at: int, codes: dict[int, int]) -> int:
        start = tokens[at].start
        if start in codes:
            size = sum(token.start < codes[start] for token in tokens[at:])
            spaced = " " in text[start : codes[start]]
            return 0 if spaced and _is_a_quantity(text, codes[start]) else size
        if self.table.ids.irregular and not text[start - 1 : start].strip("(#:\"“'").strip():
            typed = text[start:].split()[0].rstrip(".,;:?!)\"”'").removesuffix("'s")
            looks_like_code = re.search(r"\d", typed) and not typed.isdigit()
            if looks_like_code and self.table.find(typed, self.caller) is not None:
                return sum(token.start < start + len(typed) for token in tokens[at:])
        return 0

    def _code_meaning(self, code: str, tags: list[Tag]) -> Meaning:
        """An id, unless it is a value of another column, whose codes can have the same shape."""
        named = tags[-1].meaning.columns if tags and tags[-1].role is Role.COLUMN else ()
        if named == (self.table.owner,) and self.table.owner != self.table.id:
            return Meaning(Role.VALUE, columns=named, values={self.table.owner: (code,)})
        value = self.vocabulary.value(words_of(code), self.caller.is_staff)
        return value if value and self.table.find(code, self.caller) is None else Meaning(Role.ID)

    def _longest_phrase(self, tokens: list[Token], previous: Tag | None) -> tuple[int, Meaning]:
        for size in range(min(len(tokens), self.vocabulary.longest), 0, -1):
            meaning = self._meaning(tokens[:size], previous)
            # In "above 5 and below 9", "and below" starts a comparison and does not end one.
            takes_a_number = any(token.number is not None or token.word in "$₹€£" for token in tokens[size : size + 1])
            if meaning and not (meaning.role is Role.ONWARD and size > 1 and takes_a_number):
                return size, meaning
        return 1, Meaning(Role.UNKNOWN if tokens[0].number is None else Role.NUMBER)

    def _meaning(self, tokens: list[Token], previous: Tag | None) -> Meaning | None:
        vocabulary, words = self.vocabulary, [token.word for token in tokens]
        grammar = vocabulary.grammar.get(tuple(words))
        if grammar and words[:2] == ["can", "i"] and previous and previous.role is not Role.FILLER:
            return None  # polite at the start of a question, and about permission after "how many"
        if vocabulary.is_noun(words):
            return Meaning(Role.NOUN)
        if words[0] in WORKERS and self.table.owners_repeat:
            grammar = None  # the rows are things that people have, and their owners need not be staff
        if len(words) > 1 and words[-1] == "count" and vocabulary.is_noun(words[:-1]):
            return None  # asks for a count, even beside a column of that name
        compares = (first := vocabulary.grammar.get((words[0],))) and first.role is Role.COMPARE
        column = None if compares else vocabulary.column(words)
        value = vocabulary.value(words, self.caller.is_staff)
        after_column = previous is not None and previous.role is Role.COLUMN
        if value and (grammar or tokens[0].number is not None) and len(words) == 1:
            # IT, US, A and 2 are values only where they cannot be plain words.
            as_stored = previous is not None and any(tokens[0].typed in values for values in value.values.values())
            placed = previous is not None and previous.words in _BEFORE_A_VALUE and words[0] not in ("a", "the", "all")
            if not (as_stored and after_column) and not (grammar and (placed or (as_stored and words[0] != "i"))):
                value = None
        if value and words == ["other"] and tokens[0].typed.islower() and not after_column:
            value = None  # "how many other orders" does not ask for the kind Other
        if column and grammar and grammar.role is not Role.FUNCTION and len(words) == 1:
            return column if grammar.role is Role.FILLER else grammar
        if value and column:
            return value if after_column or column.columns != value.columns else column
        hidden = Meaning(Role.UNKNOWN) if vocabulary.is_hidden(words) else None
        return column or value or grammar or hidden or vocabulary.column(words, loose=True)

    def _with_named_ids(self, text: str, tags: list[Tag]) -> list[Tag]:
        """Makes ids of "order 1024", "id #7" and "orders 1, 2 and 4", and drops the words that introduced them."""
        result: list[Tag] = []
        for at, tag in enumerate(tags):
            cue = self._cue_size(result)
            in_a_list = re.search(r"I[ao]?$", letters(result[-2:])) and tag.role is Role.NUMBER
            if tag.role is Role.ID or ((cue or in_a_list) and self._could_be_id(text, tags, at, result[-cue:])):
                first = result[-cue] if cue else tag
                del result[len(result) - cue :]
                tag = replace(tag.as_role(Role.ID), start=first.start, before=first.before)
            result.append(tag)
        return result

    def _cue_size(self, tags: list[Tag]) -> int:
        size = 0
        for tag in reversed(tags[-4:]):
            short = tag.role is Role.UNKNOWN and len(tag.words) >= 3
            abbreviated = short and any(noun.startswith(tag.words) for noun in self.table.nouns)
            names_a_row = tag.role is Role.NOUN or tag.words in ("record", "records") or abbreviated
            if names_a_row or (tag.meaning.columns == (self.table.id,) and not tag.meaning.loose):
                return size + 1
            if tag.words not in ID_WORDS:
                break
            size += 1
        said = {tag.words for tag in tags[len(tags) - size :]}
        # "patient id 7" and "form number 7" are the ids of something else.
        of_another = len(tags) > size and tags[-size - 1].role in (Role.COLUMN, Role.UNKNOWN)
        return size if said & {"id", "ids"} and not of_another else 0

    def _could_be_id(self, text: str, tags: list[Tag], at: int, cue: list[Tag]) -> bool:
        tag, following = tags[at], letters(tags[at + 1 : at + 3])
        if tag.role is Role.UNKNOWN:
            coded = re.search(r"\d", tag.text) and len(tag.text) > 4
            return bool(self.table.ids.irregular and (coded or self.table.find(tag.text, self.caller) is not None))
        if tag.role is not Role.NUMBER or not tag.text.isdigit() or _is_a_quantity(text, tag.end):
            return False
        if cue[0].before in INDEFINITE or following.startswith(Role.ONWARD):
            return False
        if cue[-1].role is Role.NOUN and cue[-1].is_plural:
            return bool(re.match(r"[ao]?9", following))
        is_joined = following.startswith(Role.UNKNOWN) and not text[tag.end : tags[at + 1].start].strip()
        modifies_a_word = is_joined and tags[at + 1].words not in WHOLE_RECORD
        return not modifies_a_word or len(cue) > 1 or Role.COLUMN in letters(tags) or cue[0].before in _BEFORE_A_NAME


def _is_a_quantity(text: str, end: int) -> bool:
    after = re.match(r"[(/:]\w|[\s-]*(\w+|[%+])", text[end:])
    return bool(after and (not after[1] or singular(after[1].lower()) in UNITS))


def _period(words: list[str]) -> tuple[int, tuple[date, date]] | None:
    """The days that the first words name, and how many words that takes."""
    text, today = " ".join(words[:3]), date.today()
    month = "|".join(_MONTHS)
    with suppress(ValueError):  # 31 February stays a string of unknown words
        if re.fullmatch(r"\d{4}-\d\d-\d\d", words[0]):
            return 1, (date.fromisoformat(words[0]),) * 2
        if found := re.fullmatch(rf"(?:(\d\d?)(?:st|nd|rd|th)? ({month})|({month}) (\d\d?)\w?\w?) (\d{{4}})", text):
            day = date(int(found[5]), _MONTHS[found[2] or found[3]], int(found[1] or found[4]))
            return 3, (day, day)
        if found := re.match(rf"({month}) (\d{{4}})\b", text):
            return 2, _month(int(found[2]), _MONTHS[found[1]])
    if words[0] == "today":
        return 1, (today, today)
    if found := re.match(r"(this|last) (year|month)\b", text):
        back = found[1] == "last"
        if found[2] == "year":
            return 2, year_period(today.year - back)
        year, month_before = divmod(today.year * 12 + today.month - 1 - back, 12)
        return 2, _month(year, month_before + 1)
    return None


def year_period(year: int) -> tuple[date, date]:
    return date(year, 1, 1), date(year, 12, 31)


def _month(year: int, month: int) -> tuple[date, date]:
    return date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1])
