"""Starting from other vectors, and the Word tab's built vectors and cautions."""

from pathlib import Path

from helpers import corpus_of, small_world, train

from wvstudio.settings import Training
from wvstudio.text.reading.samples import made_up_world


def pick(choice, key):
    choice.choose(key)
    choice.activated.emit(choice.currentIndex())


def test_a_run_starts_from_another_or_from_a_file(app):
    corpus = small_world(300)
    app.show(corpus, train(corpus, model="svd", dim=7))
    panel = app.window.model_panel
    panel.set_settings(Training(model="cbow", epochs=3))
    pick(panel.start, "svd")
    assert panel.form.fields["dim"].placeholderText() == "7"
    app.click(panel.train_button)
    assert app.studio.runs.named("cbow").start.source == "svd" and "It started from" in app.notice
    app.window.banner.notice.actions["Words that moved"]()
    app.settle()
    assert len(app.bench.pane("compare").moved.rows) == 100

    Path("v.txt").write_text("king 1.0 2.0\n")
    app.file = "v.txt"
    pick(panel.start, "\n")
    app.click(panel.train_button)
    assert "v.txt, which has 1 of" in app.notice

    Path("v.txt").write_text("zebra 1.0 2.0\n")
    app.click(panel.train_button)
    assert "shares no word" in app.notice

    pick(panel.start, "svd")
    app.studio.delete("svd")
    assert app.studio.choices.start_from is None
    panel.set_settings(Training(model="ngram"))
    assert not panel.start.isVisible()


def test_the_word_tab_says_how_far_to_trust_it(app):
    corpus = corpus_of(made_up_world(1500) + "\nwe eat quince for lunch", min_count=2)
    app.show(corpus, train(corpus, model="svd"))
    pane = app.window.word
    app.window.questions.setCurrentWidget(pane)

    app.type(pane.word, "the king", enter=True)
    count = made_up_world(1500).count("the king")
    assert f"Count in the text: {count}." in pane.message.text()
    assert "built from the words around it" in pane.caution.text()
    assert len(pane.neighbours.rows) == 20 and not pane.check.isVisible()

    app.type(pane.word, "quince", enter=True)
    assert "may be chance" in pane.caution.text() and pane.neighbours.rows

    app.type(pane.word, "the", enter=True)
    assert not pane.caution.isVisible() and pane.contexts.rows

    app.type(pane.word, corpus.vocabulary.ordinary_words[-1], enter=True)
    assert "few occurrences" in pane.caution.text()
    app.click(pane.check)
    assert app.bench.pane("words").stability.isVisible()
