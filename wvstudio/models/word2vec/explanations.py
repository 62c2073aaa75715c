"""The stages of Why? that CBOW and its kin share."""

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr
from wvstudio.models.calibration import tempered
from wvstudio.models.explanation import Explanation, Stage, normalisation, one_hot, one_row, vector
from wvstudio.models.weights import log_sum_exp
from wvstudio.models.word2vec.output_layers import Hierarchical, log_sigmoid
from wvstudio.models.word2vec.window_model import WindowPredictor


def cbow(model: WindowPredictor, context: Array, h: Array, word: int) -> Explanation:
    labels = model.names(context + model.first)
    inputs = model.weights["input"]
    about_inputs = tr("× the input matrix W picks each word's input vector u")
    return Explanation([
        one_hot(labels, context, len(inputs)),
        Stage("vectors", about_inputs, labels, inputs[context]),
        vector("mean", tr("Their mean"), "h", h),
        *output_stages(model, h, word),
    ])  # fmt: skip


def output_stages(model: WindowPredictor, h: Array, word: int) -> list[Stage]:
    """From the vector h to one word's probability."""
    row = word - model.first
    name = model.words[word]
    outputs = model.weights["output"]
    scores = model.layer.scores(outputs, h[None])[0]
    corrected = model.corrected(h[None])[0]
    if isinstance(model.layer, Hierarchical):
        scoring = _path(model.layer, outputs, h, row)
    else:
        title = tr("The word's output vector v; its dot product with h is the score")
        scoring = vector("output", title, name, outputs[row])
    if isinstance(model.layer, Hierarchical) and not (model.is_corrected or model.calibration):
        title = tr(
            "P is the product of the σ on the path, or exp(score). It needs no sum over all words"
        )
        terms = {tr("score"): scores[row], "P": np.exp(scores[row])}
        return [scoring, one_row("product", title, name, terms)]
    stages = [scoring, vector("scores", tr("The same for every word"), tr("score"), scores)]
    if model.is_corrected:
        title = tr("Corrected for sampling: score + log q − log keep")
        values = [scores[row], model.layer.log_noise[row], model.log_keep[row], corrected[row]]
        columns = (tr("score"), "log q", "log keep", tr("corrected"))
        stages.append(
            Stage("correction", title, [name], np.array([values]), columns, is_folded=True)
        )
    return stages + to_probability(model, name, corrected, row)


def to_probability(model: WindowPredictor, name: str, scores: Array, row: int) -> list[Stage]:
    """The softmax of the model's scores, and then the tempering, if there is any."""
    own = normalisation(name, scores, row)
    if not model.calibration:
        return [own]
    tau = model.calibration.tau
    log_answers = scores - log_sum_exp(scores)
    products = np.exp(tempered(log_answers.astype(np.float64), model.log_unigram, tau))
    title = tr(
        "Tempered: P(w) × (the model's P / P(w))^τ, normalised. τ and the window for answering "
        "({window} a side) did best on held-out text. A τ under 1 makes the model less sure",
        window=model.window,
    )
    terms = {"P(w)": np.exp(model.log_unigram[row]), tr("the model's P"): np.exp(log_answers[row])}
    terms |= {"τ": tau, "P": products[row] / products.sum()}
    return [own, one_row("tempering", title, name, terms)]


def _path(tree: Hierarchical, outputs: Array, h: Array, row: int) -> Stage:
    nodes, turns = (each[row][::-1] for each in tree.paths)  # from the root down
    on_path = turns != 0
    turns = turns[on_path]
    dots = outputs[nodes[on_path]] @ h
    return Stage(
        "path",
        tr("Down the tree to the word: the score is the sum of log σ(turn × v · h)"),
        [str(depth + 1) for depth in range(len(turns))],
        np.column_stack([dots, turns, log_sigmoid(turns * dots)]),
        ("v · h", tr("turn"), "log σ"),
    )
