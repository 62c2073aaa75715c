"""Skip-gram, of Mikolov, Sutskever, Chen, Corrado and Dean 2013, "Distributed representations of
words and phrases and their compositionality".

    P(w′ | w) = softmax(z)[w′], where z[w′] = v_w′ · u_w, for each word w′ near w
    P(w | context) ∝ P(w) Π P(w′ | w), by Bayes

    input     (|V|, dimensions)    W, a row u for each word
    output    (|V|, dimensions)    W′, a row v for each word
    counts    (|V|,)               for sampling, and the correction for it

Windows are symmetric, so training takes the pairs the other way round: every word of a window
predicts its centre. They then share one path through the tree, or one set of noise words.
"""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from wvstudio.common import Array, Check
from wvstudio.i18n import tr, tr_noop
from wvstudio.models.diagram import Diagram
from wvstudio.models.explanation import Explanation, Stage
from wvstudio.models.family import Family
from wvstudio.models.optimizers import Gradient
from wvstudio.models.predictor import Cloze
from wvstudio.models.weights import log_sum_exp, softmax
from wvstudio.models.word2vec import diagrams, explanations, formulas, window_model
from wvstudio.models.word2vec.examples import OutwardSampler, Windows, offsets
from wvstudio.models.word2vec.subword_model import SubwordModel
from wvstudio.models.word2vec.window_model import WindowModel, WindowPredictor
from wvstudio.settings import Training

# Bayes needs a normaliser for every w, which is a |V|² job. Above these sizes of vocabulary,
# the symmetry of windows stands in for it.
BAYES_IN_TRAINING = 1_000
BAYES_AT_MOST = 20_000
_BLOCK = 128  # words whose normalisers are worked out at once


def _pair_loss(
    model: WindowModel, rows: Array, targets: Array, noise: Array
) -> tuple[float, list[Gradient]]:
    """For pairs in which the input vector of a row predicts a target."""
    w = model.weights
    loss, d_u, for_outputs = model.layer.loss(w["output"], w["input"][rows], targets, noise)
    return loss, [for_outputs, Gradient("input", d_u, rows)]


class Skipgram(WindowModel):
    averages = False
    has_kernel = True

    def loss_and_gradients(self, batch: Windows) -> tuple[float, list[Gradient]]:
        example, slot = np.nonzero(batch.contexts >= 0)
        rows = batch.contexts[example, slot]
        return _pair_loss(self, rows, batch.centres[example], batch.noise[example])

    def batch_around(self, windows: Windows, chosen: int) -> Windows:
        """The pairs in which this word predicts its context. Training meets one in each window near it."""
        near = chosen + offsets(self.settings.window)
        near = near[(near >= 0) & (near < len(windows))]
        return replace(windows[near], contexts=np.full((len(near), 1), windows.centres[chosen]))


class SubwordSkipgram(SubwordModel):
    """Here the centre does predict its context, so its u is put together only once."""

    averages = False
    has_kernel = True
    sampler_class = OutwardSampler

    def loss_and_gradients(self, batch: Windows) -> tuple[float, list[Gradient]]:
        return self.through_subwords(batch.centres, self._loss_of_words, batch)

    def _loss_of_words(self, batch: Windows) -> tuple[float, list[Gradient]]:
        example, slot = np.nonzero(batch.contexts >= 0)
        targets = batch.contexts[example, slot]
        return _pair_loss(self, batch.centres[example], targets, batch.noise[example, slot])


class SkipgramPredictor(WindowPredictor):
    predicts_around = True

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._blocks: list[Array] = []  # of normalisers, kept so that a cancelled job goes on later
        self._adding = threading.Lock()

    @property
    def _by_bayes(self) -> bool:
        """Fixed for a predictor's whole life, so that an answer never changes."""
        limit = BAYES_IN_TRAINING if self.in_training else BAYES_AT_MOST
        return len(self.weights["input"]) <= limit

    @property
    def _words_left(self) -> int:
        return len(self.weights["input"]) - _BLOCK * len(self._blocks) if self._by_bayes else 0

    @property
    def is_ready(self) -> bool:
        return self._words_left <= BAYES_IN_TRAINING

    def prepare(self, check: Check) -> None:
        while self._words_left > 0:
            check()
            with self._adding:  # several threads may be preparing
                if self._words_left > 0:
                    first = _BLOCK * len(self._blocks)
                    inputs = self.weights["input"][first : first + _BLOCK]
                    self._blocks.append(log_sum_exp(self.corrected(inputs)))

    @cached_property
    def _normalisers(self) -> Array:
        """For each w, log Σ_w′ of the corrected scores."""
        self.prepare(lambda: None)
        return np.concatenate(self._blocks)

    @cached_property
    def _log_prior(self) -> Array:
        counts = self.weights["counts"] + 1e-9
        return np.log(counts / counts.sum())

    def _log_factors(self, words: Array) -> Array:
        """(context words, |V|): each context word's factor for every w."""
        inputs = self.weights["input"]
        if self._by_bayes:  # P(w′ | w)
            return self.corrected(inputs, words).T - self._normalisers
        scores = self.corrected(inputs[words])  # P(w | w′) / P(w)
        return scores - log_sum_exp(scores)[:, None] - self._log_prior

    def blank_scores(self, contexts: Array) -> Array:
        words = np.unique(contexts[contexts >= 0])
        times = (contexts[:, :, None] == words).sum(axis=1, dtype=np.float64)
        return self._log_prior + times @ self._log_factors(words)

    def around(self, word: int) -> Array:
        """Skip-gram's own direction."""
        u = self.weights["input"][[word - self.first]]
        return softmax(self.corrected(u)[0])

    def explain(self, cloze: Cloze, word: int) -> Explanation:
        context = self.context(cloze)
        name = self.words[word]
        names = self.names(context + self.first)
        labels = [f"P({each} | {name})" for each in names]
        around = self.around(word)[context]
        own_direction = Stage(
            "around",
            tr(
                "Skip-gram's own direction. Naive Bayes takes the context's words as independent, and multiplies"
            ),
            [*labels, f"P({', '.join(names)} | {name})"],
            np.r_[around, around.prod()][:, None],
            ("P",),
        )
        title = tr("By Bayes: P(w) × P(w′ | w) for each context word w′")
        if not self._by_bayes:
            title = tr(
                "By the symmetry of windows: P(w) × P(w | w′) / P(w) for each context word w′"
            )
            labels = [f"P({name} | {each}) / P({name})" for each in names]
        row = word - self.first
        logs = np.vstack([self._log_prior, self._log_factors(context)])
        values = np.column_stack([np.exp(logs[:, row]), logs[:, row]])
        factors = Stage("factors", title, [f"P({name})", *labels], values, (tr("factor"), "log"))
        ending = explanations.to_probability(self, name, logs.sum(axis=0), row)
        return Explanation([own_direction, factors, *ending])

    def diagram(self, cloze: Cloze, word: int, negative_ids: Sequence[int] = ()) -> Diagram:
        return diagrams.skipgram(self, self.context(cloze), word, negative_ids)


def _defaults(given: Training, words: int, size: int) -> dict[str, Any]:
    """A wide window puts words of one topic together: a general with his battles."""
    usual = window_model.defaults(given, words, size, learning_rate=0.025, epoch_scale=6_000)
    better = {
        "window": 6 if words < 200_000 else 12 if words < 8_000_000 else 8,
        "subsample": 2e-4,
        "epochs": max(3, round(1400 / words ** (1 / 3))),
    }
    return window_model.defaults_for_vectors(given, words, size, usual, better)


FAMILY = Family(
    name="skipgram",
    title=tr_noop("Skip-gram"),
    formula=formulas.skipgram,
    about=tr_noop("Predicts the words around a word w."),
    model=Skipgram,
    subword_model=SubwordSkipgram,
    predictor=SkipgramPredictor,
    defaults=_defaults,
    shapes=window_model.shapes,
    flops=partial(window_model.flops, averages=False),
    loss=tr_noop("output loss"),
)
