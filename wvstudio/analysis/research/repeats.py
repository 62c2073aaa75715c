"""Retrains a run's settings on resampled text."""

from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.research.executors import Where, run_jobs
from wvstudio.common import Array, Progress
from wvstudio.embeddings import Embeddings
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages, ranges
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.training.loop import Trainer

BLOCKS = 100
FEWEST_DOCUMENTS = 10  # fewer are too coarse to resample, so blocks stand in for them


@dataclass(frozen=True)
class Repeat:
    settings: Training
    groups: tuple[str, ...]
    number: int
    sample: str  # "all", "bootstrap", or one of two disjoint halves: "first" or "second"


def units(corpus: Corpus, text: Passages) -> tuple[Passages, Array]:
    """The text, and where among its passages each document or block begins."""
    owners = corpus.document_of(corpus.sentence_at(text.begins))
    if len(np.unique(owners)) < FEWEST_DOCUMENTS:
        text = text.cut(max(50, text.words // BLOCKS))[0]
        owners = (np.cumsum(text.lengths) - 1) * BLOCKS // text.words
    return text, np.r_[np.flatnonzero(np.diff(owners, prepend=-1)), len(text)]


def resampled(corpus: Corpus, repeat: Repeat) -> Passages:
    text = corpus.training_in(repeat.groups)
    if repeat.sample == "all":
        return text
    text, bounds = units(corpus, text)
    draw = np.random.default_rng(repeat.number)
    count = len(bounds) - 1
    if repeat.sample == "bootstrap":
        chosen = draw.integers(count, size=count)
    else:
        chosen = draw.permutation(count)[repeat.sample == "second" :: 2]
    chosen = np.sort(chosen)
    return text.select(ranges(bounds[chosen], bounds[chosen + 1]))


def train_repeat(corpus: Corpus, repeat: Repeat) -> tuple[Array, Array]:
    own_seed = repeat.settings.seed or 0  # a counted model has none
    seed = (own_seed + 1 + 2 * repeat.number + (repeat.sample == "second")) % 2**32
    text = resampled(corpus, repeat)
    run = Trainer(corpus, repeat.settings.but(seed=seed, threads=1), "", text=text).run_to_end()
    return run.every_vector().vectors, text.counts[FIRST_WORD:]


def train_repeats(
    corpus: Corpus, repeats: list[Repeat], where: Where, progress: Progress
) -> list[Embeddings]:
    results = dict(run_jobs(corpus, train_repeat, repeats, where, progress))
    words = corpus.vocabulary.ordinary_words
    return [Embeddings(words, *results[number]) for number in range(len(repeats))]
