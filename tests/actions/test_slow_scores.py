"""A pretrained model takes minutes to fill the held-out blanks, so a project keeps how it did."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import command, result

import wvstudio
from wvstudio.analysis import metrics
from wvstudio.analysis.asking.gaps import Outcomes
from wvstudio.models.pretrained.encoder import Encoder
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.text.reading.samples import made_up_world


@pytest.fixture
def project(tiny_model):
    shutil.copytree(tiny_model, "model")
    Path("book.txt").write_text(made_up_world(300), "utf-8")
    made = wvstudio.read_text("book.txt", heldout=0.2)
    made.train("pretrained", pretrained="model")
    made.save("p.wvs")


@pytest.mark.parametrize("first", [["runs", "p.wvs"], ["report", "p.wvs", "r.html"]])
def test_the_model_fills_the_blanks_once(project, monkeypatch, first):
    assert command(*first)[0] == 0
    monkeypatch.delattr(Encoder, "span_vectors")
    assert result("runs", "p.wvs")[0]["heldout"]["value"] > 0


def test_the_scores_open_on_a_computer_without_the_model(project):
    table = command("runs", "p.wvs")[1]
    shutil.rmtree("model")
    assert command("runs", "p.wvs")[1] == table


def test_a_missing_model_leaves_the_project_as_it_is(project):
    shutil.rmtree("model")
    before = Path("p.wvs").read_bytes()
    assert "not on this computer" in command("runs", "p.wvs")[1]
    assert Path("p.wvs").read_bytes() == before


def test_quick_runs_leave_the_project_as_it_is():
    Path("book.txt").write_text(made_up_world(300), "utf-8")
    result("train", "book.txt", "-o", "p.wvs", "--model", "ngram", "--heldout", "0.2")
    before = Path("p.wvs").read_bytes()
    assert command("runs", "p.wvs")[0] == 0
    assert Path("p.wvs").read_bytes() == before


def test_scoring_tells_its_progress(project):
    opened, shares = open_project("p.wvs"), []
    metrics.score_all(opened.corpus, opened.runs, shares.append)
    assert shares == sorted(shares) and len(set(shares)) > 5


@pytest.mark.parametrize("change", [{"guesses": 10**6}, {"probabilities": np.nan}, {"ranks": 0}])
def test_altered_scores_are_worked_out_anew(project, change):
    opened = open_project("p.wvs")
    outcomes = metrics.blank_outcomes(opened.corpus, opened.runs[0])
    for name, value in change.items():
        getattr(outcomes, name)[0] = value
    save_project(opened, "p.wvs")
    assert "blanks" not in open_project("p.wvs").runs[0].metrics


def test_scores_of_other_blanks_are_worked_out_anew(project):
    opened = open_project("p.wvs")
    own = metrics.blank_outcomes(opened.corpus, opened.runs[0])
    opened.runs[0].metrics["blanks"] = Outcomes(
        own.probabilities[1:], own.ranks[1:], own.guesses[1:]
    )
    save_project(opened, "p.wvs")
    assert "blanks" not in open_project("p.wvs").runs[0].metrics
