"""`wvstudio` and `python -m wvstudio`: a command if one is named, and otherwise the window."""

import atexit
import gc
import multiprocessing
import os
import sys

from wvstudio.gui.launch import SELF_CHECK, open_window


def main() -> int:
    # threadpoolctl cannot limit Apple's Accelerate, which reads this once, as NumPy loads.
    os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")
    gc.set_threshold(100_000)  # imports and reading make many objects, and hardly any garbage
    atexit.register(gc.freeze)  # or Python looks through them all once more as it ends
    multiprocessing.freeze_support()  # in the packaged app, workers start through here
    arguments = sys.argv[1:]
    if arguments and arguments[0] != SELF_CHECK:
        from wvstudio.cli.main import files_for_window, run_command

        files = files_for_window(arguments)
        return open_window(files) if files else run_command(arguments)
    return open_window(arguments)


if __name__ == "__main__":
    sys.exit(main())
