"""Shows a result of any kind: its notes, charts and tables."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from wvstudio.charts import Chart, ResultTable
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import STRETCH, Label, Scrolling, boxed, column, row, tool_button
from wvstudio.gui.widgets.lines_view import QuotationDelegate, open_quotation
from wvstudio.gui.widgets.plot import Plot
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import GAP, MARGIN
from wvstudio.i18n import join_sentences, tr
from wvstudio.kinds.catalogue import kind_of
from wvstudio.training.results import AnyResult

_MOST_ROWS = 40  # a longer table scrolls, and makes only the rows in view
_MOST_WRAPPED_ROWS = 400
_LINES = 11  # of text: the least height of a chart, or of a table that scrolls
_LARGE_LINES = 21


class ResultView(QWidget):
    filled = Signal()
    row_chosen = Signal(int)  # in any table

    def __init__(self, studio: Studio, *, scrolls: bool = True) -> None:
        """Without `scrolls` it has its full height, for a page that scrolls as a whole."""
        super().__init__()
        self._studio = studio
        self._preparing = LatestTask(studio.tasks)
        self._state: object = None  # tells whether what is on show is out of date
        self.columns = 2  # how many charts stand side by side
        self._abreast = self.columns  # in the result on show
        self.make_tables: Callable[..., Sequence[ResultTable]] | None = None  # if not the kind's
        self.result: AnyResult | None = None
        self.notes = Label()
        self.plots: list[Plot] = []
        self.tables: list[Table] = []
        self._page = QWidget()
        self._holder = column(self._page)
        body = Scrolling(boxed(self._holder, "page")) if scrolls else self._holder
        self.setLayout(column(self.notes, body, grow=body))

    def show_result(self, result: AnyResult | None) -> None:
        """Its tables and charts may be slow to make, so they arrive from another thread."""
        contents = self._studio.document.contents.copy()
        notes = contents.outdated_notes(result) if result else []
        state = result and (result.revision, notes, contents.present_names(result))
        if state == self._state:
            return
        self._state = state
        self._preparing.cancel()
        self.notes.set_text(join_sentences(*notes))
        if not result:
            self._fill(None, [], [])
            return

        def failed(error: object) -> None:
            self._fill(None, [], [])
            self.notes.warn(error)

        kind = kind_of(result)
        make_tables = self.make_tables or kind.tables
        self._preparing.run(
            lambda _: (make_tables(contents, result), kind.charts(contents, result)),
            lambda parts: self._fill(result, *parts),
            failed,
        )

    def _fill(
        self, result: AnyResult | None, tables: Sequence[ResultTable], charts: Sequence[Chart]
    ) -> None:
        """A chart with a table's title stands beside it. Of the others, one row leads the page."""
        self.result = result
        self.plots = []
        self.tables = []
        page = column()
        page.setSpacing(MARGIN)
        figures = [(each.title, self._figure(each)) for each in charts if each.bounds() is not None]
        others = [each for title, each in figures if all(title != t.title for t in tables)]
        is_wide = any(each.is_wide for each in charts)
        self._abreast = 1 if is_wide else self.columns
        for table in (each for each in tables if each.rows or each.about):
            view = self._table(table)
            save = tool_button(tr("Save as CSV…"), view.save, role="link")
            heading = Label(table.title, bold=True)
            about = Label(table.about, muted=True)
            if is_wide and others:  # a figure for a paper comes before the small print
                page.addWidget(heading)
                self._add_figures(page, others[:1], stretch=100)
                page.addLayout(row(about, save, grow=about))
            else:
                page.addLayout(column(row(heading, save, grow=heading), about))
                self._add_figures(page, others[: self._abreast], stretch=100)
            if own := [each for title, each in figures if title == table.title]:
                figures.remove((table.title, own[0]))
                self._add_figures(page, [own[0], self._beside_its_chart(view)])
            else:
                page.addWidget(view, 1000 * (len(table.rows) > _MOST_ROWS))
            if not table.rows:
                view.hide()
                save.hide()
            self._add_figures(page, others[self._abreast :])
            others = []
        page.addStretch(1)
        page.setContentsMargins(0, 0, GAP, 0)
        self._page.hide()
        self._page.deleteLater()  # a click on it may still be under way
        self._page = boxed(page)
        self._holder.addWidget(self._page)
        self.filled.emit()

    def _beside_its_chart(self, table: Table) -> QLayout:
        return column(table, STRETCH)

    def _add_figures(self, page: QBoxLayout, figures: Sequence[QLayout], stretch: int = 0) -> None:
        for start in range(0, len(figures), self._abreast):
            line = row()
            for figure in figures[start : start + self._abreast]:
                line.addLayout(figure, 1)
            page.addLayout(line, stretch)

    def _file_name(self, title: str) -> str:
        """A view's accessible name is proposed for its saved file."""
        return f"{self.result.name} - {title}" if self.result else title

    def _figure(self, chart: Chart) -> QLayout:
        plot = Plot(self._studio, self._file_name(chart.title))
        plot.show_chart(chart)
        is_small = chart.has_axes and not chart.is_wide
        lines = max(_LINES if is_small else _LARGE_LINES, min(len(chart.rows), 60) + 5)
        plot.setMinimumHeight(lines * self.fontMetrics().height())
        plot.chosen.connect(self._pick_label)
        plot.quotation_chosen.connect(lambda *at: open_quotation(self._studio, *at))
        self.plots.append(plot)
        caption = Label(chart.about or chart.title, muted=True, role="small")
        caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        save = tool_button(plot.save_action.text(), plot.save_action.trigger, role="link")
        return column(
            plot, row(caption, save, grow=caption) if chart.is_wide else caption, grow=plot
        )

    def _table(self, table: ResultTable) -> Table:
        is_short = len(table.rows) <= _MOST_ROWS
        name = self._file_name(table.title)
        wraps = table.wraps and len(table.rows) <= _MOST_WRAPPED_ROWS
        view = Table(self._studio, name, shows_all=is_short, wraps=wraps)
        view.setMinimumHeight(_LINES * (1 + wraps) * self.fontMetrics().height())
        last = len(table.columns) - 1
        view.fill(table.columns, table.rows, stretch=last, ends_at_right=table.ends_at_right)
        view.selectionModel().currentRowChanged.connect(lambda now: self.row_chosen.emit(now.row()))
        if table.of_words:
            view.chosen.connect(self._pick)
        if table.quoted_at:
            self._link_quotations(view, table)
        self.tables.append(view)
        return view

    def _link_quotations(self, view: Table, table: ResultTable) -> None:
        """In a concordance a click chooses a line, so there it takes the label or a double click."""
        last = len(table.columns) - 1

        def read(index: QModelIndex) -> None:
            open_quotation(self._studio, *table.quoted_at[index.row()])

        if table.wraps:
            view.clicked.connect(read)
            view.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            view.clicked.connect(lambda index: read(index) if index.column() == last else None)
            view.doubleClicked.connect(read)
        if view.wordWrap():
            view.setItemDelegateForColumn(last, QuotationDelegate(view))

    def _pick(self, word: str) -> None:
        self._studio.words.pick(word, reveal=False)

    def _pick_label(self, label: str) -> None:
        """A label may also name a period."""
        corpus = self._studio.document.corpus
        if corpus is None or label in corpus.vocabulary.ids:
            self._pick(label)
