"""Fits the exponents of a product of models: P(w) = Π P_i(w)^λ_i / Z.

The mean of −log P(true word) is convex in λ, so Newton's method finds the best λ in a few steps.
Z sums over every word at every blank, which is too much to keep. So each blank keeps only some
candidates: all likely words, and an even sample of the rest, each standing for several.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wvstudio.common import Array
from wvstudio.models.weights import log_sum_exp, softmax

CANDIDATES = 400
_PULL = 10.0  # towards the first guess, so that a handful of blanks cannot lead far from it
_MOST_STEPS = 30


class Candidates(NamedTuple):
    """The words that are kept for some blanks. At each, the true word comes first."""

    logs: Array  # (blanks, models, candidates): log P_i
    log_weights: Array  # (blanks, candidates): log of how many words each stands for


def candidates(logs: Array, true: Array, guess: Array) -> Candidates:
    """From `logs` (blanks, models, |V|), the true words, and a first guess at λ."""
    blanks, models, size = logs.shape
    kept = np.zeros((blanks, models, CANDIDATES + 1), np.float32)
    log_weights = np.full((blanks, CANDIDATES + 1), -np.inf, np.float32)
    for blank, word in enumerate(true):
        chances = np.ones(size)
        if size > CANDIDATES:
            likely = softmax(guess @ logs[blank])
            flatter = np.sqrt(likely)  # the fitted λ may favour other words than the guess does
            chances = np.minimum(1, CANDIDATES * (likely + flatter / flatter.sum()) / 2)
        chances[word] = 0
        # A word is taken whenever the running sum of the chances passes a whole number.
        others = np.flatnonzero(np.diff(np.floor(np.cumsum(chances) + 0.5), prepend=0))
        chances[word] = 1
        words = np.r_[word, others]
        kept[blank, :, : len(words)] = logs[blank][:, words]
        log_weights[blank, : len(words)] = -np.log(chances[words])
    return Candidates(kept, log_weights)


def _loss_and_slopes(found: Candidates, exponents: Array) -> tuple[float, Array, Array]:
    """The summed −log P of the true words, its gradient, and its second derivatives."""
    logs = found.logs.astype(np.float64)
    scores = exponents @ logs + found.log_weights
    shares = softmax(scores)[:, None, :]
    spread = logs - (shares * logs).sum(axis=2, keepdims=True)  # from each model's expected log
    loss = float(np.sum(log_sum_exp(scores) - scores[:, 0]))
    covariances = (shares * spread) @ spread.transpose(0, 2, 1)
    return loss, -spread[:, :, 0].sum(axis=0), covariances.sum(axis=0)


def search(found: list[Candidates], guess: Array) -> Iterator[Array]:
    """Yields the best λ so far after every batch, so that the caller can stop. The last is best."""
    best = guess
    lowest = np.inf
    step: Array = np.zeros(len(guess))
    for _ in range(_MOST_STEPS):
        tried = best - step
        loss = _PULL * np.sum((tried - guess) ** 2) / 2
        gradient = _PULL * (tried - guess)
        curvature = _PULL * np.eye(len(guess))
        for batch in found:
            own_loss, own_gradient, own_curvature = _loss_and_slopes(batch, tried)
            loss += own_loss
            gradient += own_gradient
            curvature += own_curvature
            yield best
        if loss < lowest:
            best = tried
            lowest = loss
            step = np.linalg.solve(curvature, gradient)
        else:  # it went too far
            step = step / 2
        if np.abs(step).max() < 1e-4:
            break
    yield best
