"""The embedder whose vectors the index holds."""

from collections.abc import Sequence
from functools import cache
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citedesk.models.catalogue import EMBEDDER, model_folder
from citedesk.models.runtime import load_once

__all__ = ["DIMENSIONS", "EMBEDDER", "embed", "known_words"]

DIMENSIONS = 384

_BATCH = 16
_encoding = Lock()  # the library changes its tokenizer's settings on each call


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """One row of unit length for each text."""
    vectors = np.zeros((len(texts), DIMENSIONS), dtype=np.float32)
    order = sorted(range(len(texts)), key=lambda place: len(texts[place]))
    for start in range(0, len(order), _BATCH):  # a question can get its turn between two batches
        places, model = order[start : start + _BATCH], _embedder()
        with _encoding:
            batch = [texts[place] for place in places]
            vectors[places] = model.encode(batch, normalize_embeddings=True, show_progress_bar=False)
    return vectors


@cache
def known_words() -> frozenset[str]:
    """The embedder's vocabulary, which serves as a list of common English words."""
    model = _embedder()
    with _encoding:
        return frozenset(model.tokenizer.get_vocab())


def _embedder() -> Any:
    def load() -> Any:
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging

        folder = model_folder(EMBEDDER)
        logging.disable_progress_bar()
        return SentenceTransformer(str(folder), device="cpu", local_files_only=True)

    return load_once(EMBEDDER, load)
