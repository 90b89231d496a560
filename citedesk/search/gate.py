"""The weights that combine the models' scores. eval/fitting/fit_gate.py writes the shipped ones."""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from citedesk.models.weights import Floats
from citedesk.schemas import Certainty

FITTED_FILE = Path(__file__).with_name("gate.json")
NEVER = 1.1  # a level that no confidence reaches

Signals = Mapping[str, float]


class Gate(BaseModel, frozen=True):
    """A logistic regression for "these quotes answer the question", and two levels of that confidence."""

    weights: dict[str, float]
    bias: float
    threshold: float  # from here they are shown
    sure: float = NEVER  # and from here as an answer

    def confidence(self, signals: Signals) -> float:
        return (1 + math.tanh((weighted(self.weights, signals) + self.bias) / 2)) / 2

    def certainty(self, confidence: float) -> Certainty | None:
        return None if confidence < self.threshold else "sure" if confidence >= self.sure else "likely"


class Readout(BaseModel, frozen=True):
    """A logistic regression for "this passage answers the question", on the judge's state of the question."""

    bias: float
    weights: list[float]

    def log_odds(self, state: Floats) -> float:
        return self.bias + float(np.dot(self.weights, state))


class Fitted(BaseModel, frozen=True):
    passages: dict[str, float]  # orders the candidates
    choice: dict[str, float]  # chooses among the passages that were read
    first: Gate  # the first reader's confidence; its levels are not used
    gate: Gate  # weighs that with the second reader's word
    readout: Readout
    pointer: list[float]  # scores each token's state for being the answer


def weighted(weights: Mapping[str, float], signals: Signals) -> float:
    return sum(weight * signals[name] for name, weight in weights.items())


@cache
def shipped() -> Fitted:
    return Fitted.model_validate_json(FITTED_FILE.read_bytes())
