"""The window's layout. The steps read in order: text, model and Train on the left, then the work
in the middle, then asking and exporting on the right."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QSplitter, QTabWidget, QWidget

from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.gui import preferences
from wvstudio.gui.ask.arithmetic_pane import ArithmeticPane
from wvstudio.gui.ask.inspector import Inspector
from wvstudio.gui.ask.sentences_pane import SentencesPane
from wvstudio.gui.ask.word_pane import WordPane
from wvstudio.gui.files.exporting import Exporter
from wvstudio.gui.files.opening import Opener
from wvstudio.gui.files.recovery import Recovery
from wvstudio.gui.files.saving import Saver
from wvstudio.gui.shell.banner import Banner
from wvstudio.gui.shell.manual import Manual
from wvstudio.gui.shell.status import StatusBar
from wvstudio.gui.shell.workbench import Workbench
from wvstudio.gui.shell.workspaces import TABS
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.text.summary import TextSummary
from wvstudio.gui.train.model_panel import ModelPanel
from wvstudio.gui.train.runs_pane import RunsPane
from wvstudio.gui.widgets import dialogs, style
from wvstudio.gui.widgets.controls import (
    Scrolling,
    boxed,
    column,
    heading,
    menu_button,
    row,
    stacked,
    tool_button,
)
from wvstudio.gui.widgets.theme import GAP, MARGIN, theme
from wvstudio.i18n import tr

_SIZE = QSize(1440, 860)
_WINDOW_FRAME = QSize(16, 48)  # allowed for the title bar and borders, which are not known yet
_LEFT_WIDTH, _RIGHT_WIDTH, _RUNS_HEIGHT = 262, 340, 150  # pixels, at the normal size of text


def _splitter(orientation: Qt.Orientation, *parts: QWidget, growing: int) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=1)
    for part in parts:
        splitter.addWidget(part)
    splitter.setStretchFactor(growing, 1)
    return splitter


class Frame(QMainWindow):
    language_chosen = Signal(str)
    arranged = Signal()

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._apply_sheet()
        theme.changed.connect(self._apply_sheet)  # first, since the panes measure what it styles
        self.studio = studio
        self.saver = Saver(self, studio)
        self.opener = Opener(self, studio, self.saver)
        self.recovery = Recovery(studio, self.saver)
        self.exporter = Exporter(self, studio)
        self.vector_formats = QMenu(tr("Export vectors"), self)  # the menus fill it
        self._wanted: dict[str, bool] = {}  # the panels that the user has hidden or asked for

        self.banner = Banner()
        self.workbench = Workbench(studio, self.opener)
        self.panels = {"steps": self._left_panel(), "ask": self._right_panel()}
        parts = (self.panels["steps"], self.workbench, self.panels["ask"])
        self._columns = _splitter(Qt.Orientation.Horizontal, *parts, growing=1)
        self.setCentralWidget(boxed(stacked(self.banner, self._columns, grow=self._columns)))
        self.status = StatusBar(studio)
        self.setStatusBar(self.status)
        self._connect()

    def _left_panel(self) -> QWidget:
        self.summary = TextSummary(self.studio)
        self.model_panel = ModelPanel(self.studio)
        self.runs = RunsPane(self.studio)
        steps = column(
            heading(tr("Text"), 1),
            self.summary,
            heading(tr("Model"), 2),
            self.model_panel,
            grow=self.model_panel,
            margin=MARGIN,
        )
        runs = column(heading(tr("Runs")), self.runs, margin=MARGIN)
        self._left = _splitter(Qt.Orientation.Vertical, boxed(steps), boxed(runs), growing=0)
        return self._left

    def _right_panel(self) -> QWidget:
        studio = self.studio
        self.inspector = Inspector(studio)
        self.sentences = SentencesPane(studio)
        self.word = WordPane(studio)
        self.arithmetic = ArithmeticPane(studio)
        self.questions = QTabWidget(documentMode=True)
        self.questions.tabBar().setAccessibleName(tr("Inspector"))
        self.questions.tabBar().setDrawBase(False)
        # Or a hidden page would go on demanding the width that it needed with larger text.
        self.questions.setMinimumWidth(_LEFT_WIDTH)
        for page, title in (
            (self.inspector, tr("Blank")),
            (Scrolling(self.sentences), tr("Sentence")),
            (self.word, tr("Word")),
            (Scrolling(self.arithmetic), tr("Arithmetic")),
        ):
            self.questions.addTab(page, title)
        self.questions.setCurrentIndex(studio.navigation.question_tab)
        asking = heading(tr("Ask"), 3)
        asking.setContentsMargins(MARGIN, MARGIN, MARGIN, 0)
        self.export_vectors = menu_button(tr("Vectors"), self.vector_formats, tr("Export vectors"))
        exports = (
            self.export_vectors,
            tool_button(tr("Map"), self.workbench.save_map, tr("Save the map as a picture…")),
            tool_button(tr("Report"), self.exporter.export_report, tr("Export a report")),
        )
        exporting = row(
            heading(tr("Export"), 4), *exports, margin=(MARGIN, GAP, MARGIN, GAP), stretch=[1]
        )
        self._exporting = boxed(exporting, "footer")
        return boxed(stacked(asking, self.questions, self._exporting, grow=self.questions))

    def _connect(self) -> None:
        studio = self.studio
        studio.messages.noticed.connect(self.banner.show_notice)
        studio.document.opened.connect(self.banner.clear)
        studio.words.revealed.connect(lambda: self.questions.setCurrentWidget(self.word))
        studio.models.consent_wanted.connect(self._ask_to_download)
        studio.models.arrived.connect(studio.runs.announce)
        studio.queue.pretrained_wanted.connect(self.model_panel.train_with_pretrained)
        self.workbench.arranged.connect(self._arrange)
        self.runs.duplicated.connect(self.model_panel.set_settings)
        # Or Train would take the text that is on its way out.
        studio.tasks.changed.connect(lambda: self.model_panel.setDisabled(self.saver.is_replacing))
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    def _ask_to_download(self, question: str, download: Callable[[], object]) -> None:
        if dialogs.decide(self, question, {"download": tr("Download")}) == "download":
            download()

    # Which panels show.

    def _panel_key(self, panel: str) -> str:
        """What the user wants of a panel is kept for each workspace, and apart for presenting."""
        suffix = "_presenting" if theme.is_presenting else ""
        return f"{panel}_{self.workbench.workspace}{suffix}"

    def can_show_panel(self, panel: str) -> bool:
        bench = self.workbench
        is_about_open_text = not (bench.is_empty or bench.is_previewing or bench.in_lesson)
        return is_about_open_text and (panel == "ask" or bench.workspace == "explore")

    def is_panel_shown(self, panel: str) -> bool:
        bench = self.workbench
        usual = panel == "steps" or (bench.front in TABS and TABS[bench.front].has_questions)
        if theme.is_presenting:
            usual = False
        return self.can_show_panel(panel) and self._wanted.get(self._panel_key(panel), usual)

    def show_panel(self, panel: str, shown: bool) -> None:
        self._wanted[self._panel_key(panel)] = shown
        self._arrange()

    def _arrange(self) -> None:
        for name, panel in self.panels.items():
            panel.setVisible(self.is_panel_shown(name))
        self._exporting.setVisible(not theme.is_presenting)
        self.menuBar().setVisible(not theme.is_presenting)
        is_wide = theme.is_presenting and not self.is_panel_shown("steps")
        if self.workbench.has_map:
            self.workbench.map_and_loss.lay_out(side_by_side=is_wide)
        self.arranged.emit()

    def present(self, presenting: bool) -> None:
        """Hides the panels and enlarges the text, for a projector."""
        if presenting != theme.is_presenting:
            self.remember_layout()
            self.banner.hide()
            style.apply(theme.name, theme.chosen_scale, presenting=presenting)
            self.workbench.arrange()
            self._size_panels()
            if not presenting:
                self._restore_sizes()

    # Going to things.

    @cached_property
    def manual(self) -> Manual:
        return Manual(self)

    def focus_question(self) -> None:
        if not self.is_panel_shown("ask"):
            self.show_panel("ask", True)
        self.questions.setCurrentWidget(self.inspector)
        self.inspector.question.setFocus()
        self.inspector.question.selectAll()

    def focus_search(self) -> None:
        if self.studio.runs.names:
            self.workbench.show_pane("map")
            self.workbench.map.controls.search.setFocus()

    def ask_for_cluster(self) -> None:
        question = tr(
            "The address of a Dask scheduler, for sweeps and repeats. Leave it empty to use this computer only."
        )
        address = dialogs.ask_text(self, question, self.studio.choices.executor.scheduler or "")
        if address is not None:
            self.studio.choices.executor = ExecutorConfig(scheduler=address or None)

    # Look and layout.

    def _apply_sheet(self) -> None:
        self.setStyleSheet(style.sheet())

    def restyle(self, name: str | None = None, scale: float | None = None) -> None:
        style.apply(name or theme.name, scale or theme.chosen_scale, presenting=theme.is_presenting)
        preferences.put("theme", theme.name)
        preferences.put("scale", theme.chosen_scale)
        if scale:
            self._size_panels()

    def _follow_system(self, _scheme: object) -> None:
        self.restyle()

    def choose_language(self, language: str) -> None:
        preferences.put("language", language)
        if self.studio.queue.job or self.studio.tasks.shown:
            self.studio.messages.tell(
                tr("The language will change at the next start, since work is under way.")
            )
        else:
            self.language_chosen.emit(language)

    def _size_panels(self) -> None:
        left, right, runs = (
            round(size * theme.scale**0.7) for size in (_LEFT_WIDTH, _RIGHT_WIDTH, _RUNS_HEIGHT)
        )
        self._columns.setSizes([left, max(self.width() - left - right, left), right])
        self._left.setSizes([max(self._columns.height() - runs, runs), runs])

    @property
    def _splitters(self) -> dict[str, QSplitter]:
        return {"columns": self._columns, "left": self._left}

    def _restore_sizes(self) -> None:
        for name, splitter in self._splitters.items():
            splitter.restoreState(preferences.get(name, QByteArray()))

    def restore_layout(self) -> None:
        self._wanted = dict.fromkeys(preferences.get("hidden_panels", "").split(), False)
        self._arrange()
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - _WINDOW_FRAME))
        self.restoreGeometry(preferences.get("geometry", QByteArray()))
        self._size_panels()
        if not theme.is_presenting:
            self._restore_sizes()

    def reset_layout(self) -> None:
        self._wanted = {}
        self.workbench.map_and_loss.reset()
        self._arrange()
        self._size_panels()

    def remember_layout(self) -> None:
        self.studio.navigation.question_tab = self.questions.currentIndex()
        preferences.put("geometry", self.saveGeometry())
        hidden = [key for key, is_wanted in self._wanted.items() if not is_wanted]
        preferences.put("hidden_panels", " ".join(hidden))
        if not theme.is_presenting:
            for name, splitter in self._splitters.items():
                preferences.put(name, splitter.saveState())
