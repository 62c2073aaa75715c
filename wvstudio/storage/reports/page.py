"""One self-contained HTML page with everything needed to check and repeat a project."""

import contextlib
import importlib.metadata
import math
import os
import platform
from collections.abc import Iterable, Sequence
from functools import partial
from html import escape

import numpy as np

from wvstudio.analysis import figures
from wvstudio.analysis.vectors.projection import pca
from wvstudio.common import Array, Progress, no_progress, number_text
from wvstudio.i18n import tr
from wvstudio.settings import Reading, Training
from wvstudio.storage.atomic import write_text
from wvstudio.storage.reports import record
from wvstudio.training.project import Project
from wvstudio.training.run import Run
from wvstudio.version import __version__

Table = tuple[str, Sequence[Sequence[object]]]  # a title, then a header and rows

_STYLE = (
    "body{font:16px/1.5 sans-serif;max-width:52em;margin:2em auto;padding:0 1em}"
    "table{border-collapse:collapse;margin:1em 0}td,th{border-bottom:1px solid #ccc;"
    "padding:.2em .7em;text-align:left;overflow-wrap:anywhere}pre{background:#f3f3f3;padding:1em;"
    "white-space:pre-wrap}svg{max-width:100%;font-size:12px}figure{margin:1em 0}"
)
_SIZE, _MARGIN = np.array([720, 340]), 44


def _tag(name: str, text: object) -> str:
    return f"<{name}>{escape(number_text(text))}</{name}>"


def _table(rows: Iterable[Sequence[object]], *, header: bool = True) -> str:
    lines = (
        "<tr>"
        + "".join(_tag("th" if header and not number else "td", cell) for cell in row)
        + "</tr>"
        for number, row in enumerate(rows)
    )
    return f"<table>{''.join(lines)}</table>"


def _placed(points: Array, among: Array) -> Array:
    shares = (points - among.min(axis=0)) / np.maximum(np.ptp(among, axis=0), 1e-12)
    shares[:, 1] = 1 - shares[:, 1]
    return _MARGIN + shares * (_SIZE - 2 * _MARGIN)


def _figure(shapes: list[str], caption: str) -> str:
    picture = f'<svg viewBox="0 0 {_SIZE[0]} {_SIZE[1]}" role="img">{"".join(shapes)}</svg>'
    return f"<figure>{picture}{_tag('figcaption', caption)}</figure>"


def _label(x: float, y: float, text: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}">{escape(text)}</text>'


def _loss_figure(run: Run) -> str:
    training = np.array([(p.epoch, p.training) for p in run.curve])
    heldout = np.array([(p.epoch, p.heldout) for p in run.curve if p.heldout is not None]).reshape(
        -1, 2
    )
    both = np.vstack([training, heldout])
    shapes = [
        '<polyline fill="none" stroke-width="2" {} points="{}"/>'.format(
            style, " ".join(f"{x:.1f},{y:.1f}" for x, y in _placed(points, both))
        )
        for points, style in (
            (training, 'stroke="#0072b2"'),
            (heldout, 'stroke="#d55e00" stroke-dasharray="6 4"'),
        )
    ]
    for epoch, loss in np.linspace(both.min(axis=0), both.max(axis=0), 4):
        ((x, y),) = _placed(np.array([[epoch, loss]]), both)
        shapes += [_label(0, y, f"{loss:.3g}"), _label(x, _SIZE[1] - 16, f"{epoch:.3g}")]
    return _figure(shapes, tr("Loss by epoch: training (solid) and held-out (dashed)."))


def _map_figure(run: Run) -> str:
    points = pca(run.embeddings.vectors[:2000])[0][:400]
    shapes: list[str] = []
    boxes: list[tuple[float, float, float]] = []
    for word, (x, y) in zip(run.embeddings.words, _placed(points, points), strict=False):
        shapes.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="2" fill="#0072b2" opacity=".5"/>')
        end = x + 4 + sum(7 if letter < "\u1100" else 13 for letter in word)
        if end < _SIZE[0] and all(
            end < left or x > right or abs(y - line) > 12 for left, right, line in boxes
        ):
            boxes.append((x, end, y))
            shapes.append(_label(x + 3, y + 4, word))
    return _figure(shapes, tr("The commonest words, by PCA."))


def _run_section(project: Project, run: Run) -> list[str]:
    parts = [_tag("h2", run.name), _tag("p", record.methods_paragraph(project.corpus, run))]
    parts.append(_table(record.labelled(Training, record.used_settings(run)), header=False))
    parts += [_tag("p", note) for note in (*run.notes, *record.repeat_caveats(run))]
    parts += [
        _tag("p", tr("To repeat this run:")),
        _tag("pre", record.repeat_command(project, run)),
    ]
    if len(run.curve) > 1 and all(math.isfinite(p.training) for p in run.curve):
        parts.append(_loss_figure(run))
    if run.has_vectors:
        vectors = run.embeddings
        listed = [
            word for words in project.word_lists.values() for word in words if word in vectors
        ]
        rows = [
            (word, ", ".join(near for near, _ in vectors.neighbours(word)))
            for word in listed[:50] or vectors.words[:10]
        ]
        parts += [_map_figure(run), _table([(tr("Word"), tr("Neighbours")), *rows])]
    return parts


def _versions() -> list[tuple[str, str]]:
    versions = [("wvstudio", __version__), ("Python", platform.python_version())]
    for name in ("numpy", "numba", "regex", "rjieba", "chardet"):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            versions.append((name, importlib.metadata.version(name)))
    return [*versions, (tr("System"), f"{platform.system()} {platform.machine()}")]


def export_report(
    project: Project,
    path: str | os.PathLike[str],
    tables: Sequence[Table] = (),
    progress: Progress = no_progress,
) -> None:
    """`tables` are results to include, such as those of a stability check."""
    corpus = project.corpus
    origin = project.corpus.origin
    for number, run in enumerate(project.runs):
        figures.heldout_figure(corpus, run, partial(progress, number / len(project.runs)))
    files = [(file.name, file.encoding, file.checksum) for file in origin.files]
    body = [
        _tag("h1", origin.title),
        _tag("p", f"{record.corpus_summary(corpus)} {record.split_summary(corpus)}"),
        _table([(tr("File"), tr("Encoding"), "SHA-256"), *files]),
        *(_tag("p", note) for note in (*origin.notes, *(reason for _, reason in origin.skipped))),
        _tag("h2", tr("Reading settings")),
        _table(record.labelled(Reading, corpus.settings.values()), header=False),
        _tag("h2", tr("Runs")),
        _table([figures.table_columns(), *map(figures.table_row, project.runs)]),
        *(part for run in project.runs for part in _run_section(project, run)),
        *(_tag("h2", title) + _table(rows) for title, rows in tables),
        _tag("h2", tr("Versions")),
        _table(_versions(), header=False),
    ]
    head = f'<!doctype html><html><head><meta charset="utf-8">{_tag("title", origin.title)}<style>{_STYLE}</style></head>'
    write_text(path, "\n".join([head, "<body>", *body, "</body></html>\n"]))
