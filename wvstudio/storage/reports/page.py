"""One self-contained HTML page with everything needed to check and repeat a project."""

import contextlib
import importlib.metadata
import math
import os
import platform
from collections.abc import Iterable, Sequence
from functools import partial
from html import escape

from wvstudio.analysis import figures
from wvstudio.common import Progress, no_progress, number_text
from wvstudio.i18n import tr
from wvstudio.settings import Reading, Training
from wvstudio.storage.atomic import write_text
from wvstudio.storage.reports import record
from wvstudio.storage.reports.commands import result_command, run_command
from wvstudio.storage.reports.drawings import loss_figure, map_figure
from wvstudio.storage.reports.methods import methods_of
from wvstudio.storage.reports.result_drawings import result_figures
from wvstudio.storage.reports.tables import outdated_notes, tables_of
from wvstudio.training.project import Project
from wvstudio.training.results import AnyResult
from wvstudio.training.run import Run
from wvstudio.version import __version__

_MOST_ROWS = 50  # of one result
_STYLE = (
    "body{font:16px/1.5 sans-serif;max-width:52em;margin:2em auto;padding:0 1em}"
    "table{border-collapse:collapse;margin:1em 0}td,th{border-bottom:1px solid #ccc;"
    "padding:.2em .7em;text-align:left;overflow-wrap:anywhere}pre{background:#f3f3f3;padding:1em;"
    "white-space:pre-wrap}svg{max-width:100%;font-size:12px}figure{margin:1em 0}"
)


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


def _run_section(project: Project, run: Run) -> list[str]:
    parts = [_tag("h2", run.name), _tag("p", record.methods_paragraph(project.corpus, run))]
    parts.append(_table(record.labelled(Training, record.used_settings(run)), header=False))
    parts += [_tag("p", note) for note in (*run.notes, *record.repeat_caveats(run))]
    parts += [_tag("p", tr("To repeat this run:")), _tag("pre", run_command(project, run))]
    if any(each.learns and each.extensions is None for each in (run, *run.parts)):
        unknown = tr(
            "The version that saved this run did not record whether it was trained further. "
            "If it was, the command gives a somewhat different run."
        )
        parts.append(_tag("p", unknown))
    if len(run.curve) > 1 and all(math.isfinite(p.training) for p in run.curve):
        parts.append(loss_figure(run))
    if run.has_vectors:
        vectors = run.embeddings
        listed = [
            word for words in project.word_lists.values() for word in words if word in vectors
        ]
        rows = [
            (word, ", ".join(near for near, _ in vectors.neighbours(word)))
            for word in listed[:50] or vectors.words[:10]
        ]
        parts += [map_figure(run), _table([(tr("Word"), tr("Neighbours")), *rows])]
    return parts


def _result_section(project: Project, result: AnyResult) -> list[str]:
    parts = [_tag("h2", result.name)]
    parts += [_tag("p", note) for note in outdated_notes(project, result)]
    if methods := methods_of(project, result):
        parts.append(_tag("p", methods))
    parts += result_figures(result)
    for table in tables_of(project, result):
        parts += [_tag("h3", table.title), _tag("p", table.about)]
        if table.rows:
            parts.append(_table([table.columns, *table.rows[:_MOST_ROWS]]))
        if len(table.rows) > _MOST_ROWS:
            cut = tr(
                "These are the first {shown} of {total:,} rows. The project has them all.",
                shown=_MOST_ROWS,
                total=len(table.rows),
            )
            parts.append(_tag("p", cut))
    parts += [_tag("p", tr("To repeat this:")), _tag("pre", result_command(project, result))]
    return parts


def _imported_section(project: Project) -> list[str]:
    if not project.imported:
        return []
    rows = [(each.name, each.path, each.checksum) for each in project.imported]
    return [
        _tag("h2", tr("Imported vectors")),
        _table([(tr("Name"), tr("File"), "SHA-256"), *rows]),
    ]


def _versions() -> list[tuple[str, str]]:
    versions = [("wvstudio", __version__), ("Python", platform.python_version())]
    for name in ("numpy", "numba", "regex", "rjieba", "chardet"):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            versions.append((name, importlib.metadata.version(name)))
    return [*versions, (tr("System"), f"{platform.system()} {platform.machine()}")]


def write_report(
    project: Project,
    path: str | os.PathLike[str],
    progress: Progress = no_progress,
) -> None:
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
        _table([figures.table_columns(), *map(figures.table_row, project.listed())]),
        *(part for run in project.listed() for part in _run_section(project, run)),
        *_imported_section(project),
        *(part for result in project.results for part in _result_section(project, result)),
        _tag("h2", tr("Versions")),
        _table(_versions(), header=False),
    ]
    head = f'<!doctype html><html><head><meta charset="utf-8">{_tag("title", origin.title)}<style>{_STYLE}</style></head>'
    write_text(path, "\n".join([head, "<body>", *body, "</body></html>\n"]))
