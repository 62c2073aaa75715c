"""The encoder's batches and pieces, and the models that it refuses."""

import json
import math
import threading
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from threadpoolctl import threadpool_info, threadpool_limits
from tiny_models import write_bert

from wvstudio.actions.pretrained import Plan, Wanted, get
from wvstudio.errors import StudioError
from wvstudio.models.pretrained import encoder as encoder_module
from wvstudio.models.pretrained import hub, products
from wvstudio.models.pretrained.encoder import Encoder
from wvstudio.models.pretrained.reference import ModelReference


def last_layer(encoder, pieces):
    *_, (states, _) = encoder.layers(np.array([pieces]))
    return states[0]


def test_gelu_is_within_its_stated_error():
    x = np.array([*np.linspace(-12, 12, 70_001), -1e30, -500, 500, 1e30], np.float32)
    exact = [each * (1 + math.erf(each / math.sqrt(2))) / 2 for each in x.tolist()]
    products.gelu(x)
    np.testing.assert_allclose(x, exact, rtol=1e-7, atol=4e-6)


@pytest.mark.parametrize("cores", [1, 3])
@pytest.mark.parametrize("count", [0, 1, 6, 150])
def test_batches_and_threads_change_no_result(tiny_model, monkeypatch, cores, count):
    for module in (products, encoder_module):
        monkeypatch.setattr(module, "cores", lambda: cores)
    monkeypatch.setattr(products, "_THREAD_WORK", 1)
    encoder = Encoder(Path(tiny_model))
    draw = np.random.default_rng(0)
    sequences = [draw.integers(5, 90, draw.integers(3, 60)).tolist() for _ in range(count)]
    spans = [sorted(draw.choice(len(each) + 1, 2, replace=False)) for each in sequences]
    shares = []
    vectors = encoder.span_vectors(sequences, spans, shares.append)
    assert vectors.shape == (count, encoder.dim) and shares[-1:] == [1] * bool(count)
    for vector, pieces, span in zip(vectors, sequences, spans, strict=True):
        alone = last_layer(encoder, pieces)[slice(*span)].mean(axis=0)
        np.testing.assert_allclose(vector, alone, atol=1e-5)


def test_cancelling_leaves_no_thread_and_restores_blas(tiny_model):
    def cancel(_):
        raise KeyboardInterrupt

    with threadpool_limits(2, "blas"):
        before = threadpool_info(), threading.active_count()
        with pytest.raises(KeyboardInterrupt):
            Encoder(Path(tiny_model)).encode(["the king eats"] * 3000, cancel)
        assert (threadpool_info(), threading.active_count()) == before


def test_the_mask_in_a_text_is_only_text(tiny_model):
    encoder = Encoder(Path(tiny_model))
    (pieces,) = encoder.pieces(["[MASK]"])
    assert encoder.piece_names(pieces) == ["[", "m", "##a", "##s", "##k", "]"]


def test_an_empty_or_broken_text_has_a_vector(tiny_model):
    assert np.isfinite(Encoder(Path(tiny_model)).encode(["", " ", "a\udcff", "\0"])).all()


def add_files(folder, **files):
    for name, content in files.items():
        path = folder / ("1_Pooling/config.json" if name == "pooling" else f"{name}.json")
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(content))


@pytest.mark.parametrize("pooling", [{"pooling_mode_cls_token": True}, {"pooling_mode": "cls"}])
def test_a_sentence_model_pools_and_cuts_as_it_says(mock_hub, pooling):
    folder = write_bert("bert", mask_head=False)
    modules = [{"type": "sentence_transformers.models.Pooling"}]
    add_files(folder, modules=modules, pooling=pooling, sentence_bert_config={"max_seq_length": 9})
    mock_hub.add("owner/cls", folder)
    (model,) = get([Wanted(ModelReference("owner/cls"))], Plan.download).pinned.values()
    (hub.folder_of(model) / "1_Pooling/config.json").unlink()  # as another program may leave it
    assert get([Wanted(model)], Plan.download).offers
    encoder = hub.load(model)
    first = last_layer(encoder, encoder.framed(encoder.pieces(["king " * 7])[0]))[0]
    np.testing.assert_allclose(encoder.encode(["king " * 50])[0], first, atol=1e-5)


def refusal_of(folder):
    with pytest.raises(StudioError) as raised:
        hub.pinned_here(ModelReference(str(folder)))
    assert folder.name in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"model_type": "t5"}, "of the kind “t5”"),
        ({"auto_map": {"AutoModel": "own.Model"}}, "code of its own"),
        ({"hidden_act": "relu"}, "hidden_act is “relu”"),
        ({"position_embedding_type": "relative_key"}, "position_embedding_type"),
        ({"is_decoder": True}, "is_decoder"),
        ({"num_hidden_layers": 3}, "encoder.layer.2.attention.self.query.weight are missing"),
        ({"num_hidden_layers": 1}, "more layers"),
        ({"intermediate_size": 33}, "do not fit"),
        ({"tie_word_embeddings": False}, "decoder.weight"),
        ({"vocab_size": 20}, "tokenizer does not fit"),
        ({"num_attention_heads": 3}, "config.json of the pretrained model"),
        ({"hidden_size": "wide"}, "config.json of the pretrained model"),
    ],
)
def test_another_network_is_refused(changes, said):
    folder = write_bert("my-bert")
    add_files(folder, config=json.loads((folder / "config.json").read_text()) | changes)
    assert said in refusal_of(folder)


@pytest.mark.parametrize(
    ("step", "mode", "said"), [("Dense", "mean", "“Dense”"), ("Pooling", "max", "“max”")]
)
def test_another_way_to_pool_is_refused(step, mode, said):
    folder = write_bert("my-bert")
    add_files(folder, modules=[{"type": f"models.{step}"}], pooling={"pooling_mode": mode})
    assert said in refusal_of(folder)


@pytest.mark.parametrize("other", ["pytorch_model.bin", "model-00001-of-00002.safetensors"])
def test_pickled_and_sharded_weights_are_refused(other):
    folder = write_bert("my-bert")
    (folder / "model.safetensors").rename(folder / other)
    assert "in several files or in other formats" in refusal_of(folder)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [(lambda array: array * np.nan, "damaged"), (lambda array: array.astype(np.int8), "type I8")],
)
def test_weights_that_are_no_real_numbers_are_refused(spoil, said):
    path = write_bert("my-bert") / "model.safetensors"
    weights = {name: np.array(array) for name, array in load_file(path).items()}
    weights["cls.predictions.bias"] = spoil(weights["cls.predictions.bias"])
    save_file(weights, path)
    assert said in refusal_of(path.parent)


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_file_works_or_is_refused(mutations, name):
    folder = write_bert("my-bert", words=[], dim=2, layers=1, longest=8)
    refused = 0
    for content in mutations((folder / name).read_bytes()):
        (folder / name).write_bytes(content)
        try:
            vectors = hub.load(ModelReference(str(folder))).encode(["abc", "z 9"])
            assert vectors.shape == (2, 2)
        except StudioError:
            refused += 1
    assert refused


@pytest.mark.parametrize("name", ["FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base"])
def test_pieces_with_spaces_join_as_in_the_whole_sentence(real_models, name):
    if not hub.is_here(ModelReference(name)):
        pytest.skip(f"{name} is not in the cache, and is too large to fetch for this")
    encoder = hub.load(ModelReference(name))
    left, word, right, mask = encoder.pieces(["The capital of France is", "Paris", ".", "a <mask>"])
    assert left + word + right == encoder.pieces(["The capital of France is Paris."])[0]
    assert encoder.mask_id not in mask
    framed = encoder.framed([*left, encoder.mask_id, *right])
    state = encoder.mask_head(encoder.span_vectors([framed], [(len(left) + 1, len(left) + 2)]))
    weights, biases = encoder.output_weights(slice(None))
    assert [np.argmax(weights @ state[0] + biases)] == word
