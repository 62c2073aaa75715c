"""The map's controls. They edit the project's view, and say which part of it they changed."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QAction, QActionGroup, QResizeEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from wvstudio.analysis.vectors import maps
from wvstudio.gui.map.canvas import MapCanvas
from wvstudio.gui.state.open_project import OpenProject
from wvstudio.gui.widgets.buttons import Segments
from wvstudio.gui.widgets.controls import (
    boxed,
    caption,
    column,
    line_edit,
    menu_button,
    row,
    tool_button,
)
from wvstudio.gui.widgets.theme import GAP
from wvstudio.i18n import tr


def _toggle(text: str, toggled: Callable[[bool], None], tip: str = "") -> QToolButton:
    button: QToolButton = tool_button(text, lambda: toggled(button.isChecked()), tip, role="flat")
    button.setCheckable(True)
    return button


class MapControls(QWidget):
    layout_changed = Signal()  # the method or the axes
    look_changed = Signal()  # the colours, or whether all words show
    new_layout_wanted = Signal()

    def __init__(
        self, document: OpenProject, canvas: MapCanvas, show_lists: Callable[[bool], None]
    ) -> None:
        super().__init__()
        self._document = document
        self.commands: dict[str, QAction] = {}
        self.methods = Segments(tr("Projection"), self.choose_method)
        self.methods.add(
            "neighbours", tr("Neighbours"), tr("Keeps each word beside the words most like it")
        )
        self.methods.add(
            "pca", tr("PCA"), tr("A flat shadow of the vectors, which keeps directions")
        )
        tip = tr("Show the rarer words too, without zooming")
        self.all_words = _toggle(tr("All words"), self._show_all, tip)
        self.lists = _toggle(tr("Word lists"), show_lists)
        self.search = line_edit(tr("Find a word"))
        self.search.setMinimumWidth(110)
        self.across = line_edit(
            tr("The horizontal axis: words at one end - words at the other"), "she, her - he, his"
        )
        self.up = line_edit(
            tr("The vertical axis: words at one end - words at the other"), "rich - poor"
        )
        for field in (self.across, self.up):
            field.returnPressed.connect(self._take_axes)
        self._axes = boxed(
            row(caption("→", self.across), self.across, caption("↑", self.up), self.up)
        )
        self.menu = self._make_menu(canvas)
        fit = tool_button("", canvas.fit, tr("Show the whole map"), role="flat", icon="fit")
        more = menu_button(
            "", self.menu, tr("More of the map's commands"), role="flat", icon="more"
        )
        bar = row(
            self.methods, self.all_words, self.search, self.lists, fit, more, grow=self.search
        )
        self.setLayout(column(bar, self._axes, margin=GAP))
        self._kept = (self.lists, more)
        self._spare = (self.methods, fit, self.all_words)  # the menu has these too

    def minimumSizeHint(self) -> QSize:
        buttons = sum(each.sizeHint().width() + GAP for each in self._kept)
        width = self.search.minimumWidth() + buttons + 2 * GAP
        return QSize(width, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A narrow bar drops buttons, rather than push the map out of sight."""
        room = self.width() - self.minimumSizeHint().width()
        for each in self._spare:
            room -= each.sizeHint().width() + GAP
            each.setVisible(room >= 0)

    def _make_menu(self, canvas: MapCanvas) -> QMenu:
        menu = QMenu(tr("Map"), self)
        self._one_of(menu, "method", maps.METHODS, self.choose_method)
        self._one_of(menu, "colour", maps.COLOURINGS, self.choose_colour)
        for key, text, toggled in (
            ("all", tr("All words"), self._show_all),
            ("lasso", tr("Lasso (or Shift and drag)"), canvas.set_lassoing),
            ("replay", tr("Replay training"), lambda _: self.look_changed.emit()),
        ):
            self.commands[key] = menu.addAction(text)
            self.commands[key].setCheckable(True)
            self.commands[key].triggered.connect(toggled)
        menu.addSeparator()
        self.commands["again"] = menu.addAction(tr("Lay out again"), self.new_layout_wanted.emit)
        menu.addAction(tr("Show the whole map"), canvas.fit)
        menu.addAction(canvas.save_action)
        return menu

    def _one_of(
        self, menu: QMenu, kind: str, options: Mapping[str, str], choose: Callable[[str], None]
    ) -> None:
        group = QActionGroup(menu)
        group.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        for key, title in options.items():
            action = group.addAction(menu.addAction(tr(title), partial(choose, key)))
            action.setCheckable(True)
            self.commands[f"{kind}:{key}"] = action
        menu.addSeparator()

    @property
    def colour(self) -> str:
        colour = self._document.view.colour
        return colour if colour in maps.COLOURINGS else "cluster"

    def show_method(self, method: str, *, can_settle: bool = True) -> None:
        """The one on the screen. PCA stands in for a neighbour layout that cannot be had."""
        self.methods.choose(method)
        self.methods.buttons["neighbours"].setEnabled(can_settle)
        self.commands["method:neighbours"].setEnabled(can_settle)
        self.commands["again"].setEnabled(method == "neighbours")
        for key in maps.METHODS:
            self.commands[f"method:{key}"].setChecked(key == method)

    def show_view(self, method: str) -> None:
        view = self._document.view
        self.show_method(method)
        self.commands[f"colour:{self.colour}"].setChecked(True)
        self.commands["all"].setChecked(view.all_words)
        self.all_words.setChecked(view.all_words)
        self.across.setText(view.across)
        self.up.setText(view.up)
        self._axes.setVisible(method == "axes")

    def choose_method(self, method: str) -> None:
        self._document.view.method = method
        self.layout_changed.emit()

    def choose_colour(self, colour: str) -> None:
        self._document.view.colour = colour
        self.look_changed.emit()

    def _show_all(self, is_on: bool) -> None:
        self._document.view.all_words = is_on
        self.look_changed.emit()

    def _take_axes(self) -> None:
        self._document.view.across = self.across.text()
        self._document.view.up = self.up.text()
        self.layout_changed.emit()
