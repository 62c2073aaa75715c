"""Stability in the window follows the selection of documents."""

from driver import words_on
from helpers import dated_world, slow, train


@slow
def test_a_check_is_made_on_the_selection_and_shown_only_for_it(app):
    dated_world("t.csv")
    app.menu("open", "t.csv")
    app.studio.runs.add(train(app.studio.document.corpus, model="svd"))
    words = app.go_to("words")
    app.studio.documents.select(("year<1940",))
    app.type(words.word, "tea")
    words.stability.repeats.setValue(2)
    app.click(words.stability.start)
    assert "40 of 100" in words_on(words.stability)
    assert "milk" in [cells[0] for cells in words.stability.view.tables[0].rows]
    app.studio.documents.select(())
    app.settle()
    assert not words.stability.view.tables
