"""A vector for whatever a user types, with where it came from and how far to trust it."""

from dataclasses import dataclass

from wvstudio.analysis.asking.concepts import WILDCARD, Concept, parse_concept
from wvstudio.analysis.asking.concordance import phrase_starts
from wvstudio.analysis.asking.hits import Hits, concept_hits, describe_tally
from wvstudio.analysis.asking.questions import why_missing
from wvstudio.analysis.vectors.concept_vectors import concept_vector, vector_from_contexts, words_in
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Array
from wvstudio.embeddings import ranked, unit
from wvstudio.errors import StudioError
from wvstudio.i18n import join_sentences, tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.vocabulary import FIRST_WORD

FEW_OCCURRENCES = 30


@dataclass(frozen=True)
class Entry:
    words: list[str]  # several for a phrase
    vector: Array
    built_from: str = ""  # "parts", "contexts" or "members"; empty for a word's own vector
    caution: str = ""


def ids_in_text(corpus: Corpus, typed: str) -> list[int]:
    """Of a word, however rare, or of a phrase's words. Empty if the text lacks any of them."""
    word = corpus.spelling(typed)
    words = [word] if corpus.vocabulary.id_of(word) is not None else corpus.words_of(typed)
    ids = [corpus.vocabulary.id_of(each) or 0 for each in words]
    return ids if all(each >= FIRST_WORD for each in ids) else []


def look_up(space: VectorSpace, typed: str) -> Entry:
    corpus = space.corpus
    if corpus and typed.strip() and typed.strip() not in space.embeddings and space.covers_text:
        concept = parse_concept(corpus, space.word_lists, typed)
        if concept.is_list or len(concept.members) > 1 or WILDCARD.search(concept.members[0]):
            return _from_members(space, corpus, concept)
        typed = concept.members[0]
    word = space.spelling(typed)
    if corpus and word not in space.embeddings and space.covers_text:
        has_spaces = len(word.split()) > 1
        built = None
        if len(ids_in_text(corpus, typed)) > 1:  # a phrase; in Chinese it has no spaces
            built = _from_contexts(space, corpus, typed)
        if not built and not has_spaces:
            built = _from_parts(space, word) or _from_contexts(space, corpus, typed)
        if built:
            return built
        if has_spaces:
            raise StudioError(_why_no_phrase(space, corpus, typed))
    word = space.word(typed)  # this says why, if it has no vector
    caution = "" if space.is_borrowed else _caution(word, space.count(word))
    return Entry([word], space.embeddings[word], caution=caution)


def neighbours(
    space: VectorSpace, entry: Entry, most: int, min_count: int = 0
) -> list[tuple[str, float]]:
    cosines = (space.embeddings.unit_vectors @ unit(entry.vector)).clip(-1, 1)
    return ranked(space.embeddings, cosines, entry.words, most, min_count)


def analogy(space: VectorSpace, a: Entry, b: Entry, c: Entry, most: int) -> list[tuple[str, float]]:
    """`a` is to `b` as `c` is to what?"""
    direction = unit(b.vector) + unit(c.vector) - unit(a.vector)
    return neighbours(space, Entry([*a.words, *b.words, *c.words], direction), most)


def _caution(word: str, count: int | None) -> str:
    if count is None or count >= FEW_OCCURRENCES:
        return ""
    return tr(
        "Training had few occurrences of “{word}” ({count}), so its neighbours may be chance.",
        word=word,
        count=count,
    )


def _from_members(space: VectorSpace, corpus: Corpus, concept: Concept) -> Entry:
    found = concept_hits(corpus, concept)
    words = [space.spelling(word) for word in sorted(words_in(corpus, found))]
    vector = concept_vector(corpus, space, concept)
    return Entry(words, vector, "members", join_sentences(*describe_tally(found.tally)))


def _from_parts(space: VectorSpace, word: str) -> Entry | None:
    builder = space.embeddings.builder
    vector = builder(word) if builder else None
    if vector is None:
        return None
    caution = tr("“{word}” has no vector of its own. This one is built from its parts.", word=word)
    return Entry([word], vector, "parts", caution)


def _from_contexts(space: VectorSpace, corpus: Corpus, typed: str) -> Entry | None:
    ids = ids_in_text(corpus, typed)
    if not ids:
        return None
    begins = phrase_starts(corpus.within(corpus.sentences, space.subset), ids)
    if not len(begins):
        return None
    vector = vector_from_contexts(corpus, space, Hits(begins, len(ids)))
    if not vector.any():
        return None
    caution = tr(
        "“{word}” has no vector of its own. This one is built from the words around it (occurrences: {count:,}).",
        word=" ".join(typed.split()),
        count=len(begins),
    )
    if len(begins) < FEW_OCCURRENCES / 3:
        caution = join_sentences(caution, tr("With so few, its neighbours may be chance."))
    words = [space.spelling(corpus.vocabulary.words[each]) for each in ids]
    return Entry(words, vector, "contexts", caution)


def _why_no_phrase(space: VectorSpace, corpus: Corpus, typed: str) -> str:
    for word in corpus.words_of(typed):
        if corpus.vocabulary.id_of(word) is None:
            return why_missing(corpus, word)
    return tr(
        "The text of {run} never has “{phrase}” beside a known word. Try its words one at a time.",
        run=space.name,
        phrase=" ".join(typed.split()),
    )
