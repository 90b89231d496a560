"""The few words that an answer leads with. They are the source's own, and both readers must point at them."""

import re

from citedesk.search.quoting import Quote
from citedesk.search.reading import Opinion
from citedesk.text.quantities import quantities
from citedesk.text.words import terms

_LEAST_CHANCE = 0.25  # the judge's, of replying with these words or with more or fewer of them
_LONGEST = 0.7  # of the quote; more would only say it twice
_ASKS_FOR_A_FIGURE = re.compile(r"\b(?:how (?:many|much|long|often|soon|old)|percent(?:age)?)\b", re.IGNORECASE)


def agreement(opinion: Opinion, text: str) -> float:
    """The judge's probability of replying with a phrase that the text holds."""
    return sum(chance for phrase, chance in opinion.phrases.items() if _is_in(phrase, text))


def lacks_a_figure(question: str, answer: str) -> bool:
    """The readers accept "a percentage" for "what percentage?", so code checks the plainest kinds of question."""
    return bool(_ASKS_FOR_A_FIGURE.search(question)) and not quantities(answer, implied=True)


def short_answer(opinion: Opinion, quote: Quote, question: str) -> str | None:
    sentence, shown = quote.excerpt.units[quote.anchor].text, quote.citation.quote
    held = {phrase: chance for phrase, chance in opinion.phrases.items() if _is_in(phrase, sentence)}
    if not held or not opinion.spans:
        return None
    best, pointed = max(held, key=held.__getitem__), max(opinion.spans, key=opinion.spans.__getitem__)
    chance = sum(chance for phrase, chance in held.items() if _overlap(phrase, best))
    if chance < _LEAST_CHANCE or not _overlap(best, pointed):
        return None
    lead = _with_whole_amounts(best.removesuffix("."), sentence).strip(" .,;:")
    says_something = set(terms(lead)) - set(terms(question)) and not lacks_a_figure(question, lead)
    return lead if says_something and lead in shown and len(lead) <= _LONGEST * len(shown) else None


def _with_whole_amounts(phrase: str, sentence: str) -> str:
    """Not "15" of "15 working days"."""
    alone = re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", sentence)
    start = alone.start() if alone else sentence.index(phrase)
    end = start + len(phrase)
    for amount in quantities(sentence):
        if amount.start < end and start < amount.end:
            start, end = min(start, amount.start), max(end, amount.end)
    return sentence[start:end]


def _is_in(phrase: str, text: str) -> bool:
    """The readers see a table's row with a full stop that it does not have."""
    return phrase.removesuffix(".") in text


def _overlap(one: str, other: str) -> bool:
    return one in other or other in one
