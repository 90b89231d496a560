"""What other sections say that bears on any rule: how long probation lasts, and who is left out of what."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from dateutil.relativedelta import relativedelta

from citedesk.personal.branches import steps
from citedesk.personal.branches.conditions import (
    DURING_PROBATION,
    ITS_LENGTH,
    Vocabulary,
    exclusions,
    masked_group,
    on_probation,
    stated_in,
)
from citedesk.personal.branches.facts import PROBATION, SERVICE, Facts, measured_by, span_of
from citedesk.personal.branches.known import KnownFacts
from citedesk.personal.branches.rule import Rule, fitness
from citedesk.personal.branches.walk import Branch, When, walk
from citedesk.schemas import Citation
from citedesk.search.visible import VisibleDocuments
from citedesk.text.negation import is_negative
from citedesk.text.outline import split_units
from citedesk.text.quantities import quantities
from citedesk.text.words import terms, topics

_HOW_LONG = "How long is the probationary period of a new employee?"
_LONGEST_PROBATION_YEARS = 2
_FAINTLY = -2.5  # the log odds that a sentence answers, where it has two of the question's words
_MOST_PASSAGES, _MOST_DENIALS = 2, 3


@dataclass
class Elsewhere:
    known: KnownFacts
    visible: VisibleDocuments  # cut to the asker's part
    everyones: VisibleDocuments
    search: Callable[[str], list[Citation]]

    def with_probation(self, facts: Facts) -> Facts:
        """Where the record does not say, from the day of joining and the length that the documents give."""
        if facts.on_probation is not None or not (facts.service and facts.started):
            return facts
        if facts.service.years >= _LONGEST_PROBATION_YEARS:
            return replace(facts, on_probation=False)
        scale = [one for place in reversed(self.lengths.values()) for one in self._offers(place)]
        taken = walk(sorted(scale, key=lambda one: not one.when), facts).branch
        days = [facts.started + _spans_in(one.answer)[0] for one in ([taken] if taken else scale)]
        if len({facts.today <= day for day in days}) != 1:
            return facts
        return replace(facts, on_probation=facts.today <= days[0], probation_ends=days[0] if taken else None)

    @cached_property
    def lengths(self) -> dict[str, Citation]:
        """The sentences that say how long probation lasts."""
        timed = {text: place for text, place in self._sentences(_HOW_LONG).items() if _spans_in(text)}
        return {text: place for text, place in timed.items() if on_probation(text) == ITS_LENGTH}

    def bar(self, question: str, rule: Rule, facts: Facts) -> tuple[When, Citation] | None:
        """A sentence that keeps people such as the asker from what they ask about."""
        places = {
            text: Citation(source=passage.source, locator=passage.locator, quote=text)
            for text, passage in self.known.definitions(self.everyones, rule.source).denials(facts).items()
            if self._is_for_them(text, passage.source)
        }
        if facts.on_probation:
            found = self._sentences(f"Is this allowed during the probationary period? {question}")
            places |= {text: place for text, place in found.items() if is_negative(text)}
        groups = self.known.vocabulary.groups_in
        question = masked_group(question, *groups(question))
        asked = topics(f"{question} {rule.heading}")
        shared = {text: len(asked & topics(masked_group(text, *groups(text))) - {"zeta"}) for text in places}
        for text in sorted(filter(shared.get, places), key=shared.__getitem__, reverse=True)[:_MOST_DENIALS]:
            if (when := next(self._barring(places[text], facts), None)) and _bears_on(question, rule, text, when):
                return when, places[text]
        return None

    def _is_for_them(self, text: str, source: str) -> bool:
        document = self.visible.documents.get(source)
        return bool(document and any(text in passage.whole_text for passage in document.passages))

    def _barring(self, place: Citation, facts: Facts) -> Iterator[When]:
        vocabulary = self._vocabulary(place)
        stated = stated_in(place.quote, vocabulary, bool(facts.on_probation))
        waits = [one.conditions for one in stated if one.conditions[0].fact == PROBATION]
        yield from (when for when in waits if facts.on_probation and DURING_PROBATION not in when)
        left_out = (when for when in exclusions(stated, vocabulary) if DURING_PROBATION not in when)
        yield from (when for when in left_out if Branch(when=when).holds(facts))

    def _offers(self, place: Citation) -> list[Branch]:
        groups = [
            one for one in stated_in(place.quote, self._vocabulary(place)) if one.conditions[0].fact not in SERVICE
        ]
        counts = Counter(one.conditions[0].fact for one in groups)
        differing = [one for one in groups if counts[one.conditions[0].fact] == max(counts.values())]
        return [one for one in steps.from_sentence(place.quote, differing) if _spans_in(one.answer)]

    def _vocabulary(self, place: Citation) -> Vocabulary:
        return self.known.vocabulary_for(self.everyones, place.source, place.quote)

    def _sentences(self, question: str) -> dict[str, Citation]:
        found = self.search(question)[:_MOST_PASSAGES]
        return {
            unit.text: one.model_copy(update={"quote": unit.text}) for one in found for unit in split_units(one.quote)
        }


def _spans_in(text: str) -> list[relativedelta]:
    measured = (measured_by(one) for one in quantities(text))
    return [span_of(*one) for one in measured if one and one[0] in SERVICE]


def _bears_on(question: str, rule: Rule, text: str, when: When) -> bool:
    names_its_subject = len(subject := topics(rule.heading)) > 1 and subject <= topics(text)
    if names_its_subject:
        return True
    shares_a_phrase = set(pairwise(terms(question))) & set(pairwise(terms(text)))
    is_a_wait_for_it = when[0].fact == PROBATION and len(topics(question) & topics(text)) > 1
    return fitness(question, [text])[0] > (_FAINTLY if is_a_wait_for_it or shares_a_phrase else 0)
