"""Which parts of a message are market questions, or replies to one that was asked back."""

import re
from collections.abc import Sequence

from citedesk.market.names import NameIndex, tokens_of
from citedesk.market.reading import head_noun
from citedesk.market.requests import Choice
from citedesk.market.scanning import Scanner, Term, words_of

MAX_WORDS = 80

_OPENERS = "what|which|who|how|why|where|show|list|give|tell"
_PART_END = re.compile(
    rf"(?<=[?!;])\s+|\n+|,?\s+(?:and|also|but)(?: also| then)?\s+(?=(?:{_OPENERS}|when|is|are|can|do|does)\b)"
    rf"|(?:(?<=\.)|,)\s+(?=(?:{_OPENERS}|also)\b)",
    re.IGNORECASE,
)
_ASKING = {"kind", "figure", "most", "least", "keep", "order", "accuracy", "count_of"}
_NARROWING = {"level", "ordinal", "period", "next", "except", "bound", "market"}


def parts_of(text: str) -> list[str]:
    return [part.strip() for part in _PART_END.split(text) if words_of(part)]


def is_about_market(
    words: Sequence[str], terms: Sequence[Term], names: NameIndex, follows: bool, blind: bool = False
) -> bool:
    """Shy, since documents are the default. `blind` says that the table's names were not looked at."""
    tags = {term.tag for term in terms}
    unknown = [words[term.start] for term in terms if term.tag == "unknown"]
    asks = [term for term in terms if term.tag in _ASKING]
    talk = [term for term in terms if term.is_market_talk]
    is_named = any(term.tag == "name" and term.is_sure for term in terms)
    if not unknown:
        if asks and (talk or len(asks) > 1 or tags & {"name", "noun", "market", "own", "number"}):
            return True
        return is_named or bool(talk and "number" in tags) or (follows and bool(asks or tags & _NARROWING))
    if any(term.value == "signals" for term in asks):
        return blind and len(unknown) < 2  # what a signal says is for the documents
    # These open questions of any kind.
    asks = [t for t in asks if t.value not in ("explain", "compare") and words[t.start] not in ("who", "will")]
    if is_named:
        is_comparison = any(term.value == "compare" for term in terms) and len(unknown) < 3
        return is_comparison or bool(talk) or any(term.tag != "order" or "number" in tags for term in asks)
    if not asks:
        return len(unknown) == 1 and any(t.tag == "kind" for t in terms) and bool(names.nearest(unknown[0]))
    if len(talk) > 1 or any(term.tag in ("level", "noun") for term in talk) or (talk and (blind or "market" in tags)):
        return True
    if head_noun(words, terms) and (talk or tags & {"number", "keep"} or len(asks) > 1):
        return True
    return len(unknown) == 1 and (bool(names.nearest(unknown[0])) or (follows and bool(tags & {"one", "them"})))


def chosen_name(reply: str, choice: Choice, scanner: Scanner) -> str | None:
    """The name that a reply gives to a waiting question, if it gives one."""
    if reply.strip() in choice.options:
        return reply.strip()
    words = words_of(reply)[:MAX_WORDS]
    terms = [term for term in scanner.scan(words) if term.tag != "filler"]
    said = set(tokens_of(reply)) - {"one", "i", "mean", "meant", "please"}
    fitting = [option for option in choice.options if said and said <= set(tokens_of(option))]
    picked = [option for option in fitting if said == set(tokens_of(option))] or fitting
    if len(terms) == 1 and terms[0].tag in ("ordinal", "number") and not picked:
        place = int(terms[0].value if terms[0].tag == "ordinal" else terms[0].number)
        picked = choice.options[place - 1 : place] if place > 0 else []
    if words[:1] in (["yes"], ["yeah"], ["yep"]) and len(words) < 3:
        picked = choice.options
    if len(picked) != 1 and not (terms and all(term.tag == "name" for term in terms)):
        return None
    return picked[0] if len(picked) == 1 else reply
