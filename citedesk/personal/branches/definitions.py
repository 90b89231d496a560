"""The terms that the documents define for groups of people, such as "core colleague"."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from citedesk.library.passages import Passage
from citedesk.models.language import load_prompt
from citedesk.models.serving import BUNDLED
from citedesk.personal.branches.conditions import FOR, NOT_FOR, Stated, Vocabulary, masked_group, stated_in, together
from citedesk.personal.branches.facts import Facts
from citedesk.personal.branches.walk import Condition, When
from citedesk.search.visible import VisibleDocuments
from citedesk.text.negation import is_negative
from citedesk.text.outline import cells_of, split_units
from citedesk.text.quantities import quantities
from citedesk.text.words import COMMON_WORDS, capitalised, stem, terms, topics

_MOST_READ = 16  # for one rule
_MOST_GROUPS, _LIKELY = 3, 0.7
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_QUOTED = re.compile(r'["“][^"”]{2,40}["”]')
_ITS_NOUN = re.compile(r"Zeta\)? Kappa")  # as in "temporary team members"
_UNREAD = Condition(fact="unread", test="is", value=True)  # a limit in a definition that no fact can settle


class Definitions:
    def __init__(self, vocabulary: Vocabulary, visible: VisibleDocuments, only: str) -> None:
        """`only` names the one document to look in, if not all."""
        self._vocabulary = vocabulary
        self._people = replace(vocabulary, traits=[trait for trait in vocabulary.traits if not trait.is_place])
        documents = [visible.documents[only]] if only else visible.documents.values()
        passages = [passage for document in documents for passage in document.passages]
        naming = (passage for passage in passages if self._named_in(passage.whole_text))
        self._places = {unit.text: passage for passage in naming for unit in split_units(passage.whole_text)}
        self._groups = {text: found for text in self._places if (found := self._named_in(text))}
        self._kinds = _kinds_of_people(self._groups, passages)

    def _for(self, text: str) -> Vocabulary:
        """Places are named for many reasons, and count only beside a term in quotation marks."""
        return self._vocabulary if _QUOTED.search(text) else self._people

    def _named_in(self, text: str) -> list[Stated]:
        return self._for(text).groups_in(text)

    def denials(self, facts: Facts) -> dict[str, Passage]:
        """The sentences that deny something and name a group which the asker is in."""
        own = (text for text, groups in self._groups.items() if any(one.conditions[0].holds(facts) for one in groups))
        return {text: self._places[text] for text in own if is_negative(text) and not cells_of(text)}

    @cached_property
    def _naming(self) -> list[str]:
        """The shortest first, as a definition mostly is."""
        found = (text for text, groups in self._groups.items() if _may_define(text) and len(groups) <= _MOST_GROUPS)
        return sorted(found, key=lambda text: (len(text), text))

    def for_rule(self, rule: str) -> Vocabulary:
        """With the phrases of this rule that a sentence elsewhere defines by naming a group."""
        prompt, best = load_prompt(__package__, "defines"), dict[str, tuple[float, str]]()
        for term, sentence, masked in list(self._candidates(rule))[:_MOST_READ]:
            chance = BUNDLED.choose(prompt, masked, ("definition", "rule"))[0]
            best[sentence] = max(best.get(sentence, (_LIKELY, "")), (chance, term))  # it defines one term at most
        defined = {term: self._conditions(sentence) for sentence, (_, term) in reversed(best.items()) if term}
        everyone = {frozenset(trait.values) for trait in self._people.traits}  # a term for all of them names no group
        dividing = {term: when for term, when in defined.items() if _values(when[0]) not in everyone}
        return replace(self._vocabulary, defined=dividing)

    def _conditions(self, sentence: str) -> When:
        stated = stated_in(sentence, self._for(sentence))
        first = self._named_in(sentence)[0]  # is what the term means, whatever else the sentence says of it
        rest = [one for one in stated if one.start != first.start or not one.end]
        left_out = together([one for one in rest if one.role == NOT_FOR])
        taken_in = together([first, *(one for one in rest if one.role == FOR)])
        limits = [one for one in quantities(sentence) if one.comparison]
        is_read = all(any(read.start <= limit.start < read.end for read in stated) for limit in limits)
        return *taken_in, *(one.model_copy(update={"test": "is not"}) for one in left_out), *[_UNREAD] * (not is_read)

    def _candidates(self, rule: str) -> Iterator[tuple[str, str, str]]:
        """Each term with a sentence that uses it too, and that sentence as the model is shown it."""
        kinds = [word for word in _WORD.findall(rule.lower()) if word in self._kinds]  # as in "salaried staff"
        of_columns = topics(" ".join(trait.noun for trait in self._vocabulary.traits))
        phrases = (one for one in dict.fromkeys((*kinds, *_phrases(rule))) if len(one) > 2 and topics(one) - of_columns)
        for term in (term for term in phrases if not self._people.groups_in(term)):
            for sentence in (text for text in self._naming if text not in rule):
                masked, count = re.subn(Vocabulary.pattern_of(term), "Kappa", sentence)
                masked = masked_group(masked, *self._named_in(masked)) if count else ""
                if "Zeta" in masked and not _ITS_NOUN.search(masked) and not _names_a_column(masked):
                    yield term, sentence, masked


def _kinds_of_people(groups: Mapping[str, Sequence[Stated]], passages: Sequence[Passage]) -> set[str]:
    """The words that stand where groups' names do: "salaried", if these documents speak of "casual associates"."""
    following = Counter(word for text in groups for one in groups[text] for word in terms(text[one.end :][:15])[:1])
    least = max(2, max(following.values(), default=0) / 4)
    nouns = {word for word, count in following.most_common(2) if count >= least}
    pairs = [pair for passage in passages for pair in pairwise(_WORD.findall(passage.text.lower()))]
    uses, as_a_kind = Counter(word for word, _ in pairs), Counter(word for word, noun in pairs if stem(noun) in nouns)
    return {word for word, count in as_a_kind.items() if 4 * count >= uses[word] and topics(word) - nouns}


def _values(condition: Condition) -> frozenset[str]:
    return frozenset(condition.value if isinstance(condition.value, tuple) else ())


def _may_define(text: str) -> bool:
    """A sentence, or a row of a term and its meaning."""
    return len(cells_of(text)) == 2 or (not cells_of(text) and text.endswith((".", ";")))


def _names_a_column(masked: str) -> bool:
    return any("Kappa" in name for name, _ in cells_of(masked))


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
