"""Reads a model's weights under our own names, and checks their shapes."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr
from wvstudio.models.pretrained.architecture import Config
from wvstudio.models.pretrained.model_files import WEIGHTS, Tensors, UnsupportedModelError
from wvstudio.models.weights import Weights

DISTANCE_BUCKETS = 32  # of MPNet's biases


@dataclass(frozen=True)
class Checkpoint:
    """A step NAME has the weights W_NAME, (out, in) for a product, and the bias b_NAME."""

    pieces: Array  # (pieces, m)
    positions: Array  # (positions, m)
    input_norm: Weights
    layers: list[Weights]  # the step "QKV" is those three products in one
    head: Weights | None  # that guesses a masked piece
    distance_biases: Array | None  # (buckets, heads), which MPNet adds to its attention scores


def _plain(name: str) -> str:
    """Models with a head put the rest under a prefix, and old ones say gamma and beta."""
    prefix, _, rest = name.partition(".")
    name = rest if prefix in ("bert", "distilbert", "roberta", "mpnet") else name
    return name.replace(".gamma", ".weight").replace(".beta", ".bias")


def read_checkpoint(folder: Path, config: Config) -> Checkpoint:
    tensors = Tensors(folder / WEIGHTS)
    stored = {_plain(name): name for name in tensors.entries}
    layout = config.layout
    m, hidden, size = config.hidden_size, config.intermediate_size, config.vocab_size

    def array(name: str, *shape: int) -> Array:
        if name not in stored or tensors.entries[stored[name]].shape != shape:
            raise UnsupportedModelError(
                tr("Its weights {name} are missing, or do not fit its config.json.", name=name)
            )
        return tensors.read(stored[name])

    def steps(prefix: str, names: dict[str, str]) -> Weights:
        weights = {}
        for ours, theirs in names.items():
            shape = {"1": (hidden, m), "2": (m, hidden)}.get(ours, (m, m))
            shape = shape[:1] if ours.endswith("norm") else shape  # type: ignore[assignment]
            weights[f"W_{ours}"] = array(f"{prefix}{theirs}.weight", *shape)
            weights[f"b_{ours}"] = array(f"{prefix}{theirs}.bias", shape[0])
        return weights

    def layer(n: int) -> Weights:
        w = steps(layout.layer.format(n=n), layout.steps)
        for letter in "Wb":
            w[f"{letter}_QKV"] = np.concatenate([w.pop(f"{letter}_{name}") for name in "QKV"])
        return w

    def head(pieces: Array) -> Weights | None:
        transform = dict(layout.head)
        out = transform.pop("out")
        if f"{transform['dense']}.weight" not in stored:
            return None
        is_tied = config.tie_word_embeddings
        has_own_bias = f"{out}.bias" in stored and not (is_tied and layout.output_bias in stored)
        return steps("", transform) | {
            "W_out": pieces if is_tied else array(f"{out}.weight", size, m),
            "b_out": array(f"{out}.bias" if has_own_bias else layout.output_bias, size),
        }

    beyond = layout.layer.format(n=config.num_hidden_layers)
    if any(name.startswith(beyond) for name in stored):
        raise UnsupportedModelError(tr("Its weights have more layers than its config.json says."))
    pieces = array("embeddings.word_embeddings.weight", size, m)
    positions = array("embeddings.position_embeddings.weight", config.max_position_embeddings, m)
    if layout.has_segments:
        positions += array("embeddings.token_type_embeddings.weight", config.type_vocab_size, m)[0]
    distance_biases = None
    if config.model_type == "mpnet":
        name = "encoder.relative_attention_bias.weight"
        distance_biases = array(name, DISTANCE_BUCKETS, config.num_attention_heads)
    return Checkpoint(
        pieces,
        positions[config.first_position :],
        steps("embeddings.", {"norm": "LayerNorm"}),
        [layer(n) for n in range(config.num_hidden_layers)],
        head(pieces),
        distance_biases,
    )
