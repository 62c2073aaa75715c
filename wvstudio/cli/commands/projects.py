"""Commands that describe a text or a project, and bring files into it or out of it."""

import contextlib
from argparse import Namespace
from dataclasses import asdict

from wvstudio.actions import record
from wvstudio.actions.importing import ImportRequest
from wvstudio.actions.resuming import find_unsaved_work
from wvstudio.actions.saving import Checkpointer, saving_model_work
from wvstudio.analysis import metrics
from wvstudio.analysis.run_table import run_table
from wvstudio.cli.commands import documents, opening, texts
from wvstudio.cli.console import Output, progress_bar, table, warn
from wvstudio.cli.declaring import Commands
from wvstudio.cli.options import add_settings
from wvstudio.common import shell_word
from wvstudio.reports.page import write_report
from wvstudio.settings import Reading
from wvstudio.storage.project.file import open_project
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.columns import typed_columns
from wvstudio.text.documents.name_columns import suggest_pattern
from wvstudio.text.reading.review import found_names


def inspect(arguments: Namespace) -> Output:
    """Count a text's sentences and words."""
    if texts.names_a_project(arguments):
        texts.refuse_reading_flags(arguments)
        corpus = open_project(arguments.texts[0]).corpus
    else:
        corpus = texts.read_texts(arguments)
    vocabulary = corpus.vocabulary
    top = [
        [vocabulary.words[i], int(vocabulary.text_counts[i])]
        for i in vocabulary.commonest(arguments.top or None)
    ]
    encodings = {file.name: file.encoding for file in corpus.origin.files}
    value = {
        "documents": len(corpus.document_names),
        "sentences": corpus.sentence_count,
        "tokens": corpus.word_count,
        "types": corpus.type_count,
        "encodings": encodings,
        "language": corpus.language or None,
        "top": top,
        "groups": corpus.groups,
        "skipped": dict(corpus.origin.skipped),
        "columns": {name: column.type for name, column in typed_columns(corpus).items()},
    }
    lines = [
        record.corpus_summary(corpus),
        record.split_summary(corpus),
        f"Language: {corpus.language or 'not identified'}.",
        *_about_columns(corpus),
        table(encodings.items()),
        "",
        table(top),
    ]
    if names := found_names(corpus)[: arguments.top or None]:
        value["names"] = [asdict(name) for name in names]
        rows = [(n.word, n.count, n.before, " ".join(list(n.taken_from)[:5])) for n in names]
        lines += ["", table([("name", "count", "before", "taken from"), *rows])]
    return Output(value, "\n".join(lines))


def _about_columns(corpus: Corpus) -> list[str]:
    lines = []
    if columns := typed_columns(corpus).values():
        lines.append(f"Columns: {', '.join(f'{each.name} ({each.type})' for each in columns)}.")
    if not corpus.edits and (pattern := suggest_pattern(corpus)):
        lines.append(f"The file names would give columns with --name-columns {shell_word(pattern)}")
    return lines


def runs(arguments: Namespace) -> Output:
    """List a project's runs with their held-out figures."""
    project = open_project(arguments.project)
    scored = [
        run for run in project.listed() if run.predictor.asks_pretrained or not arguments.json
    ]
    with progress_bar("measuring") as bar, saving_model_work(project, bar, warn) as progress:
        metrics.score_all(project.corpus, scored, progress)
    values = []
    for run in project.runs:
        metric = metrics.heldout_metric(project.corpus, run)
        values.append({
            "run": run.name, "model": run.settings.model, "status": run.status,
            "settings": record.used_settings(run), "heldout": metric and asdict(metric),
            "parameters": run.predictor.parameter_count(), "seconds": run.seconds,
        })  # fmt: skip
    if waiting := find_unsaved_work(project).names:
        warn(
            f"Checkpoints hold {', '.join(waiting)}. Go on with “wvstudio train {shell_word(arguments.project)} --resume”."
        )
    if arguments.json:
        return Output(values, "")
    shown = run_table(scored, metrics.unigram_baseline(project.corpus))
    lines = [shown.about, table([shown.columns, *shown.rows])]
    lines += [f"{each.name}: imported from {each.path}" for each in project.imported]
    return Output(values, "\n".join(lines))


def import_(arguments: Namespace) -> Output:
    """Add a vector file to a project."""
    project = open_project(arguments.project)
    request = ImportRequest(arguments.file, arguments.name, arguments.limit, arguments.force)
    with contextlib.closing(Checkpointer(project, arguments.project)) as checkpointer:
        vectors = opening.add_vectors(project, request)
        checkpointer.save()
    name = project.name_of(vectors)
    words = len(vectors.embeddings or ())
    text = f"Added {words:,} vectors as {name}."
    if not vectors.is_stored:
        text += f" They are large, so the project refers to {vectors.path}: keep that file."
    return Output({"name": name, "words": words, "stored": vectors.is_stored}, text)


def report(arguments: Namespace) -> Output:
    """Write a project's record as one HTML page."""
    project = open_project(arguments.project)
    with progress_bar("measuring") as bar, saving_model_work(project, bar, warn) as progress:
        write_report(project, arguments.out, progress, force=arguments.force)
    return Output({"files": [arguments.out]}, f"Wrote {arguments.out}.")


def add_commands(commands: Commands) -> None:
    each = commands.add(inspect, "--top")
    texts.add_texts(each)
    each.set_defaults(top=20)
    documents.add_column_flags(each)
    add_settings(each, Reading)
    commands.add(runs, "project")
    commands.add(report, "project out --force")
    commands.add(import_, "project file --name --force --limit")
