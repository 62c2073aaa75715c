"""BERT's forward pass (Devlin et al. 2019), on the transformer's own block.

    x ← norm(x + attention(Q, K, V) W_O)
    x ← norm(x + gelu(x W_1) W_2)

The norm comes after each sum, every product has a bias, and every piece reads every other.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from wvstudio.common import Array, Progress, no_progress
from wvstudio.models.pretrained.checkpoint import read_checkpoint
from wvstudio.models.transformer.block import Attention, attention, norm
from wvstudio.models.weights import Weights

_BATCH_PIECES = 512
Pieces = Sequence[int]  # the ids of word pieces


def _linear(w: Weights, name: str, x: Array) -> Array:
    out = x @ w[f"W_{name}"].T
    out += w[f"b_{name}"]
    return out


def _gelu(x: Array) -> Array:
    from scipy.special import ndtr

    return x * ndtr(x)


class Encoder:
    """A pretrained model with its tokenizer. It may be shared among threads."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._checkpoint = read_checkpoint(folder)
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._opening, self._closing = self._tokenizer.encode("").ids
        self.mask_id = self._tokenizer.token_to_id("[MASK]")
        self.unknown_id = self._tokenizer.token_to_id("[UNK]")
        self.dim = self._checkpoint.pieces.shape[1]
        self.longest = len(self._checkpoint.positions) - 2  # pieces, between the two markers

    @property
    def fills_blanks(self) -> bool:
        return self._checkpoint.head is not None

    def pieces(self, texts: Sequence[str]) -> list[list[int]]:
        """Each text's pieces, without markers. “[MASK]” in a text is only text."""
        found = self._tokenizer.encode_batch(
            list(texts), add_special_tokens=False, encode_special_tokens=True
        )
        return [each.ids for each in found]

    def piece_names(self, pieces: Pieces) -> list[str]:
        return self._tokenizer.decode_tokens(list(pieces))

    def framed(self, pieces: Pieces) -> list[int]:
        """Between the model's two markers, such as [CLS] and [SEP]."""
        return [self._opening, *pieces, self._closing]

    def _norm(self, w: Weights, name: str, x: Array) -> Array:
        out = norm(x, self._checkpoint.epsilon).out
        out *= w[f"W_{name}"]
        out += w[f"b_{name}"]
        return out

    def layers(self, ids: Array) -> Iterator[tuple[Array, Attention]]:
        """For framed `ids` (S, T): each layer's output (S, T, m), with its attention."""
        model = self._checkpoint
        sentences, length = ids.shape
        x = (model.pieces[ids] + model.positions[:length]).reshape(-1, self.dim)
        x = self._norm(model.input_norm, "norm", x)
        no_mask = np.zeros((model.heads, 1, length), np.float32)
        for w in model.layers:
            read = attention(*(_linear(w, name, x) for name in "QKV"), no_mask)
            x = self._norm(w, "first_norm", x + _linear(w, "O", read.out))
            hidden = _gelu(_linear(w, "1", x))
            x = self._norm(w, "second_norm", x + _linear(w, "2", hidden))
            yield x.reshape(sentences, length, -1), read

    def hidden_states(self, sequences: Sequence[Pieces]) -> Iterator[tuple[list[int], Array]]:
        """A batch at a time: indices into the framed `sequences`, and their last layer (S, T, m)."""
        by_length = defaultdict(list)  # so that nothing is padded
        for index, pieces in enumerate(sequences):
            by_length[len(pieces)].append(index)
        for length, indices in by_length.items():
            step = max(1, _BATCH_PIECES // length)
            for start in range(0, len(indices), step):
                batch = indices[start : start + step]
                *_, (last, _) = self.layers(np.array([sequences[index] for index in batch]))
                yield batch, last

    def encode(self, texts: Sequence[str], progress: Progress = no_progress) -> Array:
        """(texts, m): the mean of the last layer. What is past `longest` pieces is not read."""
        sequences = [self.framed(each[: self.longest]) for each in self.pieces(texts)]
        return self.span_vectors(sequences, [(0, len(each)) for each in sequences], progress)

    def span_vectors(
        self,
        sequences: Sequence[Pieces],
        spans: Sequence[tuple[int, int]],
        progress: Progress = no_progress,
    ) -> Array:
        """(sequences, m): the mean of the last layer from each span's begin to before its end."""
        vectors = np.empty((len(sequences), self.dim), np.float32)
        total = sum(map(len, sequences))
        done = 0
        for batch, states in self.hidden_states(sequences):
            for index, own in zip(batch, states, strict=True):
                vectors[index] = own[slice(*spans[index])].mean(axis=0)
                done += len(own)
            progress(done / total)
        return vectors

    def mask_head(self, states: Array) -> Array:
        """(n, m): from the last layer at masks, what `output_weights` turns into scores."""
        head = self._checkpoint.head
        assert head is not None
        return self._norm(head, "norm", _gelu(_linear(head, "dense", states)))

    def output_weights(self, pieces: Array) -> tuple[Array, Array]:
        """These pieces' output vectors (pieces, m) and biases."""
        head = self._checkpoint.head
        assert head is not None
        return head["W_out"][pieces], head["b_out"][pieces]
