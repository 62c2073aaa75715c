"""The window with many runs: typing a question, and a tour of every tab and menu."""

import json
import time
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from itertools import cycle, pairwise
from pathlib import Path

import numpy as np
from driving import WIKI8, delays, new_window, rest, serve, until
from harness import run, show
from PySide6.QtWidgets import QMenu

from wvstudio.common import new_identity
from wvstudio.settings import Reading, Training
from wvstudio.storage.project.file import write_copy
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.reading.samples import made_up_world
from wvstudio.text.sources.files import Pasted
from wvstudio.training.project import ProjectData
from wvstudio.training.recipe import new_trainer

MODELS = ("unigram", "ngram", "nplm", "senna", "cbow", "skipgram", "ordered", "recommended")
SENTENCE = "the capital of france is a large city"
_VOCABULARY = 68_000
_RUNS = 200


def _trained(corpus, model, **settings):
    return new_trainer(corpus, Training(model=model, **settings), model).run_to_end()


def _repeated(bench, function, project):
    """Each repeat has a new process, and so nothing imported or cached."""
    found = defaultdict(list)
    env = {"WVSTUDIO_HOME": str(bench.folder / "home")}
    for _ in range(bench.repeats):
        (printed,) = run(__file__, function, project, env=env).value
        for name, value in json.loads(printed).items():
            found[name].append(value)
    return found


def _started():
    window = new_window()
    window.begin([])
    until(lambda: window.workbench.has_map and window.studio.tasks.idle)
    return window


def _settle(window):
    for _ in range(2):
        rest(0.15)
        until(lambda: window.studio.tasks.idle)


def typing(bench):
    project = bench.folder / "typing.wvs"
    _write_wide_project(bench.first_lines("wiki8.txt", 2000), project)
    for name, values in _repeated(bench, "_typing", project).items():
        show(name, values, "under 100" * ("stall" in name))


def _write_wide_project(text, path):
    """A little text with a large vocabulary. An answer costs the same however well a model learned."""
    words = Path(text).read_text().split()
    known = dict(Counter(words).most_common(_VOCABULARY))
    sample = [word for word in words[:30_000] if word in known] + [*known]
    ends = range(0, len(sample) + 20, 20)
    path.with_suffix(".txt").write_text(
        "\n".join(" ".join(sample[start:end]) for start, end in pairwise(ends))
    )
    corpus = read_corpus([path.with_suffix(".txt")], WIKI8.but(min_count=1, heldout=0.005))
    project = ProjectData(corpus)
    for model in MODELS:
        learns = model not in ("unigram", "ngram")
        project.add(_trained(corpus, model, **{"epochs": 1} if learns else {}))
    write_copy(project, path)


def _typing(project):
    window = _started()
    window.opener.open_project(project)
    _settle(window)
    inspector, found, first, last = window.inspector, defaultdict(list), [], []
    inspector.question.setText("the ___")
    _settle(window)

    def waiting():
        return sum(card.is_outdated for card in inspector.cards)

    with delays(found, "stall"):
        for typed in range(1, len(SENTENCE) + 1):
            started = time.perf_counter()
            inspector.question.setText(f"{SENTENCE[:typed]} ___ on the river")
            until(lambda: waiting() < len(inspector.cards))
            first.append(1000 * (time.perf_counter() - started))
            until(lambda: not waiting())
            last.append(1000 * (time.perf_counter() - started))
            rest(0.1)
    runs, words = len(inspector.replies), window.studio.document.corpus.vocabulary.size
    figures = {
        f"typing to {runs} runs of {words:,} words: worst stall, ms": found["stall"][0][1],
        "a keystroke to the first answer: mean, ms": np.mean(first),
        "a keystroke to the first answer: slowest, ms": max(first),
        "a keystroke to the last answer: mean, ms": np.mean(last),
        "a keystroke to the last answer: slowest, ms": max(last),
    }
    print(json.dumps(figures))
    window.shut_down()


def many_runs(bench):
    project = bench.folder / "many.wvs"
    write_crowded_project(project)
    found = _repeated(bench, "_tour", project)
    for name, values in found.items():
        show(f"  {name}, ms", values)
    worst = list(map(max, zip(*found.values(), strict=True)))
    show(f"{_RUNS} runs: worst stall, ms", worst, "under 100")


def _copy(run):
    parts = tuple(map(_copy, run.parts))
    return replace(run, parts=parts, identity=new_identity(), revision=new_identity(), metrics={})


def write_crowded_project(path):
    corpus = read_corpus([Pasted("world", made_up_world(600))], Reading(min_count=3))
    project = ProjectData(corpus)
    few = [
        _trained(corpus, model, **{} if model in ("unigram", "ngram") else {"epochs": 1})
        for model in MODELS
    ]
    for each in cycle(few):
        if len(project.runs) >= _RUNS:
            break
        project.add(_copy(each))
    write_copy(project, path)


def _steps(window, project):
    """Each one's name, and what the user does."""
    from wvstudio.gui.shell.workspaces import TABS

    studio, runs = window.studio, window.studio.runs
    yield "opening", partial(window.opener.open_project, project)
    for text in ("the", "the k", "the king", "the king ___"):
        yield "typing", partial(window.inspector.question.setText, text)
    yield "picking a word", partial(studio.words.pick, "king")
    yield "typing", partial(window.sentences.fields[0].setText, "the king eats")
    for page in reversed(range(window.questions.count())):
        yield "the pages of Ask", partial(window.questions.setCurrentIndex, page)
    for number, tab in enumerate(TABS, 2):
        name = f"cbow-{number}"
        yield f"the tab {tab}", partial(window.workbench.show_tab, tab)
        yield "choosing a run", partial(runs.choose, name)
        yield "renaming a run", partial(runs.rename, name, tab)
        yield "deleting a run", partial(studio.delete, tab)
        yield "undoing that", studio.undo
    yield "the tab map", partial(window.workbench.show_tab, "map")
    yield "ticking runs", partial(runs.tick_only, runs.names[1:])
    yield "training a run", partial(studio.queue.train, Training(model="cbow", epochs=500))
    for menu in window.menuBar().actions():
        yield "the menus", partial(QMenu.menuInAction(menu).popup, window.pos())
        yield "the menus", QMenu.menuInAction(menu).close
    yield "saving", partial(window.saver.save_to, Path(project).with_name("saved.wvs"))


def _tour(project):
    window = _started()
    found = defaultdict(list)
    for name, step in _steps(window, project):
        with delays(found, name):
            step()
            _settle(window)
    print(json.dumps({name: max(worst for _, worst in pairs) for name, pairs in found.items()}))
    window.shut_down()


if __name__ == "__main__":
    serve(globals())
