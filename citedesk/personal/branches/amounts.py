"""How much a rule gives the asker: their step of its scale, unless the rule leaves them out."""

from collections.abc import Sequence
from dataclasses import replace

from dateutil.relativedelta import relativedelta

from citedesk.models import scorers
from citedesk.personal.branches.conditions import DURING_PROBATION, FOR, REQUIREMENT, exclusions, saying, together
from citedesk.personal.branches.facts import FTE, HOURS, PATTERN
from citedesk.personal.branches.reading import Outcome
from citedesk.personal.branches.rule import fitness
from citedesk.personal.branches.totals import TotalReading
from citedesk.personal.branches.walk import Branch, Condition, Walked, walk
from citedesk.text.dates import dates
from citedesk.text.negation import is_negative
from citedesk.text.quantities import quantities

_ON_A_FIXED_DAY = "Is length of service measured on a fixed date, such as the start of the year?\nyes or no?"


class AmountReading(TotalReading):
    def outcome(self) -> Outcome | None:
        """None where the amount is the same for everyone, and no sum is called for."""
        self._take_the_questions_group()
        self._count_service_on_the_rules_day()
        walked, block = walk(self.scale, self.facts), self.rule.block
        if left_out := self._left_out() or self._not_qualified(walked):
            return left_out
        if not self.listed and self.by_service:
            return self.by_service
        if not self.scale and (own_rule := self._own_rule_below()):
            return own_rule
        if self.scale and not walked.branch:
            bearing = tuple(one.fact for step in self.scale for one in step.when)
            return Outcome(walked, block.texts, self.facts, bearing)
        if (total := self.total(walked)) or not walked.branch:
            return total
        return self._as_listed(walked, walked.branch)

    def _as_listed(self, walked: Walked, taken: Branch) -> Outcome:
        block = self.rule.block
        own = [text for text in self.rule.after if self.is_for_the_asker(text) and quantities(text)]
        is_open = own or self.wants_a_total or "; " in taken.answer  # no sum was done, or no cell chosen
        is_whole = not is_open and self._is_plainly_a_scale(taken) and not self._may_not_count_yet(walked)
        shown = (*own, block.caption, *(reversed(block.prose) if self.listed else [self.anchor, *block.prose]))
        return Outcome(walked, shown, self.facts, is_whole=is_whole)

    def _take_the_questions_group(self) -> None:
        """ "What does night shift get?" is not about the asker's own shift."""
        keys = {one.fact for step in self.listed for one in step.when}
        named = together(self.vocabulary.groups_in(self.question))
        for one in named:
            if one.fact in keys and isinstance(one.value, tuple) and one.value and one.holds(self.facts) is False:
                self.facts = self.facts.told(one.fact, one.value[0])

    def _count_service_on_the_rules_day(self) -> None:
        today = self.facts.today
        named = (one for text in self.rule.block.texts for one in dates(text, today) if one.year_is_assumed)
        days = {one.first for one in named if one.first == one.last}
        if len(days) == 1 and not self.facts.said and self._may_not_count_yet(walk(self.scale, self.facts)):
            day = days.pop()
            day -= relativedelta(years=day > today and day.day == 1)  # a month's last day may end the year instead
            if (self.facts.started or today) <= day <= today:
                self.facts = replace(self.facts, today=day, is_earlier=True)

    def _own_rule_below(self) -> Outcome | None:
        """The next paragraph is for people such as the asker, and answers the question too."""
        after = self.rule.after
        own = [text for text in after if self.is_for_the_asker(text)]
        if not own or not quantities(" ".join(after)) or fitness(self.question, [" ".join(after)])[0] < 0:
            return None
        bearing = tuple(one.fact for stated in self.stated(own[0]) for one in stated.conditions)
        return Outcome(Walked(), (self.anchor, *after), self.facts, bearing)

    def _left_out(self) -> Outcome | None:
        for text in (*self._unscaled, *(self.rule.after if self.scale else ())):
            for when in exclusions(self.stated(text), self.vocabulary):
                amounts = [one.written for one in quantities(text) if one.unit and DURING_PROBATION in when]
                says_something = amounts or DURING_PROBATION not in when or is_negative(text)
                if says_something and Branch(when=when).holds(self.facts):
                    own = Branch(when=when, answer=amounts[0], quotes=(text,)) if len(amounts) == 1 else None
                    bearing = tuple(one.fact for one in when)
                    return Outcome(Walked(own, when), (), self.facts, bearing, is_whole=False, first=text)
        return None

    def _not_qualified(self, walked: Walked) -> Outcome | None:
        if walked.branch and walked.branch.when and self.listed and walked.branch not in self.listed:
            return None  # a sentence gives their kind an amount of its own
        when = walked.branch.when if walked.branch and not self.listed else ()
        named = {one.fact for one in when if isinstance(one.value, tuple)}  # what is said of other groups is theirs
        lead_in = next(filter(self.stated, self._unscaled), "") if self.scale else ""
        for text in self._unscaled:
            failed = [one for one in self._failed(text) if one.fact not in named]
            if failed and (text in (self.anchor, lead_in) or saying(text) == REQUIREMENT):
                return Outcome(Walked(), self.rule.block.prose, self.facts, tuple(one.fact for one in failed))
        return None

    def _failed(self, text: str) -> Sequence[Condition]:
        """A figure for full-time staff is no bar to a part-timer, whose sum starts from it."""
        needed = together([one for one in self.stated(text) if one.role == FOR])
        failed = [one for one in needed if one.holds(self.facts) is False]
        if DURING_PROBATION in failed:
            return []
        full_time = {FTE, HOURS, *(one.fact for one in self.vocabulary.those_called(PATTERN.values[0]))}
        return [one for one in failed if not (one.fact in full_time and self.is_shared_out)]

    def _is_plainly_a_scale(self, taken: Branch) -> bool:
        """Two amounts in prose may be two things, and so may sentences that go by different facts."""
        if self.listed:
            return taken in self.listed and len({len(row) for row in self.rule.block.rows.values()}) == 1
        return len(self.scale) > 2 and len({step.quotes for step in self.scale if step.holds(self.facts)}) == 1

    def _may_not_count_yet(self, walked: Walked) -> bool:
        """The asker moved up a step within the last year, and the rule counts service on some day of the year."""
        a_year_ago = replace(self.facts, today=self.facts.today - relativedelta(years=1))
        if walk(self.scale, a_year_ago).branch == walked.branch or not self.rule.block.prose:
            return False
        return scorers.log_odds_of_yes(f"{' '.join(self.rule.block.prose)}\n\n{_ON_A_FIXED_DAY}") > 0

    @property
    def _unscaled(self) -> list[str]:
        prose = (text for text in self.rule.block.prose if not (self.adds(text) or self.offers_like(text, "")[1:]))
        return [text for text in prose if not any(text in step.quotes for step in self.scale)]
