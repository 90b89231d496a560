"""What the bundled models' readings of a rule share: its sentences, what they state, and the question's figures."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from citedesk.library.passages import Passage
from citedesk.personal.branches.conditions import NOT_FOR, Stated, Vocabulary, stated_in, thresholds
from citedesk.personal.branches.facts import SERVICE, Facts
from citedesk.personal.branches.rule import Rule, entry_cells, fitness
from citedesk.personal.branches.walk import Walked
from citedesk.text.dates import dates
from citedesk.text.quantities import Quantity, quantities

_TITLE_WORDS, _LARGEST = 5, 10**12
_FOR_A_CONDITION = 1.5  # log odds: the sentence that says who gets it mostly gives it too


@dataclass(frozen=True)
class Outcome:
    """With no branch, the rule could not be settled, and `shown` stands beside the facts in `bearing`."""

    walked: Walked
    shown: tuple[str, ...]  # the rule's sentences
    facts: Facts
    bearing: tuple[str, ...] = ()
    is_whole: bool = True  # every condition was applied
    first: str = ""  # a sentence that is for people such as the asker, and comes before the rest


@dataclass
class Reading:
    rule: Rule
    question: str
    facts: Facts
    vocabulary: Vocabulary
    document: Sequence[Passage]
    short_answer: str  # as the search found it
    _stated: dict[str, list[Stated]] = field(default_factory=dict, init=False)

    def stated(self, text: str) -> list[Stated]:
        if text not in self._stated:
            self._stated[text] = stated_in(text, self.vocabulary, bool(self.facts.on_probation))
        return self._stated[text]

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        """The prose, with the items of a list that is no table."""
        block = self.rule.block
        return (*block.prose, *(one for one in block.entries if not entry_cells(one))) or self.rule.quoted

    @cached_property
    def anchor(self) -> str:
        """The sentence that gives what is asked for."""
        return self.best_of(self.sentences)

    def best_of(self, sentences: Sequence[str]) -> str:
        texts = [text for text in sentences if len(text.split()) >= _TITLE_WORDS]
        giving = [text for text in texts if all(one.role != NOT_FOR for one in self.stated(text))] if texts[1:] else []
        texts = giving or texts or list(sentences)
        if len(texts) == 1:
            return texts[0]
        merits = zip(fitness(self.question, texts), texts, strict=True)
        return max((merit + _FOR_A_CONDITION * bool(self.stated(text)), text) for merit, text in merits)[1]

    @cached_property
    def given(self) -> list[Quantity]:
        """The question's figures, but for a date's, a time of day and the asker's own length of service."""
        days = [one for one in dates(self.question, self.facts.today) if not one.written.endswith("ago")]
        named = [*own_service(self.question), *self.vocabulary.groups_in(self.question)]
        taken = [(one.start, one.end) for one in days] + [(one.start, one.end) for one in named]
        return [
            one
            for one in quantities(self.question)
            if 0 < one.value < _LARGEST
            if not (one.is_ordinal or one.kind == "clock" or any(start <= one.start < end for start, end in taken))
        ]


def own_service(question: str) -> list[Stated]:
    return [one for one in thresholds(question) if one.conditions[0].fact in SERVICE]
