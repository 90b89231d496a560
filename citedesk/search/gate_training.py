"""Fitting the weights of gate.py, for the shipped defaults and for an owner's calibration."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from citedesk.search.gate import Gate, Readout, Signals

Labelled = Sequence[tuple[Signals, bool]]
Floats = NDArray[np.float64]


def fit_ranker(groups: Sequence[Labelled], names: Sequence[str]) -> dict[str, float]:
    """Weights under which each group's right candidates take the most of a softmax."""
    tables = [_table(group, names) for group in groups if any(right for _, right in group)]
    return _named(names, fit_pointer([(values - values.mean(0), right) for values, right in tables], pull=1))


def fit_gate(quotes: Labelled, start: Gate, pull: float) -> Gate:
    """A logistic regression held toward `start` by `pull`, so that a few questions cannot move it far."""
    names = list(start.weights)
    values, right = _table(quotes, names)
    middle, spread = values.mean(0), np.maximum(values.std(0), 1e-6)
    scaled = np.column_stack([(values - middle) / spread, np.ones(len(values))])
    before = np.array(list(start.weights.values()))

    def loss(change: Floats) -> tuple[float, Floats]:
        scores = values @ before + start.bias + scaled @ change
        total = np.sum(np.logaddexp(0, scores) - right * scores) + pull * change @ change
        return float(total), (expit(scores) - right) @ scaled + 2 * pull * change

    change = minimize(loss, np.zeros(len(names) + 1), jac=True).x
    bias = start.bias + change[-1] - change[:-1] @ (middle / spread)
    return Gate(
        weights=_named(names, before + change[:-1] / spread),
        bias=round(bias, 4),
        threshold=start.threshold,
        sure=start.sure,
    )


def fit_readout(states: Floats, right: NDArray[np.bool_], trust: Floats, pull: float) -> Readout:
    """A logistic regression held toward zero by `pull`. `trust` weighs each row's label."""
    from sklearn.linear_model import LogisticRegression

    middle, spread = states.mean(0), np.maximum(states.std(0), 1e-6)
    model = LogisticRegression(C=1 / (2 * pull), max_iter=500).fit((states - middle) / spread, right, trust)
    weights = (model.coef_[0] / spread).round(5)
    return Readout(bias=round(model.intercept_[0] - weights @ middle, 4), weights=weights.tolist())


def fit_pointer(passages: Sequence[tuple[NDArray[np.floating], NDArray[np.bool_]]], pull: float) -> list[float]:
    """Weights under which each passage's answering tokens take the most of a softmax over its tokens' states."""
    states = np.concatenate([tokens for tokens, _ in passages], dtype=np.float32)
    right, lengths = np.concatenate([marks for _, marks in passages]), [len(marks) for _, marks in passages]
    starts, spread = np.cumsum([0, *lengths[:-1]]), np.maximum(states.std(0), 1e-6)
    scaled = (states - states.mean(0)) / spread

    def totals(values: Floats) -> Floats:
        return np.repeat(np.add.reduceat(values, starts), lengths)

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(scaled @ weights.astype(np.float32), dtype=np.float64)
        of_all, of_right = totals(odds), totals(odds * right)
        errors = (odds / of_all - odds * right / of_right).astype(np.float32)
        total = np.log(of_all / of_right)[starts].sum() + pull * weights @ weights
        return float(total), errors @ scaled + 2 * pull * weights

    fitted = minimize(loss, np.zeros(len(spread)), jac=True, method="L-BFGS-B", options={"maxiter": 40}).x
    return list((fitted / spread).round(5).tolist())


def lowest_threshold(answers: Sequence[tuple[float, bool]], error_rate: float) -> float | None:
    """The threshold that lets the most of these (confidence, is right) through within the error rate.

    One wrong answer is added to the count, as the next question may be one.
    """
    levels = sorted({confidence for confidence, _ in answers})
    for below, level in zip([0.0, *levels], levels, strict=False):
        given = [right for confidence, right in answers if confidence >= level]
        if (given.count(False) + 1) / (len(given) + 1) <= error_rate:
            return (below + level) / 2 if below else level
    return None


def _table(rows: Labelled, names: Sequence[str]) -> tuple[Floats, NDArray[np.bool_]]:
    values = np.array([[signals[name] for name in names] for signals, _ in rows], dtype=np.float64)
    return values, np.array([right for _, right in rows], dtype=np.bool_)


def _named(names: Sequence[str], weights: Iterable[float]) -> dict[str, float]:
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}
