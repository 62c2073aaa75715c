"""Ordered CBOW: CBOW with the position weights of Mnih and Kavukcuoglu 2013, "Learning word
embeddings efficiently with noise-contrastive estimation".

    h = the mean of d_p ⊙ u_p over the 2c positions p around the blank
    P(w | context) = softmax(z)[w], where z[w] = v_w · h

    input     (|V| + 3, dimensions)    a row u for `<s>`, `</s>`, `<unk>` and each word
    places    (2c, dimensions)         a row d for each position, from left to right
    output    (|V|, dimensions)        a row v for each word
    counts    (|V|,)                   for sampling, and the correction for it

No context word is skipped, as that would shift the positions. Markers pad the sentence.
"""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import NoAnswerError
from wvstudio.i18n import tr, tr_noop
from wvstudio.models.diagram import Diagram
from wvstudio.models.explanation import Explanation, Stage, vector
from wvstudio.models.family import Family
from wvstudio.models.optimizers import Gradient
from wvstudio.models.predictor import Cloze
from wvstudio.models.weights import Shapes, softmax
from wvstudio.models.word2vec import diagrams, explanations, formulas, window_model
from wvstudio.models.word2vec.examples import OrderedSampler, Windows, offsets
from wvstudio.models.word2vec.window_model import WindowModel, WindowPredictor
from wvstudio.settings import Training
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD, START_ID

_POSITION_RATE_SCALE = 0.15  # every example moves every d, so their learning rate is lower
HIDDEN = -1  # in a context: a position that the question does not show


def shapes(settings: Training, size: int) -> Shapes:
    own = {"input": (size, settings.dim), "places": (2 * settings.window, settings.dim)}
    return window_model.shapes(settings, size) | own


def forward(d: Array, u: Array) -> Array:
    """h (batch, dimensions), from the context's input vectors u (batch, 2c, dimensions)."""
    return (d * u).mean(axis=1)


class Ordered(WindowModel):
    averages = True
    has_kernel = True
    first_input = START_ID
    sampler_class = OrderedSampler
    demo_learning_rate_scale = 4.0
    start_epochs = 1.0  # it has few to begin with

    def __init__(self, settings: Training, text: Passages) -> None:
        super().__init__(settings, text)
        if self.kernel:
            self.weights["places"] = self.kernel.use_position_weights(_POSITION_RATE_SCALE)
        else:
            self.weights["places"] = np.empty(shapes(settings, text.size)["places"], np.float32)
        self.weights["places"][:] = 1  # so it starts as plain CBOW

    def loss_and_gradients(self, batch: Windows) -> tuple[float, list[Gradient]]:
        d = self.weights["places"]
        u = self.weights["input"][batch.contexts]
        loss, for_h, for_outputs = self.layer.loss(
            self.weights["output"], forward(d, u), batch.centres, batch.noise
        )
        width = len(d)
        for_products = for_h[:, None, :] / width
        for_u = (for_products * d).reshape(-1, self.settings.dim)
        for_d = (for_products * u).sum(axis=0)
        # As in CBOW, the steps are `width` times as long as each position's exact share.
        u_scale = np.full(len(for_u), width, u.dtype)
        d_scale = np.full(width, width * _POSITION_RATE_SCALE, u.dtype)
        for_inputs = Gradient("input", for_u, batch.contexts.ravel(), u_scale)
        return loss, [for_outputs, for_inputs, Gradient("places", for_d, rate_scale=d_scale)]


class OrderedPredictor(WindowPredictor):
    ignores_order = False

    def reads(self, cloze: Cloze) -> list[int]:
        return Cloze(cloze.certain_ids, cloze.blank).around(self.settings.window)

    def context(self, cloze: Cloze) -> Array:
        """An id for each of the 2c positions."""
        if not self.reads(cloze):
            raise NoAnswerError(tr("There is no context left to read."))
        reach = self.settings.window
        return Cloze(cloze.certain_ids, cloze.blank).window(reach, HIDDEN)[reach + offsets(reach)]

    def contexts(self, clozes: Sequence[Cloze], window: int) -> Array:
        return np.array([self.context(cloze) for cloze in clozes])

    def _inputs(self, contexts: Array) -> Array:
        """u for each position. A hidden position adds nothing to h."""
        return self.weights["input"][contexts] * (contexts != HIDDEN)[..., None]

    def blank_scores(self, contexts: Array) -> Array:
        return self.corrected(forward(self.weights["places"], self._inputs(contexts)))

    def explain(self, cloze: Cloze, word: int) -> Explanation:
        context = self.context(cloze)
        names = ["…" if each == HIDDEN else self.words[each] for each in context]
        u = self._inputs(context)
        d = self.weights["places"]
        h = forward(d, u[None])[0]
        positions = diagrams.position_labels(self.settings.window)
        labels = [f"{position} {name}" for position, name in zip(positions, names, strict=True)]
        return Explanation([
            Stage("vectors", tr("The input vector u of the word at each position"), labels, u),
            Stage("places", tr("Each position's own weights d"), positions, d),
            Stage("products", tr("Their products d ⊙ u, number by number"), labels, d * u),
            vector("mean", tr("Their mean"), "h", h),
            self._contributions(labels, d * u / len(d), word - self.first),
            *explanations.output_stages(self, h, word),
        ])  # fmt: skip

    def _contributions(self, labels: Sequence[str], shares: Array, row: int) -> Stage:
        """What each position's share of h does for one word."""
        h = shares.sum(axis=0)
        score = partial(self.layer.scores, self.weights["output"], words=np.array([row]))
        # Where the score is a dot product, this difference is the share's own dot product with v.
        added = score(h[None]) - score(h - shares)
        without = softmax(self.corrected(h - shares))[:, row]
        title = tr("What each position adds to the word's score, and the word's P without it")
        values = np.column_stack([added, without])
        return Stage("contributions", title, labels, values, (tr("adds"), tr("P without")))

    def diagram(self, cloze: Cloze, word: int, negative_ids: Sequence[int] = ()) -> Diagram:
        context = self.context(cloze)
        h = forward(self.weights["places"], self._inputs(context)[None])[0]
        return diagrams.ordered(self, context, h, word, negative_ids)

    def remarks(self, cloze: Cloze) -> list[str]:
        remarks = super().remarks(cloze)
        if HIDDEN in self.context(cloze):
            remarks.append(
                tr("It was trained on whole windows, and this question hides some positions.")
            )
        return remarks

    def vectors(self) -> dict[str, Array]:
        return super().vectors() | {"input": self.weights["input"][FIRST_WORD:]}


def _defaults(given: Training, words: int, size: int) -> dict[str, Any]:
    values = window_model.defaults(given, words, size, learning_rate=0.05, epoch_scale=10_000)
    values["shared_noise"] = False
    if values["output_layer"] == "softmax":  # a tiny text, which the model should memorise
        return values
    return values | {
        "window": 5,
        "negatives": 17,  # with the true word, three of the kernel's groups of six
        "learning_rate": 0.075,
        "batch": 16,  # the steps of a batch add up, and the markers are in most of them
        # It overfits much sooner than plain CBOW, and then guesses worse.
        "epochs": max(round(1000 / math.sqrt(words)), 5 if words < 10_000_000 else 3),
        "subsample": 0.0 if words < 5_000_000 else 3e-3,
    }


FAMILY = Family(
    name="ordered",
    title=tr_noop("Ordered CBOW"),
    formula=formulas.ordered,
    about=tr_noop(
        "CBOW that knows word order: each position p weighs its word's vector in its own way."
    ),
    model=Ordered,
    predictor=OrderedPredictor,
    defaults=_defaults,
    shapes=shapes,
    flops=partial(window_model.flops, averages=True),
    loss=tr_noop("output loss"),
)
