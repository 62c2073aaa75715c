"""The window's panes and their layout: text and model left, learning in the middle, questions right."""

from typing import Any

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTabWidget, QWidget

from wvstudio.analysis.learning.lessons import Lesson
from wvstudio.analysis.research.executors import Where
from wvstudio.gui import preferences
from wvstudio.gui.ask.arithmetic_pane import ArithmeticPane
from wvstudio.gui.ask.inspector import Inspector
from wvstudio.gui.ask.sentences_pane import SentencesPane
from wvstudio.gui.ask.word_pane import WordPane
from wvstudio.gui.files.exporting import Exporter
from wvstudio.gui.files.opening import Opener
from wvstudio.gui.files.saving import Saver
from wvstudio.gui.learn.lesson_bar import LessonBar
from wvstudio.gui.shell.banner import Banner
from wvstudio.gui.shell.status import StatusBar
from wvstudio.gui.shell.workbench import Workbench
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.text.vocabulary_pane import TextSummary
from wvstudio.gui.train.model_panel import ModelPanel
from wvstudio.gui.train.runs_pane import RunsPane
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import Scrolling, boxed, column
from wvstudio.gui.widgets.theme import theme
from wvstudio.i18n import tr
from wvstudio.models.catalogue import family_of

_SIZE = (1366, 740)
_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea


class Frame(QMainWindow):
    language_chosen = Signal(str)

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.studio = studio
        self.saver = Saver(self, studio)
        self.opener = Opener(self, studio, self.saver)
        self.exporter = Exporter(self, studio)

        self.banner = Banner()
        self.lessons = LessonBar(studio, self.opener)
        self.workbench = Workbench(studio, self.opener)
        self.setCentralWidget(
            boxed(column(self.banner, self.lessons, self.workbench, grow=self.workbench))
        )
        self.summary = TextSummary(studio)
        self.model_panel = ModelPanel(studio)
        self.runs = RunsPane(studio)
        self.inspector = Inspector(studio)
        self.sentences = SentencesPane(studio)
        self.word = WordPane(studio)
        self.arithmetic = ArithmeticPane(studio)
        self.questions = QTabWidget(documentMode=True)
        self.questions.tabBar().setAccessibleName(tr("Inspector"))
        for page, title in (
            (self.inspector, tr("Ask")),
            (Scrolling(self.sentences), tr("Score")),
            (self.word, tr("Word")),
            (Scrolling(self.arithmetic), tr("Arithmetic")),
        ):
            self.questions.addTab(page, title)
        self.docks = [
            self._dock(
                "model",
                tr("Text and model"),
                boxed(column(self.summary, self.model_panel, grow=self.model_panel)),
                _LEFT,
            ),
            self._dock("runs", tr("Runs"), self.runs, _LEFT),
            self._dock("inspector", tr("Inspector"), self.questions, _RIGHT),
        ]
        self.status = StatusBar(studio)
        self.setStatusBar(self.status)
        self._connect()

    def _dock(
        self, name: str, title: str, content: QWidget, side: Qt.DockWidgetArea
    ) -> QDockWidget:
        dock = QDockWidget(title, self)
        dock.setObjectName(name)
        dock.setWidget(content)
        self.addDockWidget(side, dock)
        return dock

    def _connect(self) -> None:
        studio = self.studio
        studio.messages.noticed.connect(self.banner.show_notice)
        studio.document.opened.connect(self.banner.hide, check_nargs=False)
        studio.navigation.pane_wanted.connect(self.show_tool)
        studio.words.revealed.connect(lambda: self.questions.setCurrentWidget(self.word))
        self.runs.duplicated.connect(self.model_panel.set_settings)
        self.lessons.staged.connect(self._stage_lesson)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    def show_tool(self, key: str) -> None:
        if key == "lessons":
            self.lessons.go_to(0)
        elif key == "reading":
            self.workbench.bring(key).begin_with_open_text()
        else:
            self.workbench.bring(key)

    def _stage_lesson(self, lesson: Lesson) -> None:
        self.model_panel.set_settings(list(lesson.runs.values())[-1])
        self.inspector.question.setText(lesson.question)
        self.inspector.pins.setText(lesson.pins)
        self.arithmetic.sum.setText(lesson.arithmetic)
        for field, sentence in zip(
            (self.sentences.first, self.sentences.second), lesson.sentences or (), strict=False
        ):
            field.setText(sentence)
        self.questions.setCurrentIndex(1 if lesson.sentences else 3 if lesson.arithmetic else 0)
        if not any(family_of(each.model).learns for each in lesson.runs.values()):
            self.studio.question.why_wanted.emit(list(lesson.runs)[-1], "")
        else:
            self.workbench.bring("map")

    def focus_question(self) -> None:
        self.docks[-1].show()
        self.questions.setCurrentWidget(self.inspector)
        self.inspector.question.setFocus()

    def focus_search(self) -> None:
        if self.studio.runs.names:
            self.workbench.bring("map")
            self.workbench.map.search.setFocus()

    def ask_for_cluster(self) -> None:
        question = tr(
            "The address of a Dask scheduler, for sweeps and repeats. Leave it empty to use this computer only."
        )
        if (
            address := dialogs.ask_text(self, question, self.studio.choices.where.scheduler or "")
        ) is not None:
            self.studio.choices.where = Where(scheduler=address or None)

    def restyle(self, name: str | None = None, scale: float | None = None) -> None:
        theme.apply(name or theme.name, scale or theme.scale)
        preferences.put("theme", theme.name)
        preferences.put("scale", theme.scale)
        if scale:
            self._size_docks()

    def _follow_system(self, _scheme: Any) -> None:
        theme.apply(theme.name, theme.scale)

    def choose_language(self, language: str) -> None:
        preferences.put("language", language)
        if self.studio.queue.job or self.studio.tasks.shown:
            self.studio.messages.tell(
                tr("The language will change at the next start, since work is under way.")
            )
        else:
            self.language_chosen.emit(language)

    def _size_docks(self) -> None:
        model, runs, inspector = self.docks
        growth = theme.scale**0.7
        self.resizeDocks(
            [model, inspector], [int(270 * growth), int(370 * growth)], Qt.Orientation.Horizontal
        )
        self.resizeDocks([model, runs], [530, 170], Qt.Orientation.Vertical)

    def restore_layout(self) -> None:
        room = self.screen().availableSize()
        self.resize(min(_SIZE[0], room.width()), min(_SIZE[1], room.height()))
        self._first_layout = self.saveState()
        self.restoreGeometry(preferences.get("geometry", QByteArray()))
        self.workbench.splitter.restoreState(preferences.get("splitter", QByteArray()))
        if not self.restoreState(preferences.get("docks", QByteArray())):
            self._size_docks()

    def reopen_tabs(self) -> None:
        """As the window before this one had them."""
        navigation = self.studio.navigation
        for key in [*navigation.open_panes, navigation.front_pane]:
            if key and key != "reading":  # a preview belongs to the window that read it
                self.workbench.bring(key)
        self.questions.setCurrentIndex(navigation.question_tab)

    def reset_layout(self) -> None:
        self.restoreState(self._first_layout)
        self.workbench.splitter.setSizes([520, 180])
        self._size_docks()

    def remember_layout(self) -> None:
        navigation = self.studio.navigation
        navigation.open_panes = self.workbench.open_keys()
        navigation.front_pane = navigation.open_panes[self.workbench.currentIndex()]
        navigation.last_map = self.workbench.map.shown
        navigation.question_tab = self.questions.currentIndex()
        preferences.put("geometry", self.saveGeometry())
        preferences.put("docks", self.saveState())
        preferences.put("splitter", self.workbench.splitter.saveState())
