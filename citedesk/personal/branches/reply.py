"""The verdict or the figure, then the reason, as a person would say them."""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal

from citedesk.personal.branches.facts import HOURS, PROBATION, SERVICE, WORKDAYS, Facts, span_of
from citedesk.personal.branches.walk import NO, VERDICTS, YES, Condition, Walked
from citedesk.personal.branches.working import Working, figures_in
from citedesk.scoping.traits import Trait
from citedesk.text.measures import KINDS
from citedesk.text.writing import listed, spoken_day

_COMPARED = {
    "<": ("under", "not under"),
    "<=": ("within", "more than"),
    ">": ("over", "not over"),
    ">=": ("at least", "less than"),
}
_WEEK = {HOURS: "hours", WORKDAYS: "days"}


class Teller:
    def __init__(self, facts: Facts, traits: Mapping[str, Trait]) -> None:
        self._facts, self._traits = facts, traits

    def opening(self, walked: Walked, stated: str) -> tuple[str, str] | None:
        """The few words that answer, and all that is said before the quote. `stated` is the rule and the question."""
        branch = walked.branch
        assert branch
        if branch.answer in VERDICTS:
            day = self.qualifies_on(walked)
            lead = "No, not yet" if day else branch.answer.capitalize()
            is_not_left_out = branch.answer == YES and not branch.when  # so its grounds may be exclusions that fail
            said = [
                self.own(one.fact)
                if is_not_left_out and one.figure is None and not one.holds(self._facts)
                else self._reason(one)
                for one in walked.grounds
            ]
            reasons = said + [f"you qualify on {day}" for day in [day] if day]
            return lead, _sentences([lead, *reasons])
        reasons = [self.own(one.fact) if one.figure is None else self._reason(one) for one in walked.grounds]
        if not branch.working:
            return branch.answer, f"{branch.answer}. {_sentences(reasons)}".strip()
        working, figures = Working(branch.working), figures_in(stated)
        if (result := working.result(self._facts)) is None:
            return None
        lead = spell_amount(result, branch.unit)
        spelt = working.spelt(
            lambda one: self._operand(one) if isinstance(one, str) else self._figure(one, working, figures)
        )
        return lead, f"{lead}. That is {spelt}. {_sentences(reasons)}".strip()

    def beside(self, names: Sequence[str]) -> str:
        """The asker's own facts, for a rule that could not be settled."""
        return _sentences([self.own(name) for name in names if self._facts[name] is not None])

    def is_new(self, name: str, walked: Walked) -> bool:
        """A table that was cut to the asker's part has not said whose part it is."""
        is_an_amount = bool(walked.branch and walked.branch.answer not in VERDICTS)
        return is_an_amount and name in self._traits and all(one.fact != name for one in walked.grounds)

    def question(self, name: str) -> str:
        if name in SERVICE:
            return "That depends on your length of service. How long have you worked here?"
        if name == PROBATION:
            return "That depends on your probation. Are you still on probation: yes or no?"
        if name in _WEEK:
            return f"That depends on your working week. How many {_WEEK[name]} a week do you work?"
        return f"That depends on your {self._traits[name].noun}. Which is yours?" if name in self._traits else ""

    def own(self, name: str) -> str:
        facts = self._facts
        if name in SERVICE and facts.is_earlier:
            return f"you had {self._service()} of service on {spoken_day(facts.today)}"
        if name in SERVICE:
            return (
                f"that is with {self._service()} of service"
                if name in facts.said
                else f"you have {self._service()} of service"
            )
        if name == PROBATION:
            until = f" until {spoken_day(facts.probation_ends)}" if facts.probation_ends else ""
            return f"you are on probation{until}" if facts.on_probation else "you have passed probation"
        if name in _WEEK:
            return f"you work {_number(facts.amounts[name].value)} {_WEEK[name]} a week"
        if trait := self._traits.get(name):
            called = trait.called(str(facts[name]))
            return f"that is for {trait.spoken(called)}" if name in facts.said else f"your {trait.noun} is {called}"
        return f"{facts.amounts[name].label} is {spell_amount(facts.amounts[name].value, facts.amounts[name].unit)}"

    def _reason(self, condition: Condition) -> str:
        holds, value = condition.holds(self._facts), condition.value
        if condition.figure is not None and isinstance(value, Decimal):
            figure, limit = condition.sides or (_number(condition.figure), _number(value))
            return f"{figure} is {_COMPARED[condition.test][not holds]} {limit}"
        if isinstance(value, tuple) and value and condition.test == "is" and not holds:
            named = listed(map(self._traits[condition.fact].called, value), "or")
            return f"it is for {named}, and {self.own(condition.fact)}"
        if isinstance(value, Decimal) and condition.test in (">=", ">") and condition.fact in SERVICE:
            length = _length(condition.fact, value)
            return (
                f"it needs {'more than ' * (condition.test == '>')}{length} of service, and you have {self._service()}"
            )
        if isinstance(value, Decimal) and condition.test == ">=" and condition.fact in _WEEK:
            return f"it needs {_number(value)} {_WEEK[condition.fact]} a week, and {self.own(condition.fact)}"
        if isinstance(value, Decimal) and condition.fact in self._facts.amounts:
            return f"it needs {_COMPARED[condition.test][0]} {_number(value)}, and {self.own(condition.fact)}"
        return self.own(condition.fact)

    def qualifies_on(self, walked: Walked) -> str:
        """The day, where nothing but time stands in the way."""
        facts, days = self._facts, list[date | None]()
        for one in walked.grounds if walked.branch and walked.branch.answer == NO else ():
            is_a_wait = one.test == (">=" if one.holds(facts) is False else "<") and isinstance(one.value, Decimal)
            if one.fact in SERVICE and is_a_wait and facts.started and one.fact not in facts.said:
                days.append(facts.started + span_of(one.fact, Decimal(str(one.value))))
            else:
                ends = facts.probation_ends if one.fact == PROBATION and facts.on_probation else None
                days.append(ends and ends + span_of(SERVICE[-1], Decimal(1)))
        return spoken_day(max(filter(None, days))) if days and all(days) else ""

    def _service(self) -> str:
        served = self._facts.service
        parts = [(served.years, "year"), (served.months, "month")] if served else []
        return " ".join(spell_amount(Decimal(count), unit) for count, unit in parts if count) or "under a month"

    def _operand(self, name: str) -> str:
        value = Decimal(str(self._facts[name]))
        if name in SERVICE:
            return f"{_length(name, value)} of completed service"
        amount = self._facts.amounts[name]
        return f"{spell_amount(value, amount.unit)} ({amount.label})"

    def _figure(self, figure: Decimal, working: Working, written: Mapping[Decimal, str]) -> str:
        words = written.get(figure, "")
        is_plain = not words[-1:].isalnum() and 100 in working.figures  # "8 / 100", and not "8% / 100"
        return words if any(map(str.isdigit, words)) and not is_plain else _number(figure)


def _sentences(clauses: Sequence[str]) -> str:
    return " ".join(f"{clause[0].upper()}{clause[1:]}." for clause in dict.fromkeys(clauses))


def _length(name: str, value: Decimal) -> str:
    return spell_amount(value, name.removeprefix("service_").removesuffix("s"))


def spell_amount(value: Decimal, unit: str) -> str:
    if KINDS.get(unit) == "money":
        return f"{unit}{' ' * unit.isalpha()}{value:,.2f}".removesuffix(".00")
    is_counted = KINDS.get(unit) in ("time", "months") and value != 1
    return f"{_number(value)}{unit}" if unit in ("", "%") else f"{_number(value)} {unit}{'s' * is_counted}"


def _number(value: Decimal) -> str:
    return f"{value.normalize():,f}"
