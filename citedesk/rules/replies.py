"""A short reply to the desk's question about one fact: "44", "no", "14 months", "skip"."""

import re
from datetime import date

from citedesk.rules.case import Case, Statement, Unused, rule_out
from citedesk.rules.note_words import CUES, NUMBER_WORDS, Cue
from citedesk.rules.notes import read_note
from citedesk.rules.policy import Fact, Policy, Scalar, plain
from citedesk.rules.units import UnitError, in_policy_unit

_MAX_REPLY_WORDS = 10
_LOOSE_AMOUNTS = ("few", "couple", "several", "half", "since")
_YES = r"(?:yes|yeah|yep|y|true|correct)(?:,? (?:i|s?he|they|there|it) (?:is|am|are|has|have|does|do))?"
_NO = (
    r"(?:(?:no|nope),? )?(?:no|nope|n|false|never|neither|(?:none|neither)(?: of (?:them|these|those))?"
    r"|(?:i|s?he|they|there|it) (?:is|am|are|has|have|does|do)(?: not|n't))"
)
_NUMBER = re.compile(r"(?:(?:it|s?he|i)(?: is| am|'s|'m) )?(\d{1,12}(?:\.\d+)?) ?(%|[^\W\d][\w/^]*)?(?: old)?")


def read_reply(text: str, fact: Fact, policy: Policy, today: date) -> Case:
    """The reply may go on to give other facts, as in "no, and the score is 31"."""
    if case := _short_reply(text, fact, today):
        return case
    lead, *more = re.split(r"[,.;] ", text, maxsplit=1)
    rest = read_note(more[0] if more else "", policy, today)
    is_further_facts = rest.statements and not rest.mentions(fact.name)
    if is_further_facts and (case := _short_reply(lead, fact, today)) and case.statements:
        case.add(rest)
        return case
    case = read_note(text, policy, today)
    if case.mentions(fact.name):
        return case
    labelled = read_note(f"{fact.label}: {re.sub(r'(?i)^yes[,.]? ', '', text)}", policy, today)
    if any(each.fact == fact.name for each in labelled.statements) and (fact.kind == "set" or not case.statements):
        return labelled
    return case


def looks_like_a_reply(text: str) -> bool:
    """Even one that cannot be used, such as "about a year". A bare topic, such as "notice period", does not."""
    words = re.findall(r"[\w'-]+", text.casefold())
    has_amount = any(word[0].isdigit() or word in NUMBER_WORDS or word in _LOOSE_AMOUNTS for word in words)
    is_hedged = any(CUES.get(word) in (Cue.DOUBT, Cue.NEGATION, Cue.PAST) for word in words[:2])
    is_short = len(words) <= _MAX_REPLY_WORDS
    is_one_word = text.strip(" .!").isalpha()
    return is_one_word or (is_short and (has_amount or is_hedged or "yes" in words))


def _short_reply(text: str, fact: Fact, today: date) -> Case | None:
    reply = plain(text).replace("’", "'").strip(" .!")
    reply = re.sub(r"^an?(?= (?:year|month|week|day))", "1", reply)
    reply = re.sub(r"^\w+", lambda word: str(NUMBER_WORDS.get(word[0], word[0])), reply)

    def stating(value: Scalar) -> Case:
        return Case(today, [Statement(fact=fact.name, value=value, words=text, origin="chat")])

    if fact.kind == "number":
        if not (found := _NUMBER.fullmatch(reply)):
            return None
        try:
            return stating(in_policy_unit(fact, float(found[1]), found[2], unit_is_understood=True))
        except UnitError as error:
            unused = Case(today, unused=[Unused(fact=fact.name, words=text, reason=str(error))])
            return None if found[2] and found[2] in ("f", "m", "yo") else unused
    if fact.kind != "boolean" and (term := fact.term_for(reply)) in fact.terms:
        return stating(term)
    if re.fullmatch(_NO, reply) or (fact.kind == "text" and reply == "other"):
        return stating(False) if fact.kind == "boolean" else Case(today, rule_out(fact, text, "chat"))
    if re.fullmatch(_YES, reply):
        if fact.kind == "boolean" or len(fact.terms) == 1:
            return stating(fact.kind == "boolean" or fact.terms[0])
        which = f"I need to know which: {', '.join(map(str, fact.terms))}"
        return Case(today, unused=[Unused(fact=fact.name, words=text, reason=which)])
    return None
