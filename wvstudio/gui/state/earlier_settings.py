"""The settings that a model's next run inherits from its last, so that an experiment varies one."""

from collections.abc import Collection
from dataclasses import dataclass

from wvstudio.gui.state.open_project import OpenProject
from wvstudio.models.catalogue import varied_from
from wvstudio.settings import Training
from wvstudio.text.subset import Subset


@dataclass(frozen=True)
class Series:
    """Runs that inherit each other's settings. A new series begins with automatic ones."""

    model: str
    subset: Subset
    has_start: bool


@dataclass(frozen=True)
class _Kept:
    settings: Training
    typed: Collection[str]  # emptying one of these fields makes it automatic again


class EarlierSettings:
    def __init__(self, document: OpenProject) -> None:
        self._document = document
        self.reset()

    def reset(self) -> None:
        self._kept: dict[Series, _Kept | None] = {}  # None once the user has asked for automatic

    def keep(self, series: Series, settings: Training, typed: Collection[str]) -> None:
        self._kept[series] = _Kept(settings, typed)

    def forget(self, series: Series) -> None:
        self._kept[series] = None

    def fill_in(self, series: Series, typed: Training, words: int, size: int) -> Training:
        """What has been typed, with whatever it takes for the other settings to stay."""
        latest = self._latest_settings(series)
        kept = self._kept.get(series, _Kept(latest, ()) if latest else None)
        if not kept:
            return typed
        if not series.has_start:
            return varied_from(kept.settings, typed, words, size, automatic=kept.typed)
        # The start sets the dimensions, and only a run knows how many epochs it led to.
        given = varied_from(kept.settings, typed, words, size, automatic=[*kept.typed, "dim"])
        if typed.epochs or "epochs" in kept.typed:
            return given
        return given.but(epochs=kept.settings.epochs or (latest.epochs if latest else None))

    def _latest_settings(self, series: Series) -> Training | None:
        """Those that the series' last finished run began with, as in a project just opened."""
        contents = self._document.contents
        # A recipe or a sweep chooses the settings of its own runs.
        parts = {part.identity for run in contents.runs for part in run.own_parts}
        sweeps = [result for result in contents.results if result.kind == "sweep"]
        swept = {source.identity for result in sweeps for source in result.sources}
        for run in reversed(contents.runs):
            is_own = run.identity not in parts | swept
            is_in_series = Series(run.settings.model, run.subset, bool(run.start)) == series
            if is_own and is_in_series and run.status == "finished":
                epochs = run.settings.epochs
                return run.settings.but(epochs=epochs and epochs - run.added_epochs)
        return None
