"""Groups the vectors of a word's uses, and decides how many groups there are.

Any word's uses fall into clusters, if only by their grammar, so a score of how well they are parted,
such as the silhouette, cannot tell one sense from several. How far apart they are can. So the uses
are cut into many small clusters, and those whose centres point the same way are joined.

A use may have several views, such as the word's own vector and its context's. Only the first can
show that there are several senses, since a word of one sense has many topics too. The others then
help to part senses that lie close.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import unit

MOST_SENSES = 8  # the colours that can be told apart
FEWEST_USES = 3  # of a sense
_USES_IN_A_CLUSTER = 5  # at first, on average
_REASSIGNMENTS = 5

Views = Sequence[Array]  # each has a vector of length 1 for each use


@dataclass(frozen=True)
class Rule:
    clusters: int  # to begin with
    least_share: float  # of a sense
    # Two clusters are two senses beyond this cosine distance in the first view,
    limit: float
    joint_limit: float = np.inf  # or beyond this geometric mean of the distances in all views


OF_MODEL = Rule(clusters=12, least_share=0.02, limit=0.15, joint_limit=0.085)
# The words around a use vary with its topic too, so only a few large senses can be trusted.
OF_TEXT = Rule(clusters=3, least_share=0.1, limit=0.6)


def senses_of(views: Views, rule: Rule, count: int | None = None) -> Array:
    """A label from 0 for each use. `count` fixes the number of labels."""
    from scipy.cluster.hierarchy import fcluster, ward

    vectors = side_by_side(views)
    fewest = max(FEWEST_USES, rule.least_share * len(vectors))

    def by_first_view(labels: Array) -> Array:
        return _distances(views[0], labels) / rule.limit

    def by_all_views(labels: Array) -> Array:
        joint = np.prod([_distances(view, labels) for view in views], axis=0) ** (1 / len(views))
        return np.maximum(by_first_view(labels), joint / rule.joint_limit)

    clusters = max(min(rule.clusters, len(vectors) // _USES_IN_A_CLUSTER), count or 1)
    labels = _renumbered(fcluster(ward(vectors), clusters, "maxclust"))
    labels = _joined(vectors, labels, by_all_views, fewest, count)
    if count or _joined(vectors, labels, by_first_view, fewest).any():
        return labels
    return np.zeros_like(labels)


def side_by_side(views: Views) -> Array:
    return unit(np.hstack(list(views)))


def _joined(
    vectors: Array,
    labels: Array,
    distances_of: Callable[[Array], Array],
    fewest: float,
    count: int | None = None,
) -> Array:
    """Until all clusters are more than 1 apart and large enough, or `count` of them are left."""
    is_settled = False
    while True:
        sizes, distances = np.bincount(labels), distances_of(labels)
        np.fill_diagonal(distances, np.inf)
        may_join = len(sizes) > (count or 1)
        has_small = sizes.min() < fewest
        has_too_many = len(sizes) > (count or MOST_SENSES)
        if may_join and (distances.min() <= 1 or (has_too_many and not has_small)):
            first, second = np.unravel_index(distances.argmin(), distances.shape)
        elif may_join and has_small:
            first, second = sizes.argmin(), distances[sizes.argmin()].argmin()
        elif is_settled:
            return labels
        else:  # this moves the centres, so they are looked at again
            labels, is_settled = _reassigned(vectors, labels), True
            continue
        labels, is_settled = _renumbered(np.where(labels == first, second, labels)), False


def _reassigned(vectors: Array, labels: Array) -> Array:
    """Each use goes to the nearest centre, as in k-means, unless that empties a cluster."""
    for _ in range(_REASSIGNMENTS):
        nearest = (vectors @ _centres(vectors, labels).T).argmax(axis=1)
        if len(np.unique(nearest)) <= labels.max():
            break
        labels = nearest
    return labels


def _renumbered(labels: Array) -> Array:
    return np.unique(labels, return_inverse=True)[1]


def _sums(vectors: Array, labels: Array) -> Array:
    return (labels == np.arange(labels.max() + 1)[:, None]) @ vectors


def _centres(vectors: Array, labels: Array) -> Array:
    return unit(_sums(vectors, labels))


def _distances(vectors: Array, labels: Array) -> Array:
    """The cosine distances between the clusters' centres, as they would be with endless uses.

    The noise in a small cluster's centre would make it look far from all. The mean product of two
    different uses of a cluster gives the centre's squared length without that noise.
    """
    sums, sizes = _sums(vectors, labels), np.bincount(labels)
    products = sums @ sums.T
    selves = np.bincount(labels, np.einsum("ij,ij->i", vectors, vectors))
    squares = np.maximum((products.diagonal() - selves) / np.maximum(sizes * (sizes - 1), 1), 1e-6)
    squares[sizes == 1] = 1
    lengths = sizes * np.sqrt(squares)
    distances = np.maximum(1 - products / np.outer(lengths, lengths), 0)
    # Uses without any context are no sense of their own.
    return distances * np.outer(selves > 0, selves > 0)


def typicality(vectors: Array, labels: Array) -> Array:
    """Each use's cosine with the centre of its sense."""
    return np.einsum("ij,ij->i", vectors, _centres(vectors, labels)[labels])
