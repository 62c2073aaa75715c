"""Makes an answer as sure as it deserves to be, by a narrower window and by tempering.

    P(w | context) ∝ P(w) × (P_model(w | context) / P(w))^τ

Skip-gram takes a dozen context words for independent witnesses, and is far too sure. CBOW's mean of
a wide window is too vague. The wide window is good for their vectors, so training keeps it, and the
window for answering is chosen with τ on held-out text.
"""

from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array

TAUS = np.arange(1, 61) / 20  # those that are tried: 0.05 to 3
_BIN_WIDTH = 0.05  # of log lifts
_BINS = 2000
_DECAY = np.exp(-np.outer(_BIN_WIDTH * np.arange(_BINS), TAUS))  # (bins, τ)


@dataclass(frozen=True)
class Calibration:
    window: int  # the words on each side that an answer reads
    tau: float

    def fits(self, trained_window: int) -> bool:
        return 1 <= self.window <= trained_window and TAUS[0] <= self.tau <= TAUS[-1]


def tempered(log_answers: Array, log_prior: Array, tau: float) -> Array:
    """log P(w | context), up to a constant. τ = 0 gives the unigram, and τ = 1 the model's own."""
    return log_prior + tau * (log_answers - log_prior)


def loss_by_tau(log_answers: Array, log_prior: Array, true: Array) -> Array:
    """The summed −log P of the true words for each of `TAUS`, from `log_answers` (blanks, |V|).

    Each τ needs a normaliser Σ P(w) lift(w)^τ. Words of nearly equal lift are pooled in bins, so
    that all τ together cost one pass over the vocabulary.
    """
    prior = np.exp(log_prior).astype(np.float64)
    log_lifts = log_answers - log_prior
    below_peak = log_lifts.max(axis=1, keepdims=True) - log_lifts
    bins = np.minimum(below_peak / _BIN_WIDTH + 0.5, _BINS - 1).astype(np.intp)
    pooled = np.array([np.bincount(row, prior, _BINS) for row in bins]).reshape(-1, _BINS)
    of_true_words = below_peak[np.arange(len(true)), true]
    losses = np.log(pooled @ _DECAY) - log_prior[true, None] + TAUS * of_true_words[:, None]
    return losses.sum(axis=0)
