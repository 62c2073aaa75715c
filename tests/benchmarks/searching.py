"""Search by meaning: whether a message finds others with its label, and how long a search takes."""

import csv
import gzip
import time

import numpy as np
from harness import show

import wvstudio
from wvstudio.embeddings import unit
from wvstudio.models.pretrained import hub
from wvstudio.models.pretrained.reference import vector_model
from wvstudio.text.excerpts import excerpts_of
from wvstudio.training.passage_vectors import model_key

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
QUERIES = [
    "the fall of the roman empire",
    "how plants make food from light",
    "a treaty after a war",
]


def _share_with_its_label(project, texts, labels, **options):
    shares = []
    for own, text in enumerate(texts):
        found = [each["id"] for each in project.search(text, top=11, **options)]
        shares += [labels[each] == labels[own] for each in found if each != own][:10]
    return sum(shares) / (10 * len(texts))


def _labels(bench, name, columns, targets):
    path = bench.data / "meaning" / name
    with (gzip.open if name.endswith(".gz") else open)(path, "rt", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    texts = [row["text"] for row in rows]
    labels = [[row[column] for column in columns] for row in rows]
    project = wvstudio.read_text(path)
    show(
        f"{name}: ten nearest with its label, no run", _share_with_its_label(project, texts, labels)
    )
    project.train("recommended", pretrained=MODEL, threads=bench.threads)
    for vectors, target in zip(("text", "both"), targets, strict=True):
        share = _share_with_its_label(project, texts, labels, vectors=vectors)
        show(f"{name}: ten nearest with its label, vectors “{vectors}”", share, target)


def _time(bench, project, name):
    def milliseconds(query):
        wall, processor = time.perf_counter(), time.process_time()
        project.search(query)
        return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - processor)

    show(f"{name}: the first search, in ms of processor time", milliseconds("a first query")[1])
    wall, processor = zip(*map(milliseconds, QUERIES * bench.repeats), strict=True)
    show(f"{name}: a search, in ms", wall, 100)
    show(f"{name}: the same, in ms of processor time", processor)


def _speed(bench):
    path = bench.first_lines("wiki8.txt", 6000)
    project = wvstudio.read_text(path, tokenizer="whitespace", sentences="lines", min_count=100)
    project.train("svd", dim=200, threads=bench.threads)
    _time(bench, project, "the text's own vectors")
    excerpts = excerpts_of(project._project.corpus)
    print(f"passages: {len(excerpts):,}")
    # Reading them would take half an hour, and a search's time does not depend on the numbers.
    model = vector_model(project.train("pretrained", pretrained=MODEL)._run.settings)
    shape = (len(excerpts), hub.load(model).dim)
    vectors = unit(np.random.default_rng(0).standard_normal(shape, np.float32))
    project._project.passage_vectors.add(model_key(model), excerpts.checksums, vectors)
    _time(bench, project, "a pretrained model")


def search(bench):
    _speed(bench)
    _labels(bench, "banking77.csv", ["category"], (0.5, 0.74))
    _labels(bench, "coarsewsd.csv.gz", ["word", "sense"], ("", ""))
