"""The picked word: its neighbours, its lines in the text, and what it shares with another word."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtWidgets import QTabWidget

from wvstudio.analysis.asking import concordance, questions
from wvstudio.analysis.research.stability import Stability
from wvstudio.analysis.vectors.space import Space
from wvstudio.errors import StudioError
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.gui.widgets.controls import Label, boxed, caption, column, line_edit, row, spin_box
from wvstudio.gui.widgets.lines_view import LinesView
from wvstudio.gui.widgets.table import Table
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import Run

_NEIGHBOURS, _LINES = 20, 60


@dataclass
class Facts:
    summary: str = ""
    problem: str = ""
    neighbours: list[Sequence[object]] = field(default_factory=list)
    lines: list[concordance.Line] = field(default_factory=list)
    pair: str = ""
    shared: Sequence[Sequence[object]] = ()
    around: Sequence[Sequence[object]] = ()


def _neighbour_rows(
    space: Space, word: str, min_count: int, stability: Stability | None
) -> list[Sequence[object]]:
    found = space.embeddings.neighbours(word, _NEIGHBOURS, min_count=min_count)
    rows = [[near, round(cosine, 3), space.count(near) or ""] for near, cosine in found]
    if stability:
        for cells, finding in zip(
            rows, stability.pairs(word, [near for near, _ in found]), strict=True
        ):
            cells += [f"{finding.share:.0%}", finding.interval]
    return [*rows]


def _add_pair(
    facts: Facts, space: Space | None, corpus: Corpus | None, word: str, other: str
) -> None:
    try:
        if space:
            cosine = space.embeddings.similarity(space.word(word), space.word(other))
            facts.pair = tr("Their cosine is {cosine:.3f}.", cosine=cosine)
        if corpus:
            facts.shared = concordance.shared_contexts(
                corpus, *(questions.word_id(corpus, each) for each in (word, other))
            )
    except StudioError as error:
        facts.pair = str(error)


class WordPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.word = line_edit(tr("A word"))
        self.min_count = spin_box(
            tr("Leave out neighbours that are rarer than this"), 1, 999_999, 1
        )
        self.other = line_edit(tr("A second word"))
        self.neighbours, self.shared, self.around = (
            Table(studio, name)
            for name in (tr("Neighbours"), tr("Shared contexts"), tr("Words around"))
        )
        self.lines = LinesView(studio)
        self.pair = Label(muted=True)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.lines, tr("In the text"))
        self.tabs.addTab(
            boxed(column(self.other, self.pair, self.shared, margin=4)), tr("Two words")
        )
        self.tabs.addTab(self.around, tr("Words around"))
        controls = row(
            self.word, caption(tr("Minimum count"), self.min_count), self.min_count, grow=self.word
        )
        self.setLayout(column(controls, self.message, self.neighbours, self.tabs, margin=6))
        self.word.returnPressed.connect(self._pick_typed)
        self.other.returnPressed.connect(self.invalidate)
        for table in (self.neighbours, self.around):
            table.chosen.connect(studio.words.pick)
        for signal in (studio.words.picked_changed, studio.document.opened):
            signal.connect(lambda: self.word.setText(studio.words.picked))
        studio.document.opened.connect(self.other.clear, check_nargs=False)
        self.watch(
            studio.words.picked_changed,
            studio.runs.current_changed,
            studio.runs.weights_changed,
            studio.results.changed,
            self.min_count.valueChanged,
        )

    def _pick_typed(self) -> None:
        space = self.studio.runs.space
        typed = self.word.text().strip()
        corpus = space.corpus if space else self.studio.document.corpus
        self.studio.words.pick(
            corpus.spelling(typed) if corpus else space.spelling(typed) if space else typed
        )

    def clear(self) -> None:
        self._show(Facts())

    def refresh(self) -> None:
        studio = self.studio
        word = self.studio.words.picked
        other = self.other.text().strip()
        least = self.min_count.value()
        space = studio.runs.space
        run = studio.runs.vector_run
        corpus = space.corpus if space else studio.document.corpus
        if not word or not (space or corpus):
            self.instead(tr("Click a word on the map, or type one here and press Enter."))
            return
        check = studio.results.stability_of(run) if run else None
        is_current = run and check and check.sources[0].revision == run.revision
        stability = check.findings if check and is_current else None
        skipgram: Run | None = next(
            (
                each
                for each in [run, *studio.runs.ticked]
                if each and each.predictor.predicts_around
            ),
            None,
        )

        def work(_: Task) -> Facts:
            facts = Facts()
            if corpus and (place := corpus.vocabulary.place(word)) is not None:
                facts.lines = concordance.find_lines(corpus, [place], _LINES)
                facts.summary = tr(
                    "Count in the text: {count:,}.", count=int(corpus.vocabulary.text_counts[place])
                )
            try:
                if space:
                    facts.neighbours = _neighbour_rows(space, space.word(word), least, stability)
                    facts.summary += " " + tr("Neighbours in {run}:", run=space.name)
                if corpus and questions.word_id(corpus, word) and skipgram:
                    facts.around = questions.words_around(corpus, skipgram, word, _NEIGHBOURS)
            except StudioError as error:
                facts.problem = str(error)
            if other:
                _add_pair(facts, space, corpus, word, other)
            return facts

        self.work(work, self._show)

    def _show(self, facts: Facts) -> None:
        self.message.say(facts.problem or facts.summary.strip(), warning=bool(facts.problem))
        columns = [tr("Word"), tr("Cosine"), tr("Count"), tr("Held in"), tr("90% interval")]
        self.neighbours.fill(
            columns[: len(facts.neighbours[0])] if facts.neighbours else [], facts.neighbours
        )
        self.lines.show_lines(facts.lines)
        self.pair.say(facts.pair)
        self.shared.fill(
            [tr("Context"), self.studio.words.picked, self.other.text()] if facts.shared else [],
            facts.shared,
        )
        self.around.fill([tr("Word"), tr("Skip-gram's P")], facts.around)
        self.tabs.setTabVisible(2, bool(facts.around))
