"""Vectors to points on a map, and how far the map can be trusted."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array, Check
from wvstudio.embeddings import Embeddings, top, unit
from wvstudio.errors import StudioError
from wvstudio.i18n import tr

FITTED_WORDS = 2_000  # the commonest, whose vectors are the best trained
NEIGHBOURS = 10
_CHECKED_WORDS = 200  # by `neighbour_recall`, on a map of over a thousand

_TSNE_EARLY_STEPS = 250  # with exaggerated attraction, which lets clusters form
_TSNE_LATE_STEPS = 500
_TSNE_STEPS_PER_FRAME = 25
_TSNE_EXACT_BELOW = 20_000  # words; with more, neighbours are found approximately

Axis = tuple[Sequence[str], Sequence[str]]  # the words at its high end, and at its low end


def rotation(source: Array, target: Array) -> Array:
    """The orthogonal matrix that takes `source` nearest to `target` (Procrustes)."""
    from scipy.linalg import orthogonal_procrustes

    return orthogonal_procrustes(source.astype(np.float64), target)[0].astype(np.float32)


@dataclass(frozen=True)
class Plane:
    """The two directions in which the vectors vary most: their first principal components."""

    centre: Array
    axes: Array
    explained: float  # the share of the fitted words' variance

    @classmethod
    def fit(cls, unit_vectors: Array) -> "Plane":
        fitted = unit_vectors[:FITTED_WORDS].astype(np.float64)
        centre = fitted.mean(axis=0)
        centred = fitted - centre
        variances, directions = np.linalg.eigh(centred.T @ centred)  # the smallest comes first
        axes = directions[:, ::-1][:, :2]
        # An axis may point either way. Make its largest entry positive, so the map never flips.
        largest_rows = np.abs(axes).argmax(axis=0)
        axes = axes * np.sign(axes[largest_rows, [0, 1]])
        explained = variances[-2:].sum() / max(variances.sum(), 1e-30)
        return cls(centre.astype(np.float32), axes.astype(np.float32), float(explained))

    def project(self, unit_vectors: Array) -> Array:
        return unit_vectors @ self.axes - self.centre @ self.axes


def pca(vectors: Array, previous: Array | None = None) -> tuple[Array, float | None]:
    """Points, aligned with `previous`, and the variance explained (None if not projected)."""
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
    following = final
    for vectors in reversed(frames):
        following, _ = pca(vectors, following)
        points.append(following)
    return points[::-1]


def positions_on(embeddings: Embeddings, axis: Axis) -> Array:
    """Every word's cosine with the direction from the axis's low end to its high end."""
    high_words, low_words = axis
    if not high_words and not low_words:
        raise StudioError(tr("Give each axis at least one word, such as “she - he”."))
    direction = _mean_vector(embeddings, high_words) - _mean_vector(embeddings, low_words)
    return embeddings.unit_vectors @ unit(direction)


def _mean_vector(embeddings: Embeddings, words: Sequence[str]) -> Array:
    """The mean of the words' unit vectors; zeros if there are no words."""
    rows = [embeddings.index(word) for word in words]
    return embeddings.unit_vectors[rows].sum(axis=0) / max(len(words), 1)


def tsne(vectors: Array, on_frame: Callable[[tuple[float, Array]], None], threads: int) -> Array:
    """Reports the share done and the points as they settle. Meant for a worker process."""
    import openTSNE

    if len(vectors) < 5:
        raise StudioError(tr("t-SNE needs at least five words. Use PCA."))
    steps_done = 0

    def show(_iteration: int, _error: float, points: Array) -> None:
        nonlocal steps_done  # openTSNE's own count starts again after the early steps
        steps_done += _TSNE_STEPS_PER_FRAME
        share = steps_done / (_TSNE_EARLY_STEPS + _TSNE_LATE_STEPS)
        on_frame((share, np.array(points, np.float32)))

    # Start from a tiny copy of the PCA map. A little noise separates the points that coincide.
    start = pca(vectors)[0].astype(np.float64)
    noise = np.random.default_rng(0).normal(0, 1e-6, start.shape)
    start = start / max(start.std(), 1e-12) * 1e-4 + noise
    method = openTSNE.TSNE(
        perplexity=min(30, (len(vectors) - 1) / 3),
        initialization=start,
        early_exaggeration_iter=_TSNE_EARLY_STEPS,
        n_iter=_TSNE_LATE_STEPS,
        neighbors="exact" if len(vectors) < _TSNE_EXACT_BELOW else "annoy",
        callbacks=show,
        callbacks_every_iters=_TSNE_STEPS_PER_FRAME,
        n_jobs=threads,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore"):  # scikit-learn remarks on being in a worker
        return np.array(method.fit(unit(vectors)), np.float32)


def neighbour_recall(unit_vectors: Array, points: Array, check: Check = lambda: None) -> float:
    """The share of true neighbours that are also nearest on the map, for a sample of words."""
    from scipy.spatial import KDTree

    count = min(NEIGHBOURS, (len(points) - 1) // 2)
    if count < 1:
        return 1.0
    checked = len(points) if len(points) <= 1000 else _CHECKED_WORDS
    sample = np.linspace(0, len(points) - 1, checked).round().astype(int)
    tree = KDTree(points)
    kept = []
    for rows in np.array_split(sample, 10):  # in batches, so that `check` can cancel the work
        check()
        for row, cosines in zip(rows, unit_vectors[rows] @ unit_vectors.T, strict=True):
            cosines[row] = -np.inf  # a word is not its own neighbour
            _, on_map = tree.query(points[row], count + 1)
            kept.append(len(np.intersect1d(top(cosines, count), on_map)))
    return float(np.mean(kept) / count)
