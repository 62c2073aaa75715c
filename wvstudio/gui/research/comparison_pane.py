"""Two runs, groups or vector files side by side."""

from wvstudio.analysis.asking.concordance import Line, find_lines
from wvstudio.analysis.research.comparison import Comparison, Side, compare
from wvstudio.gui.map.canvas import MapCanvas, Overlay
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Latest, Task
from wvstudio.gui.widgets.controls import Choice, Label, button, column, row
from wvstudio.gui.widgets.lines_view import LinesView
from wvstudio.gui.widgets.table import Table
from wvstudio.i18n import tr

_GROUP, _RUN = "group:", "run:"
_LISTED, _NEIGHBOURS, _LINES = 500, 8, 15


class ComparisonPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._comparing = Latest(studio.tasks, tr("Comparing"))
        self.result: Comparison | None = None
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
                margin=8,
            )
        )
        self.table.chosen.connect(self._pick)
        studio.project_changed.connect(self._forget)
        self.watch(studio.runs_changed, studio.picked_changed)

    def _pick(self, word: str) -> None:
        self.studio.pick(word, reveal=False)

    def _match_view(self, moved: int) -> None:
        self.maps[1 - moved].following = False
        self.maps[1 - moved].box.setRange(self.maps[moved].box.viewRect(), padding=0)

    def _forget(self) -> None:
        self._comparing.cancel()
        self.result = None
        self.table.empty()
        for canvas in self.maps:
            canvas.show_points([], canvas.points[:0])
        self.clear()

    def clear(self) -> None:
        for label, lines in zip(self.neighbours, self.lines, strict=True):
            label.say("")
            lines.show_lines([])

    def refresh(self) -> None:
        studio = self.studio
        corpus = self.studio.corpus
        runs = [run.name for run in studio.runs if run.has_vectors and run is not studio.live]
        options = {
            _GROUP + name: tr("Group: {name}", name=name)
            for name in (corpus.groups[:200] if corpus and runs else [])
        }
        options |= {_RUN + name: name for name in [*runs, *studio.imported]}
        for place, choice in enumerate(self.choices):
            keep = choice.key in options and self.choices[0].key != self.choices[1].key
            choice.offer(options, choice.key if keep else [*options, "", ""][place])
        self.start.setEnabled(len(options) > 1 and bool(runs))
        if self.result:
            self._show_word(self.result, studio.picked)
        else:
            self.instead(
                tr(
                    "Train a model that has vectors. Then choose two runs, two groups of documents, or a run and a vector file. Each side is retrained on halves of its text, to tell a real difference from noise."
                )
            )

    def _side(self, key: str) -> Side:
        studio = self.studio
        name = key.partition(":")[2]
        if key.startswith(_GROUP):
            template = studio.vector_run or next(run for run in studio.runs if run.has_vectors)
            return Side(name, None, template.settings, (name,))
        run = studio.run(name)
        return Side.of_run(run) if run else Side(name, studio.imported[name])

    def _compare(self) -> None:
        corpus = self.studio.corpus
        where = self.studio.where
        first, second = (self._side(choice.key) for choice in self.choices)
        if corpus:
            self._comparing.run(
                lambda task: compare(corpus, first, second, where, task.progress),
                self._show,
                self.message.warn,
            )

    def _show(self, result: Comparison) -> None:
        self.result = result
        columns = [tr("Word"), tr("Difference"), tr("Noise"), tr("Beyond the noise")]
        rows = [
            [d.word, round(d.distance, 3), round(d.noise, 3), tr("yes") if d.flagged else tr("no")]
            for d in result.differences[:_LISTED]
        ]
        self.table.fill(columns, rows)
        self.studio.findings[" / ".join(side.name for side in result.sides)] = [columns, *rows[:30]]
        flagged = sum(each.flagged for each in result.differences)
        self.message.say(
            tr(
                "{flagged:,} of {shared:,} shared words differ by clearly more than their noise.",
                flagged=flagged,
                shared=len(result.words),
            )
        )
        for canvas, points in zip(self.maps, result.points, strict=True):
            canvas.following = True
            canvas.show_points(result.words, points)
        self._pick(result.differences[0].word)

    def _show_word(self, result: Comparison, word: str) -> None:
        corpus = self.studio.corpus

        def work(_: Task) -> list[tuple[list[str], list[Line]]]:
            found = []
            for side, vectors in zip(result.sides, result.embeddings, strict=True):
                near = vectors.neighbours(word, _NEIGHBOURS, min_count=1) if word in vectors else []
                lines = []
                if corpus and side.settings and word in corpus.vocabulary.ids:
                    text = corpus.in_groups(side.groups) if side.groups else corpus.training
                    lines = find_lines(corpus, [corpus.vocabulary.ids[word]], _LINES, text)
                found.append(([each for each, _ in near], lines))
            return found

        def done(found: list[tuple[list[str], list[Line]]]) -> None:
            for n, (near, lines) in enumerate(found):
                self.neighbours[n].say(
                    tr(
                        "Near “{word}” in {side}: {words}",
                        word=word,
                        side=result.sides[n].name,
                        words=", ".join(near),
                    )
                    if near
                    else result.sides[n].name
                )
                self.lines[n].show_lines(lines)
                self.maps[n].show_overlay(
                    Overlay(
                        result.places.get(word),
                        [result.places[each] for each in near if each in result.places],
                    )
                )

        self.work(work, done)
