"""Words of the user's own text, for a pane that has nothing to show yet."""

from collections.abc import Sequence

from wvstudio.analysis.vectors.salience import word_salience
from wvstudio.gui.state.studio import Studio

_CANDIDATES = 300  # the commonest words, which have the most evidence
_BIAS_LISTS = (  # X, Y, A and B
    ("business money work office war", "home family children love house", "he his man", "she her woman"),
    ("工作 钱 事业 战争 公司", "家 家庭 孩子 爱 生活", "他 男人 父亲", "她 女人 母亲"),
)  # fmt: skip


def _vocabulary(studio: Studio) -> Sequence[str]:
    if corpus := studio.document.corpus:
        return corpus.vocabulary.ordinary_words
    space = studio.runs.space
    return space.embeddings.words if space else []


def content_words(studio: Studio) -> list[str]:
    """The best examples come first."""
    if not (words := list(_vocabulary(studio)[:_CANDIDATES])):
        return []
    salience = word_salience(words, None, studio.document.corpus)
    return [words[index] for index in (-salience).argsort()]


def example_word(studio: Studio) -> str:
    return studio.words.picked or next(iter(content_words(studio)), "")


def bias_lists(studio: Studio) -> list[list[str]]:
    """Career and family against gender if the text has such words, or else any content words."""
    known = set(_vocabulary(studio))
    for example in _BIAS_LISTS:
        lists = [[word for word in each.split() if word in known] for each in example]
        if all(len(words) > 1 for words in lists):
            return lists
    words = content_words(studio)
    return [words[start:12:4] for start in range(4)]
