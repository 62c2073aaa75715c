"""The reading form: the user's own words, and the way out of a refused encoding."""

from pathlib import Path

from helpers import corpus_of, sentences_of

from wvstudio.settings import Reading


def test_phrases_and_variants_are_previewed_and_read(app):
    app.show(corpus_of("The Town Hall wants co-operation in New York."))
    tab = app.go_to("text")
    tab.turn_to("words")
    tab.reading.form.fields["dictionary"].setText("town hall, new york")
    tab.reading.form.fields["same"].setText("cooperation=co-operation")
    app.settle()
    assert "town_hall · wants · cooperation · in · new_york" in tab.reading.read.toPlainText()
    app.click(tab.accept)
    corpus = app.studio.document.corpus
    assert sentences_of(corpus) == ["the town_hall wants cooperation in new_york"]
    assert tab.reading.settings().dictionary == ("town hall", "new york")


def test_a_refused_file_is_read_once_its_encoding_is_picked(app):
    Path("a.txt").write_bytes("今天天气很好，我们一起去学校。\n".encode("gb18030") * 5 + b"\xff\n")
    app.show(corpus_of("Another text."))
    tab = app.go_to("text")
    tab.preview([str(Path("a.txt").resolve())], Reading(), on_cancel=lambda: None)
    pane = tab.reading
    app.settle()
    assert "Choose its encoding" in pane.message.text()
    pane.encodings.textActivated.emit(pane.encodings.itemText(pane.encodings.findText("gb18030")))
    app.settle()
    assert "学校" in pane.read.toPlainText()
