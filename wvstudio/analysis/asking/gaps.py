"""One scoreboard for all runs that fill a blank: the same blanks, and the same ordinary words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from wvstudio.analysis.asking.samples import as_typed
from wvstudio.charts import ResultTable
from wvstudio.common import Array, Progress, no_progress, split_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.models.blanks import Blanks
from wvstudio.models.predictor import Predictor
from wvstudio.models.weights import mean_loss
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.text.subset import WHOLE_TEXT, Subset
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.training.run import RunRecord

ABOUT_PRETRAINING = tr_noop(
    "A pretrained model may have read this text before, which would flatter the runs that use it."
)
_EXAMPLES_A_PAIR = 5  # in favour of each of the two
_EXAMPLES_SHOWN = 6


@dataclass(frozen=True)
class Score:
    run: str
    sides: str  # "left" or "both" for a run that can answer either way; otherwise empty
    loss: float | None  # the mean −log P of the true word; None if the model gives only scores
    first: float  # the share of blanks at which the first guess is right
    top5: float
    tokens: int
    zeros: int  # blanks at which the true word got probability 0, or there was no answer: loss is ∞

    @property
    def label(self) -> str:
        ways = {"left": tr("left side only"), "both": tr("both sides")}
        return f"{self.run} ({ways[self.sides]})" if self.sides else self.run


@dataclass(frozen=True)
class Disagreement:
    """A blank that some rows get right and others wrong. Each list has an entry for each row."""

    question: str
    word: str  # the true one
    guesses: list[str]  # empty where there is no answer
    probabilities: list[float]  # of the true word; a model's scores go through a softmax


@dataclass(frozen=True)
class Scoreboard:
    scores: list[Score]
    disagreements: list[Disagreement]
    has_pretrained: bool = False  # whether some row asked a pretrained model

    def between(self, first: int, second: int) -> list[Disagreement]:
        """Where just one of two rows is right, the widest differences first. No word is twice."""
        found = [
            each
            for each in self.disagreements
            if (each.guesses[first] == each.word) != (each.guesses[second] == each.word)
        ]
        found.sort(key=lambda each: -abs(each.probabilities[first] - each.probabilities[second]))
        by_word: dict[str, Disagreement] = {}
        for each in found:
            by_word.setdefault(each.word, each)
        return list(by_word.values())[:_EXAMPLES_SHOWN]

    def disagreement_table(self, first: int, second: int, names: Sequence[str]) -> ResultTable:
        rows = [
            [each.question, each.word, each.guesses[first], each.guesses[second]]
            for each in self.between(first, second)
        ]
        title = tr("Where they disagree")
        return ResultTable(title, "", [title, tr("True word"), *names], rows)


@dataclass(frozen=True)
class Outcomes:
    """How one row did at each blank."""

    probabilities: Array  # of the true word
    ranks: Array  # of the true word, from 1; infinite where its probability is 0
    guesses: Array  # ids; -1 where there is no answer

    def share_in_top(self, count: int) -> float:
        """The share of blanks whose true word is among the first `count` guesses."""
        return float(np.mean(self.ranks <= count))


def scoreboard(
    corpus: Corpus,
    runs: Sequence[RunRecord],
    text: Passages | None = None,
    progress: Progress = no_progress,
    *,
    subset: Subset = WHOLE_TEXT,
) -> Scoreboard:
    """On a text's first blanks, or on those of the held-out text that nothing is fitted on."""
    rows = [row for run in runs if run.predictor.fills_blanks for row in _rows(run)]
    if not rows:
        raise StudioError(tr("No run fills a blank. Train one, such as an n-gram or CBOW."))
    blanks = _blanks(corpus, text, subset)
    scores = []
    outcomes = []
    by_row = split_progress(progress, [1] * len(rows))
    for (name, sides, predictor), row_progress in zip(rows, by_row, strict=True):
        outcomes.append(fill_blanks(predictor, blanks, row_progress))
        scores.append(score_of(name, sides, predictor, outcomes[-1]))
    progress(1.0)
    has_pretrained = any(predictor.asks_pretrained for *_, predictor in rows)
    return Scoreboard(scores, disagreements(corpus, blanks, outcomes), has_pretrained)


def _rows(run: RunRecord) -> list[tuple[str, str, Predictor]]:
    if both := run.predictor.both_sides():
        return [(run.name, "left", run.predictor), (run.name, "both", both)]
    return [(run.name, "", run.predictor)]


def _blanks(corpus: Corpus, text: Passages | None, subset: Subset) -> Blanks:
    if text is not None:
        blanks = Blanks.first(text)
    elif len(corpus.heldout):
        blanks = Blanks.for_scores(corpus.heldout, lambda half: corpus.within(half, subset))
    else:
        raise StudioError(tr("No text is held out, so there are no blanks to score. Give a text."))
    if not len(blanks):
        raise StudioError(
            tr("No sentence of this text has two known words, so there are no blanks to score.")
        )
    return blanks


def fill_blanks(predictor: Predictor, blanks: Blanks, progress: Progress) -> Outcomes:
    predictor.prepare(lambda: progress(0.0))
    probabilities: list[float] = []
    ranks = []
    guesses = []
    for clozes, true in blanks.batches():
        progress(len(probabilities) / len(blanks))
        for values, word in zip(predictor.ordinary_answers(clozes), true, strict=True):
            own = values[word]
            # A tie goes to the earlier word, as in the answers that people see.
            ahead = np.count_nonzero(values[:word] >= own) + np.count_nonzero(values[word:] > own)
            best = values.argmax()
            probabilities.append(own)
            ranks.append(1 + ahead if own else np.inf)
            guesses.append(FIRST_WORD + best if values[best] else -1)
    return Outcomes(np.array(probabilities), np.array(ranks), np.array(guesses))


def score_of(name: str, sides: str, predictor: Predictor, outcomes: Outcomes) -> Score:
    return Score(
        run=name,
        sides=sides,
        loss=mean_loss(outcomes.probabilities) if predictor.kind == "probability" else None,
        first=outcomes.share_in_top(1),
        top5=outcomes.share_in_top(5),
        tokens=len(outcomes.ranks),
        zeros=int(np.count_nonzero(outcomes.probabilities == 0)),
    )


def disagreements(corpus: Corpus, blanks: Blanks, rows: list[Outcomes]) -> list[Disagreement]:
    chosen = set()
    for right, wrong in permutations(rows, 2):
        found = np.flatnonzero((right.ranks == 1) & (wrong.ranks > 1))
        leads = right.probabilities[found] - wrong.probabilities[found]
        chosen.update(found[np.argsort(-leads, kind="stable")[:_EXAMPLES_A_PAIR]].tolist())
    words = corpus.vocabulary.words
    examples = []
    for blank in sorted(chosen):
        question, word = as_typed(corpus, blanks.text, int(blanks.numbers[blank]))
        guesses = [words[row.guesses[blank]] if row.guesses[blank] >= 0 else "" for row in rows]
        probabilities = [float(row.probabilities[blank]) for row in rows]
        examples.append(Disagreement(question, word, guesses, probabilities))
    return examples


def about_blanks(count: int, file: str = "") -> str:
    return tr(
        "All runs fill the same {count:,} blanks of {text}. The loss is the mean −log P of the true word, and lower is better.",
        count=count,
        text=file or tr("the held-out text"),
    )
