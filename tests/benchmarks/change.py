"""Whether the test between groups is honest, how much it finds, and how fast it is."""

import csv
import gzip
import random
import re
import time
from dataclasses import replace

import numpy as np
from harness import show

import wvstudio
from wvstudio.analysis.change.ranking import rank_changes
from wvstudio.analysis.change.shared_vectors import counted_vectors
from wvstudio.common import no_progress
from wvstudio.settings import Reading
from wvstudio.text.documents.grouping import Grouping
from wvstudio.text.documents.selection import Selection
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.sources.files import Pasted

SPLITS, SWAPS = 20, 10


def _corpus(documents):
    return read_corpus([Pasted(str(n), text) for n, text in enumerate(documents)], Reading())


def _text(bench, name):
    return (bench.data / "texts" / name).read_text("utf-8-sig")


def _in_runs(parts, size, glue):
    return [glue.join(parts[start : start + size]) for start in range(0, len(parts), size)]


def _changes(corpus, sides, vectors=None):
    vectors = vectors or counted_vectors(corpus, no_progress)
    return rank_changes(
        corpus, vectors, Grouping(Selection(by=""), ["a", "b"], sides), 1, no_progress
    ).words


def _sides(corpus, seed, ratio):
    count = len(corpus.document_names)
    return (np.random.default_rng(seed).permutation(count) >= count / (ratio + 1)).astype(int)


def _thinned(corpus, sides, seed):
    """Every tenth word is made three times as rare on the first side, by turning it into <unk>."""
    tokens = corpus.tokens.copy()
    side = np.repeat(sides, np.diff(corpus.sentence_starts[corpus.document_starts]))
    chance = np.random.default_rng(seed).random(len(tokens))
    tokens[(side == 0) & (tokens % 10 == 9) & (chance < 2 / 3)] = 2
    return replace(corpus, tokens=tokens)


def calibration(bench):
    texts = {
        "Sherlock Holmes": _in_runs(
            re.split(r"\n\s*\n", _text(bench, "en-sherlock.txt")), 12, "\n\n"
        ),
        "Three Kingdoms": re.split(r"\n(?=\s*第.{1,5}回)", _text(bench, "zh-hans-sanguo.txt")),
    }
    for name, documents in texts.items():
        corpus = _corpus(documents)
        vectors = counted_vectors(corpus, no_progress)
        for ratio in (1, 3, 10):
            for is_thinned in (False, True):
                flagging, ps = 0, []
                for seed in range(SPLITS):
                    sides = _sides(corpus, seed, ratio)
                    found = _changes(
                        _thinned(corpus, sides, seed) if is_thinned else corpus, sides, vectors
                    )
                    if is_thinned:
                        found = [
                            each for each in found if corpus.vocabulary.ids[each.word] % 10 == 9
                        ]
                    flagging += any(each.flagged for each in found)
                    ps += [each.p for each in found]
                kind = (
                    f"{name}, {len(documents)} documents, 1:{ratio}"
                    + ", words rarer on one side" * is_thinned
                )
                show(f"{kind}: splits of {SPLITS} that flag any", flagging, "at most 3")
                show(f"{kind}: share with p < 0.05", np.mean(np.less(ps, 0.05)), "about 0.05")


def _swapped(corpus, sides, seed):
    counts = corpus.vocabulary.text_counts
    ids = np.random.default_rng(seed).choice(
        np.flatnonzero((counts >= 40) & (counts <= 100)), SWAPS, replace=False
    )
    other = np.arange(len(counts), dtype=np.int32)
    other[ids] = ids.reshape(-1, 2)[:, ::-1].ravel()
    side = np.repeat(sides, np.diff(corpus.sentence_starts[corpus.document_starts]))
    tokens = np.where(side == 1, other[corpus.tokens], corpus.tokens)
    return replace(corpus, tokens=tokens), {corpus.vocabulary.words[each] for each in ids}


def power(bench):
    """On 100,000 words of each text, in documents of a paragraph or a few."""
    csv.field_size_limit(1 << 30)
    with gzip.open(bench.data / "texts/sotu.csv.gz", "rt", encoding="utf-8") as file:
        speeches = [part for row in csv.DictReader(file) for part in row["text"].split("\n\n")]
    random.Random(0).shuffle(speeches)
    enough = np.searchsorted(np.cumsum([len(each.split()) for each in speeches]), 100_000)
    texts = {
        "Sherlock Holmes": _in_runs(
            re.split(r"\n\s*\n", _text(bench, "en-sherlock.txt")), 12, "\n\n"
        ),
        "State of the Union": speeches[:enough],
        "Wikipedia": list(
            filter(
                str.strip, bench.unpacked("wiki-prose.txt").read_text("utf-8")[:640_000].split("\n")
            )
        ),
        "Three Kingdoms": _in_runs(
            _text(bench, "zh-hans-sanguo.txt")[:210_000].split("。"), 8, "。"
        ),
    }
    for name, documents in texts.items():
        corpus = _corpus(documents)
        found, false = [], []
        for seed in range(100, 110):
            sides = _sides(corpus, seed, 1)
            swapped, words = _swapped(corpus, sides, seed)
            flagged = {each.word for each in _changes(swapped, sides) if each.flagged}
            found.append(len(flagged & words) / SWAPS)
            false.append(len(flagged - words))
        show(f"{name}: share of swapped words found", np.mean(found), 0.8)
        show(f"{name}: false flags", np.mean(false), "about 1")


def trend(bench):
    project = wvstudio.read_text(bench.data / "texts/sotu.csv.gz")
    project.train("svd")
    for name, word, target in (
        ("the first word's trend", "energy", 2),
        ("another's", "the", 2),
        ("ranking all words", None, 30),
    ):
        started = time.perf_counter()
        project.trend(word, by="year", width=50)
        show(f"{name}, s", time.perf_counter() - started, f"under {target}")
