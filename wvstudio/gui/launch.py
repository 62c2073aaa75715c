"""Opens the window, after checking that this machine can show one. It imports Qt only then."""

import importlib.util
import os
import re
import subprocess
import sys
from pathlib import Path

_PACKAGES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libX11.so.6": "libx11-6",
}
SELF_CHECK = "--self-check"
_WITHOUT_WINDOW = "The commands work without a window: see “wvstudio --help”."


def package_of(library: str) -> str:
    """Debian's name: libxcb-icccm.so.4 is in libxcb-icccm4, and libdbus-1.so.3 in libdbus-1-3."""
    name, _, version = library.lower().partition(".so.")
    return _PACKAGES.get(library, name + "-" * name[-1].isdigit() + version)


def _missing_libraries() -> list[str]:
    """Qt's own message blames xcb-cursor whatever is missing, so ask the loader."""
    spec = importlib.util.find_spec("PySide6")
    if not spec or not spec.origin:
        return []
    qt = Path(spec.origin).parent / "Qt"
    files = [qt / "lib" / "libQt6Gui.so.6"]
    if os.environ.get("QT_QPA_PLATFORM", "xcb" if os.environ.get("DISPLAY") else "").startswith(
        "xcb"
    ):
        files.append(qt / "plugins" / "platforms" / "libqxcb.so")
    try:
        listing = subprocess.run(
            ["ldd", *files], capture_output=True, text=True, check=False
        ).stdout
    except OSError:
        return []
    return sorted(set(re.findall(r"(\S+) => not found", listing)))


def _display_answers() -> bool:
    import ctypes

    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return True  # Qt will say more than we can
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server without other clients resets when its last one leaves.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


def obstacle() -> str | None:
    """Why no window can open on this Linux machine, if that is so."""
    if not sys.platform.startswith("linux"):
        return None
    chosen = os.environ.get("QT_QPA_PLATFORM", "xcb")
    needs_x = chosen.startswith("xcb") and not os.environ.get("WAYLAND_DISPLAY")
    if needs_x and not (os.environ.get("DISPLAY") and _display_answers()):
        return (
            "There is no display to open the window on. Start wvstudio from a desktop session, "
            f"or connect with “ssh -X”. {_WITHOUT_WINDOW}"
        )
    if missing := _missing_libraries():
        packages = " ".join(sorted(set(map(package_of, missing))))
        return (
            f"The window needs system libraries that are missing: {', '.join(missing)}.\n"
            f"On Debian or Ubuntu, run: sudo apt install {packages}\n{_WITHOUT_WINDOW}"
        )
    return None


def open_window(paths: list[str]) -> int:
    if problem := obstacle():
        print(f"wvstudio: {problem}", file=sys.stderr)
        return 2
    # Before Qt, which reads the source of every module that is imported after it.
    importlib.import_module("wvstudio.gui.state.studio")
    if paths[:1] == [SELF_CHECK]:
        from wvstudio.gui.shell.self_check import self_check

        return self_check(paths[1:])
    from wvstudio.gui.shell.application import run

    return run(paths)
