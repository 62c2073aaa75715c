"""Names and the text's own senses survive a pretrained model."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import corpus_of, result, slow

from wvstudio.embeddings import Embeddings, unit
from wvstudio.models.pretrained import own_senses
from wvstudio.models.pretrained.joining import joined
from wvstudio.text.words.chinese_names import Name

STORY = """Then we saw Hunter in the road. We met Mrs. Hunter, and I'm glad of it.
The man said, "Come in now." A rose is a rose, said young Rose to the man.
THE END OF IT. Then the man saw Baker Street and the street beyond it."""


def by_word(corpus, evidence):
    found = zip(corpus.vocabulary.ordinary_words, evidence, strict=True)
    return {word: float(value) for word, value in found if value}


def test_a_name_has_a_capital_in_mid_sentence():
    corpus = corpus_of(STORY)
    expected = {"hunter": 2 / 2.5, "mrs": 1 / 1.5, "baker": 1 / 1.5, "rose": 1 / 3.5, "street": 0.4}
    assert by_word(corpus, own_senses.names(corpus)) == pytest.approx(expected)


def test_with_case_kept_the_small_word_is_no_name():
    corpus = corpus_of(STORY, keep_case=True)
    found = by_word(corpus, own_senses.names(corpus))
    assert "Rose" in found and "rose" not in found


@pytest.mark.parametrize(
    "text",
    [
        "Der alte Mann ging mit seinem Hund sehr langsam durch den Wald, weil es noch nicht "
        "dunkel war und er sich nicht beeilen musste. " * 9,
        "Police Say the Old Man Took His Dog Home. " * 9,
        STORY.lower(),
    ],
)
def test_capitals_mark_no_names_in_german_in_headlines_or_in_lower_case(text):
    assert not own_senses.names(corpus_of(text)).any()


def test_chinese_names_come_from_the_readers_list():
    corpus = replace(corpus_of("孔明 来 了", tokenizer="whitespace"), names=(Name("孔明", 1),))
    assert by_word(corpus, own_senses.names(corpus)) == {"孔明": 1}


def test_a_set_phrase_binds_both_its_words_and_a_common_pair_does_not():
    lines = ["orange pips"] * 10 + ["of the"] * 400 + ["rare pair"] * 2
    corpus = corpus_of("\n".join(lines), sentences="lines")
    assert by_word(corpus, own_senses.set_phrases(corpus.training)) == {"orange": 1, "pips": 1}


def clusters(labels, dim, seed):
    draw = np.random.default_rng(seed)
    return unit(np.eye(dim)[labels] + draw.normal(0, 0.03, (len(labels), dim))).astype(np.float32)


def test_a_word_that_the_model_puts_in_other_company_is_contradicted():
    in_text, in_model = np.arange(60) // 15, np.arange(60) // 15
    in_model[[0, 59]] = 2
    counts = np.r_[[50] * 59, 3]  # the last is too rare to tell
    found = own_senses.contradictions(clusters(in_text, 8, 1), clusters(in_model, 9, 2), counts)
    assert found[0] > 0.5 and not found[1:].any()


def test_a_name_keeps_more_of_the_text_than_a_word_with_the_same_vectors():
    fillers = [f"{first}{second}" for first in "bcd" for second in ("a", "e", "i", "o", "u", "y")]
    lines = [f"we saw {word} there" for word in [*fillers, "Smith", "loaf"]] * 8
    corpus = corpus_of("\n".join(lines), sentences="lines")
    words = corpus.vocabulary.ordinary_words
    own = clusters(
        [0 if word in ("smith", "loaf") else "bcdwst".find(word[0]) for word in words], 8, 1
    )
    model = clusters(
        [1 if word in ("smith", "loaf") else "bcdwst".find(word[0]) for word in words], 9, 2
    )
    both = Embeddings(words, joined(corpus, corpus.training, own, model, None))
    assert both.similarity("smith", "ba") > both.similarity("loaf", "ba") + 0.1  # as in the text
    assert both.similarity("smith", "ca") < both.similarity("loaf", "ca") - 0.1  # as in the model


@slow
def test_sherlock_holmes_keeps_its_names_and_learns_english(data, real_models):
    text = data / "texts" / "en-sherlock.txt"
    result("train", text, "-o", "p.wvs", "--pretrained", "auto", "--threads", 1)

    def near(word):
        return {row["word"] for row in result("neighbours", "p.wvs", word, "--top", 5)}

    assert "street" in near("baker")
    assert {"sherlock", "lestrade"} <= near("holmes")
    assert {"lady", "women"} <= near("woman")
    assert result("evaluate", "p.wvs", data / "eval" / "mturk771.tsv")["value"] >= 0.68
