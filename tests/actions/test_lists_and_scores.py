"""Word lists by command, growing one, and each document's score on a concept."""

import csv
from pathlib import Path

import numpy as np
import pytest
from helpers import command, refusal, result

import wvstudio
from wvstudio.text.reading.samples import made_up_world

SHORT = ["We drink milk from cups.", "The king loves his crown.", "We drink tea from cups."]


@pytest.fixture
def path():
    lines = [f"{line.capitalize()}." for line in made_up_world(3000).split("\n")]
    texts = [*SHORT, " ".join(SHORT[:1] * 30), " ".join(SHORT[:2]), "Qqq zzz."]
    texts += [" ".join(lines[start : start + 100]) for start in range(0, 3000, 100)]
    Path("t.csv").write_text("\n".join(["score,text", *(f"7,{text}" for text in texts)]))
    result("train", "t.csv", "-o", "p.wvs", "--model", "svd", "--dim", 30)
    return "p.wvs"


def test_a_list_is_saved_shown_used_and_deleted(path):
    saved = result("lists", path, "drinks", "--words", "Tea，cof*, drink milk")
    assert saved[0]["words"] == ["tea", "cof*", "drink milk"]
    assert "already in use" in refusal("lists", path, "drinks", "--words", "soup")
    (shown,) = result("lists", path, "drinks", "--add", "zebra, tea")
    assert shown["words"][3:] == shown["missing"] == ["zebra"]
    assert shown["hits"] == len(result("lines", path, "drinks")) > 30
    assert wvstudio.open_project(path).lists() == result("lists", path) == [shown]
    assert result("neighbours", path, "list:drinks")[0]["built_from"] == "members"
    assert "no word list" in refusal("lists", path, "other")
    assert result("lists", path, "drinks", "--delete") == result("lists", path) == []


def test_a_list_grows_by_its_members_neighbours(path):
    found = result("grow", path, "tea|milk", "--top", 3)
    assert {each["word"] for each in found} == {"water", "juice", "coffee"}
    assert all(each["lines"][0]["match"].lower() == each["word"] for each in found)
    assert wvstudio.open_project(path).grow(["tea", "milk"], top=3) == found
    assert "never seen" in refusal("grow", path, "zebra")


def test_a_score_follows_meaning_and_not_length(path):
    rows = result("documents", path, "--score", "tea, coffee")
    milk, king, tea, long_milk, both, unknown = (each["score"] for each in rows[:6])
    assert [each["hits"] for each in rows[:6]] == [0, 0, 1, 0, 0, 0]
    assert tea >= milk > both > king and long_milk == pytest.approx(milk) and unknown is None
    assert sum(each["hits"] for each in rows) == len(result("lines", path, "tea, coffee"))
    project = wvstudio.open_project(path)
    assert project.documents(score=["tea", "coffee"], run="svd") == rows
    best = project.documents(score="tea, coffee", sort="score", descending=True)
    assert (best[0]["score"], best[-1]["id"]) == (tea, 5)
    assert "zebra" in command("documents", path, "--score", "tea, zebra", "--json")[2]
    assert "never seen" in refusal("documents", path, "--score", "zebra")


def test_a_score_is_its_definition_and_is_exported_in_full(path):
    result("documents", path, "--score", "tea", "--csv", "out.csv")
    row = next(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    project = wvstudio.open_project(path)
    vectors = project.runs["svd"].vectors()
    counts = dict(result("inspect", path, "--top", 0)["top"])
    weight = {word: 1 / (1 + 1000 * counts[word] / sum(counts.values())) for word in vectors.words}
    unit = {word: vectors[word] / np.linalg.norm(vectors[word]) for word in vectors.words}
    centre = np.average(list(unit.values()), 0, [weight[word] * counts[word] for word in unit])
    centred = {word: (v - centre) / np.linalg.norm(v - centre) for word, v in unit.items()}
    words = SHORT[0].lower().strip(".").split()
    cosines = [centred[word] @ centred["tea"] for word in words]
    expected = np.average(cosines, weights=[weight[word] for word in words])
    assert float(row["score"]) == pytest.approx(expected, abs=1e-5)
    assert float(row["score"]) == project.documents(score="tea")[0]["score"]
    assert (row["hits"], row["score 2"]) == ("0", "7")
