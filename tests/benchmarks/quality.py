"""How good the vectors are without tuning, from a novel to all of wiki8, beside the peers'."""

import statistics
import warnings
from collections import Counter

import numpy as np
from harness import peer, show
from scipy.stats import spearmanr

import wvstudio
from wvstudio.embeddings import unit
from wvstudio.settings import Reading
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set
from wvstudio.text.reading.building import read_corpus

PLAIN = {"tokenizer": "whitespace", "sentences": "lines"}
TESTS = ("mturk771.tsv", "wordsim353.tsv")
TARGETS = {
    ("300 lines", "recommended"): (0.38, 0.42),
    ("1500 lines", "recommended"): (0.50, 0.67),
    ("300 lines", "skipgram"): (0.36, 0.39),
    ("1500 lines", "skipgram"): (0.45, 0.63),
}
TUNED = {"window": 10, "subsample": 1e-4, "epochs": 20}


def sample(bench, lines):
    every = bench.unpacked("wiki8.txt").read_text().splitlines(keepends=True)
    path = bench.folder / f"{lines}.txt"
    path.write_text("".join(every[:: len(every) // lines][:lines]))
    return path


def _sherlock(bench):
    """As the studio reads it, with a sentence to a line, so that the peers get the same words."""
    corpus = read_corpus([bench.data / "texts/en-sherlock.txt"], Reading())
    words = np.array(corpus.vocabulary.words)[corpus.tokens]
    path = bench.folder / "sherlock.txt"
    path.write_text("\n".join(map(" ".join, np.split(words, corpus.sentence_starts[1:-1]))))
    return path


def _rho(bench, vectors, test, is_counted):
    pairs = read_evaluation_set(bench.data / "eval" / test)
    cosines, ratings = [], []
    for item, rating in zip(pairs.items, pairs.scores, strict=True):
        first, second = (word.lower() for word in item)
        if is_counted(first) and is_counted(second):
            cosines.append(unit(vectors[first]) @ unit(vectors[second]))
            ratings.append(rating)
    return spearmanr(cosines, ratings)[0]


class Text:
    """Scores only the pairs whose words occur at least twice more than the minimum count."""

    def __init__(self, bench, name, path, min_count):
        self.bench, self.name, self.path, self.min_count = bench, name, path, min_count
        self.counts = Counter(path.read_text().split())
        self.project = wvstudio.read_text(path, min_count=min_count, **PLAIN)
        self.known = set(self.project.train("unigram")._corpus.vocabulary.ids)

    def is_counted(self, word):
        return self.counts[word] >= self.min_count + 2 and word in self.known

    def ours(self, model, seed, **settings):
        with warnings.catch_warnings(action="ignore"):
            run = self.project.train(
                model, name="run", force=True, seed=seed, threads=self.bench.threads, **settings
            )
        return run.vectors()

    def theirs(self, tool, seed, **settings):
        out = self.bench.folder / "peer.npz"
        given = {"text": self.path, "min_count": self.min_count, "threads": self.bench.threads}
        peer(f"{tool}_vectors", **given, seed=seed, out=out, **settings)
        return wvstudio.load_vectors(out)

    def report(self, label, make, repeats=None):
        found = [make(seed) for seed in range(1, (repeats or self.bench.repeats) + 1)]
        targets = TARGETS.get((self.name, label), ("", ""))
        for test, target in zip(TESTS, targets, strict=True):
            scores = [_rho(self.bench, vectors, test, self.is_counted) for vectors in found]
            show(f"{self.name}, {label}: {test}", scores, target)


def _earlier_cbow(text):
    """CBOW's defaults in the first release."""
    words = text.counts.total()
    return {
        "dim": 50 if len(text.known) < 5000 else 100,
        "window": 3 if words < 1_000_000 else 5,
        "subsample": 1e-3,
        "epochs": max(5, round(10_000 / words**0.5)),
    }


def _compare(text, *, with_peers, repeats=None):
    for model in ("recommended", "skipgram", "cbow", "svd"):
        text.report(model, lambda seed, model=model: text.ours(model, seed), repeats)
    earlier = _earlier_cbow(text)
    text.report("the first release's CBOW", lambda s: text.ours("cbow", s, **earlier), repeats)
    for tool in ("gensim", "fasttext") if with_peers else ():
        text.report(f"{tool}'s defaults", lambda s, tool=tool: text.theirs(tool, s), 1)
        text.report(f"{tool}, tuned", lambda s, tool=tool: text.theirs(tool, s, **TUNED), 1)


def quality(bench):
    _compare(Text(bench, "Sherlock Holmes", _sherlock(bench), 3), with_peers=True)
    _compare(Text(bench, "300 lines", sample(bench, 300), 3), with_peers=True)
    _compare(Text(bench, "1500 lines", sample(bench, 1500), 5), with_peers=True)


def large(bench):
    """All of wiki8, and Sherlock Holmes started from its vectors."""
    wiki8 = Text(bench, "wiki8", bench.unpacked("wiki8.txt"), 5)
    _compare(wiki8, with_peers=False, repeats=1)
    start = bench.folder / "wiki8.bin"
    wiki8.project.runs["run"].export(start)  # the last one trained: the first release's CBOW
    sherlock = Text(bench, "Sherlock Holmes from wiki8", _sherlock(bench), 3)
    for model in ("recommended", "cbow", "skipgram"):
        sherlock.report(model, lambda s, model=model: sherlock.ours(model, s, start_from=start))
        print("  holmes:", *dict(sherlock.project.runs["run"].vectors().neighbours("holmes")))


def subwords(bench):
    """Skip-gram at fastText's default settings, on every pair of the rare-words set."""
    settings = {"window": 5, "subsample": 1e-4, "epochs": 5, "learning_rate": 0.05, "dim": 100}
    pairs = read_evaluation_set(bench.data / "eval/rare-words.tsv")
    asked = sorted({word.lower() for item in pairs.items for word in item})
    for lines, min_count in ((300, 3), (1500, 5)):
        text = Text(bench, f"{lines} lines", sample(bench, lines), min_count)
        means = {}
        for name, make in {
            "ours": lambda s, text=text: text.ours("skipgram", s, subwords=True, **settings),
            "fastText": lambda s, text=text: text.theirs("fasttext", s, also=asked),
        }.items():
            scores = [
                _rho(bench, make(seed), "rare-words.tsv", lambda _: True)
                for seed in range(1, bench.repeats + 1)
            ]
            show(f"{text.name}, {name}: rare words", scores)
            means[name] = statistics.mean(scores)
        show(f"{text.name}: ours less fastText's", means["ours"] - means["fastText"], "over -0.02")
