"""Locks and permissions: others can use what is shared, and cannot read what is private."""

import errno
import os
import shutil
import stat
import struct
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest
from helpers import refusal, result, train

from wvstudio.actions.saving import Checkpointer
from wvstudio.storage import atomic, locks
from wvstudio.storage.project.file import open_project, save_project, write_copy
from wvstudio.training.project import ProjectData

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no modes or flock")
as_root = pytest.mark.skipif(
    os.name == "nt" or os.geteuid() != 0, reason="only root can act as other users"
)
TEAM = 4000

# It loads all that it needs first, since Python itself may lie where only root can read.
AS_ANOTHER = """
import os, sys, tempfile
from wvstudio.actions import resuming, saving
from wvstudio.storage.project.file import open_project
with tempfile.TemporaryDirectory() as folder:
    saving.save(open_project("p.wvs"), os.path.join(folder, "p.wvs"))
user = int(sys.argv[1])
os.setgroups([4000]); os.setgid(user); os.setuid(user); os.umask(0o077)
project = resuming.open_to_resume("p.wvs")
print(*resuming.find_unsaved_work(project).names)
if sys.argv[2] == "save":
    project.word_lists[str(user)] = ["i"]
    saving.save(project, "p.wvs")
"""


def as_user(user, action):
    done = subprocess.run(
        [sys.executable, "-c", AS_ANOTHER, str(user), action], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


def checkpoint(project):
    checkpointer = Checkpointer(project, "p.wvs")
    project.add(train(project.corpus, "waiting", model="unigram"))
    assert checkpointer.checkpoint(project) is None
    checkpointer.close()


@pytest.fixture
def shared(lesson, monkeypatch):
    """A team's folder with a project. Only its owner may enter pytest's own folder."""
    folder = tempfile.mkdtemp()
    monkeypatch.chdir(folder)
    save_project(project := ProjectData(lesson), "p.wvs")
    for path, bits in ((folder, 0o775), ("p.wvs", 0o660)):
        os.chown(path, 4001, TEAM)
        os.chmod(path, bits)
    yield project
    shutil.rmtree(folder)


def test_commands_leave_no_lock_file():
    flags = ("--model", "cbow", "--epochs", 30, "--checkpoint-every", 0.001)
    result("train", "sample:lesson", "-o", "p.wvs", *flags)
    result("sweep", "p.wvs", "--vary", "dim=2,3", *flags)
    checkpoint(open_project("p.wvs"))
    result("runs", "p.wvs")
    assert not list(Path().glob(".*lock"))


def test_saving_clears_the_lock_files_that_a_killed_command_left(lesson):
    for name in ("p.wvs", "p.wvs.checkpoint", "p.wvs.checkpoint-2"):
        locks.Lock(name).path.touch()
    Checkpointer(ProjectData(lesson), "p.wvs").save()
    assert not list(Path().glob(".*lock"))


@pytest.mark.parametrize("has_flock", [True, pytest.param(False, marks=posix)])
def test_only_one_holds_a_lock_though_its_file_comes_and_goes(has_flock, monkeypatch):
    def missing(*_):
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))

    def count():
        for _ in range(100):
            lock = locks.Lock("count")
            assert lock.acquire(120)
            Path("count").write_text(str(int(Path("count").read_text()) + 1))
            lock.release()

    if not has_flock:
        monkeypatch.setattr("fcntl.flock", missing)
    monkeypatch.setattr(locks, "_POLL_SECONDS", 0)
    Path("count").write_text("0")
    threads = [threading.Thread(target=count) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert Path("count").read_text() == "400" and not list(Path().glob(".*lock"))


@as_root
@pytest.mark.parametrize("bits", [0o644, 0o600])
def test_users_save_in_turn_despite_a_stale_lock_file(shared, bits):
    stale = locks.Lock("p.wvs").path
    stale.touch()
    stale.chmod(bits)
    os.utime(stale, (0, 0))
    as_user(4002, "save")
    as_user(4001, "save")
    assert list(open_project("p.wvs").word_lists) == ["4002", "4001"]
    assert (os.listdir(), mode("p.wvs"), os.stat("p.wvs").st_gid) == (["p.wvs"], 0o660, TEAM)


@as_root
def test_a_project_opens_beside_a_checkpoint_in_a_read_only_folder(shared):
    checkpoint(shared)
    os.chmod(".", 0o555)
    assert as_user(4002, "open") == ["waiting"]


@as_root
def test_another_users_running_command_keeps_its_checkpoint(shared):
    checkpoint(shared)
    lock = locks.Lock("p.wvs.checkpoint")
    assert lock.acquire()
    lock.path.chmod(0o644)
    assert as_user(4002, "open") == []
    lock.release()


@as_root
def test_a_group_that_cannot_be_kept_gives_its_rights_to_no_other(shared):
    os.chown("p.wvs", 4001, 4999)
    as_user(4001, "save")
    assert mode("p.wvs") == 0o600


@posix
@pytest.mark.parametrize("bits", [0o600, 0o664])
def test_a_checkpoint_is_as_readable_as_its_project(lesson, bits):
    save_project(project := ProjectData(lesson), "p.wvs")
    os.chmod("p.wvs", bits)
    checkpoint(project)
    assert mode("p.wvs.checkpoint") == bits


@posix
def test_copies_without_a_project_beside_them_are_private(lesson):
    checkpoint(ProjectData(lesson))
    write_copy(ProjectData(lesson), "recovery.wvs")
    assert mode("p.wvs.checkpoint") == mode("recovery.wvs") == 0o600


@posix
def test_a_rescue_copy_in_the_temporary_folder_is_private(lesson, monkeypatch):
    def full_here(part, target):
        if target.parent.name != "temporary":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        os.replace(part, target)

    save_project(ProjectData(lesson), "p.wvs")  # it may be its folder that keeps others out
    Path("temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", os.path.abspath("temporary"))
    monkeypatch.setattr(atomic, "_rename", full_here)
    refusal("orders", "p.wvs", "--keep", "n")
    assert [mode(each) for each in Path("temporary").iterdir()] == [0o600]


@posix
def test_a_part_file_is_private_while_it_is_written():
    Path("p.wvs").touch(0o600)
    with atomic.replacing("p.wvs"):
        assert [mode(each) for each in Path().glob(".*part")] == [0o600]


@posix
def test_a_new_file_gets_the_usual_mode():
    Path("usual").touch()
    atomic.write_text("new", "")
    assert mode("new") == mode("usual")


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's access control lists")
def test_saving_keeps_an_access_control_list():
    # The owner and user 4002 may read and write; the group and others may not.
    entries = [(1, 6, -1), (2, 6, 4002), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *each) for each in entries)
    Path("p.wvs").touch()
    try:
        os.setxattr("p.wvs", "system.posix_acl_access", acl)
    except OSError:
        pytest.skip("this disk has no access control lists")
    atomic.write_text("p.wvs", "new")
    assert os.getxattr("p.wvs", "system.posix_acl_access") == acl
