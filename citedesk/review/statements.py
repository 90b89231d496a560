"""Drafts and evidence, cut into the units that are compared: sentences, each with what it leans on."""

import re
from collections.abc import Iterator, Sequence

from citedesk.schemas import Citation, Evidence, Strict
from citedesk.search.evidence import DocumentEvidence
from citedesk.text.outline import split_units
from citedesk.text.words import plain

_BULLET = re.compile(r"^( *)(?:[*•]|\d{1,2}[.)]) +", re.MULTILINE)
_REFERS_BACK = re.compile(
    r"(?:(?:but|and|however|also),? )?(?:it|its|they|their|he|she|this|that|these|those|such|otherwise|then|"
    r"if (?:so|not)|in (?:that|this) case|after that|doing so)\b"
)
_ASIDE = re.compile(r" \(((?:you|it|they|this|we) [^()]+)\)")  # a clause of its own, with its own "not"
_CLAUSE_BREAK = re.compile(
    r";\s+|,\s+(?:and|but|or|while|whereas|although|though|so)\s+|\s+(?:but|whereas)\s+|"
    r"\s+and\s+(?=(?:is|does|will)\s|\w+s (?:if|when|unless)\s)"
)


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
    units = split_units(_BULLET.sub(r"\1- ", text))
    # A lead-in says nothing alone, and is checked with each of its items.
    lead_ins = {place for unit in units for place in unit.lead_ins if not units[place].text.endswith(".")}
    return [
        Statement(text=unit.text, lead_in=" ".join(units[above].text for above in unit.lead_ins))
        for place, unit in enumerate(units)
        if place not in lead_ins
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
    """The parts of a sentence that could each stand as a claim. A "which" gives way to the words before it."""
    return _CLAUSE_BREAK.split(re.sub(r"\b((?:\w+ ){0,2}\w+), which ", r"\1; \1 ", _ASIDE.sub(r"; \1;", sentence)))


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
