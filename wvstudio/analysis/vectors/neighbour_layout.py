"""A layout that keeps each word beside its neighbours: t-SNE (van der Maaten and Hinton 2008).

It is the exact form, for a few hundred words. That takes under a second, which is less than a
library's faster form takes to start, and the same vectors always give the same map.
"""

import numpy as np

from wvstudio.common import Array, Check

_NEIGHBOURS = 10  # that attract each word
_EARLY_STEPS = 75  # with exaggerated attraction, which lets clusters form
_LATE_STEPS = 200
_EXAGGERATION = 4
_ASPECT_RATIO = 1.7  # width over height, as a screen's
_FLATTENING = 0.9  # a weak pull to the middle line, while the layout is taller than that
_GRAVITY = 0.5  # a weak pull to the centre, or a cluster with no links would drift far out
_SETTLED_RADIUS = 25  # about where such a layout ends, in t-SNE's own units
_ANCHORS = 3  # the laid-out words that a further word is placed by
_WORDS_AT_ONCE = 5000


def radius(points: Array) -> float:
    return max(float(np.sqrt(np.mean(np.sum((points - points.mean(axis=0)) ** 2, axis=1)))), 1e-9)


def _affinities(unit_vectors: Array) -> Array:
    """P (words, words). A word's nearest weigh alike, which keeps more of them than a softmax does."""
    cosines = unit_vectors @ unit_vectors.T
    np.fill_diagonal(cosines, -np.inf)
    nearest = np.argpartition(-cosines, _NEIGHBOURS, axis=1)[:, :_NEIGHBOURS]
    links = np.zeros(cosines.shape, np.float32)
    np.put_along_axis(links, nearest, 1, axis=1)
    return (links + links.T) / (2 * links.sum())


def _gradient(affinities: Array, points: Array) -> Array:
    """Of the divergence between P and the layout's own affinities Q, up to a factor."""
    squares = np.einsum("ij,ij->i", points, points)
    ones = np.ones_like(squares)
    # Sums are done as products, since each pass over a (words, words) array is what takes the time.
    nearness = np.c_[points, squares + 1, ones] @ np.c_[-2 * points, ones, squares].T
    np.reciprocal(nearness, out=nearness)  # 1 / (1 + distance²)
    np.fill_diagonal(nearness, 0)
    forces = nearness * (-1 / (nearness @ ones).sum())
    forces += affinities
    forces *= nearness
    return (forces @ ones)[:, None] * points - forces @ points


def settle(unit_vectors: Array, start: Array, check: Check, *, from_settled: bool) -> Array:
    """Points with a radius of 1. A start that is `from_settled` is disturbed as little as can be."""
    affinities = _affinities(unit_vectors)
    noise = np.random.default_rng(0).normal(0, 1e-3, start.shape)  # separates points that coincide
    points = (start - start.mean(axis=0)) / radius(start) + noise
    points = (points * (_SETTLED_RADIUS / 3 if from_settled else 0.01)).astype(np.float32)
    velocity = np.zeros_like(points)
    gains = np.ones_like(points)
    early_steps = 0 if from_settled else _EARLY_STEPS
    exaggerated = _EXAGGERATION * affinities
    for step in range(early_steps + _LATE_STEPS):
        check()
        gradient = _gradient(exaggerated if step < early_steps else affinities, points)
        gradient += _GRAVITY / len(points) ** 2 * points
        if points[:, 0].std() < _ASPECT_RATIO * points[:, 1].std():
            gradient[:, 1] += _FLATTENING / len(points) ** 2 * points[:, 1]
        # Adaptive gains (Jacobs 1988): a point that keeps moving one way speeds up.
        gains = np.where(gradient * velocity < 0, gains + 0.2, np.maximum(gains * 0.8, 0.01))
        velocity = 0.8 * velocity - len(points) / 2 * gains * gradient
        points += velocity
    return (points - points.mean(axis=0)) / radius(points)


def place_by_neighbours(
    unit_vectors: Array, anchors: Array, anchor_points: Array, check: Check
) -> Array:
    """Puts further words beside their nearest anchor word, shifted towards their next nearest."""
    spacing = radius(anchor_points) / np.sqrt(len(anchors))
    placed = [np.empty((0, 2), np.float32)]
    for begin in range(0, len(unit_vectors), _WORDS_AT_ONCE):
        check()
        cosines = unit_vectors[begin : begin + _WORDS_AT_ONCE] @ anchors.T
        nearest = np.argpartition(-cosines, _ANCHORS - 1, axis=1)[:, :_ANCHORS]
        nearest_point = anchor_points[cosines.argmax(axis=1)]
        shift = anchor_points[nearest].mean(axis=1) - nearest_point
        # Halfway between two distant anchors would be among unrelated words, so the shift is capped.
        length = np.linalg.norm(shift, axis=1, keepdims=True)
        placed.append(nearest_point + shift * (2 * spacing / (2 * spacing + length)))
    points = np.concatenate(placed)
    return points + np.random.default_rng(0).normal(0, 0.6 * spacing, points.shape).astype(
        np.float32
    )
