"""Vector files, ours and other tools'."""

import gzip
import io
import pickle
import re
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pytest

from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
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


def test_text_gives_back_each_float_exactly():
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
    export_vectors(Embeddings(["a"], values[None]), "v.txt", "glove")
    printed = Path("v.txt").read_text().split()[1:]
    assert np.array([float(each) for each in printed], np.float32).tobytes() == values.tobytes()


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
    refused = 0
    for content in mutations(Path("v").read_bytes()):
        try:
            vectors = loaded(content).embeddings
        except StudioError as error:
            assert re.match(r"v\b", str(error)), "the message must name the file"
            refused += 1
        else:
            assert len(vectors.words) == len(vectors.vectors) and np.isfinite(vectors.vectors).all()
        looks_like_vectors("v")  # it may say either, but must not raise
    assert refused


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
