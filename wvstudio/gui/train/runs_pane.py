"""The list of runs: tick those that answer, choose one for the map, and manage them."""

import functools
import sys

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QHelpEvent,
    QIcon,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPixmap,
    QShortcut,
)
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from wvstudio.actions import record, training
from wvstudio.errors import StudioError
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import tooltip
from wvstudio.gui.widgets.theme import MARGIN, theme
from wvstudio.i18n import join_list, tr
from wvstudio.models.catalogue import given_settings, trainable
from wvstudio.settings import Training
from wvstudio.training.run import STATUSES, RunRecord

_NAME = Qt.ItemDataRole.UserRole


@functools.cache
def _swatch(colour: str) -> QIcon:
    square = QPixmap(48, 48)
    square.fill(Qt.GlobalColor.transparent)
    with QPainter(square) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(6, 6, 36, 36, 8, 8)
    icon = QIcon(square)
    icon.addPixmap(square, QIcon.Mode.Selected)  # or the selection would tint it
    return icon


# The Mac's menu bar answers to a command's key wherever the focus is.
_MENUS_ARE_NATIVE = sys.platform == "darwin"


class RunsPane(QTreeWidget):
    duplicated = Signal(object, object, object)  # settings, subset and start

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._queue = studio.queue
        self.setAccessibleName(tr("Runs"))
        self.setMinimumHeight(50)
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.rows: dict[str, QTreeWidgetItem] = {}  # by name
        self._layout: dict[str, str] = {}  # each name, with that of the run that it is a part of
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.commands: dict[str, QAction] = {}
        for key, text, slot, shortcut in (
            ("rename", tr("Rename run…"), self._rename, QKeySequence("F2")),
            ("duplicate", tr("Duplicate with changes"), self._duplicate, QKeySequence()),
            ("further", tr("Train further…"), self._train_further, QKeySequence()),
            ("mix", tr("Mix a network and an n-gram"), self._mix, QKeySequence()),
            (
                "delete",
                tr("Delete run"),
                lambda: studio.delete(studio.runs.current),
                QKeySequence(QKeySequence.StandardKey.Delete),
            ),
        ):
            self.commands[key] = action = self.addAction(text)
            self._give_key(action, shortcut)
            action.triggered.connect(slot)
        for signal in (studio.runs.changed, studio.queue.changed):
            signal.connect(self._fill)
        studio.runs.current_changed.connect(self._follow_current)
        theme.changed.connect(self._fill)
        self.itemChanged.connect(self._tick)
        self.currentItemChanged.connect(self._choose)
        self.itemExpanded.connect(self._fold)
        self.itemCollapsed.connect(self._fold)
        self._fill()

    def _give_key(self, action: QAction, key: QKeySequence) -> None:
        """It works only while this list has the focus."""
        only_here = Qt.ShortcutContext.WidgetShortcut
        if _MENUS_ARE_NATIVE:
            shortcut = QShortcut(key, self)
            shortcut.setContext(only_here)
            shortcut.activated.connect(action.trigger)
        else:
            action.setShortcut(key)
            action.setShortcutContext(only_here)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme.colours.muted))
                room = self.viewport().rect().adjusted(MARGIN, 0, -MARGIN, 0)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(room, flags, tr("Each model that you train is listed here."))

    def _lay_out(self) -> None:
        """Rows are made anew only if the list has changed."""
        runs = self._studio.runs
        wholes = {
            part.name: run.name for run in runs.all if run.parts for part in runs.parts_of(run)
        }
        names = [*(run.name for run in runs.listed), *runs.imported, *self._queue.names]
        layout = {name: wholes.get(name, "") for name in names}
        if list(layout.items()) == list(self._layout.items()):
            return
        # This can run inside a row's own signal, after which Qt still uses that row.
        former = self.invisibleRootItem().takeChildren()
        QTimer.singleShot(0, self, former.clear)
        self._layout = layout
        self.rows = {}
        for name, whole in layout.items():
            self.rows[name] = (
                QTreeWidgetItem(self.rows[whole]) if whole in self.rows else QTreeWidgetItem(self)
            )
        self.setRootIsDecorated(bool(wholes))

    def _fill(self) -> None:
        with QSignalBlocker(self):
            self._lay_out()
            for name, row in self.rows.items():
                self._describe(row, name)
        self._follow_current()

    def _follow_current(self) -> None:
        runs = self._studio.runs
        if runs.current in self.rows and self.currentItem() is not self.rows[runs.current]:
            with QSignalBlocker(self):
                self.setCurrentItem(self.rows[runs.current])
        run = runs.named(runs.current)
        is_free = runs.current in runs.names and runs.current not in self._queue.names
        is_resumable = run is not None and run.is_resumable and run.status != "diverged"
        self.commands["rename"].setEnabled(is_free)
        self.commands["duplicate"].setEnabled(run is not None and run.settings.model in trainable())
        self.commands["further"].setEnabled(is_free and is_resumable)
        self.commands["delete"].setEnabled(is_free)
        self.commands["mix"].setEnabled(bool(self._studio.document.project))

    def _describe(self, item: QTreeWidgetItem, name: str) -> None:
        studio = self._studio
        run = studio.runs.named(name)
        if run:
            item.setExpanded(studio.runs.is_unfolded(run))
            status = "" if run.status == "finished" else tr(STATUSES[run.status])
        else:
            status = tr("imported") if name in studio.runs.imported else tr("waiting")
        remarks = join_list(filter(None, [str(run.subset) if run else "", status]))
        item.setText(0, f"{name} ({remarks})" if remarks else name)
        item.setData(0, _NAME, name)
        item.setIcon(
            0, _swatch(theme.run_colour(studio.runs.colour_number(name))) if run else QIcon()
        )
        state = Qt.CheckState.Checked if studio.runs.is_ticked(name) else Qt.CheckState.Unchecked
        # As a number, since PySide 6.8 would store the name in a form that Qt reads as unticked.
        item.setData(0, Qt.ItemDataRole.CheckStateRole, state.value if run else None)

    def viewportEvent(self, event: QEvent) -> bool:
        """A row's tooltip is made only when it is wanted, since there may be hundreds."""
        if isinstance(event, QHelpEvent) and (row := self.itemAt(event.pos())):
            details = self._details(row.data(0, _NAME))
            with QSignalBlocker(self):
                row.setToolTip(0, details and tooltip(details))
        return super().viewportEvent(event)

    def _details(self, name: str) -> str:
        studio = self._studio
        if not (run := studio.runs.named(name)):
            imported = studio.runs.imported.get(name)
            return imported.path if imported else ""
        settings = record.labelled(Training, record.used_settings(run))
        details = [f"{label}: {value}" for label, value in settings]
        if run.start and (corpus := studio.document.corpus):
            details.append(record.start_summary(corpus, run.start))
        return "; ".join([*details, *run.notes, *record.repeat_caveats(run)])

    def _tick(self) -> None:
        ticked = [
            name for name, row in self.rows.items() if row.checkState(0) == Qt.CheckState.Checked
        ]
        self._studio.runs.tick_only(ticked)

    def _fold(self, row: QTreeWidgetItem) -> None:
        if run := self._studio.runs.named(row.data(0, _NAME)):
            self._studio.runs.unfold(run, row.isExpanded())

    def _choose(self, row: QTreeWidgetItem | None) -> None:
        if row and (name := row.data(0, _NAME)) in self._studio.runs.names:
            self._studio.runs.choose(name)

    def _rename(self) -> None:
        old = self._studio.runs.current
        if new := dialogs.ask_text(self, tr("A new name for {run}:", run=old), old):
            try:
                self._studio.runs.rename(old, new, self._queue.names)
            except StudioError as error:
                self._studio.messages.complain(error)

    def _duplicate(self) -> None:
        studio = self._studio
        run = studio.runs.named(studio.runs.current)
        if run and (corpus := studio.document.corpus):
            size = (corpus.training_in(run.subset).words, corpus.vocabulary.size)
            start = run.start.source if run.start else None
            self.duplicated.emit(given_settings(run.settings, *size), run.subset, start)
            studio.messages.tell(
                tr(
                    "The model panel now has the settings of {run}. Change them, and click Train.",
                    run=run.name,
                )
            )

    def _train_further(self) -> None:
        if run := self._studio.runs.named(self._studio.runs.current):
            finished = run.status == "finished"
            question = (
                tr("How many more epochs?")
                if finished
                else tr("The run goes on to its end. How many epochs beyond that?")
            )
            suggested = (run.settings.epochs or 1) if finished else 0
            more = dialogs.ask_number(self, question, suggested, min(suggested, 1), 10_000)
            if more is not None:
                self._queue.train_further(run, more)

    def _mix(self) -> None:
        studio = self._studio
        project = studio.document.project
        able = [
            run
            for run in studio.runs.ticked
            if run.reads_left and run.predictor.reads_context and not studio.runs.is_live(run)
        ]
        neural = [run for run in able if run.learns]
        counted = [run for run in able if not run.learns and not run.parts]
        if not (neural and counted and project):
            studio.messages.complain(
                tr(
                    "A mixture needs an NPLM or transformer run, and an n-gram run. Train both, and tick them."
                )
            )
            return
        weight = None
        if not len(project.corpus.heldout):
            question = tr(
                "No text is held out to fit the weight on. The network's share, in percent:"
            )
            percent = dialogs.ask_number(self, question, 50, 0, 100)
            if percent is None:
                return
            weight = percent / 100
        parts = (neural[-1].name, counted[-1].name)
        copy = project.copy()

        def done(run: RunRecord) -> None:
            if studio.document.project is project:
                studio.runs.add(run, taken=self._queue.names)
                studio.messages.tell(
                    tr(
                        "The mixture gives {run} a weight of {weight:.2f}.",
                        run=parts[0],
                        weight=run.weights["weight"][0],
                    )
                )

        studio.tasks.start(
            tr("Fitting the mixture"), lambda _: training.mix(copy, *parts, weight), done
        )
