"""The transformer as a language model: blocks between the word vectors and a softmax.

    x = 4 C[words], then through each block
    h = g ⊙ norm(x)
    P(w | left) = softmax(C h + b)[w]

With m dimensions, and for each layer its block's weights and a B:

    C    (|V|, m)             the word vectors, which also score the words
    g    (m,)                 b    (|V| − 1,)
    B    (context, heads)     what each head adds to a score, by how far back the word stands

B is all that the model knows of order (Raffel et al. 2020). A layer reads no later place, and
at most `context` places, so its view slides along a long sentence.

`<s>` is never predicted, so a word's output row is its id less 1.
"""

from typing import NamedTuple

import numpy as np

from wvstudio.common import Array
from wvstudio.models.transformer import block
from wvstudio.models.weights import Shapes, Weights
from wvstudio.settings import Training

INPUT_SCALE = 4  # vectors that are short enough to score words would be lost among the blocks' sums


def name_in(layer: int, letter: str) -> str:
    """Such as "layer1.W_Q". `layer` counts from 0."""
    return f"layer{layer + 1}.{letter}"


def layer_weights(w: Weights, layer: int) -> Weights:
    prefix = name_in(layer, "")
    return {name.removeprefix(prefix): w[name] for name in w if name.startswith(prefix)}


def shapes(settings: Training, size: int) -> Shapes:
    own = block.shapes(settings.dim, settings.hidden) | {"B": (settings.context, settings.heads)}
    layers = {name_in(n, letter): own[letter] for n in range(settings.layers) for letter in own}
    return {"C": (size, settings.dim), **layers, "g": (settings.dim,), "b": (size - 1,)}


def reach(settings: Training) -> int:
    """How many words can bear on an answer: each layer reads places that have read further back."""
    return settings.layers * (settings.context - 1) + 1


def _distances(length: int, context: int) -> Array:
    """(T, T): how far each place looks back to each place, or `context` where it may not."""
    distances = np.arange(length)[:, None] - np.arange(length)
    return np.where((distances >= 0) & (distances < context), distances, context)


def distance_bias(by_distance: Array, length: int) -> Array:
    """B (context, H) → (H, T, T), with −∞ for later places and those too far back."""
    context, heads = by_distance.shape
    table = np.full((heads, context + 1), -np.inf, by_distance.dtype)
    table[:, :context] = by_distance.T
    return table.take(_distances(length, context), axis=1)


def distance_bias_backward(d_bias: Array, context: int) -> Array:
    distances = _distances(d_bias.shape[1], context).ravel()
    sums = [np.bincount(distances, head.ravel(), context + 1)[:context] for head in d_bias]
    return np.stack(sums, axis=1).astype(d_bias.dtype)


class Dropout(NamedTuple):
    """Factors (rows, m) on the words' vectors and on h: 0 for what is dropped."""

    x: Array
    h: Array


class Activations(NamedTuple):
    x: Array  # (rows, m): the words' vectors
    blocks: list[block.Block]
    last_norm: block.Norm
    h: Array  # (rows, m): from each place, what predicts the next word


def forward(w: Weights, layers: int, ids: Array, dropout: Dropout | None = None) -> Activations:
    """The one forward pass, for training, answers and Why?. `ids` is (sentences, T)."""
    x = vectors = INPUT_SCALE * w["C"][ids.ravel()]
    if dropout:
        x *= dropout.x
    blocks = []
    for layer in range(layers):
        own = layer_weights(w, layer)
        bias = distance_bias(own["B"], ids.shape[1])
        blocks.append(block.block(own, x, bias))
        x = blocks[-1].out
    last = block.norm(x)
    h = w["g"] * last.out
    if dropout:
        h *= dropout.h
    return Activations(vectors, blocks, last, h)


def backward(
    w: Weights, d_h: Array, saved: Activations, dropout: Dropout | None
) -> tuple[Array, Weights]:
    """The gradients for the rows of C that were read, and for g and the layers' weights."""
    if dropout:
        d_h = d_h * dropout.h
    gradients = {"g": np.einsum("ij,ij->j", d_h, saved.last_norm.out)}
    d_x = block.norm_backward(d_h * w["g"], saved.last_norm)
    for layer in reversed(range(len(saved.blocks))):
        own = layer_weights(w, layer)
        d_x, d_bias, found = block.block_backward(own, d_x, saved.blocks[layer])
        found["B"] = distance_bias_backward(d_bias, len(own["B"]))
        gradients |= {name_in(layer, letter): values for letter, values in found.items()}
    if dropout:
        d_x *= dropout.x
    return INPUT_SCALE * d_x, gradients


def scores(w: Weights, h: Array, rows: Array | None = None) -> Array:
    """C h + b, for every word or for some output rows."""
    words = slice(None) if rows is None else rows
    y = h @ w["C"][1:][words].T
    y += w["b"][words]
    return y
