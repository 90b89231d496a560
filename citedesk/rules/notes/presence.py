"""Whether something that the policy names is there: a condition, a medicine, a yes-or-no fact."""

import re
from dataclasses import dataclass
from statistics import mean

from citedesk.rules.case import Statement
from citedesk.rules.kin import names_only_others
from citedesk.rules.mentions import Mention, lexicon
from citedesk.rules.notes.inquiry import CONCEIVABLE, LIKELY, SURE, Inquiry
from citedesk.rules.notes.questions import PRESENCES
from citedesk.rules.notes.sentences import Sentence
from citedesk.rules.policy import Fact, Scalar, comparable
from citedesk.text.negation import is_negative

_LIST_WORDS = 10  # in a longer sentence, a list's name is not all that is denied
_OR = re.compile(r" ?/ ?|,? n?or ")
_UNSURE = "the reading is not sure"


@dataclass(frozen=True)
class _Chances:
    present: float
    absent: float
    suspected: float


def read_presence(inquiry: Inquiry, sentence: Sentence) -> None:
    for mention in sentence.mentions:
        fact = mention.fact
        if fact.kind == "boolean":
            _read_flag(inquiry, sentence, mention)
        elif fact.kind == "set" and mention.term is None:
            _read_whole_list(inquiry, sentence, mention)
        elif fact.kind != "number" and mention.term is not None and _is_about(inquiry, sentence, mention):
            _read_term(inquiry, sentence, mention, mention.term)


def _chances(inquiry: Inquiry, sentence: Sentence, mention: Mention) -> _Chances:
    fact = mention.fact
    answers = [
        inquiry.ask("presence", sentence.marked(each.start, each.end)) for each in _listed_with(mention, sentence)
    ]
    of = {kind: mean(answer[kind] for answer in answers) for kind in PRESENCES}
    if fact.of_family:
        is_kin = not names_only_others(sentence.text)
        return _Chances(of["relative has"] * is_kin, of["family lacks"] + of["both lack"], of["relative may have"])
    is_lasting = fact.counts_the_past or mention.term is False  # what is listed under `false` settles it for good
    return _Chances(
        present=of["has"] + of["had"] * is_lasting,
        absent=of["lacks"] + of["both lack"] + of["lacks now"] * (not fact.counts_the_past),
        suspected=of["may have"],
    )


def _listed_with(mention: Mention, sentence: Sentence) -> list[Mention]:
    """What is said of "A or B" is said of both, so their readings are pooled."""
    runs: list[list[Mention]] = []
    for each in (each for each in sentence.mentions if each.fact is mention.fact):
        is_joined = runs and each.term is not None and _OR.fullmatch(sentence.text, runs[-1][-1].end, each.start)
        runs.append([*runs.pop(), each] if is_joined else [each])
    return next(run for run in runs if mention in run)


def _is_about(inquiry: Inquiry, sentence: Sentence, mention: Mention) -> bool:
    """A bare value could belong to any fact, unless the policy lists it or the note names the fact."""
    fact = mention.fact
    if mention.role == "related" and any(
        each.term == mention.term and each.role == "value" for each in sentence.mentions
    ):
        return False
    if fact.resource in ("Condition", "Medication", "FamilyMemberHistory"):
        return True
    nearby = [*sentence.mentions, *lexicon(inquiry.policy).mentions(sentence.lead)]
    is_named = any(each.fact is fact and each.term is None for each in nearby)
    is_named = is_named or (fact.resource == "AllergyIntolerance" and "allerg" in sentence.text.casefold())
    is_listed = comparable(mention.term or "") in map(comparable, fact.options.values) and not fact.resource
    return not fact.is_sex and (is_named or is_listed)


def _read_term(inquiry: Inquiry, sentence: Sentence, mention: Mention, term: Scalar) -> None:
    fact, chances, case = mention.fact, _chances(inquiry, sentence, mention), inquiry.case
    is_named, possible = mention.role == "value", chances.present + chances.suspected
    if chances.present >= SURE and is_named:
        if len(choices := _alternatives(sentence, fact)) > 1:
            value = " or ".join(map(str, choices))
            case.statements += [
                Statement(fact=fact.name, value=value, one_of=choices, words=sentence.quote, origin="note")
            ]
        else:
            inquiry.state(fact, sentence, term, None)
    elif chances.absent >= SURE and mention.role != "related":
        inquiry.state(fact, sentence, term, None, holds=False)
    elif possible >= (SURE if mention.role == "related" else CONCEIVABLE):
        reason = "it is not certain" if chances.suspected >= LIKELY else _UNSURE
        case.doubt(fact, sentence.quote, reason if is_named else f"it may or may not be {term}", term, contests=True)
    elif chances.absent >= LIKELY and mention.role != "related":
        case.doubt(fact, sentence.quote, _UNSURE, term, holds=False)
    elif is_named:
        whom = "a blood relative" if fact.of_family else f"the {inquiry.policy.subject}"
        case.doubt(fact, sentence.quote, f"it does not say whether that is so of {whom}")


def _alternatives(sentence: Sentence, fact: Fact) -> list[Scalar]:
    """A yes to "A, B or C" does not say which."""
    named = [each for each in sentence.mentions if each.fact is fact and each.role == "value"]
    is_a_choice = re.search(r"\bor\b", sentence.text[named[0].end : named[-1].start])
    return list(dict.fromkeys(each.term for each in named if each.term is not None and is_a_choice))


def _read_whole_list(inquiry: Inquiry, sentence: Sentence, mention: Mention) -> None:
    """ "No allergies" rules out each of them."""
    fact = mention.fact
    has_members = any(each.fact is fact and each.term is not None for each in sentence.mentions)
    words_after = len(sentence.text[mention.end :].split())
    says_more = any(map(str.isalpha, sentence.text[: mention.start] + sentence.text[mention.end :]))
    if mention.role != "name" or has_members or words_after > _LIST_WORDS or not says_more:
        return
    absent = _chances(inquiry, sentence, mention).absent
    if absent >= SURE and not fact.counts_the_past:  # "She has gout. No family history." may mean only: of gout
        for term in fact.terms:
            inquiry.state(fact, sentence, term, None, holds=False)
    elif absent >= LIKELY:
        inquiry.case.doubt(fact, sentence.quote, "it may not rule out all of it", *fact.terms, holds=False)


def _read_flag(inquiry: Inquiry, sentence: Sentence, mention: Mention) -> None:
    fact, chances, case = mention.fact, _chances(inquiry, sentence, mention), inquiry.case
    words, meant = sentence.text[mention.start : mention.end], bool(mention.term)
    can_deny = meant and mention.role != "related"
    follows_a_not = is_negative(" ".join(sentence.text[: mention.start].split()[-1:]))
    if follows_a_not and mention.role == "name" and chances.absent < SURE:
        case.doubt(fact, sentence.quote, "it may be about another time", False, contests=True)
    elif chances.present >= SURE and mention.role in ("name", "value", "test"):
        today = (case.as_of, case.as_of)
        inquiry.state(fact, sentence, meant, inquiry.date_of(fact, sentence, words) if meant else today)
    elif chances.absent >= SURE and can_deny:
        inquiry.state(fact, sentence, False, inquiry.date_of(fact, sentence, words))
    elif chances.present + chances.suspected >= (LIKELY if mention.role == "related" else CONCEIVABLE):
        case.doubt(fact, sentence.quote, _UNSURE, meant, contests=meant)
    elif can_deny:
        case.doubt(
            fact, sentence.quote, "it does not say whether that is so now", *[False] * (chances.absent >= LIKELY)
        )
