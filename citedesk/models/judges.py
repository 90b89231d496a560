"""A prompt as the judge (flan-t5) has read it. It is encoded once, however much is then asked of it."""

from collections.abc import Sequence

import numpy as np
from tokenizers import Tokenizer

from citedesk.models import t5
from citedesk.models.catalogue import JUDGE, model_folder
from citedesk.models.runtime import load_once
from citedesk.models.weights import Floats

DEPTH = 21  # the encoder layers after which it has made up its mind

_MOST_TOKENS = 512  # of the context, and of the question; the start is cut, as what is asked stands at the end


class Study:
    def __init__(self, context: str, question: str) -> None:
        self._tokenizer, encoder = _lower_part()
        before = self._tokenizer.encode(context, add_special_tokens=False)
        self._tokens = before.ids + self._tokenizer.encode(question).ids
        self.offsets: list[tuple[int, int]] = before.offsets  # the characters of each of the context's tokens
        self._asked_from, self._states = len(before), encoder.states(self._tokens)
        self._memory: t5.Memory = {}

    @property
    def question_states(self) -> Floats:
        """How each token of the question looks to an encoder that has read the context, each of like length."""
        return _of_like_length(self._states[self._asked_from : -1])  # less the end

    @property
    def context_states(self) -> Floats:
        """A row for each of `offsets`, each of like length."""
        return _of_like_length(self._states[: self._asked_from])

    def likelihoods(self, options: Sequence[str], whole: bool = True) -> list[float]:
        """For each option, the log-probability that it is the reply, or with `whole` off, that the reply begins so."""
        outputs = [tuple(self._tokenizer.encode(option, add_special_tokens=whole).ids) for option in options]
        self._memory = self._memory or upper_part().memory(self._states)
        following = upper_part().next_tokens(self._memory, [output[:-1] for output in outputs])
        return [
            float(sum(following[output[:place]][token] for place, token in enumerate(output))) for output in outputs
        ]


def _of_like_length(states: Floats) -> Floats:
    return np.asarray(states / np.sqrt((states**2).mean(1, keepdims=True)))


def _lower_part() -> tuple[Tokenizer, t5.Encoder]:
    def load() -> tuple[Tokenizer, t5.Encoder]:
        tokenizer = Tokenizer.from_file(str((folder := model_folder(JUDGE)) / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MOST_TOKENS, direction="left")
        return tokenizer, t5.Encoder(folder, DEPTH)

    return load_once(JUDGE, load)


def upper_part() -> t5.Decoder:
    return load_once(f"{JUDGE}, decoder", lambda: t5.Decoder(_lower_part()[1]))
