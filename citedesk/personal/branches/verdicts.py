"""A rule that some people come under and others do not, as branches that end in yes or no."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from pydantic import create_model

from citedesk.models import scorers
from citedesk.models.language import load_prompt
from citedesk.models.serving import BUNDLED
from citedesk.personal.branches.conditions import (
    ALSO_FOR,
    DURING_PROBATION,
    FOR,
    NOT_FOR,
    REQUIREMENT,
    Stated,
    exclusions,
    saying,
    together,
)
from citedesk.personal.branches.reading import Outcome, Reading
from citedesk.personal.branches.rule import fitness
from citedesk.personal.branches.walk import NO, YES, Branch, Comparison, Condition, Walked, When, walk
from citedesk.text.negation import is_negative
from citedesk.text.quantities import Quantity, quantities
from citedesk.text.words import holds_words, topics

_FAR_BEHIND = 2.0  # in log odds of answering the question
_AGAINST = -2.5  # the passage reader's log odds under which a verdict is withheld


class VerdictReading(Reading):
    def outcome(self) -> Outcome | None:
        """None where the rule sets no condition that code can check."""
        limits = [self._limit_on(figure) for figure in self.given]
        branches, doubtful = self._branches(sum(limits, ()))
        conditions = [one for when in (*(branch.when for branch in branches), *doubtful) for one in when]
        if not (conditions or self._included):
            return None
        walked, bearing = walk(branches, self.facts), tuple(one.fact for one in conditions if one.figure is None)
        return self._checked(walked, bearing, doubtful, are_limits_read=all(limits))

    def _checked(
        self, walked: Walked, bearing: tuple[str, ...], doubtful: list[When], are_limits_read: bool
    ) -> Outcome | None:
        """A verdict is withheld where anything else in the rule or the question casts doubt on it."""
        shown = (self.anchor, *self._read, *self.rule.quoted)
        if walked.branch and walked.branch.answer == NO and self._is_a_doubtful_no(walked):
            return Outcome(Walked(), shown, self.facts, bearing)
        if not walked.branch or walked.branch.answer == NO:
            is_by_the_record = all(one.figure is None for one in walked.grounds)  # a model only guesses at a limit
            return Outcome(walked, shown, self.facts, bearing, is_whole=is_by_the_record)
        if not Branch(when=sum(doubtful, ())).holds(self.facts) or self._seems_barred():
            return Outcome(Walked(), shown, self.facts, bearing)
        grounds = (*walked.branch.when, *sum(doubtful, ())) or walked.grounds
        is_personal = any(not self.vocabulary.is_a_place(Stated((one,), FOR)) for one in grounds)
        if not (is_personal or self._included or self._leaves_out_another_place()):
            return None  # that a rule names the asker's country is no reason for a yes
        is_whole = is_personal and are_limits_read and not self._has_other_requirements()
        return Outcome(Walked(walked.branch, grounds or self._included), shown, self.facts, bearing, is_whole)

    def _is_a_doubtful_no(self, walked: Walked) -> bool:
        grounds, is_left_out = walked.grounds, walked.branch and walked.branch.when
        is_contradicted = _groups(grounds) & _groups(self._included) or self._is_the_wrong_sentence(grounds)
        asked, rows = topics(self.question), [text for text in self.rule.quoted if text in self.rule.block.entries]
        is_beside_the_point = not is_left_out and asked & topics(" ".join(rows)) and not asked & topics(self.anchor)
        is_a_long_shot = self.rule.has_a_rival and fitness(self.question, [self.anchor])[0] < _AGAINST
        return bool(is_contradicted or is_beside_the_point or is_a_long_shot) or any(map(self._may_be_misread, grounds))

    def _is_the_wrong_sentence(self, grounds: When) -> bool:
        """The anchor is for other people, and another sentence gives something to people such as the asker."""
        others = {text: _granted(stated) for text, stated in self._read.items() if text != self.anchor}
        own = (text for text, when in others.items() if _groups(when) and Branch(when=when).holds(self.facts))
        is_for_others = _named(grounds) & _named(_granted(self.stated(self.anchor)))
        return bool(is_for_others) and any(saying(text) != REQUIREMENT for text in own)

    def _may_be_misread(self, failed: Condition) -> bool:
        """The asker's code has no known name, or the group is the question's own subject: "a hotel in Leeds"."""
        trait = next((one for one in self.vocabulary.traits if one.column == failed.fact), None)
        if not trait or failed.holds(self.facts) or trait.is_ranked:
            return False
        own = str(self.facts[failed.fact])
        is_unnamed = own.isupper() and trait.called(own) == own and not trait.is_place
        is_asked_about = bool(_named((failed,)) & _named(together(self.vocabulary.groups_in(self.question))))
        return is_unnamed or (is_asked_about and own not in (trait.covered(self.question) or ()))

    def _leaves_out_another_place(self) -> bool:
        return bool(self._barred()) and fitness(self.question, [self.anchor])[0] > 0

    def _branches(self, limits: When) -> tuple[list[Branch], list[When]]:
        """With the conditions that may be for something else than was asked.

        The anchor gives the thing asked for. Another sentence adds a requirement, or opens it to another group.
        """
        grants = {sentence: when for sentence, stated in self._read.items() if (when := _granted(stated))}
        own = grants.pop(self.anchor, ())
        ways = [_granted(part) for part in _alternatives(self._read.get(self.anchor, ()))]
        needed, doubtful = list(limits), list[When]()
        for sentence, when in grants.items():
            if _groups(when) & _groups(own) and not _named(when) & _named(own):
                ways.append(when)
            elif saying(sentence) == REQUIREMENT and not _named(when) & _named(own):
                needed += when
            elif not self._is_about_something_else(sentence):
                doubtful.append(when)
        ways += [(*when, *(one for one in own if one.fact not in _groups(when))) for when in self._also if own]
        allowed = [Branch(when=(*when, *needed), answer=YES, quotes=(self.anchor,)) for when in ways]
        return [*self._barred(), *allowed, Branch(answer=NO, quotes=(self.anchor, *grants))], doubtful

    def _is_about_something_else(self, sentence: str) -> bool:
        if topics(self.question) & topics(sentence) < topics(self.question) & topics(self.anchor):
            return True
        own, anchors = fitness(self.question, [sentence, self.anchor])
        return own < min(0, anchors - _FAR_BEHIND)

    def _barred(self) -> list[Branch]:
        return [
            Branch(when=when, answer=NO, quotes=(sentence,))
            for sentence, stated in self._read.items()
            for when in exclusions(stated, self.vocabulary)
            if DURING_PROBATION not in when
        ]

    def _limit_on(self, figure: Quantity) -> When:
        """The model says which of the rule's amounts limits a figure of the question, and code compares them."""
        candidates = self._limits_like(figure)
        if not candidates:
            return ()
        form = create_model(
            "Limit", limit=(Literal[*candidates, "none"], ...), kind=(Literal["maximum", "minimum", "none"], ...)
        )
        text = f"Rule: {' '.join(self._read)}\nQuestion: {self.question}\nFigure: {figure.written}"
        found = BUNDLED.fill(form, load_prompt(__package__, "limit"), text)
        said = found.model_dump() if found else {"limit": "none"}
        if said["limit"] == "none" or said["kind"] == "none":
            return ()
        ends = candidates[said["limit"]]
        bounds: list[Comparison] = [">=", "<="] if ends[1:] else ["<=" if said["kind"] == "maximum" else ">="]
        if any(one.comparison[:1] not in ("", bound[0]) for one, bound in zip(ends, bounds, strict=True)):
            return ()
        return tuple(_compared(figure, one, one.comparison or bound) for one, bound in zip(ends, bounds, strict=True))

    def _limits_like(self, figure: Quantity) -> dict[str, list[Quantity]]:
        """By its words, each amount of the rule that could be compared with it. A range has two ends."""
        found = {}
        for sentence, stated in self._read.items():
            taken = {one.start for one in stated if one.end}
            alike = [
                one for one in quantities(sentence) if _in_unit_of(one, figure) is not None and one.start not in taken
            ]
            while alike:
                is_a_range = alike[1:] and alike[0].unit and not quantities(alike[0].written, implied=True)[0].unit
                ends, alike = (alike[:2], alike[2:]) if is_a_range else (alike[:1], alike[1:])
                found[sentence[ends[0].start : ends[-1].end]] = ends
        return found

    def _seems_barred(self) -> bool:
        """The question may name something that the rule forbids. A model can withhold a yes, but never give one."""
        if any(text != self.anchor and is_negative(text) and self._names_the_asker(text) for text in self._read):
            return True
        rule = " ".join(text for text, stated in self._read.items() if all(one.role != NOT_FOR for one in stated))
        return scorers.log_odds_of_yes(f"{rule}\n\nQuestion: {self.question}\nyes or no?") < _AGAINST

    def _names_the_asker(self, text: str) -> bool:
        """In a sentence whose "not" was found to leave out no group."""
        groups = [one for one in self._read[text] if _groups(one.conditions) and not self.vocabulary.is_a_place(one)]
        return all(one.role == FOR for one in groups) and any(one.conditions[0].holds(self.facts) for one in groups)

    def _has_other_requirements(self) -> bool:
        unread = [text for text, stated in self._read.items() if not stated]
        read = {condition.fact for one in self.stated(self.anchor) for condition in one.conditions}
        unnamed = (trait for trait in self.vocabulary.traits if trait.column not in read)
        if any(holds_words(self.anchor, trait.noun) for trait in unnamed):  # "whose site is a regional one"
            return True
        return any(is_negative(text) or saying(text) == REQUIREMENT for text in unread)

    @cached_property
    def _read(self) -> dict[str, list[Stated]]:
        following = [text for text in self.rule.after[:1] if self.stated(text) and saying(text) == REQUIREMENT]
        return {text: self.stated(text) for text in (*self.sentences, *following)}

    @property
    def _included(self) -> When:
        """Where the rule says in so many words that it is for the asker's kind too."""
        return tuple(when[0] for when in self._also if when[0].holds(self.facts))

    @property
    def _also(self) -> list[When]:
        return [one.conditions for stated in self._read.values() for one in stated if one.role == ALSO_FOR]


def _compared(figure: Quantity, limit: Quantity, test: Comparison) -> Condition:
    sides = (
        figure.written,
        limit.written
        if quantities(limit.written, implied=True)[0].unit == limit.unit
        else f"{limit.written} {limit.unit}s",
    )
    return Condition(fact=str(_in_unit_of(limit, figure)), test=test, value=limit.value, sides=sides)


def _in_unit_of(limit: Quantity, figure: Quantity) -> float | None:
    """A number with no unit, as in "about 25 quid", may be money."""
    if not figure.unit:
        return (
            float(figure.value)
            if limit.kind == "money" or (not limit.unit and limit.counted == figure.counted)
            else None
        )
    return figure.to(limit.unit) if limit.unit and figure.kind != "clock" else None


def _granted(stated: Sequence[Stated]) -> When:
    """A rule of its own for the time of probation says nothing of who qualifies."""
    when = together([one for one in stated if one.role == FOR])
    return tuple(one for one in when if one != DURING_PROBATION)


def _alternatives(stated: Sequence[Stated]) -> list[list[Stated]]:
    """A sentence that comes back to a fact starts on other people: "nurses after a year, and porters after two"."""
    parts: list[list[Stated]] = [[]]
    for one in sorted((one for one in stated if one.end and one.role == FOR), key=lambda one: one.start):
        earlier, fact = [other.conditions[0].fact for other in parts[-1]], one.conditions[0].fact
        if _groups(one.conditions) and fact in earlier and earlier[-1] != fact:
            parts.append(parts[-1][: earlier.index(fact)])  # what stands before that fact holds for both
        parts[-1].append(one)
    return [[*part, *(one for one in stated if not one.end)] for part in parts]


def _groups(when: When) -> set[str]:
    return {one.fact for one in when if isinstance(one.value, tuple)}


def _named(when: When) -> set[tuple[str, str]]:
    return {(one.fact, value) for one in when if isinstance(one.value, tuple) for value in one.value}
