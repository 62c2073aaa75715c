"""A report names no absolute path, home folder or user, and its commands still repeat the work."""

import json
import os
import re
import shutil
from dataclasses import replace
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from helpers import result, typed_arguments

import wvstudio
from wvstudio.reports.commands import training_command
from wvstudio.storage.file_names import relative_path
from wvstudio.storage.project.file import open_project
from wvstudio.text.reading.samples import made_up_world

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def write_files(folder):
    lines = made_up_world(900).split("\n")
    files = {
        "texts/old/a.txt": "\n".join(lines[:400]),
        "texts/new/b.csv": "\n".join(["id,text", *(f"1,{line}" for line in lines[400:800])]),
        "texts/new/empty.txt": "",
        "held.txt": "\n".join(lines[800:]),
        "other.txt": "\n".join(lines[850:]),
        "pairs.tsv": "king\tqueen\t8\nking\tsoup\t1\ndog\tpuppy\t9\nred\ttwo\t2\n",
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def work_on(folder, project):
    """Every kind of file, each given by its absolute path."""
    write_files(folder)
    project.parent.mkdir(exist_ok=True)
    heldout = ["--heldout", folder / "held.txt"]
    result("train", folder / "texts", "-o", project, "--model", "svd", *heldout)
    result("export", project, folder / "start.txt")
    cbow = ["--model", "cbow", "--epochs", 1, "--threads", 1]
    result("train", project, *cbow, "--start-from", folder / "start.txt")
    result("import", project, folder / "start.txt")
    result("evaluate", project, folder / "pairs.tsv", "--keep", "pairs")
    result("gaps", project, folder / "other.txt", "--keep", "gaps")
    result("lines", project, "king", "--keep", "lines")
    test = ["--test", folder / "pairs.tsv"]
    result("sweep", project, "--model", "svd", "--vary", "dim=4", *test, "--jobs", 1, "--keep", "s")
    result("report", project, "r.html")
    return unescape(Path("r.html").read_text("utf-8"))


def run_commands(page):
    for block in re.findall("(?s)<pre>(.*?)</pre>", page):
        Path("repeat.wvs").unlink(missing_ok=True)
        for line in block.splitlines():
            result(*typed_arguments(line))
        yield block


def test_the_commands_run_in_the_projects_folder_wherever_that_is_moved(tmp_path, monkeypatch):
    page = work_on(tmp_path / "study/data", tmp_path / "study/work/p.wvs")
    assert tmp_path.name not in page and "study" not in page
    assert "the folder that holds p.wvs" in page and "empty.txt" in page
    shutil.move("study", "moved")
    monkeypatch.chdir("moved/work")
    first, *_ = run_commands(page)
    assert os.path.join("..", "data", "texts") in first


def test_a_path_through_a_home_folder_gives_way_to_the_files_name(tmp_path, monkeypatch):
    home = tmp_path / "home/someone"
    page = work_on(home, tmp_path / "work/p.wvs")
    lines = json.dumps(result("lines", "work/p.wvs", "king"))
    for text in (page, lines):
        assert tmp_path.name not in text and "someone" not in text
    assert os.path.join("old", "a.txt") in page
    (names,) = re.findall(r"Copy these files there first: (.*)\.</p>", page)
    assert sorted(names.split(", ")) == ["other.txt", "pairs.tsv", "start.txt"]
    for name in names.split(", "):
        shutil.copy(home / name, "work")
    monkeypatch.chdir("work")
    assert len(list(run_commands(page))) == 7
    runs = wvstudio.open_project("p.wvs").runs
    np.testing.assert_array_equal(runs["cbow"].vectors().vectors, runs["cbow-2"].vectors().vectors)


def test_a_project_in_memory_names_no_home_folder_either(tmp_path):
    home = tmp_path / "home/someone"
    write_files(home)
    project = wvstudio.read_text(home / "texts", heldout=home / "held.txt")
    project.train("svd")
    project.evaluate(home / "pairs.tsv", keep="pairs")
    lines = project.lines("king", keep="lines")
    project.report("r.html")
    for text in (Path("r.html").read_text("utf-8"), json.dumps(lines)):
        assert tmp_path.name not in text and "someone" not in text


def test_the_commands_that_results_prints_run_from_any_folder(tmp_path, monkeypatch):
    work_on(tmp_path / "data", tmp_path / "work/p.wvs")
    monkeypatch.chdir("data/texts")
    for each in result("results", "../../work/p.wvs")[:3]:
        assert result(*typed_arguments(each["command"]))


def test_an_unsaved_projects_commands_start_beside_the_report(tmp_path):
    write_files(tmp_path)
    Path("out").mkdir()
    project = wvstudio.read_text(tmp_path / "other.txt")
    project.train("unigram")
    project.report("out/r.html")
    page = unescape(Path("out/r.html").read_text("utf-8"))
    assert tmp_path.name not in page
    assert "the folder that holds this report" in page and os.path.join("..", "other.txt") in page


@pytest.mark.skipif(os.name == "nt", reason="the paths are POSIX's")
@pytest.mark.parametrize(
    ("path", "folder", "wanted"),
    [
        ("/home/someone/texts/a.txt", "/home/someone/work", "../texts/a.txt"),
        ("/home/someone/a.txt", "/home/other", None),
        ("/home/someone/a.txt", "/", None),
        ("/srv/texts/a.txt", "/home/someone", None),
        ("/Users/someone/a.txt", "/Users", None),
        ("/srv/lab/me/a.txt", "/srv/lab/shared", None),
        ("/srv/work/texts/a.txt", "/srv/work", "texts/a.txt"),
        ("C:\\Users\\someone\\a.txt", "/srv/work", None),
    ],
)
def test_which_relative_paths_may_be_shown(monkeypatch, path, folder, wanted):
    monkeypatch.setenv("HOME", "/srv/lab/me")
    assert relative_path(path, folder) == wanted


def test_commands_spell_out_what_a_default_chose():
    Path("t.txt").write_text(made_up_world(100))
    result("train", "t.txt", "-o", "p.wvs", "--model", "unigram")
    result("orders", "p.wvs", "--add-k", 1, "--keep", "orders")
    result("sweep", "p.wvs", "--vary", "epochs=1", "--jobs", 1, "--keep", "default")
    smoothed = ["--model", "ngram", "--smoothing", "add-k"]
    result("sweep", "p.wvs", *smoothed, "--vary", "order=2", "--jobs", 1, "--keep", "smoothed")
    orders, default, smoothed = (each["command"] for each in result("results", "p.wvs"))
    assert "--add-k 1" in orders and "--model" in default and "--add-k" in smoothed


def test_a_vocabulary_that_reading_again_would_change_is_trained_in_its_project():
    Path("t.txt").write_text(made_up_world(100))
    result("train", "t.txt", "-o", "p.wvs", "--model", "unigram")
    project = open_project("p.wvs")
    assert "repeat.wvs" in training_command(project, project.runs[0])
    vocabulary = project.corpus.vocabulary
    smaller = replace(vocabulary, size=vocabulary.size - 1)
    project.corpus = replace(project.corpus, vocabulary=smaller)
    assert "repeat.wvs" not in training_command(project, project.runs[0])
