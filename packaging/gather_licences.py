"""Gathers the licences of all that the standalone application holds.

`licences/` has the texts that a library's wheel leaves out, in a folder with the library's name.
"""

import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import Distribution
from pathlib import Path

KEPT = Path(__file__).with_name("licences")
NOT_SHIPPED = {"pip", "setuptools", "wvstudio", "altgraph", "macholib", "pefile", "pywin32-ctypes"}
NOT_SHIPPED |= {"pyinstaller-hooks-contrib", "hf-xet"}
PART_OF = {"shiboken6": "PySide6_Essentials"}


def licence_files(package: Distribution) -> list[Path]:
    named = [
        Path(str(file.locate()))
        for file in package.files or ()
        if re.match("(?i)licen[cs]e|copying|notice", file.name) or "licenses" in file.parts
        if file.suffix not in (".py", ".pyc")
    ]
    return named + sorted((KEPT / PART_OF.get(package.name, package.name)).glob("*"))


def _licence_name(package: Distribution) -> str:
    about = package.metadata
    classifiers = [each for each in about.get_all("Classifier", []) if "License ::" in each]
    classified = ", ".join(each.split(" :: ")[-1] for each in classifiers)
    name = about.get("License-Expression") or classified or about.get("License") or "see its files"
    return name.splitlines()[0]


def gather_for_libraries(folder: Path, packages: list[Distribution]) -> None:
    folder.mkdir()
    index = [
        "Python: PSF-2.0",
        "Qt and PySide6 are used under the LGPL 3. Their libraries are separate files, which you "
        "may replace. Their source is at download.qt.io.",
    ]
    for package in sorted(packages, key=lambda each: each.name.lower()):
        files = licence_files(package)
        if not files:
            sys.exit(f"{package.name} has no licence file. Put its text in {KEPT / package.name}.")
        index.append(f"{package.name} {package.version}: {_licence_name(package)}")
        for number, file in enumerate(files):
            shutil.copy(file, folder / f"{package.name}-{number}-{file.name}")
    for place in (Path(os.__file__).parent, Path(sys.base_prefix)):
        for file in place.glob("LICENSE*.txt"):
            shutil.copy(file, folder / "Python-LICENSE.txt")
    (folder / "README.txt").write_text("\n".join(index) + "\n", "utf-8")


def shipped_packages() -> list[Distribution]:
    installed = importlib.metadata.distributions()
    return [each for each in installed if each.name.lower().replace("_", "-") not in NOT_SHIPPED]


def gather_for_debian(folder: Path, libraries: Path) -> None:
    """For the system's own libraries, which PyInstaller has copied in."""
    patterns = [f"*/{file.name}" for file in libraries.glob("*.so*") if not file.is_symlink()]
    owners = subprocess.run(["dpkg", "-S", *patterns], capture_output=True, text=True, check=False)
    for package in set(re.findall(r"^([\w.+-]+):", owners.stdout, re.MULTILINE)):
        if (copyright_file := Path("/usr/share/doc", package, "copyright")).is_file():
            shutil.copy(copyright_file, folder / f"{package}-copyright")
