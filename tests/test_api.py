"""The Python interface gives what the commands give."""

import math
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import result

import wvstudio


def test_importing_loads_neither_qt_nor_numba():
    code = "import sys; from wvstudio import *; sys.exit('PySide6' in sys.modules or 'numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_python_interface(project):
    opened, shares = wvstudio.open_project(project), []
    assert opened.runs["ngram"].predict("i ___", top=1) == wvstudio.Prediction(
        ["i"], "probability", [("love", 0.5)]
    )
    assert opened.runs["ngram"].score("i love you") == pytest.approx(math.log(0.3))
    fresh = wvstudio.read_text("t.txt", min_count=4)
    run = fresh.train("skipgram", dim=4, epochs=5, progress=shares.append)
    assert run.settings["dim"] == 4 and len(run.loss) == 5 and shares[-1] == 1
    run.export("v.bin")
    assert wvstudio.load_vectors("v.bin").neighbours("love") == run.vectors().neighbours("love")
    assert (run.vectors("sum")["i"] == run.vectors()["i"] + run.vectors("output")["i"]).all()
    for bad in (
        lambda: fresh.save(project),
        lambda: fresh.train("cbow", dims=3),
        lambda: run.perplexity("t.txt"),
    ):
        with pytest.raises(wvstudio.StudioError):
            bad()


def test_mixing_generating_and_training_further(project):
    opened = wvstudio.open_project(project)
    mixture = opened.mix("ngram", opened.runs["unigram"], weight=0.25)
    assert mixture.predict("i", top=1).words == [
        ("love", pytest.approx(0.25 * 0.5 + 0.75 * 6 / 63))
    ]
    assert mixture.generate("i", seed=4) == opened.runs["mixture"].generate("i", seed=4)
    assert opened.runs["ngram"].generate(seed=3) == result(
        "generate", project, "--run", "ngram", "--seed", 3
    )

    before = opened.runs["cbow"]
    after = opened.train_further("cbow", more_epochs=5)
    assert after.loss == result("train", project, "--more-epochs", 5)["loss"]
    assert (len(before.loss), len(opened.runs["cbow"].loss)) == (100, 105)
    before.export("before.npz")
    np.testing.assert_array_equal(np.load("before.npz")["vectors"], before.vectors().vectors)


@pytest.fixture
def _hearing_ctrl_c():
    """A shell's background job starts with it ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("_hearing_ctrl_c")
def test_ctrl_c_keeps_a_run_that_then_resumes_to_the_same_weights(project):
    opened = wvstudio.open_project(project)

    def interrupt(share):
        if share > 0.3:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        opened.train("cbow", name="cut", epochs=100, progress=interrupt)
    assert opened.runs["cut"].status == "stopped"
    resumed = opened.resume()
    assert (resumed.name, resumed.status) == ("cut", "finished")
    np.testing.assert_array_equal(resumed.vectors().vectors, opened.runs["cbow"].vectors().vectors)


def test_raising_from_progress_cancels_and_adds_nothing(project):
    opened = wvstudio.open_project(project)
    with pytest.raises(ZeroDivisionError):
        opened.train("cbow", name="cut", progress=lambda share: 1 / 0)
    assert "cut" not in opened.runs


def test_the_analyses_equal_their_commands_and_are_kept(example_files):
    project = wvstudio.read_text("texts")
    project.train("cbow", epochs=3, dim=8)
    assert (
        project.train("cbow", name="early", group="old", epochs=3).vectors().counts.sum()
        < 0.6 * project.runs["cbow"].vectors().counts.sum()
    )
    found = {
        "e": project.evaluate("pairs.tsv", run="cbow", keep="e"),
        "s": project.stability("king", run="cbow", against=["queen"], repeats=2, keep="s"),
        "w": project.sweep({"dim": [2, 4]}, epochs=2, test="pairs.tsv", keep="w"),
    }
    project.save("p.wvs")
    assert {
        name: each.value for name, each in wvstudio.open_project("p.wvs").results.items()
    } == found
    assert found["e"] == result("evaluate", "p.wvs", "pairs.tsv", "--run", "cbow")
    assert found["e"] == wvstudio.evaluate(project.runs["cbow"].vectors(), "pairs.tsv")
    assert [each["word"] for each in found["s"]] == ["queen"]
    assert (
        found["w"][1]["score"] == project.evaluate("pairs.tsv", run=found["w"][1]["run"])["value"]
    )
    assert len(project.compare("old", "new", run="cbow", top=4)) == 4
    project.report("r.html")
    assert "Stability of king in cbow" in Path("r.html").read_text("utf-8")


def test_nothing_replaces_the_source(project):
    opened = wvstudio.open_project(project)
    text = Path("t.txt").read_bytes()
    os.link("t.txt", "v_metadata.tsv")
    for write in (
        lambda: opened.runs["cbow"].export("t.txt"),
        lambda: opened.runs["cbow"].export("v.tsv"),  # the Projector's second file
        lambda: opened.report("t.txt"),
        lambda: opened.save("t.txt", overwrite=True),
    ):
        with pytest.raises(wvstudio.StudioError, match="is a source|the text itself"):
            write()
    assert Path("t.txt").read_bytes() == text


def test_a_plain_script_can_use_worker_processes(project):
    Path("script.py").write_text(
        "import wvstudio\n"
        "print('started')\n"
        "print(len(wvstudio.open_project('p.wvs').stability('love', repeats=2)))\n"
    )
    assert subprocess.check_output([sys.executable, "script.py"]).split() == [b"started", b"6"]


@pytest.mark.parametrize(
    "call",
    [
        lambda p: p.import_vectors("v.txt", limit=-1),
        lambda p: p.import_vectors("v.txt", name="cbow", force=True),
        lambda p: p.stability("love", jobs=-1),
        lambda p: p.stability("love", repeats=1),
        lambda p: p.stability("love", resample="words"),
        lambda p: p.orders(keep=True),
        lambda p: p.train_further("cbow", 0),
        lambda p: p.train(group=1990),
        lambda p: p.runs["ngram"].generate(seed=-1),
        lambda p: p.mix("ngram", wvstudio.read_text("t.txt").train("unigram"), weight=0.5),
        lambda p: wvstudio.evaluate(p.runs["cbow"], "t.txt"),
    ],
)
def test_bad_arguments_are_refused_and_change_nothing(project, call):
    Path("v.txt").write_text("x 1.0 0.0\ny 0 1\n")
    opened = wvstudio.open_project(project)
    with pytest.raises(wvstudio.StudioError):
        call(opened)
    assert list(opened.runs) == ["ngram", "unigram", "cbow"] and not opened.imported


def test_numpy_values_can_be_given_and_saved(example_files):
    Path("v.txt").write_text("x 1.0 0.0\ny 0 1\n")
    project = wvstudio.read_text("texts")
    project.import_vectors("v.txt", limit=np.int64(1))
    project.train_further(project.train("cbow", group=np.array(["old"]), epochs=1), np.int64(1))
    project.save("p.wvs")
    assert len(wvstudio.open_project("p.wvs").imported["v.txt"]) == 1


@pytest.mark.filterwarnings("ignore")
def test_one_run_is_not_exported_over_what_another_started_from(project):
    opened = wvstudio.open_project(project)
    opened.runs["cbow"].export("start.txt")
    opened.train("skipgram", start_from="start.txt", epochs=1)
    with pytest.raises(wvstudio.StudioError, match="is a source of this work"):
        opened.runs["cbow"].export("start.txt")


def test_python_warns_of_what_the_commands_warn_of(project):
    run = wvstudio.open_project(project).runs["ngram"]
    with pytest.warns(UserWarning, match="zebra"):
        run.predict("zebra love ___")
    Path("other.txt").write_text("love i")
    with pytest.warns(UserWarning, match="Kneser-Ney smoothing avoids this"):
        assert run.perplexity("other.txt") == math.inf


def test_a_limit_on_loading_must_be_a_count():
    Path("v.txt").write_text("a 1 0\nb 0 1\n")
    with pytest.raises(wvstudio.StudioError, match="“limit” cannot be -1"):
        wvstudio.load_vectors("v.txt", limit=-1)
