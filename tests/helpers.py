import contextlib
import io
import json
import os
import re
import shlex
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from wvstudio.analysis.asking.questions import ask, parse_question
from wvstudio.cli.main import run_command
from wvstudio.settings import Reading, Training
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.reading.samples import made_up_world
from wvstudio.text.sources.files import Pasted, file_source
from wvstudio.text.sources.formats.file import File
from wvstudio.text.sources.kinds import documents_of
from wvstudio.training.loop import Trainer

ROOT = Path(__file__).parent.parent
IS_THOROUGH = bool(os.environ.get("WVSTUDIO_SLOW"))
slow = pytest.mark.skipif(not IS_THOROUGH, reason="set WVSTUDIO_SLOW=1 for the slow tests")
LAYERS = ("softmax", "hierarchical", "negative")
LEARNERS = [
    {"model": "nplm"},
    {"model": "nplm", "samples": 8, "direct": True, "dropout": 0.2},
    {"model": "nplm", "optimizer": "sgd"},
    {"model": "nplm", "tied": True, "samples": 8},
    {"model": "transformer", "dim": 8, "samples": 8, "dropout": 0.2},
    {"model": "senna"},
    {"model": "ordered"},
    {"model": "skipgram", "output_layer": "negative", "subwords": True},
    {"model": "cbow", "output_layer": "softmax", "subwords": True},
    *(
        {"model": model, "output_layer": layer}
        for model in ("cbow", "skipgram")
        for layer in LAYERS
    ),
]
COUNTERS = [
    {"model": "unigram"},
    *(
        {"model": "ngram", "order": n, "smoothing": s}
        for n in (2, 6)
        for s in ("none", "add-k", "kneser-ney")
    ),
]


def slow_cases(*cases):
    """Further values of a test's one parameter, which only the thorough run tries."""
    return [pytest.param(case, marks=slow) for case in cases]


def label(settings):
    return "-".join(map(str, settings.values()))


def corpus_of(text, **settings):
    return read_corpus([Pasted("text", text)], Reading(**{"min_count": 1, "heldout": 0} | settings))


def small_world(sentences=400, **settings):
    return corpus_of(made_up_world(sentences), **{"min_count": 3, "heldout": 0.1} | settings)


def put(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def manifest_of(path):
    with zipfile.ZipFile(path) as file:
        return file.read("project.json").decode()


def read(*paths, **settings):
    return read_corpus(paths, Reading(**{"min_count": 1, "heldout": 0} | settings))


def parts_of(path, **settings):
    """Each document's text and cells, as the file's reader gives them."""
    documents = documents_of(File(file_source(path), Reading(**settings)))
    return [("".join(each.blocks), each.cells) for each in documents]


def sentences_of(corpus):
    words, starts = (
        [corpus.vocabulary.words[each] for each in corpus.tokens],
        corpus.sentence_starts,
    )
    return [" ".join(words[a:b]) for a, b in zip(starts, starts[1:], strict=False)]


def train(corpus, name=None, **settings):
    return Trainer(corpus, Training(**settings), name or settings["model"]).run_to_end()


def answers(corpus, run, question):
    return dict(ask(run, parse_question(corpus, question)).best(0))


def assert_same_weights(first, second):
    assert first.weights.keys() == second.weights.keys()
    for name, array in first.weights.items():
        np.testing.assert_array_equal(array, second.weights[name])
    assert first.losses == pytest.approx(second.losses, rel=1e-5)


def command(*arguments):
    """The exit code, stdout and stderr."""
    out, errors = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors):
        code = run_command([str(each) for each in arguments])
    return code, out.getvalue(), errors.getvalue()


def typed_arguments(line):
    """What follows `wvstudio` in a command that the studio wrote for this system's shell."""
    if sys.platform != "win32":
        return shlex.split(line)[1:]
    # Between quotes, a quote is doubled, and so are the backslashes before any quote.
    words = re.findall(r'"((?:[^"]|"")*)"|(\S+)', line)[1:]
    return [
        bare or re.sub(r'(\\+)\1(?="|$)', r"\1", quoted).replace('""', '"')
        for quoted, bare in words
    ]


def result(*arguments):
    code, out, errors = command(*arguments, "--json")
    assert code == 0, errors
    return json.loads(out)


def refusal(*arguments):
    code, out, errors = command(*arguments, "--json")
    assert (code, out) == (2, "")
    return errors


def spawn(*arguments, **options):
    return subprocess.Popen([sys.executable, "-m", "wvstudio", *map(str, arguments)], **options)


def dated_world(path):
    """A table of a hundred years, in which “king” and “tea” trade places in 1940."""
    lines = made_up_world(8000).split("\n")
    swaps = {"king": "tea", "tea": "king"}
    rows = ["year,party,text"]
    for number, year in enumerate(range(1900, 2000)):
        sentences = lines[80 * number : 80 * number + 80]
        if year >= 1940:
            sentences = [
                " ".join(swaps.get(word, word) for word in each.split()) for each in sentences
            ]
        sentences += ["the zeppelin flies"] * (year == 1900 or year >= 1990)
        text = " ".join(f"{each.capitalize()}." for each in sentences)
        rows.append(f"{year},{'left' if year % 2 else 'right'},{text}")
    Path(path).write_text("\n".join(rows))


def documents_with(**columns):
    """A corpus with a document of six words for each cell of these columns."""
    cells = {name: list(map(str, values)) for name, values in columns.items()}
    count = len(next(iter(cells.values())))
    texts = [Pasted(f"t.csv:{n + 2}", f"some words of row {n} here") for n in range(count)]
    return replace(read_corpus(texts, Reading()), document_columns=cells)
