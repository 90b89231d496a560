"""What the models make of one passage and one question. No fitted weight is applied here."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from citedesk.models import scorers
from citedesk.models.judges import Study
from citedesk.models.weights import Floats
from citedesk.text.outline import cells_of, split_units, without_counters
from citedesk.text.quantities import quantities

_NO_ANSWER = "unanswerable"
_WAY_OUT = f' (If the question is unanswerable, say "{_NO_ANSWER}")'  # as flan-t5 was taught it
_WAY_OUT_TOKENS = 17
_AMOUNTS = 5
_LONGEST_PHRASE = 80


@dataclass(frozen=True)
class Opinion:
    silence: float  # the judge's log-probability of replying that the passage does not say
    phrases: dict[str, float]  # words of the passage, each with the judge's probability of replying just that
    spans: dict[str, float]  # those that the span finder chose, with its own probability


class Reading:
    """The judge's encoder reads the passage at once. Its decoder and the span finder wait until they are asked."""

    def __init__(self, question: str, heading: str, text: str) -> None:
        title, *headings = heading.split(" > ")
        # The numbers of a list would pass for amounts, so only a question that has a figure is shown them.
        text = text if any(map(str.isdigit, question)) else without_counters(text)
        self.units = split_units(text)
        self._question, self._text = question, "\n".join(map(_as_prose, text.split("\n")))
        self._context = f"{' > '.join([title, *headings[-1:]])}: {self._text}"
        self._study = Study(self._context, question + _WAY_OUT)
        ends = np.array([end for _, end in self._study.offsets]) - (len(self._context) - len(self._text))
        self.state: Floats = self._study.question_states[:-_WAY_OUT_TOKENS].mean(0)
        self.tokens: Floats = self._study.context_states[ends > 0]
        self.places = self._places_of(ends[ends > 0])  # for each token, the unit that it belongs to

    @cached_property
    def opinion(self) -> Opinion:
        """The span finder and the code offer phrases, and the judge weighs them all in one pass."""
        spans = scorers.spans(self._question, self._context)
        amounts = [amount.written for amount in quantities(self._text)[:_AMOUNTS]]
        offered = [one for one in dict.fromkeys([*spans, *amounts]) if 0 < len(one) <= _LONGEST_PHRASE]
        silence, *chances = self._study.likelihoods([_NO_ANSWER, *offered])
        del self._study  # by now it holds tens of megabytes
        return Opinion(silence, dict(zip(offered, np.exp(chances).tolist(), strict=True)), spans)

    def _places_of(self, token_ends: NDArray[np.int64]) -> NDArray[np.int64]:
        ends = [0]
        for unit in self.units:
            text = unit.text if unit.text in self._text else _as_prose(unit.text)
            ends.append(max(self._text.find(text, ends[-1]), ends[-1]) + len(text))
        return np.searchsorted(ends[1:-1], token_ends)


def _as_prose(line: str) -> str:
    """The judge sees no line breaks, and would take a row's last cell for the next row's first."""
    cells = cells_of(line)
    return ", ".join(f"{name}: {value}" for name, value in cells).removesuffix(".") + "." if cells else line


def read(question: str, heading: str, text: str) -> Reading:
    return Reading(question, heading, text)
