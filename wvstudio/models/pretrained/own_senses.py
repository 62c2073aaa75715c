"""Evidence that a text has its own sense of a word, which a pretrained model cannot know.

Each kind gives every ordinary word a number from 0, for no evidence, to 1.
"""

import re
from collections import Counter

import numpy as np

from wvstudio.common import Array
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.text.words.tokenizer import UNSPACED

_SAMPLE_BYTES, _SENTENCE_BYTES = 4_000_000, 5000
# After a word, a comma or a title such as “Mrs.”, and so not at the start of a line or a quotation.
_IN_MID_SENTENCE = re.compile(
    r"(?<= )(?:(?<=[\w,] )|(?<=\b[A-Z]\w\. )|(?<=\b[A-Z]\w\w\. ))[^\W\d_]\w*(?:['’]\w+)?"
)
_CAPITALISE_NOUNS = ("de", "lb")
_MOST_CAPITALS = 1 / 3  # of the words; with more, as in headlines, capitals do not mark names

_SAMPLE_WORDS = 2_000_000
_LEAST_LIFT = 50  # times as common as chance makes a pair, which rules out “of the”
_CHANCE_PAIRS = 2
_LOOSE_DICE, _BOUND_DICE = 0.1, 0.4

_NEIGHBOURS = 10
_FEWEST_TO_JUDGE = 10  # occurrences
_MOST_JUDGED, _MOST_CANDIDATES = 5000, 15_000  # the commonest words
_ROWS_AT_ONCE = 500
_AGREEMENT = 0.2  # about the median, where a model suits the text


def names(corpus: Corpus) -> Array:
    """The share of a word's uses in mid-sentence with a capital. Chinese has its list of names."""
    capitalised, lower = _spellings(corpus)
    is_telling = corpus.language not in _CAPITALISE_NOUNS and (
        capitalised.total() < _MOST_CAPITALS * (capitalised.total() + lower.total())
    )
    listed = {name.word for name in corpus.names}

    def share(word: str) -> float:
        if word in listed:
            return 1
        if not is_telling or (corpus.settings.keep_case and word.islower()):
            return 0
        folded = word.lower()
        return capitalised[folded] / (capitalised[folded] + lower[folded] + 0.5)

    # A joined phrase is a name as far as all its words are.
    return np.array([min(map(share, w.split("_"))) for w in corpus.vocabulary.ordinary_words])


def _spellings(corpus: Corpus) -> tuple[Counter[str], Counter[str]]:
    """How often each word has a capital in mid-sentence, and how often it has none."""
    begins, ends = corpus.sentence_offsets.T
    ends = np.minimum(ends, begins + _SENTENCE_BYTES)
    step = 1 + int((ends - begins).sum()) // _SAMPLE_BYTES
    text = "\n".join(map(corpus.original, begins[::step].tolist(), ends[::step].tolist()))
    capitalised: Counter[str] = Counter()
    lower: Counter[str] = Counter()
    for written, count in Counter(_IN_MID_SENTENCE.findall(text)).items():
        word = corpus.tokenizer.normalise(written).lower()
        if written[0].islower():
            lower[word] += count
        elif written[0].isupper() and written[1:2].islower():  # not “I'm”, nor a HEADING
            capitalised[word] += count
    return capitalised, lower


def unspaced(corpus: Corpus) -> Array:
    """A model reads a Chinese word by its characters, and so favours words that share one."""
    return np.array([bool(UNSPACED.match(word)) for word in corpus.vocabulary.ordinary_words])


def set_phrases(text: Passages) -> Array:
    """How tightly a word is bound to one word beside it, as in “orange pips”, by Dice's measure."""
    text = text.sample(_SAMPLE_WORDS)
    counts = text.counts[FIRST_WORD:]
    stream = text.framed().astype(np.int64) - FIRST_WORD
    left, right = stream[:-1], stream[1:]
    is_pair = (left >= 0) & (right >= 0) & (left != right)
    pairs, together = np.unique(left[is_pair] * len(counts) + right[is_pair], return_counts=True)
    left, right = np.divmod(pairs, len(counts))
    lifts = together / counts[left] * counts.sum() / counts[right]
    dice = 2 * (together - _CHANCE_PAIRS) / (counts[left] + counts[right]) * (lifts > _LEAST_LIFT)
    tightest = np.zeros(len(counts))
    for side in (left, right):
        np.maximum.at(tightest, side, dice)
    return np.interp(tightest, [_LOOSE_DICE, _BOUND_DICE], [0, 1])


def contradictions(own: Array, borrowed: Array, counts: Array) -> Array:
    """How far the text's vectors put a word from its neighbours in the model.

    Both are centred unit vectors, of these words only and commonest first.
    """
    evidence = np.zeros(len(counts))
    candidates = borrowed[:_MOST_CANDIDATES]
    if len(candidates) <= 2 * _NEIGHBOURS:  # nearly every word would be a neighbour
        return evidence
    judged = np.flatnonzero(counts >= _FEWEST_TO_JUDGE)[:_MOST_JUDGED]
    for start in range(0, len(judged), _ROWS_AT_ONCE):
        rows = judged[start : start + _ROWS_AT_ONCE]
        cosines = borrowed[rows] @ candidates.T
        cosines[rows[:, None] == np.arange(len(candidates))] = -1
        nearest = np.argpartition(cosines, -_NEIGHBOURS)[:, -_NEIGHBOURS:]
        agreement = np.einsum("wkd,wd->w", own[nearest], own[rows]) / _NEIGHBOURS
        evidence[rows] = np.clip(1 - agreement / _AGREEMENT, 0, 1)
    return evidence
