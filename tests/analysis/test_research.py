"""Stability, comparison, sweeps, and where they run."""

import os
import random
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from helpers import corpus_of, read, slow, small_world, train

from wvstudio.analysis.research.comparison import Side, _aligned, compare
from wvstudio.analysis.research.executors import ExecutorConfig, run_jobs
from wvstudio.analysis.research.repeats import Repeat, resampled
from wvstudio.analysis.research.stability import check_stability
from wvstudio.analysis.research.sweep import plan_sweep, run_sweep
from wvstudio.common import no_progress
from wvstudio.settings import Reading, Training
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.reading.samples import made_up_world
from wvstudio.text.sources.files import Pasted
from wvstudio.text.subset import Subset
from wvstudio.training.retraining_spec import RetrainingSpec


def alone(settings):
    return RetrainingSpec(settings, (settings,))


HERE = ExecutorConfig(jobs=2)


def compare_groups(first, second, **settings):
    corpus = read_corpus([Pasted("a", first, "a"), Pasted("b", second, "b")], Reading(heldout=0))
    sides = [
        Side(name, None, alone(Training(seed=1, **settings)), Subset((name,))) for name in "ab"
    ]
    return compare(corpus, *sides, HERE, no_progress).differences


def test_swapped_meanings_top_the_comparison():
    lines, swaps = (
        made_up_world(16_000).split("\n"),
        {"king": "soup", "soup": "king", "red": "calf", "calf": "red"},
    )
    swapped = "\n".join(
        " ".join(swaps.get(word, word) for word in line.split()) for line in lines[8000:]
    )
    differences = compare_groups("\n".join(lines[:8000]), swapped, epochs=15)
    assert {each.word for each in differences[:4]} == set(swaps) and all(
        each.flagged for each in differences[:4]
    )
    assert np.mean([each.flagged for each in differences[4:]]) <= 0.05


@pytest.mark.parametrize("text", ["synthetic", "sherlock"])
@slow
def test_two_random_halves_are_seldom_flagged(text, request):
    if text == "synthetic":
        parts = made_up_world(12_000).split("\n")
    else:
        parts = (
            (request.getfixturevalue("data") / "texts/en-sherlock.txt")
            .read_text("utf-8")
            .split("\n\n")
        )
    random.Random(0).shuffle(parts)
    differences = compare_groups("\n\n".join(parts[::2]), "\n\n".join(parts[1::2]), epochs=20)
    assert len(differences) > 150 and np.mean([each.flagged for each in differences]) <= 0.05


def test_a_run_is_aligned_with_a_turned_copy_of_itself(world_run):
    vectors = world_run.embeddings.unit_vectors
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(50, 50)))[0].astype(np.float32)
    np.testing.assert_allclose(_aligned(vectors @ turn, vectors), vectors, atol=1e-3)


def test_stability_tells_a_planted_pair_from_a_chance_pair():
    draw, lines = random.Random(0), made_up_world(3000).split("\n")
    lines += [f"the {draw.choice(['sofa', 'couch'])} is soft and comfy" for _ in range(200)]
    every = " ".join(lines).split()
    lines += [f"{draw.choice(every)} rare{n % 40} {draw.choice(every)}" for n in range(120)]
    draw.shuffle(lines)
    corpus = corpus_of("\n".join(lines))
    run = train(corpus, model="cbow", epochs=20, threads=1)
    found = check_stability(corpus, run, 10, "documents", HERE, no_progress)
    planted = found.neighbours("sofa")[0]
    assert (planted.word, planted.share) == ("couch", 1) and planted.low > 0.9
    chance = [
        each
        for n in range(10)
        for each in found.neighbours(f"rare{n}")
        if each.word.startswith("rare")
    ]
    assert np.median([each.share for each in chance]) <= 0.6
    assert np.median([each.high - each.low for each in chance]) > 3 * (planted.high - planted.low)
    couch, queen = found.on_axis((["sofa"], ["king"]), ["couch", "queen"])
    assert couch.low > 0 > queen.high and couch.share == 1


def test_resampling_takes_whole_documents_and_halves_are_disjoint():
    for number in range(12):
        Path(f"{number:02}.txt").write_text(f"w{number} a\nw{number} b\n")
    corpus = read(".")
    counts = resampled(corpus, Repeat(alone(Training()), Subset(), 0, "bootstrap")).counts[5:]
    assert counts.sum() == 24 and not (counts % 2).any() and counts.max() > 2
    first, second = (
        resampled(corpus, Repeat(alone(Training()), Subset(), 0, half)).counts[5:]
        for half in ("first", "second")
    )
    assert (first + second == 2).all() and not (first * second).any()


def die_once(corpus, marker):
    if marker and not os.path.exists(marker):
        Path(marker).touch()
        os._exit(1)
    return corpus.word_count


def test_a_lost_local_worker_costs_only_its_job(lesson, tmp_path):
    jobs = ["", str(tmp_path / "died"), "", ""]
    assert dict(run_jobs(lesson, die_once, jobs, HERE, no_progress)) == dict.fromkeys(range(4), 48)
    assert (tmp_path / "died").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@slow
def test_a_dask_sweep_equals_the_local_one_even_if_a_worker_is_killed():
    distributed = pytest.importorskip("distributed")
    corpus = small_world(3000)
    plan = plan_sweep(corpus, Training(epochs=150), {"dim": [8, 16, 24], "window": [2, 3]})
    local = dict(run_sweep(corpus, plan, ["dim", "window"], HERE, no_progress))
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with distributed.LocalCluster(**options) as cluster:
        for kills in (False, True):
            remote = {}
            for number, run in run_sweep(
                corpus,
                plan,
                ["dim", "window"],
                ExecutorConfig(scheduler=cluster.scheduler_address),
                no_progress,
            ):
                if kills and not remote:
                    busy = next(
                        worker for worker in cluster.scheduler.workers.values() if worker.processing
                    )
                    os.kill(busy.pid, 9)
                remote[number] = run
            assert remote.keys() == local.keys()
            for number, run in remote.items():
                assert run.name == local[number].name
                assert run.metrics["heldout"] == local[number].metrics["heldout"] is not None
                np.testing.assert_array_equal(run.weights["input"], local[number].weights["input"])


@slow
def test_runs_on_texts_of_very_different_sizes_are_seldom_flagged(data):
    parts = (data / "texts/en-sherlock.txt").read_text("utf-8").split("\n\n")
    random.Random(0).shuffle(parts)
    cut = len(parts) // 8
    differences = compare_groups("\n\n".join(parts[:cut]), "\n\n".join(parts[cut:]), epochs=20)
    assert len(differences) > 150 and np.mean([each.flagged for each in differences]) <= 0.02


def wait_and_count(corpus, seconds):
    time.sleep(seconds)
    return corpus.word_count


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@slow
def test_work_goes_on_when_the_only_dask_worker_is_replaced(lesson):
    distributed = pytest.importorskip("distributed")
    options = {
        "n_workers": 1,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    found = {}
    with distributed.LocalCluster(**options) as cluster:
        executor = ExecutorConfig(scheduler=cluster.scheduler_address)
        for number, count in run_jobs(lesson, wait_and_count, [0.5] * 4, executor, no_progress):
            if not found:  # its nanny then starts another
                os.kill(next(iter(cluster.scheduler.workers.values())).pid, 9)
            found[number] = count
    assert found == dict.fromkeys(range(4), 48)
