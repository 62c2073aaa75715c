"""A few word vectors in a plane, with how a step moved them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.vectors.projection import rotation
from wvstudio.common import Array

_VISIBLE_MOVE = 0.12  # of the picture's width


@dataclass(frozen=True)
class Movement:
    words: Sequence[str]
    points: Array  # now
    moves: Array  # that brought them there
    axes: Array  # (dimensions, 2)
    unseen: float = 0  # the move of <s>, which has no point but counts for the scale

    @property
    def magnification(self) -> int:
        """1, 3, 10, 30…: the least that makes the longest move plain to see."""
        longest = float(np.abs(self.moves).max(initial=self.unseen))
        wanted = _VISIBLE_MOVE * float(np.ptp(self.points, axis=0).max())
        if not longest or longest >= wanted / 2:
            return 1
        power = 10 ** math.floor(math.log10(wanted / longest))
        return int(3 * power if wanted / longest >= 2 * power else power)


def movement(
    words: Sequence[str], before: Array, now: Array, previous: Movement | None
) -> Movement:
    """In the plane where the vectors vary most, turned to lie as the previous one did."""
    if now.shape[1] <= 2:
        axes = np.eye(now.shape[1], 2)
    else:
        centred = np.vstack(
            [now - now.mean(axis=0), np.zeros_like(now[:2])]
        )  # one word has no plane
        axes = np.linalg.svd(centred, full_matrices=False)[2][:2].T
        if previous:
            axes = axes @ rotation(axes, previous.axes)
    return Movement(words, now @ axes, (now - before) @ axes, axes)
