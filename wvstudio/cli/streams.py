"""Makes stdout and stderr safe to write to, whatever is at their other end."""

import errno
import io
import sys
from typing import Any

# Windows gives the second for a pipe whose reader has gone.
_READER_HAS_LEFT = (errno.EPIPE, errno.EINVAL)


class _Pipe(io.FileIO):
    """A reader that leaves early, as `head` does, must not end the training that it was watching."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in _READER_HAS_LEFT:
                raise
            return len(data)


def _prepared(stream: Any, original: Any) -> Any:
    """A pipe gets UTF-8 whatever the code page, and a console never fails on a character."""
    if stream is None:  # a program without a console, such as pythonw
        return io.StringIO()
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream.isatty():
        stream.reconfigure(errors="backslashreplace")
        return stream
    if stream is not original:  # someone else has taken it over
        return stream
    pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(pipe, "utf-8", "backslashreplace", line_buffering=True)


def prepare_streams() -> None:
    sys.stdout = _prepared(sys.stdout, sys.__stdout__)
    sys.stderr = _prepared(sys.stderr, sys.__stderr__)
