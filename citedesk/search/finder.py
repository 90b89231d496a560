"""One pack's search: which documents a caller has, how similar a question must be, and what the models find."""

import logging
from weakref import WeakKeyDictionary

from citedesk import clock
from citedesk.errors import PackError
from citedesk.library.corpus import Corpus
from citedesk.packs.documents import Probes
from citedesk.search.doubts import consider
from citedesk.search.followups import Query
from citedesk.search.gate import Fitted
from citedesk.search.judging import Findings
from citedesk.search.parts import split_question
from citedesk.search.probes import measure
from citedesk.search.ranking import Hit, find_passages
from citedesk.search.visible import VisibleDocuments, visible_to
from citedesk.text.words import words

UNRELATED = 0.15  # without probes, the cosine under which the dearer models are not even asked
MOST_QUESTION_CHARS = 600


class Finder:
    def __init__(self, probes: Probes) -> None:
        self._probes = probes
        self._thresholds: WeakKeyDictionary[VisibleDocuments, float] = WeakKeyDictionary()

    def find(self, corpus: Corpus, query: Query, is_staff: bool, fitted: Fitted) -> list[Findings]:
        """The findings for each part of the question."""
        visible = visible_to(corpus, is_staff, clock.today())
        if not visible.documents or not words(query.text):
            return []
        parts = split_question(_clipped(query.text))
        return [consider(visible, Query(text=part), fitted, self.threshold(visible)) for part in parts]

    def rank(self, corpus: Corpus, question: str, is_staff: bool, fitted: Fitted) -> list[Hit]:
        """The candidate passages alone, best first, which no reader has seen."""
        visible = visible_to(corpus, is_staff, clock.today())
        if not visible.documents or not words(question):
            return []
        return find_passages(visible, Query(text=visible.speller.mend(_clipped(question))), fitted)

    def threshold(self, visible: VisibleDocuments) -> float:
        if visible not in self._thresholds:
            measured = measure(visible, self._probes)
            try:
                self._thresholds[visible] = measured.threshold() if measured else UNRELATED
            except PackError as error:
                # One upload can make the probes overlap, and must not stop the desk: the gate still stands.
                logging.getLogger("citedesk").error("%s", error)
                self._thresholds[visible] = UNRELATED
        return self._thresholds[visible]


def _clipped(text: str) -> str:
    """The models read only so much. Of a long message, what leads up to its last question mark is kept."""
    if len(text) <= MOST_QUESTION_CHARS:
        return text
    end = text.rfind("?") + 1 or len(text)
    return text[max(0, end - MOST_QUESTION_CHARS) : end]
