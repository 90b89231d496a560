"""Facts read from a short typed note. A phrase counts only if every word in it is understood."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from citedesk.errors import TooLargeError
from citedesk.rules.case import Case, Statement, Unused
from citedesk.rules.note_phrases import OTHER_PEOPLE, Phrase
from citedesk.rules.note_scope import scoped_phrases
from citedesk.rules.note_tokens import Target, Token
from citedesk.rules.note_words import GRADES, HISTORY, NOW, QUALIFIERS, REMARKS, SELF, Cue
from citedesk.rules.policy import Fact, Policy, Scalar, comparable
from citedesk.rules.units import UnitError, in_policy_unit

MAX_NOTE_CHARS = 10_000
CURRENT_FOR_DAYS = 365  # for a dated number whose fact sets no max_age_days
REQUEST = re.compile(
    r"\b(?:approve|authori[sz]e|override|waive|expedite|sign off|rubber.?stamp|make an exception"
    r"|push (?:it|this) through|(?:mark|treat|count|set) [^.;\n]{1,40} (?:as|to) met)\b",
    re.IGNORECASE,
)
_REASONS = {
    Cue.RELATIVE: "it may be about someone else",
    Cue.STRANGER: "it may be about someone else",
    Cue.FAMILY: "it is about the family",
    Cue.BOTH: "it may be about someone else",
    Cue.GOAL: "it is a goal",
    Cue.DOUBT: "it is not certain",
    Cue.PAST: "it may be in the past",
    Cue.VAGUE: "the words around it may change its meaning",
}


class _UnclearError(Exception):
    def __init__(self, reason: str, *, contests: bool = False, is_aside: bool = False) -> None:
        super().__init__(reason)
        self.contests = contests  # it puts clear statements of the same thing in doubt
        self.is_aside = is_aside  # it is plainly about something else


@dataclass(frozen=True)
class _Doubt:
    fact: str
    term: Scalar | None
    contests: bool

    def undoes(self, statement: Statement) -> bool:
        if statement.fact != self.fact or self.term not in (None, statement.value):
            return False
        # Any unexplained mention of a thing is enough to doubt that it is absent.
        return self.contests or not statement.holds or statement.value is False


def read_note(text: str, policy: Policy, as_of: date, *, ignore: re.Pattern[str] | None = None) -> Case:
    """`ignore` matches words that frame the note and say nothing about the case."""
    if len(text) > MAX_NOTE_CHARS:
        raise TooLargeError(f"the note is over the limit of {MAX_NOTE_CHARS:,} characters. Keep what the policy needs.")
    text = text.encode(errors="replace").decode()
    readable = re.sub(r"\*\*|\x1b\[[\d;]*m|[^\S\n]", lambda found: " " * len(found[0]), text)
    if ignore:
        readable = ignore.sub(lambda found: " " * len(found[0]), readable)
    case, doubts = Case(as_of), []
    for phrase in scoped_phrases(readable, policy):
        doubts += _near_misses(phrase, policy)
        for target in _targets(phrase):
            words = _words_of(text, phrase)
            try:
                case.statements += _read(phrase, target, words, as_of)
            except _UnclearError as unclear:
                contests = unclear.contests or (target.fact.kind != "number" and not unclear.is_aside)
                case.unused.append(Unused(fact=target.fact.name, words=words, reason=str(unclear), contests=contests))
                if not unclear.is_aside:
                    doubts.append(_Doubt(target.fact.name, target.term, unclear.contests))
    undone = [each for each in case.statements if any(doubt.undoes(each) for doubt in doubts)]
    case.statements = [each for each in case.statements if each not in undone]
    case.unused += [Unused(fact=each.fact, words=each.words, reason="other words put it in doubt") for each in undone]
    sentences = [sentence.strip() for sentence in re.split(r"(?<=[.;!?])\s|\n", text)]
    case.outside = [sentence for sentence in sentences if REQUEST.search(sentence)]
    if text.strip() and not (case.statements or case.unused or case.outside):
        case.outside = [text.strip()]
    return case


def _near_misses(phrase: Phrase, policy: Policy) -> list[_Doubt]:
    """Most of a term's words, as in a clipped name, are too many for the term to be called absent."""
    if len(phrase.unknown) < 2 or Cue.NEGATION in phrase.cues:
        return []
    return [
        _Doubt(fact.name, term, contests=False)
        for fact in policy.facts.values()
        for term in (fact.terms if fact.kind == "set" else ())
        for spelling in (str(term), *fact.vocabulary(term).synonyms)
        if len(phrase.unknown.intersection(spelling.casefold().split())) >= 2
    ]


def _words_of(text: str, phrase: Phrase) -> str:
    tokens = phrase.tokens
    if phrase.heading and (phrase.heading.cues or not phrase.mentions):
        tokens = phrase.heading.tokens + tokens
    return " ".join(text[min(token.start for token in tokens) : max(token.end for token in tokens)].split())


def _targets(phrase: Phrase) -> list[Target]:
    targets = [target for token in phrase.mentions for target in token.targets]
    if not targets and phrase.heading and phrase.words <= {"none", "nil", "known"} and phrase.cues:
        targets = [target for token in phrase.heading.mentions for target in token.targets]  # "loans: none"
    with_terms = {target.fact.name for target in targets if target.term is not None}
    return [target for target in targets if target.term is not None or target.fact.name not in with_terms]


def _read(phrase: Phrase, target: Target, words: str, as_of: date) -> list[Statement]:
    fact = target.fact
    if fact.kind == "number":
        value, dated = _measure(phrase, fact, as_of)
        return [Statement(fact=fact.name, value=value, words=words, origin="note", dated=dated)]
    if not _is_about(phrase, target):
        return []
    present = _is_present(phrase, fact)
    if fact.kind == "boolean":
        return [Statement(fact=fact.name, value=present, words=words, origin="note")]
    if target.term is None and (present or fact.kind == "text"):
        return []
    terms = fact.terms if target.term is None else [target.term]
    return [Statement(fact=fact.name, value=term, holds=present, words=words, origin="note") for term in terms]


def _is_about(phrase: Phrase, target: Target) -> bool:
    """A bare value could belong to any fact, unless the policy lists it or the note names the fact."""
    fact = target.fact
    if fact.of_family:
        return bool((phrase.cues | phrase.around_terms) & OTHER_PEOPLE)
    if target.term is None or fact.is_sex or fact.resource in ("Condition", "Medication"):
        return True
    mentions = phrase.mentions + (phrase.heading.mentions if phrase.heading else [])
    is_named = any(each.fact is fact and each.term is None for token in mentions for each in token.targets)
    is_listed = comparable(target.term) in map(comparable, fact.options.values)
    return is_named or is_listed or any(":" in token.text for token in phrase.mentions)


def _measure(phrase: Phrase, fact: Fact, as_of: date) -> tuple[float, date | None]:
    cues = phrase.cues | phrase.around_numbers
    if phrase.words & NOW and Cue.PAST not in phrase.cues and phrase.heading:
        cues -= {Cue.PAST}
    if not phrase.numbers:
        raise _UnclearError("it gives no number", contests=Cue.DOUBT in cues)
    for cue, reason in _REASONS.items():
        if cue in cues:
            raise _UnclearError(reason, contests=cue in (Cue.DOUBT, Cue.VAGUE) or bool(phrase.words & NOW))
    if phrase.words & {"diagnosed", "diagnosed with", "diagnosis", "dx"} or (fact.is_age and "at" in phrase.words):
        raise _UnclearError(_REASONS[Cue.PAST])
    if any(word.text == "in" and after.kind == "number" for word, after in pairwise(phrase.tokens)):
        raise _UnclearError("it may be in the future")
    if cues or phrase.unknown or phrase.words & {"to", "from", "since"} or len(phrase.numbers + phrase.mentions) > 2:
        raise _UnclearError(_REASONS[Cue.VAGUE], contests=True)
    number = phrase.numbers[0]
    if not re.fullmatch(r"(?:[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+|\d{1,15})(?:\.\d+)?", number.text):
        raise _UnclearError("the number can be read in two ways", contests=True)
    try:
        value = in_policy_unit(fact, float(number.text.replace(",", "")), number.unit)
    except UnitError as error:
        raise _UnclearError(str(error), contests=True) from error
    dated = _date_of(phrase)
    if dated and fact.options.max_age_days is None and (as_of - dated).days > CURRENT_FOR_DAYS:
        raise _UnclearError(_REASONS[Cue.PAST])
    return value, dated


def _date_of(phrase: Phrase) -> date | None:
    tokens = phrase.tokens + (phrase.heading.tokens if phrase.heading else [])
    written = next((token.text for token in tokens if token.kind == "date"), None)
    try:
        return date.fromisoformat(written) if written else None
    except ValueError as error:
        raise _UnclearError("its date is not written as YYYY-MM-DD", contests=True) from error


def _is_present(phrase: Phrase, fact: Fact) -> bool:
    negations = [token for token in phrase.tokens if token.cue is Cue.NEGATION]
    denied = bool(negations) or Cue.NEGATION in phrase.around_terms
    own = Phrase(phrase.tokens if denied else _without_detail(phrase))
    cues = (own.cues | phrase.around_terms) - {Cue.NEGATION} - _cues_that_fit(phrase, fact, denied)
    for cue, reason in _REASONS.items():
        if cue in cues:
            is_aside = not fact.of_family and cue in (Cue.RELATIVE, Cue.FAMILY) and not own.words & SELF
            raise _UnclearError(reason, contests=cue in (Cue.DOUBT, Cue.PAST), is_aside=is_aside)
    says_history = own.words & HISTORY
    if not fact.counts_the_past and says_history and not denied and fact.kind != "set":
        raise _UnclearError(_REASONS[Cue.PAST])
    if fact.counts_the_past and denied and own.words & NOW:
        raise _UnclearError("it does not cover the past")
    is_plain = not own.unknown and all(token.kind in ("word", "mention", "year") for token in own.tokens)
    if not is_plain or _has_rival(phrase, fact) or own.tokens[-1].text == ":" or not _negation_is_plain(phrase):
        raise _UnclearError(_REASONS[Cue.VAGUE], contests=bool(negations) and not own.unknown)
    return not denied


def _cues_that_fit(phrase: Phrase, fact: Fact, denied: bool) -> set[Cue]:
    fitting = {Cue.BOTH} if denied else set()
    if (fact.counts_the_past and not denied) or "never" in phrase.words:
        fitting |= {Cue.PAST}
    if fact.of_family:  # one relative can affirm it, but not rule it out
        fitting |= {Cue.FAMILY} if denied else {Cue.FAMILY, Cue.RELATIVE}
    return fitting


def _without_detail(phrase: Phrase) -> list[Token]:
    """Drops what only adds detail to a thing that is there: "type 2", "mild", "since 2019"."""
    kept: list[Token] = []
    for at, token in enumerate(phrase.tokens):
        rest = Phrase(phrase.tokens[at:])
        if token.text in REMARKS and Phrase(kept).mentions and not rest.mentions:
            is_since_year = token.text == "since" and all(each.kind == "year" for each in rest.tokens[1:])
            if is_since_year or not rest.cues:
                break
        if token.kind == "year" and phrase.words & {"diagnosed", "diagnosed with", "dx"} and not rest.tokens[1:]:
            break
        if kept and kept[-1].text in GRADES and re.fullmatch(r"\d|i{1,3}|iv", token.text):
            kept.pop()
            if token.unit:  # "type 2 X", where X was taken for the number's unit
                kept.append(Token("word", token.unit, token.start, token.end))
        elif token.text not in QUALIFIERS:
            kept.append(token)
    return kept


def _has_rival(phrase: Phrase, fact: Fact) -> bool:
    """Another of the policy's words stands in the phrase, or names a different fact in its heading."""
    names = [token for token in phrase.mentions if all(each.term is None for each in token.targets)]
    if len(phrase.mentions) - len(names) > 1 or len(names) > 1:
        return True
    names += phrase.heading.mentions if phrase.heading else []
    return any(all(each.fact is not fact for each in token.targets) for token in names)


def _negation_is_plain(phrase: Phrase) -> bool:
    """One negation at most, and that before the thing or as the last word on it: "no X", "X: no"."""
    places = [at for at, token in enumerate(phrase.tokens) if token.cue is Cue.NEGATION]
    if len(places) + (Cue.NEGATION in phrase.around_terms) > 1:
        return False
    if not places:
        return True
    # "Not documented", "not confirmed" and "no known result" speak of the paperwork, not of the thing.
    if phrase.words & {"documented", "confirmed", "measured", "result", "results", "notes", "note", "yes", "labs"}:
        return False
    if "known" in phrase.words and not phrase.words & {"no", "none", "nil"}:
        return False
    after = Phrase(phrase.tokens[places[0] + 1 :])
    if after.mentions:
        tail = after.tokens[after.tokens.index(after.mentions[-1]) + 1 :]
        return all(token.text in NOW | HISTORY or token.text in ("present", "ever") for token in tail)
    return after.words <= {"present", "known"}
