"""A person's work: runs, imported vectors, word lists and results, and the rules for their names."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, Self

from wvstudio.common import first_free
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr, tr_noop
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.fingerprint import fingerprint
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.passage_vectors import PassageVectors
from wvstudio.training.results import AnyResult, RunRef
from wvstudio.training.run import RunRecord

_LONGEST_NAME = 200


@dataclass(eq=False)
class ProjectContents:
    """Without a corpus, it holds vector files that were opened before any text."""

    corpus: Corpus | None = None
    runs: list[RunRecord] = field(default_factory=list)
    word_lists: dict[str, list[str]] = field(default_factory=dict)
    view: dict[str, Any] = field(default_factory=dict)  # the window's own state, as JSON
    imported: list[ImportedVectors] = field(default_factory=list)
    results: list[AnyResult] = field(default_factory=list)
    passage_vectors: PassageVectors = field(default_factory=PassageVectors)

    def copy(self) -> Self:
        """For another thread. What the lists hold never changes, so it is shared."""
        return replace(
            self,
            runs=list(self.runs),
            word_lists=dict(self.word_lists),
            view=dict(self.view),
            imported=list(self.imported),
            results=list(self.results),
        )

    def require_corpus(self) -> Corpus:
        if self.corpus is None:
            raise StudioError(tr("No text is open yet."))
        return self.corpus

    @property
    def items(self) -> list[RunRecord | ImportedVectors | AnyResult]:
        return [*self.runs, *self.imported, *self.results]

    # Runs and imported vectors, which share one set of names.

    @property
    def sources(self) -> list[RunRecord | ImportedVectors]:
        return [*self.runs, *self.imported]

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.sources]

    def free_name(self, stem: str, also_taken: Collection[str] = ()) -> str:
        return first_free(stem, {*self.names, *also_taken})

    def check_name(self, name: str, *, replacing: bool = False) -> None:
        check_new_name(name, () if replacing else self.names, flag="--force")

    def named(self, name: str) -> RunRecord | ImportedVectors:
        if name not in self.names:
            raise not_in_project(tr("run"), name, self.names)
        return self.sources[self.names.index(name)]

    def run(self, name: str) -> RunRecord:
        found = self.named(name)
        if not isinstance(found, RunRecord):
            raise StudioError(
                tr("{name} is imported vectors, without a model. Choose a run.", name=name)
            )
        return found

    def find(self, source: RunRef) -> RunRecord | ImportedVectors | None:
        """What a result was made from, as it is now."""
        same = [each for each in self.sources if each.revision == source.revision]
        later = [each for each in self.sources if each.identity == source.identity]
        return next(iter(same + later), None)

    def present_name(self, source: RunRef) -> str:
        return (self.find(source) or source).name

    def name_of(self, item: RunRecord | ImportedVectors) -> str:
        """Its present name, which saving may have changed to settle a clash."""
        return self.present_name(RunRef.of(item))

    def add(
        self, run: RunRecord, also_taken: Collection[str] = (), *, undoing: str = ""
    ) -> RunRecord:
        """Adds a run under a free name, or replaces the state that it went on from.

        `undoing` is the revision of a later state that it may replace too. The parts that it
        trained itself are added just before it.
        """
        earlier = self._state_before(run, undoing)
        if earlier:
            run = _as(run, earlier.identity).renamed(earlier.name)
            self.runs[self.runs.index(earlier)] = run
        else:
            if self._index_of(run) is not None:  # it has been trained further in another way
                run = _as(run, run.revision)
            run = run.renamed(self.free_name(run.name, also_taken))
            self.runs.append(run)
        replaceable = {part.revision for part in earlier.own_parts} if earlier else set()
        for part in run.own_parts:
            self._add_part(part, run, replaceable, also_taken)
        return run

    def _state_before(self, run: RunRecord, undoing: str) -> RunRecord | None:
        index = self._index_of(run)
        if index is None:
            return None
        same = self.runs[index]
        if same.revision == undoing or run.continues(same):
            return same
        # A merge may have set this run's own earlier state apart, with its revision for an identity.
        set_apart = (each for each in self.runs if each.identity == each.revision)
        return next((each for each in set_apart if run.continues(each)), None)

    def _index_of(self, run: RunRecord) -> int | None:
        identities = [each.identity for each in self.runs]
        return identities.index(run.identity) if run.identity in identities else None

    def _add_part(
        self, part: RunRecord, whole: RunRecord, earlier: set[str], also_taken: Collection[str]
    ) -> None:
        index = self._index_of(part)
        if index is not None:
            present = self.runs[index]
            if present.revision in earlier or part.continues(present):
                self.runs[index] = part.renamed(present.name)
                return
            # The user has trained this part further on its own, and that stays too.
            self.runs[index] = _as(present, present.revision)
        named = part.renamed(self.free_name(part.name, also_taken))
        self.runs.insert(self.runs.index(whole), named)

    def parts_of(self, whole: RunRecord) -> list[RunRecord]:
        """Those of the runs that are still as `whole` has them among its own parts."""
        if not whole.family.recipe:
            return []
        revisions = {part.revision for part in whole.parts}
        return [run for run in self.runs if run.revision in revisions]

    def listed(self) -> list[RunRecord]:
        """The runs as people read them, with each one's own parts after it."""
        nested = {part for run in self.runs for part in self.parts_of(run)}
        ordered = [
            each for run in self.runs if run not in nested for each in (run, *self.parts_of(run))
        ]
        return list(dict.fromkeys(ordered))

    def add_in_place_of_namesake(self, run: RunRecord) -> RunRecord:
        if run.name in self.names:
            later = self.sources[self.names.index(run.name) + 1 :]
            self.remove(run.name)
            self.runs.insert(sum(each not in later for each in self.runs), run)
        return self.add(run)

    def add_imported(
        self, vectors: ImportedVectors, also_taken: Collection[str] = ()
    ) -> ImportedVectors:
        self.imported.append(vectors.renamed(self.free_name(vectors.name, also_taken)))
        return self.imported[-1]

    def rename(self, old: str, new: str) -> None:
        self.runs = [each.renamed(new) if each.name == old else each for each in self.runs]
        self.imported = [each.renamed(new) if each.name == old else each for each in self.imported]

    def remove(self, name: str) -> list[AnyResult]:
        """A run's own parts go with it. Returns the results that went too."""
        named = [each for each in self.runs if each.name == name]
        going = [*named, *(part for each in named for part in self.parts_of(each))]
        self.runs = [each for each in self.runs if each not in going]
        self.imported = [each for each in self.imported if each.name != name]
        return self.drop_orphans()

    def replacing_notes(self, name: str | None) -> list[str]:
        """What else would be lost, if what has this name were replaced."""
        lost = self.copy().remove(name) if name else []
        if not lost:
            return []
        results = ", ".join(each.name for each in lost)
        return [
            tr("Replacing {run} also deletes its results: {results}.", run=name, results=results)
        ]

    # Results.

    @property
    def result_names(self) -> list[str]:
        return [each.name for each in self.results]

    def check_result_name(self, name: str, *, replacing: bool = False) -> None:
        check_new_name(name, () if replacing else self.result_names, flag="--force")

    def result(self, name: str) -> AnyResult:
        if name not in self.result_names:
            raise not_in_project(tr("result"), name, self.result_names)
        return self.results[self.result_names.index(name)]

    def add_result(self, result: AnyResult) -> AnyResult:
        """Adds it under a free name, or replaces its own earlier state."""
        for index, earlier in enumerate(self.results):
            if earlier.identity == result.identity:
                self.results[index] = result.renamed(earlier.name)
                return self.results[index]
        self.results.append(result.renamed(first_free(result.name, self.result_names)))
        return self.results[-1]

    def keep_result(self, result: AnyResult, name: str, *, force: bool = False) -> AnyResult:
        """Adds it under exactly this name."""
        self.check_result_name(name, replacing=force)
        self.remove_result(name)
        return self.add_result(result.renamed(name))

    def present_names(self, result: AnyResult) -> dict[str, str]:
        """Of its sources, by the names that they had then."""
        return {source.name: self.present_name(source) for source in result.sources}

    def take_documents(self, corpus: Corpus) -> None:
        """Goes on with another table of the same text's documents."""
        before = self.require_corpus()
        self.results = [
            replace(each, documents=each.documents or fingerprint(before, each.request))
            for each in self.results
        ]
        self.corpus = corpus

    def has_other_documents(self, result: AnyResult) -> bool:
        """Whether the documents or the columns that it used have changed."""
        return bool(result.documents) and result.documents != fingerprint(
            self.require_corpus(), result.request
        )

    def outdated_notes(self, result: AnyResult) -> list[str]:
        changed = tr("The documents or their columns have changed since this was found.")
        return [changed] * self.has_other_documents(result) + [
            tr("{run} has changed since this was found.", run=found.name)
            for source in result.sources
            if (found := self.find(source)) and found.revision != source.revision
        ]

    def restore_result(self, result: AnyResult) -> None:
        """Undoes its deletion, unless it is back already, as a sweep that went on may be."""
        if all(each.identity != result.identity for each in self.results):
            self.add_result(result)

    def remove_result(self, name: str) -> None:
        self.results = [each for each in self.results if each.name != name]

    def is_orphan(self, result: AnyResult) -> bool:
        """Whether what it speaks of has been deleted."""
        present = [self.find(source) is not None for source in result.sources]
        return not (all(present) if result.needs_every_source else any(present))

    def drop_orphans(self) -> list[AnyResult]:
        orphans = [each for each in self.results if self.is_orphan(each)]
        self.results = [each for each in self.results if each not in orphans]
        return orphans


def _as(run: RunRecord, identity: str) -> RunRecord:
    return run if run.identity == identity else replace(run, identity=identity)


def check_new_name(name: str, taken: Collection[str], *, flag: str = "") -> None:
    """`flag` is the one that would replace what has the name."""
    if (
        not isinstance(name, str)
        or not name.strip()
        or not name.isprintable()
        or len(name) > _LONGEST_NAME
    ):
        raise StudioError(tr("A name must be one short line of text."))
    if name in taken:
        message = tr("The name “{name}” is already in use. Choose another.", name=name)
        raise StudioError(message, flag=flag)


def not_in_project(kind: str, name: str, names: Collection[str]) -> StudioError:
    template = tr_noop("There is no {kind} “{name}”. This project has: {names}.")
    return StudioError(tr(template, kind=kind, name=name, names=join_list(names) or tr("none")))
