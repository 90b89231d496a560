"""Whose rules a question asks for, where it says: "and in the UK?", "for L3", "I'm in London"."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from citedesk.models.language import likeliest, load_prompt
from citedesk.models.serving import BUNDLED
from citedesk.scoping.traits import Mention, Trait
from citedesk.text.words import topics

_OWN, _RULES, _JOURNEY, _ASIDE = "own", "rules", "journey", "aside"
# These only tidy the question once a name is taken out of it.
_PEOPLE = r"(?:employees?|staff|people|colleagues?|workers?|folks|someone|those|team|office|ones?)"
_LEAD = re.compile(
    rf"\b(?:(?:for (?:the |our )?{_PEOPLE} )?(?:based )?(?:in|for|at)(?: an?)?|vs\.?|versus|and|or)(?: the| our)? $"
    r"|(?:\bthe )?$",
    re.IGNORECASE,
)
_TAIL = re.compile(rf"(?:'s|[ -]based)?(?: {_PEOPLE}\b)?", re.IGNORECASE)
_READ_CHARS = 120
_FILLERS = topics("im same how based located employed work live sorry mean meant ok okay thanks instead")


@dataclass(frozen=True)
class Naming:
    values: dict[str, list[str]]  # by column, in the question's order
    about_oneself: set[str]  # the columns of "I'm in London"
    whole_tables: frozenset[str]  # the columns of a journey's end, or of "by grade"
    rest: str  # the question without the names

    @property
    def is_all(self) -> bool:
        """The message says nothing but whose rules."""
        return bool(self.values) and not topics(self.rest) - _FILLERS


def read_naming(text: str, traits: Iterable[Trait], expected: str = "", meant: Collection[str] = ()) -> Naming:
    """`expected` is the column that the desk has just asked for. Names in the `meant` columns need no reading."""
    text = (text.lower() if text.isupper() and len(text) > 3 else text).replace("’", "'")
    values: dict[str, list[str]] = {}
    oneself, whole, spans = set[str](), set[str](), list[tuple[int, int]]()
    for trait in traits:
        noun = re.escape(trait.noun.rpartition(" ")[2].removesuffix("y"))
        if re.search(rf"\b(?:all|each|every|by|per|other|different|across)(?: the)? {noun}", text, re.IGNORECASE):
            whole.add(trait.column)
        is_reply = trait.column == expected and len(text.split()) <= 2
        for mention in trait.mentions(text.upper() if is_reply else text, bare=is_reply, implied=True):
            role = _RULES if is_reply or trait.column in meant else _role(text, mention)
            if role == _JOURNEY and trait.is_place:
                whole.add(trait.column)
            elif mention.values and (role != _ASIDE or trait.is_ranked):
                spans.append(_span(text, mention, role))
                oneself |= {trait.column} if role == _OWN else set()
                values[trait.column] = list(dict.fromkeys([*values.get(trait.column, []), min(mention.values)]))
    rest = "".join(char for at, char in enumerate(text) if not any(start <= at < end for start, end in spans))
    return Naming(values, oneself, frozenset(whole), re.sub(r" (?=[?,.])", "", " ".join(rest.split())).lstrip(",.;:- "))


def _role(text: str, mention: Mention) -> str:
    masked = f"{text[: mention.start][-_READ_CHARS:]}Zeta{text[mention.end :][:_READ_CHARS]}"
    return likeliest(BUNDLED, load_prompt(__package__, "names"), masked, (_OWN, _RULES, _JOURNEY, _ASIDE))[0]


def _span(text: str, mention: Mention, role: str) -> tuple[int, int]:
    """The name with the words that only lead to it, or its whole clause if that is "I'm based in Munich"."""
    lead, tail = _LEAD.search(text[: mention.start]), _TAIL.match(text, mention.end)
    assert lead and tail
    clause = re.split(r"[,.;?]", text[: mention.start])[-1]
    is_all_of_it = role == _OWN and not topics(clause) - _FILLERS
    return mention.start - len(clause) if is_all_of_it else lead.start(), tail.end()
