"""A project as the members of a zip. The manual's page on formats describes them."""

import itertools
import json
import math
import zipfile
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import msgspec
import numpy as np

from wvstudio.embeddings import Embeddings
from wvstudio.storage.archive import write_array
from wvstudio.storage.project import manifest_json, paths
from wvstudio.storage.project.blank_outcomes import write_blank_outcomes
from wvstudio.storage.project.documents import documents_checksum
from wvstudio.storage.project.manifest import (
    FORMAT,
    FORMAT_VERSION,
    MANIFEST,
    CorpusEntry,
    ImportedEntry,
    Manifest,
    PartOfProject,
    ResultEntry,
    RunEntry,
    StartEntry,
    converted,
    typed,
)
from wvstudio.storage.project.passage_vectors import write_passage_vectors
from wvstudio.storage.project.portable import for_saving
from wvstudio.text.corpus import Corpus
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.project import ProjectData
from wvstudio.training.results import AnyResult
from wvstudio.training.run import RunRecord
from wvstudio.version import __version__


def write_project(
    project: ProjectData,
    file: IO[bytes],
    folder: Path | None,
    deleted: Collection[str] = (),
    *,
    with_text: bool = True,
) -> None:
    """Paths are stored from `folder`. Without one they stay as they are, for this computer only."""
    corpus = project.corpus
    with zipfile.ZipFile(file, "w") as archive:
        if with_text:
            _write_corpus(archive, corpus)
        manifest = Manifest(
            format=FORMAT,
            version=FORMAT_VERSION,
            written_by=__version__,
            corpus_identity=corpus.identity,
            documents_checksum=None if with_text else documents_checksum(corpus),
            corpus=CorpusEntry.of(corpus) if with_text else None,
            runs=[
                _write_run(archive, each, f"runs/{n}", project.runs[:n])
                for n, each in enumerate(project.runs)
            ],
            imported=[
                _write_imported(archive, each, f"imported/{n}", _must_store(each, folder))
                for n, each in enumerate(project.imported)
            ],
            results=[
                _write_result(archive, each, f"results/{n}")
                for n, each in enumerate(project.results)
            ],
            word_lists=project.word_lists,
            view=project.view,
            deleted=sorted(deleted),
            passage_models=write_passage_vectors(archive, project),
        )
        if folder:
            manifest = for_saving(manifest, folder)
        _write_manifest(archive, manifest)


def _write_manifest(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    """It is checked, since what could not be opened must not replace a good file."""
    corpus, table = manifest.corpus, {}
    if corpus:  # its table has only strings, and may be too long to go through twice
        empty: dict[str, Any] = {
            "document_names": [],
            "document_groups": [],
            "document_columns": {},
        }
        table = {name: getattr(corpus, name) for name in empty}
        manifest = replace(manifest, corpus=replace(corpus, **empty))
    content = json.loads(json.dumps(msgspec.to_builtins(manifest)))
    typed(content, Manifest)
    if table:
        content["corpus"] |= table
    with archive.open(zipfile.ZipInfo(MANIFEST), "w", force_zip64=True) as member:
        for piece in manifest_json.pieces(content):
            member.write(piece.encode())


def _write_corpus(archive: zipfile.ZipFile, corpus: Corpus) -> None:
    vocabulary = corpus.vocabulary
    arrays = {
        "text": corpus.text,
        "tokens": corpus.tokens,
        "sentence_starts": corpus.sentence_starts,
        "sentence_places": corpus.sentence_offsets,
        "document_starts": corpus.document_starts,
        "document_places": corpus.document_offsets,
        "training_counts": vocabulary.training_counts,
        "text_counts": vocabulary.text_counts,
        "training": np.array([corpus.training.begins, corpus.training.ends]),
        "heldout": np.array([corpus.heldout.begins, corpus.heldout.ends]),
    }
    for name, array in arrays.items():
        write_array(archive, f"corpus/{name}.npy", array)
    archive.writestr("corpus/words.txt", vocabulary.lines)


def _write_run(
    archive: zipfile.ZipFile, run: RunRecord, folder: str, written: list[RunRecord]
) -> RunEntry:
    indexes = {(each.identity, each.revision): index for index, each in enumerate(written)}
    parts: list[RunEntry | PartOfProject] = []
    for n, part in enumerate(run.parts):
        if (index := indexes.get((part.identity, part.revision))) is not None:
            parts.append((part.name, index))
        else:
            parts.append(_write_run(archive, part, f"{folder}/parts/{n}", written))
    curve = [(p.epoch, p.training, math.nan if p.heldout is None else p.heldout) for p in run.curve]
    write_array(archive, f"{folder}/curve.npy", np.array(curve, np.float64).reshape(-1, 3))
    for subfolder, arrays in (("weights", run.weights), ("state", run.state)):
        for name, array in arrays.items():
            write_array(archive, f"{folder}/{subfolder}/{name}.npy", array)
    if run.subset.where:
        write_array(
            archive, f"{folder}/sentences.npy", np.frombuffer(run.subset.sentences, np.uint8)
        )
    if run.start:
        write_array(archive, f"{folder}/start/rows.npy", run.start.rows)
        write_array(archive, f"{folder}/start/vectors.npy", run.start.vectors)
    write_blank_outcomes(archive, run, f"{folder}/blanks")
    return converted(
        run,
        RunEntry,
        groups=run.subset.groups,
        where=run.subset.where,
        losses=tuple(map(float, run.losses)),
        settings={name: v for name, v in run.settings.values().items() if v is not None},
        weights=list(run.weights),
        state=list(run.state),
        parts=parts,
        start=converted(run.start, StartEntry) if run.start else None,
    )


def _write_embeddings(archive: zipfile.ZipFile, embeddings: Embeddings, folder: str) -> None:
    write_array(archive, f"{folder}/vectors.npy", embeddings.vectors)
    if embeddings.counts is not None:
        write_array(archive, f"{folder}/counts.npy", embeddings.counts)


def _must_store(item: ImportedVectors, folder: Path | None) -> bool:
    """Large vectors stay in their own file, unless the project could not find that again."""
    if item.is_stored or item.embeddings is None:
        return item.is_stored
    return paths.is_unknown(paths.stored(item.path, folder) if folder else item.path)


def _write_imported(
    archive: zipfile.ZipFile, item: ImportedVectors, folder: str, is_stored: bool
) -> ImportedEntry:
    if is_stored and item.embeddings is not None:
        archive.writestr(f"{folder}/words.txt", "\n".join(item.embeddings.words))
        _write_embeddings(archive, item.embeddings, folder)
    return converted(item, ImportedEntry, is_stored=is_stored)


def _write_result(archive: zipfile.ZipFile, result: AnyResult, folder: str) -> ResultEntry:
    numbers = itertools.count()

    def store(value: Any) -> Any:
        """Arrays and vectors become members, and the JSON has their numbers."""
        if isinstance(value, np.generic):
            return value.item()
        number = next(numbers)
        if isinstance(value, Embeddings):  # their words are the corpus's
            _write_embeddings(archive, value, f"{folder}/{number}")
        else:
            write_array(archive, f"{folder}/{number}.npy", value)
        return number

    request, findings = msgspec.to_builtins([result.request, result.findings], enc_hook=store)
    return converted(result, ResultEntry, request=request, findings=findings)
