"""Chooses the column that documents are grouped by, and the width of its periods."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from wvstudio.errors import StudioError
from wvstudio.gui.state.open_project import OpenProject
from wvstudio.gui.widgets.controls import Choice, caption, row
from wvstudio.i18n import tr, tr_noop
from wvstudio.text.documents import grouping
from wvstudio.text.documents.grouping import Grouping

NEEDS_GROUPS = tr_noop(
    "To follow a word over time or to compare groups, open a table with a column such as “year”, or a folder of files."
)


class GroupingChoice(QWidget):
    """All of them edit one choice, which is in the project's view."""

    changed = Signal()

    def __init__(self, document: OpenProject) -> None:
        super().__init__()
        self._document = document
        self.column = Choice(tr("The column that groups the documents"))
        self.periods = QDoubleSpinBox(minimum=0, maximum=1e9, decimals=0)
        self.periods.setSpecialValueText(tr("Automatic"))
        self.periods.setAccessibleName(tr("The width of a period; years for dates"))
        self.periods.setKeyboardTracking(False)
        self._of_width = caption(tr("in periods of"), self.periods)
        self._by = caption(tr("By"), self.column)
        self.setLayout(row(self._by, self.column, self._of_width, self.periods))
        self.column.on_change(lambda: self.choose(self.column.key, None))
        self.periods.valueChanged.connect(lambda width: self.choose(self.column.key, width))
        document.opened.connect(self._show)
        self._show()

    @property
    def has_columns(self) -> bool:
        corpus = self._document.corpus
        return bool(corpus and grouping.columns_of(corpus))

    @property
    def by(self) -> str | None:
        return self.column.key or None

    @property
    def is_chosen(self) -> bool:
        """Whether the user picked the column, or it is only the usual one."""
        return self._document.view.by == self.by

    @property
    def period_width(self) -> float | None:
        return self._document.view.width or None if self.periods.isVisibleTo(self) else None

    def groups(self, warn: Callable[[object], object]) -> Grouping | None:
        """None if there is no column, or after a warning if the width makes no sense."""
        corpus = self._document.corpus
        warn("")
        if not (corpus and self.by):
            return None
        try:
            return grouping.group_by(corpus, self.by, self.period_width)
        except StudioError as error:
            warn(error)
            return None

    def choose(self, by: str | None, width: float | None) -> None:
        self._document.view.by = by or ""
        self._document.view.width = width or 0
        self._show()
        self.changed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        before = (self.by, self.period_width)
        self._show()
        if before != (self.by, self.period_width):  # another pane has chosen
            self.changed.emit()

    def _show(self) -> None:
        corpus = self._document.corpus
        view = self._document.view
        names = list(grouping.columns_of(corpus)) if corpus else []
        titles = {
            grouping.GROUP: tr("group"),
            grouping.FOLDER: tr("folder"),
            grouping.FILE: tr("file"),
        }
        usual = grouping.usual_column(corpus) if corpus and names else ""
        chosen = view.by if view.by in names else usual
        options = {name: titles.get(name, name) for name in names}
        if not usual:
            options = {"": tr("Choose a column")} | options
        self.column.offer(options, chosen)
        for control in (self._by, self.column):
            control.setVisible(bool(names))
        with QSignalBlocker(self.periods):
            self.periods.setValue(view.width)
        for widget in (self.periods, self._of_width):
            widget.setVisible(corpus is not None and grouping.is_numeric(corpus, chosen))
