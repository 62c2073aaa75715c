"""Small things that every layer needs."""

import contextlib
import importlib.util
import itertools
import math
import os
import re
import shlex
import uuid
from collections.abc import Callable, Container, Generator, Sequence
from pathlib import Path
from typing import Any, AnyStr, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Outcome = TypeVar("Outcome")
Progress = Callable[[float], None]
"""Called with the fraction of a job that is done. It may raise, to cancel the job."""
Check = Callable[[], None]
"""Called now and then during slow work. It may raise, to cancel the work."""
Z_95 = 1.96  # standard errors on each side of a 95% interval
_CGROUP = Path("/sys/fs/cgroup")


def no_progress(_share: float) -> None:
    pass


def split_progress(progress: Progress, sizes: Sequence[float]) -> list[Progress]:
    """One for each part of a job. The parts have these sizes, and are done in turn."""
    total = sum(sizes)

    def of_part(before: float, size: float) -> Progress:
        return lambda share: progress((before + share * size) / total)

    return list(map(of_part, itertools.accumulate(sizes, initial=0), sizes))


def scaled(
    work: Generator[float, None, Outcome], begin: float, end: float
) -> Generator[float, None, Outcome]:
    """Rescales the fractions that `work` yields to the range from `begin` to `end`."""
    while True:
        try:
            share = next(work)
        except StopIteration as finished:
            return finished.value
        yield begin + (end - begin) * share


def distinct(numbers: Array) -> Array:
    """As `np.unique`. Asked for counts it sorts, which for many values is far faster than hashing."""
    return np.unique(numbers, return_counts=True)[0]


def resource(*parts: str) -> Path:
    """A file under resources/, which is inside the package once installed."""
    package = Path(__file__).parent
    root = package / "resources"
    return (root if root.is_dir() else package.parent / "resources").joinpath(*parts)


class _LazyPattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        member = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, member)  # so that later calls go straight to it
        return member


def lazy_pattern(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """`re.compile`, put off until a method is called. Ranges of Unicode take milliseconds each."""
    return cast(re.Pattern[AnyStr], _LazyPattern(pattern, flags))


def number_text(value: object) -> str:
    """A table cell as people read it."""
    if isinstance(value, float):
        if math.isinf(value):
            return "∞" if value > 0 else "−∞"
        return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.4g}"
    return f"{value:,}" if type(value) is int else str(value)


def shell_word(word: str | os.PathLike[str]) -> str:
    """Quoted where this system's shell needs it, for a command that a user is to type."""
    word = os.fspath(word)
    if os.name != "nt":
        return shlex.quote(word)
    if re.fullmatch(r"[\w.:/\\=+-]+", word):
        return word
    # cmd.exe knows only double quotes. A backslash before one must be doubled.
    escaped = re.sub(r'(\\+)("|$)', r"\1\1\2", word).replace('"', '""')
    return f'"{escaped}"'


def new_identity() -> str:
    return uuid.uuid4().hex


def first_free(stem: str, taken: Container[str]) -> str:
    """The first of stem, stem-2, stem-3… that is not taken."""
    numbered = (f"{stem}-{number}" for number in itertools.count(2))
    return next(name for name in itertools.chain([stem], numbered) if name not in taken)


def _cpu_quota() -> float:
    """How many cores' time a Linux container allows. It still shows all the machine's cores."""
    for files in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):  # v2 and v1
        with contextlib.suppress(OSError, ValueError):  # no limit is “max” or −1
            text = " ".join((_CGROUP / name).read_text() for name in files)
            quota, period = map(int, text.split())
            if quota > 0:
                return quota / period
    return math.inf


def core_count() -> int:
    """The cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, int(min(cores or 1, _cpu_quota())))


def usable_threads(wanted: int | None) -> int:
    """With more threads than cores, BLAS spends nearly all its time waiting for its own."""
    return min(wanted or 1, core_count())


def has_numba() -> bool:
    return importlib.util.find_spec("numba") is not None
