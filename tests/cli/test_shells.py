"""What the shells, pipes and file locks of each system do to a command."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import refusal, result, spawn

from wvstudio.cli.main import files_for_window, run_command
from wvstudio.common import shell_word
from wvstudio.settings import Reading
from wvstudio.storage import atomic


@pytest.mark.parametrize("closed", ["stdout", "stderr"])
def test_a_closed_pipe_loses_no_work(closed):
    flags = ("-o", "p.wvs", "--model", "ngram")  # its discounts get a warning first
    process = spawn(
        "train",
        "sample:lesson",
        *flags,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    pipes = {"stdout": process.stdout, "stderr": process.stderr}
    pipes.pop(closed).close()
    with pipes.popitem()[1] as other:
        printed = other.read()
    assert process.wait() == 0 and printed and b"Error" not in printed
    assert result("predict", "p.wvs", "the ___")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_behind_the_output_is_named():
    with open("/dev/full", "w") as full:
        process = spawn("inspect", "sample:lesson", stdout=full, stderr=subprocess.PIPE)
    errors = process.communicate()[1].decode()
    assert process.returncode == 2 and errors.endswith("or choose another disk.\n")


def test_wildcards_and_the_home_folder_are_expanded(monkeypatch):
    Path("part [1]").mkdir()
    for name, text in {"a.txt": "one two", "b.txt": "three", "c.md": "four"}.items():
        Path("part [1]", name).write_text(text)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, os.path.abspath("part [1]"))
    assert result("inspect", "part [1]/*.txt")["tokens"] == 3
    assert result("inspect", "~/?.md", "~/b.txt")["tokens"] == 2
    assert "No file matches *.pdf" in refusal("inspect", "*.pdf")
    assert [Path(each).name for each in files_for_window(["~/*.txt"])] == ["a.txt", "b.txt"]
    assert files_for_window(["*.pdf"]) == files_for_window(["inspect", "~/a.txt"]) == []


def test_exporting_over_an_open_file_says_to_close_it(project, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    if sys.platform != "win32":  # only Windows really refuses
        monkeypatch.setattr(atomic, "_OPEN_FILES_ARE_LOCKED", True)
        monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr(atomic.time, "sleep", lambda _: None)
    Path("v.csv").write_text("mine")
    with open("v.csv") as held:
        assert "v.csv is open in another program" in refusal("export", project, "v.csv")
        assert held.read() == "mine"
    assert not list(Path().glob(".v.csv*"))


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has this encoding")
def test_ansi_is_kept_under_a_name_that_every_system_knows():
    assert Reading(encoding="ansi").encoding.startswith("cp")


def test_a_suggested_command_reaches_the_program_as_it_was_meant():
    words = ["my book.txt", "it's", 'a "b"', "R&D", "a,b", "C:\\my texts\\", "", "--group=a b"]
    Path("echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    line = " ".join(map(shell_word, [sys.executable, "echo.py", *words]))
    assert json.loads(subprocess.check_output(line, shell=True)) == words


def test_a_command_works_without_a_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert run_command(["train", "sample:lesson", "-o", "p.wvs", "--model", "ngram"]) == 0
    assert result("predict", "p.wvs", "the ___")
