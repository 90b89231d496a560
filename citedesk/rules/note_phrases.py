"""A note cut into phrases, each with the cues that reach it from a heading and from the phrases around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from citedesk.rules.note_tokens import Token, tokenize
from citedesk.rules.note_words import HAS, JOINERS, KNOWN, NOW, PREPOSITIONS, PRONOUNS, SELF, Cue
from citedesk.rules.policy import Policy

OTHER_PEOPLE = {Cue.FAMILY, Cue.BOTH, Cue.RELATIVE, Cue.STRANGER}
_BULLET = re.compile(r"\s*(?:[-*•#]+|\d+[.)])\s+")
_VERB = re.compile(r"seen|here|\w{3,}(?:ing|ed|[^s]s)")
_ALTERNATIVE = ("or", "/", "nor")


@dataclass
class Phrase:
    tokens: list[Token]
    joiner: str = ""  # the word or mark before it; none at the start of a sentence
    heading: "Phrase | None" = None
    # What reaches it from elsewhere. Less reaches a number: "no loans, income 900" does not deny the income.
    around_terms: set[Cue] = field(default_factory=set)
    around_numbers: set[Cue] = field(default_factory=set)

    @property
    def words(self) -> set[str]:
        return {token.text for token in self.tokens if token.kind == "word"}

    @property
    def cues(self) -> set[Cue]:
        return {token.cue for token in self.tokens if token.cue}

    @property
    def unknown(self) -> set[str]:
        return self.words - KNOWN

    @property
    def mentions(self) -> list[Token]:
        return [token for token in self.tokens if token.kind == "mention"]

    @property
    def numbers(self) -> list[Token]:
        return [token for token in self.tokens if token.kind == "number"]

    @property
    def is_measure(self) -> bool:
        return any(token.is_measure for token in self.tokens)

    def reach(self, cues: set[Cue], numbers_too: bool = True) -> None:
        self.around_terms |= cues
        if numbers_too:
            self.around_numbers |= cues - {Cue.NEGATION, Cue.FAMILY, Cue.BOTH}


def split_phrases(text: str, policy: Policy) -> list[Phrase]:
    sentences = list(_sentences(text, policy))
    for sentence in sentences:
        _carry_forward(sentence)
    for earlier, later in pairwise(sentences):
        _carry_person(earlier, later)
    phrases = [phrase for sentence in sentences for phrase in sentence]
    _carry_back(phrases)
    return phrases


def _sentences(text: str, policy: Policy) -> Iterator[list[Phrase]]:
    heading: Phrase | None = None
    heads_lines, awaits_lines, offset = False, False, 0
    for line in _unwrapped(text).splitlines(keepends=True):
        bullet = _BULLET.match(line)
        skipped = bullet.end() if bullet else 0
        tokens = tokenize(line[skipped:].rstrip(), offset + skipped, policy)
        offset += len(line)
        if not tokens:
            heads_lines = awaits_lines
            continue
        if not (heads_lines or bullet or line[0].isspace()):
            heading = None
        awaits_lines = False
        if _is_bare_heading(Phrase(tokens)):
            tokens.append(Token("word", ":", tokens[-1].end, tokens[-1].end))
        for sentence in _split(tokens):
            for phrase in sentence:
                if own := _take_heading(phrase):
                    if heading and (bullet or line[0].isspace()):  # a subheading is still under its heading
                        own.tokens += [token for token in heading.tokens if token.cue]
                    heading, heads_lines = own, not phrase.tokens
                    awaits_lines = heads_lines
                phrase.heading = heading
            if kept := [phrase for phrase in sentence if phrase.tokens]:
                yield kept
            if heading and not heads_lines and not heading.cues - {Cue.NEGATION} and not _goes_on(text, sentence):
                heading = None


def _goes_on(text: str, sentence: list[Phrase]) -> bool:
    """A list under a heading may be set with semicolons, or run on over the next lines."""
    tokens = sentence[-1].tokens
    return not tokens or not text[tokens[-1].end :].startswith(".")


def _unwrapped(text: str) -> str:
    """A sentence that was wrapped at the margin, on one line again. Every character keeps its place."""

    def join(found: re.Match[str]) -> str:
        word = found[1].casefold()
        is_unfinished = word in PREPOSITIONS | HAS | (JOINERS - {")"}) | {"history", "family", "denies", "possible"}
        is_answer = found.string[: found.start()].rstrip().endswith((":", "?", "-"))
        return f"{found[1]}{found[2]} " if is_unfinished or (word in ("no", "not") and not is_answer) else found[0]

    return re.sub(r"(\b\w+|,)( *)\n(?= *[a-zA-Z0-9])(?!\d+[.)] )", join, text)


def _is_bare_heading(line: Phrase) -> bool:
    """ "Family history" on a line of its own, with no colon."""
    is_short = len(line.tokens) <= 3 and not line.words & {":", ".", "?"} and not line.numbers
    return is_short and not line.mentions and bool(line.cues - {Cue.NEGATION})


def _take_heading(phrase: Phrase) -> Phrase | None:
    colon = next((at for at, token in enumerate(phrase.tokens) if token.text == ":"), 0)
    before = Phrase(phrase.tokens[:colon])
    targets = [target for token in before.mentions for target in token.targets]
    if not colon or any(each.term is not None or each.fact.kind in ("number", "boolean") for each in targets):
        return None
    phrase.tokens = phrase.tokens[colon + 1 :]
    return before


def _split(tokens: list[Token]) -> Iterator[list[Phrase]]:
    sentence = [Phrase([])]
    for token in tokens:
        word = token.text if token.kind == "word" else ""
        current = sentence[-1]
        if word == "." and current.tokens and current.tokens[-1].text in ("vs", "approx", "fam", "neg", "hx", "pt"):
            continue
        if word in (".", ";", "!", "|"):
            yield _cut_run_ons(sentence)
            sentence = [Phrase([])]
        elif word in JOINERS and current.tokens:
            sentence.append(Phrase([], word))
        elif word in JOINERS:
            current.joiner = word
        elif word in ("without", "w/o", "nor") and current.tokens:
            sentence.append(Phrase([token], "nor" if word == "nor" else ","))
        else:
            current.tokens.append(token)
    yield _cut_run_ons(sentence)


def _cut_run_ons(sentence: list[Phrase]) -> list[Phrase]:
    """Notes leave commas out after a number: "44F score 31 no loans"."""
    cut: list[Phrase] = []
    for phrase in sentence:
        cut.append(current := Phrase([], phrase.joiner))
        is_plain = not phrase.cues & (OTHER_PEOPLE | {Cue.PAST, Cue.DOUBT, Cue.GOAL})
        for at, token in enumerate(phrase.tokens):
            if is_plain and current.is_measure and current.numbers and _starts_anew(current, phrase.tokens[at:]):
                cut.append(current := Phrase([], ","))
            current.tokens.append(token)
    return cut


def _starts_anew(measure: Phrase, rest: list[Token]) -> bool:
    first = rest[0]
    if first.kind == "mention":
        return True
    if any(target.fact.is_age for target in measure.mentions[0].targets) and _VERB.fullmatch(first.text):
        return True
    return (first.cue is Cue.NEGATION or first.text in HAS) and any(token.kind == "mention" for token in rest)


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
                phrase.reach({Cue.VAGUE}, numbers_too=phrase is sentence[0])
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
    governs = phrase.words & PREPOSITIONS or phrase.mentions or any(map(_VERB.fullmatch, unknown))
    is_list_head = unknown and governs and not phrase.is_measure and len(phrase.tokens) > 1
    vague = {Cue.VAGUE} if Cue.NEGATION in cues or has_subject or is_list_head else set()
    on_numbers = person if cues & {Cue.RELATIVE, Cue.STRANGER} else set()
    if phrase.is_measure or not phrase.mentions:
        on_numbers = on_numbers | moods
    if phrase.numbers and not phrase.mentions and not unknown:  # "was 35" belongs to the number before it
        return person, on_numbers - moods
    return person | moods | vague, on_numbers


def _carry_person(earlier: list[Phrase], later: list[Phrase]) -> None:
    """ "Mother is 70. She has ..." is still about the mother."""
    cues = earlier[-1].cues | earlier[-1].around_numbers
    if cues & {Cue.RELATIVE, Cue.STRANGER} and later[0].tokens[0].text in PRONOUNS | {"has", "had", "also", "age"}:
        for phrase in later:
            phrase.reach({Cue.STRANGER})


def _carry_back(phrases: list[Phrase]) -> None:
    for at, phrase in enumerate(phrases):
        earlier = phrases[:at][::-1]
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
            earlier[0].reach({Cue.DOUBT if cue is Cue.NEGATION else cue for cue in cues})
            earlier[0].reach({Cue.VAGUE}, numbers_too=False)
        if phrase.joiner and not phrase.is_measure and (is_remark or _ends_in_cue(phrase)) and cues:
            for item in earlier:  # "A and B ruled out"
                if item.is_measure or item.cues or item.words & (HAS | SELF):
                    break
                item.reach({Cue.VAGUE}, numbers_too=False)
                if not item.joiner:
                    break


def _is_remark(phrase: Phrase) -> bool:
    """It has no subject of its own, so it is about the phrase before: "resolved after a week"."""
    if phrase.tokens[0].text in ("which", "except", "apart", "besides", "correction"):
        return True
    if phrase.mentions:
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
