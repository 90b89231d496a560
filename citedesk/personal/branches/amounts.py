"""How much a rule gives the asker: their step of its scale, unless the rule leaves them out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from dateutil.relativedelta import relativedelta

from citedesk.models import scorers
from citedesk.personal.branches import steps, tiers
from citedesk.personal.branches.conditions import DURING_PROBATION, FOR, REQUIREMENT, exclusions, saying, together
from citedesk.personal.branches.facts import FTE
from citedesk.personal.branches.reading import Outcome
from citedesk.personal.branches.rule import fitness
from citedesk.personal.branches.totals import TotalReading
from citedesk.personal.branches.walk import Branch, Condition, Walked, walk
from citedesk.text.quantities import quantities

_CLEARLY_BETTER = 1.0  # in log odds
_ON_A_FIXED_DAY = "Is length of service measured on a fixed date, such as the start of the year?\nyes or no?"


class AmountReading(TotalReading):
    def outcome(self) -> Outcome | None:
        """None where the amount is the same for everyone, and no sum is called for."""
        if left_out := self._with_a_rule_of_their_own() or self._not_qualified():
            return left_out
        if not self._listed and self.by_service:
            return self.by_service
        walked, block = walk(self._scale, self.facts), self.rule.block
        if self._scale and not walked.branch:
            return Outcome(
                walked, block.texts, self.facts, tuple(one.fact for step in self._scale for one in step.when)
            )
        if (total := self.total(walked)) or not walked.branch:
            return total
        own = [text for text in self.rule.after if self._is_for_the_asker(text) and quantities(text)]
        may_be_two_things = not self._listed and len(self._scale) == 2  # and no scale at all
        is_whole = not (own or may_be_two_things or self._may_not_count_yet(walked))
        return Outcome(walked, (*own, block.caption, *reversed(block.prose)), self.facts, is_whole=is_whole)

    def _with_a_rule_of_their_own(self) -> Outcome | None:
        for text in (*self._unscaled, *(self.rule.after if self._scale else ())):
            for when in exclusions(self.stated(text), self.vocabulary):
                if Branch(when=when).holds(self.facts):
                    amounts = [one.written for one in quantities(text) if one.unit and DURING_PROBATION in when]
                    own = Branch(when=when, answer=amounts[0], quotes=(text,)) if len(amounts) == 1 else None
                    bearing = tuple(one.fact for one in when)
                    return Outcome(Walked(own, when), (), self.facts, bearing, is_whole=False, first=text)
        return next(filter(None, map(self._for_their_kind, self.rule.after)), None)

    def _for_their_kind(self, text: str) -> Outcome | None:
        """A sentence after the rule that gives the asker's kind an amount of its own for the same thing."""
        amounts = [one.written for one in quantities(text) if one.unit]
        if len(amounts) != 1 or not self._is_for_the_asker(text) or fitness(self.question, [text])[0] < 0:
            return None
        when = together([one for one in self.stated(text) if one.role == FOR])
        own = Branch(when=when, answer=amounts[0], quotes=(text,))
        return Outcome(Walked(own, when), (self.anchor,), self.facts, is_whole=False)

    def _not_qualified(self) -> Outcome | None:
        lead_in = next(filter(self.stated, self._unscaled), "") if self._scale else ""
        for text in self._unscaled:
            failed = self._failed(text)
            if failed and (text in (self.anchor, lead_in) or saying(text) == REQUIREMENT):
                return Outcome(Walked(), self.rule.block.prose, self.facts, tuple(one.fact for one in failed))
        return None

    def _failed(self, text: str) -> Sequence[Condition]:
        """A figure for full-time staff is no bar to a part-timer, whose sum starts from it."""
        needed = together([one for one in self.stated(text) if one.role == FOR])
        failed = [one for one in needed if one.holds(self.facts) is False]
        if DURING_PROBATION in failed:
            return []
        of_the_week = [one for one in failed if one.fact == FTE or "full-time" in self.vocabulary.named_by(one)]
        return [one for one in failed if not (one in of_the_week and self.pro_rata)]

    def _is_for_the_asker(self, text: str) -> bool:
        own = [one for one in self.stated(text) if one.role == FOR and not self.vocabulary.is_a_place(one)]
        return bool(own) and bool(Branch(when=together(own)).holds(self.facts))

    def _may_not_count_yet(self, walked: Walked) -> bool:
        """The asker moved up a step within the last year, and the rule counts service on some day of the year."""
        a_year_ago = replace(self.facts, today=self.facts.today - relativedelta(years=1))
        if walk(self._scale, a_year_ago).branch == walked.branch or not self.rule.block.prose:
            return False
        return scorers.log_odds_of_yes(f"{' '.join(self.rule.block.prose)}\n\n{_ON_A_FIXED_DAY}") > 0

    @cached_property
    def _scale(self) -> list[Branch]:
        if self._listed or self.by_service:
            return self._listed
        return steps.from_sentences(self.sentences, self.vocabulary)

    @cached_property
    def _listed(self) -> list[Branch]:
        """None of its table's branches, where the paragraph above the table answers with an amount of its own."""
        block = self.rule.block
        if block.entries and not any(text in (*block.entries, block.caption) for text in self.rule.quoted):
            own = [text for text in self.rule.quoted if any(one.unit for one in quantities(text))]
            merits = fitness(self.question, [" ".join((*block.prose[-1:], block.caption, block.entries[0])), *own])
            if max(merits) > merits[0] + _CLEARLY_BETTER:
                return []
        return tiers.from_entries(block, self.vocabulary)

    @property
    def _unscaled(self) -> list[str]:
        return [text for text in self.rule.block.prose if not any(text in step.quotes for step in self._scale)]
