import json

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import save_file

from citedesk.models import bert, granite, sessions, t5
from citedesk.models.openings import Openings
from citedesk.models.weights import Weights

pytestmark = pytest.mark.slow

TOKENS = np.random.default_rng(0).integers(2, 50, 150).tolist()


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(sessions, "graphs_folder", lambda: tmp_path / "graphs")


@pytest.fixture(params=[False, True], ids=["8-bit", "floats"])
def slack(request, monkeypatch):
    """The graphs in floats are those that a GPU runs."""
    built = sessions._built
    monkeypatch.setattr(sessions, "_built", lambda weights, part, build, _: built(weights, part, build, request.param))
    return 0.001 if request.param else 0.1


def error(ours, exact):
    return np.linalg.norm(np.subtract(ours, exact)) / np.linalg.norm(exact)


def save_jumbled(kind, config, folder):
    """New models start with unit norms and zero biases, which would hide a mix-up of them."""
    torch.manual_seed(0)
    model = kind(config).requires_grad_(False).eval()
    for name, parameter in model.named_parameters():
        if "relative_attention_bias" in name:
            parameter.normal_(std=3)
        elif parameter.ndim == 1:
            parameter += 0.2 * torch.randn_like(parameter)
    config.save_pretrained(folder)
    save_file({name: value.clone() for name, value in model.state_dict().items()}, folder / "model.safetensors")
    return model


def test_an_8_bit_layer_keeps_small_rows_beside_large_ones_and_small_inputs_beside_an_outlier(tmp_path):
    random = np.random.default_rng(0)
    weight, rows = random.standard_normal((200, 64), np.float32), random.standard_normal((6, 64), np.float32)
    rows[4] *= 1000
    weight[:, 0], rows[3, 0] = 0, 60
    session = sessions.Session(Weights(tmp_path), "layer", lambda graph: [graph.linear(graph.floats("rows"), weight)])
    assert max(map(error, session(rows=rows)[0], rows @ weight.T)) < 0.1


def test_a_graph_is_built_once_and_again_after_an_interruption(tmp_path):
    builds = []

    def build(graph):
        builds.append(graph.linear(graph.floats("rows"), np.ones((64, 64), np.float32)))
        if len(builds) == 1:
            raise KeyboardInterrupt
        return builds[-1:]

    with pytest.raises(KeyboardInterrupt):
        sessions.Session(Weights(tmp_path), "layer", build)
    for _ in range(2):
        output = sessions.Session(Weights(tmp_path), "layer", build)(rows=np.ones((1, 64), np.float32))[0]
        assert output == pytest.approx(64, rel=0.01)
    assert len(builds) == 2


def test_t5_agrees_with_the_library_on_several_outputs_in_one_pass(tmp_path, slack):
    sizes = {"vocab_size": 50, "d_model": 64, "d_kv": 16, "num_heads": 4, "d_ff": 96, "num_layers": 4}
    config = transformers.T5Config(
        **sizes, feed_forward_proj="gated-gelu", decoder_start_token_id=0, tie_word_embeddings=False
    )
    model = save_jumbled(transformers.T5ForConditionalGeneration, config, tmp_path)
    decoder = t5.Decoder(encoder := t5.Encoder(tmp_path, depth=3))
    outputs = [tuple(TOKENS[:24]), (*TOKENS[:3], 7, 8), (9,)]
    following = decoder.next_tokens(decoder.memory(encoder.states(TOKENS)), outputs)
    for output in outputs:
        exact = model(torch.tensor([TOKENS]), decoder_input_ids=torch.tensor([[0, *output]])).logits[0].log_softmax(1)
        assert error([following[output[:length]] for length in range(len(output) + 1)], exact.numpy()) < slack


@pytest.mark.parametrize(
    ("kind", "head", "read"),
    [
        ("BertModel", bert.mean_state, lambda out: out.last_hidden_state[0].mean(0)),
        ("RobertaForQuestionAnswering", bert.span_ends, lambda out: torch.cat([out.start_logits, out.end_logits]).T),
    ],
)
def test_bert_agrees_with_the_library(tmp_path, slack, kind, head, read):
    sizes = {"vocab_size": 50, "hidden_size": 64, "num_attention_heads": 4, "intermediate_size": 96}
    kind = getattr(transformers, kind)
    config = kind.config_class(**sizes, num_hidden_layers=3, initializer_range=0.1)
    library, model = save_jumbled(kind, config, tmp_path), bert.Bert(tmp_path, head)
    texts = [(TOKENS[start : start + 12], [0] * 5 + [1] * 7) for start in range(0, 120, 12)]
    ours = np.array([model(*text) for text in texts])
    exact = np.array([read(library(torch.tensor([ids]), token_type_ids=torch.tensor([kinds]))) for ids, kinds in texts])
    assert error(ours - exact.mean(0), exact - exact.mean(0)) < 1.5 * slack


@pytest.fixture
def tiny_granite(tmp_path):
    sizes = {"hidden_size": 128, "intermediate_size": 256, "num_attention_heads": 4, "num_key_value_heads": 2}
    scales = {
        "embedding_multiplier": 3.0,
        "attention_multiplier": 0.3,
        "residual_multiplier": 0.5,
        "logits_scaling": 2.0,
    }
    config = transformers.GraniteConfig(
        vocab_size=50, num_hidden_layers=2, tie_word_embeddings=True, initializer_range=0.1, **sizes, **scales
    )
    model = save_jumbled(transformers.GraniteForCausalLM, config, tmp_path)
    saved = json.loads((tmp_path / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps(saved | saved["rope_parameters"]))
    return model, granite.Decoder(tmp_path)


def test_granite_agrees_with_transformers_read_whole_or_a_token_at_a_time(slack, tiny_granite):
    model, decoder = tiny_granite
    exact = model(torch.tensor([TOKENS])).logits[0].numpy()
    assert error(decoder.read(TOKENS[:-2]), exact[-3]) < 4 * slack
    assert max(error(decoder.read([TOKENS[place]]), exact[place]) for place in (-2, -1)) < 4 * slack


def test_a_saved_opening_gives_what_reading_it_gave(tiny_granite, tmp_path):
    _, decoder = tiny_granite
    task, setting, other = TOKENS[:40], tuple(TOKENS[40:60]), tuple(TOKENS[60:90])

    def after(name, task, setting):
        openings.go_to(name, task, setting)
        return decoder.read([7, 8])

    openings = Openings(decoder)
    first = after("one-1", task, setting)
    assert not np.allclose(after("one-1", task, other), first)
    assert not np.allclose(after("two-1", TOKENS[100:], setting), first)
    assert np.array_equal(after("one-1", task, setting), first)
    after("one-2", TOKENS[:10], ())
    assert sorted(path.name[:5] for path in (tmp_path / "graphs").glob("*.opening")) == ["one-2", "two-1"]
