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


def _by_halves(name, scores):
    """The constants were chosen on every second word, from the first."""
    values = list(scores.values())
    print(" ", ", ".join(f"{word} {score:.2g}" for word, score in scores.items()))
    print(
        f"{name}: {np.mean(values):.2f}; words chosen on {np.mean(values[::2]):.2f}, the others {np.mean(values[1::2]):.2f}",
        flush=True,
    )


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
    _by_halves("CoarseWSD, adjusted Rand index", scores)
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
    _by_halves("DWUG, words of one sense that get one", {w: n == 1 for w, n in counts.items()})


def senses(bench):
    warnings.simplefilter("ignore")
    for title, settings in (
        ("With the English model", {"model": "pretrained", "pretrained": "auto"}),
        ("With Recommended's own vectors", {"threads": 1}),
    ):
        print(title)
        _coarse(bench, **settings)
        _single(bench, **settings)
