"""Real sentences of the text, turned into questions."""

from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking.notation import BLANK
from wvstudio.common import Array
from wvstudio.models.blanks import halves
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.text.words.tokenizer import UNSPACED, join_words

_WORDS_AROUND = 10
_SHORTEST, _LONGEST = 6, 16  # words in a sentence that makes a good question
_MOST_SENTENCES = 1000
_COMMONER_SHARE = 0.75  # of the text is words that are commoner than the ideal one to blank


@dataclass(frozen=True)
class Sample:
    question: str
    word: str  # the true one
    heldout: bool  # False if the models were trained on this sentence


def as_typed(corpus: Corpus, text: Passages, number: int) -> tuple[str, str]:
    """The question that asks for the numbered word of a text, and that word."""
    (passage,), (position,) = text.locate(np.array([number]), with_ends=False)
    begin = text.begins[passage]
    end = text.ends[passage]
    reach = _WORDS_AROUND if end - begin > _LONGEST else _LONGEST
    words = corpus.vocabulary.words

    def typed(first: int, last: int) -> str:
        own = [words[each] for each in text.tokens[first:last]]
        # Chinese is typed without spaces, unless it would then be cut into other words.
        return join_words(own) if corpus.words_of(join_words(own)) == own else " ".join(own)

    left = "... " * bool(position - reach > begin) + typed(max(begin, position - reach), position)
    right = typed(position + 1, min(end, position + reach + 1)) + " ..." * bool(
        position + reach + 1 < end
    )
    word = words[text.tokens[position]]
    space, stop = ("", "。") if UNSPACED.match(word) else (" ", ".")
    question = space.join([left, BLANK, right]).strip()
    if not right and not corpus.words_of(stop):
        question += stop  # or the sentence would be read as going on
    return question, word


def sample_question(corpus: Corpus, number: int = 0) -> Sample | None:
    """A held-out sentence, or else a trained one, with a telling word blanked.

    Each number gives another, until they come round. None if no sentence has two known words.
    """
    for text in (halves(corpus.heldout)[1], corpus.training):
        if sentences := _good_sentences(text):
            first, ids = sentences[number % len(sentences)]
            question, word = as_typed(corpus, text, first + _best_blank(corpus, ids))
            return Sample(question, word, heldout=text is not corpus.training)
    return None


def _good_sentences(text: Passages) -> list[tuple[int, Array]]:
    """The number of each one's first word, and its ids. They are shuffled, and all differ."""
    parts, _ = text.cut(4 * _LONGEST)
    firsts = np.cumsum(parts.lengths) - parts.lengths
    order = np.random.default_rng(0).permutation(len(parts))
    misfits = (parts.lengths < _SHORTEST) | (parts.lengths > _LONGEST)
    order = order[np.argsort(misfits[order], kind="stable")][:_MOST_SENTENCES]
    found = {}
    for part in order:
        ids = parts.known(np.arange(parts.begins[part], parts.ends[part]))
        known = np.count_nonzero(ids >= FIRST_WORD)
        if known > 1:
            flaws = int(misfits[part]) + int(known < len(ids))
            found[ids.tobytes()] = (flaws, int(firsts[part]), ids)
    best_first = sorted(found.values(), key=lambda each: each[0])
    return [(first, ids) for _, first, ids in best_first]


def _best_blank(corpus: Corpus, ids: Array) -> int:
    """A word that carries meaning, yet is common enough to have been learned."""
    counts = corpus.training.counts
    ordinary = np.sort(counts[FIRST_WORD:])[::-1]
    ideal = ordinary[np.searchsorted(np.cumsum(ordinary), _COMMONER_SHARE * ordinary.sum())]
    distances = np.abs(np.log(np.maximum(counts[ids], 1) / ideal))
    distances[[0, -1]] += 100  # a word with neighbours on both sides shows more
    is_number = [not any(map(str.isalpha, corpus.vocabulary.words[each])) for each in ids]
    distances[is_number] += 200  # nobody could guess it
    distances[ids < FIRST_WORD] = np.inf
    return int(distances.argmin())
