"""Builds the standalone application into dist/. Run it as: python3 packaging/run.py --app"""

import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from PySide6.QtGui import QImageReader

ROOT = Path(__file__).resolve().parent.parent
APP = ROOT / "dist" / "wvstudio"
BUILD_TOOLS = {"pip", "setuptools", "wvstudio", "altgraph", "pyinstaller-hooks-contrib"}


def make_icons() -> None:
    (ROOT / "build").mkdir(exist_ok=True)
    reader = QImageReader(str(ROOT / "resources/icon.svg"))
    reader.setScaledSize(reader.size() * 4)
    image = reader.read()
    for suffix in ("ico", "icns"):
        if not image.save(str(ROOT / "build" / f"icon.{suffix}")):
            sys.exit(f"The .{suffix} icon could not be written.")


def gather_licences(folder: Path) -> None:
    """Each library's own licence files, an index, and on Debian those of the system libraries."""
    folder.mkdir()
    index = [
        "Python: PSF-2.0",
        "Qt and PySide6 are used under the LGPL 3. Their libraries in _internal may be replaced.",
    ]
    for package in sorted(importlib.metadata.distributions(), key=lambda each: each.name.lower()):
        if package.name.lower() not in BUILD_TOOLS:
            about = package.metadata
            classifiers = [
                each.split(" :: ")[-1]
                for each in about.get_all("Classifier", [])
                if "License ::" in each
            ]
            licence = (
                about.get("License-Expression")
                or ", ".join(classifiers)
                or about.get("License", "see its files")
            )
            index.append(f"{package.name} {package.version}: {licence.splitlines()[0]}")
            for number, file in enumerate(
                f for f in package.files or () if re.match("(?i)licen[cs]e|copying|notice", f.name)
            ):
                if file.suffix not in (".py", ".pyc"):
                    shutil.copy(file.locate(), folder / f"{package.name}-{number}-{file.name}")
    for name in (Path(os.__file__).with_name("LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")):
        if name.is_file():
            shutil.copy(name, folder / "Python-LICENSE.txt")
    if shutil.which("dpkg"):
        libraries = [
            f"*/{file.name}" for file in (APP / "_internal").glob("*.so*") if not file.is_symlink()
        ]
        owners = subprocess.run(
            ["dpkg", "-S", *libraries], capture_output=True, text=True, check=False
        ).stdout
        for package in set(re.findall(r"^([\w.+-]+):", owners, re.MULTILINE)):
            if (copyright_file := Path("/usr/share/doc", package, "copyright")).is_file():
                shutil.copy(copyright_file, folder / f"{package}-copyright")
        for name in ("LGPL-3", "GPL-3"):
            shutil.copy(Path("/usr/share/common-licenses", name), folder)
    (folder / "README.txt").write_text("\n".join(index) + "\n", "utf-8")


def main() -> None:
    make_icons()
    spec = ROOT / "packaging/wvstudio.spec"
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", spec],
        cwd=ROOT,
        check=True,
    )
    shutil.copy(ROOT / "LICENSE", APP)
    gather_licences(APP / "third-party-licences")
    if sys.platform == "linux":
        # Only these: stripping the libraries that wheels have patched can break them.
        patterns = ("llvmlite/**/*.so", "libpython*", "python3*/lib-dynload/*.so")
        large = [
            file
            for each in patterns
            for file in (APP / "_internal").glob(each)
            if not file.is_symlink()
        ]
        subprocess.run(["strip", "--strip-unneeded", *large], check=True)
        shutil.copytree(ROOT / "packaging/linux", APP, dirs_exist_ok=True)
        shutil.copy(ROOT / "resources/icon.svg", APP / "wvstudio.svg")
    result = "wvstudio"
    if sys.platform == "darwin":
        result = "wvstudio.app"
        shutil.copytree(
            APP / "third-party-licences",
            APP.with_name(result) / "Contents/Resources/third-party-licences",
        )
    size = sum(file.lstat().st_size for file in APP.rglob("*"))
    packed = shutil.make_archive(
        f"{APP}-{sys.platform}", "zip" if os.name == "nt" else "gztar", APP.parent, result
    )
    print(
        f"Built {APP}: {size / 1e6:.0f} MB, or {os.path.getsize(packed) / 1e6:.0f} MB as {Path(packed).name}"
    )


if __name__ == "__main__":
    main()
