"""BERT's forward pass (Devlin et al. 2019), on the transformer's own block.

    x ← norm(x + attention(Q, K, V) W_O)
    x ← norm(x + gelu(x W_1) W_2)

The norm comes after each sum, every product has a bias, and every piece reads every other.
x is (rows, m): the pieces of several sequences, one under another, with no padding.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from wvstudio.common import Array, Progress, no_progress
from wvstudio.models.pretrained.architecture import read_architecture
from wvstudio.models.pretrained.checkpoint import DISTANCE_BUCKETS, read_checkpoint
from wvstudio.models.pretrained.piece_tokenizer import Pieces, PieceTokenizer
from wvstudio.models.pretrained.products import cores, gelu, linear, thread_pool
from wvstudio.models.transformer.block import Attention, attention, norm
from wvstudio.models.weights import Weights

_BATCH_PIECES = 760  # enough to pay for reading the weights from memory
_SHARED_PIECES = 200  # for each core. Fewer are one batch, whose products the cores share.
_Pool = ThreadPoolExecutor | None


def _batches(lengths: Sequence[int]) -> list[list[int]]:
    """Indices, longest first, in batches of about one size that the cores can share equally."""
    order = np.argsort(np.negative(lengths), kind="stable")
    ends = np.cumsum(np.take(lengths, order))
    count = cores() * math.ceil(ends[-1] / (cores() * _BATCH_PIECES))
    if ends[-1] <= min(cores() * _SHARED_PIECES, 2 * _BATCH_PIECES):
        count = 1
    cuts = np.searchsorted(ends, ends[-1] * np.arange(1, count) / count, side="right")
    return [batch.tolist() for batch in np.split(order, cuts) if len(batch)]


def _distance_buckets(length: int) -> Array:
    """(T, T): MPNet's, as in T5. Each distance below 8 has its own, and the rest grow to 128."""
    offsets = np.arange(length) - np.arange(length)[:, None]
    distances = np.abs(offsets)
    far = 8 + np.log2(np.clip(distances, 8, 127) ** 2 / 64).astype(int)
    return np.where(distances < 8, distances, far) + (offsets > 0) * (DISTANCE_BUCKETS // 2)


class Encoder:
    """A pretrained model with its tokenizer. It may be shared among threads."""

    def __init__(self, folder: Path) -> None:
        architecture = read_architecture(folder)
        self._config = architecture.config
        self._pooling = architecture.pooling
        self._tokenizer = PieceTokenizer(folder, architecture)
        self._checkpoint = read_checkpoint(folder, self._config)
        self.unknown_id = self._tokenizer.unknown_id
        self.dim = self._config.hidden_size
        self.longest = architecture.positions - 2  # pieces, between the two markers

    @property
    def fills_blanks(self) -> bool:
        return self._checkpoint.head is not None and self._tokenizer.mask_id is not None

    @property
    def piece_count(self) -> int:
        return len(self._checkpoint.pieces)

    @property
    def parameter_count(self) -> int:
        model = self._checkpoint
        steps = [model.input_norm, *model.layers, model.head or {}]
        arrays = [model.pieces, model.positions, *(a for step in steps for a in step.values())]
        return sum({id(array): array.size for array in arrays}.values())  # tied ones count once

    @property
    def mask_id(self) -> int:
        assert self._tokenizer.mask_id is not None
        return self._tokenizer.mask_id

    def pieces(self, texts: Sequence[str]) -> list[list[int]]:
        """Each text's pieces as a part of a sentence, without markers. “[MASK]” is only text."""
        return self._tokenizer.within_sentence(texts)

    def piece_names(self, pieces: Pieces) -> list[str]:
        return self._tokenizer.names(pieces)

    def framed(self, pieces: Pieces) -> list[int]:
        """Between the model's two markers, such as [CLS] and [SEP]."""
        return [self._tokenizer.opening, *pieces, self._tokenizer.closing]

    def _norm(self, w: Weights, name: str, x: Array) -> Array:
        out = norm(x, self._config.layer_norm_eps).out
        out *= w[f"W_{name}"]
        out += w[f"b_{name}"]
        return out

    def _embedded(self, sequences: Sequence[Pieces]) -> Array:
        model = self._checkpoint
        positions = np.concatenate([np.arange(len(each)) for each in sequences])
        x = model.pieces[np.concatenate(sequences)] + model.positions[positions]
        return self._norm(model.input_norm, "norm", x)

    def _attention_bias(self, length: int) -> Array:
        if (biases := self._checkpoint.distance_biases) is not None:
            return biases.T[:, _distance_buckets(length)]
        return np.zeros((self._config.num_attention_heads, 1, length), np.float32)

    def _attend(
        self, w: Weights, x: Array, lengths: Sequence[int], pool: _Pool
    ) -> Iterator[Attention]:
        """For each stretch of sequences that have one length. The products take them all at once."""
        qkv = linear(w, "QKV", x, pool)
        m = self.dim
        begin = 0
        for length, same in itertools.groupby(lengths):
            rows = qkv[begin : begin + length * len(list(same))]
            q, k, v = rows[:, :m], rows[:, m : 2 * m], rows[:, 2 * m :]
            yield attention(q, k, v, self._attention_bias(length))
            begin += len(rows)

    def _after_attention(self, w: Weights, x: Array, read: Array, pool: _Pool) -> Array:
        """The rest of a layer, which takes each row by itself."""
        summed = linear(w, "O", read, pool)
        summed += x
        x = self._norm(w, "first_norm", summed)
        summed = linear(w, "2", linear(w, "1", x, pool, gelu), pool)
        summed += x
        return self._norm(w, "second_norm", summed)

    def layers(self, ids: Array) -> Iterator[tuple[Array, Attention]]:
        """For framed `ids` (S, T): each layer's output (S, T, m), with its attention."""
        sentences, length = ids.shape
        x = self._embedded(list(ids))
        for w in self._checkpoint.layers:
            with thread_pool() as pool:
                (read,) = self._attend(w, x, [length] * sentences, pool)
                x = self._after_attention(w, x, read.out, pool)
            yield x.reshape(sentences, length, -1), read

    def _batch_states(
        self, sequences: Sequence[Pieces], spans: Sequence[tuple[int, int]], pool: _Pool
    ) -> list[Array]:
        lengths = [len(each) for each in sequences]
        starts = np.cumsum([0, *lengths[:-1]])
        wanted = [
            start + np.arange(length)[slice(*span)]
            for start, length, span in zip(starts, lengths, spans, strict=True)
        ]
        rows = np.concatenate(wanted)
        x = self._embedded(sequences)
        for w in self._checkpoint.layers:
            read = np.concatenate([each.out for each in self._attend(w, x, lengths, pool)])
            if w is self._checkpoint.layers[-1] and len(rows) < len(x):
                x, read = x[rows], read[rows]  # no later layer reads the others
            x = self._after_attention(w, x, read, pool)
        counts = np.array([len(each) for each in wanted])
        if not counts.all():
            raise ValueError("A span has no pieces.")
        return np.split(x, np.cumsum(counts)[:-1])

    def span_states(
        self, sequences: Sequence[Pieces], spans: Sequence[tuple[int, int]], progress: Progress
    ) -> Iterator[tuple[int, Array]]:
        """In any order: each sequence's index, and the last layer (pieces, m) over its span."""
        batches = _batches([len(each) for each in sequences]) if len(sequences) else []

        def states(batch: list[int], pool: _Pool = None) -> list[Array]:
            own = [sequences[index] for index in batch]
            return self._batch_states(own, [spans[index] for index in batch], pool)

        with thread_pool() as pool:
            found = [states(batches[0], pool)] if len(batches) == 1 else pool.map(states, batches)
            for done, (batch, own) in enumerate(zip(batches, found, strict=True), 1):
                yield from zip(batch, own, strict=True)
                progress(done / len(batches))

    def span_vectors(
        self,
        sequences: Sequence[Pieces],
        spans: Sequence[tuple[int, int]],
        progress: Progress = no_progress,
    ) -> Array:
        """(sequences, m): the mean of the last layer from each span's begin to before its end."""
        vectors = np.empty((len(sequences), self.dim), np.float32)
        for index, states in self.span_states(sequences, spans, progress):
            vectors[index] = states.mean(axis=0)
        return vectors

    def encode(self, texts: Sequence[str], progress: Progress = no_progress) -> Array:
        """(texts, m), pooled as the model says. What is past `longest` pieces is not read."""
        sequences = [self.framed(each[: self.longest]) for each in self._tokenizer.whole(texts)]
        spans = [(0, len(each) if self._pooling == "mean" else 1) for each in sequences]
        return self.span_vectors(sequences, spans, progress)

    def mask_head(self, states: Array) -> Array:
        """(n, m): from the last layer at masks, what `output_weights` turns into scores."""
        head = self._checkpoint.head
        assert head is not None
        return self._norm(head, "norm", linear(head, "dense", states, activation=gelu))

    def output_weights(self, pieces: Array) -> tuple[Array, Array]:
        """These pieces' output vectors (pieces, m) and biases."""
        head = self._checkpoint.head
        assert head is not None
        return head["W_out"][pieces], head["b_out"][pieces]
