"""A transformer block (Vaswani et al. 2017, "Attention is all you need"), and its gradients.

    x ← x + attention(Q, K, V) W_O       Q, K, V = norm(x) W_Q, norm(x) W_K, norm(x) W_V
    x ← x + relu(norm(x) W_1) W_2

It knows nothing of words or of their order: which place may read which is all in `bias`.

x is (rows, m): the places of S sentences of length T, one under another. Each forward function
returns its output with what its backward function needs. `d_x` is the loss's gradient for x.
"""

import math
from typing import NamedTuple

import numpy as np

from wvstudio.common import Array
from wvstudio.models.weights import Shapes, Weights


def shapes(dim: int, hidden: int) -> Shapes:
    square = dict.fromkeys(("W_Q", "W_K", "W_V", "W_O"), (dim, dim))
    return square | {"W_1": (dim, hidden), "W_2": (hidden, dim)}


def _row_sums(a: Array) -> Array:
    """(…, n) → (…, 1). On short rows a product is several times quicker than `sum`."""
    sums = a.reshape(-1, a.shape[-1]) @ np.ones(a.shape[-1], a.dtype)
    return sums.reshape(*a.shape[:-1], 1)


def _row_dots(a: Array, b: Array) -> Array:
    """(…, n) and (…, n) → (…, 1)."""
    return np.einsum("...i,...i->...", a, b)[..., None]


# The layer norm: each row gets mean 0 and variance 1.


class Norm(NamedTuple):
    out: Array  # (rows, m)
    scale: Array  # (rows, 1): 1 / the standard deviation


def norm(x: Array, epsilon: float = 1e-5) -> Norm:
    m = x.shape[1]
    out = x - _row_sums(x) / m
    scale = 1 / np.sqrt(_row_dots(out, out) / m + epsilon)
    out *= scale
    return Norm(out, scale)


def norm_backward(d_out: Array, saved: Norm) -> Array:
    """Moving a row's mean or its length changes nothing, so those two parts are taken out."""
    m = d_out.shape[1]
    d_x = d_out - _row_sums(d_out) / m
    d_x -= saved.out * (_row_dots(d_out, saved.out) / m)
    d_x *= saved.scale
    return d_x


# Attention: each place takes a weighted mean of the values, in each of H heads of d = m / H.


class Attention(NamedTuple):
    out: Array  # (rows, m): the heads' means, side by side
    q: Array  # (S, H, T, d), as are k and v
    k: Array
    v: Array
    weights: Array  # (S, H, T, T): how much each place reads each place


def _split_heads(x: Array, heads: int, length: int) -> Array:
    """(rows, m) → (S, H, T, d)."""
    return x.reshape(-1, length, heads, x.shape[1] // heads).swapaxes(1, 2)


def _joined_product(a: Array, b: Array) -> Array:
    """(S, H, T, T) @ (S, H, T, d) → (rows, m). Each head writes into its own columns."""
    sentences, heads, length, d = b.shape
    joined = np.empty((sentences * length, heads * d), b.dtype)
    np.matmul(a, b, out=_split_heads(joined, heads, length))
    return joined


def _transposed(a: Array, factor: float) -> Array:
    """(S, H, T, d) → (S, H, d, T), as a copy, on which small products are far quicker."""
    return np.multiply(a.swapaxes(2, 3), factor, order="C")


def _softmax(scores: Array) -> Array:
    with np.errstate(over="ignore"):
        weights = np.exp(scores)
        totals = _row_sums(weights)
    if not 1e-20 < totals.min() <= totals.max() < 1e20:
        # Finding each row's peak is slow, so it is taken out only when exp is out of range.
        weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
        totals = _row_sums(weights)
    weights *= 1 / totals
    return weights


def attention(q: Array, k: Array, v: Array, bias: Array) -> Attention:
    """softmax(Q Kᵀ / √d + bias) V. `bias` is (H, T, T), and −∞ where a place may not read."""
    heads, _, length = bias.shape[-3:]
    q, k, v = (_split_heads(each, heads, length) for each in (q, k, v))
    scores = q @ _transposed(k, 1 / math.sqrt(q.shape[3]))
    scores += bias
    weights = _softmax(scores)
    return Attention(_joined_product(weights, v), q, k, v, weights)


def attention_backward(d_out: Array, saved: Attention) -> tuple[Array, Array, Array, Array]:
    """The gradients for q, k, v and the bias."""
    _, q, k, v, weights = saved
    _, heads, length, d = q.shape
    d_out = _split_heads(d_out, heads, length)
    d_v = _joined_product(weights.swapaxes(2, 3), d_out)
    d_weights = d_out @ _transposed(v, 1)
    d_weights -= _row_dots(d_weights, weights)  # a row of weights must still sum to 1
    d_scores = d_weights * weights
    d_bias = d_scores.sum(axis=0)
    d_scores /= math.sqrt(d)
    d_q = _joined_product(d_scores, k)
    d_k = _joined_product(d_scores.swapaxes(2, 3), q)
    return d_q, d_k, d_v, d_bias


# The feed-forward step: a hidden layer of h units, for each place by itself.


class FeedForward(NamedTuple):
    out: Array  # (rows, m)
    x: Array  # (rows, m)
    hidden: Array  # (rows, h)


def feed_forward(w: Weights, x: Array) -> FeedForward:
    hidden = x @ w["W_1"]
    np.maximum(hidden, 0, out=hidden)
    return FeedForward(hidden @ w["W_2"], x, hidden)


def feed_forward_backward(w: Weights, d_out: Array, saved: FeedForward) -> tuple[Array, Weights]:
    d_hidden = d_out @ w["W_2"].T
    d_hidden *= saved.hidden > 0
    return d_hidden @ w["W_1"].T, {"W_1": saved.x.T @ d_hidden, "W_2": saved.hidden.T @ d_out}


# The block: attention and then the feed-forward step, each added to what it read.


class Block(NamedTuple):
    out: Array  # (rows, m)
    first_norm: Norm
    attention: Attention
    middle: Array  # (rows, m): x between the two steps
    second_norm: Norm
    feed_forward: FeedForward


def block(w: Weights, x: Array, bias: Array) -> Block:
    first = norm(x)
    read = attention(first.out @ w["W_Q"], first.out @ w["W_K"], first.out @ w["W_V"], bias)
    middle = x + read.out @ w["W_O"]

    second = norm(middle)
    fed = feed_forward(w, second.out)
    return Block(middle + fed.out, first, read, middle, second, fed)


def block_backward(w: Weights, d_out: Array, saved: Block) -> tuple[Array, Array, Weights]:
    """The gradients for x, for the bias, and for the block's weights."""
    d_second, gradients = feed_forward_backward(w, d_out, saved.feed_forward)
    d_middle = d_out + norm_backward(d_second, saved.second_norm)

    d_q, d_k, d_v, d_bias = attention_backward(d_middle @ w["W_O"].T, saved.attention)
    d_first = d_q @ w["W_Q"].T + d_k @ w["W_K"].T + d_v @ w["W_V"].T
    first = saved.first_norm.out
    gradients |= {"W_Q": first.T @ d_q, "W_K": first.T @ d_k, "W_V": first.T @ d_v}
    gradients["W_O"] = saved.attention.out.T @ d_middle
    return d_middle + norm_backward(d_first, saved.first_norm), d_bias, gradients
