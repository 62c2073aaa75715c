"""The map with its controls. It joins the projector's map, the colours and the marks on the canvas."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSplitter, QWidget

from wvstudio.analysis.vectors import maps
from wvstudio.analysis.vectors.maps import WordMap
from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.gui.map.canvas import MapCanvas
from wvstudio.gui.map.controls import MapControls
from wvstudio.gui.map.lists_pane import ListsPane
from wvstudio.gui.map.marks import Overlay
from wvstudio.gui.map.projector import Projector
from wvstudio.gui.map.replay import ReplayBar
from wvstudio.gui.map.scene import Dots
from wvstudio.gui.map.selection import SelectionBar
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import Label, stacked
from wvstudio.gui.widgets.theme import MARGIN, TIGHT
from wvstudio.i18n import join_sentences, tr

_MARKS_DELAY_MS = 25
_TRAILS = 12
_MOST_MARKED = 1000
_FOUND_SHARE = 0.22  # of the map, around a word that is searched for


class MapPane(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._taken: WordMap | None = None  # the projector's last map
        self._on_canvas: WordMap | None = None  # that, or a replay, an analogy or a part of it
        self._neighbours: list[str] = []
        self._colours: tuple[Array | None, list[str]] = (None, [])
        self._colour_kind = ""
        self._recall_text = ""
        self._framed: list[tuple[int, int]] = []
        self._isolated: list[str] = []
        self._in_plane_of: list[tuple[str, str]] = []  # the arrows that the map is drawn for
        self._colouring = LatestTask(studio.tasks)
        self._measuring = LatestTask(studio.tasks)
        self._finding_neighbours = LatestTask(studio.tasks)
        self._searching = LatestTask(studio.tasks)

        self.projector = Projector(studio)
        self.canvas = MapCanvas(studio, tr("Map of words"))
        self.lists = ListsPane(studio)
        self.lists.hide()
        self.controls = MapControls(studio.document, self.canvas, self.lists.setVisible)
        self.selection = SelectionBar(studio)
        self.replay = ReplayBar(studio)
        self.problem = Label()
        self.about = Label(muted=True, role="small")
        for label in (self.problem, self.about):
            label.setContentsMargins(MARGIN, 0, MARGIN, TIGHT)
        middle = QSplitter(childrenCollapsible=False)
        middle.addWidget(self.canvas)
        middle.addWidget(self.lists)
        middle.setStretchFactor(0, 1)
        parts = (self.controls, self.problem, middle, self.about, self.selection, self.replay)
        self.setLayout(stacked(*parts, grow=middle))
        self._connect()
        self._restore()

    @property
    def shown(self) -> WordMap | None:
        return self.projector.shown

    def _connect(self) -> None:
        studio = self._studio
        studio.document.opened.connect(self._restore)
        studio.words.picked_changed.connect(self._find_neighbours)
        # Placing labels is slow, so the pane that set the marks gets to show its answer first.
        marks_due = QTimer(self, singleShot=True, interval=_MARKS_DELAY_MS)
        marks_due.timeout.connect(self._draw_overlay)
        studio.words.marks_changed.connect(lambda: marks_due.start())
        studio.words.lists_changed.connect(self._change_look)
        self.projector.changed.connect(self._take_map)
        self.projector.failed.connect(self._fail)
        self.controls.layout_changed.connect(self._change_layout)
        self.controls.look_changed.connect(self._change_look)
        self.controls.new_layout_wanted.connect(self.projector.discard_layout)
        self.controls.new_layout_wanted.connect(self._change_layout)
        self.controls.search.returnPressed.connect(self._search)
        self.selection.changed.connect(self._follow_selection)
        self.replay.moved.connect(self._draw)
        self.canvas.clicked.connect(studio.words.pick)
        self.canvas.escaped.connect(self.selection.reset)
        self.canvas.lassoed.connect(
            lambda indices: self.selection.select([self.canvas.words[each] for each in indices])
        )
        self.canvas.box.sigRangeChanged.connect(lambda *_: self._remember_zoom())

    def _remember_zoom(self) -> None:
        ends = [float(end) for pair in self.canvas.box.viewRange() for end in pair]
        self._studio.document.view.zoom = [] if self.canvas.following else ends

    def _restore(self) -> None:
        zoom = self._studio.document.view.zoom  # taken now, since redrawing stores another
        self._neighbours = []
        self._searching.cancel()
        self.projector.forget()
        self.selection.reset()
        self.controls.search.clear()
        self.controls.show_view(self.projector.method)
        is_zoomed = len(zoom) == 4 and all(abs(end) < 1e9 for end in zoom)
        self.canvas.following = not is_zoomed
        if is_zoomed:
            self.canvas.box.setRange(xRange=zoom[:2], yRange=zoom[2:], padding=0)

    def _change_layout(self) -> None:
        self.controls.show_view(self.projector.method)
        self.canvas.following = True
        self._framed = []
        self.projector.start_afresh()

    def _change_look(self) -> None:
        self.controls.show_view(self.projector.method)
        self._measure_recall()
        self._recolour()
        self._offer_replay()
        self._draw()

    def _follow_selection(self) -> None:
        selection = self.selection
        only = selection.isolated if selection.is_refitted else []
        if selection.isolated != self._isolated:
            self._isolated = selection.isolated
            self.canvas.following = True
        if only != list(self.projector.only):
            self.projector.only = only
            self._change_layout()
        self._draw()

    # A new map.

    def _take_map(self) -> None:
        made = self.shown
        before = self._taken
        self._taken = made
        self.problem.set_text("")
        view = self._studio.document.view
        titles = (view.across, view.up) if made and self.projector.method == "axes" else ("", "")
        if titles != self.canvas.axis_titles:
            self.canvas.set_axes(*titles)
        if made and before and (made.space.name, made.method) != (before.space.name, before.method):
            self.canvas.following = True
        self._offer_replay()
        self._measure_recall()
        self._recolour(refresh=True)
        self._find_neighbours(refresh=True)
        self._draw(glide=self.projector.is_final)

    def _fail(self, error: StudioError) -> None:
        self.canvas.hint = ""
        self.problem.warn(error)

    def _hint(self) -> str:
        runs = self._studio.runs
        if runs.current in runs.imported:
            return tr("These vectors have not been read from their file yet.")
        if runs.all and not runs.live and not runs.space:
            return tr(
                "Count models have no vectors. To see a map, train a model that learns them, such as Recommended or CBOW."
            )
        if runs.live:
            return tr("The map appears with the first vectors.")
        return tr("Click Train, and watch the words find their places here.")

    def _offer_replay(self) -> None:
        command = self.controls.commands["replay"]
        can_replay = self.projector.is_final and self.projector.method != "axes"
        command.setEnabled(can_replay and self.replay.history is not None)
        self.replay.follow(self.shown if command.isEnabled() and command.isChecked() else None)

    def _measure_recall(self) -> None:
        def done(share: float) -> None:
            self._recall_text = tr(
                "It keeps {share:.0%} of true neighbours side by side.", share=share
            )
            self._describe()

        self._recall_text = ""
        self._measuring.cancel()
        of_all = self._studio.document.view.all_words
        if (made := self.shown) and self.projector.is_final:
            self._measuring.run(lambda task: made.neighbour_recall(task.check, of_all=of_all), done)

    def _recolour(self, *, refresh: bool = False) -> None:
        def done(colours: tuple[Array | None, list[str]]) -> None:
            is_same = colours[1] == self._colours[1] and kind == self._colour_kind
            if not (is_same and np.array_equal(colours[0], self._colours[0])):  # type: ignore[arg-type]
                self._colours = colours
                self._colour_kind = kind
                self._draw()

        def failed(error: StudioError) -> None:
            self.problem.warn(error)
            done((None, []))

        made = self.shown
        if not made:
            self._colouring.cancel()
            self._colours = (None, [])
            return
        self.problem.set_text("")
        kind = self.controls.colour
        if kind == "cluster" and not self.projector.is_final:
            kind = "frequency"  # clusters change from frame to frame, and would flicker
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
            self._finding_neighbours.run(
                lambda _: space.embeddings.neighbours(word), done, refresh=refresh
            )
        else:
            self._finding_neighbours.cancel()

    # Drawing.

    def _draw(self, *, glide: bool = False) -> None:
        made = self.shown
        if not made:
            self._on_canvas = None
            self.canvas.hint = self._hint()
            self.canvas.show_dots(Dots())
            self.about.set_text("")
            return
        colours, legend = self._colours
        if colours is not None and len(colours) != len(made.rows):  # they are still the last map's
            colours = None
        if frames := self.replay.so_far:
            rows = made.rows[: len(frames[-1])]
            made = replace(made, rows=rows, points=frames[-1], method="pca", regions=())
        self._in_plane_of = self._analogy()
        if self._in_plane_of:
            made = maps.analogy_map(made, self._in_plane_of)
        if isolated := sorted(made.indices(self._isolated)):
            made = made.only(isolated)
            colours = None if colours is None else colours[isolated]
        self._on_canvas = made
        can_settle = made.can_settle and not self.projector.is_live(made.space)
        self.controls.show_method(made.method, can_settle=can_settle or bool(self._isolated))
        dots = Dots(
            made.words,
            np.asfortranarray(made.points, np.float32),
            colours,
            legend,
            are_steps=self._colour_kind == "frequency",
            core=None if self._studio.document.view.all_words else made.core,
            label_order=made.label_order,
            regions=made.regions if self.controls.colour == "cluster" else (),
        )
        self.canvas.show_dots(dots, glide=glide)
        self._draw_overlay()
        self._describe()

    def _describe(self) -> None:
        if not (made := self._on_canvas):
            return
        known = len(made.space.embeddings)
        shown = self.canvas.dots.core or len(made.rows)
        amount = ""
        if shown < len(made.rows):
            amount = tr(
                "{shown:,} of {known:,} words; zoom in or search for the others.",
                shown=shown,
                known=known,
            )
        elif shown < known:
            amount = tr("Showing {shown:,} of {known:,} words.", shown=shown, known=known)
        recall = "" if self._in_plane_of else self._recall_text
        method = [] if self.replay.so_far else [made.about, recall]
        self.about.set_text(join_sentences(f"{made.space.title}:", amount, *method))

    def _trails(self, words: list[str]) -> list[Array]:
        frames = self.replay.so_far
        indices = self.shown.indices(words) if self.shown and frames else []
        return [np.array([each[p] for each in frames]) for p in indices if p < len(frames[0])]

    def _analogy(self) -> list[tuple[str, str]]:
        """The two arrows of a sum such as king − man + woman, unless the user has chosen the axes."""
        made = self.shown
        arrows = [pair for each in self._studio.words.marks.values() for pair in each.arrows]
        words = [word for pair in arrows for word in pair]
        if not made or self.projector.method == "axes" or self.replay.so_far:
            return []
        return arrows if len(arrows) == 2 and len(set(made.indices(words))) == 4 else []

    def _draw_overlay(self) -> None:
        if not self._on_canvas:
            return
        if self._analogy() != self._in_plane_of:
            self.canvas.following = True
            self._framed = []
            self._draw(glide=True)
            return
        indices = self._on_canvas.indices
        words = self._studio.words
        marks = list(words.marks.values())
        marks = [each for each in marks if each.alone] or marks
        read = [word for each in marks for word in each.read]
        sized = [pair for each in marks for pair in each.sized]
        arrows = [indices(pair) for each in marks for pair in each.arrows]
        listed = [word for each in words.lists.values() for word in each]
        overlay = Overlay(
            picked=next(iter(indices([words.picked])), None),
            neighbours=indices(self._neighbours),
            read=indices(read),
            sized=[(index, share) for word, share in sized for index in indices([word])],
            sized_meaning=next((each.sized_meaning for each in marks if each.sized), ""),
            run_colour=next((each.run_colour for each in marks if each.sized), 0),
            arrows=[(ends[0], ends[1]) for ends in arrows if len(ends) == 2],
            trails=self._trails([words.picked, *self.selection.words[:_TRAILS], *read]),
            listed=indices(listed[:_MOST_MARKED]),
            selected=[] if self._isolated else indices(self.selection.words[:_MOST_MARKED]),
        )
        self.canvas.show_overlay(overlay)
        self._frame_arrows()

    def _frame_arrows(self) -> None:
        """New arrows are brought into view, since they are often short."""
        arrows = list(self.canvas.overlay.arrows)
        if self.projector.is_final and arrows != self._framed:
            self._framed = arrows
            if arrows:
                self.canvas.zoom_to([end for arrow in arrows for end in arrow])

    def _search(self) -> None:
        space = self._studio.runs.space
        typed = self.controls.search.text()
        if not space or not typed.strip():
            self.problem.set_text("")
            self._studio.words.pick("")
            return

        def done(word: str) -> None:
            self.problem.set_text("")
            self._studio.words.pick(word)
            if self._on_canvas and (indices := self._on_canvas.indices([word])):
                self.canvas.zoom_to(indices, _FOUND_SHARE)
            else:
                self.problem.warn(tr("“{word}” is not among the words shown.", word=word))

        self._searching.run(lambda _: space.word(typed), done, self.problem.warn)
