"""Two runs, or a run and a vector file, side by side."""

from wvstudio.analysis.asking.concordance import Line, find_lines
from wvstudio.analysis.research.comparison import (
    ComparedSide,
    ComparisonRequest,
)
from wvstudio.embeddings import Embeddings
from wvstudio.gui.map.canvas import MapCanvas
from wvstudio.gui.map.marks import Overlay
from wvstudio.gui.map.scene import Dots
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import Choice, Label, button, column, row
from wvstudio.gui.widgets.lines_view import LinesView
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds import comparison
from wvstudio.kinds.comparison import ComparisonResult, side_names
from wvstudio.kinds.job import Job

_NEIGHBOURS = 8
_LINES = 15


class ComparisonPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._comparing = LatestTask(studio.tasks, tr("Comparing"))
        self._drawn: ComparisonResult | None = None
        self._about = ""
        self.choices = [
            Choice(name, narrow=True) for name in (tr("The first side"), tr("The second side"))
        ]
        self.start = button(tr("Compare"), self._compare)
        self.table = Table(studio, tr("Words that differ most"))
        self.maps = [
            MapCanvas(studio, name) for name in (tr("The first side"), tr("The second side"))
        ]
        self.neighbours = [Label(), Label()]
        self.lines = [LinesView(studio), LinesView(studio)]
        sides = row(
            *(
                column(self.maps[n], self.neighbours[n], self.lines[n], grow=self.maps[n])
                for n in range(2)
            )
        )
        for n, canvas in enumerate(self.maps):
            sides.setStretch(n, 1)
            canvas.setMinimumHeight(190)
            self.lines[n].setMaximumHeight(110)
            canvas.clicked.connect(self._pick)
            canvas.box.sigRangeChangedManually.connect(lambda *_, n=n: self._match_view(n))
        self.table.setMaximumHeight(170)
        self.table.setMinimumHeight(110)
        self.setLayout(
            column(
                row(*self.choices, self.start),
                self.message,
                self.table,
                sides,
                grow=sides,
                margin=MARGIN,
            )
        )
        self.table.chosen.connect(self._pick)
        studio.document.opened.connect(self._comparing.cancel)
        self.watch(studio.runs.changed, studio.results.changed, studio.words.picked_changed)

    def _pick(self, word: str) -> None:
        self.studio.words.pick(word, reveal=False)

    def _match_view(self, moved: int) -> None:
        self.maps[1 - moved].following = False
        self.maps[1 - moved].box.setRange(self.maps[moved].box.viewRect(), padding=0)

    def clear(self) -> None:
        self._drawn = None
        self.table.empty()
        for canvas in self.maps:
            canvas.show_dots(Dots())
        for label, lines in zip(self.neighbours, self.lines, strict=True):
            label.set_text("")
            lines.show_lines([])

    def _offer_sides(self) -> None:
        runs = self.studio.runs
        names = [run.name for run in runs.all if run.has_vectors and not runs.is_live(run)]
        options = {name: name for name in [*names, *runs.imported]}
        for place, choice in enumerate(self.choices):
            stays = choice.key in options and self.choices[0].key != self.choices[1].key
            choice.offer(options, choice.key if stays else [*options, "", ""][place])
        self.start.setEnabled(len(options) > 1 and bool(names))

    def refresh(self) -> None:
        self._offer_sides()
        result = self.studio.results.shown("comparison")
        if not result:
            self.show_placeholder(
                tr(
                    "Train a model that has vectors. Then choose two runs, or a run and a vector file. Each side is retrained on halves of its text, to tell a real difference from noise."
                )
            )
            return
        if result is not self._drawn:
            self._draw(result)
        outdated = self.studio.document.contents.outdated_notes(result)
        self.message.set_text(" ".join([self._about, *outdated]))
        picked = self.studio.words.picked
        self._show_word(result, picked or result.findings.differences[0].word)

    def _compare(self) -> None:
        studio = self.studio
        if not studio.document.project:
            return
        project = studio.document.project.copy()
        executor = studio.choices.executor
        chosen = studio.runs.vector_run
        template = chosen.name if chosen and not studio.runs.is_live(chosen) else None
        request = ComparisonRequest(self.choices[0].key, self.choices[1].key, template)

        def done(result: ComparisonResult) -> None:
            studio.results.add(result)
            self._pick(result.findings.differences[0].word)

        self._comparing.run(
            lambda task: comparison.find(Job(project, task.progress, executor), request),
            done,
            self.message.warn,
        )

    def _draw(self, result: ComparisonResult) -> None:
        self._drawn = result
        contents = self.studio.document.contents
        table = comparison.table(contents, result)
        self.table.fill(table.columns, table.rows)
        self._about = f"{table.title}: {table.about}"
        for canvas, side in zip(self.maps, result.findings.sides, strict=True):
            canvas.following = True
            canvas.show_dots(Dots(result.findings.words, side.points))

    def _vectors_of(self, side: ComparedSide, name: str) -> Embeddings | None:
        imported = self.studio.runs.imported.get(name)
        return imported.embeddings if imported and side.embeddings is None else side.embeddings

    def _show_word(self, result: ComparisonResult, word: str) -> None:
        corpus = self.studio.document.corpus
        sides = result.findings.sides
        places = result.findings.places
        names = side_names(self.studio.document.contents, result)
        spaces = [self._vectors_of(side, name) for side, name in zip(sides, names, strict=True)]

        ranks = [rank for rank, each in enumerate(result.findings.differences) if each.word == word]
        for rank in ranks:  # which shows the figures of a word that was picked elsewhere
            self.table.selectRow(rank)

        def evidence(
            side: ComparedSide, vectors: Embeddings | None
        ) -> tuple[list[str], list[Line]]:
            near = []
            if vectors is not None and word in vectors:
                near = [each for each, _ in vectors.neighbours(word, _NEIGHBOURS, min_count=1)]
            lines = []
            if corpus and side.embeddings is not None and word in corpus.vocabulary.ids:
                text = corpus.training_in(side.groups)
                lines = find_lines(corpus, [corpus.vocabulary.ids[word]], _LINES, text)
            return near, lines

        def done(found: list[tuple[list[str], list[Line]]]) -> None:
            for n, (near, lines) in enumerate(found):
                listed = tr(
                    "Near “{word}” in {side}: {words}",
                    word=word,
                    side=names[n],
                    words=", ".join(near),
                )
                self.neighbours[n].set_text(listed if near else names[n])
                self.lines[n].show_lines(lines)
                shown = [places[each] for each in near if each in places]
                self.maps[n].show_overlay(Overlay(places.get(word), shown))

        self.work(lambda _: list(map(evidence, sides, spaces)), done)
