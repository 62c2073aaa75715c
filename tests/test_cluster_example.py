"""The manual's Dask example opens no port to other computers."""

import contextlib
import shlex
import socket
import subprocess
import sys

import psutil
import pytest
from helpers import ROOT, slow

LOOPBACK = "127.0.0.1"


def dask_commands():
    lines = (ROOT / "resources/docs/training.md").read_text("utf-8").splitlines()
    return [shlex.split(line) for line in lines if line.startswith("dask ")]


def test_each_command_names_the_address_of_all_its_ports():
    scheduler, worker = dask_commands()
    for words in (scheduler, worker):
        assert words[words.index("--host") + 1] == LOOPBACK
        assert words[words.index("--dashboard-address") + 1].startswith(f"{LOOPBACK}:")


def family_of(process):
    parent = psutil.Process(process.pid)
    return [parent, *parent.children(recursive=True)]


@contextlib.contextmanager
def running(words):
    with subprocess.Popen([sys.executable, "-m", *words]) as process:
        try:
            yield process
        finally:
            for each in family_of(process):
                with contextlib.suppress(psutil.NoSuchProcess):
                    each.kill()


@slow
def test_the_cluster_listens_on_loopback_only():
    distributed = pytest.importorskip("distributed")
    with socket.create_server((LOOPBACK, 0)) as free:  # 8786 may be a real cluster's
        port = str(free.getsockname()[1])
    scheduler, worker = (
        [word.replace("8786", port).replace("8787", "0") for word in words]
        for words in dask_commands()
    )
    with (
        running([*scheduler, "--port", port]) as first,
        running(worker) as second,
        distributed.Client(f"tcp://{LOOPBACK}:{port}", timeout=60) as client,
    ):
        client.wait_for_workers(2, timeout=60)
        addresses = [
            connection.laddr.ip
            for process in (psutil.Process(), *family_of(first), *family_of(second))
            for connection in process.net_connections()
            if connection.status == psutil.CONN_LISTEN
        ]
    # The scheduler and its pages; for each worker, itself, its pages and its nanny.
    assert len(addresses) >= 8 and set(addresses) == {LOOPBACK}
