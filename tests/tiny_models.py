"""Tiny seeded random encoders, in folders laid out as Hugging Face's are."""

import json
import string
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from wvstudio.text.reading.samples import SAMPLES, made_up_world

SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]


def usual_words():
    """Of the lesson and the made-up world."""
    return sorted(set(f"{SAMPLES['lesson'].write()} {made_up_world(2400)}".lower().split()))


def tokenizer_json(pieces):
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [
            {"id": index, "content": piece, "special": True, **flags}
            for index, piece in enumerate(SPECIAL)
        ],
        "normalizer": {
            "type": "BertNormalizer",
            "clean_text": True,
            "handle_chinese_chars": True,
            "strip_accents": None,
            "lowercase": True,
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 3]},
        "decoder": {"type": "WordPiece", "prefix": "##", "cleanup": True},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {piece: index for index, piece in enumerate(pieces)},
        },
    }


def bert_weights(config, mask_head, seed):
    draw = np.random.default_rng(seed)
    dim, hidden = config["hidden_size"], config["intermediate_size"]
    weights = {}

    def table(name, rows, scale):
        weights[f"bert.embeddings.{name}_embeddings.weight"] = draw.normal(0, scale, (rows, dim))

    def linear(name, outputs, inputs):
        weights[f"{name}.weight"] = draw.normal(0, inputs**-0.5, (outputs, inputs))
        weights[f"{name}.bias"] = draw.normal(0, 0.1, outputs)

    def norm(name):
        weights[f"{name}.LayerNorm.weight"] = draw.normal(1, 0.1, dim)
        weights[f"{name}.LayerNorm.bias"] = draw.normal(0, 0.1, dim)

    table("word", config["vocab_size"], 0.5)
    table("position", config["max_position_embeddings"], 0.1)
    table("token_type", 2, 0.1)
    norm("bert.embeddings")
    for number in range(config["num_hidden_layers"]):
        layer = f"bert.encoder.layer.{number}"
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            linear(f"{layer}.attention.{name}", dim, dim)
        norm(f"{layer}.attention.output")
        linear(f"{layer}.intermediate.dense", hidden, dim)
        linear(f"{layer}.output.dense", dim, hidden)
        norm(f"{layer}.output")
    if mask_head:
        linear("cls.predictions.transform.dense", dim, dim)
        norm("cls.predictions.transform")
        weights["cls.predictions.bias"] = draw.normal(0, 0.1, config["vocab_size"])
    return {name: array.astype(np.float32) for name, array in weights.items()}


def write_bert(folder, *, mask_head=True, words=None, dim=16, layers=2, longest=128, seed=0):
    """Each of `words` is one piece, and any other word in ASCII is spelt a letter at a time."""
    letters = string.ascii_lowercase + string.digits
    whole = usual_words() if words is None else words
    pieces = [*SPECIAL, *string.punctuation, *letters, *(f"##{each}" for each in letters), *whole]
    pieces = list(dict.fromkeys(pieces))
    config = {
        "model_type": "bert",
        "architectures": ["BertForMaskedLM" if mask_head else "BertModel"],
        "vocab_size": len(pieces),
        "hidden_size": dim,
        "intermediate_size": 2 * dim,
        "num_hidden_layers": layers,
        "num_attention_heads": 2,
        "max_position_embeddings": longest,
        "hidden_act": "gelu",
    }
    folder = Path(folder).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer_json(pieces)))
    save_file(bert_weights(config, mask_head, seed), folder / "model.safetensors")
    return folder
