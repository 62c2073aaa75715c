"""`wvstudio` and `python -m wvstudio`: a command if one is named, and otherwise the window."""

import multiprocessing
import sys

from wvstudio.gui.launch import SELF_CHECK, open_window


def main() -> int:
    multiprocessing.freeze_support()  # in the packaged app, workers start through here
    arguments = sys.argv[1:]
    if arguments and arguments[0] != SELF_CHECK:
        from wvstudio.cli.main import run_command, wants_window

        if not wants_window(arguments):
            return run_command(arguments)
    return open_window(arguments)


if __name__ == "__main__":
    sys.exit(main())
