"""The middle of the window: one workspace's tabs, over the pane in front."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from wvstudio.gui.files.opening import Opener
from wvstudio.gui.shell.welcome import Welcome
from wvstudio.gui.shell.workspaces import TABS
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.text.reader import ReaderWindow
from wvstudio.gui.text.selection_bar import SelectionBar
from wvstudio.gui.widgets.controls import (
    Label,
    Scrolling,
    boxed,
    row,
    stacked,
    tool_button,
    with_role,
)
from wvstudio.gui.widgets.theme import GAP, theme
from wvstudio.i18n import tr

if TYPE_CHECKING:
    from wvstudio.gui.learn.classroom import Classroom
    from wvstudio.gui.map.map_pane import MapPane
    from wvstudio.gui.shell.map_and_loss import MapAndLoss
    from wvstudio.gui.train.loss_pane import LossPane


class Workbench(QWidget):
    arranged = Signal()  # another tab or pane is in front
    map_made = Signal()

    def __init__(self, studio: Studio, opener: Opener) -> None:
        super().__init__()
        self._studio = studio
        self._opener = opener
        self._navigation = studio.navigation
        self._panes: dict[str, Scrolling] = {}
        self._own_text_pane = ""  # Choosing n, which has no tab, while it is on show
        self._tab_before = "map"  # where Back leads from there
        self.front = ""  # the pane on show
        self.tabs: list[str] = []  # those in the bar
        self.bar = QTabBar(documentMode=True, expanding=False, drawBase=False)
        self.bar.setAccessibleName(tr("Tabs"))
        self.back = tool_button(tr("Back|to the last tab"), lambda: self.show_tab(self._tab_before))
        title = Label(tr("Choosing n, on the open text"), bold=True)
        self._way_back = boxed(row(self.back, title, grow=title, margin=GAP), "notice")
        self._stack = with_role(QStackedWidget(), "page")
        self.selection = SelectionBar(studio)
        parts = (self.bar, self.selection, self._way_back, self._stack)
        self.setLayout(stacked(*parts, grow=self._stack))
        self.arrange()

        self.bar.currentChanged.connect(lambda index: self.show_tab(self.tabs[index]))
        opener.preview_wanted.connect(self._preview)
        studio.document.opened.connect(self._greet_project)
        studio.runs.changed.connect(self._follow_emptiness)
        studio.navigation.lesson_changed.connect(self.arrange)
        opener.lesson_wanted.connect(lambda path: self.lessons.open(path))
        studio.learning.step_wanted.connect(self._step)
        studio.navigation.pane_wanted.connect(self.show_pane)
        studio.navigation.documents_wanted.connect(
            lambda: self.show_pane("text").turn_to("documents")
        )
        studio.documents.reading_wanted.connect(lambda *wanted: self.reader.read(*wanted))
        studio.documents.table_changed.connect(studio.results.changed.emit)  # some may be outdated
        studio.navigation.trend_wanted.connect(lambda word: self.show_pane("words").follow(word))
        studio.navigation.senses_wanted.connect(lambda: self.show_pane("words").show_senses())
        studio.navigation.passages_wanted.connect(
            lambda typed: self.show_pane("passages").look_for(typed)
        )
        studio.navigation.meaning_wanted.connect(
            lambda typed: self.show_pane("passages").search_by_meaning(typed)
        )
        studio.question.why_wanted.connect(
            lambda run, word: self.show_pane("why").explain(run, word)
        )

    @cached_property
    def reader(self) -> ReaderWindow:
        return ReaderWindow(self, self._studio)

    @property
    def has_map(self) -> bool:
        """The first page does not wait for it, since pyqtgraph is slow to import."""
        return "map" in self._panes

    @property
    def map_and_loss(self) -> "MapAndLoss":
        return self.pane("map")

    @property
    def map(self) -> "MapPane":
        return self.map_and_loss.map

    @property
    def loss(self) -> "LossPane":
        return self.map_and_loss.loss

    @property
    def lessons(self) -> "Classroom":
        return self.pane("lessons")

    @property
    def in_lesson(self) -> bool:
        return self.front == "lessons" and self._navigation.lesson is not None

    @property
    def is_empty(self) -> bool:
        return not (self._studio.document.project or self._studio.runs.names)

    @property
    def is_previewing(self) -> bool:
        """Whether the Text tab shows a text that is not open yet."""
        return self.front == "text" and self.pane("text").is_preview

    @property
    def tab(self) -> str:
        return self._navigation.tab

    @property
    def workspace(self) -> str:
        return TABS[self.tab].workspace

    def pane(self, key: str) -> Any:
        """Each is built when it is first needed, and then kept."""
        if key not in self._panes:
            self._panes[key] = Scrolling(self._make(key))
            self._stack.addWidget(self._panes[key])
            if key == "map":
                self.map_made.emit()
        return self._panes[key].widget()

    def _make(self, key: str) -> QWidget:
        if key == "welcome":
            return Welcome(self._opener, lambda: self.show_tab("lessons"))
        if key == "orders":
            from wvstudio.gui.research.orders_pane import OrdersPane

            return OrdersPane(self._studio)
        make = TABS[key].load()
        return make(self._studio, self._opener) if TABS[key].opens_texts else make(self._studio)

    def show_tab(self, key: str) -> None:
        self._own_text_pane = ""
        self._navigation.tab = key
        self.arrange()

    def show_pane(self, key: str) -> Any:
        """Goes to its tab."""
        if key != self.front and key == "orders":
            self._tab_before = self.tab
            self._own_text_pane = key
            self._navigation.tab = "lessons"
            self.arrange()
        elif key != self.front:
            self.show_tab(key)
        return self.pane(key)

    def switch_to(self, workspace: str) -> None:
        first = next(key for key, tab in TABS.items() if tab.workspace == workspace)
        self.show_tab(self._navigation.last_tabs.get(workspace, first))

    def cycle_tabs(self, step: int) -> None:
        self.show_tab(self.tabs[(self.tabs.index(self.tab) + step) % len(self.tabs)])

    def arrange(self) -> None:
        """Shows what the state calls for."""
        is_welcome = self.is_empty and self.workspace == "explore"
        self.front = self._own_text_pane or self.tab
        if is_welcome and not self.is_previewing:
            self.front = "welcome"
        self._navigation.last_tabs[self.workspace] = self.tab
        self._fill_bar()
        self.bar.setVisible(not is_welcome and not (self.in_lesson and theme.is_presenting))
        self.selection.offer(self.workspace == "research" and self.tab != "results")
        self._way_back.setVisible(bool(self._own_text_pane))
        if not self.is_empty:
            self.pane("map")  # which follows training from behind any tab
        self.pane(self.front)
        self._stack.setCurrentWidget(self._panes[self.front])
        self.arranged.emit()

    def _fill_bar(self) -> None:
        tabs = [key for key, tab in TABS.items() if tab.workspace == self.workspace]
        with QSignalBlocker(self.bar):
            if tabs != self.tabs:
                self.tabs = tabs
                while self.bar.count():
                    self.bar.removeTab(0)
                for key in tabs:
                    self.bar.addTab(tr(TABS[key].title))
            self.bar.setCurrentIndex(tabs.index(self.tab))

    def save_map(self) -> None:
        if not self.map.shown:
            self._studio.messages.tell(tr("Train a model that has vectors first."))
            return
        self.show_pane("map")
        self.map.canvas.save_action.trigger()

    def _step(self) -> None:
        if self.in_lesson:
            self.lessons.step()
            return
        is_elsewhere = self.front != "network"
        self.show_pane("network").step(of_chosen_run=is_elsewhere)

    def _preview(self, inputs: object, settings: object) -> None:
        self.pane("text").preview(inputs, settings, on_cancel=partial(self.show_tab, self.tab))
        self.show_tab("text")

    def _greet_project(self) -> None:
        stays = self.tab == "network" or (self.front == "text" and not self.is_previewing)
        self.show_tab(self.tab if stays else "map")

    def _follow_emptiness(self) -> None:
        """Vectors can be opened, and deleted, without a text."""
        if not self._studio.document.project:
            self.show_tab("map" if self.front == "welcome" else self.tab)
