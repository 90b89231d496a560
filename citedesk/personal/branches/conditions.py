"""The conditions that a sentence states. Code finds what could be one, and a model says what each is there for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from citedesk.models.language import likeliest, load_prompt
from citedesk.models.serving import BUNDLED
from citedesk.personal.branches.facts import FTE, PROBATION, measured_by
from citedesk.personal.branches.walk import Condition
from citedesk.scoping.traits import Mention, Trait
from citedesk.text.quantities import Quantity, quantities
from citedesk.text.words import terms, words

FOR, NOT_FOR, ALSO_FOR = "for", "not for", "also for"
_, REQUIREMENT, BY_SERVICE, BY_PAY, PRO_RATA = _SAYINGS = (
    "benefit",
    "requirement",
    "by service",
    "by pay",
    "pro rata",
)

DURING_PROBATION = Condition(fact=PROBATION, test="is", value=True)

_ASIDE = "aside"
_BETWEEN_NAMES = re.compile(r"[,/ ]*(?:(?:and|or|nor) )?")


@dataclass(frozen=True)
class Stated:
    conditions: tuple[Condition, ...]  # several, where a defined term stands for them
    role: str
    start: int = 0
    end: int = 0


@dataclass(frozen=True)
class Vocabulary:
    """How the documents name groups of people."""

    traits: Sequence[Trait]
    proper: frozenset[str] = frozenset()  # columns whose values are names, so that "transport" is no department
    numbers: Sequence[str] = ()  # the names of the facts that are amounts
    defined: Mapping[str, tuple[Condition, ...]] = field(default_factory=dict)  # by term

    @staticmethod
    def pattern_of(term: str) -> str:
        return rf"(?i)\b{re.escape(term)}s?\b"

    def groups_in(self, sentence: str) -> list[Stated]:
        """Without a role yet."""
        found = [
            Stated(conditions, "", *match.span())
            for term, conditions in self.defined.items()
            for match in re.finditer(self.pattern_of(term), sentence)
        ]
        for trait in self.traits:
            for named in _joined(sentence, self._mentions(trait, sentence)):
                if not any(named.start < other.end and other.start < named.end for other in found):
                    values = tuple(value for value in trait.values if value in named.values)
                    condition = Condition(fact=trait.column, test="is", value=values)
                    found.append(Stated((condition,), "", named.start, named.end))
        return sorted(found, key=lambda one: one.start)

    def called(self, column: str, value: str) -> str:
        named = (trait.called(value) for trait in self.traits if trait.column == column)
        return next(named, value).lower().replace(" ", "-")

    def named_by(self, condition: Condition) -> list[str]:
        return (
            [self.called(condition.fact, value) for value in condition.value]
            if isinstance(condition.value, tuple)
            else []
        )

    def is_a_place(self, stated: Stated) -> bool:
        return any(trait.is_place for trait in self.traits if trait.column == stated.conditions[0].fact)

    def _mentions(self, trait: Trait, sentence: str) -> list[Mention]:
        found = trait.mentions(sentence)
        return [one for one in found if trait.column not in self.proper or sentence[one.start].isupper()]


def chosen(name: str, text: str, options: Sequence[str]) -> str:
    """Always by the bundled model: a configured one reads a whole rule in one call."""
    return likeliest(BUNDLED, load_prompt(__package__, name), text, options)[0]


def saying(sentence: str) -> str:
    return chosen("says", sentence, _SAYINGS)


def stated_in(sentence: str, vocabulary: Vocabulary, is_on_probation: bool = False) -> list[Stated]:
    """For someone who is past probation, a sentence that does not name it is not read for it."""
    found = [*_groups(sentence, vocabulary), *thresholds(sentence)]
    if is_on_probation or "probat" in " ".join(terms(sentence)):
        when = chosen("probation", sentence, ("after", "during", "other"))
        condition = Condition(fact=PROBATION, test="is", value=when == "during")
        found += [Stated((condition,), FOR)] * (when != "other")
    return found


def thresholds(sentence: str) -> Iterator[Stated]:
    """The lengths of service, or of the working week, from which or until which something holds."""
    for length in quantities(sentence, implied=True):
        if not length.unit and length.value <= 1 and not length.is_implied and FTE in words(sentence):
            length = replace(length, counted=FTE)
        is_a_count = length.value and (not length.is_implied or sentence[length.end : length.end + 1] in ("'", "’"))
        if is_a_count and (measured := measured_by(length)) and (side := side_of(sentence, length)) != "other":
            test = ">=" if side == "from" else "<"
            condition = Condition.model_validate({"fact": measured[0], "test": test, "value": measured[1]})
            yield Stated((condition,), FOR, length.start, length.end)


def side_of(sentence: str, length: Quantity) -> str:
    return chosen("threshold", masked_figure(sentence, length), ("from", "until", "other"))


def masked_figure(sentence: str, figure: Quantity) -> str:
    """With N for its number, which is code's to compare."""
    spelt = {"money": "$N", "share": "N%"}.get(
        figure.kind
    ) or f"N {figure.unit}{'s' * (figure.unit not in ('', 'km'))}".strip()
    return f"{sentence[: figure.start]}{spelt}{sentence[figure.end :]}"


def masked_group(sentence: str, *groups: Stated) -> str:
    """With one name for every group, so that a model goes by the sentence and not by the group."""
    for group in reversed(groups):
        sentence = f"{sentence[: group.start]}Zeta{sentence[group.end :]}"
    return sentence


def _groups(sentence: str, vocabulary: Vocabulary) -> list[Stated]:
    """A sentence that gives one place something and goes on to another speaks for both."""
    roles = (FOR, NOT_FOR, ALSO_FOR, _ASIDE)
    found = [
        replace(one, role=chosen("group", masked_group(sentence, one), roles)) for one in vocabulary.groups_in(sentence)
    ]
    if any(one.role == FOR and vocabulary.is_a_place(one) for one in found):
        found = [replace(one, role=FOR) if one.role == _ASIDE and vocabulary.is_a_place(one) else one for one in found]
    return [one for one in found if one.role != _ASIDE]


def _joined(sentence: str, mentions: Sequence[Mention]) -> list[Mention]:
    """ "Full-time and seasonal" is one group."""
    found: list[Mention] = []
    for one in mentions:
        if found and _BETWEEN_NAMES.fullmatch(sentence, found[-1].end, one.start):
            found[-1] = Mention(found[-1].values | one.values, found[-1].start, one.end)
        else:
            found.append(one)
    return found


def exclusions(stated: Sequence[Stated], vocabulary: Vocabulary) -> list[tuple[Condition, ...]]:
    """Each group that one sentence leaves out. A place or the time of probation beside it says where or when."""
    places = [one for one in stated if vocabulary.is_a_place(one)]
    during = [one for one in stated if one.conditions == (DURING_PROBATION,)]
    left_out = [one for one in stated if one.role == NOT_FOR and one not in places]
    if left_out or during:
        return [together([one, *places]) for one in (*left_out, *during)]
    return [one.conditions for one in places if one.role == NOT_FOR]


def together(stated: Sequence[Stated]) -> tuple[Condition, ...]:
    """All must hold, but values of one fact are alternatives: "permanent staff and casual workers"."""
    merged: dict[object, Condition] = {}
    for condition in (condition for one in stated for condition in one.conditions):
        key = condition.fact, condition.test
        if key in merged and isinstance(condition.value, tuple) and isinstance(earlier := merged[key].value, tuple):
            condition = condition.model_copy(update={"value": tuple(dict.fromkeys(earlier + condition.value))})
        merged[key] = condition
    return tuple(merged.values())
