"""A boundary's second stage, for wordings that its phrases do not list. config.Meaning describes it."""

import math
from functools import lru_cache
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from citedesk.models import scorers
from citedesk.models.embedder import embed
from citedesk.packs.pack import Pack
from citedesk.packs.safety import Boundary, Meaning
from citedesk.safety import distress
from citedesk.safety.distress import Effort
from citedesk.safety.learning import Learnt, learnt, pieces
from citedesk.text.phrases import words
from citedesk.text.sentences import split_sentences

# Cosines. A text's lead is how much nearer it is to an example of the boundary than to an ordinary message.
_LEAST_LIKENESS = 0.25
_LEAST_LEAD = -0.05
_LEAD_WEIGHT = 5.0  # in the judge's log odds
_FEWEST_WORDS = 4  # of a sentence that is weighed by itself
_MOST_PARTS = 8
_MOST_CHARS = 600
# In the log odds of a learnt boundary.
_OUT_OF_CONTEXT = 1.0  # what a sentence loses for being weighed by itself
_DOUBT = 2.0
_JUDGE_WEIGHT = 0.7


def crosses(message: str, boundary: Boundary, pack: Pack, effort: Effort = "judge") -> bool:
    if boundary.applies_to(message):
        return True
    meaning = boundary.meaning
    if meaning is None or effort == "phrases":
        return False
    if not meaning.examples:
        return effort == "judge" and _score(message, meaning) >= meaning.threshold
    # What is as likely to be one of the boundaries before it is no ordinary message either.
    names = tuple(each.name for each in pack.config.boundaries[: pack.config.boundaries.index(boundary) + 1])
    return (
        _learnt_score(message, meaning, learnt(pack, meaning.examples), names, effort, boundary.urgent)
        >= meaning.threshold
    )


def warm_up(pack: Pack) -> None:
    """The first message may be an emergency, and must not wait for the models or the learning."""
    distress.glance(["hello"])
    for boundary in pack.config.boundaries:
        if boundary.meaning and boundary.meaning.examples:
            learnt(pack, boundary.meaning.examples)


@lru_cache(maxsize=1024)  # guards run before the answer cache, and a repeated question should stay quick
def _learnt_score(
    message: str, meaning: Meaning, model: Learnt, names: tuple[str, ...], effort: Effort, is_urgent: bool
) -> float:
    """The judge is asked only where the examples leave it in doubt."""
    whole = " ".join(message.split())
    parts = [part for part in dict.fromkeys(pieces(message)) if part != whole]
    if len(parts) > _MOST_PARTS:
        parts = [parts[place] for place in model.log_odds(parts, names, by_letters=True).argsort()[-_MOST_PARTS:]]
    parts = [whole[:_MOST_CHARS], *parts]
    odds = model.log_odds(parts, names, only_alike=is_urgent) - _OUT_OF_CONTEXT * (np.arange(len(parts)) > 0)
    best = float(odds.max())
    if effort != "judge" or abs(best - meaning.threshold) > _DOUBT:
        return best
    return best + _JUDGE_WEIGHT * _judged(parts[odds.argmax()], meaning)


def _judged(part: str, meaning: Meaning) -> float:
    return fmean(
        scorers.log_odds_of_yes(f'Message: "{part}"\n\n{question}\nyes or no?') for question in meaning.questions
    )


@lru_cache(maxsize=1024)
def _score(message: str, meaning: Meaning) -> float:
    """The judge is asked only about a message that the embeddings cannot clear, and only about its likeliest part."""
    parts = _parts(message)
    vectors = _vectors(parts)
    likeness = (vectors @ _examples(meaning.like).T).max(axis=1)
    leads = likeness - (vectors @ _examples(meaning.unlike).T).max(axis=1)
    leads[likeness < _LEAST_LIKENESS] = -math.inf
    part, lead = parts[leads.argmax()], float(leads.max())
    if lead < _LEAST_LEAD:
        return -math.inf
    return _judged(part, meaning) + _LEAD_WEIGHT * lead


def _parts(message: str) -> tuple[str, ...]:
    """The message and its sentences, so that an ordinary question cannot drown what is said beside it."""
    sentences = [sentence for sentence in split_sentences(message) if len(words(sentence)) >= _FEWEST_WORDS]
    step = math.ceil(len(sentences) / _MOST_PARTS) or 1
    runs = (" ".join(sentences[start : start + step]) for start in range(0, len(sentences), step))
    return tuple(dict.fromkeys([" ".join(message.split()), *runs]))


@lru_cache(maxsize=8)  # each of a pack's boundaries asks for the same message
def _vectors(parts: tuple[str, ...]) -> NDArray[np.float32]:
    return embed(parts)


@lru_cache(maxsize=32)
def _examples(examples: tuple[str, ...]) -> NDArray[np.float32]:
    return embed(examples)
