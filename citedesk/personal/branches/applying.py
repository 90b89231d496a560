"""The step after the review: a rule that was found for everyone is applied to the person who asks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from citedesk.models.language import load_prompt
from citedesk.models.serving import BUNDLED
from citedesk.personal.branches.amounts import AmountReading
from citedesk.personal.branches.conditions import chosen
from citedesk.personal.branches.facts import Facts
from citedesk.personal.branches.given import checked
from citedesk.personal.branches.known import KnownFacts
from citedesk.personal.branches.reading import Outcome, own_service
from citedesk.personal.branches.reply import Teller
from citedesk.personal.branches.rule import Rule, best_rule, fitness, section_at
from citedesk.personal.branches.summaries import main_sentences, nearness
from citedesk.personal.branches.verdicts import VerdictReading
from citedesk.personal.branches.walk import Branch, walk
from citedesk.personal.evidence import ForTheAsker
from citedesk.schemas import MAX_ANSWER_CHARS, Citation, Evidence
from citedesk.search.evidence import DocumentEvidence
from citedesk.search.visible import VisibleDocuments
from citedesk.search.worked_out import WorkedOut
from citedesk.text.quantities import quantities
from citedesk.text.words import holds_words

NOT_WORKED_OUT = "I have not worked this out for your case."

_ASKS = ("whether", "amount", "total", "overview", "anyone", "other")
_MAY_BE_AN_OVERVIEW = 0.25


@dataclass
class Application:
    question: str
    visible: VisibleDocuments  # cut to the asker's part
    recorded: Callable[[], Facts]  # each reading of a record is logged
    known: KnownFacts
    everyones: VisibleDocuments  # uncut, for the definitions
    cut_for: Callable[[Citation], Mapping[str, str]]  # the columns by which a place was chosen or cut

    def to_quote(self, found: DocumentEvidence) -> Evidence | None:
        """None where the quote answers as it is."""
        asks = self._asks()
        if asks == "anyone" or not (rule := self._rule(found, asks)):
            return None
        if asks == "overview":
            citation = main_sentences(rule)
            return WorkedOut(outcome="answered", text=citation.quote, citations=[citation], certainty="likely")
        document = self.visible.documents[rule.section.passages[0].source].passages
        vocabulary = self.known.vocabulary_for(self.everyones, " ".join((*rule.block.prose, *rule.after)))
        read = rule, self.question, self._facts, vocabulary, document
        reading = VerdictReading(*read) if asks == "whether" else AmountReading(*read, self.known.pay, asks == "total")
        outcome = reading.outcome()
        if not outcome:
            return self._unapplied(rule, found, asks) if self.known.are_set_up else None
        if not (outcome.walked.branch or self.known.are_set_up or asks == "total"):
            return None
        return self._told(outcome, [_fitted(rule, outcome)], found.certainty == "sure")

    def to_branches(self, branches: Sequence[Branch], shown: Sequence[Citation]) -> Evidence | None:
        """None where a configured model's branches do not check out."""
        traits, numbers = self.known.traits, self.known.vocabulary.numbers
        branches = checked(branches, self.question, " ".join(one.quote for one in shown), traits, numbers)
        walked = walk(branches, facts := self.recorded())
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

    def _rule(self, found: DocumentEvidence, asks: str) -> Rule | None:
        """However a question is put, a scale that answers it is cut to the asker's step."""
        if asks == "other" and not any(" | " in one.quote or "\n- " in one.quote for one in found.citations):
            return None
        if asks == "overview":  # the readers look for one sentence that answers, which a wish for a summary has not
            return best_rule(self.visible, found.passages, partial(nearness, self.question))
        rule = best_rule(self.visible, found.citations, partial(fitness, self.question))
        return rule if rule and (asks != "other" or set(rule.quoted) & set(rule.block.entries)) else None

    def _asks(self) -> str:
        """With no facts and no figure, only a summary is left, which the question's embedding mostly rules out."""
        if self.known.are_set_up or quantities(self.question):
            return chosen("asks", self.question, _ASKS)
        at_a_glance = BUNDLED.choose(load_prompt(__package__, "skim"), self.question, _ASKS)[_ASKS.index("overview")]
        is_an_overview = at_a_glance >= _MAY_BE_AN_OVERVIEW and chosen("asks", self.question, _ASKS) == "overview"
        return "overview" if is_an_overview else "anyone"

    @cached_property
    def _facts(self) -> Facts:
        """A length of service in the question stands before the record's: "and after ten years?"."""
        said = [one.conditions[0] for one in own_service(self.question)]
        return self.recorded().told(said[0].fact, str(said[0].value)) if len(said) == 1 else self.recorded()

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
        """A yes or no, a sum, or a choice of amounts that code cannot settle gets the whole rule, and is never sure."""
        units = [one.unit for text in rule.quoted for one in quantities(text) if one.unit]
        is_a_choice = len(units) > len(set(units)) and not found.short_answer
        if asks != "whether" and (found.certainty != "sure" or not (asks == "total" or is_a_choice)):
            return None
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


def _fitted(rule: Rule, outcome: Outcome) -> Citation:
    """All that bears on it where that fits, and otherwise what decided."""
    decided = [*(outcome.walked.branch.quotes if outcome.walked.branch else ()), outcome.first]
    needed = [text for text in decided if text] or rule.quoted
    return rule.section.cited_with_what_fits(needed, () if outcome.first else outcome.shown)
