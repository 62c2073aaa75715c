"""Similarity and analogy scores, against gensim and hand arithmetic."""

from pathlib import Path

import numpy as np
import pytest
from helpers import read, result, slow, train

from wvstudio.analysis.research.evaluation import evaluate
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set
from wvstudio.storage.vectors.writers import export_vectors


@pytest.mark.parametrize(
    ("text", "keep_case", "tests"),
    [
        ("wiki-prose.txt.gz", True, "wordsim353.tsv simlex999.txt questions-words.txt"),
        ("zh-hans-sanguo.txt", False, ""),
    ],
    ids=["English", "Chinese"],
)
@slow
def test_neighbours_analogies_and_scores_equal_gensims(data, keyed, text, keep_case, tests):
    vectors = train(
        read(data / "texts" / text, keep_case=keep_case, min_count=10),
        model="cbow",
        epochs=3,
        dim=40,
    ).embeddings
    if not tests:  # the novel has few of the modern test words, so they take over its vectors
        tests = "zh-wordsim240.txt zh-analogy.txt"
        words = dict.fromkeys(
            word
            for name in tests.split()
            for item in read_evaluation_set(data / "eval" / name).items[::2]
            for word in item
        )
        vectors = Embeddings(list(words), vectors.vectors[: len(words)])
    export_vectors(vectors, "v.txt", "word2vec")
    theirs, (a, b, c) = keyed.load_word2vec_format("v.txt"), vectors.words[50:53]
    for ours, expected in (
        (vectors.neighbours(a), theirs.most_similar(a)),
        (vectors.analogy(a, b, c), theirs.most_similar([b, c], [a])),
    ):
        assert dict(ours) == pytest.approx(dict(expected), abs=1e-5)
    for name in tests.split():
        found = result("evaluate", "v.txt", data / "eval" / name)
        if found["kind"] == "similarity":
            _, (rho, _), missing = theirs.evaluate_word_pairs(data / "eval" / name)
            assert found["value"] == pytest.approx(rho, abs=1e-4)
            assert found["covered"] / found["total"] == pytest.approx(1 - missing / 100)
        else:
            share, sections = theirs.evaluate_word_analogies(data / "eval" / name)
            assert found["value"] == pytest.approx(share)
            assert found["covered"] == len(sections[-1]["correct"] + sections[-1]["incorrect"])
        assert found["low"] <= found["value"] <= found["high"]


@pytest.mark.parametrize(
    "content",
    [
        "# note\na\tb\t1.5\na\tc\t9\nA\td\t5\nx\ty\t2\n",
        "a b 1.5\r\na c 9\r\nA d 5\r\nx y 2",
        "\ufeffMy test;;\r\nWord 1;Word 2;Score\r\na;b;1,5\r\n;;\r\na;c;9\r\nA;d;5\r\nx;y;2\r\n",
        'word1,word2,POS,score\n"a","b",N,1.5\na,c,N,9\nA,d,N,5\nx,y,V,2\n',
    ],
)
def test_similarity_files_as_people_save_them(content):
    Path("t.csv").write_bytes(content.encode())
    vectors = Embeddings(list("abcd"), np.float32([[1, 0], [1, 1], [1, 0.1], [0, 1]]))
    found = evaluate(vectors, read_evaluation_set("t.csv"))
    assert (found.value, found.covered, found.total) == (
        pytest.approx(0.5),
        3,
        4,
    )  # 1 − 6 × 2 / (3 × 8)


def test_analogy_files_have_sections_and_misses(world_run):
    Path("t.csv").write_text(
        ": people,,,\nman,king,woman,queen\nman,king,woman,soup\n: other,,,\na,b,c,zzz\n"
    )
    found = evaluate(world_run.embeddings, read_evaluation_set("t.csv"))
    assert found.sections == [("people", 0.5, 2, 2), ("other", None, 0, 1)]
    assert found.misses == [("man : king = woman : ?", "soup", "queen")]
    Path("t.csv").write_text("i j k l\na b c\ne f g h\n")
    with pytest.raises(StudioError, match="line 2"):
        read_evaluation_set("t.csv")
