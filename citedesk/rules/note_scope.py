"""How far a cue such as "no", "mother" or "in 2019" reaches among the phrases of a note."""

import re
from itertools import pairwise, takewhile

from citedesk.rules.note_phrases import OTHER_PEOPLE, VERB, Phrase, split_sentences
from citedesk.rules.note_words import AWAITED, HAS, NOW, PREPOSITIONS, PRONOUNS, REFERS_BACK, SELF, SETTINGS, Cue
from citedesk.rules.policy import Policy
from citedesk.rules.units import is_a_unit

_ALTERNATIVE = ("or", "/", "nor")
_FURTHEST_BACK = 50  # phrases


def scoped_phrases(text: str, policy: Policy) -> list[Phrase]:
    sentences = list(split_sentences(text, policy))
    for sentence in sentences:
        _carry_forward(sentence)
    for earlier, later in pairwise(sentences):
        _carry_person(earlier, later)
        _carry_time(earlier, later)
        _carry_denial(earlier, later, text)
    phrases = [phrase for sentence in sentences for phrase in sentence]
    _carry_back(phrases)
    return phrases


def _carry_forward(sentence: list[Phrase]) -> None:
    on_terms: set[Cue] = set()
    on_numbers: set[Cue] = set()
    denied: list[Phrase] = []  # a negation and the list after it
    if _is_a_question(sentence[0]):
        on_terms, on_numbers = {Cue.DOUBT}, {Cue.DOUBT}
    for before, phrase in pairwise([Phrase([]), *sentence]):
        negates, stands_alone = Cue.NEGATION in phrase.cues, bool(phrase.words & (HAS | SELF))
        over = {Cue.PAST} if phrase.words & NOW else set()
        if _opens_with_self(phrase) or (negates and denied and denied[0].cues & {Cue.FAMILY, Cue.BOTH}):
            over |= {Cue.STRANGER}
        # "Does not, however, have X" has yet to say what it denies.
        hangs = bool(denied) and denied[0].tokens[-1].text in ("not", "never") and ":" not in denied[0].words
        if negates or (stands_alone and not hangs) or (phrase.joiner == "but" and not before.unknown):
            over |= {Cue.VAGUE}
            denied = []
        on_terms, on_numbers = on_terms - over, on_numbers - over
        phrase.around_terms |= on_terms
        phrase.around_numbers |= on_numbers
        if phrase.joiner in ("with", "w/") and before.unknown and not before.around_terms & {Cue.NEGATION}:
            phrase.reach({Cue.VAGUE}, numbers_too=False)
        if heading := phrase.heading:
            phrase.reach(heading.cues)
            if Cue.FAMILY in heading.cues and before.heading is not heading:
                phrase.reach({Cue.STRANGER} if phrase.is_measure else set())
            if heading.unknown:
                phrase.reach({Cue.VAGUE})
        if denied:
            denied.append(phrase)
            if phrase.joiner in _ALTERNATIVE:
                _deny_list(denied)
        elif negates:
            denied = [phrase]
        elif phrase.joiner in _ALTERNATIVE:
            before.reach({Cue.DOUBT})
            phrase.reach({Cue.DOUBT})
        terms, numbers = _left_open(phrase)
        if phrase.joiner == "(" and phrase.cues & OTHER_PEOPLE and not before.mentions:  # "Sam (brother) has X"
            terms = numbers = {Cue.STRANGER}
        if phrase.joiner == "(" and before.cues & {Cue.FAMILY, Cue.BOTH}:
            phrase.reach({Cue.STRANGER})
        if before.joiner == "(" and [token.text for token in before.tokens] == ["-"]:  # "(-) X"
            phrase.reach({Cue.VAGUE}, numbers_too=False)
        if phrase.joiner in _ALTERNATIVE and phrase.words == {"yes"}:  # a form's "no/yes", left as it came
            before.reach({Cue.DOUBT})
        on_terms, on_numbers = on_terms | terms, on_numbers | numbers


def _opens_with_self(phrase: Phrase) -> bool:
    return next((token.text for token in phrase.tokens if token.text not in ("the", "no", "has")), "") in SELF


def _is_a_question(opening: Phrase) -> bool:
    """A form's question, typed without its mark: "does she have X", "any X", "is X present"."""
    first, second, *_ = *(token.text for token in opening.tokens), ""
    is_inverted = first in ("does", "do", "did", "is", "has", "was") and second in PRONOUNS | SELF | {"the", "there"}
    return is_inverted or first == "any" or (first == "is" and "present" in opening.words)


def _deny_list(phrases: list[Phrase]) -> None:
    """ "No A, B or C" denies all three. "No A, B" may not, so B stays vague."""
    first = phrases[0]
    lead_in = first.tokens[: first.tokens.index(first.mentions[0])] if first.mentions else first.tokens[:-1]
    if Phrase(lead_in).unknown or Cue.NEGATION not in Phrase(lead_in).cues:
        return
    if any(phrase.joiner not in (",", *_ALTERNATIVE) or phrase.is_measure for phrase in phrases[1:]):
        return
    for phrase in phrases[1:]:
        # Each item is read as if the lead-in stood before it too.
        if not any(token in phrase.tokens for token in lead_in):
            phrase.tokens = [*lead_in, *(token for token in phrase.tokens if token.text != "nor")]
            phrase.around_terms = set(first.around_terms)


def _left_open(phrase: Phrase) -> tuple[set[Cue], set[Cue]]:
    """The cues of a phrase that may go on to govern the terms, and the numbers, after it."""
    cues, unknown = phrase.cues, phrase.unknown
    if phrase.joiner == "(":
        return set(), set()
    person = {Cue.STRANGER} if cues & OTHER_PEOPLE or _has_unknown_subject(phrase) else set()
    moods = cues & {Cue.PAST, Cue.DOUBT, Cue.GOAL}
    has_subject = any(a.text in unknown and b.text in ("has", "had", "is") for a, b in pairwise(phrase.tokens))
    governs = phrase.words & PREPOSITIONS or phrase.mentions or any(map(VERB.fullmatch, unknown))
    is_list_head = unknown and governs and not phrase.is_measure and len(phrase.tokens) > 1
    vague = {Cue.VAGUE} if Cue.NEGATION in cues or has_subject or is_list_head else set()
    on_numbers = person if cues & {Cue.RELATIVE, Cue.STRANGER} else set()
    if phrase.is_measure or not phrase.mentions:
        on_numbers = on_numbers | moods
    if not phrase.joiner and unknown and phrase.tokens[0].text in SETTINGS:
        on_numbers = on_numbers | {Cue.VAGUE}
    if phrase.numbers and not phrase.mentions and not unknown:  # "was 35" belongs to the number before it
        return person, on_numbers - moods
    return person | moods | vague, on_numbers


def _has_unknown_subject(phrase: Phrase) -> bool:
    """In "her lodger is 80, has X" nobody can tell whether the lodger is the case."""
    words = [token.text for token in phrase.tokens if token.text not in PRONOUNS | {"the", "my"}]
    return not phrase.words & SELF and words[1:2] in (["is"], ["has"], ["was"], ["had"]) and words[0] in phrase.unknown


def _carry_time(earlier: list[Phrase], later: list[Phrase]) -> None:
    """ "2021 visit. Score 35." gives the score of that visit."""
    opening = earlier[0]
    is_a_time = re.fullmatch(r"(19|20)\d\d", opening.tokens[0].text) or (
        opening.words & {"last", "ago"} and len(opening.tokens) <= 3
    )
    is_dateline = is_a_time and not any(phrase.mentions for phrase in earlier)
    for phrase in takewhile(lambda each: not each.words & NOW, later if is_dateline else []):
        phrase.reach({Cue.PAST})


def _carry_denial(earlier: list[Phrase], later: list[Phrase], text: str) -> None:
    """ "Denies A; B; C" and "Denies A. Also B." may deny them all."""
    last, first = earlier[-1], later[0]
    is_open = any(phrase.words & {"denies", "denied", "negative"} for phrase in earlier) or last.continues_a_denial
    goes_on = text[last.tokens[-1].end :].lstrip().startswith(";") or first.tokens[0].text == "also"
    if is_open and goes_on and not (first.cues or first.is_measure or first.words & (HAS | SELF)):
        for phrase in later:
            phrase.continues_a_denial = True
            phrase.reach({Cue.VAGUE}, numbers_too=False)


def _carry_person(earlier: list[Phrase], later: list[Phrase]) -> None:
    """ "Mother is 70. She has ..." is still about the mother."""
    cues = earlier[-1].cues | earlier[-1].around_numbers
    goes_on = later[0].tokens[0].text in PRONOUNS | {"has", "had", "also", "age"}
    if not (cues | earlier[-1].around_terms) & OTHER_PEOPLE:
        return
    if cues & {Cue.RELATIVE, Cue.STRANGER} and (goes_on or (earlier[-1].numbers and later[0].is_measure)):
        for phrase in later:
            phrase.reach({Cue.STRANGER})
    # So may be a sentence with no subject, if it says what the last one left unsaid, or adds to its list.
    said = {target.fact.name for token in earlier[-1].mentions for target in token.targets}
    for phrase in takewhile(lambda each: not (each.words & SELF or each.heading or each.is_measure), later):
        sets = {each.fact.name for token in phrase.mentions for each in token.targets if each.term is not None}
        adds_to_it = said & sets and Cue.NEGATION not in phrase.cues | earlier[-1].cues
        if sets and (not said or adds_to_it) and not phrase.cues & OTHER_PEOPLE:
            phrase.reach({Cue.STRANGER}, numbers_too=False)


def _carry_back(phrases: list[Phrase]) -> None:
    for at, phrase in enumerate(phrases):
        earlier = phrases[max(at - _FURTHEST_BACK, 0) : at][::-1]
        if not earlier:
            continue
        if phrase.numbers and not phrase.mentions and _restates_number(phrase, earlier):
            continue
        cues = phrase.cues - {Cue.BOTH}
        is_remark = _is_remark(phrase)
        is_under_new_heading = phrase.heading and phrase.heading is not earlier[0].heading
        if phrase.joiner and cues and _is_verdict_on_a_list(phrase, bool(is_under_new_heading)):
            _doubt_list(earlier)
        if is_under_new_heading:
            continue
        if phrase.joiner and _is_a_stray_unit(phrase, phrases[at + 1 : at + 2]):
            earlier[0].reach({Cue.VAGUE})
        if phrase.words and phrase.words <= {"his", "hers", "theirs"} and not phrase.mentions:
            earlier[0].reach({Cue.STRANGER})
        if is_remark and any(token.kind == "date" for token in phrase.tokens) and not cues:
            earlier[0].tokens = earlier[0].tokens + phrase.tokens
        elif is_remark and (cues or phrase.unknown):
            is_objection = phrase.joiner == "but" or phrase.tokens[0].text in REFERS_BACK
            subject = next((each for each in earlier[:3] if each.mentions), earlier[0]) if is_objection else earlier[0]
            subject.reach({Cue.DOUBT if cue is Cue.NEGATION else cue for cue in cues})
            subject.reach({Cue.VAGUE}, numbers_too=False)
            if phrase.joiner == "," and cues and earlier[1:] and _is_a_detail(subject):  # "X, mild, resolved"
                earlier[1].reach({Cue.DOUBT if cue is Cue.NEGATION else cue for cue in cues})
        if phrase.joiner and not phrase.is_measure and (is_remark or _ends_in_cue(phrase)) and cues:
            _doubt_list(earlier)  # "A and B ruled out"


def _is_a_detail(phrase: Phrase) -> bool:
    return phrase.joiner in (",", "(") and not phrase.mentions and not phrase.numbers and not phrase.cues


def _is_a_stray_unit(phrase: Phrase, following: list[Phrase]) -> bool:
    """The unit in "age 36 (months)" is set apart from its number, and still governs it."""
    is_a_ratio = phrase.joiner == "/" or any(each.joiner == "/" for each in following)
    first = phrase.tokens[0].text
    return not is_a_ratio and not phrase.numbers and (is_a_unit(first) or first.endswith("centile"))


def _is_verdict_on_a_list(phrase: Phrase, is_under_new_heading: bool) -> bool:
    """ "A, B: none" may speak of both. After the name of a fact, as in "A, insured: no", it does not."""
    label = phrase.heading if is_under_new_heading else phrase if ":" in phrase.words else None
    if label is None or (is_under_new_heading and (phrase.mentions or label.cues)):
        return False
    return all(target.term is not None for token in label.mentions for target in token.targets)


def _doubt_list(earlier: list[Phrase]) -> None:
    for item in earlier:
        if item.is_measure or item.cues or item.words & (HAS | SELF | {":"}):
            break
        item.reach({Cue.VAGUE}, numbers_too=False)
        if not item.joiner:
            break


def _is_remark(phrase: Phrase) -> bool:
    """It has no subject of its own, so it is about the phrase before: "resolved after a week"."""
    refers_back = phrase.tokens[0].text in REFERS_BACK or phrase.tokens[-1].text in ("this", "that")
    if phrase.is_onset or (refers_back and phrase.cues):
        return True
    if phrase.mentions or (phrase.tokens[0].text == "labs" and phrase.joiner != "but") or _names_another_thing(phrase):
        return False
    if not phrase.unknown or phrase.joiner in ("(", "but"):
        return True
    if phrase.joiner == "," and len(phrase.tokens) == 1 and phrase.tokens[0].text.endswith(("al", "ar", "ary", "ly")):
        return True  # an adjective that names a kind of the thing
    if phrase.joiner and (phrase.tokens[0].text in AWAITED or phrase.tokens[-1].text == "only"):
        return True
    opening = Phrase(list(takewhile(lambda token: token.text not in phrase.unknown, phrase.tokens)))
    is_adjective = len(phrase.tokens) == 2  # "former tenant"
    return bool(phrase.joiner and opening.cues & {Cue.PAST, Cue.DOUBT}) and not is_adjective


def _names_another_thing(phrase: Phrase) -> bool:
    """ "Mother had X", "had X in 2010" and "possible X Y", where X is none of the policy's business."""
    if phrase.joiner not in (",", "and") or not phrase.unknown or "since" in phrase.words:
        return False
    first, *others = (token for token in phrase.tokens if token.kind == "word")
    if first.cue in OTHER_PEOPLE:
        return bool(phrase.words & {"had", "was"})
    return first.text in ("had", "possible", "probable", "suspected") and not any(token.cue for token in others)


def _ends_in_cue(phrase: Phrase) -> bool:
    subjects = [at for at, token in enumerate(phrase.tokens) if token.kind == "mention" or token.text in phrase.unknown]
    tail = phrase.tokens[subjects[0] :] if subjects else []
    opens_with_cue = bool(subjects) and any(token.cue for token in phrase.tokens[: subjects[0]])
    return ":" not in phrase.words and not opens_with_cue and any(token.cue for token in tail)


def _restates_number(phrase: Phrase, earlier: list[Phrase]) -> bool:
    """A further number after a measure: "was 35" leaves the measure standing, "now 28" does not."""
    measure = next((each for each in earlier if each.mentions), None)
    if not measure or not measure.is_measure or not measure.numbers:
        return False
    same_unit = phrase.numbers[0].unit in (None, measure.numbers[0].unit)
    if same_unit and phrase.cues & {Cue.PAST, Cue.GOAL} and not phrase.words & NOW and "ago" not in phrase.words:
        return True
    is_age = measure.mentions[0].targets[0].fact.is_age
    is_update = phrase.words & (NOW | {"since", "to"}) and not (is_age and phrase.unknown)
    if is_update or (not phrase.unknown and (same_unit or phrase.joiner == "and") and not is_age):
        measure.reach({Cue.DOUBT})
    return False
