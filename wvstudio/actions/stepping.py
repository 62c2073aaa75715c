"""Trains a copy of a run on one sentence, and tells what each step did."""

from typing import Any

from wvstudio.analysis.learning.practice import Frame, Practice
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import RunRecord


def step_through(
    corpus: Corpus, run: RunRecord, sentence: str, learning_rate: float | None = None
) -> list[dict[str, Any]]:
    """The run itself stays as it is."""
    if not run.learns:
        raise StudioError(
            tr("{run} does not learn by steps. Choose a run that does, such as CBOW.", run=run.name)
        )
    if not sentence.strip():
        raise StudioError(tr("Type a sentence to train on."))
    practice = Practice.of_run(corpus, run)
    practice.learning_rate = (
        Training.of({"learning_rate": learning_rate}).learning_rate or practice.learning_rate
    )
    practice.type_sentence(sentence)
    return [_told(frame) for frame in practice.sentence_steps()]


def _told(frame: Frame) -> dict[str, Any]:
    assert frame.diagram and frame.step
    return {
        "measure": frame.diagram.measure,
        "before": frame.diagram.value,
        "after": frame.step.value,
        "loss": frame.step.loss,
        "changed": {each.name: each.rows for each in frame.step.changes},
    }
