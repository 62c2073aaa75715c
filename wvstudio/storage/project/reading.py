"""A project from the members of its zip. All of it is checked before any of it is used."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.models.catalogue import is_known, setting_names
from wvstudio.models.start import Start
from wvstudio.settings import Reading, Settings, Training
from wvstudio.storage.archive import ArchiveReader, DamagedError, require
from wvstudio.storage.project import manifest_json, validation
from wvstudio.storage.project.blank_outcomes import read_blank_outcomes
from wvstudio.storage.project.manifest import (
    MANIFEST,
    CorpusEntry,
    ImportedEntry,
    Manifest,
    NewerProjectError,
    PartOfProject,
    ResultEntry,
    RunEntry,
    StartEntry,
    converted,
    typed,
)
from wvstudio.storage.project.migrations import migrated
from wvstudio.storage.project.passage_vectors import read_passage_vectors
from wvstudio.storage.project.stored_kinds import stored_kind
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.text.subset import Subset
from wvstudio.text.vocabulary import Vocabulary
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.project import ProjectData
from wvstudio.training.results import AnyResult, ResultRecord
from wvstudio.training.run import LossPoint, RunRecord

SomeSettings = TypeVar("SomeSettings", bound=Settings)


def read_manifest(archive: ArchiveReader) -> Manifest:
    text = archive.text(MANIFEST)
    try:
        content = manifest_json.parsed(text)
    except (ValueError, RecursionError) as error:
        raise DamagedError(MANIFEST) from error
    return migrated(content)


def read_corpus(archive: ArchiveReader, entry: CorpusEntry, identity: str) -> Corpus:
    def indexes(name: str) -> Array:
        return archive.array(f"corpus/{name}.npy", "i").astype(np.int64, copy=False)

    def passages(name: str) -> Passages:
        bounds = indexes(name)
        require(bounds.ndim == 2 and len(bounds) == 2, name)
        return Passages(tokens, bounds[0], bounds[1], entry.known_words)

    tokens = archive.array("corpus/tokens.npy", "i")
    words = archive.text("corpus/words.txt").encode()
    corpus = converted(
        entry,
        Corpus,
        identity=identity,
        settings=_read_settings(Reading, entry.settings, Reading.specs()),
        phrases=frozenset(entry.phrases),
        vocabulary=Vocabulary(
            words, indexes("training_counts"), indexes("text_counts"), entry.known_words
        ),
        text=archive.array("corpus/text.npy", "u"),
        tokens=tokens,
        sentence_starts=indexes("sentence_starts"),
        sentence_offsets=indexes("sentence_places"),
        document_starts=indexes("document_starts"),
        document_offsets=indexes("document_places"),
        training=passages("training"),
        heldout=passages("heldout"),
    )
    validation.check_corpus(corpus)
    return corpus


def read_contents(archive: ArchiveReader, manifest: Manifest, loaded: ProjectData) -> ProjectData:
    """The corpus, and whatever else `loaded` has in memory, is taken from there and not read again."""
    corpus = loaded.corpus
    known: dict[tuple[str, str], Any] = {
        (item.identity, item.revision): item for item in loaded.items
    }
    project = ProjectData(corpus, word_lists=manifest.word_lists, view=manifest.view)
    for n, run in enumerate(manifest.runs):
        item = known.get((run.identity, run.revision))
        item = item or _read_run(archive, run, f"runs/{n}", project)
        project.runs.append(item.renamed(run.name))
    for n, vectors in enumerate(manifest.imported):
        item = known.get((vectors.identity, vectors.identity))
        item = item or _read_imported(archive, vectors, f"imported/{n}")
        project.imported.append(item.renamed(vectors.name))
    for n, result in enumerate(manifest.results):
        item = known.get((result.identity, result.revision))
        item = item or _read_result(archive, result, f"results/{n}", corpus)
        project.results.append(item.renamed(result.name))
    read_passage_vectors(archive, manifest.passage_models, project)
    validation.check_names(project)
    return project


def _read_settings(
    kind: type[SomeSettings], values: dict[str, Any], used: Iterable[str]
) -> SomeSettings:
    if values.keys() - kind.specs().keys():
        raise NewerProjectError
    try:
        return kind.saved(values, used)
    except StudioError as error:  # a value out of its range
        raise DamagedError(str(error)) from error


def _read_run(
    archive: ArchiveReader, entry: RunEntry, folder: str, project: ProjectData
) -> RunRecord:
    """`project` has the runs that come before this one."""
    corpus = project.corpus

    def arrays(part: str, names: list[str]) -> dict[str, Array]:
        return {name: archive.array(f"{folder}/{part}/{name}.npy", "if") for name in names}

    def part(n: int, saved: RunEntry | PartOfProject) -> RunRecord:
        if isinstance(saved, RunEntry):
            return _read_run(archive, saved, f"{folder}/parts/{n}", project)
        name, index = saved
        require(0 <= index < len(project.runs), "parts")
        return project.runs[index].renamed(name)

    model = typed(entry.settings.get("model"), str)
    if not is_known(model):
        raise NewerProjectError
    curve = archive.array(f"{folder}/curve.npy", "f")
    require(curve.ndim == 2 and curve.shape[1] == 3, "curve")
    run = converted(
        entry,
        RunRecord,
        settings=_read_settings(Training, entry.settings, setting_names(model)),
        vocabulary=corpus.vocabulary,
        weights=arrays("weights", entry.weights),
        state=arrays("state", entry.state),
        curve=tuple(
            LossPoint(epoch, training, None if math.isnan(heldout) else heldout)
            for epoch, training, heldout in curve.tolist()
        ),
        start=_read_start(archive, entry.start, f"{folder}/start") if entry.start else None,
        parts=tuple(part(n, saved) for n, saved in enumerate(entry.parts)),
    ).on_subset(corpus, _read_subset(archive, entry, folder, corpus))
    validation.check_run(run, corpus)
    read_blank_outcomes(archive, run, f"{folder}/blanks", corpus)
    return run


def _read_subset(archive: ArchiveReader, entry: RunEntry, folder: str, corpus: Corpus) -> Subset:
    if not entry.where:
        return Subset(entry.groups)
    packed = archive.array(f"{folder}/sentences.npy", "u")
    require(
        packed.dtype == np.uint8 and packed.shape == ((corpus.sentence_count + 7) // 8,), "where"
    )
    return Subset(entry.groups, entry.where, packed.tobytes())


def _read_start(archive: ArchiveReader, entry: StartEntry, folder: str) -> Start:
    rows = archive.array(f"{folder}/rows.npy", "i")
    vectors = archive.array(f"{folder}/vectors.npy", "f")
    return converted(entry, Start, rows=rows, vectors=vectors)


def _read_embeddings(archive: ArchiveReader, folder: str, words: Sequence[str]) -> Embeddings:
    vectors = archive.array(f"{folder}/vectors.npy", "f")
    counts = None
    if f"{folder}/counts.npy" in archive.names:
        counts = archive.array(f"{folder}/counts.npy", "if")
    embeddings = Embeddings(words, vectors, counts)
    validation.check_embeddings(embeddings)
    return embeddings


def _read_imported(archive: ArchiveReader, entry: ImportedEntry, folder: str) -> ImportedVectors:
    require(entry.limit is None or entry.limit > 0, "limit")
    embeddings = None
    if entry.is_stored:
        words = archive.text(f"{folder}/words.txt").split("\n")
        embeddings = _read_embeddings(archive, folder, words)
    return converted(entry, ImportedVectors, embeddings=embeddings)


def _read_result(
    archive: ArchiveReader, entry: ResultEntry, folder: str, corpus: Corpus
) -> AnyResult:
    def load(kind: Any, number: Any) -> Any:
        """The member that a number in the JSON stands for."""
        if kind is Embeddings:
            words = corpus.vocabulary.ordinary_words
            return _read_embeddings(archive, f"{folder}/{number}", words)
        return archive.array(f"{folder}/{number}.npy", "if")

    if not (kind := stored_kind(entry.kind)):
        raise NewerProjectError
    request = typed(entry.request, kind.request)
    findings = typed(entry.findings, kind.findings, dec_hook=load)
    result = converted(entry, ResultRecord, request=request, findings=findings)
    require(kind.is_sound(corpus, result), entry.kind)
    return result
