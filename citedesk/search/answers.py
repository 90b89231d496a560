"""Deciding which quotes are shown, how sure the desk is of them, and laying them out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from citedesk.schemas import FALLBACK_ANSWER, MAX_ANSWER_CHARS, MAY_HELP, Certainty, Citation
from citedesk.search.conflicts import find_rival
from citedesk.search.evidence import DocumentEvidence
from citedesk.search.gate import Gate
from citedesk.search.judging import Findings
from citedesk.search.quoting import QUOTE_CHARS, Quote
from citedesk.search.ranking import Hit

TOP_K = 3
DIFFER = "The documents differ on this."
LIST_GOES_ON = "The source lists more."
NOT_COVERED = "I found no answer to this part: {part}"

_ECHOED_CHARS = 120


@dataclass(frozen=True)
class Decision:
    confidence: float = 0.0
    certainty: Certainty | None = None
    quotes: list[Quote] = field(default_factory=list)  # none, where the gate stayed shut
    short_answer: str | None = None
    conflict: bool = False


def decide(findings: Findings, gate: Gate) -> Decision:
    best = findings.best
    confidence = gate.confidence(best.signals) if best else 0.0
    if not best or not (certainty := gate.certainty(confidence)):
        return Decision(confidence)
    if rival := find_rival(findings, best):
        return Decision(confidence, "likely", [best.quotes[0], rival], conflict=True)
    certainty = certainty if best.may_be_sure else "likely"
    return Decision(confidence, certainty, best.quotes, best.short_answer if certainty == "sure" else None)


def compose(parts: Sequence[Findings], gate: Gate) -> DocumentEvidence:
    """The answer to a message, from the findings for each of its parts."""
    decisions = [decide(findings, gate) for findings in parts]
    answered = [decision for decision in decisions if decision.quotes]
    passages = whole_passages(hit for findings in parts for hit in findings.hits[:TOP_K])
    if not answered:
        confidence = max((decision.confidence for decision in decisions), default=0.0)
        return DocumentEvidence(outcome="unknown", text=FALLBACK_ANSWER, passages=passages, confidence=confidence)
    conflict = any(decision.conflict for decision in answered)
    is_sure = all(decision.certainty == "sure" for decision in answered)
    unanswered = [found.query.text for found, decision in zip(parts, decisions, strict=True) if not decision.quotes]
    short_answer = answered[0].short_answer if len(parts) == 1 else None
    opening = [DIFFER] if conflict else [] if is_sure else [MAY_HELP]
    closing = [NOT_COVERED.format(part=_shortened(part)) for part in unanswered]
    text, citations, cut = _fitting([short_answer] if short_answer else opening, decisions, closing)
    return DocumentEvidence(
        outcome="answered",
        text=text,
        citations=citations,
        passages=passages,
        confidence=min(decision.confidence for decision in answered),
        certainty="sure" if is_sure else "likely",
        short_answer=short_answer,
        remarks=opening + cut + closing,
        conflict=conflict,
        unanswered=unanswered,
    )


def _fitting(
    lead: list[str], decisions: Sequence[Decision], closing: list[str]
) -> tuple[str, list[Citation], list[str]]:
    """The text with the longest quotes that fit, their citations, and the remark that a list was cut."""
    conflict = any(decision.conflict for decision in decisions)
    shown = (decision.quotes[: 2 if decision.conflict or len(decisions) == 1 else 1] for decision in decisions)
    for quotes in _ever_shorter([quote for some in shown for quote in some]):
        cut = [LIST_GOES_ON] if any(quote.cuts_a_list for quote in quotes) else []
        citations = [quote.citation for quote in quotes]
        text = "\n\n".join([*lead, _laid_out(citations, conflict), *cut, *closing])
        if len(text) <= MAX_ANSWER_CHARS:
            break
    return text, citations, cut


def _ever_shorter(quotes: Sequence[Quote]) -> Iterable[list[Quote]]:
    """None is dropped or cut, so several long sentences can overrun any size."""
    quotes = _distinct(quotes)
    yield _joined(quotes)
    for size in range(QUOTE_CHARS, -1, -50):
        yield _joined([quote.sized(size) for quote in quotes])


def _distinct(quotes: Sequence[Quote]) -> list[Quote]:
    """Two parts of a question that are answered under one heading share its excerpt, so that nothing is said twice."""
    distinct: list[Quote] = []
    for quote in quotes:
        for earlier in distinct:
            texts = [unit.text for unit in earlier.excerpt.units]
            is_alike = (earlier.heading, earlier.citation.source) == (quote.heading, quote.citation.source)
            if is_alike and earlier.excerpt is not quote.excerpt:
                sentence = quote.excerpt.units[quote.anchor].text
                if sentence in texts:
                    quote = Quote(earlier.excerpt, texts.index(sentence)).sized(0)
        distinct.append(quote)
    return distinct


def _joined(quotes: Sequence[Quote]) -> list[Quote]:
    """Quotes from one excerpt are one quote, in the source's order."""
    by_excerpt: dict[object, Quote] = {}
    for quote in quotes:
        earlier = by_excerpt.get(quote.excerpt, quote)
        by_excerpt[quote.excerpt] = replace(earlier, places=earlier.places | quote.places)
    return list(by_excerpt.values())


def _laid_out(citations: Sequence[Citation], with_sources: bool) -> str:
    if len(citations) == 1:
        return citations[0].quote
    headings = (f"{one.locator} ({one.source})" if with_sources else one.locator for one in citations)
    return "\n\n".join(
        f"{heading}{'' if heading.endswith((':', '?', '.')) else ':'}\n{one.quote}"
        for heading, one in zip(headings, citations, strict=True)
    )


def whole_passages(hits: Iterable[Hit]) -> list[Citation]:
    found = (
        Citation(source=hit.passage.source, locator=hit.passage.locator, quote=text)
        for hit in hits
        if (text := hit.passage.whole_text.strip())
    )
    return list(dict.fromkeys(found))


def _shortened(part: str) -> str:
    return part if len(part) <= _ECHOED_CHARS else "…" + part[-_ECHOED_CHARS:].partition(" ")[2]
