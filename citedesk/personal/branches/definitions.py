"""The terms that the documents define for groups of people, such as "core colleague"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from citedesk.models.language import load_prompt
from citedesk.models.serving import BUNDLED
from citedesk.personal.branches.conditions import FOR, NOT_FOR, Vocabulary, masked_group, stated_in, together
from citedesk.personal.branches.walk import Condition, When
from citedesk.search.visible import VisibleDocuments
from citedesk.text.outline import cells_of, split_units
from citedesk.text.quantities import quantities
from citedesk.text.words import COMMON_WORDS, capitalised

_MOST_READ = 12  # for one rule
_LIKELY = 0.5
_ITS_NOUN = re.compile(r"Zeta\)? Kappa")  # as in "temporary team members"
_UNREAD = Condition(fact="unread", test="is", value=True)  # a limit in a definition that no fact can settle


class Definitions:
    def __init__(self, vocabulary: Vocabulary, visible: VisibleDocuments) -> None:
        self._vocabulary = vocabulary
        self._people = replace(vocabulary, traits=[trait for trait in vocabulary.traits if not trait.is_place])
        passages = (passage.whole_text for document in visible.documents.values() for passage in document.passages)
        sentences = (unit.text for text in passages if self._people.groups_in(text) for unit in split_units(text))
        # The shortest first, as a definition mostly is.
        self._naming = sorted(
            {text for text in sentences if self._people.groups_in(text) and _may_define(text)},
            key=lambda text: (len(text), text),
        )

    def for_rule(self, rule: str) -> Vocabulary:
        """With the phrases of this rule that a sentence elsewhere defines by naming a group."""
        prompt, best = load_prompt(__package__, "defines"), dict[str, tuple[float, str]]()
        for term, sentence, masked in list(self._candidates(rule))[:_MOST_READ]:
            chance = BUNDLED.choose(prompt, masked, ("definition", "rule"))[0]
            best[sentence] = max(best.get(sentence, (_LIKELY, "")), (chance, term))  # it defines one term at most
        defined = {term: self._conditions(sentence) for sentence, (_, term) in reversed(best.items()) if term}
        return replace(self._vocabulary, defined=defined)

    def _conditions(self, sentence: str) -> When:
        stated = stated_in(sentence, self._people)
        left_out = together([one for one in stated if one.role == NOT_FOR])
        taken_in = together([one for one in stated if one.role == FOR]) or together(self._people.groups_in(sentence))
        limits = [one for one in quantities(sentence) if one.comparison]
        is_read = all(any(read.start <= limit.start < read.end for read in stated) for limit in limits)
        return *taken_in, *(one.model_copy(update={"test": "is not"}) for one in left_out), *[_UNREAD] * (not is_read)

    def _candidates(self, rule: str) -> Iterator[tuple[str, str, str]]:
        """Each term with a sentence that uses it too, and that sentence as the model is shown it."""
        terms = [term for term in _phrases(rule) if not self._people.groups_in(term)]
        for sentence in (text for text in self._naming if text not in rule):
            for term in terms:
                masked, count = re.subn(Vocabulary.pattern_of(term), "Kappa", sentence)
                masked = masked_group(masked, *self._people.groups_in(masked)) if count else ""
                if "Zeta" in masked and not _ITS_NOUN.search(masked):
                    yield term, sentence, masked


def _may_define(text: str) -> bool:
    """A sentence, or a row of a term and its meaning."""
    return len(cells_of(text)) == 2 or (not cells_of(text) and text.endswith((".", ";")))


def _phrases(text: str) -> list[str]:
    """Pairs of words that carry meaning, compounds, and names with capitals."""
    runs = (run.lower().split() for run in re.findall(r"[^\W\d_]+(?:[ -][^\W\d_]+)*", text))
    pairs = (" ".join(pair) for run in runs for pair in pairwise(run) if COMMON_WORDS.isdisjoint(pair))
    return list(
        dict.fromkeys(
            phrase.removesuffix("s")
            for phrase in (
                *pairs,
                *re.findall(r"[a-z]+-[a-z]+", text.lower()),
                *(one[0].lower() for one in capitalised(text)),
            )
        )
    )
