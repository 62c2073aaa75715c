"""The reader's pages."""

import numpy as np
import pytest
from helpers import corpus_of

from wvstudio.analysis.asking.reader import page_of


@pytest.mark.parametrize(("filler", "word"), [("Tea is here. ", "zebra"), ("我们喝茶。", "斑马")])
def test_the_pages_hold_the_whole_text_and_open_at_the_word(filler, word):
    text = f"{filler * 4000}{word} {filler * 4000}"
    corpus = corpus_of(text)
    opened = page_of(corpus, 0, word)
    assert opened.number == 1 and [opened.text[a:b] for a, b in opened.marks] == [word]
    pages = [page_of(corpus, 0, word, number).text for number in range(opened.count)]
    assert "".join(pages) == text
    position = int(np.argmax(corpus.tokens == corpus.vocabulary.id_of(word)))
    clicked = page_of(corpus, 0, position=position)
    assert word in clicked.text[slice(*clicked.sentence)] and clicked.marks == opened.marks
