"""Puts a question, or a whole text, to several runs."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking import language, questions
from wvstudio.analysis.asking.language import Perplexity
from wvstudio.analysis.asking.questions import Answer, Question
from wvstudio.common import Progress, no_progress
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.reading.building import read_like
from wvstudio.training.run import Run


@dataclass(frozen=True)
class Answers:
    question: Question
    answers: list[Answer]  # one for each run; one without values says why in its remarks


def predict(corpus: Corpus, runs: Sequence[Run], text: str, *, wait: bool = True) -> Answers:
    """Unless `wait`, a run that has slow work to do first says so, in place of its answer."""
    question = questions.parse_question(corpus, text)
    answers = []
    for run in runs:
        if wait or run.predictor.is_ready:
            answers.append(questions.ask(run, question))
        else:
            answers.append(Answer(run, question, [], np.empty(0), [tr("Getting ready to answer…")]))
    return Answers(question, answers)


def perplexities(
    corpus: Corpus,
    runs: Sequence[Run],
    text: str | os.PathLike[str],
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> tuple[list[Perplexity], list[str]]:
    """Each run's perplexity of another text, and what reading that text found."""
    passages, notes = read_like(corpus, [text], encoding)
    found: list[Perplexity] = []
    for run in runs:
        found.append(language.perplexity(run, passages))
        progress(len(found) / len(runs))
    return found, notes
