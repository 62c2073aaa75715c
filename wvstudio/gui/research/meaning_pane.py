"""Search by meaning. While a pretrained model reads the passages, the text's own vectors answer."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QModelIndex, QTimer
from PySide6.QtWidgets import QStyledItemDelegate

from wvstudio.actions.searching import Search, SearchRequest
from wvstudio.analysis.vectors.passage_encoding import describe_pace
from wvstudio.charts import ResultTable
from wvstudio.errors import StudioError, download_would_mend
from wvstudio.gui.pane import Pane
from wvstudio.gui.research.examples import example_sentence
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.gui.widgets.controls import Choice, Label, column, line_edit, row, tool_button
from wvstudio.gui.widgets.lines_view import QuotationDelegate, open_quotation
from wvstudio.gui.widgets.table import Table, save_rows
from wvstudio.i18n import join_sentences, tr
from wvstudio.kinds import search
from wvstudio.kinds.job import Job
from wvstudio.training.project import ProjectData
from wvstudio.training.results import AnyResult

_PAUSE_MS = 350  # in typing, after which it searches
_COUNTS = (20, 50, 100)  # more rows of prose would be slow to lay out


@dataclass(frozen=True)
class _Answer:
    result: AnyResult | None
    table: ResultTable | None
    problem: StudioError | None = None  # in place of those two
    unread: Search | None = None  # one that waits for the model to read
    obstacle: StudioError | None = None  # which keeps the model from it


def _shown(project: ProjectData, result: AnyResult) -> _Answer:
    table = search.table(project, result, positions=False)
    shown = table.rows[: max(_COUNTS)]  # made here, off the main thread
    if len(shown) < len(table.rows):  # as in one that a command has kept
        cut = tr(
            "These are the first {shown} of {total:,} rows. The project has them all.",
            shown=len(shown),
            total=len(table.rows),
        )
        table = replace(table, about=join_sentences(table.about, cut))
    return _Answer(result, table)


def _answer(project: ProjectData, request: SearchRequest, task: Task) -> _Answer:
    wanted = Search(project, request)
    unread = obstacle = None
    if wanted.model:
        try:
            unread = wanted if len(wanted.unread()) else None
            if unread or request.like is None:
                wanted.encoder()
        except StudioError as error:
            unread, obstacle = None, error
    if unread or obstacle:
        request = replace(request, vectors="text")
    try:
        answer = _shown(project, search.find(Job(project, task.progress), request))
    except StudioError as error:
        answer = _Answer(None, None, error)
    return replace(answer, unread=unread, obstacle=obstacle)


class MeaningPane(Pane):
    """It searches as the user types, and so keeps a result only on request."""

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._is_blank = True
        self._like: int | None = None
        self._searched: object = None
        self._reading: Task | None = None
        self._being_read: object = None  # the model and the selection; they stay after a cancel
        self._table: ResultTable | None = None
        self.result: AnyResult | None = None
        self.query = line_edit(tr("What you are looking for, in your own words"))
        self.vectors = Choice(
            tr("Whose knowledge the search uses"),
            {"both": tr("Text and model"), "text": tr("This text"), "model": tr("The model")},
        )
        self.count = Choice(
            tr("How many passages are listed"),
            {str(count): tr("The best {count}", count=count) for count in _COUNTS},
        )
        self.keep = tool_button(tr("Keep this result"), self._keep)
        self.status = Label()
        self.go_on = tool_button(tr("Go on reading"), self._go_on, role="link")
        self.get_model = tool_button(tr("Get the model…"), studio.models.get_missing, role="link")
        self.heading = Label(bold=True)
        self.about = Label(muted=True)
        self.table = Table(studio, tr("Search by meaning"), wraps=True)
        self.table.setVerticalScrollMode(Table.ScrollMode.ScrollPerPixel)
        self._plain = QStyledItemDelegate(self.table)
        self._delegate = QuotationDelegate(self.table)
        self.like = tool_button(
            tr("Find its like"), self._find_chosen, tr("Search for passages like the chosen one")
        )
        self.save = tool_button(tr("Save as CSV…"), self.table.save, role="link")
        self.table.addAction(self.like.text()).triggered.connect(self._find_chosen)
        self.controls = row(self.query, self.vectors, self.count, self.keep, grow=self.query)
        self.setLayout(
            column(
                self.controls,
                row(self.status, self.go_on, self.get_model, grow=self.status),
                self.message,
                row(self.heading, self.like, self.save, grow=self.heading),
                self.about,
                self.table,
                grow=self.table,
            )
        )
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.invalidate)
        self.query.textEdited.connect(self._type)
        self.table.doubleClicked.connect(self._read)
        self.watch(self.query.returnPressed, self.vectors.activated, self.count.activated)
        self.watch(studio.runs.changed, studio.runs.current_changed)
        self.watch(studio.documents.selection_changed, studio.documents.table_changed)
        studio.models.arrived.connect(self._go_on)
        studio.document.opened.connect(self._forget, priority=1)
        self._forget()

    def _forget(self) -> None:
        self._stop_reading()
        self._is_blank = True
        self._like = self._searched = None
        self._tell("")
        self.clear()

    def clear(self) -> None:
        self._fill(_Answer(None, None))

    # What is asked.

    def search_for(self, query: str = "", *, like: int | None = None) -> None:
        self._is_blank = False
        self._like = like
        self.query.setText(query)
        self.invalidate()

    def show_kept(self, result: AnyResult) -> None:
        """As it was found, which needs no model."""
        request = result.request
        self.vectors.choose(request.vectors)
        self.studio.documents.select(request.where)
        self.search_for(request.query, like=request.like)
        if project := self.studio.document.project:
            self._searched = self._state()
            copy = project.copy()
            self.work(lambda _: _shown(copy, result), self._fill)

    def _type(self) -> None:
        self._like = None
        self._pause.start()

    def _find_chosen(self) -> None:
        if self.result and (index := self.table.currentIndex().row()) >= 0:
            self.search_for(like=int(self.result.findings.positions[index]))

    def _request(self) -> SearchRequest:
        studio = self.studio
        return SearchRequest(
            self.query.text().strip(),
            self._like,
            int(self.count.key),
            studio.runs.source_name,
            self.vectors.key if self.vectors.isVisibleTo(self) else "both",
            studio.documents.where,
        )

    def _state(self) -> object:
        source = self.studio.runs.vector_source if self.studio.runs.source_name else None
        return self._request(), source and source.revision, self.studio.document.corpus

    def refresh(self) -> None:
        self._pause.stop()
        project, run = self.studio.document.project, self.studio.runs.vector_run
        self.vectors.setVisible(bool(run and run.borrows_vectors))
        if project and self._is_blank:
            self._is_blank = False
            self.query.setText(example_sentence(self.studio))
        request = self._request()
        if not project or not (request.query or request.like is not None):
            self._searched = None
            self.show_placeholder(tr("Type some words that say what you are looking for."))
        elif self._state() != self._searched:  # or the list would jump back to its top
            self._searched = self._state()
            self.work(partial(_answer, project.copy(), request), self._take)

    def search_again(self) -> None:
        self._searched = None
        self.invalidate()

    # The model's reading.

    def _take(self, answer: _Answer) -> None:
        self._fill(answer)
        if answer.unread:
            self._start_reading(answer.unread)
        elif answer.obstacle or not self._reading:
            obstacle = answer.obstacle
            self._tell(str(obstacle or ""))
            self.get_model.setVisible(download_would_mend(obstacle))

    def _tell(self, status: str, *, is_stopped: bool = False) -> None:
        self.status.set_text(status, warning=not self._reading)
        self.go_on.setVisible(is_stopped)
        self.get_model.hide()

    def _tell_reading(self, pace: str = "") -> None:
        if self._reading and not self._reading.cancelled:
            reading = tr("The pretrained model reads the passages, once.")
            self._tell(
                join_sentences(reading, pace, tr("Meanwhile the text's own vectors answer."))
            )

    def _tell_stopped(self) -> None:
        stopped = tr("The pretrained model has not read all the passages.")
        meanwhile = tr("Meanwhile the text's own vectors answer.")
        self._tell(join_sentences(stopped, meanwhile), is_stopped=True)

    def _start_reading(self, wanted: Search) -> None:
        subject = (wanted.model, wanted.request.where, wanted.project.corpus)
        if subject == self._being_read:
            if not self._reading:
                self._tell_stopped()
            return
        self._stop_reading()
        studio, contents = self.studio, self.studio.document.contents

        def on_pace(seconds: float) -> None:
            studio.tasks.post(lambda: self._tell_reading(describe_pace(seconds)))

        def done(_: None) -> None:
            self._being_read = None
            self.search_again()

        def after() -> None:
            if studio.document.contents is contents:
                studio.document.edited()  # what was read is saved with the project
            if self._reading is task:
                self._reading = None
                self._tell_stopped() if self._being_read else self._tell("")

        self._being_read = subject
        task = self._reading = studio.tasks.start(
            tr("Reading the passages"),
            lambda task: wanted.read(task.progress, on_pace),
            done,
            after=after,
        )
        studio.document.edited()
        self._tell_reading()

    def _stop_reading(self) -> None:
        if self._reading:
            self._reading.cancel()
        self._reading = self._being_read = None

    def _go_on(self) -> None:
        self._being_read = None
        self.search_again()

    # The list.

    def _fill(self, answer: _Answer) -> None:
        self.result, self._table = answer.result, answer.table
        table = answer.table
        self.message.warn(answer.problem or "")
        self.heading.set_text(table.title if table else "")
        self.about.set_text(table.about if table else "")
        for each in (self.like, self.save):
            each.setVisible(bool(table and table.rows))
        self.keep.setEnabled(bool(table and table.rows))
        self.table.empty()
        if table and table.rows:
            last = len(table.columns) - 1
            self.table.setItemDelegateForColumn(last - 1, self._plain)  # it may have been the last
            self.table.setItemDelegateForColumn(last, self._delegate)
            whole = partial(save_rows, self.studio, self.table, table.columns, table.rows)
            self.table.fill(table.columns, table.rows[: max(_COUNTS)], stretch=last, saved=whole)
            self.table.selectRow(0)

    def _read(self, index: QModelIndex) -> None:
        if self._table:
            open_quotation(self.studio, *self._table.quoted_at[index.row()])

    def _keep(self) -> None:
        if self.result:
            self.studio.results.add_again(self.result)
            self.studio.messages.remarked.emit(tr("Kept under Results"))
