"""The launcher's messages, and what the standalone application is given."""

import importlib
import os
import runpy
import shutil
import signal
import subprocess
import sys
import types
from importlib.metadata import distribution
from pathlib import Path

import pytest
from helpers import ROOT, slow


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return importlib.import_module


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        ("ERROR: No matching distribution found for openTSNE>=1.0.2", "openTSNE has no build for"),
        (
            "Retrying after connection broken by 'NewConnectionError(...)'\n"
            "ERROR: No matching distribution found for hatchling",
            "Check the network",
        ),
        ("OSError: [Errno 28] No space left on device", "The disk is full"),
        ("OSError: [WinError 5] Access is denied", "Close the studio"),
        ("error: something else", "report above"),
    ],
)
def test_a_failed_set_up_names_its_cause(script, report, cause):
    assert cause in script("run").cause_of_failure(report, Path(".venv"))


def test_the_readme_names_the_pythons_that_have_wheels(script):
    pythons = script("run").PYTHONS
    assert f"Python {pythons[0]} to {pythons[-1]}" in (ROOT / "README.md").read_text("utf-8")


def test_on_windows_the_launcher_outlasts_ctrl_c_and_keeps_the_exit_code(script, monkeypatch):
    def interrupted_command(_):
        signal.raise_signal(signal.SIGINT)
        return 130

    launcher = script("run")
    monkeypatch.setattr(launcher, "os", types.SimpleNamespace(name="nt"))
    monkeypatch.setattr(launcher, "environment", Path)
    monkeypatch.setattr(subprocess, "call", interrupted_command)
    monkeypatch.setattr(sys, "argv", ["run.py", "train"])
    before = signal.getsignal(signal.SIGINT)
    try:
        assert launcher.main() == 130
    except KeyboardInterrupt:
        pytest.fail("the launcher ended before its command")
    finally:
        signal.signal(signal.SIGINT, before)


def test_libraries_without_a_licence_file_get_their_text(script):
    packages = [distribution(name) for name in ("PySide6_Essentials", "rjieba", "sentencex")]
    script("gather_licences").gather_for_libraries(Path("licences"), packages)
    texts = {file.name: file.read_text("utf-8") for file in Path("licences").iterdir()}
    assert any("GNU LESSER GENERAL PUBLIC LICENSE" in text for text in texts.values())
    assert "Permission is hereby granted" in texts["rjieba-0-LICENSE"]


def test_each_executable_has_its_own_kernel_cache_outside_the_application(monkeypatch):
    folders = set()
    for name in ("wvstudio", "wvstudio-cli"):
        monkeypatch.setattr(os, "environ", {"HOME": "home", "USERPROFILE": "home"})
        monkeypatch.setattr(sys, "executable", f"bundle/{name}.exe")
        runpy.run_path(str(ROOT / "packaging/kernel_cache.py"))
        folders.add(Path(os.environ["NUMBA_CACHE_DIR"]))
    assert len(folders) == 2 and all(folder.parts[0] == "home" for folder in folders)


USES_A_KERNEL = """
from wvstudio.models.word2vec.step_kernels import kernel, _below

@kernel
def half_of(limit):
    return _below(1 << 62, 2 * limit)

print(half_of(10), len(half_of.stats.cache_hits))
"""


@slow
def test_a_cached_kernel_is_compiled_again_when_what_it_inlines_changes():
    def answer():
        return subprocess.check_output([sys.executable, "program.py"], text=True).split()

    shutil.copytree(ROOT / "wvstudio", "wvstudio", ignore=shutil.ignore_patterns("__pycache__"))
    Path("program.py").write_text(USES_A_KERNEL)
    assert [answer(), answer()] == [["5", "0"], ["5", "1"]]
    inlined = Path("wvstudio/models/word2vec/step_kernels.py")
    inlined.write_bytes(inlined.read_bytes().replace(b"* _u64(limit)", b"* _u64(3 * limit)"))
    assert answer() == ["15", "0"]
