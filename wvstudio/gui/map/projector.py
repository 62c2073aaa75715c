"""Keeps a map of the chosen vectors up to date, off the main thread. It draws nothing."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from psygnal import Signal

from wvstudio.analysis.vectors import maps, projection
from wvstudio.analysis.vectors.maps import WordMap
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Array, core_count
from wvstudio.errors import StudioError
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask, Task
from wvstudio.i18n import tr
from wvstudio.workers import report

LIVE_WORDS = 3000  # the commonest, while weights or the time slider move
_TSNE_WORDS = 20_000  # more take many minutes
_MOST_WORDS = 200_000


class Projector:
    """It follows the method and the axes in the project's view."""

    changed = Signal()  # `shown` is another map, or None
    failed = Signal(StudioError)

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self.shown: WordMap | None = None
        self.is_final = False  # whether it will stay, so that it is worth measuring
        self.only: Sequence[str] = ()  # the words to make a map of, if not all
        self._wanted: VectorSpace | None = None  # what is shown, or is being projected to be
        self._last_frame: WordMap | None = None  # of the run in training
        self._projecting = LatestTask(studio.tasks)
        self._settling = LatestTask(studio.tasks, tr("The map is settling"))
        studio.runs.current_changed.connect(self.project)
        studio.runs.weights_changed.connect(self._follow_training)

    @property
    def method(self) -> str:
        method = self._studio.document.view.method
        return method if method in maps.METHODS else "neighbours"

    def is_live(self, space: VectorSpace) -> bool:
        runs = self._studio.runs
        return runs.is_live(runs.named(space.name))

    def forget(self) -> None:
        """For another project."""
        self.only = ()
        self._wanted = None
        self._stop()
        self._show(None)

    def start_afresh(self) -> None:
        self._wanted = None
        self.project()

    def discard_layout(self) -> None:
        """So that the words of this map are chosen and laid out again."""
        self._studio.document.view.layouts.pop(self._revision(), None)

    def _stop(self) -> None:
        self._last_frame = None
        self._projecting.cancel()
        self._settling.cancel()

    def _show(self, made: WordMap | None, *, is_final: bool = False) -> None:
        self.shown = made
        self.is_final = is_final
        if made and made.method != "axes" and not self.only:
            self._studio.document.view.landmarks = made.layout
        self.changed.emit()

    def _follow_training(self) -> None:
        if (space := self._studio.runs.space) and self.is_live(space):
            self.project(refresh=True)

    def project(self, *, refresh: bool = False) -> None:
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
            self._stop()
        if not space:
            self._show(None)
            return
        view = self._studio.document.view
        method = self.method
        only = self.only
        is_live = self.is_live(space)
        most = _TSNE_WORDS if method == "tsne" else _MOST_WORDS
        axes = (view.across, view.up)
        previous = view.landmarks
        last_frame = self._last_frame
        revision = self._revision()
        settles = method == "neighbours" and not is_live
        saved = view.layout_of(revision, space.embeddings.words) if settles else {}
        latest = next(reversed(view.layouts), "") if revision else ""
        earlier = view.layout_of(latest, space.embeddings.words) if settles else {}

        def work(task: Task) -> WordMap:
            if last_frame and last_frame.space.embeddings.words == space.embeddings.words:
                bare = replace(last_frame, space=space)  # or the labels would flicker
            else:
                count = LIVE_WORDS if is_live else most
                bare = maps.choose_words(space, count, only, saved, is_trained=not is_live)
            if method == "axes":
                return maps.axes_map(bare, *axes)
            if not (settles and bare.can_settle):
                return maps.pca_map(bare, previous)
            if saved.keys() == set(bare.words[: bare.core]):
                core = np.array([saved[word] for word in bare.words[: bare.core]], np.float32)
            else:
                core = maps.settled_core(maps.pca_map(bare, previous), earlier, task.check).round(4)
            return maps.neighbour_map(bare, core, task.check)

        def done(made: WordMap) -> None:
            if made.method == "neighbours" and revision:
                view.keep_layout(revision, made.layout)
            self._last_frame = made if is_live else None
            goes_on = method == "tsne" and not is_live
            self._show(made, is_final=not (is_live or goes_on))
            if goes_on:
                self._run_tsne(made)

        runner = self._settling if settles else self._projecting
        runner.run(work, done, self._fail, refresh=refresh)

    def _revision(self) -> str:
        """That the layout is saved under. A map of some words only is not saved."""
        source, kind = self._studio.runs.vector_source, self._studio.runs.vector_kind
        if not source or self.only:
            return ""
        return source.revision if kind == "input" else f"{source.revision} {kind}"

    def _fail(self, error: StudioError) -> None:
        self._show(None)  # or an earlier map would pass for this one
        self.failed.emit(error)

    def _run_tsne(self, start: WordMap) -> None:
        about = tr("t-SNE keeps neighbours together; distances between clusters mean little.")
        start = replace(start, method="tsne", about=about)

        def work(task: Task) -> WordMap:
            def on_frame(frame: tuple[float, Array]) -> None:
                task.share = frame[0]
                made = replace(start, points=frame[1])
                self._studio.tasks.post(lambda: None if task.cancelled else self._show(made))

            points = task.in_process(
                projection.tsne, start.vectors, report, core_count(), on_report=on_frame
            )
            made = replace(start, points=points)
            return maps.with_regions(made) if made.can_settle else made

        self._settling.run(work, lambda made: self._show(made, is_final=True), self.failed.emit)
