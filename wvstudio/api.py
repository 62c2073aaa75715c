"""The Python interface. Settings are keyword arguments, named like the command line's flags."""

import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wvstudio.analysis.asking import language, questions
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.settings import Reading, Training
from wvstudio.storage.exports import export_run
from wvstudio.storage.project import file as project_file
from wvstudio.storage.reports import record
from wvstudio.storage.vectors.readers import read_vectors
from wvstudio.text.corpus import Corpus
from wvstudio.text.reading.building import read_corpus, read_like
from wvstudio.training import project, run
from wvstudio.training.loop import Trainer

__all__ = [
    "Embeddings", "Prediction", "Project", "Run", "StudioError", "load_vectors", "open_project",
    "read_text",
]  # fmt: skip

Path = str | os.PathLike[str]


def _warn(notes: tuple[str, ...] | list[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)


@dataclass(frozen=True)
class Prediction:
    """The words that a model read, and the likeliest words for the blank with their values."""

    context: list[str]
    kind: str  # "probability", or "score" for SENNA
    words: list[tuple[str, float]]


class Run:
    """A trained model. It comes from `Project.train` or `Project.runs`."""

    def __init__(self, corpus: Corpus, trained: run.Run) -> None:
        self._corpus = corpus
        self._run = trained

    def __repr__(self) -> str:
        return f"<Run {self.name!r}>"

    @property
    def name(self) -> str:
        return self._run.name

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting that applied, with the defaults filled in."""
        return record.used_settings(self._run)

    @property
    def loss(self) -> list[float]:
        """The mean training loss of each epoch."""
        return list(self._run.losses)

    def predict(self, question: str, top: int = 10) -> Prediction:
        """Answers a sentence with a blank, such as "i ___ you". `top=0` gives every word."""
        self._run.predictor.prepare(lambda: None)
        answer = questions.ask(self._run, questions.parse_question(self._corpus, question))
        if not len(answer.values):
            raise StudioError(" ".join(answer.remarks))
        return Prediction(answer.context, answer.kind, answer.best(top))

    def score(self, sentence: str) -> float:
        """The natural log of the sentence's probability, its end included."""
        return language.score_sentence(self._corpus, self._run, sentence).log_probability

    def perplexity(self, text: Path) -> float:
        """The perplexity of a text file, read as the project's text was."""
        passages, notes = read_like(self._corpus, [text])
        _warn(notes)
        return language.perplexity(self._run, passages).value

    def vectors(self, kind: str = "input") -> Embeddings:
        """`kind` is "input", "output" or "sum"."""
        found = self._run.vectors(kind)
        return Embeddings(
            list(found.words),
            found.vectors.copy(),
            None if found.counts is None else found.counts.copy(),
        )

    def export(self, path: Path, format: str | None = None, *, vectors: str = "input") -> None:
        """Writes the vectors, or an n-gram model as "arpa". The suffix picks the format if none is given."""
        export_run(self._run, path, format, vectors)


class Project:
    """One text and the runs trained on it. It comes from `read_text` or `open_project`."""

    def __init__(self, inner: project.Project) -> None:
        self._project = inner

    @property
    def runs(self) -> dict[str, Run]:
        return {each.name: Run(self._project.corpus, each) for each in self._project.runs}

    def train(
        self,
        model: str = "cbow",
        *,
        name: str | None = None,
        progress: Callable[[float], None] | None = None,
        **settings: Any,
    ) -> Run:
        """Trains a run and adds it. `progress` hears the share done."""
        name = self._project.free_name(model) if name is None else name
        self._project.check_name(name)
        trainer = Trainer(self._project.corpus, Training.of({"model": model, **settings}), name)
        for tick in trainer.ticks():
            if progress:
                progress(tick.share)
        trained = trainer.snapshot()
        self._project.add(trained)
        _warn(trained.notes)
        return Run(self._project.corpus, trained)

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Runs already in the file are kept, and another project is refused, unless `overwrite`."""
        project_file.save_project(self._project, path, overwrite=overwrite)


def read_text(*paths: Path, **settings: Any) -> Project:
    """Reads files or folders into a new project."""
    corpus = read_corpus(paths, Reading.of(settings))
    _warn([*corpus.origin.notes, *(reason for _, reason in corpus.origin.skipped)])
    return Project(project.Project(corpus))


def open_project(path: Path) -> Project:
    """Opens a `.wvs` file."""
    return Project(project_file.open_project(path))


def load_vectors(path: Path, *, limit: int | None = None) -> Embeddings:
    """Reads a vector file of any supported format, or only its first `limit` words."""
    imported = read_vectors(path, limit)
    _warn(imported.notes)
    return imported.embeddings
