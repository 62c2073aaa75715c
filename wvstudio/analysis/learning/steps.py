"""What one step of training did, and how to take it back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from wvstudio.common import Array
from wvstudio.models.diagram import Backward, Diagram
from wvstudio.models.model import Learner
from wvstudio.models.optimizers import Gradient

Rows = Array | slice


@dataclass(frozen=True)
class Change:
    """Of one array of weights."""

    name: str  # its symbol; but where each layer has one, the array's name, such as layer1.W_Q
    symbol: str
    rows: int  # how many changed
    of: int
    distances: dict[str, float]  # how far those rows moved that are shown with a word
    is_drawn: bool  # by the diagram


@dataclass(frozen=True)
class Step:
    """Of one example, or of a whole epoch, which has no one loss or gradient."""

    value: float  # the diagram's, afterwards
    outcome: Array  # likewise
    moves: dict[str, Array]  # for the diagram's layers of weights, by the array's name
    changes: Sequence[Change]
    loss: float | None = None
    gradients: dict[str, Array] = field(default_factory=dict)  # as `moves`
    backward: Backward | None = None


@dataclass(frozen=True)
class Loss:
    """A point of the loss curve."""

    steps: int  # taken by then
    value: float  # for one predicted word; of an epoch, the mean over its steps
    is_epoch: bool = False


def gradient_rows(
    gradients: Sequence[Gradient], learner: Learner, name: str, rows: Array | None
) -> Array:
    """The exact gradient (rows, columns) for some rows of an array, or for all of it."""
    weights = learner.weights[name]
    wanted = np.arange(len(weights)) if rows is None else rows
    found = np.zeros((len(wanted), weights[0].size))
    for each in gradients:
        if each.name == name:
            values = each.values.reshape(len(each.values), -1)
            found += (
                values[wanted] if each.rows is None else (wanted[:, None] == each.rows) @ values
            )
    return found


class Snapshot:
    """The rows of weights that a step is about to change, with the optimiser's state."""

    def __init__(self, learner: Learner, rows: dict[str, Rows]) -> None:
        self._learner = learner
        self._rows = rows
        self._weights = {name: learner.weights[name][each].copy() for name, each in rows.items()}
        self._optimizer_state = {
            name: each.copy() for name, each in learner.optimizer_state.items()
        }

    @classmethod
    def before(cls, learner: Learner, gradients: Sequence[Gradient]) -> "Snapshot":
        if learner.steps_every_row:
            return cls.everything(learner)
        rows: dict[str, Rows] = {
            each.name: slice(None) if each.rows is None else np.unique(each.rows)
            for each in gradients
        }
        return cls(learner, rows)

    @classmethod
    def everything(cls, learner: Learner) -> "Snapshot":
        return cls(learner, {name: slice(None) for name in learner.weights if name != "counts"})

    @property
    def bytes(self) -> int:
        return sum(
            each.nbytes for each in (*self._weights.values(), *self._optimizer_state.values())
        )

    def restore(self) -> None:
        for name, rows in self._rows.items():
            self._learner.weights[name][rows] = self._weights[name]
        for name, state in self._optimizer_state.items():
            self._learner.optimizer_state[name][:] = state
        self._learner.update_derived_weights()

    def has_diverged(self) -> bool:
        weights = self._learner.weights
        return not all(
            np.all(np.abs(weights[name][rows]) < 1e4) for name, rows in self._rows.items()
        )

    def changed_rows(self) -> dict[str, int]:
        counts = {}
        for name, rows in self._rows.items():
            differs = self._learner.weights[name][rows] != self._weights[name]
            counts[name] = int(np.count_nonzero(differs.reshape(len(differs), -1).any(axis=1)))
        return counts


def what_changed(before: Diagram, after: Diagram, learner: Learner, snapshot: Snapshot) -> Step:
    layers = {layer.weights: layer for layer in before.layers if layer.weights}
    moves = {}
    for name, layer in layers.items():
        now = learner.weights[name][slice(None) if layer.rows is None else layer.rows]
        moves[name] = now.reshape(layer.values.shape) - layer.values
    changes = []
    for name, count in snapshot.changed_rows().items():
        distances = {}
        if shown := layers.get(name):
            lengths = np.linalg.norm(moves[name], axis=1).tolist()
            distances = {word: far for word, far in zip(shown.words, lengths, strict=False) if far}
        if count:
            symbol = shown.symbol if shown else name
            of = len(learner.weights[name])
            unique = name if "." in name else symbol
            changes.append(Change(unique, symbol, count, of, distances, is_drawn=bool(shown)))
    order = [layer.symbol for layer in layers.values()]
    changes.sort(
        key=lambda change: order.index(change.symbol) if change.symbol in order else len(order)
    )
    return Step(after.value, after.outcome, moves, changes)
