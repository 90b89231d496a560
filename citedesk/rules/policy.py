"""A policy: a graph of criteria, and what is known about the facts that they test."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, FiniteFloat, StringConstraints, field_validator

from citedesk.schemas import Strict

Scalar = bool | int | float | str
Test = Literal["at_least", "at_most", "above", "below", "equals", "one_of", "has_any"]
Kind = Literal["number", "boolean", "text", "set"]
Resource = Literal["Observation", "Condition", "Medication", "AllergyIntolerance", "FamilyMemberHistory"]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]


class Vocabulary(Strict):
    model_config = ConfigDict(coerce_numbers_to_str=True)  # YAML reads a code such as 38341003 as a number

    synonyms: list[Words] = []
    codes: list[Words] = []
    value_set: Words | None = None  # a FHIR ValueSet file; its codes are added to `codes` when the policy is read
    broader: list[Words] = []  # to deny one of these is to deny the thing
    related: list[Words] = []  # words that bear on it without naming it
    related_codes: list[Words] = []
    different: list[Words] = []  # other things whose names hold its name


_NO_WORDS = Vocabulary()


class Conversion(Strict):
    times: FiniteFloat
    plus: FiniteFloat = 0


class FactOptions(Vocabulary):
    """One entry under `facts`. A policy needs none."""

    label: Words | None = None
    ask: Words | None = None
    unit: Words | None = None
    other_units: dict[Words, Conversion] = {}
    range: tuple[FiniteFloat, FiniteFloat] | None = None
    max_age_days: int | None = Field(default=None, ge=0)
    values: dict[Words, Vocabulary] = {}
    history: bool = False  # having had it counts as having it
    fhir: Resource | None = None
    record_field: Words | None = None
    tests: list[Words] = []  # for a yes-or-no fact: a positive result says yes, and a negative one no
    complete: bool = False  # `values` has every word and code for them, so that any other is another thing
    false_for: Literal["female", "male"] | None = None
    product_of: dict[Words, Annotated[int, Field(ge=-9, le=9)]] = {}  # other facts, each with its power

    @field_validator("values", mode="before")
    @classmethod
    def _yes_and_no_as_words(cls, values: object) -> object:
        if not isinstance(values, dict):
            return values
        return {str(key).lower() if isinstance(key, bool) else key: value for key, value in values.items()}


@dataclass(frozen=True)
class Criterion:
    id: str
    text: str
    fact: str
    test: Test
    expected: tuple[Scalar, ...]
    negated: bool  # stands under an odd number of `not`s, so meeting it counts against the case
    source: str | None = None  # the document that it comes from


@dataclass(frozen=True)
class Group:
    operator: Literal["all", "any", "not"]
    children: tuple["Node", ...]


Node = Group | Criterion


@dataclass(frozen=True)
class Fact:
    name: str
    kind: Kind
    options: FactOptions
    criteria: tuple[Criterion, ...]
    unit: str | None
    resource: Resource | None

    @property
    def label(self) -> str:
        return self.options.label or self.name.replace("_", " ")

    @property
    def is_age(self) -> bool:
        return self.kind == "number" and plain(self.name) in ("age", "age years", "age in years")

    @property
    def is_sex(self) -> bool:
        return self.kind == "text" and plain(self.name) in ("sex", "gender")

    @property
    def of_family(self) -> bool:
        return self.resource == "FamilyMemberHistory"

    @property
    def counts_the_past(self) -> bool:
        return self.options.history or self.of_family or "history" in plain(self.name).split()

    @property
    def needs_a_date(self) -> bool:
        return self.kind == "number" and self.options.max_age_days is not None

    @cached_property
    def names(self) -> list[str]:
        """What a person might call it: has_permit is also "permit", and weight_kg "weight"."""
        words = plain(self.name)
        core = re.sub(r"^(?:is|has|have) |\b(?:personal |family )?history(?: of)?\b", "", words).strip()
        if self.unit:
            core = re.sub(rf" (?:in )?{re.escape(plain(self.unit))}$", "", core)
        others = [self.options.label, "aged" if self.is_age else None, *self.options.synonyms]
        return list(dict.fromkeys([core or words, *filter(None, others)]))

    @cached_property
    def terms(self) -> list[Scalar]:
        """The values that the policy names."""
        if self.kind == "boolean":
            return [True, False]
        named = [value for criterion in self.criteria for value in criterion.expected] + list(self.options.values)
        return list({comparable(value): value for value in named}.values())

    def vocabulary(self, term: Scalar) -> Vocabulary:
        return self._vocabularies.get(plain(str(term)), _NO_WORDS)

    def term_for(self, value: Scalar) -> Scalar:
        """The policy's own word for a value, if it has one."""
        return self._terms_by_word.get(comparable(value), value)

    def term_for_sex(self, sex: str) -> Scalar:
        return next((each for each in (sex, sex[0]) if each in self.terms), self.term_for(sex))

    def question(self) -> str:
        if self.options.ask:
            return self.options.ask
        if self.kind == "number":
            return f"What is the {self.label}{f', in {self.unit}' if self.unit else ''}?"
        if self.kind == "boolean":
            return f"{self.label[0].upper()}{self.label[1:]}: yes or no?"
        return f"For {self.label}, which of these applies: {', '.join(map(str, self.terms))}, or none?"

    @cached_property
    def _vocabularies(self) -> dict[Scalar, Vocabulary]:
        return {comparable(term): vocabulary for term, vocabulary in self.options.values.items()}

    @cached_property
    def _terms_by_word(self) -> dict[Scalar, Scalar]:
        synonyms = {comparable(word): term for term in self.terms for word in self.vocabulary(term).synonyms}
        return synonyms | {comparable(term): term for term in self.terms}


@dataclass(frozen=True, eq=False)
class Policy:
    id: str
    title: str
    notice: str
    synonyms: tuple[str, ...]
    rule: Node
    facts: dict[str, Fact]
    file: str  # what citations name
    subject: str = "person"  # what a note calls the one whom a case is about
    abbreviations: dict[str, str] = field(default_factory=dict)

    @cached_property
    def criteria(self) -> list[Criterion]:
        return list(criteria_in(self.rule))


def criteria_in(node: Node) -> Iterator[Criterion]:
    if isinstance(node, Criterion):
        yield node
    else:
        for child in node.children:
            yield from criteria_in(child)


def plain(text: str) -> str:
    return " ".join(text.casefold().replace("_", " ").split())


def comparable(value: Scalar) -> Scalar:
    return plain(value) if isinstance(value, str) else value
