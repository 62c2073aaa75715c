"""Whether trends find nothing under shuffled years, and whether a document's score is sound."""

import random
from dataclasses import replace

import numpy as np
from harness import show
from scipy.stats import rankdata, spearmanr

from wvstudio.actions import concepts
from wvstudio.analysis.change.trend import TrendRequest
from wvstudio.kinds import trend
from wvstudio.kinds.job import Job
from wvstudio.settings import Reading, Training
from wvstudio.text.documents.name_columns import columns_from_names
from wvstudio.text.reading.building import read_corpus
from wvstudio.training.loop import Trainer
from wvstudio.training.project import ProjectData

SHUFFLINGS, WORDS = 5, 20  # the words are drawn anew for each shuffling
_JOINING = {"or", "by", "to", "of", "not", "and", "up", "into", "for", "via", "after", "about"}


def _project(path):
    corpus = read_corpus([path], Reading())
    project = ProjectData(corpus)
    project.add(Trainer(corpus, Training(model="svd"), "svd").run_to_end())
    return project


def _under_shuffled_years(project, columns, **request):
    corpus = project.corpus
    counts = corpus.vocabulary.text_counts
    common = [corpus.vocabulary.words[each] for each in np.flatnonzero(counts >= 300)]
    draw = random.Random(0)
    for _ in range(SHUFFLINGS):
        years = draw.sample(columns["year"], len(columns["year"]))
        shuffled = ProjectData(replace(corpus, document_columns=columns | {"year": years}))
        shuffled.runs = project.runs
        for word in draw.sample(common, WORDS):
            asked = TrendRequest(word, by="year", period="decade", **request)
            rate = 1e6 * counts[corpus.vocabulary.ids[word]] / corpus.word_count
            yield rate, trend.find(Job(shuffled), asked).findings.periods


def periods(bench):
    addresses = _project(bench.data / "texts/sotu.csv.gz")
    debates = _project(bench.data / "texts/un-debates.zip")
    named, _ = columns_from_names(debates.corpus, "{country}_{session}_{year}")
    for name, found in {
        "addresses": _under_shuffled_years(addresses, addresses.corpus.document_columns),
        "debates, by country": _under_shuffled_years(debates, named, split="country"),
    }.items():
        found = list(found)
        tested = [[each for each in periods if each.p] for _, periods in found]
        shares = [any(each.p < 0.05 for each in periods) for periods in tested]
        show(f"{name}: share of words with a significant period", np.mean(shares), "at most 0.08")
        clashes = sum((each.p < 0.05) != (each.distance_low > 0) for ps in tested for each in ps)
        show(f"{name}: intervals that disagree with p", clashes, 0)
        near = [bool(each.distinctive) for _, ps in found for each in ps if each.count >= 20]
        show(f"{name}: share of periods with a distinctive neighbour", np.mean(near), "low")
        if name == "addresses":
            covered = [
                each.per_million_low <= rate <= each.per_million_high
                for rate, ps in found
                for each in ps
            ]
            show(f"{name}: intervals that hold the true frequency", np.mean(covered), 0.95)


def _auc(values, is_positive):
    positives = is_positive.sum()
    return (rankdata(values)[is_positive].mean() - (positives + 1) / 2) / (~is_positive).sum()


def scores(bench):
    """Each label of Banking77 is a concept, made of the words of its name."""
    project = _project(bench.data / "meaning/banking77.csv")
    corpus = project.corpus
    labels = np.array(corpus.document_columns["category"])
    lengths = np.diff(corpus.sentence_starts[corpus.document_starts])
    rows = []
    for label in np.unique(labels):
        words = [word for word in label.lower().strip("?").split("_") if word not in _JOINING]
        found = concepts.score_if_asked(project, corpus, words, None)
        values, is_label, has_none = np.nan_to_num(found.scores), labels == label, found.hits == 0
        is_testable = is_label[has_none].sum() > 3
        rows.append([
            _auc(found.hits, is_label),
            _auc(values, is_label),
            _auc(values[has_none], is_label[has_none]) if is_testable else np.nan,
            spearmanr(values, lengths)[0],
        ])  # fmt: skip
    names = ("AUC of hits", "AUC of score", "of score, without any hit", "score's ρ with length")
    for name, mean, target in zip(names, np.nanmean(rows, 0), ("", "more", "", 0), strict=True):
        show(f"Banking77, mean of {len(rows)} labels: {name}", mean, target)
