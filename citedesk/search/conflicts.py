"""Finding a second passage that says otherwise about the same case."""

import re
from collections import defaultdict
from decimal import Decimal
from heapq import nlargest
from itertools import product

import numpy as np

from citedesk.models import embedder, scorers
from citedesk.search.judging import Findings, Judged, verdict_on
from citedesk.search.quoting import Quote
from citedesk.text.quantities import Quantity, quantities
from citedesk.text.words import plain, stem, terms, topics

_ALIKE, _ALMOST_THE_SAME = 0.6, 0.9  # the cosine of two sentences
_MOST_EMBEDDED, _MOST_RIVALS = 3, 2
_VERDICTS = ("yes", "it is not possible to tell", "no")
_FOLLOWS, _MAY_FOLLOW, _CONTRADICTS = 0.8, -2.5, 2.5  # log odds
_CASE = re.compile(r"\b(in|on|for|during)(?: the| an?)? ([a-z-]+)")
_A_YEAR_OR_CODE = re.compile(r"\b(?:19|20)\d\d\b|\b[A-Z]{2,}[-/]?\d+|\b\d+\.\d+\b")
_STRONG = 0.0  # the least log odds for a rival: a false conflict is worse than a missed one
_AS_GOOD = 1.5  # how far below the answer's the judge may put the rival's log odds
_PLAINLY = 1.0  # log odds that are enough, however good the answer is

_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 360}  # so that twelve months are one year


def figures(sentence: str) -> dict[str, set[Decimal]]:
    """The amounts in a sentence, by what they count."""
    found: dict[str, set[Decimal]] = defaultdict(set)
    for amount in _amounts(sentence):
        if amount.is_ordinal:
            found["place"].add(amount.value)
        elif amount.unit in _DAYS_IN:
            found["time"].add(amount.value * _DAYS_IN[amount.unit])
        elif amount.unit or terms(amount.counted):
            found["money" if amount.kind == "money" else amount.unit or stem(amount.counted)].add(amount.value)
    return found


def _amounts(text: str) -> list[Quantity]:
    """With the "one" of "one referee", but not "a year" or "first"."""
    return [each for each in quantities(text, implied=True) if not each.is_implied or each.written.lower() == "one"]


def find_rival(findings: Findings, answer: Judged) -> Quote | None:
    """A quote from elsewhere that cannot be true if the answer is, and answers as well."""
    quote = answer.quotes[0]
    for rival in _nearest(findings, quote):
        if contradict(quote.sentence, rival.sentence):
            least = min(max(verdict_on(findings, quote.sized()) - _AS_GOOD, _STRONG), _PLAINLY)
            return rival.sized() if verdict_on(findings, rival.sized()) >= least else None
    return None


def contradict(one: str, other: str) -> bool:
    """Both ways round, as a rule for a narrower case is an exception to the wider one and no contradiction."""
    if _name_different_cases(one, other):
        return False
    if differ_in_a_figure(one, other) and (matched := _with_figure_of(other, one)):
        weaker, stronger = sorted(_inference(*pair)[0] for pair in ((matched, other), (other, matched)))
        return stronger >= _FOLLOWS and weaker >= _MAY_FOLLOW
    return all(_inference(*pair)[1] >= _CONTRADICTS for pair in ((one, other), (other, one)))


def differ_in_a_figure(one: str, other: str) -> bool:
    """A sentence that only adds a figure to the other's does not."""
    ours, theirs = figures(one), figures(other)
    return any(ours[unit] - theirs[unit] and theirs[unit] - ours[unit] for unit in ours.keys() & theirs.keys())


def _with_figure_of(other: str, one: str) -> str | None:
    """Code compares figures better than a model, which is left to say whether all else is the same."""
    for ours, theirs in product(_amounts(one), _amounts(other)):
        own, new = (f"{amount.written} {amount.counted}" for amount in (ours, theirs))
        if differ_in_a_figure(own, new) and not any(ours.equals(kept) for kept in _amounts(other)):
            return f"{one[: ours.start]}{other[theirs.start : theirs.end]}{one[ours.end :]}"
    return None


def _inference(premise: str, hypothesis: str) -> tuple[float, float]:
    """The log odds that it follows, and that it is false."""
    options = "".join(f"\n- {option}" for option in _VERDICTS)
    prompt = f"Premise: {premise}\nHypothesis: {hypothesis}\nDoes the premise entail the hypothesis?\nOPTIONS:{options}"
    yes, unclear, no = scorers.likelihoods(prompt, _VERDICTS)
    return float(yes - np.logaddexp(unclear, no)), float(no - np.logaddexp(unclear, yes))


def _name_different_cases(one: str, other: str) -> bool:
    """As "in summer" and "in winter" do, which a model takes for a contradiction."""
    ours, theirs = (
        {preposition for preposition, word in _CASE.findall(plain(own)) if topics(word) - topics(rest)}
        for own, rest in ((one, other), (other, one))
    )
    return bool(ours & theirs)


def _nearest(findings: Findings, answer: Quote) -> list[Quote]:
    """The few sentences that are worth a model's look."""
    rivals = [
        rival
        for excerpt in findings.excerpts
        for rival in (Quote(excerpt, place) for place in excerpt.shares)
        if excerpt is not answer.excerpt and plain(rival.sentence) != plain(answer.sentence)
        if _is_elsewhere(answer, rival) and not (_is_a_header(answer) and _is_a_header(rival))
    ]
    if not rivals:
        return []
    subject = topics(answer.sentence)
    rivals = nlargest(_MOST_EMBEDDED, rivals, key=lambda rival: len(subject & topics(rival.sentence)))
    own, *others = embedder.embed([quote.sentence for quote in (answer, *rivals)])
    near = sorted(zip(rivals, (float(own @ other) for other in others), strict=True), key=lambda pair: -pair[1])
    return [rival for rival, cosine in near[:_MOST_RIVALS] if cosine >= _least_alike(answer, rival)]


def _is_a_header(quote: Quote) -> bool:
    """A document's number and the day from which it is in force stand at its top, and are no amounts."""
    amounts = quantities(quote.sentence)
    top = quote.excerpt.passages[0]
    is_at_the_top = not top.position and " > " not in top.heading and quote.excerpt.units[quote.anchor].text in top.text
    names_itself = bool(_A_YEAR_OR_CODE.search(quote.sentence))
    return is_at_the_top and names_itself and not any(amount.unit for amount in amounts)


def _is_elsewhere(answer: Quote, rival: Quote) -> bool:
    """Headings such as "Day shifts" and "Night shifts" name two cases."""
    ours, theirs = (set(terms(quote.heading.rpartition(" > ")[2])) for quote in (answer, rival))
    return not (_in_one_document(answer, rival) and ours & theirs)


def _least_alike(answer: Quote, rival: Quote) -> float:
    """Within one document, different rules are nearly always for different cases."""
    return _ALMOST_THE_SAME if _in_one_document(answer, rival) else _ALIKE


def _in_one_document(one: Quote, other: Quote) -> bool:
    return one.excerpt.passages[0].source == other.excerpt.passages[0].source
