"""The conditions that a sentence states. Code finds what could be one, and a model says what each is there for."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from citedesk.models.language import likeliest, load_prompt
from citedesk.models.serving import BUNDLED
from citedesk.personal.branches.facts import FTE, PROBATION, measured_by
from citedesk.personal.branches.walk import Comparison, Condition, When
from citedesk.scoping.traits import Mention, Trait
from citedesk.text.measures import KINDS, unit_name
from citedesk.text.negation import is_negative
from citedesk.text.quantities import Quantity, quantities
from citedesk.text.words import stem, terms, words

FOR, NOT_FOR, ALSO_FOR = "for", "not for", "also for"
REQUIREMENT, BY_SERVICE, BY_PAY, PRO_RATA = "requirement", "by service", "by pay", "pro rata"
ITS_LENGTH = "length"  # of probation
DURING_PROBATION = Condition(fact=PROBATION, test="is", value=True)

_ASIDE = "aside"
_ON_PROBATION = ("after", "during", ITS_LENGTH, "other")
_READ_CHARS, _PLAINLY, _SURELY = 100, 0.75, 0.97
_RANGE_JOINTS = ("to", "through", "-", "–")
_CLAUSE_END = re.compile(r"(?<=[,;:] )")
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
    counts: Mapping[str, str] = field(default_factory=dict)  # by what it counts, such as "point", a fact's name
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

    def those_called(self, name: str) -> list[Condition]:
        return [condition for one in self.groups_in(name) for condition in one.conditions]

    def is_a_place(self, stated: Stated) -> bool:
        return any(trait.is_place for trait in self.traits if trait.column == stated.conditions[0].fact)

    def _mentions(self, trait: Trait, sentence: str) -> list[Mention]:
        found = trait.mentions(sentence)
        return [one for one in found if trait.column not in self.proper or sentence[one.start].isupper()]


def chosen(name: str, text: str, options: Sequence[str], bold: Collection[str] = ()) -> str:
    """Always by the bundled model: a configured one reads a whole rule in one call.

    A `bold` option changes a figure, and gives way to the last option unless it is plainly so.
    """
    option, chance = likeliest(BUNDLED, load_prompt(__package__, name), text, options)
    return options[-1] if option in bold and chance < _PLAINLY else option


def saying(sentence: str) -> str:
    return chosen("says", sentence, (REQUIREMENT, BY_SERVICE, BY_PAY, PRO_RATA, "benefit"), bold=[BY_SERVICE])


def stated_in(sentence: str, vocabulary: Vocabulary, is_on_probation: bool = False) -> list[Stated]:
    """For someone who is past probation, a sentence that does not name it is not read for it."""
    found = [*_groups(sentence, vocabulary), *thresholds(sentence), *_counts(sentence, vocabulary)]
    if is_on_probation or _names_probation(sentence):
        when = on_probation(sentence)
        condition = Condition(fact=PROBATION, test="is", value=when == "during")
        found += [Stated((condition,), FOR)] * (when in ("after", "during"))
    return found


def on_probation(sentence: str) -> str:
    """A firm may have another name for it, but a rule of its own for that time is then believed less readily."""
    when, chance = likeliest(BUNDLED, load_prompt(__package__, "probation"), sentence, _ON_PROBATION)
    return "other" if when == "during" and chance < (_PLAINLY if _names_probation(sentence) else _SURELY) else when


def _names_probation(sentence: str) -> bool:
    return "probat" in sentence.lower()


def thresholds(sentence: str) -> Iterator[Stated]:
    """The lengths of service, or of the working week, from which or until which something holds."""
    found = _lengths_with_sides(sentence)
    in_years = any(length.unit == "year" for length, _ in found)  # and then days and weeks are what service earns
    for length, side in found:
        stated = "" if is_negative(sentence) else length.comparison
        is_a_cap = stated == "<=" and side == "from"
        if not (is_a_cap or (in_years and length.unit in ("day", "week") and not length.per)):
            is_from = side == "from" or ">" in stated
            yield Stated(starting_at(length) if is_from else _measuring(length, "<"), FOR, length.start, length.end)


def _lengths_with_sides(sentence: str) -> list[tuple[Quantity, str]]:
    found: list[tuple[Quantity, str]] = []
    for length, following in pairwise([*quantities(sentence, implied=True), None]):
        assert length
        if length.comparison and not length.unit and not terms(length.counted):
            # "At least 20 but under 30 hours"; "under five years, and five or more"; "hours of 24 or more".
            earlier = [unit for word in words(sentence[: length.start]) if (unit := unit_name(word)) in KINDS]
            unit = following.unit if following and length.counted == "but" else "".join(earlier[-1:])
            length = replace(length, unit=unit)
        if not length.unit and length.value <= 1 and not length.is_implied and FTE in words(sentence):
            length = replace(length, counted=FTE)
        ends_a_range = found and sentence[found[-1][0].end : length.start].strip() in _RANGE_JOINTS
        is_a_candidate = not ends_a_range and _may_be_a_threshold(length, sentence)
        if is_a_candidate and (side := side_of(sentence, length)) != "other":
            found.append((length, side))
    return found


def _may_be_a_threshold(length: Quantity, sentence: str) -> bool:
    """Not "each year", "the first day" or "a ten-hour shift", but "a year's service" and "the first anniversary"."""
    if length.is_ordinal:
        return length.unit == "year"
    if length.per not in ("", "week") or (length.unit == "hour" and not (length.per or length.comparison)):
        return False
    is_a_count = not length.is_implied or sentence.startswith(("'", "’"), length.end)
    return bool(length.value and is_a_count and measured_by(length)) and not length.written.endswith(f"-{length.unit}")


def starting_at(length: Quantity | None) -> When:
    """The third year starts with the second anniversary."""
    if length and length.is_ordinal and length.written.lower().endswith(length.unit):
        length = replace(length, value=length.value - 1)
    return _measuring(length, ">=") if length else ()


def _measuring(length: Quantity, test: Comparison) -> When:
    measured = measured_by(length)
    return (Condition(fact=measured[0], test=test, value=measured[1]),) if measured else ()


def _counts(sentence: str, vocabulary: Vocabulary) -> Iterator[Stated]:
    """Limits on something else that the record counts: "fewer than 5 attendance points"."""
    for limit in quantities(sentence) if vocabulary.counts else ():
        names = [vocabulary.counts.get(stem(word)) for word in words(sentence[limit.end :])[:2]]
        if limit.comparison and not limit.unit and (name := next(filter(None, names), None)):
            yield Stated((Condition(fact=name, test=limit.comparison, value=limit.value),), FOR, limit.start, limit.end)


def side_of(sentence: str, length: Quantity) -> str:
    return chosen("threshold", masked_figure(sentence, length), ("from", "until", "other"))


def masked_figure(sentence: str, figure: Quantity) -> str:
    """With N for its number, which is code's to compare."""
    unit = words(figure.written)[-1] if figure.is_ordinal else figure.unit + "s" * (figure.unit != "km")
    between = [word for word in words(figure.written)[1:-1] if not quantities(word)]  # "two more days"
    spelt = {"money": "$N", "share": "N%", "": "N"}.get(figure.kind, " ".join(["N", *between[-1:], unit]))
    return _around(sentence[: figure.start], spelt, sentence[figure.end :])


def _around(before: str, marker: str, after: str) -> str:
    """The marker's clause, and those beside it that fit. The read-outs lose their way in a long sentence."""
    *earlier, start = _CLAUSE_END.split(before)
    end, *later = _CLAUSE_END.split(after)
    text = start + marker + end
    while earlier and len(earlier[-1] + text) <= _READ_CHARS:
        text = earlier.pop() + text
    while later and len(text + later[0]) <= _READ_CHARS:
        text += later.pop(0)
    return text.strip()


def masked_group(sentence: str, *groups: Stated) -> str:
    """With one name for every group, so that a model goes by the sentence and not by the group."""
    for group in reversed(groups):
        sentence = f"{sentence[: group.start]}Zeta{sentence[group.end :]}"
    return sentence


def _groups(sentence: str, vocabulary: Vocabulary) -> list[Stated]:
    """A sentence that gives one group something and goes on to another speaks for both."""
    roles = (FOR, NOT_FOR, ALSO_FOR, _ASIDE)
    found = [
        replace(one, role=chosen("group", _around(sentence[: one.start], "Zeta", sentence[one.end :]), roles))
        for one in vocabulary.groups_in(sentence)
    ]
    given = {one.conditions[0].fact for one in found if one.role == FOR}
    found = [replace(one, role=FOR) if one.role == _ASIDE and one.conditions[0].fact in given else one for one in found]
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
