"""What finding names changed in a Chinese text, and which further words might be kept whole."""

from dataclasses import dataclass

import numpy as np

from wvstudio.text.corpus import Corpus
from wvstudio.text.words.phrases import MIN_COUNT, find_phrases, pair_counts
from wvstudio.text.words.tokenizer import HAN

_MOST_SUGGESTIONS = 100
_LONGEST_SUGGESTION = 5  # characters
_WORDS_SEARCHED = 2_000_000  # for suggestions, from the text's start


@dataclass(frozen=True)
class FoundName:
    word: str
    count: int
    before: int  # by jieba's dictionary alone
    taken_from: dict[str, int]  # the longer words that it had been glued into, with their counts


@dataclass(frozen=True)
class Suggestion:
    word: str
    count: int
    parts: tuple[str, str]  # as it is read now


def found_names(corpus: Corpus) -> list[FoundName]:
    """Those whose count has changed, commonest first."""
    if not corpus.names:
        return []
    vocabulary = corpus.vocabulary
    counts = dict(zip(vocabulary.words, vocabulary.text_counts.tolist(), strict=True))
    found = [
        FoundName(name.word, counts.get(name.word, 0), name.before, dict(name.taken_from))
        for name in corpus.names
    ]
    changed = [name for name in found if name.count != name.before]
    return sorted(changed, key=lambda name: -name.count)


def suggested_words(corpus: Corpus) -> list[Suggestion]:
    """Two words that mostly stand together, and so may be one."""
    starts = corpus.sentence_starts
    starts = starts[: np.searchsorted(starts, _WORDS_SEARCHED) + 1]
    text = (corpus.tokens[: starts[-1]], starts, corpus.vocabulary.words)
    counts = pair_counts(*text, fewest=MIN_COUNT)
    suggestions = [
        Suggestion(first + second, counts[first, second], (first, second))
        for first, second in find_phrases(*text)
        if HAN.match(first) and HAN.match(second) and len(first + second) <= _LONGEST_SUGGESTION
    ]
    return sorted(suggestions, key=lambda each: -each.count)[:_MOST_SUGGESTIONS]
