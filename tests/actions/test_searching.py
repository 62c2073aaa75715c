import csv
import json
import math
import os
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from helpers import command, refusal, result, typed_arguments
from tiny_models import write_bert

import wvstudio
from wvstudio.actions import saving, searching
from wvstudio.analysis.vectors import passage_encoding
from wvstudio.embeddings import unit
from wvstudio.errors import StudioError, cannot_write
from wvstudio.kinds.catalogue import methods_of
from wvstudio.models.pretrained.encoder import Encoder
from wvstudio.storage.archive import write_array
from wvstudio.storage.project.file import open_project
from wvstudio.text.reading.samples import made_up_world

LINES = [f"{each.capitalize()}!" for each in dict.fromkeys(made_up_world(400).split("\n")) if each]
LINES = list(dict.fromkeys(LINES))[:60]


def table(rows, *flags, name="p.wvs"):
    with open("t.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("n", "text"), *enumerate(rows)])
    flags = flags or ("--model", "unigram")
    result("train", "t.csv", "-o", name, "--text-column", "text", "--min-count", 1, *flags)
    return name


def ids(*arguments):
    return [each["id"] for each in result("search", "p.wvs", *arguments)]


@pytest.fixture
def encoded(monkeypatch):
    """Every text that a model reads from here on."""
    texts = []
    encode = Encoder.encode

    def noting(self, given, *arguments):
        vectors = encode(self, given, *arguments)
        texts.extend(given)
        return vectors

    monkeypatch.setattr(Encoder, "encode", noting)
    return texts


@pytest.fixture
def borrowing(encoded):
    folder = write_bert("bert", mask_head=False)
    table(LINES, "--model", "pretrained", "--pretrained", folder)
    encoded.clear()
    return folder


def test_without_vectors_the_score_is_the_cosine_of_tf_idf():
    table(["Red fox.", "Red, red hen.", "Old owl.", "A big cat."])
    red, once = math.log(5 / 1.5), math.log(5 / 0.5)
    twice = (1 + math.log(2)) * red
    found = result("search", "p.wvs", "red")
    assert [(each["id"], each["document"], each["text"]) for each in found] == [
        (1, "t.csv:3", "Red, red hen."),
        (0, "t.csv:2", "Red fox."),
    ]
    expected = [twice / math.hypot(twice, once), red / math.hypot(red, once)]
    assert [each["score"] for each in found] == pytest.approx(expected, rel=1e-5)


def test_other_forms_of_a_word_are_found():
    table(["They were married.", "He is marrying her.", "It rains."])
    assert ids("marrying") == [1, 0]


def test_vectors_find_other_words_and_imported_ones_know_more_than_the_text():
    table(["a cat", "a car", "a hen", "a bus"])
    Path("v.txt").write_text("a 0 0 1\ncat 1 0 0\nhen 9 1 0\ncar 0 1 0\nbus 1 9 0\nlorry 0 5 1\n")
    result("import", "p.wvs", "v.txt")
    assert ids("cat")[:2] == [0, 2]
    assert ids("lorry")[:2] == [1, 3]
    assert "No word of “xyzzy” is in the text" in refusal("search", "p.wvs", "xyzzy")


def test_rare_and_held_out_words_are_found():
    rows = [
        f"{line[:-1]} near zq{n}x." for n, line in enumerate(made_up_world(600).split("\n")[:600])
    ]
    table(rows, "--model", "svd", "--min-count", 3, "--heldout", 0.2)
    project = wvstudio.open_project("p.wvs")
    assert len(project._project.corpus.heldout)
    for n in range(0, 600, 7):
        assert f"zq{n}x" in project.search(f"zq{n}x", top=1)[0]["text"]


def test_copies_take_one_row_of_the_selection():
    tweet = "The harbour lights were out again last night and nobody at the council will say why"
    table([tweet, f"RT @ann: {tweet}", tweet, "No lights.", "no lights", "Lights, no?"])
    found = result("search", "p.wvs", "harbour lights")
    assert {each["id"]: each["copies"] for each in found} == {0: 2, 3: 1, 5: 0}
    assert ids("harbour", "--where", "n>=2") == [2]
    assert ids("@ann") == [1]
    assert ids("--like", 0) == [3, 5]


def test_bad_requests_say_the_way_out(monkeypatch):
    table(["Red fox.", "Old owl."])
    assert "Type some words" in refusal("search", "p.wvs", "?!")
    assert "Type some words" in refusal("search", "p.wvs")
    assert "Did you mean: owl?" in refusal("search", "p.wvs", "owls")
    assert "not both" in refusal("search", "p.wvs", "red", "--like", 0)
    assert "has 4 words" in refusal("search", "p.wvs", "--like", 4)
    assert "no vectors" in refusal("search", "p.wvs", "red", "--run", "unigram")
    assert "no pretrained model" in refusal("search", "p.wvs", "red", "--vectors", "model")
    monkeypatch.setattr(searching, "MOST_WORDS", 3)
    assert "up to 3 words" in refusal("search", "p.wvs", "red")


def test_the_model_reads_the_original_text_once(borrowing, encoded):
    found = result("search", "p.wvs", "The King?", "--vectors", "model", "--top", 0)
    assert sorted(encoded) == sorted(["The King?", *LINES])
    query, *vectors = unit(Encoder(borrowing).encode(["The King?", *LINES]))
    scores = [each["score"] for each in found]
    assert scores == sorted(scores, reverse=True)
    assert scores == pytest.approx([vectors[each["id"]] @ query for each in found], abs=1e-3)

    encoded.clear()
    saved = Path("p.wvs").read_bytes()
    assert result("search", "p.wvs", "The King?", "--vectors", "model", "--top", 0) == found
    assert encoded == ["The King?"] and Path("p.wvs").read_bytes() == saved
    result("train", "p.wvs", "--model", "pretrained", "--pretrained", write_bert("other", seed=5))
    encoded.clear()
    result("search", "p.wvs", "king")
    assert len(encoded) == 1 + len(LINES)


def test_the_end_of_a_text_that_is_too_long_for_the_model_counts():
    encoder = Encoder(write_bert("bert", longest=12))
    first, second = passage_encoding.encode_whole(
        encoder, ["king " * 30 + end for end in ("dog", "tea")]
    )
    assert first @ second < 0.9999


def test_a_stopped_search_keeps_what_was_read(borrowing, encoded, monkeypatch):
    monkeypatch.setattr(passage_encoding, "_BATCH_BYTES", 300)
    encode = Encoder.encode

    def stopping(self, *arguments):
        if len(encoded) > 20:
            raise KeyboardInterrupt
        return encode(self, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Encoder, "encode", stopping)
        assert command("search", "p.wvs", "king")[0] == 130
    assert 20 <= len(open_project("p.wvs").passage_vectors) < len(LINES)
    result("search", "p.wvs", "king")
    assert sorted(encoded) == sorted(["king", "king", *LINES])


def test_a_long_reading_is_announced_and_a_huge_one_is_refused(borrowing, monkeypatch):
    monkeypatch.setattr(searching, "MOST_READ", 30)
    assert "Select fewer documents" in refusal("search", "p.wvs", "king")
    assert ids("king", "--vectors", "text")
    clock = iter(range(0, 10**6, 120))
    monkeypatch.setattr(passage_encoding, "monotonic", lambda: next(clock))
    assert "about 2 min" in command("search", "p.wvs", "king", "--where", "n<30")[2]


def test_two_programs_lose_neither_vectors_nor_work(borrowing):
    other = wvstudio.open_project("p.wvs")
    other.search("king", where="n>=40", keep="late")
    result("search", "p.wvs", "king", "--where", "n<10", "--keep", "early")
    assert len(open_project("p.wvs").passage_vectors) == 10
    other.save("p.wvs")
    saved = open_project("p.wvs")
    assert (len(saved.passage_vectors), sorted(saved.result_names)) == (30, ["early", "late"])


def test_a_project_that_cannot_be_written_still_answers(borrowing, monkeypatch):
    def refuse(path):
        raise cannot_write(path, PermissionError(13, "Permission denied"))

    monkeypatch.setattr(saving, "check_writable", refuse)
    before = Path("p.wvs").read_bytes()
    code, out, errors = command("search", "p.wvs", "king", "--json")
    assert code == 0 and len(json.loads(out)) == 10 and "read again next time" in errors
    assert Path("p.wvs").read_bytes() == before


def test_dividing_a_book_keeps_the_vectors_of_passages_that_stay(encoded):
    lines = made_up_world(900).split("\n")
    paragraphs = [
        " ".join(f"{s.capitalize()}." for s in lines[n : n + 9]) for n in range(0, 900, 9)
    ]
    Path("book.txt").write_text("\n\n".join(paragraphs))
    result(
        "train", "book.txt", "-o", "p.wvs", "--model", "pretrained", "--pretrained", write_bert("b")
    )
    kept = result("search", "p.wvs", "king", "--keep", "kings")
    result("documents", "p.wvs", "--slices", 7)
    encoded.clear()
    found = result("search", "p.wvs", "king", "--top", 0)
    assert 1 < len(encoded) < 20
    assert {each["id"] for each in found} == set(range(7))
    assert len(open_project("p.wvs").passage_vectors) == len(found)
    now = result("results", "p.wvs", "kings")
    assert [each["text"] for each in now] == [each["text"] for each in kept]
    assert len({each["id"] for each in now}) > 1


def test_without_the_model_a_passage_still_finds_its_like(borrowing):
    first = result("search", "p.wvs", "king", "--keep", "kings")[0]
    like = result("search", "p.wvs", "--like", first["position"])
    assert first["id"] not in [each["id"] for each in like]
    shutil.rmtree(borrowing)
    assert result("search", "p.wvs", "--like", first["position"]) == like
    assert result("results", "p.wvs", "kings")[0] == first
    errors = refusal("search", "p.wvs", "king")
    assert "bert" in errors and "--vectors text" in errors
    assert "king" in result("search", "p.wvs", "king", "--vectors", "text")[0]["text"]


@pytest.mark.parametrize(
    "spoil", [lambda v: v * np.float16("nan"), lambda v: v[1:], lambda v: v[:, 1:], lambda v: 9 * v]
)
def test_altered_vectors_are_noticed(borrowing, spoil):
    result("search", "p.wvs", "king")
    name = "passages/0/vectors.npy"
    with zipfile.ZipFile("p.wvs") as old, zipfile.ZipFile("q.wvs", "w") as new:
        for each in set(old.namelist()) - {name}:
            new.writestr(each, old.read(each))
        write_array(new, name, spoil(np.load(old.open(name))))
    with pytest.raises(StudioError, match="altered"):
        open_project("q.wvs")


def test_a_kept_search_can_be_repeated_and_its_report_says_what_was_borrowed(borrowing):
    found = result("search", "p.wvs", "<b>king</b>", "--top", 3, "--where", "n>5", "--keep", "k")
    assert result(*typed_arguments(result("results", "p.wvs")[0]["command"])) == found
    result("report", "p.wvs", "r.html")
    page = Path("r.html").read_text(encoding="utf-8")
    assert "80% was the cosine of passage vectors borrowed from the pretrained model bert" in page
    assert "&lt;b&gt;king" in page and "<b>king" not in page and os.getcwd() not in page


def test_a_real_model_finds_what_is_said_in_other_words(real_models):
    rows = ["The train was late again.", "She wed him only for his fortune.", "Money was short."]
    table(rows, "--model", "pretrained", "--pretrained", "sentence-transformers/all-MiniLM-L6-v2")
    assert ids("marrying for wealth")[0] == 1
    assert ids("a delayed railway journey")[0] == 0


def test_a_later_run_does_not_take_the_model_out_of_a_search(borrowing):
    before = result("search", "p.wvs", "king")
    result("train", "p.wvs", "--model", "cbow", "--epochs", 1)
    assert result("search", "p.wvs", "king") == before
    assert ids("king", "--vectors", "model")
    assert ids("king", "--vectors", "text") == ids("king", "--run", "cbow")


def test_a_search_says_what_its_vectors_start_had_borrowed(borrowing):
    result("train", "p.wvs", "--model", "cbow", "--epochs", 1, "--start-from", "pretrained")
    told = command("search", "p.wvs", "king", "--run", "cbow", "--keep", "k")[1]
    project = open_project("p.wvs")
    for text in (told, methods_of(project, project.result("k"))):
        assert "borrow from the pretrained model bert" in text
