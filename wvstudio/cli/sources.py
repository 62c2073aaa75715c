"""Finds the text, the runs or the vectors that a command's arguments name."""

from argparse import Namespace
from collections.abc import Callable

from wvstudio.analysis.vectors.space import Space
from wvstudio.cli.console import progress_bar, warn
from wvstudio.cli.options import reading_of
from wvstudio.errors import StudioError
from wvstudio.storage.project.file import is_project, open_project
from wvstudio.storage.vectors.readers import read_vectors
from wvstudio.text.corpus import Corpus
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.reading.samples import SAMPLES
from wvstudio.text.sources.files import Input, Pasted
from wvstudio.training.project import Project
from wvstudio.training.run import Run

SAMPLE_PREFIX = "sample:"


def read_texts(arguments: Namespace) -> Corpus:
    inputs: list[Input] = arguments.texts
    settings = reading_of(arguments)
    if sample := {SAMPLE_PREFIX + name: each for name, each in SAMPLES.items()}.get(
        arguments.texts[0]
    ):
        inputs = [Pasted(sample.title, sample.write()), *inputs[1:]]
        settings = sample.settings.but(**settings.changed())
    with progress_bar("reading") as bar:
        corpus = read_corpus(inputs, settings, bar)
    warn(*corpus.origin.notes, *(f"skipped: {reason}" for _, reason in corpus.origin.skipped))
    return corpus


def able_runs(
    project: Project, name: str | None, able: Callable[[Run], bool], wanted: str
) -> list[Run]:
    """The named run, whether it can or not, so that it says why; or else all that can."""
    runs = [project.run(name)] if name is not None else [run for run in project.runs if able(run)]
    if not runs:
        raise StudioError(f"{project.path} has no {wanted} run. Add one with “wvstudio train”.")
    return runs


def left_runs(project: Project, name: str | None) -> list[Run]:
    return able_runs(project, name, lambda run: run.reads_left, "unigram, n-gram, NPLM or mixture")


def vector_run(project: Project, name: str | None) -> Run:
    return able_runs(project, name, lambda run: run.has_vectors, "CBOW, skip-gram, NPLM or SENNA")[
        -1
    ]


def open_space(
    source: str, run_name: str | None, limit: int | None = None, vectors: str = "input"
) -> Space:
    if is_project(source):
        project = open_project(source)
        run = vector_run(project, run_name)
        return Space(run.name, run.vectors(vectors), project.corpus)
    if run_name is not None or vectors != "input":
        raise StudioError(
            f"{source} is a vector file, which has no runs. Leave out --run and --vectors."
        )
    with progress_bar("loading") as bar:
        imported = read_vectors(source, limit, bar)
    warn(*imported.notes)
    return Space(source, imported.embeddings)
