"""Puts a question, or a whole text, to several runs."""

import os
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from wvstudio.analysis.asking import language, questions
from wvstudio.analysis.asking.language import Perplexity
from wvstudio.analysis.asking.questions import Answer, Question
from wvstudio.analysis.vectors.word_drift import Move
from wvstudio.charts import ResultTable
from wvstudio.common import Progress, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import join_sentences, tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.reading.building import read_like
from wvstudio.training.run import RunRecord


@dataclass(frozen=True)
class Answers:
    question: Question
    answers: list[Answer]  # one for each run; one without values says why in its remarks
    both_sides: bool

    def unknown(self, corpus: Corpus) -> list[str]:
        """The words that some run cannot read, and the one asked for if none can give it."""
        words = [word for answer in self.answers for word in answer.unknown]
        if self.question.asked and self.question.asked not in corpus.vocabulary.ids:
            words.append(self.question.asked)
        return list(dict.fromkeys(words))


def predict(
    corpus: Corpus,
    runs: Sequence[RunRecord],
    text: str,
    *,
    both_sides: bool | Callable[[Question], bool] = False,
    wait: bool = True,
) -> Answers:
    """`both_sides` lets n-grams read the right side too, and may depend on the question.

    Unless `wait`, a run that has slow work to do first says so, in place of its answer.
    """
    question = questions.parse_question(corpus, text)
    both = both_sides(question) if callable(both_sides) else both_sides

    def answer(run: RunRecord) -> Answer:
        predictor = questions.answering(run, both_sides=both)
        if wait or predictor.is_ready:
            return questions.ask(run, question, both_sides=both)
        remarks = [tr("Getting ready to answer…")]
        return Answer(run, question, [], np.empty(0), remarks, predictor)

    return Answers(question, [answer(run) for run in runs], both)


def answers_to(
    corpus: Corpus, runs: Sequence[RunRecord], text: str, both_sides: bool | None
) -> tuple[list[Answer], list[str]]:
    """For a command or a program: the answers that there are, and notes on all else.

    Unless `both_sides` says otherwise, n-grams read the right side if it has words.
    """
    found = predict(
        corpus,
        runs,
        text,
        both_sides=(lambda question: question.words_follow) if both_sides is None else both_sides,
    )
    if both_sides is not None and all(each.two_sided != both_sides for each in found.answers):
        raise StudioError(
            tr(
                "Only an n-gram can be told which sides to read, and none answers here. "
                "Choose an n-gram run, or leave that out."
            )
        )
    answers = [each for each in found.answers if len(each.values)]
    refusals = [
        f"{each.run.name}: {join_sentences(*each.remarks)}"
        for each in found.answers
        if each not in answers
    ]
    notes = [*(questions.why_missing(corpus, word) for word in found.unknown(corpus)), *refusals]
    if not answers:
        raise StudioError("\n".join(notes))
    return answers, notes


def answer_value(answer: Answer, top: int, rank: str) -> dict[str, Any]:
    """What `--json` prints and Python returns."""
    words: list[dict[str, Any]] = [
        {"word": word, "value": value} for word, value in answer.best(top, rank)
    ]
    if rank == "lift" and answer.kind == "probability":
        words = [each | {"lift": answer.lift_of(each["word"])} for each in words]
    value: dict[str, Any] = {
        "run": answer.run.name,
        "model": answer.run.settings.model,
        "context": answer.context,
        "kind": answer.kind,
        "words": words,
        "notes": answer.remarks,
    }
    asked = answer.question.asked
    if found := answer.look_up(asked):
        value["asked"] = {"word": asked, "value": found[0], "rank": found[1]}
    return value


def perplexities(
    corpus: Corpus,
    runs: Sequence[RunRecord],
    text: str | os.PathLike[str],
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> tuple[list[Perplexity], list[str]]:
    """Each run's perplexity of another text, and what reading that text found."""
    passages, notes = read_like(corpus, [text], encoding, as_written=False)
    found: list[Perplexity] = []
    for run in runs:
        found.append(language.perplexity(run, passages))
        progress(len(found) / len(runs))
    return found, notes


def moved_table(run_name: str, moves: Sequence[Move]) -> ResultTable:
    about = tr(
        "The {count} words that {run} moved furthest, beyond what is usual for words as common. "
        "A distance of 0 means that a word is as near to each other word as it was.",
        count=len(moves),
        run=run_name,
    )
    columns = [tr("Word"), tr("Count"), tr("Distance"), tr("Usual")]
    columns += [tr("Neighbours at the start"), tr("Neighbours now")]
    rows = [
        (word, count, round(distance, 2), round(usual, 2), " ".join(before), " ".join(after))
        for word, count, distance, usual, before, after in map(astuple, moves)
    ]
    return ResultTable(tr("Words that moved"), about, columns, rows, of_words=True)
