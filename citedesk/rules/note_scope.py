"""How far a cue such as "no", "mother" or "in 2019" reaches among the phrases of a note."""

from itertools import pairwise, takewhile

from citedesk.rules.note_phrases import OTHER_PEOPLE, VERB, Phrase, split_sentences
from citedesk.rules.note_words import HAS, NOW, PREPOSITIONS, PRONOUNS, REFERS_BACK, SELF, SETTINGS, Cue
from citedesk.rules.policy import Policy

_ALTERNATIVE = ("or", "/", "nor")
_FURTHEST_BACK = 50  # phrases


def scoped_phrases(text: str, policy: Policy) -> list[Phrase]:
    sentences = list(split_sentences(text, policy))
    for sentence in sentences:
        _carry_forward(sentence)
    for earlier, later in pairwise(sentences):
        _carry_person(earlier, later)
    phrases = [phrase for sentence in sentences for phrase in sentence]
    _carry_back(phrases)
    return phrases


def _carry_forward(sentence: list[Phrase]) -> None:
    on_terms: set[Cue] = set()
    on_numbers: set[Cue] = set()
    denied: list[Phrase] = []  # a negation and the list after it
    for before, phrase in pairwise([Phrase([]), *sentence]):
        negates, stands_alone = Cue.NEGATION in phrase.cues, bool(phrase.words & (HAS | SELF))
        over = {Cue.PAST} if phrase.words & NOW else set()
        if phrase.words & SELF or (negates and denied and denied[0].cues & {Cue.FAMILY, Cue.BOTH}):
            over |= {Cue.STRANGER}
        if negates or stands_alone or (phrase.joiner == "but" and not before.unknown):
            over |= {Cue.VAGUE}
            denied = []
        on_terms, on_numbers = on_terms - over, on_numbers - over
        phrase.around_terms |= on_terms
        phrase.around_numbers |= on_numbers
        if phrase.joiner in ("with", "w/") and before.unknown and not before.around_terms & {Cue.NEGATION}:
            phrase.reach({Cue.VAGUE}, numbers_too=False)
        if heading := phrase.heading:
            phrase.reach(heading.cues)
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
        on_terms, on_numbers = on_terms | terms, on_numbers | numbers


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
    person = {Cue.STRANGER} if cues & OTHER_PEOPLE else set()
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


def _carry_person(earlier: list[Phrase], later: list[Phrase]) -> None:
    """ "Mother is 70. She has ..." is still about the mother."""
    cues = earlier[-1].cues | earlier[-1].around_numbers
    goes_on = later[0].tokens[0].text in PRONOUNS | {"has", "had", "also", "age"}
    if cues & {Cue.RELATIVE, Cue.STRANGER} and (goes_on or (earlier[-1].numbers and later[0].is_measure)):
        for phrase in later:
            phrase.reach({Cue.STRANGER})


def _carry_back(phrases: list[Phrase]) -> None:
    for at, phrase in enumerate(phrases):
        earlier = phrases[max(at - _FURTHEST_BACK, 0) : at][::-1]
        if not earlier:
            continue
        if phrase.numbers and not phrase.mentions and _restates_number(phrase, earlier):
            continue
        cues = phrase.cues - {Cue.BOTH}
        is_remark = _is_remark(phrase)
        if phrase.heading is not earlier[0].heading and phrase.heading:
            continue
        if is_remark and any(token.kind == "date" for token in phrase.tokens) and not cues:
            earlier[0].tokens = earlier[0].tokens + phrase.tokens
        elif is_remark and (cues or phrase.unknown):
            is_objection = phrase.joiner == "but" or phrase.tokens[0].text in REFERS_BACK
            subject = next((each for each in earlier[:3] if each.mentions), earlier[0]) if is_objection else earlier[0]
            subject.reach({Cue.DOUBT if cue is Cue.NEGATION else cue for cue in cues})
            subject.reach({Cue.VAGUE}, numbers_too=False)
        if phrase.joiner and not phrase.is_measure and (is_remark or _ends_in_cue(phrase)) and cues:
            for item in earlier:  # "A and B ruled out"
                if item.is_measure or item.cues or item.words & (HAS | SELF):
                    break
                item.reach({Cue.VAGUE}, numbers_too=False)
                if not item.joiner:
                    break


def _is_remark(phrase: Phrase) -> bool:
    """It has no subject of its own, so it is about the phrase before: "resolved after a week"."""
    if phrase.is_onset or (phrase.tokens[0].text in REFERS_BACK and phrase.cues):
        return True
    if phrase.mentions or (phrase.tokens[0].text == "labs" and phrase.joiner != "but"):
        return False
    if not phrase.unknown or phrase.joiner in ("(", "but"):
        return True
    opening = Phrase(list(takewhile(lambda token: token.text not in phrase.unknown, phrase.tokens)))
    is_adjective = len(phrase.tokens) == 2  # "former tenant"
    return bool(phrase.joiner and opening.cues & {Cue.PAST, Cue.DOUBT}) and not is_adjective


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
