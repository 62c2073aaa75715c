"""A word's senses in a text: the request, what is found, and the steps between."""

from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking.hits import Hits
from wvstudio.analysis.senses import clustering
from wvstudio.analysis.senses.clustering import Views
from wvstudio.analysis.senses.sample import Sample
from wvstudio.analysis.senses.telling_words import telling_words
from wvstudio.analysis.senses.use_vectors import words_around
from wvstudio.analysis.vectors.projection import pca
from wvstudio.common import Array
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.selection import Selection

FEWEST_USES = 10
SAMPLE = 400


@dataclass(frozen=True)
class SensesRequest(Selection):
    word: str
    run: str | None = None
    svd: bool = False
    count: int | None = None  # of senses; by default it is found
    sample: int = SAMPLE
    seed: int = 1


@dataclass(frozen=True)
class Senses:
    """Each array has a row for each use: the commonest sense first, and its most typical use."""

    hits: Hits
    labels: Array  # its sense
    points: Array  # on the map
    groups: Array  # its index in `group_names`, or -1
    weights: Array  # how many of the text's uses it stands for
    words: list[list[str]]  # for each sense
    group_names: list[str]
    total: int  # of the uses that these are a sample of
    in_copies: int
    model: str = ""  # NAME@REVISION; empty if the vectors were the project's
    is_for_passages: bool = False  # that model fills no blanks

    @property
    def shares(self) -> Array:
        """Of each sense, among all uses."""
        return np.bincount(self.labels, self.weights) / self.weights.sum()

    @property
    def counts_by_group(self) -> Array:
        """(groups, senses)"""
        counts = np.zeros((len(self.group_names) + 1, len(self.words)), int)
        np.add.at(counts, (self.groups, self.labels), 1)
        return counts[:-1]


def sort_uses(
    corpus: Corpus, sample: Sample, views: Views, labels: Array, group_names: list[str]
) -> Senses:
    vectors = clustering.side_by_side(views)
    ranks = np.argsort(np.argsort(-np.bincount(labels, sample.weights), kind="stable"))
    labels = ranks[labels]
    order = np.lexsort((-clustering.typicality(vectors, labels), labels))
    hits, labels = sample.hits.select(order), labels[order]
    return Senses(
        hits,
        labels,
        pca(vectors[order])[0].astype(np.float32),
        sample.groups[order],
        sample.weights[order],
        telling_words(corpus, words_around(corpus, hits), labels),
        group_names,
        sample.total,
        sample.in_copies,
    )
