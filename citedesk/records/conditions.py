"""Reads the conditions of a question about many rows. What it cannot place, it hands back."""

import re
from dataclasses import dataclass
from datetime import date
from typing import cast

import pyarrow.compute as pc

from citedesk.records.grammar import Role
from citedesk.records.query import Condition, Test
from citedesk.records.table import Kind, Value
from citedesk.records.tags import Tag, Tagger, letters, year_period
from citedesk.records.words import stem

# Sequences of roles; grammar.Role has the letters.
_VALUES = re.compile(r"(?P<not>x)?(?P<before>C)?(?P<not_after>x)?O?(?P<operand>V)(?P<after>C(?![xO]*[V9Dbye]))?")
_COMPARISON = re.compile(
    r"(?P<not>x)?(?P<before>C)?(?P<not_after>x)?(?P<operand>b[9D]a?[9D]|[9D](?:[9D]*o[9D])+|O?[9D])"
    r"(?P<onward>t)?(?P<after>C(?![xO]*[V9Dbye]))?(?P<late_onward>t)?"
)
_FLAG = re.compile(r"(?P<not>x)?(?P<empty>e)?(?P<before>C)(?:O?(?P<operand>y)|(?P<not_after>x)?(?P<is_empty>e))?")
_AGE_COMPARISONS = ("over", "above", "under", "below", "older than", "younger than", "between", "at least")
_BEFORE_A_YEAR = ("in", "during", "since", "before", "after", "until", "between", "from", "for", "of", "year")
_MAX_AGE = 120


class UnclearError(Exception):
    """Words that were not understood, or that could mean any of `choices`."""

    def __init__(self, tags: list[Tag], choices: tuple[str, ...] = ()) -> None:
        self.tags, self.choices = tags, choices


@dataclass
class ConditionReader:
    tagger: Tagger
    tags: list[Tag]  # without fillers
    said: set[str]  # the fillers' stems, which can tell two columns apart
    each_of: str | None = None  # a column whose values were joined by "and": a figure is wanted for each

    def read(self) -> tuple[list[Condition], list[Tag]]:
        """The conditions, and the tags that are no part of any."""
        conditions: list[Condition] = []
        others: list[Tag] = []
        roles, at, last_end = letters(self.tags), 0, -2
        while at < len(roles):
            link = roles[last_end:at] if conditions and at - last_end <= 1 else None
            previous = conditions[-1] if link in ("", Role.AND, Role.OR) else None
            found = self._value(roles, at, previous) or self._comparison(roles, at, previous) or self._flag(roles, at)
            if not found:
                others.append(self.tags[at])
                at += 1
                continue
            condition, end = found
            if previous and link:
                others.pop()
            if previous and _joins(previous, condition):
                self.each_of = condition.column if link == Role.AND and not previous.negated else self.each_of
                conditions[-1] = previous.model_copy(update={"values": [*previous.values, *condition.values]})
            elif link == Role.OR or self._clashes(conditions, condition, at, link):
                raise UnclearError(self.tags[max(last_end - 1, 0) : end])
            else:
                conditions.append(condition)
            at = last_end = end
        return conditions, others

    def choose(self, tag: Tag, *kinds: Kind) -> str | None:
        """The one column of these kinds that a tag names."""
        columns, parts = self.tagger.table.columns, self.tagger.vocabulary.parts
        fitting = tuple(name for name in tag.meaning.columns if not kinds or columns[name].kind in kinds)
        if len(fitting) > 1:
            hinted = [name for name in fitting if self.said & {stem(part) for part in parts[name] if len(part) > 4}]
            if len(hinted) != 1:
                raise UnclearError([tag], fitting)
            return hinted[0]
        return fitting[0] if fitting else None

    def _clashes(self, conditions: list[Condition], new: Condition, at: int, link: str | None) -> bool:
        # In "except married managers" the negation may or may not reach the second word.
        if link == "" and conditions[-1].negated and self.tags[at].start == self.tags[at - 1].end + 1:
            return not self.tags[at - 1].before.startswith("non") and self.tags[at].role is Role.VALUE
        return any(
            old.column == new.column and {old.test, new.test} <= {"in", "="} and not (old.negated or new.negated)
            for old in conditions
        )

    def _part(self, match: re.Match[str], name: str) -> Tag | None:
        return self.tags[match.start(name)] if match[name] else None

    def _value(self, roles: str, at: int, previous: Condition | None) -> tuple[Condition, int] | None:
        if not (match := _VALUES.match(roles, at)):
            return None
        value, before, after = (
            self.tags[match.start("operand")],
            self._part(match, "before"),
            self._part(match, "after"),
        )
        compared = self.tags[match.start("operand") - 1] if Role.COMPARE in match[0] else None
        columns = value.meaning.columns
        if (before and not set(columns) & set(before.meaning.columns)) or (compared and compared.meaning.sense != "="):
            return None
        trailing = after is not None and not before and bool(set(columns) & set(after.meaning.columns))
        if named := before or (after if trailing else None):
            columns = tuple(column for column in columns if column in named.meaning.columns)
        elif previous and previous.column in columns:
            columns = (previous.column,)
        elif is_what_every_row_did(self.tagger, value):
            raise UnclearError([value], columns)
        if len(columns) > 1:
            raise UnclearError([value], columns)
        negated = bool(match["not"]) != bool(match["not_after"])
        values = list[Value](value.meaning.values[columns[0]])
        end = match.end("after") if trailing else match.end("operand")
        return Condition(column=columns[0], test="in", values=values, negated=negated), end

    def _comparison(self, roles: str, at: int, previous: Condition | None) -> tuple[Condition, int] | None:
        if not (match := _COMPARISON.match(roles, at)):
            return None
        operand = self.tags[slice(*match.span("operand"))]
        amounts = [tag for tag in operand if tag.role in (Role.NUMBER, Role.PERIOD)]
        before, after = self._part(match, "before"), self._part(match, "after")
        onward = self._part(match, "onward") or self._part(match, "late_onward")
        if before and roles[:at].endswith((Role.FUNCTION, Role.EXTREME, Role.GROUP)):
            return None  # that column is what is measured
        if not before and len(operand) == 1 and roles[:at].endswith(Role.EXTREME):
            return None  # "top 3 prices"
        if onward and (len(operand) > 1):
            return None
        test = "between" if operand[0].role is Role.BETWEEN else (onward or operand[0]).meaning.sense or "in"
        negated = bool(match["not"]) != bool(match["not_after"])
        of_an_amount = before and self._has(before, "number") and amounts[0].before not in ("in", "during", "since")
        if not of_an_amount and not (after and self._has(after, "number")) and (periods := self._periods(amounts)):
            dated = self._dates(before, test, periods, amounts[0])
            end = match.end("onward") if match["onward"] else match.end("operand")
            return (dated.model_copy(update={"negated": negated}), end) if dated else None
        if any(tag.number is None for tag in amounts):
            return None
        numbers = [tag.number or 0 for tag in amounts]
        if test == "between":
            numbers = _range(amounts[0], amounts[1])
        column, uses_after = self._compared_column(operand[0], onward, before, after, previous, max(numbers))
        if not column:
            return None
        end = match.end() if uses_after else match.end("onward") if match["onward"] else match.end("operand")
        return Condition(column=column, test=cast(Test, test), values=list(numbers), negated=negated), end

    def _compared_column(
        self,
        first: Tag,
        onward: Tag | None,
        before: Tag | None,
        after: Tag | None,
        previous: Condition | None,
        largest: float,
    ) -> tuple[str | None, bool]:
        """The column, and whether the tag after the number is a part of the comparison."""
        age = self.tagger.vocabulary.age
        in_years = after is not None and after.words in ("year", "years")
        if before:
            column = self.choose(before, "number")
            return column, after is not None and (column in after.meaning.columns or (column == age and in_years))
        by_age = age and (first.words in ("older than", "younger than") or (onward and "er" in onward.words[-2:]))
        if after and self._has(after, "number") and not (by_age and in_years):
            return self.choose(after, "number"), True
        if previous and self.tagger.table.columns[previous.column].kind == "number" and not by_age:
            return (previous.column if first.role is not Role.NUMBER else None), False
        about_people = first.before not in ("have", "has", "with", "for", "of") and largest <= _MAX_AGE
        return (age if about_people and (onward or first.words in _AGE_COMPARISONS) else None), in_years

    def _has(self, tag: Tag, kind: Kind) -> bool:
        return any(self.tagger.table.columns[name].kind == kind for name in tag.meaning.columns)

    def _periods(self, amounts: list[Tag]) -> list[tuple[date, date]]:
        placed = amounts[0].before in _BEFORE_A_YEAR
        periods = [
            tag.period or (year_period(int(tag.text)) if placed and re.fullmatch(r"(19|20)\d\d", tag.text) else None)
            for tag in amounts
        ]
        return [period for period in periods if period] if all(periods) else []

    def _dates(self, named: Tag | None, test: str, periods: list[tuple[date, date]], at: Tag) -> Condition | None:
        dates = tuple(name for name, column in self.tagger.table.columns.items() if column.kind == "date")
        if named:
            column = self.choose(named, "date")
        else:
            main = [name for name in dates if self.tagger.vocabulary.parts[name][:1] in (["date"], ["start"])]
            if len(dates) > 1 and len(main) != 1:
                raise UnclearError([at], dates)
            column = next(iter(main or dates), None)
        if not column or (len(periods) > 1 and test != "between"):
            return None
        first, last = min(periods)[0].isoformat(), max(periods)[1].isoformat()
        if test in ("in", "=", "between"):
            return Condition(column=column, test="between", values=[first, last])
        return Condition(column=column, test=cast(Test, test), values=[last if test in (">", "<=") else first])

    def _is_zero_or_one(self, tag: Tag) -> bool:
        """ "Are disputed", of a column that holds 1 for yes and 0 for no."""
        if tag.before not in ("are", "were", "is", "was", "not") or len(tag.meaning.columns) != 1:
            return False
        cells = self.tagger.table.data[tag.meaning.columns[0]]
        return self._has(tag, "number") and set(pc.unique(cells).drop_null()[:3].to_pylist()) == {0, 1}

    def _flag(self, roles: str, at: int) -> tuple[Condition, int] | None:
        if not (match := _FLAG.match(roles, at)) or roles[:at].endswith(Role.GROUP):
            return None
        if at and self.tags[at - 1].meaning.sense == "rate":
            return None
        tag, answer, end = self.tags[match.start("before")], self._part(match, "operand"), match.end()
        negated = bool(match["not"]) != bool(match["not_after"])
        if match["empty"] or match["is_empty"]:
            return Condition(column=self.choose(tag) or "", test="empty", negated=negated), end
        if not answer and self._is_zero_or_one(tag):
            return Condition(column=tag.meaning.columns[0], test="=", values=[int(not negated)]), end
        if not self._has(tag, "flag"):
            if answer or not match["not"] or self.tags[at].words not in ("no", "without"):
                return None
            column = self.choose(tag) or ""
            if self.tagger.table.columns[column].kind == "number" and not self.tagger.table.data[column].null_count:
                return Condition(column=column, test="=", values=[0]), end
            return (Condition(column=column, test="empty"), end) if not self._has(tag, "number") else None
        wanted = not answer or answer.meaning.sense == "true"
        if not answer and (trailing := re.match(r"O?x(?=$|[aoG])", roles[end:])):  # "overtime is no"
            wanted, end = False, end + trailing.end()
        return Condition(column=self.choose(tag, "flag") or "", test="=", values=[wanted != negated]), end


def is_what_every_row_did(tagger: Tagger, value: Tag) -> bool:
    """Every order was ordered, so "how many were ordered" need not mean the status Ordered."""
    echoes = value.words.endswith("ed") and any(noun[:5] == value.words[:5] for noun in tagger.table.nouns)
    return echoes and value.before not in ("in", "is", "are", "as", "at", "still", "not") and value.text.islower()


def _joins(previous: Condition, new: Condition) -> bool:
    """ "A or B", "A and B" and "not A or B" are each one set of values."""
    return previous.column == new.column and previous.test == new.test == "in" and previous.negated >= new.negated


def _range(low: Tag, high: Tag) -> list[int | float]:
    """In "between 5 and 10 thousand" the thousand counts for both."""
    first, last = low.number or 0, high.number or 0
    written = re.match(r"([\d.]+)\s?[a-z]", high.words)
    if written and float(written[1]) and first < float(written[1]) and not re.search(r"\d\s?[a-z]", low.words):
        first *= round(last / float(written[1]))
    return sorted([first, last])
