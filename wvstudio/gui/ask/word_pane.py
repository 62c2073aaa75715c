"""The picked word: its neighbours, its lines in the text, and what it shares with another word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QTabWidget

from wvstudio.analysis.asking import concordance, questions
from wvstudio.analysis.vectors import lookup
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.errors import StudioError
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.gui.widgets.buttons import Segments
from wvstudio.gui.widgets.controls import (
    Label,
    boxed,
    caption,
    column,
    line_edit,
    row,
    spin_box,
    tool_button,
)
from wvstudio.gui.widgets.lines_view import LinesView
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import GAP, MARGIN
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import VECTOR_KINDS, RunRecord

if TYPE_CHECKING:
    from wvstudio.analysis.research.stability import Stability

_NEIGHBOURS, _LINES = 20, 60
_WHOSE = {
    "text": tr_noop("The neighbours and the map by this text alone"),
    "model": tr_noop("The neighbours and the map by the pretrained model, which read other text"),
    "both": tr_noop("The neighbours and the map by this text and the pretrained model together"),
}


@dataclass
class Facts:
    summary: str = ""
    problem: str = ""
    caution: str = ""
    can_check: bool = False  # whether a stability check would say more
    neighbours: list[list[object]] = field(default_factory=list)
    lines: list[concordance.Line] = field(default_factory=list)
    count: int = 0  # of all its lines
    pair: str = ""
    shared: Sequence[Sequence[object]] = ()
    around: Sequence[Sequence[object]] = ()
    contexts: Sequence[Sequence[object]] = ()


def _add_lines(facts: Facts, corpus: Corpus, word: str) -> None:
    if ids := lookup.ids_in_text(corpus, word):
        facts.lines = concordance.find_lines(corpus, ids, _LINES)
        facts.count = int(corpus.vocabulary.text_counts[ids[0]])
        if len(ids) > 1:
            facts.count = len(concordance.phrase_starts(corpus.sentences, ids))
        facts.summary = tr("Count in the text: {count:,}.", count=facts.count)


def _add_neighbours(
    facts: Facts, space: VectorSpace, word: str, min_count: int, stability: "Stability | None"
) -> None:
    entry = lookup.look_up(space, word)
    found = dict(lookup.neighbours(space, entry, _NEIGHBOURS, min_count))
    facts.neighbours = [[near, round(found[near], 3), space.count(near) or ""] for near in found]
    if stability and not (entry.built_from or space.is_borrowed):  # it checks the text's own
        findings = stability.pairs(entry.words[0], list(found))
        for cells, finding in zip(facts.neighbours, findings, strict=True):
            cells += [round(100 * finding.share), round(finding.low, 2), round(finding.high, 2)]
    facts.summary = join_sentences(facts.summary, tr("Neighbours in {run}:", run=space.title))
    facts.caution = entry.caution
    facts.can_check = bool(entry.caution and space.own_corpus) and not (
        entry.built_from or stability
    )


def _add_contexts(facts: Facts, corpus: Corpus, runs: list[RunRecord], word: str) -> None:
    """From the first of the runs that can tell."""

    def first_to_know(able: Iterable[RunRecord]) -> RunRecord | None:
        return next((run for run in able if run.has_vectors and word in run.embeddings), None)

    if run := first_to_know(run for run in runs if run.predictor.predicts_around):
        facts.around = questions.words_around(corpus, run, word, _NEIGHBOURS)
    if run := first_to_know(run for run in runs if run.predictor.lists_contexts):
        found = questions.strongest_contexts(corpus, run, word)
        facts.contexts = [(context, round(ppmi, 2)) for context, ppmi in found]


def _add_pair(
    facts: Facts, space: VectorSpace | None, corpus: Corpus | None, word: str, other: str
) -> None:
    try:
        if space:
            cosine = space.embeddings.similarity(space.word(word), space.word(other))
            facts.pair = tr("Their cosine is {cosine:.3f}.", cosine=cosine)
        if corpus:
            facts.shared = concordance.shared_contexts(
                corpus, *(questions.word_id(corpus, each) for each in (word, other))
            )
    except StudioError as error:  # imported vectors may have a cosine for words that the text lacks
        facts.pair = join_sentences(facts.pair, str(error))


class WordPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.word = line_edit(tr("A word or a phrase"))
        self.min_count = spin_box(
            tr("Leave out neighbours that are rarer than this"), 1, 999_999, 1
        )
        self.other = line_edit(tr("A second word"))
        self.whose = Segments(tr("Whose neighbours"), studio.runs.choose_vectors)
        for kind, tip in _WHOSE.items():
            self.whose.add(kind, tr(VECTOR_KINDS[kind]), tr(tip))
        self.whose.hide()
        self.neighbours = Table(studio, tr("Neighbours"))
        self.shared = Table(studio, tr("Shared contexts"))
        self.around = Table(studio, tr("Words around"))
        self.contexts = Table(studio, tr("Strongest contexts"))
        self.caution = Label()
        self.check = tool_button(
            tr("Check stability"), lambda: studio.navigation.pane_wanted.emit("words")
        )
        self.check.hide()
        self.lines = LinesView(studio)
        self.pair = Label(muted=True)
        self.tabs = QTabWidget()
        self.all_lines = tool_button(
            tr("Passages"), lambda: studio.navigation.pane_wanted.emit("passages"), role="link"
        )
        self.senses = tool_button(
            tr("Map its senses"), studio.navigation.senses_wanted.emit, role="link"
        )
        links = row(self.all_lines, self.senses)
        self.tabs.addTab(boxed(column(self.lines, links)), tr("In the text"))
        self.tabs.addTab(
            boxed(column(self.other, self.pair, self.shared, margin=GAP)), tr("Two words")
        )
        self.tabs.addTab(self.around, tr("Words around"))
        self.tabs.addTab(self.contexts, tr("Contexts"))
        controls = row(
            self.word, caption(tr("Minimum count"), self.min_count), self.min_count, grow=self.word
        )
        doubt = row(self.caution, self.check, grow=self.caution)
        parts = (controls, self.whose, doubt, self.message, self.neighbours, self.tabs)
        self.setLayout(column(*parts, margin=MARGIN))
        self.word.returnPressed.connect(self._pick_typed)
        self.other.returnPressed.connect(self.invalidate)
        for table in (self.neighbours, self.around, self.contexts):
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
        self.studio.words.pick(self.studio.runs.spelling(self.word.text()))

    def clear(self) -> None:
        self._show(Facts())

    def refresh(self) -> None:
        studio = self.studio
        word = self.studio.words.picked
        other = self.other.text().strip()
        least = self.min_count.value()
        space = studio.runs.space
        run = studio.runs.vector_run
        corpus = studio.document.corpus
        self.whose.setVisible(bool(run and "both" in run.vector_kinds))
        self.whose.choose(space.knowledge if space else "")
        if not word or not (space or corpus):
            self.show_placeholder(tr("Click a word on the map, or type one here and press Enter."))
            return
        check = studio.results.stability_of(run) if run else None
        is_current = run and check and check.sources[0].revision == run.revision
        stability = check.findings if check and is_current else None
        runs = [each for each in [run, *studio.runs.ticked] if each]

        def work(_: Task) -> Facts:
            facts = Facts()
            try:
                if corpus:
                    _add_lines(facts, corpus, word)
                if space:
                    _add_neighbours(facts, space, word, least, stability)
                elif corpus and not facts.lines:
                    questions.word_id(corpus, word)  # says why it is not there
                if corpus:
                    _add_contexts(facts, corpus, runs, word)
            except StudioError as error:
                facts.problem = str(error)
            if other:
                _add_pair(facts, space, corpus, word, other)
            return facts

        self.work(work, self._show)

    def _show(self, facts: Facts) -> None:
        self.message.set_text(facts.problem or facts.summary.strip(), warning=bool(facts.problem))
        columns = [tr("Word"), tr("Cosine"), tr("Count"), tr("Held in, %"), tr("Low"), tr("High")]
        self.neighbours.fill(
            columns[: len(facts.neighbours[0])] if facts.neighbours else [], facts.neighbours
        )
        self.lines.show_lines(facts.lines)
        self.all_lines.setVisible(facts.count > len(facts.lines))
        self.all_lines.setText(
            tr(
                "The first {shown} of {total:,}. Show all…",
                shown=len(facts.lines),
                total=facts.count,
            )
        )
        self.pair.set_text(facts.pair)
        self.shared.fill(
            [tr("Context"), self.studio.words.picked, self.other.text()] if facts.shared else [],
            facts.shared,
        )
        self.around.fill([tr("Word"), tr("Skip-gram's P")], facts.around)
        self.contexts.fill([tr("Word"), "PPMI"], facts.contexts)
        self.tabs.setTabVisible(2, bool(facts.around))
        self.tabs.setTabVisible(3, bool(facts.contexts))
        self.caution.warn(facts.caution)
        self.check.setVisible(facts.can_check)
