"""Builds the standalone application, and the one file to hand out, into dist/.

Run it as: python3 packaging/run.py --app
"""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import gather_licences
from PySide6.QtGui import QImageReader

from wvstudio.version import __version__

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
APP = ROOT / "dist" / "wvstudio"
LICENCES = BUILD / "third-party-licences"
READ_ME = ROOT / "packaging/read-me.txt"


def make_icons() -> None:
    reader = QImageReader(str(ROOT / "resources/icon.svg"))
    reader.setScaledSize(reader.size() * 4)
    image = reader.read()
    for suffix in ("ico", "icns"):
        if not image.save(str(BUILD / f"icon.{suffix}")):
            sys.exit(f"The .{suffix} icon could not be written.")


def download_name(system: str) -> Path:
    return APP.with_name(f"wvstudio-{__version__}-{system}-{platform.machine().lower()}")


def add_documents() -> None:
    shutil.copy(READ_ME, APP)
    shutil.copy(ROOT / "LICENSE", APP)
    shutil.copytree(LICENCES, APP / LICENCES.name)


def pack_for_windows() -> str:
    add_documents()
    return shutil.make_archive(str(download_name("windows")), "zip", APP.parent, APP.name)


def pack_for_linux() -> str:
    add_documents()
    libraries = APP / "_internal"
    if shutil.which("dpkg"):
        gather_licences.gather_for_debian(APP / LICENCES.name, libraries)
    # Only these: stripping the libraries that wheels have patched can break them.
    patterns = ("llvmlite/**/*.so", "libpython*", "python3*/lib-dynload/*.so")
    large = [file for each in patterns for file in libraries.glob(each) if not file.is_symlink()]
    subprocess.run(["strip", "--strip-unneeded", *large], check=True)
    shutil.copytree(ROOT / "packaging/linux", APP, dirs_exist_ok=True)
    shutil.copy(ROOT / "resources/icon.svg", APP / "wvstudio.svg")
    return shutil.make_archive(str(download_name("linux")), "gztar", APP.parent, APP.name)


def pack_for_macos() -> str:
    """PyInstaller signed the bundle with its licences inside. Any change now would damage it."""
    disk = BUILD / "disk"
    disk.mkdir()
    bundle = disk / "wvstudio.app"
    subprocess.run(["ditto", APP.with_suffix(".app"), bundle], check=True)
    subprocess.run(["codesign", "--verify", "--deep", "--strict", bundle], check=True)
    shutil.copy(READ_ME, disk)
    (disk / "Applications").symlink_to("/Applications")
    image = f"{download_name('macos')}.dmg"
    create = ["hdiutil", "create", "-volname", "wvstudio", "-format", "UDZO", "-ov"]
    subprocess.run([*create, "-srcfolder", disk, image], check=True)
    return image


def main() -> None:
    shutil.rmtree(BUILD, ignore_errors=True)
    BUILD.mkdir()
    make_icons()
    gather_licences.gather_for_libraries(LICENCES, gather_licences.shipped_packages())
    freeze = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"]
    subprocess.run([*freeze, ROOT / "packaging/wvstudio.spec"], cwd=ROOT, check=True)
    pack = {"win32": pack_for_windows, "darwin": pack_for_macos}.get(sys.platform, pack_for_linux)
    download = Path(pack())
    size = sum(file.lstat().st_size for file in APP.rglob("*"))
    print(f"Built {APP} ({size / 1e6:.0f} MB).")
    print(f"Hand out {download} ({download.stat().st_size / 1e6:.0f} MB).")


if __name__ == "__main__":
    main()
