"""The list of runs and imported vectors: which are ticked, which is chosen, and which is live."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from psygnal import Signal

from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.gui.state.open_project import OpenProject
from wvstudio.i18n import tr, tr_noop
from wvstudio.training.contents import ProjectContents, check_new_name
from wvstudio.training.history import History
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.results import AnyResult
from wvstudio.training.run import LossPoint, RunRecord, shown_kind
from wvstudio.training.vector_source import VectorSource

_ALL_HISTORIES_BYTES = 400 << 20
_MOST_SIDE_BY_SIDE = 16


def _statuses(run: RunRecord | None) -> list[str]:
    """They change whenever a part begins or ends."""
    return [part.status for part in run.parts] if run else []


class _Index:
    """Who is whose part, worked out once for a list of runs, since every pane asks for each run."""

    def __init__(self, contents: ProjectContents) -> None:
        self.runs = list(contents.runs)
        self.listed = contents.listed()
        self.with_vectors = [run for run in self.runs if run.has_vectors]
        self.by_name = {run.name: run for run in self.runs}
        self.parts = {run: contents.parts_of(run) for run in self.runs if run.parts}
        wholes = {part: run for run, parts in self.parts.items() for part in parts}
        numbers = {run: n for n, run in enumerate(run for run in self.runs if run not in wholes)}
        self.colours = {run.name: numbers[wholes.get(run, run)] for run in self.runs}


class Runs:
    changed = Signal()  # their list, or which are ticked
    current_changed = Signal()  # another run, or other vectors
    weights_changed = Signal()  # the live run has a new snapshot
    curve_changed = Signal()  # the live run's loss has a new point

    def __init__(self, document: OpenProject) -> None:
        self._document = document
        self.reset()

    def reset(self) -> None:
        self.live: RunRecord | None = None  # the latest snapshot of the run in training
        self.live_curve: Sequence[LossPoint] = ()  # its own, or that of its part in training
        self.live_histories: Mapping[str, History] = {}  # by identity
        self._with_live: tuple[list[RunRecord], ProjectContents] = ([], ProjectContents())
        self._last_index = _Index(ProjectContents())
        self._histories: dict[str, History] = {}  # by revision
        self._keep_a_current()

    @property
    def _contents(self) -> ProjectContents:
        """The project's, with the run in training added. Panes tell runs apart by `is`, so it is kept."""
        contents = self._document.contents
        if not self.live:
            return contents
        made_from = [self.live, *contents.runs]
        if self._with_live[0] != made_from:
            copy = contents.copy()
            copy.add(self.live)
            self._with_live = (made_from, copy)
        return self._with_live[1]

    @property
    def _index(self) -> _Index:
        if self._last_index.runs != self._contents.runs:
            self._last_index = _Index(self._contents)
        return self._last_index

    @property
    def all(self) -> list[RunRecord]:
        return list(self._contents.runs)

    @property
    def listed(self) -> list[RunRecord]:
        """With each run's own parts after it."""
        return list(self._index.listed)

    @property
    def vector_names(self) -> list[str]:
        """Of the runs that have vectors, and of the imported ones."""
        return [*(run.name for run in self._index.with_vectors), *self.imported]

    def parts_of(self, run: RunRecord) -> list[RunRecord]:
        return self._index.parts.get(run, [])

    def is_live(self, run: RunRecord | None) -> bool:
        """Whether it is the run in training, or one of its parts."""
        family = [self.live, *self.live.parts] if self.live else []
        return run is not None and any(run.revision == each.revision for each in family)

    @property
    def live_name(self) -> str:
        """As the list has it. A merge may have given its first name to another run."""
        return self._contents.name_of(self.live) if self.live else ""

    def is_unfolded(self, run: RunRecord) -> bool:
        return run.identity in self._document.view.unfolded

    def unfold(self, run: RunRecord, unfolded: bool) -> None:
        view = self._document.view
        view.unfolded = [each for each in view.unfolded if each != run.identity]
        if unfolded:
            view.unfolded.append(run.identity)
        self.changed.emit()

    @property
    def imported(self) -> dict[str, ImportedVectors]:
        return {each.name: each for each in self._document.contents.imported}

    @property
    def names(self) -> list[str]:
        return [*(run.name for run in self.all), *self.imported]

    def named(self, name: str) -> RunRecord | None:
        return self._index.by_name.get(name)

    def colour_number(self, name: str) -> int:
        """A part has the colour of the run that it belongs to."""
        return self._index.colours.get(name, 0)

    def history_of(self, run: RunRecord) -> History | None:
        if self.is_live(run):
            return self.live_histories.get(run.identity)
        return self._histories.get(run.revision)

    # Ticked runs answer questions.

    def is_ticked(self, name: str) -> bool:
        return name not in self._document.view.unticked

    @property
    def ticked(self) -> list[RunRecord]:
        return [run for run in self.listed if self.is_ticked(run.name)]

    @property
    def shown(self) -> list[RunRecord]:
        """The ticked runs, without folded parts."""
        wholes = [run for run in self._index.parts if not self.is_unfolded(run)]
        folded = {part for run in wholes for part in self.parts_of(run)}
        return [run for run in self.ticked if run not in folded]

    @property
    def answering(self) -> list[RunRecord]:
        """Those that fill a blank. If none does, they all stay, to say so."""
        shown = self.shown
        return [run for run in shown if run.predictor.fills_blanks] or shown

    def readable(self, runs: list[RunRecord]) -> tuple[list[RunRecord], str]:
        """As many as can be told apart side by side, and a sentence if that is not all."""
        if len(runs) <= _MOST_SIDE_BY_SIDE:
            return runs, ""
        kept = sorted(runs, key=lambda run: run.name == self.current)[-_MOST_SIDE_BY_SIDE:]
        told = tr(
            "Of {count:,} ticked runs, these are the chosen one and the latest.", count=len(runs)
        )
        return [run for run in runs if run in kept], told

    def tick_only(self, names: Sequence[str]) -> None:
        self._document.view.unticked = [name for name in self.names if name not in names]
        self.changed.emit()

    # The chosen one is on the map.

    @property
    def current(self) -> str:
        return self._document.view.current

    def choose(self, name: str) -> None:
        self._document.view.current = name
        self.current_changed.emit()

    def _keep_a_current(self) -> None:
        names = self.names
        if self.current not in names:
            self._document.view.current = names[-1] if names else ""

    @property
    def vector_run(self) -> RunRecord | None:
        """The chosen run if it has vectors, or else the latest that has."""
        runs = self._index.with_vectors
        if self.current in self.imported or not runs:
            return None
        chosen = self.named(self.current)
        return chosen if chosen in runs else runs[-1]

    @property
    def source_name(self) -> str | None:
        """Of the chosen run or imported vectors. A run counts once it has finished."""
        source = self.vector_source
        return source.name if source and not self.is_live(self.vector_run) else None

    @property
    def own_source_name(self) -> str | None:
        """For a finding. A pretrained model alone is passed over, which leaves the choice open."""
        run = self.vector_run
        return None if run and not run.has_own_vectors else self.source_name

    @property
    def vector_kind(self) -> str:
        """Which of the chosen run's vectors are explored."""
        source = self.vector_source
        return shown_kind(source, self._document.view.vectors) if source else "input"

    def choose_vectors(self, kind: str) -> None:
        self._document.view.vectors = kind
        self.current_changed.emit()

    @property
    def vector_source(self) -> VectorSource | None:
        return self.imported.get(self.current) or self.vector_run

    @property
    def space(self) -> VectorSpace | None:
        """None without vectors, and while large imported ones are still being read."""
        return self._space(self.vector_kind)

    @property
    def own_space(self) -> VectorSpace | None:
        """Likewise, without what a run has borrowed."""
        run = self.vector_run
        if run and run.borrows_vectors:
            return self._space("text") if run.has_own_vectors else None
        return self.space

    def _space(self, kind: str) -> VectorSpace | None:
        source = self.vector_source
        if not source or source.embeddings is None:
            return None
        space = VectorSpace.of(source, self._document.corpus, kind)
        return replace(space, word_lists=self._document.contents.word_lists)

    def spelling(self, typed: str) -> str:
        """As the chosen vectors spell a word, or else the text."""
        space = self.space
        speller = (space.own_corpus or space.embeddings) if space else self._document.corpus
        return speller.spelling(typed) if speller else typed.strip()

    # Edits.

    def announce(self) -> None:
        self._keep_a_current()
        self.changed.emit()
        self.current_changed.emit()

    def _edited(self) -> None:
        self._document.edited()
        self.announce()

    def show_live(self, run: RunRecord | None) -> None:
        before = self.live
        self.live = run
        is_the_same = run and before and run.identity == before.identity
        if run and not is_the_same:
            view = self._document.view
            view.current = run.name
            view.unticked = [name for name in view.unticked if name != run.name]
        if is_the_same and _statuses(run) == _statuses(before):
            self.weights_changed.emit()
        else:
            self.announce()

    def add(
        self,
        run: RunRecord,
        histories: Mapping[str, History] | None = None,
        taken: Collection[str] = (),
    ) -> RunRecord:
        """Adds a run, or puts it in the place of its own earlier state. `histories` go by identity."""
        contents = self._document.contents
        before = {each.identity: each for each in contents.runs}
        added = contents.add(run, taken)
        if earlier := before.get(added.identity):
            undo = tr_noop("Undo training {run} further")
            self._document.offer_undo(
                undo, earlier.name, lambda: contents.add(earlier, undoing=run.revision)
            )
        if self.live and self.live.identity == run.identity:
            self.live = None
        for each in (run, *run.own_parts):
            if histories and each.identity in histories:
                self._histories[each.revision] = histories[each.identity]
        while sum(each.size for each in self._histories.values()) > _ALL_HISTORIES_BYTES:
            del self._histories[next(iter(self._histories))]
        self._edited()
        return added

    def add_imported(self, vectors: ImportedVectors, taken: Collection[str] = ()) -> None:
        added = self._document.contents.add_imported(vectors, [*self.names, *taken])
        self._document.view.current = added.name
        self._edited()

    def rename(self, old: str, new: str, taken: Collection[str] = ()) -> None:
        contents = self._document.contents
        if old not in contents.names or new == old:
            return
        check_new_name(new, [*self.names, *taken])
        item = contents.named(old)

        def rename_to(name: str) -> None:
            now = contents.name_of(item)
            contents.rename(now, name)
            self.follow_renames({now: name})

        rename_to(new)
        undo = tr_noop("Undo renaming {run}")
        self._document.offer_undo(undo, old, lambda: rename_to(contents.free_name(old)))
        self._edited()

    def follow_renames(self, new_names: dict[str, str]) -> None:
        """The tick and the choice stay with the run, and not with its old name."""
        view = self._document.view
        view.unticked = [new_names.get(name, name) for name in view.unticked]
        view.current = new_names.get(view.current, view.current)

    def delete(self, name: str) -> list[AnyResult]:
        """Returns the results that were made from it, and so went with it."""
        contents = self._document.contents
        if name not in contents.names:
            return []
        item = contents.named(name)
        before = list(contents.runs)
        results = contents.remove(name)
        gone = [(index, run) for index, run in enumerate(before) if run not in contents.runs]

        def restore() -> None:
            for index, run in gone:
                if all(each.identity != run.identity for each in contents.runs):
                    contents.runs.insert(index, run.renamed(contents.free_name(run.name)))
            if isinstance(item, ImportedVectors):
                contents.add_imported(item)
            for result in results:
                contents.restore_result(result)

        self._document.offer_undo(tr_noop("Undo deleting {run}"), name, restore)
        self._edited()
        return results
