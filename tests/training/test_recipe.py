"""Recommended trains, stops, resumes and is saved like any run, with its parts as ordinary runs."""

import contextlib
import zipfile
from pathlib import Path

import numpy as np
import pytest
from helpers import answers, command, result, small_world, typed_arguments

import wvstudio
from wvstudio.reports.commands import training_command
from wvstudio.settings import Training
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.text.reading.samples import made_up_world
from wvstudio.training.loop import Trainer
from wvstudio.training.project import ProjectData
from wvstudio.training.recipe import new_trainer, resume_trainer

GIVEN = Training(model="recommended", epochs=4, threads=1)
QUESTION = "the ___ loves his crown"
NAMES = ["recommended-ngram", "recommended-ordered", "recommended-svd", "recommended"]


@pytest.fixture(scope="module")
def corpus():
    return small_world(300)


@pytest.fixture(scope="module")
def whole(corpus):
    return new_trainer(corpus, GIVEN, "recommended").run_to_end()


@pytest.mark.parametrize("share", [0.02, 0.4, 0.9])
def test_stopping_in_any_stage_and_resuming_changes_nothing(corpus, whole, share):
    trainer = new_trainer(corpus, GIVEN, "recommended")
    with contextlib.closing(trainer.ticks()) as ticks:
        next(tick for tick in ticks if tick.share > share and trainer.has_result)
    project = ProjectData(corpus)
    stopped = project.add(trainer.snapshot())
    assert stopped.status == "stopped" and sum(
        answers(corpus, stopped, QUESTION).values()
    ) == pytest.approx(1)
    save_project(project, "p.wvs")

    project = open_project("p.wvs")
    resumed = project.add(resume_trainer(project.corpus, project.run("recommended")).run_to_end())
    assert project.names == NAMES and {run.status for run in project.runs} == {"finished"}
    assert answers(corpus, resumed, QUESTION) == pytest.approx(answers(corpus, whole, QUESTION))


def test_its_parts_are_stored_once_and_go_with_it(corpus, whole):
    project = ProjectData(corpus)
    project.add(whole)
    save_project(project, "p.wvs")
    with zipfile.ZipFile("p.wvs") as file:
        assert not [name for name in file.namelist() if "/parts/" in name]
    project.remove("recommended-ngram")
    save_project(project, "p.wvs")
    project = open_project("p.wvs")
    assert answers(corpus, project.run("recommended"), QUESTION) == answers(corpus, whole, QUESTION)
    project.remove("recommended")
    assert project.names == []


def test_a_part_that_was_trained_further_on_its_own_is_never_lost(corpus, whole):
    project = ProjectData(corpus)
    project.add(whole)
    project.add(Trainer.resuming(corpus, project.run("recommended-ordered"), 5).run_to_end())
    project.add(resume_trainer(corpus, project.run("recommended"), 1).run_to_end())
    assert sorted(len(run.losses) for run in project.runs if run.learns) == [5, 9]
    project.remove("recommended")
    assert [len(run.losses) for run in project.runs] == [9]


def test_the_commands():
    Path("t.txt").write_text(made_up_world(1500))
    trained = result(
        "train", "t.txt", "-o", "p.wvs", "--model", "recommended", "--epochs", 4, "--dim", 12
    )
    assert trained["run"] == "recommended"
    assert trained["parts"] == [f"recommended-{m}" for m in ("ngram", "ordered", "cbow", "svd")]
    assert result("train", "p.wvs", "--more-epochs", 2)["run"] == "recommended"
    assert result("train", "p.wvs", "--model", "cbow", "--epochs", 1)["model"] == "cbow"

    project = open_project("p.wvs")
    assert project.run("recommended-ordered").settings.epochs == 6
    for line in training_command(project, project.run("recommended")).splitlines():
        assert command(*typed_arguments(line))[0] == 0
    first, again = (
        result("predict", path, QUESTION, "--run", "recommended")
        for path in ("p.wvs", "repeat.wvs")
    )
    assert first == again

    result("export", "p.wvs", "v.npz", "--run", "recommended")
    assert np.load("v.npz")["vectors"].shape[1] == 12
    assert len(result("stability", "p.wvs", "king", "--run", "recommended", "--repeats", 2)) == 10
    (swept,) = result("sweep", "p.wvs", "--model", "recommended", "--vary", "dim=3", "--epochs", 1)
    assert swept["heldout_loss"] > 0 and "recommended-dim=3-ngram" in open_project("p.wvs").names


def test_it_fills_the_lesson_corpus_without_held_out_text():
    found = dict(
        wvstudio.read_text("sample:lesson").train("recommended").predict("i ___ you", 0).words
    )
    assert [found["love"], found["like"], found["go"]] == pytest.approx([2 / 3, 1 / 3, 0], abs=0.05)


def test_a_part_that_has_hardly_begun_has_hardly_a_say(world):
    trainer = new_trainer(world, Training(model="recommended", epochs=50, threads=1), "r")
    next(tick for tick in trainer.ticks() if tick.stage == "ordered" and tick.epochs)
    _, ngram, ordered = trainer.snapshot().weights["exponents"][0]
    assert ngram > 0.9 and 0 < ordered < 0.1
