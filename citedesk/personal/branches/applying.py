"""The step after the review: a rule that was found for everyone is applied to the person who asks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import dropwhile, islice

from citedesk.models.language import load_prompt
from citedesk.models.serving import BUNDLED
from citedesk.personal.branches.amounts import AmountReading
from citedesk.personal.branches.choosing import ASKS, asked_for, rule_for
from citedesk.personal.branches.elsewhere import Elsewhere
from citedesk.personal.branches.facts import PROBATION, Facts, span_of
from citedesk.personal.branches.given import checked
from citedesk.personal.branches.known import KnownFacts
from citedesk.personal.branches.links import with_links
from citedesk.personal.branches.reading import Outcome, own_service
from citedesk.personal.branches.reply import Teller
from citedesk.personal.branches.rule import Rule, rules_in, section_at
from citedesk.personal.branches.summaries import summary
from citedesk.personal.branches.verdicts import VerdictReading
from citedesk.personal.branches.walk import NO, Branch, Walked, walk
from citedesk.personal.evidence import ForTheAsker
from citedesk.schemas import MAX_ANSWER_CHARS, Citation, Evidence
from citedesk.search.evidence import DocumentEvidence
from citedesk.search.visible import VisibleDocuments
from citedesk.search.worked_out import WorkedOut
from citedesk.text.quantities import quantities
from citedesk.text.words import holds_words, topics
from citedesk.text.writing import spoken_day

NOT_WORKED_OUT = "I have not worked this out for your case."

_MAY_BE_AN_OVERVIEW = 0.25
_OF_A_RULE = {"enough": "whether", "left": "total"}  # what a question about a balance asks of a rule


@dataclass
class Application:
    question: str
    visible: VisibleDocuments  # cut to the asker's part
    recorded: Callable[[], Facts]  # each reading of a record is logged
    known: KnownFacts
    everyones: VisibleDocuments  # uncut, for the definitions
    cut_for: Callable[[Citation], Mapping[str, str]]  # the columns by which a place was chosen or cut
    search: Callable[[str], list[Citation]]

    def to_quote(self, found: DocumentEvidence) -> Evidence | None:
        """None where the quote answers as it is."""
        asks = _OF_A_RULE.get(asks := self._asks(), asks)
        if asks == "anyone" or not (rule := rule_for(self.question, asks, found, self.visible, self.known.vocabulary)):
            return None
        if asks == "overview":
            return summary(self.question, rule, self.visible)
        rule = with_links(rule, self.visible)
        if asks == "when" and (day := self._day_of_qualifying(rule)):
            return day
        is_applied = asks not in ("when", "other") or rule.quotes_an_entry
        outcome = self._outcome(rule, asks, found.short_answer or "") if is_applied else None
        if is_applied and (barred := self._barred(rule, asks, outcome)):
            return barred
        if not outcome:
            return self._unapplied(rule, found, asks) if self.known.are_set_up else None
        if not (outcome.walked.branch or self.known.are_set_up or asks == "total"):
            return None
        return self._applied(rule, outcome, found)

    def _applied(self, rule: Rule, outcome: Outcome, found: DocumentEvidence) -> Evidence | None:
        if rule.has_a_rival and not (outcome.walked.branch or outcome.walked.missing or outcome.first):
            return _as_found(found)
        exceptions = self._possible_exceptions(rule, outcome)
        outcome = replace(outcome, shown=(*outcome.shown, *exceptions[:1]))
        is_sure = found.certainty == "sure" and not (rule.has_a_rival or exceptions)
        return self._told(outcome, _fitted(rule, outcome), is_sure)

    def to_a_title(self, found: DocumentEvidence) -> Evidence | None:
        """No one sentence answers a wish for a summary, so the readers may decline one that names its document."""
        asked, sections = topics(self.question), (section_at(self.visible, one) for one in found.passages)
        for rule in (rule for section in sections for rule in islice(rules_in(section), 1)):
            title = topics(rule.section.passages[0].heading.partition(" > ")[0])
            if title and title <= asked:
                return summary(self.question, rule, self.visible) if self._asks() == "overview" else None
        return None

    def to_branches(self, branches: Sequence[Branch], shown: Sequence[Citation]) -> Evidence | None:
        """None where a configured model's branches do not check out."""
        traits, numbers = self.known.traits, self.known.numbers
        branches = checked(branches, self.question, " ".join(one.quote for one in shown), traits, numbers)
        walked = walk(branches, facts := self._facts)
        if not (walked.branch or walked.missing):
            return None
        deciding = [one for one in branches if any(condition in one.when for condition in walked.grounds)]
        relevant = [walked.branch, *deciding] if walked.branch else branches
        quotes = [quote for branch in relevant for quote in branch.quotes] or [*branches[0].quotes]
        citations = self._cited(quotes, shown)
        outcome = Outcome(
            walked, (), facts, is_whole=bool(walked.grounds) or bool(walked.branch and walked.branch.working)
        )
        return self._told(outcome, citations, is_sure=True) if citations else None

    def _outcome(self, rule: Rule, asks: str, short_answer: str) -> Outcome | None:
        document = self.visible.documents[rule.source].passages
        vocabulary = self.known.vocabulary_for(self.everyones, rule.source, " ".join((*rule.block.texts, *rule.after)))
        read = rule, self.question, self._facts, vocabulary, document, short_answer
        reading = VerdictReading(*read) if asks == "whether" else AmountReading(*read, self.known.pay, asks == "total")
        return reading.outcome()

    def _possible_exceptions(self, rule: Rule, outcome: Outcome) -> list[str]:
        """The sentences further down, or in a linked section, that may give the asker something else."""
        if not (taken := outcome.walked.branch):
            return []
        texts = (unit.text for section in (rule.section, *rule.linked) for unit in section.units)
        later = dropwhile(lambda text: text not in taken.quotes[:1], texts)
        prose = (text for text in islice(later, 1, None) if text not in rule.block.entries)
        units, decided_by = _units_in(taken.answer), {one.fact for one in outcome.walked.grounds}

        def may_be_theirs(text: str) -> bool:
            named = self.known.vocabulary.those_called(text)
            is_near = text in (*rule.block.prose, *rule.after) and decided_by.isdisjoint(one.fact for one in named)
            return any(one.holds(outcome.facts) for one in named) or (is_near and bool(units & _units_in(text)))

        return list(filter(may_be_theirs, prose))

    def _day_of_qualifying(self, rule: Rule) -> Evidence | None:
        if self._facts.on_probation and (lengths := [text for text in rule.quoted if text in self._elsewhere.lengths]):
            outcome = Outcome(Walked(), (), self._facts, (PROBATION,), first=lengths[0])
            return self._told(outcome, _fitted(rule, outcome), is_sure=False)
        named, started = own_service(self.question), self.recorded().started
        if len(named) == 1 and started:  # "when do I reach ten years?"
            length, citation = named[0].conditions[0], rule.section.cited(rule.quoted)
            day = spoken_day(started + span_of(length.fact, Decimal(str(length.value))))
            text = f"{day}. That is {self.question[named[0].start : named[0].end]} from when you started."
            return _on_a_day(day, text, [citation])
        verdict, teller = self._outcome(rule, "whether", ""), Teller(self._facts, self.known.traits)
        if not (verdict and (day := teller.qualifies_on(verdict.walked))):
            return None
        own = teller.beside([one.fact for one in verdict.walked.grounds])
        return _on_a_day(day, f"You qualify on {day}. {own}", _fitted(rule, verdict))

    def _barred(self, rule: Rule, asks: str, outcome: Outcome | None) -> Evidence | None:
        """Another section may leave the asker out of what this one gives."""
        taken = outcome.walked.branch if outcome else None
        if not self.known.are_set_up or (outcome and outcome.first) or (taken and taken.answer == NO):
            return None
        facts = self._facts
        if asks != "whether":  # what a wait or a department rules out is a time to take it, and not the amount
            groups = {name: value for name, value in facts.groups.items() if name not in self.known.vocabulary.proper}
            facts = replace(facts, on_probation=None, groups=groups)
        bar = self._elsewhere.bar(self.question, rule, facts)
        if not bar or bar[1].quote in rule.block.texts:
            return None
        when, citation = bar
        walked = Walked(Branch(answer=NO), when) if asks == "whether" else Walked()
        outcome = Outcome(walked, (), facts, tuple(one.fact for one in when), is_whole=False, first=citation.quote)
        return self._told(outcome, [citation, rule.section.cited_with_what_fits(rule.quoted[:1], rule.quoted)], False)

    @cached_property
    def _elsewhere(self) -> Elsewhere:
        return Elsewhere(self.known, self.visible, self.everyones, self.search)

    def _asks(self) -> str:
        """With no facts and no figure, only a summary is left, which the question's embedding mostly rules out."""
        if self.known.are_set_up or quantities(self.question):
            return asked_for(self.question)
        at_a_glance = BUNDLED.choose(load_prompt(__package__, "skim"), self.question, ASKS)[ASKS.index("overview")]
        is_an_overview = at_a_glance >= _MAY_BE_AN_OVERVIEW and asked_for(self.question) == "overview"
        return "overview" if is_an_overview else "anyone"

    @cached_property
    def _facts(self) -> Facts:
        """A length of service in the question stands before the record's: "and after ten years?"."""
        said = [one.conditions[0] for one in own_service(self.question)]
        facts = self._elsewhere.with_probation(self.recorded())
        return facts.told(said[0].fact, str(said[0].value)) if len(said) == 1 else facts

    def _told(self, outcome: Outcome, citations: list[Citation], is_sure: bool) -> Evidence | None:
        teller = Teller(outcome.facts, self.known.traits)
        quotes, missing = "\n\n".join(one.quote for one in citations), outcome.walked.missing
        opening = teller.opening(outcome.walked, f"{quotes} {self.question}") if outcome.walked.branch else None
        if opening:
            cut = teller.beside([name for name in self.cut_for(citations[0]) if teller.is_new(name, outcome.walked)])
            is_sure = is_sure and outcome.is_whole
            return ForTheAsker(
                outcome="answered",
                text="\n\n".join([f"{opening[1]} {cut}".strip(), quotes]),
                citations=citations,
                certainty="sure" if is_sure else "likely",
                short_answer=opening[0],
            )
        own = teller.beside(outcome.bearing)
        lines = [own, quotes] if outcome.first else [quotes, own]
        closing = teller.question(missing) or NOT_WORKED_OUT * (not outcome.first)
        text = "\n\n".join(filter(None, [*lines, closing]))
        return ForTheAsker(outcome="answered", text=text, citations=citations, certainty="likely", asks_for=missing)

    def _unapplied(self, rule: Rule, found: DocumentEvidence, asks: str) -> Evidence | None:
        """A verdict, sum, comparison or choice that code cannot settle gets the whole rule, and is never sure."""
        units = [unit for text in rule.quoted for one in quantities(text) if (unit := one.unit or one.counted)]
        may_go_by_people = "year" in units or any(map(self.known.vocabulary.groups_in, rule.block.texts))
        is_a_choice = len(units) > len(set(units)) and (may_go_by_people or not found.short_answer)
        is_a_comparison = any(one.unit in units for one in quantities(self.question))
        is_open = asks == "total" or is_a_choice or is_a_comparison
        if asks != "whether" and not (is_open and found.certainty == "sure"):
            return None
        if found.citations[1:]:
            return _as_found(found)
        citation = rule.section.cited([*rule.block.prose, *rule.quoted])
        citations = [citation] if len(citation.quote) <= MAX_ANSWER_CHARS else found.citations[:1]
        return WorkedOut(outcome="answered", text=citations[0].quote, citations=citations, certainty="likely")

    def _cited(self, quotes: Sequence[str], shown: Sequence[Citation]) -> list[Citation]:
        """The source's own sentences for a model's quotes."""
        citations = []
        for place in {(one.source, one.locator): one for one in shown}.values():
            section = section_at(self.visible, place)
            texts = [unit.text for unit in section.units]
            quoted = [
                text
                for text in texts
                if any(holds_words(text, one) or (holds_words(one, text) and " " in text) for one in quotes)
            ]
            citations += [section.cited(quoted)] if quoted else []
        return list(dict.fromkeys(citations))


def _units_in(text: str) -> set[str]:
    return {one.unit for one in quantities(text) if one.unit}


def _as_found(found: DocumentEvidence) -> Evidence:
    """Where nothing is settled, another of the quotes may hold the answer."""
    text = found.text.removeprefix(f"{found.short_answer}\n\n")
    return WorkedOut(outcome="answered", text=text, citations=found.citations, certainty="likely")


def _on_a_day(day: str, said: str, citations: list[Citation]) -> Evidence:
    text = "\n\n".join([said, *(one.quote for one in citations)])
    return ForTheAsker(outcome="answered", text=text, citations=citations, certainty="likely", short_answer=day)


def _fitted(rule: Rule, outcome: Outcome) -> list[Citation]:
    """All that bears on it where that fits, and otherwise what decided."""
    decided = [*(outcome.walked.branch.quotes if outcome.walked.branch else ()), outcome.first]
    shown = () if outcome.first else outcome.shown
    citations = []
    for section in (rule.section, *rule.linked):
        if needed := [unit.text for unit in section.units if unit.text in decided]:
            citations.append(section.cited_with_what_fits(needed, shown))
        elif section is rule.section and not outcome.first:
            citations.append(section.cited_with_what_fits(rule.quoted, shown))
        elif further := [unit.text for unit in section.units if unit.text in shown]:
            citations.append(section.cited(further))
    return citations
