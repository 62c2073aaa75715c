"""How two groups of documents differ: in the words that they use, and in how they use them."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QSizePolicy, QTableView

from wvstudio.analysis.change.keywords import KeywordsRequest
from wvstudio.analysis.change.ranking import ChangeRequest
from wvstudio.errors import StudioError
from wvstudio.gui.borrowed_box import BorrowedBox
from wvstudio.gui.research.grouping_choice import MOST_OFFERED, NEEDS_GROUPS, GroupingChoice
from wvstudio.gui.research.result_pane import ResultPane
from wvstudio.gui.research.result_view import ResultView
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask, Task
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
from wvstudio.i18n import join_sentences, tr
from wvstudio.kinds import change, groups, keywords, trend
from wvstudio.kinds.job import Job
from wvstudio.text.documents.grouping import Grouping
from wvstudio.training.results import AnyResult

_KINDS = ("change", "keywords")
_MOST_NEIGHBOURS = 6


def _question(request: ChangeRequest | KeywordsRequest) -> object:
    """Results of the two kinds stand side by side if they answer the same one."""
    return request.groups, request.selection, request.phrases


def _find_both(job: Job, request: ChangeRequest) -> tuple[list[AnyResult], StudioError | None]:
    """Groups that are too small to test any word's company may still have keywords."""
    found: list[AnyResult] = []
    if request.groups:
        first, second = request.groups
        asked = KeywordsRequest(first, second, request.phrases).with_selection(request)
        found.append(keywords.find(job, asked))
    try:
        return [*found, change.find(job, request)], None
    except StudioError as error:
        return found, error


def _suggested_sides(found: Grouping) -> list[str]:
    """All the periods, or else the two groups with the most documents."""
    names = found.names[:MOST_OFFERED]
    if found.is_ordered and len(names) > 2:
        return ["", names[-1]]
    sizes = np.bincount(found.numbers[found.numbers >= 0], minlength=len(names))[: len(names)]
    largest = np.argsort(-sizes, kind="stable")[:2]
    return [names[largest.min()], names[largest.max()]]


def _select_row(table: QTableView, number: int, *, scroll: bool) -> None:
    table.setAutoScroll(False)  # or else Qt scrolls to it, now or when the table is first shown
    table.selectRow(number)
    table.setAutoScroll(True)
    if scroll:
        table.scrollTo(table.currentIndex())


class GroupsPane(ResultPane):
    scrolls = False

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, "change", change.find, tr("Testing every word"))
        self._leading = "change"  # the kind that was last asked for; the other follows it
        self._quoting = LatestTask(studio.tasks)
        self._marked = ""  # the word whose rows are selected
        self._has_sides = True  # false while the groups of a new choice are being found
        self._is_start_pressed = False  # in that time
        self.grouping = GroupingChoice(studio, has_unit=True)
        self.sides = [
            Choice(name, narrow=True) for name in (tr("The first side"), tr("The second side"))
        ]
        self.start = button(tr("Compare"), self._start)
        self.notes = Label(muted=True, role="small")
        self.keywords = ResultView(studio, scrolls=False)
        self.keywords.make_tables = lambda _, result: [keywords.brief_table(result)]
        self.view.make_tables = lambda _, result: [change.brief_table(result)]
        self.word = line_edit(tr("Find a word or a phrase"))
        self.word.setMaximumWidth(14 * self.fontMetrics().height())
        follow = studio.navigation.trend_wanted.emit
        self.over_time = tool_button(tr("Over time"), lambda: follow(self.word.text()), role="link")
        self.figures = Label()
        self.neighbours = [Label(bold=True), Label(bold=True)]
        self.quotations = [LinesView(studio), LinesView(studio)]
        uses = row()
        for side, near, lines in zip(self.sides, self.neighbours, self.quotations, strict=True):
            side.setMinimumContentsLength(12)
            lines.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            lines.setMinimumHeight(6 * self.fontMetrics().height())
            uses.addLayout(column(near, lines, grow=lines), 1)
        picked = row(self.word, self.over_time, self.figures, grow=self.figures)
        self._details = boxed(column(picked, uses, grow=uses))
        body = column(self.notes, row(self.keywords, self.view, stretch=(1, 1)), self._details)
        body.setStretch(1, 3)
        body.setStretch(2, 2)
        self.borrowed = BorrowedBox(studio)
        self.lay_out(row(self.grouping, *self.sides, self.borrowed, self.start, STRETCH), body=body)
        self.grouping.changed.connect(self._find_sides)
        self.sides[0].on_change(lambda: self.sides[1].setVisible(bool(self.sides[0].key)))
        self.word.returnPressed.connect(self._pick_typed)
        self.view.filled.connect(self._show_rankings)
        self.keywords.filled.connect(self._show_rankings)
        self.watch(studio.words.picked_changed)

    def request(self) -> ChangeRequest:
        names = tuple(each.key for each in self.sides) if self.sides[0].key else ()
        request = ChangeRequest(names, self.borrowed.source_name, borrowed=self.borrowed.is_asked)
        return request.with_selection(self.grouping.selection())

    def restore(self, request: Any) -> None:
        self.grouping.choose(request)
        self.borrowed.setChecked(getattr(request, "borrowed", False))
        self._find_sides(request.groups)

    def suggest(self) -> None:
        if kept := self._shown("keywords"):
            self.restore(kept.request)
        else:
            self._find_sides()

    def hint(self) -> str:
        if not self.grouping.has_columns:
            return tr(NEEDS_GROUPS)
        if self._shown("keywords"):
            return ""
        return tr(
            "Choose two groups of documents, or all of them. Every word is then tested: does one group use it more, or in other company?"
        )

    def result(self) -> AnyResult | None:
        return self._shown("change")

    def _shown(self, kind: str) -> AnyResult | None:
        results = self.studio.results
        leader = next(filter(None, map(results.shown, (self._leading, *_KINDS))), None)
        asked = leader and _question(leader.request)
        return next((e for e in results.of_kind(kind) if _question(e.request) == asked), None)

    def _reveal(self, result: AnyResult) -> None:
        if result.kind in _KINDS:
            self._leading = result.kind
            super()._reveal(replace(result, kind=self.kind))

    def _start(self) -> None:
        self._is_start_pressed = not self._has_sides
        if self._has_sides and self.start.isEnabled():
            self._compare(self.request())

    def _compare(self, request: ChangeRequest, *, replacing: bool = False) -> None:
        """`replacing` the results on show, unless the user has named them."""
        contents, results = self.studio.document.contents.copy(), self.studio.results
        earlier = {kind: self._shown(kind) for kind in _KINDS if replacing}

        def find(task: Task) -> tuple[list[AnyResult], StudioError | None]:
            return _find_both(Job(contents, task.progress), request)

        def keep(outcome: tuple[list[AnyResult], StudioError | None]) -> None:
            found, problem = outcome
            for result in found:
                self._leading = result.kind
                results.add_again(result, instead_of=earlier.get(result.kind))
            self.problem.warn(problem or "")

        self.problem.set_text("")
        self._finding.run(find, keep, self.fail)

    def _find_sides(self, kept: tuple[str, ...] | None = None) -> None:
        self._has_sides = self._is_start_pressed = False
        self.grouping.find_groups(partial(self._offer_sides, kept), self.problem.warn)

    def _offer_sides(self, kept: tuple[str, ...] | None, found: Grouping | None) -> None:
        """A `kept` result's groups are chosen. They may be ranges, which the column does not list."""
        every = found.names if found else []
        if len(every) > MOST_OFFERED:
            self.problem.warn(
                tr(
                    "The lists have the first {shown:,} of {count:,} groups. Select fewer documents to reach the others.",
                    shown=MOST_OFFERED,
                    count=len(every),
                )
            )
        names = [*every[:MOST_OFFERED], *(kept or ())]
        options = {name: name for name in names}
        first, second = self.sides
        chosen = [first.key, second.key]
        if found and every and not set(chosen) <= options.keys():
            chosen = _suggested_sides(found)
        if kept is not None:
            chosen = list(kept) or ["", chosen[1]]
        first.offer({"": tr("All, from first to last")} | options, chosen[0])
        second.offer(options, chosen[1])
        second.setVisible(bool(first.key))
        self.start.setEnabled(len(options) > 1)
        self._has_sides = True
        if self._is_start_pressed:
            self._start()

    def _pick_typed(self) -> None:
        """A phrase or a list is tested among all the words, which takes a new comparison."""
        contents = self.studio.document.contents
        shown = self.view.result or self.keywords.result
        typed = self.word.text().strip()
        if not (contents.corpus and shown):
            return
        try:
            is_phrase = bool(groups.phrase_hits(contents, [typed]))
        except StudioError as error:
            self.figures.warn(error)
            return
        self.studio.words.pick(
            typed if is_phrase else contents.corpus.spelling(typed), reveal=False
        )
        asked = shown.request
        if is_phrase and typed not in asked.phrases:
            if not isinstance(asked, ChangeRequest):
                asked = ChangeRequest(asked.groups, phrases=asked.phrases).with_selection(asked)
            run = contents.present_name(shown.sources[0]) if shown.sources else None
            self._compare(replace(asked, run=run, phrases=(*asked.phrases, typed)), replacing=True)

    def clear(self) -> None:
        super().clear()
        self._leading = "change"
        self.keywords.show_result(None)

    def refresh(self) -> None:
        super().refresh()
        changes, found = self.result(), self._shown("keywords")
        self.keywords.show_result(found)
        self.keywords.setVisible(bool(found))
        self.view.setVisible(bool(changes) or not found)
        shown = changes or found
        contents = self.studio.document.contents
        self.notes.set_text(join_sentences(*groups.all_notes(contents, shown)) if shown else "")
        self._show_word()

    def _show_rankings(self) -> None:
        self._show_word()
        for table in (*self.view.tables, *self.keywords.tables):  # wherever the picked word is
            table.scrollToTop()

    def _show_word(self) -> None:
        """The picked word's figures, with its neighbours and quotations on each side."""
        self._quoting.cancel()
        self._show_uses(None)
        shown = self.view.result or self.keywords.result
        self._details.setVisible(bool(shown))
        if not shown:
            return
        word = self.studio.words.picked or shown.findings.words[0].word
        self.word.setText(word)
        is_new, self._marked = word != self._marked, word
        figures, is_listed = [], False
        for view, kind in ((self.keywords, keywords), (self.view, change)):
            if not view.result:
                continue
            figures.append(kind.describe_word(view.result, word))
            words = [each.word for each in view.result.findings.words]
            if word in words:
                is_listed = True
                _select_row(view.tables[0], words.index(word), scroll=is_new)
            else:
                view.tables[0].clearSelection()
        if not is_listed and " " in word and word not in shown.request.phrases:
            figures = [tr("Press Enter to test this phrase.")]
        self.figures.set_text(join_sentences(*figures))
        if is_listed:
            contents = self.studio.document.contents.copy()
            self._quoting.run(
                lambda task: trend.between_sides(Job(contents, task.progress), shown, word),
                self._show_uses,
                self.problem.warn,
            )

    def _show_uses(self, found: trend.TrendResult | None) -> None:
        for side, (label, view) in enumerate(zip(self.neighbours, self.quotations, strict=True)):
            period = found.findings.periods[side] if found else None
            near = ", ".join(period.neighbours[:_MOST_NEIGHBOURS]) if period else ""
            label.set_text(": ".join(filter(None, [period.group, near])) if period else "")
            view.show_lines(period.lines if period else [])
