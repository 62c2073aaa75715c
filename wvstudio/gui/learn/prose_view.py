"""A lesson's prose, with its formulas set in the line."""

import base64
import functools
import math
import re
from collections.abc import Mapping
from html import escape

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from wvstudio.analysis.lessons.prose import to_html
from wvstudio.gui.widgets.controls import with_role
from wvstudio.gui.widgets.formula import formula_scale
from wvstudio.gui.widgets.theme import LARGE, MARGIN, theme
from wvstudio.typesetting import extent, typeset

_STYLE = """
p, li {{ margin-top: 0; margin-bottom: {gap}px }}
.formula {{ margin-left: 30px }}
code {{ white-space: nowrap }}
td, th {{ padding: 1px 10px }}
"""
_BEFORE_PUNCTUATION = re.compile('(?<=middle">)(?=[,.:;)，。：；、）])')  # no line starts there
_TALLEST_FORMULA = 400  # pixels
_MOST_LINES = 8  # of a view that fits its text; more scroll


@functools.lru_cache(200)
def _picture(latex: str, scale: float, widest: int, drop: float, colour: str, ratio: float) -> str:
    """Qt centres a picture on the line, so it is padded until its baseline is `drop` lower."""
    (svg,) = typeset((latex,))
    width, above, below = extent(svg)
    scale = min(scale, widest / max(width, 1), _TALLEST_FORMULA / max(abs(above), abs(below), 1))
    half = math.ceil(max(above * scale - drop, below * scale + drop, 1))
    size = QSize(max(1, math.ceil(width * scale)), 2 * half)
    image = QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        box = QRectF(0, half + drop - above * scale, width * scale, (above + below) * scale)
        QSvgRenderer(QByteArray(svg.replace("black", colour).encode())).render(painter, box)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    data = base64.b64encode(buffer.data().data()).decode()
    return (
        f'<img src="data:image/png;base64,{data}" alt="{escape(latex)}" width="{size.width()}" '
        f'height="{size.height()}" style="vertical-align: middle">'
    )


class ProseView(QTextEdit):
    def __init__(self, name: str, *, fits: bool = False, bold: bool = False) -> None:
        """One that `fits` is as tall as its text, like a label."""
        super().__init__(readOnly=True)
        self._fits = fits
        self._bold = bold
        self._size = 1 if fits else LARGE
        self._shown: tuple[str, Mapping[str, str], str] = ("", {}, "")
        with_role(self, "prose")
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(0 if fits else MARGIN)
        if fits:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.document().documentLayout().documentSizeChanged.connect(self._fit)
        theme.changed.connect(self._render)

    def show_prose(self, source: str, inserts: Mapping[str, str], lead: str = "") -> None:
        """`lead` is HTML for the start of its first paragraph."""
        if (source, inserts, lead) != self._shown:
            self._shown = (source, inserts, lead)
            self._render()
        self.setVisible(bool(source or lead))

    def _formula(self, latex: str) -> str:
        widest = max(self.viewport().width() - 6 * MARGIN, 300)
        drop = theme.metrics(self._size).xHeight() / 4
        ratio = self.devicePixelRatioF()
        return _picture(
            latex, formula_scale(self) * self._size, widest, drop, theme.colours.text, ratio
        )

    def _render(self) -> None:
        source, inserts, lead = self._shown
        html = to_html(source, inserts, self._formula, inline=self._bold)
        html = _BEFORE_PUNCTUATION.sub("\u2060", html)
        if lead:
            space = "" if lead.endswith("。</b>") else " "
            is_paragraph = html.startswith("<p>")
            html = f"<p>{lead}{space}{html[3:]}" if is_paragraph else f"<p>{lead}</p>{html}"
        gap = 0 if self._fits else theme.metrics().height() // 2
        self.document().setDefaultStyleSheet(_STYLE.format(gap=gap))
        weight = "bold" if self._bold else "normal"
        points = theme.font(self._size).pointSizeF()
        self.setHtml(
            f'<body style="font-size: {points:.1f}pt; font-weight: {weight}">{html}</body>'
        )

    def _fit(self) -> None:
        height = math.ceil(self.document().size().height())
        self.setFixedHeight(min(height, _MOST_LINES * theme.metrics().lineSpacing()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self._fits and abs(event.size().width() - event.oldSize().width()) > 2 * MARGIN:
            self._render()  # a wide formula shrinks to fit

    def scroll_page(self, step: int) -> bool:
        """False if there is no more to see that way."""
        bar = self.verticalScrollBar()
        before = bar.value()
        if step > 0 and bar.maximum() - before <= 2 * MARGIN:  # only the margin is hidden
            return False
        bar.setValue(before + step * (bar.pageStep() - 2 * theme.metrics().height()))
        return bar.value() != before
