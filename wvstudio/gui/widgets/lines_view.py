"""A concordance: lines of the text with the word marked, and each line's document."""

from html import escape

from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QTextBrowser

from wvstudio.analysis.asking.concordance import Line
from wvstudio.gui.widgets.controls import with_role
from wvstudio.gui.widgets.table import save_rows
from wvstudio.gui.widgets.theme import theme
from wvstudio.gui.widgets.writer import Writer
from wvstudio.i18n import tr


class LinesView(QTextBrowser):
    def __init__(self, writer: Writer) -> None:
        super().__init__()
        self._writer = writer
        self.lines: list[Line] = []
        self.setAccessibleName(tr("Lines of the text"))
        self.setTabChangesFocus(True)
        theme.changed.connect(self._draw)
        self._draw()

    def show_lines(self, lines: list[Line]) -> None:
        if lines != self.lines:
            self.lines = lines
            self._draw()

    def _draw(self) -> None:
        colours = theme.colours
        parts = []
        document = None
        for line in self.lines:
            if line.document != document:
                document = line.document
                parts.append(
                    f'<p style="margin:4px 0 0 0;color:{colours.muted}"><small>{escape(document)}</small></p>'
                )
            match = f'<b style="color:{colours.mine}">{escape(line.match)}</b>'
            parts.append(
                f'<p style="margin:0 0 4px 0">{escape(line.left)}{match}{escape(line.right)}</p>'
            )
        self.setHtml("".join(parts))
        with_role(self, "" if parts else "blank")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        rows = [(line.document, line.left, line.match, line.right) for line in self.lines]
        header = [tr("Document"), tr("Before"), tr("Word"), tr("After")]
        menu = self.createStandardContextMenu()
        menu.addAction(tr("Save as CSV…"), lambda: save_rows(self._writer, self, header, rows))
        menu.exec(event.globalPos())
        menu.deleteLater()
