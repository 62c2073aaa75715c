"""Writes an n-gram model in the ARPA format, which KenLM and SRILM read."""

import os

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.predictor import CountPredictor
from wvstudio.storage.atomic import replacing
from wvstudio.text.vocabulary import START_ID
from wvstudio.training.run import RunRecord

_NEVER = -99  # ARPA's log of 0
_LINES_AT_ONCE = 5_000


def _log10(values: Array) -> Array:
    return np.maximum(np.log10(np.maximum(values, 1e-300)), _NEVER)


def has_arpa_form(run: RunRecord) -> bool:
    return isinstance(run.predictor, CountPredictor)


def export_arpa(run: RunRecord, path: str | os.PathLike[str]) -> None:
    model = run.predictor
    if not isinstance(model, CountPredictor):
        raise StudioError(
            tr("ARPA can hold only a count model. Train an n-gram model, and choose it.")
        )
    words = np.array(model.words, object)
    sizes = model.table_sizes()
    orders = range(1, len(sizes) + 1)
    with replacing(path) as file:
        file.write("".join(["\\data\\\n", *map("ngram {}={}\n".format, orders, sizes)]).encode())
        for n, (grams, probabilities, backoffs) in zip(orders, model.tables(), strict=True):
            columns = [_log10(probabilities), *([_log10(backoffs)] if n < len(orders) else [])]
            if n == 1:
                columns[0][START_ID] = _NEVER
            pattern = "{1:.7f}\t{0}" + "\t{2:.7f}" * (len(columns) - 1) + "\n"
            file.write(f"\n\\{n}-grams:\n".encode())
            for start in range(0, len(grams), _LINES_AT_ONCE):
                part = slice(start, start + _LINES_AT_ONCE)
                texts = map(" ".join, words[grams[part]].tolist())
                file.write(
                    "".join(
                        map(pattern.format, texts, *(c[part].tolist() for c in columns))
                    ).encode()
                )
        file.write(b"\n\\end\\\n")
