"""The middle of the window: the map, and a tab for each tool that has been opened."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabBar, QTabWidget, QWidget

from wvstudio.gui.ask.why_pane import WhyPane
from wvstudio.gui.files.opening import Opener
from wvstudio.gui.learn.step_pane import StepPane
from wvstudio.gui.map.lists_pane import ListsPane
from wvstudio.gui.map.map_pane import MapPane
from wvstudio.gui.research.comparison_pane import ComparisonPane
from wvstudio.gui.research.evaluation_pane import EvaluationPane
from wvstudio.gui.research.gaps_pane import GapsPane
from wvstudio.gui.research.moved_pane import MovedPane
from wvstudio.gui.research.orders_pane import OrdersPane
from wvstudio.gui.research.results_pane import ResultsPane
from wvstudio.gui.research.stability_pane import StabilityPane
from wvstudio.gui.research.sweep_pane import SweepPane
from wvstudio.gui.shell.manual import ManualPane
from wvstudio.gui.shell.welcome import Welcome
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.text.names_pane import NamesPane
from wvstudio.gui.text.reading_pane import ReadingPane
from wvstudio.gui.text.vocabulary_pane import TextPane
from wvstudio.gui.train.figures_pane import FiguresPane
from wvstudio.gui.train.loss_pane import LossPane
from wvstudio.gui.widgets.controls import Scrolling, boxed, column
from wvstudio.i18n import later, tr

TITLES = {
    "welcome": later("Start"),
    "map": later("Map"),
    "reading": later("Reading settings"),
    "text": later("Vocabulary and files"),
    "names": later("Chinese names"),
    "why": later("Why?"),
    "figures": later("Table of runs"),
    "gaps": later("Scoreboard"),
    "orders": later("Choosing n"),
    "evaluation": later("Evaluation"),
    "lists": later("Word lists"),
    "moved": later("Words that moved"),
    "stability": later("Stability"),
    "comparison": later("Comparison"),
    "sweep": later("Sweep"),
    "results": later("Results"),
    "manual": later("Manual"),
}


class Workbench(QTabWidget):
    def __init__(self, studio: Studio, opener: Opener) -> None:
        super().__init__(tabsClosable=True, documentMode=True, tabBarAutoHide=True)
        self._studio = studio
        self.map = MapPane(studio)
        self.loss = LossPane(studio)
        self.step = StepPane(studio)
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.splitter.addWidget(self.map)
        self.splitter.addWidget(self.loss)
        self.splitter.setStretchFactor(0, 3)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([520, 180])
        self._makers: dict[str, Callable[[], QWidget]] = {
            "welcome": lambda: Welcome(studio, opener),
            "map": lambda: boxed(column(self.step, self.splitter, grow=self.splitter)),
            "reading": lambda: ReadingPane(studio, opener),
            "text": lambda: TextPane(studio),
            "names": lambda: NamesPane(studio, opener),
            "why": lambda: WhyPane(studio),
            "figures": lambda: FiguresPane(studio),
            "gaps": lambda: GapsPane(studio),
            "orders": lambda: OrdersPane(studio),
            "evaluation": lambda: EvaluationPane(studio),
            "lists": lambda: ListsPane(studio),
            "moved": lambda: MovedPane(studio),
            "stability": lambda: StabilityPane(studio),
            "comparison": lambda: ComparisonPane(studio),
            "sweep": lambda: SweepPane(studio),
            "results": lambda: ResultsPane(studio),
            "manual": ManualPane,
        }
        self._pages: dict[str, Scrolling] = {}
        self.tabBar().setAccessibleName(tr("Tools"))
        self.tabCloseRequested.connect(self.removeTab)
        self.pane("map")
        self.bring("welcome")
        studio.document.opened.connect(self._settle)
        studio.runs.changed.connect(self._leave_welcome)
        studio.question.why_wanted.connect(lambda run, word: self.bring("why").explain(run, word))
        opener.preview_wanted.connect(
            lambda inputs, settings: self.bring("reading").begin(inputs, settings)
        )
        studio.queue.stepped.connect(lambda _: self.bring("map"))

    def pane(self, key: str) -> Any:
        """Each is built when it is first needed, and then kept."""
        if key not in self._pages:
            pane = self._makers[key]()
            self._pages[key] = Scrolling(pane)
            self._pages[key].setParent(self)
            self._pages[key].hide()
            if isinstance(pane, ReadingPane):
                pane.finished.connect(lambda: self._close("reading"))
        return self._pages[key].widget()

    def bring(self, key: str) -> Any:
        pane = self.pane(key)
        page = self._pages[key]
        if self.indexOf(page) < 0:
            is_home = key in ("welcome", "map")
            place = self.insertTab(0 if is_home else self.count(), page, tr(TITLES[key]))
            for side in (QTabBar.ButtonPosition.LeftSide, QTabBar.ButtonPosition.RightSide):
                if closer := self.tabBar().tabButton(place, side):
                    closer.setAccessibleName(tr("Close"))
                    if is_home:
                        self.tabBar().setTabButton(place, side, None)  # type: ignore[arg-type]
        self.setCurrentWidget(page)
        return pane

    def open_keys(self) -> list[str]:
        """In the order of their tabs."""
        places = {self.indexOf(page): key for key, page in self._pages.items()}
        return [places[place] for place in range(self.count())]

    def _close(self, key: str) -> None:
        if key in self._pages:
            self.removeTab(self.indexOf(self._pages[key]))

    def save_map(self) -> None:
        if self.map.shown:
            self.bring("map")
            self.map.canvas.save_action.trigger()

    def close_current(self) -> None:
        if self.currentIndex() > 0:
            self.removeTab(self.currentIndex())

    def _settle(self) -> None:
        self._close("reading")
        if self._studio.document.project:
            self.bring("map")
            self._close("welcome")

    def _leave_welcome(self) -> None:
        if self._studio.runs.names and self.indexOf(self._pages["welcome"]) >= 0:
            self.bring("map")
            self._close("welcome")
