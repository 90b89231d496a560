"""Drafts and evidence, cut into the units that are compared: sentences, each with what it leans on."""

import re
from collections.abc import Iterator, Sequence

from citedesk.review.words import plain
from citedesk.schemas import Citation, Evidence, Strict
from citedesk.search.evidence import DocumentEvidence
from citedesk.search.sentences import split_sentences

_ITEM = re.compile(r"(\s*)(?:[-*•]|\d{1,2}[.)])\s+")
_REFERS_BACK = re.compile(
    r"(?:(?:but|and|however|also),? )?(?:it|its|they|their|he|she|this|that|these|those|such|otherwise|then|"
    r"if (?:so|not)|in (?:that|this) case|after that|doing so)\b"
)
_CLAUSE_BREAK = re.compile(r";\s+|,\s+(?:and|but|or|while|whereas|although|though|so)\s+|\s+(?:but|whereas)\s+")


class Statement(Strict):
    text: str
    lead_in: str = ""  # for a list item, what introduces the list

    @property
    def whole(self) -> str:
        return f"{self.lead_in} {self.text}".strip()

    @property
    def refers_back(self) -> bool:
        return bool(_REFERS_BACK.match(plain(self.text)))


class Source(Statement):
    """A statement of the evidence."""

    evidence: int  # its evidence's place in the list under review
    citations: tuple[Citation, ...]
    heading: str = ""
    before: str = ""  # its neighbours in the passage
    after: str = ""


def split_statements(text: str) -> list[Statement]:
    statements: list[Statement] = []
    above: dict[int, str] = {}  # by indent, with -1 for prose: the sentence that a deeper item continues
    for line in filter(str.strip, text.splitlines()):
        item = _ITEM.match(line)
        indent = len(item[1]) if item else -1
        sentences = split_sentences(line[item.end() :] if item else line)
        above = {depth: sentence for depth, sentence in above.items() if depth < indent}
        statements += [Statement(text=sentence, lead_in=" ".join(above.values())) for sentence in sentences]
        if sentences and not sentences[-1].endswith((".", "!", "?")):
            above[indent] = sentences[-1]
    # A lead-in says nothing alone, and is checked with each of its items.
    return [
        statement
        for statement, following in zip(statements, [*statements[1:], None], strict=False)
        if not (following and following.lead_in == statement.whole)
    ]


def join_statements(statements: Sequence[Statement]) -> str:
    text, lead_in = "", ""
    for statement in statements:
        if statement.lead_in != lead_in:
            text += f"\n{statement.lead_in}"
        lead_in = statement.lead_in
        text += f"\n- {statement.text}" if lead_in else f" {statement.text}"
    return "\n".join(line.strip() for line in text.strip().splitlines())


def clauses(sentence: str) -> list[str]:
    """The parts of a sentence that could each stand as a claim."""
    return _CLAUSE_BREAK.split(sentence)


def sources_of(evidence: Evidence, place: int) -> list[Source]:
    """All that a rewording of this evidence may rest on."""
    if evidence.kind != "documents":
        statements = split_statements(evidence.text) if evidence.outcome == "answered" else []
        cited = tuple(evidence.citations)
        return [Source(text=said.text, lead_in=said.lead_in, evidence=place, citations=cited) for said in statements]
    passages = evidence.passages if isinstance(evidence, DocumentEvidence) else []
    found: dict[tuple[str, str, str], Source] = {}
    for passage in [*passages, *evidence.citations]:  # passages first: they know a sentence's neighbours
        for source in _sentences(passage, place):
            found.setdefault((passage.source, passage.locator, source.whole), source)
    return list(found.values())


def _sentences(passage: Citation, place: int) -> Iterator[Source]:
    statements = split_statements(passage.quote)
    texts = ["", *(statement.text for statement in statements), ""]
    for number, statement in enumerate(statements):
        yield Source(
            text=statement.text,
            lead_in=statement.lead_in,
            evidence=place,
            citations=(Citation(source=passage.source, locator=passage.locator, quote=join_statements([statement])),),
            heading=passage.locator,
            before=texts[number],
            after=texts[number + 2],
        )
