"""The backward view's formulas, worked by hand from the forward view, give the step's gradients.

Those are the slopes of the loss: `test_practice.py` checks that by finite differences.
"""

import re

import numpy as np
import pytest
from helpers import label, small_world, train

from wvstudio.actions.stepping import step_through
from wvstudio.analysis.learning.practice import Practice
from wvstudio.settings import Training

WINDOWED = [
    {"model": model, "output_layer": layer, "subsample": subsample}
    for model in ("cbow", "skipgram", "ordered")
    for layer in ("softmax", "hierarchical", "negative")
    for subsample in (0.0, 0.02)
]
OTHERS = [
    {"model": "skipgram", "output_layer": "negative", "subwords": True},
    {"model": "nplm", "direct": True, "l2": 0.01},
    {"model": "nplm", "samples": 5},
    {"model": "nplm", "tied": True},
    {"model": "senna"},
    {"model": "transformer", "layers": 2, "heads": 2},
]


def close(found, wanted):
    np.testing.assert_allclose(np.squeeze(found), np.squeeze(wanted), rtol=1e-3, atol=1e-5)


def stepped(corpus, **settings):
    """A step, with its forward values and its gradients by symbol."""
    practice = Practice.untrained(corpus, Training(**settings))
    practice.step()  # so that no weights are 0
    practice.go_to(2)
    practice.step()
    diagram, step = practice.frame.diagram, practice.frame.step
    shown = {each.symbol: each.values for each in step.backward.gradients}
    real = {each.symbol: step.gradients[each.weights] for each in diagram.layers if each.weights}
    return practice.frame, {each.symbol: each.values for each in diagram.layers}, shown, real


def written(equations):
    return [re.sub(r"\\!|\\text|[{} ]", "", "".join(each)).replace("\\", "") for each in equations]


@pytest.mark.parametrize("settings", WINDOWED, ids=label)
def test_those_of_cbow_and_its_kin(lesson, settings):
    frame, s, shown, real = stepped(lesson, **settings)
    model, backward = settings["model"], frame.step.backward
    formulas = written(backward.formula)
    z = s["z"][:, 0]
    if settings["output_layer"] == "softmax":
        true = ("i", "you") if model == "skipgram" else ("love",)
        t = np.isin(backward.error.words, true)
        y = np.exp(z) / np.exp(z).sum()
        e, loss = len(true) * y - t, -np.log(y[t]).sum()
        assert ("haty" in formulas[1]) == (not settings["subsample"])
    else:
        sigma = 1 / (1 + np.exp(-z))
        _, yes, no = np.nan_to_num(s["σ"]).T
        close(s["σ"][yes + no > 0, 0], sigma[yes + no > 0])
        e = yes * (sigma - 1) + no * sigma
        loss = -yes @ np.log(sigma) - no @ np.log(1 - sigma)
        assert "softmax" not in "".join(formulas + written(frame.diagram.formula))
    close(frame.step.loss, loss)
    close(backward.error.values, e)

    letter = "u" if model == "skipgram" else "h"
    assert {f"nablaW'=e{letter}^top", f"nabla{letter}=W'^tope"} <= set(formulas)
    close(real["W′"], np.outer(e, s[letter]))
    close(shown[letter], s["W′"].T @ e)
    m = len(s["u"])
    if model == "ordered":
        close(real["d"], s["u"] * shown["h"] / m)
        close(shown["u"], s["d"] * shown["h"] / m)
        close(real["W"].sum(axis=0), shown["u"].sum(axis=0))
    else:
        close(shown["u"], np.tile(shown[letter] / m, (m, 1)))
        close(real["W"], s["x"] @ shown["u"])
    for symbol in shown.keys() & real.keys():
        close(shown[symbol], real[symbol])


def test_those_of_the_nplm(lesson):
    frame, s, shown, real = stepped(lesson, model="nplm", direct=True, l2=0.01)
    x, h = s["x"].reshape(-1, 1), s["h"]
    e = s["P"] - np.isin(frame.step.backward.error.words, "love")[:, None]
    close(real["b"], e)
    close(real["U"], e @ h.T + 0.02 * s["U"])
    close(real["W"], e @ x.T + 0.02 * s["W"])
    close(shown["h"], s["U"].T @ e)
    close(real["d"], (1 - h**2) * shown["h"])
    close(real["H"], real["d"] @ x.T + 0.02 * s["H"])
    close(shown["x"].ravel(), s["H"].T @ real["d"] + s["W"].T @ e)
    close((real["C"] - 0.02 * s["C"])[[0, 3]], shown["x"])  # the rows of <s> and “i”


def test_those_of_senna(lesson):
    frame, s, shown, real = stepped(lesson, model="senna")
    assert frame.step.loss > 0
    h, other_h = s["h, h′"].T
    delta, other_delta = -s["a"][:, 0] * (abs(h) < 1), s["a"][:, 0] * (abs(other_h) < 1)
    close(real["a"], other_h - h)
    close(real["d"], delta + other_delta)
    close(real["H"], np.outer(delta, s["x"]) + np.outer(other_delta, s["x′"]))
    close(shown["x"].ravel(), s["H"].T @ delta)
    close(real["C"].sum(axis=0), (shown["x"] + shown["x′"]).sum(axis=0))


@pytest.mark.parametrize("layers", [1, 2])
def test_those_of_the_transformer(lesson, layers):
    frame, s, shown, real = stepped(lesson, model="transformer", layers=layers)
    e = s["P"] - np.isin(frame.step.backward.error.words, "love")[:, None]
    normed = (s["x"] - s["x"].mean(axis=1, keepdims=True)) / s["x"].std(axis=1, keepdims=True)
    close(real["b"], e)
    close(shown["h"], s["C"][1:].T @ e)
    close(real["Wo"], np.outer(s["α"].T @ s["V"], shown["x′"]))
    close(shown["V"], s["α"] @ shown["x′"].T @ s["Wo"].T)
    close(real["B"], shown["s"])
    for letter in "QKV":
        close(real[f"W{letter.lower()}"], normed.T @ shown[letter])


@pytest.mark.parametrize("settings", WINDOWED[::2] + OTHERS, ids=label)
@pytest.mark.parametrize("size", ["small", "large"])
def test_a_cells_printed_arithmetic_comes_to_its_gradient(lesson, settings, size):
    corpus = lesson if size == "small" else small_world(150)
    hidden = {"hidden": 4} if settings["model"] in ("nplm", "senna") else {}
    backward = stepped(corpus, **settings, **hidden, dim=4)[0].step.backward
    checked = 0
    for layer in (backward.error, *backward.gradients):
        for cell in np.ndindex(layer.values.shape) if layer.arithmetic else ():
            text = layer.arithmetic(*cell)
            if "…" not in text:
                python = text.replace("−", "-").replace("×", "*").replace("²", "**2")
                assert eval(python) == pytest.approx(layer.values[cell], rel=0.02, abs=0.01), text
                checked += 1
    assert checked


@pytest.mark.parametrize("subwords", [False, True])
def test_the_noise_words_that_were_drawn_are_marked(lesson, subwords):
    frame, s, _, real = stepped(
        lesson, model="skipgram", output_layer="negative", negatives=2, subwords=subwords
    )
    matrix = next(each for each in frame.diagram.layers if each.symbol == "W′")
    assert np.nansum(s["σ"][:, 2]) == 4  # two for each of “i” and “you”
    assert {*matrix.noise, *matrix.marked} == set(np.flatnonzero(real["W′"].any(axis=1)))


def test_the_tree_leads_to_each_words_probability(lesson):
    frame, s, _, _ = stepped(lesson, model="cbow", output_layer="hierarchical")
    tree = next(each for each in frame.diagram.layers if each.paths)
    z = s["z"][:, 0]
    # The top word turns up at every node, and the bottom one down. Node 1 is the first row.
    for row, turn in ((0, 1), (-1, -1)):
        close(s["ŷ"][row], np.prod(1 / (1 + np.exp(-turn * z[np.array(tree.paths[row]) - 1]))))


def test_the_transformers_changed_arrays_all_have_their_stored_names(lesson):
    run = train(lesson, model="transformer", layers=2, epochs=1)
    assert step_through(lesson, run, "i love you")[1]["changed"].keys() == run.weights.keys()
