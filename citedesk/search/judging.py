"""The cascade for one question: find passages, read as few as will do, pick the quotes, and have the best checked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from citedesk.library.passages import Passage
from citedesk.models.weights import Floats
from citedesk.search import reading
from citedesk.search.excerpts import Excerpt, excerpts_of
from citedesk.search.followups import Query
from citedesk.search.gate import Fitted, Signals, weighted
from citedesk.search.quoting import Quote, best_quotes
from citedesk.search.ranking import Hit, find_passages
from citedesk.search.reading import Opinion, Reading
from citedesk.search.short_answers import agreement, lacks_a_figure, short_answer
from citedesk.search.visible import VisibleDocuments
from citedesk.text.outline import cells_of
from citedesk.text.words import share, topics

# A verdict is the log odds that a passage answers the question.
_MOST_READ = 8
_FAR_BEHIND = 4.5  # in log odds: a passage some ninety times less likely than the best is not read
_CLEAR = 3.5  # a verdict that spares a passage ranked level with it; one ranked lower takes less
_WANING = 0.35  # and so does each later one, as a late passage is seldom far better
_CONVINCED = 1.5  # a higher verdict makes an answer no likelier to be right
_HOPELESS = -2.0  # not worth a second opinion
_TERSE = 2  # words. Of so few the judge passes over one that it does not know, as in "wfh allowed?"
_SETTLED = 0.7  # the judge's probability of replying with words of the quote
_POINTER_DOUBT = 0.25  # the share that goes to a passage's sentences by their order alone
# The share that a character must earn, where no few words answer the question and where some do.
BROAD_PRICE, _NARROW_PRICE = 0.0005, 0.002


@dataclass(frozen=True)
class Judged:
    quotes: list[Quote]  # the first holds the likeliest sentence
    signals: Signals
    short_answer: str | None = None
    may_be_sure: bool = True


@dataclass(frozen=True)
class Findings:
    """All that the models have to say. No gate has been applied, so a calibration can try many."""

    query: Query
    hits: list[Hit]
    excerpts: list[Excerpt]
    best: Judged | None
    fitted: Fitted


@dataclass(frozen=True)
class Read:
    hit: Hit
    reading: Reading
    verdict: float

    @property
    def signals(self) -> Signals:
        return {"verdict": self.verdict, "rank": self.hit.score}


def examine(visible: VisibleDocuments, query: Query, fitted: Fitted, least_cosine: float) -> Findings:
    query = Query(text=visible.speller.mend(query.text))
    hits = find_passages(visible, query, fitted)
    if not any(hit.signals["cosine"] >= least_cosine for hit in hits):
        return Findings(query, hits, [], None, fitted)
    candidates = worth_reading(hits)
    reads = _read_until_clear(query, candidates, fitted)
    excerpts = excerpts_of(visible, {hit.passage: [] for hit in candidates} | _shares(reads, fitted))
    return Findings(query, hits, excerpts, _checked(query, excerpts, reads, fitted), fitted)


def worth_reading(hits: Sequence[Hit]) -> list[Hit]:
    chosen: dict[tuple[str, str], Hit] = {}  # a copy of a passage adds nothing
    for hit in hits:
        if len(chosen) == _MOST_READ or hit.score < hits[0].score - _FAR_BEHIND:
            break
        if any(map(str.isalnum, hit.passage.whole_text)):
            chosen.setdefault((hit.passage.heading.rpartition(" > ")[2], hit.passage.text), hit)
    return list(chosen.values())


def read(query: Query, hit: Hit, fitted: Fitted) -> Read:
    found = reading.read(query.text, hit.passage.heading, hit.passage.whole_text)
    return Read(hit, found, fitted.readout.log_odds(found.state))


def verdict_on(findings: Findings, quote: Quote) -> float:
    return findings.fitted.readout.log_odds(reading.read(findings.query.text, quote.heading, quote.text).state)


def _read_until_clear(query: Query, hits: Sequence[Hit], fitted: Fitted) -> list[Read]:
    reads: list[Read] = []
    for place, hit in enumerate(hits):
        rival = weighted(fitted.choice, {"verdict": _CLEAR - _WANING * place, "rank": hit.score})
        if any(one.verdict > 0 and weighted(fitted.choice, one.signals) > rival for one in reads):
            break
        reads.append(read(query, hit, fitted))
    return reads


def _shares(reads: Sequence[Read], fitted: Fitted) -> dict[Passage, Sequence[float]]:
    """Each sentence's chance of being the answer: its passage's chance, divided as the pointer has it."""
    chances = softmax([weighted(fitted.choice, one.signals) for one in reads]) if reads else []
    return {
        one.hit.passage: (chance * _pointed(one.reading, fitted)).tolist()
        for one, chance in zip(reads, chances, strict=True)
    }


def _pointed(found: Reading, fitted: Fitted) -> Floats:
    """The pointer learnt on pointed questions. A broad one is often best served by how the passage opens."""
    pointed = np.bincount(found.places, softmax(found.tokens @ fitted.pointer), len(found.units))
    by_order = 1 / np.arange(1, len(pointed) + 1)
    doubt = 0.0 if any(cells_of(unit.text) for unit in found.units) else _POINTER_DOUBT  # a first row is any row
    return np.asarray((1 - doubt) * pointed + doubt * by_order / by_order.sum(), np.float32)


def _checked(query: Query, excerpts: Sequence[Excerpt], reads: Sequence[Read], fitted: Fitted) -> Judged | None:
    if not (narrow := best_quotes(excerpts, _NARROW_PRICE)):
        return None
    first = narrow[0]
    best = max((one for one in reads if _holds(one, first)), key=lambda one: weighted(fitted.choice, one.signals))
    around = " ".join(unit.text for unit in first.excerpt.units)
    if best.verdict <= _HOPELESS:
        return None
    opinion = best.reading.opinion
    agreed = agreement(opinion, first.text)
    quotes = best_quotes(excerpts, BROAD_PRICE + agreed * (_NARROW_PRICE - BROAD_PRICE))
    signals = {
        "verdict": min(best.verdict, _CONVINCED),
        "held": math.log(sum(quote.share for quote in quotes)),
        "agreement": agreed,
        "echoed_silence": _echoed_silence(query, first, opinion),
        "no_figure": float(lacks_a_figure(query.text, " ".join(quote.text for quote in quotes))),
    }
    lead = short_answer(opinion, first, query.text) if len(quotes) == 1 else None
    # The sentences around it would add nothing, unless it is as bare as "Yes.".
    is_settled = lead and agreed >= _SETTLED and len(topics(first.sentence)) > _TERSE
    asked = topics(query.text)
    is_guessed = len(asked) <= _TERSE and not asked <= topics(f"{first.heading} {around}")
    return Judged([first.sized()] if is_settled else quotes, signals, lead, may_be_sure=not is_guessed)


def _holds(one: Read, quote: Quote) -> bool:
    sentence = quote.excerpt.units[quote.anchor].text
    return one.hit.passage in quote.excerpt.passages and any(unit.text == sentence for unit in one.reading.units)


def _echoed_silence(query: Query, quote: Quote, opinion: Opinion) -> float:
    """The judge often calls a loosely worded question unanswerable, and is often wrong. Where the question echoes the
    sentence it is right: a detail is off, such as another year or another kind of person."""
    return share(topics(query.text), topics(quote.sentence)) * math.exp(opinion.silence)
