"""How well a word's uses are sorted into the senses that people gave them, and how fast."""

import csv
import gzip
import time
import warnings
from collections import Counter

import numpy as np
from scipy.special import comb
from scipy.stats.contingency import crosstab

import wvstudio

NO_SENSE = "-1"
ONE_SENSE = 0.95  # of a word's labelled uses


def _adjusted_rand(first, second):
    table = crosstab(first, second).count
    rows, columns = (comb(table.sum(axis), 2).sum() for axis in (0, 1))
    chance = rows * columns / comb(len(first), 2)
    return (comb(table, 2).sum() - chance) / ((rows + columns) / 2 - chance)


def _open(bench, name):
    path = bench.data / "meaning" / f"{name}.csv.gz"
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return wvstudio.read_text(path), list(csv.DictReader(file))


def _show(name, scores):
    print(" ", ", ".join(f"{word} {score:.2g}" for word, score in scores.items()))
    print(f"{name}: {np.mean(list(scores.values())):.2f}", flush=True)


def _coarse(bench, **settings):
    project, rows = _open(bench, "coarsewsd")
    project.train(**settings)
    scores, uses, began = {}, 0, time.process_time()
    for word in dict.fromkeys(row["word"] for row in rows):
        found = project.senses(word, where=f"word={word}")
        pairs = [
            (number, rows[line["id"]]["sense"])
            for number, sense in enumerate(found)
            for line in sense["lines"]
        ]
        scores[word] = _adjusted_rand(*zip(*pairs, strict=True))
        uses += len(pairs)
    _show("CoarseWSD, adjusted Rand index", scores)
    print(f"processor time for 400 uses: {400 * (time.process_time() - began) / uses:.1f} s")


def _single(bench, **settings):
    project, rows = _open(bench, "dwug-en")
    project.train(**settings)
    counts = {}
    for word in dict.fromkeys(row["word"] for row in rows):
        own = Counter(row["sense"] for row in rows if row["word"] == word)
        del own[NO_SENSE]
        if max(own.values()) >= ONE_SENSE * own.total():
            counts[word] = len(project.senses(word, where=f"word={word}"))
    print("  senses:", counts)
    _show("DWUG, words of one sense that get one", {w: n == 1 for w, n in counts.items()})


def senses(bench):
    warnings.simplefilter("ignore")
    print("With the English model")
    _coarse(bench, model="pretrained", pretrained="auto")
    _single(bench, model="pretrained", pretrained="auto")
    print("With the text's own vectors")
    _coarse(bench)
    _single(bench, model="svd")
