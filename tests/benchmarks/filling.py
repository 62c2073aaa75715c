"""Filling gaps: the figures on the Penn Treebank and on real texts, and Recommended's cost."""

import math
import time

from harness import PLAIN, show, studio

import wvstudio
from wvstudio.settings import Reading, Training
from wvstudio.text.reading.building import read_corpus
from wvstudio.training.recipe import new_trainer

TREEBANK = {"tokenizer": "whitespace", "sentences": "lines", "keep_case": True, "min_count": 1}
TARGETS = {("5-gram", "both"): 0.065, ("ordered", ""): 0.105, ("recommended", ""): 0.050}


def gaps(bench):
    ptb = bench.data / "ptb"
    project = wvstudio.read_text(ptb / "train.txt", heldout=ptb / "valid.txt", **TREEBANK)
    project.train("unigram")
    project.train("ngram", name="5-gram", order=5)
    for model in ("ordered", "recommended"):
        project.train(model, threads=bench.threads)
    unigram, *rows = project.gaps(ptb / "test.txt")
    show("Penn Treebank, unigram: exp(loss)", math.exp(unigram["loss"]), 822)
    for row in rows:
        name = f"{row['run']} {row['sides']}".strip()
        target = TARGETS.get((row["run"], row["sides"]), "")
        show(f"{name}: share of the unigram's", math.exp(row["loss"] - unigram["loss"]), target)
        show(f"{name}: first guess, %", 100 * row["first"], 37 * (row["run"] == "recommended"))

    for text in ("en-sherlock.txt", "sotu.csv.gz", "zh-hans-sanguo.txt"):
        project = wvstudio.read_text(bench.data / "texts" / text)
        project.train("recommended", threads=bench.threads)
        whole, *parts = project.gaps()
        show(f"{text}: Recommended's loss", whole["loss"], "at most its best part's")
        show(f"{text}: the best loss of a part", min(each["loss"] for each in parts))
        show(f"{text}: Recommended's first guess, %", 100 * whole["first"])
        show(
            f"{text}: the best first guess of a part, %", 100 * max(each["first"] for each in parts)
        )


def recommended(bench):
    corpus = read_corpus([bench.data / "texts/sotu.csv.gz"], Reading())
    firsts, totals = [], []
    for _ in range(bench.repeats):
        started = time.perf_counter()
        trainer = new_trainer(corpus, Training(model="recommended", threads=bench.threads), "")
        ticks = trainer.ticks()
        next(tick for tick in ticks if trainer.has_result and not trainer.active)
        trainer.snapshot().predictor.prepare(lambda: None)
        firsts.append(time.perf_counter() - started)
        for _ in ticks:
            pass
        totals.append(time.perf_counter() - started)
    show(f"{corpus.word_count:,} words: ready to answer, s", firsts, "under 3")
    show(f"{corpus.word_count:,} words: finished, s", totals, "under 45")

    large = studio(
        "train", bench.unpacked("wiki8.txt"), "-o", bench.folder / "bench.wvs", "--force", *PLAIN,
        "--model", "recommended", "--threads", bench.threads,
    )  # fmt: skip
    show("wiki8: whole time, s", large.seconds)
    show("wiki8: peak memory, MB", large.peak_mb, "under 2000")
