"""Nothing uses more threads than there are cores, whatever was asked for or recorded."""

import os
import threading
from dataclasses import replace

import pytest
from helpers import LEARNERS, label, slow_cases, small_world, train
from threadpoolctl import ThreadpoolController

from wvstudio import common
from wvstudio.analysis.research import executors
from wvstudio.analysis.research.sweep import plan_sweep, run_sweep
from wvstudio.models import model
from wvstudio.settings import Training
from wvstudio.training.project import ProjectData
from wvstudio.training.recipe import new_trainer, resume_trainer


@pytest.fixture(scope="module")
def corpus():
    return small_world(3000)


@pytest.fixture
def cores(monkeypatch, tmp_path):
    """Sets how many the machine has. The test's folder stands in for the container's."""
    monkeypatch.setattr(common, "_CGROUP", tmp_path, raising=False)
    return lambda count: monkeypatch.setattr(
        os, "sched_getaffinity", lambda _: range(count), raising=False
    )


def most_threads(trainer):
    """Its own helpers and BLAS's, seen while it takes steps."""
    most = 0
    before = set(threading.enumerate())
    libraries = ThreadpoolController().select(user_api="blas")  # finding them is slow
    for _ in trainer.ticks():
        if trainer.active and trainer.active.learns:
            blas = [each["num_threads"] for each in libraries.info()]
            most = max(most, len(set(threading.enumerate()) - before) + max(blas, default=1))
    return most


@pytest.mark.parametrize(
    "settings",
    [*LEARNERS[3:8], *slow_cases(*LEARNERS[:3], *LEARNERS[8:], {"model": "recommended"})],
    ids=label,
)
def test_no_model_uses_more_threads_than_cores(corpus, cores, monkeypatch, settings):
    monkeypatch.setattr(model, "_THREADED_PRODUCT", 0)  # as for a large model
    cores(1)
    trainer = new_trainer(corpus, Training(**settings, epochs=1, threads=3), "")
    assert most_threads(trainer) == 1


def test_small_products_are_not_shared_out(corpus, cores):
    cores(2)
    settings = Training(model="nplm", epochs=1, batch=32, threads=2)
    assert most_threads(new_trainer(corpus, settings, "")) == 1


@pytest.mark.parametrize("model", ["nplm", "ordered"])
def test_a_run_from_a_bigger_machine_goes_on_within_the_cores(corpus, cores, model):
    run = train(corpus, model=model, epochs=1, threads=1)
    run = replace(run, settings=run.settings.but(threads=64))
    cores(1)
    trainer = resume_trainer(corpus, run, 1)
    assert most_threads(trainer) == 1
    # It is the same run, and one that 64 threads had a hand in.
    project = ProjectData(corpus, runs=[run])
    project.add(trainer.snapshot())
    assert [(each.settings.threads, each.settings.epochs) for each in project.runs] == [(64, 2)]


@pytest.mark.parametrize(
    ("jobs", "threads", "processes"), [(64, 1, 4), (None, 2, 2), (3, 64, 1), (3, 1, 3)]
)
def test_a_sweeps_processes_share_the_cores(corpus, cores, monkeypatch, jobs, threads, processes):
    def refuse(_corpus, slots):
        raise RuntimeError(f"{slots} processes")

    cores(4)
    monkeypatch.setattr(executors, "LocalExecutor", refuse)
    plan = plan_sweep(corpus, Training(model="cbow", threads=threads), {"dim": [2, 3]})
    with pytest.raises(RuntimeError, match=f"^{processes} processes"):
        next(run_sweep(corpus, plan, ["dim"], executors.ExecutorConfig(jobs), common.no_progress))


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({"cpu.max": "250000 100000\n"}, 2),
        ({"cpu.max": "50000 100000\n"}, 1),
        ({"cpu.max": "max 100000\n"}, 8),
        ({"cpu/cpu.cfs_quota_us": "300000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 8),
    ],
)
def test_a_containers_limit_counts(cores, tmp_path, files, count):
    cores(8)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert common.core_count() == count


def test_a_new_run_records_the_threads_that_it_can_use(corpus):
    trainer = new_trainer(corpus, Training(model="nplm", threads=256), "")
    assert trainer.settings.threads == min(256, common.core_count())
