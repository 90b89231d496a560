"""From a file's bytes to passages and vectors, ready to be stored."""

import hashlib
import logging
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from citedesk.documents import readers
from citedesk.errors import CitedeskError, InputError, explained
from citedesk.library import chunking
from citedesk.library.meaning import lists_people
from citedesk.library.passages import Prepared
from citedesk.models import embedder, scorers
from citedesk.packs.documents import Chunking
from citedesk.safety.injection import instructions_in

INDEX_FORMAT = 1
_SEARCH_TEXT_VERSION = "1"  # raise it when the same passage would be embedded as another text
_EMBEDDING_BATCH = 64
_NO_VECTOR = np.empty(0, np.float32)
log = logging.getLogger(__name__)


def index_format() -> str:
    """Stored passages can be searched only while this is the same."""
    return _short_digest(INDEX_FORMAT, embedder.EMBEDDER, scorers.FINE_EMBEDDER, _SEARCH_TEXT_VERSION)


def fingerprint(settings: Chunking) -> str:
    """A document is read again when this changes."""
    return _short_digest(index_format(), readers.READER_VERSION, chunking.CHUNKER_VERSION, settings.model_dump_json())


def prepare(source: str, data: bytes, settings: Chunking, suffix: str | None = None) -> Prepared:
    """With no vectors yet. `suffix` names the format where the source's own name does not."""
    name = source if not suffix or source.lower().endswith(suffix) else source + suffix
    try:
        document = readers.read_document(name, data)
    except CitedeskError:
        raise
    except Exception as error:  # one strange file must not stop the others from being read
        if known := explained(error):  # a full disk is not the file's fault
            raise known from error
        log.exception("Reading %s failed.", source)
        raise InputError(f"{source} cannot be read ({type(error).__name__}). Open it and save it again.") from error
    passages = chunking.chunk_document(source, document, settings)
    if not passages:
        raise InputError(f"{source} holds no text to answer from. Add some, or take the file out.")
    flagged = [
        f"{source} has text that reads like an instruction to the desk ({rule}). It is treated as data; check it."
        for rule in dict.fromkeys(rule for block in document.blocks for rule in instructions_in(block.text))
    ]
    problems = document.warnings + flagged
    facts = document.title, document.effective, document.supersedes
    return Prepared(passages, [], *facts, problems, document.lists_records or lists_people(document.blocks))


def with_vectors(read: Prepared, earlier: Sequence[Prepared] = (), most: float = math.inf) -> Prepared:
    """A passage that stands in one of `earlier` takes its vectors from there.

    If more than `most` others remain, theirs are left empty, for the refiner. Fine vectors always are.
    """
    fine = {passage.search_text: passage.fine_vector for one in earlier for passage in one.passages}
    known = {p.search_text: vector for one in earlier for p, vector in zip(one.passages, one.vectors, strict=True)}
    texts = [passage.search_text for passage in read.passages]
    new = [text for text in dict.fromkeys(texts) if not known.get(text, _NO_VECTOR).size]
    new = new if len(new) <= most else []
    for start in range(0, len(new), _EMBEDDING_BATCH):
        batch = new[start : start + _EMBEDDING_BATCH]
        known.update(zip(batch, embedder.embed(batch), strict=True))
    passages = [replace(passage, fine_vector=fine.get(passage.search_text, "")) for passage in read.passages]
    return replace(read, passages=passages, vectors=[known.get(text, _NO_VECTOR) for text in texts])


def _short_digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
