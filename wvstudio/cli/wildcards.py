"""Expands *, ? and ~ in the names of files, which Windows' shells leave to each program."""

import glob
import os

from wvstudio.errors import StudioError


def home_expanded(argument: str) -> str:
    is_under_home = argument.startswith(("~/", "~" + os.sep))
    return os.path.expanduser(argument) if is_under_home else argument


def _matches(name: str) -> list[str]:
    if os.path.lexists(name) or not {"*", "?"} & set(name):
        return [name]
    # On Windows, square brackets are ordinary characters.
    found = sorted(glob.glob(name.replace("[", "[[]")))
    if not found:
        raise StudioError(f"No file matches {name}. Check the pattern and the folder.")
    return found


def expanded(names: list[str]) -> list[str]:
    return [match for name in names for match in _matches(name)]
