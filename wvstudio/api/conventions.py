"""What all of the Python interface shares."""

import os
import sys
import warnings
from collections.abc import Iterable
from types import FrameType

from wvstudio.actions.pretrained import Downloader, Plan
from wvstudio.common import Progress
from wvstudio.embeddings import Embeddings

Path = str | os.PathLike[str]


def warn(notes: Iterable[str]) -> None:
    """Notes become Python warnings, which point at the caller's own line."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").startswith("wvstudio."):
        frame = frame.f_back
        level += 1
    for note in notes:
        warnings.warn(note, stacklevel=level)


def downloader(progress: Progress | None = None) -> Downloader:
    """It names each model on stderr, and draws a bar there unless `progress` is to hear."""

    def download(plan: Plan) -> None:
        from tqdm import tqdm

        for each in plan.downloads:
            print(f"Downloading {each} from {plan.server}.", file=sys.stderr)
        is_quiet = bool(progress or not plan.offers or not sys.stderr)
        with tqdm(total=1, bar_format="{l_bar}{bar}| {remaining} left", disable=is_quiet) as bar:
            plan.download(progress or (lambda share: bar.update(share - bar.n)))

    return download


def own_copy(found: Embeddings) -> Embeddings:
    """The caller may change it, and the project's own vectors must stay as they are."""
    counts = None if found.counts is None else found.counts.copy()
    return Embeddings(list(found.words), found.vectors.copy(), counts, builder=found.builder)
