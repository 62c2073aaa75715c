"""Lists, wildcards and phrases, for an analysis that needs a vector for each member."""

from collections.abc import Iterable, Sequence

import numpy as np

from wvstudio.analysis.asking import concepts, hits
from wvstudio.analysis.vectors.concept_vectors import vector_from_contexts
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.embeddings import Embeddings, attested


def written_out(space: VectorSpace, given: Sequence[str]) -> list[str]:
    """Each word and phrase, as the vectors spell it. A list or a wildcard gives all of its own.

    A saved list goes by its name if that stands alone, and as list:NAME among other words.
    """
    lists = space.word_lists
    if (whole := " ".join(given)) in lists:
        given = [f"list:{whole}"]
    members: list[str] = []
    for typed in given:
        for member in concepts.named_list(typed, lists) or _parts(space, typed):
            members += _matches(space, member) or [_spelling(space, member)]
    return list(dict.fromkeys(members))


def _parts(space: VectorSpace, typed: str) -> list[str]:
    """Words that the text never has together are taken apart, unless they were quoted."""
    member = concepts.unquoted(typed)
    is_whole = member != typed or has_vector(space, _spelling(space, member))
    return [member] if is_whole else member.split()


def _matches(space: VectorSpace, member: str) -> list[str]:
    if member in space.embeddings or not concepts.WILDCARD.search(member):
        return []
    spelt = corpus.tokenizer.normalise(member) if (corpus := space.own_corpus) else member
    return list(filter(concepts.wildcard_pattern(spelt).match, attested(space.embeddings).words))


def _spelling(space: VectorSpace, member: str) -> str:
    return " ".join(member.split()) if is_phrase(space, member) else space.spelling(member)


def is_phrase(space: VectorSpace, member: str) -> bool:
    """Whether it is several words that the text has together, without a vector of their own."""
    is_a_word = space.spelling(member) in space.embeddings
    return not is_a_word and len(_phrase_hits(space, member).places) > 0


def has_vector(space: VectorSpace, member: str) -> bool:
    return member in space.embeddings or is_phrase(space, member)


def _phrase_hits(space: VectorSpace, member: str) -> hits.Hits:
    """In the part of the text that the vectors speak of. A single word has none."""
    corpus = space.corpus
    if not (corpus and space.covers_text and len(hits.matching_ids(corpus, member)) > 1):
        return hits.Hits(np.empty(0, np.int64), 1)
    found = hits.concept_hits(corpus, concepts.Concept(member, (member,)))
    sentences = corpus.sentence_at(corpus.within(corpus.sentences, space.subset).begins)
    return found.select(np.isin(corpus.sentence_at(found.places), sentences))


def with_phrases(space: VectorSpace, members: Iterable[str]) -> Embeddings:
    """The vectors, with a row from its contexts for each of these that is a phrase."""
    own, corpus = space.embeddings, space.corpus
    found = {each: _phrase_hits(space, each) for each in members if is_phrase(space, each)}
    if not (corpus and found):
        return own
    vectors = [vector_from_contexts(corpus, space, each) for each in found.values()]
    counts = [len(each.places) for each in found.values()]
    return Embeddings(
        [*own.words, *found],
        np.vstack([own.vectors, *vectors]),
        None if own.counts is None else np.r_[own.counts, counts],
        builder=own.builder,
    )
