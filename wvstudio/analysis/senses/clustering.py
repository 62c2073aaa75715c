"""Groups the vectors of a word's uses, and decides how many groups there are.

Any word's uses fall into clusters, if only by their grammar, so a score of how well they are parted,
such as the silhouette, cannot tell one sense from several. How far apart they are can. So the uses
are cut into many small clusters, and those whose centres point the same way are joined.
"""

from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import unit

MOST_SENSES = 8  # the colours that can be told apart
FEWEST_USES = 3  # of a sense
_USES_IN_A_CLUSTER = 5  # at first, on average
_REASSIGNMENTS = 5


@dataclass(frozen=True)
class Rule:
    clusters: int  # to begin with
    cosine: float  # from which two of them are one sense
    least_share: float  # of a sense


OF_MODEL = Rule(clusters=12, cosine=0.875, least_share=0.01)
# The words around a use vary with its topic too, so only a few large senses can be trusted.
OF_TEXT = Rule(clusters=3, cosine=0.4, least_share=0.1)


def senses_of(vectors: Array, rule: Rule, count: int | None = None) -> Array:
    """A label from 0 for each of these vectors of length 1. `count` fixes the number of labels."""
    from scipy.cluster.hierarchy import fcluster, ward

    clusters = max(min(rule.clusters, len(vectors) // _USES_IN_A_CLUSTER), count or 1)
    labels = _renumbered(fcluster(ward(vectors), clusters, "maxclust"))
    fewest = max(FEWEST_USES, rule.least_share * len(vectors))
    while labels.max() + 1 > (count or 1):
        sizes, cosines = np.bincount(labels), _cosines(vectors, labels)
        nearest = np.unravel_index(cosines.argmax(), cosines.shape)
        if cosines.max() >= rule.cosine:
            first, second = nearest
        elif sizes.min() < fewest:
            first, second = sizes.argmin(), cosines[sizes.argmin()].argmax()
        elif len(sizes) > (count or MOST_SENSES):
            first, second = nearest
        else:
            break
        labels = _renumbered(np.where(labels == first, second, labels))
    return _reassigned(vectors, labels, min(fewest, np.bincount(labels).min()))


def _reassigned(vectors: Array, labels: Array, fewest: float) -> Array:
    """Each use goes to the nearest centre, as in k-means, while every sense keeps enough."""
    for _ in range(_REASSIGNMENTS):
        nearest = (vectors @ _centres(vectors, labels).T).argmax(axis=1)
        if np.bincount(nearest, minlength=labels.max() + 1).min() < fewest:
            break
        labels = nearest
    return labels


def _renumbered(labels: Array) -> Array:
    return np.unique(labels, return_inverse=True)[1]


def _sums(vectors: Array, labels: Array) -> Array:
    return (labels == np.arange(labels.max() + 1)[:, None]) @ vectors


def _centres(vectors: Array, labels: Array) -> Array:
    return unit(_sums(vectors, labels))


def _cosines(vectors: Array, labels: Array) -> Array:
    """Between the clusters' centres, as they would be with endless uses; −∞ on the diagonal.

    The noise in a small cluster's centre would make it look far from all. The mean product of two
    different uses of a cluster gives the centre's squared length without that noise.
    """
    sums, sizes = _sums(vectors, labels), np.bincount(labels)
    products = sums @ sums.T
    selves = np.bincount(labels, np.einsum("ij,ij->i", vectors, vectors))
    squares = np.maximum((products.diagonal() - selves) / np.maximum(sizes * (sizes - 1), 1), 1e-6)
    squares[sizes == 1] = 1
    lengths = sizes * np.sqrt(squares)
    cosines = products / np.outer(lengths, lengths)
    np.fill_diagonal(cosines, -np.inf)
    return cosines


def typicality(vectors: Array, labels: Array) -> Array:
    """Each use's cosine with the centre of its sense."""
    return np.einsum("ij,ij->i", vectors, _centres(vectors, labels)[labels])
