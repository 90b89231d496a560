"""A question as a row of terms: names from the table, words of the vocabulary, numbers, and what is neither."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rapidfuzz import process
from rapidfuzz.distance import OSA

from citedesk.market.formatting import SCALES
from citedesk.market.names import JOINERS, Name, NameIndex, fold, singular
from citedesk.market.vocabulary import NUMBER_WORDS, known_words, phrases
from citedesk.tables.names import name_words

_WORD = re.compile(r"(?<![\w.])-\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)+|[^\W_]+|[%<>,;+&]")
_NUMBER = re.compile(r"(-?\d+(?:,\d{2,3})*(?:\.\d+)?)([a-z]*)")
_MARKS = {",", ";", "+", "&"}
_LONGEST_PHRASE = 5


@dataclass
class Term:
    tag: str
    start: int
    end: int
    value: str = ""
    number: float = 0
    is_market_talk: bool = False
    names: list[Name] = field(default_factory=list)
    is_sure: bool = True  # False where the words are only a stray part of the one name that holds them
    is_misspelt: bool = False


@dataclass(frozen=True)
class Lexicon:
    """What one table adds to the vocabulary."""

    names: NameIndex
    levels: Sequence[str] = ()
    periods: Sequence[str] = ()
    player: str | None = None
    topic: str = ""  # the title and the file's name, whose words narrow nothing


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


class Scanner:
    def __init__(self, lexicon: Lexicon) -> None:
        self._names = lexicon.names
        topic = {(singular(word),): ("topic", "", False) for word in name_words(lexicon.topic) if word.isalpha()}
        self._phrases = topic | phrases()
        self._abbreviations = {}
        if lexicon.player:
            self._phrases[tuple(map(singular, name_words(lexicon.player)))] = ("kind", "competitors", False)
        for level in lexicon.levels:
            words = tuple(map(singular, name_words(level)))
            short = tuple(word for word in words if word not in ("name", "desc", "description")) or words
            for phrase in (words, short, ("".join(words),)):
                self._phrases[phrase] = ("level", level, True)
            if len(short) == 1 and len(short[0]) >= 3 and short[0] == _consonants(short[0]):
                self._abbreviations[short[0]] = level
        for period in lexicon.periods:
            for phrase in (tuple(map(singular, words_of(period))), tuple(re.findall(r"(?:19|20)\d\d", period))):
                self._phrases.setdefault(phrase, ("period", period, False))
        self._known = known_words() | {word for phrase in self._phrases if phrase not in topic for word in phrase}
        self._spellable = sorted(word for word in self._known if len(word) >= 6)

    def scan(self, words: Sequence[str]) -> list[Term]:
        tokens = [self._respell(singular(word)) for word in words]
        # "A and B" are two spaces, and so is "A with B" in a comparison, unless a combination is spoken of.
        is_comparison = any(self._phrases.get((token,), ("", ""))[1] == "compare" for token in tokens)
        joins = {"+", "plus"} if is_comparison else {"+", "plus", "with"}
        if "combination" in tokens and not is_comparison:
            joins |= {"and", "&"}
        terms: list[Term] = []
        at = 0
        while at < len(tokens):
            options = [self._phrase(tokens, at), _number(tokens, at), self._name(tokens, at, joins)]
            found = [term for term in options if term]
            best = max(found, key=lambda t: (t.end, t.tag != "topic"), default=Term("unknown", at, at + 1))
            if tokens[at] not in _MARKS:
                terms.append(best)
            at = best.end
        return terms

    def _respell(self, token: str) -> str:
        if level := self._abbreviations.get(_consonants(token)):
            return token if self._names.knows(token) else singular(name_words(level)[0])
        if len(token) < 6 or token in self._known or self._names.knows(token) or self._names.spellings(token):
            return token
        near = process.extractOne(token, self._spellable, scorer=OSA.distance, score_cutoff=1)
        # Only a letter too many, too few or swapped: another letter often makes another word (wealth, health).
        is_slip = near and near[0][0] == token[0] and (len(near[0]) != len(token) or sorted(near[0]) == sorted(token))
        return near[0] if near and is_slip else token

    def _phrase(self, tokens: Sequence[str], at: int) -> Term | None:
        for end in range(min(len(tokens), at + _LONGEST_PHRASE), at, -1):
            if meaning := self._phrases.get(tuple(tokens[at:end])):
                return Term(meaning[0], at, end, meaning[1], is_market_talk=meaning[2])
        return None

    def _name(self, tokens: Sequence[str], start: int, joins: set[str]) -> Term | None:
        """The longest run of words that are a whole name, or else a part of some names."""
        best, taken, breaks = None, list[str](), set[str]()
        spellings: list[list[str]] = []
        for at in range(start, len(tokens)):
            token = tokens[at]
            if taken and (token in JOINERS or token in _MARKS or token == "%"):
                breaks |= {token} - joins
                continue
            is_known = token in self._known or self._names.knows(token)
            spellings.append([token] if is_known else self._names.spellings(token))
            holders = self._names.holding(spellings)
            holders = [name for name in holders if all(_holds_mark(name, mark) for mark in breaks)]
            if not holders or token in taken:
                break
            taken.append(token)
            whole = [name for name in holders if len(set(name.tokens)) == len(taken)]
            plain = [word in self._known or not any(map(str.isalpha, word)) for word in taken]
            if not (any(plain) and not whole) and not (all(plain) and len(taken) == 1 and taken[0] in self._known):
                names = [name for name in whole if name.tokens == tuple(taken)] or whole or holders
                is_misspelt = [[word] for word in taken] != spellings
                is_begun = any(names[0].tokens[0] in spelling for spelling in spellings)
                # A short word that is one letter from a part of a name is more likely just another word.
                is_sure = bool(whole) or (is_begun and not (is_misspelt and len("".join(taken)) < 7))
                best = Term("name", start, at + 1, names=names, is_sure=is_sure, is_misspelt=is_misspelt)
        return best


def _holds_mark(name: Name, mark: str) -> bool:
    words = words_of(name.label)
    return mark in words or (mark in ("and", "&") and ("and" in words or "&" in words))


def _number(tokens: Sequence[str], at: int) -> Term | None:
    """Its value says how it was written: percent, scaled (5 million) or plain."""
    if match := _NUMBER.fullmatch(tokens[at]):
        number, suffix, end = float(match[1].replace(",", "")), match[2], at + 1
    elif tokens[at] in NUMBER_WORDS:
        number, suffix, end = NUMBER_WORDS[tokens[at]], "", at + 1
    else:
        return None
    if not suffix and end < len(tokens) and (tokens[end] in SCALES or tokens[end] in ("%", "percent")):
        suffix, end = tokens[end], end + 1
    if suffix in ("%", "percent"):
        return Term("number", at, end, "percent", number / 100)
    if suffix:
        return Term("number", at, end, "scaled", number * SCALES[suffix]) if suffix in SCALES else None
    return Term("number", at, end, "plain", number)


def _consonants(word: str) -> str:
    """Gnrc and generic have the same."""
    return word[:1] + re.sub("[aeiou]", "", word[1:])
