"""Reads the JSON and safetensors files in a model's folder. No code or pickle is run."""

import math
import os
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr

CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
WEIGHTS = "model.safetensors"
REQUIRED = (CONFIG, TOKENIZER, WEIGHTS)
# A sentence model also says how it pools its pieces' vectors, and how many pieces it reads.
MODULES = "modules.json"
POOLING = "1_Pooling/config.json"
SENTENCE_CONFIG = "sentence_bert_config.json"
OPTIONAL = (MODULES, POOLING, SENTENCE_CONFIG)

_DTYPES = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "BF16": "<u2"}
_LONGEST_HEADER = 100_000_000  # bytes, as the format says
Parsed = TypeVar("Parsed")


class DamagedFileError(Exception):
    """Its argument is the file's name. Whoever knows where the folder came from tells the user."""


class UnsupportedModelError(Exception):
    """Its argument is the reason, as a sentence for the user."""

    def about(self, name: str) -> StudioError:
        return StudioError(
            tr(
                "The model {name} cannot be used. {reason} Choose a BERT, DistilBERT, RoBERTa, "
                "XLM-R or MPNet model that has the files model.safetensors and tokenizer.json.",
                name=name,
                reason=self.args[0],
            )
        )


def lacking(name: str) -> UnsupportedModelError:
    if name == WEIGHTS:
        return UnsupportedModelError(
            tr(
                "It has no file {file}. Weights in several files or in other formats are not read.",
                file=name,
            )
        )
    return UnsupportedModelError(tr("It has no file {file}.", file=name))


def check_present(folder: Path) -> None:
    for name in REQUIRED:
        if not os.path.isfile(folder / name):
            raise lacking(name)


def read_json(folder: Path, name: str, kind: type[Parsed]) -> Parsed:
    try:
        return msgspec.json.decode((folder / name).read_bytes(), type=kind)
    except FileNotFoundError:
        raise lacking(name) from None
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise DamagedFileError(name) from None


class _Entry(msgspec.Struct):
    dtype: str
    shape: tuple[int, ...]
    data_offsets: tuple[int, int]


class Tensors:
    """A safetensors file: the length of its header, the header in JSON, and the numbers.

    That format's library cannot give bfloat16 to NumPy, and holds Python's lock while it copies.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            length = int.from_bytes(file.read(8), "little")
            header = file.read(min(length, _LONGEST_HEADER))
        self._start = 8 + length
        try:
            entries = msgspec.json.decode(header, type=dict[str, Any])
            entries.pop("__metadata__", None)
            self.entries = msgspec.convert(entries, dict[str, _Entry])
        except (ValueError, msgspec.DecodeError, RecursionError):
            raise DamagedFileError(WEIGHTS) from None
        ends = [entry.data_offsets[1] for entry in self.entries.values()]
        if self._start + max(ends, default=0) != path.stat().st_size:
            raise DamagedFileError(WEIGHTS)

    def read(self, name: str) -> Array:
        """As float32."""
        entry = self.entries[name]
        if entry.dtype not in _DTYPES:
            raise UnsupportedModelError(
                tr("Its weights are numbers of the type {type}.", type=entry.dtype)
            )
        dtype = np.dtype(_DTYPES[entry.dtype])
        begin, end = entry.data_offsets
        if begin < 0 or end - begin != math.prod(entry.shape) * dtype.itemsize:
            raise DamagedFileError(WEIGHTS)
        array = np.empty(entry.shape, dtype)
        with self._path.open("rb") as file:
            file.seek(self._start + begin)
            if file.readinto(array.data) != array.nbytes:
                raise DamagedFileError(WEIGHTS)
        if entry.dtype == "BF16":  # the upper half of a float32
            array = np.left_shift(array, 16, dtype=np.uint32).view(np.float32)
        if not -1e18 < float(array.min()) <= float(array.max()) < 1e18:  # NaN fails too
            raise DamagedFileError(WEIGHTS)
        return array.astype(np.float32, copy=False)
