"""Vectors to explore, with the text behind them if there is one."""

import re
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking.questions import attested_id
from wvstudio.analysis.vectors.projection import Axis
from wvstudio.common import Array
from wvstudio.embeddings import Embeddings, unit
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.vocabulary import FIRST_WORD

_SIGNS = re.compile("([-+])")  # the brackets make split() keep the signs
_PLAIN_SIGNS = str.maketrans({"−": "-", "－": "-", "＋": "+"})
_SEPARATORS = re.compile(r"[ \t\n\u3000,，、;；]+")  # spaces, commas and semicolons, Chinese too


@dataclass(frozen=True)
class Arithmetic:
    """A sum of words such as king − man + woman, and the words nearest to its result."""

    plus: list[str]
    minus: list[str]
    best: list[tuple[str, float]]
    # The typed words are left out of `best`. Here is each, with its cosine and its rank.
    inputs: list[tuple[str, float, int]]

    @property
    def arrows(self) -> list[tuple[str, str]]:
        """For king − man + woman: from man to king, and from woman to the answer."""
        arrows = list(zip(self.minus, self.plus, strict=False))
        if self.best:
            answer, _ = self.best[0]
            unpaired = self.plus[len(self.minus) :]
            arrows += [(word, answer) for word in unpaired]
        return arrows


@dataclass(frozen=True, eq=False)
class VectorSpace:
    name: str
    embeddings: Embeddings
    corpus: Corpus | None = None  # None for imported vectors
    groups: tuple[str, ...] = ()  # those of its documents that they were trained on; empty for all

    def word(self, typed: str) -> str:
        """The vocabulary's spelling of a typed word, or an error with the reason."""
        if not self.corpus:
            return self.embeddings.words[self.embeddings.index(self.spelling(typed))]
        word = attested_id(self.corpus, self.embeddings, self.groups, typed)
        return self.corpus.vocabulary.words[word]

    def spelling(self, typed: str) -> str:
        return (self.corpus or self.embeddings).spelling(typed)

    def words(self, typed: str) -> list[str]:
        return [self.word(word) for word in split_words(typed)]

    def axis(self, typed: str) -> Axis:
        """Reads “she, woman - he, man” or “king - man + woman” into words added and taken."""
        plus: list[str] = []
        minus: list[str] = []
        side = plus
        for term in self._terms(typed):
            if term == "+":
                side = plus
            elif term == "-":
                side = minus
            else:
                side.append(self.word(term))
        return plus, minus

    def _terms(self, typed: str) -> list[str]:
        """The words and the signs. A known word such as “well-known” is not split at its hyphen."""
        terms = []
        for piece in split_words(typed.translate(_PLAIN_SIGNS)):
            is_known = piece in self.embeddings or piece.lower() in self.embeddings
            if is_known and piece not in ("+", "-", "+-"):
                terms.append(piece)
            else:
                terms += [part for part in _SIGNS.split(piece) if part]
        return terms

    def calculate(self, typed: str, count: int = 10) -> Arithmetic:
        plus, minus = map(list, self.axis(typed))
        if not plus and not minus:
            raise StudioError(tr("Type words with + and -, such as “king - man + woman”."))
        cosines = self.embeddings.cosines(plus, minus)
        inputs = []
        for word in dict.fromkeys(plus + minus):  # each word once, in order
            cosine = cosines[self.embeddings.index(word)]
            rank = 1 + int(np.count_nonzero(cosines > cosine))
            inputs.append((word, float(cosine), rank))
        return Arithmetic(plus, minus, self.embeddings.nearest(plus, minus, count), inputs)

    def similarities(self, words: list[str]) -> Array:
        vectors = unit(np.array([self.embeddings[word] for word in words]))
        return vectors @ vectors.T

    def count(self, word: str) -> int | None:
        counts = self.embeddings.counts
        return None if counts is None else int(counts[self.embeddings.index(word)])


def split_words(typed: str) -> list[str]:
    return [word for word in _SEPARATORS.split(typed) if word]


def commonest_group(corpus: Corpus, groups: list[str]) -> Array:
    """For each known word, the group in which it makes up the largest share of the text."""
    counts = np.array([corpus.in_groups([group]).counts[FIRST_WORD:] for group in groups])
    group_sizes = np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return (counts / group_sizes).argmax(axis=0)
