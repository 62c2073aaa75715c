"""The table of documents, with its filter and the reader."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QSizePolicy, QSplitter

from wvstudio.actions import concepts, documents
from wvstudio.analysis.vectors.document_scores import Scores
from wvstudio.charts import LazyRows
from wvstudio.errors import StudioError
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.messages import Buttons
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.gui.text.column_menu import ColumnMenu
from wvstudio.gui.text.document_filter import DocumentFilter
from wvstudio.gui.text.reader import Reader
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Label,
    boxed,
    column,
    line_edit,
    menu_button,
    row,
    show_titles,
    tool_button,
)
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import GAP, MARGIN
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.document_edit import DocumentEdit
from wvstudio.text.documents.conditions import copy_column_name, negated
from wvstudio.text.documents.copies import copies_among
from wvstudio.text.documents.dates import DATE_ORDERS
from wvstudio.text.documents.name_columns import suggest_pattern
from wvstudio.text.documents.table import OWN_COLUMNS, DocumentTable

_LONGEST_CELL = 60  # characters
_BOOK_WORDS = 10_000  # a lone document of this length is worth dividing


@dataclass(frozen=True)
class _Advice:
    """The one next step that the documents call for."""

    text: str
    actions: Buttons


_Found = tuple[DocumentTable, str, _Advice, Scores | StudioError | None]  # the str is its summary


class DocumentsPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.shown: DocumentTable | None = None
        self._filtered: Corpus | None = None  # the corpus that the filter is for
        self._sort = ("", False)  # a column, and whether it descends
        self._sorts_by_measure = False
        self._advice = _Advice("", {})
        self.columns = ColumnMenu(self, studio)
        self.filter = DocumentFilter()
        self.select = tool_button(
            tr("Select these"), self._select, tr("Train on and analyse only these")
        )
        self.leave_out = tool_button(tr("Leave these out"), self._leave_out)
        self.label = tool_button(
            tr("Label these…"), self._label, tr("Pool them into a named group")
        )
        self.export = tool_button(tr("Save as CSV…"), self._export)
        self.concept = line_edit(
            tr("A concept to score each document on: words, phrases, wildcards or a saved list"),
            tr("Score on a word or a list…"),
        )
        self.scored = Label(muted=True)
        self._scores: tuple[object, Scores | None] = ((), None)  # and what they were made from
        self.advice = Label()
        self.answers = [tool_button(tr("Close"), partial(self._answer, n)) for n in range(3)]
        self._advice_bar = boxed(
            row(self.advice, *self.answers, grow=self.advice, margin=GAP), "notice"
        )
        self.table = Table(studio, tr("Documents"))
        self.reader = Reader(studio)
        body = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        body.addWidget(self.table)
        body.addWidget(self.reader)
        body.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        body.setSizes([1000, 800])
        typing = row(self.filter, self.select, self.leave_out, self.label, grow=self.filter)
        self._filtering = boxed(column(row(self.filter.kept, STRETCH), typing))
        tools = row(
            self.message,
            self.concept,
            menu_button(tr("Columns and chapters"), self.columns),
            self.export,
        )
        tools.setStretch(0, 3)
        tools.setStretch(1, 2)
        # The advice comes and goes as a filter is typed, so it must not move the filter.
        parts = (tools, self.scored, self._filtering, self._advice_bar, body)
        self.setLayout(column(*parts, grow=body, margin=MARGIN))

        self.table.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.table.selectionModel().currentRowChanged.connect(self._read)
        self.watch(
            self.filter.changed, studio.documents.selection_changed, studio.documents.table_changed
        )

        self.concept.editingFinished.connect(self._score)
        self.concept.textEdited.connect(lambda text: None if text else self._score())
        self.watch(studio.documents.scored_changed)
        for signal in (
            studio.words.lists_changed,
            studio.runs.current_changed,
            studio.runs.changed,
        ):
            signal.connect(self._rescore)

    def _score(self) -> None:
        self.concept.setModified(False)
        self.studio.documents.score_on(self.concept.text())

    def _rescore(self) -> None:
        if self.studio.document.view.scored and self._scoring != self._scores[0]:
            self.invalidate()

    @property
    def _scoring(self) -> tuple[object, ...]:
        """All that the scores depend on."""
        document, runs = self.studio.document, self.studio.runs
        source = runs.vector_source if runs.own_source_name else None
        lists = dict(self.studio.words.lists)
        return (document.corpus, document.view.scored, lists, source and source.revision)

    def clear(self) -> None:
        self._scores = ((), None)
        self.shown = None
        self.table.empty()
        self._enable()

    def refresh(self) -> None:
        corpus = self.studio.document.corpus
        if not corpus:
            return
        if corpus is not self._filtered:
            self._filtered = corpus
            self._sort = ("", False)
            self.filter.begin(corpus)
        self._filtering.setVisible(len(corpus.document_names) > 1)
        where = self._where
        sort, descending = self._sort
        contents, run = self.studio.document.contents.copy(), self.studio.runs.own_source_name
        typed, scoring = self.studio.document.view.scored, self._scoring
        known = self._scores[1] if self._scores[0] == scoring else None
        if not self.concept.isModified():
            self.concept.setText(typed)

        def work(task: Task) -> _Found:
            scores: Scores | StudioError | None = known
            if typed and not known:
                try:
                    scores = concepts.score_if_asked(contents, corpus, typed, run, task.progress)
                except StudioError as error:  # the table is of use without them
                    scores = error
            measures = scores.columns if isinstance(scores, Scores) else {}
            by = sort if sort in measures or not self._sorts_by_measure else ""
            table = DocumentTable.of(corpus, where, by, descending=descending, measures=measures)
            return table, table.summary(), self._advise(table), scores

        def done(found: _Found) -> None:
            table, summary, advice, scores = found
            if isinstance(scores, Scores):
                self._scores = (scoring, scores)
                self.scored.set_text(concepts.describe_scores(scores))
            else:
                self._scores = (scoring, None)
                self.scored.warn(scores or "")
            self._show(table, summary, advice)

        self.work(work, done)

    @property
    def _where(self) -> tuple[str, ...]:
        return (*self.studio.documents.where, *self.filter.clauses)

    def _advise(self, table: DocumentTable) -> _Advice:
        corpus = table.corpus
        edit = self.studio.documents.edit
        for doubtful in (each for each in table.columns.values() if each.is_ambiguous):
            orders = [each.order for each in doubtful.readings]
            answers = {
                tr(DATE_ORDERS[o]): partial(edit, DocumentEdit(date_order=o)) for o in orders
            }
            return _Advice(doubtful.doubt(), dict(answers))
        if copies := len(copies_among(corpus, table.ids)):
            leave_out = partial(self.studio.documents.narrow, f"{copy_column_name(corpus)}=no")
            told = tr(
                "Documents that are copies or near copies of others: {count:,}.", count=copies
            )
            return _Advice(told, {tr("Leave the copies out"): leave_out})
        if not corpus.edits and (pattern := suggest_pattern(corpus)):
            told = tr("The file names look like {pattern}.", pattern=pattern)
            return _Advice(told, {tr("Make columns of them…"): self.columns.from_names})
        if len(corpus.document_names) == 1 and corpus.word_count >= _BOOK_WORDS:
            return _Advice(
                tr("This text is one document. Divide it, to follow words through it."),
                {
                    tr("Divide into chapters"): partial(edit, DocumentEdit(chapters=True)),
                    tr("Divide into equal slices…"): self.columns.slice,
                },
            )
        return _Advice("", {})

    def _show(self, table: DocumentTable, summary: str, advice: _Advice) -> None:
        self.shown = table
        self._advice = advice
        self.advice.set_text(advice.text)
        show_titles(self.answers, list(advice.actions))
        self._advice_bar.setVisible(bool(advice.text))
        self.message.set_text(summary)
        titles = [
            tr("id"),
            tr("Document"),
            tr("Words|how many"),
            tr("Copy of"),
            *table.header[len(OWN_COLUMNS) :],
        ]
        sort, descending = self._sort
        if sort in table.header:
            titles[table.header.index(sort)] += " ▾" if descending else " ▴"
        self.table.fill(titles, LazyRows(len(table), partial(_cells, table)), saved=self._export)
        self._enable()
        if len(table) and not (self.reader.page and self.reader.page.document in table.ids):
            self.table.selectRow(0)

    def _enable(self) -> None:
        has_rows = bool(self.shown)
        for button in (self.select, self.leave_out):
            button.setEnabled(has_rows and bool(self.filter.clauses))
        self.label.setEnabled(has_rows and bool(self._where))
        self.export.setEnabled(has_rows)

    def _answer(self, index: int) -> None:
        list(self._advice.actions.values())[index]()

    def _sort_by(self, section: int) -> None:
        if self.shown:
            name = self.shown.header[section]
            self._sorts_by_measure = name in self.shown.measures
            is_descending_first = self._sorts_by_measure and self._sort[0] != name
            self._sort = (name, is_descending_first or self._sort == (name, False))
            self.refresh()

    def _read(self, index: QModelIndex) -> None:
        if self.shown and index.isValid():
            self.reader.open(int(self.shown.ids[index.row()]))

    def _select(self) -> None:
        self.studio.documents.narrow(*self.filter.clauses)
        self.filter.empty()

    def _leave_out(self) -> None:
        self.studio.documents.narrow(negated(self.filter.clauses))
        self.filter.empty()

    def _label(self) -> None:
        self.columns.label(self._where)

    def _export(self) -> None:
        table, contents = self.shown, self.studio.document.contents.copy()
        if table and (
            path := dialogs.ask_save(self, tr("Save the table"), tr("Documents"), {".csv": "CSV"})
        ):
            self.studio.write(path, lambda _: documents.export_table(contents, table, path))


def _cells(table: DocumentTable, index: int) -> list[object]:
    """A column's numbers are shown as they are written, or a year would be 1,946."""
    cells = table.row(index)
    own = len(table.own_columns)
    return cells[:own] + [" ".join(str(cell).split())[:_LONGEST_CELL] for cell in cells[own:]]
