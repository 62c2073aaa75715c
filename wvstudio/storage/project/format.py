"""A project as the members of a zip. The manual's page on formats describes them."""

import json
import math
import zipfile
from dataclasses import asdict
from typing import IO, Any

import numpy as np

from wvstudio.common import Array
from wvstudio.settings import Reading, Training
from wvstudio.storage.archive import ArchiveReader, write_array
from wvstudio.storage.project.validation import all_of, check_corpus, check_run, require
from wvstudio.text.corpus import Corpus, FileRecord, Origin
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import Vocabulary
from wvstudio.training.project import Project
from wvstudio.training.run import Point, Position, Run
from wvstudio.version import __version__

FORMAT, FORMAT_VERSION = "wvstudio project", 1
MANIFEST = "project.json"
_CORPUS_FIELDS = ("identity", "mode", "min_count", "document_names", "document_groups")
_CORPUS_INDEXES = ("sentence_starts", "sentence_places", "document_starts", "document_places")
_RUN_FIELDS = ("name", "identity", "status", "seconds")
_RUN_LISTS = ("losses", "groups", "notes")


def write_project(project: Project, file: IO[bytes]) -> None:
    corpus = project.corpus
    vocabulary = project.corpus.vocabulary
    arrays = {name: getattr(corpus, name) for name in ("text", "tokens", *_CORPUS_INDEXES)} | {
        "training_counts": vocabulary.training_counts,
        "text_counts": vocabulary.text_counts,
        "training": np.array([corpus.training.begins, corpus.training.ends]),
        "heldout": np.array([corpus.heldout.begins, corpus.heldout.ends]),
    }
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            write_array(archive, f"corpus/{name}.npy", array)
        archive.writestr("corpus/words.txt", "\n".join(vocabulary.words))
        manifest = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "written_by": __version__,
            "corpus": {name: getattr(corpus, name) for name in _CORPUS_FIELDS}
            | {
                "origin": asdict(corpus.origin),
                "settings": corpus.settings.values(),
                "phrases": sorted(corpus.phrases),
                "known_words": vocabulary.size,
            },
            "runs": [_write_run(archive, run, f"runs/{n}") for n, run in enumerate(project.runs)],
            "word_lists": project.word_lists,
            "view": project.view,
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))


def _write_run(archive: zipfile.ZipFile, run: Run, folder: str) -> dict[str, Any]:
    curve = [(p.epoch, p.training, math.nan if p.heldout is None else p.heldout) for p in run.curve]
    write_array(archive, f"{folder}/curve.npy", np.array(curve, np.float64).reshape(-1, 3))
    for part, arrays in (("weights", run.weights), ("state", run.state)):
        for name, array in arrays.items():
            write_array(archive, f"{folder}/{part}/{name}.npy", array)
    return {name: getattr(run, name) for name in _RUN_FIELDS + _RUN_LISTS} | {
        "settings": run.settings.changed() | {"model": run.settings.model},
        "position": asdict(run.position),
        "weights": list(run.weights),
        "state": list(run.state),
        "parts": [
            _write_run(archive, part, f"{folder}/parts/{n}") for n, part in enumerate(run.parts)
        ],
    }


def read_project(archive: ArchiveReader, manifest: dict[str, Any]) -> Project:
    corpus = _read_corpus(archive, manifest["corpus"])
    project = Project(corpus, word_lists=manifest["word_lists"], view=manifest["view"])
    require(
        isinstance(project.view, dict)
        and all(all_of(str, each) for each in project.word_lists.values())
    )
    for number, entry in enumerate(manifest["runs"]):
        require(entry["name"] not in project.names)
        project.add(read_run(archive, entry, f"runs/{number}", corpus))
    return project


def _read_corpus(archive: ArchiveReader, entry: dict[str, Any]) -> Corpus:
    def indexes(name: str) -> Array:
        return archive.array(f"corpus/{name}.npy", "i").astype(np.int64, copy=False)

    origin = entry["origin"]
    size = entry["known_words"]
    tokens = archive.array("corpus/tokens.npy", "i", mappable=True)
    words = archive.read("corpus/words.txt").decode().split("\n")

    def passages(name: str) -> Passages:
        begins, ends = indexes(name)
        return Passages(tokens, begins, ends, size)

    plain: dict[str, Any] = {name: indexes(name) for name in _CORPUS_INDEXES}
    corpus = Corpus(
        **plain | {name: entry[name] for name in _CORPUS_FIELDS},
        origin=Origin(
            title=origin["title"],
            paths=tuple(origin["paths"]),
            files=tuple(
                FileRecord(**file | {"candidates": tuple(file["candidates"])})
                for file in origin["files"]
            ),
            skipped=tuple(map(tuple, origin["skipped"])),
            notes=tuple(origin["notes"]),
        ),
        settings=Reading.of(entry["settings"]),
        phrases=frozenset(map(tuple, entry["phrases"])),
        vocabulary=Vocabulary(words, indexes("training_counts"), indexes("text_counts"), size),
        text=archive.array("corpus/text.npy", "u", mappable=True),
        tokens=tokens,
        training=passages("training"),
        heldout=passages("heldout"),
    )
    check_corpus(corpus)
    return corpus


def read_run(archive: ArchiveReader, entry: dict[str, Any], folder: str, corpus: Corpus) -> Run:
    def arrays(part: str) -> dict[str, Array]:
        return {
            name: archive.array(f"{folder}/{part}/{name}.npy", "if", mappable=True)
            for name in entry[part]
        }

    curve = archive.array(f"{folder}/curve.npy", "f").tolist()
    plain: dict[str, Any] = {name: tuple(entry[name]) for name in _RUN_LISTS}
    run = Run(
        **plain | {name: entry[name] for name in _RUN_FIELDS},
        settings=Training.of(entry["settings"]),
        vocabulary=corpus.vocabulary,
        weights=arrays("weights"),
        state=arrays("state"),
        position=Position(**entry["position"]),
        curve=tuple(
            Point(float(at), float(fit), None if math.isnan(held) else held)
            for at, fit, held in curve
        ),
        parts=tuple(
            read_run(archive, part, f"{folder}/parts/{n}", corpus)
            for n, part in enumerate(entry["parts"])
        ),
    )
    check_run(run, corpus)
    return run
