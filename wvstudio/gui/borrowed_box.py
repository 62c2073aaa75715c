"""Asks whether a finding may use a pretrained model. It shows only if the chosen run has one."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox

from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import tooltip
from wvstudio.i18n import tr
from wvstudio.training.vector_source import VectorSource


class BorrowedBox(QCheckBox):
    def __init__(
        self, studio: Studio, sources: Callable[[], Sequence[VectorSource | None]] | None = None
    ) -> None:
        """With other `sources` than the chosen run, call `offer` when they change."""
        super().__init__(tr("Use borrowed knowledge"))
        self._runs = studio.runs
        self._sources = sources or (lambda: [studio.runs.vector_source])
        about = tr(
            "Without it, only what was learned from this text is used. With it, a finding may reflect the text that the pretrained model read."
        )
        self.setToolTip(tooltip(about))
        for signal in (studio.runs.changed, studio.runs.current_changed):
            signal.connect(self.offer)
        studio.document.opened.connect(lambda: self.setChecked(False))
        if not self._applies:  # without a parent yet, showing it would open a window
            self.hide()

    @property
    def _applies(self) -> bool:
        return any(source and source.borrows_vectors for source in self._sources())

    @property
    def is_asked(self) -> bool:
        return self.isChecked() and self._applies

    @property
    def source_name(self) -> str | None:
        return self._runs.source_name if self.is_asked else self._runs.own_source_name

    def offer(self) -> None:
        self.setVisible(self._applies)
