"""Vectors to points on a map, and how far the map can be trusted."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import Embeddings, top, unit
from wvstudio.errors import StudioError
from wvstudio.i18n import tr

MOST_POINTS = 200_000
FITTED_WORDS = 2_000  # the commonest, whose vectors are the best trained
NEIGHBOURS = 10

Axis = tuple[Sequence[str], Sequence[str]]  # the words at its high end, and at its low end


def rotation(source: Array, target: Array) -> Array:
    """The orthogonal matrix that takes `source` nearest to `target` (Procrustes)."""
    left, _, right = np.linalg.svd(source.T.astype(np.float64) @ target, full_matrices=False)
    return (left @ right).astype(np.float32)


@dataclass(frozen=True)
class Plane:
    centre: Array
    axes: Array
    explained: float  # the share of the fitted words' variance

    @classmethod
    def fit(cls, unit_vectors: Array) -> "Plane":
        fitted = unit_vectors[:FITTED_WORDS].astype(np.float64)
        centre = fitted.mean(axis=0)
        variances, directions = np.linalg.eigh((fitted - centre).T @ (fitted - centre))
        axes = directions[:, :-3:-1]
        axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])
        explained = variances[-2:].sum() / max(variances.sum(), 1e-30)
        return cls(centre.astype(np.float32), axes.astype(np.float32), float(explained))

    def project(self, unit_vectors: Array) -> Array:
        return unit_vectors @ self.axes - self.centre @ self.axes


def pca(vectors: Array, previous: Array | None = None) -> tuple[Array, float | None]:
    """Points, turned to lie like `previous`, and the variance explained (None if not projected)."""
    if vectors.shape[1] <= 2:
        return np.pad(vectors, ((0, 0), (0, 2 - vectors.shape[1]))), None
    directions = unit(vectors)
    plane = Plane.fit(directions)
    points = plane.project(directions)
    if previous is not None:
        shared = min(len(points), len(previous), FITTED_WORDS)
        points = points @ rotation(points[:shared], previous[:shared])
    return points, plane.explained


def replay(frames: list[Array], final: Array) -> list[Array]:
    """Each frame's PCA, turned to lie like the one after it."""
    points: list[Array] = []
    for vectors in reversed(frames):
        points.append(pca(vectors, points[-1] if points else final)[0])
    return points[::-1]


def positions_on(embeddings: Embeddings, axis: Axis) -> Array:
    """Every word's cosine with the direction from the axis's low end to its high end."""
    if not axis[0] and not axis[1]:
        raise StudioError(tr("Give each axis at least one word, such as “she - he”."))
    high, low = (
        embeddings.unit_vectors[[embeddings.index(word) for word in end]].sum(axis=0)
        / max(len(end), 1)
        for end in axis
    )
    return embeddings.unit_vectors @ unit(high - low)


def tsne(vectors: Array, on_frame: Callable[[tuple[float, Array]], None], threads: int) -> Array:
    """Reports the share done and the points as they settle. Meant for a worker process."""
    import openTSNE

    if len(vectors) < 5:
        raise StudioError(tr("t-SNE needs at least five words. Use PCA."))
    early = 250
    late = 500
    every = 25
    calls = iter(range(every, 10 * (early + late), every))

    def show(_iteration: int, _error: float, points: Array) -> None:
        on_frame((next(calls) / (early + late), np.array(points, np.float32)))

    start = pca(vectors)[0].astype(np.float64)
    start = start / max(start.std(), 1e-12) * 1e-4 + np.random.default_rng(0).normal(
        0, 1e-6, start.shape
    )
    method = openTSNE.TSNE(
        perplexity=min(30, (len(vectors) - 1) / 3),
        initialization=start,
        early_exaggeration_iter=early,
        n_iter=late,
        neighbors="exact" if len(vectors) < 20_000 else "annoy",
        callbacks=show,
        callbacks_every_iters=every,
        n_jobs=threads,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore"):  # scikit-learn remarks on being in a worker
        return np.array(method.fit(unit(vectors)), np.float32)


def faithfulness(
    unit_vectors: Array, points: Array, check: Callable[[], None] = lambda: None
) -> float:
    """The share of true neighbours that are also nearest on the map, for up to 200 words."""
    count = min(NEIGHBOURS, (len(points) - 1) // 2)
    if count < 1:
        return 1.0
    kept = []
    (xs, ys) = np.ascontiguousarray(points.T)
    sample = np.unique(np.linspace(0, len(points) - 1, 200).astype(int))
    for rows in np.array_split(sample, 10):
        check()
        for row, cosines in zip(rows, unit_vectors[rows] @ unit_vectors.T, strict=True):
            nearness = -((xs - xs[row]) ** 2 + (ys - ys[row]) ** 2)
            cosines[row] = nearness[row] = -np.inf
            kept.append(len(np.intersect1d(top(cosines, count), top(nearness, count))))
    return float(np.mean(kept) / count)


def clusters(unit_vectors: Array, count: int) -> Array:
    """Spherical k-means, fitted on the commonest words and seeded from far-apart ones."""
    mean = unit_vectors[:FITTED_WORDS].mean(axis=0)
    fitted = unit(unit_vectors[:FITTED_WORDS] - mean)
    centres = fitted[:1]
    while len(centres) < min(count, max(1, len(fitted) // 2)):
        centres = np.vstack([centres, fitted[(fitted @ centres.T).max(axis=1).argmin()]])
    for _ in range(15):
        members = (fitted @ centres.T).argmax(axis=1)[:, None] == np.arange(len(centres))
        centres = unit(members.T.astype(np.float32) @ fitted)
    return (unit_vectors @ centres.T - mean @ centres.T).argmax(axis=1)


def inside_polygon(points: Array, corners: Array) -> Array:
    """The rows of the points that a lasso holds."""
    rows = np.flatnonzero(
        np.all((points >= corners.min(axis=0)) & (points <= corners.max(axis=0)), axis=1)
    )
    (xs, ys) = points[rows].T
    inside = np.zeros(len(rows), bool)
    for (x1, y1), (x2, y2) in zip(corners, np.roll(corners, 1, axis=0), strict=True):
        if y1 != y2:
            inside ^= ((y1 > ys) != (y2 > ys)) & (xs < x1 + (ys - y1) * (x2 - x1) / (y2 - y1))
    return rows[inside]
