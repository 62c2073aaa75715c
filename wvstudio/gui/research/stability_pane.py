"""Retrains a run several times, and shows which of its findings hold."""

from wvstudio.analysis.research.stability import (
    REPEATS,
    RESAMPLING,
    Finding,
    Stability,
    check_stability,
)
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Latest, Task
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Choice,
    button,
    caption,
    column,
    line_edit,
    row,
    spin_box,
)
from wvstudio.gui.widgets.plot import Plot, Series
from wvstudio.gui.widgets.table import Table
from wvstudio.i18n import tr


class StabilityPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._repeating = Latest(studio.tasks, tr("Checking stability"))
        self.findings: list[Finding] = []
        self.repeats = spin_box(tr("Repeats"), 2, 200, REPEATS)
        self.resample = Choice(
            tr("What changes between repeats"),
            {key: tr(title) for key, title in RESAMPLING.items()},
        )
        self.start = button(tr("Check stability"), self._check)
        self.word = line_edit(tr("A word, or an axis such as: she - he"))
        self.others = line_edit(tr("Words to set against it; its neighbours if empty"))
        self.table = Table(studio, tr("Stability"))
        self.plot = Plot(studio, tr("Stability"), tr("Cosine"), "")
        self.plot.setMinimumHeight(220)
        results = row(self.table, self.plot)
        controls = row(
            self.start, caption(tr("Repeats"), self.repeats), self.repeats, self.resample, STRETCH
        )
        self.setLayout(
            column(
                controls, row(self.word, self.others), self.message, results, grow=results, margin=8
            )
        )
        self.word.setText(studio.picked)
        studio.picked_changed.connect(lambda: self.word.setText(studio.picked))
        studio.project_changed.connect(self._repeating.cancel)
        self.watch(
            self.word.textChanged,
            self.others.textChanged,
            studio.current_changed,
            studio.stability_checked,
        )

    def _check(self) -> None:
        studio = self.studio
        repeats = self.repeats.value()
        resample = self.resample.key
        corpus = studio.corpus
        run = studio.vector_run
        where = studio.where

        def done(found: Stability) -> None:
            studio.stabilities[run.identity] = found  # type: ignore[union-attr]
            studio.stability_checked.emit()

        if corpus and run:
            self._repeating.run(
                lambda task: check_stability(corpus, run, repeats, resample, where, task.progress),
                done,
            )

    def clear(self) -> None:
        self.findings = []
        self.table.empty()
        self.plot.show_series([])

    def refresh(self) -> None:
        run = self.studio.vector_run
        space = self.studio.space
        typed = self.word.text()
        others = self.others.text()
        self.start.setEnabled(bool(run) and run is not self.studio.live)
        if not run or not space:
            self.instead(tr("Train a model that has vectors first."))
            return
        if not (found := self.studio.stabilities.get(run.identity)):
            self.instead(
                tr(
                    "On a small text, much of a neighbour list is chance. This retrains {run} several times, to see what holds.",
                    run=run.name,
                )
            )
            return
        if not typed.strip():
            self.instead(tr("Click a word on the map, or type one here."))
            return

        def work(_: Task) -> tuple[list[Finding], str]:
            axis = space.axis(typed)
            words = space.words(others)
            if len(axis[0]) == 1 and not axis[1]:
                findings = found.pairs(axis[0][0], words) if words else found.neighbours(axis[0][0])
                return findings, tr(
                    "“Held in” is the share of repeats with the word among the ten nearest."
                )
            return found.on_axis(axis, words), tr(
                "“Held in” is the share of repeats with the word on the same side of the axis."
            )

        self.work(
            work,
            lambda result: self._show(
                tr("Stability of {words} in {run}", words=typed, run=run.name), *result
            ),
        )

    def _show(self, title: str, findings: list[Finding], meaning: str) -> None:
        self.findings = findings
        self.message.say(
            f"{meaning} {tr('The dot is the run itself, and the line holds 90% of the repeats.')}"
        )
        columns = [tr("Word"), tr("Held in"), tr("Cosine"), tr("90% interval")]
        rows = [
            [each.word, f"{each.share:.0%}", round(each.cosine, 3), each.interval]
            for each in findings
        ]
        self.table.fill(columns, rows)
        self.studio.findings[title] = [columns, *rows]
        series = []
        for place, each in enumerate(findings):
            colour = 0 if each.share >= 0.5 else 6
            series += [
                Series("", [each.low, each.high], [-place] * 2, colour),
                Series("", [each.cosine], [-place], colour, dots=True),
            ]
        self.plot.show_series(series)
        self.plot.name_rows([each.word for each in findings])
