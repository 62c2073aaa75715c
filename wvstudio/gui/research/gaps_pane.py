"""The scoreboard: all runs fill the same blanks, and two can be set side by side."""

from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import STRETCH, Choice, Label, boxed, button, column, row
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds import gaps
from wvstudio.kinds.gaps import GapsRequest, GapsResult
from wvstudio.kinds.job import Job


class GapsPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._scoring = LatestTask(studio.tasks, tr("Scoring"))
        self._shown: GapsResult | None = None
        self.start = button(tr("Score on the held-out text"), lambda: self._score(None))
        self.other = button(tr("Score on another text…"), self._choose_text)
        self.table = Table(studio, tr("Scoreboard"), shows_all=True)
        self.rivals = [
            Choice(tr("The first side"), narrow=True),
            Choice(tr("The second side"), narrow=True),
        ]
        self.examples = Table(studio, tr("Where two runs disagree"), wraps=True)
        self.examples.setMinimumHeight(170)
        heading = Label(tr("Where two runs disagree"), bold=True)
        hint = Label(
            tr("Click a blank to ask it. A long sentence is cut short, so its answer may differ."),
            muted=True,
        )
        self._pair = boxed(
            column(heading, row(*self.rivals), self.examples, hint, grow=self.examples)
        )
        controls = row(self.start, self.other, STRETCH)
        layout = column(controls, self.message, self.table, self._pair, STRETCH, margin=MARGIN)
        layout.setStretchFactor(self._pair, 100)
        self.setLayout(layout)
        for choice in self.rivals:
            choice.on_change(self._show_examples)
        self.examples.chosen.connect(studio.question.ask)
        studio.document.opened.connect(self._scoring.cancel)
        self.watch(studio.results.changed, studio.runs.changed)

    def _choose_text(self) -> None:
        if paths := dialogs.ask_open(self, tr("Open a text")):
            self._score(paths[0])

    def _score(self, text: str | None) -> None:
        studio = self.studio
        if not studio.document.project:
            return
        project = studio.document.project.copy()
        request = GapsRequest(text)

        notes: list[str] = []

        def done(result: GapsResult) -> None:
            studio.results.add(result)
            if notes:
                studio.messages.tell("\n".join(notes))

        self._scoring.run(
            lambda task: gaps.find(Job(project, task.progress, warn=notes.extend), request),
            done,
            self.message.warn,
        )

    def clear(self) -> None:
        self._shown = None
        self.table.empty()
        self.table.hide()
        self.examples.empty()
        self._pair.hide()

    def refresh(self) -> None:
        contents = self.studio.document.contents
        self.other.setEnabled(bool(contents.runs))
        has_heldout = bool(contents.corpus and len(contents.corpus.heldout))
        self.start.setEnabled(bool(contents.runs) and has_heldout)
        result = self.studio.results.shown("gaps")
        if not result and contents.runs and not has_heldout:
            self.show_placeholder(
                tr("No text is held out, so there are no blanks to score. Give a text.")
            )
            return
        if not result:
            self.show_placeholder(
                tr(
                    "Train some models, and score them here: each fills the same blanks, in text that it has never seen."
                )
            )
            return
        table = gaps.score_table(contents, result)
        notes = [table.about, *contents.outdated_notes(result)]
        scored = {source.identity for source in result.sources}
        if newer := [
            run.name
            for run in contents.runs
            if run.identity not in scored and run.predictor.fills_blanks
        ]:
            notes.append(tr("Score again to add: {names}.", names=", ".join(newer)))
        self.message.set_text(" ".join(notes))
        self.table.fill(table.columns, table.rows)
        self.table.show()

        options = {
            str(place): score.label for place, score in gaps.scores_of(contents, result).items()
        }
        best = gaps.best_two(contents, result)
        for choice, place in zip(self.rivals, best, strict=False):
            stays = result is self._shown and choice.key in options
            choice.offer(options, choice.key if stays else str(place))
        self._shown = result if len(best) == 2 else None
        self._pair.setVisible(len(best) == 2)
        self._show_examples()

    def _show_examples(self) -> None:
        if self._shown:
            first, second = (int(choice.key) for choice in self.rivals)
            table = gaps.disagreement_table(
                self.studio.document.contents, self._shown, first, second
            )
            self.examples.fill(table.columns, table.rows)
