"""Snapshots of a run as it trained, in bounded memory. They feed the replay and pinned words."""

from dataclasses import replace

from wvstudio.training.run import RunRecord

MOST_FRAMES = 30
MOST_BYTES = 150 << 20


class History:
    def __init__(self) -> None:
        # Each with its epoch. The list is replaced and never changed, since another thread reads it.
        self.frames: list[tuple[float, RunRecord]] = []
        self.size = 0
        self._capacity = MOST_FRAMES

    def wants(self, epoch: float, epochs: int) -> bool:
        """Frames are closer together at the start, where the words move most."""
        if not self.frames:
            return True
        spacing = (epoch / epochs) ** 0.5 - (self.frames[-1][0] / epochs) ** 0.5
        return len(self.frames) < self._capacity - 1 and spacing >= 1 / (self._capacity - 1)

    def add(self, epoch: float, run: RunRecord) -> None:
        each = sum(array.nbytes for array in run.weights.values())
        self._capacity = max(2, min(MOST_FRAMES, MOST_BYTES // each))
        self.frames = [*self.frames, (epoch, replace(run, state={}, status="training"))]
        self.size = each * len(self.frames)
