"""The words whose use differs between two groups, or changed most over all of them."""

from wvstudio.analysis.change.ranking import ChangeRequest
from wvstudio.analysis.change.trend import TrendRequest
from wvstudio.errors import StudioError
from wvstudio.gui.research.result_pane import ResultPane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Choice,
    Label,
    boxed,
    button,
    column,
    line_edit,
    row,
    tool_button,
)
from wvstudio.gui.widgets.lines_view import LinesView
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds import change, trend
from wvstudio.kinds.change import ChangeResult
from wvstudio.kinds.job import Job
from wvstudio.kinds.trend import TrendResult


class GroupsPane(ResultPane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, "change", tr("Testing every word"))
        self._looking = LatestTask(studio.tasks)
        self._rows: dict[str, int] = {}  # by word
        self.sides = [
            Choice(name, narrow=True) for name in (tr("The first side"), tr("The second side"))
        ]
        for side in self.sides:
            side.setMinimumContentsLength(16)
        self.start = button(tr("Compare"), self._compare)
        self.table = Table(studio, tr("Words that differ most"))
        self.word = line_edit(tr("Find a word"))
        self.figures = Label()
        self.neighbours = [Label(), Label()]
        self.quotations = [LinesView(studio), LinesView(studio)]
        self.over_time = tool_button(
            tr("Over time"),
            lambda: studio.navigation.trend_wanted.emit(self.word.text()),
            role="link",
        )
        both = row(
            *(
                column(near, lines, grow=lines)
                for near, lines in zip(self.neighbours, self.quotations, strict=True)
            )
        )
        finding = row(self.word, self.figures, self.over_time, grow=self.figures)
        body = column(self.table, finding, both)
        for layout, place in ((both, 0), (both, 1), (body, 0), (body, 2)):
            layout.setStretch(place, 1)
        self._body = boxed(body)
        layout = column(
            row(self.grouping, *self.sides, self.start, STRETCH),
            self.problem,
            self.message,
            self._body,
            STRETCH,
            margin=MARGIN,
        )
        layout.setStretch(3, 1000)
        self.setLayout(layout)
        self.grouping.changed.connect(self._offer_sides)
        self.sides[0].on_change(lambda: self.sides[1].setVisible(bool(self.sides[0].key)))
        self.table.chosen.connect(self._pick)
        self.word.returnPressed.connect(lambda: self._pick(self.word.text()))
        self.watch(studio.words.picked_changed)

    def hint(self) -> str:
        return tr(
            "Choose two groups of documents, or all of them. Every word is then tested, by shuffling the documents between the groups."
        )

    def _offer_sides(self) -> None:
        self.problem.set_text("")
        try:
            found = self.grouping.groups()
        except StudioError as error:
            self.problem.warn(error)
            found = None
        options = {name: name for name in found.names} if found else {}
        if self.shown and self.shown.request.by == self.grouping.by:  # it may have used ranges
            options = {
                name: name for name in self.shown.request.groups if name not in options
            } | options
        first, second = self.sides
        stay = first.key in options and second.key in options
        names = list(options) or [""]
        first.offer(
            {"": tr("All, from first to last")} | options,
            first.key
            if stay
            else ""
            if found and found.is_ordered and len(names) > 2
            else names[0],
        )
        second.offer(options, second.key if stay else names[-1])
        second.setVisible(bool(first.key))
        self.start.setEnabled(len(options) > 1)

    def _compare(self) -> None:
        if not self.studio.document.project:
            return
        project = self.studio.document.project.copy()
        names = tuple(each.key for each in self.sides) if self.sides[0].key else ()
        request = ChangeRequest(names, self.grouping.by, self.grouping.period_width, self.run_name)
        self.make(lambda task: change.find(Job(project, task.progress), request))

    def _pick(self, typed: str) -> None:
        if corpus := self.studio.document.corpus:
            self.studio.words.pick(corpus.spelling(typed), reveal=False)

    def clear(self) -> None:
        super().clear()
        self._looking.cancel()
        self._body.hide()

    def refresh(self) -> None:
        self._offer_sides()
        super().refresh()
        if self.shown:
            self._show_word(
                self.shown, self.studio.words.picked or self.shown.findings.words[0].word
            )

    def show_result(self, result: ChangeResult) -> None:
        self._offer_sides()
        for choice, name in zip(self.sides, result.request.groups or [""], strict=False):
            choice.choose(name)
        table = change.table(self.studio.document.contents, result)
        self.introduce(f"{table.title}:", table.about)
        self.table.fill(table.columns, table.rows)
        self._rows = {each.word: row for row, each in enumerate(result.findings.words)}
        self._body.show()

    def _show_word(self, result: ChangeResult, word: str) -> None:
        self.word.setText(word)
        self._looking.cancel()
        self._show_uses(None)
        project = self.studio.document.project
        if word not in self._rows or not project:
            self.figures.set_text(
                tr("“{word}” was not tested: it is too rare in these groups.", word=word)
            )
            return
        found = result.findings.words[self._rows[word]]
        self.table.selectRow(self._rows[word])
        self.figures.set_text(
            tr(
                "Distance {distance:.3f}, against {noise:.3f} by chance; p = {p:.2g}, q = {q:.2g}.",
                distance=found.distance,
                noise=found.noise,
                p=found.p,
                q=found.q,
            )
        )
        copy = project.copy()
        asked = result.request
        run = copy.present_name(result.sources[0]) if result.sources else None
        request = TrendRequest(word, asked.by, asked.width, (), run, asked.svd, asked.seed)
        self._looking.run(
            lambda task: trend.find(Job(copy, task.progress), request, found.groups),
            self._show_uses,
            self.problem.warn,
        )

    def _show_uses(self, found: TrendResult | None) -> None:
        for side, (label, view) in enumerate(zip(self.neighbours, self.quotations, strict=True)):
            period = found.findings.periods[side] if found else None
            label.set_text(f"{period.group}: {', '.join(period.neighbours)}" if period else "")
            view.show_lines(period.lines if period else [])
