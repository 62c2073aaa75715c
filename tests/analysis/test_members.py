"""Wildcards, phrases and saved lists, in the analyses that need a vector for each member."""

import pytest
from helpers import command, dated_world, refusal, result, typed_arguments

import wvstudio


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("members")
    dated_world(folder / "t.csv")
    result("train", folder / "t.csv", "-o", folder / "p.wvs", "--model", "svd")
    result("lists", folder / "p.wvs", "royal", "--words", "quee*, the king")
    return folder / "p.wvs"


def lists(x, a="he,his"):
    return ["--x", x, "--y", "girl,mother", "--a", a, "--b", "she,her"]


def test_a_wildcard_in_bias_gives_its_words(project):
    assert result("bias", project, *lists("bo?,FATH*")) == result(
        "bias", project, *lists("boy,father")
    )
    assert result("bias", project, *lists("boy father zz*"))["missing"] == ["zz*"]


@pytest.mark.parametrize("typed", ["the king, queen", '"the king" queen', "royal", "list:royal"])
def test_a_phrase_in_bias_is_one_member(project, typed):
    found = result("bias", project, *lists(typed), "--by", "party")
    assert {each["word"] for each in found["words"][:2]} == {"the king", "queen"}
    assert all(each["effect"] and not each["missing"] for each in found["groups"])


def test_words_that_the_text_never_has_together_are_taken_apart(project):
    found = result("bias", project, *lists("father boy, queen"))
    assert [each["word"] for each in found["words"][:3]] == ["father", "boy", "queen"]


def test_a_lone_phrase_is_repeated_as_a_phrase(project):
    flags = [*lists("boy,father", '"the king"'), "--repeats", 2, "--jobs", 1, "--by", "party"]
    found = result("bias", project, *flags, "--keep", "lone")
    assert found["low"] < found["high"] and not found["missing"]
    kept = wvstudio.open_project(project).results["lone"]
    assert result(*typed_arguments(kept.command), "--jobs", 1) == found
    assert "cannot give a p below 0.05" in command("results", project, "lone")[1]


def test_stability_takes_wildcards_phrases_and_lists(project):
    def check(word, against):
        return wvstudio.open_project(project).stability(word, against=against, repeats=2, jobs=1)

    plain = check("boy", "queen")
    queen, phrase = check("bo?", "list:royal")
    assert [queen] == plain and phrase["word"] == "the king"
    assert check("boy", ["the king"]) == [phrase]
    (back,) = check('"the king"', "boy")
    assert back["cosine"] == pytest.approx(phrase["cosine"])
    assert "zz*" in refusal("stability", project, "boy", "--against", "zz*")
