"""The three ways in which CBOW and skip-gram turn a vector h into a word.

h          (batch, dimensions)
v          (|V|, dimensions)       the output vectors
targets    (batch,)                rows of v
noise      (batch, k)              rows of v, for negative sampling
"""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from wvstudio.common import Array
from wvstudio.models.noise import noise_distribution
from wvstudio.models.optimizers import Gradient

Backward = tuple[float, Array, Gradient]  # the summed loss, and its gradients for h and for v
_FEW_ROWS = 24


def log_sigmoid(x: Array) -> Array:
    return np.minimum(x, 0) - np.log1p(np.exp(-np.abs(x)))


class OutputLayer(ABC):
    def __init__(self, counts: Array) -> None:
        self.counts = counts

    @abstractmethod
    def loss(self, v: Array, h: Array, targets: Array, noise: Array) -> Backward:
        """For each row of h predicting its target."""

    def scores(self, v: Array, h: Array, words: Array | slice = slice(None)) -> Array:
        """A score for these words, for each row of h."""
        if len(h) <= _FEW_ROWS:  # BLAS takes half the time this way round
            return np.ascontiguousarray((v[words] @ h.T).T)
        return h @ v[words].T

    @cached_property
    def log_noise(self) -> Array:
        """What must be added to the scores to make their softmax a probability."""
        return np.zeros(len(self.counts), np.float32)


class FullSoftmax(OutputLayer):
    """−log softmax(v h)[target]: exact, at the cost of a score for every word."""

    def loss(self, v: Array, h: Array, targets: Array, noise: Array) -> Backward:
        true = np.arange(len(h)), targets
        scores = h @ v.T
        scores -= scores.max(axis=1, keepdims=True)
        errors = np.exp(scores)
        total = errors.sum(axis=1)
        errors /= total[:, None]
        errors[true] -= 1
        loss = float(np.sum(np.log(total) - scores[true], dtype=np.float64))
        return loss, errors @ v, Gradient("output", errors.T @ h)


def _logistic(v: Array, h: Array, rows: Array, signs: Array) -> Backward:
    """−Σ log σ(sign × v·h) over each example's rows. A sign of 0 marks padding."""
    chosen = v[rows]
    margins = signs * np.einsum("bd,bkd->bk", h, chosen)
    errors = -signs * np.exp(log_sigmoid(-margins))
    loss = -float(np.sum(log_sigmoid(margins) * np.abs(signs), dtype=np.float64))
    for_v = (errors[:, :, None] * h[:, None, :]).reshape(-1, h.shape[1])
    return loss, np.einsum("bk,bkd->bd", errors, chosen), Gradient("output", for_v, rows.ravel())


class NegativeSampling(OutputLayer):
    """−log σ(v_target · h) − Σ log σ(−v_noise · h) (Mikolov et al. 2013)."""

    def loss(self, v: Array, h: Array, targets: Array, noise: Array) -> Backward:
        # A noise word that equals the target stays noise; the correction depends on that.
        signs = np.array([1] + [-1] * noise.shape[1], h.dtype)
        return _logistic(v, h, np.column_stack([targets, noise]), signs)

    @cached_property
    def log_noise(self) -> Array:
        return np.log(np.maximum(noise_distribution(self.counts), 1e-30)).astype(np.float32)


class Hierarchical(OutputLayer):
    """P(w) is a product of sigmoids down a Huffman tree (Morin and Bengio 2005).

    Words are the tree's nodes 0..V−1, and inner node V + i has output row i.
    """

    @cached_property
    def _tree(self) -> tuple[Array, Array]:
        """Each node's parent, and the sign of the turn from it. The root is its own parent."""
        size = len(self.counts)
        leaves = np.argsort(self.counts, kind="stable").tolist()
        totals = (self.counts + 0.01).tolist()
        parents = [2 * size - 2] * (2 * size - 1)
        signs = [0] * (2 * size - 1)
        leaf = 0
        inner = size
        # Each new node joins the two rarest that are left. Both queues are already in order.
        for node in range(size, 2 * size - 1):
            total = 0.0
            for sign in (1, -1):
                if leaf < size and (inner == node or totals[leaves[leaf]] <= totals[inner]):
                    child = leaves[leaf]
                    leaf += 1
                else:
                    child = inner
                    inner += 1
                parents[child] = node
                signs[child] = sign
                total += totals[child]
            totals.append(total)
        return np.array(parents, np.int32), np.array(signs, np.int8)

    @cached_property
    def paths(self) -> tuple[Array, Array]:
        """For each word, the output rows and signs from it up to the root, padded with sign 0."""
        parents, signs = self._tree
        size = len(self.counts)
        rows: list[Array] = []
        nodes = np.arange(size)
        turns = []
        while not rows or signs[nodes].any():
            turns.append(signs[nodes])
            nodes = parents[nodes]
            rows.append(np.maximum(nodes - size, 0))
        return np.column_stack(rows), np.column_stack(turns)

    @cached_property
    def _generations(self) -> list[Array]:
        """The nodes at each depth below the root."""
        parents = self._tree[0]
        generations = []
        above = np.arange(len(parents)) == len(parents) - 1
        while len(nodes := np.flatnonzero(above[parents[:-1]])):
            generations.append(nodes)
            above = np.zeros_like(above)
            above[nodes] = True
        return generations

    def loss(self, v: Array, h: Array, targets: Array, noise: Array) -> Backward:
        rows, signs = self.paths
        return _logistic(v, h, rows[targets], signs[targets].astype(h.dtype))

    def scores(self, v: Array, h: Array, words: Array | slice = slice(None)) -> Array:
        """log P, the sum of log σ along each word's path."""
        if not isinstance(words, slice):
            rows, signs = (each[words] for each in self.paths)
            dots = np.tensordot(h, v[rows], (1, 2))
            return np.sum(log_sigmoid(signs * dots) * np.abs(signs), axis=2)
        parents, signs = self._tree
        size = len(self.counts)
        dots = v @ h.T
        reached = np.zeros((len(parents), len(h)), h.dtype)
        for nodes in self._generations:
            above = parents[nodes]
            reached[nodes] = reached[above] + log_sigmoid(signs[nodes, None] * dots[above - size])
        return reached[:size].T


LAYERS: dict[str, type[OutputLayer]] = {
    "softmax": FullSoftmax,
    "hierarchical": Hierarchical,
    "negative": NegativeSampling,
}
