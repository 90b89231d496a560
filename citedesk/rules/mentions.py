"""Where a text has a policy's words."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from citedesk.rules.concepts import spelling
from citedesk.rules.policy import Fact, Policy, Scalar, Vocabulary
from citedesk.text.fuzzy import is_slip
from citedesk.text.words import stem, words

_LONG_WORD = 8  # letters, from which one wrong letter is a slip and not another word

Role = Literal["name", "value", "broader", "related", "different", "test"]


@dataclass(frozen=True)
class Mention:
    fact: Fact
    term: Scalar | None  # None where it names the fact itself
    role: Role
    start: int
    end: int


Meaning = tuple[Fact, Scalar | None, Role]


class Lexicon:
    def __init__(self, policy: Policy) -> None:
        self._abbreviations = {short.casefold(): full for short, full in policy.abbreviations.items()}
        shorts = "|".join(map(re.escape, sorted(self._abbreviations, key=len, reverse=True)))
        self._abbreviation = re.compile(rf"(?<![\w/+-])(?:{shorts or '(?!)'})(?![\w/])", re.IGNORECASE)
        self._meanings: dict[str, list[Meaning]] = {}
        for fact in policy.facts.values():
            for written, meaning in _words_for(fact):
                is_stemmed = fact.kind == "boolean" and written == fact.names[0]
                self._meanings.setdefault(_pattern(written, is_stemmed), []).append(meaning)
        self._meanings.pop("", None)
        self._patterns = [(re.compile(_whole(each), re.IGNORECASE), each) for each in self._meanings]
        content = [
            pattern
            for pattern, meanings in self._meanings.items()
            if any(role in ("value", "test") or (role == "name" and fact.kind != "set") for fact, _, role in meanings)
        ]
        self.content = re.compile(_whole("|".join(content) or "(?!)"), re.IGNORECASE)
        own_words = (word for fact in policy.facts.values() for name, _ in _words_for(fact) for word in words(name))
        self._long_words = {word for word in own_words if len(word) >= _LONG_WORD}

    def spelt_out(self, text: str) -> str:
        """Without the policy's abbreviations, slips in its longer words, or a decimal comma."""
        text = self._abbreviation.sub(lambda found: self._abbreviations.get(found[0].casefold(), found[0]), text)
        text = re.sub(r"(?<=\d)(?=(?:[MF]|y/?o[MF]?)\b)|(?<=\dyo)(?=[MF]\b)|(?<=\bx)(?=\d)", " ", text)  # "44F", "x9"
        text = re.sub(r"\b([3-7]) ?(?:['’]|ft\.?|feet) ?(\d\d?) ?(?:[\"”]|in\b|inches\b)", r"\1 ft \2 inches", text)
        text = re.sub(r"(?<![\d,.])(\d\d?),(\d)(?= ?%| kg| mmol|[.;)]|, |$)", r"\1.\2", text)
        return re.sub(rf"[^\W\d_]{{{_LONG_WORD},}}", self._without_a_slip, text)

    def _without_a_slip(self, found: re.Match[str]) -> str:
        word = found[0].lower()
        meant = [each for each in self._long_words if is_slip(word, each) and not word.startswith(each)]
        return meant[0] if len(meant) == 1 and word not in self._long_words else found[0]

    def mentions(self, text: str) -> list[Mention]:
        """In the text's order. Where two overlap, the longer wins."""
        found = [(match, key) for pattern, key in self._patterns for match in pattern.finditer(text)]
        kept: list[Mention] = []
        for match, key in sorted(found, key=lambda each: -len(each[0][0])):
            span = match.span()
            if all(span == (each.start, each.end) or span[1] <= each.start or each.end <= span[0] for each in kept):
                kept += [Mention(*meaning, *span) for meaning in self._meanings[key]]
        distinct = {(each.fact.name, each.term, each.start): each for each in reversed(kept)}.values()
        return sorted((each for each in distinct if each.role != "different"), key=lambda each: each.start)


@lru_cache(maxsize=64)
def lexicon(policy: Policy) -> Lexicon:
    return Lexicon(policy)


def _words_for(fact: Fact) -> list[tuple[str, Meaning]]:
    is_flag = fact.kind == "boolean"
    names = [name for name in fact.names if name != "history"]  # alone, it is the history of anything
    found: list[tuple[str, Meaning]] = [(name, (fact, True if is_flag else None, "name")) for name in names]
    found += [(name, (fact, True, "test")) for name in fact.options.tests if is_flag]
    entries: list[tuple[Scalar | None, Vocabulary]] = [(True if is_flag else None, fact.options)]
    for term in fact.terms if fact.kind != "number" else ():
        vocabulary = fact.vocabulary(term)
        found += [(name, (fact, term, "value")) for name in (*([] if is_flag else [str(term)]), *vocabulary.synonyms)]
        entries.append((term, vocabulary))
    roles: tuple[Role, ...] = ("broader", "related", "different")
    return found + [
        (name, (fact, term, role)) for term, entry in entries for role in roles for name in getattr(entry, role)
    ]


def _pattern(written: str, is_stemmed: bool) -> str:
    parts = spelling(written)
    if is_stemmed and parts:
        parts[-1] = stem(parts[-1])
    spelt = [re.sub("(?<=.)e(?=.)", "[ao]?e", re.escape(part)).replace("or", "ou?r") for part in parts]
    # A scan makes a letter of the 1 in "A1c".
    spelt = ["[1il]" if part == "1" and 0 < place < len(spelt) - 1 else part for place, part in enumerate(spelt)]
    ending = r"[^\W\d]*" if is_stemmed else "s?"
    return r"(?:['’]s?)?[ /-]?".join(spelt) + ending if parts else ""


def _whole(pattern: str) -> str:
    return rf"(?<![^\W_])(?:{pattern})(?![^\W\d_])(?!(?<=\d)\d)"
