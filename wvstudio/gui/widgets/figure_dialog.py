"""Saves a drawing as a figure, after showing how it will look."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QPixmap
from PySide6.QtWidgets import QCheckBox, QDialog, QDoubleSpinBox, QFormLayout, QLabel, QWidget

from wvstudio.gui import preferences
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import STRETCH, Label, button, column, line_edit, row
from wvstudio.gui.widgets.pictures import KINDS, Draw, Page, picture, picture_bytes
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.gui.widgets.writer import Writer
from wvstudio.i18n import tr
from wvstudio.storage.atomic import write_bytes

_PREVIEW = (620, 460)  # pixels
_REMEMBERED = ("width", "height", "points")  # so that a paper's figures match


class FigureDialog(QDialog):
    def __init__(self, parent: QWidget, draw: Draw) -> None:
        super().__init__(parent.window())
        self._draw = draw
        self.setWindowTitle(tr("Save the picture"))
        form = QFormLayout()
        self.numbers = {}
        for name, label, low, high in (
            ("width", tr("Width, cm"), 5, 60),
            ("height", tr("Height, cm"), 4, 60),
            ("points", tr("Font size, pt"), 5, 36),
        ):
            box = QDoubleSpinBox(minimum=low, maximum=high, decimals=1)
            box.setAccessibleName(label)
            box.setValue(preferences.get(f"figure_{name}", float(getattr(Page(), name))))
            form.addRow(label, box)
            self.numbers[name] = box
        self.title = line_edit(tr("Title"), tr("none"))
        self.legend = QCheckBox(tr("Legend"))
        self.legend.setChecked(True)
        form.addRow(tr("Title"), self.title)
        form.addRow(self.legend)
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setAccessibleName(tr("Preview"))
        self.preview.setFixedSize(*_PREVIEW)
        save = button(tr("Save…"), self.accept)
        save.setDefault(True)
        formats = Label(tr("As PNG at 300 dots an inch, or as SVG or PDF."), muted=True)
        buttons = row(STRETCH, button(tr("Cancel"), self.reject), save)
        self.setLayout(row(self.preview, column(form, formats, STRETCH, buttons), margin=MARGIN))

        due = QTimer(self, singleShot=True, interval=80)
        due.timeout.connect(self._show_preview)
        edits = [box.valueChanged for box in self.numbers.values()]
        for edited in (*edits, self.title.textChanged, self.legend.toggled):
            edited.connect(lambda _: due.start())
        self._show_preview()

    @property
    def page(self) -> Page:
        width, height, points = (self.numbers[name].value() for name in _REMEMBERED)
        return Page(width, height, points, self.title.text().strip(), self.legend.isChecked())

    def _show_preview(self) -> None:
        page = self.page
        ratio = self.devicePixelRatioF()
        pixels_a_cm = min(_PREVIEW[0] / page.width, _PREVIEW[1] / page.height)
        shown = QPixmap.fromImage(picture(self._draw, page, 2.54 * pixels_a_cm * ratio))
        shown.setDevicePixelRatio(ratio)
        self.preview.setPixmap(shown)


def _save_figure(writer: Writer, widget: QWidget, draw: Draw) -> None:
    dialog = FigureDialog(widget, draw)
    is_accepted = dialog.exec()
    page = dialog.page
    dialog.deleteLater()
    if not is_accepted:
        return
    for name in _REMEMBERED:
        preferences.put(f"figure_{name}", getattr(page, name))
    if path := dialogs.ask_save(widget, tr("Save the picture"), widget.accessibleName(), KINDS):
        data = picture_bytes(draw, page, path.suffix.lower())
        writer.write(path, lambda _: write_bytes(path, data))


def offer_saving(writer: Writer, widget: QWidget, draw: Draw) -> QAction:
    """Puts “Save picture” in the widget's context menu."""
    action = widget.addAction(tr("Save picture…"))
    action.triggered.connect(lambda: _save_figure(writer, widget, draw))
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    return action
