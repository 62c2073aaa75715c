"""Paths as a project stores them. Projects are passed on, so none is absolute or names a user.

| Stored | Means |
| `texts/a.txt`, `../a.txt` | from the project's folder |
| `~/texts/a.txt` | from the home folder, where the first form would contain its name |
| `…/a.txt` | only the file's name could be kept |
"""

import contextlib
import getpass
import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath

HOME = "~"
UNKNOWN = "…"
# The folders in one of these are named after users.
_HOMES = re.compile(
    r"(?:.*/)?(?:home|Users|Documents and Settings)|/(?:run/)?media|(?i:[a-z]:/users)"
)
_WINDOWS_START = re.compile(r"[A-Za-z]:[\\/]|\\\\")


def pure(path: str) -> PurePath:
    """An older project may have an absolute path from another kind of computer."""
    if _WINDOWS_START.match(path):
        return PureWindowsPath(path)
    return PurePosixPath(path) if path.startswith("/") else PurePath(path)


def joined(folder: str, path: str) -> PurePath:
    return pure(path) if pure(path).is_absolute() else pure(folder) / path


def is_home(folder: PurePath) -> bool:
    own = os.path.expanduser(HOME)
    if not folder.name:
        return False
    is_own = str(folder) in (os.path.normpath(own), os.path.realpath(own))
    return is_own or bool(_HOMES.fullmatch(folder.parent.as_posix()))


def _is_named_after_user(folder: PurePath) -> bool:
    names = {os.path.basename(os.path.expanduser(HOME))}
    with contextlib.suppress(OSError, KeyError, ImportError):  # this account has no name
        names.add(getpass.getuser())
    words = [rf"(?<![^\W_]){re.escape(name)}(?![^\W_])" for name in names if name]
    return any(re.search(word, folder.name, re.IGNORECASE) for word in words)


def names_a_user(path: PurePath, start: PurePath) -> bool:
    """Whether the relative path from `start` to this file or folder contains a user's name."""
    shared = {start, *start.parents}
    if path not in shared and is_home(path):
        return True
    folders = [each for each in path.parents if each not in shared]
    return any(is_home(each) or _is_named_after_user(each) for each in folders)


def _posix_form(relative: str | PurePath) -> str:
    parts = PurePath(relative).parts
    text = "/".join(parts) or "."
    return f"./{text}" if parts and parts[0] in (HOME, UNKNOWN) else text


def is_unknown(path: str) -> bool:
    return path.startswith(f"{UNKNOWN}/")


def stored(path: str, folder: Path) -> str:
    """`folder` is the project's, without links."""
    if is_unknown(path):
        return path
    given = pure(path)
    is_foreign = given.is_absolute() and not Path(path).is_absolute()
    if not is_foreign:
        absolute = Path(os.path.abspath(path))
        if ".." in given.parts or not absolute.is_relative_to(folder):
            with contextlib.suppress(ValueError):  # a name that no file can have
                absolute = Path(os.path.normpath(Path(os.path.realpath(given.parent), given.name)))
        # A way that climbs to the root would spell out the whole path.
        shares_a_folder = absolute.is_relative_to(Path(*folder.parts[:2]))
        if shares_a_folder and not names_a_user(absolute, folder):
            return _posix_form(os.path.relpath(absolute, folder))
        home = Path(os.path.realpath(os.path.expanduser(HOME)))
        if absolute.is_relative_to(home) and not names_a_user(absolute, home):
            return "/".join([HOME, *absolute.relative_to(home).parts])
    return f"{UNKNOWN}/{HOME if is_home(given) else given.name}"


def resolved(path: str, folder: Path) -> str:
    """The absolute path that a stored one means, if that is known."""
    if is_unknown(path) or pure(path).is_absolute():
        return path
    if is_in_home(path):
        return os.path.normpath(os.path.expanduser(path))
    return os.path.normpath(folder / path)


def is_in_home(path: str) -> bool:
    return path.partition("/")[0] == HOME


def labels(paths: Sequence[PurePath]) -> list[str]:
    """Short names for files and folders that were read together.

    They stay distinct, and keep each document's own folder, which is one of its columns.
    """
    parents = {path.parent for path in paths}
    shared = len(os.path.commonprefix([parent.parts for parent in parents]))
    homes: dict[PurePath, str] = {}

    def label(path: PurePath) -> str:
        first = max(1, min(shared, len(path.parts) - 2) if len(parents) > 1 else shared)
        for each in (path, *path.parents):
            if len(each.parts) <= first:
                break
            is_a_column = each in (path, path.parent)
            if is_home(each) or (not is_a_column and _is_named_after_user(each)):
                mark = homes.setdefault(each, f"{HOME}{len(homes) + 1}" if homes else HOME)
                return "/".join([mark, *path.relative_to(each).parts])
        return "/".join(path.parts[first:])

    return [label(path) for path in paths]
