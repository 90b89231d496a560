"""A note's sentences as the model is shown them: spelt out, and with the words around them that they may lean on."""

import re
from dataclasses import dataclass

from citedesk.rules.kin import names_somebody
from citedesk.rules.mentions import Lexicon, Mention
from citedesk.rules.notes.lines import Line, note_lines, without_boxes

_REMARK_WORDS = 12


@dataclass(frozen=True)
class Sentence:
    quote: str
    text: str
    mentions: list[Mention]
    heading: str = ""
    previous: str = ""  # in its paragraph
    following: str = ""
    lead: str = ""  # what must be read before it
    remark: str = ""  # and after it: "Resolved."

    def marked(self, start: int, end: int) -> str:
        return f"{self.lead} {mark(self.text, start, end)} {self.remark}".strip()


def mark(text: str, start: int, end: int) -> str:
    return f"{text[:start]}«{text[start:end]}»{text[end:]}"


def note_sentences(note: str, lexicon: Lexicon) -> list[Sentence]:
    lines = list(note_lines(note, lexicon.content))
    texts = [_for_the_model(line.text, lexicon) for line in lines]

    def neighbour(place: int, of: Line) -> str:
        return texts[place] if 0 <= place < len(lines) and lines[place].paragraph == of.paragraph else ""

    found = []
    for place, (line, text) in enumerate(zip(lines, texts, strict=True)):
        heading = _for_the_model(line.heading, lexicon)
        previous, following = neighbour(place - 1, line), neighbour(place + 1, line)
        previous = "" if previous.rstrip(":") == heading else previous.removeprefix(f"{heading}: ")
        is_a_remark = len(following.split()) <= _REMARK_WORDS and not lexicon.content.search(following)
        lead = f"{heading}: " * bool(heading) + _closed(previous) * _may_be_about_somebody_in(previous, text)
        remark = following if is_a_remark and ":" not in line.text else ""
        shown = _closed(text) if remark else text
        found.append(Sentence(line.text, shown, lexicon.mentions(text), heading, previous, following, lead, remark))
    return found


def _may_be_about_somebody_in(previous: str, text: str) -> bool:
    """A figure with no pronoun is the subject's own, unless it stands under a label such as "Mother:"."""
    stands_alone = re.search(r"\b\d\d", text) and not re.search(r"(?i)\b(?:s?he|they|his|her|their|also)\b", text)
    return names_somebody(previous) and (":" in previous or not stands_alone)


def _for_the_model(text: str, lexicon: Lexicon) -> str:
    text = re.sub(r"[«»]", '"', without_boxes(text)).strip("| ")
    text = re.sub(r"(?<=[:?] )[YN]\b(?!/| or)", lambda letter: "yes" if letter[0] == "Y" else "no", text)
    return lexicon.spelt_out(re.sub(r"(?<=\w) [&+] (?=[^\W\d])", " and ", re.sub(r" ?\| ?", " ; ", text)))


def _closed(text: str) -> str:
    return text if text[-1:] in ".!?:" else f"{text}."
