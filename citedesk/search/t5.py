"""T5 cut down: its encoder's lower layers, and on top of those, which of a few words it would write first.

transformers would hold 3 GB of floats. Here the weights are read a tensor at a time into 8 bits, and as the decoder
takes one step only, it needs no keys or values for the prompt's tokens. A test compares the two.
"""

import json
import math
from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn.functional import gelu, rms_norm, scaled_dot_product_attention

from citedesk.search.int8 import Int8Linear, device, mapped_tensor

_EPSILON = 1e-6


class _Weights:
    def __init__(self, file: Path, prefix: str = "") -> None:
        self._file, self._prefix = file, prefix

    def under(self, prefix: str) -> "_Weights":
        return _Weights(self._file, f"{self._prefix}{prefix}.")

    def mapped(self, name: str) -> torch.Tensor:
        return mapped_tensor(self._file, f"{self._prefix}{name}.weight")

    def kept(self, name: str) -> torch.Tensor:
        return self.mapped(name).to(device(), copy=True)

    def linear(self, *names: str) -> Int8Linear:
        return Int8Linear(*map(self.mapped, names))


def _normed(states: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    return rms_norm(states, weight.shape, weight, _EPSILON)


class _FeedForward:
    def __init__(self, weights: _Weights) -> None:
        self._norm = weights.kept("layer_norm")
        self._widen = weights.linear("DenseReluDense.wi_0", "DenseReluDense.wi_1")
        self._narrow = weights.linear("DenseReluDense.wo")

    def __call__(self, states: torch.Tensor) -> torch.Tensor:
        gate, value = self._widen(_normed(states, self._norm)).chunk(2, dim=-1)
        return states + self._narrow(gelu(gate, approximate="tanh").mul_(value))


class _EncoderLayer:
    def __init__(self, weights: _Weights, heads: int) -> None:
        self._heads = heads
        self._norm = weights.kept("0.layer_norm")
        self._project = weights.under("0.SelfAttention").linear("q", "k", "v")
        self._merge = weights.linear("0.SelfAttention.o")
        self._feed = _FeedForward(weights.under("1"))

    def __call__(self, states: torch.Tensor, bias: torch.Tensor, first: int = 0) -> torch.Tensor:
        """The new states of the tokens from `first` on."""
        projected = self._project(_normed(states, self._norm)).view(1, len(states), 3, self._heads, -1)
        query, key, value = projected.permute(2, 0, 3, 1, 4)
        mixed = scaled_dot_product_attention(query[:, :, first:], key, value, bias[:, :, first:], scale=1.0)
        return self._feed(states[first:] + self._merge(mixed[0].transpose(0, 1).flatten(1)))


class _DecoderLayer:
    def __init__(self, weights: _Weights, own_columns: torch.Tensor) -> None:
        self._own_columns = own_columns
        self._self_norm, self._cross_norm = weights.kept("0.layer_norm"), weights.kept("1.layer_norm")
        self._self_value, self._self_merge = (weights.linear(f"0.SelfAttention.{name}") for name in "vo")
        self._query, self._value, self._merge = (weights.linear(f"1.EncDecAttention.{name}") for name in "qvo")
        self._undo_key = Int8Linear(weights.mapped("1.EncDecAttention.k").T.contiguous())
        self._feed = _FeedForward(weights.under("2"))

    def __call__(self, state: torch.Tensor, prompt: torch.Tensor) -> torch.Tensor:
        # A lone token attends only to itself.
        state = state + self._self_merge(self._self_value(_normed(state, self._self_norm)))
        # Projecting each head's one query back is far cheaper than projecting every token of the prompt forward.
        queries = self._undo_key(self._query(_normed(state, self._cross_norm)) * self._own_columns)
        mixed = self._value((queries @ prompt.T).softmax(-1) @ prompt)
        return self._feed(state + self._merge((mixed * self._own_columns).sum(0, keepdim=True)))


class Encoder:
    def __init__(self, config_file: Path, weights_file: Path, depth: int) -> None:
        """Only the first `depth` layers are read."""
        self.config, self.weights = json.loads(config_file.read_bytes()), _Weights(weights_file)
        self.layers = self.read_layers(range(depth))
        self._farthest = self.config["relative_attention_max_distance"]
        self._by_distance = self.weights.kept("encoder.block.0.layer.0.SelfAttention.relative_attention_bias")

    def mean_state(self, tokens: list[int], first: int) -> list[float]:
        """Of the tokens from `first` on, less the closing one, each scaled to the same length."""
        with torch.inference_mode():
            states, bias = self.embedded(tokens), self.position_bias(len(tokens))
            for encode in self.layers[:-1]:
                states = encode(states, bias)
            states = self.layers[-1](states, bias, first)[:-1]
            return list(rms_norm(states, states.shape[1:], eps=_EPSILON).mean(0).tolist())

    def read_layers(self, numbers: range) -> list[_EncoderLayer]:
        heads = self.config["num_heads"]
        return [_EncoderLayer(self.weights.under(f"encoder.block.{number}.layer"), heads) for number in numbers]

    def embedded(self, tokens: list[int]) -> torch.Tensor:
        """From the file each time: a prompt needs few of the vocabulary's 100 MB."""
        return self.weights.mapped("shared")[tokens].to(device())

    def position_bias(self, length: int) -> torch.Tensor:
        """Near tokens have a bucket each, far ones share buckets on a log scale, and each direction has its own."""
        places = torch.arange(length, device=device())
        offsets = places[None] - places[:, None]
        one_way = len(self._by_distance) // 2
        exact, distances = one_way // 2, offsets.abs()
        scaled = torch.log(distances.clamp_min(1) / exact) / math.log(self._farthest / exact) * exact
        buckets = torch.where(distances < exact, distances, (exact + scaled.long()).clamp_max(one_way - 1))
        return self._by_distance[buckets + one_way * (offsets > 0)].permute(2, 0, 1)[None].contiguous()


class FirstWord:
    def __init__(self, lower: Encoder, choices: Sequence[int]) -> None:
        config, weights = lower.config, lower.weights
        own_columns = torch.eye(config["num_heads"], device=device()).repeat_interleave(config["d_kv"], dim=1)
        self._lower = lower
        self._start = lower.embedded([config["decoder_start_token_id"]])
        self._choices = weights.mapped("lm_head")[list(choices)].to(device())
        self._encoder_norm = weights.kept("encoder.final_layer_norm")
        self._decoder_norm = weights.kept("decoder.final_layer_norm")
        self._encoder = lower.layers + lower.read_layers(range(len(lower.layers), config["num_layers"]))
        self._decoder = [
            _DecoderLayer(weights.under(f"decoder.block.{number}.layer"), own_columns)
            for number in range(config["num_decoder_layers"])
        ]

    def logits(self, tokens: list[int]) -> list[float]:
        """One for each of the choices."""
        with torch.inference_mode():
            states, bias = self._lower.embedded(tokens), self._lower.position_bias(len(tokens))
            for encode in self._encoder:
                states = encode(states, bias)
            prompt, state = _normed(states, self._encoder_norm), self._start
            for decode in self._decoder:
                state = decode(state, prompt)
            return list((self._choices @ _normed(state, self._decoder_norm)[0]).tolist())
