"""A command that is killed, told to end, or unable to save loses no work, and harms none."""

import errno
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from helpers import command, refusal, result, slow, spawn

from wvstudio.storage import atomic
from wvstudio.storage.project.file import open_project

pytestmark = [
    slow,
    pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits"),
]
OFTEN = ("--checkpoint-every", 0.01)


@pytest.fixture(autouse=True)
def _project():
    result("train", "sample:lesson", "-o", "p.wvs", "--model", "unigram")


def checkpoints():
    return sorted(path.name for path in Path().glob("p.wvs.checkpoint*"))


def until_it_checkpoints(*arguments):
    before = checkpoints()
    process = spawn(*arguments, *OFTEN, stderr=subprocess.PIPE)
    while not set(checkpoints()) - set(before):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.002)
    return process


def kill_training(*flags):
    model = [] if "--more-epochs" in flags else ["--model=cbow"]
    process = until_it_checkpoints("train", *model, "p.wvs", *flags)
    process.kill()
    process.communicate()


def epochs():
    return {run.name: len(run.losses) for run in open_project("p.wvs").runs if run.learns}


def test_a_killed_run_survives_another_that_checkpoints():
    kill_training("--name", "overnight", "--epochs", 900)
    result("train", "--model=cbow", "p.wvs", "--epochs", 900, *OFTEN)
    assert result("train", "p.wvs", "--resume")["run"] == "overnight"
    assert epochs() == {"cbow": 900, "overnight": 900} and checkpoints() == []


def test_a_stale_checkpoint_does_not_replace_a_finished_run_of_its_name():
    kill_training("--epochs", 900)
    result("train", "--model=cbow", "p.wvs", "--epochs", 7)
    result("train", "p.wvs", "--resume")
    assert epochs() == {"cbow": 7, "cbow-2": 900}


def test_resume_takes_the_run_that_is_named():
    kill_training("--name", "first", "--epochs", 900)
    kill_training("--name", "second", "--epochs", 901)
    assert "no run “third”" in refusal("train", "p.wvs", "--resume", "--run", "third")
    code, _, errors = command("train", "p.wvs", "--resume", "--run", "first")
    assert code == 0 and "second" in errors and epochs() == {"first": 900}
    assert result("train", "p.wvs", "--resume")["run"] == "second"


def test_a_killed_recommended_run_resumes_with_its_parts():
    kill_training("--model", "recommended", "--epochs", 900)
    assert result("train", "p.wvs", "--resume")["run"] == "recommended"
    assert open_project("p.wvs").names[1:] == [
        "recommended-ngram",
        "recommended-ordered",
        "recommended",
    ]
    assert epochs() == {"recommended-ordered": 900} and checkpoints() == []


@pytest.mark.parametrize("meanwhile", [False, True])
def test_killed_further_training_replaces_only_the_state_that_it_came_from(meanwhile):
    result("train", "--model=cbow", "p.wvs", "--epochs", 5)
    kill_training("--more-epochs", 900)
    if meanwhile:
        result("train", "p.wvs", "--more-epochs", 2)
    result("train", "p.wvs", "--resume")
    assert epochs() == ({"cbow": 7, "cbow-2": 905} if meanwhile else {"cbow": 905})
    assert checkpoints() == []


def test_the_checkpoint_of_a_running_command_is_not_taken():
    process = until_it_checkpoints("train", "--model=cbow", "p.wvs", "--epochs", 100_000)
    try:
        assert "no stopped run" in refusal("train", "p.wvs", "--resume")
    finally:
        process.kill()
        process.communicate()


def test_an_interrupted_replacement_leaves_the_finished_run():
    result("train", "--model=cbow", "p.wvs", "--epochs", 3)
    process = until_it_checkpoints(
        "train", "--model=cbow", "p.wvs", "--name", "cbow", "--force", "--epochs", 100_000
    )
    process.terminate()
    process.communicate()
    assert epochs().keys() == {"cbow", "cbow-2"} and epochs()["cbow"] == 3


def test_resuming_a_finished_run_changes_nothing():
    result("train", "--model=cbow", "p.wvs", "--epochs", 3)
    before = Path("p.wvs").read_bytes()
    assert result("train", "p.wvs", "--resume", "--run", "cbow")["run"] == "cbow"
    assert Path("p.wvs").read_bytes() == before


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_an_ended_sweep_keeps_its_finished_runs(how):
    if how == "SIGHUP" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        pytest.skip("under nohup, the command rightly ignores a closed terminal")
    process = until_it_checkpoints(
        "sweep", "p.wvs", "--vary", "epochs=2,100000", "--jobs", 1, "--keep", "k"
    )
    process.send_signal(getattr(signal, how))
    assert b"Traceback" not in process.communicate()[1]
    if how == "SIGKILL":
        result("train", "p.wvs", "--resume")
    else:
        assert process.returncode == 130
    assert epochs() == {"cbow-epochs=2": 2} and checkpoints() == []
    assert [each["run"] for each in result("results", "p.wvs", "k")] == ["cbow-epochs=2"]


@pytest.mark.parametrize("room_for_the_text", [True, False])
def test_a_failed_save_leaves_a_rescue_copy(room_for_the_text):
    import resource

    result("train", "sample:world", "-o", "p.wvs", "--force", "--model", "ngram")
    before = Path("p.wvs").read_bytes()
    limit = len(before) if room_for_the_text else 100_000
    process = spawn(
        *("train", "--model=cbow", "p.wvs", "--epochs", 1, "--dim", 8, "--engine", "numpy"),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    errors = process.communicate()[1].decode()
    assert process.returncode == 2 and "kept in p.wvs.checkpoint" in errors
    assert Path("p.wvs").read_bytes() == before
    assert result("train", "p.wvs", "--resume")["run"] == "cbow"
    assert epochs() == {"cbow": 1} and checkpoints() == []


def test_on_a_full_disk_a_kept_result_is_rescued_to_the_temporary_folder(monkeypatch):
    Path("other-disk").mkdir()
    rename = atomic._rename

    def full_here(part, target):
        if target.parent.name != "other-disk":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        rename(part, target)

    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", os.path.abspath("other-disk"))
        patch.setattr(atomic, "_rename", full_here)
        assert "Move that beside the project" in refusal("orders", "p.wvs", "--keep", "n")
    (copy,) = Path("other-disk").iterdir()
    copy.rename(copy.name)
    assert result("train", "p.wvs", "--resume") == {"restored": ["n"]}
    assert [each["name"] for each in result("results", "p.wvs")] == ["n"]
