"""Each run's held-out figure. Figures of different kinds do not compare, so each has a column."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import later, tr
from wvstudio.models.word2vec.window_model import WindowPredictor
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.training.loop import mean_loss
from wvstudio.training.run import Run

KINDS = {
    "perplexity": later("Perplexity"),
    "gap": later("Fill-the-gap loss"),
    "ranking": later("Ranked right"),
}
GAP_WORDS = 15_000


@dataclass(frozen=True)
class Figure:
    kind: str
    value: float
    loss: float  # lower is better; for a ranking, the share ranked wrongly


def measure(run: Run, text: Passages, check: Callable[[], None] = lambda: None) -> Figure | None:
    predictor = run.predictor
    if not len(text):
        return None
    if run.reads_left:
        parts = []
        for chunk in text.chunks(1000 if run.learns or run.parts else 50_000):
            check()
            parts.append(run.left_predictor().probabilities(chunk))
        loss = mean_loss(np.concatenate(parts))
        return Figure("perplexity", math.exp(min(loss, 700)) if loss < math.inf else loss, loss)
    if isinstance(predictor, WindowPredictor):
        predictor.prepare(check)
        gaps = predictor.gaps(text, min(GAP_WORDS, max(2000, 200_000_000 // text.size)))
        total = 0.0
        for losses in predictor.gap_losses(gaps):
            check()
            total += float(losses.sum())
        return Figure("gap", total / len(gaps), total / len(gaps)) if len(gaps) else None
    share = predictor.ranked_right(text)  # type: ignore[attr-defined]
    return Figure("ranking", share, 1 - share)


def heldout_figure(
    corpus: Corpus, run: Run, check: Callable[[], None] = lambda: None
) -> Figure | None:
    if "heldout" not in run.results:
        run.results["heldout"] = measure(run, corpus.heldout, check)
    figure: Figure | None = run.results["heldout"]
    return figure


def thinned(points: list[tuple[float, float]], most: int = 150) -> tuple[Array, Array]:
    """A curve's x and y, with runs of points averaged if there are too many to draw."""
    values = np.array(points).reshape(-1, 2)
    if len(values) > most:
        firsts = np.arange(most) * len(values) // most
        values = np.add.reduceat(values, firsts) / np.diff(firsts, append=len(values))[:, None]
    return values[:, 0], values[:, 1]


def table_columns() -> list[str]:
    return [tr("Run"), tr("Model"), *map(tr, KINDS.values()), tr("Parameters"), tr("Seconds")]


def table_row(run: Run) -> list[object]:
    """With the figure only if it has been worked out."""
    figure = run.results.get("heldout")
    values = [figure.value if figure and figure.kind == kind else "" for kind in KINDS]
    return [run.name, run.title, *values, run.predictor.parameter_count(), round(run.seconds, 2)]
