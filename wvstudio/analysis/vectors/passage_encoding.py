"""Has a pretrained model read passages, a few at a time, and keeps each vector as it comes."""

from collections.abc import Callable, Sequence
from time import monotonic

import numpy as np

from wvstudio.common import Array, Progress, no_progress
from wvstudio.embeddings import unit
from wvstudio.i18n import tr
from wvstudio.models.pretrained import hub
from wvstudio.models.pretrained.encoder import Encoder
from wvstudio.models.pretrained.reference import ModelReference
from wvstudio.text.excerpts import Excerpts
from wvstudio.training.passage_vectors import PassageVectors, model_key

_BATCH_BYTES = 30_000  # a cancel loses no more, which is a second or two of work
_SECONDS_TO_JUDGE = 3  # of reading, before its pace is told


def encode_whole(encoder: Encoder, texts: Sequence[str], progress: Progress = no_progress) -> Array:
    """Unit vectors. A text that is too long for the model gets the mean of its halves."""
    vectors = encoder.encode(texts, progress)
    for index, (text, pieces) in enumerate(zip(texts, encoder.pieces(texts), strict=True)):
        if len(pieces) > encoder.longest and len(text) > 1:
            space = text.find(" ", len(text) // 2, 3 * len(text) // 4)
            middle = space if space > 0 else len(text) // 2
            halves = encode_whole(encoder, [text[:middle], text[middle:]], lambda _: progress(1))
            vectors[index] = halves.sum(axis=0)
    return unit(vectors)


def encode_passages(
    excerpts: Excerpts,
    indices: Array,
    model: ModelReference,
    store: PassageVectors,
    progress: Progress,
    on_pace: Callable[[float], object] = lambda seconds: None,
) -> None:
    """`on_pace` is told once how many seconds all of it will take, unless it is soon done."""
    encoder = hub.load(model)
    _, firsts = np.unique(excerpts.checksums[indices], return_index=True)
    sizes = np.diff(excerpts.offsets[indices[firsts]])[:, 0]
    order = np.argsort(sizes, kind="stable")  # the model takes texts of one length together
    indices, ends = indices[firsts][order], np.cumsum(sizes[order])
    started, is_pace_told = monotonic(), False
    done, before, share = 0, 0.0, 0.0

    def within_batch(part: float) -> None:
        progress(before + part * (share - before))

    for batch in np.split(indices, 1 + np.flatnonzero(np.diff(ends // _BATCH_BYTES))):
        done += len(batch)
        before, share = share, float(ends[done - 1] / ends[-1])
        vectors = encode_whole(encoder, [excerpts.text(index) for index in batch], within_batch)
        store.add(model_key(model), excerpts.checksums[batch], vectors)
        seconds = monotonic() - started
        if not is_pace_told and seconds > _SECONDS_TO_JUDGE:
            is_pace_told = True
            on_pace(seconds / share)


def describe_pace(seconds: float) -> str:
    """Empty if it takes less than a minute."""
    if seconds < 60:
        return ""
    return tr("That takes about {minutes:,.0f} min.", minutes=seconds / 60)
