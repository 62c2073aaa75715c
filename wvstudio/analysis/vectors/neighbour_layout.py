"""A layout that keeps each word beside its neighbours: t-SNE (van der Maaten and Hinton 2008).

It is the exact form, for a few hundred words. That takes under a second, which is less than a
library's faster form takes to start, and the same vectors always give the same map.
"""

import numpy as np

from wvstudio.common import Array, Check

_NEIGHBOURS = 10  # that each word holds on to
_GATHERING_STEPS = 100  # with exaggerated attraction, which lets clusters form
_SPREADING_STEPS = 400
_EXAGGERATION = 4
_SHAPE = 1.7  # width over height, as a screen's
_FLATTENING = 0.9  # a weak pull to the middle line, while the layout is taller than that
_GRAVITY = 0.5  # a weak pull to the centre, or a cluster with no links would drift far out
_SETTLED_RADIUS = 25  # about where such a layout ends, in t-SNE's own units
_HOSTS = 3  # the laid-out words that a further word is placed by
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


def _gradient(wanted: Array, points: Array) -> Array:
    """Of the divergence between P and the layout's own affinities Q, up to a factor."""
    squares = np.einsum("ij,ij->i", points, points)
    nearness = points @ (-2 * points.T)
    nearness += squares[:, None]
    nearness += squares + 1
    np.reciprocal(nearness, out=nearness)  # 1 / (1 + distance²)
    np.fill_diagonal(nearness, 0)
    forces = nearness * (-1 / nearness.sum())
    forces += wanted
    forces *= nearness
    return forces.sum(axis=1, keepdims=True) * points - forces @ points


def settle(unit_vectors: Array, start: Array, check: Check, *, from_settled: bool) -> Array:
    """Points with a radius of 1. A start that is `from_settled` is disturbed as little as can be."""
    wanted = _affinities(unit_vectors)
    noise = np.random.default_rng(0).normal(0, 1e-3, start.shape)  # parts points that coincide
    points = (start - start.mean(axis=0)) / radius(start) + noise
    points = (points * (_SETTLED_RADIUS / 3 if from_settled else 0.01)).astype(np.float32)
    speed = np.zeros_like(points)
    gains = np.ones_like(points)
    gathering = 0 if from_settled else _GATHERING_STEPS
    exaggerated = _EXAGGERATION * wanted
    for step in range(gathering + _SPREADING_STEPS):
        check()
        gradient = _gradient(exaggerated if step < gathering else wanted, points)
        gradient += _GRAVITY / len(points) ** 2 * points
        if points[:, 0].std() < _SHAPE * points[:, 1].std():
            gradient[:, 1] += _FLATTENING / len(points) ** 2 * points[:, 1]
        # A point that keeps being pushed one way takes ever longer steps.
        gains = np.where(gradient * speed < 0, gains + 0.2, np.maximum(gains * 0.8, 0.01))
        speed = 0.8 * speed - len(points) / 2 * gains * gradient
        points += speed
    return (points - points.mean(axis=0)) / radius(points)


def place_by_neighbours(
    unit_vectors: Array, hosts: Array, host_points: Array, check: Check
) -> Array:
    """Puts further words beside their nearest host, leaning towards their next nearest."""
    spacing = radius(host_points) / np.sqrt(len(hosts))
    placed = [np.empty((0, 2), np.float32)]
    for begin in range(0, len(unit_vectors), _WORDS_AT_ONCE):
        check()
        cosines = unit_vectors[begin : begin + _WORDS_AT_ONCE] @ hosts.T
        nearest = np.argpartition(-cosines, _HOSTS - 1, axis=1)[:, :_HOSTS]
        home = host_points[cosines.argmax(axis=1)]
        lean = host_points[nearest].mean(axis=1) - home
        # Halfway between two far hosts would be among strangers, so the lean is kept short.
        length = np.linalg.norm(lean, axis=1, keepdims=True)
        placed.append(home + lean * (2 * spacing / (2 * spacing + length)))
    points = np.concatenate(placed)
    return points + np.random.default_rng(0).normal(0, 0.6 * spacing, points.shape).astype(
        np.float32
    )
