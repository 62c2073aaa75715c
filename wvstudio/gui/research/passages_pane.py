"""Evidence: every hit of a word, a phrase or a wildcard, with the passage around the chosen one."""

from wvstudio.analysis.asking.hits import SORTS, LinesRequest, passage_at
from wvstudio.charts import ResultTable
from wvstudio.errors import StudioError
from wvstudio.gui.pane import Pane
from wvstudio.gui.research.grouping_choice import GroupingChoice
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.gui.widgets.controls import Choice, column, line_edit, row, tool_button
from wvstudio.gui.widgets.lines_view import LinesView
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds import lines
from wvstudio.kinds.job import Job
from wvstudio.kinds.lines import LinesResult


class PassagesPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.result: LinesResult | None = None
        self._kept = LinesRequest("")  # its groups may be ranges, or several, which no list has
        self.phrase = line_edit(
            tr("A word or a phrase. * stands for any letters, or for a whole word"),
            tr("a word, a phrase, or energ*"),
        )
        self.grouping = GroupingChoice(studio.document)
        self.group = Choice(tr("Only the documents of this group"), narrow=True)
        self.group.setMinimumContentsLength(12)
        self.sort = Choice(
            tr("The order of the lines"), {key: tr(title) for key, title in SORTS.items()}
        )
        self.table = Table(studio, tr("Evidence"))
        self.passage = LinesView(studio)
        self.export = tool_button(tr("Save as CSV…"), self.table.save)
        self.keep = tool_button(tr("Keep this result"), self._keep)
        told = row(self.message, self.export, self.keep, grow=self.message)
        controls = row(self.phrase, self.grouping, self.group, self.sort, grow=self.phrase)
        layout = column(controls, told, self.table, self.passage, margin=MARGIN)
        layout.setStretch(2, 3)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self.phrase.setText(studio.words.picked)
        studio.document.opened.connect(self._forget_kept)
        for signal in (studio.words.picked_changed, studio.document.opened):
            signal.connect(lambda: self.phrase.setText(studio.words.picked))
        studio.results.revealed.connect(self._show_kept)
        self.table.selectionModel().currentRowChanged.connect(
            lambda now, _: self._show_passage(now.row())
        )
        self.watch(
            self.phrase.textChanged,
            self.grouping.changed,
            self.group.currentIndexChanged,
            self.sort.currentIndexChanged,
        )

    def _show_kept(self) -> None:
        kept = self.studio.results.shown("lines")
        if kept and self.isVisible():
            request = kept.request
            self.grouping.choose(request.by, request.width)
            self._kept = request
            name = " + ".join(request.groups)
            self.group.offer({name: name}, name)
            self.sort.choose(request.sort)
            self.phrase.setText(request.phrase)
            self.invalidate()

    def _forget_kept(self) -> None:
        self._kept = LinesRequest("")

    def _keep(self) -> None:
        if self.result:
            self.studio.results.add_again(self.result)
            self.keep.setEnabled(False)

    def clear(self) -> None:
        self.result = None
        self.table.empty()
        self.passage.show_lines([])
        for each in (self.export, self.keep):
            each.setEnabled(False)

    def _offer_groups(self) -> None:
        try:
            found = self.grouping.groups()
        except StudioError:  # the search says so too
            found = None
        names = list(found.names) if found else []
        if self._kept.groups and self._kept.by == self.grouping.by:
            names.append(" + ".join(self._kept.groups))
        self.group.offer({"": tr("All documents")} | {name: name for name in names})
        self.grouping.setVisible(self.grouping.column.count() > 0)
        self.group.setVisible(bool(found))

    def refresh(self) -> None:
        self._offer_groups()
        project = self.studio.document.project
        if not project or not self.phrase.text().strip():
            self.show_placeholder(
                tr(
                    "Type a word or a phrase to look for. * stands for any letters, or for a whole word."
                )
            )
            return
        chosen: tuple[str, ...] = (self.group.key,) if self.group.key else ()
        if self.group.key == " + ".join(self._kept.groups):
            chosen = self._kept.groups
        # The column is shown beside each line, so one that is merely on offer is left out.
        by = self.grouping.by if chosen or self.grouping.is_chosen else None
        width = self.grouping.period_width if by else None
        request = LinesRequest(self.phrase.text(), chosen, by, width, self.sort.key)

        def work(_: Task) -> tuple[LinesResult, ResultTable]:
            result = lines.find(Job(project), request)
            return result, lines.table(project, result)

        self.work(work, lambda found: self._show(*found))

    def _show(self, result: LinesResult, table: ResultTable) -> None:
        self.result = result
        self.message.set_text(table.about)
        self.table.fill(table.columns, table.rows, stretch=len(table.columns) - 1, ends_at_right=0)
        self.passage.show_lines([])
        for each in (self.export, self.keep):
            each.setEnabled(bool(table.rows))

    def _show_passage(self, place: int) -> None:
        corpus = self.studio.document.corpus
        if corpus and self.result and place >= 0:
            hits = self.result.findings
            self.passage.show_lines([passage_at(corpus, int(hits.places[place]), hits.length)])
