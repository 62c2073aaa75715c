from pathlib import Path

import numpy as np
import pytest
from helpers import command, refusal, result, small_world, train

import wvstudio
from wvstudio.models.word2vec.subwords import SubwordTable, ngrams
from wvstudio.text.reading.samples import made_up_world


def test_the_parts_of_a_word():
    assert ngrams("cat") == ["<ca", "cat", "at>", "<cat", "cat>", "<cat>"]
    assert len(ngrams("where")) == 5 + 4 + 3 + 2
    assert ngrams("诸葛亮") == ["诸", "葛", "亮", "诸葛", "葛亮"]
    assert ngrams("aaaaa").count("aaa") == 1


def test_a_vector_is_the_mean_of_the_words_own_row_and_its_ngrams():
    table = SubwordTable(["ab", "abc"])  # ab: <ab ab> <ab>; abc: <ab abc bc> <abc abc> <abc>
    parts = np.arange(table.count, dtype=np.float32)[:, None]
    expected = [np.mean([0, 2, 3, 4]), np.mean([1, 2, 5, 6, 7, 8, 9])]
    assert table.means(parts)[:, 0] == pytest.approx(expected)
    assert table.means(parts, np.array([1, 0]))[:, 0] == pytest.approx(expected[::-1])
    table.set_means(parts, np.array([0, 1]), np.array([[5.0], [-3.0]], np.float32))
    assert table.means(parts)[:, 0] == pytest.approx([5, -3], abs=1e-5)


@pytest.mark.parametrize("model", ["cbow", "skipgram"])
def test_a_misspelt_word_lands_beside_the_right_one(model):
    vectors = train(small_world(3000), model=model, subwords=True, epochs=10).embeddings
    assert "kittten" not in vectors
    assert vectors.neighbours("kittten", 1)[0][0] == "kitten"
    with pytest.raises(wvstudio.StudioError, match="not in the vocabulary"):
        vectors["щщщ"]


def test_built_words_are_marked_and_scored():
    Path("t.txt").write_text(made_up_world(2000))
    result("train", "t.txt", "-o", "p.wvs", "--model", "skipgram", "--subwords", "--epochs", 10)
    assert "built from its parts" in command("neighbours", "p.wvs", "Kittens")[2]
    first = result("neighbours", "p.wvs", "Kittens")[0]
    assert (first["word"], first["built_from"]) == ("kitten", "parts")
    assert "built_from" not in result("neighbours", "p.wvs", "kitten")[0]
    assert "built from its parts" in command("analogy", "p.wvs", "dog", "puppy", "kittens")[2]
    assert "never seen" in refusal("neighbours", "p.wvs", "щщщ")
    assert "never seen" in refusal("neighbours", "p.wvs", "kittens", "--vectors", "output")

    pairs = "kittens\tcat\t9\nkittens\tmonday\t1\nking\tqueen\t8\nщ\tcat\t2\n"
    Path("pairs.tsv").write_text(pairs, "utf-8")
    assert result("evaluate", "p.wvs", "pairs.tsv")["covered"] == 3
    vectors = wvstudio.open_project("p.wvs").runs["skipgram"].vectors()
    assert vectors.similarity("kittens", "kitten") > 0.8


def test_other_models_say_that_they_have_no_subwords():
    code, _, errors = command(
        "train", "sample:lesson", "-o", "p.wvs", "--model", "svd", "--subwords"
    )
    assert code == 2 and "SVD does not take" in errors and "--subwords" in errors
