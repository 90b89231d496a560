"""A choice among fixed options, read off the passage reader's states by a small fitted model.

On such choices this is right far more often than the instruction model's own word, in a fifth of the time.
eval/fitting/fit_choices.py and fit_notes.py fit them.
"""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from citedesk.models import scorers
from citedesk.models.judges import Study
from citedesk.models.weights import Floats

STEPS = 16  # to a standard deviation, so that a landmark is kept in bytes
_FALLING_OFF = 0.3


def features(question: str, text: str, marker: str = "") -> Floats:
    """With no question, only the text's embedding, which takes milliseconds.

    Where the choice is about one word of the text, the `marker`, that word's state takes the embedding's place.
    """
    if not question:
        return np.asarray(scorers.fine_embed([text], "query")[0])
    context = f'Message: "{text}"'
    study = Study(context, question)
    if marker:
        spans = [found.span() for found in re.finditer(rf"\b{marker}\b", context)]
        marked = [any(start < to and at < end for start, end in spans) for at, to in study.offsets]
        subject = study.context_states[marked if any(marked) else slice(None)].mean(0)  # a long text loses its start
    else:
        subject = scorers.fine_embed([text], "query")[0]
    return np.concatenate([subject, study.question_states.mean(0), study.context_states.mean(0)])


def passage_features(text: str) -> Floats:
    """For a passage that brings its own question, on the last line."""
    passage, _, question = text.rpartition("\n")
    study = Study(passage, question)
    return np.concatenate([study.question_states.mean(0), study.context_states.mean(0)])


def nearness(places: Floats, landmarks: Floats) -> Floats:
    """Of each row to each landmark, from 0 to 1. No straight line parts the ways in which a note can say no."""
    apart = (places**2).sum(1)[:, None] + (landmarks**2).sum(1) - 2 * places @ landmarks.T
    return np.asarray(np.exp(-_FALLING_OFF * apart / (STEPS**2 * places.shape[1])))


def read_out(file: Path, text: str, options: Sequence[str]) -> Sequence[float]:
    """`options` are among those that it was fitted to."""
    fitted = _load(file)
    if "landmarks" in fitted:
        place = (passage_features(text) - fitted["mean"]) / fitted["step"]
        row = nearness(place[None], fitted["landmarks"].astype(np.float32))[0]
    else:
        row = features(str(fitted["question"]), text, str(fitted.get("marker", "")))
    odds = dict(zip(fitted["options"].tolist(), fitted["weights"] @ row + fitted["bias"], strict=True))
    return list(softmax([odds[option] for option in options]).tolist())


@cache
def _load(file: Path) -> dict[str, NDArray[Any]]:
    with np.load(file) as saved:
        return dict(saved)
