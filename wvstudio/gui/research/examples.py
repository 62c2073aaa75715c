"""Words of the user's own text, for a pane that has nothing to show yet."""

from collections.abc import Sequence

import numpy as np

from wvstudio.analysis.asking.concepts import literal
from wvstudio.analysis.vectors.salience import word_salience
from wvstudio.gui.state.studio import Studio
from wvstudio.i18n import tr_noop
from wvstudio.text.excerpts import readable

CONCEPT_HELP = tr_noop(
    "A word, a phrase or a saved list. * stands for any letters, and commas join several into one"
)
_CANDIDATES = 300  # the commonest words, which have the most evidence
_WORDS_LOOKED_AT = 300_000  # the main thread waits for an example
_SENTENCE_WORDS = range(5, 11)
_BIAS_LISTS = (  # X, Y, A and B
    ("business money work office war", "home family children love house",
     "he his him man father son brother", "she her herself woman mother daughter sister"),
    ("工作 钱 事业 战争 公司", "家 家庭 孩子 爱 生活",
     "他 男人 父亲 儿子 丈夫 哥哥 先生", "她 女人 母亲 女儿 妻子 姐姐 太太"),
)  # fmt: skip


def _vocabulary(studio: Studio) -> Sequence[str]:
    if corpus := studio.document.corpus:
        return corpus.vocabulary.ordinary_words
    space = studio.runs.space
    return space.embeddings.words if space else []


def typed_pick(studio: Studio) -> str:
    """The picked word, in quotation marks if a list has its name."""
    word, corpus = studio.words.picked, studio.document.corpus
    return literal(word, studio.words.lists) if corpus and word in corpus.vocabulary.ids else word


def example_word(studio: Studio) -> str:
    if studio.words.picked or not (words := list(_vocabulary(studio)[:_CANDIDATES])):
        return studio.words.picked
    salience = word_salience(words, None, studio.document.corpus, _WORDS_LOOKED_AT)
    return words[int(salience.argmax())]


def example_sentence(studio: Studio) -> str:
    """A short one with the example word, and otherwise with the rarest words. Or that word alone."""
    word, corpus = example_word(studio), studio.document.corpus
    if not corpus:
        return word
    tokens = corpus.tokens[: min(corpus.word_count, _WORDS_LOOKED_AT)]
    sentences = corpus.sentence_at(np.flatnonzero(tokens == corpus.vocabulary.id_of(word)))
    starts = corpus.sentence_starts

    def rarity(sentence: int) -> float:
        return float(np.median(corpus.tokens[starts[sentence] : starts[sentence + 1]]))

    short = sentences[np.isin(starts[sentences + 1] - starts[sentences], _SENTENCE_WORDS)]
    if not len(short):
        return word
    chosen = max(short[:_CANDIDATES].tolist(), key=rarity)
    return readable(corpus, *corpus.sentence_offsets[chosen]).strip("\"'“”‘’「」 ")


def bias_lists(studio: Studio) -> list[list[str]]:
    """Career and family against gender if the text has such words, or else empty lists."""
    known = set(_vocabulary(studio))
    for example in _BIAS_LISTS:
        lists = [[word for word in each.split() if word in known] for each in example]
        if all(len(words) > 1 for words in lists):
            return lists
    return [[], [], [], []]
