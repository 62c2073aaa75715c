"""A concept's vector: the mean of its members' unit vectors."""

import numpy as np

from wvstudio.analysis.asking.concepts import WILDCARD, Concept
from wvstudio.analysis.asking.hits import Hits, concept_hits, required_hits
from wvstudio.analysis.vectors.from_contexts import context_reader
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Array
from wvstudio.embeddings import unit
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import ranges

_MOST_OCCURRENCES = 5000  # evenly spaced ones stand for more
_HALF_WEIGHT = 10  # occurrences. A rarer member's vector is mostly noise, so it weighs little


def concept_vector(corpus: Corpus, space: VectorSpace, concept: Concept) -> Array:
    total = np.zeros(space.embeddings.vectors.shape[1], np.float32)
    for member in concept.members:
        total += _weighted_vector(corpus, space, member)
    if not total.any():
        required_hits(corpus, concept)
        raise StudioError(
            tr(
                "“{word}” has no vector, and stands beside no word that has one. Add commoner words.",
                word=concept.name,
            )
        )
    return unit(total)


def _weighted_vector(corpus: Corpus, space: VectorSpace, member: str) -> Array:
    """A phrase or a rare word gets its vector from its contexts. One that is nowhere gets 0."""
    is_wild = WILDCARD.search(member)
    if not is_wild and (word := space.spelling(member)) in space.embeddings:
        count = None if space.is_imported else space.count(word)
        return unit(space.embeddings[word]) * (1 if count is None else _weight(count))
    hits = concept_hits(corpus, Concept(member, (member,)))
    count = len(hits.places)
    embeddings = space.text_embeddings
    words = [corpus.vocabulary.words[each] for each in corpus.tokens[_sample(hits).places].tolist()]
    if hits.length == 1 and (rows := [embeddings.index(w) for w in words if w in embeddings]):
        return unit(embeddings.unit_vectors[rows].sum(axis=0)) * _weight(count)
    return vector_from_contexts(corpus, space, hits) * _weight(count)


def vector_from_contexts(corpus: Corpus, space: VectorSpace, hits: Hits) -> Array:
    """Of length 1, or 0 if no word with a vector stands near any hit."""
    reader = context_reader(corpus, space.text_embeddings, corpus.training_in(space.subset))
    context = reader.contexts(corpus, _sample(hits).places, hits.length).sum(axis=0)
    return unit(reader.vectors(context)) if context.any() else context


def _sample(hits: Hits) -> Hits:
    return hits.select(slice(None, None, 1 + len(hits.places) // _MOST_OCCURRENCES))


def _weight(count: int) -> float:
    return count / (count + _HALF_WEIGHT)


def words_in(corpus: Corpus, hits: Hits) -> set[str]:
    """All that its hits are made of."""
    ids = np.unique(corpus.tokens[ranges(hits.places, hits.places + hits.lengths)])
    return {corpus.vocabulary.words[each] for each in ids.tolist()}
