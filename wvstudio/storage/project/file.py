"""Opens and saves projects, without ever losing what another program saved meanwhile."""

import contextlib
import hashlib
import json
import os
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wvstudio.errors import StudioError, cannot_read, cannot_write
from wvstudio.i18n import tr
from wvstudio.storage.archive import DAMAGE, ArchiveReader
from wvstudio.storage.atomic import check_writable, replacing
from wvstudio.storage.project.format import (
    FORMAT,
    FORMAT_VERSION,
    MANIFEST,
    read_project,
    read_run,
    write_project,
)  # fmt: skip
from wvstudio.storage.project.validation import require
from wvstudio.training.project import Project
from wvstudio.training.run import Run

SUFFIX = ".wvs"
_LOCK_SECONDS = 120


class NewerProjectError(StudioError):
    pass


def is_project(path: str | os.PathLike[str]) -> bool:
    if Path(path).suffix.lower() == SUFFIX:
        return True
    with contextlib.suppress(OSError, *DAMAGE):
        if os.path.isfile(path):
            with zipfile.ZipFile(path) as archive:
                return {MANIFEST, "corpus/tokens.npy"} <= set(archive.namelist())
    return False


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[tuple[ArchiveReader, dict[str, Any]]]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise cannot_read(path, error) from None
    try:
        with file:
            archive = ArchiveReader(file, str(path))
            manifest = json.loads(archive.read(MANIFEST))
            require(manifest["format"] == FORMAT and manifest["version"] >= 1)
            if manifest["version"] > FORMAT_VERSION:
                raise NewerProjectError(
                    tr(
                        "{file} was saved by a newer version of wvstudio. Update wvstudio to open it.",
                        file=path,
                    )
                )
            yield archive, manifest
    except NewerProjectError:
        raise
    except (*DAMAGE, OSError, StudioError) as error:
        raise StudioError(
            tr(
                "{file} is not a whole wvstudio project: it is cut, altered, or another kind of file. "
                "Open a backup, or make a project from the text again.",
                file=path,
            )
        ) from error


def open_project(path: str | os.PathLike[str]) -> Project:
    with _opened(Path(path)) as (archive, manifest):
        project = read_project(archive, manifest)
    project.path = Path(path).absolute()
    return project


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    import filelock

    real = Path(os.path.realpath(path))
    # In the project's own folder, so that it also holds between machines that share one.
    lock = real.with_name(
        f".wvstudio-{hashlib.sha256(os.fsencode(real.name)).hexdigest()[:12]}.lock"
    )
    try:
        with filelock.FileLock(lock, timeout=_LOCK_SECONDS):
            yield
    except filelock.Timeout:
        raise StudioError(
            tr("Another program is still saving {file}. Try again when it is done.", file=path)
        ) from None
    except OSError as error:
        raise cannot_write(path, error) from None


def save_project(
    project: Project, path: str | os.PathLike[str], *, overwrite: bool = False
) -> list[Run]:
    """Unless `overwrite`, runs that another program added to the file are kept, and returned."""
    path = Path(path)
    check_writable(path)
    with _locked(path):
        theirs = _foreign_runs(project, path) if path.exists() and not overwrite else []
        for run in theirs:
            # The file's names are already known to others, so it is our run that gives way.
            if run.name in project.names:
                project.runs[project.names.index(run.name)] = project.run(run.name).renamed(
                    project.free_name(run.name, tuple(other.name for other in theirs))
                )
            project.add(run)
        with replacing(path) as file:
            write_project(project, file)
    project.path = path.absolute()
    return theirs


def _foreign_runs(project: Project, path: Path) -> list[Run]:
    with _opened(path) as (archive, manifest):
        if manifest["corpus"]["identity"] == project.corpus.identity:
            return [
                read_run(archive, entry, f"runs/{number}", project.corpus)
                for number, entry in enumerate(manifest["runs"])
                if entry["identity"] not in project.seen
            ]
    raise StudioError(
        tr(
            "{file} holds a project on another text, which would be lost. Save under another name.",
            file=path,
        )
    )


def checkpoint_path(path: str | os.PathLike[str]) -> Path:
    """Where a long run on the command line is kept while it trains."""
    return Path(f"{os.fspath(path)}.checkpoint")


def write_copy(project: Project, path: str | os.PathLike[str]) -> None:
    """For a checkpoint, or another private copy that nobody else writes."""
    with replacing(path) as file:
        write_project(project, file)
