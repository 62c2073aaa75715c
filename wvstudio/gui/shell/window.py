"""The one window: its frame and menus, and its life from start to close."""

import logging

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtWidgets import QApplication

from wvstudio.gui import preferences
from wvstudio.gui.shell.clicker import Clicker
from wvstudio.gui.shell.frame import Frame
from wvstudio.gui.shell.main_thread import MainThread
from wvstudio.gui.shell.menus import Menus
from wvstudio.gui.shell.preloading import preload
from wvstudio.gui.shell.toolbar import ToolBar
from wvstudio.gui.state import warmup
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.formula import typeset
from wvstudio.i18n import tr

_POLL_MILLISECONDS = 100


class Window(Frame):
    def __init__(self, studio: Studio | None = None) -> None:
        """`studio` is the state of an earlier window, to go on with."""
        super().__init__(studio or Studio(MainThread().post))
        self.menus = Menus(self)
        self.toolbar = ToolBar(self.studio, self.menus.actions, self.menus.exports)
        self.addToolBar(self.toolbar)
        self.arranged.connect(lambda: self.toolbar.show_workspace(self.workbench.workspace))
        self.clicker = Clicker(self, self.workbench, lambda: self.present(True))
        self._may_close = False
        self._is_shut = False
        self._polling = QTimer(self, interval=_POLL_MILLISECONDS)
        self._polling.timeout.connect(lambda: self.studio.queue.poll())
        self.studio.queue.changed.connect(self._follow_queue)
        self.studio.document.saved_changed.connect(self._retitle)
        self.studio.messages.crashed.connect(self._report_crash)
        self.setAcceptDrops(True)
        self._retitle()
        self.restore_layout()
        if studio:
            tab = self.workbench.tab
            studio.document.opened.emit()
            studio.announce()
            # The diagram's titles are in the language of the moment that it was made.
            studio.learning.do(lambda practice: practice.go_to(practice.frame.cursor.position))
            self.workbench.show_tab(tab)
            self.recovery.keep()
            self.recovery.offer()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.present(False)
        elif event.matches(QKeySequence.StandardKey.Paste) and self.workbench.front == "welcome":
            self.opener.paste()
        else:
            super().keyPressEvent(event)

    def _follow_queue(self) -> None:
        if not self.studio.queue.job:
            self._polling.stop()
        elif not self._polling.isActive():
            self._polling.start()

    def begin(self, paths: list[str]) -> None:
        """What waits until the window is on the screen."""
        self.studio.tasks.start("", warmup.warm_up)
        self.studio.tasks.start("", lambda _: typeset(("x",)))  # loads the font, while all is quiet
        self.recovery.offer()
        self.opener.open(paths)
        preload(self.studio.tasks, lambda: self.workbench.pane("map"))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Words dragged out of one of the window's own fields are no new text.
        if not event.source() and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.acceptProposedAction()
            self.workbench.pane("welcome").show_dragging(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.workbench.pane("welcome").show_dragging(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.workbench.pane("welcome").show_dragging(False)
        # Not inside the drop, where a question would freeze the program that it came from.
        QTimer.singleShot(0, self, self.opener.opener_of(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        def allow() -> None:
            self._may_close = True
            QTimer.singleShot(0, self, self.close)  # for when a save came in between

        if not (self._may_close or self._is_shut):
            self.saver.confirm_closing(allow)
        event.setAccepted(self._may_close or self._is_shut)
        if self._may_close and not self._is_shut:
            self.remember_layout()
            self.hide()  # at once, since the work under way takes a moment to end
            self.shut_down()

    def shut_down(self, *, keep_recovery: bool = False) -> None:
        """Ends every thread and process."""
        if not self._is_shut:
            self._is_shut = True
            self.studio.tasks.close()
            self.recovery.close(keep=keep_recovery)
            self.studio.queue.abandon()

    def _retitle(self) -> None:
        project = self.studio.document.project
        name = project and (project.path.name if project.path else project.corpus.origin.title)
        self.setWindowTitle(f"{name}[*] – wvstudio" if name else "wvstudio[*]")
        self.setWindowModified(self.studio.has_unsaved_work)

    def _report_crash(self, details: str) -> None:
        logging.getLogger("wvstudio").error(details)
        self.studio.messages.complain(
            tr(
                "Something unexpected went wrong. Your work is still open, and can be saved. The details are in {file}.",
                file=preferences.log_file(),
            ),
            {tr("Copy the details"): lambda: QApplication.clipboard().setText(details)},
        )

    def hand_over(self) -> Studio:
        """Leaves its state to another window."""
        self._is_shut = True
        self.remember_layout()
        self.studio.release_window()
        self.recovery.close(keep=False)
        self.hide()
        self.deleteLater()
        return self.studio
