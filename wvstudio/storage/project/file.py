"""Opens and saves projects, without ever losing what another program saved meanwhile."""

import contextlib
import errno
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from wvstudio.errors import StudioError, cannot_read, cannot_write
from wvstudio.i18n import tr
from wvstudio.storage.archive import ArchiveReader, DamagedError
from wvstudio.storage.atomic import check_writable, replacing
from wvstudio.storage.locks import Lock
from wvstudio.storage.project import reading
from wvstudio.storage.project.documents import their_documents
from wvstudio.storage.project.manifest import MANIFEST, Manifest, NewerProjectError
from wvstudio.storage.project.portable import for_opening
from wvstudio.storage.project.writing import write_project
from wvstudio.text.corpus import Corpus
from wvstudio.training.merging import Baseline, merge
from wvstudio.training.project import ProjectData

SUFFIX = ".wvs"
CHECKPOINT = ".checkpoint"
_LOCK_SECONDS = 120


class OtherTextError(StudioError):
    """A file's runs were trained on another text than the one in memory."""


def is_project(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() == SUFFIX or holds_project(path)


def holds_project(path: str | os.PathLike[str]) -> bool:
    """By its contents, whatever its name."""
    if not os.path.isfile(path):
        return False
    try:
        with open(path, "rb") as file:
            names = ArchiveReader(file, os.fspath(path)).names
    except (OSError, DamagedError):
        return False
    is_checkpoint = Path(path).suffix.startswith(CHECKPOINT)  # which may lack the text
    return MANIFEST in names and ("corpus/tokens.npy" in names or is_checkpoint)


def _folder_of(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.realpath(path)).parent


@contextlib.contextmanager
def _opened(path: str | os.PathLike[str]) -> Iterator[tuple[ArchiveReader, Manifest]]:
    """Turns read errors into messages that name the file. Bugs propagate unchanged."""
    try:
        with open(path, "rb") as file:
            archive = ArchiveReader(file, os.fspath(path))
            yield archive, for_opening(reading.read_manifest(archive), _folder_of(path))
    except NewerProjectError:
        raise StudioError(
            tr(
                "{file} was saved by a newer version of wvstudio. Update wvstudio to open it.",
                file=path,
            )
        ) from None
    except DamagedError as error:
        raise StudioError(
            tr(
                "{file} is not a whole wvstudio project: it is cut, altered, or another kind of file. "
                "Open a backup, or make a project from the text again.",
                file=path,
            )
        ) from error
    except (OSError, MemoryError) as error:
        if isinstance(error, OSError) and error.errno != errno.ENOMEM:
            raise cannot_read(path, error) from None
        raise StudioError(
            tr(
                "There is not enough memory to open {file}. Close other programs, or raise the "
                "limit on this one's memory.",
                file=path,
            )
        ) from None


def open_project(path: str | os.PathLike[str]) -> ProjectData:
    with _opened(path) as (archive, manifest):
        if manifest.corpus is None:
            raise StudioError(
                tr(
                    "{file} holds rescued work without its text. Put it beside its project, and "
                    "resume that.",
                    file=path,
                )
            )
        corpus = reading.read_corpus(archive, manifest.corpus, manifest.corpus_identity)
        project = reading.read_contents(archive, manifest, ProjectData(corpus))
    project.mark_saved(path)
    return project


def title_of(path: Path) -> str:
    """The title of its text, or the file's name if that cannot be read."""
    with contextlib.suppress(StudioError), _opened(path) as (_, manifest):
        if manifest.corpus:
            return manifest.corpus.origin.title
    return path.name


def open_on(corpus: Corpus, path: str | os.PathLike[str]) -> ProjectData:
    """The work in a file, such as a checkpoint, whose corpus is in memory already."""
    return _read_work(ProjectData(corpus), path)[0]


def _read_work(loaded: ProjectData, path: str | os.PathLike[str]) -> tuple[ProjectData, set[str]]:
    """The file's work, and the keys of what has been deleted from it."""
    with _opened(path) as (archive, manifest):
        if manifest.corpus_identity != loaded.corpus.identity:
            raise OtherTextError(
                tr(
                    "{file} holds a project on another text, or on this one with another vocabulary, which would be lost. Save under another name.",
                    file=path,
                )
            )
        if not (corpus := their_documents(archive, manifest, loaded.corpus)):
            raise OtherTextError(
                tr(
                    "{file} holds a project on the same words, but with other documents, groups or "
                    "columns, so its runs and results would not fit. Save under another name.",
                    file=path,
                )
            )
        loaded = replace(loaded, corpus=corpus)
        return reading.read_contents(archive, manifest, loaded), set(manifest.deleted)


@contextlib.contextmanager
def _locked(path: str | os.PathLike[str]) -> Iterator[None]:
    lock = Lock(path)
    try:
        is_ours = lock.acquire(_LOCK_SECONDS)
    except OSError as error:
        raise cannot_write(path, error) from None
    if not is_ours:
        raise StudioError(
            tr("Another program is still saving {file}. Try again when it is done.", file=path)
        )
    try:
        yield
    finally:
        lock.release()


def save_project(
    project: ProjectData, path: str | os.PathLike[str], *, overwrite: bool = False
) -> None:
    """Unless `overwrite`, what others have saved in the file is first merged into `project`."""
    check_writable(path)
    with _locked(path):
        merged = project.copy()  # so that a failure leaves the project as it was
        known: set[str] = set()
        if os.path.exists(path) and not overwrite:
            theirs, deleted = _read_work(project, path)
            merge(project.baseline_at(path), merged, theirs, deleted)
            known = deleted | Baseline.of(theirs).keys
        # A copy of a private project is private too.
        is_copy = project.path and project.path.exists() and not os.path.exists(path)
        with replacing(path, like=project.path if is_copy else None) as file:
            write_project(merged, file, _folder_of(path), known - Baseline.of(merged).keys)
    vars(project).update(vars(merged))
    project.mark_saved(path)


def write_copy(project: ProjectData, path: str | os.PathLike[str]) -> None:
    """A copy for the studio's own use on this computer: private, with its paths as they are."""
    with replacing(path, private=True) as file:
        write_project(project, file, None)


def write_checkpoint(
    project: ProjectData,
    path: Path,
    project_path: str | os.PathLike[str],
    *,
    with_text: bool = True,
) -> None:
    """Beside its project it gets the project's permissions, and anywhere else it is private."""
    like = Path(project_path) if _folder_of(path) == _folder_of(project_path) else None
    folder = _folder_of(f"{os.fspath(project_path)}{CHECKPOINT}")  # where it will be read
    with replacing(path, private=True, like=like) as file:
        write_project(project, file, folder, with_text=with_text)
