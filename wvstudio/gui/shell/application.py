"""Sets up the Qt application, and keeps one window open in it."""

import contextlib
import gc
import io
import logging
import logging.handlers
import os
import signal
import sys
import threading
import traceback
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from wvstudio.actions.signal_handling import ending_signals
from wvstudio.common import resource
from wvstudio.gui import preferences, translation
from wvstudio.gui.shell.window import Window
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets import style

_LARGE_IMPORT = 50  # modules


class Collector(QObject):
    """Collects garbage in the GUI thread only: freeing a widget from another thread crashes Qt."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self._turns = 0
        self._modules = len(sys.modules)
        timer = QTimer(self, interval=1000)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        # Numba or SciPy makes so many lasting objects that looking through them stalls the window.
        if len(sys.modules) > self._modules + _LARGE_IMPORT:
            self._modules = len(sys.modules)
            gc.freeze()
        self._turns += 1
        gc.collect(1 if self._turns % 60 else 2)


def prepare(app: QApplication) -> None:
    """Everything that is set once for the whole application."""
    app.setApplicationName("wvstudio")
    app.setDesktopFileName("wvstudio")
    app.setWindowIcon(QIcon(str(resource("icon.svg"))))
    if not app.findChild(Collector):
        app.setStyle("Fusion")
        Collector(app)
    # Painting calls into Python many times, and each call waits this long for a busy thread.
    sys.setswitchinterval(0.0001)
    threadpool_limits(
        1, "blas"
    )  # idle BLAS threads spin; training asks for more when it needs them
    preferences.make_data_folder()
    translation.install(preferences.get("language", ""))
    style.apply(preferences.get("theme", "system"), preferences.get("scale", 1.0))


class Host(QObject):
    """Owns the window, replaces it when the language changes, and reports errors to it."""

    def __init__(self) -> None:
        super().__init__()
        self.window = self._new_window()
        # At a logout, the system may end the program as soon as this has been handled.
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.commitDataRequest.connect(self.keep_work, Qt.ConnectionType.DirectConnection)

    def keep_work(self) -> None:
        self.window.recovery.keep_at_once()

    def _new_window(self, studio: Studio | None = None) -> Window:
        window = Window(studio)
        window.language_chosen.connect(self._switch_language)
        window.show()
        return window

    def _switch_language(self, language: str) -> None:
        studio = self.window.hand_over()
        translation.install(language)
        self.window = self._new_window(studio)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        studio = self.window.studio
        studio.tasks.post(lambda: studio.messages.crashed.emit(details))  # from any thread

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # macOS opens documents by event
            self.window.opener.open([event.file()])
        return False


def destroy_windows() -> None:
    """While Python is still whole. Left to its own shutdown, widgets go in any order, and crash."""
    for widget in QApplication.topLevelWidgets():
        if isinstance(widget, Window):
            widget.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class _PrivateLog(logging.handlers.RotatingFileHandler):
    """Only its owner can read it, since an error may quote their text."""

    def _open(self) -> io.TextIOWrapper:
        os.close(os.open(self.baseFilename, os.O_CREAT | os.O_WRONLY, 0o600))
        return super()._open()


def _keep_log() -> None:
    log = logging.getLogger("wvstudio")
    path = preferences.log_file()
    for earlier in path.parent.glob(f"{path.name}*"):
        with contextlib.suppress(OSError):
            earlier.chmod(0o600)
    handler = _PrivateLog(path, "a", 1 << 20, 1, "utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.addHandler(handler)


def run(paths: list[str]) -> int:
    app = QApplication(sys.argv[:1])
    prepare(app)
    _keep_log()
    host = Host()
    if sys.platform == "darwin":
        app.installEventFilter(host)
    sys.excepthook = host.report
    threading.excepthook = lambda failure: host.report(*failure[:3])  # type: ignore[arg-type]
    for each in ending_signals():  # by a timer, since `exit` does nothing before the loop runs
        signal.signal(each, lambda *_: QTimer.singleShot(0, app.exit))
    gc.freeze()  # later collections then skip all that start-up made
    QTimer.singleShot(0, lambda: host.window.begin(paths))
    code = app.exec()
    host.window.shut_down(keep_recovery=True)
    destroy_windows()
    return code
