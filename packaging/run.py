#!/usr/bin/env python3
"""Sets up a private environment in the checkout, and runs something in it.

    python3 packaging/run.py [FILE | COMMAND ...]   the studio, or one of its commands
    python3 packaging/run.py --test [PYTEST ...]    the tests
    python3 packaging/run.py --check                ruff, mypy and the import contracts
    python3 packaging/run.py --bench [PART ...]     the benchmarks
    python3 packaging/run.py --app                  build the standalone application
    python3 packaging/run.py --wheels               check that every library has its wheels
    python3 packaging/run.py --python SCRIPT        any script, in the tests' environment

WVSTUDIO_EXTRAS adds optional extras, such as "cluster" or "peers".
"""

import hashlib
import os
import platform
import re
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXTRAS = {
    "--test": "test",
    "--check": "test",
    "--python": "test",
    "--bench": "bench",
    "--app": "app",
    "--wheels": "release",
}
PYTHONS = ("3.11", "3.12", "3.13", "3.14")  # those for which every library has wheels
BUILT_FROM_SOURCE = "kenlm,fasttext"  # peers, which only developers ask for
INTERRUPTED = 130

# What pip's report says, and what that means. The first that is found counts.
CAUSES = {
    "No space left|Errno 28|WinError 112": "The disk is full. Free 2 GB, and run this again.",
    "Long Path|WinError 206": "A path is too long for Windows. Move this folder nearer the top.",
    "CERTIFICATE_VERIFY_FAILED": "The package index's certificate was refused. Ask whoever runs "
    "your network for its certificate, and name it in PIP_CERT.",
    "NewConnectionError|ProxyError|Timeout|NameResolutionError": "The package index could not be "
    "reached. Check the network, and run this again.",
    "Permission denied|WinError (5|32)\\b": "A file in {folder} could not be written. Close the "
    "studio if it is open, and check that you may write there.",
    r"No matching distribution found for (?P<library>[\w.-]+)": "{library} has no build for Python "
    "{python} on {system}. The studio runs on Python {oldest} to {newest}. "
    "On Windows, take Python's x64 version, even where the processor is ARM.",
}


def cause_of_failure(report: str, folder: Path) -> str:
    for pattern, message in CAUSES.items():
        if found := re.search(pattern, report):
            return message.format(
                folder=folder,
                python=platform.python_version(),
                system=sysconfig.get_platform(),
                oldest=PYTHONS[0],
                newest=PYTHONS[-1],
                **found.groupdict(),
            )
    return "pip's report above has the cause."


def install(python: Path, package: str, folder: Path) -> None:
    """Only from wheels, so that a missing one is named at once, and no compiler is asked for."""
    flags = ["--quiet", "--only-binary", ":all:", "--no-binary", BUILT_FROM_SOURCE]
    outcome = subprocess.run(
        [python, "-m", "pip", "install", *flags, "--editable", package],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if outcome.returncode:
        cause = cause_of_failure(outcome.stdout, folder)
        sys.exit(f"{outcome.stdout}\nThe libraries could not be installed. {cause}")


def environment(extra: str) -> Path:
    """The folder of its programs. The application has its own, so that nothing else gets in."""
    folder = ROOT / (".venv-app" if extra == "app" else ".venv")
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    extras = ",".join(filter(None, [extra, os.environ.get("WVSTUDIO_EXTRAS")]))
    recipe = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT} {extras}".encode()
    stamp = folder / f"installed-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if not stamp.exists():
        print(f"Setting up {folder.name}. This takes a few minutes, once.", file=sys.stderr)
        if not any(programs.glob("pip*")) and subprocess.call(
            [sys.executable, "-m", "venv", "--clear", folder]
        ):
            sys.exit(
                "Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv"
            )
        package = f"{ROOT}[{extras}]" if extras else str(ROOT)
        install(programs / "python", package, folder)
        stamp.touch()
    return programs


def test(python: Path, arguments: list[str]) -> int:
    probe = "import sys; from wvstudio.gui.launch import obstacle; sys.exit(obstacle())"
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process compiles the package anew
    if subprocess.call([python, "-c", probe]):
        if os.environ.get("CI"):
            return 1
        print("The window's tests are left out until then.", file=sys.stderr)
        arguments = [
            "-p",
            "no:pytest-qt",
            "--ignore",
            "tests/gui",
            "--ignore",
            "tests/test_installing.py",
            *arguments,
        ]
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle ones spin, and slow the other tests
    in_parallel = ["--numprocesses", "2", "--dist", "worksteal"]
    return subprocess.call([python, "-m", "pytest", *in_parallel, *arguments], cwd=ROOT)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what an old Python meets first)
        sys.exit("wvstudio needs Python 3.11 or newer, from python.org or your package manager.")
    mode, *rest = sys.argv[1:] or [""]
    programs = environment(EXTRAS.get(mode, ""))
    python = programs / "python"
    if mode == "--test":
        return test(python, rest)
    if mode == "--check":
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
        return max(
            subprocess.call([programs / name, *flags], cwd=ROOT) != 0 for name, *flags in checks
        )
    starts = {
        "--bench": [ROOT / "tests/benchmarks"],
        "--app": [ROOT / "packaging/build_app.py"],
        "--wheels": [ROOT / "packaging/check_wheels.py"],
        "--python": [],
    }
    command = (
        [python, *starts[mode], *rest]
        if mode in starts
        else [python, "-m", "wvstudio", *sys.argv[1:]]
    )
    if os.name != "nt":
        os.execv(python, command)  # so that Ctrl-C reaches it alone
    signal.signal(signal.SIGINT, lambda *_: None)  # it hears Ctrl-C too, and saves before it ends
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
