"""The models. Each loads on first use, once a process, from the local cache where it can."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citedesk.errors import UnavailableError

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 384

_loaded: dict[str, Any] = {}
_loading = Lock()
_embedding = Lock()  # a tokenizer may not be used by two threads at once


def load_once(name: str, load: Callable[[bool], Any]) -> Any:
    """load(local_files_only), tried without the network first."""
    if name not in _loaded:
        with _loading:
            if name not in _loaded:
                _loaded[name] = _from_cache_or_hub(name, load)
    return _loaded[name]


def _from_cache_or_hub(name: str, load: Callable[[bool], Any]) -> Any:
    from transformers.utils import logging

    logging.disable_progress_bar()
    with suppress(OSError, ValueError):
        return load(True)
    logging.enable_progress_bar()  # a download is worth showing
    try:
        return load(False)
    except Exception as error:  # the hub's client raises many unrelated types
        raise UnavailableError(
            f"The model {name} is not on this machine and could not be downloaded ({type(error).__name__}). "
            "Start once with access to huggingface.co, or set HF_HOME to a copy of a cache that has it."
        ) from error


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """One row of unit length for each text."""
    if not texts:
        return np.zeros((0, DIMENSIONS), dtype=np.float32)
    model = _embedder()
    with _embedding:
        vectors = model.encode(list(texts), batch_size=16, normalize_embeddings=True, show_progress_bar=False)
    return np.asarray(vectors, dtype=np.float32)


@cache
def known_words() -> frozenset[str]:
    """The embedder's vocabulary, which serves as a list of common English words."""
    model = _embedder()
    with _embedding:
        return frozenset(model.tokenizer.get_vocab())


def _embedder() -> Any:
    def load(local: bool) -> Any:
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(EMBEDDER, local_files_only=local)

    return load_once(EMBEDDER, load)
