"""Reads a text into a new project, or the same text again under other settings."""

import os
from collections.abc import Sequence

from wvstudio.common import Progress, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Reading, flag
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.editing import edited_like
from wvstudio.text.reading.building import read_corpus, reread
from wvstudio.text.reading.notes import unused_note
from wvstudio.text.reading.samples import SAMPLES
from wvstudio.text.sources.files import Input, Pasted
from wvstudio.text.spool import return_free_memory

_SAMPLES = {f"sample:{name}": sample for name, sample in SAMPLES.items()}
_OF_THE_FILES = (
    "encoding",
    "kind",
    "text_column",
    "group_column",
    "header",
    "keep_gutenberg",
    "broken_words",
)


def read_texts(
    inputs: Sequence[Input], settings: Reading, progress: Progress = no_progress
) -> Corpus:
    """For a command or a program. The first input may name a sample, as in "sample:lesson"."""
    if inputs and isinstance(inputs[0], str) and (sample := _SAMPLES.get(inputs[0])):
        inputs = [Pasted(sample.title, sample.write()), *inputs[1:]]
        settings = sample.settings.but(**settings.changed())
    corpus = read_corpus(inputs, settings, progress)
    return_free_memory()
    for name in settings.changed():
        if unused_note(name) in corpus.origin.notes:
            raise StudioError(unused_note(name), flag=flag(name))
    return corpus


def reading_notes(corpus: Corpus) -> list[str]:
    skipped = [tr("skipped: {reason}", reason=reason) for _, reason in corpus.origin.skipped]
    return [*corpus.origin.notes, *skipped]


def original_files(corpus: Corpus) -> list[str]:
    """Empty unless all of them are still there."""
    paths = [corpus.origin.locate(path) for path in corpus.origin.paths]
    return paths if all(map(os.path.exists, paths)) else []


def check_can_read_again(corpus: Corpus, settings: Reading) -> None:
    needs_files = any(getattr(settings, n) != getattr(corpus.settings, n) for n in _OF_THE_FILES)
    if needs_files and not original_files(corpus):
        raise StudioError(
            tr(
                "That change needs the original files, which are no longer where they were. Open them again."
            )
        )


def read_again(corpus: Corpus, settings: Reading, progress: Progress = no_progress) -> Corpus:
    """From the files if they are still there, and otherwise from the text that the corpus keeps."""
    if isinstance(settings.heldout, str) and settings.heldout == corpus.settings.heldout:
        settings = settings.but(heldout=corpus.origin.locate(settings.heldout))
    if files := original_files(corpus):
        return edited_like(read_corpus(files, settings, progress), corpus)
    return edited_like(reread(corpus, settings, progress), corpus)
