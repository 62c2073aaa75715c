"""A project reopens as it was saved, and a damaged one is refused."""

import contextlib
import errno
import io
import json
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from helpers import COUNTERS, LEARNERS, ROOT, answers, label, small_world, train
from hypothesis import given
from hypothesis import strategies as st

from wvstudio.analysis.asking.language import mix
from wvstudio.errors import StudioError
from wvstudio.kinds.catalogue import command_of, kind_of, value_of
from wvstudio.storage.project import validation
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.storage.project.manifest import FORMAT_VERSION
from wvstudio.text import spool
from wvstudio.training.project import ProjectData

KEPT = ROOT / "tests/kept/version-1.wvs"
BOTH_FORMATS = [KEPT, ROOT / "tests/kept/version-2.wvs"]


def members(path):
    with zipfile.ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist()}


def rewritten(changes, kept=KEPT):
    """The kept project, altered under valid checksums."""
    with zipfile.ZipFile("altered.wvs", "w") as file:
        for name, content in (members(kept) | changes).items():
            file.writestr(name, content)
    return "altered.wvs"


def npy(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


def test_every_run_reopens_the_same(monkeypatch):
    monkeypatch.setattr(spool, "IN_MEMORY_BYTES", 100)
    corpus = small_world(100)
    runs = [
        train(corpus, label(settings), epochs=2, **settings) for settings in COUNTERS + LEARNERS
    ]
    runs.append(
        mix(corpus, runs[0], next(run for run in runs if run.settings.model == "nplm"), "mixture")
    )
    save_project(ProjectData(corpus, runs, {"mine": ["king"]}, {"question": "a ___"}), "p.wvs")
    again = open_project("p.wvs")
    save_project(again, "p.wvs")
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


def test_a_newer_project_is_named_as_such():
    manifest = json.loads(members(KEPT)["project.json"]) | {"version": FORMAT_VERSION + 1}
    with pytest.raises(StudioError, match="newer version"):
        open_project(rewritten({"project.json": json.dumps(manifest)}))


@pytest.mark.parametrize("later", [{"model": "lstm"}, {"experts": 8}])
def test_a_model_or_setting_from_a_newer_release_is_named_as_such(later):
    manifest = json.loads(members(KEPT)["project.json"])
    manifest["runs"][4]["settings"] |= later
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
    """Any exception but the loader's own refusal fails the test."""
    try:
        project = open_project(path)
    except StudioError as error:
        assert re.match(f"{path} (is not a whole|was saved by a newer|holds rescued)", str(error))
        return
    for run in project.runs:
        assert np.isfinite(list(answers(project.corpus, run, "i ___ you").values())).all()
    with contextlib.suppress(StudioError):  # a changed word or setting may leave nothing to do
        train(project.corpus, model="cbow", output_layer="negative", epochs=1)
    for each in project.results:
        with contextlib.suppress(StudioError):
            kind_of(each).tables(project, each)
            value_of(project, each)
            command_of(project, each)


@pytest.mark.parametrize("kept", BOTH_FORMATS, ids=lambda path: path.stem)
def test_fuzzed_bytes_are_refused_or_harmless(kept, mutations):
    for content in mutations(kept.read_bytes()):
        Path("p.wvs").write_bytes(content)
        use_or_refuse("p.wvs")


@given(st.randoms(use_true_random=False), st.sampled_from([0, 1, 3, (), (0, 2), (2, 2, 2)]))
def test_an_array_of_another_shape_is_refused_or_harmless(draw, shape):
    kept = BOTH_FORMATS[1]
    name = draw.choice([name for name in members(kept) if name.endswith(".npy")])
    dtype = np.load(io.BytesIO(members(kept)[name])).dtype
    use_or_refuse(rewritten({name: npy(np.ones(shape, dtype))}, kept))


def test_a_bug_in_the_loader_is_not_called_damage(monkeypatch):
    monkeypatch.setattr(validation, "check_corpus", lambda corpus: {}["bug"])
    with pytest.raises(KeyError):
        open_project(KEPT)


def test_a_lack_of_memory_is_not_called_damage(monkeypatch):
    def no_room(*_, **__):
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr(spool, "IN_MEMORY_BYTES", 100)
    monkeypatch.setattr(np, "memmap", no_room)
    with pytest.raises(StudioError, match="not enough memory to open .*version-1.wvs"):
        open_project(KEPT)


@given(
    st.sampled_from(BOTH_FORMATS),
    st.randoms(use_true_random=False),
    st.sampled_from([None, -1, 0, 3, 10**12, 0.5, "", "nplm", [], {}, [[1]], True]),
)
def test_a_fuzzed_manifest_is_refused_or_harmless(kept, draw, value):
    parent = manifest = json.loads(members(kept)["project.json"])
    key = draw.choice(
        [key for key in (*manifest, *["runs", "results", "corpus"] * 5) if key in manifest]
    )
    while isinstance(parent[key], dict | list) and parent[key] and draw.random() < 0.9:
        parent = parent[key]
        key = draw.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
    parent[key] = value
    use_or_refuse(rewritten({"project.json": json.dumps(manifest)}, kept))
