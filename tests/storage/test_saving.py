"""Saving loses nothing: not to another program, a full disk or a kill."""

import errno
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from helpers import result, small_world, spawn, train

from wvstudio.errors import StudioError
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.training.project import Project


def test_runs_saved_by_another_program_are_kept_and_deleted_ones_stay_deleted(lesson):
    save_project(Project(lesson, [train(lesson, "old", model="unigram")]), "p.wvs")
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
        save_project(Project(small_world(50)), "p.wvs")


def test_programs_that_train_at_once_all_keep_their_runs():
    result("train", "sample:lesson", "-o", "p.wvs", "--model", "unigram")
    processes = [spawn("train", "p.wvs", "--epochs", 200, "--seed", seed) for seed in range(4)]
    assert [process.wait() for process in processes] == [0] * 4
    assert sorted(run.settings.seed for run in open_project("p.wvs").runs[1:]) == [0, 1, 2, 3]


def test_a_full_disk_leaves_the_old_file(lesson, monkeypatch):
    save_project(project := Project(lesson), "p.wvs")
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
    save_project(Project(world, [world_run], view={"saves": 0}), "p.wvs")
    draw = random.Random(0)
    for _ in range(50):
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
