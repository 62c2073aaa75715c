"""`documents`: the table of documents, and the changes to it."""

import contextlib
from argparse import ArgumentParser, Namespace
from functools import partial

from wvstudio.actions import concepts
from wvstudio.actions import documents as actions
from wvstudio.actions.saving import save_uninterrupted
from wvstudio.analysis.asking.hits import describe_missing
from wvstudio.charts import LazyRows, ResultTable
from wvstudio.cli.console import Output, progress_bar, table_text, warn
from wvstudio.cli.declaring import Commands
from wvstudio.cli.options import at_least
from wvstudio.common import no_progress
from wvstudio.storage.project.file import open_project
from wvstudio.text.documents.dates import DATE_ORDERS
from wvstudio.text.documents.table import DocumentTable

_PRINTED_ROWS = 50
_PRINTED_CHARACTERS = 40  # of a cell


def add_column_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("documents")
    group.add_argument(
        "--name-columns",
        metavar="PATTERN",
        help="Make columns of the file names, as in “{country}_{session}_{year}”, or “auto”.",
    )
    group.add_argument("--columns-from", metavar="TABLE", help="Add this table's columns.")
    group.add_argument(
        "--join",
        action="append",
        metavar="OURS=THEIRS",
        help="Match its rows by these columns; guessed if left out.",
    )
    group.add_argument(
        "--chapters", action="store_true", default=None, help="Make each chapter a document."
    )
    group.add_argument(
        "--slices",
        type=at_least(2, actions.MOST_SLICES),
        metavar="N",
        help="Divide each document into N equal ones.",
    )
    group.add_argument(
        "--date-order", choices=list(DATE_ORDERS), help="For dates such as 03/04/2023."
    )


def _add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--sort", default="", metavar="COLUMN", help="By reading order otherwise.")
    parser.add_argument("--descending", action="store_true", help="The largest first.")
    parser.add_argument(
        "--top",
        type=at_least(0),
        metavar="K",
        help=f"How many rows; 0 for all. By default {_PRINTED_ROWS}, and all with --json.",
    )
    parser.add_argument("--csv", metavar="FILE", help="Write all the selected rows there.")
    parser.add_argument(
        "--score", metavar="WORDS", help="Add each one's hits of this concept, and its score on it."
    )
    parser.add_argument("--read", type=at_least(0), metavar="ID", help="Print that document.")
    parser.add_argument(
        "--label", metavar="COLUMN=VALUE", help="Give the selected documents this value."
    )
    parser.add_argument(
        "--drop-column", action="append", metavar="COLUMN", help="Remove a column that you added."
    )
    parser.add_argument("--whole-books", action="store_true", help="Undo --chapters or --slices.")
    add_column_flags(parser)


def documents(arguments: Namespace) -> Output:
    """List, export, label or divide a project's documents."""
    project = open_project(arguments.project)
    edit = actions.edit_from(vars(arguments))
    corpus, notes = actions.edit_documents(project.corpus, edit)
    # A slip in these must not leave the project half changed.
    where = arguments.where or ()
    with progress_bar("scoring") if arguments.score else contextlib.nullcontext(no_progress) as bar:
        scores = concepts.score_if_asked(project, corpus, arguments.score, arguments.run, bar)
    table = DocumentTable.of(
        corpus,
        where,
        arguments.sort,
        descending=arguments.descending,
        measures=scores.columns if scores else None,
    )
    text = None if arguments.read is None else actions.document_text(corpus, arguments.read)
    if arguments.csv:
        actions.export_table(project, table, arguments.csv, force=arguments.force)
    if edit:
        notes += actions.change_documents(project, corpus)
        save_uninterrupted(project, arguments.project)
    warn(*notes, *(f"{doubt} (--date-order)" for doubt in actions.date_doubts(corpus)))
    if text is not None:
        return Output({"id": arguments.read, "text": text}, text)
    summary = table.summary()
    if scores:
        summary += " " + concepts.describe_scores(scores)
    if arguments.json:
        warn(*describe_missing(scores.tally if scores else None))
        return Output([table.record(n) for n in range(len(table))[: arguments.top or None]], "")
    if arguments.csv:
        return Output(None, f"{summary} Wrote {arguments.csv}.")
    rows = LazyRows(len(table), partial(_cells, table))
    shown = ResultTable("", summary, table.header, rows)
    return Output(
        None, table_text(shown, _PRINTED_ROWS if arguments.top is None else arguments.top)
    )


def _cells(table: DocumentTable, index: int) -> list[object]:
    cells = zip(table.header, table.row(index), strict=True)
    return [cell if name in table.measures else _short(cell) for name, cell in cells]


def _short(cell: object) -> str:
    """As text, or a year would be printed as 1,946."""
    text = " ".join(str(cell).split())
    return text if len(text) <= _PRINTED_CHARACTERS else text[: _PRINTED_CHARACTERS - 1] + "…"


def add_commands(commands: Commands) -> None:
    _add_flags(commands.add(documents, "project --where --run --force"))
