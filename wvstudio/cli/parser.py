"""The commands and their arguments."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from wvstudio.actions.concepts import SUGGESTIONS
from wvstudio.actions.saving import CHECKPOINT_SECONDS
from wvstudio.analysis.asking.questions import RANKS
from wvstudio.cli.commands import (
    asking,
    documents,
    fetching,
    lessons,
    lists,
    projects,
    research,
    training,
)
from wvstudio.cli.console import Output
from wvstudio.cli.options import add_executor_flags, add_settings, at_least, details_of
from wvstudio.errors import StudioError
from wvstudio.kinds.catalogue import commands
from wvstudio.kinds.command import SHARED, Command
from wvstudio.settings import Reading, Training, flag
from wvstudio.storage.vectors.writers import FORMATS
from wvstudio.text.reading.samples import SAMPLES
from wvstudio.version import __version__

_TEXTS = "Files or folders, a project, or a sample: " + ", ".join(
    f"sample:{name}" for name in SAMPLES
)
_SHARED: dict[str, dict[str, Any]] = {
    "project": {"metavar": "PROJECT", "help": "A .wvs file."},
    "source": {"metavar": "SOURCE", "help": "A project or a vector file."},
    "texts": {"metavar": "TEXT", "nargs": "+", "help": _TEXTS},
    "--run": details_of(SHARED["run"]),
    "--top": {
        "type": at_least(0),
        "default": 10,
        "metavar": "K",
        "help": "How many words; 0 for all.",
    },
    "--name": {"help": "The name for what is added."},
    "--force": {
        "action": "store_true",
        "help": "Replace a run or result of that name, an existing -o project, or a source file.",
    },
    "--group": {"action": "append", "help": "Train only on the documents of this group."},
    "--where": details_of(SHARED["where"]),
    "--keep": {"metavar": "NAME", "help": "Store the result in the project, under this name."},
    "--checkpoint-every": {
        "type": float,
        "default": CHECKPOINT_SECONDS,
        "metavar": "SECONDS",
        "help": f"How often unsaved work is copied beside the project; {CHECKPOINT_SECONDS} by default.",
    },
    "--limit": details_of(SHARED["limit"]) | {"type": at_least(1)},
    "--vectors": details_of(SHARED["vectors"]) | {"default": "input"},
}
_OF_VECTORS = "--run --limit --vectors"
_KEEPING = "--keep --force"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise StudioError(f"{message}. See “{self.prog} --help”.")


def _add_optional(parser: argparse.ArgumentParser, name: str, **details: Any) -> None:
    """A positional argument that may be left out."""
    parser.add_argument(name, nargs="?", **details)
    parser.set_defaults(optional_positional=name)


def _add_arguments_of(command: Command, parser: argparse.ArgumentParser) -> None:
    for argument in command.arguments:
        details = details_of(argument)
        if argument.name not in command.positional:
            parser.add_argument(flag(argument.keyword), required=argument.is_required, **details)
            continue
        details["metavar"] = argument.metavar or argument.keyword.upper()
        if argument.is_required:
            parser.add_argument(argument.keyword, **details)
        else:
            _add_optional(parser, argument.keyword, **details)
    if command.takes_top:
        parser.add_argument(
            "--top", type=at_least(0), metavar="K", help="How many rows; 0 for all."
        )
    if command.retrains:
        add_executor_flags(parser)
    if command.takes_vector_file and all(each.name != "limit" for each in command.arguments):
        parser.add_argument("--limit", **_SHARED["--limit"])


def build_parser() -> tuple[argparse.ArgumentParser, list[str]]:
    """The parser, and the commands' names."""
    parser = _Parser(
        prog="wvstudio",
        description="Train word models on your own text. Without a command, or with just a file, the window opens.",
        epilog="“wvstudio --self-check” tries the window, training and export on this machine.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"wvstudio {__version__}")
    parser.add_argument("--json", action="store_true", help="Print the result as one JSON value.")
    choices = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(
        handler: Callable[[argparse.Namespace], Output], names: str, name: str = "", about: str = ""
    ) -> argparse.ArgumentParser:
        """By default, the handler gives the name and the description."""
        about = about or handler.__doc__ or ""
        each = choices.add_parser(
            name or handler.__name__.rstrip("_"), help=about, description=about, allow_abbrev=False
        )
        each.set_defaults(handler=handler)
        for argument in names.split():
            each.add_argument(argument, **_SHARED.get(argument, {"metavar": argument.upper()}))
        each.add_argument(
            "--json", action="store_true", default=argparse.SUPPRESS, help="Print one JSON value."
        )
        return each

    each = command(projects.inspect, "texts --top")
    each.set_defaults(top=20)
    documents.add_column_flags(each)
    add_settings(each, Reading)

    each = command(training.train, "texts --name --force --run --group --where --checkpoint-every")
    each.add_argument("-o", "--output", metavar="PROJECT", help="The project to write.")
    each.add_argument("--resume", action="store_true", help="Go on with a stopped or killed run.")
    each.add_argument("--more-epochs", type=at_least(1), metavar="N", help="Train a run further.")
    each.add_argument(
        "--start-from",
        metavar="VECTORS",
        help="Start from this vector file, project or run, and not from random vectors.",
    )

    add_settings(each, Training)
    add_settings(each, Reading)
    documents.add_column_flags(each)

    documents.add_flags(command(documents.documents, "project --where --run --force"))
    each = command(lists.lists, "project --force")
    _add_optional(each, "list", metavar="NAME", help="The list to show or to change.")
    lists.add_flags(each)
    command(lists.grow, "project seeds --run --top").set_defaults(top=SUGGESTIONS)
    command(projects.runs, "project")
    command(fetching.fetch, "project")
    each = command(asking.predict, "project question --run --top")
    sides = each.add_mutually_exclusive_group()
    sides.add_argument(
        "--left-only",
        dest="both_sides",
        action="store_const",
        const=False,
        help="Have n-grams ignore the words after the blank.",
    )
    sides.add_argument(
        "--both-sides",
        action="store_const",
        const=True,
        help="Have n-grams read the right side even if it is only the sentence's end.",
    )
    each.add_argument("--parts", action="store_true", help="Have Recommended's parts answer too.")
    each.add_argument(
        "--rank",
        choices=list(RANKS),
        default="probability",
        help="Lift puts first the words that the context favours most.",
    )
    command(asking.around, "project word --run --top")
    command(asking.contexts, "project word --run --top")
    command(asking.score, "project sentence --run")
    each = command(asking.step, "project sentence --run")
    each.add_argument(
        "--learning-rate", type=float, help="The learning rate; the run's first by default."
    )
    each = command(asking.perplexity, "project text --run")
    each.add_argument("--encoding", help="That text's encoding; detected by default.")
    each = command(training.mix, "project first second --name --force")
    each.add_argument(
        "--weight", type=float, help="The first run's share; fitted on held-out text by default."
    )

    each = command(asking.generate, "project --run")
    _add_optional(each, "opening", default="", metavar="WORDS", help="The first words.")
    each.add_argument("--count", type=at_least(1, 100_000), default=5, help="How many sentences.")
    each.add_argument(
        "--temperature", type=float, default=1.0, help="Lower is safer, higher is wilder."
    )
    each.add_argument("--seed", type=at_least(0, 2**32 - 1), default=1)

    each = command(asking.neighbours, f"source word --top {_OF_VECTORS}")
    each.add_argument("--min-count", type=at_least(0), default=0, help="Leave out rarer words.")
    command(asking.moved, "project --run --top")
    command(asking.analogy, f"source a b c --top {_OF_VECTORS}")
    each = command(projects.export, f"source out {_OF_VECTORS} --force")
    each.add_argument(
        "--format", choices=[*FORMATS, "arpa"], help="Taken from OUT's suffix by default."
    )
    command(projects.report, "project out --force")

    for analysis in commands().values():
        handler = partial(research.analyse, analysis)
        source = "source" if analysis.takes_vector_file else "project"
        each = command(handler, f"{source} {_KEEPING}", analysis.name, analysis.help)
        _add_arguments_of(analysis, each)
    each = command(research.sweep, f"project {_KEEPING} --group --where --checkpoint-every")
    each.add_argument("--vary", action="extend", nargs="+", required=True, metavar="SETTING=A,B")
    each.add_argument(
        "--test", metavar="FILE", help="Score each run on this similarity or analogy file."
    )
    add_executor_flags(each)
    add_settings(each, Training)
    each = command(research.results, "project")
    _add_optional(each, "result", metavar="NAME", help="The result to show.")
    command(projects.import_, "project file --name --force --limit")
    each = command(lessons.lesson, "")
    _add_optional(each, "file", metavar="FILE", help="A lesson file.")
    lessons.add_flags(each)
    return parser, list(choices.choices)
