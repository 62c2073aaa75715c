"""Flags made from the declared settings, and the checks on the other arguments."""

import argparse
from collections.abc import Callable
from typing import Any

from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.kinds.command import Argument
from wvstudio.models.catalogue import trainable
from wvstudio.settings import Reading, Settings, flag


def at_least(low: int, high: int = 10**9) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return whole_number


def details_of(argument: Argument) -> dict[str, Any]:
    """For `add_argument`. A default is left to the request, and words are split by the command."""
    if argument.type is bool:
        return {"action": "store_true", "help": argument.help}
    return {
        "action": "append" if argument.is_repeated else "store",
        "type": {int: at_least(*argument.bounds), float: float}.get(argument.type, str),
        "choices": list(argument.choices) or None,
        "metavar": argument.metavar,
        "help": argument.help,
    }


def _share_or_file(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


def add_settings(parser: argparse.ArgumentParser, kind: type[Settings]) -> None:
    group = parser.add_argument_group("reading text" if kind is Reading else "training")
    for name, spec in kind.specs().items():
        details: dict[str, Any] = {"type": spec.kind, "help": spec.help}
        if spec.kind is bool:
            details = {"action": "store_true", "default": None, "help": spec.help}
        elif name == "same":
            details |= {"type": str, "action": "append", "metavar": "WORD=VARIANT|FILE"}
        elif spec.kind is tuple:
            details |= {"type": str, "metavar": "FILE"}
            group.add_argument(
                f"{flag(name)}-entry", action="append", metavar="WORD", help="One more such word."
            )
        elif spec.choices or name == "model":
            details["choices"] = list(spec.choices or trainable())
        elif name == "heldout":
            details |= {"type": _share_or_file, "metavar": "FRACTION|TEXT"}
        group.add_argument(flag(name), **details)


def given_values(arguments: argparse.Namespace, kind: type[Settings]) -> dict[str, Any]:
    names = [each for name in kind.specs() for each in (name, f"{name}_entry")]
    values = {name: getattr(arguments, name, None) for name in names}
    return {name: value for name, value in values.items() if value is not None}


def add_executor_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=at_least(1, 256), help="Local processes; one for each core by default."
    )
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="Use the Dask cluster at this address."
    )


def executor_of(arguments: argparse.Namespace) -> ExecutorConfig:
    return ExecutorConfig(arguments.jobs, arguments.scheduler)
