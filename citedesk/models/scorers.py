"""The small bundled models, which score texts and write none. They serve beside a configured model too."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from importlib import import_module

import numpy as np
from scipy.special import softmax
from tokenizers import Tokenizer

from citedesk.models import bert
from citedesk.models.catalogue import FINE_EMBEDDER, MULTILINGUAL_EMBEDDER, always_needed, fetch, model_folder
from citedesk.models.embedder import known_words
from citedesk.models.judges import Study, upper_part
from citedesk.models.runtime import load_once, side_by_side
from citedesk.models.spans import span_finder, spans
from citedesk.models.weights import Floats

__all__ = ["FINE_EMBEDDER", "spans"]

_MOST_TOKENS = 256
_YES_AND_NO = ("yes", "Yes", "no", "No")


def load_all() -> None:
    """What an answer may need. Most of it is read on a second core while sentence-transformers is imported."""
    fetch(always_needed())
    for shared in ("huggingface_hub.file_download", "transformers.utils", "scipy.linalg"):
        import_module(shared)  # two threads that import one package can deadlock
    with ThreadPoolExecutor(1) as beside:
        loading = beside.map(lambda load: load(), [lambda: _small(FINE_EMBEDDER), span_finder, upper_part])
        known_words()
        list(loading)


def fine_embed(texts: Sequence[str], role: str) -> Floats:
    """Rows of unit length. `role` is "query" or "passage"."""
    return _vectors(FINE_EMBEDDER, [f"{role}: {text}" for text in texts])


def multilingual_embed(texts: Sequence[str]) -> Floats:
    """Rows of unit length, in which a text is near its translations."""
    return _vectors(MULTILINGUAL_EMBEDDER, texts)


def likelihoods(prompt: str, options: Sequence[str]) -> list[float]:
    """For each option, the log-probability that the judge replies with it."""
    return Study("", prompt).likelihoods(options)


def choose(question: str, text: str, options: Sequence[str]) -> list[float]:
    """The judge's probability for each answer to a closed question about a short passage."""
    listed = "".join(f"\n- {option}" for option in options)
    return list(softmax(likelihoods(f"{text}\n\n{question}\nOPTIONS:{listed}".lstrip(), options)).tolist())


@lru_cache(maxsize=512)  # a rule is applied anew to each asker, with the same questions about it
def log_odds_of_yes(prompt: str) -> float:
    chances = Study("", prompt).likelihoods(_YES_AND_NO, whole=False)
    return float(np.logaddexp.reduce(chances[:2]) - np.logaddexp.reduce(chances[2:]))


def log_odds_of_answering(text: str, question: str) -> float:
    return log_odds_of_yes(f"{text}\n\nDoes the text above answer this question: {question}\nyes or no?")


def _vectors(name: str, texts: Sequence[str]) -> Floats:
    rows = np.array(side_by_side(lambda text: _vector(name, text), texts))
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True))


@lru_cache(maxsize=64)  # the guards, the choice of kind and the search all embed the same question
def _vector(name: str, text: str) -> Floats:
    tokenizer, model = _small(name)
    return model((encoded := tokenizer.encode(text)).ids, encoded.type_ids)


def _small(name: str) -> tuple[Tokenizer, bert.Bert]:
    def load() -> tuple[Tokenizer, bert.Bert]:
        tokenizer = Tokenizer.from_file(str((folder := model_folder(name)) / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MOST_TOKENS)
        return tokenizer, bert.Bert(folder, bert.mean_state, threads=1)

    return load_once(name, load)
