"""Vectors to explore, with the text behind them if there is one."""

import re
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from wvstudio.analysis.asking.concepts import WILDCARD
from wvstudio.analysis.asking.questions import attested_id
from wvstudio.analysis.vectors.projection import Axis
from wvstudio.common import Array
from wvstudio.embeddings import Embeddings, unit
from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.models.start import matching_rows
from wvstudio.text.corpus import Corpus
from wvstudio.text.subset import WHOLE_TEXT, Subset
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.training.run import RunRecord
from wvstudio.training.vector_source import VectorSource

_SIGNS = re.compile("([-+])")  # the brackets make split() keep the signs
_PLAIN_SIGNS = str.maketrans({"−": "-", "－": "-", "＋": "+"})
_SEPARATORS = re.compile(r"[ \t\n\u3000,，、;；]+")  # spaces, commas and semicolons, Chinese too
# Imported vectors can read a text only if they have this share of its commonest words.
_LEAST_COVERAGE, _COVERAGE_WORDS = 0.2, 1000
_TITLES = {
    "text": tr_noop("{run} (this text alone)"),
    "model": tr_noop("{run} ({model} alone)"),
    "both": tr_noop("{run} (this text and {model})"),
}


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


@dataclass(frozen=True)
class _TextMatch:
    """Imported vectors, matched by spelling to the vocabulary of a text."""

    spellings: dict[str, str]  # the file's, by the text's
    embeddings: Embeddings  # of the matched words, with the text's spellings and counts
    coverage: float  # the share of the text's commonest words that were matched

    @classmethod
    def of(cls, imported: Embeddings, corpus: Corpus) -> "_TextMatch":
        words = corpus.vocabulary.ordinary_words
        rows = matching_rows(words, imported)
        found = np.flatnonzero(rows >= 0)
        spellings = {words[index]: imported.words[rows[index]] for index in found.tolist()}
        file = weakref.proxy(imported)  # it is this match's key in the cache
        embeddings = Embeddings(
            list(spellings),
            imported.vectors[rows[found]],
            corpus.vocabulary.text_counts[FIRST_WORD + found],
            builder=lambda word: file[word],
        )
        return cls(spellings, embeddings, float(np.mean(rows[:_COVERAGE_WORDS] >= 0)))


_matches: "weakref.WeakKeyDictionary[Embeddings, weakref.WeakKeyDictionary[Corpus, _TextMatch]]"
_matches = weakref.WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class VectorSpace:
    name: str
    embeddings: Embeddings
    corpus: Corpus | None = None  # the project's text, if it has one
    subset: Subset = WHOLE_TEXT  # of the corpus, that they were trained on
    is_imported: bool = False  # if so, they were trained on some other text than `corpus`
    word_lists: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the project's
    # "text", "model" or "both" for a run with a pretrained model's vectors, and that model's title.
    knowledge: str = ""
    lender: str = ""

    @classmethod
    def of(cls, source: VectorSource, corpus: Corpus | None, kind: str = "input") -> "VectorSpace":
        # The source keeps its input vectors, and with them all that is cached about them.
        vectors = (source.embeddings if kind == "input" else None) or source.vectors(kind)
        space = cls(source.name, vectors, corpus, source.subset, source.is_imported)
        if not (isinstance(source, RunRecord) and (model := source.lender())):
            return space
        usual = "both" if source.has_own_vectors else "model"
        return replace(space, knowledge=usual if kind == "input" else kind, lender=model.title)

    @property
    def title(self) -> str:
        """Its name, with whose knowledge it holds where a pretrained model has a part."""
        if not self.knowledge:
            return self.name
        return tr(_TITLES[self.knowledge], run=self.name, model=self.lender.rpartition("/")[2])

    @property
    def is_borrowed(self) -> bool:
        return self.knowledge in ("model", "both")

    @property
    def own_corpus(self) -> Corpus | None:
        """The text that the vectors were trained on, if it is the project's."""
        return None if self.is_imported else self.corpus

    @property
    def _match(self) -> _TextMatch:
        assert self.corpus
        by_corpus = _matches.setdefault(self.embeddings, weakref.WeakKeyDictionary())
        if self.corpus not in by_corpus:
            by_corpus[self.corpus] = _TextMatch.of(self.embeddings, self.corpus)
        return by_corpus[self.corpus]

    @property
    def covers_text(self) -> bool:
        """Whether there is a text, with vectors for enough of its words to read contexts in it."""
        if not self.corpus:
            return False
        return not self.is_imported or self._match.coverage >= _LEAST_COVERAGE

    @property
    def text_embeddings(self) -> Embeddings:
        """The vectors of the text's words, with its spellings and counts, for analyses of the text.

        Indexing them by a word gives any word of `embeddings`, in the text or not.
        """
        if not self.is_imported:
            return self.embeddings
        if not self.covers_text:
            raise StudioError(
                tr(
                    "{name} has vectors for only {share:.0%} of this text's common words. "
                    "Choose a run, or vectors of the text's own language.",
                    name=self.name,
                    share=self._match.coverage,
                )
            )
        return self._match.embeddings

    def text_spellings(self, words: Sequence[str]) -> list[str]:
        """Words of `embeddings`, as the text spells those that it has."""
        if not self.is_imported:
            return list(words)
        spellings = {theirs: ours for ours, theirs in reversed(self._match.spellings.items())}
        return [spellings.get(word, word) for word in words]

    def word(self, typed: str) -> str:
        """The vectors' spelling of a typed word, or an error with the reason."""
        if WILDCARD.search(typed) and typed not in self.embeddings:
            raise StudioError(tr("Only single words go here. Write out “{word}”.", word=typed))
        if corpus := self.own_corpus:
            return corpus.vocabulary.words[attested_id(corpus, self.embeddings, self.subset, typed)]
        return self.embeddings.words[self.embeddings.index(self.spelling(typed))]

    def spelling(self, typed: str) -> str:
        if WILDCARD.search(typed):  # the tokeniser would drop it, and leave another word
            return typed.strip()
        word = (self.own_corpus or self.embeddings).spelling(typed)
        if self.is_imported and self.corpus and word not in self.embeddings:
            return self._match.spellings.get(self.corpus.spelling(typed), word)
        return word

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
        # A word processor makes a dash of a hyphen between spaces.
        for piece in split_words(typed.translate(_PLAIN_SIGNS).replace(" – ", " - ")):
            is_known = piece in self.embeddings or piece.lower() in self.embeddings
            if re.fullmatch(r"\w+(?:-\w+)+", piece):  # it may be a variant, such as co-operation
                is_known |= self.spelling(piece) in self.embeddings
            if is_known and piece not in ("+", "-", "+-"):
                terms.append(piece)
            else:
                terms += [part for part in _SIGNS.split(piece) if part]
        return terms

    def calculate(self, typed: str) -> Arithmetic:
        plus, minus = map(list, self.axis(typed))
        if not plus and not minus:
            raise StudioError(tr("Type words with + and -, such as “king - man + woman”."))
        cosines = self.embeddings.cosines(plus, minus)
        inputs = []
        for word in dict.fromkeys(plus + minus):  # each word once, in order
            cosine = cosines[self.embeddings.index(word)]
            rank = 1 + int(np.count_nonzero(cosines > cosine))
            inputs.append((word, float(cosine), rank))
        return Arithmetic(plus, minus, self.embeddings.nearest(plus, minus), inputs)

    def similarities(self, words: list[str]) -> Array:
        vectors = unit(np.array([self.embeddings[word] for word in words]))
        return vectors @ vectors.T

    def count(self, word: str) -> int | None:
        counts = self.embeddings.counts
        return None if counts is None else int(counts[self.embeddings.index(word)])


def split_words(typed: str) -> list[str]:
    return [word for word in _SEPARATORS.split(typed) if word]
