"""Whether the test between groups is honest, how much it finds, and how fast it is."""

import csv
import gzip
import os
import random
import re
import time
from dataclasses import replace

import numpy as np
from harness import run, show
from scipy.stats import spearmanr

import wvstudio
from wvstudio.analysis.change.keywords import find_keywords
from wvstudio.analysis.change.ranking import ChangeRequest, rank_changes
from wvstudio.analysis.change.shared_vectors import SETTINGS, counted_vectors
from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.analysis.research.stability import check_stability
from wvstudio.common import no_progress
from wvstudio.settings import Reading
from wvstudio.text.documents.grouping import Grouping
from wvstudio.text.documents.selection import Selection
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.sources.files import Pasted
from wvstudio.training.loop import Trainer

SPLITS, SWAPS = 20, 10


def _corpus(documents):
    return read_corpus([Pasted(str(n), text) for n, text in enumerate(documents)], Reading())


def _text(bench, name):
    return (bench.data / "texts" / name).read_text("utf-8-sig")


def _in_runs(parts, size, glue):
    return [glue.join(parts[start : start + size]) for start in range(0, len(parts), size)]


def _changes(corpus, sides, vectors=None):
    vectors = vectors or counted_vectors(corpus, no_progress)
    return rank_changes(corpus, vectors, _grouping(sides), ChangeRequest(), no_progress).words


def _grouping(sides):
    return Grouping(Selection(by=""), ["a", "b"], np.asarray(sides))


def _addresses(bench):
    csv.field_size_limit(1 << 30)
    with gzip.open(bench.data / "texts/sotu.csv.gz", "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _sentences(text):
    return [each for each in re.split(r"(?<=[.!?])\s+|(?<=。)", text) if re.search(r"\w", each)]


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


def _coins(count, seed):
    return np.random.default_rng(seed).integers(2, size=count)


def _with_copies(sources, prefix):
    """1% of the rows are posted ten times more, each in its original's group."""
    draw = random.Random(0)
    rows = [row for source in sources for row in _in_runs(source, 2, " ")]
    draw.shuffle(rows)
    origins = [*range(len(rows)), *draw.sample(range(len(rows)), len(rows) // 100) * 10]
    texts = rows + [prefix.format(draw.randrange(999)) + rows[n] for n in origins[len(rows) :]]
    return _corpus(texts), lambda seed: _coins(len(rows), seed)[origins]


def _from_sources(sources):
    """Layouts of a table with many rows from each source: a corpus, and its random groupings."""
    sources = random.Random(0).sample(sources, len(sources))
    count = len(sources)
    owners = np.repeat(np.arange(count), list(map(len, sources)))
    rows = [row for source in sources for row in source]
    order = np.random.default_rng(0).permutation(len(rows))
    together, mixed = _corpus(rows), _corpus([rows[n] for n in order])

    def named(names):
        return replace(mixed, document_columns={"who": [f"s{n}" for n in names[order]]})

    def by_speech(seed):  # a speaker has two sources, one in each group
        return (_coins(count, seed)[owners // 2] + owners)[order] % 2

    return {
        "mixed, with a column": (named(owners), lambda seed: _coins(count, seed)[owners][order]),
        "speakers on both sides": (named(owners // 2), by_speech),
        "together, no column": (together, lambda seed: _coins(count, seed)[owners]),
        "sorted by group, no column": (
            together,
            lambda seed: (owners + seed * count // (2 * SPLITS)) % count * 2 // count,
        ),
    }


def _show_false_findings(name, corpus, sides_of):
    vectors = counted_vectors(corpus, no_progress)
    tests = {"words": [], "keywords": []}
    for sides in map(sides_of, range(SPLITS)):
        tests["words"].append([(each.flagged, each.p) for each in _changes(corpus, sides, vectors)])
        found = find_keywords(corpus, _grouping(sides), None, {})
        tests["keywords"].append([(each.is_flagged, each.p) for each in found.words])
    for test, splits in tests.items():
        kind = f"{name} (unit: {found.units.kind}), {test}"
        flagging = sum(any(is_flagged for is_flagged, _ in each) for each in splits)
        show(f"{kind}: splits of {SPLITS} that flag any", flagging, "at most 3")
        small = np.mean([p < 0.05 for each in splits for _, p in each])
        show(f"{kind}: share with p < 0.05", small, "at most 0.07")


def units(bench):
    """Random groupings of rows that are not independent, from 60 speeches or chapters."""
    chapters = re.split(r"\n(?=\s*第.{1,5}回)", _text(bench, "zh-hans-sanguo.txt"))
    texts = {
        "English": ([row["text"] for row in _addresses(bench)[::3][:60]], 40, "RT user{}: "),
        "Chinese": ([each for each in chapters if len(each) > 1000][::2], 80, "转发 用户{}："),
    }
    for language, (documents, rows, prefix) in texts.items():
        sources = [_sentences(each)[:rows] for each in documents]
        layouts = {
            "copies": _with_copies(sources, ""),
            "near copies": _with_copies(sources, prefix),
            **_from_sources(sources),
        }
        for name, layout in layouts.items():
            _show_false_findings(f"{language}, {name}", *layout)


def meaning(bench):
    """Against people's judgements of change in DWUG."""
    with open(bench.data / "meaning/dwug-en-change.csv", encoding="utf-8") as file:
        judged = {row["word"]: float(row["change"]) for row in csv.DictReader(file)}
    most_changed = sorted(judged, key=judged.get)[-10:]
    project = wvstudio.read_text(bench.data / "meaning/dwug-en.csv.gz", text_column="text")
    for model in ("svd", "recommended"):
        found = project.compare("old", "new", by="period", top=0, run=project.train(model))
        words = [row["word"] for row in found if row["word"] in judged]
        flagged = {row["word"] for row in found if row["flagged"]} & set(words)
        rho = spearmanr(-np.arange(len(words)), [judged[word] for word in words]).statistic
        show(f"{model}: ρ of the order of {len(words)} words", rho, "at least 0.4")
        stable = sum(judged[word] < 0.15 for word in flagged)
        show(f"{model}: flagged of the 12 stable", stable, "at most 3")
        changed = len(flagged.intersection(most_changed))
        show(f"{model}: flagged of the 10 most changed", changed, "at least 5")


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
    speeches = [part for row in _addresses(bench) for part in row["text"].split("\n\n")]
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
        show(f"{name}: share of swapped words found", np.mean(found), "at least 0.65")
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


_TIMED_COMPARE = """
import json, sys, time, wvstudio
project = wvstudio.open_project(sys.argv[1])
started = time.process_time()
project.compare(*sys.argv[2:], top=0)
print(json.dumps(time.process_time() - started))
"""


def compare(bench):
    """On 50,000 one-sentence rows. WVSTUDIO_BASELINE may name a checkout to set against this one."""
    draw = random.Random(0)
    rows = [
        (draw.choice(["heads", "tails"]), "early" if int(row["year"]) < 1910 else "late", sentence)
        for row in _addresses(bench)
        for sentence in _sentences(row["text"])
    ]
    table, project = bench.folder / "rows.csv", bench.folder / "rows.wvs"
    with table.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("coin", "era", "text"), *draw.sample(rows, 50_000)])
    baseline = os.environ.get("WVSTUDIO_BASELINE")
    versions = [{"PYTHONPATH": baseline, "PYTHONSAFEPATH": "1"}] * bool(baseline) + [{}]
    # The older one trains, so that both can open the project.
    training = ["train", table, "-o", project, "--model", "svd", "--json"]
    run("-m", "wvstudio", *training, env=versions[0])
    for groups in (("heads", "tails"), ("early", "late")):
        seconds = [run("-c", _TIMED_COMPARE, project, *groups, env=each).value for each in versions]
        show(f"{' / '.join(groups)}, processor s", seconds[-1])
        if baseline:
            show(f"  of the baseline's {seconds[0]:.1f} s", seconds[1] / seconds[0], "under 1/3")


def bias(bench):
    """Army words against tax words, with attributes that are drawn at random."""
    project = wvstudio.read_text(bench.data / "texts/sotu.csv.gz")
    known = list(project.train("svd").vectors().words)
    x = ["army", "troops", "soldiers", "military", "battle", "infantry", "regiment", "artillery"]
    y = ["tax", "taxes", "revenue", "income", "tariff", "duties", "taxation", "deficit"]
    words = [word for word in known[100:3000] if word not in x + y]
    draw = random.Random(0)
    found = [
        project.bias(x, y, drawn[:8], drawn[8:])
        for drawn in (draw.sample(words, 16) for _ in range(300))
    ]
    show("share with p < 0.05", np.mean([each["p"] < 0.05 for each in found]), "at most 0.08")
    show("  shuffling X and Y alone", np.mean([each["p_targets"] < 0.05 for each in found]))


def stability(bench):
    """How often a fresh repeat falls in the 90% interval, for the neighbours of common words."""
    corpus = _corpus([_text(bench, "en-sherlock.txt")])
    own = Trainer(corpus, SETTINGS, "").run_to_end()
    found = check_stability(corpus, own, 20, "documents", ExecutorConfig(1), no_progress)
    draw = random.Random(0)
    for count in (4, 10):
        inside = []
        for word in found.run.words[50:250]:
            fresh, *others = draw.sample(found.repeats, count + 1)
            inside += [
                each.low <= fresh.similarity(word, each.word) <= each.high
                for each in replace(found, repeats=others).neighbours(word)
                if fresh.counts[fresh.index(word)] and fresh.counts[fresh.index(each.word)]
            ]
        show(f"{count} repeats", np.mean(inside), "0.85 to 0.95")
