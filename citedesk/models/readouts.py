"""A choice among fixed options, read off the passage reader's states by a fitted linear model.

On such choices this is right far more often than the instruction model's own word, in a fifth of the time.
eval/fitting/fit_choices.py fits them.
"""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import softmax

from citedesk.models import scorers
from citedesk.models.weights import Floats


def features(question: str, text: str, marker: str = "") -> Floats:
    """With no question, only the text's embedding, which takes milliseconds.

    Where the choice is about one word of the text, the `marker`, that word's state takes the embedding's place.
    """
    if not question:
        return np.asarray(scorers.fine_embed([text], "query")[0])
    context = f'Message: "{text}"'
    study = scorers.study(scorers.JUDGE, context, question)
    if marker:
        spans = [found.span() for found in re.finditer(rf"\b{marker}\b", context)]
        marked = [any(start < to and at < end for start, end in spans) for at, to in study.offsets]
        subject = study.context_states[marked if any(marked) else slice(None)].mean(0)  # a long text loses its start
    else:
        subject = scorers.fine_embed([text], "query")[0]
    return np.concatenate([subject, study.question_states.mean(0), study.context_states.mean(0)])


def read_out(file: Path, text: str, options: Sequence[str]) -> Sequence[float]:
    """`options` are among those that it was fitted to."""
    question, marker, fitted, weights, bias = _load(file)
    odds = weights @ features(question, text, marker) + bias
    return list(softmax([odds[fitted.index(option)] for option in options]).tolist())


@cache
def _load(file: Path) -> tuple[str, str, list[str], Floats, Floats]:
    with np.load(file) as saved:
        marker = str(saved.get("marker", ""))
        return str(saved["question"]), marker, saved["options"].tolist(), saved["weights"], saved["bias"]
