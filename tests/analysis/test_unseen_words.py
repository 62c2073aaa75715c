"""A run on one group has no vector for a word that the group never uses."""

import pytest
from helpers import refusal, result

import wvstudio
from wvstudio.analysis.vectors import maps
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.storage.project.file import open_project

OLD = ["the king rides a horse", "the queen rides a mule", "a horse eats hay", "a mule eats oats"]
NEW = ["the king likes the internet", "the internet is new", "the queen likes the internet"]
OLD_WORDS = set(" ".join(OLD).split())


def trained(model, tmp_path):
    for group, lines in (("old", OLD), ("new", NEW)):
        (tmp_path / "text" / group).mkdir(parents=True)
        (tmp_path / "text" / group / "a.txt").write_text(". ".join(lines * 30) + ".")
    project = wvstudio.read_text(tmp_path / "text", heldout=0)
    project.train(model, name="early", group="old", epochs=3)
    project.save("p.wvs")
    return project


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("model", ["cbow", "skipgram", "ordered", "nplm", "senna", "recommended"])
def test_it_is_in_no_vectors_neighbours_or_export(model, tmp_path):
    fresh = trained(model, tmp_path)
    for project in (fresh, wvstudio.open_project("p.wvs")):
        vectors = project.runs["early"].vectors()
        assert set(vectors.words) == OLD_WORDS
        assert vectors.counts[vectors.index("horse")] == 60
    near = result("neighbours", "p.wvs", "king", "--run", "early", "--top", 0)
    assert {each["word"] for each in near} == OLD_WORDS - {"king"}
    assert "never occurs in the documents" in refusal("neighbours", "p.wvs", "internet")
    result("export", "p.wvs", "v.txt")
    assert set(wvstudio.load_vectors("v.txt").words) == OLD_WORDS


@pytest.mark.filterwarnings("ignore")
def test_it_is_in_no_stability_check_or_map(tmp_path):
    project = trained("cbow", tmp_path)
    for probe in ("king", "king - queen"):
        found = project.stability(probe, repeats=2)
        assert set() < {each["word"] for each in found} <= OLD_WORDS

    saved = open_project("p.wvs")
    space = VectorSpace("early", saved.run("early").embeddings, saved.corpus)
    shown = maps.pca_map(maps.choose_words(space, 100), {})
    numbers, groups = maps.colouring(shown, "group", {})
    assert {word for word, n in zip(shown.words, numbers, strict=True) if groups[n] == "new"} == {
        "the",
        "king",
        "queen",
    }
