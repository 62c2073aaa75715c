"""Any drawing as PNG, SVG or PDF, at a size and with a font that suit a paper."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from wvstudio.gui.widgets.theme import LARGE, theme

KINDS = {".png": "PNG", ".svg": "SVG", ".pdf": "PDF"}
_PNG_DOTS = 300  # an inch
_CM_AN_INCH = 2.54


@dataclass(frozen=True)
class Page:
    width: float = 16  # cm
    height: float = 11
    points: float = 9  # the font's size
    title: str = ""
    legend: bool = True


Draw = Callable[[QPainter, QSize, bool], None]
"""Draws in the theme's colours and font, into that many pixels, with or without its legend."""


def _screen_dots() -> int:
    """Drawings measure their text as the screen does, so a page is laid out in its pixels."""
    return round(QApplication.primaryScreen().logicalDotsPerInch())


def _size(page: Page) -> QSize:
    return (QSizeF(page.width, page.height) * _screen_dots() / _CM_AN_INCH).toSize()


def _paint(device: QPaintDevice, draw: Draw, page: Page, scale: float = 1) -> None:
    size = _size(page)
    with theme.on_paper(page.points), QPainter(device) as painter:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
        )
        painter.scale(scale, scale)
        top = 0
        if page.title:
            painter.setFont(theme.font(LARGE, bold=True))
            painter.setPen(QColor(theme.colours.text))
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
            room = QRectF(0, 2, size.width(), size.height() / 3)
            top = (
                round(min(painter.boundingRect(room, flags, page.title).bottom(), room.bottom()))
                + 4
            )
            painter.drawText(room, flags, page.title)
        painter.translate(0, top)
        draw(painter, size - QSize(0, top), page.legend)


def picture(draw: Draw, page: Page, dots: float = _PNG_DOTS) -> QImage:
    """With this many dots an inch."""
    scale = dots / _screen_dots()
    image = QImage(_size(page) * scale, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    _paint(image, draw, page, scale)
    image.setDotsPerMeterX(round(100 * dots / _CM_AN_INCH))  # only now, or fonts would grow twice
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def picture_bytes(draw: Draw, page: Page, suffix: str) -> bytes:
    size = _size(page)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".svg":
        svg = QSvgGenerator()
        svg.setOutputDevice(buffer)
        svg.setResolution(_screen_dots())
        svg.setSize(size)
        svg.setViewBox(QRect(0, 0, size.width(), size.height()))
        svg.setTitle(page.title)
        _paint(svg, draw, page)
    elif suffix == ".pdf":
        pdf = QPdfWriter(buffer)
        pdf.setCreator("wvstudio")  # so that it is not read as a text
        pdf.setResolution(_screen_dots())
        inches = QSizeF(size) / _screen_dots()
        exact = QPageSize.SizeMatchPolicy.ExactMatch
        pdf.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", exact))
        pdf.setPageMargins(QMarginsF())
        _paint(pdf, draw, page)
    else:
        picture(draw, page).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
