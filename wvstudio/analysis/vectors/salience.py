"""Tells content words and names from function words and numerals, in any language."""

import re
from collections import Counter

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import centred, unit
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import ranges

_PASSAGE_WORDS = 400  # a few paragraphs
_FEWEST_PASSAGES = 20
_SAMPLE_WORDS = 2_000_000
_SAMPLE_BYTES = 200_000
_NAME_SALIENCE = 0.7
_FUNCTION_SHARE = 0.15  # of the words: the commonest, among which the function words are
_FREQUENCY_OFFSET = 50  # flattens the ranks of the very commonest words
_SALIENCE_WEIGHT = 3  # against the logarithm of a word's frequency rank

# The statistics miss some pronouns and auxiliaries, which come in bursts as names do.
_ENGLISH_LIST = """
    a an the this that these those each every either neither some any no all both few many much more
    most less least other others another such same several own enough i me my mine myself we us our
    ours ourselves you your yours yourself he him his himself she her hers herself it its itself they
    them their theirs themselves who whom whose which what whatever when where why how someone anyone
    something anything nothing everything none am is are was were be been being have has had having
    do does did done can cannot could may might must shall should will would ought of in on at to for
    from by with without within into onto upon about above below across after before against along
    among around behind beside between beyond down up during except off out over under since through
    throughout toward towards until per and or but nor so yet if unless because although though while
    whether than as not never ever always often also too very quite rather just only even still
    already again almost then there here now once thus therefore however perhaps indeed yes oh ah
    zero one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty
    hundred thousand million billion ll re ve
"""
_ENGLISH_FUNCTION_WORDS = frozenset(_ENGLISH_LIST.split())


def word_salience(
    words: list[str], vectors: Array | None, corpus: Corpus | None, sample: int = _SAMPLE_WORDS
) -> Array:
    """From 0 for “the” and “25” to 1 for “murder”. `words` are commonest first.

    It is a mean of whichever percentiles can be had: of how bursty the word is in `corpus`, and of
    how unlike the commonest words its vector is.
    """
    signals = []
    if corpus and corpus.word_count >= _FEWEST_PASSAGES * _PASSAGE_WORDS:
        ids = corpus.vocabulary.encode(words)
        signals += 2 * [_burstiness(corpus, ids, sample)]  # the surer sign
    if vectors is not None:
        directions = centred(vectors)
        signals.append(-directions @ unit(directions[: 1 + len(words) // 40].sum(axis=0)))
    percentiles = [(np.argsort(np.argsort(each)) + 1) / len(words) for each in signals]
    salience = np.mean(percentiles or [np.linspace(0.1, 1, len(words))], axis=0)
    salience = np.maximum(salience, _NAME_SALIENCE * _are_names(words, corpus))
    if "the" in (word.lower() for word in words[:20]):
        is_function = np.array([is_english_function_word(word) for word in words])
    else:
        is_function = (np.arange(len(words)) < _FUNCTION_SHARE * len(words)) & (salience < 0.5)
    return np.where(is_function | [is_symbol(word) for word in words], 0, salience)


def by_priority(salience: Array) -> Array:
    """The indices of the words, with the common and salient first, and function words last."""
    log_ranks = np.log(np.arange(len(salience)) + _FREQUENCY_OFFSET)
    return np.lexsort((log_ranks - _SALIENCE_WEIGHT * salience, salience == 0))


def _burstiness(corpus: Corpus, ids: Array, sample: int) -> Array:
    """Residual IDF (Church and Gale 1995): how many fewer passages have a word than chance gives."""
    text = corpus.sentences.sample(sample)
    tokens = corpus.tokens[ranges(text.begins, text.ends)]
    size = len(corpus.vocabulary.words)
    # A row for each passage, filled up with an id that no word has.
    rows = np.pad(tokens, (0, -len(tokens) % _PASSAGE_WORDS), constant_values=size)
    rows = np.sort(rows.reshape(-1, _PASSAGE_WORDS))
    is_first = np.diff(rows, prepend=-1) != 0
    passages_with = np.bincount(rows[is_first], minlength=size)[ids]
    expected = len(rows) * -np.expm1(-np.bincount(tokens, minlength=size)[ids] / len(rows))
    return np.log((expected + 1) / (passages_with + 1))


def _are_names(words: list[str], corpus: Corpus | None) -> Array:
    """Those that are nearly always capitalised. A hero is on every page, and so is not bursty."""
    spellings = Counter(re.findall(r"\w+", corpus.original(0, _SAMPLE_BYTES)) if corpus else words)
    return np.array([spellings[each.title()] > 4 * spellings[each.lower()] for each in words])


def is_english_function_word(word: str) -> bool:
    word = word.lower()
    return word.partition("'")[0] in _ENGLISH_FUNCTION_WORDS or word.endswith("n't")


def is_symbol(word: str) -> bool:
    """A numeral, a mark, a marker such as `</s>` or a lone letter, in any script."""
    is_letter = len(word) == 1 and word.lower() != word.upper()  # a Chinese character has no case
    return word.isnumeric() or is_letter or not word[0].isalpha()
