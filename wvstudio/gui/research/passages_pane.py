"""Where the text says something: every hit of some exact words, or the nearest in meaning."""

from wvstudio.analysis.asking.hits import SORTS, LinesRequest, passage_at
from wvstudio.gui.research.examples import CONCEPT_HELP, example_word, typed_pick
from wvstudio.gui.research.grouping_choice import GroupingChoice
from wvstudio.gui.research.meaning_pane import MeaningPane
from wvstudio.gui.research.result_pane import ResultPane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.buttons import Segments
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Choice,
    boxed,
    column,
    line_edit,
    row,
    tool_button,
)
from wvstudio.gui.widgets.lines_view import LinesView
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds import lines
from wvstudio.kinds.groups import GROUP_PREFIX
from wvstudio.text.documents.column import GROUP
from wvstudio.text.documents.conditions import clause
from wvstudio.training.results import AnyResult


class PassagesPane(ResultPane):
    """It searches as the user types, and so keeps a result only on request."""

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, "lines", lines.find, "")
        self._searched: LinesRequest | None = None
        self.phrase = line_edit(
            tr(CONCEPT_HELP),
            tr("a word, a phrase, energ*, or a list: oil, gas"),
        )
        self.grouping = GroupingChoice(studio)
        titles = {key: tr(title) for key, title in SORTS.items()}
        self.sort = Choice(tr("The order of the lines"), titles)
        self.keep = tool_button(tr("Keep this result"), self._keep)
        self.view.make_tables = lines.wide_tables
        self.passage = LinesView(studio)
        self.like = tool_button(
            tr("Find its like"), self._find_like, tr("Search for passages like the chosen one")
        )
        body = column(self.view, row(self.passage, column(self.like, STRETCH), grow=self.passage))
        body.setStretch(0, 3)
        body.setStretch(1, 1)
        self._controls = row(self.phrase, self.grouping, self.sort, self.keep, grow=self.phrase)
        self._exact = boxed(column(self._controls, self.problem, self.message, body, grow=body))
        self.meaning = MeaningPane(studio)
        self.way = Segments(tr("How to search"), self._switch)
        self.way.add("exact", tr("Exact words"))
        self.way.add("meaning", tr("By meaning"))
        self.setLayout(column(self._exact, self.meaning, margin=MARGIN))
        self._show_way("exact")
        studio.words.picked_changed.connect(lambda: self.phrase.setText(typed_pick(studio)))
        studio.words.lists_changed.connect(self._search_again)
        self.view.filled.connect(self._show_first)
        self.view.row_chosen.connect(self._show_passage)
        self.watch(self.phrase.textChanged, self.grouping.changed, self.sort.currentIndexChanged)

    def look_for(self, phrase: str) -> None:
        self._show_way("exact")
        self.phrase.setText(phrase)

    def search_by_meaning(self, query: str = "", *, like: int | None = None) -> None:
        self.meaning.search_for(query, like=like)
        self._show_way("meaning")

    def _switch(self, way: str) -> None:
        """What the user has just typed comes along."""
        if way == "meaning" and self.phrase.isModified() and self.phrase.text().strip():
            self.phrase.setModified(False)
            self.meaning.search_for(self.phrase.text())
        self._show_way(way)
        (self.phrase if way == "exact" else self.meaning.query).setFocus()

    def _show_way(self, way: str) -> None:
        self.way.choose(way)
        (self._controls if way == "exact" else self.meaning.controls).insertWidget(0, self.way)
        self._exact.setVisible(way == "exact")
        self.meaning.setVisible(way == "meaning")
        self.way.show()

    def _reveal(self, result: AnyResult) -> None:
        super()._reveal(result)
        if result.kind == "search":
            self._show_way("meaning")
            self.meaning.show_kept(result)

    def _find_like(self) -> None:
        if self.passage.lines:
            self.search_by_meaning(like=self.passage.lines[0].position)

    def request(self) -> LinesRequest:
        # The column is shown beside each line, so one that is merely on offer is left out.
        selection = self.grouping.selection(grouped=self.grouping.is_chosen)
        return LinesRequest(self.phrase.text(), (), self.sort.key, **selection.selection)

    def restore(self, request: LinesRequest) -> None:
        if request.groups:
            names = [name.removeprefix(GROUP_PREFIX) for name in request.groups]
            self.studio.documents.select([*request.where, clause(request.by or GROUP, "=", names)])
        self.grouping.choose(request)
        self.sort.choose(request.sort)
        self.look_for(request.phrase)

    def hint(self) -> str:
        return tr(
            "Type a word or a phrase to look for. * stands for any letters, or for a whole word."
        )

    def refresh(self) -> None:
        if self.is_blank:
            self.is_blank = False
            self._searched = None
            self.phrase.setText(typed_pick(self.studio) or example_word(self.studio))
        self.message.set_text("" if self.phrase.text().strip() else self.hint())
        if self.request() != self._searched:  # or the list would jump back to its top
            self._searched = self.request()
            self.run(self.view.show_result)

    def _search_again(self) -> None:
        self._searched = None
        self.invalidate()

    def fail(self, error: object) -> None:
        """No older lines stay beside it. An empty phrase has the hint instead."""
        self.view.show_result(None)
        self.problem.warn(error if self.phrase.text().strip() else "")

    def _keep(self) -> None:
        if self.view.result:
            self.studio.results.add_again(self.view.result)
            self.studio.messages.remarked.emit(tr("Kept under Results"))

    def _show_first(self) -> None:
        self.passage.show_lines([])
        has_hits = any(table.rows for table in self.view.tables)
        self.keep.setEnabled(has_hits)
        self.like.setVisible(has_hits)
        if has_hits:
            self.view.tables[0].selectRow(0)

    def _show_passage(self, index: int) -> None:
        corpus = self.studio.document.corpus
        if corpus and self.view.result and index >= 0:
            hits = self.view.result.findings
            passage = passage_at(corpus, int(hits.places[index]), int(hits.lengths[index]))
            self.passage.show_lines([passage])
