"""The questions put to the model about one note, and the case that its answers build."""

from dataclasses import dataclass, field

from citedesk.errors import TooLargeError
from citedesk.models.language import LanguageModel, load_prompt
from citedesk.rules.case import Case, Statement, why_not_current
from citedesk.rules.mentions import lexicon
from citedesk.rules.notes.calendars import Calendar, Days
from citedesk.rules.notes.figures import figures
from citedesk.rules.notes.questions import CLAIMS, OPTIONS, Topic, claimed, worded
from citedesk.rules.notes.sentences import Sentence, mark
from citedesk.rules.policy import Fact, Policy, Scalar

MOST_QUESTIONS = 150
SURE = 0.7  # from this chance a reading counts
LIKELY = 0.5  # from this it is offered to the signer
CONCEIVABLE = 0.25  # from this it keeps the opposite from counting

_WORTH_SECONDING, _SECONDED = 0.45, 0.95
_CURRENT_FOR_DAYS = 365  # for a dated value whose fact sets no max_age_days


@dataclass
class Inquiry:
    policy: Policy
    model: LanguageModel
    case: Case
    calendar: Calendar
    born: Days | None = None  # as the note gives it
    _answers: dict[str, dict[str, float]] = field(default_factory=dict)

    def ask(self, topic: Topic, passage: str, about: str = "") -> dict[str, float]:
        """The chance of each option, for the words that are marked in `passage`."""
        text = worded(topic, passage, self.policy.subject, about)
        if text not in self._answers:
            if len(self._answers) >= MOST_QUESTIONS:  # half a note must decide nothing
                raise TooLargeError(f"the note needs over {MOST_QUESTIONS} readings. Keep what the policy needs.")
            chances = self.model.choose(load_prompt("citedesk.rules", topic), text, OPTIONS[topic])
            self._answers[text] = self._seconded(dict(zip(OPTIONS[topic], chances, strict=True)), passage, about)
        return self._answers[text]

    def _seconded(self, chances: dict[str, float], passage: str, about: str) -> dict[str, float]:
        """A reading that is likeliest but not sure counts if the instruction model, which is slow, is sure of it."""
        best = max(chances, key=chances.__getitem__)
        if best not in CLAIMS or not _WORTH_SECONDING <= chances[best] < SURE:
            return chances
        claim = claimed(best, passage, self.policy.subject, about)
        agrees = self.model.choose(load_prompt("citedesk.rules", "claim"), claim, ("yes", "no"))[0] >= _SECONDED
        return {option: float(option == best) for option in chances} if agrees else chances

    def state(self, fact: Fact, sentence: Sentence, value: Scalar, when: Days | None, holds: bool = True) -> None:
        """Unless it is too old to count. With no date of its own, it is as old as the note."""
        when = None if fact.counts_the_past and holds else when or self.calendar.written
        if when and (reason := self.why_stale(fact, when)):
            self.case.doubt(fact, sentence.quote, reason, *([value] * ("may be" in reason)), holds=holds)
            return
        self.case.statements.append(
            Statement(
                fact=fact.name, value=value, holds=holds, words=sentence.quote, origin="note", dated=when and when[0]
            )
        )

    def date_of(self, fact: Fact, sentence: Sentence, about: str) -> Days | None:
        """From its own sentence, else its heading, else a neighbour that gives no figure of its own."""
        heading, text = f"{sentence.heading}: " * bool(sentence.heading), sentence.text
        places = [("", text, ""), ("", heading, text)]
        places += [("", f"{sentence.previous} ", text)] * self._has_no_figure(sentence.previous)
        places += [(f"{text} ", sentence.following, "")] * self._has_no_figure(sentence.following)
        for before, scope, after in places:
            chances = {
                (each.first, each.last): self.ask("dated", before + mark(scope, each.start, each.end) + after, about)[
                    "yes"
                ]
                for each in self.calendar.periods(scope)
                if (each.first, each.last) != self.born
            }
            # A date that would make it too old is taken for its own, unless it surely is not or another surely is.
            for_the_old = LIKELY if max(chances.values(), default=0) >= SURE else CONCEIVABLE
            own = [
                days
                for days, chance in chances.items()
                if chance >= (for_the_old if self.why_stale(fact, days) else LIKELY)
            ]
            if own:
                return min(first for first, _ in own), max(last for _, last in own)
        return None

    def _has_no_figure(self, text: str) -> bool:
        mentions = lexicon(self.policy).mentions(text)
        numbers = {each.fact.name: each.fact for each in mentions if each.fact.kind == "number"}
        return not any(figures(fact, text, mentions, self.calendar) for fact in numbers.values())

    def why_stale(self, fact: Fact, when: Days) -> str | None:
        is_old = fact.options.max_age_days is None and (self.case.as_of - when[0]).days > _CURRENT_FOR_DAYS
        return "it may be out of date" if is_old else why_not_current(fact, *when, self.case.as_of)
