"""Runs one command, and turns every expected failure into one message and exit code 2."""

import os
import signal
import sys
from argparse import Namespace

from wvstudio.actions import signal_handling
from wvstudio.cli import wildcards
from wvstudio.cli.console import BAD_INPUT, INTERRUPTED, as_json
from wvstudio.cli.parser import build_parser
from wvstudio.cli.streams import prepare_streams
from wvstudio.errors import StudioError, cannot_write, out_of_memory


def files_for_window(arguments: list[str]) -> list[str]:
    """Files that exist are for the window. Anything else gives none, and is the parser's to judge."""
    # A command is one word. Listing them all takes long, and a file's name seldom needs it.
    if arguments[0].isalpha() and arguments[0] in build_parser(arguments[0])[1]:
        return []
    try:
        files = wildcards.expanded(list(map(wildcards.home_expanded, arguments)))
    except StudioError:
        return []
    return files if all(map(os.path.exists, files)) else []


def _parse(arguments: list[str]) -> Namespace:
    first = arguments[0]
    parser, names = build_parser(first)
    if first not in names and not first.startswith("-"):
        missing = next((each for each in arguments if not os.path.exists(each)), first)
        raise StudioError(
            f"“{missing}” is not a command, and no such file exists. The commands are: {', '.join(names)}."
        )
    parsed, extra = parser.parse_known_args(list(map(wildcards.home_expanded, arguments)))
    # Before Python 3.12, an optional positional that follows a flag is left over.
    optional = getattr(parsed, "optional_positional", None)
    if optional and not getattr(parsed, optional) and extra and not extra[0].startswith("-"):
        setattr(parsed, optional, extra.pop(0))
    if extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    if hasattr(parsed, "texts"):
        parsed.texts = wildcards.expanded(parsed.texts)
    return parsed


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:  # such as a full disk behind `>`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again
        raise cannot_write("The output", error) from None


def run_command(arguments: list[str]) -> int:
    prepare_streams()
    try:
        parsed = _parse(arguments)
        # Being told to end is then like Ctrl-C: workers are closed, and no half file is left.
        with signal_handling.handling(signal_handling.ending_signals(), signal.default_int_handler):
            result = parsed.handler(parsed)
        _print(as_json(result.value) if parsed.json else result.text)
    except (StudioError, MemoryError) as error:
        problem = error if isinstance(error, StudioError) else out_of_memory()
        hint = f" (See {problem.flag}.)" if problem.flag else ""
        print(f"wvstudio: {problem}{hint}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("wvstudio: stopped.", file=sys.stderr)
        return INTERRUPTED
    return int(result.exit_code)
