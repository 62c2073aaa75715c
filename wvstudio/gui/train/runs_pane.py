"""The list of runs: tick those that answer, choose one for the map, and manage them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QColor, QKeySequence
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from wvstudio.analysis.asking.language import mix
from wvstudio.errors import StudioError
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.training import TrainingQueue
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import tooltip
from wvstudio.gui.widgets.theme import theme
from wvstudio.i18n import tr
from wvstudio.models.catalogue import given_settings
from wvstudio.settings import Training
from wvstudio.storage.reports import record
from wvstudio.training.run import STATUSES, Run

_NAME = Qt.ItemDataRole.UserRole


class RunsPane(QListWidget):
    duplicated = Signal(object)  # settings for the model panel

    def __init__(self, studio: Studio, queue: TrainingQueue) -> None:
        super().__init__()
        self._studio = studio
        self._queue = queue
        self.setAccessibleName(tr("Runs"))
        self.setMinimumHeight(50)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.commands: dict[str, QAction] = {}
        for key, text, slot, shortcut in (
            ("rename", tr("Rename run…"), self._rename, QKeySequence("F2")),
            ("duplicate", tr("Duplicate with changes"), self._duplicate, QKeySequence()),
            ("further", tr("Train further…"), self._train_further, QKeySequence()),
            ("mix", tr("Mix NPLM and n-gram"), self._mix, QKeySequence()),
            (
                "delete",
                tr("Delete run"),
                lambda: studio.delete(studio.current),
                QKeySequence(QKeySequence.StandardKey.Delete),
            ),
        ):
            self.commands[key] = action = QAction(text, self, shortcut=shortcut)
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(slot)
            self.addAction(action)
        for signal in (studio.runs_changed, studio.current_changed, queue.changed, theme.changed):
            signal.connect(self._fill)
        self.itemChanged.connect(self._tick)
        self.currentRowChanged.connect(self._choose)
        self._fill()

    def _fill(self) -> None:
        """Items are reused, since this can run inside one of their own signals."""
        studio = self._studio
        queue = self._queue
        names = list(dict.fromkeys([*studio.names, *queue.names]))
        self.blockSignals(True)
        while self.count() > len(names):
            self.takeItem(self.count() - 1)
        for place, name in enumerate(names):
            self._describe(self.item(place) or QListWidgetItem(self), name)
        self.setCurrentRow(names.index(studio.current) if studio.current in names else -1)
        self.blockSignals(False)
        run = studio.run(studio.current)
        free = studio.current not in queue.names
        self.commands["rename"].setEnabled(bool(run) and free)
        self.commands["duplicate"].setEnabled(bool(run and not run.parts))
        self.commands["further"].setEnabled(
            bool(run and run.learns and run.status != "diverged") and free
        )
        self.commands["delete"].setEnabled(studio.current in studio.names and free)
        self.commands["mix"].setEnabled(bool(studio.project))

    def _describe(self, item: QListWidgetItem, name: str) -> None:
        studio = self._studio
        run = self._studio.run(name)
        if run:
            status = "" if run.status == "finished" else tr(STATUSES[run.status])
            details = [
                f"{label}: {value}"
                for label, value in record.labelled(Training, record.used_settings(run))
            ]
            item.setToolTip(tooltip("; ".join([*details, *run.notes, *record.repeat_caveats(run)])))
        else:
            status = tr("imported") if name in studio.imported else tr("waiting")
            item.setToolTip("")
        item.setText(f"{name} ({status})" if status else name)
        item.setData(_NAME, name)
        item.setData(
            Qt.ItemDataRole.DecorationRole,
            QColor(theme.series(studio.colour_number(name))) if run else None,
        )
        state = Qt.CheckState.Checked if studio.is_ticked(name) else Qt.CheckState.Unchecked
        item.setData(Qt.ItemDataRole.CheckStateRole, state if run else None)

    def _tick(self) -> None:
        items = [self.item(place) for place in range(self.count())]
        self._studio.tick_only(
            [item.data(_NAME) for item in items if item.checkState() == Qt.CheckState.Checked]
        )

    def _choose(self, place: int) -> None:
        if place >= 0 and (name := self.item(place).data(_NAME)) in self._studio.names:
            self._studio.choose(name)

    def _rename(self) -> None:
        old = self._studio.current
        if new := dialogs.ask_text(self, tr("A new name for {run}:", run=old), old):
            try:
                self._studio.rename(old, new, self._queue.names)
            except StudioError as error:
                self._studio.complain(error)

    def _duplicate(self) -> None:
        if (run := self._studio.run(self._studio.current)) and (corpus := self._studio.corpus):
            self.duplicated.emit(
                given_settings(run.settings, corpus.training.words, corpus.vocabulary.size)
            )
            self._studio.tell(
                tr(
                    "The model panel now has the settings of {run}. Change them, and click Train.",
                    run=run.name,
                )
            )

    def _train_further(self) -> None:
        if run := self._studio.run(self._studio.current):
            finished = run.status == "finished"
            question = (
                tr("How many more epochs?")
                if finished
                else tr("The run goes on to its end. How many epochs beyond that?")
            )
            more = dialogs.ask_number(
                self, question, run.settings.epochs * finished, int(finished), 10_000
            )
            if more is not None:
                self._queue.train_further(run, more)

    def _mix(self) -> None:
        studio = self._studio

        def latest(model: str) -> Run | None:
            runs = [
                run
                for run in studio.ticked
                if run.settings.model == model and run is not studio.live
            ]
            return runs[-1] if runs else None

        neural = latest("nplm")
        counted = latest("ngram")
        corpus = studio.corpus
        if not (neural and counted and corpus):
            studio.complain(
                tr("A mixture needs an NPLM run and an n-gram run. Train both, and tick them.")
            )
            return
        percent = None
        if not len(corpus.heldout):
            percent = dialogs.ask_number(
                self,
                tr("No text is held out to fit the weight on. The NPLM's share, in percent:"),
                50,
                0,
                100,
            )
            if percent is None:
                return

        def done(run: Run) -> None:
            if studio.corpus is corpus:
                studio.add_run(run.renamed(studio.free_name(run.name, self._queue.names)))
                studio.tell(
                    tr(
                        "The mixture gives {run} a weight of {weight:.2f}.",
                        run=neural.name,
                        weight=run.weights["weight"][0],
                    )
                )

        weight = None if percent is None else percent / 100
        studio.tasks.start(
            tr("Fitting the mixture"),
            lambda _: mix(corpus, neural, counted, "mixture", weight),
            done,
        )
