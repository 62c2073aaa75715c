"""Ordered CBOW: its gradient, its kernel, and what it knows that plain CBOW cannot."""

import numpy as np
import pytest
from helpers import (
    LAYERS,
    answers,
    assert_same_weights,
    corpus_of,
    label,
    slow,
    slow_cases,
    small_world,
    train,
)

from wvstudio.analysis.asking.questions import ask, parse_question
from wvstudio.models.word2vec.examples import block_table
from wvstudio.settings import Training
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.training.loop import Trainer

LEARNED = ("input", "places", "output")


def learner(corpus, **settings):
    return Trainer(corpus, Training(model="ordered", **settings), "").model


@pytest.mark.parametrize("layer", LAYERS)
def test_gradient_matches_finite_differences(lesson, layer):
    model = learner(lesson, dim=3, engine="numpy", output_layer=layer)
    draw = np.random.default_rng(0)
    model.weights |= {name: draw.normal(0, 0.7, model.weights[name].shape) for name in LEARNED}
    batch = model.sampler.windows(lesson.tokens, model._blocks, 7)
    gradients = model.loss_and_gradients(batch)[1]
    assert {each.name for each in gradients} == set(LEARNED)
    for gradient in gradients:
        weights = model.weights[gradient.name]
        exact = np.zeros(weights.shape)
        rows = np.arange(len(exact)) if gradient.rows is None else gradient.rows
        np.add.at(exact, rows, gradient.values)
        numeric = np.zeros(weights.shape)
        for index in np.ndindex(weights.shape):
            for sign in (1, -1):
                weights[index] += sign * 1e-6
                numeric[index] += sign * model.loss_and_gradients(batch)[0] / 2e-6
                weights[index] -= sign * 1e-6
        assert np.abs(numeric).max() > 0.01
        np.testing.assert_allclose(exact, numeric, atol=1e-5, rtol=1e-5)


def test_windows_keep_true_places():
    corpus = corpus_of("a b rare a\nb", min_count=2)
    model = learner(corpus, window=2, engine="numpy")
    windows = model.sampler.windows(corpus.tokens, model._blocks, 0)
    assert [" ".join(corpus.vocabulary.words[i] for i in row) for row in windows.contexts] == [
        "<s> <s> b <unk>",
        "<s> a <unk> a",
        "b <unk> </s> </s>",
        "<s> <s> </s> </s>",
    ]


@pytest.mark.parametrize(
    "settings",
    [
        {"output_layer": "negative", "dim": 20, "negatives": 5},
        {"output_layer": "negative", "dim": 3, "negatives": 2, "window": 1},
        {"output_layer": "negative", "dim": 67, "negatives": 13, "subsample": 0.002, "window": 9},
        {"output_layer": "hierarchical", "dim": 33, "subsample": 0.01},
        {"output_layer": "negative", "dim": 20, "negatives": 5, "shared_noise": True},
    ],
    ids=label,
)
@pytest.mark.parametrize("one_line", [False, True])
def test_kernel_matches_numpy_on_the_same_draws(settings, one_line, monkeypatch):
    pytest.importorskip("numba")
    corpus = small_world(200)
    if one_line:  # windows then cross the ends of blocks; noise words are shared as on a large text
        corpus = corpus_of(corpus.original(0, len(corpus.text)).replace("\n", " "), min_count=3)
        monkeypatch.setattr("wvstudio.models.word2vec.examples._CACHED_ROWS", 0)
    results = []
    for engine in ("numpy", "auto"):
        model = learner(
            corpus, engine=engine, batch=1, threads=1, epochs=2, learning_rate=0.01, **settings
        )
        assert (model.kernel is not None) == (engine == "auto")
        draw = np.random.default_rng(0)
        for name in LEARNED:
            model.weights[name] += draw.normal(0, 0.3, model.weights[name].shape)
        before = {name: model.weights[name].copy() for name in LEARNED}
        loss, terms = model.learn(1, 0, model.examples)
        results.append((loss, terms, [model.weights[name] - before[name] for name in LEARNED]))
        model.close()
    (loss, terms, changes), (fast_loss, fast_terms, fast_changes) = results
    assert fast_terms == terms > 100
    assert fast_loss == pytest.approx(loss, rel=1e-4)
    # A noise word drawn into two groups of six sees its own update, a second-order difference.
    tolerance = 0.02 if settings.get("negatives", 5) > 5 else 1e-3
    for change, fast_change in zip(changes, fast_changes, strict=True):
        assert np.abs(fast_change - change).max() < tolerance * np.abs(change).max()


def test_neighbours_share_their_noise_words_only_if_asked():
    corpus = small_world(200)

    def sets_drawn(**settings):
        model = learner(corpus, engine="numpy", output_layer="negative", **settings)
        blocks = block_table(corpus.training, model.settings.window)
        windows = model.sampler.windows(corpus.tokens, blocks, key=1)
        return len(np.unique(windows.noise, axis=0)), len(windows)

    sets, examples = sets_drawn()
    assert sets == examples
    sets, _ = sets_drawn(shared_noise=True)
    assert examples / 8 <= sets <= len(corpus.tokens) / 8 + 1


@pytest.mark.parametrize("layer", LAYERS)
def test_a_stopped_run_resumes_to_the_same_weights(layer):
    corpus = small_world()
    settings = {"model": "ordered", "output_layer": layer, "epochs": 3, "threads": 1}
    trainer = Trainer(corpus, Training(**settings), "")
    for _ in range(37):
        trainer.step()
    resumed = Trainer.resuming(corpus, trainer.snapshot()).run_to_end()
    assert_same_weights(resumed, train(corpus, **settings))


@slow
def test_two_threads_learn_as_well_as_one(world):
    one, two = (
        train(world, model="ordered", output_layer="negative", epochs=5, threads=threads)
        for threads in (1, 2)
    )
    assert two.losses[-1] == pytest.approx(one.losses[-1], rel=0.05)
    assert np.abs(two.weights["places"] - 1).max() > 0.1


@pytest.mark.parametrize("layer", LAYERS)
@pytest.mark.parametrize("seed", [1, *slow_cases(2, 3)])
def test_the_lesson_corpus(lesson, layer, seed):
    run = train(lesson, model="ordered", output_layer=layer, seed=seed)
    found = answers(lesson, run, "i ___ you")
    assert [found["love"], found["like"], found["school"]] == pytest.approx(
        [2 / 3, 1 / 3, 0], abs=0.05
    )
    assert run.embeddings.vectors.shape == (7, run.settings.dim)


def test_it_tells_apart_what_plain_cbow_cannot():
    corpus = corpus_of("dog bites man\nman feeds dog\n" * 20)
    ordered, plain = (train(corpus, model=model, epochs=100) for model in ("ordered", "cbow"))
    assert answers(corpus, ordered, "dog ___ man")["bites"] > 0.95
    assert answers(corpus, ordered, "man ___ dog")["feeds"] > 0.95
    question = parse_question(corpus, "dog ___ man")
    assert "It ignores word order." in ask(plain, question).remarks
    assert "It ignores word order." not in ask(ordered, question).remarks


@pytest.mark.parametrize("layer", LAYERS)
@pytest.mark.parametrize(
    "text", ["the ___ loves zzz crown", *slow_cases("... king ___", "___ king")]
)
def test_why_recombines(layer, text):
    corpus = small_world()
    run = train(corpus, model="ordered", output_layer=layer, epochs=3, subsample=0.01)
    answer = ask(run, parse_question(corpus, text))
    assert answer.values.sum() == pytest.approx(1)
    ((word, value),) = answer.best(1)
    word_id = corpus.vocabulary.ids[word]
    why = run.predictor.explain(answer.question.cloze, word_id)
    shown = {stage.key: stage.values for stage in why.stages}
    h = (shown["vectors"] * shown["places"]).mean(axis=0)
    np.testing.assert_allclose(h, shown["mean"][0], atol=1e-6)
    _, own, _, tempered = shown["tempering"][0]
    assert (own, tempered) == pytest.approx((shown["softmax"][0, 2], value), rel=1e-4)
    if layer != "hierarchical":
        score = run.weights["output"][word_id - FIRST_WORD] @ h
        assert shown["contributions"][:, 0].sum() == pytest.approx(score, abs=1e-4)


def test_an_open_end_is_not_read_as_the_end(lesson):
    run = train(lesson, model="ordered", epochs=20)
    assert answers(lesson, run, "i love") == answers(lesson, run, "i love ___ ...")
    assert answers(lesson, run, "i love") != answers(lesson, run, "i love ___.")
    assert not answers(lesson, run, "... ___ ...")
