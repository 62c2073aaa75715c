"""How well a run does on the held-out text. All groups count, even for a run on one.

The loss on blanks compares across all runs that give probabilities. Each figure is worked out once,
and kept with the run.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from wvstudio.analysis.asking.gaps import Outcomes, fill_blanks
from wvstudio.common import Array, Check, Progress, split_progress
from wvstudio.errors import MissingModelError
from wvstudio.models.blanks import Blanks, even_sample
from wvstudio.models.predictor import Metric
from wvstudio.models.weights import mean_loss
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.training.blank_curve import sample_size
from wvstudio.training.loop import Trainer
from wvstudio.training.run import RunRecord

_PRETRAINED_COST = 30  # of filling blanks, where any other run's is 1


def blank_outcomes(corpus: Corpus, run: RunRecord, check: Check = lambda: None) -> Outcomes | None:
    """How it did at each held-out blank. An n-gram reads both sides, as it does when it is asked.

    If it lacks its pretrained model, `run.metrics["unscored"]` says so.
    """
    _fill_heldout_blanks(corpus, run, lambda _: check())
    return run.metrics["blanks"]


def _fill_heldout_blanks(corpus: Corpus, run: RunRecord, progress: Progress) -> None:
    if "blanks" not in run.metrics:
        blanks = Blanks.for_scores(corpus.heldout)
        predictor = run.predictor.both_sides() or run.predictor
        can_fill = len(blanks) and predictor.fills_blanks
        try:
            outcomes = fill_blanks(predictor, blanks, progress) if can_fill else None
        except MissingModelError as error:
            run.metrics["unscored"] = str(error)
            outcomes = None
        run.metrics["blanks"] = outcomes


def slow_outcomes(run: RunRecord) -> Outcomes | None:
    """Those that a pretrained model has worked out, which a project keeps."""
    outcomes = run.metrics.get("blanks")
    return outcomes if outcomes and run.predictor.asks_pretrained else None


def forget_if_unscored(run: RunRecord) -> None:
    """For when its pretrained model may have come."""
    if run.metrics.pop("unscored", None):
        run.metrics.pop("blanks", None)
        run.metrics.pop("heldout", None)


def blank_loss(run: RunRecord) -> float | None:
    """None until `blank_outcomes` has been worked out, and for a run without probabilities."""
    outcomes = run.metrics.get("blanks")
    return mean_loss(outcomes.probabilities) if outcomes and run.gives_probabilities else None


def heldout_metric(corpus: Corpus, run: RunRecord, check: Check = lambda: None) -> Metric | None:
    """The model's own figure, such as a perplexity, or else its loss on blanks."""
    if "heldout" not in run.metrics:
        metric = run.predictor.measure(corpus.heldout, check) if len(corpus.heldout) else None
        if (
            not metric
            and blank_outcomes(corpus, run, check)
            and (loss := blank_loss(run)) is not None
        ):
            metric = Metric("gap", loss, loss)
        run.metrics["heldout"] = metric
    return run.metrics["heldout"]


def score(corpus: Corpus, run: RunRecord, check: Check = lambda: None) -> RunRecord:
    """Works out all of its figures, and returns it."""
    blank_outcomes(corpus, run, check)
    heldout_metric(corpus, run, check)
    return run


def score_all(corpus: Corpus, runs: Sequence[RunRecord], progress: Progress) -> None:
    costs = [_PRETRAINED_COST if run.predictor.asks_pretrained else 1 for run in runs]
    for run, own_progress in zip(runs, split_progress(progress, costs), strict=True):
        _fill_heldout_blanks(corpus, run, own_progress)
        heldout_metric(corpus, run, partial(own_progress, 1))


def unigram_baseline(corpus: Corpus, check: Check = lambda: None) -> RunRecord:
    """What a model that ignores the context achieves."""
    return score(corpus, Trainer(corpus, Training(model="unigram"), "").run_to_end(), check)


def blank_curve(run: RunRecord, baseline: RunRecord) -> tuple[Array, Array]:
    """The percentage of its training, and the loss on blanks there. A counted run's is level.

    Training tries only a sample of the blanks, which is easier or harder than all of them by chance.
    The curve is shifted by that difference: the run's own if it is known, and else the baseline's.
    """
    final = blank_loss(run)
    if not run.blank_curve:
        level = [] if final is None else [final, final]
        return np.array([0, 100])[: len(level)], np.array(level)
    done, losses = np.array(run.blank_curve).T
    known = run if final is not None and np.isfinite(final) else baseline
    if outcomes := known.metrics.get("blanks"):
        every = outcomes.probabilities
        sample = every[even_sample(len(every), sample_size(run.vocabulary.size))]
        losses += mean_loss(every) - mean_loss(sample)
    if final is not None and run.status == "finished":
        losses[-1] = final  # it may have kept an earlier epoch's weights
    total = run.settings.epochs if run.learns else 1 + len(run.extensions or ())
    return 100 * done / total, losses
