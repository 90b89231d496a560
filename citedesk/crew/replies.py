"""From reviewed parts to one reply."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from citedesk.crew.route import Likelier, Route
from citedesk.personal.branches.walk import Branch
from citedesk.personal.evidence import ForTheAsker
from citedesk.schemas import FALLBACK_ANSWER, MAY_HELP, Certainty, Citation, CrewResponse, Evidence, Outcome

Value = TypeVar("Value")

# A reply with several parts takes the first of these that any part has.
_PRECEDENCE: list[Outcome] = ["answered", "needs_input", "refused", "unknown"]


@dataclass(frozen=True)
class Part:
    """What is said of one tool's evidence, after the review."""

    evidence: Evidence
    text: str
    citations: list[Citation]
    own_certainty: Certainty | None = None  # these two are a real model's, and stand before the evidence's
    own_short_answer: str | None = None
    preface: str = ""  # whom it applies to
    branches: tuple[Branch, ...] = ()  # of the rule, as a real model read it from `shown_to_model`
    shown_to_model: tuple[Citation, ...] = ()

    @property
    def shown(self) -> str:
        if not self.preface:
            return self.text
        opening = f"{MAY_HELP}\n\n" if self.text.startswith(f"{MAY_HELP}\n\n") else ""
        text = self.text.removeprefix(opening)
        is_a_block = "\n" in text.partition("\n\n")[0] or text.startswith("- ")  # a table or list starts its own line
        return opening + self.preface + ("\n" if is_a_block else " ") + text

    @property
    def outcome(self) -> Outcome:
        if self.text == FALLBACK_ANSWER:
            return "unknown"
        # A real model can find an answer in passages that the keyless gate declined.
        return "answered" if self.citations and self.evidence.outcome == "unknown" else self.evidence.outcome

    @property
    def certainty(self) -> Certainty:
        return self.own_certainty or self.evidence.certainty or "likely"

    @property
    def short_answer(self) -> str | None:
        """A real model's wording may have left it out."""
        short = self.own_short_answer or self.evidence.short_answer
        return short if short and short in self.text else None


@dataclass(frozen=True)
class Reviewed:
    """What the crew found and the review let through. It is the same for everyone who has the same documents."""

    parts: list[Part]
    degraded: bool


def fair_readings(parts: Sequence[Part], likelier: Likelier) -> list[Part]:
    """A tool and the documents were asked the same. The less likely reading is shown where it is as sure."""
    tool, documents = parts
    if isinstance(documents.evidence, ForTheAsker):  # which has used the record itself
        if tool.outcome != "answered" or (tool.certainty != "sure" and likelier == "documents"):
            return [documents]
        return [tool, documents] if likelier == "tool" else [documents, tool]
    first, second = parts if likelier == "tool" else reversed(parts)
    is_sure = second.outcome == "answered" and second.certainty == "sure"
    if first.outcome == "answered":
        is_as_good = likelier == "documents" and second.outcome == "answered" and first.certainty != "sure"
        return [second, first] if is_as_good else [first, second] if is_sure else [first]
    stands_in = is_sure or (likelier == "tool" and second.outcome == "answered" and first.outcome != "needs_input")
    return [second] if stands_in else [first]


def reply_from(parts: Sequence[Part], route: Route) -> CrewResponse:
    """Its `query` is left to the caller."""
    parts = fair_readings(parts, route.likelier) if route.likelier else parts
    outcome = min((part.outcome for part in parts), key=_PRECEDENCE.index)
    citations = [c for part in parts for c in part.citations] if outcome in ("answered", "needs_input") else []
    answers = [part for part in parts if part.outcome == "answered"]
    is_sure = all(part.certainty == "sure" for part in answers)
    return CrewResponse(
        final_answer="\n\n".join(_among(part, len(parts)) for part in parts),
        query="",
        outcome=outcome,
        certainty=("sure" if is_sure else "likely") if answers else None,
        short_answer=answers[0].short_answer if len(answers) == 1 and is_sure else None,
        applies_to=_first(part.preface for part in parts),
        decision=_first(getattr(part.evidence, "decision", None) for part in parts),
        offers_ticket=not is_sure,
        citations=list(dict.fromkeys(citations)),
        record_id=_first(part.evidence.record_id for part in parts),
        confidence=_least_confidence(part for part in parts if part.outcome == outcome),
        evidence=[part.evidence for part in parts],
    )


def _among(part: Part, count: int) -> str:
    is_a_gap = part.text == FALLBACK_ANSWER and count > 1
    return "The documents do not answer the rest of your question." if is_a_gap else part.shown


def _first(values: Iterable[Value | None]) -> Value | None:
    return next(filter(None, values), None)


def _least_confidence(parts: Iterable[Part]) -> float | None:
    return min((part.evidence.confidence for part in parts if part.evidence.confidence is not None), default=None)
