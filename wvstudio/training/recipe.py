"""Trains a combination's parts one after another, and then fits its weights."""

import contextlib
import time
from collections.abc import Generator, Iterator, Mapping
from dataclasses import replace

from threadpoolctl import threadpool_limits

from wvstudio.common import Array, Progress, first_free, new_identity, no_progress, usable_threads
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.catalogue import check_trainable, family_of, for_start, resolve, takes_start
from wvstudio.models.predictor import Predictor
from wvstudio.models.start import Start
from wvstudio.models.weights import Weights
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.subset import WHOLE_TEXT, Subset
from wvstudio.training.blank_curve import BlankSample
from wvstudio.training.loop import Trainer, TrainingProgress
from wvstudio.training.run import RunRecord

_COUNTING_SHARE = 0.06  # of the progress bar, for a counted part
_FITTING_SHARE = 0.15
# A pretrained part takes as long on any text: about as long as the others do on this many words.
_PRETRAINED_WORDS = 250_000
# Of that time: for its vectors, and for its point on the curve. The rest is for fitting.
_VECTORS_SHARE, _POINT_SHARE = 0.15, 0.25


def _tick_without_epochs(share: float, stage: str) -> TrainingProgress:
    return TrainingProgress(
        share, epoch=0, epochs=0, words_a_second=0, seconds_left=0, loss=None, stage=stage
    )


def _share_trained(part: RunRecord) -> float:
    if part.status == "finished" or not part.learns:
        return 1.0
    return part.curve[-1].epoch / part.settings.epochs if part.curve else 0.0


class RecipeTrainer:
    """It is driven just as a `Trainer` is. Until the weights are fitted, it answers with a guess."""

    def __init__(
        self,
        corpus: Corpus,
        given: Training,
        name: str,
        *,
        subset: Subset = WHOLE_TEXT,
        start: Start | None = None,
    ) -> None:
        recipe = family_of(given.model).recipe
        assert recipe is not None
        self.corpus = corpus
        self._recipe = recipe
        self._text = corpus.training_in(subset)
        size = (max(1, self._text.words), self._text.size)
        self.settings = resolve(for_start(given, start, *size) if start else given, *size)
        self._plan: dict[str, Training] = {}
        for part in recipe.parts(self.settings, *size):
            self._plan[first_free(part.model, self._plan)] = resolve(part, *size)
        self._parts: dict[str, RunRecord] = {}  # those that have been begun, as they last stood
        self.active: Trainer | None = None
        self.upcoming: Training | None = None  # the part that the next tick begins
        self._weights: Weights | None = None
        self._notes: list[str] = []
        template = RunRecord(name, self.settings, corpus.vocabulary, {}, start=start)
        self._template = template.on_subset(corpus, subset)
        self._fitting_seconds = 0.0
        self._sample = BlankSample(corpus.heldout)
        self._answers: dict[str, list[Array]] = {}  # each part's, to that sample
        self._blank_curve: list[tuple[float, float]] = []

    @classmethod
    def resuming(cls, corpus: Corpus, run: RunRecord, more_epochs: int = 0) -> "RecipeTrainer":
        run = run.extended(more_epochs)
        trainer = cls(corpus, run.settings, run.name, subset=run.subset, start=run.start)
        trainer._template = trainer._template.taking_over(run)
        trainer._parts = {part.name: part for part in run.parts}
        trainer._blank_curve = list(run.blank_curve)
        # A part keeps the settings that it was begun with, whatever today's recipe says.
        begun = {name: part.settings for name, part in trainer._parts.items()}
        for name, settings in trainer._plan.items():
            if name not in begun and settings.epochs:
                trainer._plan[name] = settings.but(epochs=settings.epochs + run.added_epochs)
        trainer._plan |= begun
        return trainer

    @property
    def name(self) -> str:
        return self._template.name

    @property
    def finished(self) -> bool:
        return self._weights is not None

    @property
    def has_result(self) -> bool:
        return bool(self._parts) or (self.active is not None and self.active.has_result)

    @property
    def seconds(self) -> float:
        by_part = {name: part.seconds for name, part in self._parts.items()}
        if self.active:
            by_part[self.active.name] = self.active.seconds
        return sum(by_part.values()) + self._fitting_seconds

    def ticks(self) -> Generator[TrainingProgress, None, None]:
        seconds_before = self.seconds
        first_share = None
        with contextlib.closing(self._work()) as work:
            for tick in self._with_curve(work):
                first_share = tick.share if first_share is None else first_share
                gained = tick.share - first_share
                seconds = self.seconds - seconds_before
                is_timed = gained > 0.01 and seconds > 0
                left = seconds * (1 - tick.share) / gained if is_timed else tick.seconds_left
                yield replace(tick, seconds_left=left)

    def _with_curve(self, work: Iterator[TrainingProgress]) -> Iterator[TrainingProgress]:
        """The whole's curve gets a point when a part's does, after each part, and at the end."""
        marked = before = None
        for tick in work:
            before = tick.share if before is None else before
            points = len(self.active.blank_curve) if self.active else 0
            state = (tuple(each.revision for each in self._parts.values()), points, self.finished)
            if state != marked and (points or not self.active):
                marked = state
                for batch, _ in enumerate(self._mark_point(tick.share)):
                    done = batch / max(len(self._sample.batches), 1)
                    share = before + done * (tick.share - before)
                    yield replace(tick, share=min(share, tick.share))
            before = tick.share
            yield tick

    def run_to_end(self, progress: Progress = no_progress) -> RunRecord:
        for tick in self.ticks():
            progress(tick.share)
        return self.snapshot()

    def _shares(self) -> dict[str, float]:
        """Each part's share of the whole work, roughly."""
        costs = {}
        for name, settings in self._plan.items():
            flops = family_of(settings.model).flops
            costs[name] = flops(settings, self._text.size) * settings.epochs if flops else 0
        counted = sum(not cost for cost in costs.values())
        rest = 1 - _FITTING_SHARE - counted * _COUNTING_SHARE
        total = sum(costs.values())
        return {
            name: rest * cost / total if cost else _COUNTING_SHARE for name, cost in costs.items()
        }

    def _work(self) -> Generator[TrainingProgress, None, None]:
        done = 0.0
        slow = 0.0  # the share of the work that a pretrained model does
        if self.settings.pretrained:
            slow = _PRETRAINED_WORDS / (_PRETRAINED_WORDS + self._text.words)
        for name, share in self._shares().items():
            borrowed = slow if self._plan[name].pretrained else 0
            share = (1 - slow) * share + borrowed * _VECTORS_SHARE
            if name not in self._parts or self._parts[name].status != "finished":
                self.upcoming = self._plan[name]
                yield _tick_without_epochs(done, name)
                self.upcoming = None
                with contextlib.closing(self._train_part(name)) as ticks:
                    for tick in ticks:
                        yield replace(tick, share=done + share * tick.share, stage=name)
            done += share + borrowed * _POINT_SHARE
        with threadpool_limits(1, "blas"):  # its matrices are too small to gain from more threads
            for share in self._fit():
                yield _tick_without_epochs(done + (1 - done) * share, tr("fitting the weights"))

    def _guess(self, predictors: Mapping[str, Predictor]) -> Weights:
        """The weights until they are fitted."""
        trained = {name: _share_trained(part) for name, part in self._parts.items()}
        if self.active and self.active.learns:
            trained[self.active.name] = self.active.epochs_done / self.active.settings.epochs
        shares = [trained.get(name, 1.0) for name in predictors]
        return self._recipe.guess(list(predictors.values()), self._text, shares)

    def _mark_point(self, share: float) -> Iterator[None]:
        """Adds the whole's loss on blanks, as it would answer now, to its curve."""
        predictors = {name: part.predictor for name, part in self._parts.items()}
        if self.active:
            predictors[self.active.name] = self.active.live_predictor()
        answering = [name for name in predictors if predictors[name].fills_blanks]
        done = len(self._template.extensions or ()) + share
        is_retracing = self._blank_curve and done <= self._blank_curve[-1][0]  # after a resume
        if is_retracing or not (answering and self._sample.batches):
            return
        if self.active:
            self._take_answers(self.active)
        for name in answering:
            if name not in self._answers:
                self._answers[name] = yield from self._sample.answers(predictors[name])
        weights = self._weights or self._guess(predictors)
        combined = []
        for number, (clozes, _) in enumerate(self._sample.batches):
            of_parts = [self._answers[name][number] for name in answering]
            combined.append(self._recipe.combine(weights, of_parts, clozes))
            yield
        if self.active:
            self._answers.pop(self.active.name, None)  # they are about to change
        self._blank_curve.append((done, self._sample.loss(combined)))

    def _take_answers(self, part: Trainer) -> None:
        """Those that it has just given for its own curve, which is of the same blanks."""
        if part.blank_answers and part.blank_curve[-1][0] == part.epochs_done:
            self._answers[part.name] = part.blank_answers

    def _train_part(self, name: str) -> Generator[TrainingProgress, None, None]:
        try:
            if name in self._parts:
                self.active = Trainer.resuming(self.corpus, self._parts[name], is_part=True)
            else:
                settings = self._plan[name]
                start = self._template.start if takes_start(settings.model) else None
                self.active = Trainer(
                    self.corpus,
                    settings,
                    name,
                    subset=self._template.subset,
                    start=start,
                    is_part=True,
                )
            self._answers.pop(name, None)
            yield from self.active.ticks()
            self._take_answers(self.active)
            self._parts[name] = self.active.snapshot()
        except StudioError as error:  # such as a lack of memory; the other parts still answer
            if not self._parts.keys() - {name}:
                raise
            self._parts.pop(name, None)
            self._notes.append(tr("The part {name} is left out. {reason}", name=name, reason=error))
        self.active = None

    def _fit(self) -> Iterator[float]:
        predictors = [part.predictor for part in self._parts.values()]
        fitting = self._recipe.fit(
            predictors, self._text, self.corpus.heldout_in(self._template.subset)
        )
        while self._weights is None:
            started = time.perf_counter()
            try:
                share = next(fitting)
            except StopIteration as end:
                self._weights = end.value | self._recipe.vectors(
                    self.settings, predictors, self.corpus, self._text, self._template.start
                )
                share = 1.0
            self._fitting_seconds += time.perf_counter() - started
            yield share

    def snapshot(self, *, live: bool = False) -> RunRecord:
        parts = dict(self._parts)
        if self.active and self.active.has_result:
            parts[self.active.name] = self.active.snapshot(live=live and self.active.learns)
        weights = self._weights or self._guess({name: parts[name].predictor for name in parts})
        return replace(
            self._template,
            weights=weights,
            parts=tuple(parts.values()),
            blank_curve=tuple(self._blank_curve),
            status="training" if live else "finished" if self.finished else "stopped",
            seconds=self.seconds,
            notes=tuple(self._notes),
            revision=new_identity(),
            metrics={},
        )


AnyTrainer = Trainer | RecipeTrainer


def new_trainer(
    corpus: Corpus,
    given: Training,
    name: str,
    subset: Subset = WHOLE_TEXT,
    start: Start | None = None,
) -> AnyTrainer:
    check_trainable(given.model)
    given = given.but(threads=given.threads and usable_threads(given.threads))  # as it is recorded
    kind = RecipeTrainer if family_of(given.model).recipe else Trainer
    return kind(corpus, given, name, subset=subset, start=start)


def resume_trainer(corpus: Corpus, run: RunRecord, more_epochs: int = 0) -> AnyTrainer:
    kind = RecipeTrainer if run.family.recipe else Trainer
    return kind.resuming(corpus, run, more_epochs)
