#!/usr/bin/env python3
"""Sets up a private environment in the checkout, and runs something in it.

    python3 packaging/run.py [FILE | COMMAND ...]   the studio, or one of its commands
    python3 packaging/run.py --test [PYTEST ...]    the tests
    python3 packaging/run.py --check                ruff, mypy and the import contracts
    python3 packaging/run.py --bench [PART ...]     the benchmarks
    python3 packaging/run.py --app                  build the standalone application
    python3 packaging/run.py --python SCRIPT        any script, in the tests' environment

WVSTUDIO_EXTRAS adds optional extras, such as "cluster" or "peers".
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXTRAS = {
    "--test": "test",
    "--check": "test",
    "--python": "test",
    "--bench": "bench",
    "--app": "app",
}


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
        install = [programs / "python", "-m", "pip", "install", "--quiet", "--editable", package]
        if subprocess.call(install, stdout=sys.stderr):
            sys.exit("The libraries could not be installed. Check the network, and run this again.")
        stamp.touch()
    return programs


def test(python: Path, arguments: list[str]) -> int:
    probe = "import sys; from wvstudio.gui.launch import obstacle; sys.exit(obstacle())"
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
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
        "--python": [],
    }
    command = (
        [python, *starts[mode], *rest]
        if mode in starts
        else [python, "-m", "wvstudio", *sys.argv[1:]]
    )
    if os.name != "nt":
        os.execv(python, command)  # so that Ctrl-C reaches it alone
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
