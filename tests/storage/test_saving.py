"""Saving loses nothing: not to another program, a full disk or a kill."""

import errno
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from helpers import IS_THOROUGH, result, small_world, spawn, train

from wvstudio.analysis.research.evaluation import Evaluation, EvaluationRequest
from wvstudio.errors import StudioError
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.training.loop import Trainer
from wvstudio.training.project import ProjectData
from wvstudio.training.results import ResultRecord, RunRef


def test_runs_saved_by_another_program_are_kept_and_deleted_ones_stay_deleted(lesson):
    save_project(ProjectData(lesson, [train(lesson, "old", model="unigram")]), "p.wvs")
    ours, theirs = open_project("p.wvs"), open_project("p.wvs")
    theirs.add(train(lesson, "new", model="ngram"))
    save_project(theirs, "p.wvs")
    ours.runs.clear()
    ours.add(train(lesson, "new", model="unigram"))
    save_project(ours, "p.wvs")
    assert {run.name: run.settings.model for run in open_project("p.wvs").runs} == {
        "new": "ngram",
        "new-2": "unigram",
    }
    with pytest.raises(StudioError, match="another text"):
        save_project(ProjectData(small_world(50)), "p.wvs")


@pytest.fixture
def two(lesson):
    """Two programs that have one project open."""
    runs = [train(lesson, name, model="cbow", epochs=2) for name in "ab"]
    save_project(ProjectData(lesson, runs, {"both": ["i", "you"], "gone": ["go"]}), "p.wvs")
    return open_project("p.wvs"), open_project("p.wvs")


def saved(*projects):
    for project in projects:
        save_project(project, "p.wvs")
    again = open_project("p.wvs")
    assert again.names == projects[-1].names and again.word_lists == projects[-1].word_lists
    return again


def test_each_programs_word_lists_renames_and_deletions_are_kept(two):
    first, second = two
    first.rename("a", "mine")
    first.remove("b")
    first.word_lists = {"both": ["i", "love"], "first": ["like"]}
    second.word_lists |= {"both": ["i", "you", "school"], "second": ["to"]}
    merged = saved(first, second)
    assert merged.names == ["mine"]
    assert merged.word_lists == {
        "both": ["i", "school", "love"],
        "first": ["like"],
        "second": ["to"],
    }
    assert saved(first).word_lists.keys() == merged.word_lists.keys()


def test_a_run_that_both_trained_further_is_kept_twice(two):
    for project, more in zip(two, (1, 3), strict=True):
        project.add(Trainer.resuming(project.corpus, project.run("a"), more).run_to_end())
    lengths = {run.name: len(run.losses) for run in saved(*two, *two).runs}
    assert lengths == {"a": 3, "a-2": 5, "b": 2}


def test_one_programs_rename_meets_the_others_further_training(two):
    first, second = two
    first.rename("a", "mine")
    second.add(Trainer.resuming(second.corpus, second.run("a"), 1).run_to_end())
    assert {run.name: len(run.losses) for run in saved(*two).runs} == {"mine": 3, "b": 2}


@pytest.mark.parametrize("order", [1, -1])
def test_a_deleted_run_stays_if_the_other_program_made_a_result_from_it(two, order):
    first, second = two
    first.remove("a")
    found = Evaluation("similarity", 0.5, 0.0, 1.0, 2, 2, [], [])
    source = RunRef.of(second.run("a"))
    second.add_result(ResultRecord("r", "evaluation", EvaluationRequest("t"), found, (source,)))
    merged = saved(*two[::order])
    assert sorted(merged.names) == ["a", "b"] and merged.result_names == ["r"]


def test_a_file_put_back_from_a_backup_deletes_nothing(two, lesson):
    ours = two[0]
    shutil.copy("p.wvs", "backup.wvs")
    ours.add(train(lesson, "new", model="unigram"))
    ours.word_lists["new"] = ["i"]
    save_project(ours, "p.wvs")
    shutil.copy("backup.wvs", "p.wvs")
    assert saved(ours).names == ["a", "b", "new"] and "new" in ours.word_lists


def test_programs_that_train_at_once_all_keep_their_runs():
    result("train", "sample:lesson", "-o", "p.wvs", "--model", "unigram")
    processes = [
        spawn("train", "--model=cbow", "p.wvs", "--epochs", 200, "--seed", seed)
        for seed in range(4)
    ]
    assert [process.wait() for process in processes] == [0] * 4
    assert sorted(run.settings.seed for run in open_project("p.wvs").runs[1:]) == [0, 1, 2, 3]


def test_a_full_disk_leaves_the_old_file(lesson, monkeypatch):
    save_project(project := ProjectData(lesson), "p.wvs")
    before = Path("p.wvs").read_bytes()
    project.add(train(lesson, model="unigram"))

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StudioError, match="p.wvs.*Free some space"):
        save_project(project, "p.wvs")
    assert Path("p.wvs").read_bytes() == before and not list(Path().glob(".*part"))


SAVING_FOREVER = """
from wvstudio.storage.project.file import open_project, save_project
project = open_project("p.wvs")
while True:
    project.view["saves"] += 1
    save_project(project, "p.wvs")
    print(project.view["saves"], flush=True)
"""


def test_killing_a_save_leaves_the_old_project_or_the_new(world, world_run):
    save_project(ProjectData(world, [world_run], view={"saves": 0}), "p.wvs")
    draw = random.Random(0)
    enough = 50 if IS_THOROUGH else 5  # each kill costs a start of Python
    for _ in range(50):
        if len(list(Path().glob(".*part"))) >= enough:  # a kill inside a save leaves one
            break
        process = subprocess.Popen(
            [sys.executable, "-c", SAVING_FOREVER], stdout=subprocess.PIPE, bufsize=0
        )
        first = process.stdout.readline()
        time.sleep(draw.uniform(0, 0.03))
        process.kill()
        last = int((first + process.communicate()[0]).split()[-1])
        project = open_project("p.wvs")
        assert project.view["saves"] in (last, last + 1)
        np.testing.assert_array_equal(project.runs[0].weights["input"], world_run.weights["input"])
    assert list(Path().glob(".*part")), "no kill landed inside a save"
