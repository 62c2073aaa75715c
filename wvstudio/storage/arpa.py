"""Writes an n-gram model in the ARPA format, which KenLM and SRILM read."""

import os

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.ngram import NgramPredictor
from wvstudio.storage.atomic import replacing
from wvstudio.text.vocabulary import START_ID
from wvstudio.training.run import Run

_NEVER = -99  # ARPA's log of 0
_LINES_AT_ONCE = 5_000


def _log10(values: Array) -> Array:
    return np.maximum(np.log10(np.maximum(values, 1e-300)), _NEVER)


def export_arpa(run: Run, path: str | os.PathLike[str]) -> None:
    model = run.predictor
    # Only an interpolated model is exactly a back-off model too.
    if not isinstance(model, NgramPredictor) or run.settings.smoothing != "kneser-ney":
        raise StudioError(
            tr(
                "ARPA can hold only an n-gram model with Kneser-Ney smoothing, which {run} is not. Train one.",
                run=run.name,
            )
        )
    words, orders = np.array(model.words, object), range(1, run.settings.order + 1)
    with replacing(path) as file:
        sizes = "".join(f"ngram {n}={len(run.weights[f'counts{n}'])}\n" for n in orders)
        file.write(f"\\data\\\n{sizes}".encode())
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
