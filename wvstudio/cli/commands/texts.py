"""Reads the texts that a command's arguments name."""

from argparse import ArgumentParser, Namespace

from wvstudio.actions import reading
from wvstudio.actions.documents import AT_READING, edit_documents, edit_from
from wvstudio.actions.given_settings import reading_settings
from wvstudio.cli.console import progress_bar, warn
from wvstudio.cli.options import given_values
from wvstudio.common import shell_word
from wvstudio.errors import StudioError
from wvstudio.settings import Reading, flag
from wvstudio.storage.project.file import is_project
from wvstudio.text.corpus import Corpus
from wvstudio.text.reading.samples import SAMPLES


def add_texts(parser: ArgumentParser) -> None:
    samples = ", ".join(f"sample:{name}" for name in SAMPLES)
    about = f"Files or folders, a project, or a sample: {samples}"
    parser.add_argument("texts", metavar="TEXT", nargs="+", help=about)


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
