"""Saves any drawing as PNG, SVG or PDF."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QAction, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.writer import Writer
from wvstudio.i18n import tr
from wvstudio.storage.atomic import write_bytes

KINDS = {".png": "PNG", ".svg": "SVG", ".pdf": "PDF"}
_PNG_SCALE = 3  # about 300 dots an inch

Draw = Callable[[QPainter], None]


def _paint(device: QPaintDevice, draw: Draw, scale: int = 1) -> None:
    with QPainter(device) as painter:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
        )
        painter.scale(scale, scale)
        draw(painter)


def picture_bytes(widget: QWidget, draw: Draw, suffix: str) -> bytes:
    size = widget.size()
    dots = widget.logicalDpiX()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".svg":
        svg = QSvgGenerator()
        svg.setOutputDevice(buffer)
        svg.setResolution(dots)
        svg.setSize(size)
        svg.setViewBox(QRect(0, 0, size.width(), size.height()))
        svg.setTitle(widget.accessibleName())
        _paint(svg, draw)
    elif suffix == ".pdf":
        pdf = QPdfWriter(buffer)
        pdf.setResolution(dots)
        pdf.setPageSize(
            QPageSize(
                QSizeF(size) / dots, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch
            )
        )
        pdf.setPageMargins(QMarginsF())
        _paint(pdf, draw)
    else:
        image = QImage(QSize(size) * _PNG_SCALE, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        _paint(image, draw, _PNG_SCALE)
        image.setDotsPerMeterX(round(dots * _PNG_SCALE / 0.0254))
        image.setDotsPerMeterY(image.dotsPerMeterX())
        image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def save_picture(writer: Writer, widget: QWidget, draw: Draw) -> None:
    path: Path | None = dialogs.ask_save(
        widget, tr("Save the picture"), widget.accessibleName(), KINDS
    )
    if path:
        path = path if path.suffix.lower() in KINDS else path.with_name(path.name + ".png")
        data = picture_bytes(widget, draw, path.suffix.lower())
        writer.write(path, lambda _: write_bytes(path, data))


def offer_saving(writer: Writer, widget: QWidget, draw: Draw) -> QAction:
    """Puts “Save picture” in the widget's context menu."""
    action = QAction(tr("Save picture…"), widget)
    action.triggered.connect(lambda: save_picture(writer, widget, draw))
    widget.addAction(action)
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    return action
