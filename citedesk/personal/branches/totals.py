"""Which sum a question and its rule call for. One that is called for and cannot be done leaves the rule unsettled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from citedesk.personal.branches import sums
from citedesk.personal.branches.conditions import ALSO_FOR, BY_PAY, BY_SERVICE, PRO_RATA, saying
from citedesk.personal.branches.facts import FTE, HOURLY_PAY, PATTERN, YEARS
from citedesk.personal.branches.reading import Outcome, Reading
from citedesk.personal.branches.rule import fitness
from citedesk.personal.branches.walk import Branch, Walked
from citedesk.text.dates import dates
from citedesk.text.outline import split_units
from citedesk.text.quantities import Quantity, quantities
from citedesk.text.words import words


@dataclass
class TotalReading(Reading):
    pay: Sequence[str]  # the names of the facts that hold it
    wants_a_total: bool

    @cached_property
    def by_service(self) -> Outcome | None:
        near = [text for text in self.sentences if text in (self.anchor, *self.rule.quoted) and quantities(text)]
        if not any(saying(text) == BY_SERVICE for text in near) or not (branch := sums.by_service(self.sentences)):
            return None
        if self.facts[YEARS] is None:
            return Outcome(Walked(missing=YEARS), branch.quotes, self.facts)
        return self._done(branch, Walked())

    def total(self, walked: Walked) -> Outcome | None:
        """`walked` has the asker's step, where the rule has a scale."""
        kinds = {sums.operand_kind(self.question, one): one for one in self.given if one.unit or one.counted}
        if self.wants_a_total and kinds.keys() & {sums.WHOLE, sums.REPEATED}:
            given = kinds.get(sums.WHOLE) if len(self.given) == 1 else None
            branch = self._at_a_rate(given, walked) if given else None
            if branch or not walked.branch:
                return self._done(branch, walked)
        week = kinds.get(sums.WORKING_WEEK)
        is_a_week = week and (week.unit in ("day", "hour", "%") or week.counted == FTE)
        return self._shared_out(walked, week if is_a_week else None) or self._of_pay(walked)

    @cached_property
    def pro_rata(self) -> list[str]:
        """The sentences by which an amount is shared out."""
        found = (text for text in (*self.sentences, *self.rule.after) if saying(text) == PRO_RATA)
        return [text for text in found if all(one.role != ALSO_FOR for one in self.stated(text))]

    def _at_a_rate(self, given: Quantity, walked: Walked) -> Branch | None:
        texts = walked.branch.quotes if walked.branch else (*self.sentences, *self.rule.block.entries)
        return sums.at_a_rate(given, self.question, sums.figures_of_rule(texts), self._is_for_others)

    def _is_for_others(self, text: str) -> bool:
        return any(one.conditions[0].holds(self.facts) is False for one in self.vocabulary.groups_in(text))

    def _of_pay(self, walked: Walked) -> Outcome | None:
        own = [name for name in self.pay if self.facts[name] is not None and name != HOURLY_PAY]
        base = self._base(walked)
        if not (self.wants_a_total and own and any(saying(text) == BY_PAY for text in (*base, *self.sentences))):
            return None
        branch = sums.of_pay(own[0], self.facts, self.question, sums.figures_of_rule(base))
        return self._done(branch, walked) if branch else None

    def _shared_out(self, walked: Walked, week: Quantity | None) -> Outcome | None:
        """For a short week, or for the part of the year since the asker joined."""
        joined, facts = self._joined, self.facts
        if not (week or joined or (self._is_part_time and any(map(_is_of_the_week, self.pro_rata)))):
            return None
        share = sums.share_of_a_week(week, facts, " ".join(self.pro_rata))
        if joined:
            sentences = [unit.text for passage in self.document for unit in split_units(passage.whole_text)]
            left = sums.months_left(joined, sentences, facts.today)
            facts, share = replace(facts, amounts={**facts.amounts, sums.MONTHS_LEFT: left}), f"{sums.MONTHS_LEFT} / 12"
        grounds = [text for text in self.pro_rata if _is_of_the_week(text) != bool(joined)][:1]
        base = self._yearly_amount(walked)
        branch = sums.pro_rata(base, share, grounds) if base and share and grounds else None
        return replace(self._done(branch, walked), facts=facts)

    def _yearly_amount(self, walked: Walked) -> sums.Figure | None:
        if walked.branch:
            picked = [one.value for one in quantities(walked.branch.answer)]
            figures = reversed(sums.figures_of_rule(walked.branch.quotes))
            return next((one for one in figures if [one.amount.value] == picked), None)
        apart = [text for text in self.sentences if text not in self.pro_rata and quantities(text)] or self.sentences
        bases = sums.parts_of(apart)["base"]
        found = [one for one in sums.figures_of_rule(apart) if (one.amount, one.sentence) in bases]
        merits = fitness(self.question, [one.sentence for one in found]) if found[1:] else [0.0] * len(found)
        best = [one for one, merit in zip(found, merits, strict=True) if merit == max(merits)]
        return sums.the_one(best, self.question)

    def _done(self, branch: Branch | None, walked: Walked) -> Outcome:
        if not branch:
            return Outcome(Walked(), (*self._base(walked), *self.pro_rata, *self.sentences), self.facts)
        return Outcome(Walked(branch, walked.grounds), self.sentences, self.facts, is_whole=False)

    def _base(self, walked: Walked) -> tuple[str, ...]:
        return walked.branch.quotes if walked.branch else (self.anchor,)

    @property
    def _joined(self) -> date | None:
        days = [one for one in dates(self.question, self.facts.today) if one.first == one.last and one.year_is_assumed]
        return days[0].first if len(days) == 1 and self.wants_a_total and not self.given else None

    @property
    def _is_part_time(self) -> bool:
        return any(self.vocabulary.called(column, value) == "part-time" for column, value in self.facts.groups.items())


def _is_of_the_week(sentence: str) -> bool:
    """It names a fact of the working week, and so is not about those who join during a year."""
    return bool(PATTERN.mentions(sentence)) or FTE in words(sentence)
