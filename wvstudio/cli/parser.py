"""The commands and their arguments."""

import argparse
from collections.abc import Callable
from typing import Any, NoReturn

from wvstudio.actions.saving import CHECKPOINT_SECONDS
from wvstudio.analysis.asking.hits import SORTS
from wvstudio.analysis.asking.questions import RANKS
from wvstudio.analysis.research.choosing_n import ADD_K
from wvstudio.analysis.research.repeats import MOST_REPEATS
from wvstudio.analysis.research.stability import REPEATS, RESAMPLING
from wvstudio.cli.commands import asking, groups, projects, research, training
from wvstudio.cli.console import Output
from wvstudio.cli.options import add_executor_flags, add_settings, at_least
from wvstudio.errors import StudioError
from wvstudio.settings import Reading, Training
from wvstudio.storage.vectors.writers import FORMATS
from wvstudio.text.reading.samples import SAMPLES
from wvstudio.training.run import VECTOR_KINDS
from wvstudio.version import __version__

_TEXTS = "Files or folders, a project, or a sample: " + ", ".join(
    f"sample:{name}" for name in SAMPLES
)
_SHARED: dict[str, dict[str, Any]] = {
    "project": {"metavar": "PROJECT", "help": "A .wvs file."},
    "source": {"metavar": "SOURCE", "help": "A project or a vector file."},
    "texts": {"metavar": "TEXT", "nargs": "+", "help": _TEXTS},
    "--run": {"metavar": "NAME", "help": "The run, or the imported vectors, to use."},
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
    "--by": {
        "metavar": "COLUMN",
        "help": "Group the documents by this column, or by folder or file.",
    },
    "--width": {
        "type": float,
        "metavar": "N",
        "help": "Bin its numbers or dates into periods of N.",
    },
    "--svd": {"action": "store_true", "help": "Count fresh SVD vectors, and use no run."},
    "--seed": {
        "type": at_least(0, 2**32 - 1),
        "default": 1,
        "help": "For shuffling and resampling.",
    },
    "--keep": {"metavar": "NAME", "help": "Store the result in the project, under this name."},
    "--checkpoint-every": {
        "type": float,
        "default": CHECKPOINT_SECONDS,
        "metavar": "SECONDS",
        "help": f"How often unsaved work is copied beside the project; {CHECKPOINT_SECONDS} by default.",
    },
    "--limit": {
        "type": at_least(1),
        "metavar": "N",
        "help": "Use only a vector file's first N words.",
    },
    "--vectors": {
        "choices": list(VECTOR_KINDS),
        "default": "input",
        "help": "Which of a run's vectors.",
    },
}
_OF_VECTORS = "--run --limit --vectors"
_OF_GROUPS = "--by --width --run --svd --seed"
_KEEPING = "--keep --force"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise StudioError(f"{message}. See “{self.prog} --help”.")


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
        handler: Callable[[argparse.Namespace], Output], about: str, names: str
    ) -> argparse.ArgumentParser:
        each = choices.add_parser(
            handler.__name__.rstrip("_"), help=about, description=about, allow_abbrev=False
        )
        each.set_defaults(handler=handler)
        for name in names.split():
            each.add_argument(name, **_SHARED.get(name, {"metavar": name.upper()}))
        each.add_argument(
            "--json", action="store_true", default=argparse.SUPPRESS, help="Print one JSON value."
        )
        return each

    each = command(projects.inspect, "Count a text's sentences and words.", "texts --top")
    each.set_defaults(top=20)
    add_settings(each, Reading)

    each = command(
        training.train,
        "Train a model on a text, or add a run to a project.",
        "texts --name --force --run --group --checkpoint-every",
    )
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

    command(projects.runs, "List a project's runs with their held-out figures.", "project")
    each = command(
        asking.predict,
        "Fill the blank in a sentence such as “i ___ you”.",
        "project question --run --top",
    )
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
    each = command(
        research.gaps, "Score all runs on filling the same blanks.", f"project {_KEEPING}"
    )
    each.add_argument(
        "other_text", nargs="?", default="", metavar="TEXT", help="By default the held-out text."
    )
    each.add_argument("--encoding", help="That text's encoding; detected by default.")
    command(
        asking.around,
        "The words that skip-gram expects around a word.",
        "project word --run --top",
    )
    command(
        asking.contexts,
        "A word's strongest contexts, from SVD's counts.",
        "project word --run --top",
    )
    command(asking.score, "The probability of a sentence, word by word.", "project sentence --run")
    each = command(
        asking.step,
        "Train a copy of a run on a sentence, and show each step.",
        "project sentence --run",
    )
    each.add_argument(
        "--learning-rate", type=float, help="The learning rate; the run's first by default."
    )
    each = command(asking.perplexity, "The perplexity of another text.", "project text --run")
    each.add_argument("--encoding", help="That text's encoding; detected by default.")
    each = command(
        training.mix, "Add a mixture of two runs.", "project first second --name --force"
    )
    each.add_argument(
        "--weight", type=float, help="The first run's share; fitted on held-out text by default."
    )

    each = command(asking.generate, "Generate sentences.", "project --run")
    each.add_argument("opening", nargs="?", default="", metavar="WORDS", help="The first words.")
    each.add_argument("--count", type=at_least(1, 100_000), default=5, help="How many sentences.")
    each.add_argument(
        "--temperature", type=float, default=1.0, help="Lower is safer, higher is wilder."
    )
    each.add_argument("--seed", type=at_least(0, 2**32 - 1), default=1)

    each = command(
        asking.neighbours,
        "The nearest words to a word or a phrase, by cosine.",
        f"source word --top {_OF_VECTORS}",
    )
    each.add_argument("--min-count", type=at_least(0), default=0, help="Leave out rarer words.")
    command(
        asking.moved,
        "The words that a text moved furthest from their start.",
        "project --run --top",
    )
    command(asking.analogy, "A is to B as C is to what?", f"source a b c --top {_OF_VECTORS}")
    command(
        research.evaluate,
        "Score vectors on a similarity or analogy file.",
        f"source test {_OF_VECTORS} {_KEEPING}",
    )
    each = command(
        projects.export,
        "Write vectors, or an n-gram model as ARPA.",
        f"source out {_OF_VECTORS} --force",
    )
    each.add_argument(
        "--format", choices=[*FORMATS, "arpa"], help="Taken from OUT's suffix by default."
    )
    command(projects.report, "Write a project's record as one HTML page.", "project out --force")

    each = command(
        research.stability,
        "Which of a word's neighbours survive retraining.",
        f"project word --run {_KEEPING}",
    )
    each.add_argument(
        "--against", default="", metavar="WORDS", help="Look at these, not the neighbours."
    )
    each.add_argument("--repeats", type=at_least(2, MOST_REPEATS), default=REPEATS)
    each.add_argument("--resample", choices=list(RESAMPLING), default="documents")
    add_executor_flags(each)
    about = "The words whose use differs most between two runs, groups or vector files."
    add_executor_flags(
        command(research.compare, about, f"project first second --top {_OF_GROUPS} {_KEEPING}")
    )
    each = command(
        groups.trend,
        "A word's use over time, or the words that changed most.",
        f"project --top {_OF_GROUPS} {_KEEPING}",
    )
    each.set_defaults(top=None)
    each.add_argument("word", nargs="?", metavar="WORD", help="Without it, all words are ranked.")
    each.add_argument(
        "--against", default="", metavar="WORDS", help="Measure its similarity to these."
    )
    each = command(
        groups.bias,
        "WEAT: whether X leans to A, and Y to B.",
        f"source {_OF_VECTORS} --by --width --seed {_KEEPING}",
    )
    for name in "xyab":
        each.add_argument(
            f"--{name}", required=True, metavar="W,W,…", help="Words, or a saved list's name."
        )
    each.add_argument(
        "--repeats",
        type=at_least(2, MOST_REPEATS),
        default=0,
        help="Retrain on resampled text, for an interval.",
    )
    add_executor_flags(each)
    each = command(
        groups.lines,
        "Every hit of a word, a phrase or a wildcard.",
        f"project phrase --by --width {_KEEPING}",
    )
    each.add_argument(
        "--top", type=at_least(0), default=0, metavar="K", help="Only the first K hits."
    )
    each.add_argument("--group", action="append", help="Only in the documents of this group.")
    each.add_argument(
        "--sort", choices=list(SORTS), default="text", help="By the words before or after."
    )
    each = command(
        research.sweep,
        "Train a run for each value of one or two settings.",
        f"project {_KEEPING} --group --checkpoint-every",
    )
    each.add_argument("--vary", action="extend", nargs="+", required=True, metavar="SETTING=A,B")
    each.add_argument(
        "--test", metavar="FILE", help="Score each run on this similarity or analogy file."
    )
    add_executor_flags(each)
    add_settings(each, Training)
    each = command(
        research.orders, "Perplexity against n, for each smoothing.", f"project {_KEEPING}"
    )
    each.add_argument(
        "--add-k",
        type=float,
        default=ADD_K,
        metavar="K",
        help=f"The k of add-k; {ADD_K} by default.",
    )
    each = command(research.results, "List a project's kept results, or show one.", "project")
    each.add_argument("result", nargs="?", default="", metavar="NAME", help="The result to show.")
    command(
        projects.import_, "Add a vector file to a project.", "project file --name --force --limit"
    )
    return parser, list(choices.choices)
