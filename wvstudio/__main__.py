"""`wvstudio` and `python -m wvstudio`: a command if one is named, and otherwise the window."""

import multiprocessing
import sys


def main() -> int:
    multiprocessing.freeze_support()  # in the packaged app, workers start through here
    arguments = sys.argv[1:]
    if arguments:
        from wvstudio.cli.main import run_command, wants_window

        if not wants_window(arguments):
            return run_command(arguments)
    from wvstudio.gui.launch import open_window

    return open_window(arguments)


if __name__ == "__main__":
    sys.exit(main())
