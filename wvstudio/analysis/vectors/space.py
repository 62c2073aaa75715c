"""Vectors to explore, with the text behind them if there is one."""

import re
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking.questions import word_id
from wvstudio.analysis.vectors.projection import Axis
from wvstudio.common import Array
from wvstudio.embeddings import Embeddings, unit
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.vocabulary import FIRST_WORD

_SIGNS = re.compile("([-+])")


@dataclass(frozen=True)
class Arithmetic:
    plus: list[str]
    minus: list[str]
    best: list[tuple[str, float]]
    inputs: list[tuple[str, float, int]]  # each with the cosine and the rank that it would have had

    @property
    def arrows(self) -> list[tuple[str, str]]:
        """For king − man + woman: from man to king, and from woman to the answer."""
        rest = self.plus[len(self.minus) :] if self.minus else self.plus
        return [
            *zip(self.minus, self.plus, strict=False),
            *((word, best) for word in rest for best, _ in self.best[:1]),
        ]


@dataclass(frozen=True, eq=False)
class Space:
    name: str
    embeddings: Embeddings
    corpus: Corpus | None = None  # None for imported vectors

    def word(self, typed: str) -> str:
        """The vocabulary's spelling of a typed word, or an error with the reason."""
        if self.corpus:
            return self.corpus.vocabulary.words[word_id(self.corpus, typed)]
        return self.embeddings.words[self.embeddings.index(self.spelling(typed))]

    def spelling(self, typed: str) -> str:
        word = typed.strip(" \t")
        return (
            word.lower()
            if word not in self.embeddings and word.lower() in self.embeddings
            else word
        )

    def words(self, typed: str) -> list[str]:
        return [self.word(word) for word in split_words(typed)]

    def axis(self, typed: str) -> Axis:
        """Reads “she, woman - he, man” or “king - man + woman” into words added and taken."""
        plus: list[str] = []
        minus: list[str] = []
        side = plus
        for piece in split_words(typed.translate({ord("−"): "-", ord("－"): "-", ord("＋"): "+"})):
            whole = piece not in "+-" and (
                piece in self.embeddings or piece.lower() in self.embeddings
            )
            for part in [piece] if whole else filter(None, _SIGNS.split(piece)):
                if part in "+-":
                    side = plus if part == "+" else minus
                else:
                    side.append(self.word(part))
        return plus, minus

    def calculate(self, typed: str, count: int = 10) -> Arithmetic:
        plus, minus = map(list, self.axis(typed))
        if not plus and not minus:
            raise StudioError(tr("Type words with + and -, such as “king - man + woman”."))
        cosines = self.embeddings.cosines(plus, minus)
        own = {word: cosines[self.embeddings.index(word)] for word in plus + minus}
        inputs = [
            (word, float(c), 1 + int(np.count_nonzero(cosines > c))) for word, c in own.items()
        ]
        return Arithmetic(plus, minus, self.embeddings.nearest(plus, minus, count), inputs)

    def similarities(self, words: list[str]) -> Array:
        vectors = unit(np.array([self.embeddings[word] for word in words]))
        return vectors @ vectors.T

    def count(self, word: str) -> int | None:
        counts = self.embeddings.counts
        return None if counts is None else int(counts[self.embeddings.index(word)])


def split_words(typed: str) -> list[str]:
    return [word for word in re.split(r"[ \t\n\u3000,，、;；]+", typed) if word]


def commonest_group(corpus: Corpus, groups: list[str]) -> Array:
    """For each known word, the group in which it makes up the largest share of the text."""
    counts = np.array([corpus.in_groups([group]).counts[FIRST_WORD:] for group in groups])
    return (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).argmax(axis=0)
