"""Tar archives, under every compression."""

import bz2
import gzip
import io
import lzma
import tarfile

import pytest
from helpers import put, read, sentences_of

from wvstudio.errors import StudioError
from wvstudio.text import limits
from wvstudio.text.sources import files

LETTERS = {
    "./post/späť/b.txt": b"Come home soon.",
    "./post/out/a.txt.gz": gzip.compress(b"We have arrived."),
    "./post/out/._a.txt": b"\0\5",
}
PACKINGS = {
    "a.tar": bytes,
    "a.tgz": gzip.compress,
    "a.tar.bz2": bz2.compress,
    "a.tar.xz": lzma.compress,
    "a.tar.lzma": lambda data: lzma.compress(data, lzma.FORMAT_ALONE),
    "a.tar.zst": files.zstd.compress,
}


def tarred(contents):
    """A content that is a string is where a link leads."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in contents.items():
            entry = tarfile.TarInfo(name)
            if isinstance(content, str):
                entry.type, entry.linkname = tarfile.SYMTYPE, content
                archive.addfile(entry)
            else:
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


@pytest.mark.parametrize("name", PACKINGS)
def test_its_folders_are_groups(name):
    corpus = read(put(name, PACKINGS[name](tarred(LETTERS))))
    assert sentences_of(corpus) == ["we have arrived", "come home soon"]
    assert corpus.document_groups == ["out", "späť"] and not corpus.origin.skipped


def test_a_link_is_listed_and_not_followed():
    put("mine.txt", b"private words")
    corpus = read(put("a.tar", tarred({"a.txt": b"open words", "b.txt": "mine.txt"})))
    assert sentences_of(corpus) == ["open words"] and corpus.origin.skipped[0][0] == "a.tar/b.txt"


@pytest.mark.parametrize("size", [600, 1024, 1100])
def test_a_cut_archive_is_refused(size):
    with pytest.raises(StudioError, match="a.tar is a cut or damaged"):
        read(put("a.tar", tarred({"a.txt": b"one two", "b.txt": b"three four"})[:size]))


@pytest.mark.parametrize("contents", [{"a.txt": b"a " * 3_000_000}, dict.fromkeys(map(str, range(4000)), b"")])  # fmt: skip
def test_it_has_the_limits_of_a_zip(contents, monkeypatch):
    monkeypatch.setattr(limits, "UNPACK_FREELY", 1 << 20)
    with pytest.raises(StudioError, match="a.txz.*unpacks to more"):
        read(put("a.txz", lzma.compress(tarred(contents))))


def test_many_files_are_within_the_limits_and_unpacked_once(monkeypatch):
    texts = {f"{n}.txt": " ".join(str(n * m) for m in range(400)).encode() for n in range(300)}
    put("a.tgz", gzip.compress(tarred(texts)))
    monkeypatch.setattr(limits, "UNPACK_FREELY", 1 << 16)
    openings = []

    def unpack(packed):
        openings.append(packed)
        return gzip.open(packed)

    monkeypatch.setitem(files._COMPRESSIONS, rb"\x1f\x8b", unpack)
    assert len(read("a.tgz").document_names) == 300 and len(openings) < 10


@pytest.mark.parametrize("name", ["a.tar", "a.tar.zst"])
def test_a_fuzzed_archive_ends_in_a_corpus_or_a_clear_error(name, mutations):
    for mutated in mutations(PACKINGS[name](tarred(LETTERS).rstrip(b"\0") + bytes(1536))):
        try:
            assert read(put(name, mutated)).word_count
        except StudioError as error:
            assert name in str(error)
