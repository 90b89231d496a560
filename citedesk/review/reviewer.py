"""The reviewer's turn: what in the draft is supported, and by which source."""

import re
from collections.abc import Sequence

from citedesk.errors import UnavailableError
from citedesk.review.statements import sources_of, split_statements
from citedesk.review.support import Support
from citedesk.review.verbatim import stands_on_its_citations, without_block
from citedesk.review.verdict import Finding, Findings
from citedesk.review.yes_no import opening_holds, split_opening
from citedesk.schemas import Evidence
from citedesk.search.evidence import DocumentEvidence
from citedesk.text.words import plain

MOST_STATEMENTS = 12
MOST_DRAFT_CHARS = 4000

_MARKUP = re.compile(r"\*\*|`")
_FOOTNOTE = re.compile(r" ?\[\d+(?:, ?\d+)*\]")
_DECLINE = re.compile(
    r"(?:(?:i'm )?sorry,? (?:but )?|unfortunately,? |however,? )?(?:i (?:do not|don't) know|"
    r"i (?:cannot|can't|could not|couldn't) (?:find|answer|tell|say)|the (?:\w+ )?"
    r"(?:documents?|passages?|sources?|context|evidence|handbook|knowledge base|material) (?:provided )?"
    r"(?:do|does)(?: not|n't) (?:say|state|mention|cover|specify|contain|address|answer))\b"
)


def examine(draft: str, evidence: Sequence[Evidence], question: str) -> Findings:
    findings = Findings()
    wording = draft.strip()
    for place, found in sorted(enumerate(evidence), key=lambda pair: -len(pair[1].text)):
        rest = without_block(wording, found.text)
        if rest is not None and stands_on_its_citations(found):
            findings.settled[place], wording = found.text, rest
    if not wording:
        return findings
    if len(wording) > MOST_DRAFT_CHARS:
        findings.faults.append(f"The draft is over {MOST_DRAFT_CHARS} characters.")
        return findings
    if any(isinstance(found, DocumentEvidence) and (found.conflict or found.unanswered) for found in evidence):
        findings.faults.append("A rewording could hide that the documents differ, or answer only a part.")
        return findings
    try:
        _check_wording(wording, evidence, question, findings)
    except UnavailableError as error:
        findings.statements.clear()
        findings.faults.append(f"The wording could not be checked. {error}")
    return findings


def _check_wording(wording: str, evidence: Sequence[Evidence], question: str, findings: Findings) -> None:
    """What is no tool's own text is checked sentence by sentence."""
    sources = [source for place, found in enumerate(evidence) for source in sources_of(found, place)]
    if _FOOTNOTE.search(wording) and not any(_FOOTNOTE.search(source.whole) for source in sources):
        wording = _FOOTNOTE.sub("", wording)
        findings.faults.append("Removed the draft's reference marks: the citations are those found here.")
    opening, wording = split_opening(_MARKUP.sub("", wording))
    statements = split_statements(wording)
    if len(statements) > MOST_STATEMENTS:
        findings.faults.append(f"The draft has over {MOST_STATEMENTS} sentences.")
        return
    support = Support(sources)
    for statement in statements:
        if _DECLINE.match(plain(statement.text)):
            findings.declined = True
        else:
            previous = findings.statements[-1] if findings.statements else None
            findings.statements.append(support.check(statement, previous))
    if opening and not _opening_stands(opening, question, findings.statements):
        findings.faults.append(f'Removed "{opening}": the evidence does not settle the question that plainly.')


def _opening_stands(opening: str, question: str, statements: Sequence[Finding]) -> bool:
    return bool(statements) and not statements[0].fault and opening_holds(opening, question, statements[0].sources)
