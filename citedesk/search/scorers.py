"""The models that look at candidates, from cheap to dear. All run with 8-bit weights."""

import ctypes
import platform
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citedesk.search.models import in_turn, known_words, load_once

FINE_EMBEDDER = "intfloat/e5-base-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
QUICK_JUDGE = "google/flan-t5-base"
JUDGE = "google/flan-t5-large"
DEPTHS = {QUICK_JUDGE: 12, JUDGE: 21}  # the encoder layers after which a judge has made up its mind

_BATCH = 6
_MOST_TOKENS = 256
_YES_AND_NO = ("yes", "Yes", "no", "No")


def load_all() -> None:
    """What a search needs. The judges are read on a second core while the other models' libraries are imported."""
    for shared in ("citedesk.search.t5", "huggingface_hub.file_download", "tokenizers", "transformers.utils"):
        import_module(shared)  # two threads that import one package can deadlock
    with ThreadPoolExecutor(1) as beside:
        judges = beside.map(_encoder, DEPTHS)
        known_words()
        _fine_embedder()
        _reranker()
        list(judges)
    return_freed_memory()


def fine_embed(texts: Sequence[str], role: str) -> NDArray[np.float32]:
    """Rows of unit length. `role` is "query" or "passage"."""
    rows: dict[int, NDArray[np.float32]] = {}
    for places, mask, output in _in_batches(_fine_embedder(), [f"{role}: {text}" for text in texts]):
        rows.update(zip(places, (output.last_hidden_state * mask[..., None]).sum(1).cpu().numpy(), strict=True))
    return np.array([rows[place] / np.linalg.norm(rows[place]) for place in range(len(texts))], dtype=np.float32)


def relevance(question: str, texts: Sequence[str]) -> list[float]:
    scores: dict[int, float] = {}
    for places, _, output in _in_batches(_reranker(), [(question, text) for text in texts]):
        scores.update(zip(places, output.logits[:, 0].tolist(), strict=True))
    return [scores[place] for place in range(len(texts))]


def question_state(judge: str, context: str, question: str) -> list[float]:
    """How the question looks to a judge's encoder that has read the context before it."""
    tokenizer, encoder = _encoder(judge)

    def run() -> list[float]:
        before, asked = tokenizer.encode(context, add_special_tokens=False).ids, tokenizer.encode(question).ids
        return list(encoder.mean_state(before + asked, len(before)))

    return in_turn(run)


def log_odds_of_yes(prompt: str) -> float:
    """The whole judge, whose upper half (450 MB) is read when it is first asked."""
    tokenizer, lower = _encoder(JUDGE)
    model = load_once(f"{JUDGE}, whole", lambda _: _load_whole(tokenizer, lower))
    logits = in_turn(lambda: model.logits(tokenizer.encode(prompt).ids))
    return float(np.logaddexp(*logits[:2]) - np.logaddexp(*logits[2:]))


def _in_batches(
    loaded: tuple[Any, Any], inputs: Sequence[str | tuple[str, str]]
) -> Iterator[tuple[list[int], Any, Any]]:
    """Each batch's places, attention mask and output. Texts of like length go together, to spare padding."""
    order = sorted(range(len(inputs)), key=lambda place: len("".join(inputs[place])))
    for start in range(0, len(order), _BATCH):
        places = order[start : start + _BATCH]
        yield places, *in_turn(partial(_run, *loaded, [inputs[place] for place in places]))


def _run(tokenizer: Any, model: Any, texts: list[str | tuple[str, str]]) -> tuple[Any, Any]:
    import torch

    batch = tokenizer(texts, padding=True, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt")
    with torch.inference_mode():
        output = model(**batch.to(model.device))
    return batch["attention_mask"], output


def _fine_embedder() -> Any:
    return load_once(FINE_EMBEDDER, lambda local: _load_bert(FINE_EMBEDDER, "AutoModel", local))


def _reranker() -> Any:
    return load_once(RERANKER, lambda local: _load_bert(RERANKER, "AutoModelForSequenceClassification", local))


def _encoder(judge: str) -> Any:
    return load_once(judge, partial(_load_t5, judge))


def _load_bert(name: str, kind: str, local: bool) -> tuple[Any, Any]:
    import transformers

    from citedesk.search.int8 import shrink_bert

    weights = _file(name, local, "model.safetensors")
    model = getattr(transformers, kind).from_pretrained(name, local_files_only=local).eval()
    shrink_bert(model, weights)
    return transformers.AutoTokenizer.from_pretrained(name, local_files_only=local), model


def _load_t5(judge: str, local: bool) -> tuple[Any, Any]:
    from tokenizers import Tokenizer

    from citedesk.search.t5 import Encoder

    file = partial(_file, judge, local)
    tokenizer = Tokenizer.from_file(str(file("tokenizer.json")))
    tokenizer.enable_truncation(2 * _MOST_TOKENS, direction="left")  # the question is at the end
    return tokenizer, Encoder(file("config.json"), file("model.safetensors"), DEPTHS[judge])


def _load_whole(tokenizer: Any, lower: Any) -> Any:
    from citedesk.search.t5 import FirstWord

    model = FirstWord(lower, in_turn(lambda: [tokenizer.encode(word).ids[0] for word in _YES_AND_NO]))
    return_freed_memory()
    return model


def _file(model: str, local: bool, name: str) -> Path:
    from huggingface_hub.file_download import hf_hub_download

    return Path(hf_hub_download(model, name, local_files_only=local))


def return_freed_memory() -> None:
    """glibc would keep the 100 MB or so that loading or indexing has used and freed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
