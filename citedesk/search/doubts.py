"""Where the first reader is in doubt, the instruction model points at the sentence that answers, or at none.

It knows everyday words that the first reader does not, and errs elsewhere. It reads slowly, so it is given little.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np
from scipy.special import logit

from citedesk.models.language import load_prompt
from citedesk.models.serving import BUNDLED  # never a configured model: the gate is fitted to this one's chances
from citedesk.progress import now_reading
from citedesk.search.conflicts import differ_in_a_figure
from citedesk.search.excerpts import Excerpt
from citedesk.search.followups import Query
from citedesk.search.gate import Fitted
from citedesk.search.judging import BROAD_PRICE, Findings, Judged, examine
from citedesk.search.quoting import Quote, best_quotes, likeliest_sentences
from citedesk.search.visible import VisibleDocuments
from citedesk.text.quantities import quantities
from citedesk.text.words import COMMON_WORDS, stem, topics, words

Pointed = Mapping[tuple[Excerpt, int], float]  # the second reader's chance for a sentence, by its place

SIGNALS = ("first", "asked", "second")  # each reader's log odds, and whether the second was asked

# The first reader's confidences: worth a second reader, worth showing meanwhile, and in need of no second.
_FAINT, _FAIR, _SETTLED = 0.15, 0.3, 0.9
_SENTENCES, _SENTENCE_CHARS = 3, 300
_DENIED = 0.9  # the second reader's chance that no sentence answers
_SUREST = 1e-3  # the second reader's chances count as no nearer than this to 0 or 1


def consider(visible: VisibleDocuments, query: Query, fitted: Fitted, least_cosine: float) -> Findings:
    """As `examine`, but with the signals that the desk's gate weighs."""
    findings = _allowing_for_a_limit(examine(visible, query, fitted, least_cosine))
    return replace(findings, best=findings.best and _weighed(findings, findings.best))


def _allowing_for_a_limit(findings: Findings) -> Findings:
    """A limit of 2 nights answers "may I stay 4 nights?", but the first reader takes it for a detail that is off."""
    best, question = findings.best, findings.query.text
    if not best or _confidence(findings) >= _FAIR or not differ_in_a_figure(question, best.quotes[0].sentence):
        return findings
    return replace(findings, best=replace(best, signals={**best.signals, "echoed_silence": 0.0}, may_be_sure=False))


def _weighed(findings: Findings, best: Judged) -> Judged | None:
    confidence, is_suspect = _confidence(findings), _may_mean_another(findings.query.text, best.quotes[0])
    if confidence < _FAINT:
        return None
    if confidence >= _SETTLED and not is_suspect:
        return replace(best, signals={"first": _log_odds(confidence), "asked": 0.0, "second": 0.0})
    if confidence >= _FAIR and not is_suspect:
        citation = best.quotes[0].citation
        now_reading(citation.source, citation.locator, quote=citation.quote)
    silence, pointed = _second_reading(findings)
    if is_suspect and silence >= _DENIED:
        return None
    signals = {"first": _log_odds(min(confidence, _SETTLED)), "asked": 1.0, "second": _log_odds(1 - silence)}
    backed = sum(pointed.get((quote.excerpt, place), 0.0) for quote in best.quotes for place in quote.places)
    if backed + silence < 0.5:
        return Judged(_with_an_equal_say(findings.excerpts, pointed), signals, may_be_sure=False)
    return replace(best, signals=signals, may_be_sure=best.may_be_sure and backed >= 0.5)


def _confidence(findings: Findings) -> float:
    return findings.fitted.first.confidence(findings.best.signals) if findings.best else 0.0


def _may_mean_another(question: str, quote: Quote) -> bool:
    """Of "paternity leave", under a heading about some leave, the first reader passes over the first word."""
    amounts = (amount.written for amount in quantities(question))  # "2 weeks notice" is no kind of notice
    held = topics(" ".join([quote.heading, *(unit.text for unit in quote.excerpt.units), *amounts]))
    return any(
        kind not in COMMON_WORDS and topics(kind) - held and stem(thing) in topics(quote.heading)
        for kind, thing in pairwise(words(question))
    )


def _second_reading(findings: Findings) -> tuple[float, Pointed]:
    """The chance that none of the likeliest sentences answers, and each one's."""
    offered, lines = likeliest_sentences(findings.excerpts)[:_SENTENCES], []
    offered.sort(key=lambda quote: (findings.excerpts.index(quote.excerpt), quote.anchor))
    for heading, numbered in groupby(enumerate(offered, 1), lambda pair: pair[1].heading):
        title, *below = heading.split(" > ")
        lines.append(" > ".join([title, *below[-1:]]))
        lines += [f"{number}. {quote.sentence[-_SENTENCE_CHARS:]}" for number, quote in numbered]
    text = "\n".join([*lines, f"Question: {' '.join(findings.query.text.split())}"])
    options = [str(number) for number in range(len(offered) + 1)]
    silence, *chances = BUNDLED.choose(load_prompt(__package__, "point"), text, options)
    return silence, {(quote.excerpt, quote.anchor): chance for quote, chance in zip(offered, chances, strict=True)}


def _with_an_equal_say(excerpts: Sequence[Excerpt], pointed: Pointed) -> list[Quote]:
    shared = [
        replace(one, shares={at: (share + pointed.get((one, at), 0.0)) / 2 for at, share in one.shares.items()})
        for one in excerpts
    ]
    return best_quotes(shared, BROAD_PRICE)


def _log_odds(chance: float) -> float:
    return float(logit(np.clip(chance, _SUREST, 1 - _SUREST)))
