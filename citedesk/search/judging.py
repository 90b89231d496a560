"""The cascade for one question: find passages, pick quotes, and ask the judge about as few as will do."""

import re
from dataclasses import dataclass
from itertools import islice

from citedesk.search import scorers
from citedesk.search.fitted import Fitted, Signals
from citedesk.search.followups import Query
from citedesk.search.quoting import Quote, best_quotes
from citedesk.search.ranking import Hit, find_passages
from citedesk.search.reading import Stretch, read
from citedesk.search.shelf import Shelf

MOST_JUDGED = 2
_SURE = 2.0  # the judge's log odds from which no other quote is tried
_ECHO_COST = 0.16
_WORTH_JUDGING = 0.05  # a later quote's share
_REWORDED_SCALE, _REWORDED_SHIFT = 1.4, -0.7  # these put a reworded question's log odds on the others' scale
_YES_OR_NO = re.compile(
    r"(?:^|[.!,?]\s+)(?:is|are|am|do|does|did|can|could|will|would|should|must|may)\b[^.?!]*\??$", re.IGNORECASE
)
_OPEN_QUESTION = re.compile(
    r"\b(?:what|where|who|how|which|why|(?:can|could) you)\b|(?:^|[.!?]\s+)when\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Judged:
    quote: Quote
    signals: Signals


@dataclass(frozen=True)
class Findings:
    """All that the models have to say. No gate has been applied, so a calibration can try many."""

    query: Query
    hits: list[Hit]
    stretches: list[Stretch]
    judged: list[Judged]


def examine(shelf: Shelf, query: Query, fitted: Fitted, least_cosine: float) -> Findings:
    query = Query(text=shelf.speller.mend(query.text), topic=shelf.speller.mend(query.topic))
    hits = find_passages(shelf, query, fitted.passages)
    if not any(hit.signals["cosine"] >= least_cosine for hit in hits):
        return Findings(query, hits, [], [])
    stretches = read(shelf, query, hits, fitted.sentences)
    judged: list[Judged] = []
    for quote, share in islice(best_quotes(stretches), MOST_JUDGED):
        if judged and (share < _WORTH_JUDGING or judged[0].signals["verdict"] >= _SURE):
            break
        judged.append(judge(query, quote))
    return Findings(query, hits, stretches, judged)


def judge(query: Query, quote: Quote) -> Judged:
    if _YES_OR_NO.search(query.text) and not _OPEN_QUESTION.search(query.text):
        # Asked as it stands, the judge answers the question itself, and a rule that says no would be thrown out.
        reworded = f"What is the rule on this: {query.text.rstrip('?')} or not?"
        verdict = _REWORDED_SCALE * _verdict(reworded, query.topic, quote) + _REWORDED_SHIFT
    else:
        verdict = _verdict(query.text, query.topic, quote)
    # A loosely worded question gets the benefit of the judge's doubt. One that echoes the sentence does not: there,
    # doubt means that a detail is off, such as another year or another kind of person.
    doubt, echo = min(max(_SURE - verdict, 0.0), _SURE), max(quote.signals["relevance"], 0.0)
    return Judged(quote, {**quote.signals, "verdict": verdict - _ECHO_COST * echo * doubt})


def _verdict(question: str, topic: str, quote: Quote) -> float:
    title, *headings = quote.heading.split(" > ")
    asked = f"Does the text above answer this question: {question}"
    if topic:
        asked = f"Earlier question: {topic}\nDoes the text above answer this follow-up question: {question}"
    return scorers.log_odds_of_yes(f"{' > '.join([title, *headings[-1:]])}: {quote.text}\n\n{asked}\nyes or no?")
