"""The clusters of a map, with their names."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import Embeddings, centred, top, unit

COLOURS = 8  # a word in no cluster or group has this number
_FEWEST_OCCURRENCES = 10  # of a word that names a region; with fewer, its vector is mostly chance
_WORDS_PER_REGION = 10  # of those that could name one
_FEWEST_REGIONS, _MOST_REGIONS = 4, 12
_STEM_LETTERS = 5
_OUTLINED_SHARE = 0.9  # of a cluster's words, those nearest to its middle


@dataclass(frozen=True)
class Region:
    name: str
    members: Array  # indices on the map
    outline: Array  # the corners of a polygon
    colour: int


def _ward_clusters(points: Array, count: int) -> list[Array]:
    """The indices of each cluster's points. The first point's cluster comes first."""
    from scipy.cluster.hierarchy import fcluster, linkage

    if count < 2:
        return [np.arange(len(points))]
    numbers = fcluster(linkage(points, "ward"), count, "maxclust")
    return [np.flatnonzero(numbers == number) for number in dict.fromkeys(numbers.tolist())]


def nearest_clusters(unit_vectors: Array, fitted: int) -> Array:
    """Clusters the first `fitted` vectors, and gives each vector its nearest cluster's number."""
    from scipy.cluster.vq import vq

    clusters = _ward_clusters(unit_vectors[:fitted], min(COLOURS, fitted // 2))
    return vq(unit_vectors, np.array([unit_vectors[each].mean(axis=0) for each in clusters]))[0]


def find_regions(
    words: Sequence[str], vectors: Array, points: Array, salience: Array, counts: Array | None
) -> list[Region]:
    """Clusters of the points, each named by its most typical content words. A small text has none."""
    can_name = salience > 0
    if counts is not None:
        can_name &= counts >= _FEWEST_OCCURRENCES
    count = min(int(can_name.sum()) // _WORDS_PER_REGION, _MOST_REGIONS)
    if count < _FEWEST_REGIONS:
        return []
    directions = centred(vectors)
    regions: list[Region] = []
    for members in _ward_clusters(points, count):
        candidates = members[can_name[members]]
        if len(candidates) < 2:
            continue
        typicality = directions[candidates] @ unit(directions[members].sum(axis=0))
        ranked = candidates[top(typicality * (0.5 + salience[candidates]), 0)]
        first, *others = (words[index] for index in ranked)
        # “price · prices” would say one thing twice.
        second = min(others, key=lambda word: word[:_STEM_LETTERS] == first[:_STEM_LETTERS])
        name = f"{first} · {second}"
        colour = _distinct_colour(points[members].mean(axis=0), regions)
        regions.append(Region(name, members, _outline(points[members]), colour))
    return regions


def typical_words(words: Sequence[str], embeddings: Embeddings, count: int) -> list[str]:
    """Those that are nearest to the mean of them all, nearest first."""
    known = [word for word in words if word in embeddings]
    vectors = embeddings.unit_vectors
    directions = unit(vectors[[embeddings.index(word) for word in known]] - vectors.mean(axis=0))
    return [known[index] for index in top(directions @ directions.sum(axis=0), count)]


def _distinct_colour(centre: Array, regions: list[Region]) -> int:
    """The colour whose nearest region so far is furthest away."""
    nearest = np.full(COLOURS, np.inf)
    for region in regions:
        distance = np.linalg.norm(region.outline.mean(axis=0) - centre)
        nearest[region.colour] = min(nearest[region.colour], distance)
    return int(nearest.argmax())


def _outline(points: Array) -> Array:
    from scipy.spatial import ConvexHull

    distances = np.linalg.norm(points - points.mean(axis=0), axis=1)
    inner = points[distances <= np.quantile(distances, _OUTLINED_SHARE)]
    if len(inner) < 4:
        return inner
    return inner[ConvexHull(inner, qhull_options="QJ").vertices]  # QJ copes with points in a line
