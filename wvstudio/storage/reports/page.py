"""One self-contained HTML page with everything needed to check and repeat a project."""

import contextlib
import importlib.metadata
import math
import os
import platform
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from wvstudio.analysis import metrics
from wvstudio.common import Progress, no_progress, number_text, resource
from wvstudio.i18n import tr
from wvstudio.settings import Reading, Training
from wvstudio.storage.atomic import write_text
from wvstudio.storage.reports import record
from wvstudio.storage.reports.commands import result_command, training_command
from wvstudio.storage.reports.drawings import loss_figure, map_figure
from wvstudio.storage.reports.file_names import CommandPaths, with_short_names
from wvstudio.storage.reports.methods import methods_of
from wvstudio.storage.reports.older_labels import as_reported, reported_notes
from wvstudio.storage.reports.result_drawings import result_figures
from wvstudio.storage.reports.tables import outdated_notes, tables_of
from wvstudio.text.sources.files import file_name
from wvstudio.training.project import ProjectData
from wvstudio.training.results import AnyResult
from wvstudio.training.run import RunRecord
from wvstudio.version import __version__

_MOST_ROWS = 50  # of one result


@dataclass(frozen=True)
class _Text:
    tag: str
    text: object


@dataclass(frozen=True)
class _Table:
    rows: Iterable[Sequence[object]]
    has_header: bool = True


_Part = _Text | _Table | str  # a string is a finished drawing


def _run_section(project: ProjectData, run: RunRecord, paths: CommandPaths) -> list[_Part]:
    parts: list[_Part] = [
        _Text("h2", run.name),
        _Text("p", record.methods_paragraph(project.corpus, run)),
    ]
    parts.append(_Table(record.labelled(Training, record.used_settings(run)), has_header=False))
    parts += [_Text("p", note) for note in (*run.notes, *record.repeat_caveats(run))]
    parts += [
        _Text("p", tr("To repeat this run:")),
        _Text("pre", training_command(project, run, paths)),
    ]
    if any(each.learns and each.extensions is None for each in (run, *run.parts)):
        unknown = tr(
            "The version that saved this run did not record whether it was trained further. "
            "If it was, the command gives a somewhat different run."
        )
        parts.append(_Text("p", unknown))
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
        parts += [map_figure(run), _Table([(tr("Word"), tr("Neighbours")), *rows])]
    return parts


def _result_section(project: ProjectData, result: AnyResult, paths: CommandPaths) -> list[_Part]:
    result = as_reported(project.corpus, result)
    parts: list[_Part] = [_Text("h2", result.name)]
    parts += [_Text("p", note) for note in outdated_notes(project, result)]
    if methods := methods_of(project, result):
        parts.append(_Text("p", methods))
    parts += result_figures(result)
    for table in tables_of(project, result):
        parts += [_Text("h3", table.title), _Text("p", table.about)]
        if table.rows:
            parts.append(_Table([table.columns, *table.rows[:_MOST_ROWS]]))
        if len(table.rows) > _MOST_ROWS:
            cut = tr(
                "These are the first {shown} of {total:,} rows. The project has them all.",
                shown=_MOST_ROWS,
                total=len(table.rows),
            )
            parts.append(_Text("p", cut))
    parts += [
        _Text("p", tr("To repeat this:")),
        _Text("pre", result_command(project, result, paths)),
    ]
    return parts


def _table_of_runs(project: ProjectData) -> list[_Part]:
    rows = [metrics.table_row(run) for run in project.listed()]
    return [_Text("h2", tr("Runs")), _Table([metrics.table_columns(), *rows])] if rows else []


def _imported_section(project: ProjectData) -> list[_Part]:
    if not project.imported:
        return []
    rows = [(each.name, file_name(each.path), each.checksum) for each in project.imported]
    return [
        _Text("h2", tr("Imported vectors")),
        _Table([(tr("Name"), tr("File"), "SHA-256"), *rows]),
    ]


def _where_commands_run(project: ProjectData, paths: CommandPaths) -> list[_Part]:
    if not project.runs and not project.results:
        return []
    if project.path:
        told = tr(
            "Run the commands below in the folder that holds {project}.", project=paths.project
        )
    else:
        told = tr(
            "Run the commands below in the folder that holds this report, with the project saved there as {project}.",
            project=paths.project,
        )
    if paths.to_copy:
        told += " " + tr("Copy these files there first: {files}.", files=", ".join(paths.to_copy))
    return [_Text("p", told)]


def _versions() -> list[tuple[str, str]]:
    versions = [("wvstudio", __version__), ("Python", platform.python_version())]
    for name in (
        "numpy",
        "numba",
        "regex",
        "rjieba",
        "chardet",
        "sentencex",
        "icu4py",
        "py3langid",
    ):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            versions.append((name, importlib.metadata.version(name)))
    return [*versions, (tr("System"), f"{platform.system()} {platform.machine()}")]


def write_report(
    project: ProjectData,
    path: str | os.PathLike[str],
    progress: Progress = no_progress,
) -> None:
    import jinja2

    corpus = project.corpus
    origin = with_short_names(corpus).origin
    for number, run in enumerate(project.runs):
        metrics.heldout_metric(corpus, run, partial(progress, number / len(project.runs)))
    files = [(file.name, file.encoding, file.checksum) for file in origin.files]
    notes = [*reported_notes(corpus, origin.notes), *(reason for _, reason in origin.skipped)]
    paths = CommandPaths(project, os.path.dirname(project.path or os.path.abspath(path)))
    runs = [part for run in project.listed() for part in _run_section(project, run, paths)]
    results = [part for each in project.results for part in _result_section(project, each, paths)]
    body = [
        _Text("h1", origin.title),
        _Text("p", f"{record.corpus_summary(corpus)} {record.split_summary(corpus)}"),
        _Table([(tr("File"), tr("Encoding"), "SHA-256"), *files]),
        *(_Text("p", note) for note in notes),
        _Text("h2", tr("Reading settings")),
        _Table(record.labelled(Reading, corpus.settings.values()), has_header=False),
        *_table_of_runs(project),
        *_where_commands_run(project, paths),
        *runs,
        *_imported_section(project),
        *results,
        _Text("h2", tr("Versions")),
        _Table(_versions(), has_header=False),
    ]
    environment = jinja2.Environment(autoescape=True)
    environment.filters["text"] = number_text
    template = environment.from_string(resource("report.html").read_text("utf-8"))
    write_text(path, template.render(title=origin.title, parts=body))
