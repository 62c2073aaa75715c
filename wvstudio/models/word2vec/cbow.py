"""CBOW, of Mikolov, Chen, Corrado and Dean 2013, "Efficient estimation of word representations".

h = the mean of the input vectors u of the words around the blank
P(w | context) = softmax(z)[w], where z[w] = v_w · h

input     (|V|, dimensions)    W, a row u for each word
output    (|V|, dimensions)    W′, a row v for each word
counts    (|V|,)               for sampling, and the correction for it
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr_noop
from wvstudio.models.diagram import Diagram
from wvstudio.models.explanation import Explanation
from wvstudio.models.family import Family
from wvstudio.models.optimizers import Gradient
from wvstudio.models.predictor import Cloze
from wvstudio.models.word2vec import diagrams, explanations, formulas, window_model
from wvstudio.models.word2vec.examples import Windows
from wvstudio.models.word2vec.subword_model import SubwordModel
from wvstudio.models.word2vec.window_model import WindowModel, WindowPredictor
from wvstudio.settings import Training


def forward(inputs: Array, contexts: Array) -> Array:
    """h (batch, dimensions), from contexts (batch, 2c) that are padded with -1."""
    present = (contexts >= 0).astype(inputs.dtype)
    shares = present / present.sum(axis=1, keepdims=True)
    return np.einsum("bc,bcd->bd", shares, inputs[contexts])


class Cbow(WindowModel):
    averages = True
    has_kernel = True

    def loss_and_gradients(self, batch: Windows) -> tuple[float, list[Gradient]]:
        h = forward(self.weights["input"], batch.contexts)
        loss, d_h, for_outputs = self.layer.loss(
            self.weights["output"], h, batch.centres, batch.noise
        )
        example, slot = np.nonzero(batch.contexts >= 0)
        sizes = np.bincount(example)[example].astype(h.dtype)
        # Each word's exact share is 1 / size. A step `size` times as long learns much faster.
        shares = d_h[example] / sizes[:, None]
        return loss, [
            for_outputs,
            Gradient("input", shares, batch.contexts[example, slot], rate_scale=sizes),
        ]


class SubwordCbow(SubwordModel, Cbow):
    has_kernel = True

    def loss_and_gradients(self, batch: Windows) -> tuple[float, list[Gradient]]:
        return self.through_subwords(batch.contexts, super().loss_and_gradients, batch)


class CbowPredictor(WindowPredictor):
    def blank_scores(self, contexts: Array) -> Array:
        return self.corrected(forward(self.weights["input"], contexts))

    def explain(self, cloze: Cloze, word: int) -> Explanation:
        context = self.context(cloze)
        h = forward(self.weights["input"], context[None])[0]
        return explanations.cbow(self, context, h, word)

    def diagram(self, cloze: Cloze, word: int, negative_ids: Sequence[int] = ()) -> Diagram:
        context = self.context(cloze)
        h = forward(self.weights["input"], context[None])[0]
        return diagrams.cbow(self, context, h, word, negative_ids)


def _defaults(given: Training, words: int, size: int) -> dict[str, Any]:
    """A narrow window puts words of one kind together: a general with other generals."""
    usual = window_model.defaults(given, words, size, learning_rate=0.05, epoch_scale=10_000)
    is_large = words >= 3_000_000
    better = {
        "window": 8 if is_large else 5,
        "subsample": 2e-4 if is_large else 5e-4,
        "epochs": max(3, round(2100 / words ** (1 / 3))),
    }
    return window_model.defaults_for_vectors(given, words, size, usual, better)


FAMILY = Family(
    name="cbow",
    title=tr_noop("CBOW"),
    formula=formulas.cbow,
    about=tr_noop("Predicts a word w from the words around it."),
    model=Cbow,
    subword_model=SubwordCbow,
    predictor=CbowPredictor,
    defaults=_defaults,
    shapes=window_model.shapes,
    flops=partial(window_model.flops, averages=True),
    loss=tr_noop("output loss"),
)
