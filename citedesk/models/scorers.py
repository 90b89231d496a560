"""The calls that run a bundled model on candidates, from cheap to dear. Each model loads when it is first needed."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import numpy as np
from tokenizers import Tokenizer

from citedesk.models import bert
from citedesk.models.catalogue import (
    FINE_EMBEDDER,
    JUDGE,
    MULTILINGUAL_EMBEDDER,
    always_needed,
    fetch,
    model_folder,
)
from citedesk.models.embedder import known_words
from citedesk.models.judges import DEPTHS, Study, upper_part
from citedesk.models.runtime import load_once, side_by_side
from citedesk.models.spans import Spans, find_spans, span_finder
from citedesk.models.weights import Floats

__all__ = ["DEPTHS", "FINE_EMBEDDER", "JUDGE"]

_MOST_TOKENS = 256
_YES_AND_NO = ("yes", "Yes", "no", "No")


def load_all() -> None:
    """What an answer may need. Most of it is read on a second core while sentence-transformers is imported."""
    fetch(always_needed())
    for shared in ("huggingface_hub.file_download", "transformers.utils", "scipy.linalg"):
        import_module(shared)  # two threads that import one package can deadlock
    loads: list[Callable[[], object]] = [
        lambda: _small(FINE_EMBEDDER),
        span_finder,
        lambda: upper_part(JUDGE),
    ]
    with ThreadPoolExecutor(1) as beside:
        loading = beside.map(lambda load: load(), loads)
        known_words()
        list(loading)


def fine_embed(texts: Sequence[str], role: str) -> Floats:
    """Rows of unit length. `role` is "query" or "passage"."""
    return _vectors(FINE_EMBEDDER, [f"{role}: {text}" for text in texts])


def multilingual_embed(texts: Sequence[str]) -> Floats:
    """Rows of unit length, in which a text is near its translations."""
    return _vectors(MULTILINGUAL_EMBEDDER, texts)


def spans(question: str, text: str) -> Spans:
    return find_spans(question, text)


def study(judge: str, context: str, question: str) -> Study:
    return Study(judge, context, question)


def likelihoods(prompt: str, options: Sequence[str]) -> list[float]:
    """For each option, the log-probability that the large judge replies with it."""
    return Study(JUDGE, "", prompt).likelihoods(options)


def log_odds_of_yes(prompt: str) -> float:
    chances = Study(JUDGE, "", prompt).likelihoods(_YES_AND_NO, whole=False)
    return float(np.logaddexp.reduce(chances[:2]) - np.logaddexp.reduce(chances[2:]))


def log_odds_of_answering(text: str, question: str) -> float:
    return log_odds_of_yes(f"{text}\n\nDoes the text above answer this question: {question}\nyes or no?")


def _vectors(name: str, texts: Sequence[str]) -> Floats:
    tokenizer, model = _small(name)
    rows = np.array(side_by_side(lambda one: model(one.ids, one.type_ids), map(tokenizer.encode, texts)))
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True))


def _small(name: str) -> tuple[Tokenizer, bert.Bert]:
    def load() -> tuple[Tokenizer, bert.Bert]:
        tokenizer = Tokenizer.from_file(str((folder := model_folder(name)) / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MOST_TOKENS)
        return tokenizer, bert.Bert(folder, bert.mean_state, threads=1)

    return load_once(name, load)
