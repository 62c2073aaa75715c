"""The words that a text moved furthest from the vectors that its run started from."""

from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import Embeddings, centred, top
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.training.run import RunRecord

_NEIGHBOURS = 5
_FEWEST_OCCURRENCES = 5
_COMMONEST_SHARE = 0.003  # of the text
_PEERS = 50  # words of about the same count


@dataclass(frozen=True)
class Move:
    word: str
    count: int
    distance: float  # from 0, if it is as near to every other word as at the start
    usual: float  # the median of that, among words that are about as common
    before: list[str]  # its neighbours, among the words that had a start
    after: list[str]


def moved_words(run: RunRecord, most: int) -> list[Move]:
    """Common words are trained more, so the words are ranked by how far beyond usual they moved."""
    if not run.start:
        raise StudioError(
            tr(
                "{run} started from random vectors. Train a run that starts from others.",
                run=run.name,
            )
        )
    # A blend has the start mixed into it, so its part that learned last is looked at.
    learners = [each for each in (run, *run.parts) if each.learns and each.start]
    every = (learners[-1] if learners else run).every_vector()
    assert every.counts is not None
    is_trained = every.counts[run.start.rows] > 0
    rows = run.start.rows[is_trained]
    words = [every.words[row] for row in rows.tolist()]
    counts = every.counts[rows]
    before = Embeddings(words, centred(run.start.vectors[is_trained]))
    after = Embeddings(words, centred(every.vectors[rows]))
    distances = _distances(before.vectors, after.vectors)
    usual = medians_of_peers(distances, counts, len(counts) // _PEERS)
    # “The” and its like have no peers, and in a toy text every word is like that.
    is_ranked = (counts >= _FEWEST_OCCURRENCES) & (counts <= _COMMONEST_SHARE * counts.sum())
    excess = np.where(is_ranked | (len(counts) < 500), distances - usual, -np.inf)

    def move(row: int) -> Move:
        near = [
            [w for w, _ in each.neighbours(words[row], _NEIGHBOURS)] for each in (before, after)
        ]
        return Move(words[row], int(counts[row]), float(distances[row]), float(usual[row]), *near)

    return [move(row) for row in top(excess, most) if np.isfinite(excess[row])]


def _distances(before: Array, after: Array) -> Array:
    """1 − the cosine between two lists: a word's cosines with all words before, and those after.

    Training also turns the whole space, which moves every vector and changes no meaning.
    """

    def products(first: Array, second: Array) -> Array:
        """Of the two lists, for each word, without ever making the lists."""
        return np.einsum("ij,ij->i", first @ (first.T @ second), second)

    lengths = np.sqrt(products(before, before) * products(after, after))
    return 1 - products(before, after) / np.maximum(lengths, 1e-9)


def medians_of_peers(values: Array, counts: Array, bins: int) -> Array:
    """For each word, the median value of the words that are about as common."""
    medians = np.empty_like(values)
    for rows in np.array_split(np.argsort(counts, kind="stable"), max(1, bins)):
        medians[rows] = np.median(values[rows]) if len(rows) else 0
    return medians
