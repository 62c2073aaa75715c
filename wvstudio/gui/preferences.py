"""What the studio remembers between starts, in the platform's standard folders."""

import contextlib
import os
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSettings, QStandardPaths

Value = TypeVar("Value")


def data_folder() -> Path:
    """WVSTUDIO_HOME moves it, as for a studio carried on a stick."""
    standard = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("WVSTUDIO_HOME") or Path(standard, "wvstudio"))


def make_data_folder() -> None:
    """Only its owner can look into a new one. It names the user's files, and quotes their text."""
    with contextlib.suppress(OSError):  # what is written there then fails, and says why
        data_folder().mkdir(0o700, parents=True, exist_ok=True)


def log_file() -> Path:
    return data_folder() / "errors.log"


def _store() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def get(key: str, default: Value) -> Value:
    value = _store().value(key, default, type(default))
    return value if isinstance(value, type(default)) else default


def put(key: str, value: object) -> None:
    _store().setValue(key, value)
