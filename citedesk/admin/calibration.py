"""Refitting the gate on labelled questions, for chosen error rates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import cycle
from typing import NamedTuple

from pydantic import BaseModel

from citedesk.errors import InputError
from citedesk.evaluation.cases import Case
from citedesk.library.corpus import Corpus
from citedesk.schemas import Citation
from citedesk.search.answers import compose
from citedesk.search.finder import Finder
from citedesk.search.followups import Query, resolve_follow_up
from citedesk.search.gate import NEVER, Fitted, Gate, shipped
from citedesk.search.gate_training import Labelled, fit_gate, lowest_threshold
from citedesk.search.judging import Findings
from citedesk.search.stored_gate import store_gate
from citedesk.storage.workspace import Workspace

LEAST_OF_EACH_KIND = 10
MOST_QUESTIONS = 2000
SURE_ERROR_RATE = 0.05
_FOLDS = 5
_PULL = 4.0


class Tally(BaseModel):
    right: int
    wrong: int
    declined: int
    sure_right: int  # of those right, and of those wrong
    sure_wrong: int


class Calibrated(BaseModel):
    threshold: float
    sure: float  # over 1 where no answer is to be sure
    before: Tally  # under the shipped gate
    after: Tally  # each question under weights fitted without it


class Graded(NamedTuple):
    confidence: float
    is_right: bool
    is_sure: bool


@dataclass(frozen=True)
class Trial:
    case: Case
    parts: list[Findings]

    def labelled(self) -> Labelled:
        judged = [findings.best for findings in self.parts if findings.best]
        return [(one.signals, self._holds_the_answer([quote.citation for quote in one.quotes])) for one in judged]

    def graded(self, gate: Gate) -> Graded | None:
        """Its answer as the desk gives it under this gate."""
        evidence = compose(self.parts, gate)
        is_right, is_sure = self._holds_the_answer(evidence.citations), evidence.certainty == "sure"
        return Graded(evidence.confidence or 0.0, is_right, is_sure) if evidence.citations else None

    def at_its_threshold(self, gate: Gate) -> Graded | None:
        """Its answer under the strictest threshold that lets one through; None where none would."""
        confidences = [gate.confidence(signals) for signals, _ in self.labelled()]
        return self.graded(gate.model_copy(update={"threshold": max(confidences, default=NEVER)}))

    def _holds_the_answer(self, citations: Sequence[Citation]) -> bool:
        return self.case.is_right("\n".join(one.quote for one in citations), [one.source for one in citations])


def try_case(finder: Finder, corpus: Corpus, case: Case, fitted: Fitted) -> Trial:
    first, *later = [*case.history, case.question]
    query = reduce(lambda previous, text: resolve_follow_up(text, previous), later, Query(text=first))
    return Trial(case, finder.find(corpus, query, True, fitted))


def check_request(cases: Sequence[Case], error_rate: float, sure_error_rate: float = SURE_ERROR_RATE) -> None:
    for rate in (error_rate, sure_error_rate):
        if not 0 < rate < 1:
            raise InputError(f"The error rate is {rate}. Give a share between 0 and 1, such as 0.1.")
    answerable = sum(case.answerable for case in cases)
    if min(answerable, len(cases) - answerable) < LEAST_OF_EACH_KIND:
        raise InputError(
            f"There are {answerable} questions that the documents answer and {len(cases) - answerable} that they do "
            f"not. Calibrating needs at least {LEAST_OF_EACH_KIND} of each."
        )
    if len(cases) > MOST_QUESTIONS:
        raise InputError(f"There are {len(cases)} questions. Calibrate on at most {MOST_QUESTIONS}.")
    if (answerable + 1) * error_rate < 1:
        raise InputError(
            f"{answerable} answerable questions cannot show an error rate as low as {error_rate}. "
            "Add questions, or allow a higher rate."
        )


def calibrate_gate(
    workspace: Workspace,
    corpus: Corpus,
    cases: Sequence[Case],
    error_rate: float,
    sure_error_rate: float = SURE_ERROR_RATE,
) -> Calibrated:
    check_request(cases, error_rate, sure_error_rate)
    finder, start = Finder(workspace.pack.config.documents.probes), shipped().gate
    trials = [try_case(finder, corpus, case, shipped()) for case in cases]
    folds = [_refitted(one for number, one in enumerate(trials) if number % _FOLDS != fold) for fold in range(_FOLDS)]

    def unseen(**levels: float) -> list[Graded]:
        gates = [gate.model_copy(update=levels) for gate in folds]
        return [answer for trial, gate in zip(trials, cycle(gates)) if (answer := trial.graded(gate))]

    answers = (trial.at_its_threshold(gate) for trial, gate in zip(trials, cycle(folds)))
    threshold = lowest_threshold([(one.confidence, one.is_right) for one in answers if one], error_rate)
    if threshold is None:
        raise InputError(
            f"No threshold keeps the wrong answers to these questions within {error_rate}, so nothing was changed. "
            "Check the expected answers with citedesk eval, add questions, or allow a higher rate."
        )
    sure = sure_level(unseen(threshold=threshold, sure=0.0), sure_error_rate, start.sure)
    levels = {"threshold": threshold, "sure": max(threshold, sure)}
    store_gate(workspace, _refitted(trials).model_copy(update=levels))
    before = [answer for trial in trials if (answer := trial.graded(start))]
    return Calibrated(**levels, before=tally(before, len(trials)), after=tally(unseen(**levels), len(trials)))


def sure_level(answers: Sequence[Graded], error_rate: float, otherwise: float) -> float:
    """Only answers that can be sure count: one that shows a conflict, for one, never is.

    Questions that are too few to show so low a rate leave the level as it was, unless they speak against it.
    """
    eligible = [(one.confidence, one.is_right) for one in answers if one.is_sure]
    if (level := lowest_threshold(eligible, error_rate)) is not None:
        return level
    return otherwise if all(is_right for confidence, is_right in eligible if confidence >= otherwise) else NEVER


def tally(answers: Sequence[Graded], questions: int) -> Tally:
    given, sure = [one.is_right for one in answers], [one.is_right for one in answers if one.is_sure]
    return Tally(
        right=sum(given),
        wrong=given.count(False),
        declined=questions - len(given),
        sure_right=sum(sure),
        sure_wrong=sure.count(False),
    )


def _refitted(trials: Iterable[Trial]) -> Gate:
    answers = [answer for trial in trials for answer in trial.labelled()]
    return fit_gate(answers, shipped().gate, _PULL) if answers else shipped().gate
