"""The few modal boxes: choosing files, and decisions."""

import os
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QLabel, QMessageBox, QWidget

from wvstudio.gui import preferences
from wvstudio.i18n import tr


def _folder() -> str:
    return preferences.get("folder", str(Path.home()))


def ask_open(parent: QWidget, title: str, pattern: str = "*") -> list[str]:
    filters = f"{title} ({pattern});;{tr('All files')} (*)" if pattern != "*" else ""
    paths = QFileDialog.getOpenFileNames(parent, title, _folder(), filters)[0]
    if paths:
        preferences.put("folder", os.path.dirname(paths[0]))
    return paths


def ask_folder(parent: QWidget, title: str) -> list[str]:
    return list(filter(None, [QFileDialog.getExistingDirectory(parent, title, _folder())]))


def ask_save(parent: QWidget, title: str, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` gives each suffix its title. A name without a suffix gets the chosen kind's."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    first = next(iter(kinds))
    proposed = os.path.join(
        _folder(), "".join(c if c.isalnum() or c in " -_=." else "_" for c in stem) + first
    )
    typed, chosen = QFileDialog.getSaveFileName(parent, title, proposed, ";;".join(filters))
    if not typed:
        return None
    path = _with_suffix(Path(typed), filters.get(chosen, first), list(kinds))
    # The file dialog asked only about the name as it was typed.
    if path != Path(typed) and path.exists():
        question = tr("{file} already exists.", file=path)
        if not decide(parent, question, {"yes": tr("Replace")}):
            return None
    preferences.put("folder", str(path.parent))
    return path


def _with_suffix(path: Path, chosen: str, offered: list[str]) -> Path:
    if path.suffix == offered[0]:  # the proposed one, which a change of kind may leave in place
        return path.with_suffix(chosen)
    # Among several kinds the suffix decides. With one, “words.vec” is fine, but not “words 1.2”.
    has_suffix = path.suffix.lower() in offered if len(offered) > 1 else path.suffix[1:2].isalpha()
    return path if has_suffix else path.with_name(path.name + chosen)


def decide(parent: QWidget, question: str, options: Mapping[str, str]) -> str | None:
    """The chosen option's key; None for Cancel."""
    box = QMessageBox(
        QMessageBox.Icon.Question, "wvstudio", question, QMessageBox.StandardButton.Cancel, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = {
        key: box.addButton(text, QMessageBox.ButtonRole.AcceptRole) for key, text in options.items()
    }
    box.setDefaultButton(next(iter(buttons.values())))
    box.exec()
    chosen = next((key for key, each in buttons.items() if each is box.clickedButton()), None)
    box.deleteLater()
    return chosen


def _answered(box: QInputDialog, question: str) -> bool:
    box.setWindowTitle("wvstudio")
    box.setLabelText(question)
    for label in box.findChildren(QLabel):
        label.setTextFormat(Qt.TextFormat.PlainText)
        label.setWordWrap(True)
    accepted = bool(box.exec())
    box.deleteLater()
    return accepted


def ask_text(parent: QWidget, question: str, text: str = "") -> str | None:
    box = QInputDialog(parent)
    box.setTextValue(text)
    return box.textValue().strip() if _answered(box, question) else None


def ask_number(parent: QWidget, question: str, value: int, low: int, high: int) -> int | None:
    box = QInputDialog(parent)
    box.setIntRange(low, high)
    box.setIntValue(value)
    return box.intValue() if _answered(box, question) else None
