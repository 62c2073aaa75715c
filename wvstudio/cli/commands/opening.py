"""Opens the project or the vector file that a command's arguments name."""

from argparse import Namespace

from wvstudio.actions import importing
from wvstudio.cli.console import progress_bar, warn
from wvstudio.errors import StudioError
from wvstudio.storage.project.file import is_project, open_project
from wvstudio.training.contents import ProjectContents
from wvstudio.training.imported import ImportedVectors


def add_vectors(contents: ProjectContents, request: importing.ImportRequest) -> ImportedVectors:
    with progress_bar("loading") as bar:
        vectors, notes = importing.import_vectors(contents, request, bar)
    warn(*notes)
    return importing.add_imported(contents, vectors, request)


def open_source(arguments: Namespace, *, limits_itself: bool = False) -> ProjectContents:
    """A project, or a vector file on its own."""
    path = arguments.source
    if is_project(path):
        if arguments.limit is not None and not limits_itself:
            raise StudioError(
                f"--limit is for a vector file, and {path} is a project. Leave it out."
            )
        return open_project(path)
    given = vars(arguments)
    if given.get("run") is not None or given.get("vectors") not in (None, "input"):
        raise StudioError(
            f"{path} is a vector file, which has no runs. Leave out --run and --vectors."
        )
    contents = ProjectContents()
    add_vectors(contents, importing.ImportRequest(path, limit=arguments.limit, to_keep=False))
    return contents
