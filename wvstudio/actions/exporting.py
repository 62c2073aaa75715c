"""Writes vectors, a count model or the report, and never over something that a project needs."""

import os
from dataclasses import dataclass
from pathlib import Path

from wvstudio.actions import record, run_selection
from wvstudio.errors import StudioError
from wvstudio.i18n import join_sentences, tr
from wvstudio.storage.arpa import export_arpa
from wvstudio.storage.protection import is_source, protect_projects
from wvstudio.storage.vectors.writers import about_path, export_vectors, format_for, metadata_path
from wvstudio.training.contents import ProjectContents


@dataclass(frozen=True)
class ExportRequest:
    path: str | os.PathLike[str]
    format: str | None = None  # by default the one that the suffix implies
    run: str | None = None  # or imported vectors; by default the latest that can
    vectors: str = "input"
    force: bool = False  # allows replacing a file that the project was made from


def check_target(
    contents: ProjectContents, path: str | os.PathLike[str], *, force: bool = False
) -> None:
    """Everything that is written for a user, tables and pictures too, passes through here."""
    protect_projects(path)
    if not force and is_source(path, contents):
        raise StudioError(
            tr(
                "{file} is a source of this work, and would be destroyed. Choose another name.",
                file=path,
            ),
            flag="--force",
        )


def export(contents: ProjectContents, request: ExportRequest) -> list[Path]:
    """Returns the files written."""
    format_name = request.format or format_for(request.path)
    targets = [Path(request.path)]
    if format_name == "projector":
        if targets[0].is_dir():
            targets = [targets[0] / "vectors.tsv"]
        targets.append(metadata_path(targets[0]))
    for target in targets:
        check_target(contents, target, force=request.force)
    if format_name == "arpa" and contents.corpus:
        if request.vectors != "input":
            raise StudioError(
                tr("An ARPA file holds no vectors. Leave out the kind of vectors."),
                flag="--vectors",
            )
        export_arpa(run_selection.run_for("arpa", contents, request.run), request.path)
        return targets
    source = run_selection.vector_source(contents, request.run)
    space = run_selection.space_of(contents, source, request.vectors)
    about = borrowing_note(contents, request)
    if not about and about_path(targets[0]).exists():  # an earlier export's would mislead
        about = tr("The vectors of “{run}” are joined with no pretrained model's.", run=source.name)
    if about:
        check_target(contents, about_path(targets[0]), force=request.force)
    return export_vectors(space.embeddings, targets[0], format_name, about)


def borrowing_note(contents: ProjectContents, request: ExportRequest) -> str:
    """What the exported vectors have from a pretrained model, if anything."""
    if (request.format or format_for(request.path)) == "arpa":
        return ""
    source = run_selection.vector_source(contents, request.run)
    return join_sentences(*record.borrowing_notes(source, request.vectors))
