import pytest
import torch
from safetensors.torch import save_file
from transformers import T5Config, T5ForConditionalGeneration

from citedesk.errors import UnavailableError
from citedesk.search import int8, scorers
from citedesk.search.models import load_once
from citedesk.search.t5 import Encoder, FirstWord


@pytest.fixture(params=["as here", "without VNNI", "without integer kernels"])
def processor(request, monkeypatch):
    if request.param == "without VNNI":
        monkeypatch.setattr(int8, "_middle", lambda: 64)
    if request.param == "without integer kernels":
        monkeypatch.setattr(int8, "has_integer_kernels", lambda: False)


def test_an_8_bit_layer_is_close_to_floats_whatever_else_is_in_the_batch(processor):
    torch.manual_seed(0)
    weight, bias, rows = torch.randn(200, 64), torch.randn(200), torch.randn(5, 64)
    rows[4] *= 1000
    layer = int8.Int8Linear(weight, bias=bias)
    outputs, exact = layer(rows.to(int8.device())).cpu(), rows @ weight.T + bias
    assert ((outputs - exact).norm(dim=1) / exact.norm(dim=1)).max() < 0.03
    assert torch.allclose(layer(rows[:1].to(int8.device())).cpu(), outputs[:1], atol=1e-4)


def test_the_cut_down_t5_agrees_with_the_library(processor, tmp_path):
    torch.manual_seed(0)
    sizes = {"vocab_size": 50, "d_model": 64, "d_kv": 16, "num_heads": 4, "d_ff": 96, "num_layers": 3}
    config = T5Config(**sizes, feed_forward_proj="gated-gelu", decoder_start_token_id=0)
    model, tokens = T5ForConditionalGeneration(config).eval(), torch.randint(2, 50, (1, 150))
    with torch.no_grad():
        model.encoder.block[0].layer[0].SelfAttention.relative_attention_bias.weight.normal_(std=3)  # so that it counts
        start = torch.zeros(1, 1, dtype=torch.long)
        state = model.decoder(input_ids=start, encoder_hidden_states=model.encoder(tokens)[0])[0]
        second_layer = model.encoder(tokens, output_hidden_states=True).hidden_states[2]
        exact = model.lm_head(state)[0, 0]
    config.to_json_file(tmp_path / "config.json", use_diff=False)
    save_file({name: value.clone() for name, value in model.state_dict().items()}, tmp_path / "model.safetensors")
    lower = Encoder(tmp_path / "config.json", tmp_path / "model.safetensors", depth=2)
    ours = FirstWord(lower, range(50)).logits(tokens[0].tolist())
    assert (torch.tensor(ours) - exact).norm() / exact.norm() < 0.05
    mean = torch.nn.functional.normalize(second_layer[0, 140:-1], dim=1).mean(0) * 64**0.5
    assert (torch.tensor(lower.mean_state(tokens[0].tolist(), 140)) - mean).norm() / mean.norm() < 0.05


def test_a_sentence_scores_the_same_alone_and_in_company():
    texts = ["Lunch lasts an hour.", "The car park is behind the building, and opens at six every working day."]
    together = scorers.relevance("How long is lunch?", texts)
    assert together[0] > together[1]
    assert scorers.relevance("How long is lunch?", texts[:1])[0] == pytest.approx(together[0], abs=0.1)


def test_the_cache_is_tried_before_the_network_and_only_once():
    asked = []
    for _ in range(2):
        assert load_once("tests/cached", lambda local: asked.append(local) or "model") == "model"
    assert asked == [True]


def test_a_model_that_cannot_be_had_is_named():
    def load(local):
        raise OSError

    with pytest.raises(UnavailableError, match=r"tests/absent.*HF_HOME"):
        load_once("tests/absent", load)
