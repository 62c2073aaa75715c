"""The one training loop. The window, the command line and the Python API all drive it."""

import math
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from threadpoolctl import ThreadpoolController

from wvstudio.common import Array, Progress, new_identity, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.blanks import halves
from wvstudio.models.calibration import Calibration
from wvstudio.models.catalogue import for_start, new_model, resolve
from wvstudio.models.model import CountModel, Learner
from wvstudio.models.predictor import Predictor
from wvstudio.models.start import LENGTH, Start
from wvstudio.models.weights import Weights, all_within, mean_loss
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.text.spool import page_out
from wvstudio.text.subset import WHOLE_TEXT, Subset
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.training.blank_curve import BlankSample, is_due
from wvstudio.training.checks import check_memory, collapse_warning
from wvstudio.training.run import LossPoint, Position, RunRecord

CHUNK_SECONDS = 0.05
_EARLY_SECONDS = 0.25  # the first chunks are tiny, and nearly all overhead
POINTS = 100  # on a loss curve, or one for each epoch if that is more
_MEASURED_WORDS = 100_000
_EARLY_POINTS = (1, 4, 16, 48)  # the held-out loss is also measured at these, in the first epoch


class DivergedError(StudioError):
    pass


@dataclass(frozen=True)
class TrainingProgress:
    """What the loop reports after each chunk of work."""

    share: float
    epoch: int
    epochs: int
    words_a_second: float
    seconds_left: float
    loss: float | None
    stage: str = ""  # what a run with several parts is doing
    is_early: bool = False  # too little has been timed for the speed and time left to be shown


def _copied(weights: Weights, prefix: str = "") -> Weights:
    return {prefix + name: array.copy() for name, array in weights.items()}


def _under(prefix: str, state: Weights) -> Weights:
    return {name.removeprefix(prefix): a for name, a in state.items() if name.startswith(prefix)}


def _mean_loss_on(run: RunRecord, text: Passages) -> float:
    return mean_loss(run.left_predictor().probabilities(text.sample(_MEASURED_WORDS)))


class Trainer:
    """Owns one model while it trains. Everyone else sees it through `snapshot`."""

    upcoming: Training | None = None  # only a recipe has parts still to begin

    def __init__(
        self,
        corpus: Corpus,
        given: Training,
        name: str,
        *,
        subset: Subset = WHOLE_TEXT,
        text: Passages | None = None,
        start: Start | None = None,
        is_part: bool = False,
    ) -> None:
        """A run on its own `text` is a repeat, of which only the vectors or the counts are used."""
        self.corpus = corpus
        self._is_part = is_part
        self._is_repeat = text is not None
        self._heldout = corpus.heldout_in(subset)
        if text is None:
            text = corpus.training_in(subset)
        if not text.counts[FIRST_WORD:].any():
            raise StudioError(tr("These documents have no known word to train on. Choose others."))
        if start:
            given = for_start(given, start, text.words, text.size)
        self.settings = resolve(given, text.words, text.size)
        check_memory(self.settings, text.words, text.size)
        self.model = new_model(self.settings, text, corpus.vocabulary.known_words)
        if start:
            self.learner.start_from(start.rows, start.vectors * LENGTH)
        self.position = Position()
        self.curve: list[LossPoint] = []
        self._losses: list[float] = []
        self.seconds = 0.0  # of work, without pauses, compiling or filling blanks
        self._is_filling_blanks = False
        self.blank_curve: list[tuple[float, float]] = []
        self.blank_answers: list[Array] | None = None  # a part's, at that curve's last point
        self._best: Weights = {}  # of the epoch with the lowest held-out loss
        self._since_point = (0.0, 0)  # the loss and its terms since the curve's last point
        self._notes: tuple[str, ...] = ()
        self._calibration: Calibration | None = None
        self._counted = False
        self._counted_revision = new_identity()  # a count never changes once it is done
        # What all snapshots have in common.
        template = RunRecord(name, self.settings, corpus.vocabulary, {}, start=start)
        self._template = template.on_subset(corpus, subset)

    @classmethod
    def resuming(
        cls, corpus: Corpus, run: RunRecord, more_epochs: int = 0, *, is_part: bool = False
    ) -> "Trainer":
        """Goes on from where a run stopped. More epochs stretch the fall of the learning rate."""
        if not run.learns:
            raise StudioError(
                tr("{run} does not learn by steps, so it cannot be trained further.", run=run.name)
            )
        run = run.extended(more_epochs)
        trainer = cls(corpus, run.settings, run.name, subset=run.subset, is_part=is_part)
        trainer._template = trainer._template.taking_over(run)
        model = trainer.learner
        for name, array in (_under("last/", run.state) or run.weights).items():
            if model.weights[name].shape != array.shape:
                raise StudioError(
                    tr(
                        "The saved weights of {run} do not fit this text. Train it anew.",
                        run=run.name,
                    )
                )
            model.weights[name][...] = array
        for name, array in _under("memory/", run.state).items():
            model.optimizer_state[name][...] = array
        trainer._best = _under("best/", run.state) or (
            run.weights if model.keeps_best_epoch else {}
        )
        trainer._calibration = run.calibration
        trainer.position = run.position
        trainer.seconds = run.seconds
        trainer.curve = list(run.curve)
        trainer.blank_curve = list(run.blank_curve)
        trainer._losses = list(run.losses)
        return trainer

    @property
    def name(self) -> str:
        return self._template.name

    @property
    def identity(self) -> str:
        return self._template.identity

    @property
    def active(self) -> "Trainer | None":
        """The trainer that is at work. A recipe has one for each part in turn."""
        return self

    @property
    def learns(self) -> bool:
        return isinstance(self.model, Learner)

    @property
    def learner(self) -> Learner:
        assert isinstance(self.model, Learner)
        return self.model

    @property
    def finished(self) -> bool:
        return self._counted or self.position.epoch == self.settings.epochs

    @property
    def has_result(self) -> bool:
        """Half-counted n-grams are of no use, while half-trained weights are."""
        return self._counted or self.learns

    @property
    def epochs_done(self) -> float:
        return self.position.epoch + self.position.example / self.learner.examples

    def ticks(self) -> Generator[TrainingProgress, None, None]:
        """Trains to the end. The caller may stop, or pause, between any two ticks."""
        if isinstance(self.model, CountModel):
            # Its few dense products are small, and idle threads would only spin.
            with ThreadpoolController().limit(limits=1, user_api="blas"):
                yield from self._count(self.model)
            return
        model = self.model
        chunk = unit = model.batch * model.parallel_batches
        begun = self.epochs_done
        seconds_before = self.seconds
        try:
            model.load_kernels()
            with ThreadpoolController().limit(limits=model.blas_threads, user_api="blas"):
                while not self.finished:
                    started = time.perf_counter()
                    for taken in self._advance(chunk):
                        seconds = time.perf_counter() - started
                        if not self._is_filling_blanks:
                            self.seconds += seconds
                        if taken:
                            # Size the next chunk by this one's speed, in whole batches.
                            fitting = int(taken * CHUNK_SECONDS / max(seconds, 1e-6))
                            chunk = max(1, min(fitting, 8 * chunk) // unit) * unit
                        yield self._tick(self.epochs_done - begun, self.seconds - seconds_before)
                        started = time.perf_counter()
        finally:
            model.close()

    def run_to_end(self, progress: Progress = no_progress) -> RunRecord:
        for tick in self.ticks():
            progress(tick.share)
        return self.snapshot()

    def step(self) -> None:
        """Trains on one batch."""
        for _ in self._advance(self.learner.batch):
            pass

    def _tick(self, epochs_gained: float, seconds: float) -> TrainingProgress:
        epochs_a_second = epochs_gained / max(seconds, 1e-9)
        epochs = self.settings.epochs
        done = self.epochs_done
        return TrainingProgress(
            share=done / epochs,
            epoch=min(self.position.epoch + 1, epochs),
            epochs=epochs,
            words_a_second=epochs_a_second * self.model.text.words,
            seconds_left=(epochs - done) / epochs_a_second if epochs_a_second else 0,
            loss=self.curve[-1].training if self.curve else None,
            is_early=seconds < _EARLY_SECONDS,
        )

    def _count(self, model: CountModel) -> Iterator[TrainingProgress]:
        started = time.perf_counter()
        for share in model.count():
            self.seconds += time.perf_counter() - started
            seconds = max(self.seconds, 1e-6)
            speed = share * model.text.words / seconds
            left = seconds / share - seconds if share else 0
            yield TrainingProgress(
                0.95 * share, 1, 1, speed, left, None, is_early=seconds < _EARLY_SECONDS
            )
            started = time.perf_counter()  # the caller may have paused
        self.seconds += max(time.perf_counter() - started, 1e-6)
        self._counted = True
        self._notes = tuple(model.notes)
        run = self.snapshot()
        loss = None
        if run.reads_left:  # its loss is one level, which the chart draws beside the curves
            loss = _mean_loss_on(run, model.text)
            heldout = _mean_loss_on(run, self._heldout) if len(self._heldout) else None
            self._losses = [loss]
            self.curve = [LossPoint(1, loss, heldout)]
        yield TrainingProgress(1, 1, 1, model.text.words / self.seconds, 0, loss)

    def _advance(self, examples: int) -> Iterator[int | None]:
        """Trains up to `examples`, but not past a point of the curve, and measures at a point.

        Yields how many were trained, and None between slices of measuring. The position moves only
        once the measuring is done, so that a snapshot never has half an epoch's end.
        """
        model = self.learner
        at = self.position
        spacing = (
            math.ceil(model.examples / math.ceil(POINTS / self.settings.epochs) / model.batch)
            * model.batch
        )
        point = min((at.example // spacing + 1) * spacing, model.examples)
        if at.example < model.examples:
            stop = min(at.example + examples, point)
            with np.errstate(all="ignore"):
                loss, terms = model.learn(at.epoch, at.example, stop)
            if not loss <= model.absurd_loss * terms:
                raise self._diverged()
            self.position = Position(at.epoch, stop, at.loss + loss, at.terms + terms)
            self._since_point = (self._since_point[0] + loss, self._since_point[1] + terms)
            yield stop - at.example
        if self.position.example == point:
            yield from self._mark_point(point // spacing)

    def _mark_point(self, number: int) -> Iterator[None]:
        model = self.learner
        at = self.position
        epoch_ends = at.example == model.examples
        heldout = None
        is_early_look = at.epoch == 0 and number in _EARLY_POINTS
        if len(self._heldout) and (epoch_ends or is_early_look):
            total = 0.0
            count = 0
            for part in self._heldout.sample(model.heldout_words()).chunks(model.heldout_slice()):
                with np.errstate(all="ignore"):
                    loss, terms = model.measure(part)
                total = total + loss
                count = count + terms
                yield
            heldout = total / count if count else None
        if heldout is not None and not heldout <= Learner.absurd_loss:
            raise self._diverged()
        yield from self._fill_blanks_if_due()

        loss, terms = self._since_point if self._since_point[1] else (at.loss, at.terms)
        self._since_point = (0.0, 0)
        if terms:
            self.curve.append(LossPoint(self.epochs_done, loss / terms, heldout))
        if epoch_ends:
            self._losses.append(at.loss / max(at.terms, 1))
            self.position = Position(at.epoch + 1)
            if model.keeps_best_epoch and self._best_epoch() == self.position.epoch:
                self._best = _copied(model.weights)
            if self.finished:
                self._finish()
        yield

    def _fill_blanks_if_due(self) -> Iterator[None]:
        """Several times in a run, so that one that is watched or stopped is calibrated too."""
        epochs = self.settings.epochs
        before = self.curve[-1].epoch if self.curve else 0
        has_use = len(self.corpus.heldout) and not self._is_repeat
        shares = (before / epochs, self.epochs_done / epochs)
        if not (has_use and is_due(*shares, is_part=self._is_part)):
            return
        self.learner.update_derived_weights()
        if not self.is_finite() or self.live_predictor().kind != "probability":
            return
        is_last = self.epochs_done == epochs
        # Two numbers need few blanks, and each blank costs a score for every word.
        most = 300 if self._is_part else 1000  # λ makes up for any error in a part's τ
        blanks = int(np.clip(10_000_000 // self.model.text.size, 300, most))
        self._is_filling_blanks = True
        self._calibration = yield from self.live_predictor(is_last).calibrate(
            halves(self._heldout)[0],
            blanks if is_last else blanks // 5,
            keep_window=self._is_part,  # a part is in its combination for its wide window's sake
        )
        if self._sample.batches:
            answers = yield from self._sample.answers(self.live_predictor())
            self.blank_curve.append((self.epochs_done, self._sample.loss(answers)))
            self.blank_answers = answers if self._is_part else None
        self._is_filling_blanks = False

    @cached_property
    def _sample(self) -> BlankSample:
        return BlankSample(self.corpus.heldout)

    def live_predictor(self, is_final: bool = False) -> Predictor:
        """On the weights themselves, so it is of use only until training goes on."""
        return replace(
            self._template,
            weights=self.model.weights,
            calibration=self._calibration,
            status="finished" if is_final else "training",
        ).predictor

    def _finish(self) -> None:
        page_out(self.model.text.tokens)  # which makes room for the copy of the weights
        self.learner.update_derived_weights()
        if not self.is_finite():
            raise self._diverged()
        if not self.curve:
            raise StudioError(
                tr(
                    "The model found nothing to learn from: no sentence has two known words left. "
                    "Check the sentence setting, or lower the minimum count or the subsampling."
                )
            )
        live = replace(self._template, weights=self.model.weights)
        notes = [collapse_warning(live.predictor.vectors()["input"]) if live.has_vectors else None]
        if self._best and (best := self._best_epoch()) not in (None, self.position.epoch):
            notes.append(
                tr(
                    "The weights of epoch {epoch} are kept: its held-out loss was lowest.",
                    epoch=best,
                )
            )
        self._notes = tuple(filter(None, notes))

    def _best_epoch(self) -> int | None:
        ends = [
            (p.heldout, int(p.epoch))
            for p in self.curve
            if p.heldout is not None and p.epoch % 1 == 0
        ]
        return min(ends)[1] if ends else None

    def is_finite(self) -> bool:
        return all(all_within(array, -1e12, 1e12) for array in self.model.weights.values())

    def _diverged(self) -> DivergedError:
        text = self.model.text
        usual = resolve(Training(model=self.settings.model), text.words, text.size).learning_rate
        return DivergedError(
            tr(
                "Training diverged in epoch {epoch}: the learning rate {rate:g} sent the weights out of "
                "range. Choose a smaller learning rate, such as {smaller:g}.",
                epoch=min(self.position.epoch + 1, self.settings.epochs),
                rate=self.settings.learning_rate,
                smaller=min(self.settings.learning_rate / 10, usual, 0.05),
            ),
            flag="--learning-rate",
        )

    def snapshot(self, *, live: bool = False) -> RunRecord:
        """The run so far. A `live` one shows the current weights, not those of the best epoch."""
        weights = self.model.weights
        state = {}
        if isinstance(self.model, Learner):
            self.model.update_derived_weights()
            state = _copied(self.model.optimizer_state, "memory/")
            past_its_best = self._best and self._best_epoch() not in (None, self.position.epoch)
            if past_its_best and not live:
                weights, state = self._best, state | _copied(weights, "last/")
            else:
                weights = _copied(weights)
                if live or not self.finished:
                    state |= {f"best/{name}": array for name, array in self._best.items()}
        return replace(
            self._template,
            weights=weights,
            state=state,
            calibration=self._calibration,
            status="training" if live else "finished" if self.finished else "stopped",
            position=self.position,
            curve=tuple(self.curve),
            blank_curve=tuple(self.blank_curve),
            losses=tuple(self._losses),
            seconds=self.seconds,
            notes=self._notes,
            revision=self._counted_revision if self._counted else new_identity(),
            metrics={},
        )
