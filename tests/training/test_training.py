"""The one loop: repeatable, resumable, and honest about failure."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    LEARNERS,
    assert_same_weights,
    corpus_of,
    label,
    refusal,
    result,
    slow,
    slow_cases,
    small_world,
    spawn,
    train,
)

from wvstudio.errors import StudioError
from wvstudio.models.catalogue import FAMILIES, applicable, resolve
from wvstudio.settings import Training
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.text.reading.samples import made_up_world
from wvstudio.training import checks, history
from wvstudio.training.loop import DivergedError, Trainer
from wvstudio.training.project import ProjectData
from wvstudio.training.recipe import new_trainer


@pytest.fixture(scope="module")
def corpus():
    return small_world(150)


@pytest.mark.parametrize("settings", LEARNERS, ids=label)
def test_stopping_anywhere_and_resuming_changes_nothing(corpus, settings):
    given = Training(epochs=4, threads=1, subsample=0.01, **settings)
    whole, trainer = Trainer(corpus, given, "a").run_to_end(), Trainer(corpus, given, "a")
    for steps in (1, 7, 60, 25):
        for _ in range(steps):
            trainer.step()
        save_project(ProjectData(corpus, [trainer.snapshot()]), "p.wvs", overwrite=True)
        saved = open_project("p.wvs")
        assert saved.runs[0].status == "stopped"
        trainer = Trainer.resuming(saved.corpus, saved.runs[0])
    assert_same_weights(trainer.run_to_end(), whole)
    assert len(set(whole.losses)) == 4


def test_one_seed_gives_the_same_vectors_in_two_processes():
    Path("t.txt").write_text(made_up_world(5000))
    training = ("train", "--model=cbow", "t.txt", "--threads", 1, "--epochs", 3)
    assert spawn(*training, "-o", "a.wvs", "--seed", 5).wait() == 0
    result(*training, "-o", "b.wvs", "--seed", 5)
    result(*training, "-o", "c.wvs", "--seed", 6)
    for name in "abc":
        result("export", f"{name}.wvs", f"{name}.txt")
    assert Path("a.txt").read_bytes() == Path("b.txt").read_bytes() != Path("c.txt").read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(
    ("model", "epochs", "how"),
    [
        ("cbow", 400, "SIGKILL"),
        ("skipgram", 300, "SIGKILL"),
        ("nplm", 12, "SIGKILL"),
        ("senna", 15, "SIGKILL"),
        ("cbow", 400, "SIGINT"),
    ],
)
@slow
def test_a_killed_run_resumes_to_the_same_weights(model, epochs, how):
    Path("t.txt").write_text(made_up_world(4000))
    flags = ["--model", model, "--epochs", epochs, "--threads", 1]
    process = spawn(
        "train", "t.txt", "-o", "p.wvs", *flags, "--checkpoint-every", 0.1, stderr=subprocess.PIPE
    )
    while not Path("p.wvs.checkpoint").exists():
        assert process.poll() is None
        time.sleep(0.005)
    process.send_signal(getattr(signal, how))
    assert b"Traceback" not in process.communicate()[1]
    if how == "SIGINT":
        assert process.returncode == 130 and open_project("p.wvs").runs[0].status == "stopped"
    else:
        assert not Path("p.wvs").exists()
    result("train", "p.wvs", "--resume")
    result("train", "t.txt", "-o", "whole.wvs", *flags)
    assert_same_weights(*open_project("p.wvs").runs, *open_project("whole.wvs").runs)
    assert not Path("p.wvs.checkpoint").exists()


@pytest.mark.parametrize("settings", LEARNERS, ids=label)
def test_divergence_is_named(corpus, settings):
    with pytest.raises(DivergedError, match="learning rate"):
        train(corpus, learning_rate=1e6, **settings)


def test_a_diverging_run_leaves_the_project_as_it_was():
    result("train", "sample:lesson", "-o", "p.wvs", "--model", "unigram")
    before = Path("p.wvs").read_bytes()
    assert "diverged" in refusal("train", "--model=cbow", "p.wvs", "--learning-rate", 500)
    assert Path("p.wvs").read_bytes() == before


def test_the_nplm_keeps_its_best_epoch(corpus):
    run = train(corpus, model="nplm", epochs=60, dropout=0.0, l2=0.0)
    by_epoch = [point.heldout for point in run.curve if point.epoch % 1 == 0]
    kept = -np.log(run.predictor.probabilities(corpus.heldout)).mean()
    assert kept == pytest.approx(min(by_epoch)) and kept < by_epoch[-1]


def test_a_very_long_line_trains_whole():
    corpus = corpus_of("a b " * 20_000 + "late word " * 50)
    trainer = Trainer(corpus, Training(output_layer="negative", epochs=2, subsample=0.0), "")
    # Its input vector, since its output vector also moves whenever it is drawn as noise.
    before = trainer.snapshot().embeddings["late"]
    assert not np.array_equal(trainer.run_to_end().embeddings["late"], before)


def test_training_further_goes_on_from_the_end(corpus):
    short = train(corpus, model="cbow", epochs=2)
    longer = Trainer.resuming(corpus, short, 3).run_to_end()
    assert (
        longer.losses[:2] == short.losses
        and len(longer.losses) == 5
        and longer.losses[-1] < short.losses[-1]
    )


def test_nothing_to_learn_from_is_an_error():
    with pytest.raises(StudioError, match="nothing to learn"):
        train(corpus_of("a\nb\nc\n"), model="cbow", epochs=2)


def test_defaults_give_analogies_in_the_made_up_world(world_run):
    for a, b, c, d in (
        ["man", "king", "woman", "queen"],
        ["dog", "puppy", "cat", "kitten"],
        ["norland", "norburg", "sudia", "sudapolis"],
    ):
        assert world_run.embeddings.analogy(a, b, c)[0][0] == d
    assert not world_run.notes


def test_collapse_is_warned_of():
    noise = np.random.default_rng(0).normal(size=(200, 20)).astype(np.float32)
    assert (
        "point one way" in checks.collapse_warning(noise + 10)
        and checks.collapse_warning(noise) is None
    )


def test_heavy_runs_get_an_estimate(monkeypatch):
    size = (17_000_000, 68_000)
    assert checks.slow_run_warning(resolve(Training(), *size), *size) is None
    assert "Negative sampling" in checks.slow_run_warning(
        resolve(Training(output_layer="softmax"), *size), *size
    )
    monkeypatch.setattr(checks, "free_memory", lambda: 2e9)
    checks.check_memory(resolve(Training(), *size), *size)
    with pytest.raises(StudioError, match=r"4\.4 GB.*fewer dimensions"):
        checks.check_memory(resolve(Training(dim=2000), *size), *size)


@pytest.mark.parametrize("name", FAMILIES)
def test_only_a_models_own_settings_apply(name):
    names = applicable(resolve(Training(model=name, dim=7, order=4), 1000, 50))
    assert ("dim" in names) == (name not in ("unigram", "ngram", "pretrained"))
    assert ("order" in names) == (name in ("ngram", "nplm"))


def test_history_stays_within_its_memory(world_run, monkeypatch):
    each = sum(array.nbytes for array in world_run.weights.values())
    monkeypatch.setattr(history, "MOST_BYTES", 6 * each)
    frames = history.History()
    for epoch in np.linspace(0, 9.99, 1000):
        if frames.wants(epoch, 10):
            frames.add(epoch, world_run)
    frames.add(10, world_run)
    assert len(frames.frames) == 6


@pytest.mark.parametrize("model", ["cbow", "nplm", *slow_cases("recommended")])
def test_compiling_is_not_counted_as_training(corpus, model, monkeypatch):
    pytest.importorskip("numba")
    from wvstudio.models.networks import optimizer_kernels
    from wvstudio.models.word2vec.engine import Engine

    clock = time.perf_counter
    hours = []

    def slow_at_first(function):
        return lambda *given: (hours or hours.append(3600), function(*given))[1]

    monkeypatch.setattr(time, "perf_counter", lambda: clock() + sum(hours))
    monkeypatch.setattr(Engine, "run", slow_at_first(Engine.run))
    monkeypatch.setattr(
        optimizer_kernels, "_adagrad_rows", slow_at_first(optimizer_kernels._adagrad_rows)
    )
    layer = {"output_layer": "negative"} if model == "cbow" else {}
    text = small_world(5000) if model == "recommended" else corpus
    trainer = new_trainer(text, Training(model=model, epochs=1, **layer), "")
    shown = [tick.seconds_left for tick in trainer.ticks() if not tick.is_early]
    assert hours and trainer.snapshot().seconds < 600 and max(shown, default=0) < 600


@pytest.mark.parametrize("model", ["ngram", "svd", "cbow"])
def test_a_pause_is_not_counted_as_training(world, monkeypatch, model):
    clock, paused = time.perf_counter, [0]
    monkeypatch.setattr(time, "perf_counter", lambda: clock() + paused[0])
    trainer = Trainer(world, Training(model=model, epochs=2), model)
    for _ in trainer.ticks():
        paused[0] += 3600
    assert 0 < trainer.snapshot().seconds < 3600
