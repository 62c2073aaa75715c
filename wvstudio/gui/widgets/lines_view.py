"""A concordance: lines of the text with the word marked, and each line's document."""

from html import escape
from typing import Any, Protocol

from PySide6.QtCore import QSize, QUrl
from PySide6.QtGui import QContextMenuEvent, QPainter, QTextDocument
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QTextBrowser

from wvstudio.analysis.asking.concordance import Line
from wvstudio.gui.widgets.controls import with_role
from wvstudio.gui.widgets.table import Table, save_rows
from wvstudio.gui.widgets.theme import theme
from wvstudio.gui.widgets.writer import Writer
from wvstudio.i18n import tr


class Reader(Protocol):
    def read(self, document: int, position: int = -1) -> None: ...


class Owner(Writer, Protocol):
    @property
    def documents(self) -> Reader: ...


def open_quotation(owner: Owner, document: int | None, position: int | None) -> None:
    if document is not None:
        owner.documents.read(document, -1 if position is None else position)


def marked(left: str, match: str, right: str) -> str:
    return f'{escape(left)}<b style="color:{theme.colours.mine}">{escape(match)}</b>{escape(right)}'


def _link(number: int, colour: str, html: str) -> str:
    return f'<a href="#{number}" style="text-decoration:none;color:{colour}">{html}</a>'


def linked_line(line: Line, number: int = 0) -> str:
    return _link(number, theme.colours.text, marked(line.left, line.match, line.right))


class QuotationDelegate(QStyledItemDelegate):
    """Draws a table's column of `charts.Quotation`, with each match marked."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._table = table

    def _text(self, index: Any) -> QTextDocument:
        cell: Any = self._table.rows[index.row()][index.column()]
        text = QTextDocument()
        text.setDefaultFont(self._table.font())
        text.setDocumentMargin(3)
        text.setHtml(f'<span style="color:{theme.colours.text}">{marked(*cell.parts)}</span>')
        text.setTextWidth(self._table.columnWidth(index.column()))
        return text

    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        background = QStyle.PrimitiveElement.PE_PanelItemViewItem
        self._table.style().drawPrimitive(background, option, painter, self._table)
        text = self._text(index)
        painter.save()
        painter.setClipRect(option.rect)
        painter.translate(option.rect.topLeft())
        painter.translate(0, max(0, option.rect.height() - text.size().height()) / 2)
        text.drawContents(painter)
        painter.restore()

    def sizeHint(self, option: Any, index: Any) -> QSize:
        return self._text(index).size().toSize()


class LinesView(QTextBrowser):
    """A click on a line, or on its label, opens its document."""

    def __init__(self, owner: Owner) -> None:
        super().__init__()
        self._owner = owner
        self.lines: list[Line] = []
        self.setAccessibleName(tr("Lines of the text"))
        self.setTabChangesFocus(True)
        self.setOpenLinks(False)
        self.anchorClicked.connect(self._open)
        theme.changed.connect(self._draw)
        self._draw()

    def show_lines(self, lines: list[Line]) -> None:
        if lines != self.lines:
            self.lines = lines
            self._draw()

    def _draw(self) -> None:
        parts = []
        document = None
        for number, line in enumerate(self.lines):
            if (line.id, line.document) != document:
                document = (line.id, line.document)
                label = _link(
                    number, theme.colours.accent, f"<small>{escape(line.document)}</small>"
                )
                parts.append(f'<p style="margin:4px 0 0 0">{label}</p>')
            parts.append(f'<p style="margin:0 0 4px 0">{linked_line(line, number)}</p>')
        self.setHtml("".join(parts))
        with_role(self, "" if parts else "blank")

    def _open(self, link: QUrl) -> None:
        line = self.lines[int(link.fragment())]
        open_quotation(self._owner, line.id, line.position)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        rows = [(line.document, line.left, line.match, line.right) for line in self.lines]
        header = [tr("Document"), tr("Before"), tr("Word"), tr("After")]
        menu = self.createStandardContextMenu()
        menu.addAction(tr("Save as CSV…"), lambda: save_rows(self._owner, self, header, rows))
        menu.exec(event.globalPos())
        menu.deleteLater()
