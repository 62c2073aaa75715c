"""The one window: text and model on the left, learning in the middle, questions on the right."""

import logging
from typing import Any

from PySide6.QtCore import QByteArray, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTabWidget, QWidget

from wvstudio.analysis.learning.lessons import Lesson
from wvstudio.analysis.research.executors import Where
from wvstudio.gui import preferences
from wvstudio.gui.ask.arithmetic_pane import ArithmeticPane
from wvstudio.gui.ask.inspector import Inspector
from wvstudio.gui.ask.sentences_pane import SentencesPane
from wvstudio.gui.ask.word_pane import WordPane
from wvstudio.gui.files.opening import Opener
from wvstudio.gui.files.recovery import Recovery
from wvstudio.gui.files.saving import Saver
from wvstudio.gui.learn.lesson_bar import LessonBar
from wvstudio.gui.shell.banner import Banner
from wvstudio.gui.shell.menus import Menus
from wvstudio.gui.shell.status import StatusBar
from wvstudio.gui.shell.workbench import Workbench
from wvstudio.gui.state import warmup
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.training import TrainingQueue
from wvstudio.gui.text.vocabulary_pane import TextSummary
from wvstudio.gui.train.model_panel import ModelPanel
from wvstudio.gui.train.runs_pane import RunsPane
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import Scrolling, boxed, column
from wvstudio.gui.widgets.theme import theme
from wvstudio.i18n import tr

_SIZE = (1366, 740)
_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea


class Window(QMainWindow):
    language_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.studio = studio = Studio()
        self.queue = queue = TrainingQueue(studio)
        self.saver = Saver(self, studio)
        self.opener = Opener(self, studio, queue, self.saver)
        self.recovery = Recovery(studio, queue, self.saver)
        self._may_close = self._is_shut = False

        self.banner = Banner()
        self.lessons = LessonBar(studio, queue, self.opener)
        self.workbench = Workbench(studio, queue, self.opener)
        self.setCentralWidget(
            boxed(column(self.banner, self.lessons, self.workbench, grow=self.workbench))
        )
        self.summary = TextSummary(studio)
        self.model_panel = ModelPanel(studio, queue)
        self.runs = RunsPane(studio, queue)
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
        self.status = StatusBar(studio, queue)
        self.setStatusBar(self.status)
        self.menus = Menus(self)
        self.setAcceptDrops(True)
        self._connect()
        self._retitle()
        self._restore_layout()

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
        studio.noticed.connect(self.banner.show_notice)
        studio.project_changed.connect(self.banner.hide)
        studio.saved_changed.connect(self._retitle)
        studio.tool_wanted.connect(self.show_tool)
        studio.word_wanted.connect(lambda: self.questions.setCurrentWidget(self.word))
        studio.crashed.connect(self._report_crash)
        self.runs.duplicated.connect(self.model_panel.set_settings)
        self.lessons.staged.connect(self._stage_lesson)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    def begin(self, paths: list[str]) -> None:
        """What waits until the window is on the screen."""
        self.studio.tasks.start("", warmup.warm_up)
        if paths:
            self.opener.open(paths)
            self.studio.project_changed.connect(
                self.recovery.offer, Qt.ConnectionType.SingleShotConnection
            )
        else:
            self.recovery.offer()

    def _retitle(self) -> None:
        project = self.studio.project
        name = project and (project.path.name if project.path else project.corpus.origin.title)
        self.setWindowTitle(f"{name}[*] – wvstudio" if name else "wvstudio[*]")
        self.setWindowModified(self.studio.has_unsaved_work)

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
        counts_only = not any(
            settings.model not in ("unigram", "ngram") for settings in lesson.runs.values()
        )
        if counts_only:
            self.studio.why_wanted.emit(list(lesson.runs)[-1], "")
        else:
            self.workbench.bring("map")

    def focus_question(self) -> None:
        self.docks[-1].show()
        self.questions.setCurrentWidget(self.inspector)
        self.inspector.question.setFocus()

    def focus_search(self) -> None:
        if self.studio.names:
            self.workbench.bring("map")
            self.workbench.map.search.setFocus()

    def ask_for_cluster(self) -> None:
        question = tr(
            "The address of a Dask scheduler, for sweeps and repeats. Leave it empty to use this computer only."
        )
        if (
            address := dialogs.ask_text(self, question, self.studio.where.scheduler or "")
        ) is not None:
            self.studio.where = Where(scheduler=address or None)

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
        if self.queue.job or self.studio.tasks.shown:
            self.studio.tell(
                tr("The language will change at the next start, since work is under way.")
            )
        else:
            self.language_chosen.emit(language)

    def _report_crash(self, details: str) -> None:
        logging.getLogger("wvstudio").error(details)
        self.studio.complain(
            tr(
                "Something unexpected went wrong. Your work is still open, and can be saved. The details are in {file}.",
                file=preferences.log_file(),
            ),
            {tr("Copy the details"): lambda: QApplication.clipboard().setText(details)},
        )

    def _size_docks(self) -> None:
        model, runs, inspector = self.docks
        growth = theme.scale**0.7
        self.resizeDocks(
            [model, inspector], [int(270 * growth), int(370 * growth)], Qt.Orientation.Horizontal
        )
        self.resizeDocks([model, runs], [530, 170], Qt.Orientation.Vertical)

    def _restore_layout(self) -> None:
        room = self.screen().availableSize()
        self.resize(min(_SIZE[0], room.width()), min(_SIZE[1], room.height()))
        self._first_layout = self.saveState()
        self.restoreGeometry(preferences.get("geometry", QByteArray()))
        self.workbench.splitter.restoreState(preferences.get("splitter", QByteArray()))
        if not self.restoreState(preferences.get("docks", QByteArray())):
            self._size_docks()

    def reset_layout(self) -> None:
        self.restoreState(self._first_layout)
        self.workbench.splitter.setSizes([520, 180])
        self._size_docks()

    def remember_layout(self) -> None:
        preferences.put("geometry", self.saveGeometry())
        preferences.put("docks", self.saveState())
        preferences.put("splitter", self.workbench.splitter.saveState())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        text = event.mimeData().text()
        # Not inside the drop, where a question would freeze the program that it came from.
        QTimer.singleShot(
            0, self, lambda: self.opener.open(paths) if paths else self.opener.paste(text)
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        def allow() -> None:
            self._may_close = True
            QTimer.singleShot(0, self, self.close)  # for when a save came in between

        if not (self._may_close or self._is_shut):
            self.saver.confirm_leaving(allow)
        event.setAccepted(self._may_close or self._is_shut)
        if self._may_close and not self._is_shut:
            self.remember_layout()
            self.shut_down()

    def shut_down(self, *, keep_recovery: bool = False) -> None:
        """Ends every thread and process."""
        if not self._is_shut:
            self._is_shut = True
            self.studio.tasks.close()
            self.recovery.close(keep=keep_recovery)
            self.queue.abandon()
