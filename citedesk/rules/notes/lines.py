"""A note cut into sentences and form lines, each with the headings above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from citedesk.rules.kin import FAMILY, names_somebody
from citedesk.text.sentences import split_sentences
from citedesk.text.words import COMMON_WORDS

_MARKER = re.compile(r"^(?:[-*•–] |\d{1,2}[.)] )")
_LABEL = re.compile(r"((?:[^\W\d]|[(\[])[^:.;,]{0,70}):(?!\d\d\b|//)")
_SHOUTED_LABEL = re.compile(
    r"(?<=[.!?]),?\s*(?=[A-Z][A-Z/& ]{2,40}:)|(?<![:\s])\s\s+(?=[A-Z][\w/&]+(?: [\w/&]+){0,3}:)"
)
_ANSWER = re.compile(r"(?i)(?:yes|no|none|nil|y|n|negative|positive|denied|unknown|n/a)\.?")
_BOX = re.compile(r"(?i)(?:(\[ ?(?:[x✓✔]|ticked) ?\]|\(x\)|[☒☑✓✔])|\[(?: |not ticked)?\]|\( \)|[☐□])")
_WRAPPED = range(60, 131)  # the lengths of lines that an editor or a scanner has broken
_HEADING_WORDS = 6


@dataclass(frozen=True)
class Line:
    text: str  # a whole sentence or form line, which is what a draft quotes
    heading: str
    paragraph: int


def note_lines(note: str, content: re.Pattern[str]) -> Iterator[Line]:
    """`content` matches words that a line has to say for itself, so that it cannot be only a heading."""
    section, label, paragraph, is_in_a_list = "", "", 0, False
    for row, after_a_gap in _rows(note):
        # In a list of the family's illnesses, a bare name is one more of them, and no new heading.
        if _is_heading(row, after_a_gap and not is_in_a_list, content):
            section, label, paragraph = row.strip("#: "), "", paragraph + 1
            is_in_a_list = bool(FAMILY.search(section))
            yield Line(row.strip("# "), "", paragraph)
            continue
        is_in_a_list = is_in_a_list and len(row.split()) <= _HEADING_WORDS and not re.search(r"[.:]", row)
        topic = _topic(row, content)
        if topic and (after_a_gap or topic.isupper() or FAMILY.search(section)):
            section, paragraph = "", paragraph + 1
        if after_a_gap or _LABEL.match(row):
            label = ""
        paragraph += after_a_gap
        for sentence in _sentences(row):
            topic = _topic(sentence, content)
            yield Line(sentence, ": ".join(filter(None, (section, "" if topic else label))), paragraph)
            label = topic or label


def without_boxes(text: str) -> str:
    """Only what is ticked: "[x] Asthma [ ] Gout" is "Asthma: yes". A model cannot see the boxes."""
    lead, *parts = _BOX.split(text)
    if not parts:
        return text
    if not parts[-1].strip(" ."):  # the boxes follow their labels, so which is whose is not sure
        return ""
    ticked = [label.strip(" ,;/") for tick, label in zip(parts[::2], parts[1::2], strict=True) if tick]
    answers = "; ".join(each if _ANSWER.fullmatch(each) else f"{each}: yes" for each in ticked)
    return f"{lead.strip(' :')}: {answers}".lstrip(": ") if ticked else ""


def _topic(text: str, content: re.Pattern[str]) -> str:
    """The label that opens a text, if it heads what follows as "Family history:" does."""
    label = _LABEL.match(text)
    if not label or content.search(label[1]) or names_somebody(label[1]):
        return ""
    return "" if _ANSWER.fullmatch(text[label.end() :].strip()) else label[1]


def _sentences(row: str) -> list[str]:
    """A question keeps its answer."""
    found: list[str] = []
    for sentence in split_sentences(_MARKER.sub("", row)):
        found += [f"{found.pop()} {sentence}" if found and found[-1].endswith("?") else sentence]
    return found


def _rows(note: str) -> Iterator[tuple[str, bool]]:
    """Each line, whole again if it was wrapped, and whether a blank one is above it."""
    note = re.sub(r"\*\*|__+|\x1b\[[\d;]*m", "", note).replace("\t", "  ")
    note = re.sub(r"(?m)^ *Q\d*[:.] *|(?<=\?)\s+A[:.](?= )", "", re.sub(r" *\.{4,} *", ": ", note))
    raw = [piece.strip() for line in note.splitlines() for piece in _SHOUTED_LABEL.split(line.strip())]
    is_wrapped = max(map(len, note.splitlines()), default=0) in _WRAPPED
    row, last, after_a_gap = "", "", True
    for line in [*raw, ""]:
        if row and _ANSWER.fullmatch(line) and not _LABEL.match(row.rstrip(":")) and row[-1] != ".":
            row = f"{row} {line}" if row[-1] in ":?" else f"{row}: {line}"
        elif row and line and _runs_on(last, line, is_wrapped):
            row = f"{row} {line}"
        else:
            if row:
                yield " ".join(row.split()), after_a_gap
            row, after_a_gap = line, not row
        last = line


def _runs_on(last: str, line: str, is_wrapped: bool) -> bool:
    if last[-1] in ".!?:|" or last[0] == "#" or _MARKER.match(line) or line[0] in "#[☐☒☑":
        return False
    if last[-1] in ",/" or (last.split()[-1] in {*COMMON_WORDS, "no", "not", "nor"} and not _LABEL.match(line)):
        return True
    return is_wrapped and len(last) in _WRAPPED and not _LABEL.match(line)


def _is_heading(row: str, opens_a_paragraph: bool, content: re.Pattern[str]) -> bool:
    if row.startswith("#") or row.endswith(":"):
        return not content.search(row)
    is_short = len(row.split()) <= _HEADING_WORDS and not re.search(r"[:,?]|\.$", row) and not _MARKER.match(row)
    is_set_off = opens_a_paragraph or row.isupper() or re.search(r"(?i)\bhistory$", row) or FAMILY.search(row)
    return bool(is_short and is_set_off and not content.search(row))
