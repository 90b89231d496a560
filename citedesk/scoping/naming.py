"""Whose rules a question asks for, where it says: "and in the UK?", "for L3", "I'm in London"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from citedesk.scoping.traits import Mention, Trait
from citedesk.text.words import topics

_SOMEBODY_ELSE = re.compile(r"\b(?:my|our|your|their|the|line|hiring) (?:\w+ )?$", re.IGNORECASE)
_DESTINATION = re.compile(
    r"\b(?:to|visit(?:ing)?|(?:trip|on holiday|on vacation|conference) in) (?:the )?$", re.IGNORECASE
)
_NO_JOURNEY = re.compile(r"\b(?:mov|transfer|relocat|appl|compar)\w* (?:\w+ )?to (?:the )?$", re.IGNORECASE)
_PEOPLE = r"(?:employees?|staff|people|colleagues?|workers?|folks|someone|those|team|office|ones?)"
_ONESELF = r"(?:i(?:'?m| am| work| live)|as)(?: (?:based|located|working|employed))?(?: (?:in|from|at|an?|on))*"
_LEAD = re.compile(
    rf"\b(?:(?P<self>(?:if |since )?{_ONESELF})|(?:for (?:the |our )?{_PEOPLE} )?(?:based )?(?:in|for|at)(?: an?)?"
    r"|vs\.?|versus|and|or)(?: the| our)? $|(?:\bthe )?$",
    re.IGNORECASE,
)
_TAIL = re.compile(rf"(?:'s|[ -]based)?(?: {_PEOPLE}\b)?", re.IGNORECASE)
_FILLERS = topics("same how based work live sorry mean meant ok okay thanks instead")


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


def read_naming(text: str, traits: Iterable[Trait], expected: str = "") -> Naming:
    """`expected` is the column that the desk has just asked for."""
    text = (text.lower() if text.isupper() and len(text) > 3 else text).replace("’", "'")
    values: dict[str, list[str]] = {}
    oneself, whole, spans = set[str](), set[str](), list[tuple[int, int]]()
    for trait in traits:
        noun = re.escape(trait.noun.rpartition(" ")[2].removesuffix("y"))
        if re.search(rf"\b(?:all|each|every|by|per|other|different|across)(?: the)? {noun}", text, re.IGNORECASE):
            whole.add(trait.column)
        is_reply = trait.column == expected and len(text.split()) <= 2
        for mention in trait.mentions(text.upper() if is_reply else text, bare=is_reply, implied=True):
            before = text[: mention.start]
            if trait.is_place and _DESTINATION.search(before) and not _NO_JOURNEY.search(before):
                whole.add(trait.column)
            elif mention.values and _names_a_group(trait, mention, text):
                lead, tail = _LEAD.search(before), _TAIL.match(text, mention.end)
                assert lead and tail
                spans.append((lead.start(), tail.end()))
                oneself |= {trait.column} if lead["self"] and not lead["self"].lower().startswith("if") else set()
                values[trait.column] = list(dict.fromkeys([*values.get(trait.column, []), min(mention.values)]))
    rest = "".join(char for at, char in enumerate(text) if not any(start <= at < end for start, end in spans))
    return Naming(values, oneself, frozenset(whole), re.sub(r" (?=[?,.])", "", " ".join(rest.split())).lstrip(",.;:- "))


def _names_a_group(trait: Trait, mention: Mention, text: str) -> bool:
    """In "must my manager approve it?", Manager is nobody's level."""
    return trait.is_place or trait.is_ranked or not _SOMEBODY_ELSE.search(text[: mention.start])
