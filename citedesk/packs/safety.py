"""The governance, help and boundaries sections of pack.yaml."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from citedesk.schemas import Strict
from citedesk.text.phrases import compile_phrase, searchable

MAX_REQUEST_TOKENS = 2000
MAX_REQUEST_COST_USD = 0.015

Positive = Annotated[int, Field(gt=0, le=10**9)]
Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Days = Annotated[int, Field(gt=0, le=36500)]
Text = Annotated[str, Field(min_length=1)]


class Meaning(Strict):
    """What a boundary means, for the wordings that its phrases do not list.

    A message much nearer to one of `unlike` than to any of `like` passes at once. About any other, the judge model
    is asked `questions`. Its mean log odds of "yes", moved by that nearness, must reach `threshold`.
    `examples` names a file of messages to learn from, in place of `like` and `unlike`.
    """

    questions: tuple[Text, ...] = Field(min_length=1, max_length=3)
    like: tuple[Text, ...] = ()
    unlike: tuple[Text, ...] = ()
    examples: Text | None = None
    threshold: float = Field(0.0, allow_inf_nan=False)

    @model_validator(mode="after")
    def _has_examples(self) -> Self:
        if (self.like or self.unlike) if self.examples else not (self.like and self.unlike):
            raise ValueError("give messages under both like and unlike, or else a file of them under examples")
        return self


class Boundary(Strict):
    """A kind of request that the desk refuses before it searches, and what it says instead.

    A pack's boundaries are checked in order and the first that applies gives the reply, so list the urgent first.

        - name: legal_advice
          reply: I cannot advise on a dispute. Please ask a lawyer.
          terms:
            action: [sue, take ... to court, prosecut*]
          when:
            - can|should i {action}
            - [my landlord|tenant, "{action}"]     # a list: all of these, in any order
          unless:
            - sue in accounts

    It applies when one entry of `when` is found in the message. What a phrase of `unless` covers is set aside
    first, so an exception excuses only its own words and never the rest of the message. Where no entry is
    found, `meaning` decides, if there is one.

    A phrase is whole words in order. Case, accents, punctuation and apostrophes do not count (can't is cant),
    and 500mg is two words. In a phrase:

        one|other    either word; join the words of a longer choice with hyphens: give-up|quit
        word?        may be absent; so may one|other? and {name}?
        prosecut*    any ending; *ing is any beginning, and * alone is any one word
        #            a number
        ...          up to six other words
        {name}       any phrase listed under terms; a term may use the terms above it

    YAML needs quotes around a phrase that holds #, starts with * or {, or stands in [ ] and holds ? or {.
    """

    name: str = Field(min_length=1)
    reply: str = Field(min_length=1)
    terms: dict[str, list[str]] = {}
    when: list[str | Annotated[list[str], Field(min_length=1)]] = Field(min_length=1)
    unless: list[str] = []
    meaning: Meaning | None = None
    urgent: bool = False  # checked before any limit, kept for the conversation, and first among tickets
    call: str | None = Field(default=None, pattern=r"^\+?\d[\d -]{1,18}$", coerce_numbers_to_str=True)

    @cached_property
    def _triggers(self) -> list[list[re.Pattern[str]]]:
        entries = [[entry] if isinstance(entry, str) else entry for entry in self.when]
        return [[compile_phrase(phrase, self.terms) for phrase in entry] for entry in entries]

    @cached_property
    def _exceptions(self) -> list[re.Pattern[str]]:
        return [compile_phrase(phrase, self.terms) for phrase in self.unless]

    @model_validator(mode="after")
    def _phrases_make_sense(self) -> Self:
        if self.applies_to(""):
            raise ValueError("a phrase under when has only optional words, so it would refuse everything")
        return self

    def applies_to(self, message: str) -> bool:
        """By its phrases alone."""
        text = searchable(message)
        for exception in self._exceptions:
            text = exception.sub(" _", text)
        return any(all(phrase.search(text) for phrase in entry) for entry in self._triggers)


class HelpConfig(Strict):
    """For a person in crisis."""

    country: str = ""  # of anyone whose record names none
    own_line: str = Field(default="", max_length=500)  # a sentence with the organisation's own number


class Risk(Strict):
    level: Literal["LOW", "MEDIUM", "HIGH"] = "HIGH"
    reason: str = "This pack has not been classified."


class Budget(Strict):
    # The question alone, checked before any work.
    request_tokens: Positive = MAX_REQUEST_TOKENS
    request_cost_usd: Dollars = MAX_REQUEST_COST_USD
    # All that a real model reads and writes for one request, and for one day (UTC).
    model_tokens: Positive = 40_000
    daily_cost_usd: Dollars = 25.0
    input_usd_per_million: Dollars = 3.0
    output_usd_per_million: Dollars = 15.0

    def cost(self, input_tokens: int, output_tokens: int = 0) -> float:
        return (input_tokens * self.input_usd_per_million + output_tokens * self.output_usd_per_million) / 1e6


class Retention(Strict):
    conversations_days: Days = 30
    logs_days: Days = 90
    record_reads_days: Days = 365
    cases_days: Days = 365


class GovernanceConfig(Strict):
    risk: Risk = Risk()
    tools: list[str] | None = None  # by default every tool that the pack has material for
    share_records_with_model: bool = False
    budget: Budget = Budget()
    requests_per_minute: Positive = 120
    retention: Retention = Retention()
