"""Finds and loads a pretrained model on this computer. It never uses the network."""

import functools
import hashlib
import os
import re
import threading
from collections import defaultdict
from pathlib import Path

from wvstudio.errors import MissingModelError, StudioError, cannot_read
from wvstudio.i18n import join_sentences, tr
from wvstudio.models.pretrained import model_files as files
from wvstudio.models.pretrained.encoder import Encoder
from wvstudio.models.pretrained.model_files import DamagedFileError, UnsupportedModelError
from wvstudio.models.pretrained.reference import ModelReference

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_REVISION = re.compile(r"\w[\w.-]*", re.ASCII)
_COMMIT = re.compile("[0-9a-f]{40}")
_SHA256 = re.compile("[0-9a-f]{64}")
_CHECKSUM_DIGITS = 16
_KEPT_ENCODERS = 4  # those of two runs
_Stamp = tuple[tuple[str, int, int], ...]  # each file's name, size and time
_loading: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)


def named(typed: str) -> ModelReference:
    """A folder, or OWNER/NAME on Hugging Face. What may be a mistyped folder is never a name."""
    typed = os.path.expanduser(typed).removeprefix("https://huggingface.co/")
    if os.path.isdir(typed):
        return ModelReference(os.path.abspath(typed))
    model = ModelReference.parse(typed)
    is_folder = model.is_folder or os.path.isdir(model.name)
    if model.revision and is_folder and not _COMMIT.fullmatch(model.revision):
        return ModelReference(os.path.abspath(model.name), model.revision)
    name, _, revision = typed.partition("@")
    is_name = _HUB_NAME.fullmatch(name) and _REVISION.fullmatch(revision or "main")
    if is_name and (revision or not os.path.isdir(name.partition("/")[0])):
        return ModelReference(name, revision)
    raise StudioError(
        tr(
            "There is no folder {name}. Give a model's folder, or its whole name on Hugging Face, "
            "such as google-bert/bert-base-uncased.",
            name=typed,
        ),
        flag="--pretrained",
    )


def cache_folder() -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE)


def _snapshot(model: ModelReference) -> Path | None:
    """By the cache's documented layout, since the library's own look-up takes long to import."""
    revision = model.revision or "main"
    if not (_HUB_NAME.fullmatch(model.name) and _REVISION.fullmatch(revision)):
        return None
    home = cache_folder() / f"models--{model.name.replace('/', '--')}"
    branch = home / "refs" / revision
    if branch.is_file() and not _COMMIT.fullmatch(revision):
        revision = branch.read_text("ascii").strip() or revision
    return next((each for each in home.glob("snapshots/*") if each.name.startswith(revision)), None)


def folder_of(model: ModelReference) -> Path | None:
    """None unless it has the files that every model needs."""
    try:
        folder = Path(model.name) if model.is_folder else _snapshot(model)
        is_whole = folder and all((folder / name).is_file() for name in files.REQUIRED)
        if folder and not model.is_folder and (folder / files.MODULES).is_file():
            is_whole = is_whole and (folder / files.POOLING).is_file()
    except (OSError, ValueError):
        return None
    return folder if is_whole else None


def is_here(model: ModelReference) -> bool:
    """A quick look. Only loading it shows whether it is sound."""
    return folder_of(model) is not None


def _stamp(folder: Path) -> _Stamp:
    present = [name for name in files.REQUIRED + files.OPTIONAL if (folder / name).is_file()]
    stats = [(name, (folder / name).stat()) for name in present]
    return tuple((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats)


def size_of(folder: Path) -> int:
    return sum(size for _, size, _ in _stamp(folder))


@functools.lru_cache(64)
def _digests(folder: Path, stamp: _Stamp) -> dict[str, str]:
    digests = {}
    for name, *_ in stamp:
        with (folder / name).open("rb") as file:
            digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests


def _checksum(folder: Path) -> str:
    digests = _digests(folder, _stamp(folder))
    return hashlib.sha256("".join(digests.values()).encode()).hexdigest()[:_CHECKSUM_DIGITS]


@functools.lru_cache(_KEPT_ENCODERS)
def _kept_encoder(folder: Path, _: _Stamp) -> Encoder:
    return Encoder(folder)


def _encoder(folder: Path) -> Encoder:
    with _loading[folder]:  # a second thread waits for the first one's
        return _kept_encoder(folder, _stamp(folder))


def is_sound(folder: Path, sha256: str = "") -> bool:
    """Of a download. The cache names a large file after its SHA-256, where it can use links."""
    weights = folder / files.WEIGHTS
    try:
        sha256 = sha256 or (Path(os.readlink(weights)).name if weights.is_symlink() else "")
        if _SHA256.fullmatch(sha256) and _digests(folder, _stamp(folder))[files.WEIGHTS] != sha256:
            return False
        _encoder(folder)
    except DamagedFileError:
        return False
    except OSError as error:
        raise cannot_read(error.filename or folder, error) from None
    return True


def pinned_here(model: ModelReference) -> ModelReference | None:
    """With its whole revision, if it is here and works. None if a download would help."""
    folder = folder_of(model)
    try:
        if not model.is_folder:
            return ModelReference(model.name, folder.name) if folder and is_sound(folder) else None
        if not model.revision and not folder:
            files.check_present(Path(model.name))
    except UnsupportedModelError as error:
        raise error.about(model.title) from None
    load(model)
    return ModelReference(model.name, _checksum(Path(model.name)))


def _with_way_out(model: ModelReference, problem: str) -> MissingModelError:
    if model.is_folder:
        way_out = tr("Put a true copy of its folder at {folder}.", folder=model.name)
    else:
        way_out = tr(
            "To download it, choose Get pretrained models in the window's Train menu, "
            "or use “fetch” on the command line or in Python."
        )
    error = MissingModelError(join_sentences(problem, way_out))
    error.can_download = not model.is_folder
    return error


def missing(model: ModelReference) -> MissingModelError:
    problem = tr(
        "This needs the pretrained model {name}, which is not on this computer.", name=model.title
    )
    return _with_way_out(model, problem)


def load(model: ModelReference) -> Encoder:
    """It is read once, and again only if its files change."""
    folder = folder_of(model)
    if folder is None:
        raise missing(model)
    try:
        if model.is_folder and model.revision and _checksum(folder) != model.revision:
            problem = tr(
                "The files of the pretrained model {name} are not those that the run was made with.",
                name=model.title,
            )
            raise _with_way_out(model, problem)
        return _encoder(folder)
    except DamagedFileError as error:
        problem = tr(
            "The file {file} of the pretrained model {name} is cut short or damaged.",
            file=error.args[0],
            name=model.title,
        )
        raise _with_way_out(model, problem) from None
    except UnsupportedModelError as error:
        raise MissingModelError(str(error.about(model.title))) from None
    except OSError as error:
        raise MissingModelError(str(cannot_read(error.filename or folder, error))) from None
