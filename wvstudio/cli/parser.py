"""The parser, which imports only the file of the command that is run."""

import argparse
import importlib
from typing import NoReturn

from wvstudio.cli.declaring import Commands
from wvstudio.errors import StudioError
from wvstudio.version import __version__

_FILES = {  # those of commands/, each with what its `add_commands` declares
    "training": ["train", "mix"],
    "projects": ["inspect", "runs", "report", "import"],
    "documents": ["documents"],
    "lists": ["lists", "grow"],
    "fetching": ["fetch"],
    "asking": ["predict", "around", "contexts", "score", "step", "perplexity", "generate", "moved"],
    "vectors": ["neighbours", "analogy", "export"],
    "research": ["sweep", "results"],  # and a command for each kind of result
    "lessons": ["lesson"],
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise StudioError(f"{message}. See “{self.prog} --help”.")


def build_parser(wanted: str = "") -> tuple[argparse.ArgumentParser, list[str]]:
    """The parser, and its commands' names: all of them, unless one file has the `wanted` command."""
    parser = _Parser(
        prog="wvstudio",
        description="Train word models on your own text. Without a command, or with just a file, the window opens.",
        epilog="“wvstudio --self-check” tries the window, training and export on this machine.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"wvstudio {__version__}")
    parser.add_argument("--json", action="store_true", help="Print the result as one JSON value.")
    commands = Commands(parser)
    for file in [file for file, names in _FILES.items() if wanted in names] or _FILES:
        importlib.import_module(f"wvstudio.cli.commands.{file}").add_commands(commands)
    return parser, commands.names
