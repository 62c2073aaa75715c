"""The diagrams' numbers are the models', and a shown step is a step of training."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import (
    LAYERS,
    assert_same_weights,
    corpus_of,
    label,
    refusal,
    result,
    small_world,
    train,
)

import wvstudio
from wvstudio.analysis.learning.practice import Practice
from wvstudio.errors import StudioError
from wvstudio.settings import Training
from wvstudio.training.loop import Trainer

LEARNED = [
    *(
        {"model": model, "output_layer": layer}
        for model in ("cbow", "skipgram", "ordered")
        for layer in LAYERS
    ),
    {"model": "cbow", "output_layer": "negative", "subwords": True},
    {"model": "skipgram", "output_layer": "negative", "subwords": True},
    {"model": "nplm"},
    {"model": "nplm", "direct": True, "optimizer": "sgd"},
    {"model": "nplm", "samples": 5},
    {"model": "senna"},
    {"model": "senna", "optimizer": "sgd"},
]
COUNTED = [
    {"model": "unigram"},
    *({"model": "ngram", "smoothing": each} for each in ("none", "add-k", "kneser-ney")),
]


def close(found, wanted):
    np.testing.assert_allclose(np.squeeze(found), np.squeeze(wanted), rtol=2e-4, atol=2e-6)


def by_symbol(frame):
    return {layer.symbol: layer for layer in frame.diagram.layers}


def weights_of(practice):
    return {name: each.copy() for name, each in practice.learner.weights.items()}


@pytest.mark.parametrize("settings", LEARNED + COUNTED, ids=label)
@pytest.mark.parametrize("size", ["small", "large"])
def test_the_diagram_ends_in_the_runs_own_answer_before_tempering(lesson, settings, size):
    corpus = lesson if size == "small" else small_world(150)
    run = train(corpus, epochs=2, **settings)
    practice = Practice.of_run(corpus, run)
    cursor = practice.frame.cursor
    practice.go_to(cursor.sentence.targets[1])
    cursor, diagram = practice.frame.cursor, practice.frame.diagram
    word, cloze, model = (
        cursor.sentence.ids[cursor.position],
        cursor.sentence.cloze(cursor.position),
        replace(run, calibration=None).predictor,
    )
    values = model.around(word) if model.predicts_around else model.answer(cloze)
    (outcome,) = (layer for layer in diagram.layers if layer.is_outcome)
    assert len(outcome.words) <= 14 and outcome.marked
    for name, shown in zip(outcome.words, outcome.values, strict=True):
        if corpus.vocabulary.ids[name] >= model.first:
            close(shown, values[corpus.vocabulary.ids[name] - model.first])
    for layer in diagram.layers:
        if layer.weights:
            close(
                layer.values,
                run.weights[layer.weights][slice(None) if layer.rows is None else layer.rows],
            )
        if layer.arithmetic:
            assert layer.arithmetic(*np.subtract(layer.values.shape, 1))


def test_each_layer_follows_from_those_before_it(lesson):
    def layers(**settings):
        practice = Practice.untrained(lesson, Training(**settings))
        practice.epoch()
        practice.go_to(2)
        return {symbol: layer.values for symbol, layer in by_symbol(practice.frame).items()}

    def softmax(scores):
        return np.exp(scores) / np.exp(scores).sum()

    s = layers(model="cbow")
    close(s["x"].T @ s["W"], s["u"])
    close(s["u"].mean(axis=0), s["h"])
    close(s["W′"] @ s["h"].T, s["z"])
    close(softmax(s["z"]), s["ŷ"])
    s = layers(model="cbow", output_layer="negative", subsample=0.05)
    close(softmax(s["z"][:, 0] + s[""][:, 0] - s[""][:, 1]), s["ŷ"])
    s = layers(model="ordered")
    close((s["d"] * s["u"]).mean(axis=0), s["h"])
    s = layers(model="skipgram")
    close(softmax(s["W′"] @ s["u"].T), s["ŷ"])
    close(s["∏"], [s["ŷ"][0], s["ŷ"][1], s["ŷ"][0] * s["ŷ"][1]])  # “i” and “you” are the commonest
    s = layers(model="nplm", direct=True, l2=0.01)
    x = s["x"].reshape(-1, 1)
    close(np.tanh(s["d"] + s["H"] @ x), s["h"])
    close(s["b"] + s["W"] @ x + s["U"] @ s["h"], s["y"])
    close(softmax(s["y"]), s["P"])
    close(s["J"][1], -0.01 * sum(np.sum(s[name] ** 2) for name in "CHUW"))
    s = layers(model="senna")
    windows = np.column_stack([s["x"].ravel(), s["x′"].ravel()])
    close(np.clip(s["d"] + s["H"] @ windows, -1, 1), s["h, h′"])
    close(s["a"].T @ s["h, h′"], s["f"])


@pytest.mark.parametrize("settings", LEARNED, ids=label)
def test_the_shown_update_is_what_the_trainer_does(settings):
    # Skip-gram's trainer meets a pair from its other end, so its sentence has only one.
    is_inward = settings["model"] == "skipgram" and not settings.get("subwords")
    corpus = corpus_of(
        "alpha beta" if is_inward else "alpha beta gamma delta epsilon zeta eta theta"
    )
    given = Training(**settings, window=1, batch=1, epochs=1000, engine="numpy", seed=3)
    trainer = Trainer(corpus, given, "")
    trainer.learner.randomise_weights()
    practice = Practice.of_run(corpus, trainer.snapshot())
    practice.go_to(1)
    for _ in range(1 if is_inward else 4):
        if is_inward:
            practice.go_to(2)
        practice.learning_rate = trainer.learner.learning_rate_at(0, trainer.position.example)
        before = trainer.snapshot().weights
        trainer.step()
        after = trainer.snapshot().weights
        practice.step()
        step = practice.frame.step
        assert step.changes
        for name in after:
            close(practice.learner.weights[name], after[name])
        for layer in practice.frame.diagram.layers:
            if layer.weights:
                moved = after[layer.weights] - before[layer.weights]
                close(
                    step.moves[layer.weights],
                    moved[slice(None) if layer.rows is None else layer.rows],
                )


@pytest.mark.parametrize(
    "settings", [each for each in LEARNED if "subwords" not in each], ids=label
)
def test_the_shown_gradient_is_the_slope_of_the_loss(lesson, settings):
    practice = Practice.untrained(lesson, Training(**settings, l2=0.0))
    practice.go_to(2)
    practice.step()
    frame = practice.frame
    practice.back()
    for layer in filter(lambda each: each.weights, frame.diagram.layers):
        gradient = frame.step.gradients[layer.weights]
        row, column = np.unravel_index(np.abs(gradient).argmax(), gradient.shape)
        cells = practice.learner.weights[layer.weights]
        cells = cells.reshape(len(cells), -1)[row if layer.rows is None else layer.rows[row]]
        losses = []
        for shift in (1e-3, -2e-3):
            cells[column] += shift
            practice.step()
            losses.append(practice.frame.step.loss)
            practice.back()
        cells[column] += 1e-3
        if settings["model"] != "senna" or layer.symbol == "a":  # its units start on a corner
            assert (losses[0] - losses[1]) / 2e-3 == pytest.approx(
                gradient[row, column], rel=0.03, abs=1e-3
            )


def test_the_error_is_the_prediction_less_the_truth(lesson):
    for model, truth in (("cbow", {"love": 1}), ("nplm", {"love": 1})):
        practice = Practice.untrained(lesson, Training(model=model))
        practice.go_to(2)
        practice.step()
        outcome = practice.frame.diagram.layers[-1]
        close(
            practice.frame.step.backward.error.values,
            outcome.values[:, 0] - [truth.get(word, 0) for word in outcome.words],
        )


@pytest.mark.parametrize("settings", LEARNED, ids=label)
def test_going_back_undoes_steps_and_epochs_and_the_run_never_changes(lesson, settings):
    run = train(lesson, epochs=2, **settings)
    practice = Practice.of_run(lesson, run)
    start = weights_of(practice)
    practice.step()
    first = practice.frame.step.value
    practice.epoch()
    list(practice.sentence_steps())
    while practice.can_go_back:
        practice.back()
    for name, weights in weights_of(practice).items():
        close(weights, start[name])
    practice.step()
    assert practice.frame.step.value == pytest.approx(first, rel=1e-4)
    assert_same_weights(run, train(lesson, epochs=2, **settings))


def test_the_first_step_of_an_untrained_model_can_be_seen(lesson):
    for corpus in (lesson, small_world(1500)):
        practice = Practice.untrained(corpus, Training(model="cbow"))
        practice.step()
        frame = practice.frame
        assert frame.step.value > 1.02 * frame.diagram.value
        reach = np.abs(frame.movement.moves).max() * frame.movement.magnification
        assert reach > 0.05 * np.ptp(frame.movement.points, axis=0).max()


def test_words_that_only_the_penalty_moved_are_not_shown_as_learning(lesson):
    practice = Practice.untrained(lesson, Training(model="nplm", l2=1e-5))
    practice.go_to(1)
    practice.step()  # its context is <s> alone
    moved = practice.frame.movement
    assert moved.magnification == 1
    # The same moves are small enough to be magnified, had nothing else moved further.
    assert replace(moved, unseen=0).magnification > 1


def test_a_step_too_large_and_a_cancelled_epoch_are_taken_back(lesson):
    practice = Practice.untrained(lesson, Training(model="cbow"))
    start = weights_of(practice)
    practice.learning_rate = 1e9
    with pytest.raises(StudioError, match="smaller learning rate"):
        practice.step()
    practice.learning_rate = 0.1

    def cancel(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        practice.epoch(cancel)
    assert all(np.array_equal(start[name], each) for name, each in weights_of(practice).items())


def test_steps_from_the_command_line_and_python(project):
    steps = result("step", project, "i love you", "--learning-rate", 0.5)
    assert [each["measure"] for each in steps] == [
        "P(i | love, you)",
        "P(love | i, you)",
        "P(you | i, love)",
    ]
    assert all(each["loss"] == pytest.approx(-np.log(each["before"]), abs=1e-5) for each in steps)
    assert steps[1]["after"] > steps[1]["before"] and steps[1]["changed"] == {"W": 2, "W′": 7}
    assert (
        wvstudio.open_project(project).runs["cbow"].step("i love you", learning_rate=0.5) == steps
    )
    assert "too few known words" in refusal("step", project, "zebra i")
    assert "does not learn" in refusal("step", project, "i love", "--run", "ngram")
