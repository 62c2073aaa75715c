"""The one table widget: any number of rows, copied or saved as CSV."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QWidget

from wvstudio.charts import ColumnFormat, Rows, column_formats, sample_rows
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import tooltip, with_role
from wvstudio.gui.widgets.writer import Writer
from wvstudio.i18n import tr
from wvstudio.storage.spreadsheets import save_table, table_text

_DISPLAY, _ALIGNMENT, _TOOLTIP = (
    int(getattr(Qt.ItemDataRole, role))
    for role in ("DisplayRole", "TextAlignmentRole", "ToolTipRole")
)
_COPIED_AT_ONCE = 500  # rows; more are made off the main thread
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True)
class _Format:
    """How one column is shown."""

    numbers: ColumnFormat
    at_right: bool
    indent: str  # parts text from a number on its left

    def text(self, cell: object) -> str:
        return self.indent + self.numbers.text(cell)


class _Model(QAbstractTableModel):
    columns: Sequence[str] = ()
    rows: Rows = ()
    formats: Sequence[_Format] = ()

    def rowCount(self, parent: Any = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Any = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        return self._cell_data(self.columns[section], section, role)

    def data(self, index: Any, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _ALIGNMENT, _TOOLTIP):
            return None
        return self._cell_data(self.rows[index.row()][index.column()], index.column(), role)

    def _cell_data(self, cell: object, column: int, role: int) -> Any:
        if role == _ALIGNMENT:
            return _RIGHT if self.formats[column].at_right else _LEFT
        if role == _TOOLTIP:
            return tooltip(str(cell))
        return self.formats[column].text(cell) if role == _DISPLAY else None


class Table(QTableView):
    chosen = Signal(str)  # the first cell of the row that was clicked or entered

    def __init__(
        self,
        writer: Writer,
        name: str,
        *,
        shows_all: bool = False,
        wraps: bool = False,
        narrows: bool = False,
    ) -> None:
        """`shows_all` makes it as tall as its rows, for a table in a scrolling page.

        `wraps` breaks the stretching column into lines. It is for a few rows of long text.
        `narrows` cuts the first column's longest cells short, to keep the other columns in view.
        """
        super().__init__()
        self._writer = writer
        self._model = _Model(self)
        self._widths: list[int] = []
        self._stretch: int | None = None
        self._shows_all = shows_all
        self._narrows = narrows
        self._saved: Callable[[], object] | None = None
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        # Otherwise the header asks of every selected row whether its column is wholly selected.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(self._model, self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(wraps)
        self.setWordWrap(wraps)
        self.setTabKeyNavigation(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(tr("Copy")).triggered.connect(self.copy)
        self.addAction(tr("Save as CSV…")).triggered.connect(self.save)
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
        saved: Callable[[], object] | None = None,
    ) -> None:
        """Spare width goes at the end, or to column `stretch` if that wraps or is the last text.

        Column `ends_at_right` is text that leads up to the next column, as in a concordance.
        `saved` takes over saving, for rows that are shown cut short.
        """
        self._saved = saved
        formats = []
        for index, numbers in enumerate(column_formats(columns, rows)):
            at_right = index == ends_at_right or numbers.is_numeric
            is_indented = index > 0 and not at_right and ends_at_right is None
            formats.append(_Format(numbers, at_right, "  " * (is_indented and not self.wordWrap())))
        self._model.beginResetModel()
        self._model.formats = formats
        self._model.columns = columns
        self._model.rows = rows
        self._model.endResetModel()
        ends_in_text = stretch == len(columns) - 1 and not formats[stretch].at_right
        self._stretch = stretch if self.wordWrap() or ends_in_text else None
        with_role(self, "" if columns else "blank")
        self._fit()

    def empty(self) -> None:
        self.fill([], [])

    def _fit(self) -> None:
        """Sized from a sample of the rows, which is far quicker than asking Qt to."""
        metrics = self.fontMetrics()
        header = self.horizontalHeader()
        self.verticalHeader().setMinimumSectionSize(1)
        row_height = metrics.height() + 6
        self.verticalHeader().setDefaultSectionSize(row_height)
        sample = [self._model.columns, *sample_rows(self.rows)]
        self._widths = []
        for index, shown in enumerate(self._model.formats):
            widest = max(metrics.horizontalAdvance(shown.text(row[index])) for row in sample)
            self._widths.append(min(widest, 40 * metrics.height()) + metrics.height() + 4)
        header.setMinimumSectionSize(10)
        self._share_width()

    def fit_rows(self, at_most: int) -> None:
        """Makes it as tall as its rows."""
        above = self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth()
        is_too_wide = sum(self._widths) > self.viewport().width()
        below = self.horizontalScrollBar().sizeHint().height() * is_too_wide
        rows = min(len(self.rows), at_most) * self.verticalHeader().defaultSectionSize()
        if at_most >= len(self.rows):  # wrapped rows differ in height
            rows = self.verticalHeader().length()
        self.setFixedHeight(above + rows + below)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self._model.columns:
            self._fit()

    def _share_width(self) -> None:
        widths = list(self._widths)
        if self._narrows and widths:
            room = self.viewport().width() - sum(widths[1:])
            widths[0] = min(widths[0], max(room, 7 * self.fontMetrics().height()))
        spare = self.viewport().width() - sum(widths)
        if self._stretch is None or not (self.wordWrap() and self._widths):
            spare = max(0, spare)
        else:
            narrowest = 12 * self.fontMetrics().height()
            spare = max(spare, min(0, narrowest - self._widths[self._stretch]))
        for index, width in enumerate(widths):
            self.setColumnWidth(index, width + spare * (index == self._stretch))
        if self.wordWrap():
            self.resizeRowsToContents()
        if self._shows_all:
            self.fit_rows(at_most=len(self.rows))

    def sizeHintForRow(self, row: int) -> int:
        return super().sizeHintForRow(row) + 6  # as much room as unwrapped rows have

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():  # wrapped rows are slow to measure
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
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        spans = [range(each.top(), each.bottom() + 1) for each in ranges]
        chosen = sorted(set().union(*spans))
        indices = chosen if len(chosen) > 1 else range(len(self.rows))
        columns, rows = self._model.columns, self.rows

        def text(task: Any) -> str:
            made: list[Sequence[object]] = [columns]
            for done, index in enumerate(indices):
                if task:
                    task.progress(done / len(indices))
                made.append(rows[index])
            return table_text(made, "\t")

        if len(indices) <= _COPIED_AT_ONCE:
            QApplication.clipboard().setText(text(None))
        else:
            self._writer.compute(tr("Copying"), text, QApplication.clipboard().setText)

    def save(self) -> None:
        if self._saved:
            self._saved()
        else:
            save_rows(self._writer, self, self._model.columns, self.rows)


def save_rows(writer: Writer, widget: QWidget, columns: Sequence[str], rows: Rows) -> None:
    if path := dialogs.ask_save(
        widget, tr("Save the table"), widget.accessibleName(), {".csv": "CSV"}
    ):
        writer.write(path, lambda _: save_table(path, itertools.chain([columns], rows)))
