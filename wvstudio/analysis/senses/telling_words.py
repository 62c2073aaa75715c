"""The words of the text that stand near one sense, and less near the others."""

import numpy as np

from wvstudio.analysis.vectors.salience import is_english_function_word, is_symbol
from wvstudio.analysis.vectors.word_weights import weight_at
from wvstudio.common import Array
from wvstudio.text.corpus import Corpus
from wvstudio.text.vocabulary import FIRST_WORD

_MOST = 8


def telling_words(corpus: Corpus, near: Array, labels: Array) -> list[list[str]]:
    """For each sense, best first. `near` has a row of word ids for each use."""
    ids, columns = np.unique(near, return_inverse=True)
    is_near = np.zeros((len(near), len(ids)), bool)
    np.put_along_axis(is_near, columns.reshape(near.shape), True, axis=1)
    words = [corpus.vocabulary.words[each] for each in ids]
    is_content = [not (is_english_function_word(word) or is_symbol(word)) for word in words]
    is_near &= (ids >= FIRST_WORD) & is_content
    shares = corpus.vocabulary.text_counts[ids] / corpus.word_count
    by_chance = shares * (near >= 0).sum(axis=1).mean()
    weights = np.sqrt(weight_at(shares))  # spares each language a stop list
    found = []
    for sense in range(labels.max() + 1):
        own, others = is_near[labels == sense], is_near[labels != sense]
        seen = own.sum(axis=0)
        expected = len(own) * np.maximum(by_chance, others.sum(axis=0) / max(len(others), 1))
        # Poisson's log likelihood ratio. The half keeps a word that is seen once from leading.
        expected += 0.5
        scores = weights * (seen * np.log(np.maximum(seen, 1) / expected) - seen + expected)
        best = np.argsort(-scores, kind="stable")
        best = best[(seen > expected)[best]][:_MOST]
        repeated = best[seen[best] > 1]
        found.append([words[each] for each in (repeated if len(repeated) > 2 else best[:3])])
    return found
