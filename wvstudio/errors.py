"""The errors that users see. Each names the thing, the cause and the way out."""

import contextlib
import errno
import os
from collections.abc import Iterator
from typing import TypeGuard

from wvstudio.i18n import join_sentences, tr


class StudioError(Exception):
    """Bad input, or a request that cannot be met. The message is meant to be shown as it is."""

    def __init__(self, message: str = "", *, flag: str = "") -> None:
        """`flag` is the one that the way out needs. Only the command line shows it."""
        super().__init__(message)
        self.flag = flag


class EncodingError(StudioError):
    """A file's bytes cannot be read as text. The way out depends on what the file is opened as."""

    def __init__(self, cause: str, way_out: str = "") -> None:
        super().__init__(join_sentences(cause, way_out), flag="--encoding")
        self.cause = cause


@contextlib.contextmanager
def without_flag() -> Iterator[None]:
    """For reading a file that is no text to train on, to which a flag such as --encoding does not apply."""
    try:
        yield
    except StudioError as error:
        error.flag = ""
        if isinstance(error, EncodingError):
            way_out = tr("Save it again as UTF-8 text. Excel calls that “CSV UTF-8”.")
            error.args = (join_sentences(error.cause, way_out),)
        raise


class NoAnswerError(StudioError):
    """A model cannot answer this question, though another model may."""


class MissingModelError(NoAnswerError):
    """A run borrows from a pretrained model that is not on this computer, or is damaged."""

    can_download = True  # a folder cannot be

    def add_way_out(self, sentence: str, flag: str) -> None:
        self.args, self.flag = (join_sentences(str(self), sentence),), flag


def download_would_mend(error: object) -> TypeGuard[MissingModelError]:
    return isinstance(error, MissingModelError) and error.can_download


class FileInUseError(OSError):
    """Windows does not let a file be replaced while another program has it open."""


def cannot_read(path: str | os.PathLike[str], error: OSError) -> StudioError:
    if isinstance(error, FileNotFoundError):
        return StudioError(tr("{file} does not exist. Check its name and folder.", file=path))
    if isinstance(error, PermissionError) and os.name == "nt" and os.path.isfile(path):
        return StudioError(
            tr(
                "{file} cannot be read. If it is open in another program, close it there. "
                "Otherwise, check that you may open it.",
                file=path,
            )
        )
    return StudioError(
        tr(
            "{file} cannot be read ({cause}). Check that it is a file that you may open.",
            file=path,
            cause=error.strerror or error,
        )
    )


def cannot_write(path: str | os.PathLike[str], error: OSError) -> StudioError:
    if isinstance(error, FileInUseError):
        return StudioError(
            tr(
                "{file} is open in another program, such as Excel. "
                "Close it there and try again, or choose another name.",
                file=path,
            )
        )
    if error.errno == errno.ENOSPC:
        way_out = tr("Free some space, or choose another disk.")
    elif error.errno == errno.EFBIG:
        way_out = tr("Choose a disk that takes larger files, or raise the limit on their size.")
    elif isinstance(error, FileNotFoundError):
        way_out = tr("Create its folder first, or choose another one.")
    else:
        way_out = tr("Choose a file name in a folder that you may write to.")
    cause = error.strerror or error
    return StudioError(
        tr("{file} cannot be written ({cause}). {way_out}", file=path, cause=cause, way_out=way_out)
    )


def out_of_memory() -> StudioError:
    return StudioError(
        tr("The computer ran out of memory. Raise the minimum count, or use fewer dimensions.")
    )
