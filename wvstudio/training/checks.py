"""Warnings before a run that would take too much, and after one that learned too little."""

import math

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import unit
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.catalogue import family_of
from wvstudio.models.model import Learner
from wvstudio.models.weights import ANY
from wvstudio.settings import Training

_FLOPS_A_SECOND = 5e10  # what NumPy reaches on a laptop, roughly
_PARTS_A_WORD = 7  # about how many different n-grams a large vocabulary has
_COPIES = 4  # the weights, the last finite state, a view's copy, and the best epoch or a gradient
_STATE_COPIES = 3  # the optimiser's state goes with the first three of those


def free_memory() -> int:
    import psutil

    return int(psutil.virtual_memory().available)


def memory_needed(settings: Training, words: int, size: int) -> int:
    """In bytes."""
    family = family_of(settings.model)
    shapes = family.shapes(settings, size) if family.shapes else {}
    open_length = _PARTS_A_WORD * size
    lengths = [[open_length if n == ANY else n for n in shape] for shape in shapes.values()]
    floats = _COPIES * sum(map(math.prod, lengths))
    if family.model and issubclass(family.model, Learner):
        stand_ins = {n: np.broadcast_to(0, shape) for n, shape in zip(shapes, lengths, strict=True)}
        state = family.model.optimizer_shapes(settings, stand_ins)
        floats += _STATE_COPIES * sum(map(math.prod, state.values()))
    if settings.output_layer == "softmax" or settings.samples == 0:
        floats += 3 * settings.batch * size * (settings.window or 1)  # a batch's scores
    if family.batch_floats:
        floats += family.batch_floats(settings)
    counting = family.counting_bytes(settings, words) if family.counting_bytes else 0
    return 4 * floats + counting


def check_memory(settings: Training, words: int, size: int) -> None:
    needed = memory_needed(settings, words, size)
    if needed > 1 << 28 and needed > (free := free_memory()):
        smaller = tr("a smaller order") if settings.dim is None else tr("fewer dimensions")
        if settings.layers:
            smaller = tr("fewer dimensions or layers, a smaller batch or context length")
        raise StudioError(
            tr(
                "This run needs about {needed:.1f} GB of memory, and {free:.1f} GB is free. "
                "Choose {smaller}, or a higher minimum count.",
                needed=needed / 1e9,
                free=free / 1e9,
                smaller=smaller,
            ),
            flag="--order" if settings.dim is None else "--dim",
        )


def slow_run_warning(settings: Training, words: int, size: int) -> str | None:
    flops = family_of(settings.model).flops
    if not flops:
        return None
    hours = flops(settings, size) * words * (settings.epochs or 1) / _FLOPS_A_SECOND / 3600
    if hours < 1:
        return None
    if settings.output_layer == "softmax":
        way_out = tr("Negative sampling, as the output layer, is far faster than the full softmax.")
    elif (
        settings.samples == 0 and flops(settings.but(samples=512), size) < flops(settings, size) / 2
    ):
        way_out = tr(
            "A sampled softmax, with 512 samples for example, is far faster than the full one."
        )
    else:
        way_out = tr("Fewer epochs or dimensions would shorten it.")
    return tr(
        "This run would take roughly {hours:.0f} hours. {way_out}", hours=hours, way_out=way_out
    )


def collapse_warning(vectors: Array) -> str | None:
    if len(vectors) < 50:
        return None
    sample = unit(vectors[:: max(1, len(vectors) // 300)])
    median = float(np.median(sample @ sample.T))
    if median < 0.9:
        return None
    return tr(
        "The vectors nearly all point one way (median cosine {median:.2f}), so neighbours mean "
        "little. Train for more epochs, or on more text.",
        median=median,
    )
