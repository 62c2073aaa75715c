"""Subwords, of Bojanowski, Grave, Joulin and Mikolov 2017, "Enriching word vectors with subword
information".

    u_w = the mean of the vectors of w's subwords: the word itself, and its character n-grams

    parts    (|V| + n-grams, dimensions)    what is trained: each word's own row, then the n-grams'
    input    (|V|, dimensions)              u, worked out from `parts`

Every n-gram has a row to itself, where fastText hashes several into one.
"""

from collections.abc import Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.models.optimizers import Gradient
from wvstudio.text.passages import ranges
from wvstudio.text.words.tokenizer import HAN

_SHORTEST, _LONGEST = 3, 6  # characters, the marks at the ends included


def ngrams(word: str) -> list[str]:
    """“cat” has <ca cat at> <cat cat> <cat>. A Chinese word has its characters and their pairs."""
    if HAN.search(word):
        text, sizes = word, range(1, 3)
    else:
        text, sizes = f"<{word}>", range(_SHORTEST, _LONGEST + 1)
    found = (text[at : at + size] for size in sizes for at in range(len(text) - size + 1))
    return list(dict.fromkeys(found))


class SubwordTable:
    """Which rows of `parts` make up each word. Saved runs rely on this numbering."""

    def __init__(self, words: Sequence[str]) -> None:
        from scipy.sparse import csr_array

        self._ngram_rows: dict[str, int] = {}
        rows = []
        sizes = []
        for own, word in enumerate(words):
            rows.append(own)
            for ngram in (found := ngrams(word)):
                rows.append(self._ngram_rows.setdefault(ngram, len(words) + len(self._ngram_rows)))
            sizes.append(1 + len(found))
        self.count = len(words) + len(self._ngram_rows)
        self.rows = np.array(rows, np.int64)  # one word's after another's
        self.sizes = np.array(sizes, np.int64)
        self.starts = np.r_[0, np.cumsum(sizes)]
        shares = np.repeat(1 / self.sizes, sizes).astype(np.float32)
        self._means = csr_array((shares, self.rows, self.starts), (len(words), self.count))

    def means(self, vectors: Array, words: Array | None = None) -> Array:
        """u for these words, or for all."""
        if words is None:
            return self._means @ vectors
        sizes = self.sizes[words]
        sums = np.add.reduceat(vectors[self._rows_of(words)], np.cumsum(sizes) - sizes)
        return sums / sizes[:, None].astype(vectors.dtype)

    def _rows_of(self, words: Array) -> Array:
        return self.rows[ranges(self.starts[words], self.starts[words + 1])]

    def backward(self, for_u: Gradient) -> Gradient:
        """A gradient for the subwords. As in fastText, each takes the word's whole step."""
        assert for_u.rows is not None
        sizes = self.sizes[for_u.rows]
        many = sizes.astype(for_u.values.dtype)
        rate_scale = many if for_u.rate_scale is None else many * for_u.rate_scale
        values = np.repeat(for_u.values / many[:, None], sizes, axis=0)
        return Gradient("parts", values, self._rows_of(for_u.rows), np.repeat(rate_scale, sizes))

    def set_means(self, vectors: Array, words: Array, wanted: Array) -> None:
        """An n-gram gets the mean of its words' wanted vectors, and their own rows make up the rest."""
        contains = self._means[words].T.astype(bool).astype(np.float32)  # (subwords, words)
        word_counts = contains.sum(axis=1)
        used = word_counts > 0
        vectors[used] = (contains @ wanted)[used] / word_counts[used, None]
        vectors[words] += (wanted - self.means(vectors, words)) * self.sizes[words, None]

    def trained(self, counts: Array) -> Array:
        """For each subword, whether training saw a word that has it."""
        return self._means.T @ (counts > 0).astype(np.float32) > 0

    def rows_of_unseen(self, word: str) -> list[int]:
        return [self._ngram_rows[each] for each in ngrams(word) if each in self._ngram_rows]
