"""The minimum count applies to the whole text, whatever is held out of it."""

from collections import Counter

import numpy as np
import pytest

import wvstudio
from wvstudio.errors import StudioError
from wvstudio.settings import Reading
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.sources.files import Pasted
from wvstudio.text.vocabulary import FIRST_WORD


def text_with_rare_words(sentences=600):
    """Each sentence has ten words, one of which occurs just three times in all."""
    generator = np.random.default_rng(0)
    rare = generator.permutation(sentences) // 3
    lines = [
        " ".join([*(f"c{n}" for n in generator.integers(30, size=9)), f"r{number}"]) + "."
        for number in rare
    ]
    return "\n\n".join(lines)


def read(text, **settings):
    return read_corpus([Pasted("text", text)], Reading(**settings))


def test_holding_out_costs_only_the_words_that_training_never_meets():
    corpus = read(text_with_rare_words(), min_count=3, heldout=0.4)
    vocabulary = corpus.vocabulary
    counts = dict(zip(vocabulary.words, vocabulary.training_counts.tolist(), strict=True))
    rare = {word: count for word, count in counts.items() if word.startswith("r")}
    assert set(rare.values()) == {0, 1, 2, 3}
    assert {word for word in rare if word in vocabulary.ids} == {w for w in rare if rare[w]}


def test_the_known_words_come_first_and_commonest_first():
    twice = "".join(f"\n\nc1 t{number // 2} c2." for number in range(100))
    corpus = read(text_with_rare_words() + twice, min_count=3, heldout=0.4)
    vocabulary = corpus.vocabulary
    assert not [word for word in vocabulary.ordinary_words if word.startswith("t")]
    assert np.all(np.diff(vocabulary.training_counts[FIRST_WORD : vocabulary.size]) <= 0)
    in_text = Counter(vocabulary.words[each] for each in corpus.tokens)
    assert [in_text[word] for word in vocabulary.words] == vocabulary.text_counts.tolist()


def test_a_separate_heldout_file_does_not_count(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("once once once twice")
    corpus = read("once twice twice", min_count=2, heldout=other)
    assert corpus.vocabulary.ordinary_words == ["twice"]


def test_the_default_minimum_count_goes_by_the_whole_text():
    text = text_with_rare_words(1020)
    assert read(text).min_count == read(text, heldout=0).min_count == 2


def test_a_minimum_count_that_is_too_high_is_told_the_count_in_the_whole_text():
    with pytest.raises(StudioError, match="occurs 100 times"):
        read("one two.\n\n" * 100, min_count=101, heldout=0.4)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("model", ["cbow", "skipgram", "ordered", "nplm", "senna", "svd", "recommended"])  # fmt: skip
def test_every_model_gives_those_words_a_vector(tmp_path, model):
    path = tmp_path / "text.txt"
    path.write_text(text_with_rare_words(150))
    project = wvstudio.read_text(path, min_count=3, heldout=0.4)
    briefly = {} if model == "svd" else {"epochs": 3}
    vectors = project.train(model=model, **briefly).vectors()
    assert len(vectors.words) > 30 + 40
    assert vectors.counts.min() == 1
    assert np.linalg.norm(vectors.vectors, axis=1).min() > 0
