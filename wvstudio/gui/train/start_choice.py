"""Chooses what the next run starts from: random vectors, a run, opened vectors or a file."""

import os

from PySide6.QtCore import Signal

from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import Choice
from wvstudio.i18n import tr

_BROWSE = "\n"  # no name has a line break


class StartChoice(Choice):
    picked = Signal()

    def __init__(self, studio: Studio) -> None:
        super().__init__(tr("The vectors to start from"), narrow=True)
        self._studio = studio
        self._file = ""
        self._chosen = ""
        studio.runs.changed.connect(self._offer)
        self.activated.connect(self._activate)
        self._offer()

    @property
    def source(self) -> str | None:
        return self._chosen or None

    @property
    def dim(self) -> int | None:
        """None until a file has been read."""
        contents = self._studio.document.contents
        vectors = (
            contents.named(self._chosen).embeddings if self._chosen in contents.names else None
        )
        return None if vectors is None else vectors.vectors.shape[1]

    def set_source(self, source: str | None) -> None:
        if source and os.path.isabs(source):
            self._file = source
        self._chosen = source or ""
        self._offer()
        self.picked.emit()

    def _offer(self) -> None:
        runs = self._studio.runs
        kept = set(self._studio.document.contents.names)  # a new run in training is not
        names = [run.name for run in runs.listed if run.has_vectors and run.name in kept]
        titles = {name: name for name in [*names, *runs.imported]}
        if self._file:
            titles[self._file] = os.path.basename(self._file)
        options = {key: tr("Start from {name}", name=title) for key, title in titles.items()}
        is_gone = bool(self._chosen) and self._chosen not in options
        if is_gone:
            self._chosen = ""
        self.offer(
            {"": tr("Start from random vectors"), **options, _BROWSE: tr("Start from a file…")},
            self._chosen,
        )
        if is_gone:
            self.picked.emit()

    def _activate(self) -> None:
        if self.key != _BROWSE:
            self.set_source(self.key)
        elif paths := dialogs.ask_open(self, tr("The vectors to start from")):
            self.set_source(paths[0])
        else:
            self.choose(self._chosen)
