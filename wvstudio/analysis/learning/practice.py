"""A copy of a run that is trained one example at a time, forwards and back."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from wvstudio.analysis.learning import epochs
from wvstudio.analysis.learning.movement import Movement, movement
from wvstudio.analysis.learning.sentences import LONGEST, Sentence
from wvstudio.analysis.learning.steps import Loss, Snapshot, Step, gradient_rows, what_changed
from wvstudio.common import Array, Progress, no_progress
from wvstudio.errors import NoAnswerError, StudioError
from wvstudio.i18n import tr
from wvstudio.models.catalogue import family_of, new_model, resolve
from wvstudio.models.diagram import Diagram
from wvstudio.models.model import Example, Learner
from wvstudio.models.predictor import Predictor
from wvstudio.models.weights import Weights
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.text.words.tokenizer import START
from wvstudio.training.checks import check_memory
from wvstudio.training.run import RunRecord

_UNDO_BYTES = 200 << 20  # for going back
_SMALL_TEXT = 5000  # words; a larger text's epoch is ordinary training, in batches
_WORDS_MOVING = 12
_FOREVER = 100_000  # epochs, so that the learning rate does not fall within one
_HALVED_AFTER = 10  # epochs: the learning rate is then a half, after as many again a third…
_OPENING_SENTENCES = 50  # are searched for an example to open on


@dataclass(frozen=True)
class Cursor:
    """Where the window stands."""

    sentence: Sentence
    position: int
    number: int  # of the text's sentence; for a typed one, of the last that was shown
    epoch: int = 0
    steps: int = 0  # taken so far
    is_typed: bool = False


@dataclass(frozen=True)
class Frame:
    """One example as the model saw it, and what a step on it did, if one was taken."""

    cursor: Cursor
    diagram: Diagram | None
    problem: str = ""  # why there is no diagram
    step: Step | None = None
    movement: Movement | None = None


class Practice:
    """A count model learns nothing here, and only its window slides."""

    def __init__(
        self, corpus: Corpus, text: Passages, predictor: Predictor, learner: Learner | None
    ) -> None:
        self.corpus = corpus
        self.predictor = predictor
        self.learner = learner
        self.losses: list[Loss] = []  # of the steps and epochs taken
        self._first_learning_rate = learner.settings.learning_rate if learner else 0.0
        self._learning_rate_scale = 1.0  # an untrained model gets a larger one
        self._text = _in_teaching_order(text)
        self._undo_stack: deque[tuple[Cursor, Snapshot | None]] = deque()
        self._undo_bytes = 0
        self._movement: Movement | None = None
        self.frame = self._frame_at(self._opening())

    @classmethod
    def of_run(cls, corpus: Corpus, run: RunRecord) -> "Practice":
        text = corpus.training_in(run.subset)
        if not run.predictor.fills_blanks:
            raise StudioError(tr("This model only has word vectors, and fills no blank."))
        if not run.learns:
            return cls(corpus, text, run.predictor, None)
        predictor, learner = _new(corpus, text, run.settings)
        _copy_into(learner.weights, run.weights)
        _copy_into(
            learner.optimizer_state,
            {name.removeprefix("memory/"): each for name, each in run.state.items()},
        )
        return cls(corpus, text, predictor, learner)

    @classmethod
    def untrained(cls, corpus: Corpus, given: Training) -> "Practice":
        text = corpus.training
        predictor, learner = _new(corpus, text, resolve(given, text.words, text.size))
        learner.randomise_weights()
        made = cls(corpus, text, predictor, learner)
        made._learning_rate_scale = 1 if given.learning_rate else learner.demo_learning_rate_scale
        made.learning_rate *= made._learning_rate_scale
        return made

    def with_settings(self, settings: Training) -> "Practice":
        """A copy that has the weights which both use, at the same position in the text."""
        assert self.learner
        predictor, learner = _new(self.corpus, self.learner.text, settings)
        _copy_into(learner.weights, self.learner.weights)
        _copy_into(learner.optimizer_state, self.learner.optimizer_state)
        made = Practice(self.corpus, self.learner.text, predictor, learner)
        made.losses = list(self.losses)
        made._first_learning_rate = self._first_learning_rate
        made._learning_rate_scale = self._learning_rate_scale
        made.frame = made._frame_at(self.frame.cursor)
        return made

    def _learning_rate_in(self, epoch: int) -> float:
        return self._first_learning_rate / (1 + epoch / _HALVED_AFTER)

    @property
    def learning_rate(self) -> float:
        """It falls with each epoch, so that the weights come to rest."""
        return self._learning_rate_in(self.frame.cursor.epoch)

    @learning_rate.setter
    def learning_rate(self, rate: float) -> None:
        self._first_learning_rate = rate * (1 + self.frame.cursor.epoch / _HALVED_AFTER)

    # Moving the window.

    def _sentence(self, number: int) -> Sentence:
        return Sentence.in_text(self.corpus, self._text, number, self.predictor)

    def _opening(self) -> Cursor:
        """An example inside a sentence, since one at its edge has half of its context missing."""
        for number in range(min(len(self._text), _OPENING_SENTENCES)):
            sentence = self._sentence(number)
            words = [each for each in sentence.targets if sentence.ids[each] >= FIRST_WORD]
            if len(words) > 2:
                return Cursor(sentence, words[1], number)
        return self._sentence_from(0)

    def _sentence_from(self, first: int, epoch: int = 0, steps: int = 0) -> Cursor:
        """The first example of the next sentence that has one, going round at the text's end."""
        count = len(self._text)
        for number in range(first, first + count):
            sentence = self._sentence(number % count)
            if sentence.targets:
                return Cursor(
                    sentence, sentence.targets[0], number % count, epoch + number // count, steps
                )
        raise StudioError(tr("No sentence of this text has enough known words to make an example."))

    def _after(self, cursor: Cursor) -> Cursor:
        later = [position for position in cursor.sentence.targets if position > cursor.position]
        if later or cursor.is_typed:  # a typed sentence is gone through again and again
            return replace(cursor, position=(later or cursor.sentence.targets)[0])
        return self._sentence_from(cursor.number + 1, cursor.epoch, cursor.steps)

    def go_to(self, position: int) -> None:
        """In the present sentence, without training."""
        cursor = self.frame.cursor
        if position in cursor.sentence.targets:
            self.frame = self._frame_at(replace(cursor, position=position))

    def type_sentence(self, text: str) -> None:
        """An empty one goes back to the text."""
        cursor = self.frame.cursor
        if not text.strip():
            self.frame = self._frame_at(
                self._sentence_from(cursor.number, cursor.epoch, cursor.steps)
            )
            return
        sentence = Sentence.typed(self.corpus, text, self.predictor)
        if not sentence.targets:
            raise StudioError(tr("This sentence has too few known words to make an example."))
        self.frame = self._frame_at(
            replace(cursor, sentence=sentence, position=sentence.targets[0], is_typed=True)
        )

    # Diagrams.

    def _example(self, cursor: Cursor) -> Example:
        if not self.learner:
            return Example(None)
        return self.learner.example(
            cursor.sentence.passage, cursor.position - 1, cursor.epoch, cursor.steps
        )

    def _diagram(self, cursor: Cursor, example: Example) -> Diagram:
        if self.learner:
            self.predictor = self.predictor.after_step()
        word = int(cursor.sentence.ids[cursor.position])
        return self.predictor.diagram(
            cursor.sentence.cloze(cursor.position), word, example.negative_ids
        )

    def _frame_at(self, cursor: Cursor) -> Frame:
        try:
            diagram = self._diagram(cursor, self._example(cursor))
        except NoAnswerError as error:
            return Frame(cursor, None, str(error))
        return Frame(cursor, diagram, movement=self._moved(cursor, self._vectors(cursor)))

    def _moving_ids(self, cursor: Cursor) -> Array:
        """All of a small vocabulary, or else the words of this stretch of the sentence."""
        size = self.corpus.vocabulary.size
        if size - FIRST_WORD <= _WORDS_MOVING:
            return np.arange(FIRST_WORD, size)
        sentence = cursor.sentence
        begin = cursor.position // _WORDS_MOVING * _WORDS_MOVING
        ids = np.r_[
            sentence.ids[begin : begin + _WORDS_MOVING],
            sentence.ids[sentence.reads(cursor.position)],
        ]
        ids = np.unique(ids[ids >= FIRST_WORD])
        # A word or two would give no scale, so the commonest words join them.
        return ids if len(ids) > 3 else np.union1d(ids, FIRST_WORD + np.arange(3))

    def _vectors(self, cursor: Cursor) -> Array | None:
        vectors = self.predictor.vectors().get("input")
        return None if vectors is None else vectors[self._moving_ids(cursor) - FIRST_WORD]

    def _moved(
        self, cursor: Cursor, before: Array | None, step: Step | None = None
    ) -> Movement | None:
        now = self._vectors(cursor)
        if before is None or now is None:
            return None
        words = self.predictor.names(self._moving_ids(cursor))
        self._movement = movement(words, before, now, self._movement)
        if step and step.changes:
            # If only <s> learned, the penalty's slight pull on the words must not look like learning.
            return replace(self._movement, unseen=step.changes[0].distances.get(START, 0))
        return self._movement

    # Training.

    @property
    def can_go_back(self) -> bool:
        return bool(self._undo_stack)

    def _next(self) -> Cursor:
        """The example on show, unless it has just been trained on."""
        frame = self.frame
        is_trained = frame.step and frame.step.loss is not None
        return self._after(frame.cursor) if is_trained else frame.cursor

    def step(self) -> None:
        learner = self.learner
        if not learner:
            self._remember(self.frame.cursor, None)
            self.frame = self._frame_at(self._after(self.frame.cursor))
            return
        cursor = self._next()
        example = self._example(cursor)
        before = self._diagram(cursor, example)
        vectors = self._vectors(cursor)
        with np.errstate(all="ignore"):
            loss, gradients = learner.loss_and_gradients(example.batch)
            rows_of = partial(gradient_rows, gradients, learner)
            # Before the step, since it goes back through the weights as they were.
            backward = before.backward(rows_of) if before.backward else None
            snapshot = Snapshot.before(learner, gradients)
            learner.descend(gradients, self._learning_rate_in(cursor.epoch))
        self._commit_unless_diverged(cursor, snapshot)
        step = what_changed(before, self._diagram(cursor, example), learner, snapshot)
        shown = {
            each.weights: rows_of(each.weights, each.rows) for each in before.layers if each.weights
        }
        step = replace(step, loss=loss, gradients=shown, backward=backward)
        stepped = replace(cursor, steps=cursor.steps + 1)
        words = epochs.predicted_words(cursor.sentence, cursor.position)
        self.losses.append(Loss(stepped.steps, loss / words))
        self.frame = Frame(stepped, before, step=step, movement=self._moved(cursor, vectors, step))

    def sentence_steps(self) -> Iterator[Frame]:
        """To the end of the sentence."""
        while True:
            self.step()
            yield self.frame
            if self.frame.cursor.position == self.frame.cursor.sentence.targets[-1]:
                return

    def epoch(self, progress: Progress = no_progress) -> None:
        """Once through the text. The frame then shows what that did to the present example."""
        learner = self.learner
        if not learner:
            return
        cursor = self.frame.cursor
        example = self._example(cursor)
        before = self._diagram(cursor, example)
        vectors = self._vectors(cursor)
        snapshot = Snapshot.everything(learner)
        try:
            with np.errstate(all="ignore"):
                steps, loss = self._train_epoch(learner, cursor.epoch, progress)
        except BaseException:  # cancelled
            snapshot.restore()
            raise
        self._commit_unless_diverged(cursor, snapshot)
        step = what_changed(before, self._diagram(cursor, example), learner, snapshot)
        after = replace(cursor, epoch=cursor.epoch + 1, steps=cursor.steps + steps)
        self.losses.append(Loss(after.steps, loss, is_epoch=True))
        self.frame = Frame(after, before, step=step, movement=self._moved(cursor, vectors, step))

    def _train_epoch(self, learner: Learner, epoch: int, progress: Progress) -> tuple[int, float]:
        if self._text.words > _SMALL_TEXT:
            # At the ordinary learning rate, since a batch's updates add up.
            rate = self.learning_rate / self._learning_rate_scale
            return epochs.in_batches(learner, epoch, rate, progress)
        sentences = [self._sentence(number) for number in range(len(self._text))]
        return epochs.one_by_one(learner, sentences, epoch, self.learning_rate, progress)

    def _commit_unless_diverged(self, cursor: Cursor, snapshot: Snapshot) -> None:
        assert self.learner
        if snapshot.has_diverged():
            snapshot.restore()
            raise StudioError(
                tr(
                    "That sent the weights out of range, so it was taken back. Choose a smaller learning rate."
                )
            )
        self.learner.update_derived_weights()
        self._remember(cursor, snapshot)

    def _remember(self, cursor: Cursor, snapshot: Snapshot | None) -> None:
        self._undo_stack.append((cursor, snapshot))
        self._undo_bytes += _undo_size(snapshot)
        while self._undo_bytes > _UNDO_BYTES and len(self._undo_stack) > 1:
            self._undo_bytes -= _undo_size(self._undo_stack.popleft()[1])

    def back(self) -> None:
        """Takes back the last step, or the last epoch."""
        if self._undo_stack:
            cursor, snapshot = self._undo_stack.pop()
            self._undo_bytes -= _undo_size(snapshot)
            if snapshot:
                snapshot.restore()
                self.losses.pop()
            self.frame = self._frame_at(cursor)


def _in_teaching_order(text: Passages) -> Passages:
    """A small text's sentences are interleaved, or a run of similar ones would dominate."""
    parts, _ = text.cut(LONGEST)
    if text.words > _SMALL_TEXT:
        return parts
    return parts.select(np.argsort(np.arange(len(parts)) * 0.618 % 1, kind="stable"))


def _undo_size(snapshot: Snapshot | None) -> int:
    return 10_000 + (snapshot.bytes if snapshot else 0)  # a cursor holds its sentence


def _copy_into(target: Weights, source: Weights) -> None:
    for name in target.keys() & source.keys():
        target[name][...] = source[name]


def _new(corpus: Corpus, text: Passages, settings: Training) -> tuple[Predictor, Learner]:
    """The NumPy model, and a predictor of its very weights."""
    # These would blur what one example does.
    off = {name: 0.0 for name in ("dropout", "momentum") if getattr(settings, name) is not None}
    settings = settings.but(engine="numpy", threads=1, epochs=_FOREVER, **off)
    check_memory(settings, text.words, text.size)
    words = corpus.vocabulary.known_words
    learner = new_model(settings, text, words)
    assert isinstance(learner, Learner)
    predictor = family_of(settings.model).predictor(
        settings, learner.weights, words, in_training=True
    )
    return predictor, learner
