"""A model's diagram. Pointing at a cell, or walking to it with the arrow keys, tells of it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from wvstudio.gui.learn.diagram_layout import Box, lay_out
from wvstudio.gui.learn.diagram_painting import paint_box
from wvstudio.gui.learn.phases import about_cell
from wvstudio.gui.widgets.figure_dialog import offer_saving
from wvstudio.gui.widgets.theme import theme
from wvstudio.gui.widgets.writer import Writer
from wvstudio.i18n import tr
from wvstudio.models.diagram import Layer


class DiagramView(QWidget):
    pointed = Signal()  # at another cell, or at none

    def __init__(self, writer: Writer) -> None:
        super().__init__()
        self.layers: Sequence[Layer] = ()
        self.phase = "forward"
        self.lit_term = ""
        self._cell: tuple[int, int, int] | None = None  # a layer's index, a row and a column
        self.setAccessibleName(tr("Diagram of the model"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 120)
        offer_saving(writer, self, lambda painter, size, _: self._draw(painter, size))
        theme.changed.connect(self.update)

    def show_layers(self, layers: Sequence[Layer], phase: str) -> None:
        self.layers = layers
        self.phase = phase
        if self._cell and not self._has(*self._cell):
            self._cell = None
        self.update()

    def _has(self, index: int, row: int, column: int) -> bool:
        if not 0 <= index < len(self.layers):
            return False
        rows, columns = self.layers[index].values.shape
        return 0 <= row < rows and 0 <= column < columns

    def light(self, term: str) -> None:
        self.lit_term = term
        self.update()

    @property
    def lit(self) -> list[Layer]:
        return [each for each in self.layers if self.lit_term and term_of(each) == self.lit_term]

    @property
    def pointed_layer(self) -> Layer | None:
        return self.layers[self._cell[0]] if self._cell else None

    @property
    def about_pointed(self) -> str:
        if not self._cell:
            return ""
        index, row, column = self._cell
        return about_cell(self.layers[index], row, column, self.phase)

    def boxes(self) -> tuple[list[Box], float]:
        return lay_out(self.layers, self.width(), self.height()) if self.layers else ([], 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._draw(painter, self.size(), on_screen=True)

    def _draw(self, painter: QPainter, size: QSize, *, on_screen: bool = False) -> None:
        if not self.layers:
            return
        boxes, scale = lay_out(self.layers, size.width(), size.height())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        for box in boxes:
            layer = box.layer
            is_in_focus = self.phase == "forward" or layer.weights or layer.is_gradient
            is_lit = on_screen and any(layer is each for each in self.lit)
            paint_box(
                painter,
                box,
                is_lit=is_lit,
                is_faded=not is_in_focus,
                is_backwards=self.phase == "backward",
            )
        if self._cell and on_screen:
            index, row, column = self._cell
            painter.setPen(QPen(QColor(theme.colours.accent), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(boxes[index].cell(row, column))

    def _point_at(self, cell: tuple[int, int, int] | None) -> None:
        if cell != self._cell:
            self._cell = cell
            self.setAccessibleDescription(self.about_pointed)
            self.pointed.emit()
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        boxes, scale = self.boxes()
        at = event.position() / scale
        under = (
            (index, *box.cell_at(at)) for index, box in enumerate(boxes) if box.cells.contains(at)
        )
        self._point_at(next(under, None))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        moves = {
            keys.Key_Left: (0, -1),
            keys.Key_Right: (0, 1),
            keys.Key_Up: (-1, 0),
            keys.Key_Down: (1, 0),
        }
        if event.key() not in moves:
            event.ignore()
            return
        down, across = moves[keys(event.key())]
        index, row, column = self._cell or (0, -down, -across)
        # Past a layer's side, it goes on to the next layer.
        wanted = [(index, row + down, column + across), (index + across, 0, 0)][: 1 + abs(across)]
        self._point_at(next((cell for cell in wanted if self._has(*cell)), self._cell))


def term_of(layer: Layer) -> str:
    return layer.term or layer.symbol
