"""A note cut into tokens: the policy's own words, numbers with their units, dates, and all other words."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from citedesk.rules.note_words import CUES, KNOWN, NUMBER_WORDS, SEXES, Cue
from citedesk.rules.policy import Fact, Policy, Scalar

_TOKEN = re.compile(
    r"""(?P<date>\d{4}-\d\d-\d\d|\d{1,2}/(?:\d{1,2}/)?\d{4}|\d{1,2}/\d{1,2}/\d\d)
    |(?P<number>(?<![\w.])\.\d+|\d+(?:\.\d+|(?:,\d+)+(?:\.\d+)?)?)
    |(?P<word>(?:[rhyw]/o|s/p|n/a)\b|w/|y\.o\b\.?|[^\W\d_][^\W_]*(?:'[a-z]+)?|\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_UNIT = re.compile(r" ?(%|°?/?[^\W\d_]+\^?[23]?(?:/(?:1\.73 ?)?[^\W\d_]+\^?[23]?)*)")
_AGE_ENDING = re.compile(
    r"[ -]?(?:(?P<unit>years?|yrs?|months?|mos?|weeks?|days?)[ -](?:old|of age)|y/?o|y\.o\.?)(?: ?(?P<sex>[fm]))?(?!\w)"
    r"|[ /]?(?P<only_sex>[fm]|female|male|woman|man)(?![\w/])",
    re.IGNORECASE,
)
_AFTER_THE_SEX = re.compile(r"(?:female|male|woman|man), ", re.IGNORECASE)
_SUFFIX = re.compile(r"(?<=\w{4})(?:ions?|ed|ing|ies|es|s|y|(?<=an)cy|(?<=an)t|e)$")
_MAX_SHORTHAND_AGE = 94  # above this, 99F is as likely a temperature


@dataclass(frozen=True)
class Target:
    fact: Fact
    term: Scalar | None  # None where the note names the fact itself


@dataclass(frozen=True)
class Token:
    kind: Literal["word", "number", "date", "year", "mention"]
    text: str
    start: int
    end: int
    unit: str | None = None
    targets: tuple[Target, ...] = ()

    @property
    def cue(self) -> Cue | None:
        return Cue.PAST if self.kind == "year" else CUES.get(self.text) if self.kind == "word" else None

    @property
    def is_measure(self) -> bool:
        return any(target.fact.kind == "number" for target in self.targets)


def tokenize(line: str, offset: int, policy: Policy) -> list[Token]:
    tokens = list(_with_units(line, _with_known_phrases(_raw(line), policy), policy))
    return [replace(token, start=token.start + offset, end=token.end + offset) for token in tokens]


def _raw(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text.replace("’", "'")):
        word, (start, end) = found[0].casefold().removesuffix("'s"), found.span()
        if word in "-–—":
            around = text[max(start - 1, 0) : end + 1]
            if re.fullmatch(r"\w-[^\W\d]|[^\W\d]-\w", around):
                continue  # a hyphen inside a word
            word = ":" if re.fullmatch(r"\s.\s", around) and text[end:].strip() else word
        if word in NUMBER_WORDS:
            tokens.append(Token("number", str(NUMBER_WORDS[word]), start, end))
        else:
            tokens.append(Token("date" if found["date"] else "number" if found["number"] else "word", word, start, end))
    return tokens


def _key(tokens: list[Token]) -> tuple[str, ...]:
    return tuple(_SUFFIX.sub("", token.text) for token in tokens)


@lru_cache(maxsize=64)
def _mentions(policy: Policy) -> dict[tuple[str, ...], tuple[Target, ...]]:
    index: dict[tuple[str, ...], list[Target]] = defaultdict(list)
    for fact in policy.facts.values():
        spellings: list[tuple[str, Scalar | None]] = [
            (name, None)
            for name in fact.names
            if fact.kind in ("number", "boolean") or not set(name.casefold().split()) <= KNOWN  # "family history"
        ]
        for term in fact.terms if fact.kind in ("set", "text") else ():
            for word in (str(term).replace("_", " "), *fact.vocabulary(term).synonyms):
                # An everyday word, such as "never", is a value only straight after the fact's name.
                is_everyday = word.casefold() in KNOWN and not fact.is_sex
                spellings += [(f"{name}: {word}", term) for name in fact.names] if is_everyday else [(word, term)]
        for spelling, value in spellings:
            targets = index[_key(_raw(spelling))]
            if not any(each.fact is fact and each.term == value for each in targets):
                targets.append(Target(fact, value))
    return {key: tuple(targets) for key, targets in index.items() if key}


def _with_known_phrases(tokens: list[Token], policy: Policy) -> list[Token]:
    """Joins the longest run of tokens that the policy, or else the reader, knows as one thing."""
    mentions, key, joined, at = _mentions(policy), _key(tokens), [], 0
    longest = max([3, *map(len, mentions)])
    while at < len(tokens):
        token, length = tokens[at], 1
        for size in range(min(longest, len(tokens) - at), 0, -1):
            text, end = " ".join(each.text for each in tokens[at : at + size]), tokens[at + size - 1].end
            if targets := mentions.get(key[at : at + size]):
                token, length = Token("mention", text, token.start, end, targets=targets), size
                break
            if text in KNOWN:
                token, length = Token("word", text, token.start, end), size
                break
        joined.append(token)
        at += length
    return joined


def _with_units(line: str, tokens: list[Token], policy: Policy) -> Iterator[Token]:
    taken_until = 0
    for at, token in enumerate(tokens):
        if token.start < taken_until:
            continue
        if token.kind != "number":
            yield token
            continue
        before, after = tokens[at - 1] if at else None, tokens[at + 1] if at + 1 < len(tokens) else None
        if age := _as_age(line, token, before, after, policy):
            yield from age
            taken_until = age[-1].end
        elif (unit := _UNIT.match(line, token.end)) and after and after.kind == "word" and _is_unit(unit[1]):
            yield replace(token, unit=unit[1], end=unit.end())
            taken_until = unit.end()
        else:
            is_value = before is not None and (before.is_measure or before.text in (":", "=", "is"))
            yield replace(token, kind="year") if re.fullmatch(r"(19|20)\d\d", token.text) and not is_value else token


def _is_unit(word: str) -> bool:
    return word.casefold() not in KNOWN


def _as_age(line: str, number: Token, before: Token | None, after: Token | None, policy: Policy) -> list[Token]:
    """44F, 44 y/o, 44-year-old and "I am 44", as the tokens of "age 44 years female"."""
    ending = _AGE_ENDING.match(line, number.end)
    if before and before.is_measure and not before.targets[0].fact.is_age:
        return []  # "height 2 m"
    if ending and ending["only_sex"] and not (number.text.isdigit() and 1 < float(number.text) <= _MAX_SHORTHAND_AGE):
        return []
    if ending and ending["only_sex"] == "m" and before and before.is_measure:
        return []  # "age 18m" may be months
    is_introduced = (before and before.text in ("am", "i'm")) or _AFTER_THE_SEX.fullmatch(line, 0, number.start)
    if not ending and not (is_introduced and (not after or after.text in (",", ".", "and"))):
        return []
    end = ending.end() if ending else number.end
    ages = tuple(Target(fact, None) for fact in policy.facts.values() if fact.is_age)
    tokens = [replace(number, unit=(ending and ending["unit"]) or "years", end=end)]
    if not ages:
        tokens = [Token("word", "adult", number.start, end)]  # of no interest, and in nobody's way
    elif not (before and before.is_measure):
        tokens.insert(0, Token("mention", "age", number.start, end, targets=ages))
    if sex := ending and (ending["sex"] or ending["only_sex"]):
        tokens += _with_known_phrases([Token("word", SEXES[sex.lower()], number.start, end)], policy)
    return tokens
