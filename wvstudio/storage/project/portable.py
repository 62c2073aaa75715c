"""Takes the absolute paths out of a manifest for saving, and puts them back on opening."""

import ntpath
import os
import posixpath
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath, PureWindowsPath

from wvstudio.storage.project import model_folders, paths
from wvstudio.storage.project.manifest import CorpusEntry, Manifest, ResultEntry, RunEntry
from wvstudio.storage.project.stored_kinds import stored_kind
from wvstudio.text.corpus import Origin

Convert = Callable[[str], str]


def for_saving(manifest: Manifest, folder: Path) -> Manifest:
    """`folder` is the project's, without links."""
    corpus = manifest.corpus
    if corpus:
        origin = corpus.origin
        corpus = _with_inputs(with_labels(corpus), partial(_stored_input, origin, folder), ".")
    # A window's checkpoint has the absolute path of its project in the view.
    view = {key: value for key, value in manifest.view.items() if key != "recovery"}
    manifest = replace(manifest, corpus=corpus, view=view)
    manifest = _with_models(manifest, partial(model_folders.stored, folder=folder))
    return _with_files(manifest, partial(paths.stored, folder=folder))


def for_opening(manifest: Manifest, folder: Path) -> Manifest:
    resolved = partial(paths.resolved, folder=folder)
    corpus = manifest.corpus
    if corpus and corpus.origin.folder == ".":  # otherwise they are as they were given
        # The others stay relative to the origin's folder.
        corpus = _with_inputs(
            corpus, lambda path: resolved(path) if paths.is_in_home(path) else path, str(folder)
        )
    manifest = _with_models(manifest, partial(model_folders.resolved, folder=folder))
    return _with_files(replace(manifest, corpus=corpus), resolved)


def _stored_input(origin: Origin, folder: Path, path: str) -> str:
    if paths.is_unknown(path):
        return path
    # A project of format 1 has no folder, and one of format 2 may have moved with its text.
    candidates = [str(paths.joined(start, path)) for start in (origin.folder, str(folder))]
    usual = candidates[0] if origin.folder else candidates[1]
    return paths.stored(next(filter(os.path.exists, candidates), usual), folder)


def _with_inputs(corpus: CorpusEntry, convert: Convert, folder: str) -> CorpusEntry:
    settings = corpus.settings
    if isinstance(settings.get("heldout"), str):
        settings = settings | {"heldout": convert(settings["heldout"])}
    origin = replace(corpus.origin, paths=tuple(map(convert, corpus.origin.paths)), folder=folder)
    return replace(corpus, origin=origin, settings=settings)


def _with_files(manifest: Manifest, convert: Convert) -> Manifest:
    def run(entry: RunEntry) -> RunEntry:
        start = entry.start
        if start and start.checksum:  # otherwise it names a run
            start = replace(start, source=convert(start.source))
        parts = [run(part) if isinstance(part, RunEntry) else part for part in entry.parts]
        return replace(entry, start=start, parts=parts)

    def result(entry: ResultEntry) -> ResultEntry:
        kind = stored_kind(entry.kind)
        if not kind or not isinstance(entry.request, dict):  # reading it will say what is wrong
            return entry
        files = {
            name: convert(path)
            for name, path in entry.request.items()
            if name in kind.files and path and isinstance(path, str)
        }
        return replace(entry, request=entry.request | files)

    return replace(
        manifest,
        runs=list(map(run, manifest.runs)),
        imported=[replace(each, path=convert(each.path)) for each in manifest.imported],
        results=list(map(result, manifest.results)),
    )


def _with_models(manifest: Manifest, convert: model_folders.Convert) -> Manifest:
    def run(entry: RunEntry) -> RunEntry:
        notes = entry.notes
        for model in model_folders.folders_in(entry.settings):  # a note may say why it was left out
            notes = tuple(note.replace(model.name, model.title) for note in notes)
        parts = [run(part) if isinstance(part, RunEntry) else part for part in entry.parts]
        settings = model_folders.with_models(entry.settings, convert)
        return replace(entry, settings=settings, notes=notes, parts=parts)

    return replace(manifest, runs=list(map(run, manifest.runs)))


def with_labels(corpus: CorpusEntry) -> CorpusEntry:
    """Shortens the input paths with which the names of files and documents begin."""
    origin = corpus.origin
    short = _short_forms(origin, origin.paths)
    if isinstance(heldout := corpus.settings.get("heldout"), str):
        short = _short_forms(origin, [heldout]) | short
    # A held-out text that has since been replaced is still among the files.
    given = tuple(short)
    for name in file_names(origin):
        if not name.startswith(given) and paths.pure(name).is_absolute():
            short |= _short_forms(origin, [name])
    if not short:
        return corpus
    pattern = re.compile("|".join(map(re.escape, sorted(short, key=len, reverse=True))))

    def in_name(name: str) -> str:
        found = pattern.match(name)
        return short[found[0]] + name[found.end() :] if found else name

    def in_text(text: str) -> str:
        return pattern.sub(lambda found: short[found[0]], text)

    inputs = [_absolute(origin, path) for path in origin.paths]
    homes = {path.name for path in inputs if paths.is_home(path)}
    origin = replace(
        origin,
        title=", ".join(paths.HOME if each in homes else each for each in origin.title.split(", ")),
        files=tuple(replace(file, name=in_name(file.name)) for file in origin.files),
        skipped=tuple((in_name(name), in_text(reason)) for name, reason in origin.skipped),
        notes=tuple(map(in_text, origin.notes)),
    )
    return replace(corpus, origin=origin, document_names=list(map(in_name, corpus.document_names)))


def file_names(origin: Origin) -> list[str]:
    """Of the files that were read, and of those that were skipped."""
    return [*(file.name for file in origin.files), *(name for name, _ in origin.skipped)]


def _absolute(origin: Origin, path: str) -> PurePath:
    """With each ".." worked out."""
    joined = paths.joined(origin.folder or os.getcwd(), path)
    flavour = ntpath if isinstance(joined, PureWindowsPath) else posixpath
    return type(joined)(flavour.normpath(joined))


def _short_forms(origin: Origin, given: Sequence[str]) -> dict[str, str]:
    """A label for each spelling of each path, but for relative ones that name no user."""
    start = _absolute(origin, ".")
    absolutes = [_absolute(origin, path) for path in given]
    short: dict[str, str] = {}
    for path, absolute, label in zip(given, absolutes, paths.labels(absolutes), strict=True):
        spelled = type(absolute)(path)
        climbs = ".." in spelled.parts and spelled.name != ".."  # it may come down through a home
        if spelled.is_absolute() or climbs or paths.names_a_user(absolute, start):
            short |= dict.fromkeys([path.rstrip("/\\") or path, str(spelled)], label)
    return short
