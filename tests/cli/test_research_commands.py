"""Stability, comparison and sweeps on the command line, and their kept results."""

from pathlib import Path

import pytest
from helpers import refusal, result, typed_arguments

from wvstudio.text.reading.samples import made_up_world
from wvstudio.training import imported


def test_the_research_commands():
    Path("t.txt").write_text(made_up_world(1500))
    result("train", "--model=cbow", "t.txt", "-o", "p.wvs", "--epochs", 20)
    swept = result(
        "sweep", "p.wvs", "--model", "cbow", "--vary", "dim=1,20", "--epochs", 20, "--jobs", 2
    )
    assert [each["settings"]["dim"] for each in swept] == [1, 20] and swept[0][
        "heldout_loss"
    ] > swept[1]["heldout_loss"]
    held = result(
        "stability", "p.wvs", "king", "--run", "cbow", "--repeats", 3, "--resample", "seeds"
    )
    assert [each["word"] for each in held] == [
        each["word"] for each in result("neighbours", "p.wvs", "king", "--run", "cbow")
    ]
    assert all(
        set(each) == {"word", "share", "cosine", "low", "high"} and each["low"] <= each["high"]
        for each in held
    )
    assert len(result("compare", "p.wvs", "cbow", swept[1]["run"], "--top", 4)) == 4


@pytest.mark.parametrize(
    ("kind", "arguments"),
    [
        ("evaluation", "evaluate p.wvs pairs.tsv --vectors sum"),
        ("stability", "stability p.wvs king --repeats 2 --against queen,soup"),
        ("change", "compare p.wvs old new --top 0"),
        ("comparison", "compare p.wvs cbow theirs.txt --top 0"),
        ("orders", "orders p.wvs"),
    ],
)
def test_a_kept_result_reopens_the_same_and_its_command_repeats_it(example_files, kind, arguments):
    result("train", "--model=cbow", "texts", "-o", "p.wvs", "--epochs", 2, "--dim", 6)
    result("export", "p.wvs", "theirs.txt")
    found = result(*arguments.split(), "--keep", "mine")
    (kept,) = result("results", "p.wvs")
    assert (kept["name"], kept["kind"]) == ("mine", kind)
    assert result("results", "p.wvs", "mine") == found
    again = result(*typed_arguments(kept["command"]))
    assert again == (found[:10] if kind in ("comparison", "change") else found)
    assert "already in use" in refusal(*arguments.split(), "--keep", "mine")


def test_imported_vectors_live_in_the_project_and_two_of_one_name_both_stay(project):
    for folder, near in (("a", "1 0.1"), ("b", "0 1")):
        Path(folder).mkdir()
        Path(folder, "v.txt").write_text(f"x 1.0 0.0\ny {near}\nz 1 1\n")
        result("import", project, f"{folder}/v.txt")
        Path(folder, "v.txt").unlink()
    nearest = [
        result("neighbours", project, "x", "--run", name)[0]["word"]
        for name in ("v.txt", "v.txt-2")
    ]
    assert nearest == ["y", "z"]
    assert "without a model" in refusal("predict", project, "i", "--run", "v.txt")


def test_large_imported_vectors_are_kept_by_path_and_checksum(project, monkeypatch):
    monkeypatch.setattr(imported, "LARGEST_STORED", 8)
    Path("far").mkdir()
    Path("far/v.txt").write_text("x 1.0 0.0\ny 1 0.1\nz 1 1\n")
    assert result("import", project, "far/v.txt", "--limit", 2)["stored"] is False
    ask = ("neighbours", project, "x", "--run", "v.txt")
    assert [each["word"] for each in result(*ask)] == ["y"]
    Path("far/v.txt").rename("v.txt")
    Path("far/v.txt").write_text("x 1.0 0.0\nother 1 0\n")
    assert [each["word"] for each in result(*ask)] == ["y"]  # found beside the project
    Path("v.txt").unlink()
    assert "is gone or has changed" in refusal(*ask)
    result(
        "train", project, "--model", "unigram"
    )  # the project still opens, and keeps the reference
    assert "is gone or has changed" in refusal(*ask)
