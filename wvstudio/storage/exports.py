"""Exports a run or imported vectors, in the format named or the one that the suffix implies."""

import os
from pathlib import Path

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.storage.arpa import export_arpa
from wvstudio.storage.project.file import is_project
from wvstudio.storage.vectors.writers import export_vectors, format_for
from wvstudio.training.run import Run


def protect_projects(path: str | os.PathLike[str]) -> None:
    if os.path.exists(path) and is_project(path):
        raise StudioError(
            tr(
                "{file} is a project, which an export would destroy. Choose another name.",
                file=path,
            )
        )


def export_run(
    run: Run, path: str | os.PathLike[str], format_name: str | None, vectors: str
) -> list[Path]:
    protect_projects(path)
    format_name = format_name or format_for(path)
    if format_name != "arpa":
        return export_vectors(run.vectors(vectors), path, format_name)
    export_arpa(run, path)
    return [Path(path)]
