"""Neighbours for rare words and phrases, and the cautions that go with them."""

from pathlib import Path

import pytest
from helpers import command, refusal, result

import wvstudio
from wvstudio.text.reading.samples import made_up_world

FOODS = {"bread", "soup", "rice", "apples", "fish", "cake"}
RARE = "we eat quince for lunch\nfresh quince tastes good\n" + "we drink iced latte from cups\n" * 3


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    text = tmp_path_factory.mktemp("lookup") / "t.txt"
    path = text.with_name("p.wvs")
    text.write_text(made_up_world(3000) + "\n" + RARE + "hmm\n")
    reading = ("--min-count", 5, "--heldout", 0, "--sentences", "lines")
    result("train", "--model=cbow", text, "-o", path, "--threads", 1, *reading)
    return path


def test_a_rare_word_and_a_phrase_get_neighbours_from_their_contexts(path):
    found = result("neighbours", path, "Quince", "--top", 4)
    assert {each["word"] for each in found} <= FOODS and found[0]["built_from"] == "contexts"
    errors = command("neighbours", path, "iced  latte")[2]
    assert "(occurrences: 3)" in errors and "may be chance" in errors
    with pytest.warns(UserWarning, match="built from the words around it"):
        ((nearest, _),) = wvstudio.open_project(path).runs["cbow"].neighbours("iced latte", 1)
    assert nearest in {"tea", "milk", "water", "juice", "coffee"}


def test_a_phrase_is_not_its_own_words_neighbour(path):
    found = [each["word"] for each in result("neighbours", path, "the king", "--top", 0)]
    assert "queen" in found and not {"the", "king"} & set(found)


def test_without_evidence_there_is_a_reason_and_no_vector(path):
    assert "never has “king soup”" in refusal("neighbours", path, "king soup")
    assert "“zzz” is never seen" in refusal("neighbours", path, "king zzz")
    assert "too rare" in refusal("neighbours", path, "hmm"), "it has a sentence to itself"


def test_few_occurrences_bring_a_caution_and_the_stability_check(path):
    counts = wvstudio.open_project(path).runs["cbow"].vectors()
    rarest = counts.words[-1]
    errors = command("neighbours", path, rarest)[2]
    assert f"“{rarest}” ({counts.counts[-1]})" in errors and "stability" in errors
    assert command("neighbours", path, "the")[2] == ""


def test_a_small_text_is_told_what_would_help_and_a_sample_is_not():
    Path("t.txt").write_text(made_up_world(300))
    errors = command("train", "--model=cbow", "t.txt", "-o", "p.wvs", "--epochs", 1)[2]
    assert "more text" in errors and "Add a pretrained model" in errors
    assert "more text" not in command("train", "p.wvs", "--model", "ngram")[2]
    sample = ("sample:lesson", "-o", "q.wvs", "--epochs", 1)
    assert "more text" not in command("train", "--model=cbow", *sample)[2]


def test_baker_street(data):
    result("train", data / "texts/en-sherlock.txt", "-o", "p.wvs", "--model", "svd")
    assert "(occurrences: 29)" in command("neighbours", "p.wvs", "Baker Street")[2]


def test_a_word_that_a_group_lacks_has_no_contexts_there():
    for group, text in (("a", made_up_world(100)), ("b", "zebras eat hay\n" * 5)):
        Path("texts", group).mkdir(parents=True)
        Path("texts", group, "t.txt").write_text(text)
    result("train", "texts", "-o", "p.wvs", "--model", "svd", "--group", "a")
    result("train", "p.wvs", "--model", "skipgram", "--group", "a", "--epochs", 1)
    for name in ("contexts", "around", "neighbours"):
        assert "never occurs in the documents" in refusal(name, "p.wvs", "zebras")
