"""The middle of the window. It has a tab for every pane, and shows those of one workspace."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QTabBar, QTabWidget, QWidget

from wvstudio.gui.ask.why_pane import WhyPane
from wvstudio.gui.files.opening import Opener
from wvstudio.gui.learn.cost_pane import CostPane
from wvstudio.gui.learn.lesson_list import LessonList
from wvstudio.gui.learn.network_pane import NetworkPane
from wvstudio.gui.learn.products_pane import ProductsPane
from wvstudio.gui.learn.scene_pane import ScenePane
from wvstudio.gui.map.lists_pane import ListsPane
from wvstudio.gui.map.map_pane import MapPane
from wvstudio.gui.research.bias_pane import BiasPane
from wvstudio.gui.research.change_pane import ChangePane
from wvstudio.gui.research.comparison_pane import ComparisonPane
from wvstudio.gui.research.evaluation_pane import EvaluationPane
from wvstudio.gui.research.gaps_pane import GapsPane
from wvstudio.gui.research.lines_pane import LinesPane
from wvstudio.gui.research.moved_pane import MovedPane
from wvstudio.gui.research.orders_pane import OrdersPane
from wvstudio.gui.research.results_pane import ResultsPane
from wvstudio.gui.research.stability_pane import StabilityPane
from wvstudio.gui.research.sweep_pane import SweepPane
from wvstudio.gui.research.trend_pane import TrendPane
from wvstudio.gui.shell.manual import ManualPane
from wvstudio.gui.shell.welcome import Welcome
from wvstudio.gui.shell.workspaces import CLOSABLE_TABS, TITLES, WORKSPACES
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.text.names_pane import NamesPane
from wvstudio.gui.text.reading_pane import ReadingPane
from wvstudio.gui.text.vocabulary_pane import VocabularyPane
from wvstudio.gui.train.figures_pane import FiguresPane
from wvstudio.gui.train.loss_pane import LossPane
from wvstudio.gui.widgets.controls import Scrolling, boxed, stacked, tool_button
from wvstudio.gui.widgets.theme import theme
from wvstudio.i18n import tr

_KEYS = list(TITLES)
_LOSS_LINES = 10  # of text: the height that the loss chart starts with


class Workbench(QTabWidget):
    arranged = Signal()  # another workspace or tab is in front

    def __init__(self, studio: Studio, opener: Opener, go_to_lesson: Callable[[int], None]) -> None:
        super().__init__(documentMode=True)
        self._studio = studio
        self._navigation = studio.navigation
        self.map = MapPane(studio)
        self.loss = LossPane(studio)
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.splitter.addWidget(self.map)
        self.splitter.addWidget(self.loss)
        self.splitter.setStretchFactor(0, 1)
        self._makers: dict[str, Callable[[], QWidget]] = {
            "welcome": lambda: Welcome(opener, lambda: self.show_pane("lessons")),
            "lessons": lambda: LessonList(go_to_lesson),
            "scene": lambda: ScenePane(studio),
            "network": lambda: NetworkPane(studio),
            "products": lambda: ProductsPane(studio),
            "loss": lambda: LossPane(studio, close_up=True),
            "cost": lambda: CostPane(studio),
            "map": lambda: self.splitter,
            "why": lambda: WhyPane(studio),
            "gaps": lambda: GapsPane(studio),
            "text": lambda: VocabularyPane(studio),
            "lists": lambda: ListsPane(studio),
            "orders": lambda: OrdersPane(studio),
            "trend": lambda: TrendPane(studio),
            "change": lambda: ChangePane(studio),
            "bias": lambda: BiasPane(studio),
            "lines": lambda: LinesPane(studio),
            "comparison": lambda: ComparisonPane(studio),
            "stability": lambda: StabilityPane(studio),
            "moved": lambda: MovedPane(studio),
            "evaluation": lambda: EvaluationPane(studio),
            "sweep": lambda: SweepPane(studio),
            "figures": lambda: FiguresPane(studio),
            "results": lambda: ResultsPane(studio),
            "reading": lambda: ReadingPane(studio, opener),
            "names": lambda: NamesPane(studio, opener),
            "manual": ManualPane,
        }
        self._panes: dict[str, QWidget] = {}
        self._pages = {key: boxed(stacked(), "page") for key in TITLES}
        self._last_front: dict[str, str] = {}  # of each workspace
        self._is_arranging = False
        self._add_tabs()
        self.pane("map")
        # A preview belongs to the window that read it.
        self._navigation.closable_tabs = [
            key for key in self._navigation.closable_tabs if key != "reading"
        ]
        self._arrange(self._navigation.front_pane)
        self.currentChanged.connect(self._take_front)
        studio.document.opened.connect(self._greet_project)
        studio.runs.changed.connect(self._leave_welcome)
        studio.question.why_wanted.connect(
            lambda run, word: self.show_pane("why").explain(run, word)
        )
        studio.navigation.trend_wanted.connect(lambda word: self.show_pane("trend").follow(word))
        opener.preview_wanted.connect(
            lambda inputs, settings: self.show_pane("reading").begin(inputs, settings)
        )
        studio.learning.step_wanted.connect(self._step)

    def _add_tabs(self) -> None:
        bar = self.tabBar()
        bar.setAccessibleName(tr("Tools"))
        bar.setDrawBase(False)
        for key, page in self._pages.items():
            place = self.addTab(page, tr(TITLES[key]))
            if key in CLOSABLE_TABS:
                closer = tool_button(
                    "", partial(self.dismiss, key), tr("Close"), role="link", icon="close"
                )
                closer.setParent(bar)  # or PySide 6.8 frees it while the bar still points to it
                bar.setTabButton(place, QTabBar.ButtonPosition.RightSide, closer)

    @property
    def is_empty(self) -> bool:
        return not (self._studio.document.project or self._studio.runs.names)

    @property
    def workspace(self) -> str:
        return self._navigation.workspace

    @property
    def front(self) -> str:
        return _KEYS[self.currentIndex()]

    def open_keys(self) -> list[str]:
        """In the order of their tabs."""
        is_welcome = self.is_empty and self.workspace == "explore"
        own = ("welcome",) if is_welcome else WORKSPACES[self.workspace].panes
        return [key for key in TITLES if key in own or key in self._navigation.closable_tabs]

    def pane(self, key: str) -> Any:
        """Each is built when it is first needed, and then kept."""
        if key not in self._panes:
            self._panes[key] = pane = self._makers[key]()
            scrolling = Scrolling(pane)
            self._pages[key].layout().addWidget(scrolling)  # type: ignore[union-attr]
            scrolling.show()  # at once, since its caller may go on to use it
            if isinstance(pane, ReadingPane):
                pane.finished.connect(lambda: self.dismiss("reading"))
        return self._panes[key]

    def show_pane(self, key: str) -> Any:
        """Puts a pane in front, in another workspace if this one lacks it."""
        navigation = self._navigation
        if key in CLOSABLE_TABS:
            navigation.closable_tabs = list(dict.fromkeys([*navigation.closable_tabs, key]))
        elif key not in WORKSPACES[self.workspace].panes:
            homes = (name for name, each in WORKSPACES.items() if key in each.panes)
            navigation.workspace = next(homes, "explore")
        self._arrange(key)
        return self.pane(key)

    def switch_to(self, workspace: str) -> None:
        self._navigation.workspace = workspace
        self._arrange()

    def dismiss(self, key: str) -> None:
        """Closes a visitor's tab. A workspace's own tabs stay."""
        if key in self._navigation.closable_tabs:
            self._navigation.closable_tabs.remove(key)
            self._arrange(self.front)

    def _arrange(self, front: str = "") -> None:
        keys = self.open_keys()
        wanted = (front, self._last_front.get(self.workspace), keys[0])
        front = next(key for key in wanted if key in keys)
        self._is_arranging = True  # Qt picks other tabs as the present one is hidden
        self.setTabVisible(_KEYS.index(front), True)
        self.setCurrentIndex(_KEYS.index(front))
        for place, key in enumerate(_KEYS):
            if self.isTabVisible(place) != (key in keys):
                self.setTabVisible(place, key in keys)
        self.setCurrentIndex(_KEYS.index(front))
        self._is_arranging = False
        self._was_empty = self.is_empty
        self._take_front()

    def _take_front(self) -> None:
        if not self._is_arranging:
            self.pane(self.front)
            self._navigation.front_pane = self.front
            if self.front not in CLOSABLE_TABS:
                self._last_front[self.workspace] = self.front
            self.arranged.emit()

    def lay_side_by_side(self, side_by_side: bool) -> None:
        """The map and the loss, which otherwise stand one above the other."""
        orientation = Qt.Orientation.Horizontal if side_by_side else Qt.Orientation.Vertical
        self.splitter.setOrientation(orientation)
        self.loss.set_tall(side_by_side)
        loss = theme.metrics().height() * (2 * _LOSS_LINES if side_by_side else _LOSS_LINES)
        whole = self.splitter.width() if side_by_side else self.splitter.height()
        self.splitter.setSizes([max(whole - loss, loss), loss])

    def save_map(self) -> None:
        if not self.map.shown:
            self._studio.messages.tell(tr("Train a model that has vectors first."))
            return
        self.show_pane("map")
        self.map.canvas.save_action.trigger()

    def _step(self) -> None:
        is_elsewhere = self.front != "network"
        self.show_pane("network").step(of_chosen_run=is_elsewhere)

    def _greet_project(self) -> None:
        self.dismiss("reading")
        if self._studio.document.project:
            self.show_pane("network" if self.front == "network" else "map")
        else:
            self._arrange()

    def _leave_welcome(self) -> None:
        if self._was_empty != self.is_empty:
            self._arrange("map")
