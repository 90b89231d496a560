"""BERT and RoBERTa, as an embedder and a finder of spans. A test compares them with transformers."""

from __future__ import annotations

import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from citedesk.models.sessions import Session
from citedesk.models.weights import Floats, Weights

if TYPE_CHECKING:
    from citedesk.models.graphs import Graph, Value

Head = Callable[[Weights, "Graph"], "Value"]


class Bert:
    def __init__(self, folder: Path, head: Head, threads: int | None = None) -> None:
        weights = Weights(folder)
        self._session = Session(weights, head.__name__, lambda graph: [head(weights, graph)], threads)

    def __call__(self, tokens: list[int], kinds: list[int]) -> Floats:
        return self._session(tokens=np.array(tokens, "i8"), kinds=np.array(kinds, "i8"))[0]


def mean_state(weights: Weights, graph: Graph) -> Value:
    return graph.op("ReduceMean", _states(weights, graph), [0], keepdims=0)


def span_ends(weights: Weights, graph: Graph) -> Value:
    """For each token, its logits as the answer's first and as its last."""
    return _exact(weights.under("qa_outputs"), graph, _states(weights.under("roberta"), graph))


def _states(weights: Weights, graph: Graph) -> Value:
    config, tables, tokens = weights.config(), weights.under("embeddings"), graph.integers("tokens")
    first_place = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    words = graph.op("Gather", tables["word_embeddings.weight"], tokens)
    kinds = graph.op("Gather", tables["token_type_embeddings.weight"], graph.integers("kinds"))
    places = graph.op("Slice", tables["position_embeddings.weight"][first_place:], [0], graph.op("Shape", tokens))
    states = _normed(tables, graph, graph.op("Add", graph.op("Add", words, kinds), places))
    for number in range(config["num_hidden_layers"]):
        states = _layer(weights.under(f"encoder.layer.{number}"), graph, states)
    return states


def _layer(weights: Weights, graph: Graph, states: Value) -> Value:
    width, heads = weights.config()["hidden_size"], weights.config()["num_attention_heads"]
    projected = _dense(weights.under("attention.self"), graph, states, "query", "key", "value")
    queries, keys, values = (graph.part(projected, 1, number, width) for number in range(3))
    mixed = graph.attention(graph.op("Mul", queries, np.float32(math.sqrt(heads / width))), keys, values, heads)
    states = _added(weights.under("attention.output"), graph, states, mixed)
    widened = graph.op("Gelu", _dense(weights, graph, states, "intermediate.dense"))
    return _added(weights.under("output"), graph, states, widened)


def _added(weights: Weights, graph: Graph, states: Value, news: Value) -> Value:
    return _normed(weights, graph, graph.op("Add", states, _dense(weights, graph, news, "dense")))


def _normed(weights: Weights, graph: Graph, states: Value) -> Value:
    scale, shift = weights["LayerNorm.weight"], weights["LayerNorm.bias"]
    return graph.op("LayerNormalization", states, scale, shift, epsilon=weights.config()["layer_norm_eps"])


def _dense(weights: Weights, graph: Graph, rows: Value, *names: str) -> Value:
    products = graph.linear(rows, *(weights[f"{name}.weight"] for name in names))
    return graph.op("Add", products, np.concatenate([weights[f"{name}.bias"] for name in names]))


def _exact(weights: Weights, graph: Graph, rows: Value) -> Value:
    return graph.op("Gemm", rows, weights["weight"], weights["bias"], transB=1)
