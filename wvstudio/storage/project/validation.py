"""Checks that the parts of a project fit together. Kernels do not check their indices.

Nothing here looks at today's defaults, so changing one never makes an old project "altered".
"""

import math

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import Embeddings
from wvstudio.models.catalogue import setting_names
from wvstudio.models.weights import all_within
from wvstudio.storage.archive import require
from wvstudio.text.corpus import DIVISION_COLUMNS, Corpus
from wvstudio.text.documents.dates import DATE_ORDERS
from wvstudio.text.vocabulary import FIRST_WORD, UNKNOWN_ID
from wvstudio.text.words.tokenizer import END, MODES, START, UNKNOWN
from wvstudio.training.contents import ProjectContents
from wvstudio.training.run import STATUSES, RunRecord

_LARGEST_WEIGHT = 1e18  # its square still fits a float32


def _are_offsets(values: Array, last: int, least_step: int) -> bool:
    """Whether the values go from 0 to `last`, by at least this step."""
    if values.ndim != 1 or not len(values):
        return False
    return values[0] == 0 and values[-1] == last and all_within(np.diff(values), least_step, last)


def check_corpus(corpus: Corpus) -> None:
    vocabulary = corpus.vocabulary
    words = vocabulary.words
    tokens = corpus.tokens
    require(corpus.mode in MODES, "mode")
    require(all(name.word for name in corpus.names), "names")
    require(words[:FIRST_WORD] == [START, END, UNKNOWN] and all(words), "words")
    require(FIRST_WORD < vocabulary.size <= len(words), "known words")
    require(len(vocabulary.ids) == vocabulary.size, "a repeated word")
    require(tokens.dtype == np.int32 and tokens.ndim == 1, "tokens")
    require(all_within(tokens, UNKNOWN_ID, len(words) - 1), "tokens")
    for counts in (vocabulary.training_counts, vocabulary.text_counts):
        require(counts.shape == (len(words),), "counts")
        require(all_within(counts, 0, len(tokens)) and counts.any(), "counts")
    require(corpus.text.dtype == np.uint8 and corpus.text.ndim == 1, "text")

    require(corpus.sentence_starts.ndim == 1 and len(corpus.sentence_starts), "sentences")
    require(0 < corpus.word_count <= len(tokens), "sentences")
    require(_are_offsets(corpus.sentence_starts, corpus.word_count, 1), "sentences")
    require(corpus.sentence_offsets.shape == (corpus.sentence_count, 2), "sentences")
    require(all_within(corpus.sentence_offsets, 0, len(corpus.text)), "sentences")

    require(_are_offsets(corpus.document_starts, corpus.sentence_count, 0), "documents")
    require(_are_offsets(corpus.document_offsets, len(corpus.text), 0), "documents")
    documents = len(corpus.document_names)
    for values in (corpus.document_groups, *corpus.document_columns.values()):
        require(len(values) == documents, "documents")
    require(
        len(corpus.document_starts) == len(corpus.document_offsets) == documents + 1, "documents"
    )

    require(corpus.date_order in ("", *DATE_ORDERS), "dates")
    require(corpus.division in ("", *DIVISION_COLUMNS), "division")
    wanted = DIVISION_COLUMNS.get(corpus.division, ())
    require(len(corpus.division_columns) == len(wanted), "division")

    require(len(corpus.training), "the split")
    for text, last in ((corpus.training, corpus.word_count), (corpus.heldout, len(tokens))):
        require(all_within(text.begins, 0, last) and all_within(text.ends, 0, last), "the split")
        require(all_within(text.lengths, 1, last), "the split")
        require(np.all(text.begins[1:] >= text.ends[:-1]), "the split")


def check_run(run: RunRecord, corpus: Corpus) -> None:
    settings = run.settings
    require(run.status in STATUSES and math.isfinite(run.seconds), "status")
    if not run.family.recipe:  # which leaves them to its parts
        for name in setting_names(settings.model):
            require(getattr(settings, name) is not None, name)
    for name, array in (run.weights | run.state).items():
        require(all_within(array, -_LARGEST_WEIGHT, _LARGEST_WEIGHT), name)
    require(run.family.fits(settings, corpus.vocabulary.size, run.weights, run.state), "shapes")
    require(run.predictor.is_sound(), "weights")
    require(not run.calibration or run.calibration.fits(settings.window or 0), "calibration")
    if run.start:
        rows = run.start.rows
        require(run.is_resumable and rows.ndim == 1 and len(rows), "start")
        require(all_within(rows, 0, len(corpus.vocabulary.ordinary_words) - 1), "start")
        require(run.start.vectors.shape == (len(rows), settings.dim), "start")
        require(all_within(run.start.vectors, -2, 2), "start")
    if run.learns:
        at = run.position
        require(0 <= at.epoch <= settings.epochs, "position")
        require(0 <= at.example <= corpus.training.targets and math.isfinite(at.loss), "position")


def check_embeddings(embeddings: Embeddings) -> None:
    vectors = embeddings.vectors
    require(vectors.ndim == 2 and vectors.size and len(vectors) == len(embeddings), "vectors")
    largest = float(np.finfo(np.float32).max)
    require(all_within(vectors, -largest, largest), "vectors")
    require(embeddings.counts is None or embeddings.counts.shape == (len(vectors),), "counts")


def check_names(contents: ProjectContents) -> None:
    identities = [each.identity for each in contents.items]
    for names in (contents.names, contents.result_names, identities):
        require(len(set(names)) == len(names), "a repeated name")
