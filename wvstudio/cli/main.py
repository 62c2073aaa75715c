"""Runs one command, and turns every expected failure into one message and exit code 2."""

import io
import os
import signal
import sys
from argparse import Namespace

from wvstudio.actions import stopping
from wvstudio.cli.console import BAD_INPUT, INTERRUPTED, as_json
from wvstudio.cli.parser import build_parser
from wvstudio.errors import StudioError, out_of_memory


def wants_window(arguments: list[str]) -> bool:
    """Files that exist are for the window; anything else is for the parser to judge."""
    return all(map(os.path.exists, arguments)) and arguments[0] not in build_parser()[1]


def _parse(arguments: list[str]) -> Namespace:
    parser, names = build_parser()
    first = arguments[0]
    if first not in names and not first.startswith("-"):
        missing = next((each for each in arguments if not os.path.exists(each)), first)
        raise StudioError(
            f"“{missing}” is not a command, and no such file exists. The commands are: {', '.join(names)}."
        )
    parsed, extra = parser.parse_known_args(arguments)
    # Before Python 3.12, an optional positional that follows a flag is left over.
    for name in ("opening", "result", "other_text"):
        if len(extra) == 1 and not extra[0].startswith("-") and getattr(parsed, name, None) == "":
            setattr(parsed, name, extra.pop())
    if extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    return parsed


def run_command(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe gets UTF-8 whatever the code page, and a console never fails on a character.
            stream.reconfigure(
                encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    try:
        parsed = _parse(arguments)
        # Being told to end is then like Ctrl-C: workers are closed, and no half file is left.
        with stopping.handling(stopping.ending_signals(), signal.default_int_handler):
            result = parsed.handler(parsed)
        print(as_json(result.value) if parsed.json else result.text, flush=True)
    except (StudioError, MemoryError) as error:
        print(
            f"wvstudio: {error if isinstance(error, StudioError) else out_of_memory()}",
            file=sys.stderr,
        )
        return BAD_INPUT
    except KeyboardInterrupt:
        print("wvstudio: stopped.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return int(result.exit_code)
