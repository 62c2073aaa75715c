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
_KEPT_LAYOUTS = 12


class Projector:
    """It follows the method and the axes in the project's view."""

    changed = Signal()  # `shown` is another map, or None
    failed = Signal(StudioError)

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self.shown: WordMap | None = None
        self.is_final = False  # whether it will stay, so that it is worth judging
        self.only: Sequence[str] = ()  # the words to make a map of, if not all
        self._wanted: VectorSpace | None = None  # what is shown, or is being projected to be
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

    def _stop(self) -> None:
        self._projecting.cancel()
        self._settling.cancel()

    def _show(self, made: WordMap | None, *, is_final: bool = False) -> None:
        self.shown = made
        self.is_final = is_final
        if made and self.method != "axes" and not self.only:
            self._studio.navigation.last_map = made
            self._studio.document.view.landmarks = maps.landmarks(made)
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
        is_live = self.is_live(space)
        most = _TSNE_WORDS if self.method == "tsne" else projection.MOST_POINTS
        bare = maps.bare_map(
            space, maps.shown_rows(space, LIVE_WORDS if is_live else most, self.only)
        )
        if self.method == "neighbours" and not is_live and maps.can_settle(bare):
            self._settle(bare)
        else:
            self._project_plainly(bare, is_live=is_live, refresh=refresh)

    def _project_plainly(self, bare: WordMap, *, is_live: bool, refresh: bool) -> None:
        """By the user's axes, or by PCA, which is quick enough to follow training."""
        view = self._studio.document.view
        method = self.method
        axes = (view.across, view.up)
        landmarks = view.landmarks
        previous = self._studio.navigation.last_map

        def work(_: Task) -> WordMap:
            made = maps.axes_map(bare, *axes) if method == "axes" else maps.pca_map(bare, previous)
            if method != "axes" and not previous and made.vectors.shape[1] > 2:
                made = maps.turned_to(made, landmarks)
            if refresh and previous and previous.core == made.core:  # the last frame's words
                return replace(made, label_order=previous.label_order)
            return maps.described(made, with_regions=False)

        def done(made: WordMap) -> None:
            goes_on = method == "tsne" and not is_live
            self._show(made, is_final=not (is_live or goes_on))
            if goes_on:
                self._run_tsne(made)

        self._projecting.run(work, done, self._fail, refresh=refresh)

    def _fail(self, error: StudioError) -> None:
        self._show(None)  # or an earlier map would pass for this one
        self.failed.emit(error)

    def _settle(self, bare: WordMap) -> None:
        navigation = self._studio.navigation
        layouts = self._studio.document.view.layouts
        source = self._studio.runs.vector_source
        revision = source.revision if source and not self.only else ""
        kept = np.array(layouts.get(revision, []), np.float32)
        previous = navigation.last_map
        earlier = navigation.last_settled if revision else None

        def work(task: Task) -> tuple[Array, WordMap]:
            if len(kept) == 2 * bare.core and np.all(np.abs(kept) < 100):
                core = kept.reshape(-1, 2)
            else:
                core = maps.settled_core(maps.pca_map(bare, previous), earlier, task.check).round(4)
            made = maps.around_core(bare, core, task.check)
            return core, maps.described(made, with_regions=True)

        def done(found: tuple[Array, WordMap]) -> None:
            core, made = found
            if revision:
                navigation.last_settled = made
                layouts.pop(revision, None)  # the latest go last
                layouts[revision] = [round(value, 4) for value in core.ravel().tolist()]
                for oldest in list(layouts)[:-_KEPT_LAYOUTS]:
                    del layouts[oldest]
            self._show(made, is_final=True)

        self._settling.run(work, done, self._fail)

    def _run_tsne(self, start: WordMap) -> None:
        about = tr("t-SNE keeps neighbours together; distances between clusters mean little.")

        def work(task: Task) -> WordMap:
            def on_frame(frame: tuple[float, Array]) -> None:
                task.share = frame[0]
                made = replace(start, points=frame[1], about=about)
                self._studio.tasks.post(lambda: None if task.cancelled else self._show(made))

            points = task.in_process(
                projection.tsne, start.vectors, report, core_count(), on_report=on_frame
            )
            made = replace(start, points=points, about=about)
            return maps.described(made, with_regions=maps.can_settle(made))

        self._settling.run(work, lambda made: self._show(made, is_final=True), self.failed.emit)
