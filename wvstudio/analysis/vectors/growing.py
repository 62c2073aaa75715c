"""Words that may belong in a list: the neighbours of its members, each with a quotation."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking.concepts import Concept
from wvstudio.analysis.asking.concordance import Line, line_at
from wvstudio.analysis.asking.hits import concept_hits
from wvstudio.analysis.vectors.concept_vectors import concept_vector, words_in
from wvstudio.analysis.vectors.from_contexts import ContextReader, context_reader
from wvstudio.analysis.vectors.salience import is_english_function_word, is_symbol
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Array
from wvstudio.embeddings import attested, top, unit
from wvstudio.text.corpus import Corpus

_HALF_WEIGHT = 3  # occurrences; a rare word's cosine is partly chance, and it adds few hits
_SAMPLE = 200  # occurrences, among which a quotation is chosen
_QUOTE_WORDS, _QUOTE_CHARACTERS = (6, 30), 160


@dataclass(frozen=True)
class Suggestion:
    word: str
    cosine: float
    count: int
    line: Line


def suggestions(
    corpus: Corpus, space: VectorSpace, concept: Concept, most: int, refused: Collection[str] = ()
) -> list[Suggestion]:
    """The best first, without the words that the concept already counts."""
    embeddings = attested(space.text_embeddings)
    target = concept_vector(corpus, space, concept)
    ids = corpus.vocabulary.encode(list(embeddings.words))
    counts = corpus.vocabulary.text_counts[ids]
    cosines = embeddings.unit_vectors @ target
    hits = concept_hits(corpus, concept)
    left_out = {*refused, *words_in(corpus, hits.select(hits.lengths == 1))}
    ranked = top(cosines * counts / (counts + _HALF_WEIGHT), 0).tolist()
    words = embeddings.words
    rows = [row for row in ranked if words[row] not in left_out and not _is_empty(words[row])]
    reader = context_reader(corpus, space.text_embeddings, corpus.training_in(space.subset))
    return [
        Suggestion(
            words[row], float(cosines[row]), int(counts[row]), _quote(corpus, reader, ids[row])
        )
        for row in rows[: most or None]
        if counts[row]
    ]


def _is_empty(word: str) -> bool:
    return is_symbol(word) or is_english_function_word(word)


def _quote(corpus: Corpus, reader: ContextReader, word_id: int) -> Line:
    """Its most typical use, since a list counts all of its uses, and not only those that fit."""
    positions = np.flatnonzero(corpus.tokens[: corpus.word_count] == word_id)
    positions = positions[:: 1 + len(positions) // _SAMPLE]
    contexts: Array = unit(reader.contexts(corpus, positions))
    words = np.diff(corpus.sentence_starts)[corpus.sentence_at(positions)]
    is_awkward = (words < _QUOTE_WORDS[0]) | (words > _QUOTE_WORDS[1])
    best = np.argmax(contexts @ unit(contexts.sum(axis=0)) - is_awkward)
    return line_at(corpus, int(positions[best]), 1, _QUOTE_CHARACTERS)
