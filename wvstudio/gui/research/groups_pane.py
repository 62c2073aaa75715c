"""The words whose use differs between two groups, or changed most over all of them."""

from wvstudio.analysis.change.ranking import ChangeRequest
from wvstudio.gui.research.grouping_choice import NEEDS_GROUPS, GroupingChoice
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
from wvstudio.i18n import tr
from wvstudio.kinds import change, trend
from wvstudio.kinds.job import Job


class GroupsPane(ResultPane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, "change", change.find, tr("Testing every word"))
        self._quoting = LatestTask(studio.tasks)
        self.grouping = GroupingChoice(studio, has_unit=True)
        self.sides = [
            Choice(name, narrow=True) for name in (tr("The first side"), tr("The second side"))
        ]
        self.start = button(tr("Compare"), self.run)
        self.word = line_edit(tr("Find a word"))
        follow = studio.navigation.trend_wanted.emit
        self.over_time = tool_button(tr("Over time"), lambda: follow(self.word.text()), role="link")
        self.figures = Label()
        self.neighbours = [Label(bold=True), Label(bold=True)]
        self.quotations = [LinesView(studio), LinesView(studio)]
        details = column(row(self.word, self.over_time), self.figures)
        for side, near, lines in zip(self.sides, self.neighbours, self.quotations, strict=True):
            side.setMinimumContentsLength(16)
            details.addLayout(column(near, lines, grow=lines), 1)
        self._details = boxed(details)
        body = row(self.view, self._details)
        body.setStretch(0, 2)
        body.setStretch(1, 1)
        self.lay_out(row(self.grouping, *self.sides, self.start, STRETCH), body=body)
        self.grouping.changed.connect(self._offer_sides)
        self.sides[0].on_change(lambda: self.sides[1].setVisible(bool(self.sides[0].key)))
        self.word.returnPressed.connect(self._pick_typed)
        self.view.filled.connect(self._show_ranking)
        self.watch(studio.words.picked_changed)

    def request(self) -> ChangeRequest:
        names = tuple(each.key for each in self.sides) if self.sides[0].key else ()
        return ChangeRequest(names, self.source_name).with_selection(self.grouping.selection())

    def restore(self, request: ChangeRequest) -> None:
        self.grouping.choose(request)
        self._offer_sides(request.groups)
        for choice, name in zip(self.sides, request.groups or [""], strict=False):
            choice.choose(name)

    def suggest(self) -> None:
        self._offer_sides()

    def hint(self) -> str:
        if not self.grouping.has_columns:
            return tr(NEEDS_GROUPS)
        return tr(
            "Choose two groups of documents, or all of them. Every word is then tested, by shuffling the documents between the groups."
        )

    def _offer_sides(self, kept: tuple[str, ...] = ()) -> None:
        """A `kept` result's groups may be ranges, which the column does not list."""
        found = self.grouping.groups(self.problem.warn)
        names = [*(found.names if found else []), *kept]
        options = {name: name for name in names}
        first, second = self.sides
        chosen = [first.key, second.key]
        if names and not set(chosen) <= options.keys():
            is_sequence = found and found.is_ordered and len(names) > 2
            chosen = ["" if is_sequence else names[0], names[-1]]
        first.offer({"": tr("All, from first to last")} | options, chosen[0])
        second.offer(options, chosen[1])
        second.setVisible(bool(first.key))
        self.start.setEnabled(len(options) > 1)

    def _pick_typed(self) -> None:
        if corpus := self.studio.document.corpus:
            self.studio.words.pick(corpus.spelling(self.word.text()), reveal=False)

    def refresh(self) -> None:
        super().refresh()
        self._show_word()

    def _show_ranking(self) -> None:
        self._show_word()
        for table in self.view.tables:  # the words that differ most, wherever the picked one is
            table.scrollToTop()

    def _show_word(self) -> None:
        """The picked word's figures, with its neighbours and quotations on each side."""
        self._quoting.cancel()
        self._show_uses(None)
        result = self.view.result
        self._details.setVisible(bool(result))
        if not result:
            return
        words = [each.word for each in result.findings.words]
        word = self.studio.words.picked or words[0]
        self.word.setText(word)
        self.figures.set_text(change.describe_word(result, word))
        if word not in words:
            self.view.tables[0].clearSelection()
            return
        self.view.tables[0].selectRow(words.index(word))
        contents = self.studio.document.contents.copy()
        self._quoting.run(
            lambda task: trend.between_sides(Job(contents, task.progress), result, word),
            self._show_uses,
            self.problem.warn,
        )

    def _show_uses(self, found: trend.TrendResult | None) -> None:
        for side, (label, view) in enumerate(zip(self.neighbours, self.quotations, strict=True)):
            period = found.findings.periods[side] if found else None
            label.set_text(f"{period.group}: {', '.join(period.neighbours)}" if period else "")
            view.show_lines(period.lines if period else [])
