"""The sentence, with the window on it. A click on a word moves the window there."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from wvstudio.analysis.learning.practice import Cursor
from wvstudio.gui.widgets.theme import LARGE, blend, theme
from wvstudio.i18n import tr

_WORDS_A_PAGE = 8  # the words stand still, and the window slides, for this many


class SentenceView(QWidget):
    chosen = Signal(int)  # a position in the sentence

    def __init__(self) -> None:
        super().__init__()
        self.window_at: Cursor | None = None
        self.setAccessibleName(tr("The window on the sentence"))
        self.setToolTip(
            tr(
                "The framed word is the centre, and the tinted words are its context. Click a word to move there."
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        theme.changed.connect(self.updateGeometry)

    def show_cursor(self, cursor: Cursor | None) -> None:
        self.window_at = cursor
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, theme.metrics(LARGE).height() + 8)

    def word_boxes(self) -> tuple[dict[int, QRectF], float]:
        """The shown words' boxes by position, and the size of text that fits them in."""
        if not self.window_at:
            return {}, LARGE
        words = self.window_at.sentence.words
        page = self.window_at.position // _WORDS_A_PAGE * _WORDS_A_PAGE
        positions = range(max(0, page - 5), min(len(words), page + _WORDS_A_PAGE + 5))
        if len(words) <= 2 * _WORDS_A_PAGE:
            positions = range(len(words))
        metrics = theme.metrics(LARGE)
        widths = [
            metrics.horizontalAdvance(words[position]) + metrics.height() * 0.7
            for position in positions
        ]
        shrink = min(1, (self.width() - 4) / sum(widths))
        left = (self.width() - shrink * sum(widths)) / 2
        boxes = {}
        for position, width in zip(positions, widths, strict=True):
            boxes[position] = QRectF(left, 2, shrink * width - 2, self.height() - 4)
            left += shrink * width
        return boxes, LARGE * shrink

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (cursor := self.window_at):
            return
        colours = theme.colours
        boxes, size = self.word_boxes()
        read = cursor.sentence.reads(cursor.position)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(size))
            for position, box in boxes.items():
                is_centre = position == cursor.position
                painter.setPen(QPen(QColor(colours.accent), 2) if is_centre else Qt.PenStyle.NoPen)
                painter.setBrush(blend(colours.base, colours.accent, 0.18 * (position in read)))
                painter.drawRoundedRect(box, 5, 5)
                painter.setPen(
                    QColor(colours.text if is_centre or position in read else colours.muted)
                )
                painter.drawText(
                    box,
                    Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip,
                    cursor.sentence.words[position],
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for position, box in self.word_boxes()[0].items():
            if box.contains(event.position()):
                self.chosen.emit(position)
