"""The table of runs, with each one's held-out figure, size and time."""

from PySide6.QtWidgets import QApplication

from wvstudio.actions import record
from wvstudio.analysis import metrics
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import STRETCH, Label, column, row, tool_button
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr


class FiguresPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.table = Table(studio, tr("Table of runs"))
        self.methods = Label()
        copy = tool_button(
            tr("Copy the methods paragraph"),
            lambda: QApplication.clipboard().setText(self.methods.text()),
        )
        self.table.setMinimumHeight(170)
        self.setLayout(
            column(
                self.table,
                self.message,
                self.methods,
                row(copy, STRETCH),
                grow=self.table,
                margin=MARGIN,
            )
        )
        self.table.chosen.connect(studio.runs.choose)
        self.watch(studio.runs.changed, studio.runs.current_changed)

    def clear(self) -> None:
        self.table.empty()
        self.methods.set_text("")

    def refresh(self) -> None:
        project = self.studio.document.project
        if not project or not project.runs:
            self.show_placeholder(
                tr("Train some models, and their figures appear here side by side.")
            )
            return
        corpus = project.corpus
        chosen = self.studio.runs.named(self.studio.runs.current) or project.runs[-1]
        self.table.fill(
            metrics.table_columns(), [metrics.table_row(run) for run in project.listed()]
        )
        self.methods.set_text(record.methods_paragraph(corpus, chosen))
        self.message.set_text(
            tr(
                "All are measured on the held-out text. Lower perplexity and loss are better. Compare only within a column: a model that sees both sides has an easier task."
            )
            if len(corpus.heldout)
            else tr("Nothing is held out.")
        )
        if waiting := next((run for run in project.runs if "heldout" not in run.metrics), None):
            self.work(
                lambda task: metrics.heldout_metric(corpus, waiting, task.check), self.invalidate
            )
