"""Checks what a project file holds before any of it is used. Kernels do not check their indices."""

import math
from typing import Any

import numpy as np

from wvstudio.common import Array
from wvstudio.models.catalogue import family_of, resolve
from wvstudio.text.corpus import Corpus
from wvstudio.text.vocabulary import FIRST_WORD, UNKNOWN_ID
from wvstudio.text.words.tokenizer import END, MODES, START, UNKNOWN
from wvstudio.training.run import STATUSES, Run


def require(condition: Any) -> None:
    if not condition:
        raise ValueError("inconsistent project")


def all_of(kind: type, values: Any) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(value, kind) for value in values)


def _within(values: Array, low: float, high: float) -> bool:
    return not values.size or bool(low <= values.min() and values.max() <= high)


def _rises(values: Array, last: int, least_step: int) -> bool:
    return (
        values.ndim == 1
        and values[0] == 0
        and values[-1] == last
        and _within(np.diff(values), least_step, last)
    )


def check_corpus(corpus: Corpus) -> None:
    vocabulary = corpus.vocabulary
    tokens = corpus.tokens
    origin = corpus.origin
    words = vocabulary.words
    require(
        all_of(str, [corpus.identity, origin.title]) and all_of(str, origin.paths + origin.notes)
    )
    require(all(all_of(str, [f.name, f.encoding, f.checksum, *f.candidates]) for f in origin.files))
    require(
        all(all_of(str, pair) and len(pair) == 2 for pair in (*origin.skipped, *corpus.phrases))
    )
    require(corpus.mode in MODES and all_of(int, [corpus.min_count, vocabulary.size]))
    require(words[:FIRST_WORD] == [START, END, UNKNOWN] and all(words))
    require(FIRST_WORD < vocabulary.size <= len(words) and len(vocabulary.ids) == vocabulary.size)
    for counts in (vocabulary.training_counts, vocabulary.text_counts):
        require(counts.shape == (len(words),) and _within(counts, 0, len(tokens)) and counts.any())
    require(
        tokens.dtype == np.int32
        and tokens.ndim == 1
        and _within(tokens, UNKNOWN_ID, len(words) - 1)
    )
    require(corpus.text.dtype == np.uint8 and corpus.text.ndim == 1)
    require(
        0 < corpus.word_count <= len(tokens)
        and _rises(corpus.sentence_starts, corpus.word_count, 1)
    )
    require(corpus.sentence_places.shape == (corpus.sentence_count, 2))
    require(_within(corpus.sentence_places, 0, len(corpus.text)))
    require(_rises(corpus.document_starts, corpus.sentence_count, 0))
    require(_rises(corpus.document_places, len(corpus.text), 0))
    for labels in (corpus.document_names, corpus.document_groups):
        require(
            all_of(str, labels)
            and len(labels) + 1 == len(corpus.document_starts) == len(corpus.document_places)
        )
    for text, last in ((corpus.training, corpus.word_count), (corpus.heldout, len(tokens))):
        require(text.begins.ndim == 1 and text.begins.shape == text.ends.shape)
        require(
            _within(text.begins, 0, last)
            and _within(text.ends, 0, last)
            and _within(text.lengths, 1, last)
        )
        require(np.all(text.begins[1:] >= text.ends[:-1]))
    require(len(corpus.training))


def check_run(run: Run, corpus: Corpus) -> None:
    size = corpus.vocabulary.size
    settings = run.settings
    at = run.position
    require(
        all_of(str, [run.name, run.identity, *run.notes, *run.groups]) and run.status in STATUSES
    )
    require(
        all(math.isfinite(number) for number in (run.seconds, at.loss))
        and all_of(float, run.losses)
    )
    require(
        all(_within(array, -1e18, 1e18) for array in (*run.weights.values(), *run.state.values()))
    )
    if not run.parts:
        require(resolve(settings, corpus.training.words, size) == settings)
    shapes = family_of(settings.model).shapes
    expected = shapes(settings, size) if shapes else {}
    if shapes:
        require({name: array.shape for name, array in run.weights.items()} == expected)
    require(run.predictor.is_sound())
    for name, array in run.weights.items():
        if name == "counts":
            require(_within(array, 0, 1e18) and array.any())
        elif run.learns:
            require(array.dtype == np.float32)
    for name, array in run.state.items():
        kind, _, weight = name.partition("/")
        require(array.shape == expected[weight][: 1 if kind == "memory" else None])
    if run.learns:
        require(all_of(int, [at.epoch, at.example, at.terms]))
        require(0 <= at.epoch <= settings.epochs and 0 <= at.example <= corpus.training.targets)
