"""The stages that Why? shows for the NPLM and SENNA."""

from collections.abc import Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr
from wvstudio.models.explanation import Explanation, Stage, normalisation, one_hot, vector
from wvstudio.models.weights import Weights


def nplm(
    w: Weights, words: Sequence[str], history: Array, word: int, x: Array, h: Array, y: Array
) -> Explanation:
    labels = [words[each] for each in history]
    row = word - 1
    direct = w["W"][row] @ x if "W" in w else 0
    terms = np.array([[w["b"][row], w["U"][row] @ h, direct, y[row]]])
    return Explanation([
        one_hot(labels, history, len(words)),
        Stage("vectors", tr("× C picks each word's vector"), labels, x.reshape(len(labels), -1)),
        vector("x", tr("Joined end to end"), "x", x),
        vector("hidden", tr("The hidden layer, tanh(d + H x)"), "h", h),
        vector("scores", tr("A score for every word, b + U h + W x"), "y", y),
        Stage("terms", tr("This word's score"), [words[word]], terms, ("b", "U h", "W x", "y")),
        normalisation(words[word], y, row),
    ])  # fmt: skip


def senna(w: Weights, window: Sequence[str], x: Array, h: Array, f: float) -> Explanation:
    centre = window[len(window) // 2]
    about_score = tr("The score is a · h. It ranks words, and is no probability.")
    return Explanation([
        Stage("vectors", tr("The window's vectors, joined into x"), window, x.reshape(len(window), -1)),
        vector("hidden", tr("The hidden layer, hardtanh(d + H x)"), "h", h),
        vector("a", tr("The output weights"), "a", w["a"]),
        Stage("score", about_score, [centre], np.array([[f]]), ("f",)),
    ])  # fmt: skip
