"""A rule's amounts as one scale: its table or its main sentence, with the sentences that make exceptions."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

from citedesk.personal.branches import steps, tiers
from citedesk.personal.branches.conditions import FOR, PRO_RATA, saying, together
from citedesk.personal.branches.facts import FTE, HOURS, PATTERN, SERVICE, WORKDAYS, YEARS
from citedesk.personal.branches.reading import Reading
from citedesk.personal.branches.rule import fitness
from citedesk.personal.branches.sums import ON_TOP, SHARE, as_a_factor, factors_in, part_of
from citedesk.personal.branches.walk import Branch, highest_first, walk
from citedesk.text.measures import KINDS
from citedesk.text.quantities import quantities

_CLEARLY_BETTER = 1.0  # in log odds


class ScaleReading(Reading):
    @cached_property
    def scale(self) -> list[Branch]:
        """Figures for a full week are also those from which a short week's are worked out."""
        scale = self._scale
        week = {FTE, HOURS, WORKDAYS, *(one.fact for one in self.vocabulary.those_called(PATTERN.values[0]))}
        walked = walk(scale, self.facts)
        if not scale or walked.branch or not (walked.missing == WORKDAYS or self.is_shared_out):
            return scale
        shared = [one for one in scale[-1].when if one.fact in week and all(one in step.when for step in scale)]
        return [
            step.model_copy(update={"when": tuple(one for one in step.when if one not in shared)}) for step in scale
        ]

    @property
    def is_part_time(self) -> bool:
        return any(one.holds(self.facts) for one in self.vocabulary.those_called(PATTERN.values[1]))

    @property
    def is_shared_out(self) -> bool:
        return self.is_part_time and bool(self.pro_rata or self.own_share)

    @cached_property
    def pro_rata(self) -> list[str]:
        """The sentences by which an amount is shared out."""
        found = (text for text in (*self.sentences, *self.rule.further) if saying(text) == PRO_RATA)
        return [text for text in found if all(one.role == FOR for one in self.stated(text))]

    @cached_property
    def own_share(self) -> Branch | None:
        """From a sentence such as "part-time staff get half of it"."""
        for text in (*self.sentences, *self.rule.further):
            less = [one for one in factors_in(text) if Decimal(as_a_factor(one)) < 1]
            if less and self.is_for_the_asker(text):
                when = together([one for one in self.stated(text) if one.role == FOR])
                is_an_example = any(one.fact in (HOURS, WORKDAYS) for one in when)  # "someone on 20 hours gets half"
                if part_of(text, less[-1]) == SHARE or (text in self.pro_rata and not is_an_example):
                    return Branch(when=when, working=as_a_factor(less[-1]), quotes=(text,))
        return None

    def is_for_the_asker(self, text: str) -> bool:
        own = [one for one in self.stated(text) if one.role == FOR]
        return bool(own) and bool(Branch(when=together(own)).holds(self.facts))

    @cached_property
    def _scale(self) -> list[Branch]:
        """An exception follows its rule, so a later sentence stands first. Empty where all get the same."""
        main = self.listed or self._offers(self.anchor)
        others = self._further_sentences
        offers = {text: self._in_place_of(main, text) for text in others if not self.adds(text)}
        if self.listed:
            return [*(one for text in reversed(offers) for one in offers[text]), *main]
        offers[self.anchor] = main
        found = [one for text in reversed((*self.sentences, *self.rule.after)) for one in offers.get(text, ())]
        is_one_of_several = found[1:] or any(one.when for text in others for one in self.offers_like(text, ""))
        return _in_order(found) if is_one_of_several and any(one.when for one in found) else []

    @property
    def _further_sentences(self) -> list[str]:
        """Beside the main sentence, or beside the table and what leads up to it: "as in Table 2"."""
        label = self.rule.block.caption.partition(":")[0]
        lead_ins = [text for text in self.sentences if label and label in text]
        read = (*self.rule.block.entries, *lead_ins) if self.listed else [self.anchor]
        return [text for text in (*self.sentences, *self.rule.after) if text not in read]

    @cached_property
    def listed(self) -> list[Branch]:
        """None of its table's branches, where the paragraph above the table answers with an amount of its own."""
        block = self.rule.block
        if block.entries and not any(text in (*block.entries, block.caption) for text in self.rule.quoted):
            giving = (text for text in self.rule.quoted if any(one.unit for one in quantities(text)))
            own = [text for text in giving if saying(text) != PRO_RATA]
            table = " ".join((*block.prose[-1:], block.caption, block.entries[0]))
            merits = fitness(self.question, [table, *own]) if own else [0.0]
            if max(merits) > merits[0] + _CLEARLY_BETTER:
                return []
        return tiers.from_entries(block, self.vocabulary, self.question, self.short_answer)

    @cached_property
    def anchor(self) -> str:
        """Of the sentences that give an amount, if any does."""
        giving = [text for text in self.sentences if steps.amounts_in(text, self.stated(text))]
        return self.best_of([text for text in giving if not self.adds(text)] or giving or self.sentences)

    def adds(self, text: str) -> bool:
        """Whether it gives some people something on top."""
        amounts = steps.amounts_in(text, self.stated(text)) if quantities(text) and self.stated(text) else []
        return bool(amounts) and part_of(text, amounts[0]) == ON_TOP

    def offers_like(self, text: str, unit: str) -> list[Branch]:
        offers = steps.from_sentence(text, self.stated(text), unit) if quantities(text) else []
        same = [one for one in offers if one.unit == unit]
        alike = [one for one in offers if not unit or _measure(one.unit) == _measure(unit)]
        return alike if len({one.when for one in alike}) == len(alike) else same

    def _offers(self, text: str) -> list[Branch]:
        """A sentence with amounts in several units gives the one that was found to answer."""
        offers = steps.from_sentence(text, self.stated(text))
        if len({one.when for one in offers}) == len(offers):
            return offers
        return [one for one in offers if one.answer in self.short_answer]

    def _in_place_of(self, main: Sequence[Branch], text: str) -> list[Branch]:
        """Its amounts, if they are other people's figures for the same thing."""
        unit = _unit_of(main[0]) if main else ""
        offers = self.offers_like(text, unit) if main else []
        offers = offers if offers and text not in self.pro_rata else []  # whose figure is an example or a rounding
        if not offers or (not offers[0].when and (self.listed or not self._is_above_the_anchor(text))):
            return []
        facts, main_facts = _goes_by(offers[0]), {fact for one in main for fact in _goes_by(one)}
        if self.listed and facts and (YEARS in facts & main_facts or facts <= self._settled_by_the_table):
            return []  # a second scale by the same fact is for something else
        if not self.listed and (facts & main_facts or _is_the_next_step(main, offers[0])):
            return offers
        own, anchors = fitness(self.question, [text, self.anchor])
        return offers if own >= min(0.0, anchors) - _CLEARLY_BETTER else []

    @property
    def _settled_by_the_table(self) -> set[str]:
        """The one fact that the table goes by, if it has a row for the asker's value."""
        own = walk(self.listed, self.facts).branch
        return _goes_by(own) if own and len(own.when) == 1 else set()

    def _is_above_the_anchor(self, text: str) -> bool:
        """The sentence before it, or the one that the rule opens with, may give the amount for everyone else."""
        before = self.sentences[: self.sentences.index(self.anchor)]
        return text in (*before[:1], *before[-1:])


def _in_order(scale: Sequence[Branch]) -> list[Branch]:
    """The steps by service change places so that the highest is first, and what is for everyone goes last."""
    by_service = iter(highest_first([one for one in scale if YEARS in _goes_by(one)]))
    return sorted((next(by_service) if YEARS in _goes_by(one) else one for one in scale), key=lambda one: not one.when)


def _goes_by(branch: Branch) -> set[str]:
    return {YEARS if one.fact in SERVICE else one.fact for one in branch.when}


def _unit_of(branch: Branch) -> str:
    return next((one.unit for one in quantities(branch.answer) if one.unit), branch.unit)


def _measure(unit: str) -> str:
    """Notice may be a week for some and a month for others."""
    return KINDS.get(unit, unit).replace("months", "time")


def _is_the_next_step(main: Sequence[Branch], offer: Branch) -> bool:
    """A larger amount for longer service, or the smaller one that everyone starts from."""
    lower, higher = (main[-1], offer) if offer.when else (offer, main[0])
    first, second = (quantities(branch.answer)[0] for branch in (lower, higher))
    return (not offer.when or YEARS in _goes_by(offer)) and (first.unit != second.unit or first.value < second.value)
