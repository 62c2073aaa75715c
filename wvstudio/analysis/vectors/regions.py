"""What a map should say first: its clusters with their names, and its most telling words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Array
from wvstudio.embeddings import centred, top, unit
from wvstudio.text.passages import ranges

_WORDS_A_REGION = 12
_FEWEST_REGIONS, _MOST_REGIONS = 4, 12
_NAMING_WORDS = 2
_OUTLINED_SHARE = 0.9  # of a cluster's words, those nearest to its middle
_STRETCH_WORDS = 400  # a few paragraphs
_WORDS_LOOKED_AT = 2_000_000


@dataclass(frozen=True)
class Region:
    name: str
    members: Array  # places on the map
    outline: Array  # the corners of a polygon
    colour: int


def word_salience(space: VectorSpace, rows: Array) -> Array:
    """From 0 to 1 for these words. “The” and “of” are everywhere, and “murder” comes in bursts."""
    by_rank = np.log(rows + 2) / np.log(rows.max() + 2)
    corpus = space.own_corpus
    if not corpus or corpus.word_count < 20 * _STRETCH_WORDS:
        return by_rank
    text = corpus.sentences.sample(_WORDS_LOOKED_AT)
    ids = corpus.tokens[ranges(text.begins, text.ends)].astype(np.int64)
    wanted = corpus.vocabulary.encode([space.embeddings.words[row] for row in rows])
    size = corpus.vocabulary.size
    is_wanted = np.isin(ids, wanted)
    stretches = len(ids) // _STRETCH_WORDS + 1
    # Sorted by hand: np.unique would hold Python's lock, and the window with it.
    visits = np.sort(np.flatnonzero(is_wanted) // _STRETCH_WORDS * size + ids[is_wanted])
    visits = visits[np.diff(visits, prepend=-1) > 0]
    visited = np.bincount(visits % size, minlength=size)[wanted]
    counts = np.bincount(ids[is_wanted], minlength=size)[wanted]
    by_chance = stretches * -np.expm1(-counts / stretches)
    # Church and Gale's residual IDF: how many fewer stretches have the word than chance would give.
    burstiness = np.log((by_chance + 1) / (visited + 1))
    rank = np.argsort(np.argsort(burstiness, kind="stable")) / max(1, len(rows) - 1)
    is_everywhere = visited > stretches / 3
    return np.where(is_everywhere, rank / 4, (rank + 1) / 2)


def label_order(salience: Array) -> Array:
    """The places of the words, which are commonest first, as they deserve a label."""
    return np.argsort(np.log(np.arange(len(salience)) + 100) - 6 * salience, kind="stable")


def find_regions(
    words: Sequence[str], vectors: Array, points: Array, salience: Array, colours: int
) -> list[Region]:
    """Clusters of the points, by Ward's method, each named by the words most typical of it."""
    from scipy.cluster.hierarchy import fcluster, linkage

    count = int(np.clip(len(words) // _WORDS_A_REGION, _FEWEST_REGIONS, _MOST_REGIONS))
    numbers = fcluster(linkage(points, "ward"), count, "maxclust")
    directions = centred(vectors)
    regions: list[Region] = []
    for number in dict.fromkeys(numbers.tolist()):  # the commonest word's first
        members = np.flatnonzero(numbers == number)
        typicality = directions[members] @ unit(directions[members].sum(axis=0))
        naming = members[top(typicality * (0.5 + salience[members]), _NAMING_WORDS)]
        name = " · ".join(words[place] for place in naming)
        colour = _colour_apart(points[members].mean(axis=0), regions, colours)
        regions.append(Region(name, members, _outline(points[members]), colour))
    return regions


def _colour_apart(centre: Array, regions: list[Region], colours: int) -> int:
    """The colour whose nearest region so far is furthest away."""
    nearest = np.full(colours, np.inf)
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
