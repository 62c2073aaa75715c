"""The two loss charts, each with what it says in words: on blanks, and what training minimises."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from wvstudio.analysis import metrics
from wvstudio.analysis.asking.gaps import ABOUT_PRETRAINING
from wvstudio.charts import Chart, Series
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.models.catalogue import loss_scale
from wvstudio.training.run import LossPoint, RunRecord

Colours = Mapping[RunRecord, int]  # the runs to chart, each with its colour's number
_MOST_POINTS = 150
_LEVEL = 0.02  # a change under this share of the whole fall is no change
_WIDE_GAP = 0.1  # of the held-out loss


def blank_chart(runs: Colours, baseline: RunRecord) -> Chart:
    """It compares across all runs that give probabilities. A part's curve is dashed."""
    parts = {part.revision for run in runs for part in run.own_parts}
    series = [
        Series(run.name, *metrics.blank_curve(run, baseline), colour, dashed=run.revision in parts)
        for run, colour in runs.items()
        if run.gives_probabilities
    ]
    series = [replace(each, dots=len(each.x) == 1) for each in series if len(each.x)]
    if (level := metrics.blank_loss(baseline)) is not None and series:
        series.append(Series(tr("ignoring the context"), [0, 100], [level] * 2, None))
    missing = ", ".join(run.name for run in runs if not run.gives_probabilities)
    about = (
        tr("No curve, since they give no probabilities: {runs}.", runs=missing) if missing else ""
    )
    title = tr("Loss on blanks")
    return Chart(title, series, tr("% of training"), title, about, of_runs=True)


def blank_story(run: RunRecord, baseline: RunRecord) -> str:
    """Empty until the run has been scored, and for a unigram, which is the baseline."""
    loss = metrics.blank_loss(run)
    level = metrics.blank_loss(baseline)
    if loss is None or level is None or run.settings.model == "unigram":
        return ""
    template = (
        tr_noop("{run} beats ignoring the context: {loss:.2f} against {baseline:.2f}.")
        if loss < level
        else tr_noop("{run} does not beat ignoring the context: {loss:.2f} against {baseline:.2f}.")
    )
    first = run.metrics["blanks"].share_in_top(1)
    guesses = tr("Its first guess is right at {share:.0%} of the held-out blanks.", share=first)
    doubt = tr(ABOUT_PRETRAINING) if run.predictor.asks_pretrained else ""
    return join_sentences(tr(template, run=run.name, loss=loss, baseline=level), guesses, doubt)


def training_chart(runs: Colours, leader: RunRecord) -> Chart:
    """Losses of different kinds would mislead on one axis, so `leader` decides the kind."""
    scale = loss_scale(leader.settings)
    alike = {run: colour for run, colour in runs.items() if loss_scale(run.settings) == scale}
    last = max(run.settings.epochs or 1 for run in alike)
    series = []
    for run, colour in alike.items():
        # A counted run has one point, which is drawn as a level line.
        ends = [point._replace(epoch=x) for point in run.curve for x in (0, last)]
        curve = run.curve if run.learns else ends
        series.append(_series(run.name, [(p.epoch, p.training) for p in curve], colour))
        if held := [(p.epoch, p.heldout) for p in curve if p.heldout is not None]:
            name = tr("held-out") if run is leader else ""
            series.append(replace(_series(name, held, colour), dashed=True))
    told, levelled = training_story(leader.curve) if leader.learns else ([], None)
    if told and len(alike) > 1:  # or “the two losses” would seem to be those of two runs
        told[0] = tr("{run}: {story}", run=leader.name, story=told[0])
    if levelled:
        point = [levelled.epoch], [levelled.heldout or 0]
        series.append(Series(tr("levels off"), *point, runs[leader], dots=True))
    if others := ", ".join(run.name for run in runs if run not in alike):
        told.append(tr("Not shown, since they minimise another loss: {runs}.", runs=others))
    kind = tr(leader.family.loss) if leader.family.loss else "−log P"
    return Chart(
        tr("Training loss"), series, tr("epoch"), kind, join_sentences(*told), of_runs=True
    )


def without_first_fall(chart: Chart) -> Chart:
    """Leaves out the first twentieth of training."""
    last = max((max(each.x, default=0) for each in chart.series), default=0)

    def later(series: Series) -> Series:
        x = np.array(series.x)
        is_kept = (x >= last / 20) | (len(x) <= 2)
        return replace(series, x=x[is_kept], y=np.array(series.y)[is_kept])

    return replace(chart, series=list(map(later, chart.series)))


def _series(name: str, points: Sequence[tuple[float, float]], colour: int) -> Series:
    """Neighbouring points are averaged if there are too many to draw."""
    values = np.array(points).reshape(-1, 2)
    if len(values) > _MOST_POINTS:
        firsts = np.arange(_MOST_POINTS) * len(values) // _MOST_POINTS
        values = np.add.reduceat(values, firsts) / np.diff(firsts, append=len(values))[:, None]
    return Series(name, values[:, 0], values[:, 1], colour)


def training_story(curve: Sequence[LossPoint]) -> tuple[list[str], LossPoint | None]:
    """Sentences, and the point where the held-out loss stopped falling, if it has."""
    if not curve or curve[-1].epoch < 1:
        return [], None
    held = [(point, point.heldout) for point in curve if point.heldout is not None]
    if not held:
        return [tr("No text is held out, so a low loss may only be learning by heart.")], None

    last, final = held[-1]
    lowest = min(loss for _, loss in held)
    margin = _LEVEL * (max(curve[0].training, held[0][1]) - lowest)
    has_risen = final > lowest + 2 * margin
    levelled = next(point for point, loss in held if loss <= lowest + (0 if has_risen else margin))
    if levelled is last:
        course = tr_noop("Held-out loss is still falling.")
    elif has_risen:
        course = tr_noop("Held-out loss stopped falling at epoch {epoch:.3g}, then rose.")
    else:
        course = tr_noop("Held-out loss has all but stopped falling since epoch {epoch:.3g}.")
    if final - last.training > _WIDE_GAP * final:
        fit = tr("The gap to the training loss is what it has learned by heart.")
    else:
        fit = tr("The two losses are close, so what it learned holds for new text.")
    return [tr(course, epoch=round(levelled.epoch, 2)), fit], None if levelled is last else levelled
