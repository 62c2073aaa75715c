"""Checks that every library, and all that it needs, has a wheel wherever the README promises one.

Run it as: python3 packaging/run.py --wheels
"""

import subprocess
import sys

from run import PYTHONS, ROOT

PLATFORMS = {
    "Windows x64": "x86_64-pc-windows-msvc",
    "macOS arm64": "aarch64-apple-darwin",
    "Linux x64": "x86_64-manylinux_2_34",
}


def problem_with(platform: str, python: str) -> str:
    """uv resolves as that system would. pip would read the conditions as on this one."""
    command = [sys.executable, "-m", "uv", "pip", "compile", str(ROOT / "pyproject.toml")]
    command += ["--python-platform", platform, "--python-version", python]
    command += ["--only-binary", ":all:", "--no-python-downloads", "--quiet"]
    outcome = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return outcome.stderr.strip() if outcome.returncode else ""


def main() -> int:
    failed = False
    for name, platform in PLATFORMS.items():
        for python in PYTHONS:
            problem = problem_with(platform, python)
            print(f"{name}, Python {python}: {problem or 'ok'}", flush=True)
            failed = failed or bool(problem)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
