"""One word over time: its charts, its table, its quotations, and its path on the map."""

from dataclasses import replace

from PySide6.QtWidgets import QTabWidget, QWidget

from wvstudio.analysis.change.trend import TrendRequest
from wvstudio.analysis.vectors.space import split_words
from wvstudio.gui.research.result_pane import ResultPane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import STRETCH, boxed, button, column, line_edit, row, stacked
from wvstudio.gui.widgets.lines_view import LinesView
from wvstudio.gui.widgets.plot import Plot
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds import trend
from wvstudio.kinds.job import Job
from wvstudio.kinds.trend import TrendResult


class TrendPane(ResultPane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, "trend", tr("Following the word"))
        self.word = line_edit(tr("A word or a phrase"))
        self.against = line_edit(
            tr("Words to measure its similarity to"), tr("similar to… (optional)")
        )
        self.start = button(tr("Show"), self._follow)
        self.charts = [
            Plot(studio, name)
            for name in (tr("Per million words"), tr("Distance from the start"), tr("Similarity"))
        ]
        self.table = Table(studio, tr("Over time"))
        self.intervals = Table(studio, tr("Intervals"))
        self.quotations = LinesView(studio)
        self.path = Plot(studio, tr("Path on the map"))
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
        self.path.chosen.connect(self._pick)

    def _pick(self, word: str) -> None:
        if self.shown and word not in (each.group for each in self.shown.findings.periods):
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
        self.make(lambda task: trend.find(Job(project, task.progress), request))

    def clear(self) -> None:
        super().clear()
        self._body.hide()

    def show_result(self, result: TrendResult) -> None:
        self.word.setText(result.request.word)
        self.against.setText(" ".join(result.request.against))
        for view, name in self._names.items():  # a view's name is proposed for its saved file
            view.setAccessibleName(f"{result.request.word} - {name}")
        contents = self.studio.document.contents
        table = trend.period_table(contents, result)
        self.introduce(f"{table.title}:", table.about)
        self.table.fill(table.columns, table.rows, stretch=4)
        intervals = trend.interval_table(result)
        self.intervals.fill(intervals.columns, intervals.rows)
        for view, chart in zip(self.charts, trend.measure_charts(contents, result), strict=False):
            view.show_chart(chart)
        self.charts[2].setVisible(bool(result.request.against))
        corpus = self.studio.document.corpus
        periods = trend.periods_of(corpus, result) if corpus else []
        self.quotations.show_lines(
            [
                replace(line, document=f"{each.group}:  {line.document}")
                for each in periods
                for line in each.lines
            ]
        )
        self.path.show_chart(trend.path_chart(contents, result))
        self._body.show()
