"""The map with its controls: projection, colours, search, lasso and the time slider."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QSlider, QWidget

from wvstudio.analysis.vectors import maps, projection
from wvstudio.analysis.vectors.maps import WordMap
from wvstudio.analysis.vectors.space import Space
from wvstudio.common import Array, core_count
from wvstudio.errors import StudioError
from wvstudio.gui.map.canvas import MapCanvas, Overlay
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Latest, Task
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import (
    Choice,
    Label,
    boxed,
    caption,
    column,
    line_edit,
    row,
    tool_button,
)
from wvstudio.i18n import tr
from wvstudio.workers import report

_LIVE_WORDS = 3000  # the commonest, while weights or the time slider move
_TSNE_WORDS = 20_000  # more take many minutes, so they have to be asked for
_MARKS_DELAY_MS = 25
_TRAILS = 12


class MapPane(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.shown: WordMap | None = None
        self._wanted: Space | None = None  # what is shown, or is being projected to be
        self._only: list[str] = []
        self._refit_to_only = False
        self._frames: list[tuple[float, Array]] = []
        self._neighbours: list[str] = []
        self._colours: tuple[Array | None, list[str]] = (None, [])
        self._framed: list[tuple[int, int]] = []
        self._selected: list[str] = []
        self._projecting, self._colouring, self._judging, self._linking, self._replaying = (
            Latest(studio.tasks) for _ in range(5)
        )
        self._settling = Latest(studio.tasks, tr("t-SNE is settling"))
        self._frame_timer = QTimer(self, interval=150)
        self._frame_timer.timeout.connect(self._show_tsne_frame)

        self.canvas = MapCanvas(studio, tr("Map of words"))
        self.method = Choice(
            tr("Projection"), {key: tr(title) for key, title in maps.METHODS.items()}
        )
        self.colour = Choice(
            tr("Colour"), {key: tr(title) for key, title in maps.COLOURINGS.items()}
        )
        amounts = {
            str(count): tr("{count:,} words", count=count) for count in (300, 3000, _TSNE_WORDS)
        }
        self.amount = Choice(
            tr("How many of the commonest words to show"), {"": tr("All words")} | amounts
        )
        self.search = line_edit(tr("Find a word"))
        self.lasso = tool_button(
            tr("Lasso"),
            self._toggle_lasso,
            tr("Draw round words to select them. Shift and drag does the same."),
        )
        self.lasso.setCheckable(True)
        fit = tool_button(tr("Fit"), self.canvas.fit, tr("Show the whole map"))
        self.across = line_edit(
            tr("The horizontal axis: words at one end - words at the other"), "she, her - he, his"
        )
        self.up = line_edit(
            tr("The vertical axis: words at one end - words at the other"), "rich - poor"
        )
        self._axes_bar = boxed(
            row(caption("→", self.across), self.across, caption("↑", self.up), self.up)
        )
        self.selection = Label()
        self.selection.setWordWrap(False)
        self.selection_buttons = {
            "copy": tool_button(
                tr("Copy"), lambda: QApplication.clipboard().setText("\n".join(self._selected))
            ),
            "list": tool_button(tr("Keep as list…"), self._keep_as_list),
            "isolate": tool_button(
                tr("Isolate"), lambda: self._isolate(refit=False), tr("Show only these words")
            ),
            "refit": tool_button(
                tr("Re-project"),
                lambda: self._isolate(refit=True),
                tr("Make a new map of only these words"),
            ),
            "all": tool_button(tr("Show all"), self._show_all),
        }
        self._selection_bar = boxed(
            row(self.selection, *self.selection_buttons.values(), grow=self.selection)
        )
        self.time = QSlider(Qt.Orientation.Horizontal)
        self.time.setAccessibleName(tr("Replay training"))
        self._epoch = caption(tr("Replay training"), self.time)
        self._time_bar = boxed(row(self._epoch, self.time, grow=self.time))
        self.about = Label(muted=True)
        self.problem = Label()
        self._faithful = ""
        controls = row(
            self.method, self.colour, self.amount, self.search, self.lasso, fit, grow=self.search
        )
        self.setLayout(column(
            controls, self._axes_bar, self.problem, self.canvas, self._selection_bar, self._time_bar, self.about,
            grow=self.canvas, margin=4,
        ))  # fmt: skip
        self._connect()
        self._restore()

    def _connect(self) -> None:
        studio = self._studio
        studio.document.opened.connect(self._restore)
        studio.runs.current_changed.connect(self._project)
        studio.runs.weights_changed.connect(self._follow_training)
        studio.words.picked_changed.connect(self._find_neighbours)
        # Placing labels is slow, so the pane that set the marks gets to show its answer first.
        marks_due = QTimer(self, singleShot=True, interval=_MARKS_DELAY_MS)
        marks_due.timeout.connect(self._draw_overlay)
        studio.words.marks_changed.connect(lambda: marks_due.start())
        studio.words.lists_changed.connect(self._recolour)
        for choice in (self.method, self.amount):
            choice.on_change(self._start_afresh)
        for field in (self.across, self.up):
            field.returnPressed.connect(self._start_afresh)
        self.colour.on_change(self._recolour)
        self.search.returnPressed.connect(self._search)
        self.time.valueChanged.connect(self._draw)
        self.canvas.clicked.connect(studio.words.pick)
        self.canvas.lassoed.connect(
            lambda rows: self._select([self.canvas.words[each] for each in rows])
        )
        self.canvas.box.sigRangeChanged.connect(lambda *_: self._remember())

    def _remember(self) -> None:
        view = self._studio.document.view
        view.method = self.method.key
        view.colour = self.colour.key
        view.amount = self.amount.key
        view.across = self.across.text()
        view.up = self.up.text()
        ends = [float(end) for pair in self.canvas.box.viewRange() for end in pair]
        view.zoom = [] if self.canvas.following else ends

    def _restore(self) -> None:
        view = replace(self._studio.document.view)  # a copy, since redrawing stores the view
        self._neighbours = []
        for choice, key in (
            (self.method, view.method),
            (self.colour, view.colour),
            (self.amount, view.amount),
        ):
            choice.blockSignals(True)
            choice.choose(key)
            choice.blockSignals(False)
        self.across.setText(view.across)
        self.up.setText(view.up)
        self._only = []
        self._wanted = None
        self._drop_work()
        self.search.clear()
        self.problem.say("")
        self._clear()
        self._select([])
        is_zoomed = len(view.zoom) == 4 and all(abs(end) < 1e9 for end in view.zoom)
        self.canvas.following = not is_zoomed
        if is_zoomed:
            self.canvas.box.setRange(xRange=view.zoom[:2], yRange=view.zoom[2:], padding=0)

    def _drop_work(self) -> None:
        """Whatever is under way is about a map that is no longer wanted."""
        for each in (
            self._projecting,
            self._colouring,
            self._linking,
            self._settling,
            self._judging,
            self._replaying,
        ):
            each.cancel()

    def _clear(self) -> None:
        runs = self._studio.runs
        self.shown = None
        self._frames = []
        self._colours = (None, [])
        if runs.current in runs.imported:
            self.canvas.hint = tr("These vectors have not been read from their file yet.")
        elif runs.all and not runs.live:
            self.canvas.hint = tr(
                "Count models have no vectors. To see a map, train a model that learns them, such as Recommended or CBOW."
            )
        else:
            self.canvas.hint = tr("Click Train, and watch the words find their places here.")
        self.canvas.show_points([], np.empty((0, 2)))
        if any(self.canvas.axis_titles):
            self.canvas.set_axes("", "")
        for each in (self.about, self._time_bar, self._axes_bar):
            each.hide()

    def _start_afresh(self) -> None:
        self.canvas.following = True
        self.shown = None
        self._wanted = None
        self._framed = []
        self._project()

    def _is_live(self, space: Space) -> bool:
        runs = self._studio.runs
        return runs.is_live(runs.named(space.name))

    def _follow_training(self) -> None:
        if (space := self._studio.runs.space) and self._is_live(space):
            self._project(refresh=True)

    def _project(self, *, refresh: bool = False) -> None:
        """A `refresh` is for newer weights of the same run."""
        space = self._studio.runs.space
        wanted = self._wanted
        is_same = (
            space and wanted and wanted.embeddings is space.embeddings and wanted.name == space.name
        )
        if is_same and not refresh:
            return
        self._wanted = space
        if not refresh:
            self._drop_work()
        self._remember()
        if not space:
            self._clear()
            return
        navigation = self._studio.navigation
        previous = self.shown or navigation.last_map
        navigation.last_map = None
        if previous and previous.space.name != space.name:
            previous = None
            self.canvas.following = True
        method = self.method.key
        axes = (self.across.text(), self.up.text()) if method == "axes" else ("", "")
        self._axes_bar.setVisible(method == "axes")
        most = self._most_words(space)
        only = self._only if self._refit_to_only else []

        def work(_: Task) -> WordMap:
            rows = maps.shown_rows(space, most, only)
            if method == "axes":
                made = maps.axes_map(space, rows, *axes)
            else:
                made = maps.pca_map(space, rows, previous)
            return replace(made, about=f"{space.name}: {made.about}")

        def failed(error: StudioError) -> None:
            self._clear()  # or an earlier map would pass for this one
            self.canvas.hint = ""
            self._axes_bar.setVisible(method == "axes")
            self.problem.warn(error)

        self._projecting.run(
            work, lambda made: self._projected(made, axes), failed, refresh=refresh
        )

    def _most_words(self, space: Space) -> int:
        if self.amount.key:
            most = int(self.amount.key)
        elif self.method.key == "tsne" and len(space.embeddings) > 4 * _TSNE_WORDS:
            most = _TSNE_WORDS
        else:
            most = projection.MOST_POINTS
        return min(most, _LIVE_WORDS) if self._is_live(space) else most

    def _projected(self, made: WordMap, titles: tuple[str, str]) -> None:
        self.problem.say("")
        if titles != self.canvas.axis_titles:
            self.canvas.set_axes(*titles)
        self._show(made)
        self._recolour(refresh=True)
        self._find_neighbours(refresh=True)
        if self._is_live(made.space):
            return
        if self.method.key == "tsne":
            self._settle(made)
        else:
            self._judge()
        if self.method.key == "pca":
            self._prepare_replay(made)

    def _show(self, made: WordMap) -> None:
        self.shown = made
        self._frames = []
        self._faithful = ""
        self._time_bar.hide()
        self._draw()

    def _settle(self, start: WordMap) -> None:
        about = tr(
            "{run}: t-SNE keeps neighbours together; distances between clusters mean little.",
            run=start.space.name,
        )

        def work(task: Task) -> WordMap:
            def on_frame(frame: tuple[float, Array]) -> None:
                task.share = frame[0]
                task.partial = replace(start, points=frame[1], about=about)

            points = task.in_process(
                projection.tsne, start.vectors, report, core_count(), on_report=on_frame
            )
            return replace(start, points=points, about=about)

        def done(made: WordMap) -> None:
            self._frame_timer.stop()
            self._show(made)
            self._judge()

        self._settling.run(work, done, self.problem.warn)
        self._frame_timer.start()

    def _show_tsne_frame(self) -> None:
        task = self._settling.task
        if not task:
            self._frame_timer.stop()
        elif not task.cancelled and task.partial and task.partial is not self.shown:
            self._show(task.partial)

    def _judge(self) -> None:
        def done(share: float) -> None:
            self._faithful = tr(
                "The map keeps {share:.0%} of each word's true neighbours beside it.", share=share
            )
            self._describe()

        if made := self.shown:
            self._judging.run(lambda task: made.faithfulness(task.check), done)

    def _prepare_replay(self, made: WordMap) -> None:
        run = self._studio.runs.vector_run
        makers = run.vector_makers if run else []
        histories = list(filter(None, map(self._studio.runs.history_of, makers)))
        if not histories:
            return
        rows = made.rows[:_LIVE_WORDS]
        frames = histories[-1].frames  # of a blend, the part that learned last

        def done(points: list[Array]) -> None:
            self._frames = [(epoch, each) for (epoch, _), each in zip(frames, points, strict=True)]
            self.time.blockSignals(True)
            self.time.setRange(0, len(frames) - 1)
            self.time.setValue(len(frames) - 1)
            self.time.blockSignals(False)
            self._epoch.setText(tr("Replay training"))
            self._time_bar.show()

        self._replaying.run(
            lambda _: projection.replay(
                [r.embeddings.vectors[rows] for _, r in frames], made.points
            ),
            done,
        )

    def _recolour(self, *, refresh: bool = False) -> None:
        def done(colours: tuple[Array | None, list[str]]) -> None:
            self._colours = colours
            self.canvas.ordered_colours = kind == "frequency"
            self._draw()

        def failed(error: StudioError) -> None:
            self.problem.warn(error)
            done((None, []))

        self._remember()
        if made := self.shown:
            self.problem.say("")
            # Clusters change from frame to frame, and flickering colours would hide the motion.
            kind = (
                "frequency"
                if self.colour.key == "cluster" and self._is_live(made.space)
                else self.colour.key
            )
            lists = dict(self._studio.words.lists)
            self._colouring.run(
                lambda _: maps.colouring(made, kind, lists), done, failed, refresh=refresh
            )

    def _find_neighbours(self, *, refresh: bool = False) -> None:
        def done(found: list[tuple[str, float]]) -> None:
            self._neighbours = [word for word, _ in found]
            self._draw_overlay()

        word = self._studio.words.picked
        space = self._studio.runs.space
        if not refresh:
            done([])
        if space and word in space.embeddings:
            self._linking.run(lambda _: space.embeddings.neighbours(word), done, refresh=refresh)
        else:
            self._linking.cancel()

    def _drawn_map(self) -> tuple[WordMap, Array | slice]:
        """What is on the canvas, and which places of the whole map those are."""
        assert self.shown
        made = self.shown
        places = slice(None)
        if self._frames and self.time.value() < self.time.maximum():
            points = self._frames[self.time.value()][1]
            places = slice(len(points))
            made = replace(made, rows=made.rows[places], points=points)
        if isolated := sorted(made.places(self._only)):
            return replace(made, rows=made.rows[isolated], points=made.points[isolated]), np.array(
                isolated
            )
        return made, places

    def _draw(self) -> None:
        if not self.shown:
            return
        self._on_canvas, places = self._drawn_map()
        numbers, legend = self._colours
        fits = numbers is not None and len(numbers) == len(self.shown.rows)
        self.canvas.show_points(
            self._on_canvas.words,
            self._on_canvas.points,
            numbers[places] if numbers is not None and fits else None,
            legend,
        )
        if self._frames:
            self._epoch.setText(tr("Epoch {epoch:.1f}", epoch=self._frames[self.time.value()][0]))
        self._draw_overlay()
        self._describe()

    def _describe(self) -> None:
        if self.shown:
            shown = len(self._on_canvas.rows)
            known = len(self.shown.space.embeddings)
            part = (
                tr("Showing {shown:,} of {known:,} words.", shown=shown, known=known)
                if shown < known
                else ""
            )
            self.about.say(" ".join(filter(None, [self.shown.about, self._faithful, part])))

    def _frame_arrows(self) -> None:
        """New arrows are brought into view, since they are often short."""
        arrows = self.canvas.overlay.arrows
        if self.shown and arrows != self._framed and not self._is_live(self.shown.space):
            self._framed = list(arrows)
            if arrows:
                self.canvas.zoom_to([end for arrow in arrows for end in arrow])

    def _draw_overlay(self) -> None:
        if not self.shown:
            return
        places = self._on_canvas.places
        marks = list(self._studio.words.marks.values())
        picked = self._studio.words.picked
        marks = [each for each in marks if each.alone] or marks
        trails = []
        if self._frames and self.time.value() < self.time.maximum():
            chosen = [
                picked,
                *self._selected[:_TRAILS],
                *(word for each in marks for word in each.read),
            ]
            so_far = [points for _, points in self._frames[: self.time.value() + 1]]
            trails = [
                np.array([points[p] for points in so_far])
                for p in self.shown.places(chosen)
                if p < len(so_far[0])
            ]
        self.canvas.show_overlay(Overlay(
            picked=next(iter(places([picked])), None),
            neighbours=places(self._neighbours),
            read=[place for each in marks for place in places(each.read)],
            sized=[(place, share) for each in marks for word, share in each.sized for place in places([word])],
            arrows=[(p[0], p[1]) for each in marks for pair in each.arrows if len(p := places(pair)) == 2],
            trails=trails,
            selected=np.array(places(self._selected[:1000]), int),
        ))  # fmt: skip
        self._frame_arrows()

    def _search(self) -> None:
        space = self._studio.runs.space
        typed = self.search.text()
        if not space or not typed.strip():
            self._studio.words.pick("")
            return

        def done(words: list[str]) -> None:
            self.problem.say("")
            self._studio.words.pick(words[0])
            if self.shown and self._on_canvas.places(words[:1]):
                self.canvas.zoom_to(self._on_canvas.places(words))
            else:
                self.problem.warn(tr("“{word}” is not among the words shown.", word=words[0]))

        def work(_: Task) -> list[str]:
            word = space.word(typed)
            return [word, *(near for near, _ in space.embeddings.neighbours(word, 5))]

        self._linking.run(work, done, self.problem.warn)

    def _toggle_lasso(self) -> None:
        self.canvas.lassoing = self.lasso.isChecked()
        self.canvas.setCursor(
            Qt.CursorShape.CrossCursor if self.canvas.lassoing else Qt.CursorShape.ArrowCursor
        )

    def _select(self, words: list[str]) -> None:
        self._selected = words
        self._selection_bar.setVisible(bool(words or self._only))
        self.selection.say(
            tr("Selected ({count:,}): {words}", count=len(words), words=", ".join(words[:30]))
        )
        self._draw_overlay()

    def _keep_as_list(self) -> None:
        if self._selected and (
            name := dialogs.ask_text(self, tr("A name for this list of words:"), self._selected[0])
        ):
            self._studio.words.set_list(
                name, [*dict.fromkeys([*self._studio.words.lists.get(name, []), *self._selected])]
            )
            self._studio.navigation.pane_wanted.emit("lists")

    def _isolate(self, *, refit: bool) -> None:
        self._only = list(self._selected)
        was_refitted = self._refit_to_only
        self._refit_to_only = refit
        self.canvas.following = True
        self._select(self._selected)
        if refit or was_refitted:
            self._start_afresh()
        else:
            self._draw()

    def _show_all(self) -> None:
        self._selected = []
        self._isolate(refit=False)
