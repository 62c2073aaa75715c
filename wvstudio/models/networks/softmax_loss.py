"""The loss −log softmax(y)[target], and its gradient back through the output layer.

`inputs` names what each of that layer's matrices multiplies. The NPLM's y = b + U h + W x has
{"U": h, "W": x}.
"""

from typing import NamedTuple

import numpy as np

from wvstudio.common import Array
from wvstudio.models.noise import alias_table, draw_from, noise_distribution
from wvstudio.models.optimizers import Gradient
from wvstudio.models.weights import Weights

_CACHED_SCORES = 100_000  # how many stay in the cache through the passes of a softmax


class Sample(NamedTuple):
    """The output rows of a batch's negative samples. One drawn twice is scored once."""

    rows: Array  # distinct, and sorted
    repeats: Array  # how often each was drawn


class Proposal:
    """What a sampled softmax draws its candidates from."""

    def __init__(self, counts: Array, samples: int) -> None:
        probabilities = noise_distribution(counts)
        self._table = alias_table(probabilities)
        self._samples = samples
        self.log_expected = np.log(samples * probabilities).astype(np.float32)

    def draw(self, generator: np.random.Generator) -> Sample:
        drawn = draw_from(self._table, generator.bit_generator.random_raw(self._samples))
        return Sample(*np.unique(drawn, return_counts=True))


class Backward(NamedTuple):
    loss: float
    gradients: list[Gradient]  # for b and each matrix
    for_inputs: Weights  # the gradient for each of the inputs


def full_softmax(w: Weights, inputs: Weights, y: Array, targets: Array) -> Backward:
    """`y` (batch, |V| − 1) is large, so it is worked on in place, a block at a time."""
    true = (np.arange(len(targets)), targets)
    true_y = y[true]
    total = np.empty_like(true_y)
    rows = max(1, _CACHED_SCORES // y.shape[1])
    for first in range(0, len(y), rows):
        part = slice(first, first + rows)
        block = y[part]
        peak = block.max(axis=1, keepdims=True)
        block -= peak
        true_y[part] -= peak[:, 0]
        total[part] = np.exp(block, out=block).sum(axis=1)
    loss = float(np.sum(np.log(total) - true_y, dtype=np.float64))

    # The gradient for y is softmax − one-hot. After this line, that is y / total.
    y[true] -= total
    # Dividing the small matrices by the total is quicker than dividing y.
    share = 1 / total[:, None]
    gradients = [Gradient(name, y.T @ (share * values)) for name, values in inputs.items()]
    gradients.append(Gradient("b", share[:, 0] @ y))
    return Backward(loss, gradients, {name: share * (y @ w[name]) for name in inputs})


def sampled_softmax(
    w: Weights, inputs: Weights, y: Array, targets: Array, sample: Sample, log_expected: Array
) -> Backward:
    """The softmax over each target and the candidates, whose scores are `y` (batch, candidates).

    Taking off each candidate's log expected count makes up for sampling (Bengio and Senécal 2003).
    The target is there for certain, so nothing is taken off its score.
    """
    candidates = sample.rows
    own_rows = {name: w[name][targets] for name in inputs}
    true_y = w["b"][targets]
    for name, values in inputs.items():
        true_y += np.einsum("ij,ij->i", values, own_rows[name])
    y += np.log(sample.repeats, dtype=y.dtype) - log_expected[candidates]
    # A candidate that is the target is no negative sample for it.
    nearest = np.minimum(np.searchsorted(candidates, targets), len(candidates) - 1)
    drawn = np.flatnonzero(candidates[nearest] == targets)
    y[drawn, nearest[drawn]] = -np.inf

    peak = np.maximum(y.max(axis=1), true_y)
    y -= peak[:, None]
    d_y = np.exp(y, out=y)
    true_exp = np.exp(true_y - peak)
    total = d_y.sum(axis=1) + true_exp
    loss = float(np.sum(np.log(total) + peak - true_y, dtype=np.float64))

    d_y *= (1 / total)[:, None]
    d_true = (true_exp / total - 1)[:, None]
    rows = np.concatenate([targets, candidates])
    gradients = [Gradient("b", np.concatenate([d_true[:, 0], d_y.sum(axis=0)]), rows)]
    for name, values in inputs.items():
        gradients.append(Gradient(name, np.concatenate([d_true * values, d_y.T @ values]), rows))
    for_inputs = {name: d_true * own_rows[name] + d_y @ w[name][candidates] for name in inputs}
    return Backward(loss, gradients, for_inputs)
