"""How much each document speaks of a concept: by its hits, and by vectors.

    score = Σ weight(word) × cos(word, concept) / Σ weight(word), over the document's words

This is a distributed dictionary representation (Garten et al. 2018), with the weights of Arora, Liang
and Ma 2017. The cosine of a document's mean vector would rise with its length, as the noise averages
out. A mean of cosines does not: a whole scores the weighted mean of its parts.
"""

from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking.concepts import Concept
from wvstudio.analysis.asking.hits import Tally, concept_hits
from wvstudio.analysis.vectors.concept_vectors import concept_vector
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.analysis.vectors.word_weights import weighted_words
from wvstudio.common import Array
from wvstudio.embeddings import attested, unit
from wvstudio.text.corpus import Corpus


@dataclass(frozen=True)
class Scores:
    hits: Array
    scores: Array  # NaN for a document in which no word has a vector
    tally: Tally | None
    source: str  # the name of the vectors

    @property
    def columns(self) -> dict[str, Array]:
        return {"hits": self.hits, "score": self.scores}


def score_documents(corpus: Corpus, space: VectorSpace, concept: Concept) -> Scores:
    from scipy.sparse import csr_array

    embeddings = attested(space.text_embeddings)
    ids, weights, shares = weighted_words(corpus, embeddings)
    centre = shares.astype(np.float32) @ embeddings.unit_vectors
    target = unit(concept_vector(corpus, space, concept) - centre)
    by_word = np.zeros((len(corpus.vocabulary.words), 2))
    by_word[ids, 0] = weights * (unit(embeddings.unit_vectors - centre) @ target)
    by_word[ids, 1] = weights

    starts = corpus.sentence_starts[corpus.document_starts]
    tokens = corpus.tokens[: corpus.word_count]
    shape = (len(starts) - 1, len(by_word))
    sums, totals = (csr_array((np.ones(len(tokens)), tokens, starts), shape) @ by_word).T
    found = concept_hits(corpus, concept)
    hits = np.bincount(found.documents(corpus), minlength=len(totals))
    return Scores(hits, sums / np.where(totals > 0, totals, np.nan), found.tally, space.name)
