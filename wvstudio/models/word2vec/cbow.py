"""CBOW: h is the mean of the context's input vectors, and score(w) = u_w · h."""

from functools import partial

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import later, tr
from wvstudio.models import explaining
from wvstudio.models.explaining import Explanation, Stage
from wvstudio.models.family import Family
from wvstudio.models.optimizers import Gradient
from wvstudio.models.predicting import Gap
from wvstudio.models.word2vec import window_model
from wvstudio.models.word2vec.examples import Windows
from wvstudio.models.word2vec.output_layers import Hierarchical, log_sigmoid
from wvstudio.models.word2vec.window_model import WindowModel, WindowPredictor


def context_mean(inputs: Array, contexts: Array) -> Array:
    present = (contexts >= 0).astype(inputs.dtype)
    return np.einsum("bc,bcd->bd", present / present.sum(axis=1, keepdims=True), inputs[contexts])


class Cbow(WindowModel):
    averages = True

    def loss_and_gradients(self, batch: Windows) -> tuple[float, list[Gradient]]:
        h = context_mean(self.weights["input"], batch.contexts)
        loss, d_h, for_outputs = self.layer.loss(
            self.weights["output"], h, batch.centres, batch.noise
        )
        example, slot = np.nonzero(batch.contexts >= 0)
        sizes = np.bincount(example)[example].astype(h.dtype)
        # Each word's exact share is 1 / size. A step `size` times as long learns much faster.
        shares = d_h[example] / sizes[:, None]
        return loss, [
            for_outputs,
            Gradient("input", shares, batch.contexts[example, slot], stride=sizes),
        ]


class CbowPredictor(WindowPredictor):
    def blank_scores(self, contexts: Array) -> Array:
        return self.corrected(context_mean(self.weights["input"], contexts))

    def explain(self, gap: Gap, word: int) -> Explanation:
        context = self.context(gap)
        row = word - self.first
        name = self.words[word]
        labels = self.names(context + self.first)
        inputs = self.weights["input"]
        outputs = self.weights["output"]
        h = context_mean(inputs, context[None])
        scores = self.layer.scores(outputs, h)[0]
        corrected = self.corrected(h)[0]
        if isinstance(self.layer, Hierarchical):
            nodes, signs = (each[row][::-1] for each in self.layer.paths)
            nodes = nodes[signs != 0]
            signs = signs[signs != 0]
            dots = outputs[nodes] @ h[0]
            scoring = Stage(
                "path",
                tr("Down the tree to the word: the score is the sum of log σ(turn × u · h)"),
                [str(depth + 1) for depth in range(len(nodes))],
                np.column_stack([dots, signs, log_sigmoid(signs * dots)]),
                ("u · h", tr("turn"), "log σ"),
            )
        else:
            title = tr("The word's output vector u; its dot product with h is the score")
            scoring = explaining.vector("output", title, name, outputs[row])
        terms = [scores[row], self.layer.log_noise[row], self.log_keep[row], corrected[row]]
        return Explanation([
            explaining.one_hot(labels, context, len(inputs)),
            Stage("vectors", tr("× the input matrix picks each word's input vector"), labels, inputs[context]),
            explaining.vector("mean", tr("Their mean"), "h", h[0]),
            scoring,
            explaining.vector("scores", tr("The same for every word"), tr("score"), scores),
            Stage("correction", tr("Corrected for sampling: score + log q − log keep"), [name],
                  np.array([terms]), (tr("score"), "log q", "log keep", tr("corrected"))),
            explaining.normalisation(name, corrected, row),
        ])  # fmt: skip


FAMILY = Family(
    name="cbow",
    title=later("CBOW"),
    formula="P(w | context) ∝ exp(u<sub>w</sub> · h)",
    about=later("Predicts a word from h, the mean input vector of the words around it."),
    model=Cbow,
    predictor=CbowPredictor,
    defaults=partial(window_model.defaults, step_size=0.05, pace=10_000),
    shapes=window_model.shapes,
    flops=partial(window_model.flops, averages=True),
    loss=later("output loss"),
)
