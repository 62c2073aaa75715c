"""Each run's held-out figure. Figures of different kinds do not compare, so each has a column."""

import numpy as np

from wvstudio.common import Array, Check
from wvstudio.i18n import tr, tr_noop
from wvstudio.models.blanks import halves
from wvstudio.models.predictor import Metric
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.training.run import RunRecord

KINDS = {
    "perplexity": tr_noop("Perplexity"),
    "gap": tr_noop("Loss on blanks"),
    "ranking": tr_noop("Ranked right"),
}


def measure(run: RunRecord, text: Passages, check: Check = lambda: None) -> Metric | None:
    return run.predictor.measure(text, check) if len(text) else None


def heldout_metric(corpus: Corpus, run: RunRecord, check: Check = lambda: None) -> Metric | None:
    """Of all groups, even for a run on one, so that all runs compare."""
    if "heldout" not in run.metrics:
        # Two-sided answers are fitted on the other half, which would flatter them.
        text = corpus.heldout if run.reads_left else halves(corpus.heldout)[1]
        run.metrics["heldout"] = measure(run, text, check)
    return run.metrics["heldout"]


def thinned(points: list[tuple[float, float]], most: int = 150) -> tuple[Array, Array]:
    """A curve's x and y, with runs of points averaged if there are too many to draw."""
    values = np.array(points).reshape(-1, 2)
    if len(values) > most:
        firsts = np.arange(most) * len(values) // most
        values = np.add.reduceat(values, firsts) / np.diff(firsts, append=len(values))[:, None]
    return values[:, 0], values[:, 1]


def table_columns() -> list[str]:
    return [tr("Run"), tr("Model"), *map(tr, KINDS.values()), tr("Parameters"), tr("Seconds")]


def table_row(run: RunRecord) -> list[object]:
    """With the figure only if it has been worked out."""
    metric = run.metrics.get("heldout")
    values = [metric.value if metric and metric.kind == kind else "" for kind in KINDS]
    return [run.name, run.title, *values, run.predictor.parameter_count(), round(run.seconds, 2)]
