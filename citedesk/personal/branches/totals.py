"""Which sum a question and its rule call for. One that is called for and cannot be done leaves the rule unsettled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from citedesk.personal.branches import sums
from citedesk.personal.branches.conditions import BY_PAY, BY_SERVICE, saying
from citedesk.personal.branches.facts import FTE, HOURLY_PAY, PATTERN, YEARS
from citedesk.personal.branches.reading import Outcome
from citedesk.personal.branches.rule import fitness
from citedesk.personal.branches.scales import ScaleReading
from citedesk.personal.branches.walk import Branch, Walked, walk
from citedesk.text.dates import dates
from citedesk.text.outline import split_units
from citedesk.text.quantities import Quantity, quantities
from citedesk.text.words import topics, words


@dataclass
class TotalReading(ScaleReading):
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
            branch = (self._at_a_rate(given, walked) or self._share_of(given, walked)) if given else None
            if branch or not walked.branch:
                return self._done(branch, walked)
        week = kinds.get(sums.WORKING_WEEK)
        is_a_week = week and (week.unit in ("day", "hour", "%") or week.counted == FTE)
        adjusted = self._adjusted(walked)
        shared_out = None if self.own_share else self._shared_out(adjusted or walked, week if is_a_week else None)
        return shared_out or (self._done(adjusted.branch, adjusted) if adjusted else self._of_pay(walked))

    def _adjusted(self, walked: Walked) -> Walked | None:
        """The asker's amount with what other sentences add to it for them, or their share of it."""
        adding = [text for text in (*self.sentences, *self.rule.further) if self.adds(text)]
        if not (adding or self.own_share) or not (base := self._yearly_amount(walked)):
            return None
        adding = [text for text in adding if text not in base.quotes]
        extras = [walk(self.offers_like(text, base.unit), self.facts).branch for text in adding]
        added = [one for extra in extras if extra and (one := sums.as_a_sum(extra)) and one.unit == base.unit]
        used = [*added, *filter(None, [self.own_share])]
        working = " + ".join(one.working for one in (base, *added))
        working = f"({working}) * {self.own_share.working}" if self.own_share else working
        quotes = tuple(text for one in (base, *used) for text in one.quotes)
        grounds = (*walked.grounds, *(condition for one in used for condition in one.when))
        return Walked(Branch(working=working, unit=base.unit, quotes=quotes), grounds) if used else None

    def _share_of(self, cost: Quantity, walked: Walked) -> Branch | None:
        """So much per cent of a cost, up to the asker's limit."""
        figures = sums.figures_of_rule(self.sentences)
        shares = [one for one in figures if one.amount.unit == "%"]
        limits = [one for one in figures if one.amount.kind == "money"]
        own = sums.as_a_sum(walked.branch) if walked.branch else None
        if cost.kind != "money" or len(shares) != 1 or (len(limits) > 1 and not own):
            return None
        working = f"{cost.value} * {sums.as_a_factor(shares[0].amount)}"
        limit = own.working if own and own.unit == cost.unit else "".join(one.digits for one in limits)
        quotes = tuple(one.sentence for one in (*shares, *limits))
        return Branch(working=f"min({working}, {limit})" if limit else working, unit=cost.unit, quotes=quotes)

    def _at_a_rate(self, given: Quantity, walked: Walked) -> Branch | None:
        texts = walked.branch.quotes if walked.branch else [*dict.fromkeys((*self.sentences, *self.rule.block.entries))]
        figures = sums.figures_of_rule(texts)
        own = [one for one in figures if walked.branch and one.amount.written == walked.branch.answer]
        return sums.at_a_rate(given, self.question, own or figures, self._is_for_others)

    def _is_for_others(self, text: str) -> bool:
        return any(one.conditions[0].holds(self.facts) is False for one in self.vocabulary.groups_in(text))

    def _of_pay(self, walked: Walked) -> Outcome | None:
        base = self._base(walked)
        is_by_the_hour = "hour" in topics(" ".join(base))
        own = [name for name in self.pay if self.facts[name] is not None and (name == HOURLY_PAY) == is_by_the_hour]
        if not (self.wants_a_total and own and any(saying(text) == BY_PAY for text in (*base, *self.sentences))):
            return None
        branch = sums.of_pay(own[0], self.facts, self.question, [walked.branch.answer] if walked.branch else base)
        return self._done(branch.model_copy(update={"quotes": base}), walked) if branch else None

    def _shared_out(self, walked: Walked, week: Quantity | None) -> Outcome | None:
        """For a short week, or for the part of the year since the asker joined."""
        joined, facts = self._joined, self.facts
        if not (week or joined or (self.is_part_time and any(map(_is_of_the_week, self.pro_rata)))):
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

    def _yearly_amount(self, walked: Walked) -> Branch | None:
        if walked.branch:
            return sums.as_a_sum(walked.branch)
        plain = (text for text in self.sentences if quantities(text) and not self.adds(text))
        apart = [text for text in plain if text not in self.pro_rata] or self.sentences
        bases = sums.parts_of(apart)["base"]
        found = [one for one in sums.figures_of_rule(apart) if (one.amount, one.sentence) in bases]
        merits = fitness(self.question, [one.sentence for one in found]) if found[1:] else [0.0] * len(found)
        best = [one for one, merit in zip(found, merits, strict=True) if merit == max(merits)]
        base = sums.the_one(best, self.question)
        return Branch(working=base.digits, unit=base.amount.unit, quotes=(base.sentence,)) if base else None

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


def _is_of_the_week(sentence: str) -> bool:
    """It names a fact of the working week, and so is not about those who join during a year."""
    return bool(PATTERN.mentions(sentence)) or FTE in words(sentence)
