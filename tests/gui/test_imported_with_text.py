"""Imported vectors in the window, beside the project's own text."""

from pathlib import Path

import pytest
from helpers import read

from wvstudio.analysis.vectors.regions import COLOURS
from wvstudio.embeddings import Embeddings
from wvstudio.text.reading.samples import made_up_world
from wvstudio.training.imported import ImportedVectors


@pytest.fixture
def app(app, world_run):
    """The file spells “king” with a capital, lacks “tea”, and calls “queen” something else."""
    for group in ("cups", "rest"):
        lines = [
            line
            for line in made_up_world(4000).split("\n")
            if ("cups" in line) == (group == "cups")
        ]
        Path("texts", group).mkdir(parents=True)
        Path("texts", group, "a.txt").write_text("\n".join(lines))
    app.show(read("texts"))
    own = world_run.embeddings
    rows = [row for row, word in enumerate(own.words) if word != "tea"]
    spelt = {"king": "King", "queen": "empress"}
    words = [spelt.get(own.words[row], own.words[row]) for row in rows]
    vectors = ImportedVectors("file", "", "", None, Embeddings(words, own.vectors[rows]))
    app.studio.runs.add_imported(vectors)
    app.settle()
    return app


def test_the_word_pane_quotes_the_text_and_builds_what_the_file_lacks(app):
    pane = app.window.word
    app.type(pane.word, "king", enter=True)
    assert {line.match for line in pane.lines.lines} == {"king"}
    assert "empress" in [cells[0] for cells in pane.neighbours.rows[:3]]
    assert "Neighbours in file" in pane.message.text()

    app.type(pane.other, "prince", enter=True)
    assert "cosine" in pane.pair.text() and pane.shared.rows
    app.type(pane.other, "empress", enter=True)
    assert "cosine" in pane.pair.text() and "never seen" in pane.pair.text()

    app.type(pane.word, "tea", enter=True)
    assert "words around it" in pane.caution.text()
    assert pane.neighbours.rows[0][0] in ("milk", "water", "juice", "coffee")


def test_the_map_is_coloured_by_the_texts_groups(app):
    app.map.controls.choose_colour("group")
    app.settle()
    colours = dict(zip(app.canvas.words, app.canvas.dots.colours, strict=True))
    assert app.canvas.dots.legend == ["cups", "rest"]
    assert [colours[word] for word in ("drink", "King", "empress")] == [0, 1, COLOURS]
