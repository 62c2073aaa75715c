"""Skip-gram: P(c | w) = softmax(u · v_w)[c], for each word c near w.

Windows are symmetric, so training takes the pairs the other way round: every word of a window
predicts its centre. They then share one path through the tree, or one set of noise words.
"""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import later, tr
from wvstudio.models import explaining
from wvstudio.models.explaining import Explanation, Stage
from wvstudio.models.family import Family
from wvstudio.models.optimizers import Gradient
from wvstudio.models.predicting import Gap
from wvstudio.models.weights import log_sum_exp, softmax
from wvstudio.models.word2vec import window_model
from wvstudio.models.word2vec.examples import Windows
from wvstudio.models.word2vec.window_model import WindowModel, WindowPredictor

BAYES_AT_ONCE = 1_000  # words; the normaliser is a |V|² job
BAYES_AT_MOST = 20_000


class Skipgram(WindowModel):
    averages = False

    def loss_and_gradients(self, batch: Windows) -> tuple[float, list[Gradient]]:
        example, slot = np.nonzero(batch.contexts >= 0)
        rows = batch.contexts[example, slot]
        loss, d_v, for_outputs = self.layer.loss(
            self.weights["output"],
            self.weights["input"][rows],
            batch.centres[example],
            batch.noise[example],
        )
        return loss, [for_outputs, Gradient("input", d_v, rows)]


class SkipgramPredictor(WindowPredictor):
    _normalisers: Array | None = None  # log Σ_c of the corrected scores, for each w

    def prepare(self, check: Callable[[], None]) -> None:
        inputs = self.weights["input"]
        if self._normalisers is None and len(inputs) <= BAYES_AT_MOST:
            parts = []
            for start in range(0, len(inputs), 128):
                check()
                parts.append(log_sum_exp(self.corrected(inputs[start : start + 128])))
            self._normalisers = np.concatenate(parts)

    @cached_property
    def _log_prior(self) -> Array:
        counts = self.weights["counts"] + 1e-9
        return np.log(counts / counts.sum())

    def _factors(self, words: Array) -> tuple[Array, bool]:
        """For each context word c, its log factor for every w; and whether they are by Bayes."""
        inputs = self.weights["input"]
        if len(inputs) <= BAYES_AT_ONCE:
            self.prepare(lambda: None)
        if (normalisers := self._normalisers) is not None:
            return self.corrected(inputs, words).T - normalisers, True
        scores = self.corrected(inputs[words])
        return scores - log_sum_exp(scores)[:, None] - self._log_prior, False

    def blank_scores(self, contexts: Array) -> Array:
        words = np.unique(contexts[contexts >= 0])
        times = (contexts[:, :, None] == words).sum(axis=1, dtype=np.float64)
        return self._log_prior + times @ self._factors(words)[0]

    def around(self, word: int) -> Array:
        """P(c | word) for every c: skip-gram's own direction."""
        return softmax(self.corrected(self.weights["input"][[word - self.first]])[0])

    def explain(self, gap: Gap, word: int) -> Explanation:
        context = self.context(gap)
        row = word - self.first
        name = self.words[word]
        factors, by_bayes = self._factors(context)
        labels = self.names(context + self.first)
        if by_bayes:
            title = tr("By Bayes: P(w) × P(c | w) for each context word c")
            labels = [f"P({label} | {name})" for label in labels]
        else:
            title = tr("By the symmetry of windows: P(w) × P(w | c) / P(w) for each context word c")
            labels = [f"P({name} | {label}) / P({name})" for label in labels]
        logs = np.r_[self._log_prior[row], factors[:, row]]
        values = np.column_stack([np.exp(logs), logs])
        return Explanation([
            Stage("factors", title, [f"P({name})", *labels], values, (tr("factor"), "log")),
            explaining.normalisation(name, self._log_prior + factors.sum(axis=0), row),
        ])  # fmt: skip


FAMILY = Family(
    name="skipgram",
    title=later("Skip-gram"),
    formula="P(c | w) ∝ exp(u<sub>c</sub> · v<sub>w</sub>)",
    about=later("Predicts each nearby word c from the word w."),
    model=Skipgram,
    predictor=SkipgramPredictor,
    defaults=partial(window_model.defaults, step_size=0.025, pace=6_000),
    shapes=window_model.shapes,
    flops=partial(window_model.flops, averages=False),
    loss=later("output loss"),
)
