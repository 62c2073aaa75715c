import contextlib
import errno
import io
import json
import os
import random
import shlex
import subprocess
import sys
import time
import zipfile
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from helpers import COUNTERS, LEARNERS, ROOT, answers, label, result, small_world, spawn, train
from hypothesis import given
from hypothesis import strategies as st

from wvstudio.analysis.asking.language import mix
from wvstudio.errors import StudioError
from wvstudio.storage import archive
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.text.reading.samples import made_up_world
from wvstudio.training.loop import Trainer
from wvstudio.training.project import Project

KEPT = ROOT / "tests/kept/version-1.wvs"


def members(path):
    with zipfile.ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist()}


def rewritten(changes):
    """The kept project, altered under valid checksums."""
    with zipfile.ZipFile("altered.wvs", "w") as file:
        for name, content in (members(KEPT) | changes).items():
            file.writestr(name, content)
    return "altered.wvs"


def npy(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


@pytest.mark.parametrize("maps_in_place", [True, False])
def test_every_run_reopens_the_same(monkeypatch, maps_in_place):
    monkeypatch.setattr(archive, "IN_MEMORY_BYTES", 100)
    monkeypatch.setattr(archive, "MAPS_IN_PLACE", maps_in_place and os.name != "nt")
    corpus = small_world(100)
    runs = [
        train(corpus, label(settings), epochs=2, **settings) for settings in COUNTERS + LEARNERS
    ]
    runs.append(mix(corpus, runs[0], runs[-1 - 9], "mixture"))
    save_project(Project(corpus, runs, {"mine": ["king"]}, {"question": "a ___"}), "p.wvs")
    again = open_project("p.wvs")
    save_project(again, "p.wvs")  # over the file that it may be mapped from
    assert (again.word_lists, again.view) == ({"mine": ["king"]}, {"question": "a ___"})
    assert (
        again.corpus.original(0, 99) == corpus.original(0, 99)
        and again.corpus.origin == corpus.origin
    )
    for old, new in zip(runs, again.runs, strict=True):
        assert (old.name, old.settings, old.curve, old.losses) == (
            new.name,
            new.settings,
            new.curve,
            new.losses,
        )
        assert answers(again.corpus, new, "the ___ loves") == pytest.approx(
            answers(corpus, old, "the ___ loves")
        )
    assert train(again.corpus, model="cbow", output_layer="negative", epochs=1).losses


def test_the_project_kept_from_format_1_opens_whole():
    project = open_project(KEPT)
    assert project.names == [
        "unigram",
        "bigram",
        "ngram",
        "nplm",
        "cbow",
        "skipgram",
        "senna",
        "mixture",
        "stopped",
    ]
    assert (
        project.word_lists == {"verbs": ["love", "like"]}
        and project.view["question"] == "i ___ you"
    )
    assert answers(project.corpus, project.run("bigram"), "i ___")["love"] == 0.5
    for name in ("ngram", "nplm", "cbow", "skipgram", "senna", "mixture"):
        assert next(iter(answers(project.corpus, project.run(name), "i ___ you"))) == "love"
    assert (
        Trainer.resuming(project.corpus, project.run("stopped")).run_to_end().status == "finished"
    )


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


def test_a_newer_project_is_named_as_such():
    manifest = json.loads(members(KEPT)["project.json"]) | {"version": 2}
    with pytest.raises(StudioError, match="newer version"):
        open_project(rewritten({"project.json": json.dumps(manifest)}))


@pytest.mark.parametrize(
    ("name", "array"),
    [
        ("corpus/tokens.npy", np.full(48, 10**6, np.int32)),
        ("corpus/tokens.npy", np.full(48, -1, np.int32)),
        ("corpus/tokens.npy", np.array([print], object)),
        ("corpus/training.npy", np.array([[0], [10**9]])),
        ("corpus/training.npy", np.array([[-5], [3]])),
        ("runs/4/weights/input.npy", np.zeros((2, 10), np.float32)),
        ("runs/4/weights/input.npy", np.full((7, 10), np.nan, np.float32)),
        ("runs/2/weights/keys3.npy", np.arange(13) + 10**9),
    ],
)
def test_an_altered_array_is_refused(name, array):
    assert name in members(KEPT) and open_project(rewritten({})).runs
    with pytest.raises(StudioError, match="altered"):
        open_project(rewritten({name: npy(array)}))


def use_or_refuse(path):
    with contextlib.suppress(StudioError):
        project = open_project(path)
        for run in project.runs:
            assert np.isfinite(list(answers(project.corpus, run, "i ___ you").values())).all()
        train(project.corpus, model="cbow", output_layer="negative", epochs=1)


def test_fuzzed_bytes_are_refused_or_harmless(mutations):
    for content in mutations(KEPT.read_bytes()):
        Path("p.wvs").write_bytes(content)
        use_or_refuse("p.wvs")


@given(
    st.randoms(use_true_random=False),
    st.sampled_from([None, -1, 0, 3, 10**12, 0.5, "", "nplm", [], {}, [[1]], True]),
)
def test_a_fuzzed_manifest_is_refused_or_harmless(draw, value):
    parent = manifest = json.loads(members(KEPT)["project.json"])
    key = draw.choice(["corpus", "runs", "runs", "view", "word_lists"])
    while isinstance(parent[key], dict | list) and parent[key] and draw.random() < 0.9:
        parent = parent[key]
        key = draw.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
    parent[key] = value
    use_or_refuse(rewritten({"project.json": json.dumps(manifest)}))


def test_the_reports_command_repeats_the_run_and_words_stay_text():
    Path("my text.txt").write_text(made_up_world(300) + "\n<script> the <script> king" * 300)
    reading = ["--tokenizer", "whitespace", "--stop-words-entry", "of", "--min-count", 2]
    result(
        "train",
        "my text.txt",
        "-o",
        "p.wvs",
        *reading,
        "--epochs",
        3,
        "--threads",
        1,
        "--seed",
        9,
        "--name",
        "<img>",
    )
    result("report", "p.wvs", "r.html")
    page = Path("r.html").read_text("utf-8")
    assert (
        "<script" not in page
        and "<img" not in page
        and "&lt;script&gt;" in page
        and "http" not in page
    )
    assert open_project("p.wvs").corpus.origin.files[0].checksum in page
    result(*shlex.split(unescape(page.split("<pre>")[1].split("</pre>")[0]))[1:])
    first, second = (open_project(name).runs[0].embeddings for name in ("p.wvs", "repeat.wvs"))
    np.testing.assert_array_equal(first.vectors, second.vectors)
