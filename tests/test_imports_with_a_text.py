"""Imported vectors read a project's text: matched by spelling, only when named, and said to be so."""

from pathlib import Path

import pytest
from helpers import command, dated_world, refusal, result

import wvstudio
from wvstudio.embeddings import Embeddings
from wvstudio.storage.vectors.writers import export_vectors

PERIODS = ("--by", "year", "--width", 50)
LISTS = ("--x", "boy,father,Emperor", "--y", "girl,mother", "--a", "he,his", "--b", "she,her")


@pytest.fixture(autouse=True)
def _project(world_run):
    """Its only vectors are a file's, which has capitals, lacks “milk” and adds “Emperor”."""
    own = world_run.embeddings
    words = [{"milk": "Emperor"}.get(word, word.title()) for word in own.words]
    export_vectors(Embeddings(words, own.vectors), "v.txt", "word2vec")
    dated_world("t.csv")
    result("train", "t.csv", "-o", "p.wvs", "--model", "unigram")
    result("import", "p.wvs", "v.txt", "--name", "theirs")


def test_findings_say_whose_vectors_they_are():
    for asked in (
        ("trend", "p.wvs", "tea", "--against", "coffee,Emperor"),
        ("compare", "p.wvs", "left", "right", "--by", "party"),
        ("bias", "p.wvs", *LISTS),
    ):
        periods = () if "--by" in asked else PERIODS
        code, out, errors = command(*asked, *periods, "--run", "theirs", "--keep", asked[0])
        assert code == 0 and "“theirs”, which were imported" in out, errors
    result("report", "p.wvs", "r.html")
    assert Path("r.html").read_text("utf-8").count("words by spelling") == 3


def test_they_are_used_for_groups_only_when_named():
    assert "imported" not in command("trend", "p.wvs", "tea", *PERIODS)[1]
    by_group = ("bias", "p.wvs", *LISTS, *PERIODS)
    assert result(*by_group) == result(*by_group, "--svd")


def test_words_that_the_file_lacks_get_vectors_from_the_text():
    near = result("neighbours", "p.wvs", "milk", "--top", 2)
    assert {each["word"] for each in near} <= {"Emperor", "Water", "Juice", "Coffee", "Tea", "King"}
    assert near[0]["built_from"] == "contexts"
    assert "built_from" not in result("neighbours", "p.wvs", "coffee")[0]


def test_vectors_of_another_language_are_refused():
    Path("w.txt").write_text("3 2\nкот 0.1 0.2\nпёс 0.3 0.1\nthe 0.5 0.5\n", "utf-8")
    result("import", "p.wvs", "w.txt", "--name", "other")
    assert "own language" in refusal("trend", "p.wvs", "tea", *PERIODS, "--run", "other")
    assert "not in the vocabulary" in refusal("neighbours", "p.wvs", "tea", "--run", "other")


def test_python_takes_them_by_name():
    project = wvstudio.open_project("p.wvs")
    changed = project.trend(by="year", width=50, run="theirs", top=2)
    assert {each["word"] for each in changed} == {"king", "tea"}
    with pytest.raises(wvstudio.StudioError, match="cannot be retrained"):
        project.stability("tea", run="theirs")
