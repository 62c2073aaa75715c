"""Our encoder beside the `transformers` library. See tests/transformers_peer.py."""

import os
import subprocess
import sys

import numpy as np
import pytest
import transformers_peer
from transformers_peer import ENGLISH, KEPT, KEPT_COLUMNS, TEXTS

from wvstudio.actions.pretrained import Plan, Wanted, get
from wvstudio.models.pretrained import hub
from wvstudio.models.pretrained.encoder import Encoder
from wvstudio.models.pretrained.reference import ModelReference

OTHERS = (
    "google-bert/bert-base-multilingual-cased",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "FacebookAI/roberta-base",
    "FacebookAI/xlm-roberta-base",
    "sentence-transformers/all-mpnet-base-v2",
)


def downloaded(name):
    (model,) = get([Wanted(ModelReference(name))], Plan.download).pinned.values()
    return model


def largest_errors(encoder, truth, columns=slice(None)):
    errors = {}

    def compare(kind, ours, theirs):
        assert ours.shape == theirs.shape
        errors[kind] = max(float(np.abs(ours - theirs).max()), errors.get(kind, 0))

    count = sum(key.startswith("ids") for key in truth)
    sequences = [truth[f"ids{number}"].tolist() for number in range(count)]
    at_second = encoder.span_vectors(sequences, [(1, 2)] * count)
    pooled = encoder.encode(TEXTS[:count])
    for number, ids in enumerate(sequences):
        states = truth[f"states{number}"]
        layers = list(encoder.layers(np.array([ids])))
        compare("states", np.concatenate([out for out, _ in layers])[..., columns], states)
        compare("states", at_second[number, columns], states[-1, 1])
        compare("attention", layers[-1][1].weights[0, :, 1], truth[f"attention{number}"])
        if len(ids) <= encoder.longest + 2:
            compare("pooled", pooled[number, columns], states[-1].mean(axis=0))
        if (scores := truth.get(f"scores{number}")) is not None:
            weights, biases = encoder.output_weights(columns)
            compare("scores", weights @ encoder.mask_head(at_second)[number] + biases, scores)
    assert encoder.fills_blanks == ("scores" in errors)
    return errors


@pytest.mark.parametrize("name", sorted(each.name for each in KEPT.iterdir() if each.is_dir()))
def test_a_tiny_model_of_each_kind_agrees(name):
    errors = largest_errors(Encoder(KEPT / name), np.load(KEPT / name / "truth.npz"))
    assert max(errors.values()) < 1e-4, errors


@pytest.mark.parametrize("name", ENGLISH)
def test_the_english_models_agree_with_what_was_kept(real_models, name):
    truth = np.load(KEPT / f"{name.partition('/')[2]}.npz")
    errors = largest_errors(hub.load(downloaded(name)), truth, KEPT_COLUMNS)
    assert max(errors.values()) < 1e-3, errors


@pytest.mark.skipif(
    not os.environ.get("WVSTUDIO_TRANSFORMERS"),
    reason="set WVSTUDIO_TRANSFORMERS to a folder with PyTorch and transformers",
)
@pytest.mark.parametrize("name", ENGLISH + OTHERS)
def test_the_real_models_agree_with_the_library_itself(real_models, name):
    folder = hub.folder_of(downloaded(name))
    subprocess.run(
        [sys.executable, transformers_peer.__file__, folder, "truth.npz"],
        env=os.environ | {"PYTHONPATH": os.environ["WVSTUDIO_TRANSFORMERS"]},
        check=True,
    )
    errors = largest_errors(Encoder(folder), np.load("truth.npz"))
    print(name, errors)
    assert max(errors.values()) < 1e-3, errors
