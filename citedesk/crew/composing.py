"""A real model's answer from documents: what it is shown, what it replies, and how far that is believed."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from citedesk.crew.messages import NO_ANSWER
from citedesk.crew.replies import Part
from citedesk.models import scorers
from citedesk.models.chat import json_in
from citedesk.personal.branches.walk import Branch
from citedesk.safety.metering import estimate_tokens
from citedesk.schemas import Citation
from citedesk.search.evidence import DocumentEvidence
from citedesk.text.words import holds_words

_SHARE_OF_BUDGET = 4  # the passages take a quarter of what is left, so that the model can search again
_FEWEST_PASSAGES = 3
_BRANCHES = TypeAdapter[tuple[Branch, ...]](Annotated[tuple[Branch, ...], Field(min_length=1, max_length=40)])
# The judge's log odds that an answer is one to the question.
_BESIDE_THE_POINT, _TO_THE_POINT, _CLEARLY_SO = -2.5, 0.0, 2.0


@dataclass(frozen=True)
class Composition:
    """The Composer's reply. A model that cannot write JSON may give just the answer."""

    answer: str | None = None  # NO_ANSWER where it declines; None where it gave nothing of use
    quotes: list[str] = field(default_factory=list)
    short: str = ""
    search: str = ""
    branches: tuple[Branch, ...] = ()

    @classmethod
    def of(cls, reply: str) -> "Composition":
        fields = json_in(reply)
        if fields is None:
            return cls(None if reply.lstrip("` \njson").startswith("{") else reply)
        with suppress(ValidationError):
            return cls(branches=_BRANCHES.validate_python(fields.get("branches")))
        answer, quotes = fields.get("answer"), fields.get("quotes")
        short, search = (value if isinstance(value := fields.get(key), str) else "" for key in ("short", "search"))
        if not answer:
            return cls(NO_ANSWER if "answer" in fields or search else None, search=search.strip()[:500])
        quotes = list(map(str, quotes)) if isinstance(quotes, list) else []
        return cls(answer.strip() if isinstance(answer, str) else None, quotes, short.strip())


def within_budget(rankings: Iterable[Sequence[Citation]], tokens_left: int) -> list[Citation]:
    """The best passages of each search in turn."""
    shown: list[Citation] = []
    room = tokens_left // _SHARE_OF_BUDGET
    for passage in dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*rankings)))):
        room -= estimate_tokens(passage.model_dump_json())
        if room < 0 and len(shown) >= _FEWEST_PASSAGES:
            break
        shown.append(passage)
    return shown


def quoted_passages(quotes: Sequence[str], shown: Sequence[Citation]) -> list[Citation]:
    """The passages that hold the quotes word for word. None, if even one quote is not in any."""
    holders = [[passage for passage in shown if holds_words(passage.quote, quote)] for quote in quotes]
    return list(dict.fromkeys(chain.from_iterable(holders))) if all(holders) else []


def believed(reviewed: Part, composition: Composition, question: str, is_proven: bool) -> Part | None:
    """The review found that the sentences are true. A weak model copies out any passage, so do they answer?

    `is_proven`: its quotes are in the passages, and the review changed nothing. None leaves it to the keyless answer.
    """
    keyless = reviewed.evidence
    assert isinstance(keyless, DocumentEvidence)
    chosen = " ".join(citation.quote for citation in keyless.citations)
    agrees = [holds_words(chosen, citation.quote) for citation in reviewed.citations]
    if all(agrees) and keyless.unanswered:
        return None  # which says what is left unanswered
    if all(agrees) and keyless.certainty == "sure":
        is_sure = True
    else:
        odds = scorers.log_odds_of_answering(reviewed.text, question)
        if odds < (_BESIDE_THE_POINT if is_proven else _TO_THE_POINT) and not all(agrees):
            return None
        is_sure = is_proven and odds >= _CLEARLY_SO and (any(agrees) or keyless.certainty != "sure")
    is_quoted = any(holds_words(citation.quote, composition.short) for citation in reviewed.citations)
    short = composition.short if is_quoted else None
    return Part(keyless, reviewed.text, reviewed.citations, "sure" if is_sure else "likely", short)
