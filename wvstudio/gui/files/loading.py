"""Reads texts in a worker process. The corpus comes back as a file, which is mapped, not copied."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wvstudio.storage.project.file import open_project, write_copy
from wvstudio.text.corpus import Corpus
from wvstudio.training.project import ProjectData
from wvstudio.workers import report

# This module imports no Qt, so that the worker starts quickly.


def _read_into(path: Path, read: Callable[..., Corpus], *arguments: Any) -> None:
    write_copy(ProjectData(read(*arguments, report)), path)


def read_in_process(
    in_process: Callable[..., Any], read: Callable[..., Corpus], *arguments: Any
) -> Corpus:
    with tempfile.TemporaryDirectory(prefix="wvstudio-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "corpus.wvs")
        in_process(_read_into, path, read, *arguments)
        return open_project(path).corpus
