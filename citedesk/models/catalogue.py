"""Which models there are, each at one revision, and where their files are on this machine."""

import tomllib
from collections.abc import Iterable
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from citedesk.models import granite
from citedesk.models.downloads import ModelFile, download
from citedesk.models.sessions import graph_name, graphs_folder
from citedesk.models.weights import WEIGHTS_FILES

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FINE_EMBEDDER = "intfloat/e5-base-v2"
SPAN_FINDER = "deepset/roberta-base-squad2"
JUDGE = "google/flan-t5-large"
INSTRUCTED = "ibm-granite/granite-3.3-2b-instruct"

ON_DEMAND = (MULTILINGUAL_EMBEDDER,)  # many desks never need it


@cache
def releases() -> dict[str, list[ModelFile]]:
    listed = tomllib.loads(Path(__file__).with_name("releases.toml").read_text(encoding="utf-8"))
    return {
        model: [ModelFile(model, release["revision"], name, *facts) for name, facts in release["files"].items()]
        for model, release in listed.items()
    }


def files_of(models: Iterable[str]) -> list[ModelFile]:
    """Without the weights that are not kept, once they have been converted."""
    spent = spent_weights()
    return [file for model in models for file in releases()[model] if file not in spent]


def spent_weights() -> list[ModelFile]:
    """The instruction model's published weights are three times the size of the graph that is built from them."""
    return [
        file
        for file in releases().get(INSTRUCTED, [])
        if fnmatch(file.name, WEIGHTS_FILES) and (graphs_folder() / graph_name(file.revision, granite.PART)).exists()
    ]


def always_needed() -> list[str]:
    return [model for model in releases() if model not in ON_DEMAND]


def cache_folder() -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE)


def fetch(models: Iterable[str]) -> None:
    """Every file must be whole: with half of them, a tokenizer loads and knows no words."""
    download(files_of(models), cache_folder())


def model_folder(model: str) -> Path:
    fetch([model])
    return releases()[model][0].folder(cache_folder())
