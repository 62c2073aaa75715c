import contextlib
import gzip
import io
import pickle
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pytest
from helpers import COUNTERS, corpus_of, label, read, result, small_world, train

from wvstudio.analysis.asking.language import score_sentence
from wvstudio.analysis.research.evaluation import evaluate
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.storage.arpa import export_arpa
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set
from wvstudio.storage.vectors.readers import looks_like_vectors, read_vectors
from wvstudio.storage.vectors.writers import FORMATS, export_vectors

WORDS = ["the", "曹操", "a\xa0b", "=1+1", "-", "'=x", '"q",', "#", "12", "nan"]
ODD = Embeddings(
    WORDS,
    np.random.default_rng(0).normal(size=(10, 4)).astype(np.float32)
    * np.float32([1e-9, 1, 1e3, 1e12]),
    np.arange(10, 0, -1),
)


def loaded(content, **options):
    Path("v").write_bytes(content)
    return read_vectors("v", **options)


def row(word, *values):
    return word + b" " + np.array(values, "<f4").tobytes()


@pytest.fixture
def keyed():
    return pytest.importorskip("gensim.models").KeyedVectors


@pytest.mark.parametrize("name", FORMATS)
def test_every_export_reopens_the_same(name):
    export_vectors(ODD, "out", name)
    again = read_vectors("out").embeddings
    assert again.words == WORDS and looks_like_vectors("out")
    np.testing.assert_array_equal(again.vectors, ODD.vectors)
    if name != "projector":
        assert (
            loaded(gzip.compress(Path("out").read_bytes()), limit=3).embeddings.words == WORDS[:3]
        )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-32-le", "gb18030"])
def test_a_text_is_not_taken_for_vectors(encoding):
    Path("t").write_bytes("Chapter 1 2\nIt was 3.5 degrees.\n".encode(encoding))
    assert not looks_like_vectors("t")


def test_csv_is_safe_for_spreadsheets():
    export_vectors(ODD, "v.csv", "csv")
    content = Path("v.csv").read_bytes()
    assert (
        content.startswith(b"\xef\xbb\xbfword,d1")
        and b"\n'=1+1," in content
        and b"\n'-," in content
    )


def test_the_projector_has_a_header_only_with_more_than_one_column():
    for counts, first_line in ((ODD.counts, "word\tcount"), (None, "the")):
        _, metadata = export_vectors(Embeddings(WORDS, ODD.vectors, counts), "v.tsv", "projector")
        assert metadata.read_text("utf-8").split("\n")[0] == first_line


def test_compiled_digits_match_pythons():
    kernels = pytest.importorskip("wvstudio.storage.vectors.digit_kernels")
    draw = np.random.default_rng(0)
    values = np.r_[
        draw.normal(size=5000) * 10.0 ** draw.integers(-44, 38, 5000),
        0,
        -0.0,
        1,
        10,
        1e-4,
        1e9,
        0.5,
        123456,
    ].astype(np.float32)
    assert kernels.format_rows(values[None], 32).tobytes().decode().split() == [
        f"{each:.9g}" for each in values.tolist()
    ]


@pytest.mark.parametrize(
    "content",
    [
        b"2 2\na 1 2\nb 0 0\n",
        b"\xef\xbb\xbf2 2\r\na 1 2 \r\nb 0 0 \r\n\r\n",
        b"a\t1\t2\nb 0.0 0e0",
        b"2 2\n" + row(b"a", 1, 2) + b"\n" + row(b"b", 0, 0) + b"\n",
        b"2 2\n" + row(b"a", 1, 2) + row(b"b", 0, 0),
    ],
)
def test_oddities_are_accepted(content):
    vectors = loaded(content).embeddings
    assert vectors.words == ["a", "b"] and vectors.vectors.tolist() == [[1, 2], [0, 0]]
    assert vectors.neighbours("a") == [("b", 0)]


def test_a_cut_character_and_a_repeated_word():
    found = loaded(b"3 1\nab\xe4\xb8 1\nx 2\nx 3\n")
    assert (
        found.embeddings.words == ["ab\ufffd", "x"]
        and found.embeddings["x"] == 2
        and found.notes[0].endswith(": x")
    )


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"2 2\na 1 2\nb 1\n", "line 3.*1 numbers"),
        (b"2 2\na 1\nb 1 2\n", "line 2"),
        (b"a 1 2\nb 1 2 3\n", "line 2"),
        (b"a 1 2\nb nan 2\n", "line 2.*NaN"),
        (b"a 1 2\nb x 2\n", "line 2"),
        (b"3 2\na 1 2\nb 1 2\n", "line 1.*3 words.*2"),
        (b"1 2\na 1 2\nb 1 2\n", "line 1.*1 words.*2"),
        (b"2 2\n" + row(b"a", 1, 2) + row(b"b", 1), "line 3.*cut"),
        (b"2 2\n" + row(b"a", 1, 2) + row(b"b", 1, np.inf), "line 3.*NaN"),
        (b"9999999999 100000\n" + row(b"a", 1, 2), "line 2"),
        (b"9999999999 2\na 1 2\n", "header says"),
        (pickle.dumps({"a": 1}), "pickle"),
        (b"\xba\x16\x4f\x2f" + bytes(60), "fastText"),
        (b"Just some words.\n", "not a vector file"),
        (b"", "not a vector file"),
    ],
)
def test_faults_are_refused_without_allocating(content, reason):
    tracemalloc.start()
    try:
        with pytest.raises(StudioError, match=reason):
            loaded(content)
        assert tracemalloc.get_traced_memory()[1] < 5e6
    finally:
        tracemalloc.stop()


def test_an_npz_that_claims_too_much_or_holds_objects_is_refused():
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        header, {"descr": "<U9", "fortran_order": False, "shape": (10**12,)}
    )
    with zipfile.ZipFile("a.npz", "w") as archive:
        archive.writestr("words.npy", header.getvalue())
    np.savez("b.npz", words=np.array(["a"], object), vectors=np.ones((1, 2)))
    for name in ("a.npz", "b.npz"):
        with pytest.raises(StudioError, match="not a vector file"):
            read_vectors(name)


@pytest.mark.parametrize("name", FORMATS)
def test_fuzzed_vector_files_load_or_are_refused(name, mutations):
    export_vectors(ODD, "v", name)
    for content in mutations(Path("v").read_bytes()):
        with contextlib.suppress(StudioError):
            vectors = loaded(content).embeddings
            assert len(vectors.words) == len(vectors.vectors) and np.isfinite(vectors.vectors).all()
        assert looks_like_vectors("v") in (True, False)


def test_other_tools_files_open_as_in_gensim(data, keyed):
    for name, options in {
        "word2vec-text.txt": {}, "word2vec-binary.bin": {"binary": True}, "glove.txt": {"no_header": True}, "fasttext-russian.vec": {},
    }.items():  # fmt: skip
        ours, theirs = (
            read_vectors(data / "vectors" / name).embeddings,
            keyed.load_word2vec_format(data / "vectors" / name, **options),
        )
        assert ours.words == theirs.index_to_key and looks_like_vectors(data / "vectors" / name)
        np.testing.assert_array_equal(ours.vectors, theirs.vectors)
    with pytest.raises(StudioError, match="whole fastText model"):
        read_vectors(data / "vectors/fasttext-model.bin")
    assert not looks_like_vectors(data / "texts/en-sherlock.txt")


@pytest.mark.parametrize(
    ("text", "keep_case", "tests"),
    [
        ("wiki-prose.txt.gz", True, "wordsim353.tsv simlex999.txt questions-words.txt"),
        ("zh-hans-sanguo.txt", False, ""),
    ],
    ids=["English", "Chinese"],
)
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


@pytest.mark.parametrize(
    "settings", [*COUNTERS, {"model": "ngram"}, {"model": "ngram", "smoothing": "add-k"}], ids=label
)
def test_kenlm_gives_the_same_scores(settings):
    kenlm = pytest.importorskip("kenlm")
    for corpus in (small_world(), corpus_of("the king\nwe eat\nthe\n")):
        run = train(corpus, **settings)
        export_arpa(run, "m.arpa")
        theirs = kenlm.Model("m.arpa")
        for sentence in ("the king loves his crown", "we eat zzz for lunch", "crown the", "zzz"):
            ours = score_sentence(corpus, run, sentence).probabilities
            scores = np.array([score for score, *_ in theirs.full_scores(sentence)])
            np.testing.assert_allclose(
                scores[ours > 0] * np.log(10), np.log(ours[ours > 0]), atol=1e-4
            )
            assert ours.all() or scores.min() < -90
