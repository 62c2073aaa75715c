"""What a model's JSON files say that it is. So one that cannot be run is refused before its weights."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from wvstudio.i18n import tr
from wvstudio.models.pretrained import model_files as files
from wvstudio.models.pretrained.model_files import (
    DamagedFileError,
    UnsupportedModelError,
    read_json,
)


class Layout(NamedTuple):
    """What one kind of model calls each of our steps."""

    layer: str  # the beginning of the names in layer {n}
    steps: dict[str, str]
    head: dict[str, str]  # the steps that guess a masked piece
    output_bias: str  # the head's, where it is not kept beside the output weights
    has_segments: bool = True  # whether a vector for "the first sentence" is added to every piece
    skips_positions: bool = False  # whether positions count on from the padding piece's id


_BERT = Layout(
    "encoder.layer.{n}.",
    {
        "Q": "attention.self.query",
        "K": "attention.self.key",
        "V": "attention.self.value",
        "O": "attention.output.dense",
        "first_norm": "attention.output.LayerNorm",
        "1": "intermediate.dense",
        "2": "output.dense",
        "second_norm": "output.LayerNorm",
    },
    {
        "dense": "cls.predictions.transform.dense",
        "norm": "cls.predictions.transform.LayerNorm",
        "out": "cls.predictions.decoder",
    },
    "cls.predictions.bias",
)
_DISTILBERT = Layout(
    "transformer.layer.{n}.",
    {
        "Q": "attention.q_lin",
        "K": "attention.k_lin",
        "V": "attention.v_lin",
        "O": "attention.out_lin",
        "first_norm": "sa_layer_norm",
        "1": "ffn.lin1",
        "2": "ffn.lin2",
        "second_norm": "output_layer_norm",
    },
    {"dense": "vocab_transform", "norm": "vocab_layer_norm", "out": "vocab_projector"},
    "vocab_projector.bias",
    has_segments=False,
)
_ROBERTA = _BERT._replace(
    head={"dense": "lm_head.dense", "norm": "lm_head.layer_norm", "out": "lm_head.decoder"},
    output_bias="lm_head.bias",
    skips_positions=True,
)
_MPNET = _ROBERTA._replace(
    steps=_BERT.steps
    | {name: f"attention.attn.{name.lower()}" for name in "QKVO"}
    | {"first_norm": "attention.LayerNorm"},
    has_segments=False,
)
_LAYOUTS = {
    "bert": _BERT,
    "distilbert": _DISTILBERT,
    "roberta": _ROBERTA,
    "xlm-roberta": _ROBERTA,
    "camembert": _ROBERTA,
    "mpnet": _MPNET,
}
_DISTILBERT_SETTINGS = {
    "dim": "hidden_size",
    "hidden_dim": "intermediate_size",
    "n_layers": "num_hidden_layers",
    "n_heads": "num_attention_heads",
    "activation": "hidden_act",
}
# Any other value of one of these makes it another network.
_USUAL = {"hidden_act": "gelu", "position_embedding_type": "absolute", "is_decoder": False}
_POOLINGS = {"mean": "mean", "mean_tokens": "mean", "cls": "first", "cls_token": "first"}
_FEWEST_POSITIONS = 8
_Positive = Annotated[int, msgspec.Meta(gt=0)]


class Config(msgspec.Struct, frozen=True):
    """The names and defaults are those of the `transformers` library."""

    model_type: str
    vocab_size: _Positive = 30522
    hidden_size: _Positive = 768
    intermediate_size: _Positive = 3072
    num_hidden_layers: _Positive = 12
    num_attention_heads: _Positive = 12
    max_position_embeddings: _Positive = 512
    type_vocab_size: _Positive = 2
    layer_norm_eps: Annotated[float, msgspec.Meta(gt=0, lt=1)] = 1e-12
    pad_token_id: Annotated[int, msgspec.Meta(ge=0)] | None = 1
    tie_word_embeddings: bool = True

    @property
    def layout(self) -> Layout:
        return _LAYOUTS[self.model_type]

    @property
    def first_position(self) -> int:
        return (self.pad_token_id or 0) + 1 if self.layout.skips_positions else 0


class _Module(msgspec.Struct):
    type: str
    path: str = ""


class _SentenceConfig(msgspec.Struct):
    max_seq_length: Annotated[int, msgspec.Meta(ge=_FEWEST_POSITIONS)] | None = None
    do_lower_case: bool = False


@dataclass(frozen=True)
class Architecture:
    config: Config
    positions: int  # the most pieces that it reads, with the two markers
    pooling: str  # a text's vector is the "mean" of its pieces', or that of the "first"
    lowers_case: bool


def _read_config(folder: Path) -> Config:
    given = read_json(folder, files.CONFIG, dict[str, Any])
    kind = str(given.get("model_type", "?"))
    if kind not in _LAYOUTS:
        raise UnsupportedModelError(tr("It is a model of the kind “{kind}”.", kind=kind))
    if given.get("auto_map"):
        raise UnsupportedModelError(tr("It needs code of its own, which the studio never runs."))
    if kind == "distilbert":
        given = {_DISTILBERT_SETTINGS.get(name, name): value for name, value in given.items()}
    for name, usual in _USUAL.items():
        if given.get(name) not in (usual, None):
            raise UnsupportedModelError(
                tr("Its setting {setting} is “{value}”.", setting=name, value=given[name])
            )
    try:
        config = msgspec.convert(given, Config)
    except msgspec.ValidationError:
        raise DamagedFileError(files.CONFIG) from None
    positions = config.max_position_embeddings - config.first_position
    if config.hidden_size % config.num_attention_heads or positions < _FEWEST_POSITIONS:
        raise DamagedFileError(files.CONFIG)
    return config


def _read_pooling(folder: Path) -> str:
    if not (folder / files.MODULES).exists():
        return "mean"
    for module in read_json(folder, files.MODULES, list[_Module]):
        step = module.type.rpartition(".")[2]
        if step not in ("Transformer", "Pooling", "Normalize"):  # we compare by cosine anyway
            raise UnsupportedModelError(
                tr("Its vectors go through a further step, “{step}”.", step=step)
            )
    given = read_json(folder, files.POOLING, dict[str, Any])
    flagged = [name for name, is_on in given.items() if is_on and name.startswith("pooling_mode_")]
    mode = given.get("pooling_mode") or "+".join(flagged).replace("pooling_mode_", "")
    if str(mode) not in _POOLINGS:
        raise UnsupportedModelError(
            tr("Its setting {setting} is “{value}”.", setting="pooling_mode", value=mode)
        )
    return _POOLINGS[mode]


def read_architecture(folder: Path) -> Architecture:
    config = _read_config(folder)
    sentences = _SentenceConfig()
    if (folder / files.SENTENCE_CONFIG).exists():
        sentences = read_json(folder, files.SENTENCE_CONFIG, _SentenceConfig)
    positions = config.max_position_embeddings - config.first_position
    positions = min(positions, sentences.max_seq_length or positions)
    return Architecture(config, positions, _read_pooling(folder), sentences.do_lower_case)
