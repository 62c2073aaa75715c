"""Retrains a run's settings on resampled text."""

from dataclasses import dataclass, field

import numpy as np
from threadpoolctl import threadpool_limits

from wvstudio.analysis.research.executors import ExecutorConfig, run_jobs
from wvstudio.common import Array, Progress, distinct
from wvstudio.embeddings import Embeddings
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages, ranges
from wvstudio.text.subset import Subset
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.training.retraining_spec import RetrainingSpec

MOST_REPEATS = 1000
BLOCKS = 100
FEWEST_DOCUMENTS = 10  # fewer are too coarse to resample, so blocks stand in for them


@dataclass(frozen=True)
class Repeat:
    method: RetrainingSpec
    subset: Subset
    number: int
    sample: str  # "all", "bootstrap", or one of two disjoint halves: "first" or "second"
    most_words: int | None = None  # for a half, so that it can match a smaller text's
    # Each document's, if those of one source are to be drawn together.
    sources: Array | None = field(default=None, compare=False)


def units(corpus: Corpus, text: Passages, most_words: int | None = None) -> tuple[Passages, Array]:
    """The text, and where among its passages each document or block begins."""
    owners = corpus.document_of(corpus.sentence_at(text.begins))
    # Where only a share of the text is taken, that share must have enough units too.
    share = min(1, 2 * most_words / text.words) if most_words else 1
    if len(distinct(owners)) * share < FEWEST_DOCUMENTS:
        blocks = round(BLOCKS / share)
        text = text.cut(max(50, text.words // blocks))[0]
        owners = (np.cumsum(text.lengths) - 1) * blocks // text.words
    return text, np.r_[np.flatnonzero(np.diff(owners, prepend=-1)), len(text)]


def _by_source(corpus: Corpus, text: Passages, sources: Array) -> tuple[Passages, Array]:
    owners = sources[corpus.document_of(corpus.sentence_at(text.begins))]
    order = np.argsort(owners, kind="stable")
    return text.select(order), np.r_[np.flatnonzero(np.diff(owners[order], prepend=-1)), len(text)]


def resampled(corpus: Corpus, repeat: Repeat) -> Passages:
    text = corpus.training_in(repeat.subset)
    if repeat.sample == "all":
        return text
    if repeat.sources is None:
        text, bounds = units(corpus, text, repeat.most_words)
    else:
        text, bounds = _by_source(corpus, text, repeat.sources)
    draw = np.random.default_rng(repeat.number)
    count = len(bounds) - 1
    if repeat.sample == "bootstrap":
        chosen = draw.integers(count, size=count)
    else:
        chosen = draw.permutation(count)[repeat.sample == "second" :: 2]
    if repeat.most_words:
        sizes = np.add.reduceat(text.lengths, bounds[:-1])[chosen]
        chosen = chosen[np.cumsum(sizes) - sizes / 2 <= max(repeat.most_words, sizes[0])]
    chosen = np.sort(chosen)
    return text.select(ranges(bounds[chosen], bounds[chosen + 1]))


def train_repeat(corpus: Corpus, repeat: Repeat) -> tuple[Array, Array]:
    seed_offset = 1 + 2 * repeat.number + (repeat.sample == "second")
    text = resampled(corpus, repeat)
    with threadpool_limits(1, "blas"):  # the other cores have repeats of their own
        return repeat.method.vectors(corpus, text, seed_offset), text.counts[FIRST_WORD:]


def train_repeats(
    corpus: Corpus, repeats: list[Repeat], executor: ExecutorConfig, progress: Progress
) -> list[Embeddings]:
    results = dict(run_jobs(corpus, train_repeat, repeats, executor, progress))
    words = corpus.vocabulary.ordinary_words
    return [Embeddings(words, *results[number]) for number in range(len(repeats))]
