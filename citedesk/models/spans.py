"""The words of a text that answer a question, by a model that was trained to point at them."""

import numpy as np
from scipy.special import softmax
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from citedesk.models import bert
from citedesk.models.catalogue import SPAN_FINDER, model_folder
from citedesk.models.runtime import load_once

_MOST_TOKENS, _LONGEST_SPAN = 512, 40
_MOST_SPANS = 5


def spans(question: str, text: str) -> dict[str, float]:
    """The likeliest few, which may overlap. Their probabilities suppose that there is an answer."""
    tokenizer, model = span_finder()
    pair = tokenizer.encode(question, text)
    logits, offsets = model(pair.ids, [0] * len(pair)), pair.offsets
    places = [place for place, part in enumerate(pair.sequence_ids) if part == 1]
    lengths = np.subtract.outer(places, places).T
    scores = np.where((lengths >= 0) & (lengths < _LONGEST_SPAN), np.add.outer(*logits[places].T), -np.inf).ravel()
    chances, found = softmax(scores), dict[str, float]()
    for index in np.argsort(-scores)[: min(_MOST_SPANS, np.isfinite(scores).sum())]:
        first, last = divmod(int(index), len(places))
        phrase = text[offsets[places[first]][0] : offsets[places[last]][1]]
        found.setdefault(phrase.lstrip(), float(chances[index]))  # a token holds the space before it
    return found


def span_finder() -> tuple[Tokenizer, bert.Bert]:
    def load() -> tuple[Tokenizer, bert.Bert]:
        folder = model_folder(SPAN_FINDER)
        tokenizer = Tokenizer(models.BPE.from_file(str(folder / "vocab.json"), str(folder / "merges.txt")))
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), trim_offsets=False)
        tokenizer.enable_truncation(_MOST_TOKENS)
        return tokenizer, bert.Bert(folder, bert.span_ends)

    return load_once(SPAN_FINDER, load)
