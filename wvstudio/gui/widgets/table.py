"""The one table widget: any number of rows, copied or saved as CSV."""

import itertools
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QWidget

from wvstudio.common import number_text
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import tooltip, with_role
from wvstudio.gui.widgets.writer import Writer
from wvstudio.i18n import tr
from wvstudio.storage.spreadsheets import save_table, table_text

Rows = Sequence[Sequence[object]]
_DISPLAY, _ALIGNMENT, _TOOLTIP = (
    int(getattr(Qt.ItemDataRole, role))
    for role in ("DisplayRole", "TextAlignmentRole", "ToolTipRole")
)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Model(QAbstractTableModel):
    columns: Sequence[str] = ()
    rows: Rows = ()
    ends_at_right: int | None = None

    def rowCount(self, parent: Any = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Any = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        return (
            self.columns[section]
            if role == _DISPLAY and orientation == Qt.Orientation.Horizontal
            else None
        )

    def data(self, index: Any, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _ALIGNMENT, _TOOLTIP):
            return None
        cell = self.rows[index.row()][index.column()]
        if role == _ALIGNMENT:
            return (
                None if isinstance(cell, str) and index.column() != self.ends_at_right else _RIGHT
            )
        if role == _TOOLTIP:
            return tooltip(str(cell))
        is_set_off = isinstance(cell, str) and index.column() > 0 and self.ends_at_right is None
        return "  " * is_set_off + number_text(cell)


class Table(QTableView):
    chosen = Signal(str)  # the first cell of the row that was clicked or entered

    def __init__(
        self, writer: Writer, name: str, *, shows_all: bool = False, wraps: bool = False
    ) -> None:
        """`shows_all` makes it as tall as its rows, for a table in a scrolling page.

        `wraps` breaks the stretching column into lines. It is for a few rows of long text.
        """
        super().__init__()
        self._writer = writer
        self._model = _Model(self)
        self._widths: list[int] = []
        self._stretch = 0
        self._shows_all = shows_all
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setResizeContentsPrecision(12)
        self.horizontalHeader().setHighlightSections(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(wraps)
        self.setWordWrap(wraps)
        self.setTabKeyNavigation(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, slot in ((tr("Copy"), self.copy), (tr("Save as CSV…"), self.save)):
            action = QAction(text, self)
            action.triggered.connect(slot)
            self.addAction(action)
        self.clicked.connect(self._choose)
        with_role(self, "blank")

    @property
    def rows(self) -> Rows:
        return self._model.rows

    def fill(
        self,
        columns: Sequence[str],
        rows: Rows,
        *,
        stretch: int = 0,
        ends_at_right: int | None = None,
    ) -> None:
        """Column `stretch` takes the width that is left over. Column `ends_at_right` leads up to the next."""
        self._model.beginResetModel()
        self._model.ends_at_right = ends_at_right
        self._model.columns = columns
        self._model.rows = rows
        self._model.endResetModel()
        self._stretch = stretch
        with_role(self, "" if columns else "blank")
        self._fit()

    def empty(self) -> None:
        self.fill([], [])

    def _fit(self) -> None:
        """Sized from the first rows' text, which is far quicker than asking Qt to."""
        metrics = self.fontMetrics()
        header = self.horizontalHeader()
        self.verticalHeader().setMinimumSectionSize(1)
        row_height = metrics.height() + 6
        self.verticalHeader().setDefaultSectionSize(row_height)
        first = [
            self._model.columns,
            *(self.rows[place] for place in range(min(len(self.rows), 30))),
        ]
        self._widths = [
            min(
                max(metrics.horizontalAdvance(number_text(cell)) for cell in cells),
                40 * metrics.height(),
            )
            + metrics.height()
            + 4
            for cells in zip(*first, strict=False)
        ]
        header.setMinimumSectionSize(10)
        self._share_width()
        if self._shows_all:
            above = header.sizeHint().height() + 2 * self.frameWidth()
            self.setFixedHeight(above + len(self.rows) * row_height)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _share_width(self) -> None:
        spare = self.viewport().width() - sum(self._widths)
        if not (self.wordWrap() and self._widths):
            spare = max(0, spare)
        else:
            narrowest = 12 * self.fontMetrics().height()
            spare = max(spare, min(0, narrowest - self._widths[self._stretch]))
        for place, width in enumerate(self._widths):
            self.setColumnWidth(place, width + spare * (place == self._stretch))
        if self.wordWrap():
            self.resizeRowsToContents()

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _choose(self, index: Any) -> None:
        if index.isValid():
            self.chosen.emit(str(self.rows[index.row()][0]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def copy(self) -> None:
        """The selected rows if there are several, or else the whole table."""
        chosen = sorted(index.row() for index in self.selectionModel().selectedRows())
        rows = [self.rows[place] for place in chosen] if len(chosen) > 1 else self.rows
        QApplication.clipboard().setText(table_text([self._model.columns, *rows], "\t"))

    def save(self) -> None:
        save_rows(self._writer, self, self._model.columns, self.rows)


def save_rows(writer: Writer, widget: QWidget, columns: Sequence[str], rows: Rows) -> None:
    if path := dialogs.ask_save(
        widget, tr("Save the table"), widget.accessibleName(), {".csv": "CSV"}
    ):
        writer.write(path, lambda _: save_table(path, itertools.chain([columns], rows)))
