"""Example questions for a new desk: a model writes them, and only those that the desk answers are kept."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from pydantic import BaseModel, Field

from citedesk.library.corpus import Corpus
from citedesk.library.passages import Passage
from citedesk.models.language import load_prompt
from citedesk.models.serving import BUNDLED
from citedesk.schemas import CrewResponse

MOST_EXAMPLES = 3
_MOST_TRIED = 6
_READ_CHARS = 300


class _Asked(BaseModel):
    question: str = Field(max_length=100)


def find_examples(corpus: Corpus, ask: Callable[[str], CrewResponse]) -> list[str]:
    """`ask` asks as an ordinary user, who must get a sure answer."""
    questions = filter(None, map(question_for, islice(_passages(corpus), _MOST_TRIED)))
    working = (question for question in questions if ask(question).certainty == "sure")
    return list(dict.fromkeys(islice(working, MOST_EXAMPLES)))


def question_for(passage: Passage) -> str | None:
    text = f"{passage.heading}\n{passage.text[:_READ_CHARS]}"
    found = BUNDLED.fill(_Asked, load_prompt(__package__, "example"), text)
    return found.question.strip() if found and found.question.rstrip().endswith("?") else None  # else it was cut off


def _passages(corpus: Corpus) -> Iterator[Passage]:
    """One of each open document in turn: first those that state a figure, from the middle, as preambles have dates."""
    documents = [one.without_notes for one in corpus.documents.values() if not one.staff_only]
    ranked = [sorted(one.passages, key=partial(_rank, len(one.passages))) for one in documents]
    for place in range(_MOST_TRIED):
        yield from (passages[place] for passages in ranked if place < len(passages))


def _rank(total: int, passage: Passage) -> tuple[bool, float]:
    return not any(map(str.isdigit, passage.text)), abs(passage.position - total / 2)
