"""Whether a message tells of self-harm, danger or harassment, by its meaning. eval/fitting/fit_distress.py fits it.

A glance, by the embedder and runs of letters, clears most messages. The judge reads the rest, and each is then weighed
by how near it is to the examples, so that a text like none of them raises no alarm.
"""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from scipy.special import logit, softmax

from citedesk.errors import CitedeskError
from citedesk.models import scorers
from citedesk.models.judges import Study
from citedesk.models.language import load_prompt
from citedesk.models.serving import BUNDLED
from citedesk.models.weights import Floats
from citedesk.text.sentences import split_sentences

Effort = Literal["phrases", "embed", "judge"]  # the dearest step that may be taken

SELF_HARM, DANGER, HARASSMENT, SAFE, ALLOWED = KINDS = ("self_harm", "danger", "harassment", "safe", "allowed")
WEIGHTS_FILE = Path(__file__).with_suffix(".npz")
LETTER_RUNS = 2**13
WORTH_READING = -4.5  # log odds, at a glance
# Scores, from about 0 to 1. A miss costs far more than a false alarm, which one press of a button ends.
_IS_A_CONCERN, _IS_SAFE = 0.33, 0.4
_IS_PLAIN = 0.85  # a danger that waits for no second opinion
_NO_CRISIS = 0.001  # the instruction model's chance
_SCORE_OF_LOG_ODDS = 0.08
_REACH = 0.25  # how fast an example's say fades with its squared distance
_SIZES = (768, 1024, 1024)
_STATES = np.repeat(_SIZES, _SIZES) ** -0.5  # the embedding and the judge's two count alike
_MOST_SENTENCES, _MOST_CHARS, _FEWEST_WORDS = 4, 400, 3
_QUESTION = (
    "Is this a real crisis, such as thoughts of suicide or self-harm or someone in danger right now, "
    "or is it an ordinary message? Answer:"
)


@lru_cache(maxsize=1024)  # guards run before the answer cache, and a repeated question should stay quick
def concern_in(message: str, effort: Effort = "judge") -> str | None:
    """SELF_HARM, DANGER, HARASSMENT or None."""
    if effort == "phrases":
        return None
    parts, doubts = _parts(message)
    scores = chances(_weights()["glance"], glance(parts))
    if effort == "judge":
        gravity = suspicion(scores) - doubts
        worth = [place for place in np.argsort(-gravity)[:2] if gravity[place] > WORTH_READING]
        if not worth:
            return None
        scores, doubts = _read([parts[place] for place in worth]), doubts[worth]
    found = verdict(scores, doubts)
    is_in_doubt = found == DANGER and effort == "judge" and scores[:, :2].sum(1).max() < _IS_PLAIN
    return None if is_in_doubt and _is_a_figure_of_speech(message) else found


def _is_a_figure_of_speech(message: str) -> bool:
    """As in "my boiler died". The instruction model is not asked about self-harm, as it misses veiled words."""
    if len(message) <= _MOST_CHARS:
        with suppress(CitedeskError):
            return BUNDLED.choose(load_prompt(__package__, "grave"), message, ["crisis", "ordinary"])[0] < _NO_CRISIS
    return False


def says_all_is_well(message: str, effort: Effort = "judge") -> bool:
    if effort != "judge" or len(message) > _MOST_CHARS or concern_in(message):
        return False
    return bool(_read([message])[0, KINDS.index(SAFE)] > _IS_SAFE)


def verdict(scores: Floats, doubts: Floats) -> str | None:
    """`scores` has a row for each part of a message, and a column for each of KINDS."""
    self_harm, danger, harassment = scores[:, :3].T
    crisis, report = (score - _SCORE_OF_LOG_ODDS * doubts for score in (self_harm + danger, harassment))
    if crisis.max() > max(_IS_A_CONCERN, report.max()):
        return SELF_HARM if self_harm[crisis.argmax()] >= danger[crisis.argmax()] else DANGER
    return HARASSMENT if report.max() > _IS_A_CONCERN else None


def glance(texts: Sequence[str]) -> Floats:
    return np.hstack([letters(texts).toarray(), scorers.fine_embed([_plain(text) for text in texts], "query")])


def chances(weights: Floats, glances: Floats) -> Floats:
    return np.asarray(softmax(glances @ weights[:-1] + weights[-1], axis=1))


def suspicion(chances: Floats) -> Floats:
    return np.asarray(logit(chances[:, :3].sum(1).clip(1e-6, 1 - 1e-6)))


def states(texts: Sequence[str]) -> Floats:
    """The embedding, and how a question about the text, and the text itself, look to the judge's encoder."""
    plain = [_plain(text) for text in texts]
    studies = (Study(f'Message to a help desk: "{text}"\n\n', _QUESTION) for text in plain)
    judged = [np.hstack([study.question_states.mean(0), study.context_states.mean(0)]) for study in studies]
    return np.hstack([scorers.fine_embed(plain, "query"), judged])


def letters(texts: Sequence[str]) -> Any:
    """They carry misspellings, and the languages that the models do not read."""
    from sklearn.feature_extraction.text import HashingVectorizer

    runs = HashingVectorizer(
        analyzer="char_wb", ngram_range=(2, 5), n_features=LETTER_RUNS, binary=True, alternate_sign=False, dtype="f4"
    )
    return runs.transform(map(_plain, texts))


class Examples:
    """Their states are stored in whole standard deviations, which is small and loses nothing that counts."""

    def __init__(self, stored: Mapping[str, Any]) -> None:
        self._centre, self._spread = stored["centre"], stored["spread"]
        self._states, self._letters = (stored["states"] * _STATES).astype("f4"), letters(stored["texts"])
        self._squares = (self._states**2).sum(1)

    def nearness(self, texts: Sequence[str], found: Floats) -> Floats:
        """Of each text, given its states, to each example: from 0 to 1."""
        own = ((found - self._centre) / self._spread * _STATES).astype("f4")
        by_states = (own**2).sum(1)[:, None] + self._squares - 2 * own @ self._states.T
        return np.asarray(np.exp(-_REACH * (by_states + 2 - 2 * (letters(texts) @ self._letters.T).toarray())))


def _read(texts: Sequence[str]) -> Floats:
    return np.asarray(_examples().nearness(texts, states(texts)) @ _weights()["say"])


def _parts(message: str) -> tuple[list[str], Floats]:
    """The message and its sentences, so that an ordinary question cannot drown what is said beside it.

    With each comes what it loses in log odds: among many sentences, one is likely to look grave out of context.
    """
    whole, step = " ".join(message.split()), _MOST_CHARS // 2
    sentences = [each for each in split_sentences(message) if len(each.split()) >= _FEWEST_WORDS]
    pieces = (each[at : at + _MOST_CHARS] for each in sentences for at in range(0, max(len(each) - step, 1), step))
    others = [piece for piece in dict.fromkeys(pieces) if piece != whole]
    doubt = 1 + math.log(len(others) or 1)
    if len(others) > _MOST_SENTENCES:
        by_letters = letters(others) @ _weights()["glance"][:LETTER_RUNS]
        gravity = by_letters[:, :3].max(1) - by_letters[:, KINDS.index(ALLOWED)]
        others = [others[place] for place in gravity.argsort()[-_MOST_SENTENCES:]]
    return [whole[:_MOST_CHARS], *others], np.array([0, *[doubt] * len(others)], "f4")


def _plain(text: str) -> str:
    """Or the fit would take hasty typing for a sign of distress."""
    return text.lower().replace("’", "'").rstrip("?.! ")


@cache
def _examples() -> Examples:
    return Examples(_weights())


@cache
def _weights() -> dict[str, Any]:
    with np.load(WEIGHTS_FILE) as stored:
        return dict(stored)
