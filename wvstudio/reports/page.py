"""One self-contained HTML page with everything needed to check and repeat a project."""

import contextlib
import importlib.metadata
import os
import platform
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from wvstudio.actions import asking, record, run_selection
from wvstudio.actions.exporting import check_target
from wvstudio.analysis import loss_charts, metrics
from wvstudio.analysis.run_table import run_table
from wvstudio.analysis.vectors import lookup
from wvstudio.analysis.vectors.projection import pca
from wvstudio.charts import Chart, LazyRows, Quotation, ResultTable, Series, formatted
from wvstudio.common import Progress, no_progress, number_text, resource
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, join_sentences, tr
from wvstudio.kinds.catalogue import command_of, kind_of, methods_of
from wvstudio.reports.commands import document_commands, training_command
from wvstudio.reports.privacy import name_remover
from wvstudio.reports.svg import figure
from wvstudio.settings import Reading, Training
from wvstudio.storage.atomic import write_text
from wvstudio.storage.file_names import CommandPaths, with_short_names
from wvstudio.text.sources.files import file_name
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.project import ProjectData
from wvstudio.training.results import AnyResult
from wvstudio.training.run import RunRecord, shown_kind
from wvstudio.version import __version__

_MOST_ROWS = 50  # of one table of findings
_ANSWERS = 8  # from each run
_LIBRARIES = ("numpy", "numba", "regex", "rjieba", "chardet", "sentencex", "icu4py", "py3langid")
_JOINED_GROUP = re.compile("“.*?” → “(.*?)”")


@dataclass(frozen=True)
class _Text:
    tag: str
    text: object


@dataclass(frozen=True)
class _Table:
    columns: Sequence[str]  # empty for no header
    rows: Sequence[Sequence[object]]

    @property
    def lines(self) -> Sequence[Sequence[object]]:
        """Without a header it lists settings, and each keeps its own digits."""
        return [self.columns, *formatted(self.columns, self.rows)] if self.columns else self.rows

    @property
    def numeric(self) -> set[int]:
        """The columns that are aligned to the right."""
        return {n for row in self.rows for n, cell in enumerate(row) if not isinstance(cell, str)}


_Part = _Text | _Table | str  # a string is a finished drawing


def _findings(table: ResultTable, charts: Sequence[Chart] = ()) -> Iterator[_Part]:
    if table.rows or table.about:
        yield from (_Text("h4", table.title), _Text("p", table.about))
    yield from map(figure, charts)
    yield _Table(table.columns, table.rows[:_MOST_ROWS])
    if len(table.rows) > _MOST_ROWS:
        cut = tr(
            "These are the first {shown} of {total:,} rows. The project has them all.",
            shown=_MOST_ROWS,
            total=len(table.rows),
        )
        yield _Text("p", cut)


def _result(project: ProjectData, result: AnyResult) -> Iterator[_Part]:
    kind = kind_of(result)
    yield _Text("h3", result.name)
    yield from (_Text("p", note) for note in project.outdated_notes(result))
    first, *others = kind.tables(project, result)
    yield from _findings(first, kind.charts(project, result))
    for table in others:
        yield from _findings(table)
    yield _Text("p", methods_of(project, result))


def _typed(project: ProjectData, name: str) -> str:
    """What the window saved of the user's choices."""
    value = project.view.get(name)
    return value.strip() if isinstance(value, str) else ""


def _question(project: ProjectData) -> Iterator[_Part]:
    """Its answers, as the window shows them."""
    if not (question := _typed(project, "question")):
        return
    view = project.view
    try:
        found = asking.predict(
            project.corpus,
            run_selection.answering_runs(project, None),
            question,
            both_sides=lambda asked: bool(
                view.get("both_sides_if_words_follow", True)
                if asked.words_follow
                else view.get("both_sides_otherwise")
            ),
        )
    except StudioError:  # no run answers, or the question was left half typed
        return
    rank = "lift" if _typed(project, "rank") == "lift" else "probability"
    rows = []
    for answer in found.answers:
        best = answer.best(_ANSWERS, rank) if len(answer.values) else []
        words = ", ".join(f"{word} ({value:.2g})" for word, value in best)
        rows.append((answer.run.name, join_sentences(words, *answer.remarks)))
    yield from (_Text("h3", question), _Table([tr("Run"), tr("Answers")], rows))


def _words(project: ProjectData) -> Iterator[_Part]:
    """The neighbours of the picked word and of the lists' words, and a map of the lists."""
    picked = _typed(project, "picked")
    lists = ({f"“{picked}”": [picked]} if picked else {}) | project.word_lists
    sources: list[RunRecord | ImportedVectors] = [*project.imported]
    sources += [run for run in project.runs if run.has_vectors]
    current = _typed(project, "current")
    if not lists or not sources:
        return
    try:
        source = next((each for each in sources if each.name == current), sources[-1])
        kind = shown_kind(source, _typed(project, "vectors"))
        space = run_selection.space_of(project, source, kind)
    except StudioError as error:  # an imported file is gone
        yield _Text("p", error)
        return

    def row(words: list[str], index: int) -> tuple[str, str]:
        word = words[index]
        try:
            near = lookup.neighbours(space, lookup.look_up(space, word), 10, 0)
        except StudioError as error:
            return word, str(error)
        return word, ", ".join(each for each, _ in near)

    yield _Text("h3", tr("Your words in {run}", run=space.name))
    yield from (_Text("p", note) for note in record.borrowing_notes(source, kind))
    yield from map(figure, _map_of_lists(space.embeddings, project.word_lists))
    for name, words in lists.items():
        rows = LazyRows(len(words), partial(row, words))
        yield from _findings(ResultTable(name, "", [tr("Word"), tr("Neighbours")], rows))


def _map_of_lists(vectors: Embeddings, lists: dict[str, list[str]]) -> Iterator[Chart]:
    known = {name: [word for word in words if word in vectors] for name, words in lists.items()}
    rows = [vectors.index(word) for words in known.values() for word in words]
    if len(set(rows)) < 3:
        return
    points = np.split(pca(vectors.vectors[rows])[0], np.cumsum(list(map(len, known.values()))))
    series = [
        Series(name, points[n][:, 0], points[n][:, 1], n, dots=True, joined=False, labels=words)
        for n, (name, words) in enumerate(known.items())
    ]
    yield Chart(tr("Your word lists, by PCA"), series, has_axes=False)


def _table_of_runs(wholes: Sequence[RunRecord], baseline: RunRecord) -> Iterator[_Part]:
    if not wholes:
        return
    table = run_table(wholes, baseline)
    yield _Text("p", table.about)
    yield _Table(table.columns, table.rows)
    chart = loss_charts.blank_chart({run: n for n, run in enumerate(wholes)}, baseline)
    if chart.series:
        yield figure(chart)


def _run_details(project: ProjectData, run: RunRecord, paths: CommandPaths) -> Iterator[_Part]:
    yield _Text("h3", run.name)
    yield _Text("p", record.methods_paragraph(project.corpus, run))
    yield _Table([], record.labelled(Training, record.used_settings(run)))
    if len(run.curve) > 1:
        yield figure(loss_charts.training_chart({run: 0}, run))
    yield from (_Text("p", note) for note in (*run.notes, *record.repeat_caveats(run)))
    yield _Text("p", tr("To repeat this run:"))
    yield _Text("pre", training_command(project, run, paths))
    if any(each.learns and each.extensions is None for each in (run, *run.parts)):
        unknown = tr(
            "The version that saved this run did not record whether it was trained further. "
            "If it was, the command gives a somewhat different run."
        )
        yield _Text("p", unknown)


def _text_details(project: ProjectData, paths: CommandPaths) -> Iterator[_Part]:
    corpus = project.corpus
    origin = with_short_names(corpus).origin
    files = [(file.name, file.encoding, file.checksum) for file in origin.files]
    yield _Text("p", record.split_summary(corpus))
    yield _Table([tr("File"), tr("Encoding"), "SHA-256"], files)
    for note in origin.notes:
        # Format 2 noted joined spellings in any column, and that may hold people's names.
        if set(corpus.groups).issuperset(_JOINED_GROUP.findall(note)):
            yield _Text("p", note)
    yield from (_Text("p", reason) for _, reason in origin.skipped)
    if corpus.edits:
        yield _Text("p", tr("After reading, the documents were given their columns by:"))
        yield _Text("pre", document_commands(project, paths))
    yield _Text("h3", tr("Reading settings"))
    yield _Table([], record.labelled(Reading, corpus.settings.values()))
    if rows := [(each.name, file_name(each.path), each.checksum) for each in project.imported]:
        yield _Text("h3", tr("Imported vectors"))
        yield _Table([tr("Name"), tr("File"), "SHA-256"], rows)


def _where_commands_run(project: ProjectData, paths: CommandPaths) -> list[_Part]:
    if not project.runs and not project.results:
        return []
    if project.path:
        sentence = tr(
            "Run the commands below in the folder that holds {project}.", project=paths.project
        )
    else:
        sentence = tr(
            "Run the commands below in the folder that holds this report, with the project saved there as {project}.",
            project=paths.project,
        )
    if paths.to_copy:
        sentence = join_sentences(
            sentence, tr("Copy these files there first: {files}.", files=join_list(paths.to_copy))
        )
    return [_Text("p", sentence)]


def _versions() -> list[tuple[str, str]]:
    versions = [("wvstudio", __version__), ("Python", platform.python_version())]
    for name in _LIBRARIES:
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            versions.append((name, importlib.metadata.version(name)))
    return [*versions, (tr("System"), f"{platform.system()} {platform.machine()}")]


def write_report(
    project: ProjectData,
    path: str | os.PathLike[str],
    progress: Progress = no_progress,
    *,
    force: bool = False,
) -> None:
    import jinja2

    check_target(project, path, force=force)
    corpus = project.corpus
    parts = {part for run in project.runs for part in project.parts_of(run)}
    wholes = [run for run in project.runs if run not in parts]
    metrics.score_all(corpus, wholes, progress)
    results = [kind_of(each).redacted(project, each) for each in project.results]

    paths = CommandPaths(project, os.path.dirname(project.path or os.path.abspath(path)))
    commands = [part for run in wholes for part in _run_details(project, run, paths)]
    for result in results:
        if command := command_of(project, result, paths):
            commands += [_Text("h3", result.name), _Text("pre", command)]
    sections = {  # an empty one is left out
        tr("Results"): [part for each in results for part in _result(project, each)],
        tr("Questions"): [*_question(project), *_words(project)],
        tr("Runs"): list(_table_of_runs(wholes, metrics.unigram_baseline(corpus))),
        tr("Text"): list(_text_details(project, paths)),
        tr("Settings and commands"): [*_where_commands_run(project, paths), *commands],
        tr("Versions"): [_Table([], _versions())],
    }
    without_names = name_remover(project)
    environment = jinja2.Environment(autoescape=True)
    environment.filters["text"] = lambda cell: (
        cell if isinstance(cell, Quotation) else without_names(number_text(cell))
    )
    page = environment.from_string(resource("report.html").read_text("utf-8")).render(
        title=with_short_names(corpus).origin.title,
        summary=record.corpus_summary(corpus),
        sections=sections,
    )
    write_text(path, page)
