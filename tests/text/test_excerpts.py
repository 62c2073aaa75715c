import random
import textwrap
from pathlib import Path

import numpy as np
import pytest
from helpers import corpus_of, read
from hypothesis import given, settings
from hypothesis import strategies as st

from wvstudio.text.excerpts import USUAL, excerpts_of


def words(count, seed=0):
    draw = random.Random(seed)
    return ["".join(draw.choices("abcdefghijklmnop", k=draw.randint(2, 12))) for _ in range(count)]


def sentences(count, length, seed=0):
    return " ".join(" ".join(words(length, seed + n)).capitalize() + "!" for n in range(count))


def texts(corpus):
    excerpts = excerpts_of(corpus)
    return [excerpts.text(index) for index in range(len(excerpts))]


def assert_texts_have_their_tokens(corpus):
    starts = excerpts_of(corpus).starts
    for text, begin, end in zip(texts(corpus), starts, starts[1:], strict=False):
        assert corpus.words_of(text) == [
            corpus.vocabulary.words[n] for n in corpus.tokens[begin:end]
        ]


def test_a_short_row_is_one_passage_and_an_empty_one_is_none():
    rows = [sentences(14, 10), "...", "Thanks, it works!", sentences(30, 10, 50)]
    Path("t.csv").write_text("\n".join(["n,text", *(f'{n},"{row}"' for n, row in enumerate(rows))]))
    corpus = read("t.csv", text_column="text")
    found = texts(corpus)
    assert found[:2] == [rows[0], rows[2]]
    assert len(found) == 7 and " ".join(found[2:]) == rows[3]
    names = [corpus.document_names[each] for each in excerpts_of(corpus).documents[:3]]
    assert names == ["t.csv:2", "t.csv:4", "t.csv:5"]


@pytest.mark.parametrize("width", [70, 10_000])
def test_paragraphs_stay_whole_and_short_ones_join_the_next(width):
    paragraphs = [sentences(count, 11, 10 * n) for n, count in enumerate([3, 7, 1, 4, 5, 3])]
    gap = "\n\n" if width == 70 else "\n"
    corpus = corpus_of(gap.join(textwrap.fill(each, width) for each in paragraphs))
    paragraphs[2:4] = [" ".join(paragraphs[2:4])]
    assert texts(corpus) == paragraphs


@pytest.mark.parametrize("joint", [" ", ", ", " — "])
def test_a_text_without_sentence_marks_is_cut_between_its_words(joint):
    text = " ".join(words(1500)) + joint + joint.join(words(1500, 1)).upper()
    corpus = corpus_of(text)
    assert " ".join(texts(corpus)) == text
    assert np.diff(excerpts_of(corpus).starts).max() <= 2 * USUAL
    assert_texts_have_their_tokens(corpus)


def test_words_that_are_spelt_otherwise_than_written_do_not_shift_the_cuts():
    written = [f"ﬁ{word}" if n % 5 < 2 else word for n, word in enumerate(words(3000))]
    corpus = corpus_of(" ".join(written))
    assert " ".join(texts(corpus)).split() == written
    counts = np.cumsum([len(text.split()) for text in texts(corpus)])
    assert abs(counts - excerpts_of(corpus).starts[1:]).max() <= 2


def test_unpunctuated_chinese_is_cut_between_characters():
    draw = random.Random(0)
    text = "".join(chr(0x4E00 + draw.randrange(2000)) for _ in range(1000))
    corpus = corpus_of(text, tokenizer="characters")
    assert len(texts(corpus)) > 10 and "".join(texts(corpus)) == text
    assert_texts_have_their_tokens(corpus)


@settings(max_examples=10)
@given(
    st.lists(
        st.tuples(st.integers(1, 200), st.sampled_from([". ", "!\n", "?\n\n", "; "])),
        min_size=1,
        max_size=12,
    )
)
def test_no_word_is_lost_or_repeated(shape):
    text = "".join(
        " ".join(["Él", *words(length, n)]).replace("p", "Ж") + end
        for n, (length, end) in enumerate(shape)
    )
    corpus = corpus_of(text)
    assert " ".join(texts(corpus)).split() == text.split()
    assert np.diff(excerpts_of(corpus).starts).max() <= 150
