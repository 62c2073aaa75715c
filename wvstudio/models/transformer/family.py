"""The transformer's entry in the catalogue, with the defaults that suit a text."""

import math
from typing import Any

from wvstudio.i18n import tr_noop
from wvstudio.models.family import Family, Notation
from wvstudio.models.transformer.language_model import shapes
from wvstudio.models.transformer.learner import Transformer
from wvstudio.models.transformer.pieces import longest_piece
from wvstudio.models.transformer.predictor import TransformerPredictor
from wvstudio.settings import Training


def _defaults(given: Training, words: int, size: int) -> dict[str, Any]:
    toy = size < 100
    lesson = toy and words < 1000  # small enough to follow number by number
    small = words < 20_000
    large = words > 500_000
    usual_dim = 8 if lesson else 32 if toy or small else 128 if large else 64
    # Whichever of these two is left open fits the other.
    heads = given.heads or (1 if lesson else math.gcd(given.dim or usual_dim, 4))
    dim = given.dim or math.ceil(usual_dim / heads) * heads
    return {
        "dim": dim,
        "hidden": 2 * dim,
        "layers": 1 if lesson else 2,
        "heads": heads,
        "context": 48,
        "epochs": max(1, round(min(420 / words**0.265, 7e6 / words))),
        "samples": 0 if size < 2000 else 1024 if large else 768,
        "dropout": 0.0 if toy or words > 5e6 else 0.1 if large else 0.15,
        # Decay works at every step, so a longer epoch needs less of it.
        "weight_decay": 0.0 if lesson else round(0.4 * min(1, 1e5 / words) ** 0.55, 2),
        "momentum": 0.9,
        "learning_rate": 0.008 if dim <= 80 else float(f"{0.64 / dim:.1g}"),
        "batch": 32 if words < 1000 else 256 if small else 1024 if large else 512,
    }


def _flops(settings: Training, size: int) -> float:
    dim = settings.dim
    layer = 4 * dim * dim + 2 * dim * settings.hidden + 2 * dim * settings.context
    return 6 * (settings.layers * layer + (settings.samples or size) * (dim + 20))


def _batch_floats(settings: Training) -> int:
    """What the forward pass keeps for the backward one, on each of two threads."""
    length = longest_piece(settings.context)
    for_a_place = 16 * settings.dim + 2 * settings.hidden + 2 * settings.heads * length
    return 2 * (settings.batch + length) * (settings.layers + 1) * for_a_place


FAMILY = Family(
    name="transformer",
    title=tr_noop("Transformer"),
    formula=Notation(
        (
            r"\alpha = \text{softmax}(Q K^\top / \sqrt{d} + B)",
            r"x \leftarrow x + \alpha V W_O",
            r"P(w \mid \text{left}) = \text{softmax}(C h + b)_w",
        ),
        tr_noop(
            "Each word's x makes a query Q, a key K and a value V, of d dimensions. B is a bias by distance, "
            "and W_O a matrix. h is the last x, normed; C is the word vectors, and b a bias."
        ),
    ),
    about=tr_noop("Attention lets the words so far decide which of them to read."),
    model=Transformer,
    predictor=TransformerPredictor,
    defaults=_defaults,
    shapes=shapes,
    flops=_flops,
    batch_floats=_batch_floats,
)
