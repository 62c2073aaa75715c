"""Chooses the uses of a word that are sorted."""

from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking.hits import Hits
from wvstudio.common import Array, distinct
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.copies import copies_among


@dataclass(frozen=True)
class Sample:
    hits: Hits  # in the text's order
    groups: Array  # of each, or -1
    weights: Array  # how many uses each stands for
    total: int  # of the uses that it was drawn from
    in_copies: int  # the uses that were left out before that


def sample_uses(corpus: Corpus, hits: Hits, document_groups: Array, most: int, seed: int) -> Sample:
    """At most `most` of them. The groups take turns, so that a small one gets its shares too."""
    documents = hits.documents(corpus)
    is_copy = np.isin(documents, copies_among(corpus, distinct(documents)))
    hits, groups = hits.select(~is_copy), document_groups[documents[~is_copy]]
    lots = np.random.default_rng(seed).random(len(groups))
    order = np.lexsort((lots, groups))
    turns = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    chosen = np.sort(order[np.lexsort((lots[order], turns))[:most]])
    strata = groups[chosen] + 1
    weights = np.bincount(groups + 1)[strata] / np.bincount(strata)[strata]
    return Sample(hits.select(chosen), groups[chosen], weights, len(groups), int(is_copy.sum()))
