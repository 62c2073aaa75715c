"""Scores the runs that a pane shows, one after another, without being asked."""

import time
from collections.abc import Sequence
from functools import partial

from psygnal import Signal

from wvstudio.analysis import metrics
from wvstudio.analysis.research.evaluation import Evaluation, evaluate
from wvstudio.errors import StudioError
from wvstudio.gui.state.open_project import OpenProject
from wvstudio.gui.state.tasks import Task, Tasks, Work
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import RunRecord
from wvstudio.training.vector_source import VectorSource

_OnTest = dict[str, Evaluation | str]  # each revision's score, or why it has none
_BATCH_SECONDS = 0.3  # quick scores are shown several at a time, since each showing redraws a pane


class Scores:
    changed = Signal()  # more are ready, and whoever wants others should say so again

    def __init__(self, document: OpenProject, tasks: Tasks) -> None:
        self._document = document
        self._tasks = tasks
        self._task: Task | None = None
        self.reset()

    def reset(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
        self.baseline: RunRecord | None = None  # the unigram, once it has been scored
        self._on_tests: dict[str, _OnTest] = {}

    @property
    def on_tests(self) -> dict[str, _OnTest]:
        """For each test set that the project's results use."""
        paths = (getattr(each.request, "test", None) for each in self._document.contents.results)
        return {path: self._on_tests.setdefault(path, {}) for path in paths if path}

    def request(
        self,
        runs: Sequence[RunRecord],
        imported: Sequence[VectorSource] = (),
        *,
        in_full: bool = False,
    ) -> None:
        """Their loss on blanks, and if `in_full` their other figures and test scores too."""
        if self._tasks.is_running(self._task):
            return
        corpus = self._document.corpus
        if corpus and not self.baseline:
            self._task = self._tasks.start(
                "", lambda task: metrics.unigram_baseline(corpus, task.check), self._take_baseline
            )
            return
        wanted = {"blanks", "heldout"} if in_full else {"blanks"}
        unscored = [run for run in runs if not wanted <= run.metrics.keys()]
        # A pretrained model is slow, so it waits until the others' scores are on show.
        quick = [run for run in unscored if not run.predictor.asks_pretrained]
        jobs: list[Work] = []
        if corpus:
            jobs += [partial(_score, corpus, run, in_full) for run in quick or unscored[:1]]
        if in_full:
            sources = [*(run for run in runs if run.has_vectors), *imported]
            jobs += [
                partial(_score_on_test, each, path, scores)
                for path, scores in self.on_tests.items()
                for each in sources
                if each.revision not in scores
            ]
        if jobs:
            self._task = self._tasks.start(
                "", partial(_do_batch, jobs), lambda _: self.changed.emit()
            )

    def retry_unscored(self) -> None:
        for run in self._document.contents.runs:
            metrics.forget_if_unscored(run)
        self.changed.emit()

    def _take_baseline(self, baseline: RunRecord) -> None:
        self.baseline = baseline
        self.changed.emit()


def _do_batch(jobs: Sequence[Work], task: Task) -> None:
    due = time.monotonic() + _BATCH_SECONDS
    for job in jobs:
        job(task)
        if time.monotonic() > due:
            return


def _score(corpus: Corpus, run: RunRecord, in_full: bool, task: Task) -> None:
    (metrics.score if in_full else metrics.blank_outcomes)(corpus, run, task.check)


def _score_on_test(source: VectorSource, path: str, scores: _OnTest, task: Task) -> None:
    score: Evaluation | str = ""
    try:
        if source.embeddings is not None:
            score = evaluate(source.embeddings, read_evaluation_set(path), progress=task.progress)
    except StudioError as error:  # the file is gone, or has none of this text's words
        score = str(error)
    scores[source.revision] = score
