"""One question, put to any run."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wvstudio.analysis.asking.notation import BLANK as BLANK
from wvstudio.analysis.asking.notation import BLANKS, DOTS, Conditional, with_usual_blank
from wvstudio.common import Array, Check
from wvstudio.embeddings import Embeddings, suggestion, top
from wvstudio.errors import NoAnswerError, StudioError
from wvstudio.i18n import join_list, join_sentences, tr, tr_noop
from wvstudio.models.predictor import Cloze, LeftPredictor, Predictor
from wvstudio.text.corpus import Corpus
from wvstudio.text.subset import Subset
from wvstudio.text.vocabulary import FIRST_WORD, UNKNOWN_ID
from wvstudio.text.words.chinese import simplified
from wvstudio.text.words.sentences import Layout, sentence_ends
from wvstudio.text.words.tokenizer import END, START, UNKNOWN, UNSPACED
from wvstudio.training.history import History
from wvstudio.training.run import RunRecord

RANKS = {"probability": tr_noop("Probability"), "lift": tr_noop("Lift")}
_FULL_STOP = re.compile("[.!?。！？｡．]")
# Lift would put a rare word first on the slightest evidence, so it ranks only the likely ones.
_LIKELY_WORDS = 50
_LIKELY_SHARE = 0.02  # of the likeliest word's probability


@dataclass(frozen=True)
class Question:
    words: tuple[str, ...]  # with the blank, and the sentence ends that are assumed
    cloze: Cloze
    asked: str = ""  # the w of a question written as P(w | context)
    for_left_models: "Question | None" = None  # the same with the blank last, if so written

    @property
    def words_follow(self) -> bool:
        """Whether any word stands after the blank."""
        return any(word != END for word in self.words[self.cloze.blank + 1 :])

    @property
    def reading(self) -> str:
        """How it was read, as one would type it."""
        before = ["..."] * (self.words[0] != START)
        after = ["..."] * (self.words[-1] != END)
        return " ".join([*before, *(w for w in self.words if w not in (START, END)), *after])

    @property
    def near_blank(self) -> str:
        near = self.words[max(0, self.cloze.blank - 3) : self.cloze.blank + 3]
        return " ".join(word for word in near if word not in (START, END))

    @property
    def unknown(self) -> list[str]:
        pairs = zip(self.words, self.cloze.ids, strict=True)
        return [word for word, id_ in pairs if id_ == UNKNOWN_ID and word not in (BLANK, UNKNOWN)]


def parse_question(corpus: Corpus, text: str) -> Question:
    if not text.strip():
        raise StudioError(tr("Type a sentence with a blank, such as “i ___ you”."))
    text = text.encode("utf-8", "replace").decode().strip()
    if not (conditional := Conditional.of(text)):
        return _parse_sentence(corpus, with_usual_blank(text, corpus))
    asked = corpus.spelling(conditional.word)
    amid = _parse_sentence(corpus, conditional.sentence(corpus, two_sided=True))
    last = _parse_sentence(corpus, conditional.sentence(corpus, two_sided=False))
    return replace(amid, asked=asked, for_left_models=replace(last, asked=asked))


def _parse_sentence(corpus: Corpus, text: str) -> Question:
    left, *rest = BLANKS.split(text)
    if len(rest) > 1:
        raise StudioError(
            tr("There are {count} blanks. Keep one, and fill in the rest.", count=len(rest))
        )
    right = rest[0] if rest else ""
    starts = not left.startswith(DOTS)
    ends = not right.endswith(DOTS)
    left = left if starts else left.lstrip(".…")
    right = right if ends else right.rstrip(".…")
    if corpus.settings.sentences == "auto":  # no window crosses a sentence end
        if before := sentence_ends(left + " x", Layout.WRAPPED, corpus.language):
            left = left[before[-1] :]
            starts = True
        if after := sentence_ends(right + " ", Layout.WRAPPED, corpus.language):
            right = right[: after[0]]
            ends = True
    first = [START] * starts + corpus.words_of(left)
    following = corpus.words_of(right)
    words = (*first, BLANK, *following, *[END] * ends)
    open_end = ends and not following and not _FULL_STOP.search(right)
    ids = corpus.vocabulary.encode(words)
    return Question(words, Cloze(ids, len(first), open_end, lambda: (left, right)))


def fill_blank(
    text: str, word: str, corpus: Corpus | None = None, *, two_sided: bool = True
) -> str:
    """The question with the word in its blank, and the blank moved on.

    Given the corpus, it finds the blank just where `parse_question` does.
    """
    if conditional := Conditional.of(text):
        text = conditional.sentence(corpus, two_sided=two_sided)
    left, right = [*BLANKS.split(with_usual_blank(text, corpus), 1), ""][:2]
    space = "" if UNSPACED.match(word) else " "
    return f"{left.rstrip()}{space}{word}{space}{BLANK}{right}".strip()


def why_missing(corpus: Corpus, word: str, *, suggest: bool = True) -> str:
    """Why the models do not know a word, with near spellings."""
    vocabulary = corpus.vocabulary
    id_ = vocabulary.id_of(word)
    if id_ is not None and id_ < FIRST_WORD:
        reason = tr("“{word}” is a marker, not a word.", word=word)
    elif id_ is None or not vocabulary.text_counts[id_]:
        reason = tr("“{word}” is never seen in the text.", word=word)
    elif not vocabulary.training_counts[id_]:
        reason = tr("“{word}” occurs only in the held-out text, so no model has met it.", word=word)
    elif vocabulary.text_counts[id_] < corpus.min_count:
        reason = tr(
            "“{word}” is too rare: its count in the text is {count}, under the minimum count of {minimum}.",
            word=word,
            count=vocabulary.text_counts[id_],
            minimum=corpus.min_count,
        )
    else:  # in a project of format 1 or 2, where only the training text counted
        reason = tr(
            "“{word}” is too rare: its count in the training text is {count}, under the minimum count of {minimum}.",
            word=word,
            count=vocabulary.training_counts[id_],
            minimum=corpus.min_count,
        )
    if not suggest:
        return reason
    if UNSPACED.match(word):  # perhaps in simplified characters where the text has traditional ones
        plain = simplified(word)
        if twins := [each for each in vocabulary.ordinary_words if simplified(each) == plain]:
            return join_sentences(reason, tr("Did you mean: {words}?", words=join_list(twins)))
    return join_sentences(reason, suggestion(word, vocabulary.ordinary_words))


def word_id(corpus: Corpus, typed: str) -> int:
    word = corpus.spelling(typed)
    if corpus.vocabulary.ids.get(word, 0) < FIRST_WORD:
        raise StudioError(why_missing(corpus, word))
    return corpus.vocabulary.ids[word]


def attested_id(corpus: Corpus, embeddings: Embeddings, subset: Subset, typed: str) -> int:
    """Of a word that a run on this subset has evidence for, and so a vector."""
    known = word_id(corpus, typed)
    word = corpus.vocabulary.words[known]
    if word in embeddings:
        return known
    if subset and not corpus.training_in(subset).counts[known]:
        raise StudioError(
            tr(
                "“{word}” never occurs in the documents that this run was trained on, so it has no "
                "vector here. Choose a run on the whole text.",
                word=word,
            )
        )
    raise StudioError(
        tr(
            "“{word}” never stands near another known word, so this run has no vector for it.",
            word=word,
        )
    )


@dataclass(frozen=True, eq=False)
class Answer:
    run: RunRecord
    question: Question  # as this run read it
    read: list[int]  # positions in the question
    values: Array  # empty if there is no answer, and `remarks` then says why
    remarks: list[str]
    predictor: Predictor  # the one that answered: the run's own, or its `both_sides`

    @property
    def kind(self) -> str:
        return self.predictor.kind

    @property
    def two_sided(self) -> bool:
        return not isinstance(self.predictor, LeftPredictor)

    @property
    def sides(self) -> str:
        """Which way it answered, in words; empty for a run that has only one way."""
        if not self.run.predictor.both_sides():
            return ""
        return tr("both sides") if self.two_sided else tr("left side only")

    @property
    def context(self) -> list[str]:
        if self.predictor.asks_pretrained:
            return [self.question.words[position] for position in self.read]
        return self.predictor.names(self.question.cloze.ids[self.read])

    @property
    def unknown(self) -> list[str]:
        """The question's words that this run cannot read."""
        return [] if self.predictor.asks_pretrained else self.question.unknown

    @property
    def context_around_blank(self) -> list[str]:
        """With the blank in its place, if words on its right were read."""
        words = self.context
        before = sum(position < self.question.cloze.blank for position in self.read)
        return [*words[:before], BLANK, *words[before:]] if words[before:] else words

    @cached_property
    def lifts(self) -> Array:
        """P(w | context) / P(w) for each value; empty if the values are not probabilities."""
        if self.kind != "probability" or not len(self.values):
            return np.empty(0)
        vocabulary = self.run.vocabulary
        counts = np.maximum(vocabulary.training_counts[: vocabulary.size], 1)
        counts[UNKNOWN_ID] += vocabulary.training_counts[vocabulary.size :].sum()
        counts = counts[self.predictor.first :]
        return self.values * (counts.sum() / counts)

    def lift_of(self, word: str) -> float:
        return float(self.lifts[self.run.vocabulary.ids[word] - self.predictor.first])

    def best(self, count: int, rank: str = "probability") -> list[tuple[str, float]]:
        """The first words with their values; all of them for a count of 0.

        By "lift", the likely words come first in the order of their lifts, and then the rest.
        """
        if rank not in RANKS:
            raise StudioError(
                tr("There is no ranking “{name}”. Use probability or lift.", name=rank)
            )
        indices = top(self.values, count)
        if rank == "lift" and len(self.lifts):
            likely = self._likely_by_lift()
            indices = np.r_[likely, indices[~np.isin(indices, likely)]][: count or None]
        first = self.predictor.first
        return [(self.predictor.words[i + first], float(self.values[i])) for i in indices]

    def _likely_by_lift(self) -> Array:
        markers = FIRST_WORD - self.predictor.first
        likely = markers + top(self.values[markers:], _LIKELY_WORDS)
        likely = likely[self.values[likely] > _LIKELY_SHARE * self.values[likely[0]]]
        lifts = self.lifts[likely].astype(np.float32)  # so that rounding breaks no tie
        return likely[np.argsort(-lifts, kind="stable")]

    def look_up(self, word: str) -> tuple[float, int] | None:
        """A word's value and rank; None if this run cannot predict it."""
        index = self.run.vocabulary.ids.get(word, -1) - self.predictor.first
        if not 0 <= index < len(self.values):
            return None
        value = self.values[index]
        return float(value), 1 + int(np.count_nonzero(self.values > value))


def answering(run: RunRecord, *, both_sides: bool) -> Predictor:
    """The predictor that `ask` uses, for preparing it beforehand."""
    return (run.predictor.both_sides() if both_sides else None) or run.predictor


def ask(run: RunRecord, question: Question, *, both_sides: bool = False) -> Answer:
    """With `both_sides`, a left-context run reads the right side too, if it can."""
    predictor = answering(run, both_sides=both_sides)
    rewritten = question.for_left_models
    if rewritten and isinstance(predictor, LeftPredictor):
        question = rewritten
    cloze = question.cloze
    try:
        values = predictor.answer(cloze)
        remarks = predictor.remarks(cloze)
    except NoAnswerError as error:
        values = np.empty(0)
        remarks = [str(error)]
    read = predictor.reads(cloze)
    if len(values) and not read and predictor.reads_context:
        remarks = [tr("There is no context left to read."), *remarks]
    if rewritten:
        remarks = [tr("Read as “{sentence}”.", sentence=question.reading), *remarks]
    return Answer(run, question, read, values, remarks, predictor)


def check_predicts_around(predictor: Predictor) -> None:
    if not predictor.predicts_around:
        raise StudioError(
            tr("Only skip-gram predicts the words around a word. Train a skip-gram run.")
        )


def words_around(corpus: Corpus, run: RunRecord, typed: str, count: int) -> list[tuple[str, float]]:
    """Skip-gram's own direction: P(c | word)."""
    check_predicts_around(run.predictor)
    values = run.predictor.around(attested_id(corpus, run.embeddings, run.subset, typed))
    return [
        (run.predictor.words[i + run.predictor.first], float(values[i])) for i in top(values, count)
    ]


def strongest_contexts(corpus: Corpus, run: RunRecord, typed: str) -> list[tuple[str, float]]:
    if not run.predictor.lists_contexts:
        raise StudioError(
            tr(
                "{run} does not count contexts. Use an SVD run, or a finished Recommended run.",
                run=run.name,
            )
        )
    return run.predictor.strongest_contexts(attested_id(corpus, run.embeddings, run.subset, typed))


def over_epochs(
    history: History, question: Question, words: list[str], check: Check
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
