"""Reads a model's folder: `config.json` and `model.safetensors`. No code or pickle is run."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wvstudio.common import Array
from wvstudio.models.weights import Weights

# Our name for each step of a layer, and each architecture's.
_BERT_LAYER = {
    "Q": "attention.self.query",
    "K": "attention.self.key",
    "V": "attention.self.value",
    "O": "attention.output.dense",
    "first_norm": "attention.output.LayerNorm",
    "1": "intermediate.dense",
    "2": "output.dense",
    "second_norm": "output.LayerNorm",
}
_DISTILBERT_LAYER = {
    "Q": "attention.q_lin",
    "K": "attention.k_lin",
    "V": "attention.v_lin",
    "O": "attention.out_lin",
    "first_norm": "sa_layer_norm",
    "1": "ffn.lin1",
    "2": "ffn.lin2",
    "second_norm": "output_layer_norm",
}


@dataclass(frozen=True)
class Checkpoint:
    """A step NAME has the weights W_NAME, (out, in) for a product, and the bias b_NAME."""

    pieces: Array  # (pieces, m)
    positions: Array  # (longest, m)
    input_norm: Weights
    layers: list[Weights]
    head: Weights | None  # that guesses a masked piece
    heads: int
    epsilon: float


def read_checkpoint(folder: Path) -> Checkpoint:
    from safetensors.numpy import load_file

    config = json.loads((folder / "config.json").read_bytes())
    kind = config["model_type"]
    arrays = {
        name.removeprefix(f"{kind}.").replace(".gamma", ".weight").replace(".beta", ".bias"): array
        for name, array in load_file(folder / "model.safetensors").items()
    }

    def steps(prefix: str, names: dict[str, str]) -> Weights:
        return {
            f"{letter}_{ours}": np.asarray(arrays[f"{prefix}{theirs}.{part}"], np.float32)
            for ours, theirs in names.items()
            for letter, part in (("W", "weight"), ("b", "bias"))
        }

    pieces = arrays["embeddings.word_embeddings.weight"]
    positions = arrays["embeddings.position_embeddings.weight"]
    if kind == "distilbert":
        count, heads = config["n_layers"], config["n_heads"]
        layers = [steps(f"transformer.layer.{n}.", _DISTILBERT_LAYER) for n in range(count)]
        head_names = {"dense": "vocab_transform", "norm": "vocab_layer_norm"}
        bias = arrays.get("vocab_projector.bias")
    else:
        count, heads = config["num_hidden_layers"], config["num_attention_heads"]
        layers = [steps(f"encoder.layer.{n}.", _BERT_LAYER) for n in range(count)]
        positions = positions + arrays["embeddings.token_type_embeddings.weight"][0]
        transform = "cls.predictions.transform"
        head_names = {"dense": f"{transform}.dense", "norm": f"{transform}.LayerNorm"}
        bias = arrays.get("cls.predictions.bias")
    head = None if bias is None else steps("", head_names) | {"W_out": pieces, "b_out": bias}
    input_norm = steps("embeddings.", {"norm": "LayerNorm"})
    epsilon = config.get("layer_norm_eps", 1e-12)
    return Checkpoint(pieces, positions, input_norm, layers, head, heads, epsilon)
