"""The editor's turn: from the reviewer's findings to the answer that goes out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from citedesk.review.conditions import lost_condition, lost_exception, restricts
from citedesk.review.statements import Source, Statement, join_statements, sources_of
from citedesk.review.verbatim import stands_on_its_citations
from citedesk.review.verdict import Finding, Findings, Verdict
from citedesk.schemas import FALLBACK_ANSWER, Citation, Evidence
from citedesk.text.words import plain

MOST_WORDED_CHARS = 1500  # room for a summary, a comparison or a row of steps
REST_NOT_COVERED = "The documents do not cover the rest of the question."


@dataclass
class _Revision:
    """What is kept of a model's wording."""

    statements: list[Statement] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return join_statements(self.statements)

    def quote(self, source: Source) -> None:
        if all(source.whole != kept.whole for kept in self.statements):
            self.statements.append(source)
            self.sources.append(source)


def edit(draft: str, evidence: Sequence[Evidence], findings: Findings) -> Verdict:
    revision = _fitted(findings.statements, evidence)
    parts, citations, stand_ins = _in_order(evidence, findings, revision)
    changes = [*findings.faults, *revision.changes, *(f"Used the {kind} evidence's own words." for kind in stand_ins)]
    answer = "\n\n".join(dict.fromkeys(parts)) or FALLBACK_ANSWER
    if findings.declined and plain(answer) != plain(draft):
        changes.append("Said in the standard words what is not known.")
    elif not parts and not changes:
        changes.append("The draft says nothing.")
    return Verdict(
        approved=not changes,
        final_answer=answer if changes else draft.strip(),
        reason=" ".join(changes) or _approval(findings),
        citations=list(dict.fromkeys(citations)),
    )


def _in_order(
    evidence: Sequence[Evidence], findings: Findings, revision: _Revision
) -> tuple[list[str], list[Citation], list[str]]:
    """What is said for each tool, its citations, and the kinds of evidence whose own words stand in."""
    spoken_for = {source.evidence for source in revision.sources}
    parts, citations, stand_ins = list[str](), list[Citation](), list[str]()
    for place, found in enumerate(evidence):
        if place in findings.settled:
            parts.append(findings.settled[place])
            citations += found.citations
        elif place not in spoken_for and (own := _stand_in(found, findings.declined)):
            parts.append(own.text)
            citations += own.citations
            stand_ins.append(found.kind)
        if place == min(spoken_for, default=None):
            parts.append(revision.text + (f" {REST_NOT_COVERED}" if findings.declined else ""))
            citations += [citation for source in revision.sources for citation in source.citations]
    if findings.declined and not spoken_for and any(found.kind == "documents" for found in evidence):
        parts.append(FALLBACK_ANSWER)
    return parts, citations, stand_ins


def _approval(findings: Findings) -> str:
    if findings.statements:
        return "Each sentence follows from the evidence."
    return "The draft declines to answer." if findings.declined else "The draft is the evidence."


def _stand_in(evidence: Evidence, declined: bool) -> Evidence | None:
    """What to say for evidence that the draft leaves out. A model may decline documents, but not a lookup."""
    if evidence.kind == "documents" and (declined or evidence.outcome == "unknown"):
        return None
    if stands_on_its_citations(evidence):
        return evidence
    quotes = "\n\n".join(citation.quote for citation in evidence.citations)
    return evidence.model_copy(update={"text": quotes}) if quotes else None


def _fitted(findings: Sequence[Finding], evidence: Sequence[Evidence]) -> _Revision:
    """Sentences go from the end until the answer fits. Each try restores the conditions that went with them."""
    for count in range(len(findings), 0, -1):
        revision = _revise(findings[:count], evidence)
        if len(revision.text) <= MOST_WORDED_CHARS * len(evidence):
            if count < len(findings):
                revision.changes.append("Shortened the answer.")
            return revision
    return _Revision(changes=["The answer was too long."] if findings else [])


def _revise(findings: Sequence[Finding], evidence: Sequence[Evidence]) -> _Revision:
    supported = [finding for finding in findings if not finding.fault]
    answer = " ".join(finding.statement.whole for finding in supported)
    revision = _Revision()
    stands = bool(supported)
    for finding in findings:
        said = finding.statement.whole
        if not finding.fault:
            _keep(finding, answer, evidence, revision)
        elif finding.sources and (restricts(said) or _was_chosen(finding.sources[0], evidence)):
            revision.changes.append(f'Replaced "{said}": {finding.fault}.')
            _quote_in_full(finding.sources[0], answer, evidence, revision)
        else:
            revision.changes.append(f'Removed "{said}": {finding.fault}.')
            # What is left could promise more than the draft did.
            stands = stands and not restricts(said)
    return revision if stands else _Revision(changes=revision.changes)


def _keep(finding: Finding, answer: str, evidence: Sequence[Evidence], revision: _Revision) -> None:
    said = finding.statement.whole
    lost = next(filter(None, (lost_condition(said, source, answer) for source in finding.sources)), None)
    if lost:
        revision.changes.append(f'Replaced "{said}": it leaves out "{lost}".')
        for source in finding.sources:
            _quote_in_full(source, answer, evidence, revision)
        return
    if all(said != kept.whole for kept in revision.statements):
        revision.statements.append(finding.statement)
    revision.sources += finding.sources
    for source in finding.sources:
        _add_exception(source, answer, evidence, revision)


def _quote_in_full(source: Source, answer: str, evidence: Sequence[Evidence], revision: _Revision) -> None:
    if source.refers_back and source.before and all(kept.text != source.before for kept in revision.sources[-1:]):
        revision.quote(_neighbour(source, source.before, evidence))
    revision.quote(source)
    _add_exception(source, answer, evidence, revision)


def _add_exception(source: Source, answer: str, evidence: Sequence[Evidence], revision: _Revision) -> None:
    if lost_exception(source, f"{answer} {revision.text}"):
        revision.changes.append(f'Added the exception "{source.after}"')
        revision.quote(_neighbour(source, source.after, evidence))


def _neighbour(source: Source, text: str, evidence: Sequence[Evidence]) -> Source:
    others = sources_of(evidence[source.evidence], source.evidence)
    return next(other for other in others if other.text == text and other.heading == source.heading)


def _was_chosen(source: Source, evidence: Sequence[Evidence]) -> bool:
    """Only a sentence of the keyless answer is known to answer the question; a near one may be about something else."""
    return plain(source.text) in plain(evidence[source.evidence].text)
