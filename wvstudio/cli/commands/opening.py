"""Opens the text, the project or the vector file that a command's arguments name."""

from argparse import Namespace

from wvstudio.actions import importing, reading
from wvstudio.actions.documents import AT_READING, edit_documents, edit_from
from wvstudio.actions.given_settings import reading_settings
from wvstudio.cli.console import progress_bar, warn
from wvstudio.cli.options import given_values
from wvstudio.common import shell_word
from wvstudio.errors import StudioError
from wvstudio.settings import Reading, flag
from wvstudio.storage.project.file import is_project, open_project
from wvstudio.text.corpus import Corpus
from wvstudio.training.contents import ProjectContents
from wvstudio.training.imported import ImportedVectors


def names_a_project(arguments: Namespace) -> bool:
    return len(arguments.texts) == 1 and is_project(arguments.texts[0])


def refuse_reading_flags(arguments: Namespace) -> None:
    """For a project."""
    if given := given_values(arguments, Reading):
        raise StudioError(
            f"{', '.join(map(flag, given))} cannot be used with {arguments.texts[0]}, whose text is already read. "
            "Start a new project from the text."
        )
    if names := [name for name in AT_READING if getattr(arguments, name) is not None]:
        raise StudioError(
            f"{', '.join(map(flag, names))} would change the project's documents. "
            f"Do that first, with “wvstudio documents {shell_word(arguments.texts[0])}”."
        )


def read_texts(arguments: Namespace) -> Corpus:
    with progress_bar("reading") as bar:
        corpus = reading.read_texts(
            arguments.texts, reading_settings(given_values(arguments, Reading)), bar
        )
    corpus, notes = edit_documents(corpus, edit_from(vars(arguments)))
    warn(*reading.reading_notes(corpus), *notes)
    return corpus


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
