"""One page about a word or a list: its use over time, its senses, and its stable neighbours."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from wvstudio.analysis.asking import concepts
from wvstudio.analysis.change.trend import TrendRequest
from wvstudio.analysis.research.stability import (
    REPEATS,
    RESAMPLING,
    Probe,
    StabilityRequest,
    written_probe,
)
from wvstudio.analysis.vectors import lookup
from wvstudio.analysis.vectors.projection import NEIGHBOURS
from wvstudio.errors import StudioError
from wvstudio.gui.borrowed_box import BorrowedBox
from wvstudio.gui.pane import Pane
from wvstudio.gui.research.examples import CONCEPT_HELP, example_word, typed_pick
from wvstudio.gui.research.grouping_choice import MOST_OFFERED, NEEDS_GROUPS, GroupingChoice
from wvstudio.gui.research.growing_section import GrowingSection
from wvstudio.gui.research.result_pane import ResultPane
from wvstudio.gui.research.senses_section import SensesSection
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Choice,
    Scrolling,
    boxed,
    button,
    caption,
    column,
    heading,
    line_edit,
    row,
    spin_box,
    tool_button,
    with_role,
)
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds import stability, trend
from wvstudio.training.results import AnyResult


class TrendSection(ResultPane):
    scrolls = False

    def __init__(self, studio: Studio, word: QLineEdit) -> None:
        super().__init__(studio, "trend", trend.find, tr("Following the word"))
        self._word = word
        self.grouping = GroupingChoice(studio, has_unit=True)
        self.against = line_edit(
            tr("Words to measure its similarity to"), tr("similar to… (optional)")
        )
        self.split = Choice(tr("A second column, with a line for each of its values"), narrow=True)
        self.baseline = Choice(tr("The group that distances are measured from"), narrow=True)
        for choice in (self.split, self.baseline):
            choice.setMinimumContentsLength(18)
        self.start = button(tr("Show"), self.run)
        self.view.columns = 3
        first = row(self.grouping, self.split, STRETCH)
        self.borrowed = BorrowedBox(studio)
        second = row(self.baseline, self.against, self.borrowed, self.start, grow=self.against)
        self.lay_out(heading(tr("By period or group")), first, second)
        self.grouping.changed.connect(self._offer_choices)
        self.against.returnPressed.connect(self.start.click)
        word.textChanged.connect(lambda: self.problem.set_text(""))
        self.watch(word.textChanged)

    def request(self) -> TrendRequest:
        against = tuple(concepts.split_targets(self.against.text()))
        request = TrendRequest(
            self._word.text(),
            against,
            self.borrowed.source_name,
            split=self.split.key or None,
            baseline=self.baseline.key or None,
            borrowed=self.borrowed.is_asked,
        )
        return request.with_selection(self.grouping.selection())

    def restore(self, request: TrendRequest) -> None:
        self._word.setText(request.word)
        self.against.setText(", ".join(map(concepts.as_target, request.against)))
        self.grouping.choose(request)
        self.split.choose(request.split or "")
        self._offer_baselines([request.baseline] if request.baseline else [])  # until all are known
        self.baseline.choose(request.baseline or "")
        self.borrowed.setChecked(request.borrowed)

    def suggest(self) -> None:
        self.against.clear()
        self._offer_choices()
        self.split.choose("")
        self.baseline.choose("")

    def _offer_choices(self) -> None:
        columns = self.grouping.column
        splits = {
            name: tr("A line for each {column}", column=columns.itemText(index))
            for index, name in enumerate(columns.keys)
            if name and name != self.grouping.by
        }
        self.split.offer({"": tr("One line for all")} | splits)
        self.split.setVisible(bool(splits))
        self.grouping.find_groups(
            lambda found: self._offer_baselines(found.names[:MOST_OFFERED] if found else []),
            self.problem.warn,
        )

    def _offer_baselines(self, names: Sequence[str]) -> None:
        baselines = {name: tr("Baseline: {group}", group=name) for name in names}
        self.baseline.offer({"": tr("Baseline: automatic")} | baselines)

    def hint(self) -> str:
        return tr(
            "Press Show to see how often “{word}” is used in each period or group, and with which words.",
            word=self._word.text(),
        )

    def result(self) -> AnyResult | None:
        word = self._word.text().strip().casefold()
        kept = self.studio.results.of_kind(self.kind)
        return next((each for each in kept if word in ("", each.request.word.casefold())), None)


class StabilitySection(ResultPane):
    scrolls = False

    def __init__(self, studio: Studio, word: QLineEdit) -> None:
        super().__init__(studio, "stability", stability.find, tr("Checking stability"))
        self._word = word
        self.repeats = spin_box(tr("Repeats"), 2, 200, REPEATS)
        titles = {key: tr(title) for key, title in RESAMPLING.items()}
        self.resample = Choice(tr("What changes between repeats"), titles)
        self.start = button(tr("Check"), self.run, tr("Check stability"))
        self.against = line_edit(tr("Words to set against it; its neighbours if empty"))
        self.keep = tool_button(
            tr("Add to the report"),
            self._keep,
            tr("Show this table in the report too"),
            role="link",
        )
        self.neighbours = Table(studio, tr("Neighbours"), shows_all=True)
        self._looking_up = LatestTask(studio.tasks)
        repeats = (caption(tr("Repeats"), self.repeats), self.repeats)
        self.lay_out(
            heading(tr("Neighbours and their stability")),
            row(*repeats, self.resample, self.against, self.start, grow=self.against),
            body=column(self.neighbours, self.view, row(self.keep, STRETCH)),
        )
        self.neighbours.chosen.connect(lambda word: studio.words.pick(word, reveal=False))
        self.view.filled.connect(self._offer_keeping)
        self.watch(word.textChanged, self.against.textChanged, studio.runs.current_changed)
        self.watch(studio.documents.selection_changed)

    @property
    def _probe(self) -> Probe:
        typed = Probe(self._word.text().strip(), self.against.text().strip())
        with contextlib.suppress(StudioError):  # a list's name may be half typed
            return written_probe(space, typed) if (space := self.studio.runs.space) else typed
        return typed

    @property
    def _kept(self) -> AnyResult | None:
        run = self.studio.runs.vector_run
        return self.studio.results.stability_of(run, self.studio.documents.where) if run else None

    def request(self) -> StabilityRequest:
        probes = (self._probe,) if self._probe.word else ()
        retraining = (self.repeats.value(), self.resample.key, self.studio.documents.where)
        return StabilityRequest(probes, self.source_name, *retraining)

    def restore(self, request: StabilityRequest) -> None:
        self.repeats.setValue(request.repeats)
        self.resample.choose(request.resample)
        if request.probes:
            self._word.setText(request.probes[-1].word)
            self.against.setText(request.probes[-1].against)

    def clear(self) -> None:
        super().clear()
        self.against.clear()

    def hint(self) -> str:
        if self.studio.runs.current in self.studio.runs.imported:
            return tr("Imported vectors cannot be retrained. Choose a run to check its stability.")
        if not (run := self.studio.runs.vector_run):
            return tr("Train a model that has vectors first.")
        if not run.has_own_vectors:
            return tr("A pretrained model cannot be retrained. Choose another run to check.")
        return tr(
            "On a small text, much of a neighbour list is chance. This retrains {run} several times, to see what holds.",
            run=run.name,
        )

    def result(self) -> AnyResult | None:
        """The repeats are kept whole, so they answer for any word without more training."""
        if not (kept := self._kept) or not self._probe.word:
            return kept
        request = replace(kept.request, probes=(self._probe,))
        return replace(kept, request=request, revision=f"{kept.revision} {self._probe}")

    def refresh(self) -> None:
        super().refresh()
        self.start.setEnabled(
            bool(self.studio.runs.vector_run and self.studio.runs.own_source_name)
        )
        self._offer_keeping()
        self._look_up()

    def _look_up(self) -> None:
        """The plain neighbours, until a check replaces them."""
        space = self.studio.runs.own_space
        word = self._word.text().strip()
        if word in self.studio.words.lists:
            word = f"list:{word}"
        if self._kept or not (space and word):
            self._looking_up.cancel()
            self.neighbours.hide()
            return
        self._looking_up.run(
            lambda _: lookup.neighbours(space, lookup.look_up(space, word), NEIGHBOURS),
            self._show_neighbours,
            lambda _: self.neighbours.hide(),  # the word may be half typed
        )

    def _show_neighbours(self, rows: list[tuple[str, float]]) -> None:
        self.neighbours.fill([tr("Word"), tr("Cosine")], rows)
        self.neighbours.show()

    def _offer_keeping(self) -> None:
        kept = self._kept if self.view.result and self._probe.word else None
        self.keep.setVisible(kept is not None and self._probe not in kept.request.probes)

    def _keep(self) -> None:
        if kept := self._kept:
            request = replace(kept.request, probes=(*kept.request.probes, self._probe))
            self.studio.results.add(kept.revised(request=request))


class WordsPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        example = tr("a word, a phrase, a list (war, wars), or several (war; peace)")
        self.word = with_role(line_edit(tr(CONCEPT_HELP), example), "lead")
        self.growing = GrowingSection(studio)
        self.grow = tool_button(tr("Grow a list"), self._grow, role="link")
        self.score = tool_button(tr("Score the documents"), self._score, role="link")
        self.passages = tool_button(tr("Read its passages"), self._read, role="link")
        self.trend = TrendSection(studio, self.word)
        self.stability = StabilitySection(studio, self.word)
        self.senses = SensesSection(studio, self.word)
        self.sort = tool_button(tr("Find its senses"), self.senses.run, role="link")
        links = (self.sort, self.passages, self.grow, self.score)
        top = column(row(self.word, *links, grow=self.word), self.message)
        top.setContentsMargins(MARGIN, MARGIN, MARGIN, 0)
        page = column(self.growing, self.trend, self.senses, self.stability, STRETCH)
        self._sections = Scrolling(boxed(page, "page"))
        self.setLayout(column(top, self._sections, grow=self._sections))
        self.growing.hide()
        self.growing.saved.connect(lambda name: self.word.setText(f"list:{name}"))
        self.keep_in_view(self.word, "followed")
        self.word.returnPressed.connect(self._enter)
        studio.words.picked_changed.connect(self._follow_pick)
        # The page grows while a result arrives, so it stays on the senses until the user moves on.
        self._is_on_senses = False
        bar = self._sections.verticalScrollBar()
        self.senses.sought.connect(lambda: self._stay_on_senses(True))
        bar.rangeChanged.connect(
            lambda: self._stay_on_senses(self._is_on_senses), Qt.ConnectionType.QueuedConnection
        )
        others = (self.trend.start.clicked, self.stability.start.clicked, self.grow.clicked)
        for signal in (
            bar.actionTriggered,
            self.word.textChanged,
            self.word.returnPressed,
            *others,
        ):
            signal.connect(lambda: self._stay_on_senses(False))

    def _follow_pick(self) -> None:
        self.word.setText(typed_pick(self.studio))

    def follow(self, word: str) -> None:
        self.word.setText(word)
        self._enter()

    def _enter(self) -> None:
        corpus = self.studio.document.corpus
        typed = self.word.text().strip()
        word = corpus.spelling(typed) if corpus else ""
        is_concept = typed in self.studio.words.lists or concepts.WILDCARD.search(typed)
        if corpus and word in corpus.vocabulary.ids and not is_concept:  # nor a phrase or an axis
            self.studio.words.pick(word, reveal=False)
        if self.trend.isVisible():
            self.trend.run()

    def show_senses(self) -> None:
        """Of the picked word."""
        self._follow_pick()
        self.senses.run()

    def _stay_on_senses(self, stays: bool) -> None:
        self._is_on_senses = stays
        if stays:
            self._sections.verticalScrollBar().setValue(self.senses.y())

    def _read(self) -> None:
        self.studio.navigation.passages_wanted.emit(self.word.text())

    def _grow(self) -> None:
        self.growing.begin(self.word.text())
        self._sections.ensureVisible(0, 0)

    def _score(self) -> None:
        self.studio.documents.score_on(self.word.text())
        self.studio.navigation.documents_wanted.emit()

    def refresh(self) -> None:
        has_groups = self.trend.grouping.has_columns
        self.trend.setVisible(has_groups)
        self.message.set_text("" if has_groups else tr(NEEDS_GROUPS))
        for part in (self.grow, self.score, self.sort, self.senses):
            part.setVisible(bool(self.studio.document.corpus))
        self.word.setText(self.word.text() or typed_pick(self.studio) or example_word(self.studio))
