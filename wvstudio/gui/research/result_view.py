"""Shows a result of any kind: its notes, charts and tables."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from wvstudio.charts import Chart, ResultTable
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import STRETCH, Label, Scrolling, boxed, column, tooltip
from wvstudio.gui.widgets.plot import Plot
from wvstudio.gui.widgets.table import Table
from wvstudio.kinds.catalogue import kind_of
from wvstudio.training.results import AnyResult

_MOST_ROWS = 15  # a longer table scrolls, and makes only the rows in view
_CHART_LINES = 12  # a chart's height, in lines of text


class ResultView(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._preparing = LatestTask(studio.tasks)
        self._shown: object = None  # tells whether what is on show is out of date
        self.notes = Label(muted=True)
        self.plots: list[Plot] = []
        self.tables: list[Table] = []
        self._scrolling = Scrolling(QWidget())
        self.setLayout(column(self.notes, self._scrolling, grow=self._scrolling))

    def show_result(self, result: AnyResult | None) -> None:
        """Its tables and charts may be slow to make, so they arrive from another thread."""
        contents = self._studio.document.contents.copy()
        notes = contents.outdated_notes(result) if result else []
        state = result and (result.revision, notes, contents.present_names(result))
        if state == self._shown:
            return
        self.show_parts([], [])
        self._shown = state
        self.notes.set_text(" ".join(notes))
        if result:
            kind = kind_of(result)
            self._preparing.run(
                lambda _: (kind.tables(contents, result), kind.charts(contents, result)),
                lambda parts: self._lay_out(*parts),
                self.notes.warn,
            )

    def show_parts(self, tables: Sequence[ResultTable], charts: Sequence[Chart]) -> None:
        """For tables and charts that come from no result."""
        self._preparing.cancel()
        self._shown = None
        self.notes.set_text("")
        self._lay_out(tables, charts)

    def _lay_out(self, tables: Sequence[ResultTable], charts: Sequence[Chart]) -> None:
        """The first table's words lead, since they say what was found. The charts come next."""
        self.plots = []
        self.tables = []
        grid = QGridLayout()
        for number, chart in enumerate(each for each in charts if each.bounds() is not None):
            plot = self._plot(chart)
            heading = Label(chart.title, bold=True)
            grid.addLayout(column(heading, plot, grow=plot), *divmod(number, 2))
        items: list[QWidget | QGridLayout] = []
        for number, table in enumerate(tables):
            if table.rows or table.about:
                items += [Label(table.title, bold=True), Label(table.about, muted=True)]
            items += [grid] * (number == 0) + ([self._table(table)] if table.rows else [])
        self._scrolling.setWidget(boxed(column(*(items or [grid]), STRETCH), "page"))

    def _plot(self, chart: Chart) -> Plot:
        plot = Plot(self._studio, chart.title)
        plot.show_chart(chart)
        plot.setToolTip(tooltip(chart.about) if chart.about else "")
        lines = max(_CHART_LINES, min(len(chart.rows), 60) + 5)
        plot.setMinimumHeight(lines * self.fontMetrics().height())
        plot.chosen.connect(self._pick_label)
        self.plots.append(plot)
        return plot

    def _table(self, table: ResultTable) -> Table:
        is_short = len(table.rows) <= _MOST_ROWS
        view = Table(self._studio, table.title, shows_all=is_short)
        view.fill(table.columns, table.rows, stretch=len(table.columns) - 1)
        if not is_short:
            view.setMinimumHeight(_MOST_ROWS * view.rowHeight(0))
        if table.of_words:
            view.chosen.connect(self._pick)
        self.tables.append(view)
        return view

    def _pick(self, word: str) -> None:
        self._studio.words.pick(word, reveal=False)

    def _pick_label(self, label: str) -> None:
        """A label may also name a period."""
        corpus = self._studio.document.corpus
        if corpus is None or label in corpus.vocabulary.ids:
            self._pick(label)
