"""The three ways to look at one step: forwards, backwards, and what it changed."""

import math
from dataclasses import replace

import numpy as np

from wvstudio.analysis.learning.practice import Frame
from wvstudio.analysis.learning.steps import Step
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.models.diagram import Diagram, Equations, Layer, gradient_of, number

PHASES = {
    "forward": tr_noop("Prediction"),
    "backward": tr_noop("Error and gradient"),
    "update": tr_noop("Update"),
}
_WORDS_TOLD = 3
_UNDRAWN_TOLD = 2  # arrays; more are only counted


def phases_of(frame: Frame) -> list[str]:
    if not frame.step:
        return ["forward"]
    return [phase for phase in PHASES if phase != "backward" or frame.step.loss is not None]


def layers_in(frame: Frame, phase: str, *, corrections: bool) -> list[Layer]:
    """Those that the phase is about have its values. The others are as they were."""
    if not frame.diagram:
        return []
    layers = [layer for layer in frame.diagram.layers if corrections or not layer.is_folded]
    if not frame.step or phase == "forward":
        return layers
    view = _backward if phase == "backward" else _updated
    # A tree leads to the words, but the error is at its nodes.
    return [
        view(layer, frame.step) for layer in layers if not (layer.paths and phase == "backward")
    ]


def formula_in(diagram: Diagram, step: Step | None, phase: str) -> tuple[Equations, str]:
    """With its legend."""
    if phase == "backward" and step and step.backward:
        return step.backward.formula, step.backward.legend
    return diagram.formula, diagram.legend


def _backward(layer: Layer, step: Step) -> Layer:
    if step.backward and layer.is_outcome:
        return replace(step.backward.error, is_outcome=True)
    given = step.backward.gradients if step.backward else ()
    gradient = next((each for each in given if each.symbol == layer.symbol), None)
    if not gradient and layer.weights:
        gradient = gradient_of(layer, step.gradients[layer.weights])
    if not gradient:
        return layer
    term = r"\nabla\!" + (layer.term or layer.symbol)
    return replace(gradient, symbol=f"∇{layer.symbol}", term=term)


def _updated(layer: Layer, step: Step) -> Layer:
    if layer.is_outcome:
        after = step.outcome[layer.rows][:, None]
        return replace(
            layer,
            title=tr("before and after"),
            values=np.hstack([layer.values, after]),
            arithmetic=None,
        )
    if not layer.weights:
        return layer
    moves = step.moves[layer.weights]

    def spelt_out(row: int, column: int) -> str:
        before = layer.values[row, column]
        return f"{before + moves[row, column]:.5g} − {before:.5g}"

    return replace(layer, title=tr("change"), values=moves, arithmetic=spelt_out)


def summary(diagram: Diagram, step: Step | None, phase: str) -> str:
    value = f"{diagram.measure} = {number(diagram.value)}"
    legend = formula_in(diagram, step, phase)[1]
    if not step:
        return f"{value}. {legend}" if legend else value
    if phase == "backward" and step.loss is not None:
        told = tr("The loss L is {loss}, and ∇ is its gradient.", loss=number(step.loss))
        return join_sentences(told, legend)
    digits = 3 if number(diagram.value) != number(step.value) else 6
    value = f"{diagram.measure}: {diagram.value:.{digits}g} → {step.value:.{digits}g}."
    if phase == "forward":
        return join_sentences(value, legend)
    if not step.changes:
        return join_sentences(
            value, tr("The loss is 0 already, so nothing changed. An untrained model shows more.")
        )
    if math.isclose(diagram.value, step.value, rel_tol=1e-3):
        value = join_sentences(
            value, tr("It has little left to learn here; an untrained model shows more.")
        )
    return join_sentences(
        value, tr("Rows that changed, and how far: {changes}", changes=_listed(step))
    )


def _listed(step: Step) -> str:
    drawn = [change for change in step.changes if change.is_drawn]
    others = len(step.changes) - len(drawn)
    parts: list[str] = []
    for change in drawn if others > _UNDRAWN_TOLD else step.changes:
        furthest = sorted(change.distances.items(), key=lambda pair: -pair[1])[:_WORDS_TOLD]
        words = ", ".join(f"{word} {far:.2g}" for word, far in furthest)
        is_told = words and len(parts) < 2
        parts.append(
            f"{change.symbol} {change.rows:,}/{change.of:,}" + (f" ({words})" if is_told else "")
        )
    if others > _UNDRAWN_TOLD:
        parts.append(tr("and {count} arrays that are not drawn", count=others))
    return "; ".join(parts)


def about_cell(layer: Layer, row: int, column: int, phase: str) -> str:
    """Its name, its arithmetic and its value."""
    in_array = row if layer.rows is None else layer.rows[row]
    subscripts = [layer.words[row] if layer.words else str(in_array + 1)] * (
        len(layer.values) > 1 or bool(layer.words)
    )
    if layer.values.shape[1] > 1 and not layer.is_outcome:
        subscripts.append(layer.columns[column] if layer.columns else str(column + 1))
    name = f"{layer.symbol}[{', '.join(subscripts)}]" if subscripts else layer.symbol
    if np.isnan(layer.values[row, column]):
        return tr("{name} has no part in this step.", name=name)
    sides = [layer.arithmetic(row, column)] if layer.arithmetic else []
    told = f"{name}, {layer.title}: {' = '.join([*sides, number(layer.values[row, column])])}"
    return f"{told}. {layer.gradient_rule}" if phase == "backward" and layer.gradient_rule else told
