"""One word over time: its charts, its table, its quotations, and its path on the map."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QTabWidget, QWidget

from wvstudio.actions import groups
from wvstudio.analysis.change.trend import Trend, TrendRequest
from wvstudio.analysis.research.kinds import TrendResult
from wvstudio.analysis.vectors.space import split_words
from wvstudio.gui.map.canvas import MapCanvas
from wvstudio.gui.map.marks import Overlay
from wvstudio.gui.map.scene import Dots
from wvstudio.gui.research.chart_view import ChartView
from wvstudio.gui.research.result_pane import ResultPane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import STRETCH, boxed, button, column, line_edit, row, stacked
from wvstudio.gui.widgets.lines_view import LinesView
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.storage.reports.charts import trend_charts
from wvstudio.storage.reports.group_tables import intervals_table, trend_table
from wvstudio.storage.reports.older_labels import periods_of


class TrendPane(ResultPane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, "trend", tr("Following the word"))
        self.word = line_edit(tr("A word or a phrase"))
        self.against = line_edit(
            tr("Words to measure its similarity to"), tr("similar to… (optional)")
        )
        self.start = button(tr("Show"), self._follow)
        self.charts = [
            ChartView(studio, name)
            for name in (tr("Per million words"), tr("Distance from the start"), tr("Similarity"))
        ]
        self.table = Table(studio, tr("Over time"))
        self.intervals = Table(studio, tr("Intervals"))
        self.quotations = LinesView(studio)
        self.path = MapCanvas(studio, tr("Path on the map"))
        views: list[QWidget] = [*self.charts, self.table, self.intervals, self.path]
        self._names = {view: view.accessibleName() for view in views}
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        for page, title in (
            (self.table, tr("Neighbours")),
            (self.intervals, tr("Intervals")),
            (self.quotations, tr("Quotations")),
            (self.path, tr("Path on the map")),
        ):
            self.tabs.addTab(page, title)
        body = stacked(row(*self.charts), self.tabs)
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        self._body = boxed(body)
        controls = row(self.word, self.grouping, self.against, self.start)
        layout = column(controls, self.problem, self.message, self._body, STRETCH, margin=MARGIN)
        layout.setStretch(3, 1000)
        self.setLayout(layout)
        for field in (self.word, self.against):
            field.returnPressed.connect(self._follow)
            studio.document.opened.connect(field.clear, check_nargs=False)
        self.word.setText(studio.words.picked)
        studio.words.picked_changed.connect(lambda: self.word.setText(studio.words.picked))
        self.path.clicked.connect(self._pick)

    def _pick(self, word: str) -> None:
        if (
            self.shown
            and word in self.shown.findings.map_words[len(self.shown.findings.evidenced) :]
        ):
            self.studio.words.pick(word, reveal=False)

    def hint(self) -> str:
        return tr(
            "Type a word to see how its use changes from period to period. The documents need a column such as a year, or folders or file names that tell them apart."
        )

    def follow(self, word: str) -> None:
        self.word.setText(word)
        self._follow()

    def _follow(self) -> None:
        if not self.studio.document.project:
            return
        project = self.studio.document.project.copy()
        against = tuple(split_words(self.against.text()))
        request = TrendRequest(
            self.word.text(), self.grouping.by, self.grouping.period_width, against, self.run_name
        )
        self.make(lambda task: groups.find_trend(project, request, task.progress))

    def clear(self) -> None:
        super().clear()
        self._body.hide()

    def show_result(self, result: TrendResult) -> None:
        self.word.setText(result.request.word)
        self.against.setText(" ".join(result.request.against))
        for view, name in self._names.items():  # a view's name is proposed for its saved file
            view.setAccessibleName(f"{result.request.word} - {name}")
        table = trend_table(result)
        self.introduce(f"{table.title}:", table.about)
        self.table.fill(table.columns, table.rows, stretch=4)
        intervals = intervals_table(result)
        self.intervals.fill(intervals.columns, intervals.rows)
        for view, chart in zip(self.charts, [*trend_charts(result), None], strict=False):
            view.show_groups(chart)
        corpus = self.studio.document.corpus
        periods = periods_of(corpus, result) if corpus else []
        self.quotations.show_lines(
            [
                replace(line, document=f"{each.group}:  {line.document}")
                for each in periods
                for line in each.lines
            ]
        )
        self._show_path(result.findings, result.request.word)
        self._body.show()

    def _show_path(self, trend: Trend, word: str) -> None:
        steps = range(len(trend.evidenced) if trend.map_words else 0)
        self.path.following = True
        self.path.show_dots(
            Dots(trend.map_words, np.array(trend.map_points, np.float32).reshape(-1, 2))
        )
        self.path.show_overlay(
            Overlay(
                listed=steps,
                listed_meaning=tr("“{word}” in a period", word=word),
                arrows=list(zip(steps, steps[1:], strict=False)),
                arrows_meaning=tr("to the next period"),
            )
        )
