"""Retrains a run several times, and shows which of its findings hold."""

from dataclasses import replace

from wvstudio.analysis.research.stability import (
    REPEATS,
    RESAMPLING,
    Finding,
    Probe,
    StabilityRequest,
)
from wvstudio.charts import ResultTable
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask, Task
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Choice,
    button,
    caption,
    column,
    line_edit,
    row,
    spin_box,
    tool_button,
)
from wvstudio.gui.widgets.plot import Plot
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds import stability
from wvstudio.kinds.job import Job
from wvstudio.kinds.stability import StabilityResult


class StabilityPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._repeating = LatestTask(studio.tasks, tr("Checking stability"))
        self.findings: list[Finding] = []
        self.repeats = spin_box(tr("Repeats"), 2, 200, REPEATS)
        self.resample = Choice(
            tr("What changes between repeats"),
            {key: tr(title) for key, title in RESAMPLING.items()},
        )
        self.start = button(tr("Check stability"), self._check)
        self.word = line_edit(tr("A word, or an axis such as: she - he"))
        self.others = line_edit(tr("Words to set against it; its neighbours if empty"))
        self.keep = tool_button(
            tr("Add to the report"), self._keep, tr("Show this table in the report too")
        )
        self.table = Table(studio, tr("Stability"))
        self.plot = Plot(studio, tr("Stability"), tr("Cosine"), "")
        self.plot.setMinimumHeight(220)
        results = row(self.table, self.plot)
        controls = row(
            self.start, caption(tr("Repeats"), self.repeats), self.repeats, self.resample, STRETCH
        )
        self.setLayout(
            column(
                controls,
                row(self.word, self.others, self.keep),
                self.message,
                results,
                grow=results,
                margin=MARGIN,
            )
        )
        self.word.setText(studio.words.picked)
        studio.words.picked_changed.connect(lambda: self.word.setText(studio.words.picked))
        studio.document.opened.connect(self._forget)
        studio.results.revealed.connect(self._show_kept_probe)
        self.watch(
            self.word.textChanged,
            self.others.textChanged,
            studio.runs.current_changed,
            studio.results.changed,
        )

    def _forget(self) -> None:
        self._repeating.cancel()
        self.word.setText(self.studio.words.picked)
        self.others.clear()

    @property
    def _probe(self) -> Probe:
        return Probe(self.word.text().strip(), self.others.text().strip())

    @property
    def _result(self) -> StabilityResult | None:
        run = self.studio.runs.vector_run
        return self.studio.results.stability_of(run) if run else None

    def _show_kept_probe(self) -> None:
        if self._result and self._result.request.probes:
            probe = self._result.request.probes[-1]
            self.word.setText(probe.word)
            self.others.setText(probe.against)

    def _check(self) -> None:
        studio = self.studio
        run = studio.runs.vector_run
        if not (studio.document.project and run):
            return
        project = studio.document.project.copy()
        executor = studio.choices.executor
        probes = (self._probe,) if self._probe.word else ()
        request = StabilityRequest(probes, run.name, self.repeats.value(), self.resample.key)
        self._repeating.run(
            lambda task: stability.find(Job(project, task.progress, executor), request),
            studio.results.add,
            self.message.warn,
        )

    def _keep(self) -> None:
        if result := self._result:
            request = replace(result.request, probes=(*result.request.probes, self._probe))
            self.studio.results.add(result.revised(request=request))

    def clear(self) -> None:
        self.findings = []
        self.keep.setEnabled(False)
        self.table.empty()
        self.plot.show_series([])

    def refresh(self) -> None:
        run = self.studio.runs.vector_run
        result = self._result
        probe = self._probe
        self.start.setEnabled(bool(run) and not self.studio.runs.is_live(run))
        if not run:
            self.show_placeholder(tr("Train a model that has vectors first."))
            return
        if not result:
            self.show_placeholder(
                tr(
                    "On a small text, much of a neighbour list is chance. This retrains {run} several times, to see what holds.",
                    run=run.name,
                )
            )
            return
        if not probe.word:
            self.show_placeholder(tr("Click a word on the map, or type one here."))
            return
        contents = self.studio.document.contents.copy()

        def work(_: Task) -> tuple[list[Finding], ResultTable]:
            assert contents.corpus
            findings = result.findings.look(contents.corpus, probe)
            return findings, stability.table(contents, result, probe, findings)

        def done(found: tuple[list[Finding], ResultTable]) -> None:
            self.keep.setEnabled(probe not in result.request.probes)
            self._show(*found, contents.outdated_notes(result))

        self.work(work, done)

    def _show(self, findings: list[Finding], table: ResultTable, notes: list[str]) -> None:
        self.findings = findings
        chart = stability.chart(self._probe, findings)
        self.message.set_text(" ".join([*notes, table.about, chart.about]))
        self.table.fill(table.columns, table.rows)
        self.plot.show_chart(chart)
