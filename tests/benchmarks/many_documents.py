"""The window's worst stall with half a million documents, in every tab."""

import contextlib
import csv
import json
import os
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from driving import delays, new_window, rest, until
from harness import run, show
from harness import studio as command

DOCUMENTS = 500_000


def _write_posts(path, novel):
    """Short posts by 100,000 users, each with a time, a party and a score."""
    rng = np.random.default_rng(0)
    words = np.array(novel.read_text(encoding="utf-8").split(), object)
    minutes = rng.integers(0, 8 * 365 * 24 * 60, DOCUMENTS).astype("timedelta64[m]")
    columns = {
        "user": [f"u{each}" for each in rng.integers(0, 100_000, DOCUMENTS)],
        "date": [f"{each:%d/%m/%Y %H:%M}" for each in (np.datetime64("2015") + minutes).tolist()],
        "party": rng.choice(list("abc"), DOCUMENTS),
        "score": rng.integers(0, 100, DOCUMENTS),
        "text": map(" ".join, rng.choice(words, (DOCUMENTS, 9))),
    }
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])


def many_documents(bench):
    posts, project = bench.folder / "posts.csv", bench.folder / "posts.wvs"
    _write_posts(posts, bench.data / "texts/en-sherlock.txt")
    command("train", posts, "-o", project, "--model", "cbow", "--epochs", 1, "--dim", 32)
    env = {"WVSTUDIO_HOME": str(bench.folder / "home")}
    repeats = [run(__file__, project, env=env).value for _ in range(bench.repeats)]
    for name in repeats[0]:
        show(f"{name}: worst stall, ms", [each[name] for each in repeats])
    worst = [max(each.values()) for each in repeats]
    show(f"{DOCUMENTS:,} documents: the worst stall in any tab, ms", worst, "at most 100")


def _use_every_tab(project):
    window = new_window()
    window.resize(1366, 740)
    studio, bench = window.studio, window.workbench
    found = defaultdict(list)

    @contextlib.contextmanager
    def step(name):
        with delays(found, name):
            yield
            for _ in range(2):  # what arrives may start more work
                until(lambda: studio.tasks.idle)
                rest(0.05)

    def visit(tab):
        with step(f"the tab {tab}"):
            bench.show_tab(tab)
        return bench.pane(tab)

    window.begin([])
    rest(0.5)
    until(lambda: studio.tasks.idle)
    with step("opening"):
        window.opener.open([project])
    for tab in ("why", "compare", "lessons", "network"):
        visit(tab)

    text = visit("text")
    documents = text.documents
    for name in ("user", "date", "document"):
        with step("sorting"):
            documents.table.horizontalHeader().sectionClicked.emit(
                documents.shown.header.index(name)
            )
    with step("scrolling, and reading a document"):
        documents.table.selectRow(DOCUMENTS // 2)
    with step("marking every row"):
        documents.table.selectAll()
    documents.table.clearSelection()
    for name, relation, typed in (("user", "=", "123"), ("id", "<", "9"), ("date", ">=", "2017")):
        with step("filtering"):
            documents.filter.column.choose(name)
        with step("filtering"):
            documents.filter.relation.choose(relation)
            documents.filter.value.setText(typed)
    with step("selecting"):
        documents.select.click()
    with step("the vocabulary"):
        text.turn_to("words")

    words = visit("words")
    for name in ("user", "score", "date"):
        with step("grouping"):
            words.trend.grouping.column.choose(name)
    with step("a trend"):
        words.follow("holmes")
    groups = visit("groups")
    for name in ("user", "party"):
        with step("grouping"):
            groups.grouping.column.choose(name)
    passages = visit("passages")
    with step("searching"):
        passages.look_for("the")
    with step("the reader"):
        studio.documents.read(DOCUMENTS - 1)
    visit("bias")
    visit("results")
    with step("selecting"):
        studio.documents.select([])
    visit("map")
    with step("saving"):
        window.saver.save_to(Path(project).with_name(f"saved-{os.getpid()}.wvs"))
    window.shut_down()
    return {name: max(worst for _, worst in pairs) for name, pairs in found.items()}


if __name__ == "__main__":
    from wvstudio.gui.shell.application import destroy_windows

    stalls = _use_every_tab(sys.argv[1])
    destroy_windows()
    print(json.dumps(stalls))
