"""Every gradient against finite differences, and every kernel against its NumPy model."""

import os
import subprocess
import sys

import numpy as np
import pytest
from helpers import LAYERS, corpus_of, label, slow, small_world, train

from wvstudio.models import optimizers
from wvstudio.models.networks.nplm import squared_weights
from wvstudio.models.networks.softmax_loss import Sample, sampled_softmax
from wvstudio.models.noise import alias_table, draw_from
from wvstudio.models.optimizers import Gradient
from wvstudio.models.word2vec.examples import Sampler
from wvstudio.settings import Training
from wvstudio.training.loop import Trainer

NETWORKS = [
    {"model": "nplm"},
    {"model": "nplm", "direct": True, "l2": 0.01, "dropout": 0.3},
    {"model": "nplm", "samples": 6, "direct": True, "l2": 0.001, "dropout": 0.3},
    {"model": "senna"},
]


WINDOWS = [
    {"model": model, "output_layer": layer, "subwords": subwords}
    for model in ("cbow", "skipgram")
    for layer in LAYERS
    for subwords in (False, True)
]


@pytest.mark.parametrize("settings", NETWORKS + WINDOWS, ids=label)
def test_gradient_matches_finite_differences(lesson, settings):
    model = Trainer(lesson, Training(dim=3, hidden=4, engine="numpy", **settings), "").model
    draw = np.random.default_rng(0)
    not_trained = ("counts", "input") if settings.get("subwords") else ("counts",)
    names = [name for name in model.weights if name not in not_trained]
    model.weights = {name: array.astype(float) for name, array in model.weights.items()}
    model.weights |= {name: draw.normal(0, 0.5, model.weights[name].shape) for name in names}
    if settings in NETWORKS:
        batch = model.draw(np.arange(20, 48), 31, draw)
    else:
        batch = model.sampler.windows(lesson.tokens, model._blocks, 7)

    def objective():
        penalised = [model.weights[name] for name in "CHUW" if name in model.weights]
        strength = settings.get("l2", 0) and settings["l2"] * batch.penalised
        return model.loss_and_gradients(batch)[0] + strength * sum(
            (each**2).sum() for each in penalised
        )

    gradients = {each.name: each for each in model.loss_and_gradients(batch)[1]}
    assert set(gradients) == set(names)
    for name in names:
        weights, exact = model.weights[name], np.zeros(model.weights[name].shape)
        rows = gradients[name].rows
        np.add.at(exact, np.arange(len(exact)) if rows is None else rows, gradients[name].values)
        numeric = np.zeros_like(exact)
        for index in np.ndindex(weights.shape):
            for sign in (1, -1):
                weights[index] += sign * 1e-6
                numeric[index] += sign * objective() / 2e-6
                weights[index] -= sign * 1e-6
        assert np.abs(numeric).max() > 0.01
        np.testing.assert_allclose(exact, numeric, atol=1e-5, rtol=1e-5)


def test_tied_vectors_take_the_steps_of_both_their_roles(lesson):
    given = Training(model="nplm", dim=3, tied=True, optimizer="sgd", l2=0.01, engine="numpy")
    model = Trainer(lesson, given, "").model
    batch = model.draw(np.arange(20, 48), 0, np.random.default_rng(0))
    vectors = model.weights["C"]

    def objective():
        penalty = given.l2 * batch.penalised * squared_weights(model.weights)
        return model.loss_and_gradients(batch)[0] + penalty

    numeric = np.zeros(vectors.shape)
    for index in np.ndindex(vectors.shape):
        for sign in (1, -1):
            vectors[index] += sign * 1e-2
            numeric[index] += sign * objective() / 2e-2
            vectors[index] -= sign * 1e-2
    before = vectors.copy()
    model.descend(model.loss_and_gradients(batch)[1], 1.0)
    np.testing.assert_allclose(before - vectors, numeric, atol=5e-3)
    np.testing.assert_array_equal(model.weights["U"], vectors[1:])


def test_tied_vectors_are_counted_once(lesson):
    run = train(lesson, model="nplm", order=3, dim=4, tied=True, epochs=1)
    words = lesson.vocabulary.size
    assert run.predictor.parameter_count() == words * 4 + 4 * 8 + 4 + (words - 1)  # C, H, d, b


def test_a_word_sampled_twice_is_twice_the_rival():
    weights = {"b": np.array([0.0, 1.0, 2.0]), "U": np.zeros((3, 1))}
    sample = Sample(np.array([0, 2]), repeats=np.array([3, 2]))
    scores = weights["b"][None, sample.rows]
    found = sampled_softmax(
        weights, {"U": np.ones((1, 1))}, scores, np.array([0]), sample, np.zeros(3)
    )
    assert found.loss == pytest.approx(np.log(1 + 2 * np.exp(2)))  # the target is no rival


def test_neighbours_never_share_their_noise_words():
    sampler = Sampler(np.ones(30_000), window=2, subsample=0, negatives=5)
    noise = sampler._noise(np.arange(640), key=1)
    sets, uses = np.unique(noise, axis=0, return_counts=True)
    assert len(sets) == 80 and set(uses) == {8}
    assert not any((noise[gap:] == noise[:-gap]).all(axis=1).any() for gap in range(1, 8))


@pytest.mark.parametrize("model", ["cbow", "skipgram"])
@pytest.mark.parametrize(
    "settings",
    [
        {"output_layer": "negative", "dim": 20},
        {"output_layer": "negative", "dim": 3, "negatives": 2, "window": 1},
        {"output_layer": "negative", "dim": 203, "negatives": 13, "subsample": 0.002, "window": 9},
        {"output_layer": "hierarchical", "dim": 33, "subsample": 0.01},
        {"output_layer": "negative", "dim": 20, "subsample": 0.01, "subwords": True},
        {"output_layer": "hierarchical", "dim": 9, "window": 2, "subwords": True},
    ],
    ids=label,
)
@pytest.mark.parametrize("one_line", [False, True])
def test_kernel_matches_numpy_on_the_same_draws(model, settings, one_line, monkeypatch):
    pytest.importorskip("numba")
    corpus = small_world(200)
    if one_line:  # windows then cross the ends of blocks; noise words are shared as on a large text
        corpus = corpus_of(corpus.original(0, len(corpus.text)).replace("\n", " "), min_count=2)
        monkeypatch.setattr("wvstudio.models.word2vec.examples._CACHED_ROWS", 0)
    results = []
    for engine in ("numpy", "auto"):
        given = Training(
            model=model, engine=engine, batch=1, threads=1, epochs=2, learning_rate=0.01, **settings
        )
        learner = Trainer(corpus, given, "").model
        assert (learner.kernel is not None) == (engine == "auto")
        inputs = "parts" if settings.get("subwords") else "input"
        for name in (inputs, "output"):
            learner.weights[name][:] = np.random.default_rng(len(name)).normal(
                0, 0.3, learner.weights[name].shape
            )
        before = np.r_[learner.weights[inputs], learner.weights["output"]]
        loss, terms = learner.learn(1, 0, learner.examples)
        results.append(
            (loss, terms, np.r_[learner.weights[inputs], learner.weights["output"]] - before)
        )
        learner.close()
    (loss, terms, change), (fast_loss, fast_terms, fast_change) = results
    assert fast_terms == terms > 100
    assert fast_loss == pytest.approx(loss, rel=2e-3 if settings.get("subwords") else 1e-4)
    # A noise word drawn into two groups of six sees its own update, a second-order difference.
    several_groups = settings.get("negatives", 5) > 5 or settings.get("subwords")
    tolerance = 0.02 if several_groups else 1e-3
    assert np.abs(fast_change - change).max() < tolerance * np.abs(change).max()


def test_compiled_adagrad_matches_numpy():
    kernels = pytest.importorskip("wvstudio.models.networks.optimizer_kernels")
    draw = np.random.default_rng(0)
    gradient = Gradient(
        "a", draw.normal(size=(40, 5)).astype(np.float32), draw.integers(9, size=40)
    )
    results = []
    for adagrad in (optimizers.adagrad, kernels.adagrad):
        weights, squares = {"a": np.ones((12, 5), np.float32)}, {"a": np.zeros(12, np.float32)}
        for _ in range(3):
            adagrad(weights, squares, gradient, 0.1)
        results.append(np.c_[weights["a"], squares["a"]])
    np.testing.assert_allclose(*results, rtol=1e-4)


def test_alias_table_draws_in_proportion():
    wanted = np.array([0.5, 0.0, 0.3, 0.15, 0.05])
    drawn = draw_from(alias_table(wanted), np.random.SFC64(0).random_raw(200_000))
    np.testing.assert_allclose(np.bincount(drawn) / len(drawn), wanted, atol=0.004)


def test_two_threads_learn_the_hierarchical_softmax_as_well_as_one():
    words = np.random.default_rng(0).zipf(1.2, 60_000) % 1500
    corpus = corpus_of("\n".join(f"w{word} v{word % 7} w{word}" for word in words))
    assert corpus.vocabulary.size > 1100  # enough for each thread to keep its own top of the tree
    one, two = (
        Trainer(
            corpus, Training(output_layer="hierarchical", window=3, epochs=3, threads=threads), ""
        ).run_to_end()
        for threads in (1, 2)
    )
    assert two.losses[-1] == pytest.approx(one.losses[-1], rel=0.05)
    assert two.weights["output"][-2].any()


WITH_OTHER_REGISTERS = """
import sys, numba, pytest
width = int(sys.argv[2])
real, numba.config.CPU_FEATURES = numba.config.CPU_FEATURES, "+avx512f" * (width == 16)
from wvstudio.models.word2vec.simd_kernels import WIDTH
numba.config.CPU_FEATURES = real
assert WIDTH == width
sys.exit(pytest.main(["-q", "-p", "no:pytest-qt", sys.argv[1], "-k", "same_draws and False"]))
"""


@slow
def test_the_kernel_is_right_with_the_other_width_of_registers_too(tmp_path):
    """LLVM splits registers that are too wide, so any processor can run both layouts."""
    simd = pytest.importorskip("wvstudio.models.word2vec.simd_kernels")
    other = "8" if simd.WIDTH == 16 else "16"
    own_cache = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-c", WITH_OTHER_REGISTERS, __file__, other]
    subprocess.run(command, env=own_cache, check=True)
