"""One question, put to any run."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import suggestion, top
from wvstudio.errors import NoAnswerError, StudioError
from wvstudio.i18n import tr
from wvstudio.models.predicting import Gap
from wvstudio.text.corpus import Corpus
from wvstudio.text.vocabulary import FIRST_WORD, UNKNOWN_ID
from wvstudio.text.words.sentences import Layout, sentence_ends
from wvstudio.text.words.tokenizer import END, START, UNKNOWN, UNSPACED
from wvstudio.training.history import History
from wvstudio.training.run import Run

BLANK = "___"
_BLANKS = re.compile(r"[_＿]{2,}|＿|(?<![^\s\u3000-\u9fff])_(?![^\s\u3000-\u9fff.,!?，！？])")
_DOTS = ("...", "…")


@dataclass(frozen=True)
class Question:
    words: tuple[str, ...]  # with the blank, and the sentence ends that are assumed
    gap: Gap

    @property
    def unknown(self) -> list[str]:
        pairs = zip(self.words, self.gap.ids, strict=True)
        return [word for word, id_ in pairs if id_ == UNKNOWN_ID and word not in (BLANK, UNKNOWN)]


def parse_question(corpus: Corpus, text: str) -> Question:
    if not text.strip():
        raise StudioError(tr("Type a sentence with a blank, such as “i ___ you”."))
    left, *rest = _BLANKS.split(text.encode("utf-8", "replace").decode().strip())
    if len(rest) > 1:
        raise StudioError(
            tr("There are {count} blanks. Keep one, and fill in the rest.", count=len(rest))
        )
    right = rest[0] if rest else ""
    starts = not left.startswith(_DOTS)
    ends = not right.endswith(_DOTS)
    left = left if starts else left.lstrip(".…")
    right = right if ends else right.rstrip(".…")
    if corpus.settings.sentences == "auto":  # no window crosses a sentence end
        if before := sentence_ends(left + " x", Layout.WRAPPED):
            left = left[before[-1] :]
            starts = True
        if after := sentence_ends(right + " ", Layout.WRAPPED):
            right = right[: after[0]]
            ends = True
    first = [START] * starts + corpus.words_of(left)
    words = (*first, BLANK, *corpus.words_of(right), *[END] * ends)
    return Question(words, Gap(corpus.vocabulary.encode(words), len(first)))


def fill_blank(text: str, word: str) -> str:
    """The question with the word in its blank, and the blank moved on."""
    left, right = [*_BLANKS.split(text, 1), ""][:2]
    space = "" if UNSPACED.match(word) else " "
    return f"{left.rstrip()}{space}{word}{space}{BLANK}{right}".strip()


def why_missing(corpus: Corpus, word: str, *, suggest: bool = True) -> str:
    """Why the models do not know a word, with near spellings."""
    vocabulary = corpus.vocabulary
    place = vocabulary.place(word)
    if place is not None and place < FIRST_WORD:
        reason = tr("“{word}” is a marker, not a word.", word=word)
    elif place is None or not vocabulary.text_counts[place]:
        reason = tr("“{word}” is never seen in the text.", word=word)
    else:
        reason = tr(
            "“{word}” is too rare: its count in the training text is {count}, under the minimum count of {minimum}.",
            word=word,
            count=vocabulary.training_counts[place],
            minimum=corpus.min_count,
        )
    return f"{reason} {suggestion(word, vocabulary.ordinary_words)}" if suggest else reason


def word_id(corpus: Corpus, typed: str) -> int:
    word = corpus.spelling(typed)
    if corpus.vocabulary.ids.get(word, 0) < FIRST_WORD:
        raise StudioError(why_missing(corpus, word))
    return corpus.vocabulary.ids[word]


@dataclass(frozen=True, eq=False)
class Answer:
    run: Run
    question: Question
    read: list[int]  # places in the question
    values: Array  # empty if there is no answer, and `remarks` then says why
    remarks: list[str]

    @property
    def kind(self) -> str:
        return self.run.predictor.kind

    @property
    def context(self) -> list[str]:
        return self.run.predictor.names(self.question.gap.ids[self.read])

    def best(self, count: int) -> list[tuple[str, float]]:
        """The likeliest words; all of them for a count of 0."""
        predictor = self.run.predictor
        return [
            (predictor.words[i + predictor.first], float(self.values[i]))
            for i in top(self.values, count)
        ]

    def look_up(self, word: str) -> tuple[float, int] | None:
        """A word's value and rank; None if this run cannot predict it."""
        place = self.run.vocabulary.ids.get(word, -1) - self.run.predictor.first
        if not 0 <= place < len(self.values):
            return None
        return float(self.values[place]), 1 + int(
            np.count_nonzero(self.values > self.values[place])
        )


def ask(run: Run, question: Question) -> Answer:
    predictor = run.predictor
    gap = question.gap
    try:
        values = predictor.answer(gap)
        remarks = predictor.remarks(gap)
    except NoAnswerError as error:
        values = np.empty(0)
        remarks = [str(error)]
    read = predictor.reads(gap)
    if len(values) and not read and predictor.reads_context:
        remarks = [tr("There is no context left to read."), *remarks]
    return Answer(run, question, read, values, remarks)


def words_around(corpus: Corpus, run: Run, typed: str, count: int) -> list[tuple[str, float]]:
    """Skip-gram's own direction: P(c | word)."""
    if not run.predictor.predicts_around:
        raise StudioError(
            tr("Only skip-gram predicts the words around a word. Train a skip-gram run.")
        )
    values = run.predictor.around(word_id(corpus, typed))
    return [
        (run.predictor.words[i + run.predictor.first], float(values[i])) for i in top(values, count)
    ]


def over_epochs(
    history: History, question: Question, words: list[str], check: Callable[[], None]
) -> dict[str, list[tuple[float, float]]]:
    """Each word's value in each snapshot of a run."""
    answers = []
    for epoch, run in history.frames:
        check()
        answers.append((epoch, ask(run, question)))
    return {
        word: [(epoch, found[0]) for epoch, answer in answers if (found := answer.look_up(word))]
        for word in words
    }
