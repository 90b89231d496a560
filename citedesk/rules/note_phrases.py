"""A note cut into sentences and phrases, each under its heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from citedesk.rules.note_tokens import Token, tokenize
from citedesk.rules.note_words import CUES, HAS, JOINERS, KNOWN, PREPOSITIONS, Cue
from citedesk.rules.policy import Policy

OTHER_PEOPLE = {Cue.FAMILY, Cue.BOTH, Cue.RELATIVE, Cue.STRANGER}
_BULLET = re.compile(r"\s*(?:[-*•#]+|\d+[.)])\s+")
_ABBREVIATIONS = ("vs", "approx", "fam", "neg", "hx", "pt", "i", "e", "g", "incl")
VERB = re.compile(r"seen|here|\w{3,}(?:ing|ed|[^s]s)")


@dataclass
class Phrase:
    tokens: list[Token]
    joiner: str = ""  # the word or mark before it; none at the start of a sentence
    heading: "Phrase | None" = None
    # What reaches it from elsewhere. Less reaches a number: "no loans, income 900" does not deny the income.
    around_terms: set[Cue] = field(default_factory=set)
    around_numbers: set[Cue] = field(default_factory=set)
    continues_a_denial: bool = False

    @property
    def words(self) -> set[str]:
        return {token.text for token in self.tokens if token.kind == "word"}

    @property
    def cues(self) -> set[Cue]:
        return {token.cue for token in self.tokens if token.cue} | ({Cue.PAST} if self.is_onset else set())

    @property
    def is_onset(self) -> bool:
        return any(a.text in ("at", "since", "from") and b.text == "age" for a, b in pairwise(self.tokens))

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


def split_sentences(text: str, policy: Policy) -> Iterator[list[Phrase]]:
    heading: Phrase | None = None
    heads_lines, awaits_lines, offset = False, False, 0
    for line, next_line in pairwise([*_unwrapped(text).splitlines(keepends=True), ""]):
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
        if _is_bare_heading(Phrase(tokens)) or _announces_a_list(tokens, bool(_BULLET.match(next_line) and not bullet)):
            tokens = tokens[:-1] if tokens[-1].text == "." else tokens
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
        line = found.string[: found.start()].rpartition("\n")[2].casefold().split()
        if word == "history" and len(line) < 4 and Cue.FAMILY in map(CUES.get, line):
            is_unfinished = found.string[found.end() :].lstrip().startswith("of ")  # otherwise it is a heading
        is_answer = found.string[: found.start()].rstrip().endswith((":", "?", "-"))
        return f"{found[1]}{found[2]} " if is_unfinished or (word in ("no", "not") and not is_answer) else found[0]

    return re.sub(r"(\b\w+|,)( *)\n(?= *[a-zA-Z0-9])(?!\d+[.)] )", join, text)


def _is_bare_heading(line: Phrase) -> bool:
    """ "Family history" on a line of its own, with no colon."""
    is_short = len(line.tokens) <= 3 or (len(line.tokens) <= 6 and Cue.FAMILY in line.cues)
    is_label = is_short and not line.words & {":", ".", "?"} and not line.numbers and not line.mentions
    return is_label and bool(line.cues - {Cue.NEGATION})


def _announces_a_list(tokens: list[Token], bullets_follow: bool) -> bool:
    """ "None of the following apply." heads the next lines as a colon would, and so does a lead-in to bullets."""
    start = max((at + 1 for at, token in enumerate(tokens[:-1]) if token.text == "."), default=0)
    last = Phrase(tokens[start:])
    leads_in = bullets_follow and (last.cues or len(last.tokens) > 3)
    points_on = last.words & {"following", "below", "these", "follows"}
    return bool(leads_in or points_on) and not (last.mentions or ":" in last.words)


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
        if word == "." and current.tokens and current.tokens[-1].text in _ABBREVIATIONS:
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
    if first.kind == "mention" or first.text in ("who", "non"):
        return True
    if any(target.fact.is_age for target in measure.mentions[0].targets) and VERB.fullmatch(first.text):
        return True
    return (first.cue is Cue.NEGATION or first.text in HAS) and any(token.kind == "mention" for token in rest)
