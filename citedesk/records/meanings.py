"""What a column's header, or a value of a person's status, means: the kind of the nearest example in meanings.yaml."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from pydantic import RootModel

from citedesk.models import scorers
from citedesk.models.weights import Floats
from citedesk.packs.yaml_files import load_yaml_model
from citedesk.queries.names import spelt_out
from citedesk.safety.learning import stored_vectors
from citedesk.tables.names import name_words


@lru_cache(maxsize=4096)
def kind_of(section: Literal["headers", "statuses"], text: str, least: float) -> str | None:
    """None if no example is as near as `least`, a cosine. This embedder gives unrelated words about 0.8."""
    kinds, vectors = _examples(section)
    likeness = vectors @ scorers.fine_embed([_plain(text)], "query")[0]
    return kinds[likeness.argmax()] if likeness.max() >= least else None


@cache
def _examples(section: str) -> tuple[list[str], Floats]:
    listed = load_yaml_model(Path(__file__).with_suffix(".yaml"), RootModel[dict[str, dict[str, list[str]]]]).root
    kinds = {_plain(example): kind for kind, examples in listed[section].items() for example in examples}
    return list(kinds.values()), stored_vectors(list(kinds))


def _plain(text: str) -> str:
    return " ".join(spelt_out(name_words(text)))
