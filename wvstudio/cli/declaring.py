"""How a file of `commands/` declares its commands, and the arguments that several of them have."""

import argparse
from collections.abc import Callable
from typing import Any

from wvstudio.cli.console import Output
from wvstudio.cli.options import at_least, details_of
from wvstudio.kinds.command import SHARED

_COMMON: dict[str, dict[str, Any]] = {
    "project": {"metavar": "PROJECT", "help": "A .wvs file."},
    "source": {"metavar": "SOURCE", "help": "A project or a vector file."},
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
    "--limit": details_of(SHARED["limit"]) | {"type": at_least(1)},
    "--vectors": details_of(SHARED["vectors"]) | {"default": "input"},
}


class Commands:
    def __init__(self, parser: argparse.ArgumentParser) -> None:
        self._choices = parser.add_subparsers(metavar="COMMAND", required=True)

    @property
    def names(self) -> list[str]:
        return list(self._choices.choices)

    def add(
        self,
        handler: Callable[[argparse.Namespace], Output],
        names: str,
        name: str = "",
        about: str = "",
    ) -> argparse.ArgumentParser:
        """By default, the handler gives the name and the description."""
        about = about or handler.__doc__ or ""
        each = self._choices.add_parser(
            name or handler.__name__.rstrip("_"), help=about, description=about, allow_abbrev=False
        )
        each.set_defaults(handler=handler)
        for argument in names.split():
            add_common(each, argument)
        each.add_argument(
            "--json", action="store_true", default=argparse.SUPPRESS, help="Print one JSON value."
        )
        return each


def add_common(parser: argparse.ArgumentParser, name: str) -> None:
    parser.add_argument(name, **_COMMON.get(name, {"metavar": name.upper()}))


def add_optional(parser: argparse.ArgumentParser, name: str, **details: Any) -> None:
    """A positional argument that may be left out."""
    parser.add_argument(name, nargs="?", **details)
    parser.set_defaults(optional_positional=name)
