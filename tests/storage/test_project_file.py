"""A project reopens as it was saved, and a damaged one is refused."""

import contextlib
import io
import json
import os
import zipfile
from pathlib import Path

import numpy as np
import pytest
from helpers import COUNTERS, LEARNERS, ROOT, answers, label, small_world, train
from hypothesis import given
from hypothesis import strategies as st

from wvstudio.analysis.asking.language import mix
from wvstudio.errors import StudioError
from wvstudio.storage import archive
from wvstudio.storage.project.file import open_project, save_project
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
