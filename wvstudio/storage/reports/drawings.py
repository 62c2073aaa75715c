"""The report's figures, as SVG."""

from html import escape

import numpy as np

from wvstudio.analysis.vectors.projection import pca
from wvstudio.common import Array
from wvstudio.i18n import tr
from wvstudio.training.run import RunRecord

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
SIZE = np.array([720, 340])
_MARGIN = 60


def placed(points: Array, among: Array) -> Array:
    """The points in the picture, which just holds all of `among`."""
    shares = (points - among.min(axis=0)) / np.maximum(np.ptp(among, axis=0), 1e-12)
    shares[:, 1] = 1 - shares[:, 1]
    return _MARGIN + shares * (SIZE - 2 * _MARGIN)


def figure(shapes: list[str], caption: str) -> str:
    picture = f'<svg viewBox="0 0 {SIZE[0]} {SIZE[1]}" role="img">{"".join(shapes)}</svg>'
    return f"<figure>{picture}<figcaption>{escape(caption)}</figcaption></figure>"


def label(x: float, y: float, text: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}">{escape(text)}</text>'


def loss_figure(run: RunRecord) -> str:
    training = np.array([(p.epoch, p.training) for p in run.curve])
    heldout = np.array([(p.epoch, p.heldout) for p in run.curve if p.heldout is not None]).reshape(
        -1, 2
    )
    both = np.vstack([training, heldout])
    shapes = [
        '<polyline fill="none" stroke-width="2" {} points="{}"/>'.format(
            style, " ".join(f"{x:.1f},{y:.1f}" for x, y in placed(points, both))
        )
        for points, style in (
            (training, f'stroke="{COLOURS[0]}"'),
            (heldout, f'stroke="{COLOURS[1]}" stroke-dasharray="6 4"'),
        )
    ]
    for epoch, loss in np.linspace(both.min(axis=0), both.max(axis=0), 4):
        ((x, y),) = placed(np.array([[epoch, loss]]), both)
        shapes += [label(0, y, f"{loss:.3g}"), label(x, SIZE[1] - 16, f"{epoch:.3g}")]
    return figure(shapes, tr("Loss by epoch: training (solid) and held-out (dashed)."))


def map_figure(run: RunRecord) -> str:
    points = pca(run.embeddings.vectors[:2000])[0][:400]
    shapes: list[str] = []
    boxes: list[tuple[float, float, float]] = []
    for word, (x, y) in zip(run.embeddings.words, placed(points, points), strict=False):
        shapes.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="2" fill="{COLOURS[0]}" opacity=".5"/>')
        # A label is drawn if it overlaps no earlier one. East Asian letters are wider.
        end = x + 4 + sum(7 if letter < "\u1100" else 13 for letter in word)
        if end < SIZE[0] and all(
            end < left or x > right or abs(y - line) > 12 for left, right, line in boxes
        ):
            boxes.append((x, end, y))
            shapes.append(label(x + 3, y + 4, word))
    return figure(shapes, tr("The commonest words, by PCA."))
