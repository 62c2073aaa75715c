"""Scores the chosen vectors on a similarity or analogy file."""

import os

from wvstudio.analysis.research.evaluation import Evaluation, evaluate
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import STRETCH, Label, button, column, row
from wvstudio.gui.widgets.table import Table
from wvstudio.i18n import tr
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set


class EvaluationPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, tr("Scoring"))
        self._path = ""
        self.choose = button(tr("Choose a test file…"), self._choose)
        self.summary = Label(bold=True)
        self.sections = Table(studio, tr("Sections"))
        self.misses = Table(studio, tr("The worst misses"))
        self.setLayout(
            column(
                row(self.choose, STRETCH),
                self.message,
                self.summary,
                self.sections,
                self.misses,
                margin=8,
            )
        )
        self.watch(studio.current_changed)

    def _choose(self) -> None:
        if paths := dialogs.ask_open(self, tr("Choose a test file…")):
            self._path = paths[0]
            self.invalidate()

    def clear(self) -> None:
        self.summary.say("")
        self.sections.hide()
        self.misses.empty()

    def refresh(self) -> None:
        space = self.studio.space
        path = self._path
        if not space:
            self.instead(tr("Train a model that has vectors, or open a vector file."))
        elif not path:
            self.instead(
                tr(
                    "A test file has two words and a similarity score on each line, or the four words of an analogy."
                )
            )
        else:
            title = f"{space.name}: {os.path.basename(path)}"
            self.instead(title)
            self.work(
                lambda task: evaluate(
                    space.embeddings, read_evaluation_set(path), progress=task.progress
                ),
                lambda found: self._show(title, found),
            )

    def _show(self, title: str, found: Evaluation) -> None:
        self.summary.say(found.summary)
        columns = [tr("Section"), tr("Score"), tr("Covered"), tr("Total")]
        rows = [
            [name, "" if value is None else value, covered, total]
            for name, value, covered, total in found.sections
        ]
        self.sections.fill(columns, rows)
        self.sections.setVisible(len(rows) > 1)
        self.misses.fill([tr("The worst misses"), tr("Expected"), tr("Found")], found.misses)
        self.studio.findings[title] = [
            columns,
            [found.summary, found.value, found.covered, found.total],
            *rows,
        ]
